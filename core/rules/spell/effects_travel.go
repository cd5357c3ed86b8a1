package spell

import (
	"math"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/terrain"
	"github.com/castellan-server/castellan/core/world"
)

// addTravel adds the effects that move units.
func (e *Engine) addTravel() {
	e.AddEffect(Effect{Check: knowsWhere, Hit: func(h *Hit, _ int) { h.send(h.Place) }}, content.EffectTeleport)
	e.AddEffect(Effect{Check: canLeap, Hit: leap}, content.EffectLeap)
	e.AddEffect(Effect{Hit: pull}, content.EffectPullToCaster)
	e.AddEffect(Effect{Check: canCharge, Hit: charge}, content.EffectCharge)
	e.AddEffect(Effect{Hit: knockBack}, content.EffectKnockBack)
	e.AddEffect(Effect{Hit: bind}, content.EffectBind)
	e.AddEffect(Effect{Check: hearthReady, Once: unstick}, content.EffectStuck)
}

func knowsWhere(c *Cast, i int) packet.CastRefusal {
	if c.Effect(i).Aims(content.AimStoredPlace) && c.Spell.Place == nil {
		return packet.CastSpellUnavailable
	}
	return packet.CastOK
}

// send teleports the target once the rest of the spell has landed. A creature stays in its map.
func (h *Hit) send(to content.Location) {
	u := h.Target
	if p := u.AsPlayer(); p != nil {
		h.Tx.After(&p.Object, 0, func(tx *world.Tx) {
			if err := move.Teleport(tx, p, to); err != nil {
				tx.Log().WithError(err).Warnf("Spell %d leads nowhere", h.Spell.ID)
			}
		})
	} else if to.Map == h.Tx.MapID() && to.Valid() {
		Displace(h.Tx, u, to.Position)
	}
}

// Displace puts a creature somewhere else in its map at once.
func Displace(tx *world.Tx, u *world.Unit, to content.Position) {
	tx.Halt(u)
	info := u.MoveInfo(tx)
	info.Position = world.Wire(to)
	show(tx, u, &packet.MoveRelay{Op: packet.MsgMoveTeleport, Mover: u.GUID, Info: info})
	tx.Move(&u.Object, to)
}

// hop moves a unit a short way, without ending its fights.
func hop(tx *world.Tx, u *world.Unit, to content.Position) {
	if p := u.AsPlayer(); p != nil {
		move.Shift(tx, p, to)
	} else {
		Displace(tx, u, to)
	}
}

func canLeap(c *Cast, _ int) packet.CastRefusal {
	if p := c.Player(); p != nil && move.Penned(c.Tx, p) {
		return packet.CastTryAgain
	}
	return packet.CastOK
}

func leap(h *Hit, i int) {
	to := h.Place.Position
	if from := h.Target.Position(); !h.hasPlace {
		to = Stride(h.Tx, from, from.O, h.Radius(i))
	}
	hop(h.Tx, h.Target, to)
}

func pull(h *Hit, i int) {
	from := h.Caster.Position()
	to := Stride(h.Tx, from, from.O, h.Radius(i))
	to.O = to.Bearing(from)
	hop(h.Tx, h.Target, to)
}

// wayToCharge returns the way to a target's edge, or nil if there is none that is fairly straight.
func wayToCharge(tx *world.Tx, u, target *world.Unit, reach float32) (way []content.Position) {
	const detour = 2.5
	from, there := u.Position(), target.Position()
	gap := min(combat.Reach(u, target)/2, from.Distance(there)/2)
	goal := there.Ahead(there.Bearing(from), gap)
	points, complete := tx.Terrain().Path(tx.MapID(), from.Point(), goal.Point(), terrain.Walk|terrain.Swim)
	var yards float32
	for _, point := range points {
		way = append(way, content.PositionAt(point, 0))
		yards, from = yards+from.Distance(way[len(way)-1]), way[len(way)-1]
	}
	if !complete && from.Distance(there) > combat.Reach(u, target) || yards > min(max(reach, 25)*detour, world.LongestWalk) {
		return nil
	}
	return way
}

