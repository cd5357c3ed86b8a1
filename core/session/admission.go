package session

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/world"
)

// admission is who is in and who is waiting. The server's lock guards it.
type admission struct {
	byAccount       map[account.ID]*session // the queue too
	queue           []*session
	limit           int // as the setting PlayerLimit
	peak, peakQueue int
	graceEnds       map[account.ID]time.Time // until when those who left may come back past the queue
	posted          fill                     // to the realm list
}

// Census counts the connected accounts.
type Census struct {
	Online     int           `json:"online"`
	Queued     int           `json:"queued"`
	PeakOnline int           `json:"max_online"`
	PeakQueued int           `json:"max_queued"`
	Limit      int           `json:"limit"` // zero for none
	MinLevel   account.Level `json:"min_level"`
}

// Census returns the counts as they are now.
func (s *Server) Census() Census {
	s.mu.Lock()
	defer s.mu.Unlock()
	return Census{s.online(), len(s.queue), s.peak, s.peakQueue, max(s.limit, 0), account.Level(max(-s.limit, 0))}
}

// SetLimit replaces PlayerLimit until the server stops. A negative one disconnects accounts below that level.
func (s *Server) SetLimit(limit int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.limit = limit
	for _, ses := range s.byAccount {
		if int(ses.account().Level) < -limit {
			ses.disconnect()
		}
	}
	s.advanceQueue()
}

// admit lets a session in or queues it. An earlier one of its account is first disconnected and saved.
func (s *Server) admit(ses *session) {
	id := ses.account().ID
	for earlier := s.claim(ses); earlier != nil; earlier = s.claim(ses) {
		earlier.disconnect()
		select {
		case <-earlier.done:
		case <-ses.ctx.Done():
			return
		}
	}
	// A ban or a new password that came during the handshake found no session to end.
	s.review(ses.ctx, id, false)
	s.markOnline(ses, true)
}

// claim makes a session its account's, unless the account has one: that is then returned.
func (s *Server) claim(ses *session) (earlier *session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	id := ses.account().ID
	switch earlier = s.byAccount[id]; earlier {
	case nil:
		s.byAccount[id] = ses
		s.seat(ses)
	case ses: // it has inherited its place
		return nil
	default:
		earlier.heir = ses
	}
	return earlier
}

func (s *Server) release(ses *session) {
	id := ses.account().ID
	if s.find(id) != ses {
		return
	}
	s.markOnline(ses, false)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unseat(ses)
}

func (s *Server) markOnline(ses *session, online bool) {
	if err := s.config.Accounts.SetOnline(context.WithoutCancel(ses.ctx), ses.account().ID, online); err != nil {
		ses.log.WithError(err).Warn("could not update account.online")
	}
}

func (s *Server) find(id account.ID) *session {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.byAccount[id]
}

func (s *Server) sessions() []*session {
	s.mu.Lock()
	defer s.mu.Unlock()
	all := make([]*session, 0, len(s.byAccount))
	for _, ses := range s.byAccount {
		all = append(all, ses)
	}
	return all
}

// Connection describes an account that is connected.
type Connection struct {
	Account   account.Standing
	Address   netip.Addr
	Latency   time.Duration
	Character *world.Handle // nil on the selection screen and in the queue
}

func (s *session) describe() Connection {
	return Connection{s.account(), s.address, time.Duration(s.latency.Load()) * time.Millisecond, s.player()}
}

// Connections lists the connected accounts, by id.
func (s *Server) Connections() []Connection {
	var all []Connection
	for _, ses := range s.sessions() {
		all = append(all, ses.describe())
	}
	slices.SortFunc(all, func(a, b Connection) int { return cmp.Compare(a.Account.ID, b.Account.ID) })
	return all
}

// Connection describes one account, if it is connected.
func (s *Server) Connection(id account.ID) (Connection, bool) {
	if ses := s.find(id); ses != nil {
		return ses.describe(), true
	}
	return Connection{}, false
}

// Kick disconnects an account, if it is connected, and waits until its character has left the world.
func (s *Server) Kick(ctx context.Context, id account.ID) error {
	ses := s.find(id)
	if ses == nil {
		return nil
	}
	ses.disconnect()
	select {
	case <-ses.done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// KickBelow is Kick for every account below a level. It returns how many they were.
func (s *Server) KickBelow(ctx context.Context, level account.Level) (count int, err error) {
	below := slices.DeleteFunc(s.sessions(), func(ses *session) bool { return ses.account().Level >= level })
	for _, ses := range below {
		ses.disconnect()
	}
	for _, ses := range below {
		select {
		case <-ses.done:
		case <-ctx.Done():
			return len(below), ctx.Err()
		}
	}
	return len(below), nil
}
