// Package zone keeps track of the zone and area that each player is in. Its functions run in the
// player's map.
package zone

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/terrain"
	"github.com/castellan-server/castellan/core/world"
)

// Entered is emitted when a player is in a new zone, and each time that it enters a map.
type Entered struct {
	Tx     *world.Tx
	Player *world.Player
	Zone   *content.Area
}

// AreaEntered is emitted, after any Entered, when the terrain shows a player to be in a new area.
type AreaEntered struct {
	Tx     *world.Tx
	Player *world.Player
	Area   *content.Area
}

// Describing is emitted before Entered. A listener may add to the world states that the player is sent.
type Describing struct {
	Tx     *world.Tx
	States *[]packet.WorldState
}

// At returns the area at a location, or nil where there is no terrain to tell.
func At(tx *world.Tx, at content.Location) *content.Area { return Find(tx.Content(), tx.Terrain(), at) }

// Find is At for a caller that is in no map. It may run in any goroutine.
func Find(catalog *content.Catalog, ground *terrain.Terrain, at content.Location) *content.Area {
	if room, ok := ground.Room(at.Map, at.Point()); ok {
		if area := catalog.RoomAreas[room]; area != nil {
			return area
		}
	}
	return catalog.AreaByFlag(at.Map, ground.AreaFlag(at.Map, at.X, at.Y, at.Z))
}

// Arrive tells a player that has just entered a map which zone it is in.
func Arrive(tx *world.Tx, p *world.Player) {
	known := p.Zone
	p.Zone, p.Area = 0, 0
	if Follow(tx, p, p.Position()); p.Area == 0 {
		Believe(tx, p, &packet.ZoneUpdate{Zone: known})
	}
}

// Follow notes that a player is moving to a position in its map.
func Follow(tx *world.Tx, p *world.Player, to content.Position) {
	area := At(tx, content.Location{Map: p.Map, Position: to})
	if area == nil {
		p.Area = 0
	} else if area.ID != p.Area {
		p.Area = area.ID
		enter(tx, p, tx.Content().Areas[area.Zone()])
		event.Emit(tx.Bus(), AreaEntered{tx, p, area})
	}
}

// Believe takes the client's word for its zone, where the server has no terrain to know better.
func Believe(tx *world.Tx, p *world.Player, req *packet.ZoneUpdate) {
	if zone := tx.Content().Areas[req.Zone]; p.Area == 0 && zone != nil && zone.Parent == 0 && zone.Map == p.Map {
		enter(tx, p, zone)
	}
}

func enter(tx *world.Tx, p *world.Player, zone *content.Area) {
	if zone != nil && zone.ID != p.Zone {
		p.Zone = zone.ID
		var states []packet.WorldState
		event.Emit(tx.Bus(), Describing{tx, &states})
		// The list ends with a zero pair.
		p.Send(&packet.InitWorldStates{Map: p.Map, Zone: zone.ID, States: append(states, packet.WorldState{})})
		p.Publish()
		event.Emit(tx.Bus(), Entered{tx, p, zone})
	}
}
