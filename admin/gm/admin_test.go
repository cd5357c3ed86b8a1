package gm_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/admin/gm"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

// declareWithoutGame declares the commands on a plane, where those that need no game can run.
func declareWithoutGame(p *admintest.Plane) {
	gm.Register(p.Registry, gm.Deps{Dispatcher: p.Dispatcher, Accounts: p.Accounts, Audit: p.Audit, Clock: p.Clock, ExportDir: filepath.Join(p.Dir, "exports")})
}

func onEachPlane(t *testing.T, run func(*testing.T, *admintest.Plane)) {
	t.Parallel()
	storetest.Engines(t, func(t *testing.T, engine store.Engine) { run(t, admintest.New(t, engine, declareWithoutGame)) })
}

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAccountsAsASiteManagesThem(t *testing.T) {
	onEachPlane(t, func(t *testing.T, p *admintest.Plane) {
		var notices []string
		event.On(p.Bus, func(n event.Notice) { notices = append(notices, n.NoticeType()) })
		admintest.Equal(t, "reply", p.Console("account create alice secret12 1").OK().Text, "Account created: alice")
		admintest.Equal(t, "notices", fmt.Sprint(notices), "[account.created command.run]")
		p.Console("account create 1 pw one@example.org").OK()
		p.Console("account create ALICE other").Fails(command.Conflict, "Account with this name already exist")
		p.Console("account create seventeen_letters pw").Fails(command.BadArgument, "16 characters")
		p.Console("account create carol seventeen_letters").Fails(command.BadArgument, "16 characters")
		p.Console("account create carol two words").Fails(command.BadArgument, "Usage: account create ACCOUNT PASSWORD")
		admintest.Equal(t, "accounts", len(sure(p.Accounts.Search(t.Context(), account.Filter{}))), 2)

		entry := p.Console("account set gmlevel alice 3").OK("You change security level of account ALICE to 3.").Entry()
		admintest.Equal(t, "changes", entry.Changes, `[{"what":"level","before":0,"after":3}]`)
		admintest.Equal(t, "target", entry.Target, "ALICE")
		admintest.Equal(t, "account.gmlevel", sure(store.Get[int](t.Context(), p.Databases[store.Realmd], "SELECT gmlevel FROM account WHERE id = 1")), 3)
		p.Console("account set gmlevel alice 7").Fails(command.BadArgument, "0 to 6")
		p.Console("account set gmlevel 2 1 -1").OK("account 1 to 1", "this realm alone")
		p.Console("account set addon 1 2").OK("Account 1 (Id: 2)")
		p.Console("account set email alice alice@example.org").OK()
		p.Console("account set locked alice 4").Fails(command.BadArgument, "no PIN or TOTP secret")
		p.Console("account set locked alice 1").OK("lock value 1")
		p.Console("gm list").OK("ALICE: level 3 (Game Master)\n1: level 1")
		p.Console("lookup account email ALI").OK("1 - ALICE: level 3, address 0.0.0.0, alice@example.org")
		p.Console(`lookup account name "" 1`).OK("after=1")
		p.Console(`lookup account ip 0.0 after=1`).OK("2 - 1: level 1")
		p.Console("account").OK("Your account level is: 7")
	})
}

func TestThirtyTwoCallersCreateEachNameOnce(t *testing.T) {
	onEachPlane(t, func(t *testing.T, p *admintest.Plane) {
		var group sync.WaitGroup
		for i := range 32 {
			group.Go(func() { p.Console(fmt.Sprintf("account create user%d pw", i%16)) })
		}
		group.Wait()
		admintest.Equal(t, "successes", len(p.Entries(audit.Filter{Outcome: audit.OK})), 16)
		admintest.Equal(t, "accounts", len(sure(p.Accounts.Search(t.Context(), account.Filter{}))), 16)
		p.Console("audit verify").OK("32 entries verified")
	})
}

