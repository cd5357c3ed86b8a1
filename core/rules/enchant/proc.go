package enchant

import (
	"cmp"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

// procWeapon gives a weapon that has hit, and each of its enchantments, the chance to cast.
func procWeapon(spells *spell.Engine, s spell.Strike) {
	const withWeapon = content.ProcSwing | content.ProcMeleeAbility | content.ProcShot | content.ProcRangedAbility
	if s.Actor == nil || s.Victim == nil || s.Procs&withWeapon == 0 || !s.Landed() || s.ByProc || s.Spell != nil && s.Spell.ItemClass != int32(content.ItemWeapon) {
		return
	}
	held := stats.WeaponOf(s.Actor, s.Hand)
	if held == nil {
		return
	}
	tx, p, weapon := s.Tx, s.Actor.AsPlayer(), *held
	try := func(id uint32, perMinute, percent float32) bool {
		proc := tx.Content().Spells[id]
		if proc == nil || !s.Victim.Alive() {
			return false
		}
		if _, swings := proc.Effect(content.EffectExtraAttacks); swings && p.Fight.Extra > 0 {
			return false
		}
		if perMinute > 0 || percent <= 0 || percent > 100 {
			percent = spell.PerMinute(s.Actor, s.Hand, cmp.Or(perMinute, 1))
		}
		if !spell.Chance(tx, p.Modified(proc, content.AspectChance, percent)) && !p.Cheats.Has(world.CheatAlwaysProc) {
			return false
		}
		order := spell.Order{Spell: proc, Caster: s.Actor, Target: p.GUID, Item: weapon.GUID(), Triggered: true, Cause: proc}
		if proc.Harmful() {
			order.Target = s.Victim.GUID
		}
		spells.Cast(tx, order)
		return true
	}
	for _, line := range weapon.Template.Spells {
		if proc := tx.Content().Spells[line.Spell]; proc != nil && line.Trigger == content.ItemOnHit {
			try(line.Spell, line.PerMinute, float32(proc.ProcChance))
		}
	}
	for slot, on := range weapon.Enchantments {
		enchantment := tx.Content().Enchantments[on.ID]
		if enchantment == nil {
			continue
		}
		for _, e := range enchantment.Effects {
			proc := tx.Content().Spells[e.Argument]
			if e.Kind == content.EnchantOnHit && proc != nil && try(proc.ID, proc.EnchantPerMinute, float32(e.Amount)) && slot == passing && on.Charges > 0 {
				change(tx, p, weapon.GUID(), useCharge)
			}
		}
	}
}

func useCharge(e *world.Enchantment) {
	if e.Charges > 1 {
		e.Charges--
	} else {
		*e = world.Enchantment{}
	}
}
