package auth_test

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/logon"
	"github.com/castellan-server/castellan/core/proto/srp"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/testenv"
)

func TestLogonStoresTheKeyAndReconnects(t *testing.T) {
	onEngines(t, func(s *service) {
		never := client.Session{Account: "ALICE"} // its key is zero, like that of an account that has none
		s.wantRefusal(never.Reconnect(s.Context(), s.address), wrongPassword)

		old, session := s.admitted(local), s.admitted(client.LogonOptions{Locale: "deDE"})
		row, err := s.accounts.Logon(s.Context(), "alice")
		s.check(err)
		if row.SessionKey != session.Key || row.LastIP != "127.0.0.1" || row.Locale != 3 || row.OS != "Win" || row.Platform != "x86" {
			s.Errorf("stored %+v", row)
		}
		session.Realms = nil
		if s.check(session.Reconnect(s.Context(), s.address)); len(session.Realms) != 1 {
			s.Errorf("realms after the reconnect: %v", session.Realms)
		}
		s.wantRefusal(old.Reconnect(s.Context(), s.address), wrongPassword)

		s.check(s.accounts.SetPassword(s.Context(), s.alice, "other", account.Actor{}))
		s.wantRefusal(session.Reconnect(s.Context(), s.address), wrongPassword)
		s.refused("alice", password, local, wrongPassword)
	})
}

// About one logon in 40 has a zero byte at the edge of some number, which VMaNGOS refuses.
func TestCorrectLogonsAllSucceed(t *testing.T) {
	onEngines(t, func(s *service) {
		count := 500
		if testenv.Long() {
			count = 5000
		}
		for i := range count {
			if _, err := s.logon("alice", password, local); err != nil {
				s.Fatalf("logon %d: %v", i, err)
			}
		}
	})
}

// The salt's high byte is zero, and a web site stored it unpadded and in lower case.
func TestShortSaltFromAWebSite(t *testing.T) {
	onEngines(t, func(s *service) {
		const salt = "2d711642b726b04401627ca9fbac32f5c8530fb1903cc4db02258717921a"
		const verifier = "44183abe37f57664a42ab09b9273ec451dfd96f969f2223a7103f24c30ba2579"
		s.exec("INSERT INTO account (username, s, v) VALUES ('WEB', ?, ?)", salt, verifier)
		_, err := s.logon("web", password, local)
		s.check(err)
	})
}

func TestUnknownAccountLooksLikeAWrongPassword(t *testing.T) {
	onEngines(t, func(s *service) {
		s.exec("INSERT INTO account (username) VALUES ('HALFMADE')")
		for _, user := range []string{"alice", "nobody", "halfmade", "", "a' OR '1'='1", "\xff\x00", strings.Repeat("x", 255)} {
			s.refused(user, "guess", local, wrongPassword)
		}
		salt := func(user string) srp.Salt {
			socket := s.pipe("192.0.2.1")
			defer socket.Close()
			conn, reply := logon.NewConn(socket, 256), new(logon.ChallengeReply)
			s.check(conn.Write(&logon.Challenge{Build: 5875, Account: user}))
			s.check(conn.Read(reply))
			return reply.Salt
		}
		if first := salt("NOBODY"); first != salt("nobody") || first == salt("NOBODY2") {
			s.Error("an unknown account's salt must be steady and its own")
		}
	})
}

func TestBans(t *testing.T) {
	onEngines(t, func(s *service) {
		session := s.admitted(local)
		_, err := s.accounts.Ban(s.Context(), s.alice, 2*time.Second, "test", account.Actor{})
		s.check(err)
		s.refused("alice", password, local, client.LogonError{Result: logon.Suspended})
		s.wantRefusal(session.Reconnect(s.Context(), s.address), client.LogonError{Result: logon.Suspended})
		s.clock.Advance(3 * time.Second)
		s.admitted(local)

		_, err = s.accounts.BanIP(s.Context(), netip.MustParseAddr("192.0.2.7"), time.Hour, "test", account.Actor{})
		s.check(err)
		s.refused("alice", password, s.from("192.0.2.7"), client.LogonError{Result: logon.Busy})
		s.admitted(s.from("192.0.2.8"))

		s.exec("INSERT INTO account_banned (id, bandate, unbandate, bannedby, banreason, active) VALUES (?, 5, 5, 'site', 'x', 1)", s.alice.ID)
		s.refused("alice", password, local, client.LogonError{Result: logon.Banned})
	})
}

