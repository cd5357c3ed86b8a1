package audit_test

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

// trail is a plane without commands.
type trail struct {
	*admintest.Plane
	t *testing.T
}

func onEachEngine(t *testing.T, run func(*testing.T, trail)) {
	t.Parallel()
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		run(t, trail{admintest.New(t, engine, func(*admintest.Plane) {}), t})
	})
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func entry(line string) audit.Entry {
	return audit.Entry{Door: audit.SOAP, Account: "ADMIN", Command: "test", Line: line, Result: audit.Result{Outcome: audit.OK}}
}

// fill adds changing and reading entries by turns, an hour and a bit apart.
func (tr trail) fill(count int) {
	for i := range count {
		if e := entry(fmt.Sprint("line ", i)); i%2 == 0 {
			check(must(tr.Audit.Begin(tr.t.Context(), e)).Finish(tr.t.Context(), audit.Result{Outcome: audit.OK, Message: "done"}))
		} else {
			tr.Audit.Record(e)
		}
		tr.Clock.Advance(time.Hour + 1234*time.Nanosecond)
	}
}

func (tr trail) sql(statement string, args ...any) {
	check(tr.Audit.Flush(tr.t.Context()))
	tr.SQL(store.Logs, statement, args...)
}

func (tr trail) wantProblems(want string) {
	tr.t.Helper()
	admintest.Equal(tr.t, "problems", fmt.Sprint(must(tr.Audit.Verify(tr.t.Context())).Problems), want)
}

func (tr trail) ids(f audit.Filter) string {
	var ids []int64
	for _, e := range tr.Entries(f) {
		ids = append(ids, e.ID)
	}
	return fmt.Sprint(ids)
}

func TestVerifyFindsTampering(t *testing.T) {
	onEachEngine(t, func(_ *testing.T, tr trail) {
		tr.fill(20)
		tr.wantProblems("[]")
		tr.sql("UPDATE admin_audit SET account = 'OTHER' WHERE id = 2")
		tr.sql("UPDATE admin_audit SET outcome = 'denied' WHERE id = 5")
		tr.sql("DELETE FROM admin_audit WHERE id IN (8, 9)")
		for _, move := range [][2]int{{99, 13}, {13, 14}, {14, 99}} {
			tr.sql("UPDATE admin_audit SET id = ? WHERE id = ?", move[0], move[1])
		}
		tr.sql("UPDATE admin_audit SET id = 50 WHERE id = 20")
		const altered = "edited, moved or written under another key"
		tr.wantProblems("[entry 2: " + altered + " entry 5: outcome edited entries 8 to 9: missing entries 13 to 15: " + altered +
			" entry 20: missing entry 50: not written by this server]")
	})
}

func TestEveryColumnIsCovered(t *testing.T) {
	onEachEngine(t, func(t *testing.T, tr trail) {
		columns := slices.DeleteFunc(must(tr.Databases[store.Logs].Columns(t.Context(), "admin_audit")), func(c string) bool { return c == "id" })
		tr.fill(2 * len(columns))
		for i, column := range columns {
			value := "7"
			if column == "time" {
				value = "2020-01-01 00:00:00"
			}
			tr.sql("UPDATE admin_audit SET `"+column+"` = ? WHERE id = ?", value, 2*i+1)
			problems := must(tr.Audit.Verify(t.Context())).Problems
			admintest.Equal(t, "found the edit of "+column, slices.ContainsFunc(problems, func(p audit.Problem) bool {
				return p.First <= int64(2*i+1) && int64(2*i+1) <= p.Last
			}), true)
		}
	})
}

func TestRowsCutOffWhileStoppedStayMissing(t *testing.T) {
	onEachEngine(t, func(_ *testing.T, tr trail) {
		tr.fill(6)
		check(tr.Audit.Close())
		tr.SQL(store.Logs, "DELETE FROM admin_audit WHERE id > 3")
		tr.Start()
		tr.fill(2)
		tr.wantProblems("[entries 4 to 6: missing]")
	})
}

