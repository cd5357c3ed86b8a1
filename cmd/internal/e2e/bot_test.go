package e2e

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client/bot"
	"github.com/castellan-server/castellan/core/store"
)

// playBot has a new warrior play up to a level, by the stepped clock. It is struck dead after its third kill.
func playBot(realm *realmtest.Realm, level uint8) bot.Tally {
	realm.Account("Robin", 0)
	kills, began := 0, realm.Clock.Now()
	tally, err := bot.Run(realm.Context(), bot.Config{
		Address: realm.Address(app.LogonPort), Account: "Robin", Password: realmtest.Password, Name: "Robin", Level: level,
		Wait: func(_ context.Context, d time.Duration) error {
			if realm.Clock.Advance(d); realm.Clock.Now().Sub(began) > 2*time.Hour {
				return errors.New("two hours have passed")
			}
			return nil
		},
		Report: func(line string) {
			if strings.Contains(line, "has killed") {
				if kills++; kills == 3 {
					realm.Run("on Robin die")
				}
			}
		},
	})
	realm.T.Log(tally)
	realm.Must(err)
	if tally.Level != level || tally.Deaths == 0 || tally.Rests == 0 || tally.Items == 0 || strings.Contains(realm.Log.String(), "Robin of account") {
		realm.T.Errorf("it stopped at %v, or was put back", tally)
	}
	realm.Eventually("its level is stored", func() bool {
		return realmtest.Stored[uint8](realm, store.Characters, `SELECT level FROM characters WHERE name = 'Robin'`) == level
	})
	return tally
}

func TestTheBotFindsAFightInTheStarterWorld(t *testing.T) {
	t.Parallel()
	if tally := playBot(realmtest.Start(t), 2); tally.Kills != 8 || tally.Copper < 4*8 {
		t.Errorf("it stopped at %v", tally)
	}
}

func TestTheBotCommand(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	for _, try := range []struct {
		dataDir, args string
		status        int
		says          string
	}{
		{realm.DataDir, "--level 1", 0, "stopped at level 1"},
		{realm.DataDir, "--timeout 1s", 1, "level 3 was not reached within 1s"},
		{realm.DataDir, "--quests valley", 1, "quests need a full world"},
		{realm.DataDir, "--quests moon", 1, "neither northshire nor valley"},
		{realm.DataDir, "--level 61", 1, "not from 1 to 60"},
		{t.TempDir(), "--level 1", 1, "give --account and --password"},
		{t.TempDir(), "--account ADMIN --password ADMINPASS --realm Elsewhere", 1, `none is named "Elsewhere"`},
	} {
		args := append([]string{"bot", "--address", realm.Address(app.LogonPort)}, strings.Fields(try.args)...)
		if status, output := castellan(t, try.dataDir, args...); status != try.status || !strings.Contains(output, try.says) {
			t.Errorf("bot %s: exit status %d, and %q", try.args, status, output)
		}
	}
}

func TestACrowdOfBotsComesAndLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	_, port, _ := strings.Cut(realm.Address(app.LogonPort), ":")
	for args, says := range map[string]string{
		"--count 4 --for 1s":   "4 logins",
		"--count 5001":         "not from 1 to 5000",
		"--count 1 --for 3h":   "at most 2h",
		"--count 1 --stay 1ms": "less than a second",
		"--for 1s":             "need --count",
	} {
		status, output := castellan(t, realm.DataDir, strings.Fields("bot --set RealmServerPort="+port+" "+args)...)
		if (status == 0) != (says == "4 logins") || !strings.Contains(output, says) {
			t.Errorf("bot %s: exit status %d, and %q", args, status, output)
		}
	}
	expectValue(t, "the number of accounts made", realmtest.Stored[int](realm, store.Logs, "SELECT COUNT(*) FROM admin_audit WHERE command = 'account delete'"), 4)
	expectValue(t, "the number left", realmtest.Stored[int](realm, store.Realmd, "SELECT COUNT(*) FROM account WHERE username LIKE 'BOT%'"), 0)
}
