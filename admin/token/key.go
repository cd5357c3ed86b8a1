package token

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/store"
)

// MaxKeyName is the longest name of a key, in characters.
const MaxKeyName = 64

const (
	idLength = 16
	// unlimitedLife is the exp of a key that does not expire, since every token must have one.
	unlimitedLife = 100 * 365 * 24 * time.Hour
	// useInterval is how often, at most, a key's last use is written to the database.
	useInterval = time.Minute
)

// KeyDraft is an API key that is yet to be made.
type KeyDraft struct {
	Name      string
	Owner     account.Ref
	Scopes    command.Scopes
	Life      time.Duration // 0: it does not expire
	Addresses conf.Networks // none: it works from anywhere
}

// Key describes an API key, without its token.
type Key struct {
	ID          string         `json:"id"`
	Name        string         `json:"name"`
	Owner       account.Name   `json:"owner"`
	Scopes      command.Scopes `json:"scopes"`
	Addresses   []string       `json:"addresses,omitempty"`
	Created     time.Time      `json:"created"`
	Expires     time.Time      `json:"expires,omitzero"`
	LastUsed    time.Time      `json:"last_used,omitzero"`
	LastAddress string         `json:"last_address,omitzero"`
	// Problem says why the key would be refused now.
	Problem string `json:"problem,omitzero"`
}

// keyRow is a row of admin_key. Its lists have commas between their parts.
type keyRow struct {
	ID          string       `db:"id"`
	Name        string       `db:"name"`
	AccountID   account.ID   `db:"account_id"`
	Account     account.Name `db:"account"`
	Stamp       string       `db:"stamp"`
	Digest      string       `db:"digest"`
	Scopes      string       `db:"scopes"`
	Addresses   string       `db:"addresses"`
	Created     int64        `db:"created"`
	Expires     int64        `db:"expires"`
	LastUsed    int64        `db:"last_used"`
	LastAddress string       `db:"last_address"`
}

const selectKey = "SELECT * FROM admin_key WHERE realm_id = ? AND id = ?"

func (r keyRow) caller() command.Caller {
	return command.Caller{ID: r.AccountID, Name: r.Account, Stamp: r.Stamp, KeyID: r.ID, Scopes: splitList(r.Scopes)}
}

func (r keyRow) key() Key {
	return Key{ID: r.ID, Name: r.Name, Owner: r.Account, Scopes: splitList(r.Scopes), Addresses: splitList(r.Addresses),
		Created: moment(r.Created), Expires: moment(r.Expires), LastUsed: moment(r.LastUsed), LastAddress: r.LastAddress}
}

func splitList(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' })
}

func moment(seconds int64) time.Time {
	if seconds == 0 {
		return time.Time{}
	}
	return time.Unix(seconds, 0).UTC()
}

