package e2e

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/store"
)

// TestTheGMGuide types each command of the guide over RA, and expects the lines that the guide shows under it.
func TestTheGMGuide(t *testing.T) {
	guide, err := os.ReadFile("../../../docs/gm-guide.md")
	realm := realmtest.Start(t)
	realm.Must(err)
	realm.Account("Night", account.BasicAdmin)
	realm.Account("Chief", account.Administrator)
	alice, bob := realm.Player("Alice"), realm.Player("Bob")
	realm.Run(`send items Bob "Your order" "Thanks" 2589:20`)
	realm.Run("on Alice go up 40")
	alice.Do()
	fileTicket(alice, "Bob is spamming. I fell through the world running from him, and lost my sword.")
	realm.Run("deleteitem 25 1 Alice")

	var session *realmtest.RA
	var reply string
	for line := range strings.Lines(string(guide)) {
		line, indented := strings.CutPrefix(strings.TrimRight(line, "\r\n"), "    ")
		if name, logsIn := strings.CutPrefix(line, "Username: "); logsIn {
			session = admintest.Must(realm.TryRA(name, realmtest.Password))
		} else if typed, isCommand := strings.CutPrefix(line, "mangos>"); isCommand {
			reply = session.Try(typed).Text
		} else if indented {
			expectIn(t, reply, strings.Split(line, "[...]")...)
		}
	}

	alice.Do()
	expectValue(t, "Alice's height", alice.Self().Position.Z < northshire.Z+1, true)
	expectValue(t, "the open tickets", realmtest.Stored[int](realm, store.Characters, "SELECT COUNT(*) FROM gm_tickets WHERE closed_by = 0"), 0)
	realm.Must(bob.Say("Cheap gold"))
	bob.Do()
	expectValue(t, "that Bob is heard", alice.Hears("Cheap gold"), false)
	alice.Quit()
	bob.Quit()
	realm.Clock.Advance(16 * time.Hour)
	stop, ordered := realm.Countdown.Cancel()
	expectValue(t, "that a restart is counting down", ordered && stop.Restart, true)
}
