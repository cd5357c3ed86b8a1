// Package reward owns the experience and reputation that a kill earns. Its functions run in the player's map.
package reward

import (
	"math"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/progress"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/world"
)

// Listen has kills rewarded.
func Listen(bus *event.Bus) {
	event.On(bus, func(e combat.Slain) {
		shares := Shares(e)
		for i, p := range e.Earners {
			giveReputation(e.Tx, p, e.Creature)
			progress.GiveXP(e.Tx, p, shares[i], e.Creature.GUID)
		}
	})
}

// Shares returns the experience of each of a kill's earners. The living split, by level, what the highest of
// those to whom the creature is not grey would get alone. One to whom it is grey gets nothing, and halves the rest.
func Shares(e combat.Slain) []uint32 {
	var living, levels int
	var highest, highestEarning uint8
	for _, p := range e.Earners {
		if p.Alive() {
			living, levels, highest = living+1, levels+int(p.Level()), max(highest, p.Level())
			if e.Creature.Level() > combat.GreyLevel(p.Level()) {
				highestEarning = max(highestEarning, p.Level())
			}
		}
	}
	shares := make([]uint32, len(e.Earners))
	for i, p := range e.Earners {
		if !p.Alive() || p.Level() > highestEarning {
			continue
		}
		share := float32(Experience(e.Tx, highestEarning, e.Creature)) * (PartyBonus(living) * float32(p.Level()) / float32(levels))
		if highest > highestEarning && share > 0 {
			share = share/2 + 1
		}
		shares[i] = uint32(share)
	}
	return shares
}

// PartyBonus is the factor on the experience or the honour that a number of players share. Beyond five it is a penalty.
func PartyBonus(players int) float32 {
	if bonus := []float32{1, 1, 1, 1.166, 1.3, 1.4}; players < len(bonus) {
		return bonus[players]
	}
	return max(1-0.05*float32(players), 0.01)
}

// BaseXP returns what a player of a level gets for an ordinary creature of a level: a twentieth more
// for each level above its own, up to four, and less for each below, down to nothing for the grey.
func BaseXP(level, victim uint8) uint32 {
	base := 45 + 5*uint32(level)
	if victim >= level {
		return base * uint32(20+min(victim-level, 4)) / 20
	}
	if victim <= combat.GreyLevel(level) {
		return 0
	}
	span := greySpan(level)
	return base * (span - min(uint32(level-victim), span)) / span
}

// greySpan is how many levels down the worth of a victim would reach zero.
func greySpan(level uint8) uint32 {
	band, _ := slices.BinarySearch([]uint8{8, 10, 12, 16, 20, 30, 40, 45, 50, 55, 60}, level+1)
	return []uint32{5, 6, 7, 8, 9, 11, 12, 13, 14, 15, 16, 17}[band]
}

// LevelFactor is BaseXP as a share of what a victim of the player's own level gives, unrounded.
func LevelFactor(level, victim uint8) float64 {
	switch {
	case victim >= level:
		return 1 + float64(min(victim-level, 4))/20
	case victim <= combat.GreyLevel(level):
		return 0
	}
	return max(1-float64(level-victim)/float64(greySpan(level)), 0)
}

// Experience returns what a player or a pet of a level gets for a creature.
func Experience(tx *world.Tx, level uint8, c *world.Creature) uint32 {
	const eliteFactor, dungeonEliteFactor = 2, 2.5
	t := c.Template
	if t.StaticFlags&content.CreatureGivesNoXP != 0 || t.Type == content.Critter {
		return 0
	}
	xp := float32(BaseXP(level, c.Level())) * t.XPMultiplier * tx.Settings().RateKillXP
	if t.Elite() && tx.Content().Maps[tx.MapID()].Kind == content.Dungeon {
		xp *= dungeonEliteFactor * tx.Settings().RateEliteXP
	} else if t.Elite() {
		xp *= eliteFactor * tx.Settings().RateEliteXP
	}
	return uint32(math.RoundToEven(float64(xp)))
}

func giveReputation(tx *world.Tx, p *world.Player, c *world.Creature) {
	row := tx.Content().KillReputations[c.Template.ID]
	if row == nil {
		return
	}
	rate := tx.Settings().RateReputation
	if c.Level() <= combat.GreyLevel(p.Level()) {
		rate *= tx.Settings().RateGreyReputation
	}
	for i, award := range row.Awards {
		faction := tx.Content().FactionsByID[award.Faction]
		if faction == nil || row.ByTeam && (i == 0) != (p.Race.Team() == content.Alliance) {
			continue
		}
		amount := float32(award.Points) * rate
		if amount > 0 {
			amount *= p.Auras.Factor(content.AuraReputationPercent)
		}
		points := int32(math.Round(float64(amount)))
		if reputation.RankWith(tx, p, faction.ID) <= reputation.Rank(award.UpToRank) {
			reputation.Gain(tx, p, faction.ID, points)
		}
		if award.Shared {
			reputation.Gain(tx, p, faction.Parent, points/2)
		}
	}
}
