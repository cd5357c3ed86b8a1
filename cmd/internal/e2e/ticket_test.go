package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

func TestTheTicketScene(t *testing.T) {
	realm, recorded := realmtest.Start(t), realmtest.Recorded(t, "gm_ticket").From("CMSG_MESSAGECHAT")
	players := map[string]*realmtest.Player{"Alice": realm.Player("Alice", realmtest.Staff(account.GameMaster)), "Bob": realm.Player("Bob")}
	start := len(realm.Scene())
	for _, line := range recorded {
		if line.Direction == "client" && (strings.Contains(line.Name, "TICKET") || line.Name == "CMSG_MESSAGECHAT") {
			players[line.Who].Do(realmtest.Decode(t, line))
		}
	}
	answers := func(s realmtest.Scene) (all string) {
		for _, line := range s {
			if strings.HasPrefix(line.Name, "SMSG_GMTICKET") {
				all += line.Who + " " + line.Name + " " + line.BodyHex + "\n"
			}
		}
		return all
	}
	expectValue(t, "the answers", answers(realm.Scene()[start:]), answers(recorded))
	for _, what := range []string{"created", "edited", "withdrawn"} {
		expectValue(t, "a notice that it was "+what, players["Alice"].Hears("Ticket 1 of Bob (stuck) has been "+what+"."), true)
	}
}

func fileTicket(p *realmtest.Player, text string) packet.TicketResult {
	return realmtest.Ask[*packet.TicketCreated](p, &packet.CreateTicket{Category: 4, Text: text})[0].Result
}

func TestTicketsAreWorkedFromOutside(t *testing.T) {
	onBothEngines(t, func(t *testing.T, realm *realmtest.Realm) {
		const plea = "My 'sword'; is <gone> @everyone"
		rest, bob := realm.REST(), realm.Player("Bob")
		live := rest.Events("types=ticket")
		expectValue(t, "filing", fileTicket(bob, plea), packet.TicketWasCreated)
		expectValue(t, "filing a second", fileTicket(bob, "again"), packet.TicketNotCreated)
		live.Next("ticket.created").Has("data.id", "1").Has("data.name", "Bob").Has("data.message", plea).Has("data.category", "item")
		rest.Get("/api/v1/tickets?category=item").Expect(http.StatusOK).Has("tickets.0.message", plea).Has("tickets.0.online", "true")

		mark := bob.Mark()
		rest.Send(http.MethodPut, "/api/v1/tickets/1/comment", command.Args{"text": "for staff"}).Expect(http.StatusOK)
		rest.Post("/api/v1/tickets/1/answer", command.Args{"text": "It is in your |Hmail."}).Expect(http.StatusOK).Has("state", "answered")
		live.Next("ticket.commented")
		live.Next("ticket.answered").Has("data.id", "1")
		expectValue(t, "the answer is heard", bob.Hears("A Game Master has answered your ticket. It is in your ||Hmail."), true)
		shown := client.Received[*packet.Ticket](bob.Client, mark)
		if len(shown) != 1 || !strings.HasSuffix(shown[0].Text, "It is in your ||Hmail.") || strings.Contains(shown[0].Text, "for staff") {
			t.Errorf("his client shows %+v", shown)
		}
		expectValue(t, "editing it now", realmtest.Ask[*packet.TicketUpdated](bob, &packet.UpdateTicket{Text: "x"})[0].Result, packet.TicketNotUpdated)

		realm.Restart()
		bob = realm.Player("Bob")
		expectIn(t, realmtest.Ask[*packet.Ticket](bob, &packet.TicketQuery{})[0].Text, plea, "It is in your")
		expectValue(t, "too long a one", fileTicket(bob, strings.Repeat("x", 2001)), packet.TicketNotCreated)
		expectValue(t, "a new one", fileTicket(bob, "Thanks"), packet.TicketWasCreated)
		expectIn(t, realm.Run("ticket closedlist"), "Tickets: 1", "Ticket 1 of Bob", "closed")
		workTicket(realm, bob)
	})
}

