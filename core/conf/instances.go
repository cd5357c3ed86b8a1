package conf

import "time"

// Instances holds the settings of dungeons and raids.
type Instances struct {
	IgnoreRaidGroups    bool          `key:"Instance.IgnoreRaid" default:"0" help:"Let characters into raids who are not in a raid group."`
	RaidResetHour       int           `key:"Instance.ResetTimeHour" reload:"restart" default:"4" range:"0,23" help:"Hour of the day, in UTC, at which raids reset."`
	InstanceUnloadDelay time.Duration `key:"Instance.UnloadDelay" default:"1800000" unit:"ms" range:"0,86400000" help:"Time after which an empty instance is unloaded. It keeps its state."`
	InstancesPerHour    int           `key:"Instance.PerHourLimit" default:"5" range:"1,1000000" help:"How many instances an account may enter in an hour."`
}
