package packet

import "strings"

// CastRefusal is why a spell can't be cast. The client has a sentence for each.
type CastRefusal uint8

// CastOK is no refusal. On the wire, each of the others is one less than here.
const (
	CastOK CastRefusal = iota
	CastAffectingCombat
	CastAlreadyAtFullHealth
	CastAlreadyAtFullPower
	CastAlreadyBeingTamed
	CastAlreadyHaveCharm
	CastAlreadyHaveSummon
	CastAlreadyOpen
	CastAuraBounced
	CastAutotrackInterrupted
	CastBadImplicitTargets
	CastBadTargets
	CastCantBeCharmed
	CastCantBeDisenchanted
	CastCantBeProspected
	CastCantCastOnTapped
	CastCantDuelWhileInvisible
	CastCantDuelWhileStealthed
	CastCantStealth
	CastCasterAuraState
	CastCasterDead
	CastCharmed
	CastChestInUse
	CastConfused
	CastDontReport
	CastEquippedItem
	CastEquippedItemClass
	CastEquippedItemClassMainHand
	CastEquippedItemClassOffHand
	CastError
	CastFizzle
	CastFleeing
	CastFoodLowLevel
	CastHighLevel
	CastHungerSatiated
	CastImmune
	CastInterrupted
	CastInterruptedCombat
	CastItemAlreadyEnchanted
	CastItemGone
	CastItemNotFound
	CastItemNotReady
	CastLevelRequirement
	CastLineOfSight
	CastLowLevel
	CastLowCastLevel
	CastMainHandEmpty
	CastMoving
	CastNeedAmmo
	CastNeedAmmoPouch
	CastNeedExoticAmmo
	CastNoPath
	CastNotBehind
	CastNotFishable
	CastNotHere
	CastNotInFront
	CastNotInControl
	CastNotKnown
	CastNotMounted
	CastNotOnTaxi
	CastNotOnTransport
	CastNotReady
	CastNotShapeshift
	CastNotStanding
	CastNotTradeable
	CastNotTrading
	CastNotUnsheathed
	CastNotWhileGhost
	CastNoAmmo
	CastNoChargesRemain
	CastNoChampion
	CastNoComboPoints
	CastNoDueling
	CastNoEndurance
	CastNoFish
	CastNoItemsWhileShapeshifted
	CastNoMountsAllowed
	CastNoPet
	CastNoPower
	CastNothingToDispel
	CastNothingToSteal
	CastOnlyAboveWater
	CastOnlyDaytime
	CastOnlyIndoors
	CastOnlyMounted
	CastOnlyNighttime
	CastOnlyOutdoors
	CastOnlyShapeshift
	CastOnlyStealthed
	CastOnlyUnderwater
	CastOutOfRange
	CastPacified
	CastPossessed
	CastReagents
	CastRequiresArea
	CastRequiresSpellFocus
	CastRooted
	CastSilenced
	CastSpellInProgress
	CastSpellLearned
	CastSpellUnavailable
	CastStunned
	CastTargetsDead
	CastTargetAffectingCombat
	CastTargetAuraState
	CastTargetDueling
	CastTargetEnemy
	CastTargetEnraged
	CastTargetFriendly
	CastTargetInCombat
	CastTargetIsPlayer
	CastTargetNotDead
	CastTargetNotInParty
	CastTargetNotLooted
	CastTargetNotPlayer
	CastTargetNoPockets
	CastTargetNoWeapons
	CastTargetUnskinnable
	CastThirstSatiated
	CastTooClose
	CastTooManyOfItem
	CastTotems
	CastTrainingPoints
	CastTryAgain
	CastUnitNotBehind
	CastUnitNotInFront
	CastWrongPetFood
	CastNotWhileFatigued
	CastTargetNotInInstance
	CastNotWhileTrading
	CastTargetNotInRaid
	CastDisenchantWhileLooting
	CastProspectWhileLooting
	CastProspectNeedMore
	CastTargetFreeForAll
	CastNoEdibleCorpses
	CastOnlyBattlegrounds
	CastTargetNotGhost
	CastTooManySkills
	CastTransformUnusable
	CastWrongWeather
	CastDamageImmune
	CastPreventedByMechanic
	CastPlayTime
	CastReputation
	CastMinSkill
	CastUnknown
)

const castRefusalNames = "ok,affecting combat,already at full health,already at full power,already being tamed,already have charm," +
	"already have summon,already open,aura bounced,autotrack interrupted,bad implicit targets,bad targets," +
	"cant be charmed,cant be disenchanted,cant be prospected,cant cast on tapped,cant duel while invisible,cant duel while stealthed," +
	"cant stealth,caster aurastate,caster dead,charmed,chest in use,confused," +
	"dont report,equipped item,equipped item class,equipped item class mainhand,equipped item class offhand,error," +
	"fizzle,fleeing,food lowlevel,highlevel,hunger satiated,immune," +
	"interrupted,interrupted combat,item already enchanted,item gone,item not found,item not ready," +
	"level requirement,line of sight,lowlevel,low castlevel,mainhand empty,moving," +
	"need ammo,need ammo pouch,need exotic ammo,nopath,not behind,not fishable," +
	"not here,not infront,not in control,not known,not mounted,not on taxi," +
	"not on transport,not ready,not shapeshift,not standing,not tradeable,not trading," +
	"not unsheathed,not while ghost,no ammo,no charges remain,no champion,no combo points," +
	"no dueling,no endurance,no fish,no items while shapeshifted,no mounts allowed,no pet," +
	"no power,nothing to dispel,nothing to steal,only abovewater,only daytime,only indoors," +
	"only mounted,only nighttime,only outdoors,only shapeshift,only stealthed,only underwater," +
	"out of range,pacified,possessed,reagents,requires area,requires spell focus," +
	"rooted,silenced,spell in progress,spell learned,spell unavailable,stunned," +
	"targets dead,target affecting combat,target aurastate,target dueling,target enemy,target enraged," +
	"target friendly,target in combat,target is player,target not dead,target not in party,target not looted," +
	"target not player,target no pockets,target no weapons,target unskinnable,thirst satiated,too close," +
	"too many of item,totems,training points,try again,unit not behind,unit not infront," +
	"wrong pet food,not while fatigued,target not in instance,not while trading,target not in raid,disenchant while looting," +
	"prospect while looting,prospect need more,target freeforall,no edible corpses,only battlegrounds,target not ghost," +
	"too many skills,transform unusable,wrong weather,damage immune,prevented by mechanic,play time," +
	"reputation,min skill,unknown,"

// String names the refusal in a few words.
func (r CastRefusal) String() string {
	names := strings.Split(castRefusalNames, ",")
	return names[min(int(r), len(names)-2)]
}
