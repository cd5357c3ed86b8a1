// Package reputation owns where a player stands with each faction, and so how the faction's
// creatures regard it. Its functions run in the player's map.
package reputation

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// Rank is a band of standing.
type Rank uint8

// The ranks.
const (
	Hated Rank = iota
	Hostile
	Unfriendly
	Neutral
	Friendly
	Honored
	Revered
	Exalted
)

const (
	lowest, highest = -42000, 42999
	// secret marks factions that never show in the list.
	secret = packet.FactionHidden | packet.FactionForcedInvisible
)

// floors holds the standing at which each rank begins.
var floors = [...]int32{lowest, -6000, -3000, 0, 3000, 9000, 21000, 42000}

func (r Rank) String() string {
	return [...]string{"Hated", "Hostile", "Unfriendly", "Neutral", "Friendly", "Honored", "Revered", "Exalted"}[r]
}

// RankOf returns the rank that a standing falls in.
func RankOf(standing int32) Rank {
	rank := Exalted
	for rank > Hated && standing < floors[rank] {
		rank--
	}
	return rank
}

// Standing returns the player's points with a faction, which may be nil.
func Standing(p *world.Player, f *content.Faction) int32 {
	if !f.HasReputation() {
		return 0
	}
	return f.Opinion(p.Race, p.Class).Standing + p.Reputation[f.Slot].Standing
}

// RankWith returns the player's rank with a faction.
func RankWith(tx *world.Tx, p *world.Player, faction uint32) Rank {
	return RankOf(Standing(p, tx.Content().FactionsByID[faction]))
}

// Regard returns how those of a faction template regard the player.
func Regard(tx *world.Tx, p *world.Player, template uint32) Rank {
	theirs, ours := tx.Content().FactionTemplates[template], tx.Content().FactionTemplates[p.Uint(field.UnitFactionTemplate)]
	switch {
	case theirs == nil || ours == nil || p.InGMMode():
		return Neutral
	case tx.Content().FactionsByID[theirs.Faction].HasReputation():
		return RankWith(tx, p, theirs.Faction)
	case theirs.Hates(ours):
		return Hostile
	case theirs.Likes(ours):
		return Friendly
	}
	return Neutral
}

// Changed is emitted when a player has gained or lost points.
type Changed struct {
	Tx     *world.Tx
	Player *world.Player
}

// Gain adds points, or takes them, with a faction and with those that share in its favour.
func Gain(tx *world.Tx, p *world.Player, faction uint32, points int32) {
	var news packet.SetFactionStanding
	add := func(faction uint32, points int32) {
		if f := tx.Content().FactionsByID[faction]; f.HasReputation() {
			news.Standings = append(news.Standings, set(p, f, int64(Standing(p, f))+int64(points)))
		}
	}
	add(faction, points)
	if spillover := tx.Content().Spillovers[faction]; spillover != nil {
		for _, share := range spillover.Shares {
			if RankWith(tx, p, share.Faction) <= Rank(share.UpToRank) {
				add(share.Faction, int32(float32(points)*share.Rate))
			}
		}
	}
	if len(news.Standings) > 0 {
		p.Send(&news)
		event.Emit(tx.Bus(), Changed{tx, p})
	}
}

func set(p *world.Player, f *content.Faction, standing int64) packet.FactionStanding {
	slot, clamped := &p.Reputation[f.Slot], int32(min(max(standing, lowest), highest))
	slot.Standing = clamped - f.Opinion(p.Race, p.Class).Standing
	Reveal(p, f)
	if RankOf(clamped) <= Hostile {
		slot.Flags |= packet.FactionAtWar
	}
	return packet.FactionStanding{Index: uint32(f.Slot), Standing: slot.Standing}
}

// Reveal puts a faction, which may be nil, on the player's list, as meeting one of its members does.
func Reveal(p *world.Player, f *content.Faction) {
	if f.HasReputation() && p.Reputation[f.Slot].Flags&(secret|packet.FactionVisible) == 0 {
		p.Reputation[f.Slot].Flags |= packet.FactionVisible
		p.Send(&packet.SetFactionVisible{Index: uint32(f.Slot)})
	}
}

// List returns the packet that fills the client's reputation pane.
func List(p *world.Player) *packet.InitializeFactions {
	list := new(packet.InitializeFactions)
	for i, slot := range p.Reputation {
		list.Factions[i] = slot.Reputation
	}
	return list
}

// SetAtWar declares or ends war on a faction, where the player has the choice.
func SetAtWar(_ *world.Tx, p *world.Player, req *packet.SetFactionAtWar) {
	slot := listed(p, req.Index)
	if slot != nil && slot.Flags&packet.FactionForcedPeace == 0 && !p.InCombat() {
		flag(slot, packet.FactionAtWar, req.AtWar || RankOf(Standing(p, slot.Faction)) <= Hostile)
	}
}

// SetInactive moves a faction to or from the end of the list.
func SetInactive(_ *world.Tx, p *world.Player, req *packet.SetFactionInactive) {
	if slot := listed(p, req.Index); slot != nil {
		flag(slot, packet.FactionInactive, req.Inactive)
	}
}

// Watch chooses the faction that the client shows as a bar.
func Watch(_ *world.Tx, p *world.Player, req *packet.SetWatchedFaction) {
	if req.Index >= -1 && req.Index < content.ReputationSlots {
		p.SetInt(field.PlayerWatchedFactionIndex, req.Index)
	}
}

func listed(p *world.Player, index uint32) *world.Reputation {
	if index >= content.ReputationSlots || p.Reputation[index].Flags&(secret|packet.FactionVisible) != packet.FactionVisible {
		return nil
	}
	return &p.Reputation[index]
}

func flag(slot *world.Reputation, flag packet.FactionFlags, on bool) {
	if slot.Flags &^= flag; on {
		slot.Flags |= flag
	}
}

// Floor returns the standing at which the rank starts.
func (r Rank) Floor() int32 { return floors[r] }

// Set gives the player a standing with a faction that keeps a reputation, and with no other.
func Set(p *world.Player, f *content.Faction, standing int64) {
	p.Send(&packet.SetFactionStanding{Standings: []packet.FactionStanding{set(p, f, standing)}})
}
