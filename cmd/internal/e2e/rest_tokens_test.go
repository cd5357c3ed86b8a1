package e2e

import (
	"encoding/json"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/pquerna/otp/totp"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/admin/token"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/rest/resttest"
)

const statusRoute = "/api/v1/status"

func makeKey(admin *resttest.Client, scopes ...string) (id, token string) {
	made := admin.Post("/api/v1/keys", command.Args{"name": "bot", "scopes": scopes}).Expect(http.StatusCreated)
	return made.Field("id"), made.Field("token")
}

func loginPair(realm *realmtest.Realm) (access, refresh string) {
	reply := realm.Stranger().TryLogin(realmtest.AdminName, realmtest.AdminPassword).Expect(http.StatusOK).Has("expires_in", "900")
	return reply.Field("access_token"), reply.Field("refresh_token")
}

func tryRefresh(realm *realmtest.Realm, refresh string) resttest.Reply {
	return realm.Stranger().Post("/api/v1/auth/refresh", command.Args{"refresh_token": refresh})
}

func tryToken(realm *realmtest.Realm, token string) resttest.Reply {
	return realm.Stranger().WithToken(token).Get(statusRoute)
}

func TestEveryRouteNeedsAToken(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t, realmtest.Set("Rest.RateLimit=0"))
	stranger := realm.Stranger().With("X-Forwarded-For", "203.0.113.9")
	var open []string
	refused := 0
	for path, item := range stranger.Document().Paths.Map() {
		for method, operation := range item.Operations() {
			reply := stranger.Send(method, regexp.MustCompile(`\{\w+\}`).ReplaceAllString(path, "x"), "{}")
			if operation.Security != nil {
				open = append(open, path)
				continue
			}
			reply.Expect(http.StatusUnauthorized).Has("code", "unauthenticated")
			admintest.Equal(t, "challenge", reply.Header.Get("WWW-Authenticate"), `Bearer realm="castellan"`)
			refused++
		}
	}
	slices.Sort(open)
	admintest.Equal(t, "open routes", strings.Join(open, " "), "/api/v1/auth/login /api/v1/auth/refresh /docs /healthz /openapi.yaml /readyz")
	admintest.Equal(t, "more routes than commands", refused > len(realm.Dispatcher.Registry().All()), true)
	t.Logf("%d routes refused a stranger", refused)
	realm.REST().Get("/api/v1/audit?outcome=auth_failed").Expect(http.StatusOK, "No token was sent")
}

func TestBadTokensAreRefused(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	access, refresh := loginPair(realm)
	_, key := makeKey(realm.REST(), "server info")
	keyFile := filepath.Join(realm.DataDir, token.KeyFile)
	if runtime.GOOS != "windows" {
		admintest.Equal(t, "mode", admintest.Must(os.Stat(keyFile)).Mode().Perm(), 0o600)
	}
	var signers []struct{ Secret []byte }
	realm.Must(json.Unmarshal(admintest.Must(os.ReadFile(keyFile)), &signers))
	secret := signers[0].Secret
	// remake signs a token anew, with some claims replaced, or removed by nil.
	remake := func(text string, method jwt.SigningMethod, secret any, changes jwt.MapClaims) string {
		claims := jwt.MapClaims{}
		old, _, err := jwt.NewParser().ParseUnverified(text, claims)
		realm.Must(err)
		maps.Copy(claims, changes)
		maps.DeleteFunc(claims, func(_ string, value any) bool { return value == nil })
		made := jwt.NewWithClaims(method, claims)
		made.Header["kid"] = old.Header["kid"]
		return admintest.Must(made.SignedString(secret))
	}
	hs256 := jwt.SigningMethodHS256
	tryToken(realm, remake(access, hs256, secret, nil)).Expect(http.StatusOK)

	parts, longer := strings.Split(access, "."), strings.Split(remake(access, hs256, secret, jwt.MapClaims{"exp": 1 << 32}), ".")
	for name, bad := range map[string]string{
		"no JWT":               "letmein",
		"forged":               remake(access, hs256, []byte("a guess at the secret, of 32 bytes"), nil),
		"edited":               parts[0] + "." + longer[1] + "." + parts[2],
		"unsigned":             remake(access, jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, nil),
		"signature cut off":    parts[0] + "." + parts[1] + ".",
		"other algorithm":      remake(access, jwt.SigningMethodHS512, secret, nil),
		"other issuer":         remake(access, hs256, secret, jwt.MapClaims{"iss": "other"}),
		"no expiry":            remake(access, hs256, secret, jwt.MapClaims{"exp": nil}),
		"refresh token":        refresh,
		"key not as it issued": remake(key, hs256, secret, jwt.MapClaims{"jti": "other"}),
		"another server's":     func() string { access, _ := loginPair(realmtest.Start(t)); return access }(),
	} {
		admintest.Equal(t, name, tryToken(realm, bad).Status, http.StatusUnauthorized)
	}
	tryRefresh(realm, access).Expect(http.StatusUnauthorized, "not a refresh token")
	tryRefresh(realm, key).Expect(http.StatusUnauthorized, "not a refresh token")

	// The same accounts and the same signing key, so only the audience differs.
	realm.Restart("RealmID=2")
	tryToken(realm, access).Expect(http.StatusUnauthorized, "another realm")
	tryToken(realm, key).Expect(http.StatusUnauthorized, "another realm")
	realm.Restart("RealmID=1")
	tryToken(realm, access).Expect(http.StatusOK)

	realm.Clock.Advance(15 * time.Minute)
	tryToken(realm, access).Expect(http.StatusUnauthorized, "expired")
	tryToken(realm, tryRefresh(realm, refresh).Field("access_token")).Expect(http.StatusOK)
}