func TestAHeadThatLagsIsHarmless(t *testing.T) {
	onEachEngine(t, func(t *testing.T, tr trail) {
		head := filepath.Join(tr.Dir, "realm-1.head")
		tr.fill(3)
		old := must(os.ReadFile(head))
		tr.fill(4)
		check(tr.Audit.Close())
		check(os.WriteFile(head, old, 0o600))
		tr.Start()
		admintest.Equal(t, "next id", tr.Audit.Record(entry("x")), 8)
		tr.wantProblems("[]")
	})
}

func TestAnEntryCutOffReadsInterrupted(t *testing.T) {
	onEachEngine(t, func(t *testing.T, tr trail) {
		must(tr.Audit.Begin(t.Context(), entry("never finished")))
		tr.fill(2)
		tr.wantProblems("[]")
		tr.Start()
		admintest.Equal(t, "interrupted", tr.ids(audit.Filter{Outcome: audit.Interrupted}), "[1]")
		tr.wantProblems("[]")
	})
}

func TestAnOutcomeCannotBeTakenBack(t *testing.T) {
	onEachEngine(t, func(t *testing.T, tr trail) {
		pending := must(tr.Audit.Begin(t.Context(), entry("ban")))
		var message, hash string
		check(tr.Databases[store.Logs].QueryRow(t.Context(), "SELECT message, outcome_hash FROM admin_audit").Scan(&message, &hash))
		check(pending.Finish(t.Context(), audit.Result{Outcome: audit.OK}))
		tr.sql("UPDATE admin_audit SET outcome = 'interrupted', message = ?, outcome_hash = ?", message, hash)
		tr.Start()
		tr.wantProblems("[entry 1: outcome edited]")
	})
}

func TestEntriesAreSpooledAndReplayed(t *testing.T) {
	onEachEngine(t, func(t *testing.T, tr trail) {
		spool := filepath.Join(tr.Dir, "realm-1.spool")
		across := must(tr.Audit.Begin(t.Context(), entry("begun before the outage")))
		tr.sql("ALTER TABLE admin_audit RENAME TO away")
		changes := audit.EncodeChanges([]audit.Change{{What: "<&>", Before: 1, After: "é"}})
		check(across.Finish(t.Context(), audit.Result{Outcome: audit.OK, Changes: changes}))
		tr.fill(4)
		admintest.Equal(t, "flush fails", errors.Is(tr.Audit.Flush(t.Context()), audit.ErrUnavailable), true)
		tr.SQL(store.Logs, "ALTER TABLE away RENAME TO admin_audit")
		admintest.Equal(t, "entries", tr.ids(audit.Filter{Outcome: audit.OK}), "[5 4 3 2 1]")

		tr.sql("ALTER TABLE admin_audit RENAME TO away")
		tr.fill(2)
		check(tr.Audit.Close())
		check(os.WriteFile(spool, append(must(os.ReadFile(spool)), `{"id":8,"ti`...), 0o600))
		tr.SQL(store.Logs, "ALTER TABLE away RENAME TO admin_audit")
		tr.Start()
		admintest.Equal(t, "entries after a restart", len(tr.Entries(audit.Filter{})), 7)
		_, err := os.Stat(spool)
		admintest.Equal(t, "the spool is gone", os.IsNotExist(err), true)
		tr.wantProblems("[]")
	})
}

func TestASilentDatabaseHoldsNoCommandUp(t *testing.T) {
	t.Parallel()
	tr := trail{admintest.New(t, store.SQLite, func(*admintest.Plane) {}), t}
	held, release := make(chan struct{}), make(chan struct{})
	check(tr.Databases[store.Logs].Enqueue(func(context.Context, *store.Tx) error {
		close(held)
		<-release
		return nil
	}, nil))
	<-held
	tr.fill(3)
	close(release)
	admintest.Equal(t, "entries", tr.ids(audit.Filter{Outcome: audit.OK}), "[3 2 1]")
	tr.wantProblems("[]")
}

