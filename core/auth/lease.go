package auth

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/castellan-server/castellan/core/proto/logon"
	"github.com/castellan-server/castellan/core/store"
)

// These are real times, as socket deadlines are: they are about processes, not the game.
const (
	// RenewInterval is how often a world daemon says that it is alive.
	RenewInterval = 2 * time.Second
	// LeaseTerm is how long after its last word a realm counts as dead.
	LeaseTerm = 10 * time.Second

	claimRetry = 250 * time.Millisecond
)

// ErrTaken is wrapped when another world daemon is running the realm.
var ErrTaken = errors.New("another world daemon is running this realm")

// now is the database's clock in Unix seconds, as SQL. It is the one clock that all hosts share.
func (r *Realms) now() string {
	if r.db.Engine() == store.SQLite {
		return "unixepoch()"
	}
	return "UNIX_TIMESTAMP()"
}

// lapsed is the condition, in SQL, that a row of realm_lease has run out.
func (r *Realms) lapsed() string {
	return fmt.Sprintf("renewed + %.0f <= %s", LeaseTerm.Seconds(), r.now())
}

// Lease is a world daemon's sole right to run a realm, and its proof of life. A realm that has no
// lease, such as another server's, is online or not by its flags alone.
type Lease struct {
	realms *Realms
	id     uint32
	holder string
	open   atomic.Bool
}

type leaseRow struct {
	Holder  string `db:"holder"`
	Renewed int64  `db:"renewed"`
	Lapsed  bool   `db:"lapsed"`
}

// Claim takes a realm's lease, and marks the realm offline until it is registered. holder must name
// something that only one process can have at a time, such as a data folder on a host, since its own
// earlier lease is taken over at once. Another's is waited out, unless it is renewed meanwhile.
func (r *Realms) Claim(ctx context.Context, id uint32, holder string) (*Lease, error) {
	lease := &Lease{realms: r, id: id, holder: holder}
	for first := (leaseRow{}); ; {
		var held leaseRow
		err := r.db.Write(ctx, func(tx *store.Tx) (err error) {
			if held, err = lease.stored(ctx, tx); err != nil {
				return err
			}
			if held.Holder != "" && held.Holder != holder && !held.Lapsed {
				return ErrTaken
			}
			return errors.Join(markOffline(ctx, tx, id), lease.store(ctx, tx))
		})
		switch {
		case err == nil:
			return lease, nil
		case !errors.Is(err, ErrTaken):
			return nil, fmt.Errorf("claiming realm %d: %w", id, err)
		case first.Holder == "":
			first = held
		case held != first:
			return nil, fmt.Errorf("RealmID is %d, and %w, from %s; stop that one, or give this one a RealmID of its own", id, err, held.Holder)
		}
		select {
		case <-time.After(claimRetry):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// stored reads the realm's lease, which is zero if there is none, and keeps others from changing it.
func (l *Lease) stored(ctx context.Context, tx *store.Tx) (leaseRow, error) {
	query := "SELECT holder, renewed, " + l.realms.lapsed() + " AS lapsed FROM realm_lease WHERE realm_id = ?"
	if tx.Engine() == store.MySQL {
		query += " FOR UPDATE"
	}
	row, err := store.Get[leaseRow](ctx, tx, query, l.id)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return row, err
}

func (l *Lease) store(ctx context.Context, tx *store.Tx) error {
	_, err := tx.Exec(ctx, "REPLACE INTO realm_lease (realm_id, holder, renewed) VALUES (?, ?, "+l.realms.now()+")", l.id, l.holder)
	return err
}

// Opened says that the realm has been registered, so that Renew may put it back online.
func (l *Lease) Opened() { l.open.Store(true) }

// Renew extends the lease, and puts a realm that was given up for dead back online. It fails with
// ErrTaken if another daemon has claimed the realm since.
func (l *Lease) Renew(ctx context.Context) error {
	return l.realms.db.Write(ctx, func(tx *store.Tx) error {
		held, err := l.stored(ctx, tx)
		switch {
		case err != nil:
			return err
		case held.Holder != "" && held.Holder != l.holder:
			return fmt.Errorf("%w, from %s", ErrTaken, held.Holder)
		case held.Holder == "" && l.open.Load():
			_, err = tx.Exec(ctx, "UPDATE realmlist SET realmflags = realmflags & ? WHERE id = ?", uint8(^logon.RealmOffline), l.id)
		}
		return errors.Join(err, l.store(ctx, tx))
	})
}

// Release marks the realm offline and ends the lease, unless it is another's by now.
func (l *Lease) Release(ctx context.Context) error {
	return l.realms.db.Write(ctx, func(tx *store.Tx) error {
		if held, err := l.stored(ctx, tx); err != nil || held.Holder != l.holder && held.Holder != "" {
			return err
		}
		return signOff(ctx, tx, l.id)
	})
}

// SignOffDead does for each realm whose lease has run out what its daemon would have done on stopping,
// so that web sites see it offline too, and returns their ids.
func (r *Realms) SignOffDead(ctx context.Context) (signedOff []uint32, err error) {
	suspects, err := store.Select[uint32](ctx, r.db, "SELECT realm_id FROM realm_lease WHERE "+r.lapsed())
	if err != nil {
		return nil, err
	}
	for _, id := range suspects {
		var held leaseRow
		err := r.db.Write(ctx, func(tx *store.Tx) (err error) {
			if held, err = (&Lease{realms: r, id: id}).stored(ctx, tx); err != nil || !held.Lapsed {
				return err
			}
			return signOff(ctx, tx, id)
		})
		if err != nil {
			return signedOff, err
		}
		if held.Lapsed {
			signedOff = append(signedOff, id)
		}
	}
	return signedOff, nil
}

func signOff(ctx context.Context, tx *store.Tx, id uint32) error {
	_, err := tx.Exec(ctx, "DELETE FROM realm_lease WHERE realm_id = ?", id)
	return errors.Join(err, markOffline(ctx, tx, id))
}

func markOffline(ctx context.Context, tx *store.Tx, id uint32) error {
	_, err := tx.Exec(ctx, "UPDATE realmlist SET realmflags = realmflags | ?, population = 0 WHERE id = ?", uint8(logon.RealmOffline), id)
	return err
}
