package spell

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/world"
)

// A creature's immunity flags.
const (
	immuneToAreas = 1 << iota
	immuneToTaunts
	immuneToStats
	immuneToSlowCasting
	immuneToDisease
	immuneToPoison
	immuneToCurses
)

var immuneToDispelKind = map[uint8]uint32{content.DispelDisease: immuneToDisease, content.DispelPoison: immuneToPoison, content.DispelCurse: immuneToCurses}

// bars reports whether an effect of a spell that gives immunity keeps another spell off as a whole.
func bars(giver *content.Spell, immunity *content.Effect, s *content.Spell, harmful bool) bool {
	if s.Is(content.SpellNoImmunity) || giver == s {
		return false
	}
	switch immunity.Aura {
	case content.AuraSchoolImmunity:
		return immunity.Misc&s.School.Bit() != 0 && (harmful || giver.Is(content.SpellImmuneToFriends)) && !s.Is(content.SpellNoSchoolImmunity)
	case content.AuraDispelImmunity:
		return s.Dispel != 0 && immunity.Misc == int32(s.Dispel)
	default:
		return barsMechanics(immunity, s.Mechanic.Bit())
	}
}

func barsMechanics(immunity *content.Effect, mechanics uint32) bool {
	return immunity.Aura == content.AuraMechanicImmunity && content.Mechanic(immunity.Misc).Bit()&mechanics != 0 ||
		immunity.Aura == content.AuraMechanicsImmunity && uint32(immunity.Misc)&mechanics != 0
}

// barsEffect is bars for one effect of the other spell.
func barsEffect(immunity, e *content.Effect) bool {
	return immunity.Aura == content.AuraEffectImmunity && immunity.Misc == int32(e.Kind) ||
		immunity.Aura == content.AuraAuraImmunity && e.Aura != 0 && immunity.Misc == int32(e.Aura) || barsMechanics(immunity, e.Mechanic.Bit())
}

var immunities = []content.AuraKind{
	content.AuraSchoolImmunity, content.AuraDispelImmunity, content.AuraMechanicImmunity, content.AuraMechanicsImmunity,
	content.AuraEffectImmunity, content.AuraAuraImmunity,
}

func anyImmunity(u *world.Unit, holds func(world.AuraEffect) bool) bool {
	for _, kind := range immunities {
		if _, found := u.Auras.Newest(kind, holds); found {
			return true
		}
	}
	return false
}

func immuneTo(u *world.Unit, s *content.Spell, harmful bool) bool {
	if c := u.AsCreature(); c != nil && harmful && !s.Is(content.SpellNoImmunity) {
		t := c.Template
		if t.ImmuneSchools&s.School.Bit() != 0 || t.ImmuneMechanics&s.Mechanic.Bit() != 0 || t.ImmuneFlags&immuneToDispelKind[s.Dispel] != 0 {
			return true
		}
	}
	return anyImmunity(u, func(e world.AuraEffect) bool { return bars(e.Of.Spell, e.Effect, s, harmful) })
}

func immuneToEffect(u *world.Unit, s *content.Spell, e *content.Effect) bool {
	if p := u.AsPlayer(); p != nil && e.Harmful && e.GivesAura() && p.Cheats.Has(world.CheatDebuffImmunity) {
		return true
	}
	if s.Is(content.SpellNoImmunity) {
		return false
	}
	if c := u.AsCreature(); c != nil && c.Template.Type == content.Totem && (e.Harmful && e.GivesAura() || e.Kind == content.EffectHeal || e.Aura == content.AuraPeriodicHeal) {
		return true
	}
	if c := u.AsCreature(); c != nil && e.Harmful {
		var flag uint32
		switch {
		case e.Kind == content.EffectTaunt || e.Aura == content.AuraTaunt:
			flag = immuneToTaunts
		case e.Aura == content.AuraStat || e.Aura == content.AuraStatPercent:
			flag = immuneToStats
		case e.Aura == content.AuraCastSpeed:
			flag = immuneToSlowCasting
		}
		if c.Template.ImmuneFlags&flag != 0 || c.Template.ImmuneMechanics&e.Mechanic.Bit() != 0 {
			return true
		}
	}
	return anyImmunity(u, func(immunity world.AuraEffect) bool { return barsEffect(immunity.Effect, e) })
}

// frees reports whether a spell ends an aura by giving immunity to it.
func frees(s *content.Spell, a *world.Aura) bool {
	if !s.Is(content.SpellPurges) || a.Spell == s || a.Innate {
		return false
	}
	for i := range s.Effects {
		immunity := &s.Effects[i]
		if bars(s, immunity, a.Spell, a.Spell.Harmful()) && (a.Spell.Harmful() || immunity.Aura != content.AuraSchoolImmunity) {
			return true
		}
		for e := range a.All() {
			if !a.Spell.Is(content.SpellNoImmunity) && barsEffect(immunity, e.Effect) {
				return true
			}
		}
	}
	return false
}
