// Package ticket owns players' requests for a GM's help. They live in gm_tickets alone, and each change is stored
// before anybody is told of it. Any goroutine but a map's may use a Service.
package ticket

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// Outsider is who has closed a ticket from outside the game.
const Outsider = -1

// The bits of Ticket.Escalation.
const (
	Assigned  = 1
	Escalated = 2
)

// ErrNotFound is the error for a ticket that does not exist.
var ErrNotFound = errors.New("there is no such ticket")

// Categories names the values of Ticket.Category, from 1.
var Categories = [...]string{"none", "stuck", "behavior", "guild", "item", "environment", "npc", "quest", "technical", "account", "character"}

// Ticket is a row of gm_tickets.
type Ticket struct {
	ID         uint32        `db:"ticket_id"`
	Character  uint32        `db:"guid"`
	Name       string        `db:"name"`
	Message    string        `db:"message"`
	Created    int64         `db:"create_time"`
	Map        uint32        `db:"map"`
	X          float32       `db:"position_x"`
	Y          float32       `db:"position_y"`
	Z          float32       `db:"position_z"`
	Changed    int64         `db:"last_modified_time"`
	ClosedBy   int32         `db:"closed_by"`   // a character, or Outsider; zero while it is open
	AssignedTo uint32        `db:"assigned_to"` // a character
	Comment    string        `db:"comment"`     // for staff alone
	Response   string        `db:"response"`
	Completed  bool          `db:"completed"` // the player can read the response
	Escalation uint8         `db:"escalated"`
	Viewed     bool          `db:"viewed"`
	Category   uint8         `db:"ticket_type"`
	Needs      account.Level `db:"security_needed"`
}

// CategoryName returns the name of the ticket's category.
func (t Ticket) CategoryName() string {
	if int(t.Category) >= len(Categories) {
		return Categories[0]
	}
	return Categories[t.Category]
}

// Roster finds those who are playing.
type Roster interface {
	Playing(character uint32) *world.Handle
	Players() []*world.Handle
}

// Config is what a Service needs.
type Config struct {
	DB       *store.DB // characters
	Roster   Roster
	Settings *conf.Settings
	Clock    clock.Clock
	Bus      *event.Bus
}

// Service keeps the tickets.
type Service struct {
	config Config
	closed atomic.Bool // to new tickets

	mu sync.Mutex
	// holders has at least the characters that have an open ticket. It spares each login a search of the table.
	holders map[uint32]bool
	recent  map[uint32][]time.Time // when each character has last written
}

// New returns a service that knows who has an open ticket.
func New(ctx context.Context, config Config) (*Service, error) {
	s := &Service{config: config, holders: make(map[uint32]bool), recent: make(map[uint32][]time.Time)}
	s.closed.Store(!config.Settings.Tickets)
	_, err := s.Reload(ctx)
	return s, err
}

// Reload learns of the tickets that another program has added, and returns how many are open.
func (s *Service) Reload(ctx context.Context) (int, error) {
	open, err := store.Select[uint32](ctx, s.config.DB, `SELECT guid FROM gm_tickets WHERE closed_by = 0`)
	if err != nil {
		return 0, fmt.Errorf("reading gm_tickets: %w", err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, character := range open {
		s.holders[character] = true
	}
	return len(open), nil
}

// SetOpen lets players file tickets, or stops them.
func (s *Service) SetOpen(open bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed.Store(!open)
}

// Toggle stops players from filing tickets, or lets them again, and reports whether they now can.
func (s *Service) Toggle() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.closed.Swap(!s.closed.Load())
}

func first(ctx context.Context, from store.Querier, where string, args ...any) (Ticket, error) {
	t, err := store.Get[Ticket](ctx, from, "SELECT * FROM gm_tickets WHERE "+where+" LIMIT 1", args...)
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrNotFound
	}
	return t, err
}

