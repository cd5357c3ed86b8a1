package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/openapi"
	"github.com/castellan-server/castellan/rest/resttest"
)

func TestRESTRunsACommandAndAuditsIt(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	realm.Stranger().Get("/healthz").Expect(http.StatusOK)
	realm.Stranger().Get("/readyz").Expect(http.StatusOK)

	admin := realm.REST()
	made := admin.With("X-On-Behalf-Of", "discord:7").Try("account create alice wonderland").Expect(http.StatusOK).
		Has("text", "Account created: alice").Has("data.account", "ALICE")
	admin.Get("/api/v1/audit?limit=1").Expect(http.StatusOK).
		Has("entries.0.id", made.Field("audit_id")).Has("entries.0.interface", "rest").Has("entries.0.account", "ADMIN").
		Has("entries.0.on_behalf_of", "discord:7").Has("entries.0.line", "account create alice ***").Has("entries.1", "")
}

func TestTheDocumentHasEveryCommandAndResource(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	paths, registry := realm.Stranger().Document().Paths, realm.Dispatcher.Registry()
	for _, c := range registry.All() {
		body := paths.Value(openapi.CommandsPath + "/" + strings.ReplaceAll(c.Path, " ", "/")).Post.RequestBody.Value
		for _, p := range c.Params {
			admintest.Equal(t, c.Path+" has "+p.Name, body.Content.Get("application/json").Schema.Value.Properties[p.Name] != nil, true)
		}
	}
	example := paths.Value("/api/v1/commands/ban/account").Post.RequestBody.Value.Content.Get("application/json").Example
	admintest.Equal(t, "example", fmt.Sprint(example), "map[account:alice for:7d reason:gold selling]")
	for _, r := range openapi.Resources() {
		admintest.Equal(t, r.Path+" has a command", registry.Get(r.Command) != nil, true)
		admintest.Equal(t, r.Path+" has its status", paths.Value(r.Path).GetOperation(r.Method).Responses.Status(r.Status) != nil, true)
	}
	realm.Must(admintest.Must(openapi.Fixed()).Validate(t.Context()))
}

func TestResourcesArePagedFilteredAndAudited(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	admin := realm.REST()
	realm.Player("Bob")
	realm.Player("Carol").Quit()
	admin.Post("/api/v1/accounts", command.Args{"account": "d%ve", "password": "secret"}).Expect(http.StatusCreated)
	admin.Post("/api/v1/accounts", command.Args{"account": "D%VE", "password": "secret"}).Expect(http.StatusConflict)

	admin.Get(statusRoute).Has("online", "1")
	admin.Get("/api/v1/realms").Has("realms.0.online", "true").Has("realms.0.this", "true")
	admin.Get("/api/v1/players").Has("players.0.name", "Bob").Has("players.1", "")
	var names []string
	for after := "0"; after != ""; {
		page := admin.Get("/api/v1/accounts?limit=1&after=" + after).Expect(http.StatusOK)
		names, after = append(names, page.Field("accounts.0.account")), page.Field("next")
	}
	admintest.Equal(t, "accounts", strings.Join(names, " "), "ADMIN BOB CAROL D%VE")
	admin.Get("/api/v1/accounts?online=true").Has("accounts.0.account", "BOB").Has("accounts.1", "")
	admin.Get("/api/v1/accounts/d%25ve").Has("account", "D%VE")
	admin.Get("/api/v1/accounts/%64%25ve").Has("account", "D%VE")
	admin.Get("/api/v1/accounts/nobody").Expect(http.StatusNotFound)
	admin.Get("/api/v1/accounts/carol/characters").Has("characters.0.name", "Carol")
	admin.Get("/api/v1/characters?name=aro").Has("characters.0.name", "Carol").Has("characters.1", "")
	admin.Get("/api/v1/characters/carol").Has("online", "false").Has("account.account", "CAROL")
	admin.Get("/api/v1/characters/bob/inventory").Has("character.name", "Bob")
	realm.Run(`send items Carol "Shop" "Thanks" 2589:5`)
	admin.Get("/api/v1/characters/carol/mail").Expect(http.StatusOK, "Shop")
	admin.Send(http.MethodPut, "/api/v1/accounts/carol/password", command.Args{"password": canary}).Expect(http.StatusNoContent)
	admintest.Must(realm.TryConnect("carol", canary))

	for _, subject := range []string{"accounts/carol", "addresses/203.0.113.9"} {
		list, _, _ := strings.Cut(subject, "/")
		admin.Send(http.MethodPut, "/api/v1/bans/"+subject, command.Args{"for": "1d", "reason": "spam"}).Has("banned", "true")
		admin.Get("/api/v1/bans/"+subject).Expect(http.StatusOK, "spam")
		admin.Get("/api/v1/bans/"+list).Has("bans.0.reason", "spam")
		admin.Send(http.MethodDelete, "/api/v1/bans/"+subject+"?reason=appeal", nil).Expect(http.StatusNoContent)
		admin.Get("/api/v1/bans/"+list).Has("bans", "[]")
	}
	newest := admin.Get("/api/v1/audit?target=CAROL&limit=1").Has("entries.0.command", "unban account")
	admin.Get("/api/v1/audit?target=CAROL&limit=1&before="+newest.Field("next")).Has("entries.0.command", "baninfo account")
	expectNoLeak(realm, canary)
}

