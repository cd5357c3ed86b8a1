// Package taxi owns flight masters: the flight points that a player knows, and the flights between
// them. Its functions run in the player's map.
package taxi

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/world"
)

// bit returns where a player's mask notes a flight point, or nil if it has no room for that one.
func bit(p *world.Player, point uint32) (word *uint32, mask uint32) {
	if point--; point/32 < uint32(len(p.TaxiNodes)) {
		return &p.TaxiNodes[point/32], 1 << (point % 32)
	}
	return nil, 0
}

func knows(p *world.Player, point uint32) bool {
	word, mask := bit(p, point)
	return word != nil && (*word&mask != 0 || p.Options&world.OptionAllFlights != 0)
}

// pointOf returns the flight point nearest to a flight master among those of the player's side, or nil.
func pointOf(tx *world.Tx, p *world.Player, master *world.Creature) (nearest *content.FlightPoint) {
	distance := func(point *content.FlightPoint) float32 { return point.Location().Distance(master.Position()) }
	for _, point := range tx.Content().FlightPoints {
		if point.Served && point.Map == p.Map && point.Mount(p.Race.Team()) != 0 && (nearest == nil || distance(point) < distance(nearest)) {
			nearest = point
		}
	}
	return nearest
}

// TellStatus says whether the player knows the point of a flight master in sight.
func TellStatus(tx *world.Tx, p *world.Player, req *packet.TaxiStatusQuery) {
	if master := tx.Object(req.Master).AsCreature(); master != nil {
		if point := pointOf(tx, p, master); point != nil {
			p.Send(&packet.TaxiStatus{Master: req.Master, Known: knows(p, point.ID)})
		}
	}
}

// Discover teaches the player a flight master's point, and reports whether it was new.
func Discover(tx *world.Tx, p *world.Player, master *world.Creature) bool {
	point := pointOf(tx, p, master)
	if point == nil {
		return false
	}
	word, mask := bit(p, point.ID)
	if word == nil || *word&mask != 0 {
		return false
	}
	*word |= mask
	p.Send(&packet.TaxiDiscovered{})
	p.Send(&packet.TaxiStatus{Master: master.GUID, Known: true})
	return true
}

// ShowMap opens the map of flights, unless the visit is spent on learning the point.
func ShowMap(tx *world.Tx, p *world.Player, req *packet.TaxiMapQuery) {
	master := npc.Approach(tx, p, req.Master, world.ServiceFlights)
	if master == nil || Discover(tx, p, master) {
		return
	}
	if point := pointOf(tx, p, master); point != nil {
		known := p.TaxiNodes
		if p.Options&world.OptionAllFlights != 0 {
			RevealAll(tx, p)
			known, p.TaxiNodes = p.TaxiNodes, known
		}
		p.Send(&packet.TaxiMap{Shown: true, Master: master.GUID, Here: point.ID, Known: known})
	} else {
		p.Send(&packet.TaxiReply{Result: packet.TaxiNoSuchPath})
	}
}

// RevealAll teaches the player every point that its side is served from, and returns how many were new.
func RevealAll(tx *world.Tx, p *world.Player) (count int) {
	for _, point := range tx.Content().FlightPoints {
		if word, mask := bit(p, point.ID); word != nil && *word&mask == 0 && point.Served && point.Mount(p.Race.Team()) != 0 {
			*word |= mask
			count++
		}
	}
	return count
}
