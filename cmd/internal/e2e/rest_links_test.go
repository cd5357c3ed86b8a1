package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/admin/link"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/store"
)

func TestLinksAreMadeFoundAndRemoved(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(t *testing.T, realm *realmtest.Realm) {
		const wrong = "wrong, used or older than 10 minutes"
		admin := realm.REST()
		_, key := makeKey(admin, "link")
		bot := admin.WithToken(key)
		code := func(id string) string {
			return bot.Post("/api/v1/links", command.Args{"outside_id": id}).Expect(http.StatusCreated).Field("code")
		}
		bot.Post("/api/v1/links", command.Args{"outside_id": "|cffff0000red"}).Expect(http.StatusUnprocessableEntity).Has("argument", "outside_id")
		stale := code("forum:Late")
		realm.Clock.Advance(link.CodeLife)
		bob, gm := realm.Player("Bob"), realm.Player("Gm", realmtest.Staff(account.GameMaster))
		expectInOrder(t, bob.Type("link "+stale), wrong)

		replaced, fresh := code("forum/Bob"), code("forum/Bob")
		expectInOrder(t, bob.Type("link "+replaced), wrong)
		bot.Try("link " + fresh).Expect(http.StatusForbidden)
		expectInOrder(t, bob.Type("link "+strings.ToLower(fresh)), "BOB is linked to forum/Bob")
		expectInOrder(t, gm.Type("link "+fresh), wrong)
		bob.Type("link " + code("discord:1"))
		gm.Type("link " + code("discord:2"))

		bot.Get("/api/v1/links/forum%2FBob").Has("account", "BOB")
		bot.Get("/api/v1/links/forum%2Fbob").Expect(http.StatusNotFound)
		bot.Get("/api/v1/links?account=bob&limit=1").Has("links.0.outside_id", "discord:1").Has("next", "discord:1")
		bot.Get("/api/v1/links?account=bob&after=discord:1").Has("links.0.outside_id", "forum/Bob").Has("next", "")

		expectInOrder(t, bob.Type("link forget discord:2"), "not linked to discord:2")
		expectInOrder(t, bob.Type("link forget forum/Bob"), "no longer linked")
		bot.Send(http.MethodDelete, "/api/v1/links/discord:2", nil).Expect(http.StatusForbidden, "staff")
		bot.Send(http.MethodDelete, "/api/v1/links/discord:1", nil).Expect(http.StatusNoContent)
		bot.Get("/api/v1/links").Has("links.0.account", "GM").Has("links.1", "")

		// As after an import of other accounts: the id is somebody else's now.
		realm.Exec(store.Realmd, "UPDATE account SET username = 'OTHER' WHERE username = 'GM'")
		bot.Get("/api/v1/links/discord:2").Expect(http.StatusNotFound)
	})
}
