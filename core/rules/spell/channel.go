package spell

import (
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// channel is what a cast keeps up while its caster channels it.
type channel struct {
	held   []held
	ground packet.GUID
	upkeep *world.Timer
}

type held struct {
	bearer packet.GUID
	aura   *world.Aura
}

// ChannelEnded is emitted when a channel has run its time, or been broken off.
type ChannelEnded struct {
	*Cast
	Broken bool
}

// Current returns a unit's cast or channel in progress, or nil.
func Current(u *world.Unit) *Cast {
	c, _ := u.Magic.Casting.(*Cast)
	return c
}

// Channelling reports whether the cast has completed and is being kept up.
func (c *Cast) Channelling() bool { return c.channel != nil }

func (c *Cast) startChannel() {
	u, d := c.Caster, c.Duration()
	c.Engine.Interrupt(c.Tx, u)
	c.channel, u.Magic.Casting, c.setbacks = new(channel), c, 0
	tell(u, &packet.ChannelStart{Spell: c.Spell.ID, Duration: uint32(d.Milliseconds())})
	beams := &packet.ChannelTargets{Caster: u.GUID, Spell: c.Spell.ID}
	for _, h := range c.Hits {
		if h.Target != u {
			beams.Targets = append(beams.Targets, h.Target.GUID)
		}
	}
	if len(beams.Targets) > 0 {
		if u.SetGUID(field.UnitChannelObject, beams.Targets[0]); c.Spell.Is(content.SpellChannelled) {
			show(c.Tx, u, beams)
		}
	} else if len(c.Objects) > 0 {
		u.SetGUID(field.UnitChannelObject, c.Objects[0].GUID)
	}
	u.SetUint(field.UnitChannelSpell, c.Spell.ID)
	c.channel.upkeep = c.Tx.Every(&u.Object, time.Second, func(*world.Tx) { c.keepUp() })
	// With nothing hit there is nothing to keep up.
	if len(c.Hits) > 0 && !slices.ContainsFunc(c.Hits, func(h *Hit) bool { return h.Miss == packet.MissNone && h.Target.GUID == c.Target }) && c.picksUnit() {
		c.endChannelIn(0)
	} else if d > 0 {
		c.endChannelIn(d)
	}
}

func (c *Cast) endChannelIn(d time.Duration) {
	c.timer.Stop()
	c.ends = c.Tx.Now().Add(d)
	c.timer = c.Tx.After(&c.Caster.Object, d, func(*world.Tx) { c.endChannel(Expired) })
}

// keepUp takes a second's cost, and breaks the channel if that can't be paid or its target has got away.
func (c *Cast) keepUp() {
	const stretch = 1.33
	s, u, target := c.Spell, c.Caster, c.Unit()
	if !c.ends.IsZero() && !c.ends.After(c.Tx.Now()) {
		return
	}
	lost := c.picksUnit() && (target == nil || !target.Alive() && !c.onTheDead() ||
		!s.Is(content.SpellAnyChannelRange) && s.Range > 0 && !u.Reaches(&target.Object, c.Modified(content.AspectRange, s.Range)*stretch))
	cost := uint32(max(s.CostPerSecond, 0))
	if lost || cost > 0 && u.Uint(purse(s)) <= cost {
		c.Engine.Interrupt(c.Tx, u)
		return
	}
	if u.SetUint(purse(s), u.Uint(purse(s))-cost); s.PowerType == int32(content.Mana) && c.Cost > 0 {
		u.Magic.ManaSpent = c.Tx.Now()
	}
}

func (c *Cast) endChannel(why Ending) {
	u := c.Caster
	if why == Expired {
		c.eachHeld(func(b Borne) { c.Engine.runTicks(b) })
	}
	if u.Magic.Casting != c {
		return // its last tick has ended it
	}
	u.Magic.Casting = nil
	c.timer.Stop()
	c.channel.upkeep.Stop()
	c.eachHeld(func(b Borne) { c.Engine.Remove(c.Tx, b.Bearer, b.Aura, why) })
	if ground := c.Tx.Object(c.channel.ground); ground != nil {
		c.Tx.Remove(ground)
	}
	u.SetGUID(field.UnitChannelObject, 0)
	u.SetUint(field.UnitChannelSpell, 0)
	tell(u, &packet.ChannelUpdate{})
	event.Emit(c.Tx.Bus(), ChannelEnded{c, why != Expired})
}

// eachHeld visits the auras that the channel keeps up: those that it gave, and those of its ground.
func (c *Cast) eachHeld(visit func(Borne)) {
	const margin = 20 // yards that a bearer may have run since the last pulse
	all := slices.Clone(c.channel.held)
	if ground := c.Tx.Object(c.channel.ground); ground != nil {
		for o := range c.Tx.ObjectsNear(ground.Position(), ground.Float(field.DynamicObjectRadius)+margin) {
			if u := o.AsUnit(); u != nil {
				all = append(all, held{u.GUID, u.Auras.FindFunc(func(a *world.Aura) bool { return a.Source == ground.GUID })})
			}
		}
	}
	for _, h := range all {
		if u := c.Tx.Object(h.bearer).AsUnit(); u != nil && h.aura != nil && !h.aura.Gone {
			visit(c.Engine.borne(c.Tx, u, h.aura))
		}
	}
}

// channelLost breaks a channel when an aura that it kept up on its chosen target, or on its caster, has been ended by something else.
func (e *Engine) channelLost(tx *world.Tx, caster *world.Unit, a *world.Aura) {
	if c := Current(caster); c != nil && c.channel != nil && slices.ContainsFunc(c.channel.held, func(h held) bool {
		return h.aura == a && (h.bearer == c.Target || h.bearer == caster.GUID || c.aims(content.AimPet))
	}) {
		e.Interrupt(tx, caster)
	}
}

// Interrupt breaks off a unit's cast or channel, if it has one.
func (e *Engine) Interrupt(tx *world.Tx, u *world.Unit) { e.breakOff(tx, &u.Magic.Casting) }

// breakOff ends the cast in one of the places of world.Magic.
func (e *Engine) breakOff(tx *world.Tx, place *any) {
	c, _ := (*place).(*Cast)
	if c == nil {
		return
	}
	if c.channel != nil {
		c.endChannel(Removed)
		show(tx, c.Caster, &packet.SpellFailedOther{Caster: c.Caster.GUID, Spell: c.Spell.ID})
		return
	}
	*place = nil
	c.timer.Stop()
	if c.Spell.GlobalCooldown > 0 {
		delete(c.Caster.Magic.Global, c.Spell.GlobalCategory)
	}
	c.fizzle(packet.CastInterrupted)
}

// StopAll ends a unit's cast, its shooting, and the spell that waits for its next swing.
func (e *Engine) StopAll(tx *world.Tx, u *world.Unit) {
	e.Interrupt(tx, u)
	e.breakOff(tx, &u.Magic.OnSwing)
	e.StopRepeating(tx, u)
}

// setBack has a blow delay a player's cast, or shorten its channel: by a second, and a fifth less each time, down to a fifth.
func (c *Cast) setBack() {
	const first, step = time.Second, time.Second / 5
	u, now := c.Caster, c.Tx.Now()
	if Chance(c.Tx, c.Modified(content.AspectPushback, 100)-100+u.Auras.Sum(content.AuraResistPushback)) || c.ends.IsZero() {
		return
	}
	delay, left := max(first-time.Duration(c.setbacks)*step, step), c.ends.Sub(now)
	if c.setbacks++; c.channel == nil {
		delay = min(delay, c.castTime-left)
		c.finishIn(left + delay)
		tell(u, &packet.SpellDelayed{Caster: u.GUID, Delay: uint32(delay.Milliseconds())})
	} else if left <= delay {
		c.Engine.Interrupt(c.Tx, u)
	} else {
		c.endChannelIn(left - delay)
		c.eachHeld(func(b Borne) { c.Engine.Prolong(c.Tx, b.Bearer, b.Aura, left-delay) })
		tell(u, &packet.ChannelUpdate{Left: uint32((left - delay).Milliseconds())})
	}
}

// Concentrate ties a channel to a game object, which clients draw it to.
func (c *Cast) Concentrate(object packet.GUID) {
	c.Focused = object
	c.Caster.SetGUID(field.UnitChannelObject, object)
}

// Gesture has a unit channel a spell at a game object for show, with none of its effects.
func (e *Engine) Gesture(tx *world.Tx, u *world.Unit, s *content.Spell, object packet.GUID) {
	c := e.newCast(tx, Order{Spell: s, Caster: u, Triggered: true})
	c.startChannel()
	c.Concentrate(object)
}

// Finish ends a unit's channel as if it had run its time.
func (e *Engine) Finish(_ *world.Tx, u *world.Unit) {
	if c := Current(u); c != nil && c.channel != nil {
		c.endChannel(Expired)
	}
}
