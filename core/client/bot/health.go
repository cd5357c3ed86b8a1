package bot

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// rest sits down when the bot is hurt, until it is nearly whole.
func (b *Bot) rest(ctx context.Context) (bool, error) {
	const hurt, whole, longest = 0.7, 0.95, 2 * time.Minute
	if healthShare(b.client.Self()) >= hurt {
		return false, nil
	}
	b.tally.Rests++
	err := cmp.Or(b.withdraw(ctx), b.do(ctx, &packet.StandStateChange{State: packet.Sitting}))
	for end := b.tally.Played + longest; err == nil && healthShare(b.client.Self()) < whole && !b.disturbed() && b.tally.Played < end; {
		err = b.pause(ctx)
	}
	if err != nil {
		return true, err
	}
	return true, b.do(ctx, &packet.StandStateChange{State: packet.Standing})
}

// recover takes a dead bot a step back towards life: it releases its spirit, runs to its corpse, and asks for it until it may.
func (b *Bot) recover(ctx context.Context) (bool, error) {
	const nearEnough = 20 // yards
	switch self := b.client.Self(); {
	case self.GUID == 0: // between maps
		return true, nil
	case alive(self):
		return false, nil
	case !isGhost(self):
		b.tally.Deaths++
		b.report("has died")
		return true, b.do(ctx, &packet.ReleaseSpirit{})
	}
	body, err := client.Request[*packet.CorpseLocation](ctx, b.client, &packet.CorpseQuery{})
	if err != nil {
		return true, err
	}
	if !body.Found || body.CorpseMap != b.client.Map() {
		return true, errors.New("its corpse is not on its map; revive it by command")
	}
	at := packet.Position{X: body.Position.X, Y: body.Position.Y, Z: body.Position.Z}
	if err := b.runTo(ctx, at, nearEnough, func() bool { return !isGhost(b.client.Self()) }); err != nil {
		return true, err
	}
	request := new(packet.ReclaimCorpse)
	for _, corpse := range b.client.Objects(field.TypeCorpse) {
		if corpse.GUIDAt(field.CorpseOwner) == b.client.Self().GUID && distance(corpse.Position, at) < 1 {
			request.Corpse = corpse.GUID
		}
	}
	return true, cmp.Or(b.do(ctx, request), b.withdraw(ctx))
}
