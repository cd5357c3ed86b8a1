// Package dump imports dumps of VMaNGOS's databases into either engine.
//
// A dump is read twice, as a stream. The first pass finds which of its files and databases are of
// the wanted kind, and that they are whole. The second builds their tables out of sight, and these
// replace the old ones in one step. Import may be called from any goroutine.
package dump

import (
	"context"
	"errors"
	"fmt"

	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/sqltext"
)

var (
	// ErrPartial is wrapped when a dump lacks tables that no realm can do without. Options.Overlay
	// imports it all the same.
	ErrPartial = errors.New("the dump is not a whole VMaNGOS database")
	// ErrOccupied is wrapped when an import would overwrite accounts, characters or logs.
	// Options.Force allows that.
	ErrOccupied = errors.New("the database already holds data")
)

// Options says how to import.
type Options struct {
	// Progress, if set, is told how far the import is, scaled to the dump's size in bytes.
	Progress func(done, total int64)
	// Force allows replacing a realmd, characters or logs database that has rows.
	Force bool
	// Overlay replaces only the tables that the dump creates, and so allows a partial dump.
	Overlay bool
}

// Summary says what an import brought in.
type Summary struct {
	Files   []string         // those that were applied, in order
	Tables  map[string]int64 // the rows in each table that came from the dump
	Rows    int64            // their sum
	Skipped []string         // what was left out and why: other databases, views, stored programs
}

// Import replaces a database's VMaNGOS tables with those of the dump at path: a .sql, .gz, .zip or
// .7z file, or a folder of these. Castellan's own tables are kept. If there is an error, the old
// tables are as they were.
func Import(ctx context.Context, path string, kind store.Kind, target store.Options, options Options) (Summary, error) {
	known, err := loadSchemas()
	if err != nil {
		return Summary{}, err
	}
	source, err := openSource(path)
	if err != nil {
		return Summary{}, err
	}
	defer source.close()
	meter := newMeter(source.files, options.Progress)
	sections, err := survey(ctx, source.files, meter)
	if err != nil {
		return Summary{}, err
	}
	chosen, err := known.choose(path, sections, kind, options.Overlay)
	if err != nil {
		return Summary{}, err
	}

	db, err := store.Open(ctx, kind, target)
	if err != nil {
		return Summary{}, err
	}
	run := &importer{db: db, schema: known[kind], plan: chosen, options: options, meter: meter}
	summary, err := run.run(ctx)
	return summary, errors.Join(err, db.Close(ctx))
}

// importer carries one import from a plan to the replaced tables.
type importer struct {
	db      *store.DB
	schema  *schema
	plan    *plan
	options Options
	meter   *meter
}

func (im *importer) run(ctx context.Context) (Summary, error) {
	if err := im.refuseOccupied(ctx); err != nil {
		return Summary{}, err
	}
	if err := im.db.Migrate(ctx); err != nil {
		return Summary{}, err
	}
	unlock, err := im.db.Lock(ctx)
	if err != nil {
		return Summary{}, err
	}
	defer unlock()
	extras, err := importedExtras(ctx, im.db)
	if err != nil {
		return Summary{}, err
	}
	stage, err := openStage(ctx, im.db)
	if err != nil {
		return Summary{}, fmt.Errorf("%s: %w", im.db, err)
	}
	defer stage.close(context.WithoutCancel(ctx))

	summary, err := im.load(ctx, stage)
	if err != nil {
		return Summary{}, err
	}
	stale, err := im.complete(ctx, stage, extras)
	if err == nil {
		err = stage.publish(ctx, stale)
	}
	if err != nil {
		return Summary{}, fmt.Errorf("%s: %w", im.db, err)
	}
	im.meter.finish()
	return summary, nil
}

// load stages the planned files, and checks and counts what they brought.
func (im *importer) load(ctx context.Context, stage *stage) (Summary, error) {
	summary := Summary{Tables: map[string]int64{}, Skipped: im.plan.skipped}
	im.meter.startLoading(im.plan.files)
	for _, f := range im.plan.files {
		l := &loader{importer: im, stage: stage, summary: &summary}
		if err := l.load(ctx, f); err != nil {
			return Summary{}, err
		}
		summary.Files = append(summary.Files, f.name)
	}
	for name := range im.schema.tables {
		if im.plan.holds(name) && stage.table(name) == nil {
			return Summary{}, fmt.Errorf("%s: table %s is dropped and not created again", im.plan.sections[0], name)
		}
	}
	for _, t := range stage.sorted() {
		if err := im.schema.checkColumns(t.Table); err != nil {
			return Summary{}, fmt.Errorf("%s: %w", t.origin, err)
		}
		rows, err := stage.count(ctx, t)
		if err != nil {
			return Summary{}, fmt.Errorf("%s: %w", im.db, err)
		}
		summary.Tables[t.Name] = rows
		summary.Rows += rows
	}
	return summary, nil
}

func (im *importer) refuseOccupied(ctx context.Context) error {
	if im.db.Kind() == store.World || im.options.Force {
		return nil
	}
	tables, err := im.db.Tables(ctx)
	if err != nil {
		return err
	}
	for _, table := range tables {
		if !im.plan.holds(table) && (im.options.Overlay || !im.schema.isVMaNGOS(table)) {
			continue
		}
		rows, err := store.Select[int](ctx, im.db, "SELECT 1 FROM "+sqltext.Quote(table)+" LIMIT 1")
		if err != nil {
			return err
		}
		if len(rows) > 0 {
			return fmt.Errorf("%w: table %s of the %s has rows; use --force to replace them", ErrOccupied, table, im.db)
		}
	}
	return nil
}
