// Package hazard owns the harm that the surroundings do to players: falls, drowning, the open sea and
// lava. Its functions run in the player's map.
package hazard

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/terrain"
	"github.com/castellan-server/castellan/core/world"
)

const (
	tick = 2 * time.Second
	// refill is how many times faster a gauge fills than it drains.
	refill = 10
	// headHeight is how deep, in yards, a player must be to be under water.
	headHeight = 2
	// A fall of safeFall yards does no harm. Each further yard takes fallShare of a player's health.
	safeFall, fallShare, fallAllowance = 14.57, 0.018, 0.2426
)

// Listen has falls and liquids harm players.
func Listen(bus *event.Bus) {
	event.On(bus, fall)
	event.On(bus, func(e move.Departing) { e.Player.Peril.Falling = false })
	event.On(bus, func(e character.Entered) {
		if p := e.Player; e.Login {
			e.Tx.Every(&p.Object, tick, func(tx *world.Tx) { soak(tx, p) })
		}
	})
}

func exposed(p *world.Player) bool { return p.InWorld() && p.Alive() && !p.InGMMode() && p.Path == nil }

func harm(tx *world.Tx, p *world.Player, kind packet.Harm, amount uint32) {
	if amount > 0 && p.Alive() {
		tx.Broadcast(&p.Object, &packet.HarmLog{Victim: p.GUID, Kind: kind, Damage: amount}, world.Everyone)
		combat.Damage(tx, nil, &p.Unit, amount)
	}
}

func fall(e move.Stepped) {
	p, peril, z := e.Player, &e.Player.Peril, e.Player.Position().Z
	switch aloft := p.Motion.Flags&(packet.MoveJumping|packet.MoveFallingFar) != 0; {
	case e.Op == packet.MsgMoveFallLand:
		drop, whole := peril.Apex-z-p.Auras.Sum(content.AuraSafeFall), float32(p.Uint(field.UnitMaxHealth))
		if peril.Falling && drop >= safeFall && exposed(p) && !p.Auras.Has(content.AuraSlowFall, content.AuraHover) && !combat.Immune(&p.Unit, content.Physical) &&
			p.Motion.Flags&(packet.MoveSwimming|packet.MoveOnTransport) == 0 {
			harm(e.Tx, p, packet.HarmFalling, uint32(min((fallShare*drop-fallAllowance)*e.Tx.Settings().RateFallDamage, 1)*whole))
		}
		peril.Falling = false
	case !aloft || e.Op == packet.CMsgMoveFallReset:
		peril.Falling = false
	case peril.Falling:
		peril.Apex = max(peril.Apex, z)
	default:
		peril.Falling, peril.Apex = true, max(e.From.Z, z)
	}
}

func soak(tx *world.Tx, p *world.Player) {
	var (
		liquid terrain.Liquid
		depth  float32
	)
	if at := p.Position(); exposed(p) && p.Motion.Flags&packet.MoveOnTransport == 0 {
		if found, wet := tx.Terrain().Liquid(p.Map, at.Point()); wet && found.Surface > at.Z {
			liquid, depth = found, found.Surface-at.Z
		}
	}
	rates := tx.Settings()
	gauge(tx, p, packet.GaugeFatigue, rates.Fatigue, liquid.Kind&terrain.Deep != 0, packet.HarmFatigue)
	gauge(tx, p, packet.GaugeBreath, time.Duration(float64(rates.Breath)*float64(p.Auras.Factor(content.AuraBreath))),
		depth > headHeight && !p.Auras.Has(content.AuraWaterBreathing), packet.HarmDrowning)
	if liquid.Kind&terrain.Magma != 0 {
		least := rates.LeastLavaDamage
		harm(tx, p, packet.HarmLava, least+tx.Dice().Uint32N(max(rates.MostLavaDamage, least)-least+1))
	}
}

// gauge moves one of a player's gauges on by a tick. An empty one costs a fifth of its health each time.
func gauge(tx *world.Tx, p *world.Player, g packet.Gauge, whole time.Duration, draining bool, kind packet.Harm) {
	spent, was := &p.Peril.Spent[g], p.Peril.Draining[g]
	shown := was || *spent > 0
	if was {
		*spent = min(*spent+tick, whole)
	} else {
		*spent = max(*spent-refill*tick, 0)
	}
	p.Peril.Draining[g] = draining
	start := &packet.StartGauge{Gauge: g, Left: uint32((whole - *spent).Milliseconds()), Whole: uint32(whole.Milliseconds()), Rate: refill}
	switch {
	case draining && !was:
		start.Rate = -1
		p.Send(start)
	case draining && *spent == whole:
		harm(tx, p, kind, p.Uint(field.UnitMaxHealth)/5+tx.Dice().Uint32N(uint32(p.Level())))
	case draining:
	case was:
		p.Send(start)
	case shown && *spent == 0:
		p.Send(&packet.StopGauge{Gauge: g})
	}
}
