package auth

import (
	"context"
	"math"
	"time"

	"github.com/castellan-server/castellan/core/store"
)

// Run is a row of the table uptime, which web sites read: one run of a world daemon so far.
type Run struct {
	Realm        uint32
	Start, Now   time.Time
	Online, Peak int
	Revision     string
}

// RecordRun adds or updates the row of a run.
func (r *Realms) RecordRun(ctx context.Context, run Run) error {
	return r.db.Write(ctx, func(tx *store.Tx) error {
		return tx.Upsert(ctx, "uptime", []string{"realmid", "starttime"}, []string{"startstring", "uptime", "onlineplayers", "maxplayers", "revision"},
			run.Realm, run.Start.Unix(), run.Start.UTC().Format(time.DateTime), max(run.Now.Unix()-run.Start.Unix(), 0),
			min(run.Online, math.MaxUint16), min(run.Peak, math.MaxUint16), run.Revision)
	})
}
