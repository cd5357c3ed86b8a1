package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/loot"
	"github.com/castellan-server/castellan/core/rules/object"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// The objects that furnish puts where humans start. Each one's entry is its spawn's guid too.
const (
	aDoor = 5000 + iota
	aLever
	aLeversTrap
	aGuardedDoor
	aFarDoor
	aChest
	aCrate
	aVein
	aGong
	aQuestGong
	aWell
	aFire
	aSnare
	linenTable = 7000
	inSeconds  = 1 << 16
)

func furnish(t *testing.T) (*realmtest.Realm, *realmtest.Buffer) {
	realm, cast := realmtest.Start(t), new(realmtest.Buffer)
	for id, o := range map[int]struct {
		kind  content.ObjectType
		north float32
		data  map[int]int
	}{
		aDoor:        {content.ObjectDoor, 1, map[int]int{2: 3 * inSeconds}},
		aLever:       {content.ObjectButton, 1, map[int]int{3: aLeversTrap}},
		aLeversTrap:  {content.ObjectTrap, 1, map[int]int{3: 101, 8: 1}},
		aGuardedDoor: {content.ObjectDoor, 1, nil},
		aFarDoor:     {content.ObjectDoor, 20, nil},
		aChest:       {content.ObjectChest, 1, map[int]int{1: linenTable, 3: 1}},
		aCrate:       {content.ObjectChest, 1, map[int]int{1: linenTable, 2: 10}},
		aVein:        {content.ObjectChest, 1, map[int]int{0: 38, 1: linenTable, 3: 1, 4: 2, 5: 4}},
		aGong:        {content.ObjectGoober, 1, map[int]int{3: 2 * inSeconds, 7: 5, 10: 102}},
		aQuestGong:   {content.ObjectGoober, 1, map[int]int{1: 77, 5: 1, 10: 103}},
		aWell:        {content.ObjectSpellCaster, 1, map[int]int{0: 104, 1: 2}},
		aFire:        {content.ObjectTrap, 15, map[int]int{2: 2, 3: 105, 4: 3, 5: 5}},
		aSnare:       {content.ObjectTrap, 500, map[int]int{2: 6, 3: 106, 4: 1, 7: 2}},
	} {
		realm.Exec(store.World, `INSERT INTO gameobject_template (entry, type, name, size, mingold, maxgold) VALUES (?, ?, 'Thing', 1, 9, 9)`, id, o.kind)
		for column, value := range o.data {
			realm.Exec(store.World, fmt.Sprintf(`UPDATE gameobject_template SET data%d = ? WHERE entry = ?`, column), value, id)
		}
		realm.Exec(store.World, `INSERT INTO gameobject (guid, id, map, position_x, position_y, position_z, state, animprogress, spawntimesecsmin, spawntimesecsmax)
			VALUES (?, ?, 0, ?, ?, ?, 1, 100, 60, 60)`, id, id, northshire.X+o.north, northshire.Y, northshire.Z)
	}
	realm.Exec(store.World, `INSERT INTO gameobject_loot_template (entry, item, ChanceOrQuestChance) VALUES (?, ?, 100)`, linenTable, linenCloth)
	realm.Exec(store.World, `INSERT INTO gameobject_requirement (guid, reqType, reqGuid) VALUES (?, 1, ?)`, aGuardedDoor, aLever)
	realm.Exec(store.World, `INSERT INTO quest_template (entry, Method) VALUES (77, 2)`)
	realm.Restart()
	event.On(realm.Bus, func(e object.Casts) { fmt.Fprintf(cast, "%d@%s ", e.Spell, e.Target.DisplayName()) })
	return realm, cast
}

func thing(id uint32) packet.GUID { return packet.GameObjectGUID(id, id) }

func click(p *realmtest.Player, id uint32) { p.Do(&packet.UseObject{Object: thing(id)}) }

func stateOf(p *realmtest.Player, id uint32) string {
	if o := seen(p, thing(id)); o.GUID != 0 {
		return [...]string{"open", "shut"}[o.Uint32(field.GameObjectState)]
	}
	return "gone"
}

func expectState(p *realmtest.Player, id uint32, want string) {
	p.Realm.T.Helper()
	if got := stateOf(p, id); got != want {
		p.Realm.T.Errorf("object %d is %s, not %s", id, got, want)
	}
}

func expectCasts(p *realmtest.Player, cast *realmtest.Buffer, want string) {
	p.Realm.T.Helper()
	if p.Do(); strings.TrimSpace(cast.String()) != want {
		p.Realm.T.Errorf("objects have cast %q, not %q", cast, want)
	}
}

