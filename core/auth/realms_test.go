package auth_test

import (
	"slices"
	"testing"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/auth"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/logon"
)

func TestRealmListFollowsTheTable(t *testing.T) {
	onEngines(t, func(s *service) {
		s.exec(`INSERT INTO realmlist (id, name, address, port, icon, realmflags, timezone, realmbuilds, localAddress) VALUES
			(2, 'Another', 'play.example', 9000, 6, 64, 2, '6005 ', '10.0.0.1'), (3, 'Hidden', 'x', 1, 0, 1, 1, '5875', 'x')`)
		s.check(s.accounts.SetCharacterCount(s.Context(), s.alice.ID, 3))
		s.check(s.accounts.SetCharacterCount(s.Context(), s.create("bob").ID, 9))
		s.check(s.realms.SetPopulation(s.Context(), 1, 25, 100))
		want := []logon.Realm{
			{Type: 6, Flags: logon.RealmRecommended, Name: "Another", Address: "play.example:9000", Category: 2},
			{Name: "Castellan", Address: "127.0.0.1:8085", Population: 0.5, Characters: 3, Category: 1},
		}
		if got := s.admitted(local).Realms; !slices.Equal(got, want[1:]) {
			s.Errorf("got %+v\nwant %+v", got, want)
		}
		if got := s.admitted(client.LogonOptions{Build: 6005}).Realms; !slices.Equal(got, want) {
			s.Errorf("build 6005 is listed by both, but got %+v", got)
		}
	})
}

func TestRealmForStaffOnly(t *testing.T) {
	onEngines(t, func(s *service) {
		s.exec("UPDATE realmlist SET allowedSecurityLevel = 3")
		for level, offline := range map[account.Level]bool{account.Player: true, account.TicketMaster: true, account.GameMaster: false} {
			s.check(s.accounts.SetLevel(s.Context(), s.alice, level))
			if got := s.admitted(local).Realms[0].Offline(); got != offline {
				s.Errorf("level %v: offline is %t", level, got)
			}
		}
	})
}

func TestRealmAddressDependsOnTheClient(t *testing.T) {
	onEngines(t, func(s *service) {
		const warning = "realmlist.address"
		if s.admitted(local); s.logged(warning) != 0 {
			s.Error("a client on loopback caused a warning")
		}
		s.admitted(s.from("198.51.100.9"))
		if s.admitted(s.from("198.51.100.10")); s.logged(warning) != 1 {
			s.Errorf("%d warnings for two remote clients, want one", s.logged(warning))
		}

		s.exec("UPDATE realmlist SET address = '203.0.113.5', localAddress = '192.168.1.10'")
		for from, want := range map[string]string{
			"192.168.1.77": "192.168.1.10:8085", "192.168.2.77": "203.0.113.5:8085", "2001:db8::1": "203.0.113.5:8085",
		} {
			if got := s.admitted(s.from(from)).Realms[0].Address; got != want {
				s.Errorf("%s was sent to %s, want %s", from, got, want)
			}
		}
		s.exec("UPDATE realmlist SET localSubnetMask = 'nonsense'")
		if got := s.admitted(s.from("192.168.1.77")).Realms[0].Address; got != "203.0.113.5:8085" {
			s.Errorf("with a broken mask: %s", got)
		}
	})
}

func TestRegister(t *testing.T) {
	onEngines(t, func(s *service) {
		register := func(r auth.Registration) auth.Realm {
			realm, err := s.realms.Register(s.Context(), r)
			s.check(err)
			return realm
		}
		if r := register(auth.Registration{ID: 2, Port: 8086, GameType: 16}); r.Name != "Castellan 2" || r.Port != 8086 || r.Type != 1 {
			s.Errorf("a second realm: %+v", r)
		}
		s.exec("UPDATE realmlist SET name = 'Mine', address = 'play.example', realmflags = 32, timezone = 8 WHERE id = 1")
		s.check(s.realms.SetOffline(s.Context(), 1))
		all, err := s.realms.List(s.Context())
		if s.check(err); len(all) != 2 || !all[0].Online() || all[1].Online() || !s.admitted(local).Realms[1].Offline() {
			s.Errorf("with Mine offline: %+v", all)
		}
		r := register(auth.Registration{ID: 1, Name: "Other", Port: 9000})
		if r.Name != "Mine" || r.Address != "play.example" || r.Port != 8085 || r.Category != 8 || r.Flags != logon.RealmNewPlayers {
			s.Errorf("the owner's values were not kept: %+v", r)
		}
		if r := register(auth.Registration{ID: 1, Port: 9000, KeepPort: true, Category: 2}); r.Port != 9000 || r.Category != 2 {
			s.Errorf("with KeepPort: %+v", r)
		}
	})
}
