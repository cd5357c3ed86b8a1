package session

import (
	"github.com/castellan-server/castellan/core/rules/loot"
	"github.com/castellan-server/castellan/core/rules/quest"
)

func partyRoutes(r routes, c Config) {
	loaded(r, c.Parties.Invite)
	loaded(r, c.Parties.Accept)
	loaded(r, c.Parties.Decline)
	loaded(r, c.Parties.Leave)
	loaded(r, c.Parties.KickByName)
	loaded(r, c.Parties.KickByGUID)
	loaded(r, c.Parties.SetLeader)
	loaded(r, c.Parties.SetAssistant)
	loaded(r, c.Parties.Convert)
	loaded(r, c.Parties.SetSubgroup)
	loaded(r, c.Parties.SwapSubgroups)
	loaded(r, c.Parties.SetLootMethod)
	loaded(r, c.Parties.Ping)
	loaded(r, c.Parties.Roll)
	loaded(r, c.Parties.SetIcon)
	loaded(r, c.Parties.CheckReady)
	loaded(r, c.Parties.Describe)
	inWorld(r, c.Parties.JoinStone)
	loaded(r, c.Parties.LeaveStone)
	loaded(r, c.Parties.TellStone)

	inWorld(r, loot.Vote)
	inWorld(r, loot.Give)
	inWorld(r, quest.Push)
	inWorld(r, quest.DeclinePush)
	inWorld(r, quest.Join)
}
