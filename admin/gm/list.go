package gm

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/edit"
	"github.com/castellan-server/castellan/core/rules/progress"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) listCommands(r *command.Registry) {
	const level, reads = account.TicketMaster, command.Reads
	command.Add(r, unitSpec("list auras", level, reads, "Lists a unit's auras, hidden ones too.", ""), reporting(g, listAuras))
	command.Add(r, unitSpec("list threat", level, reads, "Lists whom a unit fights, by the threat that each is to it.", ""), reporting(g, listFoes(false)))
	command.Add(r, unitSpec("list hostilerefs", level, reads, "Lists who fight a unit, by the threat that it is to each.", ""), reporting(g, listFoes(true)))
	command.Add(r, playerSpec("list talents", level, reads, "Lists a character's talents.", ""), reporting(g, listTalents))
	command.Add(r, playerSpec("list exploredareas", level, reads, "Lists the areas that a character has explored.", ""), g.listExplored)
	command.Add(r, command.Spec{Path: "list maps", Level: level, Effect: reads, Summary: "Lists the maps and instances that are running.", Example: "list maps"}, g.listMaps)
	command.Add(r, command.Spec{Path: "list creature", Level: level, Effect: reads, Takes: command.TargetAny, OnSelf: true,
		Summary: "Lists where a kind of creature spawns, nearest first.", Example: "list creature 299 5"}, g.listSpawns(false))
	command.Add(r, command.Spec{Path: "list object", Level: level, Effect: reads, Takes: command.TargetAny, OnSelf: true,
		Summary: "Lists where a kind of game object spawns, nearest first.", Example: "list object 142075 5"}, g.listSpawns(true))
}

// AuraList is the result of `list auras`.
type AuraList struct {
	Unit  Named       `json:"unit"`
	Auras []AuraEntry `json:"auras"`
}

// AuraEntry is an aura on a unit.
type AuraEntry struct {
	Spell   uint32     `json:"spell"`
	Name    string     `json:"name"`
	Amounts [3]float32 `json:"amounts"`
	Stacks  uint32     `json:"stacks"`
	Seconds float64    `json:"seconds_left,omitzero"` // absent if it has no end
	Passive bool       `json:"passive"`
	Caster  *Named     `json:"caster,omitzero"`
}

// Text implements command.Result.
func (l AuraList) Text() string {
	var text lines
	text.add("%s has %d auras.", l.Unit, len(l.Auras))
	for _, a := range l.Auras {
		var notes string
		if a.Passive {
			notes += ", passive"
		}
		if a.Seconds > 0 {
			notes += fmt.Sprintf(", %.0f s left", a.Seconds)
		}
		if a.Caster != nil && *a.Caster != l.Unit {
			notes += ", from " + a.Caster.String()
		}
		text.add("%d - %s: %d of %v%s", a.Spell, a.Name, a.Stacks, a.Amounts, notes)
	}
	return text.String()
}

func listAuras(tx *world.Tx, u *world.Unit) AuraList {
	list := AuraList{named(u), []AuraEntry{}}
	for _, a := range u.Auras.List() {
		left := a.Left
		if !a.Expires.IsZero() {
			left = a.Expires.Sub(tx.Now())
		}
		list.Auras = append(list.Auras, AuraEntry{a.Spell.ID, spellTitle(a.Spell), a.Amounts, a.Stacks, max(left, 0).Seconds(), a.Spell.Is(content.SpellPassive), namedAt(tx, a.Caster)})
	}
	return list
}

// FoeList is the result of `list threat` and `list hostilerefs`.
type FoeList struct {
	Unit Named      `json:"unit"`
	Foes []FoeEntry `json:"foes"`
}

// FoeEntry is one side of a fight.
type FoeEntry struct {
	Named
	Threat float32 `json:"threat"`
}

// Text implements command.Result.
func (l FoeList) Text() string {
	var text lines
	text.add("%s has %d foes.", l.Unit, len(l.Foes))
	for _, foe := range l.Foes {
		text.add("%g - %s", foe.Threat, foe.Named)
	}
	return text.String()
}

func listFoes(theirView bool) func(*world.Tx, *world.Unit) FoeList {
	return func(tx *world.Tx, u *world.Unit) FoeList {
		list := FoeList{named(u), []FoeEntry{}}
		for _, foe := range u.Fight.Foes {
			if other := tx.Object(foe.GUID).AsUnit(); other != nil {
				if theirView {
					foe = valueOr(other.Fight.With(u.GUID), world.Foe{})
				}
				list.Foes = append(list.Foes, FoeEntry{named(other), foe.Threat})
			}
		}
		slices.SortStableFunc(list.Foes, func(a, b FoeEntry) int { return cmp.Compare(b.Threat, a.Threat) })
		return list
	}
}

// TalentList is the result of `list talents`.
type TalentList struct {
	Unit    Named         `json:"unit"`
	Points  int           `json:"points"`
	Talents []TalentEntry `json:"talents"`
}

// TalentEntry is the highest rank that a character has of a talent.
type TalentEntry struct {
	Spell uint32 `json:"spell"`
	Name  string `json:"name"`
	Rank  int    `json:"rank"`
}

// Text implements command.Result.
func (l TalentList) Text() string {
	var text lines
	text.add("%s has spent %d points on %d talents.", l.Unit, l.Points, len(l.Talents))
	for _, t := range l.Talents {
		text.add("%d - %s, rank %d", t.Spell, t.Name, t.Rank)
	}
	return text.String()
}