func openOf(ctx context.Context, from store.Querier, character uint32) (Ticket, error) {
	return first(ctx, from, "guid = ? AND closed_by = 0 ORDER BY ticket_id DESC", character)
}

// Of returns a character's open ticket.
func (s *Service) Of(ctx context.Context, character uint32) (Ticket, error) {
	return openOf(ctx, s.config.DB, character)
}

// Filter chooses tickets.
type Filter struct {
	Closed    bool // those that are closed or answered, and not those that wait
	Escalated bool
	Online    bool
	Category  uint8 // zero for any
	Level     account.Level
	After     uint32
	Before    uint32 // unless zero, the list runs backwards from there
	Limit     int
}

// List returns the tickets that match, by id.
func (s *Service) List(ctx context.Context, f Filter) ([]Ticket, error) {
	query, args := `SELECT * FROM gm_tickets WHERE ticket_id > ? AND security_needed <= ? AND (closed_by <> 0 OR completed <> 0) = ?
		AND escalated >= ? AND ? IN (0, ticket_type)`, []any{f.After, f.Level, f.Closed, 0, f.Category}
	if f.Escalated {
		args[3] = Escalated
	}
	if f.Online {
		query += " AND guid IN (0"
		for _, h := range s.config.Roster.Players() {
			query += fmt.Sprint(",", h.ID)
		}
		query += ")"
	}
	order := " ORDER BY ticket_id"
	if f.Before != 0 {
		order, args = " AND ticket_id < ? ORDER BY ticket_id DESC", append(args, f.Before)
	}
	return store.Select[Ticket](ctx, s.config.DB, query+order+" LIMIT ?", append(args, f.Limit)...)
}

// Change edits a ticket in one transaction, and tells whom it concerns. An error of edit leaves it as it was.
func (s *Service) Change(ctx context.Context, id uint32, by string, edit func(*Ticket) error) (Ticket, error) {
	before, after, err := s.update(ctx, func(tx *store.Tx) (Ticket, error) { return first(ctx, tx, "ticket_id = ?", id) }, edit)
	if err == nil {
		s.announce(before, after, by)
		s.showChange(ctx, before, after)
	}
	return after, err
}

func (s *Service) update(ctx context.Context, find func(*store.Tx) (Ticket, error), edit func(*Ticket) error) (before, t Ticket, err error) {
	err = s.config.DB.Write(ctx, func(tx *store.Tx) (err error) {
		if before, err = find(tx); err != nil {
			return err
		}
		t = before
		if err := edit(&t); err != nil || t == before {
			return err
		}
		_, err = tx.Exec(ctx, `UPDATE gm_tickets SET message = ?, last_modified_time = ?, closed_by = ?, assigned_to = ?, comment = ?, response = ?,
			completed = ?, escalated = ?, viewed = ?, ticket_type = ?, security_needed = ? WHERE ticket_id = ?`,
			t.Message, t.Changed, t.ClosedBy, t.AssignedTo, t.Comment, t.Response, t.Completed, t.Escalation, t.Viewed, t.Category, t.Needs, t.ID)
		return err
	})
	return before, t, err
}

// ErrOpen is the error for deleting a ticket that has not been closed.
var ErrOpen = errors.New("a ticket must be closed before it is deleted")

// Delete removes a ticket or, for zero, all of them, and returns how many that was. None of them may be open.
func (s *Service) Delete(ctx context.Context, id uint32) (count int64, err error) {
	err = s.config.DB.Write(ctx, func(tx *store.Tx) error {
		if _, err := first(ctx, tx, "? IN (0, ticket_id) AND closed_by = 0", id); err == nil {
			return ErrOpen
		} else if !errors.Is(err, ErrNotFound) {
			return err
		}
		result, err := tx.Exec(ctx, `DELETE FROM gm_tickets WHERE ? IN (0, ticket_id)`, id)
		if err == nil {
			count, err = result.RowsAffected()
		}
		if err == nil && count == 0 && id != 0 {
			return ErrNotFound
		}
		return err
	})
	return count, err
}
