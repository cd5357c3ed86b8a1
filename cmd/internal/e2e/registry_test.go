package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
)

// canary stands for every secret argument.
const canary = "zq7canary"

// staffer is an account with a way through each door that knows accounts.
type staffer struct {
	name  string
	doors map[audit.Door]func(line string) (reply string)
}

// startWithOpenGates lets every level through every door, so that only the commands' own levels refuse.
func startWithOpenGates(t *testing.T) *realmtest.Realm {
	return realmtest.Start(t, realmtest.Set("Ra.MinLevel=0", "SOAP.MinLevel=0", "Rest.MinLevel=0", "Admin.Login.Failures=1000", "LogLevel.Console=4", "LogLevel.File=4"))
}

func enterEveryDoor(realm *realmtest.Realm, name string, level account.Level) staffer {
	player := realm.Player(name, realmtest.Staff(level))
	site := realm.SOAP().As(name, realmtest.Password)
	session, err := realm.TryRA(name, realmtest.Password)
	realm.Must(err)
	bot := realm.Stranger().Login(name, realmtest.Password)
	return staffer{strings.ToUpper(name), map[audit.Door]func(string) string{
		audit.Chat: player.Type,
		audit.RA:   func(line string) string { return session.Try(line).Text },
		audit.SOAP: func(line string) string { return site.Try(line).Text },
		audit.REST: func(line string) string { return string(bot.Try(line).Body) },
	}}
}

// wholeAudit returns the trail as it is exported.
func wholeAudit(realm *realmtest.Realm) string {
	var export strings.Builder
	_, err := realm.Audit.Export(realm.Context(), &export, audit.JSONLines, audit.Filter{})
	realm.Must(err)
	return export.String()
}

// withCanaries returns a command's example, with the canary for each secret.
func withCanaries(c *command.Command) string {
	if !c.HasSecrets() {
		return c.Example
	}
	_, rest, _ := strings.Cut(c.Example, c.Path)
	args := slices.DeleteFunc(strings.Fields(rest), func(arg string) bool { return strings.Contains(arg, "=") })
	for i, p := range slices.DeleteFunc(slices.Clone(c.Params), func(p command.Param) bool { return p.Named }) {
		if p.Secret && i < len(args) {
			args[i] = canary
		}
	}
	for _, p := range c.Params {
		if p.Secret && p.Named {
			args = append(args, p.Name+"="+canary)
		}
	}
	return c.Path + " " + strings.Join(args, " ")
}

func expectNoLeak(realm *realmtest.Realm, secrets ...string) {
	file, err := os.ReadFile(filepath.Join(realm.DataDir, "logs", "castellan.log"))
	realm.Must(err)
	for place, text := range map[string]string{"audit": wholeAudit(realm), "log": realm.Log.String(), "log file": string(file)} {
		for line := range strings.Lines(strings.ToLower(text)) {
			for _, secret := range append(secrets, canary, realmtest.Password, realmtest.AdminPassword) {
				if strings.Contains(line, strings.ToLower(secret)) {
					realm.T.Errorf("the %s holds the secret %q: %s", place, secret, line)
				}
			}
		}
	}
}

// The console has no account and no level below 7, so it has nothing to refuse.
func TestEveryCommandIsDeniedAndAuditedOnEveryDoor(t *testing.T) {
	realm := startWithOpenGates(t)
	var staff []staffer // by level
	for level, name := range []string{"Zero", "One", "Two", "Three", "Four", "Five", "Six"} {
		staff = append(staff, enterEveryDoor(realm, name, account.Level(level)))
	}
	type denial struct {
		door             audit.Door
		account, command string
	}
	owed := make(map[denial]int)
	for _, c := range realm.Dispatcher.Registry().All() {
		if c.Level == account.Player { // no level is too low for it, but it can be denied to an account
			realm.Run("account permission deny Zero " + c.Path)
		}
		for door := range staff[0].doors {
			if c.Path == "quit" && door == audit.RA { // anyone may hang up
				continue
			}
			level, want := account.Player, "is denied to your account"
			if c.Level > account.Player {
				if level = c.Level - 1; level == account.Administrator && door != audit.Chat {
					level-- // there it would act as the console
				}
				want = fmt.Sprintf("needs level %s, and you have level %s", c.Level, level)
			}
			if reply := staff[level].doors[door](withCanaries(c)); !strings.Contains(reply, want) {
				t.Errorf("%q over %s at level %d: got %q, want %q", withCanaries(c), door, level, reply, want)
			}
			owed[denial{door, staff[level].name, c.Path}]++
		}
	}
	t.Logf("%d denials", len(owed))

	for line := range strings.Lines(wholeAudit(realm)) {
		var entry audit.Entry
		if realm.Must(json.Unmarshal([]byte(line), &entry)); entry.Outcome == audit.Denied {
			owed[denial{entry.Door, entry.Account, entry.Command}]--
		}
	}
	for d, missing := range owed {
		if missing != 0 {
			t.Errorf("%+v: the audit is %d entries short", d, missing)
		}
	}
	expectNoLeak(realm)
}

func TestNoSecretReachesTheAuditOrTheLog(t *testing.T) {
	realm := startWithOpenGates(t)
	doors := enterEveryDoor(realm, "Six", account.Administrator).doors
	doors[audit.Console] = func(line string) string { return realm.Console().Try(line).Text }
	for _, c := range realm.Dispatcher.Registry().All() {
		if !c.HasSecrets() {
			continue
		}
		line := withCanaries(c)
		if !strings.Contains(line, canary) {
			t.Errorf("the example of `%s` must give its secret, so that it can be tried", c.Path)
		}
		args := strings.TrimPrefix(line, c.Path)
		for _, try := range doors {
			for _, variant := range []string{
				line, "." + strings.ToUpper(line), "on Six " + line, "on Nobody " + line,
				c.Path[:len(c.Path)-1] + args, c.Path + "x" + args, "x" + line, // abbreviated or mistyped
				line + " 1 2 3 " + canary, strings.Replace(line, canary, `"`+canary, 1), strings.ReplaceAll(line, canary, canary+canary),
			} {
				if try(variant) == "" {
					t.Errorf("%q got no reply", variant)
				}
			}
		}
	}
	if !strings.Contains(wholeAudit(realm), `"line":"account create alice ***"`) {
		t.Error("the audit lacks the masked lines")
	}

	realm.SOAP().As("Six", canary).Try("help")
	realm.Stranger().TryLogin("Six", canary).Expect(http.StatusUnauthorized)
	if _, err := realm.TryRA("Six", canary); err == nil {
		t.Error("RA took a wrong password")
	}
	var shown []string // what commands with a secret result replied
	for _, c := range realm.Dispatcher.Registry().All() {
		if c.SecretResult {
			if reply := realm.SOAP().Try(c.Example); !reply.Failed {
				shown = append(shown, strings.Split(reply.Text, "\n")[0])
			}
		}
	}
	expectNoLeak(realm, shown...)
}
