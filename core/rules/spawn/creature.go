package spawn

import (
	"cmp"
	"math"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

const (
	placeholderDisplay = 4    // a chequered box
	showsAuras         = 0x10 // in world.ByteUnitTraits
	looksDead          = 0x20 // in field.UnitDynamicFlags
)

// unitFlags gives the unit flag that each static flag of a template stands for.
var unitFlags = map[uint32]uint32{
	content.CreatureImmuneToPlayers: world.UnitImmuneToPlayers,
	content.CreatureImmuneToNPCs:    world.UnitImmuneToNPCs,
	content.CreatureNotSelectable:   world.UnitNotSelectable,
	content.CreaturePvP:             world.UnitPvP,
	content.CreatureSwims:           world.UnitSwims,
}

// Choosing is emitted before a spawn's creature is made. A listener may strike templates from those that
// it picks from. If none is left it does not appear, until Settle is called for it again.
type Choosing struct {
	Tx      *world.Tx
	Spawn   *content.CreatureSpawn
	Entries *[]uint32
}

// Transformed is emitted when a creature in the map has been made anew from a template.
type Transformed struct {
	Tx       *world.Tx
	Creature *world.Creature
	Was      *content.Creature
}

func addSpawned(tx *world.Tx, s *content.CreatureSpawn) {
	entries := s.Entries()
	if event.Emit(tx.Bus(), Choosing{tx, s, &entries}); len(entries) == 0 {
		return
	}
	costume := costumeOf(tx, s)
	c := newCreature(tx, s, tx.Content().CreatureTemplates[cmp.Or(costume.Entry, entries[tx.Dice().IntN(len(entries))])])
	if enter(tx, c); costume.Event != 0 {
		event.Emit(tx.Bus(), Costumed{tx, c, costume, true})
	}
}

func enter(tx *world.Tx, c *world.Creature) {
	event.Emit(tx.Bus(), Appearing{tx, c})
	populationOf(tx).present[c.Spawn.ID()] = c.GUID
	tx.Add(&c.Object)
	event.Emit(tx.Bus(), Appeared{tx, c})
}

func addonOf(s *content.CreatureSpawn) *content.CreatureAddon {
	if s.Addon == nil {
		return &content.CreatureAddon{Mount: -1, Equipment: -1, Sheath: uint8(packet.SheathMelee)}
	}
	return s.Addon
}

func newCreature(tx *world.Tx, s *content.CreatureSpawn, template *content.Creature) *world.Creature {
	c, addon := world.NewCreature(template, s), addonOf(s)
	c.SetFloat(field.UnitModCastSpeed, 1)
	c.Motion.Flags = packet.MoveWalking
	c.SetByte(world.ByteStandState, addon.StandState)
	c.SetByte(world.ByteSheath, addon.Sheath)
	c.SetByte(world.ByteUnitTraits, showsAuras)
	c.SetUint(field.UnitNPCEmoteState, addon.Emote)
	shape(tx, c, template)
	switch {
	case s.Flags&content.SpawnDead != 0:
		setShares(c, 0, 0)
	case template.StaticFlags&content.CreatureNoRecovery != 0 && s.HealthPercent > 0:
		// Any other creature would be whole within seconds.
		setShares(c, s.HealthPercent/100, s.ManaPercent/100)
	}
	return c
}

// shape gives a creature all that goes by its template.
func shape(tx *world.Tx, c *world.Creature, template *content.Creature) {
	addon := addonOf(c.Spawn)
	c.Template = template
	c.SetUint(field.ObjectEntry, template.ID)
	c.SetByte(world.ByteClass, uint8(template.Class))
	c.SetUint(field.UnitFactionTemplate, template.Faction)
	c.SetUint(field.UnitNPCFlags, template.Services)
	c.SetUint(field.UnitBaseAttackTime, template.AttackTime)
	c.SetUint(field.UnitBaseAttackTime+1, template.AttackTime)
	c.SetUint(field.UnitRangedAttackTime, template.RangedAttackTime)
	for static, flag := range unitFlags {
		c.SetFlags(field.UnitFlags, flag, template.StaticFlags&static != 0)
	}
	c.SetFlags(field.UnitDynamicFlags, looksDead, template.ExtraFlags&content.CreatureLooksDead != 0)
	c.Speeds = packet.BaseSpeeds()
	c.Speeds[packet.SpeedWalk] *= template.WalkRate
	c.Speeds[packet.SpeedRun] *= template.RunRate

	c.SetUint(field.UnitMountDisplayID, ownOr(addon.Mount, template.Mount))
	chooseLook(tx, c)
	least, most := min(template.MinLevel, template.MaxLevel), max(template.MinLevel, template.MaxLevel)
	fitLevel(tx, c, least+uint8(tx.Dice().IntN(int(most-least)+1)))
	chooseWeapons(tx, c)

	veil := world.Unveiled
	switch {
	case template.ExtraFlags&content.CreatureInvisible != 0 || c.Spawn.Flags&content.SpawnInvisible != 0:
		veil = world.SeenInGMMode
	case template.Services&(world.ServiceSpiritHealer|world.ServiceSpiritGuide) != 0:
		veil = world.SeenByGhosts
	}
	tx.SetVeil(&c.Object, veil)
}

// SetEntry turns a creature into one of another template, until it is replaced. It keeps its GUID, its
// fight, and its shares of health and mana.
func SetEntry(tx *world.Tx, c *world.Creature, template *content.Creature) {
	was := c.Template
	keepingShares(c, func() { stats.Rebase(tx, c, func() { shape(tx, c, template) }) })
	event.Emit(tx.Bus(), Transformed{tx, c, was})
}

// SetLevel gives a creature the figures of another level. It keeps its shares of health and mana.
func SetLevel(tx *world.Tx, c *world.Creature, level uint8) {
	keepingShares(c, func() { stats.Rebase(tx, c, func() { fitLevel(tx, c, max(level, 1)) }) })
}

func keepingShares(c *world.Creature, change func()) {
	health, mana := float32(c.Uint(field.UnitHealth))/float32(c.Uint(field.UnitMaxHealth)), float32(1)
	if most := c.Uint(field.UnitMaxPower); most > 0 {
		mana = float32(c.Uint(field.UnitPower)) / float32(most)
	}
	change()
	setShares(c, health, mana)
}

// setShares sets health and mana as fractions of their limits. Any share of health keeps the creature alive.
func setShares(c *world.Creature, health, mana float32) {
	c.SetHealth(uint32(math.Ceil(float64(health * float32(c.Uint(field.UnitMaxHealth))))))
	c.SetUint(field.UnitPower, uint32(min(mana, 1)*float32(c.Uint(field.UnitMaxPower))))
}

// Auras returns the spells that a creature has on it from the start: its spawn's, or else its template's.
func Auras(c *world.Creature) []uint32 {
	if own := addonOf(c.Spawn).Auras; len(own) > 0 {
		return own
	}
	return c.Template.Auras
}

// ownOr returns an addon's value, unless that defers to the template's.
func ownOr(own int32, template uint32) uint32 {
	if own < 0 {
		return template
	}
	return uint32(own)
}

func chooseLook(tx *world.Tx, c *world.Creature) {
	own := cmp.Or(costumeOf(tx, c.Spawn).Display, addonOf(c.Spawn).Display)
	look := content.CreatureLook{Display: own}
	if own == 0 {
		look.Display = placeholderDisplay
		looks := slices.DeleteFunc(slices.Clone(c.Template.Looks[:]), func(l content.CreatureLook) bool { return l.Display == 0 })
		if len(looks) > 0 {
			look = world.Pick(tx, looks, func(l content.CreatureLook) float64 { return float64(l.Weight) })
		}
	}
	display := tx.Content().Display(look.Display)
	if display.OtherGender != 0 && tx.Dice().IntN(2) == 0 {
		display = tx.Content().Display(display.OtherGender)
	}
	c.Wear(display, look.Scale)
	c.SetUint(field.UnitNativeDisplayID, display.ID)
	c.SetByte(world.ByteGender, uint8(display.Gender))
}

func fitLevel(tx *world.Tx, c *world.Creature, level uint8) {
	t := c.Template
	base, rates := tx.Content().CreatureStats(t.Class, level), tx.Settings().OfRank(t.Rank)
	damage := base.Damage * t.DamageMultiplier * rates.Damage
	health := max(uint32(math.Round(float64(float32(base.Health)*t.HealthMultiplier*rates.Health))), 1)
	mana := uint32(math.Round(float64(float32(base.Mana) * t.ManaMultiplier)))

	c.SetUint(field.UnitLevel, uint32(level))
	c.SetUint(field.UnitMaxHealth, health)
	c.SetUint(field.UnitHealth, health)
	c.SetUint(field.UnitMaxPower, mana)
	c.SetUint(field.UnitPower, mana)
	c.SetFloat(field.UnitMinDamage, damage*(1-t.DamageVariance))
	c.SetFloat(field.UnitMaxDamage, damage*(1+t.DamageVariance))
	for school, resistance := range t.WithArmor(int32(float32(base.Armor) * t.ArmorMultiplier)) {
		c.SetInt(field.UnitResistances+field.Index(school), resistance)
	}
	c.SetInt(field.UnitStats+field.Index(content.Strength), base.Strength)
	c.SetInt(field.UnitStats+field.Index(content.Intellect), base.Intellect)
	c.SetInt(field.UnitStats+field.Index(content.Spirit), base.Spirit)
	if c.SetByte(world.BytePowerType, uint8(content.Mana)); base.Mana == 0 {
		c.SetByte(world.BytePowerType, uint8(max(t.Class.Power(), content.Rage)))
	}
}

func chooseWeapons(tx *world.Tx, c *world.Creature) {
	equipment := cmp.Or(costumeOf(tx, c.Spawn).Equipment, ownOr(addonOf(c.Spawn).Equipment, c.Template.Equipment))
	var items [3]uint32
	if sets := tx.Content().Equipment[equipment]; len(sets) > 0 {
		items = world.Pick(tx, sets, func(e content.Equipment) float64 { return float64(e.Weight) }).Items
	}
	for i, entry := range items {
		Arm(c, i, tx.Content().ItemTemplates[entry])
	}
}
