package gm

import (
	"context"
	"sync"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// CatalogEditor makes one change at a time to the world database and the catalog.
type CatalogEditor struct {
	World *world.World
	DB    *store.DB
	turn  sync.Mutex
}

// Change runs change in a write to the world database and, once that has committed, swaps in the catalog that it returns.
func (e *CatalogEditor) Change(ctx context.Context, change func(*content.Catalog, *store.Tx) (*content.Catalog, error)) error {
	e.turn.Lock()
	defer e.turn.Unlock()
	var next *content.Catalog
	err := e.DB.Write(ctx, func(tx *store.Tx) (err error) {
		next, err = change(e.World.Content(), tx)
		return err
	})
	if err == nil {
		e.World.SetContent(next)
	}
	return err
}
