package bot

import (
	"context"
	"fmt"
	"strings"

	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/field"
)

// Tour says where the quests of a starting area are, which the protocol does not. What they ask for, the bot
// learns from the server. Its numbers are entries of creatures or, if negative, of game objects.
type Tour struct {
	Race uint8
	// Givers are those whose quests it takes, and Enders those beyond the area that it only reports to.
	Givers, Enders []int32
	// Sources says, by item, what drops it or holds it.
	Sources map[uint32]int32
}

// Tours returns the areas that bots know, by name.
func Tours() map[string]Tour {
	return map[string]Tour{
		"northshire": {
			Race: human, Givers: []int32{823, 197, 196, 911, 9296, 952, 6774}, Enders: []int32{240, 295},
			Sources: map[uint32]int32{750: 299, 752: 38, 182: 103, 11119: -161557},
		},
		"valley": {
			Race: orc, Givers: []int32{10176, 3143, 3153, 9796, 11378, 3287, 3145}, Enders: []int32{3188},
			Sources: map[uint32]int32{4862: 3124, 4905: 3281, 4859: 3183, 11583: -171938, 16332: -178087},
		},
	}
}

// is returns a match for the creatures or objects of an entry.
func is(entry int32) func(client.Object) bool {
	kind := field.TypeUnit
	if entry < 0 {
		kind, entry = field.TypeGameObject, -entry
	}
	return func(o client.Object) bool { return o.Type == kind && o.Entry() == uint32(entry) }
}

// teleport takes the bot to where the nearest creature or object of an entry spawns. It is the only command that bots use.
func (b *Bot) teleport(ctx context.Context, entry int32) error {
	line := fmt.Sprint("go creature id ", entry)
	if entry < 0 {
		line = fmt.Sprint("go object id ", -entry)
	}
	replies, err := b.client.Command(ctx, line)
	if err != nil {
		return err
	}
	if said := strings.Join(replies, " "); !strings.HasPrefix(said, "Teleported") {
		return fmt.Errorf("`%s` failed; quests need a full world, and an account that may teleport: %s", line, said)
	}
	b.home = b.client.Self().Position
	return nil
}

// withdraw takes a living bot that is on a tour to its first giver, where it is safe.
func (b *Bot) withdraw(ctx context.Context) error {
	if b.config.Tour == nil || b.toured || !alive(b.client.Self()) {
		return nil
	}
	return b.teleport(ctx, b.config.Tour.Givers[0])
}
