package spell

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// Ending says why an aura ends.
type Ending uint8

// The endings.
const (
	Removed Ending = iota
	Expired
	Spent // its charges or its shield are used up
	Dispelled
	Replaced
	Died // its bearer has
)

// Borne is an aura on its bearer.
type Borne struct {
	Engine *Engine
	Tx     *world.Tx
	Bearer *world.Unit
	Aura   *world.Aura
	Why    Ending // when it ends
}

func (e *Engine) borne(tx *world.Tx, u *world.Unit, a *world.Aura) Borne {
	return Borne{Engine: e, Tx: tx, Bearer: u, Aura: a}
}

// Caster returns who cast the aura, or nil if that unit is not in the map.
func (b Borne) Caster() *world.Unit { return b.Tx.Object(b.Aura.Caster).AsUnit() }

// Trigger is Engine.Trigger for a spell that the aura sets off.
func (b Borne) Trigger(caster, target *world.Unit, spell uint32, amounts ...float32) packet.CastRefusal {
	order := triggered(b.Tx, caster, target, spell, amounts)
	order.Cause, order.Item = b.Aura.Spell, b.Aura.Item
	return b.Engine.Cast(b.Tx, order)
}

// Duration returns how long the spell's auras and summons last, with combo points and modifiers. It is zero for ever.
func (c *Cast) Duration() time.Duration {
	const mostPoints = 5
	s := c.Spell
	if s.Duration <= 0 {
		return 0
	}
	return millis(max(c.Modified(content.AspectDuration, float32(s.Duration+(s.MaxDuration-s.Duration)*int32(c.Combo)/mostPoints)), 1))
}

// newAura makes the aura of some of a cast's effects. Periodic amounts keep the bonuses that the caster has now.
func (c *Cast) newAura(target *world.Unit, effects uint8) *world.Aura {
	a := &world.Aura{
		Spell: c.Spell, Caster: c.Caster.GUID, Level: c.Caster.Level(), Effects: effects, Stacks: 1, Slot: world.NoSlot, Duration: c.Duration(),
		Charges: uint32(c.Modified(content.AspectCharges, float32(c.Spell.Charges))),
	}
	if c.Spell.Is(content.SpellPassive) {
		a.Item = c.Item
	}
	if c.Wild {
		a.Caster = c.From.GUID
	}
	for e := range a.All() {
		amount := c.Amount(e.Index, target)
		switch e.Aura {
		case content.AuraPeriodicDamage, content.AuraPeriodicLeech, content.AuraHealthFunnel:
			amount = c.DamageDone(e.Index, target, amount)
		case content.AuraPeriodicHeal:
			amount = c.HealingDone(e.Index, amount)
		default:
			amount = float32(int32(amount + amount*1e-6))
		}
		a.Amounts[e.Index] = amount
	}
	return a
}

// auraEffects returns a bit for each of a spell's effects that gives an aura.
func auraEffects(s *content.Spell) (effects uint8) {
	for i := range s.Effects {
		if s.Effects[i].GivesAura() {
			effects |= 1 << i
		}
	}
	return effects
}

func (h *Hit) giveAura(harmful bool) {
	effects := h.Effects & auraEffects(h.Spell)
	if effects == 0 || !h.Target.InWorld() || !h.Target.Alive() && !h.Spell.Is(content.SpellOutlastsDeath, content.SpellDeadTarget) {
		return
	}
	a := h.newAura(h.Target, effects)
	if harmful && !h.diminish(a) {
		show(h.Tx, h.Target, &packet.ImmuneLog{Caster: h.Caster.GUID, Target: h.Target.GUID, Spell: h.Spell.ID})
		return
	}
	a.Fresh = true
	if h.Aura = h.Engine.Apply(h.Tx, h.Target, a); h.Aura != nil && h.channel != nil {
		h.channel.held = append(h.channel.held, held{h.Target.GUID, h.Aura})
	}
}

// Give puts all of a spell's auras on a unit, with no cast, no roll and no other effect. It returns nil
// if the spell has none, or a stronger one is in the way. Amounts take the place of those of the first effects.
func (e *Engine) Give(tx *world.Tx, caster, target *world.Unit, spell uint32, amounts ...float32) *world.Aura {
	order := triggered(tx, caster, target, spell, amounts)
	if order.Spell == nil || auraEffects(order.Spell) == 0 || order.Spell.Unmeasured {
		return nil
	}
	return e.Apply(tx, target, e.newCast(tx, order).newAura(target, auraEffects(order.Spell)))
}

