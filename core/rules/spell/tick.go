package spell

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/world"
)

// pulse is how often an area looks for those who have come into it, and they check that they are still there.
const pulse = time.Second

func (e *Engine) period(tx *world.Tx, a *world.Aura, effect world.AuraEffect) time.Duration {
	ms := float32(effect.Period)
	if ms <= 0 && (effect.Aura == content.AuraPeriodicHealShare || effect.Aura == content.AuraPeriodicManaShare) {
		ms = 1000
	}
	if ms <= 0 || e.auras[effect.Aura].Tick == nil && len(e.scriptsOf(a.Spell)) == 0 {
		return 0
	}
	if caster := tx.Object(a.Caster).AsUnit(); caster != nil {
		ms = caster.Modified(a.Spell, content.AspectPeriod, ms)
	}
	return millis(max(ms, 100))
}

// start sets an aura's time running.
func (e *Engine) start(tx *world.Tx, u *world.Unit, a *world.Aura) {
	for effect := range a.All() {
		if period := e.period(tx, a, effect); period > 0 {
			a.NextTick[effect.Index] = tx.Now().Add(period - (a.Duration-a.Left)%period)
		}
	}
	e.Prolong(tx, u, a, a.Left)
}

// Prolong gives an aura that has an end a new time to run.
func (e *Engine) Prolong(tx *world.Tx, u *world.Unit, a *world.Aura, left time.Duration) {
	if a.Duration > 0 {
		a.Expires = tx.Now().Add(left)
		tellDuration(tx, u, a)
	}
	e.schedule(tx, u, a)
}

func tellDuration(tx *world.Tx, u *world.Unit, a *world.Aura) {
	if a.Slot != world.NoSlot && !a.Expires.IsZero() {
		tell(u, &packet.UpdateAuraDuration{Slot: a.Slot, Left: uint32(max(a.Expires.Sub(tx.Now()), 0).Milliseconds())})
	}
}

// schedule sets an aura's one timer, for the soonest of its end, its ticks and its area's pulse.
func (e *Engine) schedule(tx *world.Tx, u *world.Unit, a *world.Aura) {
	a.Timer.Stop()
	next := a.Expires
	sooner := func(t time.Time) {
		if !t.IsZero() && (next.IsZero() || t.Before(next)) {
			next = t
		}
	}
	for _, t := range a.NextTick {
		sooner(t)
	}
	if a.Source != 0 || radiates(a) {
		sooner(tx.Now().Add(pulse))
	}
	if !next.IsZero() && !a.Gone {
		a.Timer = tx.After(&u.Object, next.Sub(tx.Now()), func(tx *world.Tx) { e.wake(tx, u, a) })
	}
}

func (e *Engine) wake(tx *world.Tx, u *world.Unit, a *world.Aura) {
	b := e.borne(tx, u, a)
	e.runTicks(b)
	switch {
	case a.Gone:
		return
	case !a.Expires.IsZero() && !a.Expires.After(tx.Now()):
		e.Remove(tx, u, a, Expired)
	case a.Source != 0 && !inArea(b):
		e.Remove(tx, u, a, Removed)
	case a.Source == 0 && radiates(a):
		e.radiate(b)
	}
	e.schedule(tx, u, a)
}

// runTicks runs those that are due, up to the aura's end. The bearer has none during a loading screen.
func (e *Engine) runTicks(b Borne) {
	a := b.Aura
	for effect := range a.All() {
		next := &a.NextTick[effect.Index]
		for !a.Gone && !next.IsZero() && !next.After(b.Tx.Now()) && (a.Expires.IsZero() || !next.After(a.Expires)) {
			if *next = next.Add(e.period(b.Tx, a, effect)); b.Bearer.InWorld() && b.Bearer.Alive() {
				a.Ticks++
				e.tick(b, effect)
			}
		}
	}
}

