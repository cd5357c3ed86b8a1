// Package alterac is the rules of Alterac Valley: take graveyards, burn towers, and slay the enemy's general.
// Its functions run in the match's map.
package alterac

import (
	"math"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/battleground"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/honor"
	"github.com/castellan-server/castellan/core/rules/quest"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

const (
	timeToTake = 5 * time.Minute
	herald     = 14848
	// The subjects of a post's defenders, and of a tower's archers, are so far above its own.
	defenders, archers   = 15, 23
	stateSnowfallNeutral = 1966
	soundTowerSaved      = 8192
)

// The columns of the scoreboard. The client wants two more, which stay empty.
const (
	graveyardsAssaulted = iota
	graveyardsDefended
	towersAssaulted
	towersDefended
	minesTaken
	columns = 7
)

// site describes a graveyard or a tower. Its subject is its place in sites.
type site struct {
	name      uint32            // among the BattleTexts
	first     battleground.Side // to hold it
	graveyard uint32            // zero for a tower
	// icons are the world states for the Alliance's attack and its hold, and the Horde's. The banner's states go in that order too.
	icons [4]uint32
}

var sites = [...]site{
	{768, battleground.Alliance, 751, [4]uint32{1326, 1325, 1328, 1327}}, // Stormpike Aid Station
	{771, battleground.Alliance, 689, [4]uint32{1335, 1333, 1336, 1334}}, // Stormpike
	{773, battleground.Alliance, 729, [4]uint32{1304, 1302, 1303, 1301}}, // Stonehearth
	{775, battleground.Nobody, 169, [4]uint32{1343, 1341, 1344, 1342}},   // Snowfall
	{777, battleground.Horde, 749, [4]uint32{1348, 1346, 1349, 1347}},    // Iceblood
	{779, battleground.Horde, 690, [4]uint32{1339, 1337, 1340, 1338}},    // Frostwolf
	{782, battleground.Horde, 750, [4]uint32{1331, 1329, 1332, 1330}},    // Frostwolf Relief Hut
	{769, battleground.Alliance, 0, [4]uint32{1375, 1361, 1378, 1370}},   // Dun Baldar South
	{770, battleground.Alliance, 0, [4]uint32{1374, 1362, 1379, 1371}},   // Dun Baldar North
	{772, battleground.Alliance, 0, [4]uint32{1376, 1363, 1380, 1372}},   // Icewing
	{774, battleground.Alliance, 0, [4]uint32{1377, 1364, 1381, 1373}},   // Stonehearth
	{776, battleground.Horde, 0, [4]uint32{1390, 1368, 1395, 1385}},      // Iceblood
	{778, battleground.Horde, 0, [4]uint32{1389, 1367, 1394, 1384}},      // Tower Point
	{780, battleground.Horde, 0, [4]uint32{1388, 1366, 1393, 1383}},      // East Frostwolf
	{781, battleground.Horde, 0, [4]uint32{1387, 1365, 1392, 1382}},      // West Frostwolf
}

// lastStands are the sites that earn nothing at the end: the aid station and the relief hut.
var lastStands = []int{0, 6}

var ofSide = [2]struct {
	cave, soundAssault, soundGood         uint32
	questGraveyard, questTower, questMine uint32
	captain, general                      uint32 // creatures
	rally, textRally, textGeneralDead     uint32 // the captain's spell, and BattleTexts
}{
	battleground.Alliance: {611, 8212, 8173, 7081, 7102, 7122, 11949, 11948, 23693, 793, 790},
	battleground.Horde:    {610, 8174, 8213, 7082, 7101, 7124, 11947, 11946, 22751, 792, 789},
}

type game struct {
	*battleground.Match
	posts [len(sites)]*battleground.Post
	icons [len(sites)]uint32 // that are shown
	mines [2]mine
}

// Confine keeps the insignias' Recall and the valley's battle standards to a match there whose doors have opened.
func Confine(spells *spell.Engine) {
	const hordeRecall, allianceRecall, hordeStandard, allianceStandard = 22563, 22564, 23538, 23539
	spells.AddScript(spell.Script{Check: func(c *spell.Cast) packet.CastRefusal {
		if _, _, on := battleground.Running[*game](c.Tx); !on {
			return packet.CastNotHere
		}
		return packet.CastOK
	}}, hordeRecall, allianceRecall, hordeStandard, allianceStandard)
}

// Listen has the officers' deaths count, and returns the battleground.
func Listen(bus *event.Bus) *battleground.Field {
	event.On(bus, func(e combat.Killed) {
		if _, g, on := battleground.Running[*game](e.Tx); on && e.Victim.AsCreature() != nil {
			g.slain(e.Tx, e.Victim.AsCreature(), e.Killer)
		}
	})
	return &battleground.Field{
		Kind: 1, Map: 30, Holiday: 283, Battlemaster: 15972, Exits: [2]uint32{2608, 2606}, Factions: [2]uint32{730, 729}, Columns: columns,
		Countdown: [3]uint32{10638, 10639, 10640}, Victory: [2]uint32{7335, 7336}, Vast: true, New: newGame,
	}
}

func newGame(tx *world.Tx, m *battleground.Match) battleground.Rules {
	g := &game{Match: m}
	for i, s := range sites {
		for _, icon := range s.icons {
			m.NoteState(icon, 0)
		}
		g.posts[i] = battleground.NewPost(s.first)
		g.icons[i] = g.garrison(tx, uint8(i))
		m.NoteState(g.icons[i], 1)
	}
	g.muster(tx)
	return g
}

// garrison spawns what belongs to a post as it stands, and returns its icon. While it is contested, its fallen are not replaced.
func (g *game) garrison(tx *world.Tx, at uint8) (icon uint32) {
	const ranksOfTroops = 4 // of which only the lowest serves
	post := g.posts[at]
	side := uint8(post.Banner())
	state := 2 * side
	switch {
	case post.Contested():
		g.Retire(at + defenders)
		if sites[at].graveyard == 0 {
			g.Retire(at + archers)
		}
	case sites[at].graveyard != 0:
		state++
		g.SetPhase(tx, at+defenders, side*ranksOfTroops)
	default:
		state++
		g.SetPhase(tx, at+defenders, state)
		g.SetPhase(tx, at+archers, side*ranksOfTroops)
	}
	if g.SetPhase(tx, at, state); post.Banner() == battleground.Nobody {
		return stateSnowfallNeutral
	}
	return sites[at].icons[state]
}

func (g *game) show(tx *world.Tx, at uint8) {
	icon := g.garrison(tx, at)
	g.SwapState(g.icons[at], icon)
	g.icons[at] = icon
}

func (g *game) Graveyards(side battleground.Side) []uint32 {
	ids := []uint32{ofSide[side].cave}
	for i, s := range sites {
		if s.graveyard != 0 && g.posts[i].Serves(side) {
			ids = append(ids, s.graveyard)
		}
	}
	return ids
}

// proclaim has the herald say what a side has done at a site.
func (g *game) proclaim(tx *world.Tx, at uint8, side battleground.Side, ofGraveyard, ofTower uint32) {
	text := ofGraveyard
	if sites[at].graveyard == 0 {
		text = ofTower
	}
	g.Yell(tx, herald, battleground.Phrase(tx, text, battleground.Phrase(tx, sites[at].name), side.String()))
}

func (g *game) Claim(tx *world.Tx, f *battleground.Fighter, at uint8) {
	if int(at) >= len(sites) {
		return
	}
	post, side, tower := g.posts[at], f.Side, sites[at].graveyard == 0
	if burnt := tower && post.Holder != sites[at].first; burnt || !post.Claim(tx, side, timeToTake, func(tx *world.Tx) { g.fall(tx, at, side) }) {
		return
	}
	g.show(tx, at)
	column, sound := graveyardsAssaulted, ofSide[side].soundAssault
	switch {
	case post.Contested() && tower:
		column = towersAssaulted
	case tower:
		column, sound = towersDefended, soundTowerSaved
	case !post.Contested():
		column, sound = graveyardsDefended, ofSide[side].soundGood
	}
	if f.Score.Feats[column]++; post.Contested() {
		g.proclaim(tx, at, side, 764, 760)
	} else {
		g.proclaim(tx, at, side, 763, 761)
	}
	g.Play(sound)
}

// fall gives a graveyard to its attacker, or burns a tower.
func (g *game) fall(tx *world.Tx, at uint8, to battleground.Side) {
	g.show(tx, at)
	g.proclaim(tx, at, to, 762, 759)
	if sites[at].graveyard != 0 {
		g.completeQuest(tx, to, ofSide[to].questGraveyard)
		return
	}
	g.pay(tx, to, 2, g.OnHoliday(12, 18))
	g.completeQuest(tx, to, ofSide[to].questTower)
}

func (g *game) completeQuest(tx *world.Tx, side battleground.Side, id uint32) {
	for _, f := range g.Team(side) {
		f.WhenFree(tx, func(tx *world.Tx, p *world.Player) {
			if q := tx.Content().QuestsByID[id]; q != nil && p.Quests.Status(id) == world.QuestIncomplete {
				_ = quest.Fulfil(tx, p, q) // it fails only for lack of room for items, and these ask for none
			}
		})
	}
}

// pay gives a side reputation, and the honour of some kills of a Private of the bracket's highest level.
func (g *game) pay(tx *world.Tx, side battleground.Side, kills float64, reputation uint32) {
	if kills > 0 {
		g.GiveReputation(tx, side, reputation)
		g.GiveHonor(tx, side, uint32(kills*math.Floor(honor.Worth(g.Bracket.MaxLevel, g.Bracket.MaxLevel, 1))))
	}
}

// ripeness is the share of the final honour that the match has earned by lasting: a sixtieth at first, and all after an hour.
func (g *game) ripeness(tx *world.Tx) float64 { return math.Pow(60, min(g.Elapsed(tx).Hours(), 1)-1) }

func (g *game) Reward(tx *world.Tx, winner battleground.Side) {
	for _, side := range battleground.Sides() {
		var towers, posts, mines uint32
		for i, s := range sites {
			if g.posts[i].Serves(side) && !slices.Contains(lastStands, i) {
				if posts++; s.graveyard == 0 && s.first == side {
					towers++
				}
			}
		}
		for _, m := range g.mines {
			if m.owner == side {
				mines++
			}
		}
		g.pay(tx, side, float64(3*towers+posts+mines)*g.ripeness(tx), (towers+posts+2*mines)*g.OnHoliday(12, 18))
		if g.hasCaptain(side) {
			g.pay(tx, side, 3, g.OnHoliday(125, 175))
		}
		g.GiveHonor(tx, side, g.OnHoliday(0, 1584))
	}
	g.GiveHonor(tx, winner, g.OnHoliday(0, 396))
}
