package e2e

import (
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/store"
)

// A limit on the size of the server's files stands in for a disk, since it needs no rights.
func TestFullDiskGivesErrorsAndNoCorruption(t *testing.T) {
	if testing.Short() {
		t.Skip("the server is a process of its own, which the race detector does not watch")
	}
	t.Parallel()
	c := gather(t, 5)
	var room unix.Rlimit
	demand(t, unix.Prlimit(c.ID(), unix.RLIMIT_FSIZE, nil, &room))
	limit := func(bytes uint64) {
		demand(t, unix.Prlimit(c.ID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: room.Max}, nil))
	}

	// The room ends in the middle of a commit, and of a page.
	journal, err := os.Stat(store.Characters.File(c.DataDir) + "-wal")
	demand(t, err)
	limit(uint64(journal.Size()) + 50_001)
	inTime(t, "a letter is refused", func() bool { c.round(); return len(c.letters) < c.rounds*len(c.players) })

	limit(0)
	if _, refused := c.round(); refused != len(c.players)+1 {
		t.Errorf("only %d were refused with no room at all", refused)
	}
	if reply := c.SOAP().Try("account create Late " + realmtest.Password); !reply.Failed || !strings.Contains(reply.Text, "file too large") {
		t.Errorf("the refusal does not name the cause: %+v", reply)
	}
	c.SOAP().Run("server info")
	c.AwaitLog("the database is unavailable")

	before := c.Log.String()
	time.Sleep(500 * time.Millisecond) // the writers try several times
	if since := strings.TrimPrefix(c.Log.String(), before); strings.Contains(since, "available again") {
		t.Errorf("with no room, the log says:\n%s", since)
	}

	if said := c.Log.String(); strings.Count(said, "the log file may lack lines") != 1 || strings.Contains(said, "Failed to fire hook") {
		t.Errorf("the console should hear once of the log file:\n%s", said)
	}

	limit(room.Cur)
	c.round()
	c.AwaitLog("the log file works again")
	c.expectNothingLost()
	for _, kind := range store.Kinds() {
		if verdict, err := store.Get[string](t.Context(), c.Database(kind), "PRAGMA integrity_check"); verdict != "ok" {
			t.Errorf("the %s database: %q, %v", kind, verdict, err)
		}
	}
	c.Start()
	c.SOAP().Run("audit verify")
	if back := arrive(t, c.Process, c.Process, c.players[0].name); back.at != c.players[0].at {
		t.Errorf("%s came back at %v", back.name, back.at)
	}
}
