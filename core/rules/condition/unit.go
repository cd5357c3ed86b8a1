package condition

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/world"
)

func ofUnit(test func(Question, *world.Unit) bool) rule {
	return rule{
		needs: func(q Question) bool { return q.Target.AsUnit() != nil },
		test:  func(q Question) bool { return test(q, q.Target.AsUnit()) },
	}
}

func ofSourceCreature(test func(Question, *world.Creature) bool) rule {
	return rule{
		needs: func(q Question) bool { return q.Source.AsCreature() != nil },
		test:  func(q Question) bool { return test(q, q.Source.AsCreature()) },
	}
}

func unitRules() map[Kind]rule {
	const (
		hasAura, level, gender, moving, hasPet = 1, 15, 27, 39, 40
		health, mana, inCombat, alive          = 41, 42, 43, 46
		thwarted, lastWaypoint, escortOver     = 13, 32, 25
		reaction, inGroup, groupDead           = 44, 57, 58
	)
	percent := func(u *world.Unit, part, whole field.Index) int64 {
		return int64(u.Uint(part)) * 100 / int64(max(u.Uint(whole), 1))
	}
	return map[Kind]rule{
		hasAura: ofUnit(bearsAura),
		level:   ofUnit(func(q Question, u *world.Unit) bool { return q.Compare(int64(u.Level()), 0) }),
		gender:  ofUnit(func(q Question, u *world.Unit) bool { return int32(u.Byte(world.ByteGender)) == q.Values[0] }),
		moving:  ofUnit(func(_ Question, u *world.Unit) bool { return u.Path != nil || u.Motion.Flags&packet.MoveMoving != 0 }),
		hasPet:  ofUnit(func(_ Question, u *world.Unit) bool { return u.Pet() != nil }),
		health: ofUnit(func(q Question, u *world.Unit) bool {
			return q.Compare(percent(u, field.UnitHealth, field.UnitMaxHealth), 0)
		}),
		mana: ofUnit(func(q Question, u *world.Unit) bool {
			return q.Compare(percent(u, field.UnitPower, field.UnitMaxPower), 0)
		}),
		inCombat:   ofUnit(func(_ Question, u *world.Unit) bool { return u.InCombat() }),
		alive:      ofUnit(func(_ Question, u *world.Unit) bool { return u.Alive() }),
		reaction:   {both, func(q Question) bool { return q.Compare(int64(regard(q.Tx, q.Target, q.Source)), 0) }},
		escortOver: {test: escortIsOver},

		thwarted:     ofSourceCreature(func(_ Question, c *world.Creature) bool { return !c.Mind.Thwarted.IsZero() }),
		lastWaypoint: ofSourceCreature(reachedWaypoint),
		inGroup: ofSourceCreature(func(q Question, c *world.Creature) bool {
			group := q.Tx.Content().GroupOf[c.Spawn.GUID]
			return group != nil && (q.Values[0] == 0 || group.Leader == q.number(0))
		}),
		groupDead: ofSourceCreature(isLastOfGroup),
	}
}

// bearsAura asks about one effect of a spell or, if that is negative, about any.
func bearsAura(q Question, u *world.Unit) bool {
	return u.Auras.FindFunc(func(a *world.Aura) bool {
		return a.Spell.ID == q.number(0) && (q.Values[1] < 0 || a.Effects>>q.Values[1]&1 != 0)
	}) != nil
}

func escortIsOver(q Question) bool {
	const ifCreatureDead, ifPlayerDead = 0x1, 0x2
	c, p, yards := q.Source.AsCreature(), q.Target.AsPlayer(), float32(q.Values[1])
	return q.Values[0]&ifCreatureDead != 0 && (c == nil || !c.Alive()) ||
		q.Values[0]&ifPlayerDead != 0 && (p == nil || !p.Alive() || !p.InWorld()) ||
		yards > 0 && (c == nil || p == nil || !p.Reaches(&c.Object, yards))
}

// reachedWaypoint compares the other way round from the rest: the value with the figure.
func reachedWaypoint(q Question, c *world.Creature) bool {
	var reached int64
	if route := q.Tx.Content().PatrolOf(c.Spawn); c.Mind.Waypoint > 0 && c.Mind.Waypoint <= len(route) {
		reached = int64(route[c.Mind.Waypoint-1].Number)
	}
	return q.Compare(2*int64(q.Values[0])-reached, 0)
}

func isLastOfGroup(q Question, c *world.Creature) bool {
	lives := func(guid uint32) bool {
		s := q.Tx.Content().CreatureSpawns[guid]
		if s == nil {
			return false
		}
		other := q.Tx.Object(packet.CreatureGUID(s.Entry, guid)).AsCreature()
		return other != nil && other != c && other.Alive()
	}
	group := q.Tx.Content().GroupOf[c.Spawn.GUID]
	return group == nil || !lives(group.Leader) && !slices.ContainsFunc(group.Members, func(m content.GroupMember) bool { return lives(m.GUID) })
}

func factionOf(o *world.Object) uint32 {
	switch {
	case o.AsUnit() != nil:
		return o.Uint(field.UnitFactionTemplate)
	case o.AsGameObject() != nil:
		return o.Uint(field.GameObjectFaction)
	}
	return 0
}

// regard returns what one object thinks of another.
func regard(tx *world.Tx, o, other *world.Object) reputation.Rank {
	own, theirs := tx.Content().FactionTemplates[factionOf(o)], tx.Content().FactionTemplates[factionOf(other)]
	switch {
	case other.AsPlayer() != nil:
		return reputation.Regard(tx, other.AsPlayer(), factionOf(o))
	case o.AsPlayer() != nil:
		return reputation.Regard(tx, o.AsPlayer(), factionOf(other))
	case own == nil || theirs == nil:
	case own.Hates(theirs):
		return reputation.Hostile
	case own.Likes(theirs):
		return reputation.Friendly
	}
	return reputation.Neutral
}
