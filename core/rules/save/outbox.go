package save

import (
	"context"

	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// Outbox is a Part for what leaves a character, such as a letter. Each entry is written once, in the
// same transaction as the change that brought it about.
type Outbox[T any] struct {
	// Entries lists all since the character was loaded. The list may only grow.
	Entries func(*world.Player) []T
	Write   func(ctx context.Context, tx *store.Tx, character uint32, entry T) error
}

func (*Outbox[T]) require(context.Context, *store.DB) error          { return nil }
func (*Outbox[T]) load(context.Context, Source, *world.Player) error { return nil }
func (o *Outbox[T]) capture(p *world.Player) capture                 { return outgoing[T]{o, p.ID, o.Entries(p)} }

type outgoing[T any] struct {
	outbox    *Outbox[T]
	character uint32
	list      []T
}

func (o outgoing[T]) since(old capture) []T {
	before, _ := old.(outgoing[T])
	return o.list[len(before.list):]
}

func (o outgoing[T]) same(old capture) bool { return len(o.since(old)) == 0 }

func (outgoing[T]) remove(context.Context, *store.Tx, capture) error { return nil }

func (o outgoing[T]) write(ctx context.Context, tx *store.Tx, old capture) error {
	for _, entry := range o.since(old) {
		if err := o.outbox.Write(ctx, tx, o.character, entry); err != nil {
			return err
		}
	}
	return nil
}
