package gm

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) poolCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "pool", Level: account.GameMaster, Effect: command.Reads,
		Summary: "Shows a pool's members, their chances, and which are chosen.", Example: "pool 1270"}, g.showPool)
	command.Add(r, command.Spec{Path: "pool list", Level: account.GameMaster, Effect: command.Reads, Takes: command.TargetAny, NeedsTarget: true, OnSelf: true,
		Summary: "Lists the pools that have spawns on your map.", Example: "on Bob pool list"}, g.listPools)
	command.Add(r, command.Spec{Path: "pool spawns", Level: account.GameMaster, Effect: command.Reads, Takes: command.TargetAny, NeedsTarget: true, OnSelf: true,
		Summary: "Lists the spawns on your map that a pool, or any pool, has chosen.", Example: "on Bob pool spawns 1270"}, g.poolSpawns)
	command.Add(r, command.Spec{Path: "pool update", Level: account.Administrator, Effect: command.ChangesServer,
		Summary: "Gives out the free places of a pool, and of any that holds it.", Example: "pool update 1270"}, g.updatePool)
}

// PoolSummary is a pool without its members.
type PoolSummary struct {
	ID      uint32 `json:"id"`
	Name    string `json:"name"`
	Limit   uint32 `json:"limit"`
	Members int    `json:"members"`
	Mother  uint32 `json:"mother,omitempty"`
}

func summarisePool(p *content.Pool) PoolSummary {
	return PoolSummary{p.ID, p.Name, p.Limit, len(p.Members), p.Mother}
}

func (p PoolSummary) line() string {
	text := fmt.Sprintf("Pool %d - %s: %d of %d", p.ID, p.Name, p.Limit, p.Members)
	if p.Mother != 0 {
		text += fmt.Sprint(", within pool ", p.Mother)
	}
	return text
}

// PoolMember is a creature, a game object or a pool within a pool.
type PoolMember struct {
	Kind   string            `json:"kind"`
	ID     uint32            `json:"id"`
	Name   string            `json:"name"`
	At     *content.Location `json:"at,omitempty"`
	Chance float32           `json:"chance"`
	Chosen bool              `json:"chosen"`
}

func (m PoolMember) line() string {
	text := fmt.Sprintf("%s:%d - %s", m.Kind, m.ID, m.Name)
	if m.At != nil {
		text += " at " + coordinates(*m.At)
	}
	if m.Chance > 0 {
		text += fmt.Sprintf(", %g%%", m.Chance)
	}
	if m.Chosen {
		text += " [chosen]"
	}
	return text
}

func describeMember(catalog *content.Catalog, m content.PoolMember) PoolMember {
	shown := PoolMember{Kind: "pool", ID: m.Pool, Chance: m.Chance}
	if m.Pool != 0 {
		shown.Name = catalog.PoolsByID[m.Pool].Name
	} else if s := catalog.ObjectSpawns[m.Spawn.GUID]; m.Spawn.Object && s != nil {
		shown.Kind, shown.ID, shown.Name, shown.At = "object", s.GUID, catalog.ObjectTemplates[s.Entry].Name, &s.Location
	} else if s := catalog.CreatureSpawns[m.Spawn.GUID]; !m.Spawn.Object && s != nil {
		shown.Kind, shown.ID, shown.Name, shown.At = "creature", s.GUID, catalog.CreatureTemplates[s.Entry].Name, &s.Location
	}
	return shown
}

// Pool is the result of `pool` and `pool update`.
type Pool struct {
	Pool    PoolSummary  `json:"pool"`
	Members []PoolMember `json:"members"`
}

// Text implements command.Result.
func (p Pool) Text() string {
	return p.Pool.line() + "\n" + pagedText(p.Members, p.Pool.Members, "It has no members.", PoolMember.line)
}

type poolPage struct {
	Limit int `help:"most to list" default:"100" range:"1,10000" arg:"named"`
}

type namedPool struct {
	Pool uint32 `help:"its number, as lookup pool gives it" link:"pool"`
	poolPage
}

func noPool(id uint32) error {
	return command.Fail(command.NotFound, "There is no pool %d in this patch.", id)
}

// mapsOf lists the maps on which a pool has spawns.
func mapsOf(catalog *content.Catalog, p *content.Pool) (ids []uint32) {
	for _, id := range catalog.SpawnsIn(p) {
		if s := catalog.SpawnOf(id); s != nil && !slices.Contains(ids, s.Map) {
			ids = append(ids, s.Map)
		}
	}
	return ids
}

