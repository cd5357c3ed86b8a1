package party

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/object"
	"github.com/castellan-server/castellan/core/world"
)

// waiting is a lone character or a party in the queue of the meeting stones.
type waiting struct {
	id     uint32 // the character's or the party's
	leader uint32 // a character that is in the party for as long as it waits
	area   uint32 // the dungeon
	team   content.Team
}

func (w waiting) suits(other waiting) bool { return w.area == other.area && w.team == other.team }

func find(queue []waiting, id uint32) (w waiting, found bool) {
	if at := slices.IndexFunc(queue, func(w waiting) bool { return w.id == id }); at >= 0 {
		return queue[at], true
	}
	return w, false
}

func dequeue(queue *[]waiting, id uint32) (found bool) {
	before := len(*queue)
	*queue = slices.DeleteFunc(*queue, func(w waiting) bool { return w.id == id })
	return len(*queue) < before
}

// JoinStone queues the player, or the party that it leads, for the dungeon of a meeting stone.
func (s *Service) JoinStone(tx *world.Tx, p *world.Player, req *packet.JoinMeetingStone) {
	const areaColumn = 2 // after the levels that the client shows
	if g := tx.Object(req.Stone).AsGameObject(); g != nil && g.Template.Type == content.ObjectMeetingStone && object.Accessible(tx, p, g) {
		s.enqueue(p, g.Template.Data[areaColumn])
	}
}

func (s *Service) enqueue(p *world.Player, area uint32) {
	s.mu.Lock()
	defer s.mu.Unlock()
	entry := waiting{p.ID, p.ID, area, p.Race.Team()}
	joined := &packet.MeetingStoneQueue{Area: area, Status: packet.MeetingStoneJoined}
	switch party := s.Of(p.ID); {
	case s.online[p.ID] == nil:
	case party == nil:
		dequeue(&s.seekers, p.ID)
		s.seekers = append(s.seekers, entry)
		p.Send(joined)
	case party.Leader != p.ID:
		p.Send(&packet.MeetingStoneRefused{Reason: packet.MeetingStoneNotLeader})
	case party.Raid:
		p.Send(&packet.MeetingStoneRefused{Reason: packet.MeetingStoneRaid})
	case vacancy(party) < 0:
		p.Send(&packet.MeetingStoneRefused{Reason: packet.MeetingStonePartyFull})
	default:
		entry.id = party.ID
		dequeue(&s.recruiters, party.ID)
		s.recruiters = append(s.recruiters, entry)
		s.tellAll(party, joined, nil)
	}
	s.gather(entry)
}

// LeaveStone takes the player, or the party that it leads, out of the queue.
func (s *Service) LeaveStone(_ *world.Tx, p *world.Player, _ *packet.LeaveMeetingStone) {
	s.mu.Lock()
	defer s.mu.Unlock()
	left := &packet.MeetingStoneQueue{Status: packet.MeetingStoneLeft}
	switch party := s.Of(p.ID); {
	case dequeue(&s.seekers, p.ID):
		p.Send(left)
	case party != nil && party.Leader == p.ID && dequeue(&s.recruiters, party.ID):
		s.tellAll(party, left, nil)
	default:
		p.Send(&packet.MeetingStoneQueue{Status: packet.MeetingStoneNone})
	}
}

// TellStone answers what a client asks at every login: whether it is in the queue.
func (s *Service) TellStone(_ *world.Tx, p *world.Player, _ *packet.MeetingStoneQuery) {
	s.mu.Lock()
	defer s.mu.Unlock()
	entry, found := find(s.seekers, p.ID)
	if party := s.Of(p.ID); party != nil {
		entry, found = find(s.recruiters, party.ID)
	}
	reply := &packet.MeetingStoneQueue{Area: entry.area, Status: packet.MeetingStoneNone}
	if found {
		reply.Status = packet.MeetingStoneJoined
	}
	p.Send(reply)
}

