package e2e

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"
	"weak"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/script"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

const (
	ragefire, intoRagefire, outOfRagefire = 389, 2230, 2226
	zulGurub, intoZulGurub                = 309, 3928
)

// stepInto walks a player through a portal, and returns the map and the instance that it is then in.
func stepInto(p *realmtest.Player, trigger uint32) (mapID, instance uint32) {
	at := p.Realm.World.Content().AreaTriggers[trigger]
	p.GoTo(content.Location{Map: at.Map, Position: content.Position{X: at.X, Y: at.Y, Z: at.Z}})
	p.Do(&packet.AreaTrigger{Trigger: trigger})
	return whereabouts(p)
}

func whereabouts(p *realmtest.Player) (mapID, instance uint32) {
	for arrived := false; !arrived; {
		p.Do()
		p.Stage(func(tx *world.Tx, me *world.Player) {
			mapID, instance, arrived = tx.MapID(), tx.Instance(), me.InWorld()
		})
	}
	return mapID, instance
}

func orcs(realm *realmtest.Realm, names ...string) (players []*realmtest.Player) {
	for _, name := range names {
		players = append(players, realm.Player(name, realmtest.As(content.Orc, content.Warrior)))
		realm.Run("character level " + name + " 60")
	}
	return players
}

func bandTogether(players []*realmtest.Player) {
	for _, p := range players[1:] {
		players[0].Do(&packet.InviteToParty{Name: p.Name})
		p.Do(&packet.AcceptParty{})
	}
}

// slaySpawn has a player kill a creature of its map, wherever that stands.
func slaySpawn(p *realmtest.Player, s *content.CreatureSpawn) (corpse packet.GUID) {
	p.GoTo(s.Location)
	p.Stage(func(tx *world.Tx, me *world.Player) {
		c := spawn.Find(tx, s.GUID)
		corpse = c.GUID
		combat.Damage(tx, &me.Unit, &c.Unit, 10_000_000)
	})
	return corpse
}

func stands(p *realmtest.Player, s *content.CreatureSpawn) (alive bool) {
	p.Stage(func(tx *world.Tx, _ *world.Player) {
		tx.Load(s.Position)
		c := spawn.Find(tx, s.GUID)
		alive = c != nil && c.Alive()
	})
	return alive
}

func spawnOfEntry(realm *realmtest.Realm, entry uint32) *content.CreatureSpawn {
	return realm.World.Content().CreatureSpawns[realmtest.Stored[uint32](realm, store.World, "SELECT MIN(guid) FROM creature WHERE id = ?", entry)]
}

// skip lets a long time pass, and has the instances swept.
func skip(realm *realmtest.Realm, d time.Duration) {
	realm.Clock.Advance(d)
	realm.Must(realm.Instances.Sweep(realm.Context()))
}

func TestTwoPartiesInRagefireChasm(t *testing.T) {
	realm := realmtest.Start(t, realmtest.FullWorld())
	names := [2][]string{{"Aka", "Bak", "Cro", "Dro", "Eko"}, {"Fak", "Gro", "Hak", "Iro", "Jak"}}
	bosses := [2]*content.CreatureSpawn{spawnOfEntry(realm, 11520), spawnOfEntry(realm, 11518)} // Taragaman and Jergosh
	// The dump has no boss's own loot.
	realm.Exec(store.World, `INSERT INTO creature_loot_template (entry, item, ChanceOrQuestChance) VALUES (11520, 14145, 100), (11518, 14150, 100)`)
	realm.Run("reload creature_loot_template")
	var parties [2][]*realmtest.Player
	var instances [2]uint32
	for i := range parties {
		parties[i] = orcs(realm, names[i]...)
		bandTogether(parties[i])
	}
	for member := range 5 {
		for i, party := range parties {
			mapID, instance := stepInto(party[member], intoRagefire)
			if member == 0 {
				instances[i] = instance
			}
			if mapID != ragefire || instance != instances[i] || instances[0] == instances[1] {
				t.Fatalf("%s is in instance %d of map %d; the parties' are %v", party[member].Name, instance, mapID, instances)
			}
		}
	}
	for i, party := range parties {
		party[0].Do(&packet.SendChat{Type: packet.ChatYell, Language: 1, Text: fmt.Sprint("Party ", i)})
	}
	for i, party := range parties {
		for j, others := range parties {
			_, seen := party[1].Object(others[2].GUID)
			if heard := party[1].Hears(fmt.Sprint("Party ", j)); seen != (i == j) || heard != (i == j) {
				t.Errorf("of party %d, party %d sees: %t, hears: %t", j, i, seen, heard)
			}
		}
	}
	for i, party := range parties {
		meet(bosses[i].Location, party...)
		rollForAll(party, slaySpawn(party[0], bosses[i]))
	}
	parties[0][0].Stage(func(tx *world.Tx, _ *world.Player) { script.SetData(tx, 2, 3) })

	realm.Restart()
	for i := range parties {
		parties[i] = orcs(realm, names[i]...)
		for _, p := range parties[i] {
			if _, instance := whereabouts(p); instance != instances[i] || stands(p, bosses[i]) || !stands(p, bosses[1-i]) {
				t.Errorf("%s is back in instance %d, where the bosses stand: %t, %t", p.Name, instance, stands(p, bosses[0]), stands(p, bosses[1]))
			}
		}
	}
	expectValue(t, "their data", realm.Run("instance getdata 2 Aka")+realm.Run("instance getdata 2 Fak"), "Data[2] = 3Data[2] = 0")
	gus := realm.Player("Gus", realmtest.Staff(account.GameMaster))
	realm.Exec(store.World, "UPDATE map_template SET player_limit = 4 WHERE entry = ?", ragefire)
	realm.Run("reload map_template")
	fifth := parties[1][4]
	stepInto(fifth, outOfRagefire)
	fifth.Stage(func(tx *world.Tx, p *world.Player) {
		if why, _ := realm.Instances.Refusal(tx, p, ragefire).(*packet.TransferAborted); why == nil || why.Reason != packet.TransferInstanceFull {
			t.Errorf("a fifth for four places is told %+v", why)
		}
	})
	for i := range parties {
		gus.Type(".goname " + names[i][0])
		if _, instance := whereabouts(gus); instance != instances[i] {
			t.Errorf("goname leads to instance %d, not %d", instance, instances[i])
		}
	}
	gus.Quit()
	tryLeavingDungeons(realm, parties[0], bosses[0])
}

