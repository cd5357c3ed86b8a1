package content

// AuraKind says what an effect does while it stays on a unit.
type AuraKind uint8

// The auras that rules name. Most amounts add up, and those named Percent or Share multiply.
const (
	AuraBindSight                AuraKind = 1
	AuraPossess                  AuraKind = 2
	AuraPeriodicDamage           AuraKind = 3
	AuraDummy                    AuraKind = 4
	AuraConfuse                  AuraKind = 5
	AuraCharm                    AuraKind = 6
	AuraFear                     AuraKind = 7
	AuraPeriodicHeal             AuraKind = 8
	AuraAttackSpeed              AuraKind = 9
	AuraThreatPercent            AuraKind = 10
	AuraTaunt                    AuraKind = 11
	AuraStun                     AuraKind = 12
	AuraDamageDone               AuraKind = 13
	AuraDamageTaken              AuraKind = 14
	AuraThorns                   AuraKind = 15
	AuraStealth                  AuraKind = 16
	AuraSeeStealth               AuraKind = 17
	AuraInvisibility             AuraKind = 18
	AuraSeeInvisibility          AuraKind = 19
	AuraPeriodicHealShare        AuraKind = 20
	AuraPeriodicManaShare        AuraKind = 21
	AuraResistance               AuraKind = 22
	AuraPeriodicTrigger          AuraKind = 23
	AuraPeriodicEnergize         AuraKind = 24
	AuraPacify                   AuraKind = 25
	AuraRoot                     AuraKind = 26
	AuraSilence                  AuraKind = 27
	AuraReflect                  AuraKind = 28
	AuraStat                     AuraKind = 29
	AuraSkill                    AuraKind = 30
	AuraSpeed                    AuraKind = 31
	AuraMountSpeed               AuraKind = 32
	AuraSlow                     AuraKind = 33
	AuraHealth                   AuraKind = 34
	AuraPower                    AuraKind = 35
	AuraForm                     AuraKind = 36
	AuraEffectImmunity           AuraKind = 37
	AuraAuraImmunity             AuraKind = 38
	AuraSchoolImmunity           AuraKind = 39
	AuraDamageImmunity           AuraKind = 40
	AuraDispelImmunity           AuraKind = 41
	AuraProcSpell                AuraKind = 42
	AuraProcDamage               AuraKind = 43
	AuraTrackCreatures           AuraKind = 44
	AuraTrackResources           AuraKind = 45
	AuraParry                    AuraKind = 47
	AuraDodge                    AuraKind = 49
	AuraBlock                    AuraKind = 51
	AuraCrit                     AuraKind = 52
	AuraPeriodicLeech            AuraKind = 53
	AuraHit                      AuraKind = 54
	AuraSpellHit                 AuraKind = 55
	AuraTransform                AuraKind = 56
	AuraSpellCrit                AuraKind = 57
	AuraSwimSpeed                AuraKind = 58
	AuraDamageToCreatures        AuraKind = 59
	AuraPacifySilence            AuraKind = 60
	AuraScale                    AuraKind = 61
	AuraHealthFunnel             AuraKind = 62
	AuraPeriodicManaLeech        AuraKind = 64
	AuraCastSpeed                AuraKind = 65
	AuraFeignDeath               AuraKind = 66
	AuraDisarm                   AuraKind = 67
	AuraStalked                  AuraKind = 68
	AuraAbsorb                   AuraKind = 69
	AuraSchoolCrit               AuraKind = 71
	AuraCostPercent              AuraKind = 72
	AuraCost                     AuraKind = 73
	AuraReflectSchool            AuraKind = 74
	AuraLanguage                 AuraKind = 75
	AuraFarSight                 AuraKind = 76
	AuraMechanicImmunity         AuraKind = 77
	AuraMounted                  AuraKind = 78
	AuraDamageDonePercent        AuraKind = 79
	AuraBaseStatPercent          AuraKind = 80
	AuraSplitDamageShare         AuraKind = 81
	AuraWaterBreathing           AuraKind = 82
	AuraBaseResistance           AuraKind = 83
	AuraFood                     AuraKind = 84
	AuraPowerRegen               AuraKind = 85
	AuraDeathItem                AuraKind = 86
	AuraDamageTakenPercent       AuraKind = 87
	AuraHealthRegenPercent       AuraKind = 88
	AuraPeriodicDamageShare      AuraKind = 89
	AuraAggroRange               AuraKind = 91
	AuraNoFleeing                AuraKind = 92
	AuraUnattackable             AuraKind = 93
	AuraNoRageDecay              AuraKind = 94
	AuraGhost                    AuraKind = 95
	AuraSpellMagnet              AuraKind = 96
	AuraManaShield               AuraKind = 97
	AuraSkillTalent              AuraKind = 98
	AuraAttackPower              AuraKind = 99
	AuraAurasVisible             AuraKind = 100
	AuraResistancePercent        AuraKind = 101
	AuraAttackPowerVersus        AuraKind = 102
	AuraFade                     AuraKind = 103
	AuraWaterWalk                AuraKind = 104
	AuraSlowFall                 AuraKind = 105
	AuraHover                    AuraKind = 106
	AuraFlatModifier             AuraKind = 107
	AuraPercentModifier          AuraKind = 108
	AuraTargetTrigger            AuraKind = 109
	AuraPowerRegenPercent        AuraKind = 110
	AuraClassScript              AuraKind = 112
	AuraRangedDamageTaken        AuraKind = 113
	AuraRangedDamageTakenPercent AuraKind = 114
	AuraHealingTaken             AuraKind = 115
	AuraRegenInCombat            AuraKind = 116
	AuraMechanicResistance       AuraKind = 117
	AuraHealingTakenPercent      AuraKind = 118
	AuraUntrackable              AuraKind = 120
	AuraBeastLore                AuraKind = 121
	AuraOffHandPercent           AuraKind = 122
	AuraPenetration              AuraKind = 123
	AuraRangedAttackPower        AuraKind = 124
	AuraMeleeDamageTaken         AuraKind = 125
	AuraMeleeDamageTakenPercent  AuraKind = 126
	AuraRangedPowerAgainst       AuraKind = 127
	AuraPossessPet               AuraKind = 128
	AuraSpeedStacking            AuraKind = 129
	AuraMountSpeedStacking       AuraKind = 130
	AuraRangedPowerVersus        AuraKind = 131
	AuraPowerPercent             AuraKind = 132
	AuraHealthPercent            AuraKind = 133
	AuraRegenWhileCasting        AuraKind = 134
	AuraHealingDone              AuraKind = 135
	AuraHealingDonePercent       AuraKind = 136
	AuraStatPercent              AuraKind = 137
	AuraMeleeHaste               AuraKind = 138
	AuraForceReaction            AuraKind = 139
	AuraRangedHaste              AuraKind = 140
	AuraAmmoHaste                AuraKind = 141
	AuraBaseResistancePercent    AuraKind = 142
	AuraResistanceExclusive      AuraKind = 143
	AuraSafeFall                 AuraKind = 144
	AuraMechanicsImmunity        AuraKind = 147
	AuraKeepComboPoints          AuraKind = 148
	AuraResistPushback           AuraKind = 149
	AuraBlockValuePercent        AuraKind = 150
	AuraTrackStealthed           AuraKind = 151
	AuraNoticedRange             AuraKind = 152
	AuraSplitDamage              AuraKind = 153
	AuraStealthLevel             AuraKind = 154
	AuraBreath                   AuraKind = 155
	AuraReputationPercent        AuraKind = 156
	AuraBlockValue               AuraKind = 158
	AuraAreaAvoidance            AuraKind = 160
	AuraHealthRegen              AuraKind = 161
	AuraPeriodicManaBurn         AuraKind = 162
	AuraMeleePowerAgainst        AuraKind = 165
	AuraAttackPowerPercent       AuraKind = 166
	AuraRangedAttackPowerPercent AuraKind = 167
	AuraDamageVersusPercent      AuraKind = 168
	AuraCritDamageVersusPercent  AuraKind = 169
	AuraSpeedExclusive           AuraKind = 171
	AuraMountSpeedExclusive      AuraKind = 172
	AuraSpellDamageFromSpirit    AuraKind = 174
	AuraHealingFromSpirit        AuraKind = 175
	AuraDebuffResistance         AuraKind = 178
	AuraSpellCritTaken           AuraKind = 179
	AuraSpellDamageVersus        AuraKind = 180
	AuraResistanceFromIntellect  AuraKind = 182
	AuraMeleeHitTaken            AuraKind = 184
	AuraRangedHitTaken           AuraKind = 185
	AuraSpellHitTaken            AuraKind = 186
	AuraMeleeCritTaken           AuraKind = 187
	AuraRangedCritTaken          AuraKind = 188
	AuraSpeedLimit               AuraKind = 191
	AuraCompanion                AuraKind = 192 // VMaNGOS's own: another spell's aura comes and goes with it
)

