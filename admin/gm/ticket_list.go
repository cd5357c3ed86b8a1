package gm

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/social/ticket"
)

// Ticket is the result of the commands on one ticket.
type Ticket struct {
	ID         uint32    `json:"id"`
	Character  uint32    `json:"guid"`
	Name       string    `json:"name"`
	Online     bool      `json:"online"`
	Category   string    `json:"category"`
	State      string    `json:"state"` // open, escalated, answered or closed
	Message    string    `json:"message"`
	Comment    string    `json:"comment"`
	Response   string    `json:"response"`
	AssignedTo string    `json:"assigned_to,omitzero"`
	Created    time.Time `json:"created"`
	Changed    time.Time `json:"changed"`
	Map        uint32    `json:"map"`
	X          float32   `json:"x"`
	Y          float32   `json:"y"`
	Z          float32   `json:"z"`
}

func (g *GM) describeTicket(ctx context.Context, t ticket.Ticket) (Ticket, error) {
	d := Ticket{
		ID: t.ID, Character: t.Character, Name: t.Name, Online: g.Characters.Playing(t.Character) != nil, Category: t.CategoryName(), State: "open",
		Message: t.Message, Comment: t.Comment, Response: t.Response, Created: time.Unix(t.Created, 0).UTC(), Changed: time.Unix(t.Changed, 0).UTC(),
		Map: t.Map, X: t.X, Y: t.Y, Z: t.Z,
	}
	switch {
	case t.ClosedBy != 0:
		d.State = "closed"
	case t.Completed:
		d.State = "answered"
	case t.Escalation&ticket.Escalated != 0:
		d.State = "escalated"
	}
	if t.AssignedTo == 0 {
		return d, nil
	}
	assignee, err := g.Characters.Get(ctx, t.AssignedTo)
	if d.AssignedTo = assignee.Name; errors.Is(err, character.ErrNotFound) {
		err = nil
	}
	return d, err
}

func (t Ticket) headline(text *lines) {
	notes := []string{t.State}
	if t.AssignedTo != "" {
		notes = append(notes, "assigned to "+t.AssignedTo)
	}
	if t.Online {
		notes = append(notes, "online")
	}
	text.add("Ticket %d of %s (%s), %s: %s.", t.ID, t.Name, t.Category, stamp(t.Created), strings.Join(notes, ", "))
}

// Text implements command.Result.
func (t Ticket) Text() string {
	var text lines
	t.headline(&text)
	for _, part := range [][2]string{{"Message", t.Message}, {"Comment", t.Comment}, {"Answer", t.Response}} {
		if part[1] != "" {
			text.add("%s: %s", part[0], part[1])
		}
	}
	text.add("Filed at:%d,%.1f,%.1f,%.1f", t.Map, t.X, t.Y, t.Z)
	return text.String()
}

// Tickets is the result of the commands that list tickets.
type Tickets struct {
	Tickets []Ticket `json:"tickets"`
	Next    uint32   `json:"next,omitzero"` // the `after` of the next page
}

// Text implements command.Result.
func (l Tickets) Text() string {
	var text lines
	text.add("Tickets: %d", len(l.Tickets))
	for _, t := range l.Tickets {
		t.headline(&text)
		if start := fmt.Sprintf("%.70s", t.Message); start == t.Message {
			text.add("  %s", start)
		} else {
			text.add("  %s...", start)
		}
	}
	if l.Next != 0 {
		text.add("There are more: add after=%d.", l.Next)
	}
	return text.String()
}

type listTickets struct {
	Category string `help:"only those of this category" arg:"optional" enum:"stuck,behavior,guild,item,environment,npc,quest,technical,account,character"`
	Limit    int    `help:"most to list" arg:"named" default:"100" range:"1,1000"`
	After    uint32 `help:"where the page before ended" arg:"named"`
}

type ticketOwner struct {
	Character command.Character `help:"the character" arg:"target"`
}

type ticketCounter struct {
	ID uint32 `help:"a ticket's number"`
}

type anyTicket struct {
	Ticket string `help:"a ticket's number, or the name of a character that has an open one"`
}

