package skill

import (
	"maps"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// Shelve is Forget for talents: the ranks that a trainer taught on top of one are kept, disabled, and
// come back with it. It returns all the spells that the player can no longer use.
func Shelve(tx *world.Tx, p *world.Player, talents ...uint32) (lost []uint32) {
	known := slices.DeleteFunc(slices.Sorted(maps.Keys(p.Spells)), func(id uint32) bool { return !p.Knows(id) })
	for _, id := range talents {
		shelve(tx, p, id)
	}
	lost = slices.DeleteFunc(known, p.Knows)
	for _, id := range lost {
		s := tx.Content().Spells[id]
		if _, arms := s.Effect(content.EffectProficiency); arms && s.ItemClass == int32(content.ItemWeapon) {
			p.Aptitudes.Weapons &^= s.ItemSubclasses
			p.Send(&packet.SetProficiency{ItemClass: uint8(s.ItemClass), Subclasses: p.Aptitudes.Weapons})
		}
	}
	Forget(tx, p)
	return lost
}

func shelve(tx *world.Tx, p *world.Player, id uint32) {
	if !p.Knows(id) {
		return
	}
	s, known := tx.Content().Spells[id], p.Spells[id]
	drop(p, id)
	if s.Talent == nil && !known.Derived {
		p.Spells[id] = world.KnownSpell{Shown: known.Shown, Disabled: true}
	}
	for _, other := range slices.Concat(s.Brings, builtOn(tx, p, id)) {
		shelve(tx, p, other)
	}
}

// unshelve gives back the disabled spells that build on one that the player has just learned.
func unshelve(tx *world.Tx, p *world.Player, id uint32) {
	for _, other := range builtOn(tx, p, id) {
		if p.Spells[other].Disabled {
			add(tx, p, other, false)
		}
	}
}

// builtOn lists the player's spells, other than talents, that a trainer teaches only to those who know another.
func builtOn(tx *world.Tx, p *world.Player, id uint32) (ids []uint32) {
	for other := range p.Spells {
		if s := tx.Content().Spells[other]; s.Talent == nil && (s.Chain.Previous == id || s.Chain.Requires == id) {
			ids = append(ids, other)
		}
	}
	slices.Sort(ids)
	return ids
}
