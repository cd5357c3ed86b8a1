package conf

// Social holds the settings for channels, friends, /who and guilds.
type Social struct {
	TwoSideChannels bool  `key:"AllowTwoSide.Interaction.Channel" reload:"restart" default:"0" help:"Let the two sides share their channels."`
	TwoSideGuilds   bool  `key:"AllowTwoSide.Interaction.Guild" default:"0" help:"Let a guild have members of both sides."`
	TwoSideWho      bool  `key:"AllowTwoSide.WhoList" default:"0" help:"Show the other side in /who and on friend lists. Staff always see it."`
	TwoSideFriends  bool  `key:"AllowTwoSide.AddFriend" default:"0" help:"Let players befriend the other side. Staff always may."`
	StaffInWho      uint8 `key:"GM.InWhoList.Level" default:"3" range:"0,7" help:"The highest level of account that players see in /who, friend lists and channel lists."`

	AddonMessages      bool  `key:"AddonChannel" default:"1" help:"Carry the hidden messages between add-ons."`
	SilentStaffJoin    bool  `key:"Channel.SilentlyGMJoin" default:"0" help:"Do not announce GMs who join or leave a channel."`
	PublicChannelLevel uint8 `key:"WorldChan.MinLevel" default:"1" help:"The level that a player needs to speak in the built-in channels and in World."`
	ChannelInviteLevel uint8 `key:"ChannelInvite.MinLevel" default:"10" help:"The level that a player needs to invite others to a channel."`

	CharterSignatures int `key:"MinPetitionSigns" default:"9" range:"0,9" help:"Signatures that a guild charter needs."`
	ShortestGuildName int `key:"MinCharterName" default:"2" range:"1,24" help:"The fewest letters in a guild's name."`
	GuildLogLength    int `key:"Guild.EventLogRecordsCount" default:"100" range:"1,100000" help:"Entries kept in each guild's event log."`
}