func TestChangesOfStandingBiteAtOnce(t *testing.T) {
	onEachPlane(t, func(t *testing.T, p *admintest.Plane) {
		p.Account("Al", account.GameMaster)
		session, _ := p.Login(command.RA, "al", admintest.Password)
		p.Run(command.RA, session, "account").OK("is: 3")
		p.Console("account set password al one two").Fails(command.BadArgument, "The new passwords do not match")
		p.Console("account set password al newer newer").OK("The password was changed")
		p.Run(command.RA, session, "account").Fails(command.Unauthenticated, "password has changed")
		_, failure := p.Login(command.SOAP, "al", admintest.Password)
		admintest.Equal(t, "old password", failure.Kind, command.Unauthenticated)

		session, _ = p.Login(command.REST, "al", "newer")
		p.Console("ban account al 2s x").OK()
		p.Run(command.REST, session, "account").Fails(command.Unauthenticated, "banned until")
		p.Clock.Advance(3 * time.Second)
		p.Run(command.REST, session, "account lock on").Fails(command.Conflict, "never logged on")
		p.Run(command.REST, session, "account password wrong a a").Fails(command.BadArgument, "old password is wrong")
		p.SQL(store.Realmd, "UPDATE account_access SET gmlevel = 1")
		p.Run(command.REST, session, "account").Fails(command.Denied)

		p.Run(command.Chat, command.Caller{ID: session.ID}, "account password newer a||b a||b").OK("The password was changed")
		_, failure = p.Login(command.Chat, "al", "a|b")
		admintest.Equal(t, "a password with |, set in chat", failure, nil)
	})
}

func TestBans(t *testing.T) {
	onEachPlane(t, func(_ *testing.T, p *admintest.Plane) {
		bot := p.Account("Bot", account.GameMaster)
		p.Account("Bob", account.Player)
		p.Console("ban account NOBODY 1d x").Fails(command.NotFound, "Account NOBODY does not exist")
		p.Console("ban account bob 7 reason").Fails(command.BadArgument, "unit is missing")
		p.Do(command.Request{Door: command.REST, Caller: bot, Line: "ban account bob 1d x", DryRun: true}).OK("Dry run")
		p.Do(command.Request{Door: command.REST, Caller: bot, Line: "ban account bot 1d x", DryRun: true}).Fails(command.Denied)
		p.Console("baninfo account bob").OK("has never been banned")

		p.Do(command.Request{Door: command.REST, Caller: bot, OnBehalfOf: "discord:17", Path: "ban account",
			Args: command.Args{"account": "bob", "for": "999d", "reason": "it's \"gold\"\nselling"}}).OK("until 2028-11-24 12:00:00 UTC")
		p.Console("ban account bob 10m x").OK("already banned until 2028-11-24")
		p.Console("banlist account b").OK(`BOB: banned 2026-03-01 12:00:00 UTC until 2028-11-24 12:00:00 UTC, by BOT for discord:17: it's "gold" selling`)
		p.Console(`ban account bob -1 "for good"`).OK("banned for ever. Reason: for good")
		p.Console("unban account bob").OK("BOB is unbanned")
		p.Console(`unban account bob "again"`).OK("was not banned")
		p.Console("on Bob baninfo account").OK("BOB is not banned", "unban, by CONSOLE")
		p.Console("banlist account").OK("No banned account")

		p.Console("ban ip 203.0.113 1h spam").Fails(command.BadArgument, "whole address")
		p.Console("ban ip 203.0.113.9 1h "+strings.Repeat("x", 51)).Fails(command.BadArgument, "shorten it to 50")
		p.Console("ban ip 203.0.113.9 1h spam").OK("until 2026-03-01 13:00:00")
		p.Console("ban ip 203.0.113.10 -1 spam").OK("for ever")
		p.Console("banlist ip 203 1").OK("203.0.113.10: banned", "after=203.0.113.10")
		p.Console("baninfo ip 203.0.113.9").OK("by CONSOLE: spam")
		p.Console("unban ip 203.0.113.9").OK("is unbanned")
		p.Console("baninfo ip 203.0.113.9").OK("No banned address")
	})
}

