package combat_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/castellan-server/castellan/core/rules/combat"
)

func player(level, skill int) combat.Side {
	return combat.Side{Player: true, Level: level, Skill: skill, Critical: 20, Dodge: 10, Parry: 8, Block: 6}
}

func creature(level int) combat.Side {
	return combat.Side{Level: level, Skill: 5 * level, Critical: 5, Dodge: 5, Parry: 5, Block: 5}
}

func with(s combat.Side, change func(*combat.Side)) combat.Side {
	change(&s)
	return s
}

// The figures for a boss are the ones that players of 1.12 know: 8% to miss, 6.5% dodges, 14% parries,
// 40% glancing blows, 3% fewer crits, and 15% crushing blows on a tank.
func TestTheAttackTable(t *testing.T) {
	turned := func(s *combat.Side) { s.Turned = true }
	for name, c := range map[string]struct {
		attacker, victim combat.Side
		want             combat.Table // miss, dodge, parry, glancing, block, critical, crushing
	}{
		"an equal":                  {player(60, 300), creature(60), combat.Table{5, 5, 5, 10, 5, 20, 0}},
		"a boss":                    {player(60, 300), creature(63), combat.Table{8, 6.5, 14, 40, 5, 17, 0}},
		"a boss from behind at 305": {player(60, 305), with(creature(63), turned), combat.Table{6, 6, 0, 40, 0, 17, 0}},
		"two weapons push crits off": {
			with(player(60, 300), func(s *combat.Side) { s.TwoWeapons = true }), creature(63), combat.Table{27, 6.5, 14, 40, 5, 7.5, 0},
		},
		"the young avoid less":    {player(5, 25), creature(5), combat.Table{2.5, 2.5, 2.5, 10, 2.5, 20, 0}},
		"a boss on a tank":        {creature(63), player(60, 300), combat.Table{4.4, 9.4, 7.4, 0, 5.4, 5.6, 15}},
		"defence stops crits":     {creature(63), player(60, 440), combat.Table{10, 9.4, 7.4, 0, 5.4, 0, 15}},
		"a player from behind":    {creature(60), with(player(60, 300), turned), combat.Table{5, 0, 0, 0, 0, 5, 0}},
		"a player who is sitting": {creature(1), with(player(60, 300), func(s *combat.Side) { s.Sitting = true }), combat.Table{0, 0, 0, 0, 0, 100, 0}},
	} {
		const swings = 100_000
		table, dice := combat.NewTable(c.attacker, c.victim), rand.New(rand.NewPCG(1, 2))
		var counts [combat.Hit + 1]float64
		for range swings {
			counts[table.Pick(dice.Float64()*100)]++
		}
		for outcome, want := range c.want {
			if rate := counts[outcome] * 100 / swings; math.Abs(table[outcome]-want) > 1e-9 || math.Abs(rate-want) > 0.5 {
				t.Errorf("%s: outcome %d has %.2f%% and came up %.2f%%, not %.2f%%", name, outcome, table[outcome], rate, want)
			}
		}
	}
}

func TestArmourTakesOffUpToThreeQuarters(t *testing.T) {
	for armor, want := range map[int32]float64{-10: 0, 5500: 0.5, 16_500: 0.75, 30_000: 0.75} {
		if got := combat.Mitigation(armor, 60); math.Abs(got-want) > 1e-9 {
			t.Errorf("%d armour takes off %v, not %v", armor, got, want)
		}
	}
}
