package spell

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// A sort is a kind of spell of which a unit can have only one: a bit for each.
type sort uint32

const (
	// One from each caster.
	seal sort = 1 << iota
	blessing
	paladinAura
	judgement
	sting
	curse
	aspect
	// One in all.
	tracker
	armor
	elementalShield
	polymorph
	food
	drink
	wellFed
	form
	mount
	battleElixir
	guardianElixir

	perCaster = tracker - 1
)

// The family flags that tell the sorts apart.
const (
	sealFlags, blessingFlags, judgementFlags = 0xA000200, 0x10000100, 0x20180400
	mageArmorFlags, elementalShieldFlags     = 0x12000000, 0x400
)

func sortOf(s *content.Spell) (sorts sort) {
	const aspectIcon, autoShot, aspectOfTheBeast, demonSkinVisual, demonSkinIcon = 122, 75, 13161, 130, 89
	_, radiant := s.Effect(content.EffectPartyAura)
	eaten := s.AuraEnds&content.EndsOnStanding != 0
	for _, kind := range [...]struct {
		sort
		is bool
	}{
		{seal, IsSeal(s)},
		{blessing, s.In(content.FamilyPaladin, blessingFlags)},
		{paladinAura, s.Family == content.FamilyPaladin && radiant},
		{judgement, s.In(content.FamilyPaladin, judgementFlags) && s.Harmful()},
		{sting, s.Family == content.FamilyHunter && s.Dispel == content.DispelPoison},
		{curse, s.Family == content.FamilyWarlock && s.Dispel == content.DispelCurse},
		{aspect, s.Family == content.FamilyHunter && s.ActiveIcon == aspectIcon && s.ID != autoShot || s.ID == aspectOfTheBeast},
		{tracker, s.HasAura(content.AuraTrackCreatures, content.AuraTrackResources, content.AuraTrackStealthed) && s.Is(content.SpellNoAutocast, content.SpellWhileMounted)},
		{armor, s.In(content.FamilyMage, mageArmorFlags) || s.Visual == demonSkinVisual && s.Icon == demonSkinIcon},
		{elementalShield, s.In(content.FamilyShaman, elementalShieldFlags)},
		{polymorph, s.Mechanic == content.MechanicPolymorph},
		{food, eaten && s.HasAura(content.AuraFood, content.AuraPeriodicHealShare)},
		{drink, eaten && s.HasAura(content.AuraPowerRegen, content.AuraPeriodicManaShare)},
		{wellFed, !eaten && s.Is(content.SpellWellFed)},
		{form, s.HasAura(content.AuraForm)},
		{mount, s.HasAura(content.AuraMounted)},
		{battleElixir, s.Elixir&1 != 0},
		{guardianElixir, s.Elixir&2 != 0},
	} {
		if kind.is {
			sorts |= kind.sort
		}
	}
	return sorts
}

// IsSeal reports whether a spell is one of a paladin's seals.
func IsSeal(s *content.Spell) bool {
	return s.In(content.FamilyPaladin, sealFlags) && s.Effects[0].Aim == content.AimCaster && s.Effects[0].Kind == content.EffectAura
}

// ownToCaster reports whether each caster's copy of a spell stays on a unit beside the others'.
func ownToCaster(s *content.Spell) bool {
	if s.Is(content.SpellStacksAcrossCasters) && s.MaxStacks > 1 {
		return false
	}
	return s.Channels() || s.Is(content.SpellPerCaster, content.SpellSeparatePerCaster) ||
		s.Harmful() && s.MaxStacks < 2 && s.HasAura(content.AuraPeriodicDamage, content.AuraPeriodicLeech, content.AuraPeriodicManaLeech, content.AuraDeathItem)
}

func stacksOn(a, old *world.Aura) bool {
	return a.Spell == old.Spell && a.Spell.MaxStacks > 1 && !old.Innate && (a.Caster == old.Caster || !ownToCaster(a.Spell))
}

