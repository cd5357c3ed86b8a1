package gm

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/world"
)

// UnitFields is the result of `unit ufinfo`.
type UnitFields struct {
	Unit   Named       `json:"unit"`
	Fields []UnitField `json:"fields"`
}

// UnitField is an update field's bits and, if they are one, the real number.
type UnitField struct {
	Index field.Index `json:"index"`
	Name  string      `json:"name"` // such as stats+2 for the third word of a run
	Value uint32      `json:"value"`
	Real  string      `json:"real,omitzero"`
}

// Text implements command.Result.
func (f UnitFields) Text() string {
	var text lines
	text.add("%s", f.Unit)
	for _, f := range f.Fields {
		text.add("%d %s: %s (%#x)", f.Index, f.Name, cmp.Or(f.Real, fmt.Sprint(f.Value)), f.Value)
	}
	return text.String()
}

func listUnitFields(_ *world.Tx, u *world.Unit) UnitFields {
	list, end := UnitFields{Unit: named(u)}, field.UnitEnd
	if u.AsPlayer() != nil {
		end = field.PlayerEnd
	}
	var first field.Index // of the run that i is in
	for i := range end {
		if unitFields[i] != "" {
			first = i
		}
		if u.Uint(i) == 0 {
			continue
		}
		name, isReal := strings.CutSuffix(unitFields[first], ".")
		f := UnitField{Index: i, Name: name, Value: u.Uint(i)}
		if i > first {
			f.Name += fmt.Sprint("+", i-first)
		}
		if isReal {
			f.Real = fmt.Sprint(u.Float(i))
		}
		list.Fields = append(list.Fields, f)
	}
	return list
}