func listTalents(tx *world.Tx, u *world.Unit) TalentList {
	list, talents := TalentList{Unit: named(u), Talents: []TalentEntry{}}, tx.Content().Talents
	for _, id := range slices.Sorted(maps.Keys(talents)) {
		for rank, spell := range slices.Backward(talents[id].Ranks[:]) {
			if u.AsPlayer().Knows(spell) {
				list.Points, list.Talents = list.Points+rank+1, append(list.Talents, TalentEntry{spell, tx.Content().Spells[spell].Name, rank + 1})
				break
			}
		}
	}
	return list
}

type listLimit struct {
	Limit int `help:"most to list" default:"100" range:"1,10000" arg:"named"`
}

// shownOf words how much of a list is shown.
func shownOf(shown, total int) string {
	if shown == total {
		return fmt.Sprint(total)
	}
	return fmt.Sprintf("%d, of which %d are shown", total, shown)
}

// ExploredList is the result of `list exploredareas`.
type ExploredList struct {
	Total int         `json:"total"`
	Areas []AreaEntry `json:"areas"`
}

// AreaEntry names a row of area_template.
type AreaEntry struct {
	ID   uint32 `json:"id"`
	Name string `json:"name"`
}

// Text implements command.Result.
func (l ExploredList) Text() string {
	text := lines{"Areas explored: " + shownOf(len(l.Areas), l.Total) + "."}
	for _, a := range l.Areas {
		text.add("%d - %s", a.ID, a.Name)
	}
	return text.String()
}

func (g *GM) listExplored(ctx context.Context, call command.Call, p listLimit) (ExploredList, error) {
	list := ExploredList{Areas: []AreaEntry{}}
	err := g.lookAtUnit(ctx, call, func(tx *world.Tx, u *world.Unit) error {
		for _, id := range slices.Sorted(maps.Keys(tx.Content().Areas)) {
			if a := tx.Content().Areas[id]; progress.Explored(u.AsPlayer(), a) {
				if list.Total++; list.Total <= p.Limit {
					list.Areas = append(list.Areas, AreaEntry{id, a.Name})
				}
			}
		}
		return nil
	})
	return list, err
}

// MapList is the result of `list maps`.
type MapList struct {
	Total int        `json:"total"`
	Maps  []MapEntry `json:"maps"`
}

// MapEntry is a map that is running.
type MapEntry struct {
	ID       uint32 `json:"id"`
	Instance uint32 `json:"instance"`
	Name     string `json:"name"`
	Players  int    `json:"players"`
}

// Text implements command.Result.
func (l MapList) Text() string {
	text := lines{"Maps running: " + shownOf(len(l.Maps), l.Total) + "."}
	for _, m := range l.Maps {
		text.add("%d-%d - %s, with %d players", m.ID, m.Instance, m.Name, m.Players)
	}
	return text.String()
}

func (g *GM) listMaps(_ context.Context, _ command.Call, p listLimit) (MapList, error) {
	players, running := make(map[*world.Map]int), g.World.Running()
	for _, h := range g.Characters.Players() {
		players[h.Owner()]++
	}
	list := MapList{Maps: []MapEntry{}}
	for _, m := range running {
		if row := g.World.Content().Maps[m.ID()]; row != nil {
			list.Maps = append(list.Maps, MapEntry{m.ID(), m.Instance(), row.Name, players[m]})
		}
	}
	slices.SortFunc(list.Maps, func(a, b MapEntry) int { return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Instance, b.Instance)) })
	list.Total, list.Maps = len(list.Maps), list.Maps[:min(len(list.Maps), p.Limit)]
	return list, nil
}

type listSpawns struct {
	Entry uint32 `help:"an entry of its template" link:"creature_entry,gameobject_entry"`
	Limit int    `help:"most to list" default:"10" range:"1,10000"`
}

// SpawnList is the result of `list creature` and `list object`.
type SpawnList struct {
	Total  int       `json:"total"`
	Spawns []Spawned `json:"spawns"`
}

// Text implements command.Result.
func (l SpawnList) Text() string {
	text := lines{"Spawns: " + shownOf(len(l.Spawns), l.Total) + "."}
	for _, s := range l.Spawns {
		text.add("%s at %s", s, coordinates(s.At))
	}
	return text.String()
}

func (g *GM) listSpawns(objects bool) func(context.Context, command.Call, listSpawns) (SpawnList, error) {
	return func(ctx context.Context, call command.Call, p listSpawns) (_ SpawnList, err error) {
		catalog, found := g.World.Content(), []Spawned{}
		if objects {
			_, err = edit.ObjectTemplate(catalog, p.Entry)
			for _, s := range catalog.ObjectSpawns {
				if s.Entry == p.Entry {
					found = append(found, storedAs(catalog, s.ID()))
				}
			}
		} else {
			_, err = edit.CreatureTemplate(catalog, p.Entry)
			for _, s := range catalog.CreatureSpawns {
				if slices.Contains(s.Entries(), p.Entry) {
					found = append(found, storedAs(catalog, s.ID()))
				}
			}
		}
		from := content.Location{Map: math.MaxUint32}
		if err == nil && call.Target.Kind != 0 {
			from, _, err = g.whereIs(ctx, call.Target)
		}
		yards := func(s Spawned) float32 {
			if s.At.Map != from.Map {
				return math.MaxFloat32
			}
			return s.At.Distance(from.Position)
		}
		slices.SortFunc(found, func(a, b Spawned) int { return cmp.Or(cmp.Compare(yards(a), yards(b)), cmp.Compare(a.GUID, b.GUID)) })
		return SpawnList{len(found), found[:min(len(found), p.Limit)]}, refused(err)
	}
}
