package pet

import (
	"cmp"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

const (
	tameBeast, tamingDone, tameAtOnce = 1515, 13535, 13481
	// leaveMaster is what a beast that was tamed with a rod casts when its time is up.
	leaveMaster = 19614
)

// rods gives, for the channel of each taming quest's rod, the charm that it ends in.
var rods = map[uint32]uint32{
	19548: 19597, 19674: 19677, 19687: 19676, 19688: 19678, 19689: 19679, 19692: 19680,
	19693: 19684, 19694: 19681, 19696: 19682, 19697: 19683, 19699: 19685, 19700: 19686,
}

func (s *Service) addTaming() {
	check := func(c *spell.Cast) packet.CastRefusal {
		return refusalOf(c, WhyUntameable(c.Caster, c.Tx.Object(c.Target).AsCreature()))
	}
	s.spells.AddEffect(spell.Effect{
		Check: func(c *spell.Cast, _ int) packet.CastRefusal { return check(c) },
		Once:  func(c *spell.Cast, _ int) { s.Tame(c.Tx, c.Player(), c.Unit().AsCreature()) },
	}, content.EffectTame)
	s.spells.AddScript(spell.Script{Check: check}, tameBeast)
	s.spells.AddScript(spell.Script{Launch: soon(func(c *spell.Cast) { c.Trigger(c.Unit(), tameAtOnce) })}, tamingDone)
	s.spells.AddScript(spell.Script{Launch: soon(func(c *spell.Cast) {
		if beast := c.Caster.AsCreature(); beast != nil {
			spawn.Despawn(c.Tx, beast, 0)
		}
	})}, leaveMaster)
	for rod, charm := range rods {
		s.spells.AddScript(spell.Script{Check: hasNoMinion, End: func(b spell.Borne) {
			if b.Why == spell.Expired {
				b.Trigger(b.Caster(), b.Bearer, charm)
			}
		}}, rod)
	}

	s.spells.AddEffect(spell.Effect{Hit: func(h *spell.Hit, i int) {
		if c := Of(h.Caster); c != nil && c.Alive() {
			h.Log(i, packet.EffectLogEntry{Target: c.GUID})
			s.dismiss(h.Tx, c, world.PetDismissed)
		}
	}}, content.EffectDismissPet)
	s.spells.AddEffect(spell.Effect{Check: mayRevive, Once: s.revive}, content.EffectRevivePet)
}

// soon puts off what would break the channel or the aura whose tick has cast a spell.
func soon(job func(*spell.Cast)) func(*spell.Cast) {
	return func(c *spell.Cast) {
		caster := c.Caster.GUID
		c.Tx.After(nil, 0, func(tx *world.Tx) {
			if tx.Object(caster).AsUnit() == c.Caster {
				job(c)
			}
		})
	}
}

// refusalOf tells a player the reason, unless that is zero, which is none.
func refusalOf(c *spell.Cast, reason packet.TameRefusal) packet.CastRefusal {
	if reason == 0 {
		return packet.CastOK
	}
	if p := c.Player(); p != nil {
		p.Send(&packet.TameFailure{Reason: reason})
	}
	return packet.CastDontReport
}

// WhyUntameable returns why a unit can't tame a creature, which may be nil, or zero if it can.
func WhyUntameable(tamer *world.Unit, c *world.Creature) packet.TameRefusal {
	switch p := tamer.AsPlayer(); {
	case p == nil || p.Class != content.Hunter:
		return packet.TameWrongClass
	case c == nil || !c.Alive():
		return packet.TameInvalid
	case c.Minion != nil:
		return packet.TameOwned
	case c.Template.Type != content.Beast || c.Template.Family == 0 || c.Template.StaticFlags&content.CreatureTameable == 0:
		return packet.TameUntameable
	case c.Level() > p.Level():
		return packet.TameTooHigh
	case p.Pet() != nil || p.GUIDAt(field.UnitCharm) != 0:
		return packet.TameOtherSummon
	case ownBeast(p) != nil:
		return packet.TameTooMany
	}
	return 0
}

// Tame makes a wild creature, which WhyUntameable has passed, a hunter's pet.
func (s *Service) Tame(tx *world.Tx, p *world.Player, wild *world.Creature) *world.Creature {
	const startingLoyalty = 1000
	catalog := tx.Content()
	pet := s.newPet(tx, wild.Template, wild.Level(), tameAtOnce)
	pet.Tamed, pet.Display, pet.Name = true, wild.Uint(field.UnitNativeDisplayID), cmp.Or(catalog.PetFamilyOf(wild.Template).Name, pet.Name)
	pet.Happiness, pet.Loyalty, pet.LoyaltyPoints = moodSpan/2, 1, startingLoyalty
	p.Retinue.Pets = append(p.Retinue.Pets, pet)
	spawn.Despawn(tx, wild, 0)
	// A passive is never seen cast, so it is learned at once.
	for _, button := range pet.Spells {
		if lesson := catalog.PetLessons[button.Action()]; lesson != 0 && button.Kind() == packet.PetPlainSpell {
			skill.Learn(tx, p, lesson)
		}
	}
	return s.bring(tx, &p.Unit, pet, wild.Position(), 0)
}

func mayCall(c *spell.Cast) packet.CastRefusal {
	switch p := c.Player(); {
	case p == nil || ownBeast(p) == nil:
		return refusalOf(c, packet.TameNoPet)
	case dead(ownBeast(p)):
		return refusalOf(c, packet.TamePetDead)
	}
	return hasNoMinion(c)
}

func dead(pet *world.Pet) bool {
	if pet.Body != nil {
		return !pet.Body.Alive()
	}
	return pet.Health == 0
}

func mayRevive(c *spell.Cast, _ int) packet.CastRefusal {
	switch p := c.Player(); {
	case p == nil || ownBeast(p) == nil:
		return packet.CastNoPet
	case !dead(ownBeast(p)):
		return refusalOf(c, packet.TamePetNotDead)
	case ownBeast(p).Body == nil:
		return hasNoMinion(c)
	}
	return packet.CastOK
}

// revive works whether or not the corpse is still there.
func (s *Service) revive(cast *spell.Cast, i int) {
	pet := ownBeast(cast.Player())
	if pet.Body != nil {
		s.dismiss(cast.Tx, pet.Body, world.PetDismissed)
	}
	if c := s.bring(cast.Tx, cast.Caster, pet, beside(cast.Tx, cast.Caster), 0); c != nil {
		c.SetHealth(max(uint32(float32(c.Uint(field.UnitMaxHealth))*cast.Amount(i, &c.Unit)/100), 1))
	}
}
