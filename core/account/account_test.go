package account_test

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"
	"github.com/sirupsen/logrus/hooks/test"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/srp"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

var (
	home  = netip.MustParseAddr("127.0.0.1")
	away  = netip.MustParseAddr("203.0.113.9")
	staff = account.Actor{Name: "STAFF"}
)

// realm is a fresh realmd database with one account, BOB.
type realm struct {
	*account.Accounts
	t     *testing.T
	db    *store.DB
	clock *clock.Manual
	bus   *event.Bus
	bob   account.Ref
}

func onEachEngine(t *testing.T, run func(*testing.T, realm)) {
	t.Parallel()
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		log, _ := test.NewNullLogger()
		r := realm{t: t, db: storetest.Open(t, engine, store.Realmd), bus: new(event.Bus),
			clock: clock.NewManual(time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC))}
		r.Accounts = must(account.New(t.Context(), account.Config{DB: r.db, RealmID: 1, Clock: r.clock, Bus: r.bus, Log: log}))
		r.bob = must(r.Create(t.Context(), account.Draft{Name: "bob", Password: "secret"}))
		run(t, r)
	})
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func (r realm) sql(statement string, args ...any) { must(r.db.Exec(r.t.Context(), statement, args...)) }
func (r realm) standing() account.Standing        { return must(r.Standing(r.t.Context(), r.bob.ID)) }

func (r realm) login(name account.Name, password string) error {
	_, err := r.Authenticate(r.t.Context(), account.Attempt{Name: name, Password: password, From: home})
	return err
}

func TestEachNameIsCreatedOnce(t *testing.T) {
	onEachEngine(t, func(t *testing.T, r realm) {
		var (
			made  atomic.Int32
			group sync.WaitGroup
		)
		for i := range 32 {
			group.Go(func() {
				name := account.Name(fmt.Sprint([]string{"user", "USER"}[i/16], i%8))
				if _, err := r.Create(t.Context(), account.Draft{Name: name, Password: "x"}); err == nil {
					made.Add(1)
				} else if !errors.Is(err, account.ErrExists) {
					t.Error(err)
				}
			})
		}
		group.Wait()
		want(t, "successes", made.Load(), 8)
		for _, bad := range []account.Draft{
			{Name: "seventeen_letters", Password: "x"}, {Name: "al", Password: "seventeen_letters"},
			{Name: "a\nb", Password: "x"}, {Name: "al"}, {Password: "x"},
		} {
			_, err := r.Create(t.Context(), bad)
			want(t, fmt.Sprint("refusal of ", bad), errors.Is(err, account.ErrInvalid), true)
		}
		want(t, "accounts", len(must(r.Search(t.Context(), account.Filter{}))), 9)
		want(t, "names with a literal %", len(must(r.Search(t.Context(), account.Filter{NameContains: "%"}))), 0)
		want(t, "accounts among ids", len(must(r.Standings(t.Context(), []account.ID{r.bob.ID, 9999}))), 1)
	})
}

func TestWhatSitesWriteHoldsAtOnce(t *testing.T) {
	onEachEngine(t, func(t *testing.T, r realm) {
		s, v := srp.NewCredentials("carol", "pw").Hex()
		r.sql("INSERT INTO account (username, s, v, email, expansion) VALUES ('carol', ?, ?, 'c@example.org', 0)", strings.ToLower(s), v)
		want(t, "login", r.login("Carol", "PW"), nil)
		want(t, "login by a look-alike name", r.login("Cärol", "PW") != nil, true)

		r.sql("INSERT INTO account_access (id, gmlevel, RealmID) VALUES (?, 3, -1), (?, 5, 2)", r.bob.ID, r.bob.ID)
		want(t, "level", r.standing().Level, account.GameMaster)
		want(t, "rank", must(r.Get(t.Context(), r.bob.ID)).Rank, account.Developer)
		check(r.SetLevel(t.Context(), r.bob, account.Player))
		want(t, "level after a demotion here", r.standing().Level, account.Player)
		want(t, "level on realm 3", must(r.Levels(t.Context(), r.bob.ID)).On(3), account.GameMaster)
		want(t, "staff", len(must(r.Search(t.Context(), account.Filter{Staff: true}))), 0)

		r.sql("INSERT INTO account_banned (id, bandate, unbandate, bannedby, banreason) VALUES (?, 5, 5, 'site', 'x')", r.bob.ID)
		want(t, "banned for ever", r.standing().Banned && r.standing().BannedUntil.IsZero(), true)
	})
}

func TestTheLongerBanStands(t *testing.T) {
	onEachEngine(t, func(t *testing.T, r realm) {
		ctx, long := t.Context(), 999*24*time.Hour
		end := r.clock.Now().Add(long)
		must(r.Ban(ctx, r.bob, long, "long", staff))
		want(t, "end", must(r.Ban(ctx, r.bob, time.Second, "short", staff)).BannedUntil, end)
		must(r.BanIP(ctx, away, long, "long", staff))
		want(t, "end for the address", must(r.BanIP(ctx, away, time.Minute, "short", staff)).Until, end)

		want(t, "lifted", must(r.Unban(ctx, r.bob, "appeal", staff)), true)
		check(r.Warn(ctx, r.bob, "behave", staff))
		must(r.Ban(ctx, r.bob, 2*time.Second, "brief", staff))
		want(t, "banned", r.standing().Banned, true)
		r.clock.Advance(3 * time.Second)
		want(t, "banned after the term", r.standing().Banned, false)
		var kinds []account.RecordKind
		for _, record := range must(r.History(ctx, r.bob.ID)) {
			kinds = append(kinds, record.Kind)
		}
		want(t, "history", fmt.Sprint(kinds), "[ban ban unban warning ban]")
		want(t, "warning", must(r.LastWarning(ctx, r.bob.ID)), "behave")
	})
}

