package spawn

import (
	"math"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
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

func addCreature(tx *world.Tx, s *content.CreatureSpawn) {
	entries := s.Entries()
	template := tx.Content().CreatureTemplates[entries[tx.Dice().IntN(len(entries))]]
	addon := s.Addon
	if addon == nil {
		addon = &content.CreatureAddon{Mount: -1, Equipment: -1, Sheath: uint8(packet.SheathMelee)}
	}

	c := world.NewCreature(template, s)
	c.SetByte(world.ByteClass, uint8(template.Class))
	c.SetUint(field.UnitFactionTemplate, template.Faction)
	c.SetUint(field.UnitNPCFlags, template.Services)
	c.SetUint(field.UnitBaseAttackTime, template.AttackTime)
	c.SetUint(field.UnitBaseAttackTime+1, template.AttackTime)
	c.SetUint(field.UnitRangedAttackTime, template.RangedAttackTime)
	c.SetFloat(field.UnitModCastSpeed, 1)
	for static, flag := range unitFlags {
		c.SetFlags(field.UnitFlags, flag, template.StaticFlags&static != 0)
	}
	c.SetFlags(field.UnitDynamicFlags, looksDead, template.ExtraFlags&content.CreatureLooksDead != 0)
	c.Motion.Flags = packet.MoveWalking
	c.Speeds[packet.SpeedWalk] *= template.WalkRate
	c.Speeds[packet.SpeedRun] *= template.RunRate

	c.SetByte(world.ByteStandState, addon.StandState)
	c.SetByte(world.ByteSheath, addon.Sheath)
	c.SetByte(world.ByteUnitTraits, showsAuras)
	c.SetUint(field.UnitNPCEmoteState, addon.Emote)
	c.SetUint(field.UnitMountDisplayID, ownOr(addon.Mount, template.Mount))
	chooseLook(tx, c, addon.Display)
	chooseLevel(tx, c)
	chooseWeapons(tx, c, ownOr(addon.Equipment, template.Equipment))

	switch {
	case template.ExtraFlags&content.CreatureInvisible != 0 || s.Flags&content.SpawnInvisible != 0:
		tx.SetVeil(&c.Object, world.SeenInGMMode)
	case template.Services&(world.ServiceSpiritHealer|world.ServiceSpiritGuide) != 0:
		tx.SetVeil(&c.Object, world.SeenByGhosts)
	}
	tx.Add(&c.Object)
}

// ownOr returns an addon's value, unless that defers to the template's.
func ownOr(own int32, template uint32) uint32 {
	if own < 0 {
		return template
	}
	return uint32(own)
}

func chooseLook(tx *world.Tx, c *world.Creature, own uint32) {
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

func chooseLevel(tx *world.Tx, c *world.Creature) {
	t := c.Template
	least, most := min(t.MinLevel, t.MaxLevel), max(t.MinLevel, t.MaxLevel)
	level := least + uint8(tx.Dice().IntN(int(most-least)+1))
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
	c.SetInt(field.UnitResistances, int32(float32(base.Armor)*t.ArmorMultiplier))
	c.SetInt(field.UnitStats+field.Index(content.Strength), base.Strength)
	if base.Mana == 0 {
		c.SetByte(world.BytePowerType, uint8(max(t.Class.Power(), content.Rage)))
	}
}

func chooseWeapons(tx *world.Tx, c *world.Creature, equipment uint32) {
	sets := tx.Content().Equipment[equipment]
	if len(sets) == 0 {
		return
	}
	for i, entry := range world.Pick(tx, sets, func(e content.Equipment) float64 { return float64(e.Weight) }).Items {
		if item := tx.Content().ItemTemplates[entry]; item != nil {
			info := field.UnitVirtualItemInfo + 2*field.Index(i)
			c.SetUint(field.UnitVirtualItemDisplay+field.Index(i), item.Display)
			c.SetUint(info, uint32(item.Class)|uint32(item.Subclass)<<8|uint32(uint8(item.Material))<<16|uint32(item.Worn)<<24)
			c.SetUint(info+1, uint32(item.Sheath))
		}
	}
}
