package e2e

import (
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/logon"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

func listedTo(t *testing.T, realmd *realmtest.Process, name string) []logon.Realm {
	t.Helper()
	session, err := client.Logon(t.Context(), realmd.Address(app.LogonPort), name, realmtest.Password, client.LogonOptions{})
	demand(t, err)
	return session.Realms
}

// site is two logon daemons and two realms, each with a data folder of its own, on one MariaDB.
type site struct {
	*testing.T
	realmd, realms [2]*realmtest.Process
	players        [2]*visitor // one on each realm
	host           func(role app.Role, settings ...string) *realmtest.Process
	login          *store.DB
}

func newSite(t *testing.T) *site {
	shared := realmtest.Set("LoginDatabase.Info="+storetest.Database(t, store.MySQL, store.Realmd).Info,
		"LogsDatabase.Info="+storetest.Database(t, store.MySQL, store.Logs).Info, "PlayerLimit=4")
	s := &site{T: t, host: func(role app.Role, settings ...string) *realmtest.Process {
		return realmtest.NewProcess(t, shared, realmtest.Set(settings...)).Daemon(role)
	}}
	for i, name := range []string{"Alice", "Bob"} {
		s.realmd[i] = s.host(app.Logon)
		s.realms[i] = s.host(app.World, fmt.Sprint("RealmID=", i+1), "CharacterDatabase.Info="+storetest.Database(t, store.MySQL, store.Characters).Info)
		s.realmd[i].Start()
		s.realms[i].Start()
		s.realms[i].SOAP().Run("account create " + name + " " + realmtest.Password)
		s.players[i] = arrive(t, s.realmd[i], s.realms[i], name)
	}
	s.login = s.realmd[0].Database(store.Realmd)
	return s
}

// revive starts a realm again, and tells its row the port that it has now.
func (s *site) revive(realm int) {
	s.realms[realm].Start()
	_, port, _ := net.SplitHostPort(s.realms[realm].Address(app.WorldPort))
	_, err := s.login.Exec(s.Context(), "UPDATE realmlist SET port = ? WHERE id = ?", port, realm+1)
	demand(s.T, err)
}

// expectList waits until a logon daemon tells Alice, who has a character on the first realm, these populations. -1 is offline.
func (s *site) expectList(realmd int, populations ...float32) {
	s.Helper()
	var want []logon.Realm
	for i, name := range []string{"Castellan", "Castellan 2"} {
		want = append(want, logon.Realm{
			Name: name, Type: 1, Category: 1, Address: s.realms[i].Address(app.WorldPort), Population: max(populations[i], 0), Characters: uint8(1 - i),
		})
		if populations[i] < 0 {
			want[i].Flags = logon.RealmOffline
		}
	}
	inTime(s.T, fmt.Sprintf("the list is %+v", want), func() bool { return slices.Equal(listedTo(s.T, s.realmd[realmd], "Alice"), want) })
}

func TestTwoLogonDaemonsAndTwoRealmsAreKilledInTurn(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.realms[0].SOAP().Run("account create Carl " + realmtest.Password)

	for i, victim := range s.realmd {
		victim.Kill()
		s.expectList(1-i, 0.5, 0.5)
		carl := arrive(t, s.realmd[1-i], s.realms[i], "Carl")
		for _, p := range []*visitor{s.players[0], s.players[1], carl} {
			demand(t, p.play(t.Context()))
		}
		demand(t, carl.Close())
		victim.Start()
	}

	for i, victim := range s.realms {
		other, populations := s.players[1-i], []float32{0.5, 0.5}
		victim.Kill()
		<-s.players[i].Done()
		demand(t, other.play(t.Context()))
		populations[i] = -1
		s.expectList(i, populations...)
		inTime(t, "a web site sees the realm offline", func() bool {
			flags, err := store.Get[logon.RealmFlags](t.Context(), s.login, "SELECT realmflags FROM realmlist WHERE id = ?", i+1)
			return err == nil && flags == logon.RealmOffline
		})
		demand(t, other.play(t.Context()))
		s.revive(i)
		s.players[i] = arrive(t, s.realmd[i], victim, s.players[i].name)
		s.expectList(1-i, 0.5, 0.5)
	}

	double := s.host(app.World, "RealmID=2")
	if double.Launch(); double.Wait() == 0 || !strings.Contains(double.Log.String(), "another world daemon is running this realm") {
		t.Errorf("a second daemon of a realm, on another host:\n%s", double.Log)
	}
	s.expectList(0, 0.5, 0.5)

	s.realms[0].SOAP().Run("ban account Bob 1h on the other realm")
	inTime(t, "the ban has dropped Bob", func() bool { return s.players[1].Err() != nil })
	demand(t, s.players[0].play(t.Context()))
	s.expectList(1, 0.5, 0)
	for _, realm := range s.realms {
		realm.SOAP().Run("audit verify")
	}
}
