package honor

import (
	"math"
	"slices"
	"testing"

	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/world"
)

func TestRanksStartWhereTheirPointsSay(t *testing.T) {
	for points, want := range map[float32]uint8{0: 0, 1: 5, 1999: 5, 2000: 6, 4999: 6, 5000: 7, 10000: 8, 59999: 17, 60000: 18, 900000: 18} {
		if got, progress := rankOf(points); got != want || progress < 0 || progress > 1 {
			t.Errorf("%g points give rank %d and a bar of %g, want rank %d", points, got, progress, want)
		}
	}
}

func TestFiguresByLevel(t *testing.T) {
	for level, want := range map[uint8][2]float32{
		1: {10, 6500}, 29: {10, 6500}, 30: {11.5, 7150}, 35: {19, 12025}, 40: {29, 18850}, 44: {40.6, 26000}, 53: {72, 46800}, 60: {100, 65000}, 70: {100, 65000},
	} {
		if got := [2]float32{penalty(level), ceiling(level)}; math.Abs(float64(got[0]-want[0])) > 0.01 || got[1] != want[1] {
			t.Errorf("at level %d the penalty and the ceiling are %v, want %v", level, got, want)
		}
	}
	if got := [3]int{int(Worth(60, 60, 1)), int(Worth(60, 60, 14)), int(Worth(60, 47, 14))}; got != [3]int{198, 397, 0} {
		t.Errorf("a Private, a Grand Marshal and a grey one are worth %v", got)
	}
}

func TestAThousandContenders(t *testing.T) {
	var all []*contender
	for place := range uint32(1000) {
		all = append(all, &contender{ID: place + 1, Account: 1, Race: content.Orc, Level: 60, Week: Tally{Kills: 15, Honor: float32(100 * (1000 - place))}})
	}
	idle := &contender{ID: 2000, Account: 1, Race: content.Orc, Level: 60, Week: Tally{Kills: 14, Honor: 1e6}, HonorRecord: world.HonorRecord{RankPoints: 60000}}
	if ranked := rank(conf.Default(), append(slices.Clone(all), idle)); ranked != 1000 {
		t.Fatalf("%d were ranked", ranked)
	}
	// The brackets end with places 3, 8, 20 ... 845, and so start at 99,750, 99,250, 98,050 ... 15,550 honour.
	for place, want := range map[int]float64{1: 13000, 3: 12200, 4: 11900, 8: 11100, 845: 402, 1000: 2.6} {
		if c := all[place-1]; int(c.Standing) != place || math.Abs(float64(c.RankPoints)-want) > 0.1 {
			t.Errorf("place %d has standing %d and %g rank points, want %g", place, c.Standing, c.RankPoints, want)
		}
	}
	if idle.Standing != 0 || idle.RankPoints != 57500 || idle.EarlierKills != 14 {
		t.Errorf("one with too few kills became %+v", idle)
	}
}
