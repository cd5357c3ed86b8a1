package gm

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
)

// reloadable lists, by the level that they need, the words after `reload` that swap in a new catalog.
// Those that start with "all" are VMaNGOS's groups of tables; the others are tables.
var reloadable = map[account.Level]string{
	account.Administrator: `
		all all_area all_gossips all_item all_locales all_loot all_npc all_quest all_scripts all_spell autobroadcast
		reserved_name`,
	account.Developer: `
		areatrigger_involvedrelation areatrigger_tavern areatrigger_teleport conditions creature creature_ai_events
		creature_battleground creature_display_info_addon creature_groups creature_involvedrelation creature_loot_template
		creature_onkill_reputation creature_questrelation creature_spells creature_spells_scripts creature_template
		disenchant_loot_template event_scripts exploration_basexp fishing_loot_template game_graveyard_zone game_tele
		game_weather gameobject gameobject_battleground gameobject_involvedrelation gameobject_loot_template
		gameobject_questrelation gameobject_requirement gameobject_scripts gameobject_template generic_scripts gossip_menu
		gossip_menu_option gossip_scripts item_enchantment_template item_loot_template item_required_target item_template
		mail_loot_template mangos_string map_template npc_gossip npc_text npc_trainer npc_vendor page_text pet_name_generation
		pickpocketing_loot_template points_of_interest quest_end_scripts quest_greeting quest_start_scripts quest_template
		reference_loot_template reputation_reward_rate reputation_spillover_template skill_fishing_base_level
		skinning_loot_template spell_area spell_chain spell_disabled spell_elixir spell_group spell_group_stack_rules
		spell_learn_spell spell_mod spell_pet_auras spell_proc_event spell_proc_item_enchant spell_script_target spell_scripts
		spell_target_position spell_threats taxi_path_transitions trainer_greeting`,
}

// tableOf gives the table for a word that is not its name.
var tableOf = map[string]string{"spell_threats": "spell_threat", "trainer_greeting": "npc_trainer_greeting"}

func (g *GM) reloadCommands(r *command.Registry) {
	spec := func(word string, level account.Level, summary string) command.Spec {
		return command.Spec{Path: "reload " + word, Level: level, Effect: command.ChangesServer, Summary: summary, Example: "reload " + word}
	}
	for level, words := range reloadable {
		for word := range strings.FieldsSeq(words) {
			table := cmp.Or(tableOf[word], word)
			summary := "Reads all game data again, and reports on " + table + "."
			if strings.HasPrefix(word, "all") {
				table, summary = "", "Reads all game data again."
			}
			command.Add(r, spec(word, level, summary), func(ctx context.Context, _ command.Call, _ reload) (Reloaded, error) { return g.reload(ctx, table) })
		}
	}
	for _, table := range []string{"account_banned", "ip_banned"} {
		command.Add(r, spec(table, account.Administrator, "Disconnects at once whoever is banned in the database, which otherwise takes up to 5 seconds."), g.reloadBans)
	}
}

// Reloaded is the result of the commands that read the game data again.
type Reloaded struct {
	Table string `json:"table,omitzero"`
	// Rows is how many the table has. It is absent for one that is not read.
	Rows    *int     `json:"rows,omitzero"`
	Tables  int      `json:"tables"`
	Spawns  int      `json:"spawns_changed"`
	Skipped []string `json:"skipped"`
}

// Text implements command.Result.
func (r Reloaded) Text() string {
	var text lines
	text.add("Reloaded %d tables. Spawns new, changed or gone: %d.", r.Tables, r.Spawns)
	if r.Rows != nil {
		text.add("Rows in %s: %d.", r.Table, *r.Rows)
	} else if r.Table != "" {
		text.add("Table %s is not among them: the database lacks it, or Castellan has no use for it.", r.Table)
	}
	return append(text, r.Skipped...).String()
}

type reload struct {
	Entry *uint32 `help:"ignored, since every row is read"`
}

func (g *GM) reload(ctx context.Context, table string) (Reloaded, error) {
	found, err := g.Editor.Reload(ctx)
	if err != nil {
		return Reloaded{}, fmt.Errorf("the old game data stays: %w", err)
	}
	result := Reloaded{Table: table, Tables: len(found.Catalog.Rows), Spawns: found.Spawns, Skipped: []string{}}
	if rows, read := found.Catalog.Rows[table]; read {
		result.Rows = &rows
	}
	for _, line := range found.Catalog.Skipped {
		if table == "" || strings.HasPrefix(line, table+":") {
			result.Skipped = append(result.Skipped, line)
		}
	}
	return result, nil
}

func (g *GM) reloadBans(ctx context.Context, _ command.Call, _ command.None) (command.Message, error) {
	return command.Say("The bans in the database now apply to all who are connected."), g.Sessions.ReviewAll(ctx)
}
