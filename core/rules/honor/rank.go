package honor

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/world"
)

const (
	topRank    = 14
	secondRank = 2000 // the rank points that it takes
	rankStep   = 5000 // those of the third, and of each further one
	// steepestFall is the most rank points that a week can cost.
	steepestFall = 2500
)

// rankOf returns the rank of some rank points, as the fields count it, and how far it is to the next, from 0 to 1.
func rankOf(points float32) (rank uint8, progress float32) {
	switch {
	case points <= 0:
		return 0, 0
	case points < secondRank:
		return world.RanksOfDishonor + 1, points / secondRank
	case points < rankStep:
		return world.RanksOfDishonor + 2, (points - secondRank) / (rankStep - secondRank)
	}
	steps := uint8(min(points/rankStep, topRank-2))
	return world.RanksOfDishonor + 2 + steps, min(points/rankStep-float32(steps), 1)
}

// Title names a rank, as players count it.
func Title(team content.Team, rank uint8) string {
	titles := "no rank,Private,Corporal,Sergeant,Master Sergeant,Sergeant Major,Knight,Knight-Lieutenant,Knight-Captain," +
		"Knight-Champion,Lieutenant Commander,Commander,Marshal,Field Marshal,Grand Marshal"
	if team == content.Horde {
		titles = "no rank,Scout,Grunt,Sergeant,Senior Sergeant,First Sergeant,Stone Guard,Blood Guard,Legionnaire," +
			"Centurion,Champion,Lieutenant General,General,Warlord,High Warlord"
	}
	return strings.Split(titles, ",")[min(rank, topRank)]
}

// ceiling returns the most rank points that a ranking leaves a character of a level.
func ceiling(level uint8) float32 {
	return rising(min(level, 60), []slope{
		{0, 6500, 0}, {29, 6175, 975}, {35, 12025, 1300}, {39, 17225, 1625}, {43, 23725, 2275}, {52, 44200, 2600},
	})
}

// bracketShares says what part of a side's contenders is in each bracket or a higher one.
var bracketShares = [topRank]float64{1, 0.845, 0.697, 0.566, 0.436, 0.327, 0.228, 0.159, 0.1, 0.06, 0.035, 0.02, 0.008, 0.003}

// curve turns a week's honour into rank points. It is the honour at which each bracket starts, and then the best.
type curve []float64

// curveOf draws the curve for a side's honour, best first. A bracket starts midway between its last
// member and the next. In a small pool the highest brackets are empty, and the curve ends early.
func curveOf(honors []float32, pool int) curve {
	at := func(place int) float64 {
		if place > len(honors) {
			return 0
		}
		return float64(honors[place-1])
	}
	starts := curve{0}
	for _, share := range bracketShares[1:] {
		last := int(math.Round(share * float64(pool)))
		if last == 0 {
			break
		}
		starts = append(starts, (at(last)+at(last+1))/2)
	}
	return append(starts, at(1))
}

// earning returns the rank points for some honour: 400 at the start of the second bracket, 1,000 at that of the
// third and 1,000 more for each further one, and in proportion in between.
func (c curve) earning(honor float64) float32 {
	points := func(bracket int) float64 { return float64(max(1000*(bracket-1), min(400*bracket, 400))) }
	next := slices.IndexFunc(c, func(start float64) bool { return start > honor })
	if next < 0 {
		return float32(points(len(c) - 1))
	} else if next == 0 {
		return 0
	}
	return float32(points(next-1) + (points(next)-points(next-1))*(honor-c[next-1])/(c[next]-c[next-1]))
}

// afterWeek returns what becomes of some rank points. A net loss is halved.
func afterWeek(points, earned, decay float32) float32 {
	change := earned - float32(math.Round(float64(points*decay)))
	if change < 0 {
		change = max(change/2, -steepestFall)
	}
	return points + change
}

// contender is a character in a ranking.
type contender struct {
	ID      uint32       `db:"guid"`
	Account uint32       `db:"account"`
	Race    content.Race `db:"race"`
	Level   uint8        `db:"level"`
	Highest uint8        `db:"honor_highest_rank"`
	world.HonorRecord
	Week      Tally `db:"-"`
	Protector bool  `db:"-"`
}

// rank closes the week for all who have anything to gain or lose, and returns how many have got a standing.
func rank(settings *conf.Settings, all []*contender) (ranked int) {
	const usualKills = 15
	slices.SortFunc(all, func(a, b *contender) int {
		return cmp.Or(cmp.Compare(b.Week.Honor, a.Week.Honor), cmp.Compare(a.ID, b.ID))
	})
	honors, protected := make(map[content.Team][]float32), make(map[content.Race]bool)
	for _, c := range all {
		if c.Standing = 0; c.Account != 0 && int(c.Week.Kills) >= cmp.Or(settings.LeastKills, usualKills) {
			team := c.Race.Team()
			honors[team] = append(honors[team], c.Week.Honor)
			c.Standing, c.Protector, protected[c.Race] = uint32(len(honors[team])), settings.CityProtectors && !protected[c.Race], true
			ranked++
		}
	}
	curves := make(map[content.Team]curve)
	for team, list := range honors {
		curves[team] = curveOf(list, cmp.Or(settings.RankingPool, len(list)))
	}
	for _, c := range all {
		if c.Standing == 0 {
			c.RankPoints = afterWeek(c.RankPoints, 0, settings.RankDecay)
		} else {
			c.RankPoints = min(afterWeek(c.RankPoints, curves[c.Race.Team()].earning(float64(c.Week.Honor)), settings.RankDecay), ceiling(c.Level))
		}
		reached, _ := rankOf(c.RankPoints)
		c.Highest, c.LastWeekKills, c.LastWeekHonor = max(c.Highest, reached), c.Week.Kills, c.Week.Honor
		c.EarlierKills += int32(c.Week.Kills)
		c.EarlierDishonors += int32(c.Week.Dishonors)
	}
	return ranked
}
