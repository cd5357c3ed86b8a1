package e2e

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/event"
)

// receiver is a webhook's other end, on loopback. Each request waits until the test answers it.
type receiver struct {
	*httptest.Server
	realm      *realmtest.Realm
	deliveries chan delivery
}

type delivery struct {
	*http.Request
	body   string
	writer http.ResponseWriter
	done   chan struct{}
}

func newReceiver(realm *realmtest.Realm) *receiver {
	r := &receiver{realm: realm, deliveries: make(chan delivery, 16)}
	r.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		d := delivery{request, string(admintest.Must(io.ReadAll(request.Body))), w, make(chan struct{})}
		r.deliveries <- d
		select {
		case <-d.done:
		case <-realm.T.Context().Done():
		}
	}))
	realm.T.Cleanup(r.Close)
	return r
}

// answer takes the next request, which must come at a time since the test began. The headers are names and values in turn.
func (r *receiver) answer(at time.Duration, status int, body string, headers ...string) delivery {
	r.realm.T.Helper()
	d := receive(r.realm, r.deliveries)
	start := time.Date(2026, time.March, 2, 12, 0, 0, 0, time.UTC)
	admintest.Equal(r.realm.T, "time of the request", d.Header.Get("Webhook-Timestamp"), fmt.Sprint(start.Add(at).Unix()))
	for i := 0; i < len(headers); i += 2 {
		d.writer.Header().Set(headers[i], headers[i+1])
	}
	d.writer.WriteHeader(status)
	fmt.Fprint(d.writer, body)
	close(d.done)
	return d
}

// pass steps the clock by seconds once the webhook has failed so often, and checks that nothing comes before the last.
func (r *receiver) pass(failures, seconds int) {
	r.realm.T.Helper()
	r.realm.Eventually("the webhook waits", func() bool { return r.realm.Webhooks.List()[0].Failures == failures })
	for range seconds {
		r.realm.REST().Get("/api/v1/webhooks").Has("webhooks.0.failures", fmt.Sprint(failures))
		admintest.Equal(r.realm.T, "early requests", len(r.deliveries), 0)
		r.realm.Clock.Advance(time.Second)
	}
}

func TestWebhooksAreSignedOrderedAndRetried(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(t *testing.T, realm *realmtest.Realm) {
		site := newReceiver(realm)
		for _, bad := range []string{"file:///hook", "example", "http://"} {
			realm.REST().Post("/api/v1/webhooks", command.Args{"url": bad}).Expect(http.StatusUnprocessableEntity).Has("argument", "url")
		}
		made := realm.REST().Post("/api/v1/webhooks", command.Args{"url": site.URL + "/hook/" + canary, "types": "account.created"}).Expect(http.StatusCreated)
		secret := made.Field("secret")
		realm.Account("one", account.Player)
		realm.Account("two", account.Player)

		first := site.answer(0, http.StatusInternalServerError, "")
		expectInOrder(t, first.body, `"type":"account.created"`, `"account":"ONE"`)
		mac := hmac.New(sha256.New, admintest.Must(base64.StdEncoding.DecodeString(strings.TrimPrefix(secret, "whsec_"))))
		fmt.Fprint(mac, first.Header.Get("Webhook-Id"), ".", first.Header.Get("Webhook-Timestamp"), ".", first.body)
		admintest.Equal(t, "signature", first.Header.Get("Webhook-Signature"), "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)))
		site.pass(1, 1)
		site.answer(time.Second, http.StatusTemporaryRedirect, "", "Location", site.URL+"/elsewhere")
		site.pass(2, 2)
		third := site.answer(3*time.Second, http.StatusOK, "")
		admintest.Equal(t, "the same message", third.URL.Path+third.Header.Get("Webhook-Id")+third.body, first.URL.Path+first.Header.Get("Webhook-Id")+first.body)

		site.answer(3*time.Second, http.StatusBadGateway, "")
		site.pass(1, 0)
		expectInOrder(t, realm.Run("webhook list"), "answered 502")
		realm.Restart()
		expectInOrder(t, site.answer(3*time.Second, http.StatusBadRequest, "").body, `"account":"TWO"`)
		realm.Account("three", account.Player)
		expectInOrder(t, site.answer(3*time.Second, http.StatusOK, "").body, `"account":"THREE"`)

		admintest.Equal(t, "the list shows the address", strings.Contains(string(realm.REST().Get("/api/v1/webhooks").Body), canary), false)
		expectNoLeak(realm, canary, secret)
		realm.REST().Send(http.MethodDelete, "/api/v1/webhooks/"+made.Field("id"), nil).Expect(http.StatusNoContent)
		realm.Account("four", account.Player)
		realm.Restart()
		realm.Stop()
		admintest.Equal(t, "requests after the removal", len(site.deliveries), 0)
	})
}

func TestDiscordWebhooksPingNobodyAndKeepToTheLimits(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	discord := newReceiver(realm)
	realm.Run("webhook create " + discord.URL + " discord types=account.banned")
	ban := func(name, reason string) {
		event.Emit(realm.Bus, account.Banned{Ref: account.Ref{Name: account.Name(name)}, By: "GM", Reason: reason})
	}
	content := func(d delivery) string {
		var message struct{ Content string }
		realm.Must(json.Unmarshal([]byte(d.body), &message))
		expectInOrder(t, d.body, `"allowed_mentions":{"parse":[]}`)
		admintest.Equal(t, "within Discord's length", utf8.RuneCountInString(message.Content) <= 2000, true)
		return message.Content
	}

	ban("A_B", "@everyone\n[free](gold) <@1>")
	discord.answer(0, http.StatusTooManyRequests, `{"retry_after": 2.5, "global": false}`)
	ban("SECOND", "spam")
	ban("THIRD", "spam")
	ban("LONG", strings.Repeat("é", 3000))
	realm.Must(realm.Feed.Flush(realm.Context()))
	discord.pass(1, 2)
	realm.Clock.Advance(time.Second / 2)
	taken := discord.answer(2*time.Second, http.StatusNoContent, "", "X-RateLimit-Remaining", "0", "X-RateLimit-Reset-After", "2")
	admintest.Equal(t, "content", content(taken), `Account **A\_B** was banned by GM: \@everyone \[free\](gold) \<\@1\>`)

	discord.pass(0, 2)
	admintest.Equal(t, "merged lines", content(discord.answer(4*time.Second, http.StatusNoContent, "")),
		"Account **SECOND** was banned by GM: spam\nAccount **THIRD** was banned by GM: spam")
	expectInOrder(t, content(discord.answer(4*time.Second, http.StatusNoContent, "")), "**LONG**", "éé…")
}
