package e2e

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
)

func noticed(p *realmtest.Player, what packet.ChannelEvent, requests ...packet.Packet) *packet.ChannelNotice {
	p.Realm.T.Helper()
	p.Do(requests...)
	return realmtest.Expect(p, func(n *packet.ChannelNotice) bool { return n.Event == what })
}

// speaks types a line at a pace that is no flood, and returns the names of the listeners who got it.
func speaks(p *realmtest.Player, line packet.SendChat, listeners ...*realmtest.Player) string {
	p.Realm.Clock.Advance(2 * time.Second)
	line.Language = cmp.Or(line.Language, p.Language())
	var marks []client.Mark
	for _, l := range listeners {
		marks = append(marks, l.Mark())
	}
	p.Do(&line)
	var names []string
	for i, l := range listeners {
		if l.Do(); len(client.Received(l.Client, marks[i], func(c *packet.Chat) bool { return c.Type == line.Type && c.Text == line.Text })) > 0 {
			names = append(names, l.Name)
		}
	}
	return strings.Join(names, " ")
}

func expectHeardBy(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("heard by %q, not %q", got, want)
	}
}

func TestChannelsAreModerated(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t, realmtest.Set("ChannelInvite.MinLevel=1"))
	alice, bob, carol, orc := realm.Player("Alice"), realm.Player("Bob"), realm.Player("Carol"), realm.Player("Grom", realmtest.As(content.Orc, content.Warrior))
	join := &packet.JoinChannel{Channel: "secret", Password: "pw"}
	order := func(op packet.Opcode, who string) packet.Packet {
		return &packet.ChannelOrder{Op: op, Channel: "Secret", Player: who}
	}
	say := func(p *realmtest.Player) string {
		return speaks(p, packet.SendChat{Type: packet.ChatChannel, To: "SECRET", Text: "hi"}, alice, bob, carol, orc)
	}
	for _, name := range []string{"", "1st", "a|cff000000b", "a\nb", "a\xff", strings.Repeat("a", 129)} {
		noticed(alice, packet.ChannelInvalidName, &packet.JoinChannel{Channel: name})
	}
	noticed(alice, packet.ChannelYouJoined, join)
	noticed(bob, packet.ChannelWrongPassword, &packet.JoinChannel{Channel: "Secret"})
	noticed(alice, packet.ChannelInviteWrongFaction, &packet.InviteToChannel{Channel: "Secret", Player: "Grom"})
	noticed(alice, packet.ChannelPlayerInvited, &packet.InviteToChannel{Channel: "Secret", Player: "Bob"})
	noticed(bob, packet.ChannelInvitation)
	for _, p := range []*realmtest.Player{bob, carol, orc} {
		noticed(p, packet.ChannelYouJoined, join)
	}
	expectHeardBy(t, say(bob), "Alice Bob Carol")

	noticed(bob, packet.ChannelNotModerator, order(packet.CMsgChannelKick, "Carol"))
	alice.Do(order(packet.CMsgChannelMute, "bob"))
	expectHeardBy(t, say(bob), "")
	alice.Do(order(packet.CMsgChannelUnmute, "bob"), order(packet.CMsgChannelModerator, "Carol"), &packet.ToggleModeration{Channel: "Secret"})
	expectHeardBy(t, say(bob), "")
	expectHeardBy(t, say(carol), "Alice Bob Carol")
	noticed(carol, packet.ChannelNotOwner, order(packet.CMsgChannelBan, "Alice"))
	noticed(carol, packet.ChannelPlayerBanned, order(packet.CMsgChannelBan, "Bob"))
	noticed(bob, packet.ChannelYouAreBanned, join)
	expectHeardBy(t, say(carol), "Alice Carol")
	noticed(carol, packet.ChannelPlayerUnbanned, &packet.UnbanFromChannel{Channel: "Secret", Player: "Bob"})
	noticed(carol, packet.ChannelPasswordChanged, &packet.SetChannelPassword{Channel: "Secret"})
	noticed(bob, packet.ChannelYouJoined, &packet.JoinChannel{Channel: "Secret"})
	alice.Quit()
	if n := noticed(bob, packet.ChannelOwnerChanged); n.Player != carol.GUID {
		t.Errorf("the channel went to %v, not to its moderator", n.Player)
	}

	if n := noticed(bob, packet.ChannelYouJoined, &packet.JoinChannel{Channel: "Trade - City"}); n.Flags != 0x3C {
		t.Errorf("Trade has the flags %#x", n.Flags)
	}
	noticed(bob, packet.ChannelNotModerator, &packet.SetChannelPassword{Channel: "Trade - City", Password: "mine"})
	for i := range 30 {
		bob.Do(&packet.JoinChannel{Channel: fmt.Sprint("c", i)})
	}
	answers(realm, "channel list", "Channels: 21")
	for _, p := range []*realmtest.Player{bob, carol, orc} {
		p.Quit()
	}
	answers(realm, "channel list", "Channels: 0")
}

