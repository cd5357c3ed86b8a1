package content

import "slices"

// Creatures holds what creatures are made from, and where they stand.
type Creatures struct {
	CreatureTemplates map[uint32]*Creature
	CreatureSpawns    map[uint32]*CreatureSpawn // by guid
	CreaturesInCell   map[MapCell][]*CreatureSpawn
	Equipment         map[uint32][]Equipment

	creatureStats map[creatureLevel]*CreatureStats
}

// The first word of a creature's static flags.
const (
	CreatureGivesNoXP       = 0x2
	CreatureDropsNothing    = 0x4
	CreatureUnkillable      = 0x8
	CreatureTameable        = 0x10
	CreatureImmuneToPlayers = 0x20
	CreatureImmuneToNPCs    = 0x40
	CreatureSessile         = 0x100
	CreatureNotSelectable   = 0x200
	CreatureNoRecovery      = 0x400
	CreatureLeavesNoCorpse  = 0x800
	CreatureRewardsAll      = 0x1000 // in an instance, however far away they are
	CreatureBoss            = 0x10000
	CreatureNoMelee         = 0x100000
	CreatureSeenByGhosts    = 0x200000
	CreaturePvP             = 0x400000
	CreatureNoWoundAnim     = 0x800000
	CreatureNoFactionTip    = 0x1000000
	CreatureIgnoresCombat   = 0x2000000
	CreatureSwims           = 0x10000000
	CreatureMoreAudible     = 0x40000000
)

// A creature's extra flags.
const (
	CreatureNoLeash       = 0x1
	CreatureNoAggro       = 0x2
	CreatureNoParry       = 0x4
	CreatureNoBlock       = 0x10
	CreatureAlwaysRuns    = 0x40
	CreatureInvisible     = 0x80
	CreatureGuard         = 0x400
	CreatureAlwaysCrushes = 0x2000
	CreatureLooksDead     = 0x4000
	CreatureNoAssist      = 0x10000
)

// CreatureNeverCrushes is in the second word of a creature's static flags.
const CreatureNeverCrushes = 0x10

// The Types of creature that rules name.
const (
	Beast   = 1
	Demon   = 3
	Critter = 8
	Totem   = 11
)

// Creature is a row of creature_template.
type Creature struct {
	SincePatch
	ID               uint32 `db:"entry"`
	Name             string `db:"name"`
	Title            string `db:"subname"`
	MinLevel         uint8  `db:"level_min"`
	MaxLevel         uint8  `db:"level_max"`
	Faction          uint32 `db:"faction"` // a faction template
	Services         uint32 `db:"npc_flags"`
	Looks            [4]CreatureLook
	Mount            uint32   `db:"mount_display_id"`
	WalkRate         float32  `db:"speed_walk"`
	RunRate          float32  `db:"speed_run"`
	Type             uint8    `db:"type"`
	Family           uint8    `db:"pet_family"`
	Rank             uint8    `db:"rank"`
	Class            Class    `db:"unit_class"`
	HealthMultiplier float32  `db:"health_multiplier"`
	ManaMultiplier   float32  `db:"mana_multiplier"`
	AttackTime       uint32   `db:"base_attack_time"`
	RangedAttackTime uint32   `db:"ranged_attack_time"`
	PetSpells        uint32   `db:"pet_spell_list_id"`
	Civilian         bool     `db:"civilian"`
	RacialLeader     bool     `db:"racial_leader"`
	Equipment        uint32   `db:"equipment_id"`
	StaticFlags      uint32   `db:"static_flags1"`
	ExtraFlags       uint32   `db:"flags_extra"`
	GossipMenu       uint32   `db:"gossip_menu_id"`
	WareList         uint32   `db:"vendor_id"`
	Script           string   `db:"script_name,optional"`
	Auras            SpellIDs `db:"auras,optional"`
	Trainer
	Prowess
}

// Prowess is the part of a creature's template that says how it fights, and what killing it gives.
type Prowess struct {
	Detection        float32   `db:"detection_range"` // yards, against its own level
	Leash            float32   `db:"leash_range"`     // yards; zero for no limit
	Habitat          uint8     `db:"inhabit_type"`    // a bit each for land, water and air
	AI               string    `db:"ai_name"`
	StaticFlags2     uint32    `db:"static_flags2"`
	ArmorMultiplier  float32   `db:"armor_multiplier"`
	DamageMultiplier float32   `db:"damage_multiplier"`
	DamageVariance   float32   `db:"damage_variance"`
	DamageSchool     uint8     `db:"damage_school"`
	HelpRange        float32   `db:"call_for_help_range"` // yards
	SpellList        uint32    `db:"spell_list_id"`
	SpawnSpell       uint32    `db:"spawn_spell_id,optional"`
	Spells           [4]uint32 `db:"spell_id%d"` // a totem's, or what it offers whoever charms it
	Resistances
	ImmuneMechanics uint32  `db:"mechanic_immune_mask"`
	ImmuneSchools   int32   `db:"school_immune_mask"`
	ImmuneFlags     uint32  `db:"immunity_flags"`
	XPMultiplier    float32 `db:"xp_multiplier"`
	Loot            uint32  `db:"loot_id"`
	PocketLoot      uint32  `db:"pickpocket_loot_id"`
	SkinLoot        uint32  `db:"skinning_loot_id"`
	LeastMoney      uint32  `db:"gold_min"`
	MostMoney       uint32  `db:"gold_max"`
}

