package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

// answers runs commands that must succeed, each followed by something that its reply must contain.
func answers(realm *realmtest.Realm, linesAndParts ...string) {
	realm.T.Helper()
	for i := 0; i < len(linesAndParts); i += 2 {
		if reply := realm.Run(linesAndParts[i]); !strings.Contains(reply, linesAndParts[i+1]) {
			realm.T.Errorf("%s: got %q, want %q in it", linesAndParts[i], reply, linesAndParts[i+1])
		}
	}
}

// fails runs a command that must fail in a certain way.
func fails(realm *realmtest.Realm, line string, kind command.Kind, part string) {
	realm.T.Helper()
	if reply := realm.Try(line); reply.Failure == nil || reply.Failure.Kind != kind || !strings.Contains(reply.Text, part) {
		realm.T.Errorf("%s: got %+v, want %s with %q", line, reply, kind, part)
	}
}

func TestMessagesReachPlayers(t *testing.T) {
	realm := realmtest.Start(t)
	alice, bob := realm.Player("Alice"), realm.Player("Bob")
	answers(realm,
		"announce Restart in ten minutes", "2 players",
		"notify Look up", "2 players",
		"send message bob hello there", "Message sent to Bob: hello there",
		"server set motd One@Two", "One\nTwo",
		"server motd", "One\nTwo",
		`ban warn Bob "mind your language"`, "warning",
		`ban note Bob "seen near a bot"`, "note",
		"baninfo character Bob", "seen near a bot")
	realmtest.Expect(alice, func(n *packet.Notification) bool { return n.Text == "Look up" })
	realmtest.Expect(bob, func(m *packet.AreaTriggerMessage) bool { return m.Text == "hello there" })
	if !alice.Hears("Restart in ten minutes") || alice.Hears("hello there") || !bob.Hears("mind your language") || bob.Hears("near a bot") {
		t.Error("a message went astray")
	}
	bob.Quit()
	fails(realm, "send message Bob hi", command.NotFound, "Player not found!")
	fails(realm, "kick Bob", command.NotFound, "Player not found!")
	fails(realm, "announce "+strings.Repeat("x", 1001), command.BadArgument, "1000")
	if bob = realm.Player("Bob"); !bob.Hears("Two") || !bob.Hears("mind your language") {
		t.Error("the next login lacks the new message of the day, or the warning")
	}
}

func TestCountdownWarnsAndCanBeCancelled(t *testing.T) {
	realm := realmtest.Start(t)
	bob := realm.Player("Bob")
	due := func() (code int) {
		select {
		case code = <-realm.Countdown.Due():
			return code
		default:
			return -1
		}
	}
	fails(realm, "server shutdown cancel", command.Conflict, "No shutdown")
	answers(realm, "server shutdown 100", "1 Minute 40 Seconds")
	realm.Clock.Advance(75 * time.Second)
	answers(realm, "server shutdown cancel", "cancelled", "server idleshutdown 5 7", "nobody is connected")
	if realm.Clock.Advance(time.Minute); due() != -1 {
		t.Error("the server stopped though that was cancelled, and Bob is on")
	}
	answers(realm, "server restart 3s", "restart in 3 Seconds")
	if realm.Clock.Advance(3 * time.Second); due() != 2 {
		t.Error("a restart should exit with status 2")
	}

	bob.Do()
	var told []string
	for _, m := range client.Received[*packet.ServerMessage](bob.Client, 0) {
		told = append(told, string(rune('0'+m.Type))+":"+m.Text)
	}
	if got := strings.Join(told, ","); got != "1:100 seconds,1:60 seconds,1:30 seconds,4:,2:3 seconds,2:2 seconds,2:1 second" {
		t.Errorf("Bob was told %s", got)
	}

	realm.Run("server idleshutdown 5 7")
	bob.Quit()
	if realm.Clock.Advance(5 * time.Second); due() != 7 {
		t.Error("an idle shutdown should come once Bob has left")
	}
	if realm.Run("server exit"); due() != 0 {
		t.Error("server exit should be at once")
	}
}

