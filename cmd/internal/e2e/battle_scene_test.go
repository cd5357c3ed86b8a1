package e2e

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
)

var aboutBattles = regexp.MustCompile(`BATTLE|PVP_|UPDATE_WORLD_STATE|PLAY_SOUND|GROUP_LIST|NEW_WORLD|ITEM_PUSH|FACTION_STANDING|CLIENT_CONTROL|MESSAGECHAT`).MatchString

// playWarsongScene sends what the two clients of the recording sent, at its pace.
func playWarsongScene(realm *realmtest.Realm) {
	const droppedFlag = 179786
	t := realm.T
	cast := map[string]*realmtest.Player{
		"Fay":  realm.Player("Fay", realmtest.Staff(account.Administrator), realmtest.As(content.Human, content.Mage)),
		"Grok": realm.Player("Grok", realmtest.Staff(account.Developer), realmtest.As(content.Orc, content.Warrior)),
	}
	parts := map[packet.GUID]packet.GUID{9: cast["Fay"].GUID, 2: cast["Grok"].GUID}
	recorded, start := realmtest.Recorded(t, "warsong_gulch").From("CMSG_MESSAGECHAT"), len(realm.Scene())
	now := recorded[0].Time
	for _, line := range recorded {
		if line.Direction != "client" || strings.Contains(line.Name, "MOVE") {
			continue
		}
		realm.Clock.Advance(time.Duration(line.Time-now) * time.Millisecond)
		now = line.Time
		request := realmtest.Decode(t, line)
		switch r := request.(type) {
		case *packet.SetSelection:
			r.Target = parts[r.Target]
		case *packet.UseObject:
			if r.Object.Entry() == droppedFlag {
				r.Object = sighted(cast[line.Who], droppedFlag)
			}
		}
		cast[line.Who].Do(request)
		for _, p := range cast {
			whereabouts(p)
		}
	}
	ours, same := realm.Scene()[start:], func(guid packet.GUID) packet.GUID { return guid }
	for who, p := range cast {
		got, want := battleNews(t, ours, who, same), battleNews(t, recorded, who, func(guid packet.GUID) packet.GUID { return parts[guid] })
		if !slices.Equal(got, want) {
			at := 0
			for at < min(len(got), len(want)) && got[at] == want[at] {
				at++
			}
			t.Errorf("after %d packets, %s was told %q, and by VMaNGOS %q", at, who, got[at:min(at+1, len(got))], want[at:min(at+1, len(want))])
		}
		p.Quit()
	}
}

// battleNews lists what a player was told of its match, with all values but the time played. VMaNGOS's `bg start` runs
// through the countdown's two warnings, which are left out.
func battleNews(t *testing.T, scene realmtest.Scene, who string, rename func(packet.GUID) packet.GUID) (told []string) {
	for _, line := range scene {
		if line.Who != who || line.Direction != "server" || !aboutBattles(line.Name) {
			continue
		}
		values := any(realmtest.Decode(t, line))
		switch p := values.(type) {
		case *packet.Chat:
			if p.Sender = rename(p.Sender); p.Type < packet.ChatBattlegroundNeutral || strings.Contains(p.Text, "begins in") {
				continue
			}
		case *packet.BattlefieldStatus:
			p.Elapsed = 0
		case *packet.PartyList:
			p.Leader = rename(p.Leader)
		case *packet.ClientControl:
			p.Unit = rename(p.Unit)
		case *packet.BattlePositions:
			for i := range p.Carriers {
				p.Carriers[i].Player = rename(p.Carriers[i].Player)
			}
		case *packet.Scoreboard:
			for i := range p.Scores {
				p.Scores[i].Player = rename(p.Scores[i].Player)
			}
			slices.SortFunc(p.Scores, func(a, b packet.Score) int { return cmp.Compare(a.Player, b.Player) })
		case *packet.ItemPushed:
			values = [...]uint32{p.Entry, p.Count}
		}
		told = append(told, fmt.Sprint(line.Name, " ", values))
	}
	return told
}
