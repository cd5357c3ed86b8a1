// Package arathi is the rules of Arathi Basin: hold five bases, which yield resources, until a side has 2,000.
// Its functions run in the match's map.
package arathi

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/battleground"
	"github.com/castellan-server/castellan/core/rules/quest"
	"github.com/castellan-server/castellan/core/world"
)

const (
	goal, nearGoal = 2000, 1800
	timeToTake     = time.Minute

	stateOfGoal, stateOfNearGoal, stateOfDisplay                       = 1780, 1955, 1861
	textFirstBase, textTaken, textDefended, textAssaulted, textClaimed = 652, 657, 658, 659, 660
	soundClaimed                                                       = 8192
	// firstCredit is the creature that stands for the first base in quests.
	firstCredit = 15001
	// The spells that complete the quests for holding four and five bases.
	holdsFour, holdsFive = 24061, 24064
)

// The columns of the scoreboard.
const (
	assaults = iota
	defences
	columns
)

// bases describes the stables, the blacksmith, the farm, the lumber mill and the mine. Each one's subject is its place here.
var bases = [...]struct {
	// The world states of its icons: neutral, and the first of four for the Alliance and the Horde, held and then contested.
	neutral, first uint32
	graveyard      uint32
	powerUp        content.Position
}{
	{1842, 1767, 895, content.Position{X: 1185.57, Y: 1184.63, Z: -56.36, O: 2.3}},
	{1846, 1782, 894, content.Position{X: 989.94, Y: 1008.75, Z: -42.6, O: 0.82}},
	{1845, 1772, 893, content.Position{X: 818.01, Y: 842.35, Z: -56.54, O: 3.18}},
	{1844, 1792, 897, content.Position{X: 808.85, Y: 1185.42, Z: 11.92, O: 5.62}},
	{1843, 1787, 896, content.Position{X: 1147.09, Y: 816.84, Z: -98.4, O: 6.06}},
}

var ofSide = [2]struct {
	stateScore, stateBases, graveyard, textNear, soundNear, soundAssault, soundTaken uint32
}{
	battleground.Alliance: {1776, 1779, 898, 10598, 8457, 8212, 8173},
	battleground.Horde:    {1777, 1778, 899, 10599, 8456, 8174, 8213},
}

// yields says how often a side gets how much, by the number of its bases.
var yields = [...]struct {
	every     time.Duration
	resources int
}{1: {12 * time.Second, 10}, {9 * time.Second, 10}, {6 * time.Second, 10}, {3 * time.Second, 10}, {time.Second, 30}}

type game struct {
	*battleground.Match
	posts  [len(bases)]*battleground.Post
	icons  [len(bases)]uint32 // that are shown
	income [2]income
	warned bool
}

// income is how far a side is towards its next yield. It keeps that while it has no base.
type income struct {
	bases  int
	worked time.Duration
	since  time.Time
	next   *world.Timer
}

// Field returns the battleground.
func Field() *battleground.Field {
	return &battleground.Field{
		Kind: 3, Map: 529, Holiday: 285, Battlemaster: 14879, Exits: [2]uint32{3948, 3949}, Factions: [2]uint32{509, 510}, Columns: columns,
		Countdown: [3]uint32{10477, 10478, 10479}, Victory: [2]uint32{10633, 10634}, New: newGame,
	}
}

func newGame(tx *world.Tx, m *battleground.Match) battleground.Rules {
	g := &game{Match: m}
	for i, base := range bases {
		g.posts[i], g.icons[i] = battleground.NewPost(battleground.Nobody), base.neutral
		m.SetPhase(tx, uint8(i), 0)
		m.NoteState(base.neutral, 1)
		for icon := range uint32(4) {
			m.NoteState(base.first+icon, 0)
		}
	}
	for _, c := range ofSide {
		m.NoteState(c.stateScore, 0)
		m.NoteState(c.stateBases, 0)
	}
	m.NoteState(stateOfGoal, goal)
	m.NoteState(stateOfNearGoal, nearGoal)
	m.NoteState(stateOfDisplay, 2)
	return g
}

func (g *game) Begin(tx *world.Tx) {
	for _, base := range bases {
		battleground.PlacePowerUp(tx, base.powerUp)
	}
}

