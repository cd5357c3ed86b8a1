package account

import (
	"context"
	"crypto/subtle"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/pquerna/otp/totp"

	"github.com/castellan-server/castellan/core/store"
)

const (
	totpPeriod = 30 // seconds
	totpSkew   = 1  // periods either way that are still taken
	totpIssuer = "Castellan"
)

// ErrWrongCode means that a PIN or one-time code is wrong, or was used before.
var ErrWrongCode = errors.New("the code is wrong or was used before")

// Enrolment is what an authenticator app needs.
type Enrolment struct {
	Secret string `json:"secret"`
	URL    string `json:"url"`
}

// EnrolTOTP makes a secret for the account. It has no effect until ConfirmTOTP.
func (a *Accounts) EnrolTOTP(ctx context.Context, who Ref) (Enrolment, error) {
	key, err := totp.Generate(totp.GenerateOpts{Issuer: totpIssuer, AccountName: string(who.Name), Period: totpPeriod})
	if err != nil {
		return Enrolment{}, fmt.Errorf("making a TOTP secret: %w", err)
	}
	err = a.change(ctx, who, func(tx *store.Tx) error {
		var lock Lock
		if err := tx.QueryRow(ctx, "SELECT locked FROM account WHERE id = ?", who.ID).Scan(&lock); err != nil {
			return err
		}
		if lock&lockSecrets != 0 {
			return refuse(ErrExists, "Account %s already has a second factor; remove that first.", who.Name)
		}
		_, err := tx.Exec(ctx, "REPLACE INTO account_totp (id, pending, last_step) VALUES (?, ?, 0)", who.ID, key.Secret())
		return err
	})
	return Enrolment{key.Secret(), key.URL()}, err
}

// ConfirmTOTP switches the enrolled secret on, once a code shows that the app has it.
func (a *Accounts) ConfirmTOTP(ctx context.Context, who Ref, code string) error {
	return a.change(ctx, who, func(tx *store.Tx) error {
		var secret string
		err := tx.QueryRow(ctx, "SELECT pending FROM account_totp WHERE id = ? AND pending <> ''", who.ID).Scan(&secret)
		if errors.Is(err, sql.ErrNoRows) {
			return refuse(ErrInvalid, "Account %s has no enrolment to confirm; start with `account totp enrol`.", who.Name)
		}
		if err != nil {
			return err
		}
		step, ok := matchStep(secret, a.clock.Now(), equals(code))
		if !ok {
			return refuse(ErrInvalid, "That is not the code that the app should show now; check the secret and the phone's clock.")
		}
		if _, err := tx.Exec(ctx, "UPDATE account_totp SET pending = '', last_step = ? WHERE id = ?", step, who.ID); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, "UPDATE account SET security = ?, locked = (locked & ?) | ?, sessionkey = NULL WHERE id = ?",
			secret, ^lockSecrets, LockTOTP|LockAlways, who.ID)
		return err
	})
}

// RemoveTOTP takes away the account's second factor, a fixed PIN included.
func (a *Accounts) RemoveTOTP(ctx context.Context, who Ref) error {
	return a.change(ctx, who, func(tx *store.Tx) error {
		if _, err := tx.Exec(ctx, "UPDATE account SET security = NULL, locked = locked & ? WHERE id = ?", ^(lockSecrets | LockAlways), who.ID); err != nil {
			return err
		}
		return execEach(ctx, tx, who.ID, "DELETE FROM account_totp WHERE id = ?")
	})
}

// CheckPIN judges what was typed on the client's PIN pad. The client sends a hash, so typed is asked
// about each PIN that would be right. A one-time code is then used up; a wrong one is ErrWrongCode.
func (a *Accounts) CheckPIN(ctx context.Context, l Logon, typed func(pin string) bool) error {
	if !l.Lock.HasTOTP() {
		if l.secret == "" || !typed(l.secret) {
			return ErrWrongCode
		}
		return nil
	}
	step, ok := matchStep(l.secret, a.clock.Now(), typed)
	if !ok {
		return ErrWrongCode
	}
	return a.db.Write(ctx, func(tx *store.Tx) error {
		result, err := tx.Exec(ctx, "UPDATE account_totp SET last_step = ? WHERE id = ? AND last_step < ?", step, l.ID, step)
		if err != nil {
			return err
		}
		if changed, err := result.RowsAffected(); err != nil || changed > 0 {
			return err
		}
		// Either the step is used, or a web site enrolled the account and there is no row yet.
		_, err = tx.Exec(ctx, "INSERT INTO account_totp (id, pending, last_step) VALUES (?, '', ?)", l.ID, step)
		if store.IsDuplicate(err) {
			return ErrWrongCode
		}
		return err
	})
}

// matchStep returns the period near now whose code was typed.
func matchStep(secret string, now time.Time, typed func(string) bool) (step int64, ok bool) {
	current := now.Unix() / totpPeriod
	for step := current + totpSkew; secret != "" && step >= current-totpSkew; step-- {
		if code, err := totp.GenerateCode(secret, time.Unix(step*totpPeriod, 0)); err == nil && typed(code) {
			return step, true
		}
	}
	return 0, false
}

func equals(given string) func(string) bool {
	return func(right string) bool { return subtle.ConstantTimeCompare([]byte(given), []byte(right)) == 1 }
}
