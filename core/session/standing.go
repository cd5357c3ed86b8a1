package session

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/world"
)

// reviewInterval is how soon what a web site or another realm writes about an account takes effect.
const reviewInterval = 5 * time.Second

// watchStandings makes bans, demotions, mutes and new passwords bite on open connections.
func (s *Server) watchStandings() {
	// No map emits these, so their listeners may wait for the database.
	event.On(s.config.Bus, func(e account.Changed) { s.review(context.Background(), e.ID, e.Own) })
	event.On(s.config.Bus, func(e account.AddressBanned) { s.dropAddress(e.Address.String()) })
	s.stopWatching = clock.Every(s.config.Clock, reviewInterval, func() {
		ctx, cancel := context.WithTimeout(context.Background(), reviewInterval)
		defer cancel()
		if err := s.ReviewAll(ctx); err != nil {
			s.config.Log.WithError(err).Debug("could not review the connected accounts")
		}
	})
}

func (s *Server) review(ctx context.Context, id account.ID, ownPassword bool) {
	ses := s.find(id)
	if ses == nil {
		return
	}
	before := ses.standing.Load()
	now, err := s.config.Accounts.Standing(ctx, id)
	if err != nil && !errors.Is(err, account.ErrNotFound) {
		return // the next round of reviews will see to it
	}
	for !ses.restate(before, now, ownPassword) {
		before = ses.standing.Load()
	}
}

// ReviewAll acts now on what has been written about the connected accounts and their addresses.
func (s *Server) ReviewAll(ctx context.Context) error {
	sessions := s.sessions()
	if len(sessions) == 0 {
		return nil
	}
	ids, before := make([]account.ID, len(sessions)), make([]*account.Standing, len(sessions))
	for i, ses := range sessions {
		before[i] = ses.standing.Load()
		ids[i] = before[i].ID
	}
	standings, err := s.config.Accounts.Standings(ctx, ids)
	if err != nil {
		return err
	}
	for i, ses := range sessions {
		ses.restate(before[i], standings[ids[i]], false)
	}
	bans, err := s.config.Accounts.IPBans(ctx, "", "", math.MaxInt32)
	var banned []string
	for _, ban := range bans {
		banned = append(banned, ban.IP)
	}
	s.dropAddress(banned...)
	return err
}

func (s *Server) dropAddress(banned ...string) {
	slices.Sort(banned)
	for _, ses := range s.sessions() {
		if _, found := slices.BinarySearch(banned, ses.address.String()); found {
			ses.disconnect()
		}
	}
}

// restate acts on a standing that was read while the session's was before; the zero Standing is that of
// a deleted account. It does nothing, and reports false, if another review got in between.
func (s *session) restate(before *account.Standing, now account.Standing, ownPassword bool) bool {
	if s.standing.Load() != before {
		return false
	}
	if now.ID == 0 || now.Banned || now.Stamp != before.Stamp && !ownPassword {
		s.disconnect()
		return true
	}
	if now == *before {
		return true
	}
	if !s.standing.CompareAndSwap(before, &now) {
		return false
	}
	s.shareStanding()
	return true
}

// shareStanding gives the session's character the standing that the account has when the job runs.
func (s *session) shareStanding() {
	if h := s.player(); h != nil {
		h.Post(func(tx *world.Tx, p *world.Player) { character.SetStanding(tx, p, s.account()) })
	}
}
