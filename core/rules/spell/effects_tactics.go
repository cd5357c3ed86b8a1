package spell

import (
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/world"
)

// addTactics adds the effects that change a fight by other means than damage.
func (e *Engine) addTactics() {
	e.AddEffect(Effect{Hit: func(h *Hit, i int) { h.Trigger(h.Target, h.Effect(i).Trigger) }}, content.EffectTriggerSpell)
	e.AddEffect(Effect{Once: triggerAtPlace}, content.EffectTriggerMissile)
	e.AddEffect(Effect{Check: hasDispellable, Hit: dispel}, content.EffectDispel)
	e.AddEffect(Effect{Hit: dispelMechanic}, content.EffectDispelMechanic)
	e.AddEffect(Effect{Hit: interrupt}, content.EffectInterrupt)
	e.AddEffect(Effect{Hit: threaten}, content.EffectThreat)
	e.AddEffect(Effect{Hit: scaleThreat}, content.EffectThreatPercent)
	e.AddEffect(Effect{Hit: taunt}, content.EffectTaunt)
	e.AddEffect(Effect{Hit: vanish}, content.EffectSanctuary)
	e.AddEffect(Effect{Hit: distract}, content.EffectDistract)
	e.AddEffect(Effect{Hit: giveCombo}, content.EffectComboPoints)
	e.AddEffect(Effect{Once: startAttack}, content.EffectAttack)
}

func triggerAtPlace(c *Cast, i int) {
	order := triggered(c.Tx, c.Caster, nil, c.Effect(i).Trigger, nil)
	order.At, order.From, order.Wild = &c.Place.Position, c.From, c.Wild
	c.Engine.Cast(c.Tx, order)
}

// dispellable lists the auras that a dispel may take: harmful ones from a friend, and helpful ones from an enemy.
func dispellable(c *Cast, i int, u *world.Unit) []*world.Aura {
	kind, friend := uint8(c.Effect(i).Misc), combat.IsFriend(c.Tx, c.Caster, u)
	return slices.DeleteFunc(slices.Clone(u.Auras.List()), func(a *world.Aura) bool {
		own := a.Spell.Dispel
		fits := own == kind || kind == content.DispelAll && own >= content.DispelMagic && own <= content.DispelPoison
		return !fits || a.Innate || own <= content.DispelPoison && Harms(a) != friend
	})
}

// hasDispellable keeps a spell that does nothing else from being wasted.
func hasDispellable(c *Cast, _ int) packet.CastRefusal {
	u := c.Unit()
	if u == nil || c.Triggered || !c.picksUnit() {
		return packet.CastOK
	}
	for i, e := range c.Spell.Effects {
		if e.Kind != 0 && (e.Kind != content.EffectDispel || len(dispellable(c, i, u)) > 0) {
			return packet.CastOK
		}
	}
	return packet.CastNothingToDispel
}

func dispel(h *Hit, i int) {
	tx, u := h.Tx, h.Target
	done, failed := &packet.DispelLog{Target: u.GUID, Caster: h.Caster.GUID}, &packet.DispelFailed{Caster: h.Caster.GUID, Target: u.GUID}
	for range max(int(h.Amount(i, u)), 1) {
		auras := dispellable(h.Cast, i, u)
		if len(auras) == 0 {
			break
		}
		a := auras[tx.Dice().IntN(len(auras))]
		if caster := tx.Object(a.Caster).AsUnit(); caster != nil && Chance(tx, caster.Modified(a.Spell, content.AspectDispelResistance, 0)) {
			failed.Spells = append(failed.Spells, a.Spell.ID)
			continue
		}
		done.Spells = append(done.Spells, a.Spell.ID)
		h.Engine.Unstack(tx, u, a, Dispelled)
	}
	if h.Dispelled += len(done.Spells); len(done.Spells) > 0 {
		show(tx, h.Caster, done)
		h.Log(i, packet.EffectLogEntry{Target: u.GUID})
	}
	if len(failed.Spells) > 0 {
		show(tx, h.Caster, failed)
	}
}

func dispelMechanic(h *Hit, i int) {
	h.Engine.RemoveAuras(h.Tx, h.Target, func(a *world.Aura) bool { return a.Spell.Mechanics()&content.Mechanic(h.Effect(i).Misc).Bit() != 0 })
}

func interrupt(h *Hit, i int) {
	c := Current(h.Target)
	if c == nil || c.Spell.StoppedBy != content.StoppedBySilence || Chance(h.Tx, resistsMechanic(h.Target, content.MechanicInterrupt)) {
		return
	}
	if creature := h.Target.AsCreature(); creature != nil && creature.Template.ImmuneMechanics&content.MechanicInterrupt.Bit() != 0 {
		return
	}
	h.Engine.Interrupt(h.Tx, h.Target)
	lockSchool(h.Tx, h.Target, c.Spell.School, h.Duration())
	h.Log(i, packet.EffectLogEntry{Target: h.Target.GUID, Spell: c.Spell.ID})
}

func threaten(h *Hit, i int) {
	if threat := threatOf(h.Caster, h.Spell, h.Amount(i, h.Target)); combat.CanAttack(h.Tx, h.Caster, h.Target) {
		combat.Engage(h.Tx, h.Caster, h.Target, threat)
	}
}

// scaleThreat changes the threat that the target is to the caster.
func scaleThreat(h *Hit, i int) {
	if foe := h.Caster.Fight.With(h.Target.GUID); foe != nil {
		foe.Threat *= max(100+h.Amount(i, h.Target), 0) / 100
	}
}

// taunt makes the caster as much of a threat as the greatest.
func taunt(h *Hit, _ int) {
	if own := h.Target.Fight.With(h.Caster.GUID); own != nil {
		for _, foe := range h.Target.Fight.Foes {
			own.Threat = max(own.Threat, foe.Threat)
		}
	}
}

func vanish(h *Hit, _ int) {
	h.Engine.StopAttacking(h.Tx, h.Target)
	combat.Disengage(h.Tx, h.Target)
}

// distract has a creature at peace stand and look at a place for a time.
func distract(h *Hit, i int) {
	if c := h.Target.AsCreature(); c != nil && !c.InCombat() {
		h.Tx.Halt(&c.Unit)
		at := c.Position()
		at.O = at.Bearing(h.Place.Position)
		h.Tx.Move(&c.Object, at)
		h.Tx.Walk(&c.Unit, []content.Position{at.Ahead(at.O, 0.1)}, c.Speeds[packet.SpeedWalk], &at.O)
		c.Mind.RestUntil = h.Tx.Now().Add(time.Duration(h.Amount(i, h.Target)) * time.Second)
	}
}

func giveCombo(h *Hit, i int) {
	if p := h.Player(); p != nil && h.Target != h.Caster {
		AddCombo(p, h.Target.GUID, uint8(h.Amount(i, h.Target)))
	}
}

func startAttack(c *Cast, _ int) {
	if victim := c.Unit(); combat.CanAttack(c.Tx, c.Caster, victim) {
		combat.Attack(c.Tx, c.Caster, victim)
	}
}
