package party

import (
	"maps"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// invitation is an open one. Its party is zero if the one who sent it had none.
type invitation struct{ from, party uint32 }

// Invite asks another player into the player's party, which begins when the first accepts.
func (s *Service) Invite(_ *world.Tx, p *world.Player, req *packet.InviteToParty) {
	guest := s.config.Roster.PlayingAs(req.Name)
	ignored := guest != nil && s.Ignores != nil && s.Ignores(guest.ID, p.ID)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.refuseEnlisted(p, packet.PartyInviting) {
		return
	}
	party, result := s.Of(p.ID), &packet.PartyResult{Action: packet.PartyInviting, Name: req.Name}
	defer p.Send(result)
	if guest == nil || guest.ID == p.ID || s.online[guest.ID] == nil {
		result.Outcome = packet.PartyNoSuchPlayer
		return
	}
	switch result.Name = guest.Name; {
	case guest.Race.Team() != p.Race.Team() && !p.InGMMode() && !s.config.Settings.Current().TwoSideParties:
		result.Outcome = packet.PartyWrongFaction
	case ignored:
		result.Outcome = packet.PartyIgnored
	case s.Of(guest.ID) != nil || s.invited[guest.ID].from != 0:
		result.Outcome = packet.PartyAlreadyInOne
	case party != nil && !party.Commands(p.ID):
		result.Name, result.Outcome = "", packet.PartyNotLeader
	case party != nil && vacancy(party) < 0:
		result.Name, result.Outcome = "", packet.PartyFull
	default:
		sent := invitation{from: p.ID}
		if party != nil {
			sent.party = party.ID
		}
		s.invited[guest.ID] = sent
		s.note(p)
		guest.Tell(&packet.PartyInvitation{From: p.Name})
	}
}

// vacancy returns the first subgroup with room, or -1.
func vacancy(party *world.Party) int {
	for subgroup := range uint8(subgroups) {
		if hasRoom(party, subgroup) {
			return int(subgroup)
		}
	}
	return -1
}

func hasRoom(party *world.Party, subgroup uint8) bool {
	taken := 0
	for _, m := range party.Members {
		if m.Subgroup == subgroup {
			taken++
		}
	}
	return taken < subgroupSize && (subgroup == 0 || party.Raid && subgroup < subgroups)
}

// Accept puts the player into the party that it was invited to, if its host can still take it in.
func (s *Service) Accept(_ *world.Tx, p *world.Player, _ *packet.AcceptParty) {
	s.mu.Lock()
	defer s.mu.Unlock()
	open, found := s.invited[p.ID]
	delete(s.invited, p.ID)
	party := s.Of(open.from)
	if !found || party == nil && open.party != 0 || party != nil && party.ID != open.party && !party.Commands(open.from) {
		return
	}
	switch {
	case party == nil:
		party = s.found(open.from)
	case vacancy(party) < 0:
		p.Send(&packet.PartyResult{Action: packet.PartyInviting, Outcome: packet.PartyFull})
		return
	}
	s.note(p)
	s.tellStats(p, s.admit(party, p.Handle), &s.online[p.ID].stats)
}

// found returns a party of its leader alone, which counts once admit has given it another member.
func (s *Service) found(leader uint32) *world.Party {
	s.lastID++
	party := &world.Party{
		ID: s.lastID, Leader: leader, Members: []world.Member{{ID: leader, Name: s.online[leader].Name}},
		Method: packet.GroupLoot, Master: leader, Threshold: uncommon,
	}
	delete(s.invited, leader)
	s.tellList(party) // the host alone first, as VMaNGOS does
	return party
}

// admit commits a party with one more member, for whom it must have room.
func (s *Service) admit(old *world.Party, h *world.Handle) *world.Party {
	party := draft(old)
	party.Members = append(party.Members, world.Member{ID: h.ID, Name: h.Name, Subgroup: uint8(vacancy(party))})
	s.commit(party)
	if len(old.Members) == 1 {
		event.Emit(s.config.Bus, Joined{party.ID, party.Leader})
	}
	event.Emit(s.config.Bus, Joined{party.ID, h.ID})
	return party
}

// Decline turns an invitation down.
func (s *Service) Decline(_ *world.Tx, p *world.Player, _ *packet.DeclineParty) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tell(s.invited[p.ID].from, &packet.PartyDeclined{Name: p.Name})
	delete(s.invited, p.ID)
}

