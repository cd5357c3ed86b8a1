package eventai

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/aim"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/condition"
	"github.com/castellan-server/castellan/core/world"
)

// The types of event.
const (
	timerInFight    = 0
	timerAtPeace    = 1
	health          = 2
	mana            = 3
	aggro           = 4
	kill            = 5
	death           = 6
	evade           = 7
	hitBySpell      = 8
	victimInRange   = 9
	unitInSight     = 10
	spawned         = 11
	victimHealth    = 12
	victimCasting   = 13
	friendHurt      = 14
	friendHeld      = 15
	friendUnblessed = 16
	summoned        = 17
	victimMana      = 18
	home            = 21
	emote           = 22
	aura            = 23
	victimAura      = 24
	summonDied      = 25
	summonGone      = 26
	noAura          = 27
	victimNoAura    = 28
	arrived         = 29
	leftCombat      = 30
	signalled       = 31
	fellowDied      = 32
	victimRooted    = 33
	hitByAura       = 34
	spellHit        = 36
)

// occasion is when an event is looked out for.
type occasion uint8

const (
	inFight occasion = iota
	atPeace
	atAnyTime
)

const noRepeat = -1

// kind is what a type of event means. One without a poll is raised by a listener.
type kind struct {
	// repeat is the first of the two parameters that say how long it waits to happen again.
	repeat int
	// repeatable, if set, overrules the event's flag.
	repeatable func(*content.AIEvent) bool
	when       occasion
	poll       poll
}

// poll reports whether an event happens, and who sets it off, if anybody does.
type poll func(sight) (invoker *world.Object, holds bool)

// sight is what a poll goes by.
type sight struct {
	tx *world.Tx
	*mind
	params    [4]int32
	condition uint32
}

func kinds() map[uint8]kind {
	once := kind{repeat: noRepeat, repeatable: func(*content.AIEvent) bool { return false }}
	share := func(p poll) kind {
		return kind{repeat: 2, poll: p, repeatable: func(e *content.AIEvent) bool { return e.Flags&repeats != 0 && e.Params[2]|e.Params[3] != 0 }}
	}
	return map[uint8]kind{
		timerInFight: {repeat: 2, poll: own(func(sight, *world.Unit) bool { return true })},
		timerAtPeace: {repeat: 2, when: atPeace, poll: own(func(s sight, _ *world.Unit) bool { return !s.c.Mind.Evading })},
		unitInSight:  {repeat: 2, when: atPeace, poll: passerBy},

		health: share(own(healthWithin)), victimHealth: share(victim(healthWithin)),
		mana: share(own(manaWithin)), victimMana: share(victim(manaWithin)),
		aura: {repeat: 2, poll: own(stacked(true))}, victimAura: {repeat: 2, poll: victim(stacked(true))},
		noAura: {repeat: 2, poll: own(stacked(false))}, victimNoAura: {repeat: 2, poll: victim(stacked(false))},

		victimInRange: {repeat: 2, poll: victim(func(s sight, u *world.Unit) bool {
			return s.c.Reaches(&u.Object, float32(s.params[1])) && (s.params[0] == 0 || !s.c.Reaches(&u.Object, float32(s.params[0])))
		})},
		victimCasting: {poll: victim(func(_ sight, u *world.Unit) bool { return u.Magic.Casting != nil })},
		victimRooted:  {poll: victim(func(_ sight, u *world.Unit) bool { return u.Magic.Rooted })},

		friendHurt:      {repeat: 2, poll: hurtFriend},
		friendHeld:      {repeat: 2, poll: friend(content.TargetHeldFriend)},
		friendUnblessed: {repeat: 2, when: atAnyTime, poll: friend(content.TargetUnblessedFriend)},

		aggro: once, death: once, evade: once, spawned: once, home: once, leftCombat: once,
		kill: {}, summoned: {repeat: 1}, summonDied: {repeat: 1}, summonGone: {repeat: 1},
		hitBySpell: {repeat: 2}, hitByAura: {repeat: 2}, spellHit: {repeat: 2}, arrived: {repeat: 2},
		signalled: {repeat: noRepeat}, fellowDied: {repeat: noRepeat},
		emote: {repeat: noRepeat, repeatable: func(*content.AIEvent) bool { return true }},
	}
}

