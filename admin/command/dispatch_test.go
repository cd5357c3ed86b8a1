package command_test

import (
	"context"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

func TestGatesAndTheLevelThatSixActsAt(t *testing.T) {
	p := samples(t)
	admin, helper := p.Account("Admin", account.Administrator), p.Account("Helper", account.TicketMaster)
	for _, door := range []command.Door{command.RA, command.SOAP, command.REST} {
		p.Run(door, admin, "account create a b").OK()
		refused := p.Run(door, helper, "server info").Fails(command.Denied, "level 2 (Ticket Master)", "level 3 (Game Master)")
		admintest.Equal(t, "ends the session", refused.Failure.EndsSession, true)
		_, failure := p.Login(door, "helper", admintest.Password)
		admintest.Equal(t, "login", *failure, *refused.Failure)
	}
	p.Run(command.Chat, helper, "server info").OK()
	refused := p.Run(command.Chat, admin, "account create a").Fails(command.Denied).Failure
	admintest.Equal(t, "levels", [2]account.Level{refused.Held, refused.Needed}, [2]account.Level{6, 7})
	p.Run(command.Console, command.Caller{}, "server info").Fails(command.Unauthenticated)

	p.Settings.RaStricted, p.Settings.SOAPMinLevel = true, 2
	p.Start()
	p.Run(command.RA, admin, "account create a b").Fails(command.Denied)
	p.Run(command.SOAP, helper, "server info").OK()
}

func TestFailedLoginsLookAlikeAndAreThrottled(t *testing.T) {
	p := samples(t)
	p.Account("Admin", account.Administrator)
	_, wrongName := p.Login(command.RA, "nobody", "x")
	_, wrongPassword := p.Login(command.RA, "admin", "x")
	admintest.Equal(t, "failures", *wrongName, *wrongPassword)
	admintest.Equal(t, "log", p.Logged.LastEntry().Message, "login refused: wrong password")
	admintest.Equal(t, "audit", p.Entries(audit.Filter{Account: "NOBODY", Outcome: audit.AuthFailed})[0].Message, "no such account, or it has no password")

	for range account.DefaultLimits().Failures {
		_, _ = p.Login(command.SOAP, "admin", "x")
	}
	_, failure := p.Login(command.REST, "admin", admintest.Password)
	admintest.Equal(t, "kind", failure.Kind, command.Throttled)
	p.Clock.Advance(failure.RetryAfter)
	_, failure = p.Login(command.REST, "admin", admintest.Password)
	admintest.Equal(t, "after the wait", failure, nil)
}

func TestTargetsInChatAndByOn(t *testing.T) {
	p := samples(t)
	mod, gm := p.Account("Mod", account.Moderator), p.Account("Gm", account.GameMaster)
	p.Account("Peer", account.GameMaster)
	chat := func(line string, selection command.Target) admintest.Reply {
		return p.Do(command.Request{Door: command.Chat, Caller: gm, Line: line, Self: p.Game["gm"], Selection: selection})
	}
	creature, peer := command.Target{Kind: command.TargetCreature, GUID: 1}, command.Target{Kind: command.TargetCharacter, Character: p.Game["peer"]}
	chat("die", creature).OK("creature:1")
	chat("die", command.Target{}).OK("Gm")
	chat("char level 5", creature).OK(`"name":"Gm"`)
	chat("char level 5", peer).Fails(command.Denied)
	chat("on Gm die", peer).OK("Gm")
	chat("on Peer die", creature).Fails(command.Denied, "only to lower ones")
	entry := chat("on bob die", creature).OK("Bob").Entry()
	admintest.Equal(t, "entry", entry.Command+"/"+entry.Target, "die/Bob")
	p.Run(command.Chat, mod, "on Bob die").Fails(command.Denied, "`on` needs level 2")
}

func TestTheCommandTableOverridesLevels(t *testing.T) {
	p := admintest.New(t, store.SQLite, declareSamples, store.World)
	player := p.Account("Bob", account.Player)
	p.Account("Al", account.Player)
	p.SQL(store.World, "INSERT INTO command (name, security, flags) VALUES ('server info', 4, 0), ('character level', 0, 1)")
	p.Run(command.Chat, player, "server info").OK()
	admintest.Equal(t, "rows", must(p.Dispatcher.ReloadOverrides(t.Context())), 2)
	p.Run(command.Chat, player, "server info").Fails(command.Denied, "needs level 4")
	request := command.Request{Door: command.Chat, Caller: player, Line: "char level 5", Self: p.Game["bob"],
		Selection: command.Target{Kind: command.TargetCharacter, Character: p.Game["al"]}}
	p.Do(request).OK(bob)
	request.Line = "char level Al 5"
	p.Do(request).Fails(command.Denied, "only on your own character")
}

func TestAChangeIsAuditedBeforeItRuns(t *testing.T) {
	t.Parallel()
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		runs := 0
		p := admintest.New(t, engine, func(p *admintest.Plane) {
			command.Add(p.Registry, spec("boom", account.Player, command.ChangesServer),
				func(ctx context.Context, call command.Call, _ command.None) (command.Message, error) {
					runs++
					stored := must(store.Get[string](ctx, p.Databases[store.Logs], "SELECT outcome FROM admin_audit WHERE id = ?", call.AuditID))
					admintest.Equal(t, "outcome while it runs", stored, "interrupted")
					panic("boom")
				})
			declareSamples(p)
		})
		var notices []command.Ran
		event.On(p.Bus, func(ran command.Ran) { notices = append(notices, ran) })
		p.Do(command.Request{Door: command.REST, Caller: command.Operator(), Line: "boom", DryRun: true}).OK("Nothing was changed")
		reply := p.Console("boom").Fails(command.Failed, "fault in the server")
		admintest.Equal(t, "outcome", reply.Entry().Outcome, audit.Failed)
		admintest.Equal(t, "notices", fmt.Sprint(notices), "[{2 console CONSOLE  boom boom  failed true}]")

		p.SQL(store.Logs, "ALTER TABLE admin_audit RENAME TO away")
		must(0, os.Mkdir(filepath.Join(p.Dir, "realm-1.spool"), 0o700))
		p.Console("boom").Fails(command.Unavailable, "Nothing was changed")
		p.Console("server info").OK()
		admintest.Equal(t, "runs", runs, 1)
	})
}

