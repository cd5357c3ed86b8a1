package world

import (
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// Share says how a party divides a Loot. Package loot keeps it.
type Share struct {
	Party   *Party // as it was when the loot fell
	Method  packet.LootMethod
	Earners []packet.GUID
	// Turn is who gets what is under the threshold, or zero once all may.
	Turn   packet.GUID
	Claims []Claim // by slot
}

// Claim says who may have one slot of a shared Loot.
type Claim struct {
	Takers []packet.GUID // nil for anyone
	State  ClaimState
}

// ClaimState is how a Claim is settled.
type ClaimState uint8

// The states.
const (
	ByTurn     ClaimState = iota
	ToBeRolled            // when the loot is first opened
	BeingRolled
	ByMaster
	FirstCome
	OneEach
)

// Allows reports whether a player is one of the takers.
func (c *Claim) Allows(player packet.GUID) bool {
	return c.Takers == nil || slices.Contains(c.Takers, player)
}

// Shows reports whether a player's window has a slot.
func (s *Share) Shows(slot int, player packet.GUID) bool {
	c := &s.Claims[slot]
	return c.Allows(player) && (c.State != ByTurn || s.Turn == 0 || s.Turn == player || !c.Allows(s.Turn))
}

// LootableBy reports whether the creature's corpse holds something for a player.
func (c *Creature) LootableBy(p *Player) bool {
	if c.Loot.Empty() {
		return false
	}
	s := c.Loot.Share
	if s == nil {
		return c.tapper == p.GUID
	}
	found := c.Loot.Money > 0 && (s.Turn == 0 || s.Turn == p.GUID)
	for slot := range c.Loot.Items {
		found = found || c.Loot.Items[slot].Count > 0 && s.Shows(slot, p.GUID)
	}
	return found && slices.Contains(s.Earners, p.GUID)
}

// TappedBy reports whether a player, which may be nil, has tapped the creature, or is in the party that has.
func (c *Creature) TappedBy(p *Player) bool {
	switch {
	case p == nil:
		return false
	case p.GUID == c.tapper || p.Party == nil:
		return p.GUID == c.tapper
	case c.tappers == nil:
		return p.Party.Member(c.tapper.Low()) != nil
	}
	return p.Party.ID == c.tappers.ID
}

// Earners returns those who share in the creature's death: the tapper first, if it is near enough, and then its party.
func (tx *Tx) Earners(c *Creature) (earners []*Player) {
	tapper := tx.Object(c.tapper).AsPlayer()
	known := tx.Present(c.tappers)
	if tapper != nil {
		known = slices.Insert(known, 0, tapper)
	}
	for _, p := range slices.Clone(known) {
		if p.Party != nil && (c.tappers == nil || p.Party.ID == c.tappers.ID) {
			known = append(known, tx.Present(p.Party)...) // with those who have joined since
			break
		}
	}
	for _, p := range known {
		if !slices.Contains(earners, p) && tx.Witnesses(p, &c.Object) {
			earners = append(earners, p)
		}
	}
	return earners
}

// Companions returns a player, and after it those of its party who share in what it does at an object.
func (tx *Tx) Companions(p *Player, at *Object) []*Player {
	others := slices.DeleteFunc(tx.Present(p.Party), func(other *Player) bool { return other == p || !tx.Witnesses(other, at) })
	return slices.Insert(others, 0, p)
}

// Witnesses reports whether a player of this map, or its corpse, is near enough to share in what happens at an object.
// In a raid's instance, all are.
func (tx *Tx) Witnesses(p *Player, at *Object) bool {
	const worldBoss, bossRange = 3, 150
	yards, m, c := tx.Settings().PartyRewardRange, tx.Content().Maps[tx.MapID()], at.AsCreature()
	if m != nil && (m.Kind == content.Raid || m.Kind != content.Continent && c != nil && c.Template.StaticFlags&content.CreatureRewardsAll != 0) {
		return true
	}
	if c != nil && c.Template.Rank == worldBoss {
		yards += bossRange
	}
	return p.Reaches(at, yards) || p.Remains != nil && p.Remains.Map == p.Map && p.Remains.Near(at.position, yards)
}

// Prolong has a pending timer run no sooner than after d.
func (tx *Tx) Prolong(t *Timer, d time.Duration) {
	if t.Pending() && t.Left(tx) < d {
		t.unschedule()
		t.due = tx.Now().Add(d)
		tx.schedule(t)
	}
}
