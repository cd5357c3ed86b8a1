package session

import (
	"github.com/castellan-server/castellan/core/social/friend"
)

func socialRoutes(r routes, c Config) {
	loaded(r, c.Channels.Join)
	loaded(r, c.Channels.Leave)
	loaded(r, c.Channels.List)
	loaded(r, c.Channels.TellOwner)
	loaded(r, c.Channels.Invite)
	loaded(r, c.Channels.SetPassword)
	loaded(r, c.Channels.ToggleAnnouncements)
	loaded(r, c.Channels.ToggleModeration)
	loaded(r, c.Channels.Order)
	loaded(r, c.Channels.Unban)

	loaded(r, c.Friends.List)
	playing(r, c.Friends.Befriend)
	playing(r, c.Friends.Ignore)
	loaded(r, friend.Unfriend)
	loaded(r, friend.Unignore)
	loaded(r, c.Chat.ReportIgnored)
	playing(r, c.Friends.Who)
	inWorld(r, friend.Inspect)
	inWorld(r, friend.InspectHonor)
}
