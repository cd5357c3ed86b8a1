package account

import (
	"context"
	"errors"
	"maps"
	"math"
	"net/netip"
	"time"

	"github.com/castellan-server/castellan/core/proto/srp"
	"github.com/castellan-server/castellan/core/store"
)

// The widths of columns, in characters.
const (
	maxLastIP = 30
	maxFourCC = 4
)

// Logon is what the logon service and the world's handshake need to know of an account.
type Logon struct {
	Standing
	Credentials   srp.Credentials
	SessionKey    srp.SessionKey
	HasSessionKey bool // false before the first logon and after a change of password
	LastIP        string
	LastLogin     time.Time
	Locale        uint8
	OS, Platform  string
	Joined        time.Time
	EmailVerified bool

	secret   string // account.security: a fixed PIN or a TOTP secret
	verifier string // account.v as it was read
}

const selectLogon = "SELECT " + standingColumns + `, a.sessionkey, a.security, a.last_ip, a.last_login, a.locale, a.os, a.platform,
	a.joindate, a.email_verif FROM account a WHERE a.username = ?`

type logonRow struct {
	Standing   standingRow
	SessionKey string    `db:"sessionkey"`
	Secret     string    `db:"security"`
	LastIP     string    `db:"last_ip"`
	LastLogin  time.Time `db:"last_login"`
	Locale     uint8     `db:"locale"`
	OS         string    `db:"os"`
	Platform   string    `db:"platform"`
	Joined     time.Time `db:"joindate"`
	Verified   int       `db:"email_verif"`
}

func (r logonRow) name() Name { return r.Standing.name() }

// Logon reads an account by name. One that is missing, or has no usable password, is ErrNotFound.
func (a *Accounts) Logon(ctx context.Context, name Name) (Logon, error) {
	row, err := byName[logonRow](ctx, a, selectLogon, name)
	if err != nil {
		return Logon{}, err
	}
	credentials, err := srp.ParseCredentials(row.Standing.S, row.Standing.V)
	if err != nil {
		return Logon{}, refuse(ErrNotFound, "Account %s has no usable password (%v); give it one with `account set password`.", row.name(), err)
	}
	key, noKey := srp.ParseSessionKey(row.SessionKey)
	return Logon{
		Standing: row.Standing.at(a.clock.Now()), Credentials: credentials, SessionKey: key, HasSessionKey: noKey == nil,
		LastIP: row.LastIP, LastLogin: row.LastLogin, Locale: row.Locale, OS: row.OS, Platform: row.Platform,
		Joined: row.Joined, EmailVerified: row.Verified != 0, secret: row.Secret, verifier: row.Standing.V,
	}, nil
}

// elsewhere reports whether the account is locked to another address than this.
func (l Logon) elsewhere(from netip.Addr) bool {
	return l.Lock&LockAddress != 0 && l.LastIP != clip(ipText(from), maxLastIP)
}

// LockedOut reports whether the account is locked to another address, with no PIN to get past that.
func (l Logon) LockedOut(from netip.Addr) bool { return l.elsewhere(from) && l.Lock&lockSecrets == 0 }

// NeedsPIN reports whether the client must show its PIN pad. Accounts.CheckPIN judges the answer.
func (l Logon) NeedsPIN(from netip.Addr) bool {
	return l.Lock.HasTOTP() || l.Lock&LockPIN != 0 && (l.Lock&LockAlways != 0 || l.elsewhere(from))
}

// Visit is a successful logon.
type Visit struct {
	Key          srp.SessionKey
	From         netip.Addr
	Locale       uint8
	OS, Platform string // such as "Win" and "x86"
}

