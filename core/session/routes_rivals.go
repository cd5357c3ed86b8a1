package session

import "github.com/castellan-server/castellan/core/rules/pvp"

func rivalRoutes(r routes, c Config) {
	inWorld(r, pvp.Toggle)
	inWorld(r, c.Duels.Accept)
	inWorld(r, c.Duels.Cancel)
}