func (g *GM) showPool(_ context.Context, _ command.Call, p namedPool) (Pool, error) {
	return g.visitPool(p, func(*world.Tx) {})
}

func (g *GM) updatePool(_ context.Context, _ command.Call, p namedPool) (Pool, error) {
	return g.visitPool(p, func(tx *world.Tx) {
		if top := tx.Content().TopPool(p.Pool); top != nil {
			spawn.FillPool(tx, top)
		}
	})
}

// visitPool runs a job in each map that a pool has spawns on, and describes the pool as it is then.
func (g *GM) visitPool(p namedPool, job func(*world.Tx)) (Pool, error) {
	catalog := g.World.Content()
	pool := catalog.PoolsByID[p.Pool]
	if pool == nil {
		return Pool{}, noPool(p.Pool)
	}
	result := Pool{summarisePool(pool), []PoolMember{}}
	for _, m := range pool.Members[:min(len(pool.Members), p.Limit)] {
		result.Members = append(result.Members, describeMember(catalog, m))
	}
	for _, id := range mapsOf(catalog, pool) {
		err := g.World.Copies(id)[0].Call(func(tx *world.Tx) error {
			job(tx)
			for i := range result.Members {
				result.Members[i].Chosen = result.Members[i].Chosen || spawn.Chosen(tx, pool.ID, pool.Members[i])
			}
			return nil
		})
		if err != nil {
			return Pool{}, err
		}
	}
	return result, nil
}

// Pools is the result of `pool list`.
type Pools struct {
	Pools []PoolSummary `json:"pools"`
	Total int           `json:"total"`
}

// Text implements command.Result.
func (l Pools) Text() string {
	return pagedText(l.Pools, l.Total, "This map has no pools.", PoolSummary.line)
}

func (g *GM) listPools(ctx context.Context, call command.Call, p poolPage) (Pools, error) {
	at, _, err := g.whereIs(ctx, call.Target)
	if err != nil {
		return Pools{}, err
	}
	catalog, found := g.World.Content(), []PoolSummary{}
	for _, id := range slices.Sorted(maps.Keys(catalog.PoolsByID)) {
		if pool := catalog.PoolsByID[id]; slices.Contains(mapsOf(catalog, pool), at.Map) {
			found = append(found, summarisePool(pool))
		}
	}
	return Pools{found[:min(len(found), p.Limit)], len(found)}, nil
}

type poolSpawns struct {
	Pool *uint32 `help:"its number; without it, every pool" link:"pool"`
	poolPage
}

// PoolSpawns is the result of `pool spawns`.
type PoolSpawns struct {
	Spawns []PoolMember `json:"spawns"`
	Total  int          `json:"total"`
}

// Text implements command.Result.
func (l PoolSpawns) Text() string {
	return pagedText(l.Spawns, l.Total, "Nothing on this map is chosen.", PoolMember.line)
}

func (g *GM) poolSpawns(ctx context.Context, call command.Call, p poolSpawns) (PoolSpawns, error) {
	at, _, err := g.whereIs(ctx, call.Target)
	if err != nil {
		return PoolSpawns{}, err
	}
	catalog := g.World.Content()
	var spawns []content.SpawnID
	if p.Pool != nil && catalog.PoolsByID[*p.Pool] == nil {
		return PoolSpawns{}, noPool(*p.Pool)
	}
	for _, id := range slices.Sorted(maps.Keys(catalog.PoolsByID)) {
		if pool := catalog.PoolsByID[id]; p.Pool == nil && pool.Mother == 0 || p.Pool != nil && *p.Pool == id {
			spawns = append(spawns, catalog.SpawnsIn(pool)...)
		}
	}
	result := PoolSpawns{Spawns: []PoolMember{}}
	err = g.mapFor(call, at.Map).Call(func(tx *world.Tx) error {
		for _, id := range spawns {
			member := content.PoolMember{Spawn: id}
			if s := catalog.SpawnOf(id); s == nil || s.Map != at.Map || !spawn.Chosen(tx, catalog.PoolOf[id], member) {
				continue
			}
			if result.Total++; result.Total <= p.Limit {
				shown := describeMember(catalog, member)
				shown.Chosen = true
				result.Spawns = append(result.Spawns, shown)
			}
		}
		return nil
	})
	return result, err
}