// RecordLogon stores the session key for the world server to find. It fails with ErrNotFound if the
// password changed since l was read, so that a logon with the old one gains nothing.
func (a *Accounts) RecordLogon(ctx context.Context, l Logon, v Visit) error {
	return a.db.Write(ctx, func(tx *store.Tx) error {
		result, err := tx.Exec(ctx, `UPDATE account SET sessionkey = ?, last_ip = ?, last_login = ?, locale = ?, os = ?, platform = ?,
			failed_logins = 0 WHERE id = ? AND v = ?`, v.Key.Hex(), clip(ipText(v.From), maxLastIP), a.clock.Now().Truncate(time.Second), v.Locale,
			clip(v.OS, maxFourCC), clip(v.Platform, maxFourCC), l.ID, l.verifier)
		if err != nil {
			return err
		}
		if changed, err := result.RowsAffected(); err != nil || changed > 0 {
			return err
		}
		return refuse(ErrNotFound, "Account %s was deleted or given a new password during the logon.", l.Name)
	})
}

// RecordFailedLogon counts a wrong password in account.failed_logins, and returns how many there
// have been since the last right one.
func (a *Accounts) RecordFailedLogon(ctx context.Context, id ID) (failures uint32, err error) {
	err = a.db.Write(ctx, func(tx *store.Tx) error {
		if _, err := tx.Exec(ctx, "UPDATE account SET failed_logins = failed_logins + 1 WHERE id = ?", id); err != nil {
			return err
		}
		return tx.QueryRow(ctx, "SELECT failed_logins FROM account WHERE id = ?", id).Scan(&failures)
	})
	return failures, err
}

// SetOnline records whether the account is in this realm's world.
func (a *Accounts) SetOnline(ctx context.Context, id ID, online bool) error {
	if online {
		return a.note(ctx, "UPDATE account SET online = 1, current_realm = ? WHERE id = ?", a.realmColumn(), id)
	}
	return a.note(ctx, "UPDATE account SET online = 0, current_realm = 0 WHERE id = ? AND current_realm = ?", id, a.realmColumn())
}

// ResetOnline marks every account that was in this realm's world as offline, for start-up.
func (a *Accounts) ResetOnline(ctx context.Context) error {
	return a.exec(ctx, "UPDATE account SET online = 0, current_realm = 0 WHERE current_realm = ?", a.realmColumn())
}

// SetCharacterCount records how many characters the account has on this realm, for the realm list.
func (a *Accounts) SetCharacterCount(ctx context.Context, id ID, count int) error {
	return a.note(ctx, replaceCount, a.realm, id, min(count, math.MaxUint8))
}

const replaceCount = "REPLACE INTO realmcharacters (realmid, acctid, numchars) VALUES (?, ?, ?)"

// SetCharacterCounts is SetCharacterCount for the whole realm. Accounts that are left out have none.
func (a *Accounts) SetCharacterCounts(ctx context.Context, counts map[ID]int) error {
	type row struct {
		Account ID  `db:"acctid"`
		Count   int `db:"numchars"`
	}
	stored, err := store.Select[row](ctx, a.db, "SELECT acctid, numchars FROM realmcharacters WHERE realmid = ? AND numchars > 0", a.realm)
	if err != nil {
		return err
	}
	wrong := make(map[ID]int)
	maps.Copy(wrong, counts)
	for _, r := range stored {
		if wrong[r.Account] = counts[r.Account]; counts[r.Account] == r.Count {
			delete(wrong, r.Account)
		}
	}
	if len(wrong) == 0 {
		return nil
	}
	return a.db.Write(ctx, func(tx *store.Tx) error {
		for id, count := range wrong {
			if _, err := tx.Exec(ctx, replaceCount, a.realm, id, min(count, math.MaxUint8)); err != nil {
				return err
			}
		}
		return nil
	})
}

// note is exec for a fact that nobody would state again: during an outage it is kept for later.
func (a *Accounts) note(ctx context.Context, statement string, args ...any) error {
	if err := a.exec(ctx, statement, args...); !errors.Is(err, store.ErrUnavailable) {
		return err
	}
	return a.db.Enqueue(func(ctx context.Context, tx *store.Tx) error {
		_, err := tx.Exec(ctx, statement, args...)
		return err
	}, nil)
}

func (a *Accounts) exec(ctx context.Context, statement string, args ...any) error {
	_, err := a.db.Exec(ctx, statement, args...)
	return err
}
