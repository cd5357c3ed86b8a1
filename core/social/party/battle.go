package party

import (
	"slices"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// Enlist puts a player into the raid of a battleground's team: a comrade's or, if that has none, a new one. Its own party keeps
// its place until Discharge. Whoever leads a party of its own takes the lead from one who does not.
func (s *Service) Enlist(p *world.Player, comrade uint32) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.online[p.ID] == nil || s.enlisted(p.ID) {
		return
	}
	raid := s.Of(comrade)
	if !s.enlisted(comrade) || vacancy(raid) < 0 {
		s.lastID++
		raid = &world.Party{ID: s.lastID, Leader: p.ID, Raid: true, Battle: true, Method: packet.GroupLoot, Master: p.ID, Threshold: uncommon}
	}
	s.own[p.ID] = s.Of(p.ID)
	s.dropInvitations(p.ID)
	raid = draft(raid)
	raid.Members = append(raid.Members, world.Member{ID: p.ID, Name: p.Name, Subgroup: uint8(vacancy(raid))})
	leads := func(id uint32) bool { return s.own[id] != nil && s.own[id].Leader == id }
	if s.note(p); leads(p.ID) && !leads(raid.Leader) {
		s.passLead(raid, p.ID)
	} else {
		s.commit(raid)
	}
}

// Discharge takes a character out of its team's raid, if it is in one, and gives it its own party back.
func (s *Service) Discharge(id uint32) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.enlisted(id) {
		return
	}
	raid, own := draft(s.Of(id)), s.own[id]
	delete(s.own, id)
	if s.release(id); own != nil {
		s.of.Store(id, own)
		s.post(id)
		s.tellList(own)
	}
	if raid.Members = slices.DeleteFunc(raid.Members, func(m world.Member) bool { return m.ID == id }); len(raid.Members) == 0 {
		delete(s.leaderless, raid.ID)
	} else {
		s.goOnWithout(raid, id)
	}
}

func (s *Service) enlisted(id uint32) bool {
	_, is := s.own[id]
	return is
}

// absent reports whether a member of a party is in a team's raid for now.
func (s *Service) absent(party *world.Party, id uint32) bool { return !party.Battle && s.enlisted(id) }

// ownParty is Of, but never a team's raid.
func (s *Service) ownParty(id uint32) *world.Party {
	if s.enlisted(id) {
		return s.own[id]
	}
	return s.Of(id)
}

// refuseEnlisted tells a player in a team's raid that nobody has a say in who is in it, and reports whether it did.
func (s *Service) refuseEnlisted(p *world.Player, action packet.PartyAction) bool {
	if s.enlisted(p.ID) {
		p.Send(&packet.PartyResult{Action: action, Outcome: packet.PartyNotLeader})
	}
	return s.enlisted(p.ID)
}
