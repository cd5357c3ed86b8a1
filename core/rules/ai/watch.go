package ai

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// aggroHeight is how far above or below, in yards, a creature on the ground notices enemies.
	aggroHeight = 3
	// guardRange is how far, in yards, a guard sees trouble.
	guardRange = 30
)

// passive reports whether a creature never fights back.
func passive(c *world.Creature) bool {
	if c.Orders.Temper != world.OwnTemper {
		return c.Orders.Temper == world.Passive
	}
	return c.Template.StaticFlags&content.CreatureIgnoresCombat != 0 || c.Template.AI == "NullAI" || c.Template.Type == content.Critter
}

func isGuard(c *world.Creature) bool {
	return c.Template.ExtraFlags&content.CreatureGuard != 0 || c.Template.AI == "GuardAI"
}

// watchful reports whether a creature ever starts a fight.
func watchful(tx *world.Tx, c *world.Creature) bool {
	if c.Orders.Temper != world.OwnTemper {
		return c.Orders.Temper == world.Aggressive
	}
	t := c.Template
	if passive(c) || t.Civilian || t.ExtraFlags&(content.CreatureNoAggro|content.CreatureInvisible) != 0 || c.Has(field.UnitFlags, world.UnitNotSelectable) {
		return false
	}
	side := tx.Content().FactionTemplates[c.Uint(field.UnitFactionTemplate)]
	return isGuard(c) || side != nil && (side.EnemyGroups != 0 || side.Enemies[0] != 0 || tx.Content().FactionsByID[side.Faction].HasReputation())
}

// AggroRange returns from how far, in yards, a creature attacks a unit: a yard further for each
// level that it has over it, up to 25, and a yard less for each that it lacks, down to five yards.
func AggroRange(tx *world.Tx, c *world.Creature, u *world.Unit) float32 {
	base := c.Template.Detection
	if base < 1 {
		return 0
	}
	return max(base+c.Auras.Sum(content.AuraAggroRange)+u.Auras.Sum(content.AuraNoticedRange)+min(float32(c.Level())-float32(u.Level()), 25), min(base, 5)) * tx.Settings().RateAggro
}

// watch has a creature attack the first enemy that it notices, and reports whether there was one.
func watch(tx *world.Tx, c *world.Creature) bool {
	var enemy *world.Unit
	if watchful(tx, c) {
		if enemy = intruder(tx, c); enemy == nil && isGuard(c) {
			enemy = troublemaker(tx, c)
		}
	}
	if enemy == nil {
		enemy = skirmisher(tx, c)
	}
	if enemy != nil {
		combat.Engage(tx, enemy, &c.Unit, 0)
	}
	return enemy != nil
}

// intruder returns a player that a creature notices, or the pet or the charmed creature of one.
func intruder(tx *world.Tx, c *world.Creature) *world.Unit {
	for _, p := range c.Viewers() {
		for _, u := range [...]*world.Unit{&p.Unit, p.Pet(), tx.Object(p.GUIDAt(field.UnitCharm)).AsUnit()} {
			if u != nil && !p.InGMMode() && notices(tx, c, u) {
				return u
			}
		}
	}
	return nil
}

func notices(tx *world.Tx, c *world.Creature, u *world.Unit) bool {
	at, there := c.Position(), u.Position()
	level := c.Template.Habitat&inAir != 0 || float32(math.Abs(float64(at.Z-there.Z))) <= aggroHeight+c.Float(field.UnitBoundingRadius)+u.Float(field.UnitBoundingRadius)
	return level && at.Distance(there) <= AggroRange(tx, c, u) && combat.Hates(tx, c, u) &&
		combat.CanAttack(tx, &c.Unit, u) && c.Detects(u) && sees(tx, &c.Unit, u)
}

