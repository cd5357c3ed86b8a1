package e2e

import (
	"errors"
	"io"
	"math"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/world"
)

var northshire = content.Location{Position: content.Position{X: -8949.95, Y: -132.493, Z: 83.5312}}

// north returns the point some yards north of where humans start.
func north(yards float32) packet.Vec3 {
	return packet.Vec3{X: northshire.X + yards, Y: northshire.Y, Z: northshire.Z}
}

func sees(viewer, other *realmtest.Player) bool {
	viewer.Do()
	_, inSight := viewer.Object(other.GUID)
	return inSight
}

func walk(p *realmtest.Player, to packet.Vec3) {
	// The steps arrive all at once, as after a stall, so their time must have passed.
	yards := world.FromWire(p.Self().Position).Distance(content.Position{X: to.X, Y: to.Y, Z: to.Z})
	p.Realm.Clock.Advance(time.Duration(yards / 7 * float32(time.Second)))
	p.Realm.Must(p.WalkTo(to))
	p.Do()
}

func refusal(err error) packet.Result {
	if refused, ok := errors.AsType[*client.RefusedError](err); ok {
		return refused.Result
	}
	return packet.ResultSuccess
}

func TestEveryRaceAndClassStartsAtHomeDressedAndInCompany(t *testing.T) {
	realm := realmtest.Start(t)
	realm.Account("Tester", account.Moderator)
	tester, made := realm.Connect("Tester"), 0
	for breed, start := range realm.World.Content().Starts {
		c, err := tester.Create(realm.Context(), packet.CharCreate{Name: "novice", Race: uint8(breed.Race), Class: uint8(breed.Class)})
		realm.Must(err)
		realm.Must(tester.Enter(realm.Context(), c.GUID))
		realm.Must(tester.Say("Hello from a " + breed.Race.String() + " " + breed.Class.String()))
		self, creatures := tester.Self(), tester.Objects(field.TypeUnit)
		if !tester.Hears(breed.Race.String()+" "+breed.Class.String()) || c.Name != "Novice" || c.Equipment[world.SlotMainHand].DisplayID == 0 ||
			tester.Map() != start.Map || self.Position != world.Wire(start.Position) || len(creatures) < 3 ||
			self.Uint32(field.UnitHealth) < 30 || self.Uint32(field.UnitDisplayID) != breed.Race.Info().Display[0] {
			t.Errorf("%v: %+v at %+v among %d creatures", breed, c, self.Position, len(creatures))
		}
		if described, err := tester.QueryCreature(realm.Context(), creatures[0].Entry()); err != nil || described.Name == "" {
			t.Errorf("%v: a creature is described as %+v, %v", breed, described, err)
		}
		realm.Must(tester.Logout(realm.Context()))
		realm.Must(tester.Delete(realm.Context(), c.GUID))
		made++
	}
	if left := realmtest.Stored[int](realm, store.Characters, `SELECT (SELECT COUNT(*) FROM item_instance) + (SELECT COUNT(*) FROM character_skills)`); made != 40 || left != 0 {
		t.Errorf("made %d characters, which left %d rows behind", made, left)
	}
}