func TestANewPasswordVoidsTheOldOnesGains(t *testing.T) {
	onEachEngine(t, func(t *testing.T, r realm) {
		var changes []account.Changed
		event.On(r.bus, func(c account.Changed) { changes = append(changes, c) })
		ctx, visit := t.Context(), account.Visit{Key: srp.SessionKey{1}, From: away, OS: "Win"}
		before := must(r.Logon(ctx, "bob"))
		check(r.RecordLogon(ctx, before, visit))
		want(t, "key", must(r.Logon(ctx, "bob")).SessionKey, visit.Key)
		want(t, "last login", must(r.Logon(ctx, "bob")).LastLogin, r.clock.Now())

		check(r.SetPassword(ctx, r.bob, "newer", account.Actor{ID: r.bob.ID}))
		want(t, "same stamp", r.standing().Stamp == before.Stamp, false)
		want(t, "has a key", must(r.Logon(ctx, "bob")).HasSessionKey, false)
		want(t, "late logon refused", errors.Is(r.RecordLogon(ctx, before, visit), account.ErrNotFound), true)
		want(t, "new password", r.login("bob", "newer"), nil)
		want(t, "old password and wrong name look alike", r.login("bob", "secret").Error(), r.login("nobody", "x").Error())
		want(t, "event", changes[0], account.Changed{Ref: r.bob, What: account.PasswordChanged, Own: true})
	})
}

func TestTOTPCodesWorkOnce(t *testing.T) {
	onEachEngine(t, func(t *testing.T, r realm) {
		secret := must(r.EnrolTOTP(t.Context(), r.bob)).Secret
		code := func() string { return must(totp.GenerateCode(secret, r.clock.Now())) }
		want(t, "login before confirming", r.login("bob", "secret"), nil)
		want(t, "wrong confirmation refused", r.ConfirmTOTP(t.Context(), r.bob, "abc") != nil, true)
		check(r.ConfirmTOTP(t.Context(), r.bob, code()))
		want(t, "password alone refused", r.login("bob", "secret") != nil, true)
		want(t, "confirming code refused", r.login("bob", "secret"+code()) != nil, true)
		r.clock.Advance(30 * time.Second)
		want(t, "fresh code", r.login("bob", "secret "+code()), nil)

		logon := must(r.Logon(t.Context(), "bob"))
		want(t, "PIN pad", logon.NeedsPIN(home), true)
		typed := func(pin string) bool { return pin == code() }
		want(t, "used code on the PIN pad", r.CheckPIN(t.Context(), logon, typed), account.ErrWrongCode)
		r.clock.Advance(30 * time.Second)
		want(t, "fresh code on the PIN pad", r.CheckPIN(t.Context(), logon, typed), nil)

		check(r.RemoveTOTP(t.Context(), r.bob))
		want(t, "password alone after removal", r.login("bob", "secret"), nil)
	})
}

func TestAdministratorsAreMadeAndReset(t *testing.T) {
	onEachEngine(t, func(t *testing.T, r realm) {
		ctx := t.Context()
		want(t, "a player's name is not promoted", must(r.EnsureAdministrator(ctx, "bob", "x")), nil)
		first := must(r.EnsureAdministrator(ctx, "admin", ""))
		want(t, "random password", r.login("admin", first.RandomPassword), nil)
		want(t, "a second one", must(r.EnsureAdministrator(ctx, "other", "x")), nil)

		must(r.Ban(ctx, r.bob, account.Forever, "", staff))
		want(t, "created", must(r.ResetAdministrator(ctx, "bob", "fresh")).Created, false)
		want(t, "login", r.login("bob", "fresh"), nil)
		want(t, "standing", r.standing().Level == account.Administrator && !r.standing().Banned, true)

		check(r.Delete(ctx, r.bob))
		want(t, "levels left", len(must(r.Levels(ctx, r.bob.ID))), 0)
		want(t, "second delete", errors.Is(r.Delete(ctx, r.bob), account.ErrNotFound), true)
	})
}

func TestOnlineFlagAndMute(t *testing.T) {
	onEachEngine(t, func(t *testing.T, r realm) {
		online := func() int { return len(must(r.Search(t.Context(), account.Filter{Online: true}))) }
		check(r.SetOnline(t.Context(), r.bob.ID, true))
		want(t, "online", online(), 1)
		check(r.ResetOnline(t.Context()))
		want(t, "online after a restart", online(), 0)

		until := r.clock.Now().Add(time.Minute)
		check(r.Mute(t.Context(), r.bob, until))
		want(t, "mute", r.standing().MutedUntil, until)
		r.clock.Advance(time.Minute)
		want(t, "mute over", r.standing().MutedUntil.IsZero(), true)
	})
}
