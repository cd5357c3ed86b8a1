package progress

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/zone"
	"github.com/castellan-server/castellan/core/world"
)

// A client says when it enters an inn, but not when it leaves.
const innCheckInterval = time.Second

// EnterInn lets the player rest until it has left the inn.
func EnterInn(tx *world.Tx, p *world.Player, inn *content.AreaTrigger) {
	p.Rest.InnCheck.Stop()
	p.Rest.Inn = inn
	p.Rest.InnCheck = tx.Every(&p.Object, innCheckInterval, func(tx *world.Tx) {
		if !atInn(tx, p) {
			leaveInn(tx, p)
		}
	})
	SetResting(tx, p, true)
}

func atInn(tx *world.Tx, p *world.Player) bool {
	// An inn's upper floors and cellars can lie outside its trigger.
	const doorstep, building = 5, 100
	inn, at := p.Rest.Inn, p.Location()
	return inn != nil && (inn.Holds(at, doorstep) || inn.Holds(at, building) && tx.Terrain().Indoors(at.Map, at.Point()))
}

// leaveInn leaves the player resting only if it is in one of its side's cities.
func leaveInn(tx *world.Tx, p *world.Player) {
	p.Rest.InnCheck.Stop()
	p.Rest.Inn, p.Rest.InnCheck = nil, nil
	here := tx.Content().Areas[p.Zone]
	SetResting(tx, p, here != nil && here.Flags&content.AreaCapital != 0 && here.Team == p.Race.Team())
}

func restInZone(e zone.Entered) {
	if atInn(e.Tx, e.Player) {
		EnterInn(e.Tx, e.Player, e.Player.Rest.Inn)
	} else {
		leaveInn(e.Tx, e.Player)
	}
}
