package doctor

import (
	"context"
	"os"
	"path/filepath"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/store"
)

func checkSettings(_ context.Context, e *exam) {
	for _, warning := range e.Warnings {
		e.warn("correct the name, or take the line out", "%s", warning)
	}
	if len(e.Warnings) == 0 {
		e.say("all are known and within their ranges")
	}
}

func checkFiles(_ context.Context, e *exam) {
	dir := e.Settings.DataDir
	if dir == "" {
		e.warn("set it to the folder that VMaNGOS's extractors have filled from a 1.12.1 client", "DataDir is not set, so there is no terrain, and class skills, talents and most spells are missing")
		return
	}
	for _, folder := range []struct{ name, lack, tool string }{
		{"maps", "the height of the ground and water", "map extractor"},
		{"vmaps", "buildings and line of sight", "vmap extractor and assembler"},
		{"mmaps", "paths for creatures", "move map generator"},
	} {
		if files, _ := os.ReadDir(filepath.Join(dir, folder.name)); len(files) == 0 {
			e.warn("fill it with VMaNGOS's "+folder.tool, "%s has no files, so the server goes without %s", filepath.Join(dir, folder.name), folder.lack)
		} else {
			e.say("%s: %d files", folder.name, len(files))
		}
	}
}

func loadContent(ctx context.Context, e *exam) {
	world := e.ready[store.World]
	if world == nil {
		e.say("not examined, since the world database is not ready")
		return
	}
	catalog, err := content.Load(ctx, content.Source{World: world, DataDir: e.Settings.DataDir, Patch: e.Settings.WowPatch, Log: silent()})
	if err != nil {
		e.fault(err, "check that DataDir holds the files of client 1.12.1, and `castellan world import` a whole VMaNGOS dump")
		return
	}
	e.catalog = catalog
	e.say("%d creatures, %d game objects, %d items and %d spells", len(catalog.CreatureSpawns), len(catalog.ObjectSpawns), len(catalog.ItemTemplates), len(catalog.Spells))
	for _, line := range catalog.Skipped {
		e.say("warning: %s", line)
	}
	if len(catalog.Skipped) > 0 {
		e.say("  fix: the server runs without those rows; a whole dump of one date has few of them")
	}
}
