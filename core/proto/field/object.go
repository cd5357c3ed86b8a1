package field

// Fields of every object.
const (
	ObjectGUID  Index = 0 // a GUID
	ObjectType  Index = 2 // see Type.Mask
	ObjectEntry Index = 3
	ObjectScale Index = 4 // a float
	ObjectEnd   Index = 6
)

// Fields of items and bags.
const (
	ItemOwner          Index = 6  // a GUID
	ItemContained      Index = 8  // the GUID of the bag or player that holds it
	ItemCreator        Index = 10 // a GUID
	ItemGiftCreator    Index = 12 // a GUID
	ItemStackCount     Index = 14
	ItemDuration       Index = 15
	ItemSpellCharges   Index = 16 // 5 words
	ItemFlags          Index = 21
	ItemEnchantments   Index = 22 // 7 slots of id, duration and charges
	ItemPropertySeed   Index = 43
	ItemRandomProperty Index = 44
	ItemTextID         Index = 45
	ItemDurability     Index = 46
	ItemMaxDurability  Index = 47
	ItemEnd            Index = 48
)

// Fields of bags.
const (
	ContainerSlotCount Index = 48
	ContainerSlots     Index = 50 // 36 GUIDs
	ContainerEnd       Index = 122
)

// Fields of game objects.
const (
	GameObjectCreatedBy    Index = 6 // a GUID
	GameObjectDisplayID    Index = 8
	GameObjectFlags        Index = 9
	GameObjectRotation     Index = 10 // 4 floats
	GameObjectState        Index = 14
	GameObjectX            Index = 15 // a float
	GameObjectY            Index = 16 // a float
	GameObjectZ            Index = 17 // a float
	GameObjectFacing       Index = 18 // a float
	GameObjectDynamicFlags Index = 19
	GameObjectFaction      Index = 20
	GameObjectTypeID       Index = 21
	GameObjectLevel        Index = 22
	GameObjectArtKit       Index = 23
	GameObjectAnimProgress Index = 24
	GameObjectEnd          Index = 26
)

// Fields of dynamic objects, which show area spells.
const (
	DynamicObjectCaster  Index = 6 // a GUID
	DynamicObjectBytes   Index = 8
	DynamicObjectSpellID Index = 9
	DynamicObjectRadius  Index = 10 // a float
	DynamicObjectX       Index = 11 // a float
	DynamicObjectY       Index = 12 // a float
	DynamicObjectZ       Index = 13 // a float
	DynamicObjectFacing  Index = 14 // a float
	DynamicObjectEnd     Index = 16
)

// Fields of corpses.
const (
	CorpseOwner        Index = 6  // a GUID
	CorpseFacing       Index = 8  // a float
	CorpseX            Index = 9  // a float
	CorpseY            Index = 10 // a float
	CorpseZ            Index = 11 // a float
	CorpseDisplayID    Index = 12
	CorpseItems        Index = 13 // 19 words
	CorpseBytes1       Index = 32
	CorpseBytes2       Index = 33
	CorpseGuild        Index = 34
	CorpseFlags        Index = 35
	CorpseDynamicFlags Index = 36
	CorpseEnd          Index = 38
)
