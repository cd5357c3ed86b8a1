package conf

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Hosts holds the settings of a realm among others, and behind load balancers.
type Hosts struct {
	RealmZone      uint8         `key:"RealmZone" default:"0" help:"The client's tab for this realm, written to realmlist.timezone; 0 leaves that as it is."`
	UptimeInterval time.Duration `key:"UpdateUptimeInterval" default:"10" unit:"m" range:"1,100000" help:"Time between updates of the table uptime."`
	QueueGrace     time.Duration `key:"LoginQueue.GracePeriodSecs" default:"0" unit:"s" reload:"live" help:"How long after leaving a player may come back past the login queue."`

	Balancers     Networks  `key:"ProxyProtocol.From" help:"Addresses and ranges of the load balancers. Their connections to ProxyProtocol.Ports must start with a PROXY header, and nobody else's may."`
	BalancedPorts PortNames `key:"ProxyProtocol.Ports" default:"logon, world" help:"The ports that stand behind them: any of logon, world, RA, SOAP and REST."`
}

// PortNames is a list of the server's ports, separated by commas, semicolons or blanks.
type PortNames []string

// UnmarshalText parses the list.
func (p *PortNames) UnmarshalText(text []byte) error {
	*p = listed(text)
	all := PortNames{"logon", "world", "RA", "SOAP", "REST"}
	for _, name := range *p {
		if !all.Contains(name) {
			return fmt.Errorf("%q is not one of %s", name, strings.Join(all, ", "))
		}
	}
	return nil
}

// Contains reports whether the list has a name, in any letter case.
func (p PortNames) Contains(name string) bool {
	return slices.ContainsFunc(p, func(listed string) bool { return strings.EqualFold(listed, name) })
}

// listed splits a list at commas, semicolons and blanks.
func listed(text []byte) []string {
	return strings.FieldsFunc(string(text), func(r rune) bool { return strings.ContainsRune(",; \t", r) })
}
