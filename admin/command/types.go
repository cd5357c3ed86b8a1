package command

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/castellan-server/castellan/core/account"
)

// Rest is the rest of the line. If all of that is one quoted text, the quotes are dropped.
type Rest string

// Verbatim is the rest of the line as it was typed, quotes and all.
type Verbatim string

// Line is the rest of the line, where that is itself a command line. The audit masks its secrets.
type Line string

// Switch is on or off. A plain bool parameter reads the same.
type Switch bool

func (s Switch) String() string {
	if s {
		return "on"
	}
	return "off"
}

// ParseSwitch reads on or off, in any of the ways that people write them.
func ParseSwitch(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "on", "true", "yes", "1":
		return true, nil
	case "off", "false", "no", "0":
		return false, nil
	}
	return false, errors.New("it must be on or off")
}

// Term is a length of time such as 7d or 1h30m, or Forever, which is written -1.
type Term time.Duration

// Forever is the Term that does not end.
const Forever = Term(account.Forever)

const (
	day = 24 * time.Hour
	// longestTerm is just past the 99999d that some web sites send to mean for ever.
	longestTerm = 100_000 * day
)

var (
	termPattern = regexp.MustCompile(`^(\d+[wdhms])+$`)
	termPart    = regexp.MustCompile(`(\d+)(.)`)
	termUnits   = map[string]time.Duration{"w": 7 * day, "d": day, "h": time.Hour, "m": time.Minute, "s": time.Second}
)

// UnmarshalText refuses a number without a unit, which VMaNGOS takes to mean for ever.
func (t *Term) UnmarshalText(typed []byte) error {
	const advice = "write a term such as 30m, 12h, 7d or 1d12h, or -1 for ever"
	text := strings.ToLower(string(typed))
	switch text {
	case "-1", "-1d", "-1s", "forever", "permanent":
		*t = Forever
		return nil
	}
	if termPattern.MatchString(text + "s") {
		return errors.New("its unit is missing; " + advice)
	}
	if !termPattern.MatchString(text) {
		return errors.New(advice)
	}
	var total time.Duration
	for _, part := range termPart.FindAllStringSubmatch(text, -1) {
		count, err := strconv.ParseInt(part[1], 10, 64)
		unit := termUnits[part[2]]
		if err != nil || count > int64((longestTerm-total)/unit) {
			return errors.New("it is too long; -1 is for ever")
		}
		total += time.Duration(count) * unit
	}
	if total == 0 {
		return errors.New("it is no time at all; " + advice)
	}
	*t = Term(total)
	return nil
}

// String returns the term as it could be typed.
func (t Term) String() string {
	if t == Forever {
		return "forever"
	}
	var text strings.Builder
	left := time.Duration(t)
	for _, name := range []string{"d", "h", "m", "s"} {
		if count := left / termUnits[name]; count > 0 || name == "s" && text.Len() == 0 {
			fmt.Fprintf(&text, "%d%s", count, name)
			left %= termUnits[name]
		}
	}
	return text.String()
}

// MarshalText gives the same as String.
func (t Term) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// Account is a parameter that names an account, by name or else by id. The dispatcher finds it before
// the command runs.
type Account struct {
	account.Account
}

// UnmarshalText keeps what was typed in Name.
func (a *Account) UnmarshalText(text []byte) error {
	if a.Name = account.Name(text); a.Name == "" {
		return errors.New("it is empty")
	}
	return nil
}

// Character is a character. As a parameter it is given by name or by link, and the dispatcher finds it
// before the command runs.
type Character struct {
	GUID    uint32     `json:"guid"`
	Name    string     `json:"name"`
	Account account.ID `json:"account_id"`
}

// characterName is how a Character parameter is read. No name is a number, which lets one be left out
// before a number.
func characterName(text string) (Character, error) {
	if strings.Trim(text, "+-.0123456789") == "" {
		return Character{}, errors.New("it must be a character's name")
	}
	return Character{Name: text}, nil
}