func TestWithNowhereToWriteBeginFails(t *testing.T) {
	onEachEngine(t, func(t *testing.T, tr trail) {
		tr.sql("ALTER TABLE admin_audit RENAME TO away")
		check(os.Mkdir(filepath.Join(tr.Dir, "realm-1.spool"), 0o700))
		_, err := tr.Audit.Begin(t.Context(), entry("refused"))
		admintest.Equal(t, "refused", errors.Is(err, audit.ErrUnavailable), true)
		tr.Audit.Record(entry("kept in memory"))
		tr.SQL(store.Logs, "ALTER TABLE away RENAME TO admin_audit")
		_ = tr.Audit.Flush(t.Context()) // this turn may have begun before the table was back
		admintest.Equal(t, "failed", tr.ids(audit.Filter{Outcome: audit.Failed}), "[1]")
		admintest.Equal(t, "all", tr.ids(audit.Filter{}), "[2 1]")
		tr.wantProblems("[]")
	})
}

func TestRetentionKeepsTheChainVerifiable(t *testing.T) {
	onEachEngine(t, func(t *testing.T, tr trail) {
		tr.fill(10)
		tr.Settings.AuditRetention = 5*time.Hour + time.Minute
		tr.Start()
		tr.Clock.Advance(time.Hour)
		admintest.Equal(t, "kept", tr.ids(audit.Filter{}), "[10 9 8 7]")
		admintest.Equal(t, "rows", must(store.Get[int](t.Context(), tr.Databases[store.Logs], "SELECT COUNT(*) FROM admin_audit")), 4)
		tr.Start()
		tr.wantProblems("[]")

		tr.sql("UPDATE admin_audit SET time = '2001-01-01 00:00:00' WHERE id IN (7, 8)")
		check(tr.Audit.Prune(t.Context(), tr.Clock.Now().Add(-24*time.Hour)))
		admintest.Equal(t, "kept though backdated", tr.ids(audit.Filter{}), "[10 9 8 7]")
		tr.sql("DELETE FROM admin_audit WHERE id <= 8")
		tr.wantProblems("[entries 7 to 8: missing]")

		check(tr.Audit.Prune(t.Context(), tr.Clock.Now()))
		tr.Start()
		admintest.Equal(t, "next id once all are pruned", tr.Audit.Record(entry("x")), 11)
		tr.wantProblems("[]")
	})
}

func TestRealmsShareATable(t *testing.T) {
	onEachEngine(t, func(t *testing.T, tr trail) {
		other := must(audit.Open(t.Context(), audit.Config{DB: tr.Databases[store.Logs], Dir: tr.Dir, RealmID: 2, Clock: tr.Clock, Log: tr.Log}))
		defer other.Close()
		var group sync.WaitGroup
		for range 16 {
			group.Go(func() {
				other.Record(entry("theirs"))
				check(must(tr.Audit.Begin(t.Context(), entry("ours"))).Finish(t.Context(), audit.Result{Outcome: audit.OK}))
				tr.wantProblems("[]")
			})
		}
		group.Wait()
		admintest.Equal(t, "their report", fmt.Sprint(must(other.Verify(t.Context()))), "{16 0 []}")
		admintest.Equal(t, "our entries", len(tr.Entries(audit.Filter{Account: "ADMIN"})), 16)
	})
}

