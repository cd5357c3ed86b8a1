package gm

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/rules/character"
)

func (g *GM) moderationCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "kick", Level: account.TicketMaster, Effect: command.ChangesServer,
		Summary: "Saves and disconnects a player.", Example: "kick Bob"}, g.kick)
	command.Add(r, command.Spec{Path: "mute", Level: account.Moderator, Effect: command.ChangesAccounts,
		Summary: "Keeps a character's account from chatting for some minutes.", Example: "mute Bob 30 spam"}, g.mute)
	command.Add(r, command.Spec{Path: "unmute", Level: account.TicketMaster, Effect: command.ChangesAccounts,
		Summary: "Lets a character's account chat again.", Example: "unmute Bob"}, g.unmute)
	command.Add(r, command.Spec{Path: "ban note", Level: account.TicketMaster, Effect: command.ChangesAccounts,
		Summary: "Adds a remark for staff to the history of a character's account.", Example: `ban note Bob "seen near a bot"`}, g.banNote)
	command.Add(r, command.Spec{Path: "ban warn", Level: account.TicketMaster, Effect: command.ChangesAccounts,
		Summary: "Warns a player, now and at each login, and records that in the account's history.", Example: `ban warn Bob "mind your language"`}, g.banWarn)
}

// ownerOf returns the account that a character belongs to.
func (g *GM) ownerOf(ctx context.Context, who command.Character) (account.Standing, error) {
	return g.Accounts.Standing(ctx, who.Account)
}

// inform shows text to whichever character an account is playing, if any.
func (g *GM) inform(id account.ID, text string) {
	if connection, _ := g.Sessions.Connection(id); connection.Character != nil {
		connection.Character.Inform(text)
	}
}

// junior is the parameter of a command that acts against a character.
type junior struct {
	Character command.Character `help:"the character" arg:"target" rank:"below"`
}

// Kicked is the result of `kick`.
type Kicked struct {
	Character command.Character `json:"character"`
}

// Text implements command.Result.
func (k Kicked) Text() string { return fmt.Sprintf("Player %s kicked.", k.Character.Name) }

func (g *GM) kick(ctx context.Context, call command.Call, p junior) (Kicked, error) {
	if p.Character.GUID == call.Self.GUID {
		return Kicked{}, command.Fail(command.BadArgument, "You can't kick yourself. Name or select somebody else.")
	}
	if _, err := g.playing(p.Character); err != nil {
		return Kicked{}, err
	}
	return Kicked(p), g.Sessions.Kick(ctx, p.Character.Account)
}

type mute struct {
	junior
	Minutes uint32       `help:"how long; 0 ends a mute" range:"0,5256000"`
	Reason  command.Rest `help:"shown to the player" arg:"optional"`
}

// Muted is the result of `mute` and `unmute`.
type Muted struct {
	Character command.Character `json:"character"`
	Until     time.Time         `json:"until,omitzero"` // absent if it may chat
	Before    time.Time         `json:"before,omitzero"`
}

func muteState(until time.Time) string {
	if until.IsZero() {
		return "not muted"
	}
	return "muted until " + stamp(until)
}

// Text implements command.Result.
func (m Muted) Text() string { return fmt.Sprintf("%s is %s.", m.Character.Name, muteState(m.Until)) }

// Changes implements command.Changer.
func (m Muted) Changes() []command.Change {
	return changed("mute", muteState(m.Before), muteState(m.Until))
}

func (g *GM) mute(ctx context.Context, call command.Call, p mute) (Muted, error) {
	if p.Minutes == 0 {
		return g.unmute(ctx, call, p.junior)
	}
	length := time.Duration(p.Minutes) * time.Minute
	notice := fmt.Sprintf("Your chat is disabled for %s. Reason: %s", span(length), cmp.Or(string(p.Reason), "none given"))
	return g.setMute(ctx, p.Character, g.Clock.Now().Add(length), notice)
}

func (g *GM) unmute(ctx context.Context, _ command.Call, p junior) (Muted, error) {
	return g.setMute(ctx, p.Character, time.Time{}, "Your chat is enabled.")
}

func (g *GM) setMute(ctx context.Context, who command.Character, until time.Time, notice string) (Muted, error) {
	owner, err := g.ownerOf(ctx, who)
	if err == nil {
		err = g.Accounts.Mute(ctx, owner.Ref, until)
	}
	if err == nil {
		g.inform(owner.ID, notice)
	}
	return Muted{who, until, owner.MutedUntil}, err
}

type remarkOn struct {
	Character command.Character `help:"the character" rank:"below"`
	Text      command.Rest      `help:"what to record"`
}

func (p remarkOn) Check(command.Call) error {
	return account.CheckReason(string(p.Text), account.MaxReason)
}

// Remarked is the result of `ban note` and `ban warn`.
type Remarked struct {
	Character command.Character `json:"character"`
	Kind      string            `json:"kind"`
	Remark    string            `json:"text"`
}

// Text implements command.Result.
func (r Remarked) Text() string {
	return fmt.Sprintf("Added a %s to the account of %s: %s", r.Kind, r.Character.Name, r.Remark)
}

func (g *GM) banNote(ctx context.Context, call command.Call, p remarkOn) (Remarked, error) {
	owner, err := g.ownerOf(ctx, p.Character)
	if err == nil {
		err = g.Accounts.Note(ctx, owner.Ref, string(p.Text), call.Actor)
	}
	return Remarked{p.Character, "note", string(p.Text)}, err
}

func (g *GM) banWarn(ctx context.Context, call command.Call, p remarkOn) (Remarked, error) {
	owner, err := g.ownerOf(ctx, p.Character)
	if err == nil {
		err = g.Accounts.Warn(ctx, owner.Ref, string(p.Text), call.Actor)
	}
	if err == nil {
		g.inform(owner.ID, character.WarningPrefix+string(p.Text))
	}
	return Remarked{p.Character, "warning", string(p.Text)}, err
}