func TestCreationIsChecked(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		realm := realmtest.Start(t, realmtest.On(engine), realmtest.Set("CharactersPerRealm=3"))
		alice := realm.Player("Alice")
		realm.Account("Bob", 0)
		bob := realm.Connect("Bob")
		for _, c := range []struct {
			name                string
			race, class, gender uint8
			want                packet.Result
		}{
			{"ALICE", 1, 1, 0, packet.CharCreateNameInUse},
			{"", 1, 1, 0, packet.CharNameNoName},
			{"B", 1, 1, 0, packet.CharNameTooShort},
			{"Bartholomewxy", 1, 1, 0, packet.CharNameTooLong},
			{"Bob'--", 1, 1, 0, packet.CharNameInvalidCharacter},
			{"Bo\xffb", 1, 1, 0, packet.CharNameInvalidCharacter},
			{"Bоb", 1, 1, 0, packet.CharNameMixedLanguages}, // with a Cyrillic о
			{"Bob", 1, 7, 0, packet.CharCreateFailed},
			{"Bob", 9, 1, 0, packet.CharCreateFailed},
			{"Bob", 1, 1, 2, packet.CharCreateFailed},
			{"Álice", 1, 1, 0, packet.ResultSuccess},
			{"áLICE", 1, 1, 0, packet.CharCreateNameInUse},
			{"Grok", 2, 1, 0, packet.CharCreatePvPTeamsViolation},
			{"Борис", 1, 1, 0, packet.ResultSuccess},
			{"Third", 3, 1, 1, packet.ResultSuccess},
			{"Fourth", 3, 1, 1, packet.CharCreateServerLimit},
		} {
			_, err := bob.Create(realm.Context(), packet.CharCreate{Name: c.name, Race: c.race, Class: c.class, Gender: c.gender})
			if got := refusal(err); got != c.want || c.want == packet.ResultSuccess && err != nil {
				t.Errorf("%+v: got %v", c, err)
			}
		}
		if count := realmtest.Stored[int](realm, store.Realmd, `SELECT MAX(numchars) FROM realmcharacters`); count != 3 {
			t.Errorf("the realm list would show %d characters", count)
		}

		alice.Quit()
		if got := refusal(bob.Enter(realm.Context(), alice.GUID)); got != packet.CharLoginNoCharacter {
			t.Errorf("entering as another's character: %v", got)
		}
		if got := refusal(bob.Delete(realm.Context(), alice.GUID)); got != packet.CharDeleteFailed {
			t.Errorf("deleting another's character: %v", got)
		}
	})
}

func TestPlayersSeeEachOtherComeMoveAndGo(t *testing.T) {
	realm := realmtest.Start(t, realmtest.Set("StartPlayerMoney=77"))
	alice, bob := realm.Player("Alice"), realm.Player("Bob")
	walk(bob, north(20))
	alice.Do()
	seen, _ := alice.Object(bob.GUID)
	if seen.Position.X != north(20).X || seen.Uint32(field.UnitHealth) != 100 || !seen.Has(field.PlayerVisibleItems+15*field.VisibleItemStride+field.VisibleItemEntry) {
		t.Errorf("Alice sees %+v", seen)
	}
	for _, private := range []field.Index{field.PlayerCoinage, field.PlayerNextLevelXP, field.UnitStats, field.PlayerSkills, field.PlayerPackSlots} {
		if seen.Has(private) || !bob.Self().Has(private) {
			t.Errorf("field %d should go to Bob alone", private)
		}
	}
	if own := client.Received[*packet.MoveRelay](bob.Client, 0); len(own) > 0 {
		t.Errorf("Bob was sent his own steps: %+v", own)
	}

	walk(bob, north(130))
	if sees(alice, bob) || sees(bob, alice) || len(bob.Objects(field.TypeUnit)) > 0 {
		t.Error("they still see each other, or the camp, from 130 yards")
	}
	walk(bob, north(90))
	if !sees(alice, bob) || !sees(bob, alice) {
		t.Error("they don't see each other from 90 yards")
	}
	bob.Quit()
	realmtest.Expect(alice, func(p *packet.DestroyObject) bool { return p.GUID == bob.GUID })
}

func TestMovesThatWouldHarmOtherClientsAreNotRelayed(t *testing.T) {
	realm := realmtest.Start(t)
	alice, bob := realm.Player("Alice"), realm.Player("Bob")
	here, mark := world.Wire(northshire.Position), alice.Mark()
	for _, x := range []float32{float32(math.NaN()), 1e9} {
		bob.Do(&packet.Move{Op: packet.MsgMoveHeartbeat, Info: packet.MoveInfo{Position: packet.Position{X: x}}})
	}
	bob.Do(
		&packet.Move{Op: packet.CMsgMoveFallReset, Info: packet.MoveInfo{Position: here}},
		&packet.Move{Op: packet.MsgMoveStartForward, Info: packet.MoveInfo{Position: here, Flags: packet.MoveForward | packet.MoveRooted | packet.MoveOnSpline}},
	)
	alice.Do()
	relayed := client.Received(alice.Client, mark, func(m *packet.MoveRelay) bool { return m.Op != packet.MsgMoveTeleport || m.Info.Position != here })
	if len(relayed) != 1 || relayed[0].Info.Flags != packet.MoveForward {
		t.Errorf("Alice was sent %+v", relayed)
	}
}

