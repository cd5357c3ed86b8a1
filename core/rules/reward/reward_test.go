package reward_test

import (
	"testing"

	"github.com/castellan-server/castellan/core/rules/reward"
)

func TestExperienceFollowsTheDifferenceInLevel(t *testing.T) {
	for _, c := range []struct {
		level, victim uint8
		want          uint32
	}{
		{1, 1, 50}, {1, 3, 55}, {1, 9, 60}, {2, 1, 44}, {6, 1, 0}, {7, 6, 64}, {8, 7, 70},
		{20, 14, 65}, {20, 13, 0}, {59, 59, 340}, {59, 48, 106}, {59, 47, 0},
	} {
		if got := reward.BaseXP(c.level, c.victim); got != c.want {
			t.Errorf("level %d gets %d for level %d, not %d", c.level, got, c.victim, c.want)
		}
	}
}
