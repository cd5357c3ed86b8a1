package command

import (
	"context"
	"fmt"
	"net/netip"
	"sync/atomic"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/store"
)

// Config is what a Dispatcher needs.
type Config struct {
	Registry *Registry // it may be filled later
	Accounts *account.Accounts
	Audit    *audit.Trail
	// Databases holds Realmd, and World and Characters if any command changes them.
	Databases map[store.Kind]*store.DB
	Game      Game // nil: a realm without characters
	Settings  conf.Admin
	Clock     clock.Clock
	Bus       *event.Bus
	Log       logrus.FieldLogger
	// Observe, if set, is told of each invocation and refused login. It must not block.
	Observe func(Door, audit.Outcome)
}

// Dispatcher is the one way to run a command.
type Dispatcher struct {
	config    Config
	overrides atomic.Pointer[map[string]override]
	gates     atomic.Pointer[conf.Admin]
	stampKey  []byte
	retries   *retries
}

// NewDispatcher returns a dispatcher that has read the world's overrides.
func NewDispatcher(ctx context.Context, c Config) (*Dispatcher, error) {
	retries, err := newRetries(c)
	if err != nil {
		return nil, err
	}
	d := &Dispatcher{config: c, stampKey: c.Audit.Key("password stamp"), retries: retries}
	d.SetGates(c.Settings)
	if _, err := d.ReloadOverrides(ctx); err != nil {
		return nil, fmt.Errorf("reading the commands' levels: %w", err)
	}
	return d, nil
}

// Registry returns the commands that the dispatcher runs.
func (d *Dispatcher) Registry() *Registry { return d.config.Registry }

// Request is one invocation, as a door received it.
type Request struct {
	Door       Door
	Caller     Caller
	Address    netip.Addr
	OnBehalfOf string // whom a bot or a site says that it acts for; it is recorded and grants nothing

	// The command is Line, unless Path is set: a command's full path, with blanks between its words.
	Line   string
	Path   string
	Args   Args
	Target string // with Path: what `on` takes; it may also be the argument "target"

	// In chat: the caller's own character, and what it has selected.
	Self      Character
	Selection Target

	DryRun         bool   // parse, authorise and resolve, and stop there
	IdempotencyKey string // a repeat of a changing command with this key gets the first reply
}

// Reply is the answer to a Request.
type Reply struct {
	Text     string   // lines with "\n" between them; for a failure, its message
	Data     any      // to be encoded as JSON: the Result, a DryRun, or a repeated reply's json.RawMessage
	AuditID  int64    // of the first request, if this one is a repeat
	Command  string   // the full path, if there is such a command
	Failure  *Failure // nil for success
	Repeated bool     // nothing ran, since the IdempotencyKey had been used
}

// DryRun is the Data of a dry run that found nothing wrong.
type DryRun struct {
	DryRun  bool   `json:"dry_run"`
	Command string `json:"command"`
	Target  string `json:"target,omitempty"`
}

// Text implements Result.
func (r DryRun) Text() string {
	return fmt.Sprintf("Dry run: `%s` is allowed and its arguments are valid. Nothing was changed.", r.Command)
}

// Ran is the notice of a command that ran, well or not. Its secrets are masked.
type Ran struct {
	AuditID    int64         `json:"audit_id"`
	Door       Door          `json:"interface"`
	Account    string        `json:"account"`
	OnBehalfOf string        `json:"on_behalf_of,omitempty"`
	Command    string        `json:"command"`
	Line       string        `json:"line"`
	Target     string        `json:"target,omitempty"`
	Outcome    audit.Outcome `json:"outcome"`
	Changes    bool          `json:"changes"` // false for a command that only reads
}

// NoticeType implements event.Notice.
func (Ran) NoticeType() string { return "command.run" }