func TestNamedArgumentsStayText(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	admin, bob := realm.REST(), realm.Player("Bob")
	admin.Call("announce", command.Args{"text": "\" 'x' |Hitem:19019|h[Thunderfury]|h\naccount create evil evil"}).Expect(http.StatusOK)
	admintest.Equal(t, "heard", bob.Hears(`" 'x' ||Hitem:19019||h[Thunderfury]||h`), true)
	admin.Get("/api/v1/accounts/evil").Expect(http.StatusNotFound)

	admin.Call("go xyz", command.Args{"target": "Bob", "x": -8900.5, "y": -130, "z": 84}).Expect(http.StatusOK)
	bob.Do()
	admin.Get("/api/v1/characters/Bob").Expect(http.StatusOK, "-8900.5")
}

func TestBadRequestsSayWhatIsWrong(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	admin := realm.REST()
	const line, create = "POST /api/v1/commands", `{"command": "account create alice wonderland"}`
	for _, c := range []struct {
		request, body string
		status        int
		code, part    string
	}{
		{line, `{"command": `, 400, "bad_request", "not JSON"},
		{line, `command=server+info`, 400, "bad_request", "must be a JSON object"},
		{line, `null`, 400, "bad_request", "must be a JSON object"},
		{line, create + create, 400, "bad_request", "goes on"},
		{line, "{\"command\": \"announce \xff\"}", 400, "bad_request", "UTF-8"},
		{line, `{"command": ` + strings.Repeat("[", 20_000), 400, "bad_request", "not JSON"},
		{line, `{"command": "` + strings.Repeat("x", 300_000) + `"}`, 413, "too_large", "bytes"},
		{line, ``, 422, "bad_argument", "command"},
		{line, `{"command": 7}`, 422, "bad_argument", "must be a string"},
		{line, `{"command": "account create alice wonderland", "dry_run": true}`, 422, "bad_argument", "dry_run"},
		{line + "?dryrun=1", create, 400, "bad_request", "dryrun"},
		{line + "?dry_run=maybe", create, 400, "bad_request", "maybe"},
		{line + "?dry_run=1;x", create, 400, "bad_request", "query"},
		{line, `{"command": "frobnicate"}`, 404, "unknown_command", ""},
		{line + "/", create, 404, "unknown_command", "slash"},
		{line + "/account/craete", `{}`, 404, "unknown_command", "create"},
		{line + "/account/create", `{"account": "alice"}`, 422, "bad_argument", "PASSWORD is missing"},
		{line + "/account/create", `{"account": {}, "password": "x"}`, 422, "bad_argument", "account"},
		{line + "/kick", `{"target": "Nobody"}`, 404, "not_found", "Player not found"},
		{"POST /api/v1/auth/login", `{"username": "admin", "password": ["` + canary + `"]}`, 422, "bad_argument", "password"},
		{"PUT /api/v1/bans/accounts/admin", `{"account": "other", "for": "1d", "reason": "x"}`, 400, "bad_request", "in the path"},
		{"GET /api/v1/audit?limit=1001", ``, 422, "bad_argument", "1000"},
		{"GET /api/v1/audit?acount=x", ``, 422, "bad_argument", "did you mean account"},
		{"DELETE /api/v1/audit", ``, 405, "method_not_allowed", "GET"},
		{"GET /api/v2/audit", ``, 404, "not_found", "/docs"},
	} {
		method, route, _ := strings.Cut(c.request, " ")
		reply := admin.Send(method, route, c.body).Expect(c.status, c.part).Has("code", c.code)
		admintest.Equal(t, "a password is repeated", strings.Contains(string(reply.Body), canary), false)
	}
	admin.Post(openapi.CommandsPath+"?dry_run=1", create).Has("data.dry_run", "true")
	admin.Post("/api/v1/accounts?dry_run", command.Args{"account": "alice", "password": "x"}).Expect(http.StatusOK).Has("dry_run", "true")
	admin.Post(openapi.CommandsPath+"/ban/account?dry_run=1", command.Args{"account": "alice", "for": "1d", "reason": "x"}).Expect(http.StatusNotFound)
	admin.With("Content-Type", "application/x-www-form-urlencoded").Post(openapi.CommandsPath, "\uFEFF"+create+"\r\n").Expect(http.StatusOK)
}