func TestCharacterCommandsWorkOnlineAndOffline(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		realm := realmtest.Start(t, realmtest.On(engine))
		bob := realm.Player("Bob")
		answers(realm, ".char level Bob 10", "level of Bob to 10", "pinfo bob", "Bob (guid 1): level 10 Human Warrior\nIn Elwynn Forest",
			"account onlinelist", "|          2 |            BOB|                  Bob |       127.0.0.1 |   0|         0 |",
			"player list", "Bob: level 10", "saveall", "All players saved",
			"lookup player name O", "1 - Bob", "lookup player account bo", "1 - Bob", "lookup player ip 127.", "1 - Bob",
			"lookup player character Bob", "1 - Bob", "lookup account iponline 127.", "BOB", "account characters bob", "1 - Bob",
			"account set email bob bob@example.org", "", "lookup player email bob@", "1 - Bob")
		if up := realmtest.Expect[*packet.LevelUpInfo](bob); up.Level != 10 || realmtest.Stored[int](realm, store.Characters, `SELECT level FROM characters`) != 10 {
			t.Errorf("the level was not shown, or not stored before the reply: %+v", up)
		}

		bob.Quit()
		answers(realm, "character level Bob 20", "to 20", "pinfo Bob", "(offline): level 20", "character rename Bob", "must choose")
		bob = realm.Connect("Bob")
		guid := packet.PlayerGUID(1)
		if list, _ := bob.Characters(realm.Context()); list[0].Flags != packet.CharacterMustRename || bob.Enter(realm.Context(), guid) == nil {
			t.Errorf("Bob was not made to rename: %+v", list)
		}
		for _, c := range []struct {
			name string
			want packet.Result
		}{{"Bob", packet.CharCreateNameInUse}, {"robert", packet.ResultSuccess}, {"Again", packet.CharCreateError}} {
			if got := realmtest.Ask[*packet.CharRenameResult](bob, &packet.CharRename{GUID: guid, Name: c.name})[0]; got.Result != c.want {
				t.Errorf("renaming to %s: %+v", c.name, got)
			}
		}
		realm.Must(bob.Enter(realm.Context(), guid))
		if self := bob.Self(); self.Uint32(field.UnitLevel) != 20 || self.Uint32(field.PlayerTalentPoints) != 11 || self.Uint32(field.UnitHealth) != self.Uint32(field.UnitMaxHealth) {
			t.Errorf("Robert is %+v", self)
		}

		answers(realm, "character erase Robert", "Character erased: Robert")
		bob.ExpectDisconnect()
		fails(realm, "pinfo Robert", command.NotFound, "Player not found!")
		bob = realm.Player("Bob")
		answers(realm, "account delete bob", "Account deleted: BOB")
		bob.ExpectDisconnect()
		if left := realmtest.Stored[int](realm, store.Characters, `SELECT COUNT(*) FROM characters`); left != 0 {
			t.Errorf("%d characters are left", left)
		}
	})
}

func TestDeletedCharactersCanBeRestoredUntilTheyExpire(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		realm := realmtest.Start(t, realmtest.On(engine), realmtest.Set("CharDelete.Method=1", "InstantLogout=0"))
		discard := func(name string) {
			p := realm.Player(name)
			realm.Must(p.Logout(realm.Context()))
			realm.Must(p.Delete(realm.Context(), p.GUID))
			p.Quit()
		}
		discard("Bob")
		realm.Player("Bob").Quit() // the name is free again
		answers(realm, "character deleted list name bo", "1 - Bob", "character deleted list account bob", "deleted 2026-03-02")
		answers(realm, "character deleted list account", "1 - Bob", "character deleted list account bo", "1 - Bob", "character deleted list account 2", "1 - Bob",
			"character deleted list account 1", "No character", "character deleted list account adm", "No character")
		fails(realm, "character deleted restore Bob", command.Conflict, "name is in use")
		answers(realm, "character deleted restore 1 Robert", "Restored Robert", "account characters bob", "1 - Robert")
		if items := realmtest.Stored[int](realm, store.Characters, `SELECT COUNT(*) FROM character_inventory WHERE guid = 1`); items != 5 {
			t.Errorf("Robert came back with %d items", items)
		}

		discard("Carl")
		discard("Dara")
		answers(realm, "character deleted delete Carl", "erased: Carl", "character deleted old", "nothing", "character deleted old 0", "erased: Dara")
		discard("Erik")
		realm.Exec(store.Characters, `UPDATE characters SET deleted_time = deleted_time - 31 * 86400 WHERE account = 0`)
		realm.Restart()
		answers(realm, "character deleted list name", "No character")
	})
}

func TestAccountThatCannotBeDeletedLosesNoCharacter(t *testing.T) {
	realm := realmtest.Start(t)
	realm.Player("Bob").Quit()
	leader, err := realm.Connect("Bob").Create(realm.Context(), packet.CharCreate{Name: "Leader", Race: uint8(content.Human), Class: uint8(content.Warrior)})
	realm.Must(err)
	realm.Exec(store.Characters, `INSERT INTO guild (guild_id, name, leader_guid, info) VALUES (1, 'Watch', ?, '')`, leader.GUID.Low())
	fails(realm, "account delete bob", command.Conflict, "leads a guild")
	answers(realm, "account characters bob", "Bob")
}

func TestMissingArgumentAfterANameIsCalledMissing(t *testing.T) {
	realm := realmtest.Start(t)
	for line, want := range map[string]string{
		"mute Bob": "CHARACTER, then MINUTES is missing", "account set gmlevel bob": "then LEVEL is missing",
		"mute 9999999": "5256000.\nUsage: mute",
	} {
		fails(realm, line, command.BadArgument, want)
	}
}

