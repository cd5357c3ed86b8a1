package ticket

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// longestMessage is, in bytes, the 500 letters of the client's window at their widest.
	longestMessage = 2000
	// A character may file or edit so many tickets in so much time, since each reaches the staff's chat.
	mostWritings, writingWindow = 10, 10 * time.Minute
)

// refusal is what a player is told in the place of a change.
type refusal string

func (r refusal) Error() string { return string(r) }

// Status tells a client whether tickets are taken.
func (s *Service) Status(_ context.Context, h *world.Handle, _ *packet.TicketSystemQuery) error {
	h.Tell(&packet.TicketSystem{Open: !s.closed.Load()})
	return nil
}

// Show sends a player its ticket, if it has one.
func (s *Service) Show(ctx context.Context, h *world.Handle, _ *packet.TicketQuery) error {
	s.mu.Lock()
	holds := s.holders[h.ID]
	s.mu.Unlock()
	t, err := Ticket{}, ErrNotFound
	if holds {
		t, err = s.Of(ctx, h.ID)
	}
	switch {
	case errors.Is(err, ErrNotFound):
		h.Tell(&packet.Ticket{Status: packet.TicketNone})
	case err != nil:
		h.Tell(&packet.Ticket{Status: packet.TicketDatabaseError})
	default:
		s.show(ctx, h, t)
	}
	return nil
}

func (s *Service) show(ctx context.Context, h *world.Handle, t Ticket) {
	days := func(since int64) float32 { return float32(s.config.Clock.Now().Sub(time.Unix(since, 0)).Hours() / 24) }
	shown := &packet.Ticket{
		Status: packet.TicketOpen, Text: t.Message, Category: t.Category, Age: days(t.Changed), Escalation: min(t.Escalation, Escalated), Read: t.Viewed,
	}
	// The client makes a guess at the wait from this, and can do without.
	if oldest, err := first(ctx, s.config.DB, "closed_by = 0 AND completed = 0 ORDER BY ticket_id"); err == nil {
		shown.OldestAge = days(oldest.Changed)
	}
	if t.Completed {
		shown.Text += fmt.Sprintf("\n\nTicket %d has been answered.\n\n%s", t.ID, t.Response)
	}
	if h.Tell(shown); t.Completed {
		h.Inform(strings.TrimSpace("A Game Master has answered your ticket. " + t.Response))
	}
}

// showChange tells a player what staff have done to its ticket.
func (s *Service) showChange(ctx context.Context, before, t Ticket) {
	switch h := s.config.Roster.Playing(t.Character); {
	case h == nil || before.ClosedBy != 0:
	case t.ClosedBy != 0:
		h.Tell(&packet.TicketDeleted{Result: packet.TicketWasDeleted})
	case t.Completed != before.Completed || !t.Completed && (t.Escalation != before.Escalation || t.Viewed != before.Viewed):
		s.show(ctx, h, t)
	}
}

