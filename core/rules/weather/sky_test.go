package weather

import (
	"math/rand/v2"
	"testing"

	"github.com/castellan-server/castellan/core/proto/packet"
)

func TestAFineSkyTurnsByItsChances(t *testing.T) {
	const turns = 100_000
	dice, chances := rand.New(rand.NewPCG(1, 2)), [3]uint8{20, 10, 0}
	counts := make(map[packet.WeatherType]float64)
	for range turns {
		counts[sky{}.next(dice, chances).kind]++
	}
	for i, chance := range chances {
		// Three turns in ten change nothing.
		if got, want := counts[packet.WeatherRain+packet.WeatherType(i)]/turns, 0.7*float64(chance)/100; max(got-want, want-got) > 0.005 {
			t.Errorf("kind %d comes %v of the time, not %v", i+1, got, want)
		}
	}
}

func TestSoundsFollowTheGrade(t *testing.T) {
	for s, want := range map[sky]uint32{
		newSky(packet.WeatherFine, 1): 0, newSky(packet.WeatherRain, 0.2): 0, newSky(packet.WeatherRain, 0.4): 8533,
		newSky(packet.WeatherSnow, 0.7): 8537, newSky(packet.WeatherStorm, 5): 8558,
	} {
		if got := s.packet().Sound; got != want {
			t.Errorf("%+v has the sound %d, not %d", s, got, want)
		}
	}
}