// troublemaker returns a hostile creature that is too near a guard, or is attacking someone within its sight.
func troublemaker(tx *world.Tx, guard *world.Creature) *world.Unit {
	for o := range tx.ObjectsNear(guard.Position(), guardRange) {
		c := o.AsCreature()
		if c == nil || c == guard || c.Mind.Evading || !combat.Hates(tx, guard, &c.Unit) {
			continue
		}
		if notices(tx, guard, &c.Unit) || c.Fight.Victim != 0 && combat.CanAttack(tx, &guard.Unit, &c.Unit) && sees(tx, &guard.Unit, &c.Unit) {
			return &c.Unit
		}
	}
	return nil
}

// comrades returns the creatures at peace, nearest first, that would help one against an enemy.
func comrades(tx *world.Tx, c *world.Creature, enemy *world.Unit, radius float32) (found []*world.Creature) {
	for o := range tx.ObjectsNear(c.Position(), radius) {
		friend := o.AsCreature()
		if friend == nil || friend == c || friend.Minion != nil || friend.InCombat() || friend.Mind.Evading || passive(friend) || friend.Template.Civilian ||
			friend.Template.ExtraFlags&content.CreatureNoAssist != 0 || friend.Uint(field.UnitFactionTemplate) != c.Uint(field.UnitFactionTemplate) {
			continue
		}
		if answersCall(tx, friend, enemy) && combat.CanAttack(tx, &friend.Unit, enemy) && c.Reaches(o, radius) && sees(tx, &c.Unit, &friend.Unit) {
			found = append(found, friend)
		}
	}
	slices.SortFunc(found, func(a, b *world.Creature) int {
		return cmp.Compare(c.Position().Distance(a.Position()), c.Position().Distance(b.Position()))
	})
	return found
}

// answersCall reports whether a creature's faction helps its own against an enemy. Neutral ones may.
func answersCall(tx *world.Tx, c *world.Creature, enemy *world.Unit) bool {
	const answers, runsInstead = 0x1, 0x400 // flags of a faction template
	side := tx.Content().FactionTemplates[c.Uint(field.UnitFactionTemplate)]
	if side == nil || side.Flags&(answers|runsInstead) != answers {
		return false
	}
	if p := enemy.AsPlayer(); p != nil {
		return reputation.Regard(tx, p, side.ID) <= reputation.Neutral
	}
	return combat.Hates(tx, c, enemy)
}

// callForHelp has the comrades near a creature join its fight after a moment. They call no others.
func callForHelp(tx *world.Tx, c *world.Creature, enemy *world.Unit) {
	guid := enemy.GUID
	for _, friend := range comrades(tx, c, enemy, tx.Settings().HelpRadius) {
		tx.After(&friend.Object, tx.Settings().HelpDelay, func(tx *world.Tx) {
			if enemy := tx.Object(guid).AsUnit(); enemy != nil && enemy.InCombat() && !friend.InCombat() && combat.CanAttack(tx, &friend.Unit, enemy) {
				friend.Mind.Called = true
				combat.Engage(tx, enemy, &friend.Unit, 0)
			}
		})
	}
}

// rally has a creature that has been drawn away from its spawn point bring in the comrades that it passes.
func rally(tx *world.Tx, c *world.Creature, enemy *world.Unit) {
	const interval, awayFromHome = time.Second, 10
	if tx.Now().Before(c.Mind.NextCall) || c.Template.HelpRange <= 0 || c.Position().Distance(c.Spawn.Position) <= awayFromHome {
		return
	}
	c.Mind.NextCall = tx.Now().Add(interval)
	Rally(tx, c, enemy, c.Template.HelpRange)
}

// showFear tells those near that a creature runs away. Their clients put its name into the text.
func showFear(tx *world.Tx, c *world.Creature, enemy *world.Unit) {
	const fleeText = 1150 // in broadcast_text
	text := tx.Content().BroadcastTexts[fleeText]
	if text == nil {
		return
	}
	gender := content.Gender(c.Byte(world.ByteGender))
	for _, p := range c.Viewers() {
		if p.Reaches(&c.Object, tx.Settings().EmoteRange) {
			p.Send(&packet.Chat{Type: packet.ChatMonsterEmote, SenderName: c.Template.Name, Target: enemy.GUID, Text: text.For(gender, p.Locale)})
		}
	}
}
