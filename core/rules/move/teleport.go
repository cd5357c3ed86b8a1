package move

import (
	"fmt"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/zone"
	"github.com/castellan-server/castellan/core/world"
)

// lasting are the movement flags that survive a teleport.
const lasting = packet.MoveWalking | packet.MoveRooted | packet.MoveWaterWalking | packet.MoveSafeFall | packet.MoveHovering

// CheckDestination says why nobody can be at a location, if that is so.
func CheckDestination(catalog *content.Catalog, to content.Location) error {
	switch {
	case catalog.Maps[to.Map] == nil:
		return fmt.Errorf("there is no map %d", to.Map)
	case !to.Valid():
		return fmt.Errorf("%g %g %g is off the map, which reaches %.0f yards each way", to.X, to.Y, to.Z, content.MapHalfSize)
	}
	return nil
}

// Teleport sends a player anywhere, whether it is in the world, between maps or offstage. From now
// on it is saved as being there; the world sees it there when its client has confirmed the move.
func Teleport(tx *world.Tx, p *world.Player, to content.Location) error {
	if err := CheckDestination(tx.Content(), to); err != nil {
		return err
	}
	p.WhenFree(tx, func(tx *world.Tx, p *world.Player) {
		p.Itinerary = nil
		switch {
		case !p.Playing():
			p.Motion = packet.MoveInfo{}
			p.Place(to)
			if area := zone.At(tx, to); area != nil {
				p.Zone = area.Zone()
			}
		case !p.InWorld():
			p.Teleport.Next = &world.Teleport{To: to}
		default:
			depart(tx, p, to)
		}
	})
	return nil
}

// Knocking is emitted to ask whether a player may go to a map of its own accord. A listener that sets Refused tells it why.
type Knocking struct {
	Tx      *world.Tx
	Player  *world.Player
	Map     uint32
	Refused *bool
}

// Admitted reports whether a player may go to a map by a portal or a summons, and tells it why if not. Commands don't ask.
func Admitted(tx *world.Tx, p *world.Player, mapID uint32) bool {
	var refused bool
	event.Emit(tx.Bus(), Knocking{tx, p, mapID, &refused})
	return !refused
}

// Penning is emitted to ask whether a player must wait behind closed doors, which the terrain does not know of.
type Penning struct {
	Tx     *world.Tx
	Player *world.Player
	Penned *bool
}

// Penned reports whether a player must wait behind closed doors.
func Penned(tx *world.Tx, p *world.Player) (penned bool) {
	event.Emit(tx.Bus(), Penning{tx, p, &penned})
	return penned
}

// Departing is emitted when a player is about to be teleported, and still stands where it was.
type Departing struct {
	Tx     *world.Tx
	Player *world.Player
}

// Crossing is emitted when a player's client has been shown the loading screen, and the player is still in the old map.
type Crossing Departing

func prepare(tx *world.Tx, p *world.Player) {
	event.Emit(tx.Bus(), Departing{tx, p})
	p.Send(&packet.CancelCombat{})
	p.Motion = packet.MoveInfo{Flags: p.Motion.Flags & lasting}
}

func depart(tx *world.Tx, p *world.Player, to content.Location) {
	if prepare(tx, p); to.Map == p.Map && (p.Visiting == 0 || p.Visiting == tx.Instance()) {
		p.Visiting = 0
		orderJump(tx, p, &world.Teleport{To: to})
	} else {
		cross(tx, p, to, &packet.TransferPending{Map: to.Map})
	}
}

func cross(tx *world.Tx, p *world.Player, to content.Location, notice *packet.TransferPending) {
	p.Teleport = &world.Teleport{To: to, Far: true}
	p.Send(notice)
	event.Emit(tx.Bus(), Crossing{tx, p})
	tx.HandOver(p, to)
	p.Send(&packet.NewWorld{Map: to.Map, Position: p.Berth()})
}

// Shift moves a player a little way within its map, as onto a chair. Unlike Teleport, it ends no fight.
func Shift(tx *world.Tx, p *world.Player, to content.Position) {
	if p.InWorld() && p.Teleport == nil {
		p.Motion.Flags &= lasting | packet.MoveOnTransport
		orderJump(tx, p, &world.Teleport{To: content.Location{Map: p.Map, Position: to}, Slight: true})
	}
}

func orderJump(tx *world.Tx, p *world.Player, t *world.Teleport) {
	p.Teleport, t.Counter = t, nextCounter(p)
	p.Send(&packet.Teleport{Mover: p.GUID, Counter: t.Counter, Info: standingAt(tx, p, t.To.Position)})
}

func standingAt(tx *world.Tx, p *world.Player, at content.Position) packet.MoveInfo {
	info := p.MoveInfo(tx)
	info.Position = world.Wire(at)
	return info
}

// ConfirmTeleport completes a teleport within the map.
func ConfirmTeleport(tx *world.Tx, p *world.Player, ack *packet.TeleportAck) {
	t := p.Teleport
	if t == nil || t.Far || ack.Mover != p.GUID || ack.Counter != t.Counter {
		return
	}
	p.Teleport = nil
	tx.Broadcast(&p.Object, &packet.MoveRelay{Op: packet.MsgMoveTeleport, Mover: p.GUID, Info: standingAt(tx, p, t.To.Position)}, world.Others)
	Relocate(tx, p, t.To.Position)
	event.Emit(tx.Bus(), Jumped{tx, p})
}

// Jumped is emitted when a player has completed a teleport within its map.
type Jumped Departing

// Land completes a player's passage through the loading screen: it has enter put the player into
// the map, and then makes any teleport that was ordered meanwhile.
func Land(tx *world.Tx, p *world.Player, enter func()) {
	t := p.Teleport
	if t == nil || !t.Far {
		return
	}
	p.Teleport = nil
	enter()
	if t.Next != nil {
		depart(tx, p, t.Next.To)
	}
}
