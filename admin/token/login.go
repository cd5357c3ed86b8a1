package token

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"net/netip"
	"time"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/store"
)

// Pair is the tokens of a login.
type Pair struct {
	Access    string `json:"access_token"`
	Refresh   string `json:"refresh_token"` // it works once
	Type      string `json:"token_type"`
	ExpiresIn int64  `json:"expires_in"` // seconds for which Access works
}

// Login checks a password at the REST door and starts a login. A refusal is audited.
func (i *Issuer) Login(ctx context.Context, try account.Attempt) (Pair, *command.Failure) {
	caller, failure := i.config.Dispatcher.Login(ctx, command.REST, try)
	if failure != nil {
		return Pair{}, failure
	}
	id, now := rand.Text(), i.config.Clock.Now()
	err := i.config.DB.Write(ctx, func(tx *store.Tx) error {
		if _, err := tx.Exec(ctx, "DELETE FROM admin_login WHERE expires <= ?", now.Unix()); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, "INSERT INTO admin_login (id, generation, expires) VALUES (?, 0, ?)", id, now.Add(i.config.Settings.RefreshTokenLife).Unix())
		return err
	})
	if err != nil {
		return Pair{}, i.unavailable(err)
	}
	return i.pair(caller, id, 0)
}

// Refresh trades a refresh token for a new pair. One that comes a second time was stolen, from this
// caller or by it, so that ends the whole login. A refusal is audited.
func (i *Issuer) Refresh(ctx context.Context, text string, from netip.Addr) (Pair, *command.Failure) {
	c, failure := i.parse(text)
	if failure == nil {
		failure = i.spend(ctx, c)
	}
	if failure != nil {
		i.Refuse(command.REST, c.Name, from, failure)
		return Pair{}, failure
	}
	return i.pair(c.caller(), c.Row, c.Generation+1)
}

// spend uses a refresh token up.
func (i *Issuer) spend(ctx context.Context, c *claims) *command.Failure {
	if c.Use != useRefresh {
		return refuse("This is not a refresh token.")
	}
	if _, failure := i.config.Dispatcher.Admit(ctx, command.REST, c.caller()); failure != nil {
		return failure
	}
	var failure *command.Failure
	err := i.config.DB.Write(ctx, func(tx *store.Tx) error {
		failure = nil
		generation, err := store.Get[int64](ctx, tx, "SELECT generation FROM admin_login WHERE id = ?", c.Row)
		switch {
		case errors.Is(err, sql.ErrNoRows):
			failure, err = loginEnded(), nil
		case err != nil:
		case generation != c.Generation:
			failure = refuse("This refresh token was used before, so all the tokens of its login are revoked; log in again.")
			_, err = tx.Exec(ctx, deleteLogin, c.Row)
		default:
			_, err = tx.Exec(ctx, "UPDATE admin_login SET generation = ?, expires = ? WHERE id = ?",
				generation+1, i.config.Clock.Now().Add(i.config.Settings.RefreshTokenLife).Unix(), c.Row)
		}
		return err
	})
	if err != nil {
		return i.unavailable(err)
	}
	return failure
}

const deleteLogin = "DELETE FROM admin_login WHERE id = ?"

// Logout revokes all the tokens of the bearer's login.
func (i *Issuer) Logout(ctx context.Context, bearer Bearer) *command.Failure {
	if !bearer.login {
		return command.Fail(command.BadArgument, "Only a login can be logged out; an API key is ended with `key revoke`.")
	}
	if _, err := i.config.DB.Exec(ctx, deleteLogin, bearer.ID); err != nil {
		return i.unavailable(err)
	}
	return nil
}

// Refuse audits and logs that a token did not get its bearer through a door.
func (i *Issuer) Refuse(door command.Door, name account.Name, from netip.Addr, failure *command.Failure) {
	outcome := audit.Failed
	switch failure.Kind {
	case command.Unauthenticated:
		outcome = audit.AuthFailed
	case command.Denied:
		outcome = audit.Denied
	}
	i.config.Dispatcher.Refuse(door, name, from, outcome, failure.Message)
}

func (i *Issuer) checkLogin(ctx context.Context, id string) *command.Failure {
	switch _, err := store.Get[int64](ctx, i.config.DB, "SELECT generation FROM admin_login WHERE id = ?", id); {
	case errors.Is(err, sql.ErrNoRows):
		return loginEnded()
	case err != nil:
		return i.unavailable(err)
	}
	return nil
}

func loginEnded() *command.Failure { return refuse("This login has ended; log in again.") }

func (i *Issuer) pair(caller command.Caller, login string, generation int64) (Pair, *command.Failure) {
	settings, now := &i.config.Settings, i.config.Clock.Now()
	access, accessErr := i.sign(claims{Use: useAccess, Row: login, Stamp: caller.Stamp}, caller, now.Add(settings.AccessTokenLife))
	refresh, refreshErr := i.sign(claims{Use: useRefresh, Row: login, Stamp: caller.Stamp, Generation: generation}, caller, now.Add(settings.RefreshTokenLife))
	if err := errors.Join(accessErr, refreshErr); err != nil {
		return Pair{}, i.unavailable(err)
	}
	return Pair{Access: access, Refresh: refresh, Type: "Bearer", ExpiresIn: int64(settings.AccessTokenLife / time.Second)}, nil
}
