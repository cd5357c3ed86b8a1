package account

import (
	"context"

	"github.com/castellan-server/castellan/core/store"
)

// Lock is the column account.locked: what a logon needs beyond the password.
type Lock uint8

// The bits of a Lock, as VMaNGOS defines them.
const (
	LockAddress Lock = 1 << iota // the game admits only the last address, or else asks for the PIN
	LockPIN                      // account.security holds a fixed PIN
	LockTOTP                     // account.security holds a TOTP secret
	LockAlways                   // ask for the PIN from the last address too

	lockSecrets = LockPIN | LockTOTP
)

// HasTOTP reports whether every login needs a one-time code. A fixed PIN takes precedence, since
// both use the same column.
func (l Lock) HasTOTP() bool { return l&lockSecrets == LockTOTP }

// SetLock replaces the bits in mask with those of lock, and returns the result. It refuses to ask
// for a PIN or a code that the account has no secret for.
func (a *Accounts) SetLock(ctx context.Context, who Ref, mask, lock Lock) (after Lock, err error) {
	err = a.change(ctx, who, func(tx *store.Tx) error {
		var secret string
		if err := tx.QueryRow(ctx, "SELECT locked, COALESCE(security, '') FROM account WHERE id = ?", who.ID).Scan(&after, &secret); err != nil {
			return err
		}
		if lock&mask&lockSecrets != 0 && secret == "" {
			return refuse(ErrInvalid, "Account %s has no PIN or TOTP secret, so that lock would shut it out; see `account totp enrol`.", who.Name)
		}
		after = after&^mask | lock&mask
		_, err := tx.Exec(ctx, "UPDATE account SET locked = ? WHERE id = ?", after, who.ID)
		return err
	})
	return after, err
}
