package app

import (
	"context"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/battleground"
	"github.com/castellan-server/castellan/core/rules/battleground/alterac"
	"github.com/castellan-server/castellan/core/rules/battleground/arathi"
	"github.com/castellan-server/castellan/core/rules/battleground/warsong"
	"github.com/castellan-server/castellan/core/rules/honor"
	"github.com/castellan-server/castellan/core/social/battle"
	"github.com/castellan-server/castellan/core/social/chat"
	"github.com/castellan-server/castellan/core/store"
)

// startHonor ranks the weeks that have ended, now and from now on.
func (a *App) startHonor(ctx context.Context) error {
	ranking := &honor.Ranking{DB: a.Databases[store.Characters], Characters: a.Characters, Settings: a.Settings, Clock: a.Clock, Bus: a.Bus}
	if err := ranking.Open(ctx); err != nil {
		return err
	}
	a.every(honor.CheckInterval, "rank the week's honour", ranking.CloseWeeks)
	return nil
}

// addBattlegrounds has matches follow their maps, and lists the battlegrounds.
func (a *App) addBattlegrounds() {
	battleground.Listen(a.Bus, a.Spells)
	alterac.Confine(a.Spells)
	a.fields = []*battleground.Field{alterac.Listen(a.Bus), warsong.Listen(a.Bus, a.Spells), arathi.Field()}
}

// startBattles opens the queues. It needs the parties and chat.
func (a *App) startBattles(ctx context.Context) (err error) {
	a.Chat.Carry(chat.ToParty(a.Parties.Relay), packet.ChatBattleground, packet.ChatBattlegroundLeader)
	a.Battles, err = battle.New(ctx, battle.Config{
		Logs: a.Databases[store.Logs], World: a.World, Roster: &a.Characters.Roster, Parties: a.Parties, Spells: a.Spells, Fields: a.fields,
		Settings: a.Settings, Clock: a.Clock, Seed: a.Seed, Bus: a.Bus, Log: a.logs.part("world"),
	})
	return err
}