// check refuses a text that can't be taken, and counts any other against the character.
func (s *Service) check(character uint32, category uint8, text string) error {
	if len(text) > longestMessage || !utf8.ValidString(text) || int(category) >= len(Categories) {
		return refusal(fmt.Sprintf("A ticket needs one of the categories, and at most %d bytes of text.", longestMessage))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.config.Clock.Now()
	old := func(at time.Time) bool { return now.Sub(at) >= writingWindow }
	maps.DeleteFunc(s.recent, func(_ uint32, times []time.Time) bool { return old(times[len(times)-1]) })
	times := slices.DeleteFunc(s.recent[character], old)
	if s.recent[character] = times; len(times) >= mostWritings {
		return refusal("You have changed your ticket too often. Try again in a few minutes.")
	}
	s.recent[character], s.holders[character] = append(times, now), true
	return nil
}

// explain tells a player why a change has failed, and reports whether it has.
func explain(h *world.Handle, err error) bool {
	if why := refusal(""); errors.As(err, &why) {
		h.Inform(why.Error())
	}
	return err != nil
}

// File takes a new ticket. It closes one that has been answered.
func (s *Service) File(ctx context.Context, h *world.Handle, req *packet.CreateTicket) error {
	now := s.config.Clock.Now().Unix()
	t := Ticket{Character: h.ID, Name: h.Name, Message: req.Text, Category: req.Category, Created: now, Changed: now}
	err := h.Call(func(_ *world.Tx, p *world.Player) error {
		at, least := p.Location(), s.config.Settings.Current().TicketLevel
		t.Map, t.X, t.Y, t.Z = at.Map, at.X, at.Y, at.Z
		if s.closed.Load() {
			return refusal("Tickets are not being taken just now.")
		} else if p.Level() < least {
			return refusal(fmt.Sprintf("You can file tickets from level %d.", least))
		}
		return s.check(h.ID, req.Category, req.Text)
	})
	if err == nil {
		err = s.config.DB.Write(ctx, func(tx *store.Tx) error { return insert(ctx, tx, &t) })
	}
	if explain(h, err) {
		h.Tell(&packet.TicketCreated{Result: packet.TicketNotCreated})
		return nil
	}
	h.Tell(&packet.TicketCreated{Result: packet.TicketWasCreated})
	s.announce(Ticket{}, t, h.Name)
	return nil
}

func insert(ctx context.Context, tx *store.Tx, t *Ticket) error {
	if _, err := tx.Exec(ctx, `UPDATE gm_tickets SET closed_by = guid WHERE guid = ? AND closed_by = 0 AND completed <> 0`, t.Character); err != nil {
		return err
	}
	if _, err := openOf(ctx, tx, t.Character); err == nil {
		return refusal("You have a ticket already.")
	} else if !errors.Is(err, ErrNotFound) {
		return err
	}
	result, err := tx.Exec(ctx, `INSERT INTO gm_tickets (guid, name, message, create_time, map, position_x, position_y, position_z, last_modified_time,
		comment, response, ticket_type) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, '', '', ?)`,
		t.Character, t.Name, t.Message, t.Created, t.Map, t.X, t.Y, t.Z, t.Changed, t.Category)
	if err != nil {
		return err
	}
	id, err := result.LastInsertId()
	t.ID = uint32(id)
	return err
}

func (s *Service) changeOwn(ctx context.Context, h *world.Handle, edit func(*Ticket) error) error {
	before, after, err := s.update(ctx, func(tx *store.Tx) (Ticket, error) { return openOf(ctx, tx, h.ID) }, edit)
	if err == nil {
		s.announce(before, after, h.Name)
	}
	return err
}

// Edit replaces the text of a player's ticket, unless that has been answered.
func (s *Service) Edit(ctx context.Context, h *world.Handle, req *packet.UpdateTicket) error {
	err := s.check(h.ID, req.Category, req.Text)
	if err == nil {
		err = s.changeOwn(ctx, h, func(t *Ticket) error {
			if t.Completed {
				return refusal("Your ticket has been answered. To ask again, abandon it and file a new one.")
			}
			t.Message, t.Category, t.Changed = req.Text, req.Category, s.config.Clock.Now().Unix()
			return nil
		})
	}
	if explain(h, err) {
		h.Tell(&packet.TicketUpdated{Result: packet.TicketNotUpdated})
	} else {
		h.Tell(&packet.TicketUpdated{Result: packet.TicketWasUpdated})
	}
	return nil
}

// Withdraw closes a player's ticket at its wish.
func (s *Service) Withdraw(ctx context.Context, h *world.Handle, _ *packet.DeleteTicket) error {
	if s.changeOwn(ctx, h, func(t *Ticket) error { t.ClosedBy = int32(h.ID); return nil }) == nil {
		h.Tell(&packet.TicketDeleted{Result: packet.TicketWasDeleted})
	}
	return s.Show(ctx, h, nil)
}
