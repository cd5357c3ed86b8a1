package auth

import (
	"context"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/store"
)

// MinLevel returns the lowest level that a realm admits.
func (r *Realms) MinLevel(ctx context.Context, id uint32) (account.Level, error) {
	return store.Get[account.Level](ctx, r.db, "SELECT allowedSecurityLevel FROM realmlist WHERE id = ?", id)
}

// SetMinLevel closes a realm to accounts below a level. Every logon service lists it to those as closed.
func (r *Realms) SetMinLevel(ctx context.Context, id uint32, level account.Level) error {
	_, err := r.db.Exec(ctx, "UPDATE realmlist SET allowedSecurityLevel = ? WHERE id = ?", level, id)
	return err
}