func TestTeleportsNearAndFar(t *testing.T) {
	realm := realmtest.Start(t)
	alice, bob := realm.Player("Alice", realmtest.Staff(account.GameMaster)), realm.Player("Bob")
	grok := realm.Player("Grok", realmtest.As(content.Orc, content.Warrior))

	alice.Do(&packet.SetSelection{Target: bob.GUID}) // go moves the GM, whoever is selected
	alice.Type(".go xyz -8939 -132 83.5")
	realmtest.Expect(bob, func(m *packet.MoveRelay) bool {
		return m.Op == packet.MsgMoveTeleport && m.Mover == alice.GUID && m.Info.Position.X == -8939
	})

	alice.Type(".tele valley")
	if alice.Map() != 1 || sees(bob, alice) || !sees(grok, alice) || !sees(alice, grok) || len(alice.Objects(field.TypeItem)) != 5 {
		t.Errorf("Alice is on map %d with %d items", alice.Map(), len(alice.Objects(field.TypeItem)))
	}
	for line, want := range map[string]string{".go xyz 0 0 0 77": "no map 77", ".go xyz 99999 0 0": "off the map", ".tele Northshore": "did you mean Northshire"} {
		if answer := alice.Type(line); !strings.Contains(answer, want) {
			t.Errorf("%s: %s", line, answer)
		}
	}

	// A second teleport may be ordered while the client still shows the first one's loading screen.
	for _, place := range []string{"Northshire", "Shadowglen", "Deathknell"} {
		realm.Run("tele name Alice " + place)
	}
	alice.Do()
	if at := alice.Self().Position; alice.Map() != 0 || at.X != 1676.35 {
		t.Errorf("Alice ended at %+v on map %d", at, alice.Map())
	}

	bob.Quit()
	realm.Run("tele name bob CampNarache")
	if bob = realm.Player("Bob"); bob.Map() != 1 || bob.Self().Position.X != -2917.58 {
		t.Errorf("Bob logged in at %+v", bob.Self().Position)
	}
}

func TestLogoutTakesTwentySecondsAndCanBeCancelled(t *testing.T) {
	realm := realmtest.Start(t)
	alice, bob := realm.Player("Alice"), realm.Player("Bob")
	if instant, err := bob.RequestLogout(realm.Context()); instant || err != nil {
		t.Fatal(instant, err)
	}
	realmtest.Expect(alice, func(m *packet.MoveRelay) bool { return m.Op == packet.MsgMoveRoot })
	realm.Clock.Advance(19 * time.Second)
	bob.Do(&packet.LogoutCancel{})
	realm.Clock.Advance(time.Minute)
	if !sees(alice, bob) || bob.Self().Uint32(field.UnitFlags)&world.UnitStunned != 0 {
		t.Fatal("Bob did not get to stay")
	}

	bob.Do(&packet.LogoutRequest{})
	realm.Clock.Advance(20 * time.Second)
	realmtest.Expect[*packet.LogoutComplete](bob)
	bob.Do(&packet.CancelTrade{}, &packet.CancelTrade{}) // as the real client does
	if list, err := bob.Characters(realm.Context()); err != nil || len(list) != 1 || sees(alice, bob) {
		t.Fatal(list, err)
	}
	realm.Must(bob.Enter(realm.Context(), bob.GUID))
	if played := realmtest.Ask[*packet.PlayedTime](bob, &packet.PlayedTimeQuery{}); played[0].Total != 99 {
		t.Errorf("Bob has played %+v", played[0])
	}
}

func TestCharactersAreSavedOnATimerAndAtAStop(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		realm := realmtest.Start(t, realmtest.On(engine))
		bob := realm.Player("Bob")
		realm.Exec(store.Characters, `UPDATE characters SET honor_rank_points = 5`) // a column that the game leaves as it is
		walk(bob, north(10))
		realm.Clock.Advance(5 * time.Second)
		realm.Eventually("the position is stored", func() bool {
			return realmtest.Stored[float32](realm, store.Characters, `SELECT position_x FROM characters`) == north(10).X
		})

		walk(bob, north(30))
		bob.Do(&packet.TutorialFlag{Bit: 33}, &packet.SetActionButton{Slot: 5, Button: 78}, &packet.ToggleHelm{},
			&packet.UpdateAccountData{Type: packet.CharacterMacros, Data: []byte("MACRO 1\x00\xff")})
		realm.Restart()
		if stored := realmtest.Stored[int](realm, store.Characters, `SELECT honor_rank_points + online FROM characters`); stored != 5 {
			t.Errorf("honor_rank_points + online = %d", stored)
		}
		bob = realm.Player("Bob")
		macros := realmtest.Ask[*packet.AccountData](bob, &packet.RequestAccountData{Type: packet.CharacterMacros})
		if bob.Self().Position.X != north(30).X || bob.Self().Uint32(field.PlayerFlags) != world.PlayerHideHelm ||
			realmtest.Expect[*packet.TutorialFlags](bob).Seen[1] != 2 || realmtest.Expect[*packet.ActionButtons](bob).Buttons[5] != 78 ||
			string(macros[0].Data) != "MACRO 1\x00\xff" || len(client.Received[*packet.TriggerCinematic](bob.Client, 0)) > 0 {
			t.Errorf("Bob came back as %+v", bob.Self())
		}
	})
}

