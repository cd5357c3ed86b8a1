package gm

import (
	"context"
	"errors"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/social/ticket"
	"github.com/castellan-server/castellan/core/world"
)

// longestResponse is in bytes, for a ticket's answer and for its comment.
const longestResponse = 4000

func ticketSpec(words string, level account.Level, effect command.Effect, summary, args string) command.Spec {
	return command.Spec{Path: "ticket " + words, Level: level, Effect: effect, Summary: summary, Example: "ticket " + words + args}
}

type ticketID struct {
	ID uint32 `help:"the ticket's number" arg:"subject" range:"1,4294967295"`
}

func (t ticketID) number() uint32 { return t.ID }

type ticketText struct {
	ticketID
	Text command.Rest `help:"the text"`
}

type ticketAnswer struct {
	ticketID
	Text command.Rest `help:"what to add to the answer" arg:"optional"`
}

type ticketAssignee struct {
	ticketID
	Character command.Character `help:"a character of a Ticket Master or above" arg:"target"`
}

// addTicketEdit declares a command that changes a ticket which is still open. In the game, one that is assigned to
// somebody else is left to them, and to Administrators.
func addTicketEdit[P interface{ number() uint32 }](g *GM, r *command.Registry, words string, level account.Level, summary, args string,
	edit func(command.Call, P, *ticket.Ticket) error,
) {
	command.Add(r, ticketSpec(words, level, command.ChangesCharacters, summary, " 7"+args), func(ctx context.Context, call command.Call, p P) (Ticket, error) {
		return g.editTicket(ctx, call, p.number(), func(t *ticket.Ticket) error { return edit(call, p, t) })
	})
}

func (g *GM) editTicket(ctx context.Context, call command.Call, id uint32, edit func(*ticket.Ticket) error) (Ticket, error) {
	return g.changeTicket(ctx, call, id, func(t *ticket.Ticket) error {
		switch {
		case t.ClosedBy != 0:
			return command.Fail(command.Conflict, "Ticket %d is closed.", id)
		case t.AssignedTo != 0 && call.Self.GUID != 0 && t.AssignedTo != call.Self.GUID && call.Level < account.Administrator:
			return command.Fail(command.Denied, "Ticket %d is assigned to somebody else.", id)
		}
		if err := edit(t); err != nil || max(len(t.Response), len(t.Comment)) <= longestResponse {
			return err
		}
		return command.Fail(command.BadArgument, "An answer or a comment has at most %d bytes.", longestResponse)
	})
}

func (g *GM) changeTicket(ctx context.Context, call command.Call, id uint32, edit func(*ticket.Ticket) error) (Ticket, error) {
	t, err := g.Tickets.Change(ctx, id, call.Actor.Name, func(t *ticket.Ticket) error {
		if t.Needs > call.Level {
			return command.Fail(command.Denied, "Ticket %d has been escalated to level %d.", id, t.Needs)
		}
		return edit(t)
	})
	if err != nil {
		return Ticket{}, ticketFailure(err)
	}
	return g.describeTicket(ctx, t)
}

func ticketFailure(err error) error {
	switch {
	case errors.Is(err, ticket.ErrNotFound):
		return command.Fail(command.NotFound, "There is no such ticket. See: ticket list")
	case errors.Is(err, ticket.ErrOpen):
		return command.Fail(command.Conflict, "Nothing was deleted: %v.", err)
	}
	return err
}

func respond(t *ticket.Ticket, text string) error {
	if t.Completed {
		return command.Fail(command.Conflict, "Ticket %d has been answered.", t.ID)
	}
	t.Response += text
	return nil
}

