package audit

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"
)

// Door is the interface that an invocation came through.
type Door string

// The five doors.
const (
	Chat    Door = "chat"
	Console Door = "console"
	RA      Door = "ra"
	SOAP    Door = "soap"
	REST    Door = "rest"
)

// Doors lists the five doors.
func Doors() []Door { return []Door{Chat, Console, RA, SOAP, REST} }

// Outcome is how an invocation ended.
type Outcome string

// The outcomes.
const (
	OK          Outcome = "ok"
	Failed      Outcome = "failed"
	Denied      Outcome = "denied"
	Unknown     Outcome = "unknown"
	AuthFailed  Outcome = "auth_failed"
	Interrupted Outcome = "interrupted"
)

// Outcomes lists the outcomes.
func Outcomes() []Outcome { return []Outcome{OK, Failed, Denied, Unknown, AuthFailed, Interrupted} }

// Entry is one invocation. The trail sets ID, Time and RealmID.
type Entry struct {
	ID         int64     `json:"id" db:"id"`
	Time       time.Time `json:"time" db:"time"`
	RealmID    uint32    `json:"realm_id" db:"realm_id"`
	Door       Door      `json:"interface" db:"interface"`
	Account    string    `json:"account" db:"account"`
	Address    string    `json:"address" db:"address"`
	OnBehalfOf string    `json:"on_behalf_of" db:"on_behalf_of"`
	KeyID      string    `json:"key_id" db:"key_id"`
	Command    string    `json:"command" db:"command"`
	Line       string    `json:"line" db:"line"` // secrets masked
	Target     string    `json:"target" db:"target"`
	Result
}

// Result is the part of an entry that is known only afterwards.
type Result struct {
	Outcome    Outcome `json:"outcome" db:"outcome"`
	Message    string  `json:"message" db:"message"`
	Changes    Changes `json:"changes,omitempty" db:"changes"`
	DurationUS int64   `json:"duration_us" db:"duration_us"`
}

// Change is one value that a command replaced.
type Change struct {
	What   string `json:"what"`
	Before any    `json:"before"`
	After  any    `json:"after"`
}

func (c Change) String() string { return fmt.Sprintf("%s: %v -> %v", c.What, c.Before, c.After) }

// Changes is a JSON array of Change, kept as text because its bytes are hashed.
type Changes string

// EncodeChanges encodes as many of the changes as fit the column.
func EncodeChanges(changes []Change) Changes {
	for ; len(changes) > 0; changes = changes[:len(changes)/2] {
		if encoded, err := json.Marshal(changes); err == nil && len(encoded) <= maxText {
			return Changes(encoded)
		}
	}
	return ""
}

// MarshalJSON gives the array itself, or a string if the column was overwritten with other text.
func (c Changes) MarshalJSON() ([]byte, error) {
	if json.Valid([]byte(c)) {
		return []byte(c), nil
	}
	return json.Marshal(string(c))
}

// UnmarshalJSON keeps the array as it is.
func (c *Changes) UnmarshalJSON(text []byte) error {
	*c = Changes(text)
	return nil
}

// The most that each column keeps, in bytes.
const (
	maxAccount = 128
	maxAddress = 64
	maxName    = 128
	maxBehalf  = 255
	maxText    = 20 << 10
	maxMessage = 2 << 10
)

// fit makes the entry what the database will give back, since the hashes cover every byte.
func (e *Entry) fit() {
	e.Account, e.Address, e.KeyID = fit(e.Account, maxAccount), fit(e.Address, maxAddress), fit(e.KeyID, maxAddress)
	e.OnBehalfOf, e.Command, e.Target = fit(e.OnBehalfOf, maxBehalf), fit(e.Command, maxName), fit(e.Target, maxName)
	e.Line, e.Message = fit(e.Line, maxText), fit(e.Message, maxMessage)
}

// fit returns valid text without NULs, of at most limit bytes.
func fit(text string, limit int) string {
	const replacement, ellipsis = string(utf8.RuneError), "…"
	text = strings.ReplaceAll(strings.ToValidUTF8(text, replacement), "\x00", replacement)
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-len(ellipsis)], "") + ellipsis
}
