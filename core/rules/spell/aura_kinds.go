package spell

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

// Changes is a set of the things about a unit that follow from its auras. Each is worked out from all of
// them at once, so none can drift, whatever the order in which auras come and go.
type Changes uint8

// The things that follow from auras.
const (
	Shape Changes = 1 << iota
	Control
	Figures
	Speeds
	Looks
	Senses
	Modifiers
)

func (e *Engine) changesOf(a *world.Aura) (changes Changes) {
	for effect := range a.All() {
		changes |= e.auras[effect.Aura].Changes
	}
	return changes
}

// Refresh works some things about a unit out anew.
func (e *Engine) Refresh(tx *world.Tx, u *world.Unit, changes Changes) {
	if changes&Shape != 0 {
		changes |= e.refreshShape(tx, u)
	}
	for i, refresh := range [...]func(*world.Tx, *world.Unit){e.refreshControl, stats.Refresh, refreshSpeeds, refreshLooks, refreshSenses, tellModifiers} {
		if changes&(Control<<i) != 0 {
			refresh(tx, u)
		}
	}
}

// readByFormulas are the auras that do their work by being read, where a roll or an amount is worked out.
var readByFormulas = []content.AuraKind{
	content.AuraThreatPercent, content.AuraDamageTaken, content.AuraThorns, content.AuraReflect, content.AuraReflectSchool,
	content.AuraEffectImmunity, content.AuraAuraImmunity, content.AuraDamageImmunity, content.AuraDispelImmunity,
	content.AuraMechanicImmunity, content.AuraMechanicsImmunity, content.AuraHit, content.AuraSpellHit, content.AuraSpellCrit, content.AuraSchoolCrit,
	content.AuraDamageToCreatures, content.AuraAbsorb, content.AuraManaShield, content.AuraSplitDamage, content.AuraSplitDamageShare,
	content.AuraWaterBreathing, content.AuraBreath, content.AuraSafeFall, content.AuraPowerRegen, content.AuraFood, content.AuraHealthRegen,
	content.AuraHealthRegenPercent, content.AuraPowerRegenPercent, content.AuraRegenInCombat, content.AuraRegenWhileCasting, content.AuraNoRageDecay,
	content.AuraDamageTakenPercent, content.AuraAggroRange, content.AuraNoticedRange, content.AuraSpellMagnet, content.AuraAttackPowerVersus,
	content.AuraRangedPowerVersus, content.AuraMeleePowerAgainst, content.AuraRangedPowerAgainst, content.AuraFade, content.AuraTargetTrigger,
	content.AuraRangedDamageTaken, content.AuraRangedDamageTakenPercent, content.AuraMeleeDamageTaken, content.AuraMeleeDamageTakenPercent,
	content.AuraHealingTaken, content.AuraHealingTakenPercent, content.AuraHealingDone, content.AuraHealingDonePercent, content.AuraHealingFromSpirit,
	content.AuraMechanicResistance, content.AuraDebuffResistance, content.AuraAreaAvoidance, content.AuraPenetration, content.AuraResistPushback,
	content.AuraBlockValue, content.AuraBlockValuePercent, content.AuraDamageVersusPercent, content.AuraCritDamageVersusPercent, content.AuraSpellDamageVersus,
	content.AuraSpellCritTaken, content.AuraMeleeCritTaken, content.AuraRangedCritTaken, content.AuraMeleeHitTaken, content.AuraRangedHitTaken,
	content.AuraSpellHitTaken, content.AuraReputationPercent, content.AuraLanguage,
}

