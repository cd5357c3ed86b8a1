package gm

import (
	"context"
	"errors"
	"fmt"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
)

func (g *GM) totpCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "account totp", Level: account.Moderator, Effect: command.Reads,
		Summary: "Shows whether your account needs a one-time code to log in.", Example: "account totp"}, g.totpStatus)
	command.Add(r, command.Spec{Path: "account totp enrol", Level: account.Moderator, Effect: command.ChangesAccounts, NoKeys: true, SecretResult: true,
		Summary: "Makes a secret for your authenticator app. It has no effect until you confirm it.", Example: "account totp enrol"}, g.totpEnrol)
	command.Add(r, command.Spec{Path: "account totp confirm", Level: account.Moderator, Effect: command.ChangesAccounts, NoKeys: true,
		Summary: "Switches the enrolled secret on: from then on every login needs a code.", Example: "account totp confirm 492039"}, g.totpConfirm)
	command.Add(r, command.Spec{Path: "account totp remove", Level: account.Player, Effect: command.ChangesServer, NoKeys: true,
		Summary: "Switches your one-time codes off.", Example: "account totp remove secret12 492039"}, g.totpRemove)
	command.Add(r, command.Spec{Path: "account totp reset", Level: account.Administrator, Effect: command.ChangesAccounts, NoKeys: true,
		Summary: "Takes away another account's one-time codes or fixed PIN, as after a lost phone.", Example: "account totp reset alice"}, g.totpReset)
}

// TOTPState is the result of the commands that show or switch an account's one-time codes.
type TOTPState struct {
	account.Ref
	Enabled bool `json:"enabled"`
	before  bool
}

// Text implements command.Result.
func (s TOTPState) Text() string {
	if s.Enabled {
		return fmt.Sprintf("Account %s needs a one-time code at every login.", s.Name)
	}
	return fmt.Sprintf("Account %s logs in without a one-time code.", s.Name)
}

// Changes implements command.Changer.
func (s TOTPState) Changes() []command.Change {
	if s.before == s.Enabled {
		return nil
	}
	return []command.Change{{What: "totp", Before: s.before, After: s.Enabled}}
}

func (g *GM) totpStatus(ctx context.Context, call command.Call, _ command.None) (TOTPState, error) {
	own, err := g.ownAccount(ctx, call)
	return TOTPState{own.Ref, own.Lock.HasTOTP(), own.Lock.HasTOTP()}, err
}

// Enrolled is the result of `account totp enrol`.
type Enrolled struct{ account.Enrolment }

// Text implements command.Result.
func (e Enrolled) Text() string {
	return fmt.Sprintf("Add this secret to your authenticator app: %s\n%s\nThen run `account totp confirm CODE` with the code that it shows.", e.Secret, e.URL)
}

func (g *GM) totpEnrol(ctx context.Context, call command.Call, _ command.None) (Enrolled, error) {
	own, err := g.ownAccount(ctx, call)
	if err != nil {
		return Enrolled{}, err
	}
	enrolment, err := g.Accounts.EnrolTOTP(ctx, own.Ref)
	return Enrolled{enrolment}, err
}

type totpCode struct {
	Code string `help:"the six digits that your app shows" arg:"secret"`
}

func (g *GM) totpConfirm(ctx context.Context, call command.Call, p totpCode) (TOTPState, error) {
	own, err := g.ownAccount(ctx, call)
	if err != nil {
		return TOTPState{}, err
	}
	return TOTPState{own.Ref, true, own.Lock.HasTOTP()}, g.Accounts.ConfirmTOTP(ctx, own.Ref, p.Code)
}

type totpRemove struct {
	Password string `help:"your password" arg:"secret"`
	totpCode
}

// totpRemove takes two transactions, since the code is used up first. So it has none for an
// idempotency record to ride in, and is declared as ChangesServer.
func (g *GM) totpRemove(ctx context.Context, call command.Call, p totpRemove) (TOTPState, error) {
	own, err := g.ownAccount(ctx, call)
	if err != nil || !own.Lock.HasTOTP() {
		return TOTPState{Ref: own.Ref}, err
	}
	_, err = g.Accounts.Authenticate(ctx, account.Attempt{Name: own.Name, Password: p.Password, Code: p.Code, From: call.Address})
	if _, wrong := errors.AsType[*account.LoginError](err); wrong {
		err = command.Fail(command.BadArgument, "The password or the code is wrong. A code works once, so wait for the next.")
	}
	if err != nil {
		return TOTPState{}, err
	}
	return TOTPState{own.Ref, false, true}, g.Accounts.RemoveTOTP(ctx, own.Ref)
}

type totpReset struct {
	Account command.Account `help:"account to change" rank:"below"`
}

func (g *GM) totpReset(ctx context.Context, _ command.Call, p totpReset) (TOTPState, error) {
	return TOTPState{p.Account.Ref, false, p.Account.Lock.HasTOTP()}, g.Accounts.RemoveTOTP(ctx, p.Account.Ref)
}
