package aim

import (
	"cmp"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/world"
)

// The flags that narrow a choice among foes.
const (
	inSight    = 0x1
	isPlayer   = 0x2
	usesMana   = 0x4
	usesRage   = 0x8
	usesEnergy = 0x10
	inMelee    = 0x40
	outOfMelee = 0x80
	noTotem    = 0x100
	isNoGM     = 0x200
	isPet      = 0x400
	isNoPlayer = 0x800
	usesNoMana = 0x1000
)

// foes lists those of the source by falling threat, without some of the first and those that the flags or the spell's range rule out.
func foes(skipped int) search {
	return func(q Query) (found []*world.Object) {
		source := q.Source.AsUnit()
		if source == nil {
			return nil
		}
		ranked := slices.SortedStableFunc(slices.Values(source.Fight.Foes), func(a, b world.Foe) int { return cmp.Compare(b.Threat, a.Threat) })
		for _, foe := range ranked[min(skipped, len(ranked)):] {
			if u := q.Tx.Object(foe.GUID).AsUnit(); combat.CanAttack(q.Tx, source, u) && passes(q, source, u) && inRange(q.Spell, source, u) {
				found = append(found, &u.Object)
			}
		}
		return found
	}
}

func passes(q Query, source, u *world.Unit) bool {
	flags, power, c, near := cmp.Or(q.Param1, noTotem), content.Power(u.Byte(world.BytePowerType)), u.AsCreature(), combat.InReach(source, u)
	for flag, holds := range map[uint32]bool{
		isPlayer | isNoGM: c == nil, isNoPlayer: c != nil, isPet: c != nil && c.Minion != nil, noTotem: c == nil || c.Template.Type != content.Totem,
		usesMana: power == content.Mana, usesNoMana: power != content.Mana, usesRage: power == content.Rage, usesEnergy: power == content.Energy,
		inMelee: near, outOfMelee: !near,
	} {
		if flags&flag != 0 && !holds {
			return false
		}
	}
	return flags&inSight == 0 || q.Tx.Terrain().InSight(q.Tx.MapID(), source.Position().Point(), u.Position().Point())
}

func inRange(s *content.Spell, source, u *world.Unit) bool {
	switch {
	case s == nil || s.RangeIndex == content.RangeSelf:
		return true
	case s.RangeIndex == content.RangeMelee:
		return combat.InReach(source, u)
	}
	return source.Reaches(&u.Object, s.Range) && (s.MinRange == 0 || !source.Reaches(&u.Object, s.MinRange))
}
