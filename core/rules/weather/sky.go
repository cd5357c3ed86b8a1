package weather

import (
	"math/rand/v2"

	"github.com/castellan-server/castellan/core/proto/packet"
)

// sky is the weather at one time. The zero sky is fine.
type sky struct {
	kind  packet.WeatherType
	grade float32
}

const (
	// step is a third of the scale: from light to medium, or medium to heavy.
	step = 1.0 / 3
	// heaviest stays short of 1, as in the game.
	heaviest = 0.9999
)

func newSky(kind packet.WeatherType, grade float32) sky {
	if kind == packet.WeatherFine {
		return sky{}
	}
	return sky{kind, min(max(grade, 0), heaviest)}
}

// next returns what the sky turns to, given the season's chances of rain, snow and a sandstorm in percent.
func (s sky) next(dice *rand.Rand, chances [3]uint8) sky {
	const holds, eases, worsens = 30, 60, 90 // upper bounds of a roll in 100; the rest is a sudden turn
	roll, fine, light := dice.IntN(100), s.kind == packet.WeatherFine, s.grade < step
	switch {
	case roll < holds:
		return s
	case roll < eases && light, roll < worsens && fine:
		return gather(dice, chances, dice.Float32()*step)
	case roll < eases:
		return newSky(s.kind, s.grade-step)
	case roll < worsens:
		return newSky(s.kind, s.grade+step)
	case light && !fine:
		return newSky(s.kind, heaviest)
	case s.grade > 2*step && dice.IntN(2) == 0:
		return newSky(s.kind, s.grade-2*step)
	}
	return gather(dice, chances, step+dice.Float32()*2*step)
}

// gather rolls new weather, which is fine unless one of the chances comes up.
func gather(dice *rand.Rand, chances [3]uint8, grade float32) sky {
	roll := dice.IntN(100)
	for i, kind := range []packet.WeatherType{packet.WeatherRain, packet.WeatherSnow, packet.WeatherStorm} {
		if roll -= int(chances[i]); roll < 0 {
			return newSky(kind, grade)
		}
	}
	return sky{}
}

func (s sky) packet() *packet.Weather {
	// Each kind has three rows of SoundEntries.dbc, from light to heavy.
	const lightRain, lightSnow, lightStorm, gradePerSound = 8533, 8536, 8556, 0.3
	report := &packet.Weather{Type: s.kind, Grade: s.grade}
	if loudness := uint32(s.grade / gradePerSound); loudness > 0 {
		report.Sound = [...]uint32{packet.WeatherRain: lightRain, packet.WeatherSnow: lightSnow, packet.WeatherStorm: lightStorm}[s.kind] + loudness - 1
	}
	return report
}