type test func(sight, *world.Unit) bool

func own(holds test) poll {
	return func(s sight) (*world.Object, bool) { return nil, holds(s, &s.c.Unit) }
}

func victim(holds test) poll {
	return func(s sight) (*world.Object, bool) {
		u := s.tx.Object(s.c.Fight.Victim).AsUnit()
		return nil, u != nil && holds(s, u)
	}
}

// within reports whether a figure is at most the first parameter's per cent of its limit, and at least the second's.
func (s sight) within(figure, limit uint32) bool {
	percent := int32(100 * uint64(figure) / uint64(max(limit, 1)))
	return limit > 0 && percent <= s.params[0] && percent >= s.params[1]
}

func healthWithin(s sight, u *world.Unit) bool {
	return s.within(u.Uint(field.UnitHealth), u.Uint(field.UnitMaxHealth))
}

func manaWithin(s sight, u *world.Unit) bool {
	return s.within(u.Uint(field.UnitPower), u.Uint(field.UnitMaxPower))
}

// stacked tests whether a unit has, or has not, some stacks of a spell.
func stacked(wanted bool) test {
	return func(s sight, u *world.Unit) bool {
		a := u.Auras.Find(uint32(s.params[0]))
		return (a != nil && int32(max(a.Stacks, 1)) >= s.params[1]) == wanted
	}
}

// friend polls for one that a target type finds, by a spell and a radius.
func friend(target content.ScriptTarget) poll {
	return func(s sight) (*world.Object, bool) {
		found := s.scripts.Targets().Choose(target, aim.Query{Tx: s.tx, Source: &s.c.Object, Param1: uint32(s.params[1]), Param2: uint32(s.params[0])})
		return found, found != nil
	}
}

// hurtFriend polls for the friend in a fight that lacks most health, if that is more than the first parameter's points.
func hurtFriend(s sight) (worst *world.Object, found bool) {
	most, yards := uint32(s.params[0]), min(float32(s.params[1]), s.tx.Sight())
	for o := range s.tx.ObjectsNear(s.c.Position(), yards) {
		u := o.AsUnit()
		if u == nil || !u.Alive() || !u.InCombat() || !s.c.Reaches(o, yards) {
			continue
		}
		if lack := u.Uint(field.UnitMaxHealth) - u.Uint(field.UnitHealth); lack > most && combat.IsFriend(s.tx, &s.c.Unit, u) {
			worst, most = o, lack
		}
	}
	return worst, worst != nil
}

// passerBy polls for a unit in sight that is as hostile as the event asks, and meets its condition.
func passerBy(s sight) (*world.Object, bool) {
	const hostile, notHostile = 1, 2
	c, side, yards := s.c, s.params[0], min(float32(s.params[1]), s.tx.Sight())
	for o := range s.tx.ObjectsNear(c.Position(), yards) {
		u, p := o.AsUnit(), o.AsPlayer()
		if u == nil || u == &c.Unit || !u.Alive() || !c.Reaches(o, yards) || p != nil && p.InGMMode() || !c.Detects(u) {
			continue
		}
		// Creatures that stand about near each other are not passing by.
		if hates := combat.Hates(s.tx, c, u); p == nil && u.Path == nil && c.Path == nil || side == hostile && !hates || side == notHostile && hates {
			continue
		}
		if condition.Met(s.tx, s.condition, o, &c.Object) && s.tx.Terrain().InSight(s.tx.MapID(), c.Position().Point(), o.Position().Point()) {
			return o, true
		}
	}
	return nil, false
}