func TestBansByCharacterAndByAddress(t *testing.T) {
	realm := realmtest.Start(t)
	gm, bob := realm.Player("Alice", realmtest.Staff(account.GameMaster)), realm.Player("Bob")
	realm.Player("Carl", realmtest.Staff(account.GameMaster))
	realm.Player("Dara")
	for _, line := range []string{".ban character Carl 1h x", ".kick Carl", ".mute Carl 5", ".on Carl tele Deathknell"} {
		if answer := gm.Type(line); !strings.Contains(answer, "level") {
			t.Errorf("%s, on an equal: %s", line, answer)
		}
	}
	gm.Type(`.ban character Bob 1h "gold selling"`)
	bob.ExpectDisconnect()
	answers(realm, "banlist character ob", "BOB: banned", "banlist character zz", "No banned", "unban character Bob", "unbanned",
		"character level Dara 11", "11", "character level Dara", "to 11", "ban allip 127.0.0.1 bots", "Banned for ever: [BOB]")
	fails(realm, "ban allip 12 bots", command.NotFound, "No account")
	fails(realm, "ban allip 0.0 bots", command.BadArgument, "first numbers")
	for _, prefix := range []string{"127.0.0", "127.0.", "127"} {
		answers(realm, "ban allip "+prefix, "Banned for ever: [BOB]")
	}
	answers(realm, "mute Dara 5", "muted until", "mute Dara 0", "not muted")
}

func TestGMModesEndWithTheRank(t *testing.T) {
	realm := realmtest.Start(t)
	gm, bob := realm.Player("Alice", realmtest.Staff(account.GameMaster)), realm.Player("Bob")
	gm.Type(".gm on")
	gm.Type(".gm chat on")
	say(gm, packet.ChatSay, "Greetings")
	realmtest.Expect(bob, func(c *packet.Chat) bool { return c.Tag == packet.TagGM && c.Language == packet.LanguageUniversal })
	gm.Do(&packet.SetSelection{Target: bob.GUID})
	gm.Type(".gm setview")
	gm.Type(".gm fly on")
	realmtest.Expect(bob, func(m *packet.MoveRelay) bool { return m.Mover == bob.GUID && m.Info.Flags&packet.MoveFlying != 0 })
	if listed := bob.Type(".gm ingame"); !strings.Contains(listed, "Alice") || gm.Self().GUIDAt(field.PlayerFarsight) != bob.GUID {
		t.Error(listed)
	}
	fails(realm, "on Bob gm on", command.Conflict, "only for staff")

	answers(realm, "on Alice gm visible 1", "is off", "on Alice gm visible 0", "is on", "on Alice gm visible 3", "is off", "on Alice gm visible on", "is on")
	gm.Type(".gm visible off")
	gm.Quit()
	gm = realm.Player("Alice")
	if sees(bob, gm) || strings.Contains(bob.Type(".gm ingame"), "Alice") || !strings.Contains(gm.Type(".gm"), "is on") {
		t.Error("Alice should come back invisible and in GM mode")
	}
	realm.Run("account set gmlevel Alice 0")
	if gm.Do(); !sees(bob, gm) || gm.Self().Uint32(field.UnitFactionTemplate) != 1 {
		t.Error("a demotion should end both")
	}
}

func TestServerSettingsChangeWhileItRuns(t *testing.T) {
	realm := realmtest.Start(t)
	bob := realm.Player("Bob")
	realm.Clock.Advance(81 * time.Second)
	answers(realm, "ser inf", "Players online: 1 (0 queued). Max online: 1 (0 queued).\nServer uptime: 1 Minute 21 Seconds.",
		"server plimit 500", "amount 500", "server plimit gamemaster", "Game Master")
	bob.ExpectDisconnect()
	if _, err := realm.TryConnect("Bob", realmtest.Password); refusal(err) != packet.AuthUnavailable {
		t.Errorf("a player, with the realm closed to players: %v", err)
	}
	answers(realm, "server plimit reset", "amount 0", "server log level 4", "Console log level: 4. File log level: 2", "server log filter sessions on", "sessions = on")
	logsLeaving := func() bool {
		before := len(realm.Log.String())
		realm.Player("Bob").Quit()
		return strings.Contains(realm.Log.String()[before:], "a client has gone")
	}
	filtered := logsLeaving()
	if realm.Run("server log filter all off"); filtered || !logsLeaving() {
		t.Error("the filter should decide whether a debug line is logged")
	}

	realm.Exec(store.Characters, `INSERT INTO guild (guild_id, name, leader_guid, info) VALUES (1, 'Night Watch', 1, '')`)
	realm.Exec(store.Characters, `INSERT INTO guild_member (guild_id, guid) VALUES (1, 1)`)
	answers(realm, `lookup guild "night watch"`, "led by Bob, has 1 members", "lookup item practice limit=1", "These are 1 of 2")
	fails(realm, "character erase Bob", command.Conflict, "leads a guild")
}
