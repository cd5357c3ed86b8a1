package conf

import "time"

// Terrain holds the settings for the ground, the weather and portals.
type Terrain struct {
	Pathfinding        bool          `key:"mmap.enabled" reload:"live" default:"1" help:"Let creatures find paths with the files in DataDir/mmaps; without, they walk in straight lines."`
	Weather            bool          `key:"ActivateWeather" default:"1" help:"Give zones the weather of game_weather."`
	WeatherInterval    time.Duration `key:"ChangeWeatherInterval" default:"600000" unit:"ms" range:"1000,86400000" help:"Time between a zone's chances of a turn in the weather."`
	IgnorePortalLevels bool          `key:"Instance.IgnoreLevel" reload:"live" default:"0" help:"Let characters of any level through dungeon portals."`
}
