// Package content owns the catalog: the game data that is read from the world database and the
// client's DBC files. A Catalog never changes once Load returns it, so any goroutine may read it,
// and a reload swaps in a new one.
package content

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sirupsen/logrus"
	"golang.org/x/sync/errgroup"

	"github.com/castellan-server/castellan/core/store"
)

// Build is the client build whose data the catalog holds.
const Build = 5875

// Catalog is the game data. Each part is declared, and loaded, in the file named for it.
type Catalog struct {
	Geography
	Rooms
	Triggers
	Climates
	Factions
	Spellbook
	Items
	Players
	Models
	Creatures
	Objects
	Pools
	Calendar
	Packs
	Workings
	Carriers
	Manners
	Auctions
	Shops
	Training
	Gossip
	Conditions
	Quests
	Translations
	Flights
	Spoils
	Behaviour
	Graveyards
	Labels
	Destinations
	Battlegrounds
	Announcements
	Counterparts
	Pets
	Repertoires
	Scripts

	// HasClientData is false when no DBC files were given, and built-in stand-ins are in use.
	HasClientData bool
	// Skipped sums up the rows that name something missing, a line to a table.
	Skipped []string
	// Rows says how many rows for this version of the game each table had when it was read.
	Rows map[string]int
}

// Source says where the game data lies.
type Source struct {
	World   *store.DB
	DataDir string // may be empty
	Patch   uint8  // content of later patches is left out
	Log     logrus.FieldLogger
}

// Load reads the whole catalog.
func Load(ctx context.Context, from Source) (*Catalog, error) {
	dbcDir, err := findDBC(from.DataDir)
	if err != nil {
		return nil, err
	}
	l := &loader{Catalog: &Catalog{HasClientData: dbcDir != "", Rows: make(map[string]int)}, ctx: ctx, from: from, dbcDir: dbcDir}
	// The steps of a stage run at once. Each fills its own part and reads only those of earlier stages.
	for _, stage := range [][]func(){
		{
			l.loadSpellbook, l.loadItems, l.loadGeography, l.loadFactions, l.loadModels, l.loadManners,
			l.loadAuctions, l.loadLabels, l.loadGossip, l.loadConditions, l.loadBehaviour, l.loadGraveyards,
			l.loadWorkings,
			l.loadDestinations,
			l.loadAnnouncements, l.loadCounterparts,
			l.loadTranslations,
		},
		{
			l.loadCreatures, l.loadRooms, l.loadTriggers, l.loadClimates, l.loadObjects, l.loadPlayers,
			l.loadShops, l.loadTraining, l.loadFlights, l.loadSpoils,
			l.loadPets, l.loadRepertoires,
		},
		{l.loadQuests, l.loadPools, l.loadCalendar, l.loadPacks, l.loadCarriers, l.loadScripts, l.loadBattlegrounds},
	} {
		var group errgroup.Group
		for _, step := range stage {
			group.Go(func() error { step(); return l.failure() })
		}
		if err := group.Wait(); err != nil {
			return nil, fmt.Errorf("loading the game data: %w", err)
		}
	}
	from.World.Rest()
	l.Skipped = l.summary()
	for _, line := range l.Skipped {
		from.Log.Warn(line)
	}
	return l.Catalog, nil
}

func findDBC(dataDir string) (string, error) {
	if dataDir == "" {
		return "", nil
	}
	candidates := []string{filepath.Join(dataDir, fmt.Sprint(Build), "dbc"), filepath.Join(dataDir, "dbc")}
	for _, dir := range candidates {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			return dir, nil
		}
	}
	return "", fmt.Errorf("DataDir has no DBC files: neither %s nor %s is a folder; correct the setting or leave it empty",
		candidates[0], candidates[1])
}