func TestDoorsButtonsAndGoobers(t *testing.T) {
	t.Parallel()
	realm, cast := furnish(t)
	ann, bob := realm.Player("Ann"), realm.Player("Bob")
	for _, id := range []uint32{aDoor, aDoor, aFarDoor, aGuardedDoor, aLeversTrap} {
		click(ann, id)
	}
	expectState(bob, aDoor, "open")
	expectState(bob, aFarDoor, "shut")
	expectState(bob, aGuardedDoor, "shut")
	expectState(bob, aLeversTrap, "gone") // it is the server's alone
	pass(ann, 3*time.Second)
	expectState(bob, aDoor, "shut")
	click(ann, aLever)
	click(ann, aGuardedDoor)
	pass(ann, time.Minute)
	expectState(bob, aGuardedDoor, "open")
	expectCasts(ann, cast, "101@Ann")

	expectAnswer(ann, &packet.UseObject{Object: thing(aGong)}, packet.ObjectPages{Object: thing(aGong)})
	click(bob, aGong) // it is in use
	pass(ann, 2*time.Second)
	expectState(bob, aGong, "shut")
	event.On(realm.Bus, func(e object.Guarded) { *e.Allowed = e.Quest == 77 && e.Player.Name == "Bob" })
	click(ann, aQuestGong)
	click(bob, aQuestGong)
	pass(ann, time.Second)
	expectState(ann, aQuestGong, "gone")
	for range 3 {
		click(ann, aWell)
	}
	expectState(bob, aWell, "gone")
	expectCasts(ann, cast, "101@Ann 102@Ann 103@Bob 104@Ann 104@Ann")
}

func TestTrapsSpring(t *testing.T) {
	t.Parallel()
	realm, cast := furnish(t)
	ann := realm.Player("Ann")
	walk(ann, north(10))
	expectCasts(ann, cast, "")
	walk(ann, north(15))
	pass(ann, 4*time.Second)
	expectCasts(ann, cast, "105@Ann")
	pass(ann, 7*time.Second) // she stands still in it
	expectCasts(ann, cast, "105@Ann 105@Ann 105@Ann")
	expectState(ann, aFire, "gone")

	// One that she lays spares her, and catches what she fights once it is armed.
	walk(ann, north(0))
	beast := forager(ann)
	face(ann, beast)
	ann.Do(&packet.StartAttack{Victim: beast})
	ann.Stage(func(tx *world.Tx, p *world.Player) {
		object.Arm(tx, spawn.SummonObject(tx, tx.Content().ObjectTemplates[aSnare], p.Position(), 0, func(g *world.GameObject) {
			g.SetGUID(field.GameObjectCreatedBy, p.GUID)
		}))
	})
	pass(ann, time.Second)
	expectCasts(ann, cast, "105@Ann 105@Ann 105@Ann")
	pass(ann, 9*time.Second)
	expectCasts(ann, cast, "105@Ann 105@Ann 105@Ann 106@Stray Forager")
}

func takeAll(p *realmtest.Player, source packet.GUID) {
	p.Do(&packet.TakeLoot{}, &packet.TakeLootMoney{}, &packet.ReleaseLoot{Source: source})
}

func TestChestsEmptyAndFill(t *testing.T) {
	t.Parallel()
	realm, _ := furnish(t)
	ann, bob := realm.Player("Ann"), realm.Player("Bob")
	click(ann, aChest)
	expectState(bob, aChest, "open")
	ann.Do(&packet.TakeLootMoney{})
	ann.Quit()
	expectState(bob, aChest, "shut")
	click(bob, aChest)
	takeAll(bob, thing(aChest))
	bob.ExpectOwns(0, linenCloth, 1)
	expectState(bob, aChest, "gone")
	pass(bob, time.Minute)
	expectState(bob, aChest, "shut")

	for _, wait := range []time.Duration{0, 9 * time.Second, time.Second} { // the second try is too early
		pass(bob, wait)
		click(bob, aCrate)
		takeAll(bob, thing(aCrate))
	}
	bob.ExpectOwns(18, linenCloth, 3)

	if windows := realmtest.Ask[*packet.LootWindow](bob, &packet.UseObject{Object: thing(aVein)}); len(windows) != 0 {
		t.Error("a vein opens with no spell")
	}
	var yields []int
	for range 12 {
		count := 0
		for ; count < 9 && stateOf(bob, aVein) != "gone"; count++ {
			bob.Stage(func(tx *world.Tx, p *world.Player) { object.Open(tx, p, tx.Object(thing(aVein)).AsGameObject()) })
			takeAll(bob, thing(aVein))
		}
		yields = append(yields, count)
		pass(bob, time.Minute)
	}
	if slices.Min(yields) != 2 || slices.Max(yields) != 4 {
		t.Errorf("veins of 2 to 4 yields gave %v", yields)
	}
}

