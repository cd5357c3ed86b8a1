// Package warsong is the rules of Warsong Gulch: carry the enemy's flag to your own, three times.
// Its functions run in the match's map.
package warsong

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/rules/battleground"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/rules/object"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/trigger"
	"github.com/castellan-server/castellan/core/world"
)

const (
	capturesToWin = 3
	// A dropped flag lies for one time, and both are away for the other after a capture.
	flagLies, flagsAway = 10 * time.Second, 23 * time.Second

	spiritGuides               = 2 // the subject; each flag's is its side
	stateOfGoal                = 1601
	textPlaced                 = 9803
	soundReturned, soundPlaced = 8192, 8232
)

// The columns of the scoreboard.
const (
	captures = iota
	returns
	columns
)

// colours is what tells one side's things from the other's.
type colours struct {
	aura, dropped    uint32 // of its flag: the carrier's spell, and the game object
	stand, graveyard uint32 // an area trigger, and an entry of SafePlaces
	// The world states: whether its flag is away, whether it has the enemy's, and its score.
	stateAway, stateCarrying, stateScore uint32
	// The broadcast texts about its flag.
	textTaken, textDropped, textReturned, textReset, textCaptured uint32
	soundTaken, soundScores                                       uint32
}

var ofSide = [2]colours{
	battleground.Alliance: {
		aura: 23335, dropped: 179785, stand: 3646, graveyard: 771, stateAway: 1545, stateCarrying: 2339, stateScore: 1581,
		textTaken: 9804, textDropped: 9805, textReturned: 9808, textReset: 10022, textCaptured: 9802, soundTaken: 8174, soundScores: 8173,
	},
	battleground.Horde: {
		aura: 23333, dropped: 179786, stand: 3647, graveyard: 772, stateAway: 1546, stateCarrying: 2338, stateScore: 1582,
		textTaken: 9807, textDropped: 9806, textReturned: 9809, textReset: 10023, textCaptured: 9801, soundTaken: 8212, soundScores: 8213,
	},
}

// The values of stateAway and of stateCarrying.
const (
	lying, atHome, carried = -1, 0, 1
	emptyHanded, carrying  = 1, 2
)

type game struct {
	*battleground.Match
	flags [2]flag // by the side that each belongs to
}

// flag is on its stand while its subject has a phase. Otherwise it has a carrier, lies on the ground, or has just been captured.
type flag struct {
	carrier *battleground.Fighter
	ground  *world.GameObject
}

// Listen has the flags answer, and returns the battleground.
func Listen(bus *event.Bus, spells *spell.Engine) *battleground.Field {
	for _, owner := range battleground.Sides() {
		// The aura itself ends with death, a mount, stealth, immunity and leaving the map.
		spells.AddScript(spell.Script{End: func(b spell.Borne) {
			if _, g, on := battleground.Running[*game](b.Tx); on && g.flags[owner].carrier != nil && &g.flags[owner].carrier.Unit == b.Bearer {
				g.drop(b.Tx, owner)
			}
		}}, ofSide[owner].aura)
		event.On(bus, func(e character.Entered) { spells.RemoveSpell(e.Tx, &e.Player.Unit, ofSide[owner].aura) }) // kept by a crash
	}
	event.On(bus, func(e object.Used) {
		if _, g, on := battleground.Running[*game](e.Tx); on {
			g.touch(e.Tx, e.User.AsPlayer(), e.Object)
		}
	})
	event.On(bus, func(e trigger.Stepped) {
		side := battleground.SideOf(e.Player.Race)
		if _, g, on := battleground.Running[*game](e.Tx); on && e.Trigger.ID == ofSide[side].stand && g.Carrier(side) == g.Fighter(e.Player) {
			g.capture(e.Tx, side)
		}
	})
	return &battleground.Field{
		Kind: 2, Map: 489, Holiday: 284, Battlemaster: 14623, Exits: [2]uint32{3671, 3669}, Factions: [2]uint32{890, 889}, Columns: columns,
		Countdown: [3]uint32{10015, 10016, 10014}, Victory: [2]uint32{9843, 9842}, New: newGame,
	}
}

func newGame(_ *world.Tx, m *battleground.Match) battleground.Rules {
	m.NoteState(stateOfGoal, capturesToWin)
	for _, c := range ofSide {
		m.NoteState(c.stateScore, 0)
		m.NoteState(c.stateAway, atHome)
		m.NoteState(c.stateCarrying, emptyHanded)
	}
	return &game{Match: m}
}

func (g *game) Begin(tx *world.Tx) {
	g.SetPhase(tx, spiritGuides, 0)
	g.setStands(tx, 0)
}

func (g *game) setStands(tx *world.Tx, state uint8) {
	for _, owner := range battleground.Sides() {
		g.SetPhase(tx, uint8(owner), state)
	}
}

func (g *game) Graveyards(side battleground.Side) []uint32 { return []uint32{ofSide[side].graveyard} }

func (g *game) Carrier(side battleground.Side) *battleground.Fighter {
	return g.flags[side.Other()].carrier
}