// rollForAll has a party open a corpse. The last needs all that is rolled for, and must get it.
func rollForAll(party []*realmtest.Player, corpse packet.GUID) {
	t, winner := party[0].Realm.T, party[len(party)-1]
	party[0].Do(&packet.OpenLoot{Source: corpse})
	winner.Do()
	rolls := client.Received[*packet.RollOpened](winner.Client, 0)
	if len(rolls) == 0 {
		t.Fatal("nothing is rolled for")
	}
	for _, roll := range rolls {
		for _, p := range party[:len(party)-1] {
			p.Do(&packet.VoteOnLoot{Source: corpse, Slot: roll.Slot, Vote: packet.VoteGreed})
		}
		winner.Do(&packet.VoteOnLoot{Source: corpse, Slot: roll.Slot, Vote: packet.VoteNeed})
		winner.Stage(func(_ *world.Tx, p *world.Player) { expectValue(t, "his prize", p.Goods.Count(roll.Entry, false), 1) })
	}
}

func tryLeavingDungeons(realm *realmtest.Realm, party []*realmtest.Player, slain *content.CreatureSpawn) {
	t, leader, quitter, victim := realm.T, party[0], party[1], party[2]
	_, theirs := whereabouts(leader)
	expectValue(t, "failed resets", len(realmtest.Ask[*packet.InstanceResetFailed](leader, &packet.ResetInstances{})), 1)

	quitter.Do(&packet.LeaveParty{})
	realmtest.Expect(quitter, func(r *packet.RaidGroupOnly) bool { return r.Millis == 60_000 })
	pass(quitter, 61*time.Second)
	if mapID, _ := whereabouts(quitter); mapID != 1 {
		t.Errorf("a minute after leaving the party he is in map %d", mapID)
	}

	realm.Run("on " + victim.Name + " die")
	victim.Do(&packet.ReleaseSpirit{})
	whereabouts(victim)
	if mapID, _ := stepInto(victim, intoZulGurub); mapID == zulGurub {
		t.Error("a ghost has entered a raid that its corpse is not in")
	}
	_, instance := stepInto(victim, intoRagefire)
	victim.Stage(func(_ *world.Tx, p *world.Player) {
		if !p.Alive() || instance != theirs {
			t.Errorf("the ghost is in instance %d, and alive: %t", instance, p.Alive())
		}
	})

	var held weak.Pointer[world.Tx]
	leader.Stage(func(tx *world.Tx, _ *world.Player) { held = weak.Make(tx) })
	for _, p := range slices.Delete(slices.Clone(party), 1, 2) {
		p.GoTo(content.Location{Map: ragefire})
		stepInto(p, outOfRagefire)
	}
	realm.Must(realm.Instances.Sweep(realm.Context()))
	expectIn(t, realm.Run("instance stats"), "Instances: 2, of which loaded: 2.")
	for range 31 {
		leader.Do()
		skip(realm, time.Minute)
		for _, p := range party {
			p.Do()
		}
	}
	expectIn(t, realm.Run("instance stats"), "Instances: 2, of which loaded: 1.")
	realm.Eventually("the instance's memory is freed", func() bool { runtime.GC(); return held.Value() == nil })
	if _, instance := stepInto(leader, intoRagefire); instance != theirs || stands(leader, slain) {
		t.Errorf("after it was unloaded he gets instance %d, where the boss stands: %t", instance, stands(leader, slain))
	}
	expectIn(t, realm.Run("instance listbinds "+leader.Name), fmt.Sprintf("Ragefire Chasm (map 389), instance %d, the party's", theirs))

	for entered := 1; ; entered++ {
		stepInto(leader, outOfRagefire)
		expectValue(t, "resets", len(realmtest.Ask[*packet.InstanceReset](leader, &packet.ResetInstances{})), 1)
		if entered == 5 {
			break
		}
		if _, instance := stepInto(leader, intoRagefire); instance <= theirs || !stands(leader, slain) {
			t.Fatalf("after a reset he gets instance %d", instance)
		}
	}
	realm.Must(realm.Instances.Stored(realm.Context()))
	expectValue(t, "its respawn times", realmtest.Stored[int](realm, store.Characters, "SELECT COUNT(*) FROM creature_respawn WHERE instance = ?", theirs), 0)
	// The independent decoder knows another form of this refusal, so it is asked for behind the client's back.
	leader.Stage(func(tx *world.Tx, p *world.Player) {
		expectValue(t, "a sixth in the hour", realm.Instances.Refusal(tx, p, ragefire).(*packet.TransferAborted).Reason, packet.TransferTooManyInstances)
	})
}

