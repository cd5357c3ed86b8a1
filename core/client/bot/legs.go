package bot

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/castellan-server/castellan/core/proto/packet"
)

// ErrNothingToFight means that a bot has looked all around its home for a long time, in vain.
var ErrNothingToFight = errors.New("found nothing to fight")

// runTo runs in a straight line until it is within some yards of a place, or has a reason to stop.
// With no terrain to go by, it takes the ground for an even slope, and passes through what is in the way.
func (b *Bot) runTo(ctx context.Context, to packet.Position, within float32, interrupted func() bool) error {
	for moving := false; ; moving = true {
		self := b.client.Self()
		from, left := self.Position, distance(self.Position, to)-within
		if self.GUID == 0 || self.MoveFlags&packet.MoveRooted != 0 || left <= 0.1 || interrupted() {
			if moving && self.GUID != 0 {
				return b.client.Stop(from)
			}
			return nil
		}
		if self.MoveFlags&packet.MoveForward == 0 {
			if err := b.client.StartForward(bearing(from, to)); err != nil {
				return err
			}
		}
		if err := b.pause(ctx); err != nil {
			return err
		}
		if now := b.client.Self(); now.Position.Point() != from.Point() || now.MoveFlags&packet.MoveForward == 0 {
			continue // the server has moved it or stopped it meanwhile
		}
		share := min(self.Speeds[packet.SpeedRun]*float32(beat.Seconds()), left) / (left + within)
		if err := b.client.Heartbeat(packet.Position{
			X: from.X + (to.X-from.X)*share, Y: from.Y + (to.Y-from.Y)*share, Z: from.Z + (to.Z-from.Z)*share, Facing: bearing(from, to),
		}); err != nil {
			return err
		}
	}
}

// disturbed reports whether the bot has been attacked or killed.
func (b *Bot) disturbed() bool {
	_, attacked := b.attacker()
	return attacked || !alive(b.client.Self())
}

// search waits a while for something to respawn, and then looks around its home, a little further round each time.
func (b *Bot) search(ctx context.Context) (bool, error) {
	const patience, despair, yards = 30 * time.Second, 15 * time.Minute, 60
	began := b.tally.Played
	if b.idle >= despair && !b.restless {
		return false, ErrNothingToFight
	}
	var err error
	if b.idle >= patience || b.restless {
		sin, cos := math.Sincos(b.idle.Seconds() / 10)
		to := packet.Position{X: b.home.X + yards*float32(cos), Y: b.home.Y + yards*float32(sin), Z: b.home.Z}
		err = b.runTo(ctx, to, 0, b.disturbed)
	}
	b.idle += b.tally.Played - began + beat
	return true, err
}