// dropInvitations withdraws those that a character has sent or received.
func (s *Service) dropInvitations(id uint32) {
	maps.DeleteFunc(s.invited, func(guest uint32, open invitation) bool { return guest == id || open.from == id })
}

// Leave takes the player out of its party.
func (s *Service) Leave(_ *world.Tx, p *world.Player, _ *packet.LeaveParty) {
	s.within(p, func(*world.Party) {
		if s.refuseEnlisted(p, packet.PartyLeaving) {
			return
		}
		p.Send(&packet.PartyResult{Action: packet.PartyLeaving, Name: p.Name})
		s.remove(p.ID)
	})
}

// KickByName removes a member, or withdraws an invitation.
func (s *Service) KickByName(_ *world.Tx, p *world.Player, req *packet.KickByName) {
	id := named(s.Of(p.ID), req.Name)
	if guest := s.config.Roster.PlayingAs(req.Name); guest != nil {
		id = guest.ID
	}
	s.kick(p, id, req.Name)
}

// KickByGUID is KickByName for a GUID.
func (s *Service) KickByGUID(_ *world.Tx, p *world.Player, req *packet.KickByGUID) {
	s.kick(p, req.Member.Low(), "")
}

// named returns the member with a name, or zero.
func named(party *world.Party, name string) uint32 {
	for i := 0; party != nil && i < len(party.Members); i++ {
		if strings.EqualFold(party.Members[i].Name, name) {
			return party.Members[i].ID
		}
	}
	return 0
}

func (s *Service) kick(p *world.Player, id uint32, name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	party, open := s.Of(p.ID), s.invited[id]
	switch {
	case id == p.ID, s.refuseEnlisted(p, packet.PartyLeaving):
	case open.from == p.ID, party.Commands(p.ID) && open.party == party.ID:
		delete(s.invited, id)
	case party == nil:
		p.Send(&packet.PartyResult{Action: packet.PartyLeaving, Outcome: packet.PartyNotInOne})
	case !party.Commands(p.ID) || id == party.Leader:
		p.Send(&packet.PartyResult{Action: packet.PartyLeaving, Outcome: packet.PartyNotLeader})
	case party.Member(id) == nil:
		p.Send(&packet.PartyResult{Action: packet.PartyLeaving, Name: name, Outcome: packet.PartyNoSuchMember})
	default:
		s.tell(id, &packet.KickedFromParty{})
		s.remove(id)
	}
}

// remove takes a character out of its party, if it has one. A party of one is none.
func (s *Service) remove(id uint32) {
	old := s.ownParty(id)
	if old == nil {
		return
	}
	party := draft(old)
	party.Members = slices.DeleteFunc(party.Members, func(m world.Member) bool { return m.ID == id })
	s.release(id)
	if r, waits := find(s.recruiters, party.ID); waits {
		defer s.loseFromQueue(party, id, r)
	}
	if last := party.Members[0].ID; len(party.Members) == 1 {
		s.release(last)
		s.store(party.ID, nil)
		delete(s.leaderless, party.ID)
		event.Emit(s.config.Bus, Left{party.ID, id})
		event.Emit(s.config.Bus, Left{party.ID, last})
		event.Emit(s.config.Bus, Disbanded{party.ID})
		return
	}
	s.goOnWithout(party, id)
	event.Emit(s.config.Bus, Left{party.ID, id})
}

// goOnWithout commits a draft that has lost a member, whose offices pass to another.
func (s *Service) goOnWithout(party *world.Party, id uint32) {
	leader := party.Leader
	if leader == id {
		leader = s.successor(party)
	}
	if party.Master == id {
		party.Master = leader
	}
	if leader != party.Leader {
		s.passLead(party, leader)
	} else {
		s.commit(party)
	}
}

func (s *Service) release(id uint32) {
	if s.enlisted(id) {
		s.own[id] = nil
		return
	}
	s.of.Delete(id)
	s.dropInvitations(id)
	s.post(id)
	s.tell(id, &packet.PartyList{})
}
