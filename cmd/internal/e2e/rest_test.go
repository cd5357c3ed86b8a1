package e2e

import (
	"net/http"
	"testing"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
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