// rivals reports whether a spell from a caster and an aura can't both be on a unit, and which is the stronger, as cmp.Compare would.
func rivals(s *content.Spell, caster packet.GUID, old *world.Aura) (exclusive bool, order int) {
	other := old.Spell
	if old.Innate {
		return false, 0
	}
	if s.Root() == other.Root() {
		return caster == old.Caster || !ownToCaster(s), int(s.Chain.Rank) - int(other.Chain.Rank)
	}
	for _, ours := range s.Groups {
		for _, theirs := range other.Groups {
			if ours.ID == theirs.ID {
				return true, ours.Strength - theirs.Strength
			}
		}
	}
	shared := sortOf(s) & sortOf(other)
	return shared&^perCaster != 0 || shared != 0 && caster == old.Caster, 0
}

func displaces(a, old *world.Aura) bool {
	if a.Spell.Is(content.SpellPassive) && a.Source == 0 {
		return a.Spell == old.Spell && a.Item == old.Item && !old.Innate
	}
	// Parts of a spell that its area and its hit give separately.
	if a.Spell == old.Spell && a.Effects&old.Effects == 0 {
		return false
	}
	exclusive, _ := rivals(a.Spell, a.Caster, old)
	return exclusive
}

// outranked reports whether a unit has an aura that a spell can't replace.
func outranked(u *world.Unit, s *content.Spell, caster packet.GUID) bool {
	return u.Auras.FindFunc(func(old *world.Aura) bool {
		exclusive, order := rivals(s, caster, old)
		// A caster may step down its own auras, seals, aspects and harmful spells.
		return exclusive && order < 0 && (old.Caster != caster || sortOf(s)&perCaster == 0 && (!s.Harmful() || s.Root() != old.Spell.Root()))
	}) != nil
}

// The groups of diminishing returns that are not a mechanic's own. Only stuns diminish on creatures.
const (
	procStun = 32 + iota
	procRoot
	kidneyShot
	warlockFear
)

// forgetting is how long after crowd control ends a unit is as open to it as before.
const forgetting = 15 * time.Second

func (h *Hit) diminishingGroup() uint8 {
	const kidneyShotFlag, blindFlag, seduction = 0x200000, 0x1000000, 6358
	s := h.Spell
	mechanics := s.Mechanics()
	switch proc := h.Cause != nil; {
	case s.In(content.FamilyRogue, kidneyShotFlag):
		return kidneyShot
	case s.In(content.FamilyRogue, blindFlag):
		return 0
	case s.Family == content.FamilyWarlock && (s.Mechanic == content.MechanicFear || s.ID == seduction):
		return warlockFear
	case proc && mechanics&content.MechanicStun.Bit() != 0:
		return procStun
	case proc && mechanics&content.MechanicRoot.Bit() != 0:
		return procRoot
	case mechanics&content.MechanicSapped.Bit() != 0:
		return uint8(content.MechanicKnockout)
	}
	for _, m := range [...]content.Mechanic{
		content.MechanicStun, content.MechanicSleep, content.MechanicPolymorph, content.MechanicRoot, content.MechanicFear, content.MechanicCharm,
		content.MechanicSilence, content.MechanicDisarm, content.MechanicFreeze, content.MechanicKnockout, content.MechanicBanish, content.MechanicHorror,
	} {
		if mechanics&m.Bit() != 0 {
			return uint8(m)
		}
	}
	return 0
}

// diminish halves crowd control for each time in a row that its like has landed. It reports false for the fourth, which does not land.
func (h *Hit) diminish(a *world.Aura) bool {
	const most = 3
	group, u := h.diminishingGroup(), h.Target
	stun := group == uint8(content.MechanicStun) || group == procStun || group == kidneyShot
	if group == 0 || a.Duration == 0 || !stun && (u.Principal().AsPlayer() == nil || h.Caster.Principal().AsPlayer() == nil) {
		return true
	}
	count := 0
	if past := u.Magic.Diminished[group]; past.Forgets.After(h.Tx.Now()) {
		count = past.Count
	}
	if count >= most {
		return false
	}
	a.Duration, a.Group = a.Duration>>count, group
	put(&u.Magic.Diminished, group, world.Diminished{Count: count + 1, Forgets: h.Tx.Now().Add(a.Duration + forgetting)})
	return true
}

// recoverFrom starts the time to forget when crowd control ends early.
func recoverFrom(tx *world.Tx, u *world.Unit, group uint8) {
	if past, known := u.Magic.Diminished[group]; known && u.Auras.FindFunc(func(a *world.Aura) bool { return a.Group == group }) == nil {
		past.Forgets = tx.Now().Add(forgetting)
		u.Magic.Diminished[group] = past
	}
}