func TestRaidsBindAndReset(t *testing.T) {
	realm := realmtest.Start(t, realmtest.FullWorld())
	raid, hakkar := orcs(realm, "Aka", "Bak", "Cro"), spawnOfEntry(realm, 14834)
	bandTogether(raid)
	if mapID, _ := stepInto(raid[0], intoZulGurub); mapID == zulGurub || len(client.Received[*packet.RaidGroupOnly](raid[0].Client, 0)) != 1 {
		t.Fatal("a party has not been turned away")
	}
	raid[0].Do(&packet.ConvertToRaid{})
	_, theirs := stepInto(raid[0], intoZulGurub)
	realmtest.Expect(raid[0], func(m *packet.RaidInstanceMessage) bool { return m.Kind == packet.RaidWelcome })
	stepInto(raid[1], intoZulGurub)
	locks := func(p *realmtest.Player) []packet.RaidLock {
		return realmtest.Ask[*packet.RaidInfo](p, &packet.RaidInfoQuery{})[0].Locks
	}
	expectValue(t, "locks before a kill", len(locks(raid[1])), 0)
	slaySpawn(raid[0], hakkar)
	expectValue(t, "locks of one outside", len(locks(raid[2])), 0)
	stepInto(raid[2], intoZulGurub)
	// The clock starts at noon, and the raid resets on the third day at four.
	want := packet.RaidLock{Map: zulGurub, Instance: theirs, ResetIn: (2*24 + 16) * 3600}
	for _, p := range raid {
		if realmtest.Expect[*packet.InstanceSaveCreated](p); !slices.Equal(locks(p), []packet.RaidLock{want}) {
			t.Errorf("%s has the locks %v, not %v", p.Name, locks(p), want)
		}
	}
	realm.Run("tele name Cro Orgrimmar")
	whereabouts(raid[2])
	expectIn(t, realm.Run("instance unbind all Bak")+realm.Run("instance unbind 309 Cro"), "removed: 0Binds removed: 1")

	realm.Stop()
	realm.Clock.Advance(time.Duration(want.ResetIn)*time.Second - 2*time.Minute)
	realm.Restart()
	aka := orcs(realm, "Aka")[0]
	if _, instance := whereabouts(aka); instance != theirs || len(locks(aka)) != 1 {
		t.Errorf("he is back in instance %d, with the locks %v", instance, locks(aka))
	}
	skip(realm, 61*time.Second)
	realmtest.Expect(aka, func(m *packet.RaidInstanceMessage) bool { return m.Kind == packet.RaidResetsSoon })
	skip(realm, time.Minute)
	expectValue(t, "locks after the reset", len(locks(aka)), 0)
	pass(aka, 61*time.Second)
	if mapID, _ := whereabouts(aka); mapID == zulGurub {
		t.Error("he is still inside")
	}
	if _, instance := stepInto(aka, intoZulGurub); instance == theirs || !stands(aka, hakkar) {
		t.Errorf("he gets instance %d", instance)
	}
	if mapID, _ := whereabouts(orcs(realm, "Bak")[0]); mapID == zulGurub {
		t.Error("one who had logged out in the old instance stands in the new one")
	}
	expectValue(t, "a forced reset", realm.Run("server resetallraids"), "Raid instances reset: 1.")
	aka.Do()
	pass(aka, 61*time.Second)
	if mapID, _ := whereabouts(aka); mapID == zulGurub {
		t.Error("he is inside after a forced reset")
	}
}

func TestOldCorpsesAreCleared(t *testing.T) {
	onBothEngines(t, func(t *testing.T, realm *realmtest.Realm) {
		ann := realm.Player("Ann")
		realm.Run("on Ann die")
		ann.Do(&packet.ReleaseSpirit{})
		whereabouts(ann)
		ann.Quit()
		expectValue(t, "at once", realm.Run("server corpses"), "Corpses removed: 0.")
		realm.Exec(store.Characters, "UPDATE corpse SET time = time - 3 * 86400 - 60")
		expectValue(t, "after three days", realm.Run("server corpses"), "Corpses removed: 1.")
		realm.Player("Ann").Stage(func(_ *world.Tx, p *world.Player) { expectValue(t, "she is alive", p.Alive(), true) })
	})
}
