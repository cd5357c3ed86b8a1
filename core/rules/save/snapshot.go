package save

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// entry is a loaded character.
type entry struct {
	handle *world.Handle
	taken  uint64        // snapshots so far; the character's map owns it
	closed chan struct{} // closed when the last save is stored

	// waiting is the newest snapshot that a background save has yet to take up. A newer one replaces
	// it, so however long the database is away, one snapshot waits for each character.
	waiting atomic.Pointer[snapshot]

	writing sync.Mutex // held from comparing with stored until the commit's outcome is known
	stored  *snapshot
}

// snapshot is all of a character's rows at one moment.
type snapshot struct {
	of     *entry
	number uint64
	parts  []capture
}

func (k *Keeper) capture(p *world.Player) []capture {
	parts := make([]capture, len(k.config.Parts))
	for i, part := range k.config.Parts {
		parts[i] = part.capture(p)
	}
	return parts
}

func (k *Keeper) snapshot(tx *world.Tx, p *world.Player) *snapshot {
	if p.Playing() {
		p.CountTimePlayed(tx.Now())
	}
	e := k.entry(p.ID)
	e.taken++
	return &snapshot{e, e.taken, k.capture(p)}
}

func (k *Keeper) snapshotAfter(e *entry, job func(*world.Tx, *world.Player) error) (after *snapshot, err error) {
	err = e.handle.Call(func(tx *world.Tx, p *world.Player) error {
		if err := job(tx, p); err != nil {
			return err
		}
		after = k.snapshot(tx, p)
		return nil
	})
	return after, err
}

// commit stores the snapshots of some characters, and whatever also writes, in one transaction.
func (k *Keeper) commit(ctx context.Context, snapshots []*snapshot, also func(context.Context, *store.Tx) error) error {
	slices.SortFunc(snapshots, func(a, b *snapshot) int { return cmp.Compare(a.of.handle.ID, b.of.handle.ID) })
	var fresh []*snapshot
	for _, s := range snapshots {
		s.of.writing.Lock()
		defer s.of.writing.Unlock()
		if s.number > s.of.stored.number {
			fresh = append(fresh, s)
		}
	}
	if err := k.config.DB.Write(ctx, func(tx *store.Tx) error { return write(ctx, tx, fresh, also) }); err != nil {
		return err
	}
	for _, s := range fresh {
		s.of.stored = s
	}
	return nil
}

// write deletes first and inserts last, so that an item's row may pass from one holder to another.
func write(ctx context.Context, tx *store.Tx, snapshots []*snapshot, between func(context.Context, *store.Tx) error) error {
	each := func(step func(capture, context.Context, *store.Tx, capture) error) error {
		for _, s := range snapshots {
			for i, part := range s.parts {
				if old := s.of.stored.parts[i]; !part.same(old) {
					if err := step(part, ctx, tx, old); err != nil {
						return err
					}
				}
			}
		}
		return nil
	}
	if err := each(capture.remove); err != nil {
		return err
	}
	if between != nil {
		if err := between(ctx, tx); err != nil {
			return err
		}
	}
	return each(capture.write)
}

// Save stores a player's changes in the background. If that fails, the next save covers them.
func (k *Keeper) Save(tx *world.Tx, p *world.Player) {
	if p.Held() { // its transfer is storing it, and this would undo that
		return
	}
	s := k.snapshot(tx, p)
	if s.of.waiting.Swap(s) != nil {
		return
	}
	k.saving.Go(func() {
		s.of.writing.Lock() // let a commit under way end, and then take what is newest
		newest := s.of.waiting.Swap(nil)
		s.of.writing.Unlock()
		if err := k.commit(context.Background(), []*snapshot{newest}, nil); !errors.Is(err, store.ErrUnavailable) {
			k.report(s.of, err)
		}
	})
}

// Unload takes a player out of the world and stores it. Done runs, off the map, once it is stored
// or is waiting for the database to come back. The player must not be held.
func (k *Keeper) Unload(tx *world.Tx, p *world.Player, done func()) {
	tx.Unload(p)
	last := k.snapshot(tx, p)
	e := last.of
	finish := func(err error) {
		k.report(e, err)
		k.forget(e)
	}
	k.saving.Go(func() {
		defer done()
		err := k.commit(context.Background(), []*snapshot{last}, nil)
		if errors.Is(err, store.ErrUnavailable) {
			// Older snapshots must not be written behind the back of the queued one.
			e.writing.Lock()
			queued := &snapshot{of: &entry{stored: e.stored}, parts: last.parts}
			e.stored = last
			e.writing.Unlock()
			err = k.config.DB.Enqueue(func(ctx context.Context, tx *store.Tx) error { return write(ctx, tx, []*snapshot{queued}, nil) }, finish)
			if err == nil {
				return
			}
		}
		finish(err)
	})
}

func (k *Keeper) report(e *entry, err error) {
	if err != nil {
		k.config.Log.WithError(err).WithField("character", e.handle.Name).Error("could not save a character")
	}
}

// Wait returns when every background save has been stored, or queued for the database's return.
// Call it after the maps have stopped.
func (k *Keeper) Wait() { k.saving.Wait() }
