// Package craft owns the professions: gains in skill from making things, and gathering, skinning, fishing,
// picking locks and pockets, and disenchanting. Its functions run in the player's map.
package craft

import (
	"maps"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/loot"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

// Listen adds the professions' effects to an engine, and has their use bring skill.
func Listen(bus *event.Bus, spells *spell.Engine) {
	spells.AddEffect(spell.Effect{Check: canOpen, Once: open}, content.EffectOpenLock, content.EffectOpenLockWithItem)
	spells.AddEffect(spell.Effect{Check: canSkin, Hit: skin, OnTheDead: true}, content.EffectSkin)
	spells.AddEffect(spell.Effect{Check: hasPockets, Hit: pickPocket}, content.EffectPickPocket)
	spells.AddEffect(spell.Effect{Check: canDisenchant, Once: disenchant}, content.EffectDisenchant)
	event.On(bus, func(e spell.Completed) {
		if p := e.Player(); p != nil && e.Item == 0 && !e.Triggered {
			Practise(e.Tx, p, e.Spell)
		}
	})
	event.On(bus, markSkinnable)
	listenForFish(bus, spells)
}

// Practise gives a player its chance of a point for a recipe, if the spell is one.
func Practise(tx *world.Tx, p *world.Player, s *content.Spell) {
	makes := slices.ContainsFunc(s.Effects[:], func(e content.Effect) bool {
		return e.Kind == content.EffectCreateItem || e.Kind == content.EffectEnchant || e.Kind == content.EffectDisenchant
	})
	for _, a := range s.Abilities {
		if makes && a.GreyAt > 0 {
			improve(tx, p, a.Skill, tx.Settings().CraftingGain, chance(tx, p.Skill(a.Skill).Value, a.YellowAt, (a.YellowAt+a.GreyAt)/2, a.GreyAt))
			return
		}
	}
}

// chance returns that of a point, in per cent, by the colour that the task has for a skill.
func chance(tx *world.Tx, value, yellow, green, grey uint16) float32 {
	switch s := tx.Settings(); {
	case value >= grey:
		return s.GreyChance
	case value >= green:
		return s.GreenChance
	case value >= yellow:
		return s.YellowChance
	default:
		return s.OrangeChance
	}
}

// gather gives the chance of a point for a task that needs some skill.
func gather(tx *world.Tx, p *world.Player, id, needed uint16, times float32) {
	improve(tx, p, id, tx.Settings().GatheringGain, times*chance(tx, p.Skill(id).Value, needed+25, needed+50, needed+100))
}

func improve(tx *world.Tx, p *world.Player, id, points uint16, chance float32) {
	if s := p.Skill(id); s.Value > 0 && s.Value < s.Max && spell.Chance(tx, chance) {
		s.Value = min(s.Value+points, s.Max)
		skill.Set(tx, p, s)
	}
}

// fumbles rolls for a failure at a task that is near the limit of a skill.
func fumbles(tx *world.Tx, value, needed int) bool {
	const worst, best = -25, 37
	return needed > value+worst+tx.Dice().IntN(best-worst+1)
}

// Abandon has a player give up a profession, with its recipes.
func Abandon(tx *world.Tx, p *world.Player, req *packet.UnlearnSkill) {
	line := tx.Content().Skills[uint16(req.Skill)]
	if line == nil || uint32(line.ID) != req.Skill {
		return
	}
	if access, _ := line.Access(p.Race, p.Class); access.Flags&content.SkillUnlearnable != 0 {
		p.PutSkill(world.Skill{ID: line.ID})
		skill.Forget(tx, p, slices.DeleteFunc(slices.Sorted(maps.Keys(p.Spells)), func(id uint32) bool {
			return !slices.ContainsFunc(line.Abilities, func(a *content.Ability) bool { return a.Spell == id })
		})...)
	}
}

func canDisenchant(c *spell.Cast, _ int) packet.CastRefusal {
	switch it := c.AimedItem(); {
	case it == nil:
		return packet.CastItemGone
	case c.Player().Looting != 0:
		return packet.CastDisenchantWhileLooting
	case c.Tx.Content().DisenchantLoot[it.Template.Disenchant] == nil:
		return packet.CastCantBeDisenchanted
	}
	return packet.CastOK
}

func disenchant(c *spell.Cast, _ int) {
	if it := c.AimedItem(); it != nil {
		loot.Draw(c.Tx, c.Player(), it.GUID(), c.Tx.Content().DisenchantLoot[it.Template.Disenchant], loot.Purse{}, packet.DisenchantLoot)
	}
}
