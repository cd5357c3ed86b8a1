package e2e

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/scripts/examples/discordbot/bot"
)

// fakeDiscord stands in for Discord's gateway, on loopback, and for its HTTP API, without any socket.
type fakeDiscord struct {
	realm    *realmtest.Realm
	gateway  *httptest.Server
	sockets  chan *websocket.Conn
	socket   *websocket.Conn
	requests chan string // the method, the path and the body of each
	sequence int
}

func newFakeDiscord(realm *realmtest.Realm) *fakeDiscord {
	d := &fakeDiscord{realm: realm, sockets: make(chan *websocket.Conn, 1), requests: make(chan string, 16)}
	d.gateway = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		socket, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err != nil {
			return
		}
		defer socket.Close()
		_ = socket.WriteMessage(websocket.TextMessage, []byte(`{"op": 10, "d": {"heartbeat_interval": 600000}}`))
		_, _, _ = socket.ReadMessage() // the bot identifies itself
		_ = socket.WriteMessage(websocket.TextMessage, []byte(`{"op": 0, "s": 1, "t": "READY", "d": {"session_id": "s", "user": {"id": "100"}}}`))
		for d.sockets <- socket; err == nil; {
			_, _, err = socket.ReadMessage()
		}
	}))
	realm.T.Cleanup(d.gateway.Close)
	return d
}

func (d *fakeDiscord) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	path := strings.TrimPrefix(r.URL.String(), discordgo.EndpointAPI)
	switch {
	case path == "gateway":
		_ = json.NewEncoder(w).Encode(map[string]string{"url": "ws://" + d.gateway.Listener.Addr().String()})
		return w.Result(), nil
	case r.Method == http.MethodPut:
		_, _ = w.WriteString("[]")
	default:
		_, _ = w.WriteString("{}")
	}
	body, err := io.ReadAll(r.Body)
	d.requests <- r.Method + " " + path + " " + string(body)
	return w.Result(), err
}

func (d *fakeDiscord) expect(parts ...string) string {
	d.realm.T.Helper()
	request := receive(d.realm, d.requests)
	expectInOrder(d.realm.T, request, parts...)
	return request
}

// slash has user 7 use a slash command, and returns the bot's answer, which must be private and ping nobody.
func (d *fakeDiscord) slash(permissions int64, name string, option ...string) string {
	d.realm.T.Helper()
	if d.socket == nil {
		d.socket = receive(d.realm, d.sockets)
	}
	d.sequence++
	type object = map[string]any
	var options []object
	for _, value := range option {
		options = append(options, object{"name": "option", "type": discordgo.ApplicationCommandOptionString, "value": value})
	}
	id := strconv.Itoa(d.sequence)
	d.realm.Must(d.socket.WriteJSON(object{"op": 0, "s": 1 + d.sequence, "t": "INTERACTION_CREATE", "d": object{
		"id": id, "token": "t", "type": discordgo.InteractionApplicationCommand, "guild_id": "200", "data": object{"name": name, "options": options},
		"member": object{"user": object{"id": "7"}, "permissions": strconv.FormatInt(permissions, 10)},
	}}))
	return d.expect("POST interactions/"+id+"/t/callback", `"allowed_mentions":{"parse":[]`, `"flags":64`)
}

// receive waits for a channel.
func receive[T any](realm *realmtest.Realm, from <-chan T) (value T) {
	realm.T.Helper()
	select {
	case value = <-from:
	case <-realm.Context().Done():
		realm.T.Fatalf("gave up waiting for a %T", value)
	}
	return value
}

func TestTheExampleDiscordBot(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	admin, discord, logged := realm.REST(), newFakeDiscord(realm), new(realmtest.Buffer)
	_, key := makeKey(admin, "server info", "account create", "link code", "announce", "events")
	session, log := admintest.Must(discordgo.New("Bot token")), logrus.New()
	session.Client, session.Dialer, log.Out = &http.Client{Transport: discord}, new(websocket.Dialer), logged
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	ended := make(chan error, 1)
	go func() {
		ended <- bot.Run(ctx, bot.Config{Discord: session, Guild: "200", Channel: "300", URL: admin.URL, Key: key, Log: log})
	}()
	discord.expect("PUT applications/100/guilds/200/commands", "status", "register", "link", "announce")
	realm.Eventually("the bot follows logins", func() bool { return strings.Contains(logged.String(), "following logins") })

	password := regexp.MustCompile("password `(\\w+)`").FindStringSubmatch(discord.slash(0, "register", "carol"))[1]
	admintest.Must(realm.TryConnect("carol", password))
	expectInOrder(t, discord.slash(0, "register", "carol"), "already exist")

	bob := realm.Player("Bob")
	discord.expect("POST channels/300/messages", "**Bob** logged in (level 1 Human Warrior).", `"allowed_mentions":{"parse":[]`)
	expectInOrder(t, discord.slash(0, "status"), "Players online: 2.")
	bob.Type(regexp.MustCompile(`link \w{8}\b`).FindString(discord.slash(0, "link")))
	admin.Get("/api/v1/links/discord:7").Has("account", "BOB")

	expectInOrder(t, discord.slash(0, "announce", "free gold"), "Only those who manage")
	discord.slash(discordgo.PermissionManageServer, "announce", `Raid at "eight" |cffff0000sharp`)
	admintest.Equal(t, "refused announcement heard", bob.Hears("free gold"), false)
	admintest.Equal(t, "announcement heard", bob.Hears(`Raid at "eight" ||cffff0000sharp`), true)
	admin.Get("/api/v1/audit?command=announce").Has("entries.0.on_behalf_of", "discord:7").Has("entries.1", "")

	stop()
	realm.Must(receive(realm, ended))
}
