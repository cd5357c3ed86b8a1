package content

// Items holds what items are made from.
type Items struct {
	ItemTemplates    map[uint32]*Item
	ItemSets         map[uint32]*ItemSet
	Enchantments     map[uint32]*Enchantment
	RandomProperties map[uint32][3]uint32        // the enchantments that each gives
	PropertyChances  map[uint32][]PropertyChance // by Item.RandomProperty
	ItemTargets      map[uint32][]ItemTarget     // all that an item may be used on, if it is choosy
	Pages            map[uint32]*Page
}

// PlainLetter is the entry of the item that holds a copy of a letter.
const PlainLetter = 8383

// ItemClass is the broadest grouping of items.
type ItemClass uint8

// The classes that rules name.
const (
	ItemContainer  ItemClass = 1
	ItemWeapon     ItemClass = 2
	ItemArmor      ItemClass = 4
	ItemProjectile ItemClass = 6
	ItemRecipe     ItemClass = 9
	ItemQuiver     ItemClass = 11
)

// InventoryType says where an item is worn.
type InventoryType uint8

// The inventory types.
const (
	WornNowhere InventoryType = iota
	WornHead
	WornNeck
	WornShoulders
	WornShirt
	WornChest
	WornWaist
	WornLegs
	WornFeet
	WornWrists
	WornHands
	WornFinger
	WornTrinket
	WornOneHand
	WornShield
	WornBow
	WornCloak
	WornTwoHands
	WornBag
	WornTabard
	WornRobe
	WornMainHand
	WornOffHand
	WornHeld
	WornAmmo
	WornThrown
	WornGun
	WornQuiver
	WornRelic
)

// ItemAlwaysDrops is the extra flag of an item that starts a quest, and drops even for those who have taken that.
const ItemAlwaysDrops = 0x2

// Bonding says when an item becomes bound to its owner.
type Bonding uint8

// The kinds of bonding.
const (
	BindsNever Bonding = iota
	BindsOnPickup
	BindsOnEquip
	BindsOnUse
	BindsAsQuestItem
)

// Flags of an item template.
const (
	ItemConjured       = 0x2
	ItemOpens          = 0x4
	ItemIndestructible = 0x20
	ItemWrapper        = 0x200 // paper, and the gift that it makes
	ItemForEachMember  = 0x800 // of a party that loots it
	ItemUniqueEquipped = 0x80000
)

// Item is a row of item_template.
type Item struct {
	SincePatch
	ID                 uint32        `db:"entry"`
	Class              ItemClass     `db:"class"`
	Subclass           uint8         `db:"subclass"`
	Name               string        `db:"name"`
	Description        string        `db:"description"`
	Display            uint32        `db:"display_id"`
	Quality            uint8         `db:"quality"`
	Flags              uint32        `db:"flags"`
	BuyCount           uint8         `db:"buy_count"`
	BuyPrice           uint32        `db:"buy_price"`
	SellPrice          uint32        `db:"sell_price"`
	Worn               InventoryType `db:"inventory_type"`
	Classes            uint32        `db:"allowable_class"`
	Races              uint32        `db:"allowable_race"`
	Level              uint8         `db:"item_level"`
	Food               uint8         `db:"food_type"` // its kind, for pets
	RequiredLevel      uint8         `db:"required_level"`
	RequiredSkill      uint16        `db:"required_skill"`
	RequiredSkillValue uint16        `db:"required_skill_rank"`
	RequiredSpell      uint32        `db:"required_spell"`
	RequiredHonorRank  uint8         `db:"required_honor_rank"`
	RequiredCityRank   uint32        `db:"required_city_rank"`
	RequiredFaction    uint32        `db:"required_reputation_faction"`
	RequiredRank       uint8         `db:"required_reputation_rank"`
	MaxOwned           uint32        `db:"max_count"` // zero for any number
	MaxStack           uint32        `db:"stackable"`
	Slots              uint8         `db:"container_slots"`
	Stats              [10]ItemStat
	Delay              uint32  `db:"delay"` // milliseconds between swings
	RangeModifier      float32 `db:"range_mod"`
	AmmoType           uint8   `db:"ammo_type"`
	Damage             [5]ItemDamage
	Block              uint32 `db:"block"`
	Armor              int32  `db:"armor"`
	Resistances
	Spells         [5]ItemSpell
	Bonding        Bonding `db:"bonding"`
	Page           uint32  `db:"page_text"`
	PageLanguage   uint8   `db:"page_language"`
	PageMaterial   uint8   `db:"page_material"`
	StartsQuest    uint32  `db:"start_quest"`
	ExtraFlags     uint8   `db:"extra_flags,optional"`
	Lock           uint32  `db:"lock_id"`
	Material       int8    `db:"material"`
	Sheath         uint8   `db:"sheath"`
	RandomProperty uint32  `db:"random_property"`
	Set            uint32  `db:"set_id"`
	MaxDurability  uint32  `db:"max_durability"`
	AreaBound      uint32  `db:"area_bound"`
	MapBound       uint32  `db:"map_bound"`
	Duration       uint32  `db:"duration"` // seconds
	BagFamily      uint32  `db:"bag_family"`
	Gift           uint32  `db:"wrapped_gift,optional"` // what paper makes of an item
	Disenchant     uint32  `db:"disenchant_id"`
	LeastMoney     uint32  `db:"min_money_loot"`
	MostMoney      uint32  `db:"max_money_loot"`
}

