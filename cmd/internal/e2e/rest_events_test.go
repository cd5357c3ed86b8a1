package e2e

import (
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/rest/resttest"
)

const eventsRoute = "/api/v1/events"

func resumed(realm *realmtest.Realm, after int64) *resttest.Client {
	return realm.REST().With("Last-Event-ID", fmt.Sprint(after))
}

// strangeNotice is of a type that the feed has not been told of.
type strangeNotice struct {
	Text string `json:"text"`
}

func (strangeNotice) NoticeType() string { return "strange.thing" }

func TestStreamsResumeUntilTheirCursorIsTooOld(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(t *testing.T, realm *realmtest.Realm) {
		realm.Restart("Events.RetentionHours=1")
		realm.Must(realm.Feed.Flush(realm.Context()))
		live := realm.REST().Events("types=account.*")
		realm.Account("one", account.Player)
		first := live.Next("account.created").Has("data.account", "ONE").Has("time", "2026-03-02T12:00:00Z").Has("realm_id", "1")
		realm.Account("two", account.Player)
		realm.Restart()
		second := live.Next("account.created")
		live.ExpectEnd()

		realm.Account("three", account.Player)
		later := resumed(realm, first.ID).Events("types=account")
		admintest.Equal(t, "id after a restart", later.Next("account.created").Has("data.account", "TWO").ID, second.ID)
		third := later.Next("account.created").Has("data.account", "THREE")
		admintest.Equal(t, "ids increase", first.ID < second.ID && second.ID < third.ID, true)

		realm.Stop()
		realm.Clock.Advance(2 * time.Hour)
		realm.Restart()
		realm.Restart() // the numbering outlives every event
		resumed(realm, first.ID).Get(eventsRoute).Expect(http.StatusGone).Has("code", "cursor_expired")
		resumed(realm, 1<<40).Get(eventsRoute).Expect(http.StatusGone, "another realm")
		realm.Account("four", account.Player)
		oldest := resumed(realm, 0).Events("").Next("account.created").Has("data.account", "FOUR")
		admintest.Equal(t, "ids are not used again", oldest.ID > third.ID, true)

		resumed(realm, -1).Get(eventsRoute).Expect(http.StatusBadRequest, "Last-Event-ID")
		realm.REST().Get(eventsRoute+"?types=player.logni").Expect(http.StatusBadRequest, "player.login")
	})
}

func TestTheGamesEventsArePublishedButNoWhisper(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	realm.Account("bob", account.Player)
	realm.Player("Carol")
	realm.Must(realm.Feed.Flush(realm.Context()))
	events := realm.REST().Events("")

	bob := realm.Player("Bob")
	events.Next("player.login").Has("data.name", "Bob")
	bob.Do(&packet.SendChat{Type: packet.ChatWhisper, Language: bob.Language(), To: "Carol", Text: "a secret"})
	realm.Run("server info") // it changes nothing, so it is no event
	realm.Run("account set password bob newsecret newsecret")
	seen := map[string]resttest.Frame{}
	for range 2 {
		frame, _ := events.Frame()
		seen[frame.Type] = frame
	}
	seen["command.run"].Has("data.line", "account set password bob *** ***")
	seen["player.logout"].Has("data.name", "Bob")

	countdown := realm.REST().Events("types=server")
	realm.Run("server shutdown 60")
	countdown.Next("server.stopping").Has("data.seconds", "60")
	realm.Run("server shutdown cancel")
	countdown.Next("server.stop_cancelled")
}

func TestEachReaderGetsWhatItCouldLookUp(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t, realmtest.Set("Rest.MinLevel=2"))
	realm.Account("tickets", account.TicketMaster)
	realm.Account("gm", account.GameMaster)
	admin := realm.REST()
	_, eventsKey := makeKey(admin, "events")
	_, auditKey := makeKey(admin, "events", "audit")
	realm.Must(realm.Feed.Flush(realm.Context()))
	const everything = "strange.thing account.created command.run account.banned"
	readers := map[*resttest.Stream]string{
		admin.Events(""):                                      everything,
		admin.WithToken(auditKey).Events(""):                  everything,
		admin.WithToken(eventsKey).Events(""):                 "account.created account.banned",
		admin.Login("gm", realmtest.Password).Events(""):      "account.created account.banned",
		admin.Login("tickets", realmtest.Password).Events(""): "account.banned",
	}
	event.Emit(realm.Bus, strangeNotice{})
	realm.Account("alice", account.Player)
	realm.Run("ban account alice 1h spam")
	for stream, types := range readers {
		for eventType := range strings.FieldsSeq(types) {
			stream.Next(eventType)
		}
	}
}

func TestStreamsBeatAndEndWithTheirToken(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t, realmtest.Set("Rest.AccessToken.Seconds=20"))
	realm.Account("gm", account.GameMaster)
	expiring, demoted := realm.REST().Events("types=player"), realm.Stranger().Login("gm", realmtest.Password).Events("")
	realm.Run("account set gmlevel gm 0")
	realm.Account("unseen", account.Player)
	for frame, open := demoted.Frame(); open; frame, open = demoted.Frame() {
		admintest.Equal(t, "an event after the demotion", strings.Contains(string(frame.Body), "UNSEEN"), false)
	}

	realm.Clock.Advance(15 * time.Second)
	beat, _ := expiring.Frame()
	admintest.Equal(t, "comment", beat.Comment, "heartbeat")
	admintest.Equal(t, "it moves the cursor past what was filtered out", beat.ID > 0, true)
	realm.Clock.Advance(6 * time.Second)
	expiring.ExpectEnd()
}

func TestAReaderThatTakesNothingHoldsNobodyUp(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	access, _ := loginPair(realm)
	stalled := admintest.Must(net.Dial("tcp", realm.Address(app.RESTPort)))
	defer stalled.Close()
	fmt.Fprintf(stalled, "GET %s HTTP/1.1\r\nHost: realm\r\nLast-Event-ID: 0\r\nAuthorization: Bearer %s\r\n\r\n", eventsRoute, access)
	logins := realm.REST().Events("types=player")

	for range 256 { // 16 MiB, more than sockets hold
		event.Emit(realm.Bus, strangeNotice{strings.Repeat("x", 64<<10)})
	}
	realm.Player("Bob")
	logins.Next("player.login")
	realm.Stop()
}
