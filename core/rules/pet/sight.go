package pet

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

func (s *Service) addSight() {
	const eagleEye, farSight, mindVision = 6197, 6196, 2096
	s.spells.AddEffect(spell.Effect{Once: func(c *spell.Cast, _ int) { lookAt(c.Tx, c.Player(), c.Spell, c.Place.Position, c.Duration()) }}, content.EffectFarSight)
	s.spells.AddAura(spell.AuraRule{
		Begin: func(b spell.Borne, _ world.AuraEffect) {
			at := b.Bearer.Position()
			lookAt(b.Tx, b.Bearer.AsPlayer(), b.Aura.Spell, at.Ahead(at.O, b.Tx.Sight()), b.Aura.Duration)
		},
		End: func(b spell.Borne, _ world.AuraEffect) { lookAway(b.Tx, b.Bearer.AsPlayer(), b.Aura.Spell) },
	}, content.AuraFarSight)
	s.spells.AddAura(spell.AuraRule{
		Begin: func(b spell.Borne, _ world.AuraEffect) {
			if p := b.Tx.Object(b.Aura.Caster).AsPlayer(); p != nil && b.Bearer != &p.Unit {
				b.Tx.LookFrom(p, &b.Bearer.Object)
			}
		},
		End: func(b spell.Borne, _ world.AuraEffect) {
			if p := b.Tx.Object(b.Aura.Caster).AsPlayer(); p != nil && p.Eye() == &b.Bearer.Object {
				b.Tx.LookFrom(p, nil)
			}
		},
	}, content.AuraBindSight)
	s.spells.AddScript(spell.Script{End: s.endWithAura}, eagleEye, farSight, mindVision)
}

// lookAt has a player, which may be nil, look from a place for a time.
func lookAt(tx *world.Tx, p *world.Player, by *content.Spell, at content.Position, d time.Duration) {
	const focusOfSight = 2 // a kind of ground
	if p == nil || !p.InWorld() || !at.Valid() {
		return
	}
	lookAway(tx, p, by)
	eye := &tx.NewGround(p.GUID, by.ID, at, 0, focusOfSight).Object
	tx.Add(eye)
	if tx.LookFrom(p, eye); d > 0 {
		tx.After(eye, d, func(tx *world.Tx) { tx.Remove(eye) })
	}
}

func lookAway(tx *world.Tx, p *world.Player, by *content.Spell) {
	if p != nil && p.Eye() != nil && p.Eye().AsUnit() == nil && p.Eye().Uint(field.DynamicObjectSpellID) == by.ID {
		tx.Remove(p.Eye())
	}
}

// endChannel takes away the far sight, or the possessed summon, that a channel has kept up.
func endChannel(e spell.ChannelEnded) {
	lookAway(e.Tx, e.Player(), e.Spell)
	if _, possesses := e.Spell.Effect(content.EffectSummonPossessed); possesses {
		for _, c := range Minions(e.Tx, e.Caster) {
			if c.Uint(field.UnitCreatedBySpell) == e.Spell.ID {
				spawn.Despawn(e.Tx, c, 0)
			}
		}
	}
}