func canCharge(c *Cast, _ int) packet.CastRefusal {
	switch target := c.Unit(); {
	case c.Caster.Magic.Rooted:
		return packet.CastRooted
	case target != nil && target != c.Caster && wayToCharge(c.Tx, c.Caster, target, c.Spell.Range) == nil:
		return packet.CastNoPath
	}
	return packet.CastOK
}

func charge(h *Hit, _ int) {
	if Rush(h.Tx, h.Caster, h.Target, h.Spell.Range) && combat.CanAttack(h.Tx, h.Caster, h.Target) {
		combat.Attack(h.Tx, h.Caster, h.Target)
	}
}

// Rush has a unit charge at another within so many yards, and reports whether there is a way.
func Rush(tx *world.Tx, u, target *world.Unit, reach float32) bool {
	const speed, step = 24, time.Second / 10
	way := wayToCharge(tx, u, target, reach)
	if target == u || len(way) == 0 {
		return false
	}
	facing := way[len(way)-1].Bearing(target.Position())
	tx.Halt(u)
	tx.Walk(u, way, speed, &facing)
	if path := u.Path; u.AsPlayer() != nil {
		move.AllowLeap(u.AsPlayer(), reach)
		var timer *world.Timer
		timer = tx.Every(&u.Object, step, func(tx *world.Tx) {
			if u.Path != path || !Follow(tx, u) {
				timer.Stop()
			}
		})
	}
	return true
}

// knockBack takes its speeds from the data in tenths of a yard a second.
func knockBack(h *Hit, i int) {
	bearing := h.origin().Position().Bearing(h.Target.Position())
	if h.Target == h.Caster {
		bearing = h.Target.Position().O + math.Pi
	}
	h.Engine.Throw(h.Tx, h.Target, bearing, float32(h.Effect(i).Misc)/10, h.Amount(i, h.Target)/10)
}

// Throw knocks a unit back, at speeds in yards a second, and reports whether it moves. A creature lands where a player would.
func (e *Engine) Throw(tx *world.Tx, u *world.Unit, bearing, along, up float32) bool {
	const gravity = 19.29
	if u.Magic.Rooted || u.Has(field.UnitFlags, world.UnitInFlight) {
		return false
	}
	e.Interrupt(tx, u)
	if p := u.AsPlayer(); p != nil && p.Path == nil {
		move.KnockBack(p, bearing, along, up)
	} else if to := Stride(tx, u.Position(), bearing, min(along*2*up/gravity, world.LongestWalk)); p == nil && to.Distance(u.Position()) > 1 {
		tx.Halt(u)
		tx.Walk(u, []content.Position{to}, max(along, 1), nil)
	} else {
		return false
	}
	return true
}

func bind(h *Hit, _ int) {
	if p := h.Target.AsPlayer(); p != nil {
		p.Home, p.HomeArea = p.Location(), p.Area
		character.SendHome(p)
		p.Send(&packet.HomeSet{Innkeeper: h.Caster.GUID, Area: p.HomeArea})
	}
}

const hearthstone = 8690

func hearthReady(c *Cast, _ int) packet.CastRefusal {
	if s := c.Tx.Content().Spells[hearthstone]; s == nil || !c.Engine.newCast(c.Tx, Order{Spell: s, Caster: c.Caster}).ready() {
		return packet.CastNotReady
	}
	return packet.CastOK
}

// unstick takes a player home, at the price of its hearthstone's cooldown.
func unstick(c *Cast, _ int) {
	const stone = 6948
	if s := c.Tx.Content().Spells[hearthstone]; c.Trigger(c.Caster, hearthstone) == packet.CastOK {
		coolDown(c.Tx, c.Caster, s, coolingOf(s, c.Tx.Content().ItemTemplates[stone]))
		tell(c.Caster, &packet.CooldownEvent{Spell: hearthstone, Unit: c.Caster.GUID})
	}
}
