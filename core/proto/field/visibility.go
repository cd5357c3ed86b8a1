package field

// Visibility is a set of audiences: those that may see a field, or those that a viewer is in.
// Padding has none.
type Visibility uint8

// The audiences.
const (
	Public      Visibility = 1 << iota // everyone
	Private                            // the player that the object is
	Owner                              // an item's owner; a unit's owner or charmer
	SpecialInfo                        // whoever studies the unit, as with Beast Lore
	Party                              // the player's party or raid
	Dynamic                            // everyone, but the value may differ from viewer to viewer

	// Everyone is what any viewer is in.
	Everyone = Public | Dynamic

	audienceSets = Dynamic << 1
)

// Visibility returns who may see field i of an object of the type. Past the type's end, nobody may.
func (t Type) Visibility(i Index) Visibility {
	if int(i) >= len(visibility[t]) {
		return 0
	}
	return visibility[t][i]
}

// Visible returns MaskWords words in which bit i%32 of word i/32 is set if field i is shown to any of
// the audiences. The slice is shared: do not change it.
func (t Type) Visible(to Visibility) []uint32 { return visible[t][to%audienceSets] }

// span gives the fields from its index up to the next span, or to the type's end, their audiences.
type span struct {
	from Index
	to   Visibility
}

const (
	padding   Visibility = 0
	ownStat              = Private | Owner
	studyStat            = Private | Owner | SpecialInfo
)

var (
	objectSpans = []span{{ObjectGUID, Public}, {ObjectEnd - 1, padding}}
	itemSpans   = []span{
		{ItemOwner, Public}, {ItemStackCount, Owner}, {ItemFlags, Public}, {ItemTextID, Owner},
	}
	containerSpans = []span{{ContainerSlotCount, Public}, {ContainerSlotCount + 1, padding}, {ContainerSlots, Public}}
	unitSpans      = []span{
		{UnitCharm, Public},
		{UnitHealth, Dynamic},
		{UnitPower, Public},
		{UnitMaxHealth, Dynamic},
		{UnitMaxPower, Public},
		{UnitRangedAttackTime, Private},
		{UnitBoundingRadius, Public},
		{UnitMinDamage, studyStat},
		{UnitBytes1, Public},
		{UnitPetExperience, Owner},
		{UnitDynamicFlags, Dynamic},
		{UnitChannelSpell, Public},
		{UnitTrainingPoints, Owner},
		{UnitStats, ownStat},
		{UnitResistances, studyStat},
		{UnitBaseMana, ownStat},
		{UnitBytes2, Public},
		{UnitAttackPower, ownStat},
		{UnitEnd - 1, padding},
	}
	gameObjectSpans = []span{
		{GameObjectCreatedBy, Public}, {GameObjectDynamicFlags, Dynamic}, {GameObjectFaction, Public},
		{GameObjectAnimProgress, Dynamic}, {GameObjectEnd - 1, padding},
	}
	dynamicObjectSpans = []span{{DynamicObjectCaster, Public}}
	corpseSpans        = []span{{CorpseOwner, Public}, {CorpseDynamicFlags, Dynamic}, {CorpseEnd - 1, padding}}
)

func playerSpans() []span {
	spans := []span{{PlayerDuelArbiter, Public}}
	for quest := PlayerQuestLog; quest < PlayerVisibleItems; quest += QuestLogStride {
		spans = append(spans, span{quest, Party}, span{quest + 1, Private})
	}
	return append(spans, span{PlayerVisibleItems, Public}, span{PlayerInventorySlots, Private})
}

var visibility, visible = expandSpans()

func expandSpans() (byField [typeCount][]Visibility, masks [typeCount][audienceSets][]uint32) {
	for t := range typeCount {
		fields := make([]Visibility, t.Count())
		copy(fields, byField[types[t].parent])
		for _, s := range types[t].spans {
			for i := int(s.from); i < len(fields); i++ {
				fields[i] = s.to
			}
		}
		byField[t] = fields
		for audiences := range audienceSets {
			mask := make([]uint32, t.MaskWords())
			for i, allowed := range fields {
				if allowed&audiences != 0 {
					mask[i/32] |= 1 << (i % 32)
				}
			}
			masks[t][audiences] = mask
		}
	}
	return byField, masks
}