func TestRefreshTokensRotateAndLoginsEnd(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(_ *testing.T, realm *realmtest.Realm) {
		bystander := realm.REST()
		_, first := loginPair(realm)
		second := tryRefresh(realm, first).Expect(http.StatusOK)
		tryToken(realm, second.Field("access_token")).Expect(http.StatusOK)
		tryRefresh(realm, first).Expect(http.StatusUnauthorized, "used before")
		tryRefresh(realm, second.Field("refresh_token")).Expect(http.StatusUnauthorized, "has ended")
		tryToken(realm, second.Field("access_token")).Expect(http.StatusUnauthorized, "has ended")

		access, refresh := loginPair(realm)
		realm.Stranger().WithToken(access).Post("/api/v1/auth/logout", nil).Expect(http.StatusNoContent)
		tryToken(realm, access).Expect(http.StatusUnauthorized)
		tryRefresh(realm, refresh).Expect(http.StatusUnauthorized)

		access, refresh = loginPair(realm)
		_, key := makeKey(bystander, "server info")
		bystander.Run("key rotate")
		realm.Restart()
		tryToken(realm, access).Expect(http.StatusUnauthorized, "signing key")
		tryRefresh(realm, refresh).Expect(http.StatusUnauthorized, "signing key")
		tryToken(realm, key).Expect(http.StatusOK)

		access, refresh = loginPair(realm)
		realm.Run("account set password ADMIN another another")
		tryToken(realm, access).Expect(http.StatusUnauthorized, "password has changed")
		tryToken(realm, key).Expect(http.StatusUnauthorized, "password has changed")
		tryRefresh(realm, refresh).Expect(http.StatusUnauthorized, "password has changed")
		expectInOrder(realm.T, realm.Run("key list"), "password has changed")
	})
}

func TestLoginIsGatedThrottledAndAsksForTheCode(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t, realmtest.Set("Admin.Login.Failures=2"))
	realm.Account("mod", account.TicketMaster)
	stranger := realm.Stranger()
	stranger.TryLogin("mod", realmtest.Password).Expect(http.StatusForbidden, "Rest.MinLevel")
	wrongName, wrongPassword := stranger.TryLogin("nobody", "guess"), stranger.TryLogin("mod", "guess").Expect(http.StatusUnauthorized)
	admintest.Equal(t, "wrong name", string(wrongName.Body), string(wrongPassword.Body))
	stranger.TryLogin("mod", "guess")
	waiting := stranger.TryLogin("mod", "guess").Expect(http.StatusTooManyRequests).Has("code", "throttled")
	admintest.Equal(t, "Retry-After", waiting.Header.Get("Retry-After"), "5")

	admin := realm.REST()
	secret := admin.Try("account totp enrol").Expect(http.StatusOK).Field("data.secret")
	admin.Run("account totp confirm " + admintest.Must(totp.GenerateCode(secret, realm.Clock.Now())))
	realm.Clock.Advance(time.Minute)
	stranger.TryLogin(realmtest.AdminName, realmtest.AdminPassword).Expect(http.StatusUnauthorized).Has("code", "code_required")
	stranger.Post("/api/v1/auth/login", command.Args{
		"username": realmtest.AdminName, "password": realmtest.AdminPassword, "code": admintest.Must(totp.GenerateCode(secret, realm.Clock.Now())),
	}).Expect(http.StatusOK)
}

