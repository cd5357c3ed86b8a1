package conf

// Quests holds the settings for quests.
type Quests struct {
	RateQuestXP             float32 `key:"Rate.XP.Quest" default:"1" range:"0,1000" help:"Multiplies experience for quests."`
	RateGreyQuestReputation float32 `key:"Rate.Reputation.LowLevel.Quest" default:"1" range:"0,1000" help:"Multiplies reputation for quests that are grey."`
	QuestLowLevelHide       int     `key:"Quests.LowLevelHideDiff" default:"4" range:"-1,255" help:"A quest more levels than this below a player gets no yellow mark; -1 marks all."`
	QuestHighLevelHide      int     `key:"Quests.HighLevelHideDiff" default:"7" range:"-1,255" help:"A quest that opens more levels than this above a player gets no grey mark; -1 marks all."`
}
