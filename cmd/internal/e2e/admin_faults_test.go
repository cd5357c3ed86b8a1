package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/token"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

// The tests in this file and in startup_faults_test.go are of faults that MaNGOS-family servers are known for.

func onBothEngines(t *testing.T, test func(*testing.T, *realmtest.Realm)) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) { test(t, realmtest.Start(t, realmtest.On(engine))) })
}

func expectFailure(t *testing.T, reply realmtest.Reply, parts ...string) {
	t.Helper()
	if !reply.Failed {
		t.Errorf("got a success, want a failure: %s", reply.Text)
	}
	expectInOrder(t, reply.Text, parts...)
}

func TestBadCommandsFailAndChangeNothing(t *testing.T) {
	onBothEngines(t, func(t *testing.T, realm *realmtest.Realm) {
		realm.Account("alice", account.Player)
		seventeen := strings.Repeat("x", 17)
		for _, try := range []func(string) realmtest.Reply{realm.SOAP().Try, realm.RA().Try, realm.Console().Try} {
			expectFailure(t, try("ban account NOBODY 1d x"), "NOBODY")
			expectFailure(t, try("ban account alice 7 reason"), "unit")
			expectFailure(t, try("account create "+seventeen+" pw"), "16 characters")
			expectFailure(t, try("account create bob "+seventeen), "16 characters")
		}
		if rows := realmtest.Stored[int](realm, store.Realmd, "SELECT (SELECT COUNT(*) FROM account) + (SELECT COUNT(*) FROM account_banned)"); rows != 2 {
			t.Errorf("%d accounts and bans, want only ADMIN and ALICE", rows)
		}
	})
}

func TestBansEndWhenTheLongestDoes(t *testing.T) {
	onBothEngines(t, func(t *testing.T, realm *realmtest.Realm) {
		realm.Account("brief", account.Player)
		realm.Account("long", account.Player)
		for _, line := range []string{"ban account brief 2s x", "ban account long 999d x", "ban account long 10m x"} {
			realm.SOAP().Run(line)
		}
		expectBanned := func(name string) {
			t.Helper()
			_, err := realm.TryConnect(name, realmtest.Password)
			if _, refused := errors.AsType[*client.LogonError](err); !refused {
				t.Errorf("%s should be banned, but its logon gave %v", name, err)
			}
		}
		expectBanned("brief")
		realm.Clock.Advance(3 * time.Second)
		realm.Player("Brief").Quit()
		realm.Clock.Advance(11 * time.Minute)
		expectBanned("long")
	})
}

func TestNewPasswordHoldsAtOnceOnEveryDoor(t *testing.T) {
	onBothEngines(t, func(t *testing.T, realm *realmtest.Realm) {
		realm.Account("gm", account.GameMaster)
		session, err := realm.TryRA("gm", realmtest.Password)
		realm.Must(err)
		realm.SOAP().As("gm", realmtest.Password).Run("account")
		bot := realm.Stranger().Login("gm", realmtest.Password)

		expectInOrder(t, realm.SOAP().Run("account set password gm fresh fresh"), "The password was changed")
		expectInOrder(t, session.ExpectDisconnect(), "password has changed")
		bot.Try("account").Expect(http.StatusUnauthorized)
		realm.Stranger().TryLogin("gm", realmtest.Password).Expect(http.StatusUnauthorized)
		realm.Stranger().Login("gm", "fresh").Run("account")
		for password, works := range map[string]bool{realmtest.Password: false, "fresh": true} {
			_, gameErr := realm.TryConnect("gm", password)
			_, raErr := realm.TryRA("gm", password)
			if soap := realm.SOAP().As("gm", password).Try("account"); (gameErr == nil) != works || (raErr == nil) != works || soap.Failed == works {
				t.Errorf("password %s: the game said %v, RA %v and SOAP %q", password, gameErr, raErr, soap.Text)
			}
		}
	})
}

func TestKeyServesAsASOAPPasswordUntilTheRealOneChanges(t *testing.T) {
	realm := realmtest.Start(t)
	realm.Account("site", account.Administrator)
	owner, err := realm.Accounts.Find(realm.Context(), "site")
	realm.Must(err)
	_, key, err := realm.Tokens.CreateKey(realm.Context(), token.KeyDraft{Name: "shop", Owner: owner.Ref, Scopes: []string{"account create"}})
	realm.Must(err)
	site := realm.SOAP().As("site", key)
	for range 2 {
		expectInOrder(t, site.WithKey("order-17").Run("account create bob pw"), "Account created: bob")
	}
	expectFailure(t, site.Try("ban account bob 1d x"), "scopes")
	realm.Run("account set password site fresh fresh")
	expectFailure(t, site.Try("account create eve pw"), "password")
}

func TestConcurrentCallersCreateEachNameOnce(t *testing.T) {
	onBothEngines(t, func(t *testing.T, realm *realmtest.Realm) {
		const names = 8
		var (
			callers sync.WaitGroup
			created = make(chan string, concurrentCallers*names)
		)
		for caller := range concurrentCallers {
			callers.Go(func() {
				for n := range names {
					name := fmt.Sprint("USER", (caller+n)%names)
					switch reply, err := realm.SOAP().Call("account create " + name + " pw"); {
					case err == nil && !reply.Failed:
						created <- name
					case err != nil || !strings.HasPrefix(reply.Text, "Account with this name already exist"):
						t.Errorf("%s: %v %s", name, err, reply.Text)
					}
				}
			})
		}
		callers.Wait()
		close(created)
		stored := namesIn(t, realm.Databases[store.Realmd], "SELECT username FROM account WHERE username LIKE 'USER%'")
		if len(created) != names || len(stored) != names {
			t.Errorf("%d successes and %d accounts for %d names", len(created), len(stored), names)
		}
		for name := range created {
			if stored[name]--; stored[name] != 0 {
				t.Errorf("%s was not acknowledged as often as it is stored", name)
			}
		}
	})
}

func TestStoredTextCannotBreakTheXML(t *testing.T) {
	realm := realmtest.Start(t)
	realm.Account("alice", account.Player)
	realm.SOAP().Run("ban account alice 1d x")
	realm.Exec(store.Realmd, "UPDATE account_banned SET banreason = ?", "<b> & ]]> \x01\x1b\xff end")
	expectInOrder(t, realm.SOAP().Run("baninfo account alice"), "<b> & ]]> ", "end")
}

func TestRefusalsSayWhy(t *testing.T) {
	realm := realmtest.Start(t)
	realm.Account("gm", account.GameMaster)
	realm.Account("player", account.Player)
	for _, c := range []struct {
		name, password string
		status         int
		says, logs     string
	}{
		{"gm", "wrong", http.StatusUnauthorized, "Wrong account name, password or code.", "wrong password"},
		{"nobody", "wrong", http.StatusUnauthorized, "Wrong account name, password or code.", "no such account"},
		{"player", realmtest.Password, http.StatusForbidden, "has level 0 (Player), and SOAP needs level 3 (Game Master)", "SOAP.MinLevel"},
		{"gm", realmtest.Password, http.StatusForbidden, "needs level 7 (Console), and you have level 3 (Game Master)", "needs level 7"},
	} {
		before := len(realm.Log.String())
		reply := realm.SOAP().As(c.name, c.password).Try("account create bob pw")
		if expectFailure(t, reply, c.says); reply.Status != c.status {
			t.Errorf("%s: status %d, want %d", c.name, reply.Status, c.status)
		}
		expectInOrder(t, realm.Log.String()[before:], c.logs, "account="+strings.ToUpper(c.name), "address=127.0.0.1", "interface=soap")
	}
}
