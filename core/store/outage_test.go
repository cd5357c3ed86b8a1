package store_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

// commitFault is what a link does to the next COMMIT.
type commitFault int32

const (
	loseCommit commitFault = iota + 1
	loseAnswer
	loseAnswerAndGoDown
)

// link is a relay on loopback between a DB and the test server, which a test can break.
type link struct {
	server string
	fault  atomic.Int32

	mu    sync.Mutex
	down  bool
	conns []net.Conn
}

func openThroughLink(t *testing.T) (*store.DB, *link) {
	options := storetest.Options(t, store.MySQL, store.Realmd)
	info := strings.SplitN(options.Database.Info, ";", 3)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	l := &link{server: net.JoinHostPort(info[0], info[1])}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go l.relay(client)
		}
	}()
	options.Database.Info = strings.Replace(listener.Addr().String(), ":", ";", 1) + ";" + info[2]
	db, err := store.Open(t.Context(), store.Realmd, options)
	must(t, err)
	t.Cleanup(func() {
		l.setDown(false)
		_ = db.Close(context.Background()) // tests that lose writes check that themselves
	})
	must(t, db.Prepare(t.Context()))
	return db, l
}

func (l *link) setDown(down bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.down = down; down {
		for _, conn := range l.conns {
			conn.Close()
		}
	}
}

func (l *link) admit(client net.Conn) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.conns = append(l.conns, client)
	return !l.down
}

func (l *link) relay(client net.Conn) {
	defer client.Close()
	if !l.admit(client) {
		return
	}
	server, err := net.Dial("tcp", l.server)
	if err != nil {
		return
	}
	defer server.Close()
	answered := make(chan struct{})
	go func() {
		defer close(answered)
		_, _ = io.Copy(client, server)
	}()
	buffer := make([]byte, 1<<16)
	for n, err := client.Read(buffer); err == nil; n, err = client.Read(buffer) {
		var fault commitFault
		if bytes.HasSuffix(buffer[:n], []byte("\x03COMMIT")) {
			fault = commitFault(l.fault.Swap(0))
		}
		if fault == loseCommit {
			return
		}
		if fault != 0 {
			l.setDown(fault == loseAnswerAndGoDown)
			client.Close()
		}
		_, _ = server.Write(buffer[:n])
		if fault != 0 {
			<-answered
		}
	}
}

func TestQueuedWritesOutlastAnOutage(t *testing.T) {
	db, link := openThroughLink(t)
	ctx := t.Context()
	must(t, writeAccount(ctx, db, "BEFORE"))
	link.setDown(true)
	saved := make(chan error, 2)
	must(t, db.Enqueue(addAccount("KEPT1"), func(err error) { saved <- err }))
	wantError(t, writeAccount(ctx, db, "REFUSED"), store.ErrUnavailable)
	must(t, db.Enqueue(addAccount("KEPT2"), func(err error) { saved <- err }))
	wantError(t, db.Ping(ctx), store.ErrUnavailable)
	_, err := store.Get[int](ctx, db, "SELECT 1")
	wantError(t, err, store.ErrUnavailable)

	link.setDown(false)
	must(t, <-saved)
	must(t, <-saved)
	must(t, writeAccount(ctx, db, "AFTER"))
	wantAccounts(t, db, "BEFORE", "KEPT1", "KEPT2", "AFTER")
}

func TestLostCommitIsLookedUp(t *testing.T) {
	db, link := openThroughLink(t)
	ctx := t.Context()
	link.fault.Store(int32(loseAnswer))
	must(t, writeAccount(ctx, db, "LANDED"))

	link.fault.Store(int32(loseCommit))
	wantError(t, writeAccount(ctx, db, "LOST"), store.ErrUnavailable)

	saved := make(chan error)
	for _, c := range []struct {
		fault commitFault
		name  string
	}{{loseCommit, "RETRIED"}, {loseAnswer, "ONCE"}} {
		link.fault.Store(int32(c.fault))
		must(t, db.Enqueue(addAccount(c.name), func(err error) { saved <- err }))
		must(t, <-saved)
	}

	link.fault.Store(int32(loseAnswerAndGoDown))
	go func() { saved <- writeAccount(ctx, db, "AWAITED") }()
	eventually(t, "the link is down", func() bool { return db.Ping(ctx) != nil })
	wantError(t, writeAccount(ctx, db, "REFUSED"), store.ErrUnavailable)
	link.setDown(false)
	must(t, <-saved)
	wantAccounts(t, db, "LANDED", "RETRIED", "ONCE", "AWAITED")
}

func TestCloseDuringAnOutageSaysWhatWasLost(t *testing.T) {
	db, link := openThroughLink(t)
	link.setDown(true)
	outcome := make(chan error, 1)
	must(t, db.Enqueue(addAccount("UNSAVED"), func(err error) { outcome <- err }))
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	wantMessage(t, db.Close(ended), "1 writes not saved")
	wantError(t, <-outcome, store.ErrClosed)
}

func TestFullFileFailsTheWriteAndKeepsTheRest(t *testing.T) {
	db := storetest.Open(t, store.SQLite, store.Realmd)
	ctx := t.Context()
	must(t, writeAccount(ctx, db, "BEFORE"))
	err := db.Write(ctx, func(tx *store.Tx) error {
		_, _ = tx.Exec(ctx, "PRAGMA max_page_count = 1") // no more than it has: SQLite then reports a full disk
		_ = addAccount("PART")(ctx, tx)
		_, _ = tx.Exec(ctx, "UPDATE account SET email = ?", strings.Repeat("x", 1<<20))
		_ = addAccount("OUTSIDE")(ctx, tx)
		return nil // a careless function, which ignores its errors
	})
	wantError(t, err, store.ErrUnavailable)
	eventually(t, "the writer recovers", func() bool { return db.Ping(ctx) == nil })
	must(t, writeAccount(ctx, db, "AFTER"))
	wantAccounts(t, db, "BEFORE", "AFTER")
}

func TestWriteThatLosesADeadlockRunsAgain(t *testing.T) {
	const touch = "UPDATE account SET flags = flags + 1 WHERE username = ?"
	db, ctx := storetest.Open(t, store.MySQL, store.Realmd), t.Context()
	must(t, errors.Join(writeAccount(ctx, db, "A"), writeAccount(ctx, db, "B")))
	pool, err := db.Maintenance()
	must(t, err)
	defer pool.Close()
	site, err := pool.Begin() // a web site, which does more work and so is not the one rolled back
	must(t, err)
	_, err = site.Exec("INSERT INTO ip2nation (ip) VALUES (1), (2), (3), (4), (5), (6), (7), (8), (9)")
	must(t, err)
	_, err = site.Exec(touch, "B")
	must(t, err)

	runs, siteDone := 0, make(chan error, 1)
	must(t, db.Write(ctx, func(tx *store.Tx) error {
		_, errA := tx.Exec(ctx, touch, "A")
		if runs++; runs == 1 {
			go func() {
				_, err := site.Exec(touch, "A")
				siteDone <- errors.Join(err, site.Commit())
			}()
		}
		_, errB := tx.Exec(ctx, touch, "B")
		return errors.Join(errA, errB)
	}))
	must(t, <-siteDone)
	if sum, err := store.Get[int](ctx, db, "SELECT SUM(flags) FROM account"); runs < 2 || sum != 4 {
		t.Errorf("the write ran %d times and the flags sum to %d, %v", runs, sum, err)
	}
}
