package token

import (
	"context"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
)

// shortestToken is far more than any password's length, and less than any token's.
const shortestToken = 128

// KeyPasswords is a dispatcher at whose Login an API key passes for its owner's password.
type KeyPasswords struct {
	*command.Dispatcher
	issuer *Issuer
}

// KeyPasswords returns the dispatcher for a door that knows only names and passwords, as SOAP does.
func (i *Issuer) KeyPasswords() KeyPasswords { return KeyPasswords{i.config.Dispatcher, i} }

// Login is command.Dispatcher.Login, which also takes a key. The caller then has only that key's scopes.
func (k KeyPasswords) Login(ctx context.Context, door command.Door, try account.Attempt) (command.Caller, *command.Failure) {
	if len(try.Password) < shortestToken || strings.Count(try.Password, ".") != 2 {
		return k.Dispatcher.Login(ctx, door, try)
	}
	bearer, failure := k.issuer.Verify(ctx, try.Password, try.From)
	switch {
	case failure != nil:
	case !bearer.Caller.IsKey():
		failure = refuse("Only an API key can stand for a password; this token is a login's.")
	case bearer.Caller.Name != try.Name.Upper():
		failure = refuse("This key belongs to another account.")
	default:
		_, failure = k.Admit(ctx, door, bearer.Caller)
	}
	if failure != nil {
		k.issuer.Refuse(door, try.Name, try.From, failure)
		return command.Caller{}, failure
	}
	return bearer.Caller, nil
}