// Mechanic is a kind of effect that can be resisted, dispelled or diminished as one.
type Mechanic uint8

// The mechanics that rules name.
const (
	MechanicCharm           Mechanic = 1
	MechanicDisoriented     Mechanic = 2
	MechanicDisarm          Mechanic = 3
	MechanicFear            Mechanic = 5
	MechanicRoot            Mechanic = 7
	MechanicSilence         Mechanic = 9
	MechanicSleep           Mechanic = 10
	MechanicSnare           Mechanic = 11
	MechanicStun            Mechanic = 12
	MechanicFreeze          Mechanic = 13
	MechanicKnockout        Mechanic = 14
	MechanicBleed           Mechanic = 15
	MechanicBandage         Mechanic = 16
	MechanicPolymorph       Mechanic = 17
	MechanicBanish          Mechanic = 18
	MechanicShield          Mechanic = 19
	MechanicMount           Mechanic = 21
	MechanicHorror          Mechanic = 24
	MechanicInvulnerability Mechanic = 25
	MechanicInterrupt       Mechanic = 26
	MechanicDaze            Mechanic = 27
	MechanicSapped          Mechanic = 30
)

// Bit returns the mechanic's place in a mask, and zero for none.
func (m Mechanic) Bit() uint32 { return uint32(1) << m >> 1 }

