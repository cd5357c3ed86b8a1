package realmtest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// Player is a game client. Its account and its character have the same name.
type Player struct {
	*client.Client
	Realm *Realm
	Name  string
	GUID  packet.GUID
}

type traits struct {
	packet.CharCreate
	level account.Level
}

// Trait changes a new player from a male human warrior with no rights.
type Trait func(*traits)

// As sets the race and class.
func As(race content.Race, class content.Class) Trait {
	return func(t *traits) { t.Race, t.Class = uint8(race), uint8(class) }
}

// Female sets the gender.
func Female() Trait { return func(t *traits) { t.Gender = uint8(content.Female) } }

// Staff sets the account's level.
func Staff(level account.Level) Trait { return func(t *traits) { t.level = level } }

// Account makes an account with Password, unless there is one, and sets its level if that is above 0.
func (r *Realm) Account(name string, level account.Level) {
	r.T.Helper()
	if _, err := r.Accounts.Find(r.Context(), account.Name(name)); errors.Is(err, account.ErrNotFound) {
		r.Run("account create " + name + " " + Password)
	}
	if level > account.Player {
		r.Run(fmt.Sprintf("account set gmlevel %s %d", name, level))
	}
}

// TryConnect logs an account on, and takes it to the realm's selection screen.
func (r *Realm) TryConnect(name, password string) (*Player, error) {
	session, err := client.Logon(r.Context(), r.Address(app.LogonPort), name, password, r.Logon)
	if err != nil {
		return nil, err
	}
	c, err := client.Connect(r.Context(), session.Realms[0].Address, session, client.Options{Trace: r.recorder.trace, Who: name})
	if err != nil {
		return nil, err
	}
	p := &Player{Client: c, Realm: r, Name: name}
	r.players = append(r.players, p)
	return p, nil
}

// Connect is TryConnect for an account that has Password and must get in.
func (r *Realm) Connect(name string) *Player {
	r.T.Helper()
	p, err := r.TryConnect(name, Password)
	r.Must(err)
	return p
}

// Player returns a client with a character in the world. The account and the character are made if need be.
func (r *Realm) Player(name string, wanted ...Trait) *Player {
	r.T.Helper()
	t := traits{CharCreate: packet.CharCreate{Name: name, Race: uint8(content.Human), Class: uint8(content.Warrior)}}
	for _, trait := range wanted {
		trait(&t)
	}
	r.Account(name, t.level)
	p := r.Connect(name)
	characters, err := p.Characters(r.Context())
	r.Must(err)
	if at := slices.IndexFunc(characters, func(c packet.Character) bool { return strings.EqualFold(c.Name, name) }); at >= 0 {
		p.GUID = characters[at].GUID
	} else {
		made, err := p.Create(r.Context(), t.CharCreate)
		r.Must(err)
		p.GUID = made.GUID
	}
	r.Must(p.Enter(r.Context(), p.GUID))
	return p
}

// Drop closes the connection, and fails the test if the server ever sent it a malformed packet.
func (p *Player) Drop() {
	p.Realm.T.Helper()
	if err := p.Close(); err != nil {
		p.Realm.T.Errorf("%s: %v", p.Name, err)
	}
}

// Quit drops the connection, and waits until the character has been saved and the account is free.
func (p *Player) Quit() {
	p.Realm.T.Helper()
	p.Drop()
	who, err := p.Realm.Accounts.Find(p.Realm.Context(), account.Name(p.Name))
	p.Realm.Must(err)
	p.Realm.Eventually(p.Name+" has left", func() bool { _, connected := p.Realm.Sessions.Connection(who.ID); return !connected })
}

// Do sends packets, and waits until all that follows from them has reached this client.
func (p *Player) Do(requests ...packet.Packet) {
	p.Realm.T.Helper()
	p.Realm.Must(p.Send(requests...))
	p.Realm.Must(p.Sync(p.Realm.Context()))
}

// Type says a dot command, and returns the answer.
func (p *Player) Type(line string) string {
	p.Realm.T.Helper()
	lines, err := p.Command(p.Realm.Context(), line)
	p.Realm.Must(err)
	return strings.Join(lines, "\n")
}

// GoTo teleports the character, and waits until it is there.
func (p *Player) GoTo(at content.Location) {
	p.Realm.T.Helper()
	p.Realm.Run(fmt.Sprintf("on %s go xyz %f %f %f %d", p.Name, at.X, at.Y, at.Z, at.Map))
	p.Do()
}

// Stage runs a function with the character in its map, to set up or look at what no packet or command reaches.
func (p *Player) Stage(work func(*world.Tx, *world.Player)) {
	p.Realm.T.Helper()
	p.Realm.Must(p.Realm.Characters.Playing(p.GUID.Low()).Call(func(tx *world.Tx, player *world.Player) error {
		work(tx, player)
		return nil
	}))
	p.Do()
}

// ExpectDisconnect waits for the server to end the connection.
func (p *Player) ExpectDisconnect() {
	p.Realm.T.Helper()
	select {
	case <-p.Done():
	case <-p.Realm.Context().Done():
		p.Realm.T.Fatalf("%s is still connected", p.Name)
	}
}

// Expect takes the first packet of a type that passes every match, and waits for it if need be.
func Expect[T packet.Packet](p *Player, match ...func(T) bool) T {
	p.Realm.T.Helper()
	found, err := client.Await(p.Realm.Context(), p.Client, match...)
	if err != nil {
		p.Realm.T.Fatalf("%s expected a %T: %v", p.Name, found, err)
	}
	return found
}

// Ask sends a packet, and returns the packets of a type that came before the server caught up.
func Ask[T packet.Packet](p *Player, request packet.Packet) []T {
	p.Realm.T.Helper()
	p.Do()
	mark := p.Mark()
	p.Do(request)
	return client.Received[T](p.Client, mark)
}

// Hears reports whether a chat line that contains text has come, or is on its way.
func (p *Player) Hears(text string) bool {
	p.Realm.T.Helper()
	p.Do()
	return slices.ContainsFunc(p.Heard(), func(line *packet.Chat) bool { return strings.Contains(line.Text, text) })
}
