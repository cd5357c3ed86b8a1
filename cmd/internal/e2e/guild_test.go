package e2e

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

// The registrar of Stormwind, and where the recording stands before him.
const (
	registrarEntry = 4974
	charterEntry   = 5863
)

var beforeRegistrar = content.Location{Position: content.Position{X: -8886, Y: 613, Z: 95.5}}

func registrarOf(p *realmtest.Player) packet.GUID {
	return realmtest.Nearest(p.Client, func(o client.Object) bool { return o.Entry() == registrarEntry })
}

func playGuild(realm *realmtest.Realm) {
	t, recorded := realm.T, realmtest.Recorded(realm.T, "guild")
	alice, bob := realm.Player("Alice"), realm.Player("Bob")
	realmtest.Expect(alice, func(s *packet.FriendStatus) bool { return s.Result == packet.FriendOnline }) // since two_players
	alice.GoTo(beforeRegistrar)
	bob.GoTo(beforeRegistrar)
	var charter packet.GUID
	translate := func(g packet.GUID) packet.GUID {
		if g.IsCreature() {
			return registrarOf(alice)
		}
		if g == packet.ItemGUID(g.Low()) {
			if charter == 0 {
				charter = alice.StackOf(charterEntry).GUID
			}
			return charter
		}
		return cmp.Or(map[packet.GUID]packet.GUID{recordedAlice: alice.GUID, recordedBob: bob.GUID}[g], g)
	}
	steps, start := recorded.From("CMSG_SET_SELECTION"), len(realm.Scene())
	last := slices.IndexFunc(steps, func(line client.TraceLine) bool { return line.Name == "MSG_SAVE_GUILD_EMBLEM" })
	destroy := len(steps.Before("CMSG_DESTROYITEM"))
	replay(realm, steps[:destroy], translate, alice, bob)
	request := realmtest.Decode(t, steps[destroy]).(*packet.DestroyItem)
	request.At = alice.StackOf(charterEntry).At // the recorded Alice had more in her bag
	alice.Do(request)
	realm.Eventually("the petition to go with its charter", func() bool {
		return realmtest.Stored[int](realm, store.Characters, "SELECT COUNT(*) FROM petition") == 0
	})
	replay(realm, steps[destroy+1:last+1], translate, alice, bob)
	bob.Quit()
	replay(realm, steps[last+1:], translate, alice)
	ours := realm.Scene()[start:].From("CMSG_SET_SELECTION")
	realmtest.ExpectSame(t, ours, steps, "Alice", append([]string{"SMSG_UPDATE_OBJECT", "SMSG_DESTROY_OBJECT", "SMSG_MESSAGECHAT", "SMSG_EMOTE"}, unbuilt...)...)
	blur := func(p packet.Packet) {
		switch p := p.(type) {
		case *packet.GuildRoster: // the recording still has both in the zone that they were teleported from
			slices.SortFunc(p.Members, func(a, b packet.GuildMember) int { return cmp.Compare(a.GUID, b.GUID) })
			for i := range p.Members {
				p.Members[i].Zone, p.Members[i].DaysOffline = 0, 0
			}
		case *packet.GuildFacts:
			p.Day, p.Month, p.Year = 0, 0, 0
		}
	}
	expectSameContents(t, ours, steps, "Alice", "GUILD|PETITION|TABARD|FRIEND", translate, blur)
	// VMaNGOS tells only the leader of new ranks and emblems.
	expectSameContents(t, ours, steps, "Bob", "GUILD_[^Q]|PETITION", translate, blur)
	if !alice.Hears("guild line") || alice.Self().Uint32(field.PlayerGuildID) != 1 {
		t.Error("Alice is not in the guild, or did not hear it")
	}
	alice.Quit()
}

