package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/logon"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/world"
)

// auditOf returns the newest entries, as `audit list` words them.
func auditOf(realm *realmtest.Realm, filter string) string {
	return realm.Run("audit list limit=5 " + filter)
}

func TestScheduledCommandsRunAsTheirAuthors(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		realm := realmtest.Start(t, realmtest.On(engine))
		realm.Player("Bob").Quit()
		realm.Account("Night", account.Administrator)
		night := realm.SOAP().As("Night", realmtest.Password)
		copper := func(want int) {
			t.Helper()
			expectValue(t, "Bob's money", realmtest.Stored[int](realm, store.Characters, "SELECT money FROM characters"), want)
		}
		night.Run("schedule 10m on Bob modify money 1")
		night.Run(`schedule "*/30 * * * *" on Bob modify money 100`)
		night.Run("schedule 12:45 on Bob modify money 10")
		realm.Clock.Advance(10*time.Minute - time.Second)
		copper(0)
		realm.Clock.Advance(time.Second)
		copper(1)
		expectIn(t, auditOf(realm, "command=modify"), "NIGHT", "schedule 1", "soap")

		realm.Restart()
		night = realm.SOAP().As("Night", realmtest.Password)
		realm.Clock.Advance(50 * time.Minute)
		copper(211)
		realm.Run("account set gmlevel night 3")
		realm.Clock.Advance(30 * time.Minute)
		copper(211)
		expectIn(t, auditOf(realm, "outcome=denied"), "schedule 2")

		// One that comes due while the server is stopped for long is not made up for.
		realm.Run("account set gmlevel night 6")
		night.Run("schedule 1m on Bob modify money 5000")
		realm.Stop()
		realm.Clock.Advance(10 * time.Minute)
		realm.Restart()
		realm.Clock.Advance(20 * time.Minute)
		copper(311)
		expectIn(t, wholeAudit(realm), "Scheduled command 4 was not run")

		realm.Run("account delete night")
		realm.Clock.Advance(30 * time.Minute)
		copper(311)
		expectIn(t, realm.Run("schedule list"), "commands: 0")
	})
}

func TestAKeysScheduleKeepsToItsScopesAndEndsWithIt(t *testing.T) {
	realm := realmtest.Start(t)
	bob := realm.Player("Bob")
	made := realm.REST().Try(`key create cron schedule announce`).Expect(http.StatusOK)
	bot := realm.SOAP().As(realmtest.AdminName, made.Field("data.token"))
	expectIn(t, bot.Try("schedule 1m ban account bob 1d spam").Text, "scopes do not cover")
	realm.Run("schedule 1h saveall")
	expectIn(t, bot.Try("schedule cancel 1").Text, "only what it has scheduled")
	bot.Run(`schedule @hourly announce On the hour`)
	realm.Clock.Advance(time.Hour)
	expectValue(t, "that Bob has heard it", bob.Hears("On the hour"), true)
	expectIn(t, wholeAudit(realm), `"key_id":"`+made.Field("data.id")+`"`)

	realm.Run("key revoke " + made.Field("data.id"))
	again := hears(bob, "On the hour")
	realm.Clock.Advance(time.Hour)
	bob.Do()
	expectValue(t, "that it outlives the key", again(), false)
	expectIn(t, wholeAudit(realm), "Scheduled command 2 is removed")
}

func TestWhatCannotBeScheduled(t *testing.T) {
	realm := realmtest.Start(t)
	expectRefusals(realm, command.BadArgument, map[string]string{
		"schedule soon saveall": "a delay such as 10m", `schedule "61 * * * *" saveall`: "WHEN is not valid", `schedule "0 0 30 2 *" saveall`: "never comes",
		"schedule 2020-01-01T00:00 saveall": "in the past", "schedule 1m account create eve " + canary: "secret", "schedule 1m schedule 1m saveall": "cron line",
		"schedule 1m additem 25": "Nothing was scheduled", "schedule TZ=UTC saveall": "a delay", "schedule -1 saveall": "a delay",
	})
	expectIn(t, realm.Run(`schedule "CRON_TZ=Europe/Berlin 0 4 * * *" saveall`), "2026-03-03 03:00:00 UTC")
	expectNoLeak(realm)
}

func TestAutobroadcastsTakeTurns(t *testing.T) {
	realm := realmtest.Start(t, realmtest.Set("AutoBroadcast.Timer=60000"))
	realm.Run("autobroadcast add 100% more fun")
	insertRow(realm, "mangos_string", "entry=2000000 content_default='Vote'")
	insertRow(realm, "autobroadcast", "string_id=2000000")
	realm.Restart()
	bob := realm.Player("Bob")
	for _, text := range []string{"100% more fun", "Vote", "100% more fun"} {
		heard := hears(bob, text)
		realm.Clock.Advance(time.Minute)
		bob.Stage(func(*world.Tx, *world.Player) {})
		expectValue(t, "that Bob hears "+text, heard(), true)
	}
}

func TestMaintenanceAdmitsOnlyStaff(t *testing.T) {
	realm := realmtest.Start(t)
	bob, gm := realm.Player("Bob"), realm.Player("Gail", realmtest.Staff(account.Moderator))
	expectIn(t, realm.RA().Run("server maintenance on"), "disconnected: 1")
	bob.ExpectDisconnect()
	gm.Do()
	realm.Restart()
	for name, closed := range map[string]bool{"Bob": true, "Gail": false} {
		session, err := client.Logon(realm.Context(), realm.Address(app.LogonPort), name, realmtest.Password, client.LogonOptions{})
		realm.Must(err)
		expectValue(t, "that the realm shows as offline to "+name, session.Realms[0].Flags&logon.RealmOffline != 0, closed)
		_, err = realm.TryConnect(name, realmtest.Password)
		expectValue(t, "that it refuses "+name, err != nil, closed)
	}
	expectIn(t, realm.Run("realm list"), "only for level 1")
	realm.Run("server maintenance off")
	realm.Player("Bob")
}
