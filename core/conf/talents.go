package conf

// Talents holds the settings for the price of unlearning talents.
type Talents struct {
	RespecFirstPrice uint32 `key:"Rate.RespecBaseCost" default:"1" range:"0,200000" help:"Gold that it costs to unlearn talents for the first time."`
	RespecStepPrice  uint32 `key:"Rate.RespecMultiplicativeCost" default:"5" range:"0,200000" help:"Gold that it costs later, for each step. Each time adds a step, and each 30 days without take one off."`
	RespecLeastSteps uint32 `key:"Rate.RespecMinMultiplier" default:"2" help:"Steps below which time does not lower the price."`
	RespecMostSteps  uint32 `key:"Rate.RespecMaxMultiplier" default:"10" help:"Steps at which the price stops rising."`
	RespecKeepsPrice bool   `key:"Progression.NoRespecPriceDecay" default:"1" help:"Before patch 1.11, time does not lower the price."`
}