func foundWithCharter(realm *realmtest.Realm) {
	t, dora := realm.T, realm.Player("Dora")
	dora.GoTo(beforeRegistrar)
	dora.Endow(1000, 0, 0)
	registrar := registrarOf(dora)
	menu := realmtest.Ask[*packet.GossipMenu](dora, &packet.GossipHello{Speaker: registrar})[0]
	for i := range menu.Options {
		dora.Do(&packet.GossipHello{Speaker: registrar}, &packet.GossipSelect{Speaker: registrar, Index: uint32(i)})
	}
	realmtest.Expect[*packet.CharterList](dora)
	realmtest.Expect[*packet.DesignerWindow](dora)
	refused(dora, packet.GuildNameTaken, &packet.BuyCharter{Registrar: registrar, Name: "test GUILD"})
	refused(dora, packet.GuildNameInvalid, &packet.BuyCharter{Registrar: registrar, Name: "a|cffb"})
	dora.ExpectOwns(1000, charterEntry, 0)
	dora.Do(&packet.BuyCharter{Registrar: registrar, Name: "Draft"})
	dora.ExpectOwns(0, charterEntry, 1)
	charter := dora.StackOf(charterEntry).GUID
	dora.Do(&packet.RenameCharter{Charter: charter, Name: "The Nine"})
	var signer *realmtest.Player
	for i := range 9 {
		if got := realmtest.Ask[*packet.CharterTurnedIn](dora, &packet.TurnInCharter{Charter: charter}); got[0].Outcome != packet.CharterNeedsMore {
			t.Fatalf("with %d signatures: %v", i, got[0])
		}
		signer = realm.Player(fmt.Sprintf("Signer%c", 'm'+i))
		if got := realmtest.Ask[*packet.CharterSigned](signer, &packet.SignCharter{Charter: charter}); len(got) > 0 {
			t.Error("a charter was signed without being offered")
		}
		for _, want := range []packet.CharterOutcome{packet.CharterOK, packet.CharterAlreadySigned} {
			dora.Do(&packet.OfferCharter{Charter: charter, Player: signer.GUID})
			realmtest.Expect[*packet.Signatures](signer)
			if got := realmtest.Ask[*packet.CharterSigned](signer, &packet.SignCharter{Charter: charter}); got[0].Outcome != want {
				t.Errorf("signing gave %v, not %v", got[0].Outcome, want)
			}
		}
		signer.Quit()
	}
	dora.Do(&packet.TurnInCharter{Charter: charter})
	dora.ExpectOwns(0, charterEntry, 0)
	answers(realm, "guild roster the nine", "Members of The Nine: 10")
	if rows := realmtest.Stored[int](realm, store.Characters, "SELECT (SELECT COUNT(*) FROM petition) + (SELECT COUNT(*) FROM petition_sign)"); rows != 0 {
		t.Errorf("%d rows of petitions are left", rows)
	}
	if got := realmtest.Ask[*packet.EmblemSaved](dora, &packet.SaveEmblem{Designer: registrar}); got[0].Outcome != packet.EmblemNotEnoughMoney {
		t.Errorf("a tabard without money: %v", got[0])
	}
	dora.Quit()
}

func refused(p *realmtest.Player, want packet.GuildOutcome, request packet.Packet) {
	p.Realm.T.Helper()
	if got := realmtest.Ask[*packet.GuildResult](p, request); len(got) != 1 || got[0].Outcome != want {
		p.Realm.T.Errorf("%s's %T%+v gave %v, not the outcome %#x", p.Name, request, request, got, want)
	}
}

func expectRank(p *realmtest.Player, guild, rank uint32) {
	p.Realm.T.Helper()
	if p.Do(); p.Self().Uint32(field.PlayerGuildID) != guild || p.Self().Uint32(field.PlayerGuildRank) != rank {
		p.Realm.T.Errorf("%s has rank %d in guild %d, not %d in %d", p.Name, p.Self().Uint32(field.PlayerGuildRank), p.Self().Uint32(field.PlayerGuildID), rank, guild)
	}
}

