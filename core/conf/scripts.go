package conf

import "time"

// Scripts holds the settings of the owner's Lua scripts.
type Scripts struct {
	ScriptsDir      string        `key:"Scripts.Dir" help:"Folder of Lua scripts. Empty: scripts in the data folder."`
	ScriptTimeLimit time.Duration `key:"Scripts.TimeLimit" default:"100" unit:"ms" range:"1,10000" help:"Time after which one call of a script is stopped. A file has ten times that to load."`
}
