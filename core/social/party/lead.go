package party

import (
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// SetLeader hands the lead to a member who is online.
func (s *Service) SetLeader(_ *world.Tx, p *world.Player, req *packet.SetPartyLeader) {
	s.within(p, func(party *world.Party) {
		if id := req.Member.Low(); party.Leader == p.ID && id != p.ID && party.Member(id) != nil && s.online[id] != nil {
			s.passLead(draft(party), id)
		}
	})
}

// passLead commits a draft under a new leader.
func (s *Service) passLead(party *world.Party, id uint32) {
	party.Leader = id
	delete(s.leaderless, party.ID)
	s.tellAll(party, &packet.NewPartyLeader{Name: party.Member(id).Name}, nil)
	s.commit(party)
	event.Emit(s.config.Bus, LeaderChanged{party.ID, id})
}

// successor returns who should lead next: the longest-standing of the assistants online, of the others online, or of all.
func (s *Service) successor(party *world.Party) uint32 {
	for _, anyRank := range []bool{false, true} {
		for _, m := range party.Members {
			if s.online[m.ID] != nil && (anyRank || m.Assistant) {
				return m.ID
			}
		}
	}
	return party.Members[0].ID
}

// missLeader passes the lead on if the leader has been offline for too long. Some member must be online.
func (s *Service) missLeader(party *world.Party) {
	since, missed := s.leaderless[party.ID]
	switch now, patience := s.config.Clock.Now(), s.config.Settings.Current().OfflineLeaderDelay; {
	case s.online[party.Leader] != nil:
		delete(s.leaderless, party.ID)
	case !missed:
		s.leaderless[party.ID] = now
	case patience > 0 && now.Sub(since) >= patience:
		s.passLead(draft(party), s.successor(party))
	}
}

// amend commits what change does to a draft of the player's party, if it returns true.
func (s *Service) amend(p *world.Player, change func(*world.Party) bool) {
	s.within(p, func(party *world.Party) {
		if party = draft(party); change(party) {
			s.commit(party)
		}
	})
}

// Convert makes a raid of the leader's party.
func (s *Service) Convert(_ *world.Tx, p *world.Player, _ *packet.ConvertToRaid) {
	s.amend(p, func(party *world.Party) bool {
		if party.Leader != p.ID || party.Raid {
			return false
		}
		p.Send(&packet.PartyResult{Action: packet.PartyInviting})
		party.Raid = true
		return true
	})
}

// SetAssistant promotes or demotes a member of the leader's raid.
func (s *Service) SetAssistant(_ *world.Tx, p *world.Player, req *packet.SetAssistant) {
	s.amend(p, func(party *world.Party) bool {
		m := party.Member(req.Member.Low())
		if party.Leader != p.ID || !party.Raid || m == nil {
			return false
		}
		m.Assistant = req.Assistant
		return true
	})
}

// SetSubgroup moves a member of a raid to a subgroup that has room.
func (s *Service) SetSubgroup(_ *world.Tx, p *world.Player, req *packet.SetSubgroup) {
	s.amend(p, func(party *world.Party) bool {
		m := party.Member(named(party, req.Name))
		if !party.Commands(p.ID) || !party.Raid || m == nil || !hasRoom(party, req.Subgroup) {
			return false
		}
		m.Subgroup = req.Subgroup
		return true
	})
}

// SwapSubgroups has two members of a raid change places.
func (s *Service) SwapSubgroups(_ *world.Tx, p *world.Player, req *packet.SwapSubgroups) {
	s.amend(p, func(party *world.Party) bool {
		a, b := party.Member(named(party, req.Name)), party.Member(named(party, req.With))
		if !party.Commands(p.ID) || a == nil || b == nil || a.Subgroup == b.Subgroup {
			return false
		}
		a.Subgroup, b.Subgroup = b.Subgroup, a.Subgroup
		return true
	})
}

// SetLootMethod chooses how the leader's party shares what it kills from now on.
func (s *Service) SetLootMethod(_ *world.Tx, p *world.Player, req *packet.SetLootMethod) {
	s.amend(p, func(party *world.Party) bool {
		if party.Leader != p.ID || req.Method > packet.NeedBeforeGreed || req.Threshold > artifact {
			return false
		}
		party.Method, party.Threshold, party.Master = req.Method, uint8(req.Threshold), p.ID
		if party.Member(req.Master.Low()) != nil {
			party.Master = req.Master.Low()
		}
		return true
	})
}