func TestAGuildKeepsItsRulesAcrossARestart(t *testing.T) {
	t.Parallel()
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		realm := realmtest.Start(t, realmtest.On(engine), realmtest.Set("Guild.EventLogRecordsCount=5"))
		alice, bob, carol := realm.Player("Alice"), realm.Player("Bob"), realm.Player("Carol")
		realm.Player("Grom", realmtest.As(content.Orc, content.Warrior))
		realm.Run(`guild create Alice "Night Watch"`)
		refused(alice, packet.GuildNotAllied, &packet.InviteToGuild{Player: "Grom"})
		carol.Do(&packet.AcceptGuild{}, &packet.AddIgnore{Name: "Alice"})
		expectRank(carol, 0, 0)
		refused(alice, packet.GuildPlayerIgnoresYou, &packet.InviteToGuild{Player: "Carol"})
		carol.Do(&packet.RemoveIgnore{Player: alice.GUID})
		for _, p := range []*realmtest.Player{bob, carol} {
			alice.Do(&packet.InviteToGuild{Player: p.Name})
			realmtest.Expect[*packet.GuildInvitation](p)
			refused(alice, packet.GuildPlayerIsInvited, &packet.InviteToGuild{Player: p.Name})
			p.Do(&packet.AcceptGuild{})
			expectRank(p, 1, 4)
		}
		for _, request := range []packet.Packet{
			&packet.RemoveFromGuild{Player: "Carol"}, &packet.PromoteInGuild{Player: "Bob"}, &packet.SetGuildMotd{Text: "x"}, &packet.SetGuildInfo{Text: "x"},
			&packet.SetPublicNote{Player: "Bob"}, &packet.SetOfficerNote{Player: "Bob"}, &packet.SetGuildLeader{Player: "Bob"}, &packet.DisbandGuild{},
			&packet.EditGuildRank{Rank: 4, Rights: math.MaxUint32, Name: "Mine"}, &packet.AddGuildRank{Name: "x"}, &packet.InviteToGuild{Player: "Grom"},
		} {
			refused(bob, packet.GuildNotPermitted, request)
		}
		promote := &packet.PromoteInGuild{Player: "bob"}
		alice.Do(promote, promote, promote)
		refused(alice, packet.GuildRankTooHigh, promote)
		refused(bob, packet.GuildRankTooHigh, &packet.DemoteInGuild{Player: "Alice"})
		refused(bob, packet.GuildRankTooLow, &packet.DemoteInGuild{Player: "Carol"})
		refused(alice, packet.GuildNotPermitted, &packet.LeaveGuild{})
		expectHeardBy(t, speaks(bob, packet.SendChat{Type: packet.ChatOfficer, Text: "hm"}, alice, bob, carol), "Alice Bob")
		expectHeardBy(t, speaks(carol, packet.SendChat{Type: packet.ChatOfficer, Text: "hm"}, alice, bob, carol), "")
		expectHeardBy(t, speaks(carol, packet.SendChat{Type: packet.ChatGuild, Language: packet.LanguageAddon, Text: "a\tb"}, alice, bob), "Alice Bob")

		const odd = `'); -- "é" \`
		alice.Do(&packet.SetGuildMotd{Text: odd}, &packet.SetGuildMotd{Text: "|Hbroken"}, &packet.SetGuildInfo{Text: "one\ntwo"},
			&packet.SetPublicNote{Player: "Carol", Note: odd}, &packet.SetPublicNote{Player: "Carol", Note: strings.Repeat("x", 32)},
			&packet.SetOfficerNote{Player: "Carol", Note: "shy"}, &packet.AddGuildRank{Name: "Alt"}, &packet.DemoteInGuild{Player: "Carol"},
			&packet.EditGuildRank{Rank: 5, Rights: 0x41, Name: "Quiet"}, &packet.SetGuildLeader{Player: "Bob"})
		refused(bob, packet.GuildRankInUse, &packet.DeleteGuildRank{})

		realm.Restart()
		alice, carol = realm.Player("Alice"), realm.Player("Carol")
		realmtest.Expect(carol, func(n *packet.GuildNews) bool { return n.Event == packet.GuildMotd && n.Words[0] == odd })
		expectRank(alice, 1, 1)
		expectRank(carol, 1, 5)
		expectHeardBy(t, speaks(carol, packet.SendChat{Type: packet.ChatGuild, Text: "hm"}, alice), "")
		for viewer, note := range map[*realmtest.Player]string{alice: "shy", carol: ""} {
			roster := realmtest.Ask[*packet.GuildRoster](viewer, &packet.GuildRosterQuery{})[0]
			if m := roster.Members[1]; roster.Info != "one\ntwo" || m.Name != "Carol" || m.Note != odd || m.OfficerNote != note || roster.Members[2].Online {
				t.Errorf("%s sees %+v", viewer.Name, roster)
			}
		}
		if found := realmtest.Ask[*packet.WhoList](alice, &packet.Who{MaxLevel: 100, Guild: "night", Races: 0xFF, Classes: 0xFF})[0]; found.Total != 2 {
			t.Errorf("/who finds %+v", found)
		}
		answers(realm, "guild log Night Watch", "Events of Night Watch: 5", "guild log limit=1 Night Watch", "Alice demoted Carol to rank 5")

		carol.Quit()
		carol = realm.Connect("Carol")
		list, err := carol.Characters(realm.Context())
		if realm.Must(err); list[0].GuildID != 1 {
			t.Errorf("the selection screen shows the guild %d", list[0].GuildID)
		}
		realm.Must(carol.Delete(realm.Context(), list[0].GUID))
		realmtest.Expect(alice, func(n *packet.GuildNews) bool { return n.Event == packet.GuildLeft && n.Words[0] == "Carol" })
		bob = realm.Player("Bob")
		bob.Do(&packet.RemoveFromGuild{Player: "Alice"}, &packet.LeaveGuild{})
		expectRank(alice, 0, 0)
		expectRank(bob, 0, 0)
		answers(realm, "guild list", "Guilds: 0")
	})
}

func TestStaffManageGuildsOverREST(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	alice := realm.Player("Alice")
	realm.Player("Bob").Quit()
	rest := realm.REST()
	events := rest.Events("types=guild")
	create := command.Args{"character": "Alice", "guild": "Éowyns Watch"}
	for range 2 {
		rest.WithKey("once").Post("/api/v1/guilds", create).Expect(http.StatusCreated).Has("rank", "0")
	}
	events.Next("guild.created").Has("data.leader", "Alice")
	events.Next("guild.joined")
	fails(realm, `guild create Bob "éOWYNS watch"`, command.Conflict, "has that name")
	fails(realm, `guild create Alice "Other"`, command.Conflict, "already in a guild")
	fails(realm, `guild create Bob "a  b"`, command.BadArgument, "single blanks")
	fails(realm, `guild invite Bob "Nobody"`, command.NotFound, "No guild")
	answers(realm, `guild rename "Éowyns Watch" "Day Watch"`, "is now Day Watch")
	events.Next("guild.renamed").Has("data.guild", "Day Watch")
	realmtest.Expect(alice, func(g *packet.GuildResponse) bool { return g.Name == "Day Watch" })

	const route = "/api/v1/guilds/Day%20Watch"
	rest.Post(route+"/members", command.Args{"character": "Bob"}).Expect(http.StatusCreated).Has("rank_name", "Initiate")
	events.Next("guild.joined").Has("data.name", "Bob")
	rest.Send(http.MethodPut, "/api/v1/characters/Bob/guild/rank", command.Args{"rank": 2}).Expect(http.StatusOK)
	events.Next("guild.rank_changed").Has("data.rank_name", "Veteran")
	fails(realm, "guild rank Bob 7", command.BadArgument, "lowest is 4")
	fails(realm, "guild rank Alice 1", command.Conflict, "leads the guild")
	rest.Get(route).Has("members.0.online", "true").Has("members.1.online", "false")
	rest.Get(route+"/log").Has("entries.0.event", "promoted")
	rest.Send(http.MethodDelete, "/api/v1/characters/Alice/guild", nil).Expect(http.StatusNoContent)
	expectRank(alice, 0, 0)
	rest.Get("/api/v1/guilds").Has("guilds.0.leader", "Bob").Has("guilds.0.members", "1")
	answers(realm, `on Alice guild invite "day watch"`, "Alice is Initiate")
	rest.Send(http.MethodDelete, route, nil).Expect(http.StatusNoContent)
	realmtest.Expect(alice, func(n *packet.GuildNews) bool { return n.Event == packet.GuildDisbanded })
	rest.Get(route).Expect(http.StatusNotFound)
}

func TestTheMutedWriteNothingForTheirGuild(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	alice := realm.Player("Alice")
	realm.Run(`guild create Alice "Watch"`)
	edits := []packet.Packet{
		&packet.SetGuildMotd{Text: "rude"}, &packet.SetGuildInfo{Text: "rude"}, &packet.SetPublicNote{Player: "Alice", Note: "rude"},
		&packet.SetOfficerNote{Player: "Alice", Note: "rude"}, &packet.EditGuildRank{Rank: 1, Name: "rude"}, &packet.AddGuildRank{Name: "rude"},
	}
	written := func() int {
		return realmtest.Stored[int](realm, store.Characters, `SELECT (motd = 'rude') + (info = 'rude') + (player_note = 'rude') + (officer_note = 'rude') +
			(SELECT COUNT(*) FROM guild_rank WHERE name = 'rude') FROM guild, guild_member`)
	}
	realm.Run("mute Alice 1 manners")
	for _, edit := range append(edits, &packet.BuyCharter{Name: "rude"}, &packet.RenameCharter{Name: "rude"}) {
		expectAnswer(alice, edit, packet.Notification{Text: "You can speak again in 1m0s."})
	}
	expectValue(t, "texts written while muted", written(), 0)
	realm.Run("unmute Alice")
	alice.Do(edits...)
	expectValue(t, "texts written after", written(), len(edits))
}
