package world

import (
	"math/rand/v2"
	"reflect"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/terrain"
)

// Tx is one map's state, lent to the function that the map is running. It must not be kept.
type Tx struct {
	world        *World
	owner        *Map
	id, instance uint32
	dice         *rand.Rand
	// catalog is the one that was newest when the running job began.
	catalog *content.Catalog

	objects  map[packet.GUID]*Object // those that have entered
	cells    map[content.Cell]*cell
	timers   timers
	relays   relays
	passes   uint64    // of reviews
	changed  []*Object // with fields that the clients have not been told of
	informed []*Player // with update blocks waiting to be sent
	afterJob []func(*Tx)
	later    []func(*Tx)
	gazers   []*Player // who look from somewhere else
	locals   map[reflect.Type]any
	paths    uint32 // how many have been set
	grounds  uint32 // how many have been made
}

func newTx(w *World, owner *Map, key mapKey) *Tx {
	return &Tx{
		world:    w,
		owner:    owner,
		id:       key.id,
		instance: key.instance,
		dice:     rand.New(rand.NewPCG(w.config.Seed, uint64(key.instance)<<32|uint64(key.id))),
		timers:   timers{timerQueue: timerQueue{epoch: w.config.Clock.Now()}},
		objects:  make(map[packet.GUID]*Object),
		locals:   make(map[reflect.Type]any),
		cells:    make(map[content.Cell]*cell),
	}
}

// MapID returns the id of the map.
func (tx *Tx) MapID() uint32 { return tx.id }

// World returns the world that the map is part of.
func (tx *Tx) World() *World { return tx.world }

// Content returns the game data, which is the same throughout a job.
func (tx *Tx) Content() *content.Catalog { return tx.catalog }

// Settings returns the server's settings.
func (tx *Tx) Settings() *conf.Settings { return tx.world.config.Settings.Current() }

// Terrain returns the ground.
func (tx *Tx) Terrain() *terrain.Terrain { return tx.world.config.Terrain }

// Bus returns the event bus. Events that carry a Tx are heard in the map's goroutine.
func (tx *Tx) Bus() *event.Bus { return tx.world.config.Bus }

// Log returns a logger that names the map.
func (tx *Tx) Log() logrus.FieldLogger { return tx.world.config.Log.WithField("map", tx.id) }

// Dice returns the map's source of chance.
func (tx *Tx) Dice() *rand.Rand { return tx.dice }

// Now returns the time.
func (tx *Tx) Now() time.Time { return tx.world.config.Clock.Now() }

// Millis returns the server's time as movement packets carry it.
func (tx *Tx) Millis() uint32 { return tx.world.Millis() }

// Object returns whatever in the map has the GUID, or nil.
func (tx *Tx) Object(guid packet.GUID) *Object {
	if guid == 0 {
		return nil
	}
	return tx.objects[guid]
}

// Pick returns one of choices at random, by weight, or with equal chances if none has any.
// There must be at least one.
func Pick[T any](tx *Tx, choices []T, weight func(T) float64) T {
	var total float64
	for _, choice := range choices {
		total += weight(choice)
	}
	if total > 0 {
		roll := tx.dice.Float64() * total
		for _, choice := range choices {
			if roll -= weight(choice); roll < 0 {
				return choice
			}
		}
	}
	return choices[tx.dice.IntN(len(choices))]
}
