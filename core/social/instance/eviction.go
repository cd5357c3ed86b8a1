package instance

import (
	"time"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/world"
)

// grace is how long a player may stay in an instance that is no longer its own.
const grace = time.Minute

// review starts or ends the countdown of a guest whose right to its instance may have changed. The caller holds the lock.
func (s *Service) review(g *guest) {
	if g == nil {
		return
	}
	g.Post(func(tx *world.Tx, p *world.Player) {
		switch unwelcome := s.unwelcome(g, p); {
		case unwelcome && !g.eviction.Pending():
			p.Send(&packet.RaidGroupOnly{Millis: uint32(grace.Milliseconds()), Reason: packet.RaidGroupRequired})
			g.eviction = tx.After(&p.Object, grace, func(tx *world.Tx) {
				if s.unwelcome(g, p) {
					_ = move.Teleport(tx, p, p.Home) // a home is checked when it is set
				}
			})
		case !unwelcome && g.eviction.Pending():
			g.eviction.Stop()
			p.Send(&packet.RaidGroupOnly{Reason: packet.RaidGroupRequired})
		}
	})
}

func (s *Service) unwelcome(g *guest, p *world.Player) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.guests[p.ID] != g || p.InGMMode() {
		return false
	}
	return g.in.doomed || !g.invited && (s.due(p.ID, g.in.mapID) != g.in || g.in.raid && s.config.PartyOf(p.ID) == nil && !s.config.Settings.Current().IgnoreRaidGroups)
}

// joined gives a party the instance that a new member is in, if it has none of that map.
func (s *Service) joined(character uint32) {
	g := s.guests[character]
	if g != nil && !g.invited && s.due(character, g.in.mapID) == g.in {
		s.bindOnEntry(character, g.in)
	}
	s.review(g)
}

// disbanded drops a party's binds. Its leader keeps a dungeon that it is in.
func (s *Service) disbanded(party uint32) {
	known := s.parties[party]
	if known == nil {
		return
	}
	delete(s.parties, party)
	s.exec(`DELETE FROM group_instance WHERE leader_guid = ?`, known.leader)
	for mapID, b := range known.binds {
		if b.guests[known.leader] != nil && !b.raid {
			s.bindCharacter(known.leader, mapID, bind{instance: b.instance})
		}
		for _, g := range b.guests {
			s.review(g)
		}
	}
}

func (s *Service) leaderChanged(party, leader uint32) {
	if known := s.parties[party]; known != nil && known.leader != leader {
		s.exec(`DELETE FROM group_instance WHERE leader_guid = ?`, leader)
		s.exec(`UPDATE group_instance SET leader_guid = ? WHERE leader_guid = ?`, leader, known.leader)
		known.leader = leader
	}
}