func (g *GM) ticketCommands(r *command.Registry) {
	const master, changes = account.TicketMaster, command.ChangesCharacters
	g.ticketListCommands(r)
	addTicketEdit(g, r, "comment", master, "Sets a ticket's comment, which only staff see.", " Asked for a screenshot",
		func(_ command.Call, p ticketText, t *ticket.Ticket) error { t.Comment = string(p.Text); return nil })
	addTicketEdit(g, r, "response append", master, "Adds to the answer that a ticket's player will get.", " We have moved you.",
		func(_ command.Call, p ticketText, t *ticket.Ticket) error { return respond(t, string(p.Text)) })
	addTicketEdit(g, r, "response appendln", master, "Adds a line to the answer that a ticket's player will get.", " We have moved you.",
		func(_ command.Call, p ticketText, t *ticket.Ticket) error { return respond(t, string(p.Text)+"\n") })
	addTicketEdit(g, r, "response reset", account.GameMaster, "Clears the answer that has been written for a ticket.", "",
		func(_ command.Call, _ ticketID, t *ticket.Ticket) error { t.Response = ""; return respond(t, "") })
	addTicketEdit(g, r, "complete", master, "Answers a ticket. Its player sees the answer now, or at the next login.", " You are free again.",
		func(_ command.Call, p ticketAnswer, t *ticket.Ticket) error {
			err := respond(t, string(p.Text))
			t.Completed = true
			return err
		})
	addTicketEdit(g, r, "close", master, "Closes a ticket, which takes it from its player's screen.", "", func(call command.Call, _ ticketID, t *ticket.Ticket) error {
		if t.ClosedBy = int32(call.Self.GUID); t.ClosedBy == 0 {
			t.ClosedBy = ticket.Outsider
		}
		return nil
	})
	addTicketEdit(g, r, "escalate", master, "Leaves a ticket to staff of a higher level than yours, up to Administrator.", "",
		func(call command.Call, _ ticketID, t *ticket.Ticket) error {
			t.Escalation, t.AssignedTo, t.Needs = ticket.Escalated, 0, min(call.Level+1, account.Administrator)
			return respond(t, "")
		})
	addTicketEdit(g, r, "unassign", master, "Takes a ticket from whom it is assigned to.", "", func(_ command.Call, _ ticketID, t *ticket.Ticket) error {
		t.Escalation, t.AssignedTo = t.Escalation&^ticket.Assigned, 0
		return nil
	})
	command.Add(r, ticketSpec("assign", master, changes, "Assigns a ticket to a member of staff's character.", " 7 Bob"), g.assignTicket)
	command.Add(r, ticketSpec("delete", account.GameMaster, changes, "Deletes a closed ticket.", " 7"),
		func(ctx context.Context, _ command.Call, p ticketID) (command.Message, error) {
			return g.deleteTickets(ctx, p.ID)
		})
	command.Add(r, ticketSpec("reset", account.Administrator, changes, "Deletes all tickets, if none is open.", ""),
		func(ctx context.Context, _ command.Call, _ command.None) (command.Message, error) {
			return g.deleteTickets(ctx, 0)
		})
	command.Add(r, ticketSpec("reload", master, command.ChangesServer, "Learns of tickets that another program has added to the database.", ""),
		func(ctx context.Context, _ command.Call, _ reload) (command.Message, error) {
			open, err := g.Tickets.Reload(ctx)
			return command.Say("Open tickets: %d.", open), err
		})
	command.Add(r, ticketSpec("togglesystem", account.Administrator, command.ChangesServer, "Stops players from filing tickets, or lets them again, until a restart.", ""),
		func(context.Context, command.Call, command.None) (command.Message, error) {
			return command.Say("Filing tickets is now %s.", command.Switch(g.Tickets.Toggle())), nil
		})
	notify := ticketSpec("notify", master, changes, "Switches whether a character is told in the game of what happens to tickets.", " on Bob")
	notify.OnSelf = true
	command.Add(r, notify, g.notifyOfTickets)
}

func (g *GM) assignTicket(ctx context.Context, call command.Call, p ticketAssignee) (Ticket, error) {
	assignee, err := g.Accounts.Standing(ctx, p.Character.Account)
	if err != nil {
		return Ticket{}, err
	}
	return g.editTicket(ctx, call, p.ID, func(t *ticket.Ticket) error {
		if needs := max(t.Needs, account.TicketMaster); assignee.Level < needs {
			return command.Fail(command.Conflict, "Ticket %d needs staff of level %d, which %s is not.", t.ID, needs, p.Character.Name)
		}
		t.Escalation, t.AssignedTo = t.Escalation|ticket.Assigned, p.Character.GUID
		return nil
	})
}

func (g *GM) deleteTickets(ctx context.Context, id uint32) (command.Message, error) {
	count, err := g.Tickets.Delete(ctx, id)
	return command.Say("Tickets deleted: %d.", count), ticketFailure(err)
}

type ticketNotify struct {
	State command.Switch `help:"on or off"`
	subject
}

func (g *GM) notifyOfTickets(ctx context.Context, _ command.Call, p ticketNotify) (command.Message, error) {
	return command.Say("Notices of tickets are %s for %s.", p.State, p.Character.Name), g.Characters.Change(ctx, p.Character.GUID, func(_ *world.Tx, gm *world.Player) error {
		if gm.Options &^= world.OptionTickets; p.State {
			gm.Options |= world.OptionTickets
		}
		return nil
	})
}