func (e *Engine) addAuras() {
	// The aura itself is given after all of a hit's effects, as one.
	e.AddEffect(Effect{Hit: func(*Hit, int) {}}, content.EffectAura, content.EffectPartyAura, content.EffectPetAura,
		content.EffectFriendAura, content.EffectEnemyAura, content.EffectRaidAura)
	e.AddEffect(Effect{Once: layGround}, content.EffectGroundAura)

	e.AddAura(AuraRule{}, readByFormulas...)
	e.AddAura(AuraRule{Changes: Figures},
		content.AuraStat, content.AuraBaseStatPercent, content.AuraStatPercent, content.AuraResistance, content.AuraBaseResistance,
		content.AuraResistancePercent, content.AuraBaseResistancePercent, content.AuraResistanceExclusive, content.AuraResistanceFromIntellect,
		content.AuraHealthPercent, content.AuraPower, content.AuraPowerPercent, content.AuraSkill, content.AuraSkillTalent,
		content.AuraParry, content.AuraDodge, content.AuraBlock, content.AuraCrit, content.AuraAttackPower, content.AuraAttackPowerPercent,
		content.AuraRangedAttackPower, content.AuraRangedAttackPowerPercent, content.AuraDamageDone, content.AuraDamageDonePercent,
		content.AuraOffHandPercent, content.AuraSpellDamageFromSpirit, content.AuraAttackSpeed, content.AuraMeleeHaste, content.AuraRangedHaste,
		content.AuraAmmoHaste, content.AuraCastSpeed, content.AuraCost, content.AuraCostPercent)
	e.AddAura(AuraRule{Changes: Figures, Begin: fillNewHealth}, content.AuraHealth)
	e.AddAura(AuraRule{Changes: Speeds}, content.AuraSpeed, content.AuraSpeedStacking, content.AuraSpeedExclusive, content.AuraMountSpeed,
		content.AuraMountSpeedStacking, content.AuraMountSpeedExclusive, content.AuraSwimSpeed, content.AuraSlow, content.AuraSpeedLimit)
	e.AddAura(AuraRule{Changes: Modifiers}, content.AuraFlatModifier, content.AuraPercentModifier)
	e.AddAura(AuraRule{Changes: Control}, content.AuraStun, content.AuraConfuse, content.AuraNoFleeing, content.AuraSilence, content.AuraPacify, content.AuraPacifySilence)
	e.AddAura(AuraRule{Changes: Control, Proc: shakeOff}, content.AuraFear, content.AuraRoot)
	e.AddAura(AuraRule{Changes: Control | Figures}, content.AuraDisarm)
	e.AddAura(AuraRule{Changes: Looks}, content.AuraTransform, content.AuraScale)
	e.AddAura(AuraRule{Changes: Shape | Looks | Figures, Begin: shift, End: unshift}, content.AuraForm)
	e.AddAura(AuraRule{Changes: Speeds, Check: mayRide, Begin: saddle, End: unsaddle}, content.AuraMounted)
	e.AddAura(AuraRule{Changes: Senses, Begin: ending(content.EndsOnStealth)}, content.AuraStealth, content.AuraInvisibility)
	e.AddAura(AuraRule{Changes: Senses}, content.AuraSeeStealth, content.AuraStealthLevel, content.AuraSeeInvisibility, content.AuraTrackCreatures,
		content.AuraTrackResources, content.AuraTrackStealthed, content.AuraStalked, content.AuraUntrackable, content.AuraAurasVisible,
		content.AuraBeastLore, content.AuraGhost)
	e.AddAura(AuraRule{Begin: ending(content.EndsOnInvulnerability)}, content.AuraSchoolImmunity)
	e.AddAura(AuraRule{Begin: func(b Borne, _ world.AuraEffect) { combat.Disengage(b.Tx, b.Bearer) }}, content.AuraUnattackable)
	e.AddAura(AuraRule{Begin: feign, End: stopFeigning}, content.AuraFeignDeath)
	e.AddAura(AuraRule{Begin: drawAttention}, content.AuraTaunt)
	e.AddAura(AuraRule{End: dropFreeCombo}, content.AuraKeepComboPoints)
	e.AddAura(AuraRule{Begin: bringAlong, End: takeAlong}, content.AuraCompanion)
	e.AddAura(AuraRule{End: leaveDeathItem}, content.AuraDeathItem)
	for kind, mode := range modes {
		set := func(b Borne, _ world.AuraEffect) { move.SetMode(b.Tx, b.Bearer, mode, b.Bearer.Auras.Has(kind)) }
		e.AddAura(AuraRule{Begin: set, End: set}, kind)
	}
}

var modes = map[content.AuraKind]move.Mode{
	content.AuraWaterWalk: move.WaterWalking, content.AuraSlowFall: move.SlowFalling, content.AuraHover: move.Hovering,
}

func ending(on uint32) func(Borne, world.AuraEffect) {
	return func(b Borne, _ world.AuraEffect) {
		if !Harms(b.Aura) {
			b.Engine.RemoveAuras(b.Tx, b.Bearer, func(a *world.Aura) bool { return a != b.Aura && a.Spell.AuraEnds&on != 0 })
		}
	}
}

