package pet

import (
	"maps"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

var (
	// sacrifices gives, for each demon, the boon that its master gets for it.
	sacrifices = map[uint32]uint32{imp: 18789, 1860: 18790, 1863: 18791, 417: 18792}
	// devourings gives the healing for each rank of Devour Magic.
	devourings = map[uint32]uint32{19505: 19658, 19731: 19732, 19734: 19733, 19736: 19735}
	// wrathImmunities are what Bestial Wrath has no room for among its own effects.
	wrathImmunities = []uint32{24395, 24396, 24397, 26592}
)

func (s *Service) addTalents() {
	const (
		spiritBond, masterDemonologist, soulLink, demonicSacrifice = 19578, 23785, 19028, 18788
		mendPet, improvedMendPet, cleanse, bestialWrath            = 136, 19572, 24406, 19574
	)
	refit := func(b spell.Borne) { s.followMaster(b.Tx, b.Bearer) }
	s.spells.AddScript(spell.Script{Begin: refit, End: refit}, spiritBond, masterDemonologist)
	s.spells.AddScript(spell.Script{Hit: func(h *spell.Hit) {
		s.spells.Give(h.Tx, h.Target, h.Target, h.Tx.Content().PetAuras[content.PetAuraKey{Spell: h.Spell.ID}])
	}}, soulLink)

	boonOf := func(c *spell.Cast) uint32 { return sacrifices[c.Caster.Pet().Uint(field.ObjectEntry)] }
	s.spells.AddScript(spell.Script{
		Check: func(c *spell.Cast) packet.CastRefusal {
			if boonOf(c) == 0 {
				return packet.CastBadTargets
			}
			return packet.CastOK
		},
		Launch: func(c *spell.Cast) { c.Trigger(c.Caster, boonOf(c)) },
	}, demonicSacrifice)
	s.spells.AddScript(spell.Script{ReadBy: demonicSacrifice}, slices.Collect(maps.Values(sacrifices))...)

	s.spells.AddScript(spell.Script{ReadBy: mendPet}, improvedMendPet)
	s.spells.AddScript(spell.Script{Tick: func(b spell.Borne, _ world.AuraEffect) bool {
		if hunter := b.Caster(); hunter != nil {
			if talent := hunter.Auras.FindRank(improvedMendPet); talent != nil && spell.Chance(b.Tx, talent.Amounts[0]) {
				b.Trigger(hunter, b.Bearer, cleanse)
			}
		}
		return false
	}}, mendPet)

	s.spells.AddScript(spell.Script{
		Begin: func(b spell.Borne) {
			for _, id := range wrathImmunities {
				s.spells.Give(b.Tx, b.Bearer, b.Bearer, id)
			}
		},
		End: func(b spell.Borne) {
			s.spells.RemoveAuras(b.Tx, b.Bearer, func(a *world.Aura) bool { return slices.Contains(wrathImmunities, a.Spell.ID) })
		},
	}, bestialWrath)

	for rank, healing := range devourings {
		s.spells.AddScript(spell.Script{Hit: func(h *spell.Hit) {
			if h.Dispelled > 0 && h.Spell.ID == rank {
				h.Trigger(h.Caster, healing)
			}
		}}, rank)
	}
}

// endSacrifice takes from a warlock who summons a demon the boon for the last.
func (s *Service) endSacrifice(tx *world.Tx, master *world.Unit) {
	boons := slices.Collect(maps.Values(sacrifices))
	s.spells.RemoveAuras(tx, master, func(a *world.Aura) bool { return slices.Contains(boons, a.Spell.ID) })
}
