package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/rest/resttest"
	"github.com/castellan-server/castellan/scripts/examples/discordbot/api"
)

func generatedClient(through *resttest.Client) *api.ClientWithResponses {
	return admintest.Must(api.NewClientWithResponses(through.URL, api.WithHTTPClient(through)))
}

func TestABotsDayWithTheGeneratedClient(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(t *testing.T, realm *realmtest.Realm) {
		ctx, stranger, user := realm.Context(), realm.Stranger(), "discord:80351110224678912"

		login := admintest.Must(generatedClient(stranger).LoginWithResponse(ctx, api.LoginJSONRequestBody{Username: realmtest.AdminName, Password: realmtest.AdminPassword}))
		admin := generatedClient(stranger.WithToken(login.JSON200.AccessToken))
		key := admintest.Must(admin.CreateKeyWithResponse(ctx, nil, api.CreateKeyJSONRequestBody{
			Name: "discord", Scopes: []string{"account create", "link", "ban account", "events"},
		})).JSON201
		bot := generatedClient(stranger.WithToken(key.Token))
		events := stranger.Follow(admintest.Must(bot.StreamEvents(ctx, &api.StreamEventsParams{Types: new("player.login,account")}))) //nolint:bodyclose // Follow closes it

		made := admintest.Must(bot.CreateAccountWithResponse(ctx, &api.CreateAccountParams{XOnBehalfOf: &user},
			api.CreateAccountJSONRequestBody{Account: "alice", Password: realmtest.Password}))
		admintest.Equal(t, "account", *made.JSON201.Account, "ALICE")
		events.Next("account.created").Has("data.account", "ALICE")

		code := admintest.Must(bot.StartLinkWithResponse(ctx, nil, api.StartLinkJSONRequestBody{OutsideId: user})).JSON201.Code
		alice := realm.Player("Alice")
		events.Next("player.login").Has("data.name", "Alice")
		admintest.Equal(t, "answer", alice.Type("link "+*code), "Account ALICE is linked to "+user+".")
		events.Next("account.linked").Has("data.outside_id", user)
		linked := admintest.Must(bot.GetLinkWithResponse(ctx, user, nil)).JSON200
		admintest.Equal(t, "linked account", *linked.Account, "ALICE")

		ban := admintest.Must(bot.BanAccountWithResponse(ctx, *linked.Account, &api.BanAccountParams{XOnBehalfOf: new("discord:moderator")},
			api.BanAccountJSONRequestBody{For: "7d", Reason: `sold "gold"`}))
		admintest.Equal(t, "banned", *ban.JSON200.Banned, true)
		alice.ExpectDisconnect()
		events.Next("account.banned").Has("data.by", "ADMIN for discord:moderator").Has("data.reason", `sold "gold"`)
		entry := admintest.Must(admin.ListAuditWithResponse(ctx, &api.ListAuditParams{Command: new("ban")})).JSON200.Entries[0]
		admintest.Equal(t, "attribution", [...]string{entry.Account, entry.KeyId, entry.OnBehalfOf, entry.Target}, [...]string{"ADMIN", key.Id, "discord:moderator", "ALICE"})

		admintest.Equal(t, "revoking", admintest.Must(admin.RevokeKeyWithResponse(ctx, key.Id, nil)).StatusCode(), http.StatusNoContent)
		realm.Clock.Advance(time.Second)
		events.ExpectEnd()
		refused := admintest.Must(bot.GetLinkWithResponse(ctx, user, nil))
		admintest.Equal(t, "afterwards", refused.ApplicationproblemJSONDefault.Code, "unauthenticated")
		expectNoLeak(realm, key.Token, *code, login.JSON200.AccessToken)
	})
}