// gather fills the parties that wait for an entry's dungeon, and makes new ones while enough are left to fill one.
func (s *Service) gather(like waiting) {
	for _, r := range slices.Clone(s.recruiters) {
		if r.suits(like) {
			s.recruit(r)
		}
	}
	for {
		alone := s.seekersLike(like)
		if len(alone) < subgroupSize {
			return
		}
		first := alone[0] // any other can join it, since every class deals damage
		dequeue(&s.seekers, first.id)
		party := s.found(first.id)
		first.id = party.ID
		s.recruiters = append(s.recruiters, first)
		if party = s.fill(party, first); vacancy(party) >= 0 {
			s.tellAll(party, &packet.MeetingStoneQueue{Area: first.area, Status: packet.MeetingStoneJoined}, nil)
		}
	}
}

func (s *Service) seekersLike(like waiting) []waiting {
	return slices.DeleteFunc(slices.Clone(s.seekers), func(w waiting) bool { return !w.suits(like) })
}

// recruit fills a party that waits, unless its leader is away.
func (s *Service) recruit(r waiting) {
	if s.online[r.leader] != nil && !s.enlisted(r.leader) {
		s.fill(s.Of(r.leader), r)
	}
}

// fill admits to a party, in the order of their coming, the seekers who can take a role that is open.
func (s *Service) fill(party *world.Party, r waiting) *world.Party {
	for _, seeker := range s.seekersLike(r) {
		classes := make([]content.Class, len(party.Members)) // one who is offline counts as dealing damage
		for i, m := range party.Members {
			if here := s.online[m.ID]; here != nil {
				classes[i] = here.Class
			}
		}
		if here := s.online[seeker.id]; vacancy(party) >= 0 && complements(classes, here.Class) {
			dequeue(&s.seekers, seeker.id)
			delete(s.invited, seeker.id)
			s.tellAll(party, &packet.MeetingStoneAdded{Member: packet.PlayerGUID(seeker.id)}, nil)
			party = s.admit(party, here.Handle)
		}
	}
	return party
}

// complements reports whether a party fills more of its roles with a newcomer than without.
func complements(party []content.Class, newcomer content.Class) bool {
	const dealers = 3
	return rolesFilled(append(slices.Clip(party), newcomer), 1, 1, dealers) > rolesFilled(party, 1, 1, dealers)
}

// rolesFilled returns how many of some open places the classes can take at best, one each.
func rolesFilled(classes []content.Class, tanks, healers, dealers int) int {
	if len(classes) == 0 {
		return 0
	}
	class, rest := classes[0], classes[1:]
	hybrid := class == content.Paladin || class == content.Druid
	best := rolesFilled(rest, tanks, healers, dealers)
	if tanks > 0 && (hybrid || class == content.Warrior) {
		best = max(best, 1+rolesFilled(rest, tanks-1, healers, dealers))
	}
	if healers > 0 && (hybrid || class == content.Priest || class == content.Shaman) {
		best = max(best, 1+rolesFilled(rest, tanks, healers-1, dealers))
	}
	if dealers > 0 {
		best = max(best, 1+rolesFilled(rest, tanks, healers, dealers-1))
	}
	return best
}

// reviewQueue has the queue follow a change to a party.
func (s *Service) reviewQueue(party *world.Party) {
	left := &packet.MeetingStoneQueue{Status: packet.MeetingStoneLeft}
	for _, m := range party.Members {
		if dequeue(&s.seekers, m.ID) {
			s.tell(m.ID, left)
		}
	}
	switch r, found := find(s.recruiters, party.ID); {
	case !found:
	case party.Raid || party.Leader != r.leader:
		dequeue(&s.recruiters, party.ID)
		s.tellAll(party, left, nil)
	case vacancy(party) < 0:
		dequeue(&s.recruiters, party.ID)
		s.tellAll(party, &packet.MeetingStoneComplete{}, nil)
		s.tellAll(party, &packet.MeetingStoneQueue{Status: packet.MeetingStoneNone}, nil)
	}
}

// loseFromQueue tells a member that has left a party that waits, and the rest of it, and looks for another.
func (s *Service) loseFromQueue(rest *world.Party, id uint32, r waiting) {
	none := &packet.MeetingStoneQueue{Status: packet.MeetingStoneNone}
	s.tell(id, none)
	if len(rest.Members) == 1 {
		dequeue(&s.recruiters, rest.ID)
		s.tellAll(rest, none, nil)
	} else if id != r.leader {
		s.tellAll(rest, &packet.MeetingStoneQueue{Area: r.area, Status: packet.MeetingStoneMemberLeft}, nil)
		s.recruit(r)
	}
}
