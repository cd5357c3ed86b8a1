package session

import (
	"maps"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// The login queue. Every function here is called with the server's lock held.

// seat lets a newcomer in, or puts it at the end of the queue.
func (s *Server) seat(ses *session) {
	who := ses.account()
	returning := s.config.Clock.Now().Before(s.graceEnds[who.ID])
	if who.Level > account.Player || returning {
		ses.letIn()
	} else {
		s.queue = append(s.queue, ses)
	}
	s.advanceQueue()
}

// unseat takes a session out. If its account has connected anew, that connection gets its seat, or its
// place in the queue.
func (s *Server) unseat(ses *session) {
	id, place := ses.account().ID, slices.Index(s.queue, ses)
	switch heir := ses.heir; {
	case heir == nil || heir.ctx.Err() != nil:
		delete(s.byAccount, id)
		if place >= 0 {
			s.queue = slices.Delete(s.queue, place, place+1)
		} else {
			s.startGrace(id)
		}
	case place >= 0:
		s.byAccount[id], s.queue[place] = heir, heir
	default:
		s.byAccount[id] = heir
		heir.letIn()
	}
	s.advanceQueue()
}

func (s *Server) startGrace(id account.ID) {
	grace, now := s.config.Settings.Current().QueueGrace, s.config.Clock.Now()
	if grace <= 0 {
		return
	}
	if s.graceEnds == nil {
		s.graceEnds = make(map[account.ID]time.Time)
	}
	maps.DeleteFunc(s.graceEnds, func(_ account.ID, end time.Time) bool { return !now.Before(end) })
	s.graceEnds[id] = now.Add(grace)
}

func (s *Server) online() int { return len(s.byAccount) - len(s.queue) }

// advanceQueue lets in as many as there is room for, and tells the rest their places if those are new.
func (s *Server) advanceQueue() {
	for len(s.queue) > 0 && (s.limit <= 0 || s.online() < s.limit) {
		s.queue[0].letIn()
		s.queue[0], s.queue = nil, s.queue[1:] // or the array would keep the session
	}
	for i, ses := range s.queue {
		if place := uint32(i + 1); ses.place != place {
			ses.place = place
			ses.conn.send(&packet.AuthResponse{Result: packet.AuthWaitQueue, Brief: true, QueuePosition: place})
		}
	}
	s.peak, s.peakQueue = max(s.peak, s.online()), max(s.peakQueue, len(s.queue))
	s.postPopulation()
}

func (s *session) letIn() {
	s.admitted.Store(true)
	s.conn.send(&packet.AuthResponse{Result: packet.AuthOK})
}

// fill is how full the realm is. It is zero without a limit.
type fill struct{ players, limit int }

// postPopulation tells the realm list of a change.
func (s *Server) postPopulation() {
	var now fill
	if s.limit > 0 {
		now = fill{s.online(), s.limit}
	}
	if now != s.posted && s.config.Realms.PostPopulation(s.config.Settings.RealmID, now.players, now.limit) == nil {
		s.posted = now
	}
}
