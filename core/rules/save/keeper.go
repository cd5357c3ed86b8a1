// Package save owns the characters that are loaded: it reads them, writes what has changed, makes
// sure that each is loaded at most once, and commits transfers of goods.
//
// A Keeper may be used from any goroutine. Methods that take a *world.Tx are for maps and never
// wait; those that take a context wait for maps and the database, so no map may call them.
package save

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// ErrPlaying means that a character is in the game, and was needed out of it.
var ErrPlaying = errors.New("the character is in the game")

// Config is what a Keeper needs.
type Config struct {
	DB    *store.DB // the characters database
	World *world.World
	Log   logrus.FieldLogger
	// Parts are loaded in this order. The first must fail if there is no such character.
	Parts []Part
	// Prepare is the first job of each loaded character. It works out what is not stored.
	Prepare func(*world.Tx, *world.Player)
}

// Keeper loads and saves characters.
type Keeper struct {
	config Config
	saving sync.WaitGroup

	mu     sync.Mutex
	loaded map[uint32]*entry
	leases map[uint32]chan struct{} // closed on release
}

// NewKeeper returns a Keeper with nobody loaded.
func NewKeeper(config Config) *Keeper {
	return &Keeper{config: config, loaded: make(map[uint32]*entry), leases: make(map[uint32]chan struct{})}
}

func (k *Keeper) entry(id uint32) *entry {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.loaded[id]
}

// lease waits for the sole right to load a character or to work on it from outside the game.
func (k *Keeper) lease(ctx context.Context, id uint32) (release func(), err error) {
	for {
		k.mu.Lock()
		taken, busy := k.leases[id]
		if !busy {
			mine := make(chan struct{})
			k.leases[id] = mine
			k.mu.Unlock()
			return func() {
				k.mu.Lock()
				defer k.mu.Unlock()
				delete(k.leases, id)
				close(mine)
			}, nil
		}
		k.mu.Unlock()
		select {
		case <-taken:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// settle waits for the last save of a character that has left. The caller holds its lease.
func (k *Keeper) settle(ctx context.Context, id uint32) error {
	e := k.entry(id)
	if e == nil {
		return nil
	}
	if !e.handle.Gone() {
		return ErrPlaying
	}
	if err := k.config.DB.Ping(ctx); err != nil {
		return err
	}
	select {
	case <-e.closed:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Offline runs work while a character is not loaded, and holds its login off. It is for changes
// that are made straight in the database.
func (k *Keeper) Offline(ctx context.Context, id uint32, work func() error) error {
	release, err := k.lease(ctx, id)
	if err != nil {
		return err
	}
	defer release()
	if err := k.settle(ctx, id); err != nil {
		return err
	}
	return work()
}

// Play loads a character for a client, if admit accepts it. The character is then in its map,
// waiting to enter, and stays loaded until Unload.
func (k *Keeper) Play(ctx context.Context, id uint32, client world.Client, admit func(*world.Player) error) (*world.Handle, error) {
	var h *world.Handle
	err := k.Offline(ctx, id, func() error {
		p, stored, err := k.read(ctx, id)
		if err == nil {
			err = admit(p)
		}
		if err == nil {
			h = k.open(p, stored, client).handle
		}
		return err
	})
	return h, err
}

// Create stores a character that exists only as p. In the same transaction, check may refuse it.
func (k *Keeper) Create(ctx context.Context, p *world.Player, check func(context.Context, *store.Tx) error) error {
	return k.Offline(ctx, p.ID, func() error {
		e := k.open(p, &snapshot{parts: make([]capture, len(k.config.Parts))}, nil)
		defer k.discard(e)
		first, err := k.snapshotAfter(e, func(*world.Tx, *world.Player) error { return nil })
		if err != nil {
			return err
		}
		return k.commit(ctx, []*snapshot{first}, check)
	})
}

func (k *Keeper) read(ctx context.Context, id uint32) (*world.Player, *snapshot, error) {
	p := world.NewPlayer(id)
	for _, part := range k.config.Parts {
		if err := part.load(ctx, Source{k.config.DB, k.config.World.Content()}, p); err != nil {
			return nil, nil, fmt.Errorf("loading character %d: %w", id, err)
		}
	}
	return p, &snapshot{parts: k.capture(p)}, nil
}

func (k *Keeper) open(p *world.Player, stored *snapshot, client world.Client) *entry {
	e := &entry{handle: k.config.World.Admit(p, client), stored: stored, closed: make(chan struct{})}
	k.mu.Lock()
	k.loaded[e.handle.ID] = e
	k.mu.Unlock()
	e.handle.Post(k.config.Prepare)
	return e
}

// discard unloads a character that is offstage, without saving it.
func (k *Keeper) discard(e *entry) {
	_ = e.handle.Call(func(tx *world.Tx, p *world.Player) error { tx.Unload(p); return nil }) // fails only if it is gone already
	k.forget(e)
}

func (k *Keeper) forget(e *entry) {
	k.mu.Lock()
	defer k.mu.Unlock()
	delete(k.loaded, e.handle.ID)
	close(e.closed)
}

// visit runs work on a character in its map or, if it is not in the game, on a copy loaded offstage.
// Work returns world.ErrGone only if it has done nothing.
func (k *Keeper) visit(ctx context.Context, id uint32, work func(*entry) error) error {
	release, err := k.lease(ctx, id)
	if err != nil {
		return err
	}
	defer release()
	if e := k.entry(id); e != nil {
		if err := work(e); !errors.Is(err, world.ErrGone) {
			return err
		}
		if err := k.settle(ctx, id); err != nil {
			return err
		}
	}
	p, stored, err := k.read(ctx, id)
	if err != nil {
		return err
	}
	e := k.open(p, stored, nil)
	defer k.discard(e)
	return work(e)
}

// Inspect runs look with a character, in the game or not. Nothing is saved.
func (k *Keeper) Inspect(ctx context.Context, id uint32, look func(*world.Tx, *world.Player) error) error {
	return k.visit(ctx, id, func(e *entry) error { return e.handle.Call(look) })
}

// Change runs change with a character, in the game or not, and returns once the result is stored.
// It is for changes that can safely be made twice; goods go through Grant.
func (k *Keeper) Change(ctx context.Context, id uint32, change func(*world.Tx, *world.Player) error) error {
	if err := k.config.DB.Ping(ctx); err != nil {
		return err
	}
	return k.visit(ctx, id, func(e *entry) error {
		after, err := k.snapshotAfter(e, change)
		if err != nil {
			return err
		}
		if err = k.commit(ctx, []*snapshot{after}, nil); err != nil && e.handle.Playing() {
			return fmt.Errorf("done in the game, but not stored yet: %w", err)
		}
		return err
	})
}

// CheckTables returns an error that names the first table or column that a save needs and the database lacks.
func (k *Keeper) CheckTables(ctx context.Context) error {
	for _, part := range k.config.Parts {
		if err := part.require(ctx, k.config.DB); err != nil {
			return err
		}
	}
	return nil
}
