// Package condition answers the tests that rows of the world database make of a player.
// Its functions run in the player's map.
package condition

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/calendar"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/world"
)

// The kinds of condition. Any other asks about something that no player or map has, such as an
// aura or a quest, and is false.
const (
	not, anyOf, allOf, always     = -3, -2, -1, 0
	hasItem, wearsItem, inArea    = 2, 3, 4
	rankAtLeast, onTeam, hasSkill = 5, 6, 7
	raceAndClass, level, sourceIs = 14, 15, 16
	knowsSpell, questUntouched    = 17, 22
	ownsItem, patch, gender       = 23, 24, 27
	isPlayer, skillBelow          = 28, 29
	eventOn, holidayOn            = 12, 26
	rankAtMost, onMap             = 30, 33
)

// Holds reports whether a condition is true of a player who deals with source. Condition 0 always is.
func Holds(tx *world.Tx, p *world.Player, source *world.Object, id uint32) bool {
	return id == 0 || holds(tx, &p.Object, source, id)
}

func holds(tx *world.Tx, target, source *world.Object, id uint32) bool {
	c := tx.Content().ConditionsByID[id]
	if c == nil {
		return false
	}
	if c.Flags&content.ConditionSwapped != 0 {
		target, source = source, target
	}
	return evaluate(tx, target, source, c) != (c.Flags&content.ConditionReversed != 0)
}

func evaluate(tx *world.Tx, target, source *world.Object, c *content.Condition) bool {
	// A part must have a lower number than the whole, which rules out loops.
	part := func(id int32) bool { return id > 0 && uint32(id) < c.ID && holds(tx, target, source, uint32(id)) }
	v := c.Values
	switch c.Kind {
	case always:
		return true
	case not:
		return !part(v[0])
	case anyOf:
		return slices.ContainsFunc(v[:], part)
	case allOf:
		return !slices.ContainsFunc(v[:], func(id int32) bool { return id != 0 && !part(id) })
	case sourceIs:
		entry := int32(source.Uint(field.ObjectEntry))
		return entry != 0 && slices.Contains(v[:], entry)
	case patch:
		return compare(int32(tx.Settings().WowPatch), v)
	case eventOn:
		return calendar.Active(tx, uint16(v[0]))
	case holidayOn:
		return calendar.Celebrating(tx, uint32(v[0]))
	case onMap:
		return tx.MapID() == uint32(v[0])
	case level:
		return target.AsUnit() != nil && compare(int32(target.AsUnit().Level()), v)
	case gender:
		return target.AsUnit() != nil && int32(target.Byte(world.ByteGender)) == v[0]
	}
	p := target.AsPlayer()
	return p != nil && ofPlayer(tx, p, c.Kind, uint32(v[0]), uint32(v[1]))
}

// compare tests a figure against the first value, in the way that the second says.
func compare(figure int32, v [4]int32) bool {
	const atLeast, atMost = 1, 2
	return figure == v[0] || v[1] == atLeast && figure > v[0] || v[1] == atMost && figure < v[0]
}

func ofPlayer(tx *world.Tx, p *world.Player, kind int8, a, b uint32) bool {
	switch kind {
	case isPlayer, questUntouched:
		return true
	case hasItem, ownsItem:
		return p.Goods.Count(a, kind == ownsItem) >= b
	case wearsItem:
		return slices.ContainsFunc(p.Goods.Items, func(it world.Item) bool { return it.Template.ID == a && it.Place.Worn() })
	case inArea:
		return p.Zone == a || p.Area == a
	case rankAtLeast:
		return uint32(reputation.RankWith(tx, p, a)) >= b
	case rankAtMost:
		return uint32(reputation.RankWith(tx, p, a)) <= b
	case onTeam:
		return p.Race.Team() == content.TeamOfFaction(a)
	case raceAndClass:
		return p.Race.In(a) && p.Class.In(b)
	case knowsSpell:
		return p.Knows(a) == (b == 0)
	case hasSkill:
		return uint32(p.Skill(uint16(a)).Value) >= max(b, 1)
	case skillBelow:
		// "Below 1" means that it lacks the skill; any other bound, that it has it.
		value := uint32(p.Skill(uint16(a)).Value)
		return value < b && (value > 0 || b == 1)
	}
	return false
}
