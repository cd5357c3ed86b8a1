package account

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/castellan-server/castellan/core/proto/srp"
)

// Limits, in characters.
const (
	MaxName     = 16 // what the client's login screen takes
	MaxPassword = 16 // likewise
	maxStored   = 32 // account.username, which web sites may fill
	maxEmail    = 254
)

// ID is an account's number. No account has 0.
type ID uint32

// Name is an account's name. The case of its ASCII letters does not matter.
type Name string

// Ref names an account that was found to exist.
type Ref struct {
	ID   ID   `json:"id"`
	Name Name `json:"account"`
}

// Upper returns the name as it is stored and as the client sends it.
func (n Name) Upper() Name { return Name(srp.Upper(string(n))) }

// storable reports whether the name could be in the table. MySQL answers a comparison with any other
// by an error, not by an empty result.
func (n Name) storable() bool {
	return n != "" && utf8.ValidString(string(n)) && utf8.RuneCountInString(string(n)) <= maxStored &&
		!strings.ContainsFunc(string(n), beyondUTF8MB3)
}

// beyondUTF8MB3 reports whether VMaNGOS's tables have no room for r.
func beyondUTF8MB3(r rune) bool { return r > 0xFFFF }

func (n Name) checkNew() error {
	name := string(n)
	switch {
	case name == "":
		return refuse(ErrInvalid, "The account name is empty.")
	case utf8.RuneCountInString(name) > MaxName:
		return refuse(ErrInvalid, "Account name can't be longer than %d characters (client limit), account not created!", MaxName)
	case !n.storable() || strings.ContainsFunc(name, unicode.IsControl) || strings.Contains(name, "|") || name != strings.TrimSpace(name):
		return refuse(ErrInvalid, "The account name %q can't be typed in the client: leave out control characters, emoji, | and blanks at either end.", name)
	}
	return nil
}

// CheckPassword reports why the client could not log in with this password, without repeating it.
func CheckPassword(password string) error {
	switch {
	case password == "":
		return refuse(ErrInvalid, "The password is empty.")
	case utf8.RuneCountInString(password) > MaxPassword:
		return refuse(ErrInvalid, "The password can't be longer than %d characters (client limit).", MaxPassword)
	case !utf8.ValidString(password) || strings.ContainsFunc(password, unicode.IsControl):
		return refuse(ErrInvalid, "The password must be UTF-8 text without control characters.")
	}
	return nil
}

// checkText refuses what its column would cut short.
func checkText(what, text string, limit int) error {
	if !utf8.ValidString(text) {
		return refuse(ErrInvalid, "%s is not UTF-8 text.", what)
	}
	if length := utf8.RuneCountInString(text); length > limit {
		return refuse(ErrInvalid, "%s has %d characters; shorten it to %d.", what, length, limit)
	}
	return nil
}

// clip cuts text to a column's length.
func clip(text string, limit int) string {
	runes := []rune(text)
	return string(runes[:min(len(runes), limit)])
}
