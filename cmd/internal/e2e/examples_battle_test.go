package e2e

import (
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

func showHonor(x *showroom) {
	x.does("honor add", x.bobShows(field.PlayerThisWeekContribution, 100))
	x.does("honor setrp", x.bobs(func(p *world.Player) bool { return p.Rank() == 3 }))
	x.says("honor show", "Sergeant (rank 3)", "This week: 0 kills, 100 honour")
	x.does("honor addkill", gets(x.alice, func(c *packet.HonorCredit) bool { return c.Victim == x.bob.GUID && c.Points == 26 }))
	x.does("modify honor", func() bool { return x.bob.Self().Byte(field.PlayerBytes3, 3) == 10 })
	for _, path := range []string{"honor reset", "reset honor"} {
		x.Run("on Bob honor add 1")
		x.bob.Do()
		x.does(path, x.bobShows(field.PlayerThisWeekContribution, 0), not(x.row(store.Characters, "character_honor_cp WHERE guid = ?", x.bob.GUID.Low())))
	}
	x.does("pvp", func() bool { return unitFlag(x.bob, world.UnitPvP) })
}

func showBattles(x *showroom) {
	x.Run("character level Bob 60")
	for word, mapID := range map[string]uint32{"alterac": alteracValley, "arathi": arathiBasin, "warsong": warsongGulch} {
		x.does("go "+word, gets(x.bob, func(list *packet.BattleList) bool { return list.Map == mapID }))
	}
	x.REST().Post("/api/v1/commands/go/warsong", map[string]any{"target": "Bob"}).
		Has("data.character.name", "Bob").Has("data.from.map", "0").Has("data.to.map", "0").Has("data.place", "Warsong Gulch").Has("data.online", "true")
	x.bob.Do(&packet.JoinBattle{Master: x.bob.GUID, Map: warsongGulch})
	x.says("bg status", "Warsong Gulch, levels 60 to 60. Alliance: 1. Horde: 0.")
	x.does("debug bg", func() bool { return queueStatus(x.bob, warsongGulch) == packet.QueueInvited })
	defer x.Run("debug bg off")
	x.bob.Do(&packet.AnswerBattle{Map: warsongGulch, Enter: true})
	whereabouts(x.bob)
	x.says("bg", "preparing", "state 0")
	x.does("bg start", hears(x.bob, "Let the battle"))
	x.does("bg stop", gets(x.bob, func(board *packet.Scoreboard) bool { return board.Over && board.Winner == packet.NobodyWon }))
}