// Elite reports whether the creature is meant for a group.
func (c *Creature) Elite() bool {
	const ordinary, rare = 0, 4
	return c.Rank != ordinary && c.Rank != rare
}

// CreatureLook is one of the models that a creature may get.
type CreatureLook struct {
	Display uint32  `db:"display_id%d"`
	Scale   float32 `db:"display_scale%d"` // zero for the model's own
	Weight  uint32  `db:"display_probability%d"`
}

type creatureLevel struct {
	Class Class `db:"class"`
	Level uint8 `db:"level"`
}

// CreatureStats is a row of creature_classlevelstats.
type CreatureStats struct {
	creatureLevel
	Health      uint32  `db:"health"`
	Mana        uint32  `db:"mana"`
	Damage      float32 `db:"melee_damage"`
	Armor       int32   `db:"armor"`
	Strength    int32   `db:"strength"`
	AttackPower int32   `db:"attack_power"`
	Intellect   int32   `db:"intellect"`
	Spirit      int32   `db:"spirit"`
}

// CreatureStats returns the base figures of a class at a level, or at the nearest below that the table has.
func (c *Creatures) CreatureStats(class Class, level uint8) CreatureStats {
	for ; level > 0; level-- {
		if stats := c.creatureStats[creatureLevel{class, level}]; stats != nil {
			return *stats
		}
	}
	return CreatureStats{Health: 1}
}

// Equipment is a row of creature_equip_template: one set of weapons that a creature may show.
type Equipment struct {
	PatchRange
	ID     uint32    `db:"entry"`
	Weight uint32    `db:"probability"`
	Items  [3]uint32 `db:"item%d"`
}

// CreatureSpawn is a row of creature.
type CreatureSpawn struct {
	Spawn
	Entry  uint32 `db:"id"`
	Entry2 uint32 `db:"id2,optional"`
	Entry3 uint32 `db:"id3,optional"`
	Entry4 uint32 `db:"id4,optional"`
	Entry5 uint32 `db:"id5,optional"`

	RespawnMin uint32  `db:"spawntimesecsmin"`
	RespawnMax uint32  `db:"spawntimesecsmax"`
	Roaming    Roaming `db:"movement_type"`
	Range      float32 `db:"wander_distance"`

	HealthPercent float32 `db:"health_percent,optional"`
	ManaPercent   float32 `db:"mana_percent,optional"`

	Addon *CreatureAddon `db:"-"`
}

// Entries lists the templates that the spawn picks from.
func (s *CreatureSpawn) Entries() []uint32 {
	return slices.DeleteFunc([]uint32{s.Entry, s.Entry2, s.Entry3, s.Entry4, s.Entry5}, func(e uint32) bool { return e == 0 })
}

// CreatureAddon is a row of creature_addon: what one spawn has of its own. Negative numbers mean the template's.
type CreatureAddon struct {
	SincePatch
	GUID       uint32   `db:"guid"`
	Display    uint32   `db:"display_id"`
	Mount      int32    `db:"mount_display_id"`
	Equipment  int32    `db:"equipment_id"`
	StandState uint8    `db:"stand_state"`
	Sheath     uint8    `db:"sheath_state"`
	Emote      uint32   `db:"emote_state"`
	Auras      SpellIDs `db:"auras,optional"`
}

type eventRow struct {
	GUID  uint32 `db:"guid"`
	Event int16  `db:"event"`
}

func (l *loader) loadCreatures() {
	l.CreatureTemplates = keyed(l, "creature_template", func(c *Creature) uint32 { return c.ID })
	l.creatureStats = keyed(l, "creature_classlevelstats", func(s *CreatureStats) creatureLevel { return s.creatureLevel })
	l.Equipment = make(map[uint32][]Equipment)
	each(l, "creature_equip_template", func(e *Equipment) { l.Equipment[e.ID] = append(l.Equipment[e.ID], *e) })

	l.CreatureSpawns = make(map[uint32]*CreatureSpawn)
	l.CreaturesInCell = make(map[MapCell][]*CreatureSpawn)
	unknown := func(entry uint32) bool { return l.CreatureTemplates[entry] == nil }
	each(l, "creature", func(s *CreatureSpawn) {
		if l.has(s.Entry != 0 && !slices.ContainsFunc(s.Entries(), unknown), "creature", "template") && l.placed("creature", s.Location) {
			cell := MapCell{s.Map, s.Cell()}
			l.CreatureSpawns[s.GUID], l.CreaturesInCell[cell] = s, append(l.CreaturesInCell[cell], s)
		}
	})
	for guid, addon := range keyed(l, "creature_addon", func(a *CreatureAddon) uint32 { return a.GUID }) {
		if s := l.CreatureSpawns[guid]; l.has(s != nil, "creature_addon", "creature") {
			s.Addon = addon
		}
	}
	each(l, "game_event_creature", func(row *eventRow) {
		if s := l.CreatureSpawns[row.GUID]; l.has(s != nil, "game_event_creature", "creature") {
			s.Events = append(s.Events, row.Event)
		}
	})
}
