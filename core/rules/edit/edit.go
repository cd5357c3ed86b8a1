// Package edit owns changes to the world database while the server runs, and reloading it.
//
// An edit is written to the database, swapped into the catalog, and applied to its map, in that order.
// Any goroutine but a map's may use an Editor, which takes one edit or reload at a time. What takes a
// *world.Tx runs in a map.
package edit

import (
	"context"
	"fmt"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// Editor changes the game data of a running world.
type Editor struct {
	world  *world.World
	source content.Source
	turn   chan struct{} // holds a token during an edit
}

// New returns the editor of a world whose catalog was loaded from source.
func New(w *world.World, source content.Source) *Editor {
	return &Editor{w, source, make(chan struct{}, 1)}
}

// Cause is a kind of Refusal.
type Cause uint8

// The causes.
const (
	Invalid Cause = iota
	Missing
	Exists
)

// Refusal is why an edit was not made. Nothing has changed.
type Refusal struct {
	Cause Cause
	Text  string // a sentence for whoever asked
}

func (r *Refusal) Error() string { return r.Text }

func refuse(cause Cause, format string, args ...any) error {
	return &Refusal{cause, fmt.Sprintf(format, args...)}
}

// alone runs work with the newest catalog, which nothing else replaces meanwhile.
func (e *Editor) alone(ctx context.Context, work func(*content.Catalog) error) error {
	select {
	case e.turn <- struct{}{}:
		defer func() { <-e.turn }()
		return work(e.world.Content())
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Change runs change in a write to the world database and, once that has committed, swaps in the catalog
// that it returns. Showing the change in a map is up to the caller.
func (e *Editor) Change(ctx context.Context, change func(*content.Catalog, *store.Tx) (*content.Catalog, error)) error {
	return e.alone(ctx, func(catalog *content.Catalog) error {
		var next *content.Catalog
		err := e.source.World.Write(ctx, func(tx *store.Tx) (err error) {
			next, err = change(catalog, tx)
			return err
		})
		if err == nil {
			e.world.SetContent(next)
		}
		return err
	})
}

// commit stores a change and, if that succeeds, swaps in the catalog that has it.
func (e *Editor) commit(ctx context.Context, next *content.Catalog, write func(*store.Tx) error) error {
	err := e.source.World.Write(ctx, write)
	if err == nil {
		e.world.SetContent(next)
	}
	return err
}

// show runs a job in every instance of a map after a commit. It can't fail the edit: a map that has stopped has nothing
// to show, and a panic is logged.
func (e *Editor) show(mapID uint32, job func(*world.Tx)) {
	for _, m := range e.world.Running() {
		if m.ID() == mapID && m.Instance() != 0 {
			_ = m.Call(func(tx *world.Tx) error { job(tx); return nil })
		}
	}
	_ = e.world.Map(mapID).Call(func(tx *world.Tx) error { job(tx); return nil })
}

func checkPlace(catalog *content.Catalog, at content.Location) error {
	if catalog.Maps[at.Map] == nil || !at.Valid() {
		return refuse(Invalid, "There is no such place as %g %g %g on map %d.", at.X, at.Y, at.Z, at.Map)
	}
	return nil
}
