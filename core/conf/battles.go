package conf

import (
	"time"
)

// Honor holds the settings of honour and the weekly ranking.
type Honor struct {
	TimeZoneOffset    int     `key:"TimeZoneOffset" default:"0" range:"-24,24" help:"Hours ahead of UTC at which the days of honour begin."`
	RankingDay        int     `key:"MaintenanceDay" default:"3" range:"0,6" help:"The day on which a week of honour begins; 0 is Sunday."`
	LeastKills        int     `key:"MinHonorKills" default:"0" range:"0,1000000" help:"Honourable kills that it takes to be ranked in a week. 0 stands for 15."`
	RankDecay         float32 `key:"RpDecay" default:"0.2" range:"0,1" help:"The share of its rank points that a character loses each week, before what it has earned."`
	RankingPool       int     `key:"PvP.PoolSizePerFaction" default:"0" range:"0,1000000" help:"Ranks each side as if it had so many contenders. 0 counts them."`
	DishonorableKills bool    `key:"PvP.DishonorableKills" default:"1" help:"Killing a civilian who is too weak to give experience costs rank points."`
	CityProtectors    bool    `key:"PvP.CityProtector" default:"0" help:"The best of each race in the weekly ranking gets a title."`
}

// Battles holds the settings of battlegrounds.
type Battles struct {
	CastDeserter     bool          `key:"Battleground.CastDeserter" default:"1" help:"Whoever leaves a match before its end can't join another for 15 minutes."`
	AnnounceQueues   int           `key:"Battleground.QueueAnnouncer.Join" default:"0" range:"0,2" help:"Tells how full a queue is when somebody joins: 1 to that player, 2 to all."`
	AnnounceMatches  bool          `key:"Battleground.QueueAnnouncer.Start" default:"0" help:"Tells all when a match begins."`
	BalanceTeams     bool          `key:"Battleground.InvitationType" default:"1" help:"1 keeps the teams of a match even. 0 invites as many as there is room for."`
	ShortHandedLimit time.Duration `key:"BattleGround.PrematureFinishTimer" default:"300000" unit:"ms" range:"0,86400000" help:"How long a match goes on while a side has too few players. 0 is for ever."`
	PremadeWait      time.Duration `key:"BattleGround.PremadeGroupWaitForMatch" default:"0" unit:"ms" range:"0,86400000" help:"How long a large group waits for another before it plays whoever is queued."`
	PremadeSize      int           `key:"BattleGround.PremadeQueue.MinGroupSize" default:"6" range:"0,40" help:"How many make a group large."`
	BattleQueues     int           `key:"BattleGround.QueuesCount" default:"0" range:"0,3" help:"How many queues a player may be in at once. 0 stands for 3."`
	QueueFromBattles bool          `key:"BattleGround.TagInBattleGrounds" default:"1" help:"A group may join a queue while some of its members are in a match."`
	ShuffleQueues    bool          `key:"BattleGround.RandomizeQueues" default:"0" help:"Invites by lot, not by time waited."`
	GroupQueueLimit  int           `key:"BattleGround.GroupQueueLimit" default:"40" range:"0,40" help:"The members of a larger group are queued one by one."`
	AlteracQuorum    int           `key:"Alterac.MinPlayersInQueue" default:"0" range:"0,1000" help:"How many of each side must be waiting for a new Alterac Valley, if more than battleground_template says."`
	LogBattles       bool          `key:"LogsDB.Battlegrounds" default:"1" help:"Writes each player's result to logs_battleground."`
}
