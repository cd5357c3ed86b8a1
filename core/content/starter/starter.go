// Package starter writes a small world into an empty world database, so that a server with no game
// data still has something to play. Ids and coordinates are the game's; the text is ours, and the
// figures between levels 1 and 60 are straight lines, not the game's tables.
package starter

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/store"
)

// firstEntry starts the numbers of our own creatures and objects. It is far above the game's, since
// clients remember names by number, and would show ours in a world that is imported later.
const firstEntry = 990000

// row is the columns of a row that differ from their defaults.
type row map[string]any

// at adds a position to the row.
func (r row) at(where content.Location) row {
	maps.Copy(r, row{"map": where.Map, "position_x": where.X, "position_y": where.Y, "position_z": where.Z, "orientation": where.O})
	return r
}

// world collects the rows of each table. All rows of a table name the same columns.
type world map[string][]row

func (w world) add(table string, r row) { w[table] = append(w[table], r) }

// Install writes the starter world if the database holds none, and reports whether it did.
func Install(ctx context.Context, db *store.DB) (installed bool, err error) {
	err = db.Write(ctx, func(tx *store.Tx) error {
		var rows int
		const count = `SELECT (SELECT COUNT(*) FROM playercreateinfo) + (SELECT COUNT(*) FROM map_template)`
		if err := tx.QueryRow(ctx, count).Scan(&rows); err != nil || rows > 0 {
			return err
		}
		w := world{}
		w.addPlaces()
		w.addSpells()
		w.addItems()
		w.addBreeds()
		w.addCreatures()
		w.addWares()
		w.addQuests()
		w.addMailboxes()
		installed = true
		return w.write(ctx, tx)
	})
	if err != nil {
		return false, fmt.Errorf("writing the starter world: %w", err)
	}
	return installed, nil
}

func (w world) write(ctx context.Context, tx *store.Tx) error {
	const rowsPerStatement = 20
	for table, rows := range w {
		for len(rows) > 0 {
			// A statement takes rows that name the same columns.
			columns, count := slices.Sorted(maps.Keys(rows[0])), 1
			for count < min(len(rows), rowsPerStatement) && slices.Equal(columns, slices.Sorted(maps.Keys(rows[count]))) {
				count++
			}
			batch := rows[:count]
			rows = rows[count:]
			var values []any
			for _, r := range batch {
				for _, column := range columns {
					values = append(values, r[column])
				}
			}
			tuples := slices.Repeat([]string{"(" + store.Placeholders(len(columns)) + ")"}, len(batch))
			query := fmt.Sprintf("INSERT INTO `%s` (`%s`) VALUES %s", table, strings.Join(columns, "`, `"), strings.Join(tuples, ", "))
			if _, err := tx.Exec(ctx, query, values...); err != nil {
				return fmt.Errorf("%s: %w", table, err)
			}
		}
	}
	return nil
}

// Is reports whether a catalog was loaded from the starter world.
func Is(catalog *content.Catalog) bool { return catalog.CreatureTemplates[firstEntry] != nil }
