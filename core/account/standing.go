package account

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/castellan-server/castellan/core/store"
)

// Stamp changes whenever an account's password does. It is a plain hash of the verifier, so key it
// before it leaves the process.
type Stamp [16]byte

// Standing is what decides whether an account may go on, and as what.
type Standing struct {
	Ref
	Level       Level     `json:"level"` // on this realm
	Banned      bool      `json:"banned"`
	BannedUntil time.Time `json:"banned_until,omitzero"` // zero while banned: for ever
	MutedUntil  time.Time `json:"muted_until,omitzero"`  // zero if not muted
	Lock        Lock      `json:"locked"`
	Stamp       Stamp     `json:"-"`
	// HasPermissions is false if Permissions would return nothing, which saves most commands a query.
	HasPermissions bool `json:"-"`
}

// standingColumns, with the realm's id as its one argument, reads a standingRow from `account a`.
// A ban for ever is one that ends when it starts.
const standingColumns = `a.id, a.username, a.s, a.v, a.mutetime, a.locked,
	(SELECT x.gmlevel FROM account_access x WHERE x.id = a.id AND x.RealmID IN (-1, ?) ORDER BY x.RealmID DESC LIMIT 1) AS realm_level,
	(SELECT MAX(CASE WHEN b.unbandate = b.bandate THEN 9223372036854775807 ELSE b.unbandate END)
		FROM account_banned b WHERE b.id = a.id AND b.active = 1) AS ban_end,
	EXISTS (SELECT 1 FROM rbac_account_permissions p WHERE p.account_id = a.id) AS has_permissions`

const selectStanding = "SELECT " + standingColumns + " FROM account a WHERE "

// standingBatch bounds the ids in one query.
const standingBatch = 256

type standingRow struct {
	ID             ID     `db:"id"`
	Name           Name   `db:"username"`
	S              string `db:"s"`
	V              string `db:"v"`
	MuteEnd        int64  `db:"mutetime"`
	Lock           Lock   `db:"locked"`
	Level          Level  `db:"realm_level"`
	BanEnd         int64  `db:"ban_end"`
	HasPermissions bool   `db:"has_permissions"`
}

func (r standingRow) name() Name { return r.Name.Upper() }

// at returns the standing as of now.
func (r standingRow) at(now time.Time) Standing {
	s := Standing{Ref: Ref{r.ID, r.name()}, Level: min(r.Level, Console), Lock: r.Lock, HasPermissions: r.HasPermissions}
	if s.Banned = r.BanEnd > now.Unix(); s.Banned {
		s.BannedUntil = endTime(r.BanEnd)
	}
	if r.MuteEnd > now.Unix() {
		s.MutedUntil = endTime(min(r.MuteEnd, lastSecond))
	}
	// Case and padding are not part of the number.
	sum := sha256.Sum256([]byte(strings.ToUpper(strings.TrimLeft(r.S, "0") + ":" + strings.TrimLeft(r.V, "0"))))
	s.Stamp = Stamp(sum[:])
	return s
}

// lastSecond is the end of the year 9999. A ban that ends later is for ever.
const lastSecond = 253402300799

// endTime turns the end of a ban into a time, which is zero for never.
func endTime(seconds int64) time.Time {
	if seconds > lastSecond {
		return time.Time{}
	}
	return time.Unix(max(seconds, 0), 0).UTC()
}

// Standing returns one account's standing now, or ErrNotFound.
func (a *Accounts) Standing(ctx context.Context, id ID) (Standing, error) {
	return a.standings.read(ctx, id, func() (Standing, error) { return a.standing(ctx, a.db, id) })
}

func (a *Accounts) standing(ctx context.Context, q store.Querier, id ID) (Standing, error) {
	row, err := store.Get[standingRow](ctx, q, selectStanding+"a.id = ?", a.realm, id)
	if errors.Is(err, sql.ErrNoRows) {
		return Standing{}, notFound(id)
	}
	return row.at(a.clock.Now()), err
}

// Standings returns the standing of many accounts. Those that no longer exist are left out.
func (a *Accounts) Standings(ctx context.Context, ids []ID) (map[ID]Standing, error) {
	all := make(map[ID]Standing, len(ids))
	for batch := range slices.Chunk(ids, standingBatch) {
		// Filling up with an id that nobody has keeps this to one prepared statement.
		args := slices.Repeat([]any{0}, 1+standingBatch)
		args[0] = a.realm
		for i, id := range batch {
			args[1+i] = id
		}
		rows, err := store.Select[standingRow](ctx, a.db, selectStanding+"a.id IN ("+store.Placeholders(standingBatch)+")", args...)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			all[row.ID] = row.at(a.clock.Now())
		}
	}
	return all, nil
}

// byName reads one account by a query whose arguments are the realm's id and the name.
func byName[Row interface{ name() Name }](ctx context.Context, a *Accounts, query string, name Name) (row Row, err error) {
	if !name.storable() {
		return row, notFound(clip(string(name), maxStored))
	}
	name = name.Upper()
	row, err = store.Get[Row](ctx, a.db, query, a.realm, name)
	// MySQL also matches other accents and trailing blanks. Each would be a fresh name to the throttle.
	if errors.Is(err, sql.ErrNoRows) || err == nil && row.name() != name {
		return row, notFound(name)
	}
	return row, err
}