func TestAChatBridgeWorksBothWays(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	bob, orc := realm.Player("Bob"), realm.Player("Grom", realmtest.As(content.Orc, content.Warrior))
	answers(realm, "on Bob channel join World", "is in the channel", "on Grom channel join world", "is in the channel")
	rest := realm.REST()
	events := rest.Events("types=channel")
	rest.Post("/api/v1/channels/World/messages", command.Args{"label": "Sam|r", "text": "a |Hitem:1|h\nb", "side": "alliance"}).Expect(http.StatusOK).Has("players", "1")
	realmtest.Expect(bob, func(c *packet.Chat) bool { return c.Channel == "World" && c.Text == "[Sam||r]: a ||Hitem:1||h b" })
	if answers(realm, "channel say World Sam hello all", "2 players"); !orc.Hears("[Sam]: hello all") {
		t.Error("the Horde did not hear the bridge")
	}
	fails(realm, "channel say World Sam "+strings.Repeat("x", 256), command.BadArgument, "the most is 255")

	bob.Do(&packet.JoinChannel{Channel: "Locked", Password: "pw"})
	say := func(to, text string, language packet.Language) string {
		return speaks(bob, packet.SendChat{Type: packet.ChatChannel, Language: language, To: to, Text: text}, bob)
	}
	expectHeardBy(t, say("Locked", "private", 0), "Bob")
	expectHeardBy(t, say("World", "DPS\t|12", packet.LanguageAddon), "Bob")
	expectHeardBy(t, say("World", "|Hbroken", 0), "")
	expectHeardBy(t, say("World", "WTS || |cffffffff|Hitem:25:0:0:0|h[Worn Shortsword]|h|r", 0), "Bob")
	events.Next("channel.message").Has("data.text", "WTS | [Worn Shortsword]").Has("data.name", "Bob").Has("data.side", "alliance")

	flood := func(language packet.Language) (heard int) {
		realm.Clock.Advance(time.Minute)
		for range 30 {
			heard += len(realmtest.Ask[*packet.Chat](bob, &packet.SendChat{Type: packet.ChatChannel, Language: language, To: "World", Text: "x"}))
		}
		return heard
	}
	if spoken, hidden := flood(bob.Language()), flood(packet.LanguageAddon); spoken != 11 || hidden != 30 {
		t.Errorf("of 30 lines, %d spoken and %d hidden ones got through", spoken, hidden)
	}
	realm.Run("mute Bob 10")
	if spoken, hidden := flood(bob.Language()), flood(packet.LanguageAddon); spoken+hidden != 0 {
		t.Errorf("while muted, %d spoken and %d hidden lines got through", spoken, hidden)
	}
	answers(realm, "on Bob channel leave World", "has left")
	fails(realm, "on Bob channel leave World", command.Conflict, "not in the channel")
}