func (e *Engine) tick(b Borne, effect world.AuraEffect) {
	for _, script := range e.scriptsOf(b.Aura.Spell) {
		if script.Tick != nil && script.Tick(b, effect) {
			return
		}
	}
	// The source of a harmful area is not its victim.
	if tick := e.auras[effect.Aura].Tick; tick != nil && (effect.Kind != content.EffectEnemyAura || b.Aura.Source != 0) {
		tick(b, effect)
	}
}

func (e *Engine) addTicks() {
	for kind, tick := range map[content.AuraKind]func(Borne, world.AuraEffect){
		content.AuraPeriodicDamage: func(b Borne, e world.AuraEffect) { b.Hurt(e, e.Amount()) },
		content.AuraPeriodicDamageShare: func(b Borne, e world.AuraEffect) {
			b.Hurt(e, e.Amount()*float32(b.Bearer.Uint(field.UnitMaxHealth))/100)
		},
		content.AuraPeriodicHeal: func(b Borne, e world.AuraEffect) { b.Mend(e, e.Amount()) },
		content.AuraPeriodicHealShare: func(b Borne, e world.AuraEffect) {
			b.Mend(e, e.Amount()*float32(b.Bearer.Uint(field.UnitMaxHealth))/100)
		},
		content.AuraPeriodicEnergize: func(b Borne, e world.AuraEffect) { b.charge(e, content.Power(e.Misc), e.Amount()) },
		content.AuraPeriodicManaShare: func(b Borne, e world.AuraEffect) {
			b.charge(e, content.Mana, e.Amount()*float32(b.Bearer.Uint(field.UnitMaxPower))/100)
		},
		content.AuraPeriodicLeech: leechHealth, content.AuraHealthFunnel: leechHealth,
		content.AuraPeriodicManaLeech: leechMana, content.AuraPeriodicManaBurn: burnMana, content.AuraPeriodicTrigger: triggerTick,
	} {
		e.AddAura(AuraRule{Tick: tick}, kind)
	}
}

func (b Borne) log(tick packet.Tick) {
	show(b.Tx, b.Bearer, &packet.PeriodicLog{Target: b.Bearer.GUID, Caster: b.Aura.Caster, Spell: b.Aura.Spell.ID, Ticks: []packet.Tick{tick}})
}

// Hurt deals one tick of an effect's damage, and returns how much health that took.
func (b Borne) Hurt(e world.AuraEffect, amount float32) uint32 {
	tx, s, u := b.Tx, b.Aura.Spell, b.Bearer
	if c := u.AsCreature(); c != nil && c.Mind.Evading {
		return 0
	}
	if combat.Immune(u, s.School) && !s.Is(content.SpellNoImmunity) {
		show(tx, u, &packet.ImmuneLog{Caster: b.Aura.Caster, Target: u.GUID, Spell: s.ID})
		return 0
	}
	w := wound{attacker: b.Caster(), victim: u, spell: s, school: s.School, amount: amount, share: Coefficient(s, e.Effect), periodic: true}
	tick := packet.Tick{Aura: packet.TickDamage, School: uint32(s.School)}
	tick.Amount, tick.Absorbed, tick.Resisted, _ = w.lessen(tx)
	if e.Aura == content.AuraPeriodicLeech {
		show(tx, u, &packet.SpellDamageLog{
			Victim: u.GUID, Attacker: b.Aura.Caster, Spell: s.ID, Damage: tick.Amount, School: uint8(s.School), Absorbed: tick.Absorbed, Resisted: tick.Resisted, Periodic: true,
		})
	} else {
		b.log(tick)
	}
	taken := min(tick.Amount, u.Uint(field.UnitHealth))
	w.inflict(tx, tick.Amount)
	b.Engine.raise(Strike{Tx: tx, Actor: w.attacker, Victim: u, Procs: content.ProcPeriodic, Outcome: content.OutcomeHit, Spell: s, Amount: tick.Amount})
	return taken
}

