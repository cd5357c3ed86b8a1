package spell

import (
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/object"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

// Listen has casts and auras follow what happens to their units. Call it before the listeners for deaths that need the auras gone.
func (e *Engine) Listen(bus *event.Bus) {
	event.On(bus, e.shield)
	event.On(bus, e.swung)
	event.On(bus, castOnSwing)
	event.On(bus, e.damaged)
	event.On(bus, e.killed)
	event.On(bus, e.stepped)
	event.On(bus, e.objectCasts)
	event.On(bus, e.prepare)
	event.On(bus, e.entered)
	event.On(bus, e.leaving)
	event.On(bus, e.equipmentChanged)
	event.On(bus, func(ev skill.Changed) { e.SyncInnate(ev.Tx, ev.Player) })
	event.On(bus, func(ev move.Rose) { e.EndAuras(ev.Tx, &ev.Player.Unit, content.EndsOnStanding) })
	event.On(bus, func(ev ai.Evaded) { e.evaded(ev.Tx, ev.Creature) })
	event.On(bus, func(ev spawn.Appeared) { e.giveOwnAuras(ev.Tx, ev.Creature) })
	event.On(bus, func(ev spawn.Costumed) {
		if u := &ev.Creature.Unit; ev.On {
			e.RemoveSpell(ev.Tx, u, ev.Costume.SpellEnd)
			e.Trigger(ev.Tx, u, u, ev.Costume.SpellStart)
		} else {
			e.RemoveSpell(ev.Tx, u, ev.Costume.SpellStart)
			e.Trigger(ev.Tx, u, u, ev.Costume.SpellEnd)
		}
	})
	event.On(bus, func(ev spawn.Vanishing) { e.Strip(ev.Tx, &ev.Creature.Unit, Removed) })
	event.On(bus, func(ev move.Departing) { e.letGo(ev.Tx, ev.Player) })
	event.On(bus, func(ev move.Crossing) { e.EndAuras(ev.Tx, &ev.Player.Unit, content.EndsOnLeaving) })
}

func (e *Engine) damaged(ev combat.Damaged) {
	tx, u := ev.Tx, ev.Victim
	if ev.Attacker == u {
		return
	}
	e.EndAuras(tx, u, content.EndsOnDamage|content.EndsOnStanding)
	switch c := Current(u); {
	case c == nil || c.Player() == nil || ev.Periodic:
	case c.channel == nil && c.Spell.BrokenBy&content.BrokenByDamage != 0:
		e.Interrupt(tx, u)
	case c.channel == nil && c.Spell.BrokenBy&content.DelayedByDamage != 0, c.channel != nil && c.Spell.ChannelEnds&content.ShortensOnDamage != 0:
		c.setBack()
	}
}

func (e *Engine) killed(ev combat.Killed) {
	tx, u := ev.Tx, ev.Victim
	if killer := ev.Killer; killer != nil && killer != u && (killer.AsPlayer() == nil || WorthKilling(killer.AsPlayer(), u)) {
		e.answer(Strike{Tx: tx, Actor: killer, Victim: u, Procs: content.ProcKill}, killer, u, content.ProcKill)
	}
	e.Strip(tx, u, Died)
	if p := u.AsPlayer(); p != nil {
		SetCombo(p, 0, 0)
	}
	for _, p := range u.Viewers() {
		if p.GUIDAt(field.PlayerComboTarget) == u.GUID {
			SetCombo(p, 0, 0)
		}
	}
}

// Strip ends a unit's casts, and the auras that do not outlast it. Auras go first, so that a channel's learn why.
func (e *Engine) Strip(tx *world.Tx, u *world.Unit, why Ending) {
	for _, a := range u.Auras.List() {
		if why != Died || !a.Innate && !a.Spell.Is(content.SpellOutlastsDeath) && (!a.Spell.Is(content.SpellPassive) || a.Source != 0) {
			e.Remove(tx, u, a, why)
		}
	}
	e.StopAll(tx, u)
}

func (e *Engine) evaded(tx *world.Tx, c *world.Creature) {
	e.StopAll(tx, &c.Unit)
	own := spawn.Auras(c)
	e.RemoveAuras(tx, &c.Unit, func(a *world.Aura) bool {
		kept := a.Spell.Is(content.SpellKeptOnEvade, content.SpellPassive) || slices.Contains(own, a.Spell.ID) || a.Caster.IsPlayer() && !Harms(a)
		return !kept
	})
	e.giveOwnAuras(tx, c)
}

func (e *Engine) giveOwnAuras(tx *world.Tx, c *world.Creature) {
	for _, id := range spawn.Auras(c) {
		if c.Alive() && c.Auras.Find(id) == nil {
			e.Give(tx, &c.Unit, &c.Unit, id)
		}
	}
}

func (e *Engine) stepped(ev move.Stepped) {
	const shuffle = 0.5 // yards that don't count as moving
	tx, p := ev.Tx, ev.Player
	u, on := &p.Unit, uint32(content.EndsOnLand)
	if p.Motion.Flags&packet.MoveSwimming != 0 {
		on = content.EndsOnSwimming
	}
	if p.Motion.Flags&(packet.MoveMoving|packet.MoveJumping) != 0 || p.Motion.Flags&packet.MoveOnTransport == 0 && !ev.From.Near(p.Position(), shuffle) {
		on |= content.EndsOnMoving | content.EndsOnStanding
		if c := Current(u); c != nil && c.channel == nil && c.Spell.BrokenBy&content.BrokenByMoving != 0 {
			e.Interrupt(tx, u)
		}
		if shot, _ := p.Magic.Repeating.(*Cast); shot != nil && shot.Spell.Defence != content.AsRanged {
			e.StopRepeating(tx, u)
		}
	} else if ev.From.O != p.Position().O {
		on |= content.EndsOnTurning
	}
	e.EndAuras(tx, u, on)
	outdoor := func(a *world.Aura) bool { return !a.Innate && a.Spell.Is(content.SpellOutdoors) }
	if u.Auras.FindFunc(outdoor) != nil && tx.Terrain().Indoors(p.Map, p.Position().Point()) {
		e.RemoveAuras(tx, u, outdoor)
	}
}

// objectCasts has a game object cast in the name of its owner, if it has one in the map.
func (e *Engine) objectCasts(ev object.Casts) {
	order := triggered(ev.Tx, ev.Tx.Object(ev.Object.GUIDAt(field.GameObjectCreatedBy)).AsUnit(), ev.Target, ev.Spell, nil)
	if order.Spell == nil {
		return
	}
	// What is for "the caster" is for the one who has used it.
	if order.From = &ev.Object.Object; order.Caster == nil || order.Spell.Effects[0].Aim == content.AimCaster {
		order.Caster, order.Wild = ev.Target, true
	}
	e.Cast(ev.Tx, order)
}

// letGo ends what can't go on once a player has left its place.
func (e *Engine) letGo(tx *world.Tx, p *world.Player) {
	e.StopAll(tx, &p.Unit)
	e.RemoveAuras(tx, &p.Unit, func(a *world.Aura) bool {
		return a.Source != 0 || a.Spell.Channels() || a.Spell.AuraEnds&content.EndsOnMoving != 0 ||
			a.Spell.HasAura(content.AuraFear, content.AuraConfuse)
	})
	SetCombo(p, 0, 0)
	if !p.Has(field.UnitFlags, world.UnitInFlight) {
		tx.Halt(&p.Unit) // a charge
	}
}

func (e *Engine) equipmentChanged(ev item.Changed) {
	worn := func(goods world.Goods) (items []world.Item) {
		for _, it := range goods.Items {
			if InUse(&it) {
				items = append(items, world.Item{ID: it.ID, Place: it.Place, Enchantments: it.Enchantments})
			}
		}
		return items
	}
	p := ev.Player
	if slices.Equal(worn(ev.Before), worn(p.Goods)) {
		return
	}
	e.SyncInnate(ev.Tx, p)
	e.RemoveAuras(ev.Tx, &p.Unit, func(a *world.Aura) bool {
		return a.Caster == p.GUID && a.Spell.ItemClass == int32(content.ItemArmor) && !Equipped(p, a.Spell)
	})
}

const loginGlow = 836

// prepare puts a loaded player's auras in force, before its figures are first worked out.
func (e *Engine) prepare(ev character.Preparing) {
	tx, u := ev.Tx, &ev.Player.Unit
	stored := u.Auras.List()
	u.Auras = world.Auras{}
	var changes Changes
	for _, a := range stored {
		if away := tx.Now().Sub(ev.Player.LastSeen); a.Duration > 0 && a.Spell.Is(content.SpellRunsOffline) && ev.Player.Playing() {
			if a.Left -= away; a.Left <= 0 {
				continue
			}
		}
		changes |= e.attach(tx, u, a)
	}
	for id := range ev.Player.Spells {
		if s := tx.Content().Spells[id]; s.Is(content.SpellCastWhenLearned) && s.HasAura(content.AuraForm) && !u.Auras.Has(content.AuraForm) && !s.Unmeasured {
			changes |= e.attach(tx, u, e.newCast(tx, Order{Spell: s, Caster: u}).newAura(u, auraEffects(s)))
		}
	}
	e.Refresh(tx, u, changes|Shape)
	for _, a := range stored {
		if !a.Gone && slices.Contains(u.Auras.List(), a) {
			e.begun(tx, u, a)
		}
	}
}

// entered tells a client what it forgets at each loading screen, and at login sets the auras' time running.
func (e *Engine) entered(ev character.Entered) {
	tx, p := ev.Tx, ev.Player
	u := &p.Unit
	for _, a := range u.Auras.List() {
		if ev.Login && !a.Timer.Pending() {
			e.start(tx, u, a)
		} else {
			tellDuration(tx, u, a)
		}
	}
	for _, kind := range [...]content.AuraKind{content.AuraWaterWalk, content.AuraSlowFall, content.AuraHover} {
		if u.Auras.Has(kind) {
			move.SetMode(tx, u, modes[kind], true)
		}
	}
	rides := mayRide(&Cast{Order: Order{Caster: u, Spell: new(content.Spell)}, Tx: tx}, 0) == packet.CastOK
	e.RemoveAuras(tx, u, func(a *world.Aura) bool {
		return a.Spell.AuraEnds&content.EndsOnEntering != 0 || !allowedHere(a.Spell, p) || !rides && !ev.Login && a.Spell.HasAura(content.AuraMounted)
	})
	u.Magic.Rooted, p.Modifiers = false, nil
	e.Refresh(tx, u, Control|Modifiers)
	e.Trigger(tx, u, u, loginGlow)
}

// leaving stops the time of a player's auras, for its last save.
func (e *Engine) leaving(ev character.Leaving) {
	tx, p := ev.Tx, ev.Player
	e.letGo(tx, p)
	e.EndAuras(tx, &p.Unit, content.EndsOnLeaving)
	for _, a := range p.Auras.List() {
		if a.Timer.Stop(); !a.Expires.IsZero() {
			a.Left, a.Expires = max(a.Expires.Sub(tx.Now()), 1), time.Time{}
		}
	}
	for id, cd := range p.Magic.Cooldowns {
		if cd.Held && p.Auras.Find(id) == nil {
			StartCooldown(tx, &p.Unit, tx.Content().Spells[id])
		}
	}
}