// shop has a command with an effect in a database, and one with an effect in memory.
type shop struct {
	*admintest.Plane
	rung int
}

type order struct {
	Item string `help:"x"`
}

func newShop(t *testing.T, engine store.Engine) *shop {
	s := new(shop)
	s.Plane = admintest.New(t, engine, func(p *admintest.Plane) {
		command.Add(p.Registry, spec("deliver", account.Player, command.ChangesAccounts),
			func(ctx context.Context, call command.Call, o order) (command.Message, error) {
				_, err := p.Databases[store.Realmd].Exec(ctx, "INSERT INTO deliveries (item) VALUES (?)", o.Item)
				return command.Say("sent %s in %d", o.Item, call.AuditID), err
			})
		command.Add(p.Registry, spec("ring", account.Player, command.ChangesServer),
			func(context.Context, command.Call, command.None) (command.Message, error) {
				s.rung++
				return command.Say("rung"), nil
			})
	})
	s.SQL(store.Realmd, "CREATE TABLE deliveries (item TEXT)")
	return s
}

func (s *shop) keyed(key, line string) admintest.Reply {
	return s.Do(command.Request{Door: command.SOAP, Caller: command.Operator(), Line: line, IdempotencyKey: key})
}

func (s *shop) deliveries() int {
	return must(store.Get[int](context.Background(), s.Databases[store.Realmd], "SELECT COUNT(*) FROM deliveries"))
}

func TestAKeyTakesEffectOnce(t *testing.T) {
	t.Parallel()
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		s := newShop(t, engine)
		replies := make(chan admintest.Reply)
		for range 16 {
			go func() { replies <- s.keyed("order-17", "deliver linen") }()
		}
		for range 16 {
			admintest.Equal(t, "audit id", (<-replies).OK("sent linen in 1").AuditID, 1)
		}
		s.Start()
		again := s.keyed("order-17", "deliver linen").OK("sent linen in 1")
		admintest.Equal(t, "data", fmt.Sprintf("%s %t", again.Data, again.Repeated), `{"message":"sent linen in 1"} true`)
		s.keyed("order-17", "deliver silk").Fails(command.Conflict, "different request")
		s.keyed("order-17", "ring").Fails(command.Conflict)
		admintest.Equal(t, "deliveries", s.deliveries(), 1)
		admintest.Equal(t, "entries", len(s.Entries(audit.Filter{})), 19)
		stored := must(store.Get[string](t.Context(), s.Databases[store.Realmd], "SELECT reply FROM admin_idempotency"))
		admintest.Equal(t, "the stored reply is readable", strings.Contains(stored, "linen"), false)

		other := command.Request{Door: command.Chat, Caller: s.Account("Al", account.Player), Line: "deliver silk", IdempotencyKey: "order-17"}
		s.Do(other).OK("sent silk")
		s.Clock.Advance(s.Settings.IdempotencyKeep + time.Second)
		s.keyed("order-17", "deliver wool").OK("sent wool")
		s.SQL(store.Realmd, "DELETE FROM deliveries") // queued after the sweep
		admintest.Equal(t, "records", must(store.Get[int](t.Context(), s.Databases[store.Realmd], "SELECT COUNT(*) FROM admin_idempotency")), 1)
	})
}

func TestAnOutageIsNotRememberedForItsKey(t *testing.T) {
	s := newShop(t, store.SQLite)
	spool := filepath.Join(s.Dir, "realm-1.spool")
	s.SQL(store.Logs, "ALTER TABLE admin_audit RENAME TO away")
	must(0, os.Mkdir(spool, 0o700))
	s.keyed("a", "deliver linen").Fails(command.Unavailable)
	must(0, os.RemoveAll(spool))
	s.keyed("a", "deliver linen").OK("sent linen")
	admintest.Equal(t, "deliveries", s.deliveries(), 1)
}

func TestACrashBeforeTheReplyIsStoredGivesNoSecondEffect(t *testing.T) {
	t.Parallel()
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		s := newShop(t, engine)
		s.keyed("a", "deliver linen").OK()
		s.keyed("b", "ring").OK()
		s.SQL(store.Realmd, "UPDATE admin_idempotency SET reply = NULL")
		s.Start()
		s.keyed("a", "deliver linen").OK("carried out before")
		s.keyed("b", "ring").Fails(command.Conflict, "not run again")
		admintest.Equal(t, "effects", s.deliveries()+s.rung, 2)
	})
}

func TestMalformedRequestIsNotLoggedAsAFailedLogin(t *testing.T) {
	p := samples(t)
	p.Dispatcher.Refuse(command.SOAP, "admin", netip.Addr{}, audit.Failed, "not XML")
	admintest.Equal(t, "log", p.Logged.LastEntry().Message, "request refused: not XML")
}
