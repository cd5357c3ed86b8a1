package e2e

import (
	"net/http"
	"testing"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/openapi"
	"github.com/castellan-server/castellan/rest/resttest"
)

func dryRun(c *resttest.Client, line string) resttest.Reply {
	return c.Post(openapi.CommandsPath+"?dry_run=1", command.Args{"command": line})
}

func TestADryRunFailsAsTheRealOneWould(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	admin, bob := realm.REST(), realm.Player("Bob")
	for line, status := range map[string]int{
		`send items Bob "s" "t" 25 999999`:   http.StatusNotFound,
		`send items Bob "s" "t" 25:251`:      http.StatusUnprocessableEntity,
		`send mass items all "s" "t" 999999`: http.StatusNotFound,
		"on Bob additem 999999":              http.StatusNotFound,
		"deleteitem 999999 1 Bob":            http.StatusNotFound,
		"on Bob additemset 999":              http.StatusNotFound,
		"key revoke nosuchkey":               http.StatusNotFound,
		"webhook delete nosuchhook":          http.StatusNotFound,
		"link remove discord:1":              http.StatusNotFound,
		"account create bob another-secret":  http.StatusConflict,
	} {
		dryRun(admin, line).Expect(status).Has("detail", admin.Try(line).Expect(status).Field("detail"))
	}

	bob.Type(".link " + admin.Post("/api/v1/links", command.Args{"outside_id": "discord:1"}).Field("code"))
	for _, line := range []string{`send items Bob "s" "t" 25`, `send mass items all "s" "t" 25`, "on Bob additem 2589", "link remove discord:1"} {
		dryRun(admin, line).Expect(http.StatusOK).Has("data.dry_run", "true")
	}
	bob.OpenMailbox().Expect()
	bob.ExpectOwns(0, linenID, 0)
	admin.Get("/api/v1/links/discord:1").Expect(http.StatusOK)
}

func TestMassMailNeedsTheStaffScope(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	admin, bob := realm.REST(), realm.Player("Bob")
	_, shop := makeKey(admin, "send")
	for _, line := range []string{`send mass mail all "s" "t"`, `send mass money all "s" "t" 5`, `send mass items all "s" "t" 25`} {
		dryRun(admin.WithToken(shop), line).Expect(http.StatusForbidden, "staff")
		admin.WithToken(shop).Try(line).Expect(http.StatusForbidden, "staff")
	}
	_, staff := makeKey(admin, "send mass", "staff")
	admin.WithToken(staff).Run(`send mass money all "Gift" "t" 5`)
	bob.OpenMailbox().Expect(letter{Subject: "Gift", Money: 5})
}
