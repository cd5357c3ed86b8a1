package conf

import "time"

// Game holds the settings of the world daemon.
type Game struct {
	RealmID         uint32 `key:"RealmID" default:"1" range:"1,255" help:"This realm's id in the realmlist table."`
	WorldServerPort uint16 `key:"WorldServerPort" default:"8085" help:"Port of the world daemon."`
	DataDir         string `key:"DataDir" help:"Folder with the client's data: 5875/dbc (or dbc), maps, vmaps, mmaps."`
	WowPatch        uint8  `key:"WowPatch" default:"10" range:"0,10" help:"Content patch to serve: 0 is 1.2, 10 is 1.12."`
	GameType        uint8  `key:"GameType" default:"1" help:"0 or 4 normal, 1 PvP, 6 role-playing, 8 role-playing PvP, 16 free for all."`
	Motd            string `key:"Motd" reload:"live" default:"Welcome to Castellan." help:"Message of the day; @ starts a new line."`
	PlayerLimit     int    `key:"PlayerLimit" reload:"live" default:"0" range:"-7,100000" help:"Players admitted before others queue; 0 is no limit. -N admits only accounts of level N and above."`

	AutobroadcastInterval time.Duration `key:"AutoBroadcast.Timer" default:"1800000" unit:"ms" range:"0,604800000" help:"Time between two texts of the table autobroadcast; 0 shows none."`
	DumpDir               string        `key:"PDump.Dir" help:"The only folder that the pdump commands use. If empty, pdump in the data folder."`

	MapUpdateInterval  time.Duration `key:"MapUpdateInterval" reload:"live" default:"50" unit:"ms" range:"1,1000" help:"Least time between two ticks of a map's timers. Input is handled on arrival."`
	PlayerSaveInterval time.Duration `key:"PlayerSave.Interval" default:"5000" unit:"ms" range:"100,86400000" help:"Time between saves of a character's changes. Values above 5000 act as 5000."`
	CompressAbove      int           `key:"Compression.Update.Size" reload:"live" default:"2048" help:"Object updates of more bytes than this are compressed."`
	ShowHealthValues   bool          `key:"ShowHealthValues" default:"0" help:"Show others' health in points, not as a percentage."`

	SightOnContinents    float32 `key:"Visibility.Distance.Continents" reload:"live" default:"100" range:"45,533" help:"How far players see, in yards."`
	SightInInstances     float32 `key:"Visibility.Distance.Instances" reload:"live" default:"170" range:"45,533" help:"The same, in dungeons and raids."`
	SightInBattlegrounds float32 `key:"Visibility.Distance.BG" reload:"live" default:"180" range:"45,533" help:"The same, in battlegrounds."`

	Characters `reload:"live"`
	Chat       `reload:"live"`
	Economy    `reload:"live"`
	Social     `reload:"live"`
	Talents    `reload:"live"`
	Terrain
}

// Characters holds the settings for making, growing and deleting characters.
type Characters struct {
	CharactersPerRealm int    `key:"CharactersPerRealm" default:"10" range:"1,10" help:"Characters that an account may have here."`
	CreationDisabled   uint8  `key:"CharactersCreatingDisabled" default:"0" range:"0,3" help:"1 stops players making Alliance characters, 2 Horde, 3 both."`
	TwoSideAccounts    bool   `key:"AllowTwoSide.Accounts" default:"0" help:"On a PvP realm, let an account have characters of both sides."`
	MinPlayerName      int    `key:"MinPlayerName" default:"2" range:"1,12" help:"Fewest letters in a character's name."`
	StrictPlayerNames  uint8  `key:"StrictPlayerNames" default:"0" range:"0,3" help:"0 allows any one alphabet in names; other values only A to Z."`
	SkipCinematics     uint8  `key:"SkipCinematics" default:"0" range:"0,2" help:"Other than 0: no opening film for new characters."`
	StartPlayerLevel   uint8  `key:"StartPlayerLevel" default:"1" range:"1,100" help:"Level of new characters."`
	StartStaffLevel    uint8  `key:"GM.StartLevel" default:"1" range:"1,100" help:"Level of new characters of staff."`
	StartPlayerMoney   uint32 `key:"StartPlayerMoney" default:"0" range:"0,2147483646" help:"Copper that new characters have."`
	MaxPlayerLevel     uint8  `key:"MaxPlayerLevel" reload:"restart" default:"60" range:"1,100" help:"Level at which experience stops."`
	MaxProfessions     uint32 `key:"MaxPrimaryTradeSkill" default:"2" range:"0,10" help:"Primary professions that a character may have."`
	InstantLogout      uint8  `key:"InstantLogout" default:"1" range:"0,8" help:"Accounts of this level and above log out without waiting."`

	KeepDeleted         bool          `key:"CharDelete.Method" default:"0" help:"1 keeps deleted characters, so that staff can restore them."`
	KeepDeletedMinLevel uint8         `key:"CharDelete.MinLevel" default:"0" help:"Characters below this level are never kept."`
	KeepDeletedFor      time.Duration `key:"CharDelete.KeepDays" default:"30" unit:"d" help:"How long deleted characters are kept; 0 is for ever."`

	RateExploreXP      float32 `key:"Rate.XP.Explore" default:"1" help:"Multiplies experience for finding areas."`
	RateRestInGame     float32 `key:"Rate.Rest.InGame" default:"1" help:"Multiplies rest gained in an inn or city."`
	RateRestOfflineInn float32 `key:"Rate.Rest.Offline.InTavernOrCity" default:"1" help:"Multiplies rest gained while logged out there."`
	RateRestOfflineOut float32 `key:"Rate.Rest.Offline.InWilderness" default:"1" help:"Multiplies rest gained while logged out elsewhere."`
	RateTalent         float32 `key:"Rate.Talent" default:"1" help:"Multiplies talent points."`
}

// Chat holds the settings for talking.
type Chat struct {
	SayRange    float32 `key:"ListenRange.Say" default:"40" range:"1,533" help:"How far speech carries, in yards."`
	EmoteRange  float32 `key:"ListenRange.TextEmote" default:"40" range:"1,533" help:"How far emotes are seen."`
	YellRange   float32 `key:"ListenRange.Yell" default:"300" range:"1,1066" help:"How far yells carry."`
	TwoSideChat bool    `key:"AllowTwoSide.Interaction.Chat" default:"0" help:"Let the two sides understand and whisper to each other."`

	FloodCount int           `key:"ChatFlood.MessageCount" default:"10" help:"Quick messages in a row that mute a player; 0 never does. Staff are exempt."`
	FloodDelay time.Duration `key:"ChatFlood.MessageDelay" default:"1" unit:"s" help:"A message is quick if it follows the last within this time."`
	FloodMute  time.Duration `key:"ChatFlood.MuteTime" default:"10" unit:"s" help:"How long that mute lasts."`

	PlayerCommands bool `key:"PlayerCommands" default:"1" help:"Let ordinary players use level 0 commands in chat."`
}

// PvP reports whether the realm's rules pit the two sides against each other.
func (g *Game) PvP() bool {
	const pvp, rolePlayingPvP = 1, 8
	return g.GameType == pvp || g.GameType == rolePlayingPvP || g.FreeForAll()
}

// FreeForAll reports whether the realm's rules pit everybody against everybody.
func (g *Game) FreeForAll() bool {
	const freeForAll = 16
	return g.GameType == freeForAll
}
