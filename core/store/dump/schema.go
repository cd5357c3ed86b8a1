package dump

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/sqltext"
)

// isBookkeeping reports whether a table is one of the store's, which no dump may replace.
func isBookkeeping(table string) bool {
	table = strings.ToLower(table)
	return table == store.VersionTable || table == "castellan_writer" || table == extrasTable || isScratch(table)
}

// coreTables gives the tables without which a dump is not a whole database of that kind, each with
// columns that tell today's VMaNGOS from other servers and from its own earlier years.
func coreTables(kind store.Kind) map[string][]string {
	switch kind {
	case store.Realmd:
		return map[string][]string{"account": {"id", "username", "v", "s"}, "realmlist": {"id", "address"}}
	case store.Characters:
		return map[string][]string{
			"characters":          {"guid", "account", "name"},
			"character_inventory": {"guid", "item_guid"},
			"item_instance":       {"guid", "item_id"},
		}
	case store.Logs:
		return map[string][]string{"logs_player": {"id"}}
	}
	return map[string][]string{
		"creature":            {"guid", "id", "patch_min"},
		"creature_template":   {"entry", "patch", "health_multiplier"},
		"gameobject":          {"guid", "id", "patch_min"},
		"gameobject_template": {"entry", "patch"},
		"item_template":       {"entry", "patch"},
		"playercreateinfo":    {"race", "class"},
		"quest_template":      {"entry", "patch"},
		"spell_template":      {"entry", "build"},
	}
}

// schema is what Castellan's migrations define for one kind of database.
type schema struct {
	kind       store.Kind
	statements []sqltext.Statement
	tables     map[string]*sqltext.Table // by name in small letters
	vmangos    map[string]bool           // those that are VMaNGOS's rather than our additions
}

type schemas map[store.Kind]*schema

func loadSchemas() (schemas, error) {
	all := schemas{}
	for _, kind := range store.Kinds() {
		scripts, err := kind.Schema()
		if err != nil {
			return nil, err
		}
		s := &schema{kind: kind, tables: map[string]*sqltext.Table{}, vmangos: map[string]bool{}}
		for i, script := range scripts {
			s.statements = append(s.statements, script...)
			for _, statement := range script {
				if t := statement.Table; t != nil && !isBookkeeping(t.Name) {
					s.tables[strings.ToLower(t.Name)] = t
					s.vmangos[strings.ToLower(t.Name)] = i == 0
				}
			}
		}
		all[kind] = s
	}
	return all, nil
}

func (s *schema) table(name string) *sqltext.Table { return s.tables[strings.ToLower(name)] }

func (s *schema) isVMaNGOS(name string) bool { return s.vmangos[strings.ToLower(name)] }

// missingCore lists the core tables for which has is false.
func (s *schema) missingCore(has func(table string) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(coreTables(s.kind))), has)
}

// checkColumns refuses a core table of another server, or of a VMaNGOS that is too old.
func (s *schema) checkColumns(t *sqltext.Table) error {
	for _, column := range coreTables(s.kind)[t.Name] {
		if t.Column(column) < 0 {
			return fmt.Errorf("table %s has no column %s, so this is not a %s dump of VMaNGOS from October 2024 or later",
				t.Name, column, s.kind)
		}
	}
	return nil
}

// owner returns the one kind whose schema has the table, if just one has.
func (all schemas) owner(table string) (kind store.Kind, found bool) {
	for k, s := range all {
		if s.table(table) != nil {
			if found {
				return 0, false
			}
			kind, found = k, true
		}
	}
	return kind, found
}
