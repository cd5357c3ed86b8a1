package e2e

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client/bot"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
)

func TestQuestsOnTheFullWorld(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t, realmtest.FullWorld())
	realm.Subtest("quest scene", playQuestScene)
	realm.Subtest("bot in Northshire", func(realm *realmtest.Realm) { playTour(realm, "northshire", "Robin", 9, content.Human) })
	realm.Subtest("bot in the Valley of Trials", func(realm *realmtest.Realm) { playTour(realm, "valley", "Grok", 363, content.Orc) })
}

var ofQuests = regexp.MustCompile(`_QUEST|GOSSIP|FACTION_STANDING`).MatchString

// questsTold spells out the answers about quests to the byte, and the changes to the log.
func questsTold(t *testing.T, scene realmtest.Scene) (told, log []string) {
	for _, line := range scene {
		if line.Direction == "server" && ofQuests(line.Name) {
			told = append(told, line.Name+" "+line.BodyHex)
		} else if strings.HasSuffix(line.Name, "UPDATE_OBJECT") {
			for _, b := range realmtest.Decode(t, line).(*packet.UpdateObject).Blocks {
				for i := field.PlayerQuestLog; i < field.PlayerVisibleItems && b.GUID.IsPlayer(); i++ {
					if value, sent := b.Values.Get(i); sent {
						log = append(log, fmt.Sprintf("%d=%#x", i, value))
					}
				}
			}
		}
	}
	return told, log
}

func playQuestScene(realm *realmtest.Realm) {
	t, recorded := realm.T, realmtest.Recorded(realm.T, "quest").From("CMSG_MESSAGECHAT")
	carl := realm.Player("Carl", realmtest.Staff(account.Administrator))
	start := len(realm.Scene())
	for _, line := range recorded {
		if line.Direction != "client" {
			continue
		}
		switch request := realmtest.Decode(t, line).(type) {
		case *packet.SendChat:
			carl.Type(request.Text)
		default:
			if ofQuests(line.Name) || line.Opcode == packet.CMsgSetSelection {
				carl.Do(request)
			}
		}
	}
	got, gotLog := questsTold(t, realm.Scene()[start:])
	want, wantLog := questsTold(t, recorded)
	for i := range max(len(got), len(want)) {
		if i >= min(len(got), len(want)) || got[i] != want[i] {
			t.Fatalf("answer %d is\n%v, and VMaNGOS's\n%v", i, got[i:min(i+1, len(got))], want[i:min(i+1, len(want))])
		}
	}
	if !slices.Equal(gotLog, wantLog) {
		t.Errorf("the log went\n%v, and with VMaNGOS\n%v", gotLog, wantLog)
	}
	carl.Quit()
}

// playTour has the bot do an area's quests, and holds that against all that the database has there for its race and class.
func playTour(realm *realmtest.Realm, area, name string, heading int32, race content.Race) {
	tour := bot.Tours()[area]
	realm.Account(name, account.TicketMaster)
	tally, err := bot.Run(realm.T.Context(), bot.Config{
		Address: realm.Address(app.LogonPort), Account: name, Password: realmtest.Password, Name: name, Level: 1, Tour: &tour,
		Wait: func(_ context.Context, d time.Duration) error { realm.Clock.Advance(d); return nil },
	})
	realm.T.Log(tally)
	realm.Must(err)
	var open int
	for _, q := range realm.World.Content().QuestsByID {
		if q.Heading == heading && q.Givers != nil && !q.Disabled() && race.In(q.Races) && content.Warrior.In(q.Classes) {
			open++
			answers(realm, fmt.Sprint("quest status ", q.ID, " ", name), name+": rewarded")
		}
	}
	if open < 10 || tally.Quests < open {
		realm.T.Errorf("it did %d quests of %d", tally.Quests, open)
	}
	used, err := store.Select[string](realm.Context(), realm.Databases[store.Logs], `SELECT DISTINCT command FROM admin_audit WHERE account = ? ORDER BY 1`, strings.ToUpper(name))
	if realm.Must(err); !slices.Equal(used, []string{"go creature", "go object"}) && !slices.Equal(used, []string{"go creature"}) {
		realm.T.Errorf("it used the commands %q", used)
	}
}
