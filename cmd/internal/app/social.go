package app

import (
	"context"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/social/channel"
	"github.com/castellan-server/castellan/core/social/chat"
	"github.com/castellan-server/castellan/core/social/friend"
	"github.com/castellan-server/castellan/core/social/guild"
	"github.com/castellan-server/castellan/core/store"
)

// startSocial sets up channels, friends and guilds.
func (a *App) startSocial(ctx context.Context) (err error) {
	if a.Guilds, err = guild.New(ctx, guild.Config{
		DB: a.Databases[store.Characters], World: a.World, Characters: a.Characters, Settings: a.Settings, Clock: a.Clock, Bus: a.Bus,
	}); err != nil {
		return err
	}
	a.Chat.Carry(a.Guilds.Speak, packet.ChatGuild, packet.ChatOfficer)
	a.Channels = channel.New(a.Settings, a.Characters, a.Bus)
	a.Chat.Carry(a.Channels.Speak, packet.ChatChannel)
	a.Friends = &friend.Service{World: a.World, Characters: a.Characters, Settings: a.Settings, GuildName: a.Guilds.NameOf}
	a.Chat.Carry(chat.ToParty(a.Parties.Relay), packet.ChatParty, packet.ChatRaid, packet.ChatRaidLeader, packet.ChatRaidWarning)
	a.Friends.Listen(a.Bus)
	a.Parties.Ignores = func(who, whom uint32) bool {
		h := a.Characters.Playing(who)
		return h != nil && h.Ignores(whom)
	}
	return nil
}