func TestFriendsIgnoresAndWho(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	alice, bob, carol := realm.Player("Alice"), realm.Player("Bob", realmtest.As(content.Human, content.Priest)), realm.Player("Carol")
	realm.Player("Grom", realmtest.As(content.Orc, content.Warrior))
	gm := realm.Player("Gamma", realmtest.Staff(account.GameMaster))
	status := func(want packet.FriendResult, requests ...packet.Packet) {
		t.Helper()
		alice.Do(requests...)
		realmtest.Expect(alice, func(s *packet.FriendStatus) bool { return s.Result == want })
	}
	status(packet.FriendAddedOnline, &packet.AddFriend{Name: "bob"})
	for name, want := range map[string]packet.FriendResult{"Bob": packet.FriendAlready, "Alice": packet.FriendSelf, "Grom": packet.FriendEnemy, "'; --": packet.FriendNotFound} {
		status(want, &packet.AddFriend{Name: name})
	}
	status(packet.FriendAddedOnline, &packet.AddFriend{Name: "Carol"})
	realm.Run("on Gamma gm visible off")
	status(packet.FriendAddedOffline, &packet.AddFriend{Name: "Gamma"})
	status(packet.IgnoreAdded, &packet.AddIgnore{Name: "Carol"})

	whisper := func(from, to *realmtest.Player) string {
		return speaks(from, packet.SendChat{Type: packet.ChatWhisper, To: to.Name, Text: "psst"}, to)
	}
	expectHeardBy(t, whisper(carol, alice), "")
	realmtest.Expect(carol, func(c *packet.Chat) bool { return c.Type == packet.ChatIgnored && c.Sender == alice.GUID })
	carol.Do(&packet.InviteToParty{Name: "Alice"})
	realmtest.Expect(carol, func(r *packet.PartyResult) bool { return r.Outcome == packet.PartyIgnored })

	bob.Do(&packet.InviteToParty{Name: "Carol"})
	realm.Eventually("Carol to join", func() bool { return len(realmtest.Ask[*packet.PartyList](carol, &packet.AcceptParty{})) > 0 })
	for text, language := range map[string]packet.Language{"hello": 0, "DPS\t12": packet.LanguageAddon} {
		expectHeardBy(t, speaks(bob, packet.SendChat{Type: packet.ChatParty, Language: language, Text: text}, alice, bob, carol), "Bob Carol")
	}

	who := func(query packet.Who, want string) {
		t.Helper()
		query.MaxLevel, query.Races, query.Classes = 100, math.MaxUint32, cmp.Or(query.Classes, math.MaxUint32)
		var names []string
		for _, e := range realmtest.Ask[*packet.WhoList](alice, &query)[0].Players {
			names = append(names, e.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%+v finds %q, not %q", query, got, want)
		}
	}
	realm.Run("character level Carol 7")
	who(packet.Who{}, "Alice Bob Carol")
	who(packet.Who{MinLevel: 5}, "Carol")
	who(packet.Who{Classes: 1 << content.Priest}, "Bob")
	who(packet.Who{Words: []string{"LIC", "rol"}}, "Alice Carol")
	who(packet.Who{Zones: []uint32{9999}}, "")

	realm.Run("on Gamma gm visible on")
	realm.Run("on Gamma whispers off")
	expectHeardBy(t, whisper(bob, gm), "")
	expectHeardBy(t, whisper(gm, bob), "Bob")
	expectHeardBy(t, whisper(bob, gm), "Gamma")

	realm.Restart()
	alice = realm.Player("Alice")
	if friends, ignored := realmtest.Ask[*packet.FriendList](alice, &packet.FriendListQuery{})[0], realmtest.Expect[*packet.IgnoreList](alice); len(friends.Friends) != 3 ||
		!slices.Equal(ignored.Ignored, []packet.GUID{carol.GUID}) {
		t.Errorf("after a restart the lists are %v and %v", friends, ignored)
	}
	bob = realm.Player("Bob")
	status(packet.FriendOnline)
	bob.Quit()
	status(packet.FriendOffline)
	realm.Run("character erase Carol")
	status(packet.IgnoreRemoved)
	status(packet.FriendRemoved, &packet.RemoveFriend{Player: bob.GUID})
	alice.Quit()
	if rows := realmtest.Stored[int](realm, store.Characters, "SELECT COUNT(*) FROM character_social"); rows != 1 {
		t.Errorf("%d rows are left, not only that of Gamma", rows)
	}
}
