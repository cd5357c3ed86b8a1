package audit_test

import (
	"flag"
	"fmt"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/core/store"
)

var benchEntries = flag.Int("entries", 200_000, "size of the trail for BenchmarkList")

// BenchmarkList includes filters whose conditions are each common and never hold together. One entry in a
// hundred has the target Watched.
func BenchmarkList(b *testing.B) {
	for _, engine := range []store.Engine{store.SQLite, store.MySQL} {
		b.Run(engine.String(), func(b *testing.B) {
			p := admintest.New(b, engine, func(*admintest.Plane) {})
			start := p.Clock.Now()
			for i := range *benchEntries {
				target := fmt.Sprint("T", i%1000)
				if i%100 == 99 {
					target = "Watched"
				}
				p.Audit.Record(audit.Entry{Door: audit.Doors()[i%2], Account: fmt.Sprint("A", i%2), Command: fmt.Sprint("c", i%4),
					Target: target, Result: audit.Result{Outcome: audit.Outcomes()[i%2]}})
				if p.Clock.Advance(time.Second); i%5000 == 0 {
					check(p.Audit.Flush(b.Context()))
				}
			}
			check(p.Audit.Flush(b.Context()))
			for name, f := range map[string]audit.Filter{
				"thousand":        {Account: "A0", Limit: audit.MaxLimit},
				"account+door":    {Account: "A0", Door: audit.Console},
				"account+command": {Account: "A0", Commands: []string{"c1"}},
				"command+outcome": {Commands: []string{"c0"}, Outcome: audit.Failed},
				"target+account":  {Target: "T1", Account: "A0"},
				"watched+account": {Target: "Watched", Account: "A0"},
				"old":             {Account: "A1", Since: start, Until: start.Add(time.Hour)},
			} {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						must(p.Audit.List(b.Context(), f))
					}
				})
			}
		})
	}
}
