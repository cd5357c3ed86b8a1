package content

// Trait is one bit of a spell's six words of attributes: the word's number, then the bit.
type Trait uint64

// The traits that rules name.
const (
	SpellRanged          Trait = 0x2
	SpellOnSwing         Trait = 0x4
	SpellAbility         Trait = 0x10
	SpellRecipe          Trait = 0x20
	SpellPassive         Trait = 0x40
	SpellHidden          Trait = 0x80
	SpellHeldItemOnly    Trait = 0x200
	SpellOnSwingToo      Trait = 0x400
	SpellIndoors         Trait = 0x4000
	SpellOutdoors        Trait = 0x8000
	SpellUnshifted       Trait = 0x10000
	SpellFromStealth     Trait = 0x20000
	SpellScalesWithLevel Trait = 0x80000
	SpellStopsAttack     Trait = 0x100000
	SpellNoDefence       Trait = 0x200000
	SpellWhileDead       Trait = 0x800000
	SpellWhileMounted    Trait = 0x1000000
	SpellCoolsAfter      Trait = 0x2000000
	SpellDebuff          Trait = 0x4000000
	SpellWhileSitting    Trait = 0x8000000
	SpellAtPeace         Trait = 0x10000000
	SpellNoImmunity      Trait = 0x20000000
	SpellNoCancel        Trait = 0x80000000

	SpellDismissesPet    Trait = 1<<32 | 0x1
	SpellAllPower        Trait = 1<<32 | 0x2
	SpellChannelled      Trait = 1<<32 | 0x4
	SpellNoRedirection   Trait = 1<<32 | 0x8
	SpellKeepsStealth    Trait = 1<<32 | 0x20
	SpellSelfChannelled  Trait = 1<<32 | 0x40
	SpellNoReflection    Trait = 1<<32 | 0x80
	SpellPeacefulTarget  Trait = 1<<32 | 0x100
	SpellStartsAttack    Trait = 1<<32 | 0x200
	SpellNoThreat        Trait = 1<<32 | 0x400
	SpellPurges          Trait = 1<<32 | 0x8000
	SpellImmuneToFriends Trait = 1<<32 | 0x10000
	SpellNoAutocast      Trait = 1<<32 | 0x20000
	SpellDaze            Trait = 1<<32 | 0x40000
	SpellNotCaster       Trait = 1<<32 | 0x80000
	SpellFinisher        Trait = 1<<32 | 0x100000
	SpellThreatOnMiss    Trait = 1<<32 | 0x200000
	SpellTimedFinisher   Trait = 1<<32 | 0x400000
	SpellCheapMiss       Trait = 1<<32 | 0x8000000
	SpellCastWhenLearned Trait = 1<<32 | 0x80000000

	SpellDeadTarget        Trait = 2<<32 | 0x1
	SpellNoSight           Trait = 2<<32 | 0x4
	SpellAnyLevelTarget    Trait = 2<<32 | 0x8
	SpellRepeats           Trait = 2<<32 | 0x20
	SpellUntapped          Trait = 2<<32 | 0x40
	SpellOwnItemOnly       Trait = 2<<32 | 0x2000
	SpellKeepsInvisibility Trait = 2<<32 | 0x4000
	SpellKeepsSwing        Trait = 2<<32 | 0x20000
	SpellDeadPet           Trait = 2<<32 | 0x40000
	SpellAlsoUnshifted     Trait = 2<<32 | 0x80000
	SpellNoInitialThreat   Trait = 2<<32 | 0x400000
	SpellKeepsRegen        Trait = 2<<32 | 0x2000000
	SpellNoSchoolImmunity  Trait = 2<<32 | 0x4000000
	SpellNoAction          Trait = 2<<32 | 0x10000000
	SpellNoCrit            Trait = 2<<32 | 0x20000000
	SpellWellFed           Trait = 2<<32 | 0x80000000

	SpellAnyEquipmentProcs Trait = 3<<32 | 0x2
	SpellFullyBlocked      Trait = 3<<32 | 0x8
	SpellNoRevivalWait     Trait = 3<<32 | 0x10
	SpellNoWear            Trait = 3<<32 | 0x20
	SpellPerCaster         Trait = 3<<32 | 0x80
	SpellPlayersOnly       Trait = 3<<32 | 0x100
	SpellNotAProc          Trait = 3<<32 | 0x200
	SpellNeedsMainHand     Trait = 3<<32 | 0x400
	SpellInBattlegrounds   Trait = 3<<32 | 0x800
	SpellPlainShot         Trait = 3<<32 | 0x8000
	SpellNoCasterProcs     Trait = 3<<32 | 0x10000
	SpellNoTargetProcs     Trait = 3<<32 | 0x20000
	SpellAlwaysHits        Trait = 3<<32 | 0x40000
	SpellOutlastsDeath     Trait = 3<<32 | 0x100000
	SpellNeedsOffHand      Trait = 3<<32 | 0x1000000
	SpellCountsAsPeriodic  Trait = 3<<32 | 0x2000000
	SpellProcsFromProcs    Trait = 3<<32 | 0x4000000
	SpellNoModifiers       Trait = 3<<32 | 0x20000000

	SpellNoResistance     Trait = 4<<32 | 0x1
	SpellRunsOffline      Trait = 4<<32 | 0x4
	SpellNoHelpfulThreat  Trait = 4<<32 | 0x8
	SpellNoHarmfulThreat  Trait = 4<<32 | 0x10
	SpellWhileCasting     Trait = 4<<32 | 0x80
	SpellNoTakenModifiers Trait = 4<<32 | 0x100

	SpellStacksAcrossCasters Trait = 5<<32 | 0x1
	SpellAlwaysHarmful       Trait = 5<<32 | 0x2
	SpellAlwaysHelpful       Trait = 5<<32 | 0x4
	SpellAnyChannelRange     Trait = 5<<32 | 0x8
	SpellFixedDamage         Trait = 5<<32 | 0x10
	SpellNoArmor             Trait = 5<<32 | 0x20
	SpellFromBehind          Trait = 5<<32 | 0x40
	SpellFacesTarget         Trait = 5<<32 | 0x80
	SpellOneTarget           Trait = 5<<32 | 0x100
	SpellKeptOnEvade         Trait = 5<<32 | 0x400
	SpellSeparatePerCaster   Trait = 5<<32 | 0x1000
)

