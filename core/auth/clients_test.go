package auth_test

import (
	"slices"
	"testing"

	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/logon"
	"github.com/castellan-server/castellan/core/store"
)

func TestEachClientIsListedTheRealmsOfItsBuild(t *testing.T) {
	s := start(t, store.SQLite)
	s.exec(`INSERT INTO realmlist (id, name, port, realmflags, allowedSecurityLevel, realmbuilds) VALUES
		(2, 'Outland', 2, 4, 0, '8606'), (3, 'Northrend', 3, 0, 3, '12340,13930'), (4, 'Deepholm', 4, 2, 0, '15595 '), (5, 'Unborn', 5, 4, 0, '')`)
	s.exec("INSERT INTO realmcharacters (realmid, acctid, numchars) VALUES (2, ?, 7)", s.alice.ID)
	vanilla := func(version string) []logon.Realm {
		return []logon.Realm{
			{Name: "Castellan", Address: "127.0.0.1:8085", Category: 1},
			{Name: "Unborn " + version, Address: "127.0.0.1:5", Flags: logon.RealmShowBuild | logon.RealmOffline},
		}
	}
	northrend := []logon.Realm{{ID: 3, Name: "Northrend", Address: "127.0.0.1:3", Locked: true}}
	for build, want := range map[uint16][]logon.Realm{
		5875: vanilla("(1,12,1)"), 6005: vanilla("(1,12,2)"), 6141: vanilla("(1,12,3)"), 12340: northrend, 13930: northrend,
		8606: {{
			ID: 2, Name: "Outland", Address: "127.0.0.1:2", Characters: 7, Flags: logon.RealmShowBuild, For: logon.Client{Version: [3]uint8{2, 4, 3}, Build: 8606},
		}},
		15595: {{ID: 4, Name: "Deepholm", Address: "127.0.0.1:4", Flags: logon.RealmOffline}},
	} {
		options := client.LogonOptions{Build: build}
		s.refused("alice", "wrong", options, wrongPassword)
		session := s.admitted(options)
		if !slices.Equal(session.Realms, want) {
			t.Errorf("build %d got %+v\nwant %+v", build, session.Realms, want)
		}
		if s.check(session.Reconnect(t.Context(), s.address)); !slices.Equal(session.Realms, want) {
			t.Errorf("build %d got %+v after a reconnect", build, session.Realms)
		}
		if stored, err := store.Get[string](t.Context(), s.db, "SELECT sessionkey FROM account"); stored != session.Key.Hex() {
			t.Errorf("build %d left the key %q for its realm: %v", build, stored, err)
		}
	}

	s.exec("UPDATE account SET locked = 10, security = '4711'")
	s.admitted(client.LogonOptions{Build: 12340, PIN: "4711"})
	s.refused("alice", password, client.LogonOptions{Build: 12340, PIN: "4712"}, wrongPassword)
}

func TestUnverifiedAddressKeepsNewAccountsOut(t *testing.T) {
	s := start(t, store.SQLite, "ReqEmailVerification=1", "ReqEmailSince=1700000000")
	s.refused("alice", password, local, client.LogonError{Result: logon.UnknownAccount})
	s.exec("UPDATE account SET email_verif = 1")
	s.admitted(local)
	s.exec("UPDATE account SET email_verif = 0, joindate = '2020-01-01 00:00:00'")
	s.admitted(local)
}
