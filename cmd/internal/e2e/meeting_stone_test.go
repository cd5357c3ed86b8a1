package e2e

import (
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// raiseStone puts a meeting stone some yards north of where humans start, from the next start on. Its id is its dungeon's too.
func raiseStone(realm *realmtest.Realm, id uint32, yards float32) {
	realm.Exec(store.World, `INSERT INTO gameobject_template (entry, type, name, size, data2) VALUES (?, ?, 'Stone', 1, ?)`, id, content.ObjectMeetingStone, id)
	realm.Exec(store.World, `INSERT INTO gameobject (guid, id, map, position_x, position_y, position_z, state) VALUES (?, ?, 0, ?, ?, ?, 1)`,
		id, id, northshire.X+yards, northshire.Y, northshire.Z)
}

func expectQueue(p *realmtest.Player, area uint32, status packet.MeetingStoneStatus) {
	p.Realm.T.Helper()
	told := latest[*packet.MeetingStoneQueue](p)
	if want := (packet.MeetingStoneQueue{Area: area, Status: status}); told == nil || *told != want {
		p.Realm.T.Errorf("%s was last told %+v, not %+v", p.Name, told, want)
	}
}

func TestMeetingStonesMakeParties(t *testing.T) {
	t.Parallel()
	const mines, caves, farOff = 1581, 718, 209
	realm := realmtest.Start(t)
	raiseStone(realm, mines, 1)
	raiseStone(realm, caves, 1)
	raiseStone(realm, farOff, 30)
	insertRow(realm, "generic_scripts", "id=1 command=36 datalong=1581 comments=''")
	realm.Restart()
	join := &packet.JoinMeetingStone{Stone: thing(mines)}
	seek := func(name string, class content.Class) *realmtest.Player {
		p := realm.Player(name, realmtest.As(content.Human, class))
		p.Do(join)
		return p
	}

	// Those who want another dungeon, are of the other faction, or have left do not count.
	ann, grok, quitter := realm.Player("Ann"), realm.Player("Grok", realmtest.As(content.Orc, content.Shaman)), seek("Quinn", content.Priest)
	expectValue(t, "answers from a stone out of reach", len(realmtest.Ask[*packet.MeetingStoneQueue](ann, &packet.JoinMeetingStone{Stone: thing(farOff)})), 0)
	ann.Do(&packet.JoinMeetingStone{Stone: thing(caves)})
	expectAnswer(ann, &packet.MeetingStoneQuery{}, packet.MeetingStoneQueue{Area: caves, Status: packet.MeetingStoneJoined})
	grok.GoTo(northshire)
	expectAnswer(grok, join, packet.MeetingStoneQueue{Area: mines, Status: packet.MeetingStoneJoined})
	quitter.Quit()
	lea := seek("Lea", content.Priest)
	expectAnswer(lea, &packet.LeaveMeetingStone{}, packet.MeetingStoneQueue{Status: packet.MeetingStoneLeft})
	tank, mia := seek("Tank", content.Warrior), seek("Mia", content.Mage)
	seek("Moe", content.Mage)
	seek("Meg", content.Mage)
	expectLineup(tank, "")

	// The fifth starts a party, which has no place for a fourth mage.
	spare := seek("Max", content.Mage)
	expectLineup(mia, "Tank* Moe Meg")
	expectQueue(mia, mines, packet.MeetingStoneJoined)
	expectLineup(spare, "")
	expectAnswer(mia, join, packet.MeetingStoneRefused{Reason: packet.MeetingStoneNotLeader})
	mia.Do(&packet.LeaveParty{})
	expectQueue(mia, 0, packet.MeetingStoneNone)
	expectLineup(tank, "Moe Meg Max")

	// An innkeeper's script queues the healer.
	lea.Stage(func(tx *world.Tx, p *world.Player) {
		realm.DBScripts.Start(tx, content.GenericScripts, 1, &p.Object, &p.Object)
	})
	pass(lea, time.Second)
	expectLineup(tank, "Moe Meg Max Lea")
	expectValue(t, "the last to be found", latest[*packet.MeetingStoneAdded](tank).Member, lea.GUID)
	expectValue(t, "whether it is told that it is complete", latest[*packet.MeetingStoneComplete](lea) != nil, true)
	expectQueue(tank, 0, packet.MeetingStoneNone)
	expectAnswer(tank, join, packet.MeetingStoneRefused{Reason: packet.MeetingStonePartyFull})

	// A party queues as one, and leaves as one.
	band(mia, ann)
	expectQueue(ann, 0, packet.MeetingStoneLeft)
	for _, leave := range []packet.Packet{&packet.LeaveMeetingStone{}, &packet.ConvertToRaid{}} {
		mia.Do(join)
		expectQueue(ann, mines, packet.MeetingStoneJoined)
		mia.Do(leave)
		expectQueue(ann, 0, packet.MeetingStoneLeft)
	}
	expectAnswer(mia, join, packet.MeetingStoneRefused{Reason: packet.MeetingStoneRaid})
	expectLineup(grok, "")
	expectAnswer(grok, &packet.GroupSearchQuery{}, packet.GroupSearch{})
}
