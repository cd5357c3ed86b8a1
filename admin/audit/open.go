package audit

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/castellan-server/castellan/core/store"
)

// Open continues a realm's trail. It replays the spool, and closes the entries that a crash left open.
// Only one Trail may be open for a realm at a time.
func Open(ctx context.Context, c Config) (*Trail, error) {
	t, err := open(ctx, c)
	if err != nil {
		return nil, fmt.Errorf("opening the audit trail: %w", err)
	}
	return t, nil
}

func open(ctx context.Context, c Config) (*Trail, error) {
	if c.RealmID < 1 || c.RealmID > maxRealm {
		return nil, fmt.Errorf("RealmID is %d; it must be 1 to %d", c.RealmID, maxRealm)
	}
	if err := errors.Join(c.DB.Require(ctx, "admin_audit", strings.Split(columns, ", ")...), os.MkdirAll(c.Dir, privateDir)); err != nil {
		return nil, err
	}
	stem := filepath.Join(c.Dir, fmt.Sprint("realm-", c.RealmID))
	key, newKey, err := loadKey(stem + ".key")
	if err != nil {
		return nil, err
	}
	t := &Trail{
		config: c, key: key, base: int64(c.RealmID-1) * idsPerRealm, hasher: newHasher(key),
		running: map[int64]struct{}{}, next: newBatch(),
		wake: make(chan struct{}, 1), nudge: make(chan struct{}, 1), stopped: make(chan struct{}),
	}
	w := &writer{trail: t, open: map[int64]struct{}{}}
	if w.spool, err = openSpool(stem + ".spool"); err != nil {
		return nil, err
	}
	if t.head, err = openHead(stem+".head", t.base); err != nil {
		return nil, err
	}
	if err := t.recover(ctx, w); err != nil {
		return nil, errors.Join(err, t.head.close())
	}
	if newKey && t.newest.ID > t.base {
		c.Log.Warnf("the audit trail has entries, but their key %s.key was missing; `audit verify` will not vouch for those up to %d", stem, t.newest.ID)
	}
	go w.run()
	t.stopPrune = t.startPruning()
	return t, nil
}

// recover brings the database and the head level with each other, and finds where the chain goes on.
func (t *Trail) recover(ctx context.Context, w *writer) error {
	before := t.head.get()
	for !w.spool.empty() {
		if _, err := w.replay(); err != nil {
			return fmt.Errorf("replaying %s: %w", w.spool.path, err)
		}
	}
	last, err := store.Get[row](ctx, t.config.DB, selectRows+"id > ? AND id < ? ORDER BY id DESC LIMIT 1", t.base, t.base+idsPerRealm)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	t.newest = before.Newest
	if last.ID > t.newest.ID {
		t.newest = link{last.ID, last.IntentHash}
	} else if max(last.ID, before.Pruned.ID) < t.newest.ID {
		// Going on from the head leaves the gap for Verify to report.
		t.config.Log.Warnf("the newest audit entries, up to %d, are missing from %s; run `audit verify`", t.newest.ID, t.config.DB)
	}
	if err := errors.Join(t.closeOpenEntries(ctx, before.Settled), t.removePruned(ctx)); err != nil {
		return err
	}
	return t.head.update(func(h *head) { h.Newest, h.Settled = t.newest, t.newest.ID })
}

// closeOpenEntries marks as cut off the entries after settled that have no outcome. One whose hash is
// wrong is left as it is, for Verify.
func (t *Trail) closeOpenEntries(ctx context.Context, settled int64) error {
	rows, err := store.Select[row](ctx, t.config.DB, selectRows+"id > ? AND id <= ? AND outcome = ?", settled, t.newest.ID, string(Interrupted))
	if err != nil || len(rows) == 0 {
		return err
	}
	return t.config.DB.Write(ctx, func(tx *store.Tx) error {
		for _, r := range rows {
			if !r.isOpen() || r.OutcomeHash != t.hasher.outcome(&r) {
				continue
			}
			r.Message = messageCutOff
			r.OutcomeHash = t.hasher.outcome(&r)
			if err := r.writeOutcome(ctx, tx); err != nil {
				return err
			}
		}
		return nil
	})
}