func (g *game) Graveyards(side battleground.Side) (ids []uint32) {
	for i, post := range g.posts {
		if post.Serves(side) {
			ids = append(ids, bases[i].graveyard)
		}
	}
	if ids == nil {
		return []uint32{ofSide[side].graveyard}
	}
	return ids
}

func (g *game) Claim(tx *world.Tx, f *battleground.Fighter, base uint8) {
	if int(base) >= len(bases) {
		return
	}
	post, side, name := g.posts[base], f.Side, battleground.Phrase(tx, textFirstBase+uint32(base))
	untouched := post.Banner() == battleground.Nobody
	taken := func(tx *world.Tx) { g.Say(battleground.Phrase(tx, textTaken, side.String(), name), side, nil) }
	if !post.Claim(tx, side, timeToTake, func(tx *world.Tx) {
		g.show(tx, base)
		taken(tx)
		g.Play(ofSide[side].soundTaken)
	}) {
		return
	}
	quest.Credit(tx, f.Player, quest.Deed{Target: content.Actor(firstCredit + int(base))})
	g.show(tx, base)
	switch {
	case untouched:
		f.Score.Feats[assaults]++
		g.Say(battleground.Phrase(tx, textClaimed, name, side.String()), side, f)
		g.Play(soundClaimed)
		return
	case post.Contested():
		f.Score.Feats[assaults]++
		g.Say(battleground.Phrase(tx, textAssaulted, name), side, f)
	default:
		f.Score.Feats[defences]++
		g.Say(battleground.Phrase(tx, textDefended, name), side, f)
		taken(tx)
	}
	g.Play(ofSide[side].soundAssault)
}

// show brings the banner, the icon and the incomes into line with a base that has changed.
func (g *game) show(tx *world.Tx, base uint8) {
	const contested, held = 1, 3 // the Alliance's states; the Horde's follow each
	post := g.posts[base]
	icon, state := bases[base].first+uint32(post.Banner()), held+uint8(post.Banner())
	if post.Contested() {
		icon, state = icon+2, contested+uint8(post.Banner())
	}
	g.SetPhase(tx, base, state)
	g.SwapState(g.icons[base], icon)
	g.icons[base] = icon
	for _, side := range battleground.Sides() {
		g.recount(tx, side)
		g.SetState(ofSide[side].stateBases, g.income[side].bases)
	}
	for least, spell := range [...]uint32{4: holdsFour, 5: holdsFive} {
		if spell != 0 && !post.Contested() && g.income[post.Holder].bases >= least {
			g.Bless(tx, post.Holder, spell)
		}
	}
}

// recount sets the time of a side's next yield.
func (g *game) recount(tx *world.Tx, side battleground.Side) {
	in := &g.income[side]
	if in.next.Stop(); in.bases > 0 {
		in.worked += tx.Now().Sub(in.since)
	}
	in.since, in.bases = tx.Now(), 0
	for _, post := range g.posts {
		if post.Serves(side) {
			in.bases++
		}
	}
	if yield := yields[in.bases]; in.bases > 0 && g.Stage == battleground.Playing {
		in.next = tx.After(nil, max(yield.every-in.worked, 0), func(tx *world.Tx) {
			in.worked -= yield.every
			g.gather(tx, side, yield.resources)
			g.recount(tx, side)
		})
	}
}

func (g *game) gather(tx *world.Tx, side battleground.Side, resources int) {
	if g.Stage != battleground.Playing {
		return
	}
	before, now := g.Points[side], g.Points[side]+resources
	passes := func(step uint32) bool { return now/int(step) > before/int(step) }
	if passes(g.OnHoliday(200, 150)) {
		g.GiveReputation(tx, side, 10)
	}
	if passes(g.OnHoliday(330, 200)) {
		g.GiveHonor(tx, side, g.bonus())
	}
	if now > nearGoal && !g.warned {
		g.warned = true
		g.Announce(tx, ofSide[side].textNear, battleground.Nobody, nil)
		g.Play(ofSide[side].soundNear)
	}
	g.Points[side] = min(now, goal)
	if g.SetState(ofSide[side].stateScore, g.Points[side]); now >= goal {
		g.End(tx, side)
	}
}

func (g *game) bonus() uint32 { return g.ByBracket(41, 68, 113, 189, 198) }

func (g *game) Reward(tx *world.Tx, winner battleground.Side) {
	g.GiveHonor(tx, winner, g.bonus()*g.OnHoliday(1, 2))
}