func (g *GM) ticketListCommands(r *command.Registry) {
	const master, changes = account.TicketMaster, command.ChangesCharacters
	for _, c := range []struct {
		word, which string
		level       account.Level
		filter      ticket.Filter
	}{
		{"list", "that wait for an answer", master, ticket.Filter{}},
		{"onlinelist", "that wait for an answer, of those who are playing", master, ticket.Filter{Online: true}},
		{"escalatedlist", "that have been escalated", account.GameMaster, ticket.Filter{Escalated: true}},
		{"closedlist", "that have been answered or closed", master, ticket.Filter{Closed: true}},
	} {
		command.Add(r, ticketSpec(c.word, c.level, command.Reads, "Lists the tickets "+c.which+".", ""),
			func(ctx context.Context, call command.Call, p listTickets) (Tickets, error) {
				return g.listTickets(ctx, call, p, c.filter)
			})
	}
	command.Add(r, ticketSpec("viewid", master, changes, "Shows a ticket, and marks it as read.", " 7"),
		func(ctx context.Context, call command.Call, p ticketID) (Ticket, error) {
			return g.viewTicket(ctx, call, p.ID)
		})
	command.Add(r, ticketSpec("viewname", master, changes, "Shows a character's open ticket, and marks it as read.", " Bob"),
		func(ctx context.Context, call command.Call, p ticketOwner) (Ticket, error) {
			return g.viewTicketOf(ctx, call, p.Character.GUID)
		})
	command.Add(r, command.Spec{Path: "ticket", Level: master, Effect: changes, Summary: "Shows a ticket by its number or its character, and marks it as read.", Example: "ticket 7"},
		g.viewAnyTicket)

	var counters sync.Map // by account: the ticket that `next` and `previous` go on from
	command.Add(r, ticketSpec("counter", master, command.ChangesServer, "Sets the ticket that your `ticket next` and `ticket previous` go on from.", " 7"),
		func(_ context.Context, call command.Call, p ticketCounter) (command.Message, error) {
			counters.Store(call.Caller.ID, p.ID)
			return command.Say("You are at ticket %d.", p.ID), nil
		})
	for _, word := range []string{"next", "previous"} {
		command.Add(r, ticketSpec(word, master, changes, "Shows the "+word+" ticket that waits for an answer, and marks it as read.", ""),
			func(ctx context.Context, call command.Call, _ command.None) (Ticket, error) {
				stored, _ := counters.LoadOrStore(call.Caller.ID, uint32(0))
				filter := ticket.Filter{After: stored.(uint32), Level: call.Level, Limit: 1}
				if word == "previous" {
					filter.After, filter.Before = 0, max(filter.After, 1)
				}
				found, err := g.Tickets.List(ctx, filter)
				if err != nil {
					return Ticket{}, err
				} else if len(found) == 0 {
					return Ticket{}, command.Fail(command.NotFound, "There is no %s ticket.", word)
				}
				counters.Store(call.Caller.ID, found[0].ID)
				return g.viewTicket(ctx, call, found[0].ID)
			})
	}
}

func (g *GM) listTickets(ctx context.Context, call command.Call, p listTickets, filter ticket.Filter) (Tickets, error) {
	filter.Category, filter.Level = uint8(max(slices.Index(ticket.Categories[:], p.Category), 0)), call.Level
	filter.After, filter.Limit = p.After, p.Limit+1
	found, err := g.Tickets.List(ctx, filter)
	list := Tickets{Tickets: []Ticket{}}
	if len(found) > p.Limit {
		found, list.Next = found[:p.Limit], found[p.Limit-1].ID
	}
	for _, t := range found {
		described, err := g.describeTicket(ctx, t)
		if err != nil {
			return list, err
		}
		list.Tickets = append(list.Tickets, described)
	}
	return list, err
}

func (g *GM) viewTicket(ctx context.Context, call command.Call, id uint32) (Ticket, error) {
	return g.changeTicket(ctx, call, id, func(t *ticket.Ticket) error { t.Viewed = true; return nil })
}

func (g *GM) viewTicketOf(ctx context.Context, call command.Call, owner uint32) (Ticket, error) {
	t, err := g.Tickets.Of(ctx, owner)
	if err != nil {
		return Ticket{}, ticketFailure(err)
	}
	return g.viewTicket(ctx, call, t.ID)
}

func (g *GM) viewAnyTicket(ctx context.Context, call command.Call, p anyTicket) (Ticket, error) {
	if id, err := strconv.ParseUint(p.Ticket, 10, 32); err == nil {
		return g.viewTicket(ctx, call, uint32(id))
	}
	owner, err := g.Characters.Find(ctx, p.Ticket)
	if errors.Is(err, character.ErrNotFound) {
		return Ticket{}, command.PlayerNotFound(p.Ticket)
	} else if err != nil {
		return Ticket{}, err
	}
	return g.viewTicketOf(ctx, call, owner.ID)
}
