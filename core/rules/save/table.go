package save

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// Part is some of what is stored about a character. Table is the one kind.
type Part interface {
	require(context.Context, *store.DB) error
	load(context.Context, Source, *world.Player) error
	capture(*world.Player) capture
}

// Source is what a character is read from.
type Source struct {
	DB      store.Querier
	Content *content.Catalog
}

// capture is a Part's rows at one moment. Its methods take an earlier capture of the same Part, or nil.
type capture interface {
	same(old capture) bool
	// remove deletes the rows that old has and this has not; write does the rest.
	remove(ctx context.Context, tx *store.Tx, old capture) error
	write(ctx context.Context, tx *store.Tx, old capture) error
}

// Table ties a table of the characters database to a player. R is a row, tagged as for store.Select.
//
// A save compares Rows with what it gave the last time, and writes only the columns that differ.
// So a row that Load passes over, or a column that R lacks, stays in the database untouched.
type Table[R comparable] struct {
	Name string
	// Keys is how many of R's first columns make up the primary key.
	Keys int
	// Load fills a player that no map has yet. It is nil if another Table's Load covers this one.
	Load func(context.Context, Source, *world.Player) error
	// Rows lists the player's rows, in a steady order. It runs in the map, so it should only copy.
	Rows func(*world.Player) []R
}

// Fill makes the usual Load: it hands the rows of the table whose guid is the character's to fill.
func Fill[R any](table string, fill func(*content.Catalog, *world.Player, R)) func(context.Context, Source, *world.Player) error {
	return func(ctx context.Context, from Source, p *world.Player) error {
		rows, err := store.Select[R](ctx, from.DB, "SELECT * FROM `"+table+"` WHERE guid = ?", p.ID)
		for _, row := range rows {
			fill(from.Content, p, row)
		}
		return err
	}
}

func (t *Table[R]) require(ctx context.Context, db *store.DB) error {
	return db.Require(ctx, t.Name, layoutOf[R]().names...)
}

func (t *Table[R]) load(ctx context.Context, from Source, p *world.Player) error {
	if t.Load == nil {
		return nil
	}
	return t.Load(ctx, from, p)
}

func (t *Table[R]) capture(p *world.Player) capture { return rows[R]{t, t.Rows(p)} }

// Insert writes a whole row, in the place of any that has its key.
func (t *Table[R]) Insert(ctx context.Context, tx *store.Tx, row R) error {
	l := layoutOf[R]()
	return tx.Upsert(ctx, t.Name, l.names[:t.Keys:t.Keys], l.names[t.Keys:], l.values(&row, len(l.names))...)
}

// rowKey is the values of a primary key.
type rowKey [4]any

func (t *Table[R]) keyOf(row R) (key rowKey) {
	copy(key[:], layoutOf[R]().values(&row, t.Keys))
	return key
}

func (t *Table[R]) where() string {
	return " WHERE `" + strings.Join(layoutOf[R]().names[:t.Keys], "` = ? AND `") + "` = ?"
}

func (t *Table[R]) update(ctx context.Context, tx *store.Tx, old, row R) error {
	l := layoutOf[R]()
	changed, args := l.changes(&old, &row)
	query := "UPDATE `" + t.Name + "` SET `" + strings.Join(changed, "` = ?, `") + "` = ?" + t.where()
	result, err := tx.Exec(ctx, query, append(args, l.values(&row, t.Keys)...)...)
	if err != nil {
		return err
	}
	// A row that holds only defaults may never have been written.
	if matched, err := result.RowsAffected(); err != nil || matched > 0 {
		return err
	}
	return t.Insert(ctx, tx, row)
}

type rows[R comparable] struct {
	table *Table[R]
	list  []R
}

func (r rows[R]) same(old capture) bool {
	before, _ := old.(rows[R])
	return slices.Equal(r.list, before.list)
}

// difference returns, by key, the rows that only old has and, in order, those that only r has.
func (r rows[R]) difference(old capture) (dropped map[rowKey]R, added []R) {
	before, _ := old.(rows[R])
	left := make(map[R]bool, len(before.list))
	for _, row := range before.list {
		left[row] = true
	}
	for _, row := range r.list {
		if !left[row] {
			added = append(added, row)
		}
		delete(left, row)
	}
	dropped = make(map[rowKey]R, len(left))
	for row := range left {
		dropped[r.table.keyOf(row)] = row
	}
	return dropped, added
}

func (r rows[R]) remove(ctx context.Context, tx *store.Tx, old capture) error {
	dropped, added := r.difference(old)
	for _, row := range added {
		delete(dropped, r.table.keyOf(row))
	}
	for key := range dropped {
		if _, err := tx.Exec(ctx, "DELETE FROM `"+r.table.Name+"`"+r.table.where(), key[:r.table.Keys]...); err != nil {
			return fmt.Errorf("%s: %w", r.table.Name, err)
		}
	}
	return nil
}

func (r rows[R]) write(ctx context.Context, tx *store.Tx, old capture) (err error) {
	dropped, added := r.difference(old)
	for _, row := range added {
		if before, ok := dropped[r.table.keyOf(row)]; ok {
			err = r.table.update(ctx, tx, before, row)
		} else {
			err = r.table.Insert(ctx, tx, row)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", r.table.Name, err)
		}
	}
	return nil
}