func TestRankGrantsAndScopes(t *testing.T) {
	onEachPlane(t, func(t *testing.T, p *admintest.Plane) {
		admin, al := p.Account("Admin", account.Administrator), p.Account("Al", account.GameMaster)
		p.Account("Peer", account.GameMaster)
		p.Account("Bob", account.Player)
		p.Run(command.RA, al, "ban account peer 1d x").Fails(command.Denied, "only to lower ones")
		p.Run(command.RA, al, "lookup account name admin").OK("address <hidden>")
		p.Run(command.SOAP, admin, "account set gmlevel admin 0").Fails(command.Denied, "own level")
		p.Run(command.Chat, admin, "account permission grant al account create").Fails(command.Denied, "yourself")

		p.Run(command.SOAP, admin, "account permission grant al acc set gm").OK("`account set gmlevel` is now: granted")
		p.Run(command.RA, al, "account set gmlevel bob 3").Fails(command.Denied, "only lower ones")
		p.Run(command.RA, al, "account set gmlevel peer 0").Fails(command.Denied)
		p.Run(command.RA, al, "account set gmlevel bob 2").OK()
		p.Console(`account permission deny al "ban account"`).OK()
		for _, door := range audit.Doors() {
			p.Run(door, al, "ban account bob 1d x").Fails(command.Denied, "denied to your account")
		}
		p.Console("account permission list al").OK("account set gmlevel: granted\nban account: denied")
		p.Console("account permission clear al ban account").OK("by level")
		p.Run(command.RA, al, "ban account bob 1s x").OK()

		p.Account("Player", account.Player)
		key := admin
		key.KeyID, key.Scopes = "k1", command.Scopes{"account", "ban ip", "gm l"}
		admintest.Equal(t, "key", p.Run(command.SOAP, key, "account set password player a a").OK().Entry().KeyID, "k1")
		for _, line := range []string{"ban account player 1d x", "gm list", "account set password al a a", "account set addon admin 1",
			"account set gmlevel player 1", "account permission grant player account create", "account totp enrol", "on Al account"} {
			p.Run(command.SOAP, key, line).Fails(command.Denied)
		}
		key.Scopes = append(key.Scopes, command.ScopeStaff)
		p.Run(command.SOAP, key, "account set gmlevel al 4").OK()
	})
}

func TestTOTPFromEnrolmentToRemoval(t *testing.T) {
	onEachPlane(t, func(t *testing.T, p *admintest.Plane) {
		al := p.Account("Al", account.GameMaster)
		enrolled := p.Run(command.RA, al, "account totp enrol").OK("otpauth://")
		secret := enrolled.Data.(gm.Enrolled).Secret
		admintest.Equal(t, "the audit has the secret", strings.Contains(fmt.Sprint(enrolled.Entry()), secret), false)
		nextCode := func() string {
			p.Clock.Advance(30 * time.Second)
			return sure(totp.GenerateCode(secret, p.Clock.Now()))
		}
		p.Run(command.RA, al, "account totp confirm "+nextCode()).OK("needs a one-time code")
		_, failure := p.Login(command.SOAP, "al", admintest.Password)
		admintest.Equal(t, "the password alone", failure.NeedsCode && failure.Kind == command.Unauthenticated, true)
		_, failure = p.Login(command.RA, "al", admintest.Password+nextCode())
		admintest.Equal(t, "with the code", failure, nil)
		p.Run(command.RA, al, "account totp remove wrong "+nextCode()).Fails(command.BadArgument)
		p.Run(command.RA, al, "account totp remove "+admintest.Password+" "+nextCode()).OK()
		p.Run(command.RA, al, "account totp").OK("without a one-time code")

		p.SQL(store.Realmd, "UPDATE account SET locked = 4, security = ?", secret)
		_, failure = p.Login(command.RA, "al", admintest.Password+nextCode())
		admintest.Equal(t, "with a secret that a site stored", failure, nil)
		p.Console("account totp reset al").OK()
		_, failure = p.Login(command.RA, "al", admintest.Password)
		admintest.Equal(t, "after a reset", failure, nil)
	})
}

