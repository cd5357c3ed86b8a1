// Package aim chooses whom a listed spell or a script command is for, by the target types of the world
// database. Its functions run in a map.
package aim

import (
	"cmp"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

// usualYards is how far a search reaches that has neither a radius nor a spell.
const usualYards = 30

// Query is what a choice goes by.
type Query struct {
	Tx *world.Tx
	// Source is who chooses, and Provided the target that it already has. Either may be nil.
	Source, Provided *world.Object
	Param1, Param2   uint32
	Spell            *content.Spell // that is to be cast, if any
}

// Table has a function for each type of target, which returns nil if it finds none.
type Table map[content.ScriptTarget]func(Query) *world.Object

// New returns the table of the types that need neither an instance's data nor a scripted event. Its user may add those.
func New() Table {
	return Table{
		content.TargetProvided:     func(q Query) *world.Object { return q.Provided },
		content.TargetVictim:       ofUnit(func(q Query, u *world.Unit) *world.Unit { return q.Tx.Object(u.Fight.Victim).AsUnit() }),
		content.TargetMaster:       ofUnit(func(_ Query, u *world.Unit) *world.Unit { return u.Master() }),
		content.TargetMasterOrSelf: ofUnit(func(_ Query, u *world.Unit) *world.Unit { return u.Principal() }),

		content.TargetSecondFoe: among(foes(1), first), content.TargetLastFoe: among(foes(0), last),
		content.TargetRandomFoe: among(foes(0), random), content.TargetRandomLesserFoe: among(foes(1), random),
		content.TargetNearestFoe: among(foes(0), nearest), content.TargetFarthestFoe: among(foes(0), farthest),

		content.TargetNearestCreature: among(withEntry(field.TypeUnit), nearest), content.TargetRandomCreature: among(withEntry(field.TypeUnit), random),
		content.TargetNearestObject: among(withEntry(field.TypeGameObject), nearest), content.TargetRandomObject: among(withEntry(field.TypeGameObject), random),
		content.TargetCreatureSpawn: creatureSpawn, content.TargetObjectSpawn: objectSpawn,

		content.TargetFriend:     among(friends(func(q Query, u *world.Unit) bool { return q.Param2 == 0 || &u.Object != q.Provided }), random),
		content.TargetHurtFriend: among(friends(hurt), mostHurt), content.TargetOtherHurtFriend: among(friends(other(hurt)), mostHurt),
		content.TargetUnblessedFriend: among(friends(unblessed), nearest), content.TargetOtherUnblessedFriend: among(friends(other(unblessed)), nearest),
		content.TargetHeldFriend: among(friends(func(_ Query, u *world.Unit) bool { return u.Helpless() || u.Magic.Rooted }), nearest),

		content.TargetNearestPlayer:        among(players(nil), nearest),
		content.TargetNearestHostilePlayer: among(players(combat.IsEnemy), nearest), content.TargetNearestFriendlyPlayer: among(players(combat.IsFriend), nearest),
	}
}

// Choose returns the target of a type. It is nil too if the table lacks the type.
func (t Table) Choose(kind content.ScriptTarget, q Query) *world.Object {
	if choose := t[kind]; choose != nil {
		return choose(q)
	}
	return nil
}

type (
	search func(Query) []*world.Object
	choice func(Query, []*world.Object) *world.Object
	test   func(Query, *world.Unit) bool
)

func ofUnit(find func(Query, *world.Unit) *world.Unit) func(Query) *world.Object {
	return func(q Query) *world.Object {
		if u := q.Source.AsUnit(); u != nil {
			if found := find(q, u); found != nil {
				return &found.Object
			}
		}
		return nil
	}
}

func among(find search, pick choice) func(Query) *world.Object {
	return func(q Query) *world.Object {
		if q.Source = cmp.Or(q.Source, q.Provided); q.Source == nil {
			return nil
		}
		if found := find(q); len(found) > 0 {
			return pick(q, found)
		}
		return nil
	}
}

func first(_ Query, all []*world.Object) *world.Object    { return all[0] }
func last(_ Query, all []*world.Object) *world.Object     { return all[len(all)-1] }
func random(q Query, all []*world.Object) *world.Object   { return all[q.Tx.Dice().IntN(len(all))] }
func nearest(q Query, all []*world.Object) *world.Object  { return slices.MinFunc(all, q.byDistance) }
func farthest(q Query, all []*world.Object) *world.Object { return slices.MaxFunc(all, q.byDistance) }

func (q Query) byDistance(a, b *world.Object) int {
	from := q.Source.Position()
	return cmp.Compare(from.Distance(a.Position()), from.Distance(b.Position()))
}

func lack(o *world.Object) uint32 { return o.Uint(field.UnitMaxHealth) - o.Uint(field.UnitHealth) }

func mostHurt(_ Query, all []*world.Object) *world.Object {
	return slices.MaxFunc(all, func(a, b *world.Object) int { return cmp.Compare(lack(a), lack(b)) })
}

func (q Query) around(yards float32, fits func(*world.Object) bool) (found []*world.Object) {
	for o := range q.Tx.ObjectsNear(q.Source.Position(), yards) {
		if u := o.AsUnit(); (u == nil || u.Alive()) && q.Source.Position().Distance(o.Position()) <= yards && fits(o) {
			found = append(found, o)
		}
	}
	return found
}

// yards returns the radius of the types whose first parameter that is.
func (q Query) yards() float32 {
	if q.Param1 == 0 && q.Spell != nil && q.Spell.Range > 0 {
		return min(q.Spell.Range, q.Tx.Sight())
	}
	return float32(cmp.Or(q.Param1, usualYards))
}

func withEntry(kind field.Type) search {
	return func(q Query) []*world.Object {
		return q.around(float32(q.Param2), func(o *world.Object) bool {
			return o != q.Source && o.Uint(field.ObjectType) == kind.Mask() && o.Uint(field.ObjectEntry) == q.Param1
		})
	}
}

func creatureSpawn(q Query) *world.Object {
	if c := spawn.Find(q.Tx, q.Param1); c != nil {
		return &c.Object
	}
	return nil
}

func objectSpawn(q Query) *world.Object {
	if g := spawn.FindObject(q.Tx, q.Param1); g != nil {
		return &g.Object
	}
	return nil
}

// friends finds those that are in a fight, the source among them.
func friends(fits test) search {
	return func(q Query) []*world.Object {
		source := q.Source.AsUnit()
		return q.around(q.yards(), func(o *world.Object) bool {
			u := o.AsUnit()
			return source != nil && u != nil && u.InCombat() && !u.Has(field.UnitFlags, world.UnitNotSelectable) && combat.IsFriend(q.Tx, source, u) && fits(q, u)
		})
	}
}

func hurt(q Query, u *world.Unit) bool {
	const usualPercent = 50
	return uint64(lack(&u.Object))*100 > uint64(cmp.Or(q.Param2, usualPercent))*uint64(u.Uint(field.UnitMaxHealth))
}

func unblessed(q Query, u *world.Unit) bool { return u.Auras.Find(q.Param2) == nil }

func other(fits test) test {
	return func(q Query, u *world.Unit) bool { return &u.Object != q.Provided && fits(q, u) }
}

func players(side func(tx *world.Tx, source, other *world.Unit) bool) search {
	return func(q Query) []*world.Object {
		source := q.Source.AsUnit()
		return q.around(q.yards(), func(o *world.Object) bool {
			p := o.AsPlayer()
			return p != nil && !p.InGMMode() && (side == nil || source != nil && side(q.Tx, source, &p.Unit))
		})
	}
}
