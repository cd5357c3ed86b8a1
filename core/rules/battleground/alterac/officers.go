package alterac

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/battleground"
	"github.com/castellan-server/castellan/core/world"
)

// The subjects of the valley's people. Of a pair, the second is the Horde's, or the southern mine's.
const (
	mineBosses, captains, miners                                   = 46, 48, 50
	commanders, commandersPerSide                                  = 52, 4
	heralds, generals, deadCaptains, snivvle, sappers, lieutenants = 60, 61, 63, 65, 66, 68
	landmines                                                      = 100
)

const (
	mineReverts = 20 * time.Minute
	// generalSlain is the spell that completes the quest for it.
	generalSlain                 = 23658
	textMineTaken, textFirstMine = 765, 766
)

// mineIcons are the world states of the mines that the Alliance holds. The Horde's and the neutral ones follow each.
var mineIcons = [...]uint32{1358, 1355}

type mine struct {
	owner   battleground.Side
	reverts *world.Timer
}

// muster spawns those who are there from the start.
func (g *game) muster(tx *world.Tx) {
	for i := range uint8(2) {
		for _, pair := range [...]uint8{captains, generals, sappers, lieutenants, landmines} {
			g.SetPhase(tx, pair+i, 0)
		}
		g.mines[i].owner = battleground.Nobody
		g.SetPhase(tx, mineBosses+i, uint8(battleground.Nobody))
		g.SetPhase(tx, miners+i, uint8(battleground.Nobody))
		for _, side := range battleground.Sides() {
			g.NoteState(mineIcons[i]+uint32(side), 0)
		}
		g.NoteState(mineIcons[i]+uint32(battleground.Nobody), 1)
	}
	for i := range uint8(2 * commandersPerSide) {
		g.SetPhase(tx, commanders+i, 0)
	}
	g.SetPhase(tx, heralds, 0)
	g.SetPhase(tx, snivvle, 0)
}

func (g *game) Begin(tx *world.Tx) {
	for _, side := range battleground.Sides() {
		g.rally(tx, side)
	}
}

func (g *game) hasCaptain(side battleground.Side) bool {
	return g.Phase(deadCaptains+uint8(side)) == content.NoPhase
}

// rally has a captain hearten its side every two to six minutes, for as long as it lives.
func (g *game) rally(tx *world.Tx, side battleground.Side) {
	tx.After(nil, time.Duration(2+tx.Dice().IntN(5))*time.Minute, func(tx *world.Tx) {
		if c := &ofSide[side]; g.Stage == battleground.Playing && g.hasCaptain(side) {
			g.Bless(tx, side, c.rally)
			g.Yell(tx, c.captain, battleground.Phrase(tx, c.textRally))
			g.rally(tx, side)
		}
	})
}

// roleOf returns a creature's subject. Captains and generals are known by their entries too, for dumps that give them none.
func roleOf(tx *world.Tx, c *world.Creature) uint8 {
	subject := battleground.SubjectOf(tx, c.Spawn.ID())
	for side, of := range ofSide {
		switch {
		case subject != content.NoPhase || c.Spawn.Summoned:
		case c.Template.ID == of.captain:
			return captains + uint8(side)
		case c.Template.ID == of.general:
			return generals + uint8(side)
		}
	}
	return subject
}

// slain rewards the enemies of an officer, whoever has killed it. The killer may be nil.
func (g *game) slain(tx *world.Tx, c *world.Creature, killer *world.Unit) {
	role := roleOf(tx, c)
	if at := role - mineBosses; int(at) < len(g.mines) && killer != nil {
		if f := g.Fighter(killer.Principal().AsPlayer()); f != nil && f.Side != g.mines[at].owner {
			f.Score.Feats[minesTaken]++
			tx.Later(func(tx *world.Tx) { g.takeMine(tx, at, f.Side) }) // not while the boss is dying
		}
	}
	for _, side := range battleground.Sides() {
		switch own, enemy := uint8(side), side.Other(); {
		case role == generals+own:
			g.Bless(tx, enemy, generalSlain)
			g.pay(tx, enemy, 6*g.ripeness(tx), g.OnHoliday(350, 525))
			g.Yell(tx, herald, battleground.Phrase(tx, ofSide[side].textGeneralDead))
			g.Points[enemy]++
			g.End(tx, enemy)
		case role == captains+own && g.hasCaptain(side):
			g.pay(tx, enemy, 3, g.OnHoliday(125, 185))
			g.SetPhase(tx, deadCaptains+own, 0)
		case role == lieutenants+own, role >= commanders && (role-commanders)/commandersPerSide == own:
			g.pay(tx, enemy, 1, g.OnHoliday(12, 18))
		case role == sappers+own:
		default:
			continue
		}
		g.Bury(c)
	}
}

func (g *game) takeMine(tx *world.Tx, at uint8, side battleground.Side) {
	m := &g.mines[at]
	if m.reverts.Stop(); g.Stage != battleground.Playing {
		return
	}
	g.SwapState(mineIcons[at]+uint32(m.owner), mineIcons[at]+uint32(side))
	m.owner = side
	g.SetPhase(tx, miners+at, uint8(side))
	if g.SetPhase(tx, mineBosses+at, uint8(side)); side != battleground.Nobody {
		m.reverts = tx.After(nil, mineReverts, func(tx *world.Tx) { g.takeMine(tx, at, battleground.Nobody) })
		g.Play(ofSide[side].soundGood)
		g.Yell(tx, herald, battleground.Phrase(tx, textMineTaken, side.String(), battleground.Phrase(tx, textFirstMine+uint32(at))))
		g.completeQuest(tx, side, ofSide[side].questMine)
	}
}
