package spell

import (
	"cmp"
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

// Strike is an action that may set off procs. It is emitted after the auras of both sides have had their chance.
type Strike struct {
	Tx            *world.Tx
	Actor, Victim *world.Unit // either may be nil
	// Procs are the actor's content.Proc flags. The victim's follow from them.
	Procs, Outcome uint32
	Spell          *content.Spell // nil for a swing or a kill
	Cast           *Cast          // nil unless it is a spell's landing
	Amount         uint32
	Hand           world.Hand
	// ByProc is set if a proc caused it. Few procs follow from another.
	ByProc bool
}

// Landed reports whether the action hit.
func (s Strike) Landed() bool { return s.Outcome&(content.OutcomeHit|content.OutcomeCritical) != 0 }

// Proc is an aura's answer to a strike.
type Proc struct {
	Borne
	Strike Strike
	Other  *world.Unit // the other side, which may be nil
}

const (
	// actions are the flags that have a twin, in the next bit, for taking the action.
	actions = content.ProcSwing | content.ProcMeleeAbility | content.ProcShot | content.ProcRangedAbility | content.ProcHelpfulAbility |
		content.ProcHarmfulAbility | content.ProcHelpfulSpell | content.ProcHarmfulSpell | content.ProcPeriodic
	helpful = content.ProcHelpfulAbility | content.ProcHelpfulSpell
	melee   = content.ProcSwing | content.ProcMeleeAbility
	// opening is how long an answer to a dodge, a parry or a block stays open.
	opening = 4 * time.Second
)

func (c *Cast) procs() (flags uint32) {
	s := c.Spell
	_, heals := s.Effect(content.EffectHeal)
	switch {
	case s.Defence == content.AsMelee && s.Is(content.SpellOnSwing, content.SpellOnSwingToo):
		flags = melee | content.ProcMainHand
	case s.Defence == content.AsMelee:
		flags = content.ProcMeleeAbility | content.ProcMainHand
	case s.Is(content.SpellRepeats):
		flags = content.ProcShot
	case s.Defence == content.AsRanged:
		flags = content.ProcRangedAbility
	case !s.Harmful() && (heals || s.Defence == content.AsMagic && s.HasAura(content.AuraPeriodicHeal)):
		flags = content.ProcHelpfulSpell
	case !s.Harmful():
		flags = content.ProcHelpfulAbility
	case s.Is(content.SpellCountsAsPeriodic):
		flags = content.ProcPeriodic
	case s.Defence == content.AsMagic:
		flags = content.ProcHarmfulSpell
	default:
		flags = content.ProcHarmfulAbility
	}
	if c.From != nil {
		flags |= content.ProcTrap
	}
	return flags
}

// byProc does not count the ticks of a channel, which are its caster's own doing.
func (c *Cast) byProc() bool {
	return c.Cause != nil && !c.Cause.Channels() && !c.Spell.Is(content.SpellNotAProc)
}

var defenceOutcomes = map[packet.Defence]uint32{
	packet.Untouched: content.OutcomeMiss, packet.Struck: content.OutcomeHit, packet.Dodged: content.OutcomeDodge, packet.Parried: content.OutcomeParry,
	packet.Blocked: content.OutcomeBlock, packet.Evaded: content.OutcomeEvade, packet.Immune: content.OutcomeImmune,
}

func (e *Engine) swung(s combat.Swung) {
	outcome := defenceOutcomes[s.Blow.Defence]
	if s.Blow.Flags&packet.SwingCritical != 0 {
		outcome = content.OutcomeCritical
	}
	if s.Blow.Blocked > 0 {
		outcome |= content.OutcomeBlock
	}
	if s.Blow.Flags&packet.SwingAbsorbed != 0 {
		outcome |= content.OutcomeAbsorb
	}
	e.EndAuras(s.Tx, s.Attacker, content.EndsOnAttacking)
	e.raise(Strike{Tx: s.Tx, Actor: s.Attacker, Victim: s.Victim, Procs: content.ProcSwing | content.ProcMainHand<<s.Hand, Outcome: outcome, Amount: s.Blow.Damage, Hand: s.Hand})
}

func (e *Engine) raise(s Strike) {
	taken := s.Procs & actions << 1
	if s.Amount > 0 && s.Procs&helpful == 0 && s.Outcome&content.OutcomeHelpfulTick == 0 {
		taken |= content.ProcDamageTaken
	}
	if s.Actor != nil && (s.Spell == nil || !s.Spell.Is(content.SpellNoCasterProcs)) {
		e.answer(s, s.Actor, s.Victim, s.Procs)
	}
	if s.Victim != nil && s.Victim.Alive() && s.Outcome != content.OutcomeCastEnd && (s.Spell == nil || !s.Spell.Is(content.SpellNoTargetProcs)) {
		e.answer(s, s.Victim, s.Actor, taken)
		if s.Procs&melee != 0 && s.Actor != nil {
			openAnswers(s)
			prick(s)
		}
	}
	event.Emit(s.Tx.Bus(), s)
}

// answer gives each aura of one side its chance. One that an earlier proc has just given gets none.
func (e *Engine) answer(s Strike, u, other *world.Unit, flags uint32) {
	for _, a := range u.Auras.List() {
		if a.Gone || a.Spell.Procs == 0 && a.Spell.Proc == nil || a.Spell == s.Spell || !u.InWorld() || !triggers(s, u, a, flags) || !rollProc(s, u, a) {
			continue
		}
		// Set first, so that what the proc casts can't set it off again.
		was := a.ProcReady
		if rule := a.Spell.Proc; rule != nil {
			a.ProcReady = s.Tx.Now().Add(millis(rule.Cooldown))
		}
		if e.proc(&Proc{e.borne(s.Tx, u, a), s, other}) {
			e.UseCharge(s.Tx, u, a)
		} else {
			a.ProcReady = was
		}
	}
}

func triggers(s Strike, u *world.Unit, a *world.Aura, flags uint32) bool {
	own, rule, school := a.Spell, cmp.Or(a.Spell.Proc, &content.ProcRule{}), content.Physical
	if s.Spell != nil {
		school = s.Spell.School
	}
	switch wanted := cmp.Or(rule.Procs, own.Procs); {
	case flags&wanted == 0, a.ProcReady.After(s.Tx.Now()), s.ByProc && !own.Is(content.SpellProcsFromProcs):
		return false
	case (s.Outcome^rule.Outcomes)&content.OutcomeCastEnd != 0:
		return false
	case flags&wanted&(content.ProcKill|content.ProcTrap) != 0:
		return true
	case rule.Schools != 0 && rule.Schools&school.Bit() == 0, s.Spell != nil && rule.Family != 0 && rule.Family != s.Spell.Family:
		return false
	case !fitsFamily(s.Spell, a, rule), !armedFor(s, u, own):
		return false
	case rule.Outcomes == 0:
		return s.Landed() && s.Outcome&content.OutcomeHelpfulTick == 0
	case rule.Outcomes&content.OutcomeNotPeriodic != 0 && s.Procs&content.ProcPeriodic != 0:
		return false
	}
	return rule.Outcomes&(content.OutcomeAny|s.Outcome) != 0
}

// fitsFamily reports whether a spell, if there is one, is among those that an aura's procs are for.
func fitsFamily(s *content.Spell, a *world.Aura, rule *content.ProcRule) bool {
	for e := range a.All() {
		flags := rule.FamilyFlags[e.Index]
		if !isModifier(e.Aura) {
			flags = cmp.Or(flags, e.Item)
		}
		if s == nil || flags == 0 && !isModifier(e.Aura) || s.FamilyFlags&flags != 0 {
			return true
		}
	}
	return false
}

func armedFor(s Strike, u *world.Unit, own *content.Spell) bool {
	p := u.AsPlayer()
	switch {
	case p == nil || own.ItemClass < 0 || own.Is(content.SpellAnyEquipmentProcs):
		return true
	case own.ItemClass == int32(content.ItemWeapon) && u == s.Actor:
		weapon := stats.WeaponOf(u, s.Hand)
		return weapon != nil && own.Suits(weapon.Template)
	}
	return Equipped(p, own)
}

func rollProc(s Strike, u *world.Unit, a *world.Aura) bool {
	chance := float32(a.Spell.ProcChance)
	if rule := a.Spell.Proc; rule != nil && rule.PerMinute > 0 && u == s.Actor {
		chance = PerMinute(u, s.Hand, rule.PerMinute)
	} else if rule != nil && rule.Chance > 0 {
		chance = rule.Chance
	}
	chance = u.Modified(a.Spell, content.AspectChance, chance)
	return chance > 0 && (Chance(s.Tx, chance) || cheats(u, world.CheatAlwaysProc))
}

// PerMinute returns the chance, in per cent, for each attack of a hand that comes to a number of procs a minute.
func PerMinute(u *world.Unit, h world.Hand, procs float32) float32 {
	return procs * stats.Pace(u, h) / 60 * 100
}

// proc reports whether the aura owes a charge. One with no proc of its own, such as a shield that lasts
// some blows, always does; a modifier pays when it is used instead.
func (e *Engine) proc(p *Proc) (charged bool) {
	scripts := e.scriptsOf(p.Aura.Spell)
	if at := slices.IndexFunc(scripts, func(s *Script) bool { return s.Proc != nil }); at >= 0 {
		return scripts[at].Proc(p)
	}
	plain := !p.Aura.Spell.HasAura(content.AuraFlatModifier, content.AuraPercentModifier)
	for effect := range p.Aura.All() {
		if proc := e.auras[effect.Aura].Proc; proc != nil && !p.Aura.Gone {
			charged, plain = proc(p, effect) || charged, false
		}
	}
	return charged || plain
}

func (e *Engine) addProcs() {
	e.AddAura(AuraRule{Proc: func(p *Proc, e world.AuraEffect) bool { return p.Fire(e.Trigger) }}, content.AuraProcSpell)
	e.AddAura(AuraRule{Proc: procDamage}, content.AuraProcDamage)
}

// Fire has the bearer cast a spell at the side that it suits, and reports whether it could.
func (p *Proc) Fire(spell uint32, amounts ...float32) bool {
	s, target := p.Tx.Content().Spells[spell], p.Bearer
	if s == nil {
		return false
	}
	if s.Effects[0].Harmful && !s.Effects[0].Aims(content.AimCaster) || p.Strike.Procs&helpful != 0 && s.Effects[0].Aims(friendAims...) {
		target = p.Other
	}
	return target != nil && p.Trigger(p.Bearer, target, spell, amounts...) == packet.CastOK
}

func procDamage(p *Proc, e world.AuraEffect) bool {
	if p.Other == nil || p.Other == p.Bearer {
		return false
	}
	c := p.Engine.newCast(p.Tx, Order{Spell: p.Aura.Spell, Caster: p.Bearer})
	Harm(p.Tx, p.Bearer, p.Other, p.Aura.Spell, c.DamageDone(e.Index, p.Other, e.Amount()))
	return true
}

// shakeOff gives damage a chance to end a fear or a root, in proportion to what the bearer's level can take.
func shakeOff(p *Proc, _ world.AuraEffect) bool {
	bearable := max(25*float32(p.Bearer.Level())-150, 50)
	if p.Strike.Victim == p.Bearer && Chance(p.Tx, 100*float32(p.Strike.Amount)/bearable) {
		p.Engine.Remove(p.Tx, p.Bearer, p.Aura, Removed)
	}
	return false
}

// prick has a victim's thorns hurt the one who has struck it.
func prick(s Strike) {
	for e := range s.Victim.Auras.Of(content.AuraThorns) {
		if thorns := e.Of.Spell; s.Landed() && s.Actor.Alive() && !combat.Immune(s.Actor, thorns.School) {
			amount := Round(s.Tx, combat.Taken(s.Actor, thorns.School, content.Undefended, e.Amount(), 0))
			show(s.Tx, s.Victim, &packet.ThornsLog{Owner: s.Victim.GUID, Attacker: s.Actor.GUID, Damage: amount, School: uint32(thorns.School)})
			wound{attacker: s.Victim, victim: s.Actor, spell: thorns, periodic: true}.inflict(s.Tx, amount)
		}
	}
}

// openAnswers opens the abilities that follow a dodge, a parry or a block: Revenge, Riposte, Mongoose Bite,
// Counterattack and Overpower. The client looks for a combo point before it offers the last two.
func openAnswers(s Strike) {
	const overpower = 0 // no state of the client's
	open := func(p *world.Player, state uint8, combo packet.GUID) {
		p.Magic.States[state].Stop()
		set := func(on bool) {
			if state != overpower {
				SetState(&p.Unit, state, on)
			}
			if combo != 0 && on {
				SetCombo(p, combo, 1)
			} else if combo != 0 {
				SetCombo(p, 0, 0)
			}
		}
		set(true)
		put(&p.Magic.States, state, s.Tx.After(&p.Object, opening, func(*world.Tx) { set(false) }))
	}
	if p := s.Actor.AsPlayer(); p != nil && p.Class == content.Warrior && s.Outcome&content.OutcomeDodge != 0 {
		open(p, overpower, s.Victim.GUID)
	}
	switch p := s.Victim.AsPlayer(); {
	case p == nil:
	case p.Class == content.Hunter && s.Outcome&content.OutcomeParry != 0:
		open(p, content.StateParried, s.Actor.GUID)
	case s.Outcome&(content.OutcomeParry|content.OutcomeBlock) != 0, p.Class != content.Rogue && s.Outcome&content.OutcomeDodge != 0:
		open(p, content.StateDefended, 0)
	}
}

// triggerOnTarget casts what the caster's talents add to some of its spells.
func (h *Hit) triggerOnTarget() {
	for e := range h.Caster.Auras.Of(content.AuraTargetTrigger) {
		primary := h.Target.GUID == h.Cast.Target || !h.picksUnit()
		if primary && h.Spell.In(e.Of.Spell.Family, e.Item) && Chance(h.Tx, e.Amount()+e.PerComboPoint*float32(h.Combo)) {
			h.Engine.borne(h.Tx, h.Caster, e.Of).Trigger(h.Caster, h.Target, e.Trigger)
		}
	}
}

// Wounded reports whether a unit has at most a fifth of its health.
func Wounded(u *world.Unit) bool { return u.Uint(field.UnitHealth) <= u.Uint(field.UnitMaxHealth)/5 }
