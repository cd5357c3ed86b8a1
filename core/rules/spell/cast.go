package spell

import (
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

// Order asks for a cast.
type Order struct {
	Spell  *content.Spell
	Caster *world.Unit
	// From is the game object that casts, if one does. Caster is then its owner or, if it has none and so is
	// Wild, whoever set it off.
	From *world.Object
	Wild bool

	Target     packet.GUID // a unit or a game object; if zero, the spell's aims choose
	TargetItem packet.GUID
	At         *content.Position
	Item       packet.GUID // that is being used
	Asked      uint32      // the rank that a client named, and waits to hear of

	// Triggered makes it instant and free, and skips the checks of the caster and of range.
	Triggered bool
	// Cause is the aura's or the item's spell that has set it off, if any has.
	Cause *content.Spell
	// Amounts, by effect, take the place of the spell's own.
	Amounts map[int]float32

	// lent are the modifiers that the cast which set it off has used up. They count for it too.
	lent []*world.Aura
}

// Cast is a spell from its beginning until it has landed.
type Cast struct {
	Order
	Engine *Engine
	Tx     *world.Tx

	// Source and Place are the centres that the aims chose. Objects are the game objects.
	Source  content.Position
	Place   content.Location
	Objects []*world.GameObject
	Hits    []*Hit
	Combo   uint8 // the points that it spends
	Cost    uint32

	// ItemEntry is the kind of item that is being used, which may since be used up.
	ItemEntry uint32
	// Focused is the game object that a channel is concentrated on.
	Focused packet.GUID

	completing bool
	hasPlace   bool
	scripts    []*Script
	castTime   time.Duration
	ends       time.Time
	timer      *world.Timer
	setbacks   int
	spent      []*world.Aura // the modifiers that it takes a charge of
	logs       []packet.EffectLog
	logged     int // the effect that the last of them is for
	channel    *channel
}

// Completed is emitted when a cast has been paid for and launched. Its missiles may still be on their way.
type Completed struct{ *Cast }

// Unit returns the unit that the cast is aimed at, or nil.
func (c *Cast) Unit() *world.Unit { return c.Tx.Object(c.Target).AsUnit() }

// Player returns the caster, if that is a player.
func (c *Cast) Player() *world.Player { return c.Caster.AsPlayer() }

// AimedItem returns the caster's item that the cast is aimed at, or nil. One in the bank is out of reach.
func (c *Cast) AimedItem() *world.Item {
	if p := c.Player(); p != nil && c.TargetItem != 0 {
		if it := p.Goods.ByGUID(c.TargetItem); it != nil && !it.Place.Banked() {
			return it
		}
	}
	return nil
}

// Completing reports whether a check is the last before the cast completes, and so the one to roll for failure in.
func (c *Cast) Completing() bool { return c.completing || c.castTime == 0 }

// Effect returns one of the spell's effects.
func (c *Cast) Effect(i int) *content.Effect { return &c.Spell.Effects[i] }

// Modified returns an aspect of the spell with the caster's modifiers.
func (c *Cast) Modified(aspect content.Aspect, value float32) float32 {
	if c.Wild {
		return value
	}
	return c.Caster.Modified(c.Spell, aspect, value, c.spent...)
}

// Hand returns the hand whose weapon the spell uses.
func (c *Cast) Hand() world.Hand {
	switch s := c.Spell; {
	case s.Defence == content.AsRanged, s.Is(content.SpellRepeats):
		return world.RangedHand
	case s.Is(content.SpellNeedsOffHand):
		return world.OffHand
	}
	return world.MainHand
}

// School returns the spell's school, which for a wand is the wand's.
func (c *Cast) School() content.School {
	if weapon := stats.WeaponOf(c.Caster, world.RangedHand); weapon != nil && c.Spell.Is(content.SpellRepeats) {
		return min(content.School(weapon.Template.Damage[0].School), content.SchoolCount-1)
	}
	return c.Spell.School
}

func (c *Cast) origin() *world.Object {
	if c.From != nil {
		return c.From
	}
	return &c.Caster.Object
}

// Trigger has a unit cast a spell at once and for free. Amounts take the place of those of its first effects.
// The target may be nil.
func (e *Engine) Trigger(tx *world.Tx, caster, target *world.Unit, spell uint32, amounts ...float32) packet.CastRefusal {
	return e.Cast(tx, triggered(tx, caster, target, spell, amounts))
}

func triggered(tx *world.Tx, caster, target *world.Unit, spell uint32, amounts []float32) Order {
	order := Order{Spell: tx.Content().Spells[spell], Caster: caster, Triggered: true}
	if target != nil {
		order.Target = target.GUID
	}
	if len(amounts) > 0 {
		order.Amounts = make(map[int]float32)
	}
	for i, amount := range amounts {
		order.Amounts[i] = amount
	}
	return order
}

// Trigger is Engine.Trigger for a spell that follows from this one.
func (c *Cast) Trigger(target *world.Unit, spell uint32, amounts ...float32) packet.CastRefusal {
	order := triggered(c.Tx, c.Caster, target, spell, amounts)
	order.From, order.Wild, order.Cause = c.From, c.Wild, c.Cause
	order.lent = slices.DeleteFunc(slices.Clone(c.spent), func(a *world.Aura) bool { return !a.Gone })
	return c.Engine.Cast(c.Tx, order)
}

// deepest bounds how many casts of one unit may set each other off, since the data has cycles.
const deepest = 12

// Cast begins a cast, and returns why it can't be, if that is so. A player is told of what it asked for itself.
func (e *Engine) Cast(tx *world.Tx, order Order) packet.CastRefusal {
	if order.Spell == nil || order.Caster == nil || !order.Caster.InWorld() || order.Caster.Magic.Depth >= deepest {
		return packet.CastSpellUnavailable
	}
	order.Caster.Magic.Depth++
	defer func() { order.Caster.Magic.Depth-- }()

	c := e.newCast(tx, order)
	c.takeAim()
	c.Cost, c.castTime = c.cost(), c.timeToCast()
	if refusal := c.check(true); refusal != packet.CastOK {
		c.report(refusal)
		return refusal
	}
	if !c.Triggered {
		c.begin()
	}
	magic := &c.Caster.Magic
	switch {
	case c.Triggered:
		return c.complete()
	case c.Spell.Is(content.SpellRepeats) && c.Player() != nil:
		c.repeat()
	case c.Spell.Is(content.SpellOnSwing, content.SpellOnSwingToo):
		e.breakOff(tx, &magic.OnSwing)
		magic.OnSwing = c
	case c.castTime > 0:
		magic.Casting = c
		c.finishIn(c.castTime)
	default:
		return c.complete()
	}
	return packet.CastOK
}

func (e *Engine) newCast(tx *world.Tx, order Order) *Cast {
	c := &Cast{Order: order, Engine: e, Tx: tx, scripts: e.scriptsOf(order.Spell), spent: order.lent}
	if p := c.Player(); p != nil && c.Spell.Is(content.SpellFinisher, content.SpellTimedFinisher) {
		c.Combo = p.Byte(world.ByteComboPoints)
	}
	if p := c.Player(); p != nil && c.Item != 0 && p.Goods.ByGUID(c.Item) != nil {
		c.ItemEntry = p.Goods.ByGUID(c.Item).Template.ID
	}
	return c
}

func (c *Cast) timeToCast() time.Duration {
	const draw = 500 // milliseconds, before any shot
	s, ms := c.Spell, float32(c.Spell.CastTime)
	if c.Triggered || cheats(c.Caster, world.CheatNoCastTime) || s.Is(content.SpellRepeats) {
		return 0
	}
	if ms > 0 {
		ms = c.Modified(content.AspectCastTime, ms)
	}
	if !s.Is(content.SpellAbility, content.SpellRecipe) {
		ms *= c.Caster.Float(field.UnitModCastSpeed)
	} else if s.Is(content.SpellRanged) {
		ms *= stats.Slowness(c.Caster, world.RangedHand)
	}
	if s.Is(content.SpellRanged) && s.CastTime > 0 {
		ms += draw
	}
	return millis(max(int32(ms), 0))
}

// begin does all that a caster is seen to do as it starts.
func (c *Cast) begin() {
	e, u := c.Engine, c.Caster
	if !c.Spell.Is(content.SpellWhileCasting, content.SpellOnSwing, content.SpellOnSwingToo, content.SpellRepeats) {
		e.breakOff(c.Tx, &u.Magic.Casting)
		if shot, _ := u.Magic.Repeating.(*Cast); shot != nil && shot.Spell.Defence != content.AsRanged {
			e.StopRepeating(c.Tx, u) // a wand, unlike a bow, does not go on after a spell
		}
	}
	if c.Player() == nil && (c.castTime > 0 || c.Spell.Channels()) {
		c.Tx.Halt(u)
	}
	if !c.Spell.Is(content.SpellNoAction) {
		e.RemoveAuras(c.Tx, u, func(a *world.Aura) bool {
			kept := a.Spell.Dispel == content.DispelStealth && c.Spell.Is(content.SpellKeepsStealth) ||
				a.Spell.Dispel == content.DispelInvisibility && c.Spell.Is(content.SpellKeepsInvisibility)
			return a.Spell.AuraEnds&content.EndsOnAction != 0 && !kept
		})
	}
	c.startGlobalCooldown()
	start := &packet.SpellStart{
		Source: c.sourceGUID(), Caster: u.GUID, Spell: c.Spell.ID, Flags: packet.CastStarting,
		CastTime: uint32(c.castTime.Milliseconds()), Targets: c.wireTargets(),
	}
	start.Ammo = c.ammo(&start.Flags)
	show(c.Tx, u, start)
}

func (c *Cast) finishIn(d time.Duration) {
	c.timer.Stop()
	c.ends = c.Tx.Now().Add(d)
	finish := func(*world.Tx, *world.Player) {
		if c.Caster.Magic.Casting == c {
			c.Caster.Magic.Casting = nil
			c.completeIfAble()
		}
	}
	c.timer = c.Tx.After(&c.Caster.Object, d, func(tx *world.Tx) {
		if p := c.Player(); p != nil {
			p.WhenFree(tx, finish)
		} else {
			finish(tx, nil)
		}
	})
}

// completeIfAble completes a cast that has waited, unless something has come in its way meanwhile.
func (c *Cast) completeIfAble() bool {
	c.Cost, c.completing = c.cost(), true
	refusal := c.check(false)
	if refusal != packet.CastOK {
		c.fizzle(refusal)
		return false
	}
	return c.complete() == packet.CastOK
}

func (c *Cast) fizzle(refusal packet.CastRefusal) {
	if !c.Triggered {
		show(c.Tx, c.Caster, &packet.SpellFailedOther{Caster: c.Caster.GUID, Spell: c.Spell.ID})
	}
	c.report(refusal)
}

func (c *Cast) complete() packet.CastRefusal {
	if refusal := c.chooseTargets(); refusal != packet.CastOK {
		c.fizzle(refusal)
		return refusal
	}
	c.holdModifiers()
	for _, h := range c.Hits {
		h.roll()
	}
	c.pay()
	if !c.Spell.Is(content.SpellRepeats) {
		c.report(packet.CastOK)
	}
	c.showLaunch()
	c.spendModifiers()
	if !c.Triggered {
		c.afterEffort()
	}
	if c.Spell.Channels() && c.Spell.Duration != 0 && c.From == nil {
		c.startChannel()
	}
	c.launch()
	c.Engine.raise(Strike{Tx: c.Tx, Actor: c.Caster, Victim: c.Unit(), Procs: c.procs(), Outcome: content.OutcomeCastEnd, Spell: c.Spell, ByProc: c.byProc()})
	event.Emit(c.Tx.Bus(), Completed{c})
	return packet.CastOK
}

// afterEffort fits a caster's swings and auras to its having cast.
func (c *Cast) afterEffort() {
	s, u := c.Spell, c.Caster
	if !s.Is(content.SpellNoAction) {
		c.Engine.EndAuras(c.Tx, u, content.EndsOnCastEnd)
	}
	if c.castTime > 0 && !s.Is(content.SpellKeepsSwing) {
		combat.RestartSwings(c.Tx, u)
	}
	if s.Is(content.SpellStopsAttack) && c.Player() != nil {
		c.Engine.StopAttacking(c.Tx, u)
	}
}

// launch does the effects that need no unit, and sends the others on their way.
func (c *Cast) launch() {
	const nearest = 5 // yards: no missile takes less time than for this
	for _, script := range c.scripts {
		if script.Launch != nil {
			script.Launch(c)
		}
	}
	for i := range c.Spell.Effects {
		if once := c.Engine.effects[c.Effect(i).Kind].Once; once != nil && c.Caster.InWorld() {
			once(c, i)
		}
	}
	for _, h := range c.Hits {
		if c.Spell.Speed <= 0 || h.Target == c.Caster || c.Spell.Channels() {
			h.land()
			continue
		}
		flight := max(c.origin().Position().Distance(h.Target.Position()), nearest) / c.Spell.Speed
		caster, target, inDuel := c.Caster.GUID, h.Target.GUID, h.inDuel()
		c.Tx.After(nil, millis(1000*flight), func(tx *world.Tx) {
			if tx.Object(caster).AsUnit() == c.Caster && tx.Object(target).AsUnit() == h.Target && (!inDuel || h.inDuel()) {
				h.land()
				c.flushLogs()
			}
		})
	}
	c.flushLogs()
}
