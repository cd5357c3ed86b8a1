// Package bot plays a character by the protocol alone, for a smoke test or load. Beside the
// directions of a Tour, it knows only what the server has sent. One goroutine runs each Bot, and bots share nothing.
package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// beat is how often a bot looks around and reports a step.
const beat = client.HeartbeatInterval

const human, orc, warrior, mage = 1, 2, 1, 8

// Config says who a bot is and what it is to do.
type Config struct {
	Address           string // of the logon service
	Realm             string // the first if empty
	Account, Password string
	// Name is its character's. If the account has none of that name, a warrior is made: a human, or of its Tour's race.
	Name string
	// Mage makes a new character a mage, which casts where a warrior swings.
	Mage bool
	// Level is the one at which it stops.
	Level uint8
	// Tour, if set, has it first do all the quests of an area. Its account must be allowed to teleport.
	Tour *Tour
	// Wait lets some of the server's time pass. It sleeps if nil.
	Wait func(context.Context, time.Duration) error
	// Report, if set, is told of each kill, death, quest and level.
	Report func(string)
	// Trace, if set, records the packets.
	Trace *client.Trace
}

// Tally is what a bot has done.
type Tally struct {
	Level                               uint8
	Kills, Items, Rests, Deaths, Quests int
	Casts                               int // that it has asked for
	Copper                              uint32
	Played                              time.Duration
}

func (t Tally) String() string {
	return fmt.Sprintf("level %d after %v: %d quests, %d kills, %d items and %d copper looted, %d rests, %d deaths",
		t.Level, t.Played.Round(time.Second), t.Quests, t.Kills, t.Items, t.Copper, t.Rests, t.Deaths)
}

// Bot is a character in the world.
type Bot struct {
	config Config
	client *client.Client
	tally  Tally
	home   packet.Position

	quarry   map[uint32]bool                   // by entry, whether creatures of a kind are worth attacking
	shunned  map[packet.GUID]time.Duration     // until when in Tally.Played a creature is left alone
	idle     time.Duration                     // since it last found something to fight
	castEnds time.Duration                     // in Tally.Played
	window   atomic.Pointer[packet.LootWindow] // one that has opened, and is yet to be emptied
	errand   *errand
	toured   bool // it has done all the quests of its tour

	// One of a crowd is restless: it roams whenever it has nothing to fight, and never gives up.
	restless bool
	answered func(time.Duration) // if set, is told how long each request took
}

func newBot(config Config) *Bot {
	return &Bot{config: config, quarry: make(map[uint32]bool), shunned: make(map[packet.GUID]time.Duration)}
}

// An activity does one piece of work, or reports false if it has none.
type activity func(*Bot, context.Context) (acted bool, err error)

// activities lists what bots do, the most urgent first.
var activities = []activity{(*Bot).recover, (*Bot).defend, (*Bot).loot, (*Bot).rest, (*Bot).quest, (*Bot).hunt, (*Bot).search}

// Run logs a bot in, plays until it has reached its level, and disconnects. The tally counts even with an error.
func Run(ctx context.Context, config Config) (Tally, error) {
	b := newBot(config)
	if err := b.connect(ctx); err != nil {
		return Tally{}, err
	}
	own, err := b.choose(ctx)
	if err == nil {
		err = b.enter(ctx, own)
	}
	if err == nil {
		err = b.play(ctx)
	}
	if broken := b.client.Close(); broken != nil {
		err = broken
	}
	return b.tally, err
}

func (b *Bot) connect(ctx context.Context) error {
	c := b.config
	session, err := client.Logon(ctx, c.Address, c.Account, c.Password, client.LogonOptions{})
	if err != nil {
		return err
	}
	for _, realm := range session.Realms {
		if c.Realm == "" || strings.EqualFold(c.Realm, realm.Name) {
			b.client, err = client.Connect(ctx, realm.Address, session, client.Options{Inbox: client.NoInbox, Trace: c.Trace, Who: c.Name, OnPacket: b.notice})
			return err
		}
	}
	return fmt.Errorf("%s lists %d realms, and none is named %q", c.Address, len(session.Realms), c.Realm)
}

// notice runs on the client's goroutine.
func (b *Bot) notice(p packet.Packet) {
	if window, ok := p.(*packet.LootWindow); ok {
		b.window.Store(window)
	}
}

// choose returns the bot's character, which it makes if need be.
func (b *Bot) choose(ctx context.Context) (own packet.Character, err error) {
	wanted := packet.CharCreate{Name: b.config.Name, Race: human, Class: warrior}
	if b.config.Tour != nil {
		wanted.Race = b.config.Tour.Race
	} else if b.config.Mage {
		wanted.Class = mage
	}
	characters, err := b.client.Characters(ctx)
	if err != nil {
		return own, err
	}
	if at := slices.IndexFunc(characters, func(c packet.Character) bool { return strings.EqualFold(c.Name, b.config.Name) }); at >= 0 {
		return characters[at], nil
	}
	if own, err = b.client.Create(ctx, wanted); err != nil {
		err = fmt.Errorf("making the character %s: %w", b.config.Name, err)
	}
	return own, err
}

func (b *Bot) enter(ctx context.Context, own packet.Character) error {
	err := b.client.Enter(ctx, own.GUID)
	b.home = b.client.Self().Position
	return err
}

func (b *Bot) play(ctx context.Context) error {
	for {
		self := b.client.Self()
		if level := uint8(self.Uint32(field.UnitLevel)); level > b.tally.Level {
			b.tally.Level = level
			b.report("is level %d", level)
		}
		if b.tally.Level >= b.config.Level && !inCombat(self) && (b.config.Tour == nil || b.toured) {
			if _, owed := b.nearest(lootable); !owed {
				return nil
			}
		}
		for _, do := range activities {
			if acted, err := do(b, ctx); err != nil {
				return err
			} else if acted {
				break
			}
		}
		if err := b.pause(ctx); err != nil {
			return err
		}
	}
}

// do sends packets, and waits for all that follows from them.
func (b *Bot) do(ctx context.Context, requests ...packet.Packet) error {
	began := time.Now()
	err := b.client.Send(requests...)
	if err == nil {
		err = b.client.Sync(ctx)
	}
	if err == nil && b.answered != nil {
		b.answered(time.Since(began))
	}
	return err
}

// pause lets a beat pass, and catches up with the server.
func (b *Bot) pause(ctx context.Context) error {
	wait := b.config.Wait
	if wait == nil {
		wait = sleep
	}
	if err := wait(ctx, beat); err != nil {
		return err
	}
	if b.tally.Played += beat; b.restless { // as a real client, it asks for nothing to learn what has happened
		return b.client.Err()
	}
	return b.client.Sync(ctx)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (b *Bot) report(format string, args ...any) {
	if b.config.Report != nil {
		b.config.Report(b.config.Name + " " + fmt.Sprintf(format, args...))
	}
}