// unitFields names the first word of each run of a unit's update fields. Those that hold real numbers end in a point.
var unitFields = map[field.Index]string{
	field.ObjectGUID: "guid", field.ObjectType: "type", field.ObjectEntry: "entry", field.ObjectScale: "scale.", field.UnitCharm: "charm",
	field.UnitSummon: "summon", field.UnitCharmedBy: "charmed_by", field.UnitSummonedBy: "summoned_by", field.UnitCreatedBy: "created_by",
	field.UnitTarget: "target", field.UnitPersuaded: "persuaded", field.UnitChannelObject: "channel_object", field.UnitHealth: "health",
	field.UnitPower: "power", field.UnitMaxHealth: "max_health", field.UnitMaxPower: "max_power", field.UnitLevel: "level",
	field.UnitFactionTemplate: "faction_template", field.UnitBytes0: "bytes0", field.UnitVirtualItemDisplay: "virtual_item_display",
	field.UnitVirtualItemInfo: "virtual_item_info", field.UnitFlags: "flags", field.UnitAuras: "auras", field.UnitAuraFlags: "aura_flags",
	field.UnitAuraLevels: "aura_levels", field.UnitAuraApplications: "aura_applications", field.UnitAuraState: "aura_state",
	field.UnitBaseAttackTime: "base_attack_time", field.UnitRangedAttackTime: "ranged_attack_time",
	field.UnitBoundingRadius: "bounding_radius.", field.UnitCombatReach: "combat_reach.", field.UnitDisplayID: "display_id",
	field.UnitNativeDisplayID: "native_display_id", field.UnitMountDisplayID: "mount_display_id", field.UnitMinDamage: "min_damage.",
	field.UnitMaxDamage: "max_damage.", field.UnitMinOffhandDamage: "min_offhand_damage.",
	field.UnitMaxOffhandDamage: "max_offhand_damage.", field.UnitBytes1: "bytes1", field.UnitPetNumber: "pet_number",
	field.UnitPetNameTimestamp: "pet_name_timestamp", field.UnitPetExperience: "pet_experience",
	field.UnitPetNextLevelExperience: "pet_next_level_experience", field.UnitDynamicFlags: "dynamic_flags",
	field.UnitChannelSpell: "channel_spell", field.UnitModCastSpeed: "mod_cast_speed.", field.UnitCreatedBySpell: "created_by_spell",
	field.UnitNPCFlags: "npc_flags", field.UnitNPCEmoteState: "npc_emote_state", field.UnitTrainingPoints: "training_points",
	field.UnitStats: "stats", field.UnitResistances: "resistances", field.UnitBaseMana: "base_mana", field.UnitBaseHealth: "base_health",
	field.UnitBytes2: "bytes2", field.UnitAttackPower: "attack_power", field.UnitAttackPowerMods: "attack_power_mods",
	field.UnitAttackPowerMultiplier: "attack_power_multiplier.", field.UnitRangedAttackPower: "ranged_attack_power",
	field.UnitRangedAttackPowerMods: "ranged_attack_power_mods", field.UnitRangedAttackPowerMultiplier: "ranged_attack_power_multiplier.",
	field.UnitMinRangedDamage: "min_ranged_damage.", field.UnitMaxRangedDamage: "max_ranged_damage.",
	field.UnitPowerCostModifier: "power_cost_modifier", field.UnitPowerCostMultiplier: "power_cost_multiplier.",
	field.PlayerDuelArbiter: "duel_arbiter", field.PlayerFlags: "player_flags", field.PlayerGuildID: "guild_id",
	field.PlayerGuildRank: "guild_rank", field.PlayerBytes: "player_bytes", field.PlayerBytes2: "player_bytes2",
	field.PlayerBytes3: "player_bytes3", field.PlayerDuelTeam: "duel_team", field.PlayerGuildTimestamp: "guild_timestamp",
	field.PlayerQuestLog: "quest_log", field.PlayerVisibleItems: "visible_items", field.PlayerInventorySlots: "inventory_slots",
	field.PlayerPackSlots: "pack_slots", field.PlayerBankSlots: "bank_slots", field.PlayerBankBagSlots: "bank_bag_slots",
	field.PlayerBuybackSlots: "buyback_slots", field.PlayerKeyringSlots: "keyring_slots", field.PlayerFarsight: "farsight",
	field.PlayerComboTarget: "combo_target", field.PlayerXP: "xp", field.PlayerNextLevelXP: "next_level_xp", field.PlayerSkills: "skills",
	field.PlayerTalentPoints: "talent_points", field.PlayerProfessionPoints: "profession_points",
	field.PlayerTrackCreatures: "track_creatures", field.PlayerTrackResources: "track_resources",
	field.PlayerBlockPercentage: "block_percentage.", field.PlayerDodgePercentage: "dodge_percentage.",
	field.PlayerParryPercentage: "parry_percentage.", field.PlayerCritPercentage: "crit_percentage.",
	field.PlayerRangedCritPercentage: "ranged_crit_percentage.", field.PlayerExploredZones: "explored_zones",
	field.PlayerRestStateExperience: "rest_state_experience", field.PlayerCoinage: "coinage", field.PlayerPositiveStats: "positive_stats",
	field.PlayerNegativeStats: "negative_stats", field.PlayerPositiveResistances: "positive_resistances",
	field.PlayerNegativeResistances: "negative_resistances", field.PlayerModDamageDonePositive: "mod_damage_done_positive",
	field.PlayerModDamageDoneNegative: "mod_damage_done_negative", field.PlayerModDamageDonePercent: "mod_damage_done_percent.",
	field.PlayerFieldBytes: "field_bytes", field.PlayerAmmoID: "ammo_id", field.PlayerSelfResurrectSpell: "self_resurrect_spell",
	field.PlayerPvPMedals: "pvp_medals", field.PlayerBuybackPrices: "buyback_prices", field.PlayerBuybackTimestamps: "buyback_timestamps",
	field.PlayerSessionKills: "session_kills", field.PlayerYesterdayKills: "yesterday_kills", field.PlayerLastWeekKills: "last_week_kills",
	field.PlayerThisWeekKills: "this_week_kills", field.PlayerThisWeekContribution: "this_week_contribution",
	field.PlayerLifetimeHonorableKills: "lifetime_honorable_kills", field.PlayerLifetimeDishonorableKills: "lifetime_dishonorable_kills",
	field.PlayerYesterdayContribution: "yesterday_contribution", field.PlayerLastWeekContribution: "last_week_contribution",
	field.PlayerLastWeekRank: "last_week_rank", field.PlayerFieldBytes2: "field_bytes2",
	field.PlayerWatchedFactionIndex: "watched_faction_index", field.PlayerCombatRatings: "combat_ratings",
}