// touch has a player take the enemy's flag, or return its own from the ground.
func (g *game) touch(tx *world.Tx, p *world.Player, o *world.GameObject) {
	for _, owner := range battleground.Sides() {
		lies := g.flags[owner].ground == o
		if !lies && battleground.SubjectOf(tx, o.Spawn.ID()) != uint8(owner) {
			continue
		}
		switch f := g.Able(tx, p); {
		case f == nil:
		case f.Side != owner:
			g.take(tx, owner, f)
		case lies:
			f.Score.Feats[returns]++
			g.NoteState(ofSide[owner].stateAway, atHome)
			g.SetState(ofSide[owner.Other()].stateCarrying, emptyHanded)
			g.Play(soundReturned)
			g.Announce(tx, ofSide[owner].textReturned, owner, f)
			g.bringHome(tx, owner)
		}
	}
}

func (g *game) take(tx *world.Tx, owner battleground.Side, f *battleground.Fighter) {
	c := &ofSide[owner]
	g.Play(c.soundTaken)
	g.SetState(ofSide[f.Side].stateCarrying, carrying)
	g.SetState(c.stateAway, carried)
	npc.ShowSpell(tx, &f.Unit, f.GUID, c.aura)
	g.Spells.Give(tx, &f.Unit, &f.Unit, c.aura)
	g.Announce(tx, c.textTaken, f.Side, f)
	g.SetPhase(tx, uint8(owner), content.NoPhase)
	g.clear(tx, owner)
	g.flags[owner].carrier = f
}

// clear takes a flag off its carrier or the ground, with no further consequence.
func (g *game) clear(tx *world.Tx, owner battleground.Side) {
	was := g.flags[owner]
	if g.flags[owner] = (flag{}); was.carrier != nil {
		g.Spells.RemoveSpell(tx, &was.carrier.Unit, ofSide[owner].aura)
	}
	if was.ground != nil {
		object.Spend(tx, was.ground)
	}
}

func (g *game) drop(tx *world.Tx, owner battleground.Side) {
	c, f := &ofSide[owner], g.flags[owner].carrier
	g.flags[owner].carrier = nil
	g.SetState(ofSide[f.Side].stateCarrying, emptyHanded)
	g.Announce(tx, c.textDropped, owner, f)
	g.SetState(c.stateAway, lying)
	var fallen *world.GameObject
	if template := tx.Content().ObjectTemplates[c.dropped]; template != nil {
		fallen = spawn.SummonObject(tx, template, f.Position(), 0, nil)
	}
	g.flags[owner].ground = fallen
	tx.After(nil, flagLies, func(tx *world.Tx) {
		if g.Stage == battleground.Playing && g.flags[owner] == (flag{ground: fallen}) {
			g.SetState(c.stateAway, atHome)
			g.Announce(tx, c.textReset, battleground.Nobody, nil)
			g.Play(soundPlaced)
			g.bringHome(tx, owner)
		}
	})
}

// bringHome puts a side's flag back. If its own carrier stands waiting there, that scores: its client will not say so again.
func (g *game) bringHome(tx *world.Tx, owner battleground.Side) {
	const leeway = 2 // yards
	g.clear(tx, owner)
	g.SetPhase(tx, uint8(owner), 0)
	if f, stand := g.Carrier(owner), tx.Content().AreaTriggers[ofSide[owner].stand]; f != nil && stand != nil && stand.Holds(f.Location(), leeway) {
		g.capture(tx, owner)
	}
}

// capture scores for a side, if it has the enemy's flag and its own is at home.
func (g *game) capture(tx *world.Tx, side battleground.Side) {
	f, ours, theirs := g.Carrier(side), &ofSide[side], &ofSide[side.Other()]
	if f == nil || g.Phase(uint8(side)) != 0 {
		return
	}
	g.clear(tx, side.Other())
	g.Points[side]++
	f.Score.Feats[captures]++
	g.Play(ours.soundScores)
	g.GiveReputation(tx, side, g.OnHoliday(35, 45))
	g.SetState(theirs.stateAway, atHome)
	g.GiveHonor(tx, side, g.ByBracket(48, 82, 136, 226, 378, 396))
	g.Announce(tx, theirs.textCaptured, side, f)
	g.SetState(ours.stateCarrying, emptyHanded)
	g.SetState(ours.stateScore, g.Points[side])
	if g.setStands(tx, content.NoPhase); g.Points[side] == capturesToWin {
		g.End(tx, side)
		return
	}
	tx.After(nil, flagsAway, func(tx *world.Tx) {
		if g.Stage == battleground.Playing {
			g.setStands(tx, 0)
			g.Announce(tx, textPlaced, battleground.Nobody, nil)
			g.Play(soundPlaced)
		}
	})
}

func (g *game) Reward(tx *world.Tx, winner battleground.Side) {
	unit := g.ByBracket(24, 41, 68, 113, 189, 198)
	for _, side := range battleground.Sides() {
		g.clear(tx, side)
		g.SetState(ofSide[side].stateCarrying, emptyHanded)
	}
	for _, side := range battleground.Sides() {
		g.GiveHonor(tx, side, unit*g.OnHoliday(0, 3))
	}
	g.GiveHonor(tx, winner, unit*g.OnHoliday(1, 3))
}
