package content

// EffectKind says what one effect of a spell does.
type EffectKind uint32

// The effects that rules name.
const (
	EffectKill             EffectKind = 1
	EffectDamage           EffectKind = 2
	EffectDummy            EffectKind = 3
	EffectTeleport         EffectKind = 5
	EffectAura             EffectKind = 6
	EffectHazard           EffectKind = 7
	EffectDrainPower       EffectKind = 8
	EffectLeech            EffectKind = 9
	EffectHeal             EffectKind = 10
	EffectBind             EffectKind = 11
	EffectCompleteQuest    EffectKind = 16
	EffectWeaponPlus       EffectKind = 17
	EffectResurrect        EffectKind = 18
	EffectExtraAttacks     EffectKind = 19
	EffectDodge            EffectKind = 20
	EffectParry            EffectKind = 22
	EffectBlock            EffectKind = 23
	EffectCreateItem       EffectKind = 24
	EffectWeapon           EffectKind = 25
	EffectDefense          EffectKind = 26
	EffectGroundAura       EffectKind = 27
	EffectSummon           EffectKind = 28
	EffectLeap             EffectKind = 29
	EffectEnergize         EffectKind = 30
	EffectWeaponPercent    EffectKind = 31
	EffectTriggerMissile   EffectKind = 32
	EffectOpenLock         EffectKind = 33
	EffectChangeItem       EffectKind = 34
	EffectPartyAura        EffectKind = 35
	EffectLearnSpell       EffectKind = 36
	EffectSpellDefense     EffectKind = 37
	EffectDispel           EffectKind = 38
	EffectLanguage         EffectKind = 39
	EffectDualWield        EffectKind = 40
	EffectSummonWild       EffectKind = 41
	EffectSummonGuardian   EffectKind = 42
	EffectPullToCaster     EffectKind = 43
	EffectSkillStep        EffectKind = 44
	EffectAddHonor         EffectKind = 45
	EffectSpawn            EffectKind = 46
	EffectTradeSkill       EffectKind = 47
	EffectPlaceObject      EffectKind = 50
	EffectEnchant          EffectKind = 53
	EffectEnchantForATime  EffectKind = 54
	EffectTame             EffectKind = 55
	EffectSummonPet        EffectKind = 56
	EffectLearnPetSpell    EffectKind = 57
	EffectWeaponDamage     EffectKind = 58
	EffectOpenLockWithItem EffectKind = 59
	EffectProficiency      EffectKind = 60
	EffectSendEvent        EffectKind = 61
	EffectBurnPower        EffectKind = 62
	EffectThreat           EffectKind = 63
	EffectTriggerSpell     EffectKind = 64
	EffectHealFully        EffectKind = 67
	EffectInterrupt        EffectKind = 68
	EffectDistract         EffectKind = 69
	EffectPickPocket       EffectKind = 71
	EffectFarSight         EffectKind = 72
	EffectSummonPossessed  EffectKind = 73
	EffectSummonTotem      EffectKind = 74
	EffectHealMechanical   EffectKind = 75
	EffectSummonObjectWild EffectKind = 76
	EffectScript           EffectKind = 77
	EffectAttack           EffectKind = 78
	EffectSanctuary        EffectKind = 79
	EffectComboPoints      EffectKind = 80
	EffectDuel             EffectKind = 83
	EffectStuck            EffectKind = 84
	EffectSummonPlayer     EffectKind = 85
	EffectActivateObject   EffectKind = 86
	EffectTotemSlot1       EffectKind = 87
	EffectEnchantHeldItem  EffectKind = 92
	EffectSelfResurrect    EffectKind = 94
	EffectSkin             EffectKind = 95
	EffectCharge           EffectKind = 96
	EffectSummonCritter    EffectKind = 97
	EffectKnockBack        EffectKind = 98
	EffectDisenchant       EffectKind = 99
	EffectInebriate        EffectKind = 100
	EffectFeedPet          EffectKind = 101
	EffectDismissPet       EffectKind = 102
	EffectReputation       EffectKind = 103
	EffectObjectSlot1      EffectKind = 104
	EffectDispelMechanic   EffectKind = 108
	EffectRevivePet        EffectKind = 109
	EffectDestroyTotems    EffectKind = 110
	EffectWear             EffectKind = 111
	EffectSummonDemon      EffectKind = 112
	EffectResurrectFlat    EffectKind = 113
	EffectTaunt            EffectKind = 114
	EffectWearPercent      EffectKind = 115
	EffectSpiritHeal       EffectKind = 117
	EffectSkill            EffectKind = 118
	EffectPetAura          EffectKind = 119
	EffectWeaponNormalized EffectKind = 121
	EffectThreatPercent    EffectKind = 125
	EffectFriendAura       EffectKind = 128
	EffectEnemyAura        EffectKind = 129
	EffectRaidAura         EffectKind = 132
)

// Aim says whom, or what place, an effect is for. Each effect has two, and often the first picks a place
// and the second the units around it.
type Aim uint8

