package character

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/progress"
	"github.com/castellan-server/castellan/core/world"
)

// logoutDelay is what the client counts down from.
const logoutDelay = 20 * time.Second

// LoggedOut is the notice of a character leaving the game.
type LoggedOut struct{ Visit }

// NoticeType implements event.Notice.
func (LoggedOut) NoticeType() string { return "player.logout" }

// Leaving is emitted when a player is about to leave the game, before its last save.
type Leaving struct {
	Tx     *world.Tx
	Player *world.Player
}

// RequestLogout logs a player out: at once where it rests, otherwise after sitting still for a while.
func (s *Service) RequestLogout(tx *world.Tx, p *world.Player, _ *packet.LogoutRequest) {
	switch {
	case p.InCombat():
		p.Send(&packet.LogoutResponse{Result: packet.LogoutInCombat})
	case p.Motion.Flags&(packet.MoveJumping|packet.MoveFallingFar) != 0:
		p.Send(&packet.LogoutResponse{Result: packet.LogoutInMidAir})
	case p.Has(field.PlayerFlags, world.PlayerResting), p.Has(field.UnitFlags, world.UnitInFlight), uint8(p.Access) >= tx.Settings().InstantLogout:
		p.Send(&packet.LogoutResponse{Instant: true})
		s.logOut(tx, p)
	case p.Logout.Pending():
		p.Send(&packet.LogoutResponse{})
	default:
		if p.Motion.Flags&packet.MoveSwimming == 0 && p.Uint(field.UnitMountDisplayID) == 0 {
			move.SetPosture(p, packet.Sitting)
		}
		move.Root(p, true)
		p.SetFlags(field.UnitFlags, world.UnitStunned, true)
		p.Send(&packet.LogoutResponse{})
		p.Logout = tx.After(&p.Object, logoutDelay, func(tx *world.Tx) { p.WhenFree(tx, s.logOut) })
	}
}

// CancelLogout lets a player who is counting down stay.
func CancelLogout(_ *world.Tx, p *world.Player, _ *packet.LogoutCancel) {
	p.Send(&packet.LogoutCancelAck{})
	if p.Logout.Pending() {
		p.Logout.Stop()
		if !p.Magic.Rooted {
			move.Root(p, false)
		}
		move.SetPosture(p, packet.Standing)
		p.SetFlags(field.UnitFlags, world.UnitStunned, p.Auras.Has(content.AuraStun))
	}
}

func (s *Service) logOut(tx *world.Tx, p *world.Player) {
	entry := s.find(p.ID)
	// Even if a listener panics, the character is saved and its account is freed.
	defer s.Unload(tx, p, func() {
		s.remove(entry)
		// Only now would the selection screen show the character as it left.
		entry.handle.Tell(&packet.CancelCombat{})
		entry.handle.Tell(&packet.LogoutComplete{})
	})
	p.Send(&packet.CancelCombat{})
	event.Emit(tx.Bus(), Leaving{tx, p})
	progress.CountRest(tx, p)
	event.Emit(tx.Bus(), LoggedOut{visitOf(p)})
}

// Leave takes a character out of the game at once, and waits for its last save. No map may call it.
func (s *Service) Leave(h *world.Handle) {
	if entry := s.find(h.ID); entry != nil && entry.handle == h {
		h.Post(s.logOut)
		<-entry.left
	}
}
