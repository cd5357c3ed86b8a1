package session

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/social/guild"
)

func guildRoutes(r routes, c Config) {
	lookup(r, func(_ *content.Catalog, _ content.Locale, req *packet.GuildQuery) packet.Packet {
		return c.Guilds.Describe(req)
	})
	loaded(r, c.Guilds.TellFacts)
	loaded(r, c.Guilds.Decline)
	playing(r, c.Guilds.TellRoster)
	playing(r, c.Guilds.Invite)
	playing(r, c.Guilds.Accept)
	playing(r, c.Guilds.Leave)
	playing(r, c.Guilds.Remove)
	playing(r, c.Guilds.Promote)
	playing(r, c.Guilds.Demote)
	playing(r, c.Guilds.HandOver)
	playing(r, c.Guilds.Disband)
	playing(r, c.Guilds.SetMotd)
	playing(r, c.Guilds.SetInfo)
	playing(r, c.Guilds.SetNote)
	playing(r, c.Guilds.SetOfficerNote)
	playing(r, c.Guilds.EditRank)
	playing(r, c.Guilds.AddRank)
	playing(r, c.Guilds.DeleteRank)

	inWorld(r, guild.GreetRegistrar)
	inWorld(r, guild.GreetDesigner)
	playing(r, c.Guilds.BuyCharter)
	playing(r, c.Guilds.ReadCharter)
	playing(r, c.Guilds.DescribePetition)
	playing(r, c.Guilds.RenameCharter)
	playing(r, c.Guilds.OfferCharter)
	playing(r, c.Guilds.Sign)
	playing(r, c.Guilds.DeclineCharter)
	playing(r, c.Guilds.TurnIn)
	playing(r, c.Guilds.SaveEmblem)
}
