package battle

import (
	"testing"
)

func TestPickKeepsTeamsEven(t *testing.T) {
	for _, c := range []struct {
		name         string
		sizes        [2][]int
		seated, want [2]int
		slack        int
	}{
		{"a crowd on one side", [2][]int{{1, 1, 1, 1, 1, 1, 1, 1}, {1, 1, 1}}, [2]int{}, [2]int{5, 3}, 2},
		{"a group that does not fit is passed over", [2][]int{{8, 5, 2}, {5, 5, 5}}, [2]int{}, [2]int{10, 10}, 2},
		{"dropping a group unbalances the other side", [2][]int{{9, 1}, {5, 1}}, [2]int{}, [2]int{1, 1}, 2},
		{"only the side that is behind is refilled", [2][]int{{1, 1}, {1, 1}}, [2]int{9, 4}, [2]int{9, 6}, 1},
		{"no balance", [2][]int{{5, 5, 5}, nil}, [2]int{}, [2]int{10, 0}, 10},
	} {
		var bands [2][]*band
		for side, sizes := range c.sizes {
			for _, size := range sizes {
				bands[side] = append(bands[side], &band{places: make([]*place, size)})
			}
		}
		if got := pick(bands, c.seated, 10, c.slack).heads; got != c.want {
			t.Errorf("%s: the teams are %v, want %v", c.name, got, c.want)
		}
	}
}
