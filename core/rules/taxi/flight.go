package taxi

import (
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/world"
)

const (
	speed = 32 // yards a second
	// boardingRange is how near, in yards, a player must be to the point that it flies from.
	boardingRange = 32
	// step is how often a rider's position is brought up to date.
	step = 250 * time.Millisecond
)

// Listen has a flight go on when its rider logs in again, and end when the rider is teleported.
func Listen(bus *event.Bus) {
	event.On(bus, resume)
	event.On(bus, func(e move.Departing) { dismount(e.Player) })
}

// Take flies the player to a neighbouring point.
func Take(tx *world.Tx, p *world.Player, req *packet.TakeTaxi) {
	TakeExpress(tx, p, &packet.TakeTaxiExpress{Master: req.Master, Stops: []uint32{req.From, req.To}})
}

// TakeExpress flies the player through a list of points. The whole fare is paid at the start.
func TakeExpress(tx *world.Tx, p *world.Player, req *packet.TakeTaxiExpress) {
	r, exists := plan(&tx.Content().Flights, req.Stops)
	result := packet.TaxiNoSuchPath
	if exists {
		result = board(tx, p, req, r)
	}
	if p.Send(&packet.TaxiReply{Result: result}); result == packet.TaxiOK {
		p.Itinerary = req.Stops
		fly(tx, p, r, r.waypoints)
	}
}

// Send flies a player along a path for nothing, from wherever it is in that path's map. It reports whether it could.
func Send(tx *world.Tx, p *world.Player, path uint32) bool {
	for hop, known := range tx.Content().FlightPaths {
		if known.ID != path {
			continue
		}
		stops := []uint32{hop.From, hop.To}
		r, _ := plan(&tx.Content().Flights, stops)
		if r.from == nil || r.from.Map != p.Map || !p.Alive() || p.InCombat() || p.Teleport != nil || p.Mounted() {
			return false
		}
		p.Send(&packet.TaxiReply{Result: packet.TaxiOK})
		p.Itinerary = stops
		fly(tx, p, r, r.waypoints)
		return true
	}
	return false
}

// board takes the fare, if nothing keeps the player from flying.
func board(tx *world.Tx, p *world.Player, req *packet.TakeTaxiExpress, r route) packet.TaxiResult {
	master := npc.Approach(tx, p, req.Master, world.ServiceFlights)
	switch {
	case master == nil:
		return packet.TaxiNoMaster
	case p.InCombat() || p.Teleport != nil:
		return packet.TaxiBusy
	case slices.ContainsFunc(req.Stops, func(stop uint32) bool { return !knows(p, stop) }):
		return packet.TaxiNotVisited
	case p.Uint(field.UnitMountDisplayID) != 0:
		return packet.TaxiAlreadyMounted
	case r.from.Map != p.Map || r.from.Location().Distance(p.Position()) > boardingRange:
		return packet.TaxiTooFar
	case mountAt(tx, p, r.from) == 0:
		return packet.TaxiServerError
	}
	d := item.Edit(tx, p)
	for _, fare := range r.fares {
		if d.Pay(npc.Fare(tx, p, master, uint64(fare))) != nil {
			return packet.TaxiNotEnoughMoney
		}
	}
	d.Apply(tx)
	return packet.TaxiOK
}

// mountAt returns the model of what carries the player from a point, or zero.
func mountAt(tx *world.Tx, p *world.Player, point *content.FlightPoint) uint32 {
	if mount := tx.Content().CreatureTemplates[point.Mount(p.Race.Team())]; mount != nil {
		return mount.Looks[0].Display
	}
	return 0
}

func fly(tx *world.Tx, p *world.Player, r route, waypoints []content.Position) {
	p.SetUint(field.UnitMountDisplayID, mountAt(tx, p, r.from))
	p.SetFlags(field.UnitFlags, world.UnitCarried|world.UnitInFlight, true)
	p.Send(&packet.MountResult{Result: packet.Mounted})
	steer(tx, p, r, waypoints, speed)
}

// Hasten has the rest of a player's flight go at a multiple of the usual speed. It reports whether the player is on one.
func Hasten(tx *world.Tx, p *world.Player, rate float32) bool {
	r, exists := plan(&tx.Content().Flights, p.Itinerary)
	if exists = exists && p.Path != nil; exists {
		steer(tx, p, r, r.ahead(p.Position()), speed*rate)
	}
	return exists
}

func steer(tx *world.Tx, p *world.Player, r route, waypoints []content.Position, pace float32) {
	tx.Fly(&p.Unit, waypoints, pace)
	flight := p.Path
	var timer *world.Timer
	timer = tx.Every(&p.Object, step, func(tx *world.Tx) {
		if p.Path != flight || !p.InWorld() {
			timer.Stop()
			return
		}
		at, _ := flight.At(tx.Now())
		if move.Relocate(tx, p, at); flight.Left(tx.Now()) == 0 {
			timer.Stop()
			land(tx, p, r.to, at.O)
		}
	})
}

// land puts the rider on the ground at a point, since paths end in the air above it.
func land(tx *world.Tx, p *world.Player, point *content.FlightPoint, facing float32) {
	ground := point.Location()
	ground.O = facing
	if err := move.Teleport(tx, p, ground); err != nil {
		tx.Log().WithError(err).Warnf("Flight point %d is misplaced in taxi_nodes", point.ID)
		dismount(p)
	}
}

func dismount(p *world.Player) {
	if p.Path == nil {
		return
	}
	p.Path, p.Itinerary = nil, nil
	p.SetUint(field.UnitMountDisplayID, 0)
	p.SetFlags(field.UnitFlags, world.UnitCarried|world.UnitInFlight, false)
	p.Send(&packet.DismountResult{Result: packet.Dismounted})
}

func resume(e character.Entered) {
	tx, p := e.Tx, e.Player
	if len(p.Itinerary) == 0 {
		return
	}
	if r, exists := plan(&tx.Content().Flights, p.Itinerary); exists && r.from.Map == p.Map {
		fly(tx, p, r, r.ahead(p.Position()))
		return
	}
	// The game data has changed since take-off, and the player may be in mid-air.
	point := tx.Content().FlightPoints[p.Itinerary[len(p.Itinerary)-1]]
	if p.Itinerary = nil; point != nil {
		land(tx, p, point, 0)
	}
}
