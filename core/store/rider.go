package store

import (
	"context"
	"sync/atomic"
)

type riderKey struct{ kind Kind }

type rider struct {
	fn    func(context.Context, *Tx) error
	outer *rider // one that the context had already
	taken atomic.Bool
}

// WithRider returns a context that carries fn into a transaction: the first Write on a database of
// that kind that is given the context and succeeds runs fn after its own function, and commits both
// or neither. An error from fn fails that write. This is how a record that something was done
// commits together with the thing itself.
func WithRider(ctx context.Context, kind Kind, fn func(context.Context, *Tx) error) context.Context {
	return context.WithValue(ctx, riderKey{kind}, &rider{fn: fn, outer: riderOf(ctx, kind)})
}

func riderOf(ctx context.Context, kind Kind) *rider {
	r, _ := ctx.Value(riderKey{kind}).(*rider)
	return r
}

// runRiders runs those of the job's riders that no other write has taken.
func (j *job) runRiders(tx *Tx) error {
	for r := riderOf(j.ctx, tx.db.kind); r != nil; r = r.outer {
		if r.taken.CompareAndSwap(false, true) {
			j.riders = append(j.riders, r)
			if err := r.fn(j.ctx, tx); err != nil {
				return err
			}
		}
	}
	return nil
}

// returnRiders leaves the job's riders for a later write, since this one was rolled back.
func (j *job) returnRiders() {
	for _, r := range j.riders {
		r.taken.Store(false)
	}
	j.riders = nil
}
