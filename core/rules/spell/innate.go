package spell

import (
	"maps"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// innate is a spell that a player has on it for what it knows or wears.
type innate struct {
	spell *content.Spell
	item  packet.GUID
}

// innates lists the passive spells of a player's book and form, and the spells of its equipment, its
// enchantments and its sets, as far as its form and its shield allow them.
func innates(catalog *content.Catalog, p *world.Player) (all []innate) {
	add := func(id uint32, from packet.GUID) {
		s := catalog.Spells[id]
		if s == nil || auraEffects(s) == 0 || s.Unmeasured || slices.Contains(all, innate{s, from}) {
			return
		}
		if (s.Forms == 0 || formAllows(s, p.Form()) == packet.CastOK) && (s.ItemClass != int32(content.ItemArmor) || Equipped(p, s)) {
			all = append(all, innate{s, from})
		}
	}
	lowerRanks := make(map[uint32]bool)
	for id := range p.Spells {
		if s := catalog.Spells[id]; s != nil && p.Knows(id) && s.Chain.Rank > 1 {
			lowerRanks[s.Chain.Previous] = true
		}
	}
	for _, id := range slices.Sorted(maps.Keys(p.Spells)) {
		if s := catalog.Spells[id]; s != nil && p.Knows(id) && s.Is(content.SpellPassive) && !lowerRanks[id] {
			add(id, 0)
		}
	}
	for _, id := range shapes[p.Form()].passives {
		add(id, 0)
	}
	pieces := make(map[uint32]uint32)
	for i := range p.Goods.Items {
		it := &p.Goods.Items[i]
		if !InUse(it) {
			continue
		}
		for _, line := range it.Template.Spells {
			if line.Trigger == content.ItemOnEquip {
				add(line.Spell, it.GUID())
			}
		}
		for _, on := range it.Enchantments {
			for _, id := range catalog.Enchantments[on.ID].Spells(content.EnchantOnEquip) {
				add(id, it.GUID())
			}
		}
		if set := catalog.ItemSets[it.Template.Set]; set != nil && p.Skill(set.Skill).Value >= set.SkillValue {
			pieces[set.ID]++
			for _, bonus := range set.Bonuses {
				if bonus.Pieces == pieces[set.ID] {
					add(bonus.Spell, 0)
				}
			}
		}
	}
	return all
}

// InUse reports whether an item gives its wearer what it has to give.
func InUse(it *world.Item) bool {
	return (it.Place.Worn() || it.Place.HoldsBag() && !it.Place.Banked()) && !it.Broken()
}

// SyncInnate fits a player's innate auras to its spell book, level, form and equipment.
func (e *Engine) SyncInnate(tx *world.Tx, p *world.Player) {
	e.Refresh(tx, &p.Unit, e.syncInnate(tx, p))
}

func (e *Engine) syncInnate(tx *world.Tx, p *world.Player) (changes Changes) {
	u, wanted := &p.Unit, innates(tx.Content(), p)
	var lost, gained []*world.Aura
	for _, a := range u.Auras.List() {
		if at := slices.IndexFunc(wanted, func(w innate) bool { return w.spell.ID == a.Spell.ID && w.item == a.Item }); a.Innate && at >= 0 {
			wanted = slices.Delete(wanted, at, at+1)
		} else if a.Innate {
			changes, lost = changes|e.detach(tx, u, a), append(lost, a)
		}
	}
	model := func(s *content.Spell) *world.Aura {
		return e.newCast(tx, Order{Spell: s, Caster: u, Triggered: true}).newAura(u, auraEffects(s))
	}
	for _, w := range wanted {
		a := model(w.spell)
		a.Item, a.Innate, a.Duration, a.Charges = w.item, true, 0, 0
		changes, gained = changes|e.attach(tx, u, a), append(gained, a)
	}
	// Talents and levels change the amounts of those that it had, and of those that came before the talent.
	for _, a := range u.Auras.List() {
		if !a.Innate {
			continue
		}
		if amounts := model(a.Spell).Amounts; amounts != a.Amounts {
			a.Amounts, changes = amounts, changes|e.changesOf(a)
		}
	}
	for _, a := range lost {
		e.ended(tx, u, a, Removed)
	}
	for _, a := range gained {
		e.begun(tx, u, a)
	}
	return changes &^ Shape
}
