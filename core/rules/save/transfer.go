package save

import (
	"context"
	"errors"

	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// ErrBusy means that a party to a transfer is in the middle of another.
var ErrBusy = errors.New("the character's goods are in another transfer")

// Draft is what a player's goods are to become. Package item makes them.
type Draft interface {
	Owner() *world.Player
	Goods() world.Goods
	// Apply makes them the player's, and tells the client.
	Apply(*world.Tx)
}

// Transfer is a change of goods that must be stored before it happens: one between owners, or one
// that a command will acknowledge.
type Transfer struct {
	Drafts []Draft // of players in one map
	// Write is the rest of the transaction, such as a letter. It may refuse with an error. Rows of
	// items that left a player are already deleted, and those that come to one are written after it.
	Write func(context.Context, *store.Tx) error
	// First and Then run in the map after the commit: before and after the drafts are applied.
	First, Then func(*world.Tx)
}

// Plan works out a transfer in the player's map, changing nothing. With no drafts there is nothing to do.
type Plan func(*world.Tx, *world.Player) (Transfer, error)

// Transfer plans a transfer, stores it in one transaction with all else that its players have yet
// to save, and only then applies it. Meanwhile they are held. After an error nothing has changed.
func (k *Keeper) Transfer(ctx context.Context, h *world.Handle, plan Plan) error {
	var (
		transfer  Transfer
		snapshots []*snapshot
		release   func(func(*world.Tx)) error
	)
	err := h.Call(func(tx *world.Tx, p *world.Player) (err error) {
		if transfer, err = plan(tx, p); err != nil || len(transfer.Drafts) == 0 {
			return err
		}
		var owners []*world.Player
		for _, draft := range transfer.Drafts {
			if draft.Owner().Held() {
				return ErrBusy
			}
			owners, snapshots = append(owners, draft.Owner()), append(snapshots, k.snapshotAsDrafted(tx, draft))
		}
		release = tx.Hold(owners...)
		return nil
	})
	if err != nil || release == nil {
		return err
	}

	err = k.commit(ctx, snapshots, transfer.Write)
	released := release(func(tx *world.Tx) {
		if err != nil {
			return
		}
		// Whatever goes wrong after this, no later save can bring back the goods that have left.
		for _, draft := range transfer.Drafts {
			draft.Owner().Goods = draft.Goods()
		}
		if transfer.First != nil {
			transfer.First(tx)
		}
		for _, draft := range transfer.Drafts {
			draft.Apply(tx)
		}
		if transfer.Then != nil {
			transfer.Then(tx)
		}
	})
	if released != nil {
		k.config.Log.WithError(released).WithField("character", h.Name).Error("could not show the outcome of a transfer")
	}
	return err
}

func (k *Keeper) snapshotAsDrafted(tx *world.Tx, draft Draft) *snapshot {
	p := draft.Owner()
	defer func(goods world.Goods) { p.Goods = goods }(p.Goods)
	p.Goods = draft.Goods()
	return k.snapshot(tx, p)
}

// Grant is Transfer for a character that may or may not be in the game.
func (k *Keeper) Grant(ctx context.Context, id uint32, plan Plan) error {
	return k.visit(ctx, id, func(e *entry) error { return k.Transfer(ctx, e.handle, plan) })
}

// Excuse tells a player that a request failed for a reason that is no rule of the game. It returns
// the error if that is worth logging, which an outage, being logged once, is not.
func Excuse(h *world.Handle, err error) error {
	if errors.Is(err, store.ErrUnavailable) || errors.Is(err, store.ErrQueueFull) {
		h.Inform("The realm's database is unavailable, so nothing has changed hands. Please try again shortly.")
		return nil
	}
	if !errors.Is(err, world.ErrGone) {
		h.Inform("That could not be stored, so nothing has changed hands.")
	}
	return err
}
