package e2e

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/world"
)

// gait is a series of heartbeats northwards.
type gait struct {
	steps        int
	ahead, down  float32       // yards in each
	claims, took time.Duration // for each, by the client's clock and by the server's
	flags        packet.MoveFlags
}

// passes sends the steps, and reports whether the player was left where they led.
func (g gait) passes(p *realmtest.Player) bool {
	info, mark := packet.MoveInfo{Flags: packet.MoveForward | g.flags, Position: p.Self().Position}, p.Mark()
	for range g.steps {
		p.Realm.Clock.Advance(g.took)
		info.Time += uint32(g.claims.Milliseconds())
		info.Position.X, info.Position.Z = info.Position.X+g.ahead, info.Position.Z-g.down
		if p.Do(&packet.Move{Op: packet.MsgMoveHeartbeat, Info: info}); len(client.Received[*packet.Teleport](p.Client, mark)) > 0 {
			return false
		}
	}
	return true
}

func TestMovementIsChecked(t *testing.T) {
	t.Parallel()
	const half, fair = 500 * time.Millisecond, 3.5
	realm := realmtest.Start(t)
	stage := func(work func(*world.Player)) func(*realmtest.Player) {
		return func(p *realmtest.Player) { p.Stage(func(_ *world.Tx, p *world.Player) { work(p) }) }
	}
	for i, try := range []struct {
		name   string
		before func(*realmtest.Player)
		gait   gait
		honest bool
	}{
		{"running", nil, gait{steps: 200, ahead: fair, claims: half, took: half}, true},
		{"a burst after a minute's stall", func(p *realmtest.Player) { pass(p, time.Minute) }, gait{steps: 120, ahead: fair, claims: half}, true},
		{"falling", nil, gait{steps: 20, ahead: fair, down: 30, claims: half, took: half, flags: packet.MoveFallingFar}, true},
		{"hastened", func(p *realmtest.Player) { realm.Run("on " + p.Name + " modify speed 3"); p.Do() }, gait{steps: 40, ahead: 3 * fair, claims: half, took: half}, true},
		{"thrown", stage(func(p *world.Player) { move.AllowKnockBack(p, 40, 10) }), gait{steps: 12, ahead: 20, claims: half, took: half, flags: packet.MoveJumping}, true},
		{"leaping", stage(func(p *world.Player) { move.AllowLeap(p, 30) }), gait{steps: 1, ahead: 45}, true},
		{"leaping twice", stage(func(p *world.Player) { move.AllowLeap(p, 30) }), gait{steps: 2, ahead: 45}, false},
		{"twice as fast", nil, gait{steps: 8, ahead: 2 * fair, claims: half, took: half}, false},
		{"twice as fast, with a clock to match", nil, gait{steps: 30, ahead: 2 * fair, claims: 2 * half, took: half}, false},
		{"a jump after standing about", func(p *realmtest.Player) { pass(p, time.Minute) }, gait{steps: 1, ahead: 40, claims: time.Minute}, false},
		{"straight up", nil, gait{steps: 1, down: -100, claims: half, took: half}, false},
		{"no number", nil, gait{steps: 1, ahead: float32(math.NaN())}, false},
		{"on a ship that is not there", nil, gait{steps: 1, flags: packet.MoveOnTransport}, false},
		{"as fast as before being slowed", func(p *realmtest.Player) {
			realm.Run("on " + p.Name + " modify speed 0.5")
			p.Do()
		}, gait{steps: 30, ahead: fair, claims: half, took: half}, false},
	} {
		p := realm.Player("Runner" + string(rune('a'+i)))
		if (gait{steps: 1}).passes(p); try.before != nil {
			try.before(p)
		}
		passed := try.gait.passes(p)
		if logged := strings.Contains(realm.Log.String(), p.Name+" of account"); passed != try.honest || logged == try.honest {
			t.Errorf("%s: passed is %t, and logged is %t", try.name, passed, logged)
		}
		p.Stage(func(_ *world.Tx, known *world.Player) {
			if world.Wire(known.Position()) != p.Self().Position {
				t.Errorf("%s: the server has it at %v, and its client at %v", try.name, known.Position(), p.Self().Position)
			}
		})
		p.Quit()
	}

	jump := gait{steps: 1, ahead: 500}
	if !jump.passes(realm.Player("Gail", realmtest.Staff(account.Moderator))) {
		t.Error("a moderator is put back")
	}
	if realm.Restart("Anticheat.PlayersOnly=0"); jump.passes(realm.Player("Gail")) {
		t.Error("a moderator who is not trusted gets away")
	}
	if realm.Restart("Anticheat.Enable=0"); !jump.passes(realm.Player("Runnera")) {
		t.Error("a player is put back with the check off")
	}
}

func TestBeingPutBackIsNoWayOutOfAFight(t *testing.T) {
	t.Parallel()
	ann := realmtest.Start(t).Player("Ann")
	beast := forager(ann)
	face(ann, beast)
	ann.Do(&packet.StartAttack{Victim: beast})
	pass(ann, time.Second)
	if (gait{steps: 1, ahead: 500}).passes(ann) || !fighting(ann.Self()) {
		t.Errorf("she is at %v, or out of combat", ann.Self().Position)
	}
}
