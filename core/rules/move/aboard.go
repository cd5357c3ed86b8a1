package move

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// longestDeck bounds, in yards, how far from a carrier's centre a player stands on it.
	longestDeck = 250
	// drift is how far, in yards, a client may have a carrier from where the server has it: ten seconds' sailing.
	drift = 300
)

// Ride returns the ship or the lift that a player is on, or nil.
func Ride(catalog *content.Catalog, p *world.Player) *content.Carrier {
	if !p.Aboard() {
		return nil
	}
	return catalog.CarriersByID[p.Motion.Transport.Low()]
}

// Carried returns where a player on a carrier is at a time on the server's clock.
func Carried(p *world.Player, c *content.Carrier, millis uint32) content.Location {
	at := c.At(millis)
	return content.Location{Map: at.Map, Position: at.Outward(world.FromWire(p.Motion.TransportOffset))}
}

func onDeck(offset packet.Position) bool {
	at := world.FromWire(offset)
	return at.Valid() && at.Distance(content.Position{}) <= longestDeck
}

// Reboard puts a character that left the game on a ship or a lift, and that no map has yet, where that
// is now. If it runs no more, the character goes home.
func Reboard(w *world.World, p *world.Player) {
	switch c := Ride(w.Content(), p); {
	case !p.Aboard():
	case c == nil || !onDeck(p.Motion.TransportOffset):
		p.Motion = packet.MoveInfo{}
		p.Place(p.Home)
	case c.Period == 0:
		p.Motion.Transport = world.CarrierGUID(c)
	default:
		p.Motion.Transport = world.CarrierGUID(c)
		p.Place(Carried(p, c, w.Millis()))
	}
}

// locate returns where a step takes a player, and what is wrong with it, if anything. On a carrier, it
// is the place on deck that counts.
func locate(tx *world.Tx, p *world.Player, info packet.MoveInfo) (to content.Position, offence string) {
	from, to := p.Position(), world.FromWire(info.Position)
	if info.Flags&packet.MoveOnTransport == 0 {
		if p.Aboard() && from.Distance(to) <= drift {
			from = to
		}
		return to, judge(tx, p, info, from, to)
	}
	c, offset := tx.Content().CarriersByID[info.Transport.Low()], world.FromWire(info.TransportOffset)
	if c == nil || world.CarrierGUID(c) != info.Transport || !onDeck(info.TransportOffset) {
		return to, "a place on no ship or lift"
	}
	at, stays := c.At(tx.Millis()), p.Aboard() && p.Motion.Transport == info.Transport
	switch {
	case stays:
		offence = judge(tx, p, info, world.FromWire(p.Motion.TransportOffset), offset)
	case c.Period > 0 && (at.Map != p.Map || from.Distance(at.Outward(offset)) > drift):
		return to, "boarding " + c.Template.Name + ", which is elsewhere"
	case !p.Aboard():
		offence = judge(tx, p, info, from, to)
	}
	switch {
	case c.Period == 0:
		return to, offence
	case at.Map != p.Map: // it has just crossed over, and the player is about to follow
		return from, offence
	}
	return at.Outward(offset), offence
}

// Ferry takes a player who is in the world to another map, aboard the ship that it stands on.
func Ferry(tx *world.Tx, p *world.Player, ship *content.Carrier, to content.Location) {
	place := p.Motion
	prepare(tx, p)
	p.Motion.Flags |= packet.MoveOnTransport
	p.Motion.Transport, p.Motion.TransportOffset = place.Transport, place.TransportOffset
	cross(tx, p, to, &packet.TransferPending{Map: to.Map, Transport: ship.ID, FromMap: p.Map})
}
