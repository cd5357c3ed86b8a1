package conf

// Crafts holds the settings for professions.
type Crafts struct {
	CraftingGain  uint16  `key:"SkillGain.Crafting" default:"1" help:"Points for each gain from a recipe."`
	GatheringGain uint16  `key:"SkillGain.Gathering" default:"1" help:"Points for each gain from gathering, skinning, fishing or picking a lock."`
	OrangeChance  float32 `key:"SkillChance.Orange" default:"100" range:"0,100" help:"Chance, in per cent, of a gain from a task that the client shows in orange."`
	YellowChance  float32 `key:"SkillChance.Yellow" default:"75" range:"0,100" help:"Chance, in per cent, of a gain from a task that the client shows in yellow."`
	GreenChance   float32 `key:"SkillChance.Green" default:"25" range:"0,100" help:"Chance, in per cent, of a gain from a task that the client shows in green."`
	GreyChance    float32 `key:"SkillChance.Grey" default:"0" range:"0,100" help:"Chance, in per cent, of a gain from a task that the client shows in grey."`
}