// Form is a shape or a stance.
type Form uint8

// The forms that rules name.
const (
	FormCat             Form = 1
	FormTree            Form = 2
	FormTravel          Form = 3
	FormAquatic         Form = 4
	FormBear            Form = 5
	FormDireBear        Form = 8
	FormCreatureBear    Form = 14
	FormGhostWolf       Form = 16
	FormBattleStance    Form = 17
	FormDefensiveStance Form = 18
	FormBerserkerStance Form = 19
	FormShadow          Form = 28
	FormStealth         Form = 30
	FormMoonkin         Form = 31
	FormSpirit          Form = 32
)

// Bit returns the form's place in a spell's masks, and zero for none.
func (f Form) Bit() uint32 { return uint32(uint64(1) << f >> 1) }

// Feral reports whether the form fights with claws, whatever weapon it holds.
func (f Form) Feral() bool { return f == FormCat || f == FormBear || f == FormDireBear }

// IsStance reports whether the form leaves its bearer able to do all that it could without.
func (f Form) IsStance() bool {
	return f == 0 || f == FormBattleStance || f == FormDefensiveStance || f == FormBerserkerStance ||
		f == FormStealth || f == FormShadow || f == FormMoonkin
}

// What ends an aura or a channel.
const (
	EndsOnAttacked        = 0x1
	EndsOnDamage          = 0x2
	EndsOnAction          = 0x4
	EndsOnMoving          = 0x8
	EndsOnTurning         = 0x10
	EndsOnDismount        = 0x40
	EndsOnSwimming        = 0x80
	EndsOnLand            = 0x100
	EndsOnTalking         = 0x400
	EndsOnLooting         = 0x800
	EndsOnAttacking       = 0x1000
	EndsOnItemUse         = 0x2000
	EndsOnShifting        = 0x8000
	EndsOnCastEnd         = 0x10000
	EndsOnMounting        = 0x20000
	EndsOnStanding        = 0x40000
	EndsOnLeaving         = 0x80000
	EndsOnStealth         = 0x100000
	EndsOnInvulnerability = 0x200000
	EndsOnEntering        = 0x400000
)

// ShortensOnDamage is among a channel's endings, and means that blows take time off it.
const ShortensOnDamage = 0x4000

// What may set off a proc. The flag for taking each kind of action is the next bit.
const (
	ProcKill           = 0x2
	ProcSwing          = 0x4
	ProcMeleeAbility   = 0x10
	ProcShot           = 0x40
	ProcRangedAbility  = 0x100
	ProcHelpfulAbility = 0x400
	ProcHarmfulAbility = 0x1000
	ProcHelpfulSpell   = 0x4000
	ProcHarmfulSpell   = 0x10000
	ProcPeriodic       = 0x40000
	ProcDamageTaken    = 0x100000
	ProcTrap           = 0x200000
	ProcMainHand       = 0x400000
	ProcOffHand        = 0x800000
)

// How the action that sets off a proc turned out.
const (
	OutcomeHit         = 0x1
	OutcomeCritical    = 0x2
	OutcomeMiss        = 0x4
	OutcomeResist      = 0x8
	OutcomeDodge       = 0x10
	OutcomeParry       = 0x20
	OutcomeBlock       = 0x40
	OutcomeEvade       = 0x80
	OutcomeImmune      = 0x100
	OutcomeAbsorb      = 0x400
	OutcomeReflect     = 0x800
	OutcomeAny         = 0x10000
	OutcomeNotPeriodic = 0x20000
	OutcomeHelpfulTick = 0x40000
	OutcomeCastEnd     = 0x80000
)

// Aspect is what a modifier changes about a spell.
type Aspect int32

// The aspects.
const (
	AspectDamage           Aspect = 0
	AspectDuration         Aspect = 1
	AspectThreat           Aspect = 2
	AspectAttackPower      Aspect = 3
	AspectCharges          Aspect = 4
	AspectRange            Aspect = 5
	AspectRadius           Aspect = 6
	AspectCrit             Aspect = 7
	AspectAmount           Aspect = 8
	AspectPushback         Aspect = 9
	AspectCastTime         Aspect = 10
	AspectCooldown         Aspect = 11
	AspectSpeed            Aspect = 12
	AspectCost             Aspect = 14
	AspectCritBonus        Aspect = 15
	AspectHit              Aspect = 16
	AspectJumps            Aspect = 17
	AspectChance           Aspect = 18
	AspectPeriod           Aspect = 19
	AspectPerJump          Aspect = 20
	AspectGlobalCooldown   Aspect = 21
	AspectPeriodic         Aspect = 22
	AspectHaste            Aspect = 23
	AspectCoefficient      Aspect = 24
	AspectMultiple         Aspect = 27
	AspectDispelResistance Aspect = 28
)
