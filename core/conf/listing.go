package conf

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Listing holds what the realm list says of this realm.
type Listing struct {
	RealmName    ShortText `key:"Realm.Name" help:"The realm's name, written to realmlist at start-up. Empty leaves that as it is; a new realm is Castellan."`
	RealmAddress HostName  `key:"Realm.Address" help:"The address or host name at which players reach this realm, written likewise. A new realm has 127.0.0.1, which serves only this machine."`
}

// ShortText is text that fits a column of realmlist.
type ShortText string

// UnmarshalText refuses what is too long.
func (s *ShortText) UnmarshalText(text []byte) error {
	const most = 32
	if *s = ShortText(strings.TrimSpace(string(text))); utf8.RuneCountInString(string(*s)) > most {
		return fmt.Errorf("%q has more than %d letters", text, most)
	}
	return nil
}

// HostName is an IPv4 address or a name, which is all that the client connects to.
type HostName ShortText

// UnmarshalText refuses a port or a URL.
func (h *HostName) UnmarshalText(text []byte) error {
	if err := (*ShortText)(h).UnmarshalText(text); err != nil {
		return err
	}
	if strings.ContainsAny(string(*h), ":/ \t") {
		return fmt.Errorf("%q is not an IPv4 address or a host name alone; the port is WorldServerPort", text)
	}
	return nil
}
