package account

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"

	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/srp"
	"github.com/castellan-server/castellan/core/store"
)

// NewAdministrator says what was made or reset.
type NewAdministrator struct {
	Ref
	Created bool // false: an existing account was reset
	// RandomPassword is set if no password was given. Show it once, and keep it out of the log.
	RandomPassword string
}

// EnsureAdministrator makes the first administrator if this realm has none, and otherwise returns
// nil. It never promotes an existing account: a player may have registered the name.
func (a *Accounts) EnsureAdministrator(ctx context.Context, name Name, password string) (*NewAdministrator, error) {
	staff, err := a.Search(ctx, Filter{Staff: true})
	if err != nil || slices.ContainsFunc(staff, func(s Account) bool { return s.Level >= Administrator }) {
		return nil, err
	}
	made, password := choosePassword(password)
	made.Ref, err = a.create(ctx, Draft{Name: name, Password: password}, Administrator)
	if errors.Is(err, ErrExists) {
		a.log.Warnf("this realm has no administrator, and the account %s exists but is not one; run `castellan admin create NAME`", name.Upper())
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("making the first administrator from Admin.User and Admin.Password: %w", err)
	}
	made.Created = true
	return &made, nil
}

// ResetAdministrator makes an administrator of every realm. If the account exists it gets the
// password, and loses whatever could keep it out: bans, locks, its second factor and denials.
func (a *Accounts) ResetAdministrator(ctx context.Context, name Name, password string) (NewAdministrator, error) {
	made, password := choosePassword(password)
	existing, err := a.Find(ctx, name)
	if errors.Is(err, ErrNotFound) {
		made.Ref, err = a.create(ctx, Draft{Name: name, Password: password}, Administrator)
		made.Created = true
		return made, err
	}
	if err := errors.Join(err, CheckPassword(password)); err != nil {
		return NewAdministrator{}, err
	}
	made.Ref = existing.Ref
	s, v := srp.NewCredentials(string(made.Name), password).Hex()
	err = a.change(ctx, made.Ref, func(tx *store.Tx) error {
		err := execEach(ctx, tx, made.ID,
			"DELETE FROM account_access WHERE id = ?",
			"DELETE FROM account_totp WHERE id = ?",
			"DELETE FROM rbac_account_permissions WHERE account_id = ? AND granted = 0",
			"UPDATE account_banned SET active = 0 WHERE id = ?")
		if err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, "INSERT INTO account_access (id, gmlevel, RealmID) VALUES (?, ?, ?)", made.ID, Administrator, everyRealm); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, "UPDATE account SET s = ?, v = ?, gmlevel = ?, sessionkey = NULL, failed_logins = 0, locked = 0, security = NULL WHERE id = ?",
			s, v, Administrator, made.ID)
		return err
	})
	if err != nil {
		return NewAdministrator{}, err
	}
	event.Emit(a.bus, Changed{Ref: made.Ref, What: PasswordChanged})
	return made, nil
}

// choosePassword draws 80 bits if none is given. They are capitals and digits, as case is not checked.
func choosePassword(given string) (made NewAdministrator, password string) {
	if given == "" {
		made.RandomPassword = rand.Text()[:MaxPassword]
		return made, made.RandomPassword
	}
	return made, given
}