func TestFiltersAndPages(t *testing.T) {
	onEachEngine(t, func(t *testing.T, tr trail) {
		start := tr.Clock.Now()
		for i := range 12 {
			tr.Audit.Record(audit.Entry{Door: audit.Doors()[i%5], Account: []string{"A", "B"}[i%2], Command: []string{"x", "y", "z"}[i%3],
				Target: []string{"Bob", ""}[i/6], Result: audit.Result{Outcome: audit.Outcomes()[i%4]}})
			tr.Clock.Advance(time.Minute)
		}
		for want, f := range map[string]audit.Filter{
			"[12 11 10]":  {Limit: 3},
			"[9 8]":       {Limit: 2, Before: 10},
			"[12 10 8]":   {Account: "B", Limit: 3},
			"[11 6 1]":    {Door: audit.Chat},
			"[11 10 8 7]": {Commands: []string{"x", "y"}, Limit: 4},
			"[7 1]":       {Account: "A", Commands: []string{"x"}},
			"[6 2]":       {Target: "bob", Outcome: audit.Failed, Account: "B"},
			"[5 4 3]":     {Since: start.Add(2 * time.Minute), Until: start.Add(5 * time.Minute)},
			"[]":          {Since: start.Add(time.Hour)},
		} {
			admintest.Equal(t, fmt.Sprintf("%+v", f), tr.ids(f), want)
		}
		admintest.Equal(t, "cursor", must(tr.Audit.List(t.Context(), audit.Filter{Limit: 11})).Next, 2)
		admintest.Equal(t, "cursor on the last page", must(tr.Audit.List(t.Context(), audit.Filter{Limit: 12})).Next, 0)
	})
}

func TestExportsKeepTextAsText(t *testing.T) {
	onEachEngine(t, func(t *testing.T, tr trail) {
		for _, line := range []string{"=1+1", " @SUM(A1)", "-2", "\tx", "a,\"b\"\nc", "nul\x00 \xff 🐉 ", strings.Repeat("é", 30_000)} {
			tr.Audit.Record(entry(line))
		}
		tr.wantProblems("[]")
		var table, lines strings.Builder
		must(tr.Audit.Export(t.Context(), &table, audit.CSV, audit.Filter{Before: 7}))
		var cells []string
		for _, record := range must(csv.NewReader(strings.NewReader(table.String())).ReadAll()) {
			cells = append(cells, record[8])
		}
		admintest.Equal(t, "cells", strings.Join(cells, "|"), "line|nul� � 🐉 |a,\"b\"\nc|'\tx|'-2|' @SUM(A1)|'=1+1")

		for range audit.MaxLimit {
			tr.Audit.Record(entry("more"))
		}
		admintest.Equal(t, "exported", must(tr.Audit.Export(t.Context(), &lines, audit.JSONLines, audit.Filter{})), audit.MaxLimit+7)
		var oldest audit.Entry
		check(json.Unmarshal([]byte(strings.Split(lines.String(), "\n")[audit.MaxLimit+6]), &oldest))
		admintest.Equal(t, "oldest line", oldest.Line, "=1+1")
	})
}

func TestAFloodOfLoginsIsCounted(t *testing.T) {
	onEachEngine(t, func(t *testing.T, tr trail) {
		refused := audit.Entry{Door: audit.RA, Account: "ADMIN", Result: audit.Result{Outcome: audit.AuthFailed, Message: "wrong password"}}
		for range 500 {
			tr.Audit.RecordLogin(refused)
		}
		tr.Clock.Advance(time.Minute)
		admintest.Equal(t, "id in the next minute", tr.Audit.RecordLogin(refused), 22)
		admintest.Equal(t, "sum", tr.Entries(audit.Filter{})[1].Message, "480 more refused logins; the last: wrong password")
	})
}

func TestEntriesThatNobodyWaitsForAreStoredUnprompted(t *testing.T) {
	onEachEngine(t, func(t *testing.T, tr trail) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		for range 3 { // the later ones follow a commit closely, and so linger
			id := tr.Audit.Record(entry("read"))
			for must(store.Get[int](ctx, tr.Databases[store.Logs], "SELECT COUNT(*) FROM admin_audit WHERE id = ?", id)) == 0 {
				time.Sleep(time.Millisecond)
			}
		}
	})
}