func TestAKeyHasOnlyItsScopesAndItsOwnersRights(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	admin := realm.REST()
	realm.Account("alice", account.Player)
	realm.Account("gm", account.GameMaster)
	admin.Post("/api/v1/keys", command.Args{"name": "bot", "scopes": []string{"bann"}}).Expect(http.StatusUnprocessableEntity, "not a scope")
	admin.Post("/api/v1/keys", command.Args{"name": "bot", "scopes": []string{}}).Expect(http.StatusUnprocessableEntity).Has("argument", "scopes")

	id, key := makeKey(admin, "ban account", "account set gmlevel", "key", "webhook")
	bot := admin.WithToken(key)
	bot.Get("/api/v1/commands").Has("commands.0.path", "account set gmlevel").Has("commands.1.path", "ban account").Has("commands.2.path", "webhook list").Has("commands.3", "")
	bot.Run("ban account alice 1h spam")
	for _, line := range []string{"server info", "ban account gm 1h spam", "account set gmlevel alice 1", "key create more key", "webhook create http://127.0.0.1:1/"} {
		bot.Try(line).Expect(http.StatusForbidden)
	}
	bot.Get("/api/v1/audit").Expect(http.StatusForbidden)
	bot.Get("/api/v1/events").Expect(http.StatusForbidden, "events")
	_, staffKey := makeKey(admin, "account set gmlevel", "staff", "audit")
	admin.WithToken(staffKey).Run("account set gmlevel alice 1")
	admin.WithToken(staffKey).Get("/api/v1/audit").Expect(http.StatusOK)

	admin.Send(http.MethodDelete, "/api/v1/keys/"+id+"?dry_run=1", nil).Expect(http.StatusOK)
	bot.Get("/api/v1/commands").Expect(http.StatusOK)
	admin.Send(http.MethodDelete, "/api/v1/keys/"+id, nil).Expect(http.StatusNoContent)
	bot.Get("/api/v1/commands").Expect(http.StatusUnauthorized, "revoked")
	admin.Send(http.MethodDelete, "/api/v1/keys/"+id, nil).Expect(http.StatusNotFound)

	gms := admin.WithToken(admin.Try("key create site server owner=gm").Field("data.token"))
	gms.Run("server info")
	gms.Try("server set motd hello").Expect(http.StatusForbidden)
	realm.Run("account set gmlevel gm 2")
	gms.Try("server info").Expect(http.StatusForbidden, "Rest.MinLevel")
	realm.Run("account set gmlevel gm 3")
	gms.Run("server info")
	// As after an import of other accounts: the id is somebody else's now.
	realm.Exec(store.Realmd, "UPDATE account SET username = 'OTHER', v = 'ABCDEF' WHERE username = 'GM'")
	gms.Try("server info").Expect(http.StatusUnauthorized)
}

func TestAKeyIsLimitedByTimeAndAddressAndShowsItsLastUse(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(_ *testing.T, realm *realmtest.Realm) {
		realm.Restart("Admin.TrustedProxies=127.0.0.1")
		key := realm.REST().Post("/api/v1/keys", command.Args{"name": `the "shop"`, "scopes": []string{"server"}, "expires": "2m", "addresses": "203.0.113.0/24, 2001:db8::1"}).
			Expect(http.StatusCreated).Has("last_used", "").Field("token")
		from := func(address string) resttest.Reply {
			return realm.Stranger().WithToken(key).With("X-Forwarded-For", address).Get(statusRoute)
		}
		from("198.51.100.1").Expect(http.StatusForbidden, "198.51.100.1")
		from("203.0.113.9").Expect(http.StatusOK)
		realm.REST().Get("/api/v1/keys").Has("keys.0.last_address", "203.0.113.9").Has("keys.0.name", `the "shop"`).Has("keys.0.token", "")

		realm.Restart("Admin.TrustedProxies=")
		from("203.0.113.9").Expect(http.StatusForbidden, "127.0.0.1")
		realm.Clock.Advance(2 * time.Minute)
		from("203.0.113.9").Expect(http.StatusUnauthorized, "expired")
		realm.REST().Get("/api/v1/keys").Has("keys.0.last_used", "2026-03-02T12:00:00Z").Has("keys.0.problem", "It has expired.")
	})
}

func TestAKeyIsItsOwnersSOAPPassword(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	realm.Account("other", account.Administrator)
	id, key := makeKey(realm.REST(), "account create")
	access, _ := loginPair(realm)
	site := realm.SOAP().As("admin", key)
	site.Run("account create alice wonderland")
	expectFailure(t, site.Try("server info"), "scopes")
	realm.REST().Get("/api/v1/audit?interface=soap&outcome=ok").Has("entries.0.key_id", id)
	expectFailure(t, realm.SOAP().As("other", key).Try("account create bob builder"))
	expectFailure(t, realm.SOAP().As("admin", access).Try("account create bob builder"))
	realm.Run("key revoke " + id)
	expectFailure(t, site.Try("account create bob builder"))
	expectNoLeak(realm, key, access)
}
