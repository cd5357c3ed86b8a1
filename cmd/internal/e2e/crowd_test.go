package e2e

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
)

func demand(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inTime waits for something that other processes do by the system's clock.
func inTime(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(200 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// visitor is a player on a server that is a process of its own.
type visitor struct {
	*client.Client
	name  string
	at    packet.Vec3
	steps int
	busy  sync.Mutex // held while it waits for an answer
}

// arrive logs on at one process and enters the world of another, or the same, with a character that is made if need be.
func arrive(t *testing.T, realmd, mangosd *realmtest.Process, name string) *visitor {
	t.Helper()
	session, err := client.Logon(t.Context(), realmd.Address(app.LogonPort), name, realmtest.Password, client.LogonOptions{})
	demand(t, err)
	c, err := client.Connect(t.Context(), mangosd.Address(app.WorldPort), session, client.Options{Inbox: 16})
	demand(t, err)
	t.Cleanup(func() { c.Close() })
	characters, err := c.Characters(t.Context())
	if demand(t, err); len(characters) == 0 {
		made, err := c.Create(t.Context(), packet.CharCreate{Name: name, Race: 1, Class: 1})
		demand(t, err)
		characters = append(characters, made)
	}
	demand(t, c.Enter(t.Context(), characters[0].GUID))
	return &visitor{Client: c, name: name, at: c.Self().Position.Point()}
}

// play takes a short step to a new place, speaks, and waits to hear that.
func (v *visitor) play(ctx context.Context) error {
	v.steps++
	v.at = north(float32(v.steps) / 64)
	if err := v.WalkTo(v.at); err != nil {
		return err
	}
	words := fmt.Sprintf("%s at step %d", v.name, v.steps)
	_, err := client.Request(ctx, v.Client, &packet.SendChat{Type: packet.ChatSay, Language: v.Language(), Text: words},
		func(c *packet.Chat) bool { return c.Text == words })
	return err
}

const (
	crowdPurse = 100_000
	enclosed   = 7 // copper in each letter
)

// crowd is players, a web site and an operator who keep a server busy, and note what it acknowledges.
type crowd struct {
	*realmtest.Process
	players []*visitor
	console io.Writer

	mu       sync.Mutex
	rounds   int
	letters  map[string]int // by subject, each once
	accounts map[string]int
	posted   map[string]int // letters by sender
}

func gather(t *testing.T, size int, settings ...string) *crowd {
	keyboard, console, err := os.Pipe()
	demand(t, err)
	t.Cleanup(func() { keyboard.Close(); console.Close() })
	c := &crowd{console: console, letters: map[string]int{}, accounts: map[string]int{}, posted: map[string]int{}}
	c.Process = realmtest.NewProcess(t, realmtest.Stdin(keyboard), realmtest.Set(settings...),
		realmtest.Set(fmt.Sprint("StartPlayerMoney=", crowdPurse), "ChatFlood.MessageCount=0", "PlayerSave.Interval=1000"))
	c.Start()
	for i := range size {
		name := fmt.Sprintf("Play%c%c", 'a'+i/10, 'k'+i%10)
		c.SOAP().Run("account create " + name + " " + realmtest.Password)
		c.players = append(c.players, arrive(t, c.Process, c.Process, name))
	}
	return c
}

// round has each player play and post money to the next, the site make an account, and the operator
// announce something. A player who still waits for an earlier round's answer sits this one out.
func (c *crowd) round() (accepted, refused int) {
	ctx, cancel := context.WithTimeout(c.T.Context(), 2*time.Minute)
	defer cancel()
	c.mu.Lock()
	c.rounds++
	round := c.rounds
	c.mu.Unlock()
	note := func(acknowledged bool, err error, record func()) {
		c.mu.Lock()
		defer c.mu.Unlock()
		switch {
		case err != nil:
			c.T.Errorf("round %d: %v", round, err)
		case acknowledged:
			accepted++
			record()
		default:
			refused++
		}
	}
	var all sync.WaitGroup
	for i, p := range c.players {
		if !p.busy.TryLock() {
			continue
		}
		all.Go(func() {
			defer p.busy.Unlock()
			letter := &packet.SendMail{
				Mailbox: realmtest.Nearest(p.Client, realmtest.IsMailbox), To: c.players[(i+1)%len(c.players)].name,
				Subject: fmt.Sprint(p.name, round), Money: enclosed,
			}
			result, err := client.Request[*packet.MailResult](ctx, p.Client, letter)
			if err == nil {
				err = p.play(ctx)
			}
			note(err == nil && result.Outcome == packet.MailOK, err, func() { c.letters[letter.Subject]++; c.posted[p.name]++ })
		})
	}
	name := fmt.Sprint("SITE", round)
	reply, err := c.SOAP().Call("account create " + name + " " + realmtest.Password)
	note(!reply.Failed, err, func() { c.accounts[name]++ })
	if _, err := fmt.Fprintln(c.console, "announce round", round); err != nil {
		c.T.Error(err)
	}
	all.Wait()
	return accepted, refused
}

// goesWell plays a round, and reports whether all of it was accepted.
func (c *crowd) goesWell() bool {
	accepted, _ := c.round()
	return accepted == len(c.players)+1
}

// expectNothingLost plays until all is accepted again and saved. It then kills the server, and holds
// the databases against what was acknowledged.
func (c *crowd) expectNothingLost() {
	t := c.T
	inTime(t, "nothing is refused", func() bool { return c.goesWell() || t.Failed() })
	characters, logs := c.Database(store.Characters), c.Database(store.Logs)
	for _, p := range c.players {
		inTime(t, p.name+" is saved", func() bool {
			x, err := store.Get[float64](t.Context(), characters, "SELECT position_x + 0.0 FROM characters WHERE name = ?", p.name)
			return err == nil && float32(x) == p.at.X
		})
	}
	inTime(t, "the audit has every line of the console", func() bool {
		return len(namesIn(t, logs, "SELECT line FROM admin_audit WHERE command = 'announce' AND outcome <> ?", audit.Interrupted)) == c.rounds
	})
	c.SOAP().Run("audit verify")
	for _, p := range c.players {
		if err := p.Sync(t.Context()); err != nil {
			t.Errorf("%s was dropped: %v", p.name, err)
		}
	}
	c.Kill()

	if stored := namesIn(t, characters, "SELECT subject FROM mail WHERE money = ?", enclosed); !maps.Equal(stored, c.letters) {
		t.Errorf("%d letters were acknowledged, and %d are stored", len(c.letters), len(stored))
	}
	for _, p := range c.players {
		money, err := store.Get[int](t.Context(), characters, "SELECT money FROM characters WHERE name = ?", p.name)
		if want := crowdPurse - c.posted[p.name]*(enclosed+postage); err != nil || money != want {
			t.Errorf("%s has %d copper, not %d: %v", p.name, money, want, err)
		}
	}
	stored := namesIn(t, c.Database(store.Realmd), "SELECT username FROM account WHERE username LIKE 'SITE%'")
	audited := namesIn(t, logs, "SELECT target FROM admin_audit WHERE command = 'account create' AND target LIKE 'SITE%' AND outcome = ?", audit.OK)
	if !maps.Equal(stored, c.accounts) || !maps.Equal(audited, c.accounts) {
		t.Errorf("the accounts %v were acknowledged, %v are stored, and %v audited", c.accounts, stored, audited)
	}
	if log := c.Log.String(); strings.Contains(log, "panic") {
		t.Error("the server logged a panic")
	}
	t.Logf("%d players, %d rounds: %d letters and %d accounts acknowledged and stored; %d lines of log",
		len(c.players), c.rounds, len(c.letters), len(c.accounts), strings.Count(c.Log.String(), "\n"))
}
