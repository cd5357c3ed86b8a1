package auth_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/auth"
	"github.com/castellan-server/castellan/core/store"
)

// run starts realm 1 as a world daemon does.
func (s *service) run(holder string) *auth.Lease {
	s.Helper()
	lease, err := s.realms.Claim(s.Context(), 1, holder)
	s.check(err)
	s.wantOnline("while it loads", false)
	_, err = s.realms.Register(s.Context(), auth.Registration{ID: 1})
	s.check(err)
	lease.Opened()
	s.wantOnline("once registered", true)
	return lease
}

func (s *service) wantOnline(when string, want bool) {
	s.Helper()
	all, err := s.realms.List(s.Context())
	if s.check(err); all[0].Online() != want || s.admitted(local).Realms[0].Offline() == want {
		s.Errorf("%s, the realm is %+v", when, all[0])
	}
}

func (s *service) fallSilent() {
	s.exec("UPDATE realm_lease SET renewed = renewed - ?", int(auth.LeaseTerm.Seconds()))
}

func TestSilentRealmIsOfflineUntilItSpeaks(t *testing.T) {
	onEngines(t, func(s *service) {
		lease := s.run("here")
		s.fallSilent()
		s.wantOnline("after its term", false)
		for _, want := range [][]uint32{{1}, nil} {
			if dead, err := s.realms.SignOffDead(s.Context()); err != nil || !slices.Equal(dead, want) {
				s.Errorf("signed off %v, %v", dead, err)
			}
		}
		s.wantOnline("once signed off", false)
		s.check(lease.Renew(s.Context()))
		s.wantOnline("when it is back", true)

		s.exec("UPDATE realmlist SET realmflags = 2")
		s.check(lease.Renew(s.Context()))
		s.wantOnline("flagged by its owner", false)

		s.check(s.run("here").Release(s.Context()))
		s.wantOnline("after a stop", false)
		s.exec("UPDATE realmlist SET realmflags = 0")
		s.wantOnline("run by another kind of server", true)
	})
}

func TestOneDaemonHoldsARealm(t *testing.T) {
	onEngines(t, func(s *service) {
		first := s.run("here")
		ctx, cancel := context.WithTimeout(s.Context(), 50*time.Millisecond)
		defer cancel()
		if _, err := s.realms.Claim(ctx, 1, "there"); !errors.Is(err, context.DeadlineExceeded) {
			s.Errorf("a claim did not wait for the lease to lapse: %v", err)
		}
		s.fallSilent()
		s.run("there")
		if err := first.Renew(s.Context()); !errors.Is(err, auth.ErrTaken) {
			s.Errorf("the displaced daemon is told %v", err)
		}
		s.check(first.Release(s.Context()))
		s.wantOnline("after the displaced daemon has stopped", true)
	})
}

func TestCharacterCountsAreMended(t *testing.T) {
	onEngines(t, func(s *service) {
		s.exec("INSERT INTO realmcharacters (realmid, acctid, numchars) VALUES (1, 1, 1), (1, 2, 5), (1, 3, 5), (2, 3, 9)")
		s.check(s.accounts.SetCharacterCounts(s.Context(), map[account.ID]int{1: 1, 2: 2, 4: 300}))
		counts, err := store.Select[int](s.Context(), s.db, "SELECT numchars FROM realmcharacters ORDER BY realmid, acctid")
		if s.check(err); !slices.Equal(counts, []int{1, 2, 0, 255, 9}) {
			s.Errorf("the counts are %v", counts)
		}
	})
}