// Resistances are those to the schools of magic.
type Resistances struct {
	Holy   int32 `db:"holy_res"`
	Fire   int32 `db:"fire_res"`
	Nature int32 `db:"nature_res"`
	Frost  int32 `db:"frost_res"`
	Shadow int32 `db:"shadow_res"`
	Arcane int32 `db:"arcane_res"`
}

// WithArmor returns the resistances by school, of which the first is physical.
func (r Resistances) WithArmor(armor int32) [7]int32 {
	return [7]int32{armor, r.Holy, r.Fire, r.Nature, r.Frost, r.Shadow, r.Arcane}
}

// ItemStat is a bonus that an item gives when worn.
type ItemStat struct {
	Kind  uint8 `db:"stat_type%d"`
	Value int16 `db:"stat_value%d"`
}

// ItemDamage is a weapon's damage of one school.
type ItemDamage struct {
	Min    float32 `db:"dmg_min%d"`
	Max    float32 `db:"dmg_max%d"`
	School uint8   `db:"dmg_type%d"`
}

// When an item casts a spell.
const (
	ItemOnUse = iota
	ItemOnEquip
	ItemOnHit
)

// ItemSpell is a spell that an item casts. Negative cooldowns mean the spell's own.
type ItemSpell struct {
	Spell            uint32  `db:"spellid_%d"`
	Trigger          uint8   `db:"spelltrigger_%d"`
	PerMinute        float32 `db:"spellppmrate_%d"`
	Charges          int8    `db:"spellcharges_%d"` // negative if the item is used up with them
	Category         uint16  `db:"spellcategory_%d"`
	Cooldown         int32   `db:"spellcooldown_%d"`
	CategoryCooldown int32   `db:"spellcategorycooldown_%d"`
}

// IsBag reports whether other items go inside it.
func (i *Item) IsBag() bool { return i.Worn == WornBag }

// The skills that weapons and armour need, by subclass.
var (
	weaponSkills = [...]uint16{44, 172, 45, 46, 54, 160, 229, 43, 55, 0, 136, 0, 0, SkillUnarmed, 0, 173, 176, 253, 226, 228, 356}
	armorSkills  = [...]uint16{0, 415, 414, 413, 293, 0, 433}
)

// Skill returns the weapon or armour skill that goes with the item, or zero.
func (i *Item) Skill() uint16 {
	switch sub := int(i.Subclass); {
	case i.Class == ItemWeapon && sub < len(weaponSkills):
		return weaponSkills[sub]
	case i.Class == ItemArmor && sub < len(armorSkills):
		return armorSkills[sub]
	}
	return 0
}

// ItemSet is a row of ItemSet.dbc.
type ItemSet struct {
	ID      uint32
	Name    string
	Bonuses [8]struct{ Spell, Pieces uint32 }
	// Its wearer needs this much of a skill for them.
	Skill, SkillValue uint16
}

