package gm

import (
	"context"
	"fmt"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
)

func (g *GM) accountSetCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "account set addon", Level: account.Console, Effect: command.ChangesAccounts,
		Summary: "Sets the newest expansion that an account may play.", Example: "account set addon alice 0"}, g.accountSetAddon)
	command.Add(r, command.Spec{Path: "account set email", Level: account.Console, Effect: command.ChangesAccounts,
		Summary: "Sets an account's e-mail address.", Example: "account set email alice alice@example.org"}, g.accountSetEmail)
	command.Add(r, command.Spec{Path: "account set gmlevel", Level: account.Console, Effect: command.ChangesAccounts,
		Summary: "Sets an account's level on this realm.", Example: "account set gmlevel alice 2"}, g.accountSetLevel)
	command.Add(r, command.Spec{Path: "account set locked", Level: account.Administrator, Effect: command.ChangesAccounts,
		Summary: "Sets what an account's logons need beyond the password.", Example: "account set locked alice 1"}, g.accountSetLocked)
	command.Add(r, command.Spec{Path: "account set password", Level: account.Console, Effect: command.ChangesAccounts,
		Summary: "Gives an account a new password, and ends the sessions and tokens of the old one.",
		Example: "account set password alice newsecret newsecret"}, g.accountSetPassword)
}

type accountSetAddon struct {
	Account   command.Account `help:"account to change" arg:"target" rank:"self"`
	Expansion uint8           `help:"0 for the original game"`
}

// ExpansionSet is the result of `account set addon`.
type ExpansionSet struct {
	account.Ref
	Expansion uint8 `json:"expansion"`
	Before    uint8 `json:"before"`
}

// Text implements command.Result.
func (e ExpansionSet) Text() string {
	return fmt.Sprintf("Account %s (Id: %d) may now play up to expansion %d.", e.Name, e.ID, e.Expansion)
}

// Changes implements command.Changer.
func (e ExpansionSet) Changes() []command.Change {
	return []command.Change{{What: "expansion", Before: e.Before, After: e.Expansion}}
}

func (g *GM) accountSetAddon(ctx context.Context, _ command.Call, p accountSetAddon) (ExpansionSet, error) {
	return ExpansionSet{p.Account.Ref, p.Expansion, p.Account.Expansion}, g.Accounts.SetExpansion(ctx, p.Account.Ref, p.Expansion)
}

type accountSetEmail struct {
	Account command.Account `help:"account to change" arg:"target" rank:"self"`
	Email   email           `help:"the address, or \"\" for none"`
}

// EmailSet is the result of `account set email`.
type EmailSet struct {
	account.Ref
	Email  string `json:"email"`
	Before string `json:"before"`
}

// Text implements command.Result.
func (e EmailSet) Text() string {
	return fmt.Sprintf("The e-mail address of account %s is now %q.", e.Name, e.Email)
}

// Changes implements command.Changer.
func (e EmailSet) Changes() []command.Change {
	return []command.Change{{What: "email", Before: e.Before, After: e.Email}}
}

func (g *GM) accountSetEmail(ctx context.Context, _ command.Call, p accountSetEmail) (EmailSet, error) {
	return EmailSet{p.Account.Ref, string(p.Email), p.Account.Email}, g.Accounts.SetEmail(ctx, p.Account.Ref, string(p.Email))
}

type accountSetLevel struct {
	Account command.Account `help:"account to change" arg:"target" rank:"below"`
	Level   account.Level   `help:"0 Player, 1 Moderator, 2 Ticket Master, 3 Game Master, 4 Basic Admin, 5 Developer, 6 Administrator" range:"0,6"`
	Realm   *int32          `help:"accepted because some web sites send it; the level is always set on this realm alone" range:"-1,255"`
}

func (p accountSetLevel) Check(call command.Call) error {
	if p.Account.ID == call.Caller.ID {
		return command.Fail(command.Denied, "Nobody changes their own level; use the console or another administrator's account.")
	}
	return call.MayGrant(p.Level)
}

// LevelSet is the result of `account set gmlevel`.
type LevelSet struct {
	account.Ref
	Level      account.Level `json:"level"`
	Before     account.Level `json:"before"`
	realmGiven bool
}

// Text implements command.Result. Web sites match it.
func (l LevelSet) Text() string {
	text := fmt.Sprintf("You change security level of account %s to %d.", l.Name, l.Level)
	if l.realmGiven {
		text += "\nThat holds on this realm alone."
	}
	return text
}

// Changes implements command.Changer.
func (l LevelSet) Changes() []command.Change {
	return []command.Change{{What: "level", Before: uint8(l.Before), After: uint8(l.Level)}}
}

func (g *GM) accountSetLevel(ctx context.Context, _ command.Call, p accountSetLevel) (LevelSet, error) {
	return LevelSet{p.Account.Ref, p.Level, p.Account.Level, p.Realm != nil}, g.Accounts.SetLevel(ctx, p.Account.Ref, p.Level)
}

type accountSetLocked struct {
	Account command.Account `help:"account to change" arg:"target" rank:"self"`
	Locked  account.Lock    `help:"the sum of 1 (only from the last address), 2 (fixed PIN), 4 (TOTP) and 8 (always ask for the PIN)" range:"0,15"`
}

// LockSet is the result of `account lock` and `account set locked`.
type LockSet struct {
	account.Ref
	Locked account.Lock `json:"locked"`
	Before account.Lock `json:"before"`
	lastIP string
}

// Text implements command.Result.
func (l LockSet) Text() string {
	from := "any address"
	if l.Locked&account.LockAddress != 0 {
		from = l.lastIP + " only"
	}
	return fmt.Sprintf("Account %s (Id: %d) now has lock value %d, and logs on to the game from %s.", l.Name, l.ID, l.Locked, from)
}

// Changes implements command.Changer.
func (l LockSet) Changes() []command.Change {
	return []command.Change{{What: "locked", Before: l.Before, After: l.Locked}}
}

func (g *GM) accountSetLocked(ctx context.Context, _ command.Call, p accountSetLocked) (LockSet, error) {
	return g.setLock(ctx, p.Account.Account, ^account.Lock(0), p.Locked)
}

func (g *GM) setLock(ctx context.Context, a account.Account, mask, lock account.Lock) (LockSet, error) {
	after, err := g.Accounts.SetLock(ctx, a.Ref, mask, lock)
	return LockSet{a.Ref, after, a.Lock, a.LastIP}, err
}

type accountSetPassword struct {
	Account command.Account `help:"account to change" rank:"below"`
	newPassword
}

func (g *GM) accountSetPassword(ctx context.Context, call command.Call, p accountSetPassword) (PasswordChanged, error) {
	return PasswordChanged{p.Account.Ref}, g.Accounts.SetPassword(ctx, p.Account.Ref, p.Password, call.Actor)
}