func TestRESTRetriesTakeEffectOnce(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(t *testing.T, realm *realmtest.Realm) {
		order := func(admin *resttest.Client, name string) resttest.Reply {
			return admin.WithKey("order-17").Post("/api/v1/keys", command.Args{"name": name, "scopes": []string{"events"}})
		}
		admin, replies := realm.REST(), make([]resttest.Reply, 8)
		var callers sync.WaitGroup
		for i := range replies {
			callers.Go(func() { replies[i] = order(admin, "bot") })
		}
		callers.Wait()
		realm.Restart()
		again := order(realm.REST(), "bot")
		admintest.Equal(t, "marked as a repeat", again.Header.Get("Idempotent-Replayed"), "true")
		for _, reply := range replies {
			reply.Expect(http.StatusCreated).Has("token", again.Field("token"))
		}
		order(realm.REST(), "other").Expect(http.StatusConflict)
		admintest.Equal(t, "keys", realmtest.Stored[int](realm, store.Realmd, "SELECT COUNT(*) FROM admin_key"), 1)
	})
}

func TestRatesAreLimitedByTokenExceptOnLoopback(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t, realmtest.Set("Rest.RateLimit=1", "Rest.RateBurst=3", "Admin.TrustedProxies=127.0.0.1"))
	far := func(c *resttest.Client) *resttest.Client { return c.With("X-Forwarded-For", "203.0.113.9") }
	one, other, stranger := realm.REST(), realm.REST(), realm.Stranger()
	for range 3 {
		far(one).Get(statusRoute).Expect(http.StatusOK)
		far(stranger).Get(statusRoute).Expect(http.StatusUnauthorized)
	}
	limited := far(one).Get(statusRoute).Expect(http.StatusTooManyRequests).Has("code", "rate_limited")
	admintest.Equal(t, "Retry-After", limited.Header.Get("Retry-After"), "1")
	far(stranger).TryLogin("admin", "guess").Expect(http.StatusTooManyRequests)
	far(other).Get("/api/v1/audit?limit=1&command=server").Has("entries.0.address", "203.0.113.9")
	for range 10 {
		one.Get(statusRoute).Expect(http.StatusOK)
	}
	for range 16 {
		realm.Clock.Advance(time.Second)
		far(one).Events("")
	}
	realm.Clock.Advance(time.Second)
	far(one).Get(eventsRoute).Expect(http.StatusTooManyRequests, "16 streams")
}

func TestCORSIsOffUnlessConfigured(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	allowed := func(origin string) string {
		return realm.Stranger().With("Origin", origin).With("Access-Control-Request-Method", "POST").
			Send(http.MethodOptions, openapi.CommandsPath, nil).Header.Get("Access-Control-Allow-Origin")
	}
	admintest.Equal(t, "by default", allowed("https://site.example"), "")
	realm.Restart("Rest.CORS.Origins=https://other.example, https://site.example")
	admintest.Equal(t, "listed", allowed("https://site.example"), "https://site.example")
	admintest.Equal(t, "not listed", allowed("https://third.example"), "")
}

func TestMetrics(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	realm.Player("Bob").Type("saveall")
	realm.Eventually("a tick is timed", func() bool {
		realm.Clock.Advance(time.Second)
		return !strings.Contains(string(realm.Stranger().Get("/metrics").Body), "castellan_tick_seconds_count 0\n")
	})
	realm.Stranger().Get("/metrics").Expect(http.StatusOK, "castellan_players_online 1\n", `castellan_queue_length{queue="login"} 0`,
		`castellan_queue_length{queue="characters_writes"}`, `castellan_database_seconds_count{database="realmd",operation="commit"}`,
		`castellan_commands_total{interface="chat",outcome="denied"} 1`, "castellan_tick_seconds_count")
	realm.REST().With("X-Forwarded-For", "203.0.113.9").Get("/metrics").Expect(http.StatusOK)
}