// Mend gives one tick of an effect's healing. As in VMaNGOS, none is logged at full health.
func (b Borne) Mend(e world.AuraEffect, amount float32) {
	s, u := b.Aura.Spell, b.Bearer
	if u.Uint(field.UnitHealth) == u.Uint(field.UnitMaxHealth) {
		return
	}
	whole := Round(b.Tx, healingTaken(u, amount, Coefficient(s, e.Effect)))
	b.log(packet.Tick{Aura: uint32(e.Aura), Amount: whole})
	restore(b.Tx, b.Caster(), u, s, whole)
	b.Engine.raise(Strike{Tx: b.Tx, Actor: b.Caster(), Victim: u, Procs: content.ProcPeriodic, Outcome: content.OutcomeHit | content.OutcomeHelpfulTick, Spell: s, Amount: whole})
}

func (b Borne) charge(e world.AuraEffect, power content.Power, amount float32) {
	if power < content.PowerCount && b.Bearer.Uint(field.UnitMaxPower+field.Index(power)) > 0 {
		whole := Round(b.Tx, amount)
		b.log(packet.Tick{Aura: uint32(e.Aura), Power: uint32(power), Amount: whole})
		combat.AddPower(b.Bearer, power, float32(whole))
	}
}

func multiple(caster *world.Unit, s *content.Spell, e *content.Effect) float32 {
	if e.Multiple <= 0 {
		return caster.Modified(s, content.AspectMultiple, 1)
	}
	return caster.Modified(s, content.AspectMultiple, e.Multiple)
}

func leechHealth(b Borne, e world.AuraEffect) {
	if caster := b.Caster(); caster != nil && caster.Alive() {
		if taken := b.Hurt(e, e.Amount()); taken > 0 {
			Heal(b.Tx, caster, caster, b.Aura.Spell, float32(taken)*multiple(caster, b.Aura.Spell, e.Effect))
		}
	}
}

// drain takes up to an amount of a power from a unit that runs on it, and returns how much it had.
func drain(tx *world.Tx, u *world.Unit, power int32, amount float32) uint32 {
	if power != int32(u.Byte(world.BytePowerType)) && power != int32(content.Happiness) {
		return 0
	}
	taken := min(Round(tx, amount), u.Uint(field.UnitPower+field.Index(power)))
	combat.AddPower(u, content.Power(power), -float32(taken))
	return taken
}

func leechMana(b Borne, e world.AuraEffect) {
	if caster := b.Caster(); caster != nil && caster.Alive() && e.Misc == int32(b.Bearer.Byte(world.BytePowerType)) {
		taken := drain(b.Tx, b.Bearer, e.Misc, e.Amount())
		b.log(packet.Tick{Aura: packet.TickPowerLeech, Power: uint32(e.Misc), Amount: taken, Multiplier: e.Multiple})
		combat.AddPower(caster, content.Power(e.Misc), float32(taken)*e.Multiple)
		b.Engine.EndAuras(b.Tx, b.Bearer, content.EndsOnDamage)
	}
}

func burnMana(b Borne, e world.AuraEffect) {
	if burnt := drain(b.Tx, b.Bearer, e.Misc, e.Amount()); burnt > 0 && b.Caster() != nil {
		Harm(b.Tx, b.Caster(), b.Bearer, b.Aura.Spell, float32(burnt)*e.Multiple)
	}
}

// triggerTick has the bearer cast a spell or, for a channel, its caster at what it channels on.
func triggerTick(b Borne, e world.AuraEffect) {
	next := b.Tx.Content().Spells[e.Trigger]
	if next == nil {
		return
	}
	order := Order{Spell: next, Caster: b.Bearer, Target: b.Bearer.GUID, Triggered: true, Cause: b.Aura.Spell}
	aimed := next.Effects[0].Aims(content.AimEnemy)
	switch caster := b.Caster(); {
	case caster == nil:
	case b.Aura.Spell.Channels() && caster == b.Bearer:
		if c, _ := caster.Magic.Casting.(*Cast); c != nil {
			order.Target, order.At = c.Target, c.At
		}
	case caster != b.Bearer && (aimed || b.Aura.Spell.Channels() || next.Effects[0].Aims(content.AimFriend, content.AimUnit)):
		order.Caster = caster
	case aimed:
		order.Target = 0
	}
	b.Engine.Cast(b.Tx, order)
}
