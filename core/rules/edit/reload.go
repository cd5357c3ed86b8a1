package edit

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/pack"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

// spawnsPerJob bounds the work that a reload gives a map at a time.
const spawnsPerJob = 100

// Reloaded says what a reload found.
type Reloaded struct {
	Catalog *content.Catalog
	Spawns  int // how many are new, changed or gone
}

// Reload reads the whole catalog again and swaps it in. If that fails, the old one stays.
func (e *Editor) Reload(ctx context.Context) (result Reloaded, err error) {
	err = e.alone(ctx, func(old *content.Catalog) (err error) {
		result, err = e.reload(ctx, old)
		return err
	})
	return result, err
}

func (e *Editor) reload(ctx context.Context, old *content.Catalog) (Reloaded, error) {
	next, err := content.Load(ctx, e.source)
	if err == nil {
		err = next.CanReplace(old)
	}
	if err != nil {
		return Reloaded{}, err
	}
	changed := differences(old, next)
	e.world.SetContent(next)
	for _, m := range e.world.Running() {
		for batch := range slices.Chunk(changed, spawnsPerJob) {
			// As in show, nothing that happens here undoes the swap.
			_ = m.Call(func(tx *world.Tx) error {
				for _, id := range batch {
					catchUp(tx, old, id)
				}
				return nil
			})
		}
	}
	return Reloaded{next, len(changed)}, nil
}

// catchUp applies what has changed about a spawn since the old catalog, if that concerns the map.
func catchUp(tx *world.Tx, old *content.Catalog, id content.SpawnID) {
	here := func(s *content.Spawn) bool { return s != nil && s.Map == tx.MapID() }
	if !here(old.SpawnOf(id)) && !here(tx.Content().SpawnOf(id)) {
		return
	}
	if refresh(tx, id); !id.Object {
		pack.Rearrange(tx, []uint32{id.GUID})
	}
	for _, catalog := range []*content.Catalog{old, tx.Content()} {
		if pool, pooled := catalog.PoolOf[id]; pooled && tx.Content().TopPool(pool) != nil {
			spawn.FillPool(tx, tx.Content().TopPool(pool))
		}
	}
}

// differences lists the spawns whose rows, pools, groups or masters are not the same in both catalogs.
func differences(old, next *content.Catalog) []content.SpawnID {
	differs := make(map[content.SpawnID]bool)
	creature := func(guid uint32) { differs[content.SpawnID{GUID: guid}] = true }
	compare(old.CreatureSpawns, next.CreatureSpawns, creature)
	compare(old.ObjectSpawns, next.ObjectSpawns, func(guid uint32) { differs[content.SpawnID{Object: true, GUID: guid}] = true })
	compare(old.PoolOf, next.PoolOf, func(id content.SpawnID) { differs[id] = true })
	compare(old.GroupOf, next.GroupOf, creature)
	compare(old.PhasesOf, next.PhasesOf, func(id content.SpawnID) { differs[id] = true })
	compare(old.Masters, next.Masters, creature)
	return slices.SortedFunc(maps.Keys(differs), func(a, b content.SpawnID) int { return cmp.Compare(a.GUID, b.GUID) })
}

func compare[K comparable, V any](old, next map[K]V, differs func(K)) {
	for key, value := range next {
		if !reflect.DeepEqual(value, old[key]) {
			differs(key)
		}
	}
	for key := range old {
		if _, kept := next[key]; !kept {
			differs(key)
		}
	}
}
