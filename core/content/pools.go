package content

import (
	"cmp"
	"maps"
	"slices"
)

// Pools holds the sets of spawns of which only some are there at a time.
type Pools struct {
	PoolsByID map[uint32]*Pool
	// PoolOf gives the pool of a spawn. If that pool is not of this patch, the spawn never appears.
	PoolOf map[SpawnID]uint32
}

// Pool is a row of pool_template, with its members.
type Pool struct {
	PatchRange
	ID      uint32       `db:"entry"`
	Limit   uint32       `db:"max_limit"`
	Name    string       `db:"description"`
	Mother  uint32       `db:"-"` // zero for none
	Members []PoolMember `db:"-"`
}

// PoolMember is a spawn or, if Pool is set, another pool.
type PoolMember struct {
	Spawn  SpawnID
	Pool   uint32
	Chance float32 // per cent; zero for an equal share of what the others leave
}

type poolRow struct {
	PatchRange
	Key    uint32  `db:"guid|id"`
	Pool   uint32  `db:"pool_entry"`
	Chance float32 `db:"chance"`
}

func (l *loader) loadPools() {
	l.PoolsByID = keyed(l, "pool_template", func(p *Pool) uint32 { return p.ID })
	l.PoolOf = make(map[SpawnID]uint32)
	loadPooled(l, "pool_creature", l.CreatureSpawns, func(s *CreatureSpawn) (SpawnID, uint32) { return s.ID(), s.Entry })
	loadPooled(l, "pool_gameobject", l.ObjectSpawns, func(s *ObjectSpawn) (SpawnID, uint32) { return s.ID(), s.Entry })

	type nesting struct {
		Pool   uint32  `db:"pool_id"`
		Mother uint32  `db:"mother_pool"`
		Chance float32 `db:"chance"`
	}
	nestings := keyed(l, "pool_pool", func(n *nesting) uint32 { return n.Pool })
	for _, id := range slices.Sorted(maps.Keys(nestings)) {
		n, child := nestings[id], l.PoolsByID[id]
		if child != nil && l.has(l.TopPool(n.Mother) != child, "pool_pool", "mother outside itself") {
			child.Mother = n.Mother
			l.join(n.Mother, PoolMember{Pool: id, Chance: n.Chance})
		}
	}
	for _, p := range l.PoolsByID {
		slices.SortStableFunc(p.Members, func(a, b PoolMember) int { return cmp.Compare(a.Spawn.GUID, b.Spawn.GUID) })
	}
}

// loadPooled reads which spawns of one kind are in pools, by their guids or else by their templates.
func loadPooled[S any](l *loader, table string, spawns map[uint32]S, identify func(S) (id SpawnID, entry uint32)) {
	key := func(r *poolRow) uint32 { return r.Key }
	byGUID, byEntry := keyed(l, table, key), keyed(l, table+"_template", key)
	for _, s := range spawns {
		id, entry := identify(s)
		if row := cmp.Or(byGUID[id.GUID], byEntry[entry]); row != nil {
			l.PoolOf[id] = row.Pool
			l.join(row.Pool, PoolMember{Spawn: id, Chance: row.Chance})
		}
	}
}

func (l *loader) join(pool uint32, m PoolMember) {
	if p := l.PoolsByID[pool]; p != nil {
		p.Members = append(p.Members, m)
	}
}

// TopPool returns the outermost pool that holds a pool, which may be that itself, or nil if any on the way is missing.
func (p *Pools) TopPool(id uint32) *Pool {
	top := p.PoolsByID[id]
	for top != nil && top.Mother != 0 {
		top = p.PoolsByID[top.Mother]
	}
	return top
}

// SpawnsIn lists the spawns of a pool, and of the pools within it.
func (p *Pools) SpawnsIn(pool *Pool) (all []SpawnID) {
	for _, m := range pool.Members {
		if m.Pool == 0 {
			all = append(all, m.Spawn)
		} else {
			all = append(all, p.SpawnsIn(p.PoolsByID[m.Pool])...)
		}
	}
	return all
}
