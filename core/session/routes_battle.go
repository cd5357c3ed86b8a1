package session

import (
	"github.com/castellan-server/castellan/core/rules/battleground"
)

func battleRoutes(r routes, c Config) {
	inWorld(r, c.Battles.Greet)
	inWorld(r, c.Battles.List)
	playing(r, c.Battles.Join)
	playing(r, c.Battles.JoinAny)
	inWorld(r, c.Battles.Answer)
	loaded(r, c.Battles.ShowStatus)
	inWorld(r, battleground.Leave)
	inWorld(r, battleground.ShowScores)
	inWorld(r, battleground.ShowPositions)
	inWorld(r, battleground.AskGuide)
	inWorld(r, battleground.AwaitGuide)
}
