package dump

import (
	"context"
	"errors"
	"slices"

	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/sqltext"
)

// extrasTable lists the tables outside our schema that imports have brought. The next whole import
// removes those, and leaves alone any that the owner made.
const extrasTable = "castellan_imported"

func importedExtras(ctx context.Context, db *store.DB) ([]string, error) {
	if err := db.Require(ctx, extrasTable); errors.Is(err, store.ErrNoTable) {
		return nil, nil
	}
	return store.Select[string](ctx, db, "SELECT name FROM "+extrasTable)
}

// complete makes the staged tables a whole database of our schema: it adds, empty, those of
// VMaNGOS's that the dump lacks, and what our migrations add to them. It returns the tables of
// earlier imports that are to go.
func (im *importer) complete(ctx context.Context, stage *stage, earlierExtras []string) (stale []string, err error) {
	var extras []string
	for _, t := range stage.sorted() {
		if im.schema.table(t.Name) == nil {
			extras = append(extras, t.Name)
		}
	}
	for _, name := range earlierExtras {
		switch {
		case stage.table(name) != nil, im.schema.table(name) != nil:
		case im.options.Overlay:
			extras = append(extras, name)
		default:
			stale = append(stale, name)
		}
	}
	for _, s := range im.schema.statements {
		switch {
		case s.Table != nil && !im.options.Overlay && im.schema.isVMaNGOS(s.Table.Name) && stage.table(s.Table.Name) == nil:
			_, err = stage.create(ctx, s.Table, "")
		case s.Alteration != nil && stage.table(s.Alteration.Table) != nil:
			err = stage.alter(ctx, stage.table(s.Alteration.Table), s.Alteration)
		}
		if err != nil {
			return nil, err
		}
	}
	return stale, stageExtras(ctx, stage, extras)
}

func stageExtras(ctx context.Context, stage *stage, names []string) error {
	t, err := stage.create(ctx, &sqltext.Table{
		Name:    extrasTable,
		Columns: []sqltext.Column{{Name: "name", Class: sqltext.Text, Type: "varchar(64)", NotNull: true}},
	}, "")
	if err != nil {
		return err
	}
	slices.Sort(names)
	for _, name := range names {
		if err := stage.exec(ctx, "INSERT INTO "+t.sql()+" VALUES (?)", name); err != nil {
			return err
		}
	}
	return nil
}