func TestAddressLock(t *testing.T) {
	onEngines(t, func(s *service) {
		home, away := s.from("192.0.2.1"), s.from("192.0.2.2")
		s.admitted(home)
		s.exec("UPDATE account SET locked = ?", account.LockAddress)
		s.refused("alice", password, away, client.LogonError{Result: logon.Suspended})

		s.exec("UPDATE account SET locked = ?, security = '0042'", account.LockAddress|account.LockPIN)
		s.admitted(home)
		away.PIN = "0043"
		s.refused("alice", password, away, wrongPassword)
		away.PIN = "0042"
		s.admitted(away)
	})
}

func TestTOTPThroughThePINPad(t *testing.T) {
	onEngines(t, func(s *service) {
		enrolment, err := s.accounts.EnrolTOTP(s.Context(), s.alice)
		s.check(err)
		code := func() client.LogonOptions {
			s.clock.Advance(time.Minute)
			pin, err := totp.GenerateCode(enrolment.Secret, s.clock.Now())
			s.check(err)
			return client.LogonOptions{PIN: pin}
		}
		s.check(s.accounts.ConfirmTOTP(s.Context(), s.alice, code().PIN))

		if _, err := s.logon("alice", password, local); !errors.Is(err, client.ErrPINNeeded) {
			s.Fatalf("the password alone: %v", err)
		}
		current := code()
		s.refused("alice", password, client.LogonOptions{PIN: "1234567"}, wrongPassword)
		s.refused("alice", "guess", current, wrongPassword)
		s.admitted(current)
		s.refused("alice", password, current, wrongPassword)
	})
}

func TestGuessingIsThrottled(t *testing.T) {
	onEngines(t, func(s *service) {
		limits, guesser := account.DefaultLimits(), s.from("192.0.2.1")
		for range limits.Failures {
			s.refused("alice", "guess", guesser, wrongPassword)
		}
		s.refused("alice", password, guesser, client.LogonError{Result: logon.Busy})
		s.admitted(s.from("192.0.2.2"))
		s.clock.Advance(limits.Wait)
		s.admitted(guesser)
	})
}

func TestWrongPassBans(t *testing.T) {
	t.Run("address", func(t *testing.T) {
		onEngines(t, func(s *service) {
			guesser := s.from("192.0.2.1")
			s.refused("alice", "guess", guesser, wrongPassword)
			s.admitted(guesser) // which starts the count again
			s.refused("alice", "guess", guesser, wrongPassword)
			s.refused("alice", "guess", guesser, wrongPassword)
			s.refused("alice", password, guesser, client.LogonError{Result: logon.Busy})
			s.admitted(local)
			s.clock.Advance(601 * time.Second)
			s.admitted(guesser)
		}, "WrongPass.MaxCount=2")
	})
	t.Run("account, for ever", func(t *testing.T) {
		onEngines(t, func(s *service) {
			s.refused("alice", "guess", s.from("192.0.2.1"), wrongPassword)
			s.refused("alice", password, local, client.LogonError{Result: logon.Banned})
		}, "WrongPass.MaxCount=1", "WrongPass.BanType=1", "WrongPass.BanTime=0")
	})
}

func BenchmarkLogon(b *testing.B) {
	const workersPerCore = 16
	for _, engine := range []store.Engine{store.SQLite, store.MySQL} {
		b.Run(engine.String(), func(b *testing.B) {
			s := start(b, engine)
			var workers atomic.Int32
			b.SetParallelism(workersPerCore)
			b.ResetTimer()
			b.RunParallel(func(pb *testing.PB) {
				name := fmt.Sprint("bot", workers.Add(1))
				_, err := s.accounts.Create(b.Context(), account.Draft{Name: account.Name(name), Password: password})
				for err == nil && pb.Next() {
					_, err = s.logon(name, password, local)
				}
				if err != nil {
					b.Error(err)
				}
			})
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "logons/s")
		})
	}
}
