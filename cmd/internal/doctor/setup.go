package doctor

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/store"
)

func checkSettings(_ context.Context, e *exam) {
	for _, warning := range e.Warnings {
		e.warn("%s", warning)
	}
	if len(e.Warnings) == 0 {
		e.say("all are known and within their ranges")
	}
}

func checkDatabases(ctx context.Context, e *exam) {
	for _, kind := range store.Kinds() {
		options := app.StoreOptions(e.Settings, e.DataDir, kind, nil)
		if _, err := os.Stat(kind.File(e.DataDir)); options.Engine() == store.SQLite && errors.Is(err, os.ErrNotExist) {
			e.say("%s does not exist yet; the first start makes it", kind.File(e.DataDir))
			continue
		}
		db, err := store.Open(ctx, kind, options)
		if err != nil {
			e.fault(err)
			continue
		}
		current, err := db.Current(ctx)
		switch {
		case err != nil:
			e.fault(err)
		case current:
			e.say("%s is up to date", db)
		default:
			e.say("%s will be brought up to date at the next start", db)
		}
		if current && kind == store.World {
			e.world = db
		} else if err := db.Close(ctx); err != nil {
			e.fault(err)
		}
	}
}

func checkFiles(_ context.Context, e *exam) {
	dir := e.Settings.DataDir
	if dir == "" {
		e.warn("DataDir is not set, so there is no terrain, and class skills, talents and most spells are missing")
		return
	}
	for _, folder := range []struct{ name, lack string }{
		{"maps", "the height of the ground and water"}, {"vmaps", "buildings and line of sight"}, {"mmaps", "paths for creatures"},
	} {
		if files, _ := os.ReadDir(filepath.Join(dir, folder.name)); len(files) == 0 {
			e.warn("%s has no files, so the server goes without %s", filepath.Join(dir, folder.name), folder.lack)
		} else {
			e.say("%s: %d files", folder.name, len(files))
		}
	}
}

func loadContent(ctx context.Context, e *exam) {
	if e.world == nil {
		e.say("not examined, since the world database is not ready")
		return
	}
	quiet := logrus.New()
	quiet.SetOutput(io.Discard)
	catalog, err := content.Load(ctx, content.Source{World: e.world, DataDir: e.Settings.DataDir, Patch: e.Settings.WowPatch, Log: quiet})
	if err != nil {
		e.fault(err)
		return
	}
	e.catalog = catalog
	e.say("%d creatures, %d game objects, %d items and %d spells", len(catalog.CreatureSpawns), len(catalog.ObjectSpawns), len(catalog.ItemTemplates), len(catalog.Spells))
	for _, line := range catalog.Skipped {
		e.warn("%s", line)
	}
}