func TestReadingTheAudit(t *testing.T) {
	onEachPlane(t, func(t *testing.T, p *admintest.Plane) {
		p.Console("account create bob pw")
		p.Clock.Advance(time.Hour)
		p.Console("ban account bob 1d \x1b[2Jx")
		p.Console("=cmd()")
		p.Console("audit list command=ban target=bob since=5m interface=console account=console").OK("1 audit entries", "#2 ", " [2Jx", "not banned -> banned")
		p.Console("audit list until=2026-03-01T12:30 outcome=ok").OK("1 audit entries", "account create bob ***")
		p.Do(command.Request{Door: command.REST, Caller: command.Operator(), Path: "audit list", Target: "BOB", Args: command.Args{"limit": 1}}).OK("before=2")
		p.Console("audit export csv outcome=unknown").OK("id,time,realm_id,interface", ",'=cmd(),")

		p.Console("audit export file=../escape").Fails(command.BadArgument, "without a folder")
		p.Console("audit export file=all.jsonl").OK("Wrote 8 audit entries")
		p.Console("audit export file=all.jsonl").Fails(command.Conflict)
		admintest.Equal(t, "lines", strings.Count(string(sure(os.ReadFile(filepath.Join(p.Dir, "exports", "all.jsonl")))), "\n"), 8)

		p.SQL(store.Logs, "DELETE FROM admin_audit WHERE id = 2")
		p.Console("audit verify").Fails(command.Failed, "entry 2: missing")
	})
}

func TestHelpShowsOnlyWhatTheCallerMayRun(t *testing.T) {
	p := admintest.New(t, store.SQLite, declareWithoutGame)
	bob := p.Account("Bob", account.Player)
	p.Console("help ban acc").OK("Usage: ban account ACCOUNT FOR REASON", "Level: 3 (Game Master)")
	p.Console("help unban").OK("unban account - ", "unban ip - ")
	p.Console("help ban acount").Fails(command.Unknown, "did you mean `ban account`?")
	p.Console("reload command").OK("0 rows")
	p.Run(command.Chat, bob, "help ban account").Fails(command.Denied)
	for _, line := range []string{"help", "commands"} {
		admintest.Equal(t, line+" names audit", strings.Contains(p.Run(command.Chat, bob, line).OK("account").Text, "audit"), false)
	}
}

// Every command's example is tried by an account one level too low, on each door that has accounts.
func TestEveryCommandRefusesTooLowALevel(t *testing.T) {
	p := admintest.New(t, store.SQLite, declareWithoutGame)
	p.Settings.RaMinLevel, p.Settings.SOAPMinLevel, p.Settings.RestMinLevel = 0, 0, 0
	p.Start()
	var callers []command.Caller
	for level := range account.Administrator {
		callers = append(callers, p.Account(fmt.Sprint("level", uint8(level)), level))
	}
	for _, c := range p.Registry.All() {
		sure(json.Marshal([]any{c.ArgsSchema(), c.DataSchema()}))
		tried := p.Do(command.Request{Door: command.Console, Caller: command.Operator(), Line: c.Example, DryRun: true})
		if tried.Command != c.Path || tried.Failure != nil && strings.Contains(tried.Text, "Argument ") && tried.Failure.Argument != "" {
			t.Errorf("the example %q does not parse as `%s`: %s", c.Example, c.Path, tried.Text)
		}
		if c.Level == account.Player {
			continue
		}
		for _, door := range []command.Door{command.Chat, command.RA, command.SOAP, command.REST} {
			entry := p.Run(door, callers[min(c.Level, account.Administrator)-1], c.Example).Fails(command.Denied).Entry()
			admintest.Equal(t, "entry", fmt.Sprint(entry.Door, entry.Command, entry.Outcome), fmt.Sprint(door, c.Path, audit.Denied))
			admintest.Equal(t, c.Path+" is masked", strings.Contains(entry.Line, "***"), c.HasSecrets())
		}
	}
}

func BenchmarkDispatch(b *testing.B) {
	for _, engine := range []store.Engine{store.SQLite, store.MySQL} {
		for name, line := range map[string]string{"read": "account%.0s", "create": "account create %s pw"} {
			b.Run(engine.String()+"/"+name, func(b *testing.B) {
				p := admintest.New(b, engine, declareWithoutGame)
				p.Account("Admin", account.Administrator)
				var serial atomic.Int64
				b.SetParallelism(max(1, 32/runtime.GOMAXPROCS(0)))
				b.ResetTimer()
				b.RunParallel(func(pb *testing.PB) {
					for pb.Next() { // as SOAP does it
						caller, _ := p.Login(command.SOAP, "admin", admintest.Password)
						p.Run(command.SOAP, caller, fmt.Sprintf(line, fmt.Sprint("user", serial.Add(1)))).OK()
					}
				})
				sure(0, p.Audit.Flush(b.Context()))
			})
		}
	}
}
