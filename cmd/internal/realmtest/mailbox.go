package realmtest

import (
	"fmt"
	"math"
	"slices"

	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// Letter is what tests demand of a line of a mailbox.
type Letter struct {
	Subject                 string
	Item, Count, Money, COD uint32
}

// Mailbox is one as a player has just seen it.
type Mailbox struct {
	GUID    packet.GUID
	Letters []packet.Mail // newest first
	player  *Player
}

// Nearest returns the closest object in a client's sight that matches, or zero.
func Nearest(c *client.Client, match func(client.Object) bool) (nearest packet.GUID) {
	here, least := world.FromWire(c.Self().Position), float32(math.MaxFloat32)
	for _, o := range c.Objects() {
		if distance := here.Distance(world.FromWire(o.Position)); distance < least && match(o) {
			nearest, least = o.GUID, distance
		}
	}
	return nearest
}

// IsMailbox is a match for Nearest.
func IsMailbox(o client.Object) bool {
	return o.Type == field.TypeGameObject && o.Uint32(field.GameObjectTypeID) == uint32(content.ObjectMailbox)
}

// IsAuctioneer is a match for Nearest.
func IsAuctioneer(o client.Object) bool {
	return o.Type == field.TypeUnit && o.Uint32(field.UnitNPCFlags)&world.ServiceAuctions != 0
}

// OpenMailbox opens the nearest mailbox, which must be within reach. In the starter world, one is where characters begin.
func (p *Player) OpenMailbox() Mailbox {
	p.Realm.T.Helper()
	box := Nearest(p.Client, IsMailbox)
	lists := Ask[*packet.MailList](p, &packet.ListMail{Mailbox: box})
	if len(lists) != 1 {
		p.Realm.T.Fatalf("%s could not open a mailbox", p.Name)
	}
	return Mailbox{box, lists[0].Letters, p}
}

// Expect demands exactly these letters, newest first.
func (m Mailbox) Expect(want ...Letter) Mailbox {
	m.player.Realm.T.Helper()
	var got []Letter
	for _, l := range m.Letters {
		got = append(got, Letter{l.Subject, l.Item.Entry, uint32(l.Item.Count), l.Money, l.COD})
	}
	if !slices.Equal(got, want) {
		m.player.Realm.T.Fatalf("%s has the letters\n%+v, not\n%+v", m.player.Name, got, want)
	}
	return m
}

// Ref names the letter in a line, for a request.
func (m Mailbox) Ref(line int) packet.MailRef {
	return packet.MailRef{Mailbox: m.GUID, Letter: m.Letters[line].ID}
}

// Post sends a request about mail, and demands an outcome.
func (p *Player) Post(request packet.Packet, want packet.MailOutcome) {
	p.Realm.T.Helper()
	if letter, ok := request.(*packet.SendMail); ok && letter.Mailbox == 0 {
		letter.Mailbox = Nearest(p.Client, IsMailbox)
	}
	if got := Ask[*packet.MailResult](p, request); len(got) != 1 || got[0].Outcome != want {
		p.Realm.T.Fatalf("%s: %+v was answered with %s, not outcome %d", p.Name, request, describe(got), want)
	}
}

// Auction sends a request about an auction, demands an outcome, and returns the auction's number.
func (p *Player) Auction(request packet.Packet, want packet.AuctionOutcome) uint32 {
	p.Realm.T.Helper()
	got := Ask[*packet.AuctionResult](p, request)
	if len(got) != 1 || got[0].Outcome != want {
		p.Realm.T.Fatalf("%s: %+v was answered with %s, not outcome %d", p.Name, request, describe(got), want)
	}
	return got[0].Auction
}

func describe[T any](packets []*T) string {
	values := make([]T, len(packets))
	for i, p := range packets {
		values[i] = *p
	}
	return fmt.Sprintf("%+v", values)
}
