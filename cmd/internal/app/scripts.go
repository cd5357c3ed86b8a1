package app

import (
	"github.com/castellan-server/castellan/admin/gm"
	"github.com/castellan-server/castellan/core/rules/luascript"
)

// startScripts has the game's events reach Lua. The scripts themselves are loaded with the commands, which they add to.
func (a *App) startScripts() {
	a.Scripts = &gm.Scripts{
		Host: luascript.Listen(a.Bus, a.Spells, new(luascript.Library)),
		Load: func() (*luascript.Library, error) {
			return luascript.Load(a.Settings, a.DataDir, a.logs.part("scripts"))
		},
	}
}
