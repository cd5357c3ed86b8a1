package spell

import (
	"math/bits"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

// Hit is a cast's landing on one unit.
type Hit struct {
	*Cast
	Target  *world.Unit
	Effects uint8 // a bit for each that lands on it
	Jump    int   // how many others a chain has passed through
	Miss    packet.MissReason

	// Damage and Healing are what the effects have gathered, with the caster's bonuses. CritBonus is
	// added to the chance of a critical hit.
	Damage, Healing, CritBonus float32
	// Critical, Dealt and Aura are set once it has landed.
	Critical bool
	Dealt    uint32
	Aura     *world.Aura
	// Dispelled is how many auras it has taken off.
	Dispelled int

	share   float32 // of flat changes to what the target takes
	leech   float32 // of the damage, that heals the caster
	blocked bool
	outcome uint32
}

// Landed is emitted when a spell has hit a unit.
type Landed struct{ *Hit }

func (h *Hit) firstEffect() int { return bits.TrailingZeros8(h.Effects) }

// Harmful reports whether the hit is an attack. An effect for anyone is one if it is on an enemy.
func (h *Hit) Harmful() bool {
	if h.Target == h.Caster && !h.Wild {
		return false
	}
	for i := range h.Spell.Effects {
		e := h.Effect(i)
		if h.Effects>>i&1 != 0 && (e.Harmful && (h.Wild || !combat.IsFriend(h.Tx, h.Caster, h.Target)) || e.Kind == content.EffectDispel && combat.CanAttack(h.Tx, h.Caster, h.Target)) {
			return true
		}
	}
	return false
}

// inDuel reports whether the hit is between the sides of a duel. A missile that outlasts one would kill its loser.
func (h *Hit) inDuel() bool {
	ours := h.Caster.Principal().AsPlayer()
	return ours != nil && ours.Duelling(h.Target.Principal().AsPlayer())
}

// roll decides whether the spell lands, since clients are told when it leaves the caster.
func (h *Hit) roll() {
	s, target, harmful := h.Spell, h.Target, h.Harmful()
	switch creature := target.AsCreature(); {
	case !target.Alive():
	case harmful && creature != nil && creature.Mind.Evading:
		h.Miss = packet.MissEvade
	case (target != h.Caster || s.Mechanic != 0) && immuneTo(target, s, harmful):
		h.Miss = packet.MissImmune
	case !harmful || h.Wild:
	case h.reflected():
		h.Miss = packet.MissReflect
	case s.Is(content.SpellAlwaysHits):
	case s.Defence == content.AsMagic:
		if !Chance(h.Tx, h.chanceToHit()) {
			h.Miss = packet.MissResist
		}
	case s.Defence != content.Undefended:
		h.rollAbility()
	}
}

func (h *Hit) reflected() bool {
	s, auras := h.Spell, &h.Target.Auras
	if s.Defence != content.AsMagic || s.Is(content.SpellAbility, content.SpellNoReflection, content.SpellNoImmunity) || !h.aims(content.AimEnemy) {
		return false
	}
	chance := auras.Sum(content.AuraReflect) + auras.Sum(content.AuraReflectSchool, world.Among(s.School.Bit()))
	return chance > 0 && Chance(h.Tx, chance)
}

// chanceToHit is that of magic: 96% against an equal, a point less for each of two levels above, and then steeply less.
func (h *Hit) chanceToHit() float32 {
	s, auras := h.Spell, &h.Target.Auras
	if s.Is(content.SpellNoResistance) {
		return 100
	}
	gap, steep := combat.LevelAgainst(h.Target, h.Caster)-combat.LevelAgainst(h.Caster, h.Target), 11
	if h.Target.AsPlayer() != nil {
		steep = 7
	}
	chance := h.Modified(content.AspectHit, float32(96-min(gap, 2)-max(gap-2, 0)*steep)) +
		h.Caster.Auras.Sum(content.AuraSpellHit) + auras.Sum(content.AuraSpellHitTaken, world.Among(s.School.Bit())) -
		resistsMechanic(h.Target, s.Mechanic) - auras.Sum(content.AuraDebuffResistance, world.For(s.Dispel))
	if !h.picksUnit() {
		chance -= auras.Sum(content.AuraAreaAvoidance)
	}
	if allOrNothing(s) {
		chance *= 1 - resistance(h.Caster, h.Target, s.School, false)
	}
	return min(max(chance, 1), 99)
}

func resistsMechanic(u *world.Unit, m content.Mechanic) float32 {
	if m == 0 {
		return 0
	}
	return u.Auras.Sum(content.AuraMechanicResistance, world.For(m))
}

func (h *Hit) table() combat.Table {
	skilled := h.Spell.RangeIndex == content.RangeMelee || h.Spell.ItemClass == int32(content.ItemWeapon)
	return combat.AbilityTable(h.Caster, h.Target, h.Hand(), skilled, h.Modified(content.AspectHit, 0))
}

func (h *Hit) rollAbility() {
	s, table := h.Spell, h.table()
	if table[combat.Critical] = 0; s.Is(content.SpellNoDefence) || s.Defence == content.AsRanged {
		table[combat.Dodge], table[combat.Parry], table[combat.Block] = 0, 0, 0
	}
	switch outcome := table.Pick(h.Tx.Dice().Float64() * 100); {
	case outcome == combat.Miss:
		h.Miss = packet.MissMiss
	case outcome == combat.Dodge:
		h.Miss = packet.MissDodge
	case outcome == combat.Parry:
		h.Miss = packet.MissParry
	case outcome == combat.Block && s.Is(content.SpellFullyBlocked):
		h.Miss = packet.MissBlock
	case Chance(h.Tx, resistsMechanic(h.Target, s.Mechanic)):
		h.Miss = packet.MissResist
	default:
		h.blocked = outcome == combat.Block
	}
}

var missOutcomes = map[packet.MissReason]uint32{
	packet.MissMiss: content.OutcomeMiss, packet.MissResist: content.OutcomeResist, packet.MissDodge: content.OutcomeDodge,
	packet.MissParry: content.OutcomeParry, packet.MissBlock: content.OutcomeBlock, packet.MissEvade: content.OutcomeEvade,
	packet.MissImmune: content.OutcomeImmune, packet.MissReflect: content.OutcomeReflect,
}

// land does all that the spell does to the unit.
func (h *Hit) land() {
	if !h.Target.InWorld() || !h.Caster.InWorld() || !h.Target.Alive() && !h.onTheDead() && len(h.Spell.Listed) == 0 {
		return
	}
	harmful := h.Harmful() && h.Target.Alive()
	if harmful {
		h.provoke()
	}
	if h.Miss != packet.MissNone {
		h.strike(missOutcomes[h.Miss], harmful)
		if h.Miss == packet.MissReflect {
			(&Hit{Cast: h.Cast, Target: h.Caster, Effects: h.Effects}).land()
		}
		return
	}
	h.doEffects(harmful)
	h.giveAura(harmful)
	if h.outcome = content.OutcomeHit; h.Target.Alive() && (h.Damage > 0 || h.Healing > 0) {
		h.weigh()
		h.deal()
	}
	if h.Aura != nil {
		h.Aura.Fresh = false
	}
	h.addThreat(harmful)
	for _, script := range h.scripts {
		if script.Landed != nil {
			script.Landed(h)
		}
	}
	h.strike(h.outcome, harmful)
	h.triggerOnTarget()
	event.Emit(h.Tx.Bus(), Landed{h})
}

// provoke starts the fight that a harmful spell is the beginning of, if it is.
func (h *Hit) provoke() {
	s := h.Spell
	quiet := s.Is(content.SpellNoThreat, content.SpellThreatOnMiss, content.SpellNoInitialThreat) && !s.Is(content.SpellStartsAttack)
	if h.Wild || h.Miss == packet.MissEvade || quiet && (h.Miss == packet.MissNone || s.Is(content.SpellNoThreat)) {
		return
	}
	if combat.CanAttack(h.Tx, h.Caster, h.Target) {
		combat.Engage(h.Tx, h.Caster, h.Target, 0)
	}
	if h.Miss == packet.MissNone {
		h.Engine.EndAuras(h.Tx, h.Target, content.EndsOnAttacked)
	}
}

func (h *Hit) doEffects(harmful bool) {
	for i := range h.Spell.Effects {
		e := h.Effect(i)
		if h.Effects>>i&1 == 0 {
			continue
		}
		if immuneToEffect(h.Target, h.Spell, e) || harmful && e.Mechanic != h.Spell.Mechanic && Chance(h.Tx, resistsMechanic(h.Target, e.Mechanic)) {
			h.Effects &^= 1 << i
		}
	}
	for i := range h.Spell.Effects {
		if hit := h.Engine.effects[h.Effect(i).Kind].Hit; hit != nil && h.Effects>>i&1 != 0 && h.Target.InWorld() && h.Caster.InWorld() {
			hit(h, i)
		}
	}
	for _, script := range h.scripts {
		if script.Hit != nil {
			script.Hit(h)
		}
	}
}

// weigh lets the auras of both sides adjust the hit, and rolls for a critical one.
func (h *Hit) weigh() {
	for _, a := range h.Caster.Auras.List() {
		for _, script := range h.Engine.scriptsOf(a.Spell) {
			if script.Deals != nil {
				script.Deals(h.Engine.borne(h.Tx, h.Caster, a), h)
			}
		}
	}
	for _, a := range h.Target.Auras.List() {
		for _, script := range h.Engine.scriptsOf(a.Spell) {
			if script.Takes != nil && a != h.Aura {
				script.Takes(h.Engine.borne(h.Tx, h.Target, a), h)
			}
		}
	}
	if h.Critical = Chance(h.Tx, h.chanceToCrit()); !h.Critical {
		return
	}
	bonus := float32(0.5)
	if h.Spell.Defence >= content.AsMelee {
		bonus = 1
	}
	h.outcome = content.OutcomeCritical
	h.Damage *= (1 + h.Modified(content.AspectCritBonus, 100*bonus)/100) * combat.CritFactor(h.Caster, h.Target)
	h.Healing *= 1 + bonus
}

func (h *Hit) chanceToCrit() float32 {
	const potionChance = 10
	s, its := h.Spell, world.Among(h.School().Bit())
	var chance float32
	switch {
	case h.Wild || h.Caster.Principal().AsPlayer() == nil || s.Is(content.SpellNoCrit):
		return 0
	case cheats(h.Caster, world.CheatAlwaysCrit):
		return 100
	case s.Family == content.FamilyPotion:
		chance = potionChance
	case s.Defence >= content.AsMelee || s.Is(content.SpellRepeats):
		chance = float32(h.table()[combat.Critical]) + h.Caster.Auras.Sum(content.AuraSchoolCrit, its)
	case s.Defence == content.Undefended || s.School == content.Physical:
		return 0
	case h.Damage > 0:
		chance = stats.SpellCrit(h.Caster, s.School) + h.Target.Auras.Sum(content.AuraSpellCritTaken, its)
	default:
		chance = stats.SpellCrit(h.Caster, s.School)
	}
	return h.Modified(content.AspectCrit, chance+h.CritBonus)
}

func (h *Hit) attacker() *world.Unit {
	if h.Wild {
		return nil
	}
	return h.Caster
}

func (h *Hit) deal() {
	tx, s, target := h.Tx, h.Spell, h.Target
	if h.Healing > 0 {
		h.Dealt = Round(tx, healingTaken(target, h.Healing, h.share))
		show(tx, target, &packet.HealLog{Target: target.GUID, Healer: h.Caster.GUID, Spell: s.ID, Amount: h.Dealt, Critical: h.Critical})
		restore(tx, h.Caster, target, s, h.Dealt)
	}
	if h.Damage <= 0 {
		return
	}
	wound := wound{attacker: h.attacker(), victim: target, spell: s, school: h.School(), amount: h.Damage, share: h.share, blocked: h.blocked}
	log := &packet.SpellDamageLog{Victim: target.GUID, Attacker: h.origin().GUID, Spell: s.ID, School: uint8(wound.school)}
	if h.Critical {
		log.Flags = packet.DamageCritical
	}
	if log.Damage, log.Absorbed, log.Resisted, log.Blocked = wound.lessen(tx); log.Absorbed > 0 {
		h.outcome |= content.OutcomeAbsorb
	}
	if log.Blocked > 0 {
		h.outcome |= content.OutcomeBlock
	}
	show(tx, target, log)
	h.Dealt = min(log.Damage, target.Uint(field.UnitHealth))
	wound.inflict(tx, log.Damage)
	if h.leech > 0 {
		Heal(tx, h.Caster, h.Caster, s, float32(h.Dealt)*h.leech)
	}
}

// addThreat adds what spell_threat gives besides the damage, and draws a helper into its target's fights.
func (h *Hit) addThreat(harmful bool) {
	s := h.Spell
	var threat float32
	if h.Wild || !h.Target.Alive() || s.Is(content.SpellNoThreat) {
		return
	}
	if t := s.Threat; t != nil {
		threat = threatOf(h.Caster, s, t.Flat+t.PerAttackPower*stats.AttackPower(h.Caster, h.Hand()))
	}
	if foe := h.Target.Fight.With(h.Caster.GUID); harmful && foe != nil {
		foe.Threat = max(foe.Threat+threat, 0)
	} else if !harmful && !s.Is(content.SpellNoHelpfulThreat) && (!h.Triggered || threat != 0) {
		combat.Assist(h.Tx, h.Caster, h.Target, threat)
	}
}

func (h *Hit) strike(outcome uint32, harmful bool) {
	strike := Strike{
		Tx: h.Tx, Actor: h.attacker(), Victim: h.Target, Procs: h.procs(), Outcome: outcome,
		Spell: h.Spell, Amount: h.Dealt, Hand: h.Hand(), ByProc: h.byProc(), Cast: h.Cast,
	}
	if harmful && !h.Wild && !h.Triggered && h.Spell.Defence >= content.AsMelee && h.Spell.ItemClass == int32(content.ItemWeapon) {
		combat.Practise(h.Tx, h.Caster, h.Target, h.Hand())
	}
	// A harmful spell's effects on its own caster are no second use of it.
	if harmful || !h.Spell.Harmful() {
		h.Engine.raise(strike)
	}
}