// Enchantment is a row of SpellItemEnchantment.dbc.
type Enchantment struct {
	Effects [3]struct {
		Kind     uint32
		Amount   int32
		Argument uint32 // a spell, a school or a stat, by kind
	}
	Binds bool
}

// The kinds of enchantment effect that name a spell.
const (
	EnchantOnHit   = 1
	EnchantOnEquip = 3
)

// Spells returns those that an enchantment, which may be nil, casts in one way.
func (e *Enchantment) Spells(kind uint32) (spells []uint32) {
	if e == nil {
		return nil
	}
	for _, effect := range e.Effects {
		if effect.Kind == kind {
			spells = append(spells, effect.Argument)
		}
	}
	return spells
}

// PropertyChance is a row of item_enchantment_template: one of the suffixes that an item may roll.
type PropertyChance struct {
	PatchRange
	List     uint32  `db:"entry"`
	Property uint32  `db:"ench"`
	Chance   float32 `db:"chance"`
}

// ItemTarget is a row of item_required_target.
type ItemTarget struct {
	Item  uint32 `db:"entry"`
	Kind  uint8  `db:"type"` // ListedCreature or ListedCorpse
	Entry uint32 `db:"target_entry"`
}

// Page is a row of page_text.
type Page struct {
	ID   uint32 `db:"entry"`
	Text string `db:"text"`
	Next uint32 `db:"next_page"`
}

// maxBagSlots is the most that a container's update fields hold.
const maxBagSlots = 36

func (l *loader) loadItems() {
	l.ItemTemplates = keyed(l, "item_template", func(i *Item) uint32 { return i.ID })
	for _, i := range l.ItemTemplates {
		i.MaxStack, i.BuyCount, i.Slots = max(i.MaxStack, 1), max(i.BuyCount, 1), min(i.Slots, maxBagSlots)
	}
	l.Pages = keyed(l, "page_text", func(p *Page) uint32 { return p.ID })

	l.ItemTargets = make(map[uint32][]ItemTarget)
	each(l, "item_required_target", func(t *ItemTarget) { l.ItemTargets[t.Item] = append(l.ItemTargets[t.Item], *t) })

	const setFields, firstBonus, skillField = 45, 27, 43
	l.ItemSets = make(map[uint32]*ItemSet)
	for _, r := range l.records("ItemSet", setFields) {
		set := &ItemSet{ID: r.Uint(0), Name: r.Translated(1), Skill: uint16(r.Uint(skillField)), SkillValue: uint16(r.Uint(skillField + 1))}
		for i := range set.Bonuses {
			set.Bonuses[i].Spell, set.Bonuses[i].Pieces = r.Uint(firstBonus+i), r.Uint(firstBonus+len(set.Bonuses)+i)
		}
		l.ItemSets[set.ID] = set
	}
	l.loadEnchantments()
}

func (l *loader) loadEnchantments() {
	const enchantmentFields, propertyFields, flagsField, bindsFlag = 24, 16, 23, 1
	l.Enchantments = make(map[uint32]*Enchantment)
	for _, r := range l.records("SpellItemEnchantment", enchantmentFields) {
		e := &Enchantment{Binds: r.Uint(flagsField)&bindsFlag != 0}
		for i := range e.Effects {
			e.Effects[i].Kind, e.Effects[i].Amount, e.Effects[i].Argument = r.Uint(1+i), r.Int(4+i), r.Uint(10+i)
		}
		l.Enchantments[r.Uint(0)] = e
	}
	l.RandomProperties = make(map[uint32][3]uint32)
	for _, r := range l.records("ItemRandomProperties", propertyFields) {
		l.RandomProperties[r.Uint(0)] = [3]uint32{r.Uint(2), r.Uint(3), r.Uint(4)}
	}
	l.PropertyChances = make(map[uint32][]PropertyChance)
	each(l, "item_enchantment_template", func(row *PropertyChance) {
		if _, known := l.RandomProperties[row.Property]; l.has(known, "item_enchantment_template", "random property") {
			l.PropertyChances[row.List] = append(l.PropertyChances[row.List], *row)
		}
	})
}