// Apply puts an aura on a unit, and returns it or the one that it has added a stack to. It returns nil if a stronger one is in the way.
func (e *Engine) Apply(tx *world.Tx, u *world.Unit, a *world.Aura) *world.Aura {
	if outranked(u, a.Spell, a.Caster) {
		return nil
	}
	if old := u.Auras.FindFunc(func(old *world.Aura) bool { return stacksOn(a, old) }); old != nil {
		old.Stacks, old.Amounts, old.Charges, old.Caster = min(old.Stacks+1, a.Spell.MaxStacks), a.Amounts, a.Charges, a.Caster
		old.Duration, old.Fresh = a.Duration, a.Fresh
		e.Prolong(tx, u, old, a.Duration)
		showSlot(u, old)
		e.Refresh(tx, u, e.changesOf(old))
		return old
	}
	var (
		changes  Changes
		replaced []*world.Aura
	)
	for _, old := range u.Auras.List() {
		if displaces(a, old) || frees(a.Spell, old) {
			changes, replaced = changes|e.detach(tx, u, old), append(replaced, old)
		}
	}
	changes |= e.attach(tx, u, a)
	e.Refresh(tx, u, changes)
	for _, old := range replaced {
		e.ended(tx, u, old, Replaced)
	}
	e.singleOut(tx, u, a)
	e.begun(tx, u, a)
	return a
}

// attach adds an aura to the list, and returns what must be refreshed.
func (e *Engine) attach(tx *world.Tx, u *world.Unit, a *world.Aura) Changes {
	e.findSlot(tx, u, a)
	u.Auras.Add(a)
	if a.Left == 0 {
		a.Left = a.Duration
	}
	if p := u.AsPlayer(); p == nil || !p.LoggedIn.IsZero() {
		e.start(tx, u, a)
	}
	showSlot(u, a)
	return e.changesOf(a)
}

func (e *Engine) begun(tx *world.Tx, u *world.Unit, a *world.Aura) {
	b := e.borne(tx, u, a)
	for effect := range a.All() {
		if begin := e.auras[effect.Aura].Begin; begin != nil && !a.Gone {
			begin(b, effect)
		}
	}
	for _, script := range e.scriptsOf(a.Spell) {
		if script.Begin != nil && !a.Gone {
			script.Begin(b)
		}
	}
	if !a.Gone && a.Source == 0 && radiates(a) {
		e.radiate(b)
	}
}

func (e *Engine) detach(tx *world.Tx, u *world.Unit, a *world.Aura) Changes {
	for _, script := range e.scriptsOf(a.Spell) {
		if script.Fade != nil {
			script.Fade(e.borne(tx, u, a))
		}
	}
	a.Timer.Stop()
	u.Auras.Remove(a)
	showSlot(u, a)
	if a.Group != 0 {
		recoverFrom(tx, u, a.Group)
	}
	return e.changesOf(a)
}

func (e *Engine) ended(tx *world.Tx, u *world.Unit, a *world.Aura, why Ending) {
	b := Borne{e, tx, u, a, why}
	for effect := range a.All() {
		if end := e.auras[effect.Aura].End; end != nil {
			end(b, effect)
		}
	}
	for _, script := range e.scriptsOf(a.Spell) {
		if script.End != nil {
			script.End(b)
		}
	}
	if a.Caster == u.GUID && u.Magic.Cooldowns[a.Spell.ID].Held {
		StartCooldown(tx, u, a.Spell)
	}
	if caster := b.Caster(); caster != nil && a.Spell.Channels() && why != Expired {
		e.channelLost(tx, caster, a)
	}
}

// Remove ends an aura. It does nothing to a nil or an ended one.
func (e *Engine) Remove(tx *world.Tx, u *world.Unit, a *world.Aura, why Ending) {
	if a != nil && !a.Gone {
		e.Refresh(tx, u, e.detach(tx, u, a))
		e.ended(tx, u, a, why)
	}
}

// RemoveAuras ends the auras that match, and returns how many there were. Innate ones stay.
func (e *Engine) RemoveAuras(tx *world.Tx, u *world.Unit, match func(*world.Aura) bool) (count int) {
	for _, a := range u.Auras.List() {
		if !a.Gone && !a.Innate && match(a) {
			e.Remove(tx, u, a, Removed)
			count++
		}
	}
	return count
}

// RemoveSpell ends the auras of a spell, whoever cast them.
func (e *Engine) RemoveSpell(tx *world.Tx, u *world.Unit, spell uint32) int {
	return e.RemoveAuras(tx, u, func(a *world.Aura) bool { return a.Spell.ID == spell })
}

// RemoveKind ends the auras that have an effect of one of some kinds.
func (e *Engine) RemoveKind(tx *world.Tx, u *world.Unit, kinds ...content.AuraKind) {
	if u.Auras.Has(kinds...) {
		e.RemoveAuras(tx, u, func(a *world.Aura) bool { return a.Spell.HasAura(kinds...) })
	}
}

