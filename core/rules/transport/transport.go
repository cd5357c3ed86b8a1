// Package transport owns ships, zeppelins, lifts and trams as players meet them: it shows them to
// clients, and moves their passengers along. Where a carrier is follows from the clock, so one that
// nobody is near costs nothing. Its functions run in the player's map.
package transport

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/death"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/world"
)

// carryInterval is how often a passenger who stands still is moved along.
const carryInterval = 500 * time.Millisecond

// Listen has carriers shown to those who enter a map, and carry those who step on them.
func Listen(bus *event.Bus) {
	event.On(bus, showAll)
	event.On(bus, hideAll)
	event.On(bus, func(e character.Entered) { plan(e.Tx, e.Player) })
	event.On(bus, func(e move.Boarded) { plan(e.Tx, e.Player) })
	event.On(bus, showAgain)
}

// showAll sends a client all the carriers of its map, however far away, since it moves them by itself.
// The one that the player rides must come in the same update as the player.
func showAll(e character.Entering) {
	tx, p := e.Tx, e.Player
	own := move.Ride(tx.Content(), p)
	p.Passage.Shown = make(map[uint32]int)
	var others []packet.Block
	for _, c := range tx.Content().CarriersOn[p.Map] {
		stretch, here := stretchOf(tx, c)
		if c == own {
			*e.First = append(*e.First, create(tx, c))
		} else if here {
			others = append(others, create(tx, c))
		}
		if c.Shaft == nil && (here || c == own) {
			p.Passage.Shown[c.ID] = stretch
		}
	}
	p.SendCarriers(others)
}

// hideAll takes the carriers of the map that a player is leaving off its client, but for the one that it leaves on.
func hideAll(e move.Crossing) {
	p, own := e.Player, move.Ride(e.Tx.Content(), e.Player)
	var gone []packet.GUID
	for _, c := range e.Tx.Content().CarriersOn[p.Map] {
		if _, shown := p.Passage.Shown[c.ID]; c != own && (shown || c.Shaft != nil) {
			gone = append(gone, world.CarrierGUID(c))
		}
	}
	p.SendCarriers(outOfRange(gone...))
	p.Passage.Watch.Stop()
}

// showAgain mends a client that stalled as it boarded, and has the carrier in the wrong place ever after.
func showAgain(e move.Stalled) {
	if p, c := e.Player, move.Ride(e.Tx.Content(), e.Player); c != nil && p.Passage.Boarding {
		p.Passage.Boarding = false
		p.SendCarriers(outOfRange(world.CarrierGUID(c)))
		p.SendCarriers([]packet.Block{create(e.Tx, c)})
	}
}

// stretchOf returns which stretch of its round a carrier is on, and whether that lies in this map.
func stretchOf(tx *world.Tx, c *content.Carrier) (stretch int, here bool) {
	if c.Shaft != nil {
		return 0, true
	}
	mark := c.Voyage.Passed(c.Progress(tx.Millis()))
	return mark.Stretch, mark.Map == tx.MapID()
}

// plan sets a player's timer for when a ship next comes or goes, or the player must be moved along.
func plan(tx *world.Tx, p *world.Player) {
	const never = 24 * time.Hour
	wait := never
	if p.Aboard() {
		wait = carryInterval
	}
	for _, c := range tx.Content().CarriersOn[p.Map] {
		if progress := c.Progress(tx.Millis()); c.Shaft == nil {
			wait = min(wait, c.Voyage.NextStretch(progress, time.Duration(c.Period)*time.Millisecond)-progress+time.Millisecond)
		}
	}
	if p.Passage.Watch.Stop(); wait < never {
		p.Passage.Watch = tx.After(&p.Object, wait, func(tx *world.Tx) { p.WhenFree(tx, follow) })
	}
}

func follow(tx *world.Tx, p *world.Player) {
	if !p.InWorld() {
		return
	}
	own := move.Ride(tx.Content(), p)
	refresh(tx, p, own)
	if own != nil && own.Period > 0 && p.Teleport == nil {
		to := move.Carried(p, own, tx.Millis())
		if to.Map != p.Map {
			if !p.Alive() { // it could never get back to its corpse
				death.Revive(tx, p)
			}
			move.Ferry(tx, p, own, to)
			return
		}
		move.Relocate(tx, p, to.Position)
	}
	plan(tx, p)
}

// refresh takes the ships that have left the map off a client, and sends those that have begun a stretch in it.
func refresh(tx *world.Tx, p *world.Player, own *content.Carrier) {
	var (
		gone []packet.GUID
		come []packet.Block
	)
	for _, c := range tx.Content().CarriersOn[p.Map] {
		stretch, here := stretchOf(tx, c)
		was, shown := p.Passage.Shown[c.ID]
		if c.Shaft != nil || shown == here && (!here || was == stretch) {
			continue
		}
		if shown && c != own {
			gone = append(gone, world.CarrierGUID(c))
			delete(p.Passage.Shown, c.ID)
		}
		if here && c != own {
			come = append(come, create(tx, c))
		}
		if here {
			p.Passage.Shown[c.ID] = stretch
		}
	}
	p.SendCarriers(outOfRange(gone...))
	p.SendCarriers(come)
}