func TestSecondLoginDisplacesTheFirst(t *testing.T) {
	realm := realmtest.Start(t)
	first := realm.Player("Bob")
	walk(first, north(15))
	second := realm.Player("Bob")
	first.ExpectDisconnect()
	if second.Self().Position.X != north(15).X || realm.Sessions.Census().Online != 1 {
		t.Errorf("Bob is at %+v, and the census is %+v", second.Self().Position, realm.Sessions.Census())
	}
}

func TestWorldPortRefusesWrongProofsAndHTTP(t *testing.T) {
	realm := realmtest.Start(t)
	realm.Account("Bob", 0)
	session, err := client.Logon(realm.Context(), realm.Address(app.LogonPort), "Bob", realmtest.Password, client.LogonOptions{})
	realm.Must(err)
	forged := *session
	forged.Key[0]++
	if c, err := client.Connect(realm.Context(), session.Realms[0].Address, &forged, client.Options{}); err == nil {
		c.Close()
		t.Error("a wrong session key got in")
	}
	realm.Run("ban account Bob 1h test")
	if _, err := client.Connect(realm.Context(), session.Realms[0].Address, session, client.Options{}); refusal(err) != packet.AuthBanned {
		t.Errorf("an account banned after its logon: %v", err)
	}

	socket, err := net.Dial("tcp", realm.Address(app.WorldPort))
	realm.Must(err)
	defer socket.Close()
	_, err = io.WriteString(socket, "POST / HTTP/1.1\r\n\r\n")
	realm.Must(err)
	if _, _ = io.Copy(io.Discard, socket); !strings.Contains(realm.Log.String(), "SOAP") {
		t.Errorf("the log does not name the SOAP port:\n%s", realm.Log)
	}
}

func TestPlayersOverTheLimitQueue(t *testing.T) {
	realm := realmtest.Start(t, realmtest.Set("PlayerLimit=1"))
	alice := realm.Player("Alice")
	realm.Account("Bob", 0)
	admitted := make(chan error)
	go func() {
		_, err := realm.TryConnect("Bob", realmtest.Password)
		admitted <- err
	}()
	realm.Eventually("Bob is queued", func() bool { return realm.Sessions.Census().Queued == 1 })
	if info := realm.Run("server info"); !strings.Contains(info, "Players online: 1 (1 queued). Max online: 1 (1 queued).") {
		t.Error(info)
	}
	alice.Drop()
	realm.Must(<-admitted)
	realm.Player("Carl", realmtest.Staff(account.Moderator)) // staff never wait
}

func TestBansAndNewPasswordsEndGameSessions(t *testing.T) {
	realm := realmtest.Start(t)
	for _, line := range []string{"ban account Bob 1h test", "account set password Bob " + realmtest.Password + " " + realmtest.Password, "ban ip 127.0.0.1 1h test"} {
		bob := realm.Player("Bob")
		realm.Run(line)
		bob.ExpectDisconnect()
		realm.Run("unban account Bob")
	}
	realm.Run("unban ip 127.0.0.1")

	bob := realm.Player("Bob")
	if answer := bob.Type(".account password " + realmtest.Password + " NEWPASS NEWPASS"); !strings.Contains(answer, "The password was changed") {
		t.Error(answer)
	}
	realm.Clock.Advance(5 * time.Second)
	bob.Do() // his own change leaves him connected
	realm.Exec(store.Realmd, `INSERT INTO account_banned (id, bandate, unbandate, bannedby, banreason)
		SELECT id, 1, 1, 'site', 'test' FROM account WHERE username = 'BOB'`)
	realm.Clock.Advance(5 * time.Second)
	bob.ExpectDisconnect()
}