func bringAlong(b Borne, e world.AuraEffect) { b.Engine.Give(b.Tx, b.Bearer, b.Bearer, e.Trigger) }
func takeAlong(b Borne, e world.AuraEffect)  { b.Engine.RemoveSpell(b.Tx, b.Bearer, e.Trigger) }

// fillNewHealth gives the health that a spell has just made room for.
func fillNewHealth(b Borne, e world.AuraEffect) {
	if b.Bearer.Alive() && b.Bearer.InWorld() && b.Aura.Item == 0 && e.Amount() > 0 && !b.Aura.Innate {
		b.Bearer.SetHealth(b.Bearer.Uint(field.UnitHealth) + uint32(e.Amount()))
	}
}

// dropFreeCombo takes back the points that a spell gave for a time, unless they have been built on.
func dropFreeCombo(b Borne, e world.AuraEffect) {
	if p := b.Bearer.AsPlayer(); p != nil && b.Why == Expired && float32(p.Byte(world.ByteComboPoints)) <= e.Amount() {
		SetCombo(p, 0, 0)
	}
}

// refreshSpeeds counts the strongest boost and the strongest snare, and all of the few boosts that stack.
func refreshSpeeds(tx *world.Tx, u *world.Unit) {
	boost, stacking, exclusive := content.AuraSpeed, content.AuraSpeedStacking, content.AuraSpeedExclusive
	if u.Auras.Has(content.AuraMounted) {
		boost, stacking, exclusive = content.AuraMountSpeed, content.AuraMountSpeedStacking, content.AuraMountSpeedExclusive
	}
	strongest := func(kind content.AuraKind) float32 { _, most := u.Auras.Extremes(kind); return 1 + most/100 }
	snare, _ := u.Auras.Extremes(content.AuraSlow)
	run := strongest(boost) * max(u.Auras.Factor(stacking), strongest(exclusive))
	if _, limit := u.Auras.Extremes(content.AuraSpeedLimit); limit > 0 {
		run = min(run, limit/packet.BaseSpeeds()[packet.SpeedRun])
	}
	slowed := max(1+snare/100, 0.01)
	setSpeed(tx, u, packet.SpeedRun, run*slowed)
	setSpeed(tx, u, packet.SpeedSwim, strongest(content.AuraSwimSpeed)*slowed)
}

func setSpeed(tx *world.Tx, u *world.Unit, kind packet.SpeedType, rate float32) {
	c := u.AsCreature()
	if c != nil && kind == packet.SpeedRun {
		rate *= c.Template.RunRate
	}
	switch speed := packet.BaseSpeeds()[kind] * rate; {
	case speed == u.Speeds[kind]:
	case !u.InWorld():
		u.Speeds[kind] = speed
	case c == nil:
		move.SetSpeed(u.AsPlayer(), kind, rate)
	default:
		u.Speeds[kind] = speed
		show(tx, u, &packet.SplineSpeed{Type: kind, Mover: u.GUID, Speed: speed})
		if u.InCombat() && kind == packet.SpeedRun {
			tx.Halt(u) // it sets off again at its new pace
		}
	}
}

// tellModifiers sends a player's client the totals of its modifiers that have changed.
func tellModifiers(_ *world.Tx, u *world.Unit) {
	p := u.AsPlayer()
	if p == nil || !p.InWorld() {
		return
	}
	totals := make(map[packet.SetModifier]int32)
	for kind, op := range map[content.AuraKind]packet.Opcode{
		content.AuraFlatModifier: packet.SMsgSetFlatSpellModifier, content.AuraPercentModifier: packet.SMsgSetPctSpellModifier,
	} {
		for e := range p.Auras.Of(kind) {
			for flags := e.Item; flags != 0; flags &= flags - 1 {
				totals[packet.SetModifier{Op: op, Bit: uint8(bits.TrailingZeros64(flags)), Aspect: uint8(e.Misc)}] += int32(e.Amount())
			}
		}
	}
	order := func(m packet.SetModifier) int { return int(m.Op)<<16 | int(m.Aspect)<<8 | int(m.Bit) }
	keys := slices.AppendSeq(slices.Collect(maps.Keys(totals)), maps.Keys(p.Modifiers))
	slices.SortFunc(keys, func(a, b packet.SetModifier) int { return order(a) - order(b) })
	for _, m := range slices.Compact(keys) {
		if total := totals[m]; total != p.Modifiers[m] {
			m.Total = total
			p.Send(&m)
		}
	}
	p.Modifiers = totals
}