func digest(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// CreateKey stores a key and returns its token, which nothing can show again. Like every token, it
// ends when its owner's password changes.
func (i *Issuer) CreateKey(ctx context.Context, d KeyDraft) (key Key, token string, err error) {
	owner, failure := i.config.Dispatcher.Admit(ctx, command.REST, command.Caller{ID: d.Owner.ID})
	if failure != nil && failure.Kind != command.Denied { // SOAP's gate may be lower
		return Key{}, "", command.Fail(command.Conflict, "No key can be made for %s: %s", d.Owner.Name, failure.Message)
	}
	now := i.config.Clock.Now()
	expires := now.Add(cmp.Or(d.Life, unlimitedLife))
	row := keyRow{ID: strings.ToLower(rand.Text()[:idLength]), Name: d.Name, AccountID: d.Owner.ID, Account: d.Owner.Name,
		Stamp: owner.Stamp(), Scopes: strings.Join(d.Scopes, ","), Created: now.Unix()}
	if d.Life != 0 {
		row.Expires = expires.Unix()
	}
	for _, network := range d.Addresses {
		row.Addresses = strings.TrimPrefix(fmt.Sprint(row.Addresses, ",", network), ",")
	}
	if token, err = i.sign(claims{Use: useKey, Row: row.ID}, row.caller(), expires); err != nil {
		return Key{}, "", err
	}
	_, err = i.config.DB.Exec(ctx, `INSERT INTO admin_key (id, realm_id, name, account_id, account, stamp, digest, scopes, addresses, created, expires)
		VALUES (`+store.Placeholders(11)+")",
		row.ID, i.config.RealmID, row.Name, row.AccountID, row.Account, row.Stamp, digest(token), row.Scopes, row.Addresses, row.Created, row.Expires)
	return row.key(), token, err
}

// Keys lists the realm's keys, oldest first.
func (i *Issuer) Keys(ctx context.Context) ([]Key, error) {
	rows, err := store.Select[keyRow](ctx, i.config.DB, "SELECT * FROM admin_key WHERE realm_id = ? ORDER BY created, id", i.config.RealmID)
	keys := make([]Key, len(rows))
	for n, row := range rows {
		i.mu.Lock()
		if use, used := i.uses[row.ID]; used {
			row.LastUsed, row.LastAddress = use.at.Unix(), use.from.String()
		}
		i.mu.Unlock()
		keys[n] = row.key()
		if row.Expires != 0 && row.Expires <= i.config.Clock.Now().Unix() {
			keys[n].Problem = "It has expired."
		} else if _, failure := i.config.Dispatcher.Admit(ctx, command.REST, row.caller()); failure != nil {
			keys[n].Problem = "Its bearer is told: " + failure.Message
		}
	}
	return keys, err
}

func (i *Issuer) findKey(ctx context.Context, db store.Querier, id string) (keyRow, error) {
	row, err := store.Get[keyRow](ctx, db, selectKey, i.config.RealmID, strings.ToLower(id))
	if errors.Is(err, sql.ErrNoRows) {
		return row, command.Fail(command.NotFound, "No key has the id %.32q; `key list` shows the ids.", id)
	}
	return row, err
}

// CheckKeyExists fails as RevokeKey does for an id that no key has.
func (i *Issuer) CheckKeyExists(ctx context.Context, id string) error {
	_, err := i.findKey(ctx, i.config.DB, id)
	return err
}

// RevokeKey ends a key at once.
func (i *Issuer) RevokeKey(ctx context.Context, id string) (Key, error) {
	var row keyRow
	err := i.config.DB.Write(ctx, func(tx *store.Tx) (err error) {
		if row, err = i.findKey(ctx, tx, id); err == nil {
			_, err = tx.Exec(ctx, "DELETE FROM admin_key WHERE id = ?", row.ID)
		}
		return err
	})
	return row.key(), err
}

// checkKey gives the bearer the key's scopes, if its row still allows this token from this address.
func (i *Issuer) checkKey(ctx context.Context, bearer *Bearer, token string, from netip.Addr) *command.Failure {
	row, err := store.Get[keyRow](ctx, i.config.DB, selectKey, i.config.RealmID, bearer.ID)
	var allowed conf.Networks
	switch {
	case errors.Is(err, sql.ErrNoRows), err == nil && row.Digest != digest(token):
		return refuse("This key has been revoked.")
	case err != nil:
		return i.unavailable(err)
	case row.Addresses != "" && (allowed.UnmarshalText([]byte(row.Addresses)) != nil || !allowed.Contains(from)):
		return command.Fail(command.Denied, "This key may not be used from %s.", from)
	}
	bearer.Caller = row.caller()
	i.noteUse(row.ID, from)
	return nil
}

// KeyCaller returns who a key's bearer would be now, for what is done later on its orders.
func (i *Issuer) KeyCaller(ctx context.Context, id string) (command.Caller, *command.Failure) {
	row, err := store.Get[keyRow](ctx, i.config.DB, selectKey, i.config.RealmID, id)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return command.Caller{}, refuse("This key has been revoked.")
	case err != nil:
		return command.Caller{}, i.unavailable(err)
	case row.Expires != 0 && row.Expires <= i.config.Clock.Now().Unix():
		return command.Caller{}, refuse("This key has expired.")
	}
	return row.caller(), nil
}

// keyUse is the last use of a key.
type keyUse struct {
	at, stored time.Time
	from       netip.Addr
}

func (i *Issuer) noteUse(id string, from netip.Addr) {
	now := i.config.Clock.Now()
	i.mu.Lock()
	defer i.mu.Unlock()
	use := keyUse{at: now, stored: i.uses[id].stored, from: from}
	if now.Sub(use.stored) >= useInterval {
		err := i.config.DB.Enqueue(func(ctx context.Context, tx *store.Tx) error {
			_, err := tx.Exec(ctx, "UPDATE admin_key SET last_used = ?, last_address = ? WHERE id = ?", now.Unix(), from.String(), id)
			return err
		}, nil)
		if err == nil { // or else the next use tries again
			use.stored = now
		}
	}
	i.uses[id] = use
}
