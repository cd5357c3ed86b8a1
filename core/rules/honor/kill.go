package honor

import (
	"maps"
	"math"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/reward"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// honorless is the aura of one who has just been teleported to where it can be attacked.
	honorless     = 2479
	auraHonorless = content.AuraKind(159)
	// woundsLast is how long after its last wound a player's attackers keep their claims.
	woundsLast = time.Minute
	// killsToNothing is how many times in a day one victim gives honour, a tenth less each time.
	killsToNothing = 10
	leaderWorth    = 488
	leaderTitle    = world.RanksOfDishonor + topRank + 1
)

func followKills(bus *event.Bus, spells *spell.Engine) {
	spells.AddAura(spell.AuraRule{}, auraHonorless)
	shield := func(tx *world.Tx, p *world.Player) {
		if p.Honor.Travelling && p.Rivalry.Enforced {
			spells.Give(tx, &p.Unit, &p.Unit, honorless)
		}
		p.Honor.Travelling = false
	}
	event.On(bus, func(e move.Departing) { e.Player.Honor.Travelling = true })
	event.On(bus, func(e move.Jumped) { shield(e.Tx, e.Player) })
	event.On(bus, func(e character.Entered) { shield(e.Tx, e.Player) })
	event.On(bus, noteWound)
	event.On(bus, func(e combat.Killed) {
		if p := e.Victim.AsPlayer(); p != nil {
			divide(e.Tx, p)
		}
	})
	event.On(bus, func(e combat.Slain) {
		for _, p := range e.Earners {
			if p.Alive() {
				Credit(e.Tx, p, VictimOf(&e.Creature.Unit), 1)
			}
		}
	})
}

func noteWound(e combat.Damaged) {
	p := e.Victim.AsPlayer()
	if p == nil {
		return
	}
	h, by := &p.Honor, packet.GUID(0)
	if h.Wounds == nil || e.Tx.Now().Sub(h.WoundedAt) > woundsLast {
		h.Wounds = make(map[packet.GUID]uint32)
	}
	if e.Attacker != nil && e.Attacker.Principal().AsPlayer() != nil {
		by = e.Attacker.Principal().GUID
	}
	h.Wounds[by] += min(e.Amount, p.Uint(field.UnitHealth))
	h.WoundedAt, h.Worthless = e.Tx.Now(), p.Auras.Has(auraHonorless) // death will have taken the aura
}

// divide shares out a dead player's worth by damage done. A party's share goes evenly to those of it who are alive and near.
func divide(tx *world.Tx, dead *world.Player) {
	wounds := dead.Honor.Wounds
	if dead.Honor.Wounds = nil; dead.Honor.Worthless || tx.Now().Sub(dead.Honor.WoundedAt) > woundsLast {
		return
	}
	var total float64
	claims := make(map[*world.Player]float64)
	for _, guid := range slices.Sorted(maps.Keys(wounds)) {
		total += float64(wounds[guid])
		attacker := tx.Object(guid).AsPlayer()
		if attacker == nil {
			continue
		}
		earners := slices.DeleteFunc(tx.Companions(attacker, &dead.Object), func(p *world.Player) bool {
			return !p.Alive() || p.Race.Team() == dead.Race.Team() || !tx.Witnesses(p, &dead.Object)
		})
		for _, p := range earners {
			claims[p] += float64(wounds[guid]) * float64(reward.PartyBonus(len(earners))) / float64(len(earners))
		}
	}
	for p, claim := range claims {
		Credit(tx, p, VictimOf(&dead.Unit), claim/total)
	}
}

// Victim is what decides the worth of a unit. It may be taken to another map.
type Victim struct {
	guid             packet.GUID
	kind             field.Type
	id               uint32
	level, rank      uint8
	title            uint8 // the rank that the client names
	civilian, leader bool
	givesNoXP        bool
}

// VictimOf describes a unit.
func VictimOf(u *world.Unit) Victim {
	v := Victim{guid: u.GUID, kind: u.Type(), level: u.Level()}
	if p := u.AsPlayer(); p != nil {
		// The client shows a kill of somebody with no rank as dishonourable.
		v.id, v.rank, v.title = p.ID, p.Rank(), world.RanksOfDishonor+max(p.Rank(), 1)
		return v
	}
	t := u.AsCreature().Template
	v.id, v.civilian, v.leader, v.givesNoXP = t.ID, t.Civilian && u.Principal().AsPlayer() == nil, t.RacialLeader, t.XPMultiplier == 0
	if v.leader {
		v.title = leaderTitle
	}
	return v
}

// Credit gives a player its share, from 0 to 1, of a kill, and returns the honour. That is negative for a dishonourable kill.
// Creatures count in full for all.
func Credit(tx *world.Tx, p *world.Player, v Victim, share float64) float32 {
	c := world.Contribution{VictimType: v.kind, Victim: v.id, Kind: ForKill}
	switch {
	case v.kind == field.TypePlayer:
		repeats, now := 0, today(tx)
		for _, old := range p.Honor.Recent {
			if old.VictimType == v.kind && old.Victim == v.id && old.Day == now {
				repeats++
			}
		}
		c.Points = float32(math.Floor(Worth(p.Level(), v.level, v.rank) * share * float64(max(killsToNothing-repeats, 0)) / killsToNothing))
	case v.civilian && (v.givesNoXP || v.level <= combat.GreyLevel(p.Level())):
		if tx.Settings().DishonorableKills {
			c.Kind, c.Points = ForDishonor, penalty(p.Level())
		}
	case v.leader:
		c.Points = leaderWorth
	}
	if earn(tx, p, c, v); c.Kind == ForDishonor {
		return -c.Points
	}
	return c.Points
}

// Worth returns the honour that a player of a level gets, alone, for its first kill of a victim with a level and a rank.
func Worth(level, victimLevel, victimRank uint8) float64 {
	const unranked, growth = 188.3, 0.05331
	byDecade := [...]float64{0.1212, 0.1212, 0.2070, 0.3434, 0.5707, 0.9545, 1}
	return unranked * math.Exp(growth*float64(victimRank)) * byDecade[min(level/10, 6)] * reward.LevelFactor(level, victimLevel)
}

// penalty returns the rank points that a dishonourable kill costs at a level.
func penalty(level uint8) float32 {
	return min(rising(level, []slope{{0, 10, 0}, {29, 10, 1.5}, {35, 19, 2}, {41, 31, 3.2}, {50, 60, 4}}), 100)
}

// slope is a stretch of a figure that grows with level. It holds above a level, at which it would be base.
type slope struct {
	above      uint8
	base, step float32
}

func rising(level uint8, slopes []slope) (figure float32) {
	for _, s := range slopes {
		if level > s.above {
			figure = s.base + s.step*float32(level-s.above)
		}
	}
	return figure
}
