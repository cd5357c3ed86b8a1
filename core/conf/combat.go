package conf

import "time"

// Combat holds the settings for creatures, fighting, death and loot.
type Combat struct {
	RateAggro    float32       `key:"Rate.Creature.Aggro" default:"1" help:"Multiplies the distance at which creatures attack on sight."`
	ThreatRadius float32       `key:"ThreatRadius" default:"50" help:"How far, in yards, a creature chases someone who has stopped fighting it."`
	HelpRadius   float32       `key:"CreatureFamilyAssistanceRadius" default:"10" range:"0,100" help:"How far, in yards, a creature's call for help carries."`
	HelpDelay    time.Duration `key:"CreatureFamilyAssistanceDelay" default:"1500" unit:"ms" help:"How long after its call the help sets off."`
	FleeRadius   float32       `key:"CreatureFamilyFleeAssistanceRadius" default:"30" range:"0,100" help:"How far, in yards, a fleeing creature looks for help."`
	FleeTime     time.Duration `key:"CreatureFamilyFleeDelay" default:"7000" unit:"ms" help:"How long a creature flees."`

	RateNormalHealth    float32 `key:"Rate.Creature.Normal.HP" default:"1" help:"Multiplies the health of ordinary creatures."`
	RateEliteHealth     float32 `key:"Rate.Creature.Elite.Elite.HP" default:"1" help:"Multiplies the health of elites."`
	RateRareEliteHealth float32 `key:"Rate.Creature.Elite.RAREELITE.HP" default:"1" help:"Multiplies the health of rare elites."`
	RateBossHealth      float32 `key:"Rate.Creature.Elite.WORLDBOSS.HP" default:"1" help:"Multiplies the health of bosses."`
	RateRareHealth      float32 `key:"Rate.Creature.Elite.RARE.HP" default:"1" help:"Multiplies the health of rare creatures."`
	RateNormalDamage    float32 `key:"Rate.Creature.Normal.Damage" default:"1" help:"Multiplies the melee damage of ordinary creatures."`
	RateEliteDamage     float32 `key:"Rate.Creature.Elite.Elite.Damage" default:"1" help:"Multiplies the melee damage of elites."`
	RateRareEliteDamage float32 `key:"Rate.Creature.Elite.RAREELITE.Damage" default:"1" help:"Multiplies the melee damage of rare elites."`
	RateBossDamage      float32 `key:"Rate.Creature.Elite.WORLDBOSS.Damage" default:"1" help:"Multiplies the melee damage of bosses."`
	RateRareDamage      float32 `key:"Rate.Creature.Elite.RARE.Damage" default:"1" help:"Multiplies the melee damage of rare creatures."`

	DecayNormal    time.Duration `key:"Corpse.Decay.NORMAL" default:"300" unit:"s" help:"How long an ordinary creature's corpse lies, at most."`
	DecayElite     time.Duration `key:"Corpse.Decay.ELITE" default:"600" unit:"s" help:"How long an elite's corpse lies, at most."`
	DecayRareElite time.Duration `key:"Corpse.Decay.RAREELITE" default:"1200" unit:"s" help:"How long a rare elite's corpse lies, at most."`
	DecayBoss      time.Duration `key:"Corpse.Decay.WORLDBOSS" default:"3600" unit:"s" help:"How long a boss's corpse lies, at most."`
	DecayRare      time.Duration `key:"Corpse.Decay.RARE" default:"900" unit:"s" help:"How long a rare creature's corpse lies, at most."`

	RateHealth       float32 `key:"Rate.Health" default:"1" help:"Multiplies the health that players regain."`
	RateMana         float32 `key:"Rate.Mana" default:"1" help:"Multiplies the mana that players and creatures regain."`
	RateFocus        float32 `key:"Rate.Focus" default:"1" help:"Multiplies the focus that hunters' pets regain."`
	RateLoyalty      float32 `key:"Rate.Loyalty" default:"1" help:"Multiplies the loyalty that hunters' pets gain."`
	RateEnergy       float32 `key:"Rate.Energy" default:"1" help:"Multiplies the energy that players regain."`
	RateRageIncome   float32 `key:"Rate.Rage.Income" default:"1" help:"Multiplies rage from blows dealt and taken."`
	RateRageLoss     float32 `key:"Rate.Rage.Loss" default:"1" help:"Multiplies the rage that fades out of combat."`
	DefenseSkillGain uint16  `key:"SkillGain.Defense" default:"1" help:"Points for each gain in defence."`
	WeaponSkillGain  uint16  `key:"SkillGain.Weapon" default:"1" help:"Points for each gain in a weapon skill."`

	RateKillXP         float32 `key:"Rate.XP.Kill" default:"1" help:"Multiplies experience for kills."`
	LeastPersonalXP    float32 `key:"Rate.XP.Personal.Min" default:"1" help:"The lowest rate of experience that modify xprate sets."`
	MostPersonalXP     float32 `key:"Rate.XP.Personal.Max" default:"1" help:"The highest rate of experience that a player may set with modify xprate."`
	RateEliteXP        float32 `key:"Rate.XP.Kill.Elite" default:"1" help:"Multiplies experience for elites, on top of Rate.XP.Kill."`
	RateReputation     float32 `key:"Rate.Reputation.Gain" default:"1" help:"Multiplies reputation for kills."`
	RateGreyReputation float32 `key:"Rate.Reputation.LowLevel.Kill" default:"0.2" help:"Multiplies reputation for kills that give no experience."`

	RateDropPoor      float32 `key:"Rate.Drop.Item.Poor" default:"1" help:"Multiplies the chance of grey loot, outside groups of which one drops."`
	RateDropCommon    float32 `key:"Rate.Drop.Item.Normal" default:"1" help:"The same for white loot."`
	RateDropUncommon  float32 `key:"Rate.Drop.Item.Uncommon" default:"1" help:"The same for green loot."`
	RateDropRare      float32 `key:"Rate.Drop.Item.Rare" default:"1" help:"The same for blue loot."`
	RateDropEpic      float32 `key:"Rate.Drop.Item.Epic" default:"1" help:"The same for purple loot."`
	RateDropLegendary float32 `key:"Rate.Drop.Item.Legendary" default:"1" help:"The same for orange loot."`
	RateDropArtifact  float32 `key:"Rate.Drop.Item.Artifact" default:"1" help:"The same for artifacts."`
	RateDropReference float32 `key:"Rate.Drop.Item.Referenced" default:"1" help:"Multiplies the chance that a shared loot table is rolled."`
	RateDropMoney     float32 `key:"Rate.Drop.Money" default:"1" help:"Multiplies money in loot."`

	RateMiningAmount float32 `key:"Rate.Mining.Amount" default:"1" help:"Multiplies how often a vein can be mined."`
	RateMiningNext   float32 `key:"Rate.Mining.Next" default:"1" help:"Multiplies the chance that a vein can be mined once more."`

	Wear            bool          `key:"DurabilityLoss.Enable" default:"1" help:"0 keeps equipment from wearing out."`
	WearChance      float32       `key:"DurabilityLossChance.Damage" default:"0.5" range:"0,100" help:"Per cent of blows that cost a point of durability."`
	GrowingDelay    bool          `key:"Death.CorpseReclaimDelay.PvE" default:"1" help:"Deaths in quick succession lengthen the wait at the corpse."`
	Bones           bool          `key:"Death.Bones.World" default:"1" help:"A reclaimed corpse leaves bones."`
	RateFallDamage  float32       `key:"Rate.Damage.Fall" default:"1" help:"Multiplies damage from falling."`
	Breath          time.Duration `key:"MirrorTimer.Breath.Max" default:"60" unit:"s" range:"1,3600" help:"How long a player holds its breath."`
	Fatigue         time.Duration `key:"MirrorTimer.Fatigue.Max" default:"60" unit:"s" range:"1,3600" help:"How long a player lasts in the open sea."`
	LeastLavaDamage uint32        `key:"EnvironmentalDamage.Min" default:"605" help:"The least that lava burns for."`
	MostLavaDamage  uint32        `key:"EnvironmentalDamage.Max" default:"610" help:"The most that lava burns for."`
}

// RankRates is what the settings say of creatures of one rank.
type RankRates struct {
	Health, Damage float32
	Decay          time.Duration
}

// OfRank returns the rates for a rank, as creature_template numbers them.
func (c *Combat) OfRank(rank uint8) RankRates {
	byRank := [...]RankRates{
		{c.RateNormalHealth, c.RateNormalDamage, c.DecayNormal},
		{c.RateEliteHealth, c.RateEliteDamage, c.DecayElite},
		{c.RateRareEliteHealth, c.RateRareEliteDamage, c.DecayRareElite},
		{c.RateBossHealth, c.RateBossDamage, c.DecayBoss},
		{c.RateRareHealth, c.RateRareDamage, c.DecayRare},
	}
	return byRank[min(int(rank), len(byRank)-1)]
}

// DropRate returns the rate for items of a quality.
func (c *Combat) DropRate(quality uint8) float32 {
	rates := [...]float32{c.RateDropPoor, c.RateDropCommon, c.RateDropUncommon, c.RateDropRare, c.RateDropEpic, c.RateDropLegendary, c.RateDropArtifact}
	return rates[min(int(quality), len(rates)-1)]
}
