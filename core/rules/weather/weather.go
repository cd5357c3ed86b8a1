// Package weather owns each zone's weather. A zone has weather only while players are in it, and its
// state is touched only in its map.
package weather

import (
	"sync"

	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/zone"
	"github.com/castellan-server/castellan/core/world"
)

// Skies is the weather of every zone.
type Skies struct {
	zones sync.Map // place to *sky
}

type place struct{ mapID, zone uint32 }

// Listen returns skies that tell players their weather as they enter zones.
func Listen(bus *event.Bus) *Skies {
	s := new(Skies)
	event.On(bus, func(e zone.Entered) {
		if e.Tx.Settings().Weather {
			e.Player.Send(s.over(e.Tx, e.Zone.ID).packet())
		}
	})
	return s
}

// Set changes a zone's weather, which goes on turning from there. The grade is from 0 to 1.
func (s *Skies) Set(tx *world.Tx, zoneID uint32, kind packet.WeatherType, grade float32) {
	s.over(tx, zoneID).change(tx, zoneID, newSky(kind, grade))
}

// over returns a zone's sky, which starts fine.
func (s *Skies) over(tx *world.Tx, zoneID uint32) *sky {
	key := place{tx.MapID(), zoneID}
	found, known := s.zones.LoadOrStore(key, new(sky))
	current := found.(*sky)
	if !known {
		var timer *world.Timer
		timer = tx.Every(nil, tx.Settings().WeatherInterval, func(tx *world.Tx) {
			if len(playersIn(tx, zoneID)) == 0 {
				timer.Stop()
				s.zones.Delete(key)
			} else if climate := tx.Content().ZoneClimates[zoneID]; climate != nil {
				current.change(tx, zoneID, current.next(tx.Dice(), climate.Chances(tx.Now())))
			} else {
				current.change(tx, zoneID, sky{})
			}
		})
	}
	return current
}

func (s *sky) change(tx *world.Tx, zoneID uint32, to sky) {
	if *s != to {
		*s = to
		for _, p := range playersIn(tx, zoneID) {
			p.Send(s.packet())
		}
	}
}

func playersIn(tx *world.Tx, zoneID uint32) (found []*world.Player) {
	for p := range tx.Players() {
		if p.Zone == zoneID {
			found = append(found, p)
		}
	}
	return found
}
