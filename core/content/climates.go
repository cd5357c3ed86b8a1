package content

import "time"

// Climates holds the chances of each kind of weather.
type Climates struct {
	ZoneClimates map[uint32]*Climate // a zone that has none is always fine
}

// Climate is a row of game_weather, in percent.
type Climate struct {
	Zone        uint32 `db:"zone"`
	SpringRain  uint8  `db:"spring_rain_chance"`
	SpringSnow  uint8  `db:"spring_snow_chance"`
	SpringStorm uint8  `db:"spring_storm_chance"`
	SummerRain  uint8  `db:"summer_rain_chance"`
	SummerSnow  uint8  `db:"summer_snow_chance"`
	SummerStorm uint8  `db:"summer_storm_chance"`
	FallRain    uint8  `db:"fall_rain_chance"`
	FallSnow    uint8  `db:"fall_snow_chance"`
	FallStorm   uint8  `db:"fall_storm_chance"`
	WinterRain  uint8  `db:"winter_rain_chance"`
	WinterSnow  uint8  `db:"winter_snow_chance"`
	WinterStorm uint8  `db:"winter_storm_chance"`
}

// Chances returns those of rain, snow and a sandstorm on a date.
func (c *Climate) Chances(date time.Time) [3]uint8 {
	const firstOfSpring, daysInYear, daysInSeason = 79, 365, 91
	seasons := [...][3]uint8{
		{c.SpringRain, c.SpringSnow, c.SpringStorm}, {c.SummerRain, c.SummerSnow, c.SummerStorm},
		{c.FallRain, c.FallSnow, c.FallStorm}, {c.WinterRain, c.WinterSnow, c.WinterStorm},
	}
	return seasons[(date.YearDay()-firstOfSpring+daysInYear)/daysInSeason%len(seasons)]
}

func (l *loader) loadClimates() {
	l.ZoneClimates = keyed(l, "game_weather", func(c *Climate) uint32 { return c.Zone })
}