// The aims.
const (
	AimCaster                    Aim = 1
	AimNearEnemy                 Aim = 2
	AimNearFriend                Aim = 3
	AimNearUnit                  Aim = 4
	AimPet                       Aim = 5
	AimEnemy                     Aim = 6
	AimListedAroundSource        Aim = 7
	AimListedAroundPlace         Aim = 8
	AimHome                      Aim = 9
	AimEnemiesAroundSource       Aim = 15
	AimEnemiesAroundPlace        Aim = 16
	AimStoredPlace               Aim = 17
	AimCasterPlace               Aim = 18
	AimPartyAroundCaster         Aim = 20
	AimFriend                    Aim = 21
	AimCasterSource              Aim = 22
	AimObject                    Aim = 23
	AimEnemiesInCone             Aim = 24
	AimUnit                      Aim = 25
	AimLocked                    Aim = 26
	AimMaster                    Aim = 27
	AimEnemiesOnGround           Aim = 28
	AimFriendsOnGround           Aim = 29
	AimFriendsAroundSource       Aim = 30
	AimFriendsAroundPlace        Aim = 31
	AimMinionPlace               Aim = 32
	AimPartyAroundSource         Aim = 33
	AimPartyAroundPlace          Aim = 34
	AimPartyMember               Aim = 35
	AimEnemiesAroundCaster       Aim = 36
	AimFriendAndParty            Aim = 37
	AimListedUnit                Aim = 38
	AimFishingSpot               Aim = 39
	AimListedObject              Aim = 40
	AimFrontRight                Aim = 41
	AimBackRight                 Aim = 42
	AimBackLeft                  Aim = 43
	AimFrontLeft                 Aim = 44
	AimChainOfFriends            Aim = 45
	AimListedPlace               Aim = 46
	AimFront                     Aim = 47
	AimBack                      Aim = 48
	AimLeft                      Aim = 49
	AimRight                     Aim = 50
	AimListedObjectsAroundSource Aim = 51
	AimListedObjectsAroundPlace  Aim = 52
	AimEnemyPlace                Aim = 53
	AimEnemiesInWideCone         Aim = 54
	AimLeap                      Aim = 55
	AimRaidAroundCaster          Aim = 56
	AimRaidMember                Aim = 57
	AimNearRaidMember            Aim = 58
	AimFriendsInCone             Aim = 59
	AimListedInCone              Aim = 60
	AimRaidClass                 Aim = 61
	AimUnitPlace                 Aim = 63
)

// Effect is one of a spell's three.
type Effect struct {
	Kind          EffectKind `db:"effect%d"`
	Aura          AuraKind   `db:"effectApplyAuraName%d"`
	BasePoints    int32      `db:"effectBasePoints%d"`
	BaseDice      int32      `db:"effectBaseDice%d"`
	DieSides      int32      `db:"effectDieSides%d"`
	DicePerLevel  float32    `db:"effectDicePerLevel%d"`
	PerLevel      float32    `db:"effectRealPointsPerLevel%d"`
	PerComboPoint float32    `db:"effectPointsPerComboPoint%d"`
	Coefficient   float32    `db:"effectBonusCoefficient%d"` // its share of spell power; negative if it follows from the cast time
	Multiple      float32    `db:"effectMultipleValue%d"`
	PerJump       float32    `db:"dmgMultiplier%d"`
	Misc          int32      `db:"effectMiscValue%d"`
	Trigger       uint32     `db:"effectTriggerSpell%d"`
	Item          uint64     `db:"effectItemType%d"`  // an entry or, for a modifier or a proc, the family flags that it is for
	Period        int32      `db:"effectAmplitude%d"` // milliseconds
	Radius        float32    `db:"-"`
	RadiusIndex   uint8      `db:"effectRadiusIndex%d"`
	Chain         uint8      `db:"effectChainTarget%d"`
	Mechanic      Mechanic   `db:"effectMechanic%d"`
	Aim           Aim        `db:"effectImplicitTargetA%d"`
	SecondAim     Aim        `db:"effectImplicitTargetB%d"`
	Harmful       bool       `db:"-"`
}

// Value is the effect's amount before any roll or scaling.
func (e Effect) Value() int32 { return e.BasePoints + e.BaseDice }

// Aims reports whether either of the effect's aims is among some.
func (e *Effect) Aims(aims ...Aim) bool {
	for _, aim := range aims {
		if e.Aim == aim || e.SecondAim == aim {
			return true
		}
	}
	return false
}

// Radiates reports whether the effect is an aura that spreads from its bearer to those around.
func (e *Effect) Radiates() bool {
	return e.Kind == EffectPartyAura || e.Kind == EffectPetAura || e.Kind == EffectFriendAura || e.Kind == EffectEnemyAura || e.Kind == EffectRaidAura
}

// GivesAura reports whether the effect puts an aura on its target.
func (e *Effect) GivesAura() bool { return e.Kind == EffectAura || e.Radiates() }
