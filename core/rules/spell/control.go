package spell

import (
	"math"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/world"
)

// refreshControl has a unit stunned, rooted, silenced, disarmed or in a panic, as its auras say.
func (e *Engine) refreshControl(tx *world.Tx, u *world.Unit) {
	has := u.Auras.Has
	stunned, confused := has(content.AuraStun), has(content.AuraConfuse)
	feared := has(content.AuraFear) && !has(content.AuraNoFleeing)
	leaving := u.AsPlayer() != nil && u.AsPlayer().Logout.Pending()
	for flag, on := range map[uint32]bool{
		world.UnitStunned: stunned || leaving, world.UnitConfused: confused, world.UnitFleeing: feared, world.UnitDisarmed: has(content.AuraDisarm),
		world.UnitSilenced: has(content.AuraSilence, content.AuraPacifySilence), world.UnitPacified: has(content.AuraPacify, content.AuraPacifySilence),
	} {
		u.SetFlags(field.UnitFlags, flag, on)
	}
	if c := Current(u); c != nil && c.checkFree(false) != packet.CastOK && !slices.ContainsFunc(u.Auras.List(), func(a *world.Aura) bool { return a.Spell == c.Spell }) {
		e.Interrupt(tx, u)
	}
	if rooted := stunned || has(content.AuraRoot); rooted != u.Magic.Rooted {
		if u.Magic.Rooted = rooted; rooted && !u.Has(field.UnitFlags, world.UnitInFlight) {
			tx.Halt(u)
		}
		if rooted || !leaving && (u.Uint(field.UnitHealth) > 0 || u.AsPlayer() == nil) {
			move.SetMode(tx, u, move.Rooted, rooted)
		}
	}
	if panics := (feared || confused) && u.InWorld(); panics != u.Magic.Panic.Pending() {
		tx.Halt(u)
		tell(u, &packet.ClientControl{Unit: u.GUID, Steers: !panics})
		if u.Magic.Panic.Stop(); panics {
			e.StopRepeating(tx, u)
			start := u.Position()
			u.Magic.Panic = tx.Every(&u.Object, time.Second/4, func(tx *world.Tx) { stumble(tx, u, start) })
		}
	}
}

// stumble moves a feared unit away from who has scared it, and a confused one about the spot where it was.
func stumble(tx *world.Tx, u *world.Unit, start content.Position) {
	const flight, spread, straying, pausing = 15, math.Pi / 2, 4, 80
	if !u.InWorld() || Follow(tx, u) || u.Magic.Rooted {
		return
	}
	dice, speed := tx.Dice(), u.Speeds[packet.SpeedRun]
	var goal content.Position
	if fear, feared := u.Auras.Newest(content.AuraFear); feared && !u.Auras.Has(content.AuraConfuse) {
		bearing := dice.Float32() * 2 * math.Pi
		if terror := tx.Object(fear.Of.Caster); terror != nil && terror.Position().Near(u.Position(), 2*flight) {
			bearing = terror.Position().Bearing(u.Position()) + (dice.Float32()-0.5)*spread
		}
		goal = Stride(tx, u.Position(), bearing, flight)
	} else if Chance(tx, pausing) {
		return
	} else {
		goal, speed = Stride(tx, start, dice.Float32()*2*math.Pi, dice.Float32()*straying), u.Speeds[packet.SpeedWalk]
	}
	if goal.Distance(u.Position()) > 1 {
		tx.Walk(u, []content.Position{goal}, speed, nil)
	}
}

// Follow brings a unit that a spell moves up to date with its path, and reports whether it is still on its way.
func Follow(tx *world.Tx, u *world.Unit) bool {
	if u.Path == nil {
		return false
	}
	at, _ := u.Path.At(tx.Now())
	if u.Path.Left(tx.Now()) == 0 {
		u.Path = nil
	}
	if p := u.AsPlayer(); p != nil {
		move.Relocate(tx, p, at)
	} else {
		tx.Move(&u.Object, at)
	}
	return u.Path != nil
}

// feign has a unit seem dead, and its foes lose interest unless one sees through it, as it would resist a spell.
func feign(b Borne, _ world.AuraEffect) {
	tx, u := b.Tx, b.Bearer
	u.SetFlags(field.UnitDynamicFlags, looksDead, true)
	c := b.Engine.newCast(tx, Order{Spell: b.Aura.Spell, Caster: u})
	for _, foe := range u.Fight.Foes {
		if enemy := tx.Object(foe.GUID).AsCreature(); enemy != nil && u.AsPlayer() != nil && !Chance(tx, (&Hit{Cast: c, Target: &enemy.Unit}).chanceToHit()) {
			tell(u, &packet.FeignResisted{})
			return
		}
	}
	u.Magic.Feigning = true
	b.Engine.StopAttacking(tx, u)
	combat.Disengage(tx, u)
}

func stopFeigning(b Borne, _ world.AuraEffect) {
	if !b.Bearer.Auras.Has(content.AuraFeignDeath) {
		b.Bearer.Magic.Feigning = false
		b.Bearer.SetFlags(field.UnitDynamicFlags, looksDead, false)
	}
}

// drawAttention turns a creature on its taunter, which package ai then keeps it on.
func drawAttention(b Borne, _ world.AuraEffect) {
	if caster := b.Caster(); caster != nil && b.Bearer.AsCreature() != nil && b.Bearer.Fight.Victim != 0 && combat.CanAttack(b.Tx, b.Bearer, caster) {
		combat.Engage(b.Tx, caster, b.Bearer, 0)
		combat.Attack(b.Tx, b.Bearer, caster)
	}
}