// workTicket takes Bob's ticket, the second, through the commands.
func workTicket(realm *realmtest.Realm, bob *realmtest.Player) {
	t, tim, tom := realm.T, realm.Player("Tim", realmtest.Staff(account.TicketMaster)), realm.Player("Tom", realmtest.Staff(account.TicketMaster))
	expectValue(t, "assigning it to a player", realm.Try("ticket assign 2 Bob").Failure.Kind, command.Conflict)
	expectIn(t, realm.Run("ticket assign 2 Tim"), "assigned to Tim")
	expectIn(t, tom.Type(".ticket close 2"), "assigned to somebody else")
	expectIn(t, tom.Type(".ticket next"), "Message: Thanks")
	expectIn(t, tom.Type(".ticket next"), "There is no next ticket.")
	realm.Run("ticket counter 9")
	expectIn(t, realm.Run("ticket previous")+realm.Run("ticket Bob"), "Ticket 2 of Bob")
	realm.Run("ticket response appendln 2 One.")
	expectIn(t, realm.Run("ticket response append 2 Two."), "Answer: One. Two.")
	expectIn(t, tim.Type(".ticket escalate 2"), "escalated")
	expectIn(t, tim.Type(".ticket onlinelist"), "Tickets: 0")
	expectIn(t, tim.Type(".ticket viewname Bob"), "escalated to level 3")
	expectIn(t, realm.Run("ticket escalatedlist")+realm.Run("ticket onlinelist"), "Tickets: 1\nTicket 2 of Bob")
	expectValue(t, "deleting all while it is open", realm.Try("ticket reset").Failure.Kind, command.Conflict)
	mark := bob.Mark()
	realm.REST().Send(http.MethodDelete, "/api/v1/tickets/2", nil).Expect(http.StatusNoContent)
	bob.Do()
	expectValue(t, "notices of its end", len(client.Received[*packet.TicketDeleted](bob.Client, mark)), 1)
	expectIn(t, realm.Run("ticket delete 2")+realm.Run("ticket reset"), "deleted: 1.Tickets deleted: 1.")

	expectIn(t, realm.Run("ticket togglesystem"), "now off")
	expectValue(t, "filing while it is off", fileTicket(bob, "x"), packet.TicketNotCreated)
	realm.Run("ticket togglesystem")
	taken := 0
	for range 20 {
		if fileTicket(tim, "spam") == packet.TicketWasCreated {
			taken++
		}
		tim.Do(&packet.DeleteTicket{})
	}
	expectValue(t, "tickets of a flood that are taken", taken, 10)
	pass(tim, 10*time.Minute)
	expectValue(t, "one after a pause", fileTicket(tim, "sorry"), packet.TicketWasCreated)
}

func TestASurveyIsStoredOnceForATicket(t *testing.T) {
	t.Parallel()
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		// The independent decoder wants ten answers. VMaNGOS stops at the first without a question.
		realm := realmtest.Start(t, realmtest.On(engine), realmtest.Untraced())
		const remark = "Quick'); -- é"
		bob := realm.Player("Bob")
		survey := &packet.Survey{Kind: 9, Comment: remark, Answers: [packet.SurveyQuestions]packet.SurveyAnswer{{Question: 28, Rating: 4, Comment: "kind"}, {Question: 29, Rating: 2}}}
		stored := func(want int) {
			t.Helper()
			expectValue(t, "surveys", realmtest.Stored[int](realm, store.Characters, "SELECT COUNT(*) FROM gm_surveys"), want)
		}
		fileTicket(bob, "Help")
		bob.Do(&packet.DeleteTicket{}, survey)
		stored(0)
		fileTicket(bob, "Help")
		realm.Run("ticket close 2")
		bob.Do(&packet.Survey{Comment: strings.Repeat("x", 2001)})
		expectValue(t, "a refusal of its length", bob.Hears("at most 2000 bytes"), true)
		bob.Do(survey, survey)
		stored(1)
		expectValue(t, "its answers", realmtest.Stored[int](realm, store.Characters, "SELECT SUM(subsurvey_id * `rank`) FROM gm_subsurveys a "+
			"JOIN gm_surveys s ON s.survey_id = a.survey_id WHERE guid = ? AND main_survey = 9 AND overall_comment = ?", bob.GUID.Low(), remark), 28*4+29*2)
	})
}
