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
	e.AddEffect(Effect{Hit: leap}, content.EffectLeap)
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
func wayToCharge(c *Cast, target *world.Unit) (way []content.Position) {
	const detour = 2.5
	from, there := c.Caster.Position(), target.Position()
	gap := min(combat.Reach(c.Caster, target)/2, from.Distance(there)/2)
	goal := there.Ahead(there.Bearing(from), gap)
	points, complete := c.Tx.Terrain().Path(c.Tx.MapID(), from.Point(), goal.Point(), terrain.Walk|terrain.Swim)
	var yards float32
	for _, point := range points {
		way = append(way, content.PositionAt(point, 0))
		yards, from = yards+from.Distance(way[len(way)-1]), way[len(way)-1]
	}
	if !complete && from.Distance(there) > combat.Reach(c.Caster, target) || yards > min(max(c.Spell.Range, 25)*detour, world.LongestWalk) {
		return nil
	}
	return way
}

func canCharge(c *Cast, _ int) packet.CastRefusal {
	switch target := c.Unit(); {
	case c.Caster.Magic.Rooted:
		return packet.CastRooted
	case target != nil && target != c.Caster && wayToCharge(c, target) == nil:
		return packet.CastNoPath
	}
	return packet.CastOK
}

func charge(h *Hit, _ int) {
	const speed, step = 24, time.Second / 10
	u, way := h.Caster, wayToCharge(h.Cast, h.Target)
	if h.Target == u || len(way) == 0 {
		return
	}
	facing := way[len(way)-1].Bearing(h.Target.Position())
	h.Tx.Halt(u)
	h.Tx.Walk(u, way, speed, &facing)
	if path := u.Path; u.AsPlayer() != nil {
		move.AllowLeap(u.AsPlayer(), h.Spell.Range)
		var timer *world.Timer
		timer = h.Tx.Every(&u.Object, step, func(tx *world.Tx) {
			if u.Path != path || !Follow(tx, u) {
				timer.Stop()
			}
		})
	}
	if combat.CanAttack(h.Tx, u, h.Target) {
		combat.Attack(h.Tx, u, h.Target)
	}
}

// knockBack takes its speeds from the data in tenths of a yard a second. A creature lands where a player would.
func knockBack(h *Hit, i int) {
	const gravity = 19.29
	u, along, up := h.Target, float32(h.Effect(i).Misc)/10, h.Amount(i, h.Target)/10
	bearing := h.origin().Position().Bearing(u.Position())
	if u == h.Caster {
		bearing = u.Position().O + math.Pi
	}
	if u.Magic.Rooted || u.Has(field.UnitFlags, world.UnitInFlight) {
		return
	}
	h.Engine.Interrupt(h.Tx, u)
	if p := u.AsPlayer(); p != nil && p.Path == nil {
		move.KnockBack(p, bearing, along, up)
	} else if to := Stride(h.Tx, u.Position(), bearing, along*2*up/gravity); p == nil && to.Distance(u.Position()) > 1 {
		h.Tx.Halt(u)
		h.Tx.Walk(u, []content.Position{to}, max(along, 1), nil)
	}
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
