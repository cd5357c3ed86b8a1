package character

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// A reference is a column of a dump that holds a number which is given out anew when the dump is loaded.
type reference uint8

const (
	toCharacter reference = iota + 1
	toCaster              // a whole GUID, which may be the character's
	toItem
	toPet
	toLetter
	toText
)

// dumpTable is a table of a character's dump.
type dumpTable struct {
	name       string
	where      string // every ? is the character
	references map[string]reference
}

// dumpTables lists the tables of VMaNGOS's dumps, which refuses any other.
func dumpTables() []dumpTable {
	const (
		letters = "SELECT id FROM mail WHERE receiver_guid = ?"
		items   = "SELECT item_guid FROM character_inventory WHERE guid = ? UNION SELECT item_guid FROM mail_items WHERE mail_id IN (" + letters + ")"
		ofPets  = "guid IN (SELECT id FROM character_pet WHERE owner_guid = ?)"
	)
	type refs = map[string]reference
	tables := []dumpTable{{"characters", "guid = ?", refs{"guid": toCharacter}}}
	for _, name := range []string{"action", "homebind", "honor_cp", "queststatus", "reputation", "skills", "spell", "spell_cooldown"} {
		tables = append(tables, dumpTable{"character_" + name, "guid = ?", refs{"guid": toCharacter}})
	}
	return append(tables, []dumpTable{
		{"character_aura", "guid = ?", refs{"guid": toCharacter, "caster_guid": toCaster, "item_guid": toItem}},
		{"character_inventory", "guid = ?", refs{"guid": toCharacter, "bag": toItem, "item_guid": toItem}},
		{"character_pet", "owner_guid = ?", refs{"id": toPet, "owner_guid": toCharacter}},
		{"mail", "receiver_guid = ?", refs{"id": toLetter, "receiver_guid": toCharacter, "item_text_id": toText}},
		{"mail_items", "mail_id IN (" + letters + ")", refs{"mail_id": toLetter, "item_guid": toItem, "receiver_guid": toCharacter}},
		{"pet_aura", ofPets, refs{"guid": toPet, "caster_guid": toCaster, "item_guid": toItem}},
		{"pet_spell", ofPets, refs{"guid": toPet}},
		{"pet_spell_cooldown", ofPets, refs{"guid": toPet}},
		{"character_gifts", "item_guid IN (" + items + ")", refs{"guid": toCharacter, "item_guid": toItem}},
		{"item_instance", "guid IN (" + items + ")", refs{"guid": toItem, "owner_guid": toCharacter, "text": toText}},
		{"item_loot", "guid IN (" + items + ")", refs{"guid": toItem, "owner_guid": toCharacter}},
		{"item_text", "id IN (SELECT item_text_id FROM mail WHERE receiver_guid = ? UNION SELECT text FROM item_instance WHERE guid IN (" + items + "))", refs{"id": toText}},
	}...)
}

// dumpNote starts the lines of a dump that are not SQL.
const dumpNote = "IMPORTANT NOTE:"

// Dump returns all that is stored of a character, with its items, pets and mail, in the format of VMaNGOS's pdump.
func (s *Service) Dump(ctx context.Context, id uint32) (dump []byte, err error) {
	if s.Playing(id) != nil {
		if err := s.Change(ctx, id, func(*world.Tx, *world.Player) error { return nil }); err != nil {
			return nil, err
		}
	}
	// Writes take turns, so nothing changes between the tables.
	err = s.config.DB.Write(ctx, func(tx *store.Tx) (err error) {
		dump = []byte(dumpNote + " Load this file with `pdump load`. Run as SQL, it would clash with the rows of other characters.\n\n")
		for _, table := range dumpTables() {
			if dump, err = table.appendRows(ctx, tx, dump, id); err != nil {
				return fmt.Errorf("%s: %w", table.name, err)
			}
		}
		return nil
	})
	return dump, err
}

func (t dumpTable) appendRows(ctx context.Context, tx *store.Tx, dump []byte, id uint32) ([]byte, error) {
	rows, err := tx.Query(ctx, "SELECT * FROM "+t.name+" WHERE "+t.where, slices.Repeat([]any{id}, strings.Count(t.where, "?"))...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	values := make([]any, len(columns))
	for i := range values {
		values[i] = new(sql.NullString)
	}
	for err == nil && rows.Next() {
		err = rows.Scan(values...)
		dump = append(dump, "INSERT INTO `"+t.name+"` VALUES ("...)
		for i, value := range values {
			if i > 0 {
				dump = append(dump, ", "...)
			}
			if text := value.(*sql.NullString); text.Valid {
				dump = append(dump, "'"+dumpEscapes.Replace(text.String)+"'"...)
			} else {
				dump = append(dump, "NULL"...)
			}
		}
		dump = append(dump, ");\n"...)
	}
	return dump, cmp.Or(err, rows.Err())
}

// dumpEscapes keeps each row on one line, which VMaNGOS needs.
var dumpEscapes = strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\n`, "\r", `\r`, "\x00", `\0`)