// EndAuras ends the auras, and the channel, that end on any of some happenings.
func (e *Engine) EndAuras(tx *world.Tx, u *world.Unit, on uint32) {
	e.RemoveAuras(tx, u, func(a *world.Aura) bool { return a.Spell.AuraEnds&on != 0 && !a.Fresh })
	if c, _ := u.Magic.Casting.(*Cast); c != nil && c.channel != nil && c.Spell.ChannelEnds&on != 0 {
		e.Interrupt(tx, u)
	}
}

// UseCharge takes a charge of an aura that has such, and ends it with the last.
func (e *Engine) UseCharge(tx *world.Tx, u *world.Unit, a *world.Aura) {
	if a.Charges == 1 {
		e.Remove(tx, u, a, Spent)
	} else if a.Charges > 1 && !a.Gone {
		a.Charges--
		showSlot(u, a)
	}
}

// Unstack takes one stack off an aura, and ends it with the last.
func (e *Engine) Unstack(tx *world.Tx, u *world.Unit, a *world.Aura, why Ending) {
	if a.Stacks <= 1 {
		e.Remove(tx, u, a, why)
		return
	}
	a.Stacks--
	showSlot(u, a)
	e.Refresh(tx, u, e.changesOf(a))
}

// singleOut takes a spell that only one unit may have from its caster off the one that had it.
func (e *Engine) singleOut(tx *world.Tx, u *world.Unit, a *world.Aura) {
	caster := tx.Object(a.Caster).AsUnit()
	if caster == nil || !a.Spell.Is(content.SpellOneTarget) {
		return
	}
	kind := a.Spell.Icon
	if last := tx.Object(caster.Magic.Singled[kind]).AsUnit(); last != nil && last != u {
		e.RemoveAuras(tx, last, func(old *world.Aura) bool {
			return old.Caster == a.Caster && old.Spell.Icon == kind && old.Spell.Is(content.SpellOneTarget)
		})
	}
	put(&caster.Magic.Singled, kind, u.GUID)
}

// Clients show helpful auras from the first slots, and harmful ones from the rest.
const helpfulSlots, allSlots = 32, 48

// Harms reports whether any effect of an aura is bad for its bearer.
func Harms(a *world.Aura) bool {
	for e := range a.All() {
		if e.Harmful && (!e.Radiates() || a.Source != 0) {
			return true
		}
	}
	return false
}

// findSlot gives a shown aura a slot. If all are taken, the oldest aura that is not innate makes way.
func (e *Engine) findSlot(tx *world.Tx, u *world.Unit, a *world.Aura) {
	s := a.Spell
	a.Slot = world.NoSlot
	if plainGround := s.Effects[0].Kind == content.EffectGroundAura && a.Effects == 1 && s.Effects[0].Aura == content.AuraPeriodicDamage; plainGround ||
		s.Is(content.SpellPassive) && s.Visual == 0 && a.Source == 0 {
		return
	}
	first, end := uint8(0), uint8(helpfulSlots)
	if Harms(a) {
		first, end = helpfulSlots, allSlots
	}
	for range 2 {
		for slot := first; slot < end; slot++ {
			if u.Uint(field.UnitAuras+field.Index(slot)) == 0 {
				a.Slot = slot
				return
			}
		}
		e.Remove(tx, u, u.Auras.FindFunc(func(old *world.Aura) bool {
			return first <= old.Slot && old.Slot < end && !old.Innate && old.Duration > 0
		}), Replaced)
	}
}

func showSlot(u *world.Unit, a *world.Aura) {
	const cancellable, firstEffect = 0x1, 0x8
	if a.Slot == world.NoSlot {
		return
	}
	var spell, flags, level, count uint32
	if !a.Gone {
		spell, level, count = a.Spell.ID, uint32(a.Level), min(max(a.Charges, 1)*a.Stacks, 0xFF)-1
		if !Harms(a) && !a.Spell.Is(content.SpellNoCancel) {
			flags = cancellable
		}
		for e := range a.All() {
			flags |= firstEffect >> e.Index
		}
	}
	slot := field.Index(a.Slot)
	u.SetUint(field.UnitAuras+slot, spell)
	shift := slot % 8 * 4
	u.SetUint(field.UnitAuraFlags+slot/8, u.Uint(field.UnitAuraFlags+slot/8)&^(0xF<<shift)|flags<<shift)
	u.SetByte(world.ByteField(field.UnitAuraLevels)*4+world.ByteField(slot), uint8(level))
	u.SetByte(world.ByteField(field.UnitAuraApplications)*4+world.ByteField(slot), uint8(count))
}