func TestLootThatIsOnePlayersAlone(t *testing.T) {
	t.Parallel()
	realm, _ := furnish(t)
	ann := realm.Player("Ann")
	draw := func(source packet.GUID, kind uint8) {
		ann.Stage(func(tx *world.Tx, p *world.Player) {
			loot.Draw(tx, p, source, tx.Content().ObjectLoot[linenTable], loot.Purse{}, kind)
		})
	}
	draw(thing(aFarDoor), packet.FishingLoot)
	realmtest.Expect(ann, func(w *packet.LootWindow) bool { return w.Kind == packet.FishingLoot && len(w.Items) == 1 })
	takeAll(ann, thing(aFarDoor))
	ann.ExpectOwns(0, linenCloth, 1)

	sword := shownAt(ann, own(world.SlotMainHand)).GUID
	for range 2 { // the second time, she has no sword to give
		draw(sword, packet.DisenchantLoot)
		ann.Do(&packet.ReleaseLoot{Source: sword})
	}
	if ann.ExpectOwns(0, linenCloth, 2); seen(ann, sword).GUID != 0 {
		t.Error("she still has the sword")
	}
}

// playObjects plays the recorded scene with a bench, a book and a chest.
func playObjects(realm *realmtest.Realm) {
	t, recorded := realm.T, realmtest.Recorded(realm.T, "gameobject").From("CMSG_MESSAGECHAT")
	carl := realm.Player("Carl")
	replay := func(scene realmtest.Scene) realmtest.Scene {
		start := len(realm.Scene())
		for _, line := range scene {
			if line.Direction != "client" || line.Name == "MSG_MOVE_TELEPORT_ACK" {
				continue
			}
			if chat, ok := realmtest.Decode(t, line).(*packet.SendChat); !ok {
				carl.Do(realmtest.Decode(t, line))
			} else if strings.HasPrefix(chat.Text, ".go ") {
				realm.Run("on Carl " + chat.Text[1:])
				carl.Do()
			}
		}
		return realm.Scene()[start:]
	}
	seated := recorded.Before("CMSG_SET_SELECTION")
	ours := replay(seated)
	realmtest.ExpectSame(t, ours, seated, "Carl", append([]string{"SMSG_UPDATE_OBJECT", "SMSG_EXPLORATION_EXPERIENCE", "SMSG_LOG_XPGAIN", "SMSG_MESSAGECHAT"}, unbuilt...)...)
	seat := func(s realmtest.Scene) content.Position {
		return world.FromWire(realmtest.Decode(t, s.From("SMSG_STANDSTATE_UPDATE").From("MSG_MOVE_TELEPORT_ACK")[0]).(*packet.Teleport).Info.Position)
	}
	if seat(ours).Distance(seat(seated)) > 0.01 {
		t.Errorf("he sits at %v, not %v", seat(ours), seat(seated))
	}
	for _, name := range []string{"SMSG_GAMEOBJECT_QUERY_RESPONSE", "SMSG_STANDSTATE_UPDATE", "SMSG_PAGE_TEXT_QUERY_RESPONSE"} {
		if got, want := ours.From(name)[0].BodyHex, seated.From(name)[0].BodyHex; got != want {
			t.Errorf("%s is %s, not %s", name, got, want)
		}
	}

	replay(recorded.From("CMSG_SET_SELECTION").Before("CMSG_CAST_SPELL"))
	realm.Run("quest add 3904 Carl")
	realm.Run("cheat immunenpc on Carl") // the recorded Carl was in GM mode
	harvest := realmtest.Decode(t, recorded.From("CMSG_LOOT_RELEASE")[0]).(*packet.ReleaseLoot)
	// Which of the vineyard's buckets are out is left to chance.
	harvest.Source = realmtest.Nearest(carl.Client, func(o client.Object) bool { return o.Entry() == harvest.Source.Entry() })
	carl.GoTo(content.Location{Position: world.FromWire(seen(carl, harvest.Source).Position)})
	start, mark := len(realm.Scene()), carl.Mark()
	opening := realmtest.Decode(t, recorded.From("CMSG_CAST_SPELL")[0]).(*packet.CastSpell)
	opening.Aim.Object = harvest.Source
	expectValue(t, "opening it", outcomeOf(carl, opening), packet.CastOK)
	if shown := client.Received[*packet.LootWindow](carl.Client, mark); len(shown) != 1 || shown[0].Kind != packet.SkillLoot || len(shown[0].Items) != 1 {
		t.Fatalf("the bucket shows %+v", shown)
	}
	carl.Do(&packet.TakeLoot{}, harvest)
	expectKinds(carl, start, recorded.From("CMSG_CAST_SPELL"), "SPELL", "CAST_RESULT", "LOOT_RESPONSE", "LOOT_RELEASE", "DESPAWN", "DESTROY")
	carl.Quit()

	const mining = 3
	if lock := realm.World.Content().Locks[39]; !slices.Equal(lock.Keys, []content.Key{{Kind: mining, Skill: 65}}) {
		t.Errorf("tin's lock is %+v", lock)
	}
}
