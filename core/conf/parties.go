package conf

import "time"

// Parties holds the settings for parties and raids.
type Parties struct {
	TwoSideParties     bool          `key:"AllowTwoSide.Interaction.Group" default:"0" help:"Let the two sides join each other's parties. A GM in GM mode may always invite."`
	OfflineLeaderDelay time.Duration `key:"Group.OfflineLeaderDelay" default:"300" unit:"s" help:"How long a party's leader may be offline before the lead passes on; 0 is for ever."`
	PartyRewardRange   float32       `key:"MaxGroupXPDistance" default:"74" range:"1,1066" help:"How near a kill a player must be to share in its experience, quest credit and loot."`
	QuestsIgnoreRaid   bool          `key:"Quests.IgnoreRaid" default:"0" help:"Let the members of a raid make progress in ordinary quests."`
}
