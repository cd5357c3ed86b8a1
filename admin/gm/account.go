package gm

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
)

func (g *GM) accountCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "account", Level: account.Player, Effect: command.Reads,
		Summary: "Shows the level that you act at.", Example: "account"}, g.account)
	command.AddRehearsed(r, command.Spec{Path: "account create", Level: account.Console, Effect: command.ChangesAccounts,
		Summary: "Makes an account of level 0.", Example: "account create alice secret12"}, g.accountCreate, g.rehearseAccountCreate)
	command.Add(r, command.Spec{Path: "account lock", Level: account.Player, Effect: command.ChangesAccounts, NoKeys: true,
		Summary: "Locks your account's game logons to the address of the last one, or unlocks them.", Example: "account lock on"}, g.accountLock)
	command.Add(r, command.Spec{Path: "account password", Level: account.Player, Effect: command.ChangesAccounts, NoKeys: true,
		Summary: "Changes your own password.", Example: "account password secret12 newsecret newsecret"}, g.accountPassword)
}

// OwnLevel is the result of `account`.
type OwnLevel struct {
	account.Ref
	Level account.Level `json:"level"`
}

// Text implements command.Result.
func (o OwnLevel) Text() string { return fmt.Sprintf("Your account level is: %d", o.Level) }

func (*GM) account(_ context.Context, call command.Call, _ command.None) (OwnLevel, error) {
	return OwnLevel{account.Ref{ID: call.Caller.ID, Name: call.Caller.Name}, call.Level}, nil
}

// ownAccount returns the caller's account, for the commands that act on it.
func (g *GM) ownAccount(ctx context.Context, call command.Call) (account.Account, error) {
	if call.Caller.ID == 0 {
		return account.Account{}, command.Fail(command.Failed, "The console has no account; run this in the game, or over RA, SOAP or REST.")
	}
	return g.Accounts.Get(ctx, call.Caller.ID)
}

// email is an e-mail address, as far as it takes to tell one from half a password.
type email string

func (e *email) UnmarshalText(text []byte) error {
	if *e = email(text); *e != "" && !strings.Contains(string(text), "@") {
		return errors.New("an e-mail address has an @")
	}
	return nil
}

type accountCreate struct {
	Account   account.Name `help:"its name, of up to 16 characters" arg:"subject"`
	Password  string       `help:"up to 16 characters; case is not checked" arg:"secret"`
	Expansion uint8        `help:"newest expansion that it may play" default:"0"`
	Email     email        `help:"its e-mail address" arg:"optional"`
}

func (p accountCreate) draft() account.Draft {
	return account.Draft{Name: p.Account, Password: p.Password, Email: string(p.Email), Expansion: p.Expansion}
}

func (p accountCreate) Check(command.Call) error { return p.draft().Check() }

// AccountCreated is the result of `account create`.
type AccountCreated struct {
	account.Ref
	typed account.Name
}

// Text implements command.Result. Web sites match it.
func (a AccountCreated) Text() string { return "Account created: " + string(a.typed) }

func (g *GM) accountCreate(ctx context.Context, _ command.Call, p accountCreate) (AccountCreated, error) {
	made, err := g.Accounts.Create(ctx, p.draft())
	return AccountCreated{made, p.Account}, err
}

func (g *GM) rehearseAccountCreate(ctx context.Context, _ command.Call, p accountCreate) error {
	switch _, err := g.Accounts.Find(ctx, p.Account); {
	case err == nil:
		return account.NameTaken(p.Account)
	case errors.Is(err, account.ErrNotFound):
		return nil
	default:
		return err
	}
}

type accountLock struct {
	Locked command.Switch `help:"on to lock, off to unlock"`
}

func (g *GM) accountLock(ctx context.Context, call command.Call, p accountLock) (LockSet, error) {
	own, err := g.ownAccount(ctx, call)
	if err != nil {
		return LockSet{}, err
	}
	var lock account.Lock
	if p.Locked {
		if own.LastLogin.IsZero() {
			return LockSet{}, command.Fail(command.Conflict, "Account %s has never logged on to the game, so there is no address to lock it to.", own.Name)
		}
		lock = account.LockAddress
	}
	return g.setLock(ctx, own, account.LockAddress, lock)
}

// newPassword is the parameters of a command that sets a password.
type newPassword struct {
	Password string  `help:"the new password, of up to 16 characters" arg:"secret"`
	Again    *string `help:"the new password again" arg:"secret,repeats"`
}

func (p newPassword) Check(command.Call) error {
	if p.Again != nil && *p.Again != p.Password {
		return command.Fail(command.BadArgument, "The new passwords do not match")
	}
	return account.CheckPassword(p.Password)
}

type accountPassword struct {
	Old string `help:"your present password" arg:"secret"`
	newPassword
}

// PasswordChanged is the result of `account password` and `account set password`.
type PasswordChanged struct{ account.Ref }

// Text implements command.Result. Web sites match it.
func (PasswordChanged) Text() string { return "The password was changed" }

func (g *GM) accountPassword(ctx context.Context, call command.Call, p accountPassword) (PasswordChanged, error) {
	own, err := g.ownAccount(ctx, call)
	if err != nil {
		return PasswordChanged{}, err
	}
	err = g.Accounts.Reauthenticate(ctx, account.Attempt{Name: own.Name, Password: p.Old, From: call.Address})
	if _, wrong := errors.AsType[*account.LoginError](err); wrong {
		err = command.Fail(command.BadArgument, "The old password is wrong")
	}
	if err != nil {
		return PasswordChanged{}, err
	}
	return PasswordChanged{own.Ref}, g.Accounts.SetPassword(ctx, own.Ref, p.Password, call.Actor)
}