// Is reports whether the spell has any of the traits.
func (s *Spell) Is(traits ...Trait) bool {
	words := [...]uint32{s.Attributes, s.Attributes1, s.Attributes2, s.Attributes3, s.Attributes4, s.Custom}
	for _, t := range traits {
		if words[t>>32]&uint32(t) != 0 {
			return true
		}
	}
	return false
}

// FromBehind reports whether the spell's target must have its back to the caster. The client's data has no
// bit of its own for that, but marks Backstab and its like with two others.
func (s *Spell) FromBehind() bool {
	const soleTrait = 0x100000
	return s.Is(SpellFromBehind) || s.Attributes2 == soleTrait && s.Is(SpellStartsAttack)
}

// School is a kind of damage.
type School uint8

// The schools.
const (
	Physical School = iota
	Holy
	Fire
	Nature
	Frost
	Shadow
	Arcane
	SchoolCount
)

// Bit returns the school's place in a mask.
func (s School) Bit() int32 { return 1 << s }

// Defence says which rolls decide whether a spell lands.
type Defence uint8

// The defences.
const (
	Undefended Defence = iota
	AsMagic
	AsMelee
	AsRanged
)

// Family is the class whose modifiers may change a spell.
type Family uint8

// The families.
const (
	FamilyMage    Family = 3
	FamilyWarrior Family = 4
	FamilyWarlock Family = 5
	FamilyPriest  Family = 6
	FamilyDruid   Family = 7
	FamilyRogue   Family = 8
	FamilyHunter  Family = 9
	FamilyPaladin Family = 10
	FamilyShaman  Family = 11
	FamilyPotion  Family = 13
)

// The kinds of aura that a dispel names.
const (
	DispelMagic        = 1
	DispelCurse        = 2
	DispelDisease      = 3
	DispelPoison       = 4
	DispelStealth      = 5
	DispelInvisibility = 6
	DispelAll          = 7
)

// The bits of field.UnitAuraState, counted from one, that spells may require.
const (
	StateDefended  = 1
	StateWounded   = 2
	StateBerserk   = 3
	StateJudgement = 5
	StateParried   = 7
)

// What breaks a cast, or sets it back.
const (
	BrokenByMoving    = 0x1
	DelayedByDamage   = 0x2
	BrokenByInterrupt = 0x8
	BrokenByDamage    = 0x10
)

// What keeps a spell from being cast.
const (
	StoppedBySilence = 1
	StoppedByPacify  = 2
)

// harms reports whether an effect does its target ill. The data does not say, so it is told from the aim and the amount.
func (s *Spell) harms(e *Effect) bool {
	switch {
	case s.Is(SpellAlwaysHelpful, SpellAlwaysHarmful):
		return !s.Is(SpellAlwaysHelpful)
	case e.Kind == 0, e.Kind == EffectHeal, e.Kind == EffectLearnSpell, e.Kind == EffectSkillStep:
		return false
	case e.Kind == EffectEnemyAura, s.Is(SpellDebuff), e.Aims(AimNearEnemy, AimEnemy, AimEnemiesAroundSource, AimEnemiesAroundPlace,
		AimEnemiesInCone, AimEnemiesOnGround, AimEnemiesAroundCaster, AimEnemyPlace, AimEnemiesInWideCone):
		return true
	case e.Kind != EffectAura:
		return e.Kind == EffectDamage || e.Kind == EffectKill && e.Aim == AimUnit
	}
	switch e.Aura {
	case AuraDamageDone, AuraResistance, AuraStat, AuraSkill, AuraDodge, AuraHealingTakenPercent, AuraHealingDone:
		return e.Value() < 0
	case AuraRoot, AuraSilence, AuraPacifySilence, AuraGhost, AuraPeriodicLeech, AuraStalked, AuraPeriodicDamageShare, AuraAggroRange:
		return true
	case AuraStun:
		return s.Effects[1].Kind == 0
	case AuraPeriodicDamage, AuraSlow:
		return s.Family == 0
	case AuraMechanicImmunity:
		m := Mechanic(e.Misc) // what keeps a boon from being given again
		return m == MechanicBandage || m == MechanicShield || m == MechanicMount || m == MechanicInvulnerability
	}
	return false
}

// Family returns that of a class's spells.
func (c Class) Family() Family {
	return map[Class]Family{
		Warrior: FamilyWarrior, Paladin: FamilyPaladin, Hunter: FamilyHunter, Rogue: FamilyRogue, Priest: FamilyPriest,
		Shaman: FamilyShaman, Mage: FamilyMage, Warlock: FamilyWarlock, Druid: FamilyDruid,
	}[c]
}
