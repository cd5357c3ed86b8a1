// Package world owns the maps and what is in them: entities, their update fields, who sees whom,
// and timers.
//
// One goroutine owns each map. Other goroutines post a function to a Map or to a player's Handle,
// and the map runs it with a *Tx. Holding the Tx is the proof of ownership: entities may be read
// and changed only during such a call, and only GUIDs and Handles may be kept between calls.
package world

import (
	"maps"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/terrain"
)

// offstage is the map in which characters that nobody is playing are worked on. Nothing enters it.
const offstage = math.MaxUint32

// Config is what a World needs.
type Config struct {
	Settings *conf.Settings
	Catalog  *content.Catalog // the first; see SetContent
	Terrain  *terrain.Terrain
	Clock    clock.Clock
	Bus      *event.Bus
	Log      logrus.FieldLogger
	Seed     uint64 // of every map's dice
	// LastItem is the greatest item number in use.
	LastItem uint32
	// ObserveTick, if set, is told how long each tick of a map took.
	ObserveTick func(time.Duration)
}

// World is the set of running maps. Any goroutine may use it.
type World struct {
	config   Config
	started  time.Time
	lastItem atomic.Uint32
	catalog  atomic.Pointer[content.Catalog]

	mu      sync.Mutex
	maps    map[mapKey]*Map
	closed  bool
	running sync.WaitGroup
}

// New returns a world whose maps start when they are first needed.
func New(config Config) *World {
	w := &World{config: config, started: config.Clock.Now(), maps: make(map[mapKey]*Map)}
	w.lastItem.Store(config.LastItem)
	w.catalog.Store(config.Catalog)
	w.config.Catalog = nil // so that a reload frees it
	return w
}

// Content returns the newest game data. Two calls may return different catalogs; in a map, use Tx.Content.
func (w *World) Content() *content.Catalog { return w.catalog.Load() }

// SetContent replaces the game data. Each map goes over to it with its next job. Entities keep the rows
// that they were made from, so compare rows by id, never by address.
func (w *World) SetContent(catalog *content.Catalog) {
	event.Emit(w.config.Bus, ContentSwapped{w, w.catalog.Swap(catalog), catalog})
}

// ContentSwapped is emitted, outside any map, when an edit or a reload has replaced the game data.
type ContentSwapped struct {
	World    *World
	Old, New *content.Catalog
}

// Running returns the maps that have started.
func (w *World) Running() []*Map {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Collect(maps.Values(w.maps))
}

// NewItemID returns a number that no other item has.
func (w *World) NewItemID() uint32 { return w.lastItem.Add(1) }

// Map returns the instance of a map that all share, starting it if need be.
func (w *World) Map(id uint32) *Map { return w.start(mapKey{id, 0}) }

func (w *World) start(key mapKey) *Map {
	w.mu.Lock()
	defer w.mu.Unlock()
	m := w.maps[key]
	if m == nil {
		m = newMap(w, key)
		w.maps[key] = m
		if m.stopped = w.closed; !m.stopped {
			w.running.Go(m.run)
		}
	}
	return m
}

// Close stops every map once it has run what was already posted. Players should have left first.
func (w *World) Close() {
	w.mu.Lock()
	w.closed = true
	for _, m := range w.maps {
		m.stop()
	}
	w.mu.Unlock()
	w.running.Wait()
}

// Offstage returns the map that nobody enters, for work that needs a Tx but no place.
func (w *World) Offstage() *Map { return w.Map(offstage) }
