package session

import (
	"github.com/castellan-server/castellan/core/rules/gossip"
	"github.com/castellan-server/castellan/core/rules/quest"
)

func questRoutes(r routes, c Config) {
	lookup(r, quest.Describe(c.Settings))
	inWorld(r, quest.TellMark)
	inWorld(r, gossip.GreetGiver)
	inWorld(r, quest.Ask)
	inWorld(r, quest.Accept)
	inWorld(r, quest.Report)
	inWorld(r, quest.AskForReward)
	inWorld(r, quest.TurnIn)
	inWorld(r, quest.Leave)
	inWorld(r, quest.Swap)
	inWorld(r, quest.Abandon)
}
