package e2e

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// bazaar is some players who do random things in the starter world, and the books that say what there should be.
type bazaar struct {
	t       *testing.T
	logon   func() string // the port's address
	shop    func() realmtest.SOAP
	traders []*trader
	// wasteful lets goods be destroyed, vendors deal and auctions charge fees, which only a lone dealer can keep the books of.
	wasteful bool

	mu       sync.Mutex
	books    tally
	deposits map[uint32]int64 // by auction
	done     map[string]int   // transfers that were acknowledged, by kind
	// What was under way when the server died.
	unansweredLetters int64
	unansweredOrders  []string
}

// trader is a player of a bazaar. Its first error is kept, and ends all that it does.
type trader struct {
	*client.Client
	name                string
	guid                packet.GUID
	mailbox, auctioneer packet.GUID
	sutler              packet.GUID
	busy                bool
	err                 error
}

// dealer picks idle traders and has them act. Several may work at once.
type dealer struct {
	*bazaar
	ctx  context.Context
	dice *rand.Rand
}

func newBazaar(t *testing.T, logon func() string, shop func() realmtest.SOAP) *bazaar {
	b := &bazaar{t: t, logon: logon, shop: shop, deposits: make(map[uint32]int64), done: make(map[string]int)}
	for i, name := range []string{"Alice", "Bob", "Carl", "Dara", "Fay", "Gil"} {
		p, site := &trader{name: name}, shop()
		b.traders = append(b.traders, p)
		t.Cleanup(func() { b.hangUp(p) })
		site.Run("account create " + name + " " + realmtest.Password)
		b.connect(t.Context(), p)
		site.Run("send items " + name + ` "Stock" "" 2589:45 159:30 4496:2 35 2092`)
		purse := 100_000
		if i < 2 {
			purse = world.MaxMoney
		}
		site.Run(fmt.Sprintf(`send money %s "Purse" "" %d`, name, purse))
		for _, l := range ask[*packet.MailList](t.Context(), p, &packet.ListMail{Mailbox: p.mailbox}).Letters {
			ref := packet.MailRef{Mailbox: p.mailbox, Letter: l.ID}
			p.do(t.Context(), &packet.TakeMailItem{MailRef: ref}, &packet.TakeMailMoney{MailRef: ref}, &packet.DeleteMail{MailRef: ref})
		}
		if p.err != nil {
			t.Fatal(p.err)
		}
	}
	return b
}

func (b *bazaar) hangUp(p *trader) {
	if p.Client != nil {
		if err := p.Close(); err != nil {
			b.t.Errorf("%s: %v", p.name, err)
		}
	}
}

// connect drops a trader's connection, and brings it back into the world.
func (b *bazaar) connect(ctx context.Context, p *trader) {
	b.hangUp(p)
	p.err = func() error {
		session, err := client.Logon(ctx, b.logon(), p.name, realmtest.Password, client.LogonOptions{})
		if err != nil {
			return err
		}
		c, err := client.Connect(ctx, session.Realms[0].Address, session, client.Options{Inbox: 256})
		if err != nil {
			return err
		}
		if p.Client = c; p.guid == 0 {
			made, err := c.Create(ctx, packet.CharCreate{Name: p.name, Race: uint8(content.Human), Class: uint8(content.Warrior)})
			if p.guid = made.GUID; err != nil {
				return err
			}
		}
		err = c.Enter(ctx, p.guid)
		p.mailbox, p.auctioneer = realmtest.Nearest(c, realmtest.IsMailbox), realmtest.Nearest(c, realmtest.IsAuctioneer)
		p.sutler = realmtest.Nearest(c, isSutler)
		return err
	}()
}

func (p *trader) do(ctx context.Context, requests ...packet.Packet) {
	if p.err == nil {
		p.err = errors.Join(p.Send(requests...), p.Sync(ctx))
	}
}

// ask returns the answer to a request, or an empty one after an error.
func ask[T interface {
	*V
	packet.Packet
}, V any](ctx context.Context, p *trader, request packet.Packet) T {
	var answer T
	if p.err == nil {
		answer, p.err = client.Request[T](ctx, p.Client, request)
	}
	if p.do(ctx); p.err != nil {
		return new(V)
	}
	return answer
}

// book notes that something was acknowledged, and what it added to the world or took from it.
func (b *bazaar) book(kind string, entry uint32, amount int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.done[kind]++
	b.books.add(entry, amount)
}

func pick[T any](dice *rand.Rand, choices ...T) (choice T) {
	if len(choices) > 0 {
		choice = choices[dice.IntN(len(choices))]
	}
	return choice
}

// hire returns a trader that nobody else is using, or nil, and what gives it back.
func (d dealer) hire() (p *trader, release func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if p = pick(d.dice, slices.DeleteFunc(slices.Clone(d.traders), func(p *trader) bool { return p.busy || p.err != nil })...); p == nil {
		return nil, nil
	}
	p.busy = true
	return p, func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		p.busy = false
	}
}

// act has somebody do something, and reports whether the server saw it through.
func (d dealer) act() bool {
	p, release := d.hire()
	if p == nil {
		return false
	}
	defer release()
	switch roll := d.dice.IntN(100); {
	case roll == 0:
		d.order(p)
	case roll == 1:
		d.connect(d.ctx, p)
	case roll < 22 && d.wasteful:
		pick(d.dice, d.buy, d.sell, d.buyBack, d.bank, d.bank)(p)
	default:
		pick(d.dice, d.rummage, d.rummage, d.trade, d.trade, d.write, d.collect, d.collect, d.collect, d.auction, d.bid, d.bid)(p)
	}
	return p.err == nil
}

func (d dealer) stack(p *trader) realmtest.Stack {
	if d.dice.IntN(20) == 0 {
		return realmtest.Stack{GUID: packet.ItemGUID(1<<20 + d.dice.Uint32N(9)), At: d.place()}
	}
	return pick(d.dice, realmtest.Stacks(p.Client)...)
}

func (d dealer) place() packet.ItemSlot {
	n := func(below uint8) uint8 { return uint8(d.dice.UintN(uint(below))) }
	return pick(d.dice, packet.ItemSlot{Bag: world.OnPerson, Slot: n(world.SlotsBank + 1)}, packet.ItemSlot{Bag: world.OnPerson, Slot: world.SlotsBags + n(20)},
		packet.ItemSlot{Bag: world.SlotsBags + n(4), Slot: n(7)}, packet.ItemSlot{Bag: pick(d.dice, 0, n(255), 255), Slot: pick(d.dice, n(255), 255)})
}

func (d dealer) money(p *trader) uint32 {
	own := p.Self().Uint32(field.PlayerCoinage)
	if d.dice.IntN(15) == 0 {
		return pick(d.dice, own+1, own-postage+1, math.MaxUint32, world.MaxMoney)
	}
	return pick(d.dice, 0, d.dice.Uint32N(50), d.dice.Uint32N(2000))
}

func (d dealer) rummage(p *trader) {
	it, to := d.stack(p), d.place()
	if d.wasteful && d.dice.IntN(40) == 0 {
		before := mirrored(p.Client)
		p.do(d.ctx, &packet.DestroyItem{At: it.At, Count: 1})
		for entry, count := range before {
			if lost := count - mirrored(p.Client)[entry]; lost == 1 {
				d.book("destroy", entry, -1)
			}
		}
		return
	}
	p.do(d.ctx, pick[packet.Packet](d.dice,
		&packet.SwapItems{From: it.At, To: to}, &packet.SwapItems{From: it.At, To: d.stack(p).At}, &packet.SwapOwnSlots{From: it.At.Slot, To: to.Slot},
		&packet.SplitItem{From: it.At, To: to, Count: uint8(d.dice.UintN(12))}, &packet.SplitItem{From: it.At, To: d.stack(p).At, Count: 1},
		&packet.AutoEquip{From: it.At}, &packet.AutoEquip{From: it.At}, &packet.EquipInSlot{Item: it.GUID, Slot: to.Slot},
		&packet.StoreInBag{From: it.At, Bag: to.Bag}, &packet.BankItem{From: it.At}))
}

func (d dealer) trade(p *trader) {
	partner, release := d.hire()
	if partner == nil {
		return
	}
	defer release()
	mark := p.Mark()
	p.do(d.ctx, &packet.ProposeTrade{Partner: partner.guid})
	partner.do(d.ctx, &packet.BeginTrade{})
	for range 1 + d.dice.IntN(4) {
		side := pick(d.dice, p, partner)
		offer := &packet.OfferItem{Slot: uint8(d.dice.UintN(packet.TradeSlots + 1)), From: d.stack(side).At}
		side.do(d.ctx, pick[packet.Packet](d.dice, offer, offer, offer, &packet.OfferMoney{Copper: d.money(side)}, &packet.WithdrawItem{Slot: offer.Slot}))
	}
	partner.do(d.ctx, &packet.AcceptTrade{})
	// What the partner does next races with the acceptance that would complete the trade.
	if p.err == nil {
		p.err = p.Send(&packet.AcceptTrade{})
	}
	if d.wasteful { // which needs no race, and so repeats exactly
		p.do(d.ctx)
	}
	switch d.dice.IntN(12) {
	case 0:
		d.connect(d.ctx, partner)
	case 1:
		if p.err == nil {
			d.connect(d.ctx, p)
		}
	case 2:
		d.rummage(partner)
	case 3:
		d.write(partner)
	}
	p.do(d.ctx, &packet.CancelTrade{})
	partner.do(d.ctx, &packet.CancelTrade{})
	if p.err = cmp.Or(p.err, partner.err); p.err != nil {
		partner.err = p.err
	} else if len(client.Received(p.Client, mark, func(s *packet.TradeStatus) bool { return s.State == packet.TradeComplete })) > 0 {
		d.book("trade", coins, 0)
	}
}

func (d dealer) write(p *trader) {
	if p.err != nil {
		return
	}
	result := ask[*packet.MailResult](d.ctx, p, &packet.SendMail{
		Mailbox: p.mailbox, To: pick(d.dice, d.traders...).name, Subject: "Goods", Text: pick(d.dice, "", "Words"),
		Item: pick(d.dice, 0, d.stack(p).GUID, d.stack(p).GUID), Money: d.money(p), COD: pick(d.dice, 0, 0, d.money(p)),
	})
	if p.err != nil {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.unansweredLetters++
	} else if result.Outcome == packet.MailOK {
		d.book("letter", coins, -postage)
	}
}

func (d dealer) collect(p *trader) {
	l := pick(d.dice, ask[*packet.MailList](d.ctx, p, &packet.ListMail{Mailbox: p.mailbox}).Letters...)
	ref := packet.MailRef{Mailbox: p.mailbox, Letter: l.ID}
	try := func(kind string, request packet.Packet) bool {
		done := ask[*packet.MailResult](d.ctx, p, request).Outcome == packet.MailOK && p.err == nil
		if done {
			d.book(kind, coins, 0)
		}
		return done
	}
	switch d.dice.IntN(30) {
	case 0, 1, 2:
		try("return", &packet.ReturnMail{MailRef: ref})
	case 3:
		ref.Letter++ // most likely somebody else's
		try("take item", &packet.TakeMailItem{MailRef: ref})
	case 4:
		if d.wasteful && try("delete", &packet.DeleteMail{MailRef: ref}) {
			d.book("waste", coins, -int64(l.Money))
			d.book("waste", l.Item.Entry, -int64(l.Item.Count))
		}
	case 5:
		try("copy", &packet.CopyMail{MailRef: ref})
	default:
		item := l.Item.Entry == 0 || try("take item", &packet.TakeMailItem{MailRef: ref})
		if money := l.Money == 0 || try("take money", &packet.TakeMailMoney{MailRef: ref}); item && money {
			try("delete", &packet.DeleteMail{MailRef: ref})
		}
	}
}

// fee returns what the neutral house charges, given in hundredths.
func (b *bazaar) fee(hundredths int64) int64 {
	if !b.wasteful {
		return 0
	}
	return hundredths / 100
}

// sold books an auction's sale.
func (b *bazaar) sold(id, price uint32) {
	b.mu.Lock()
	deposit := b.deposits[id]
	b.mu.Unlock()
	b.book("sale", coins, deposit-b.fee(15*int64(price)))
}

func (d dealer) auction(p *trader) {
	it := d.stack(p)
	result := ask[*packet.AuctionResult](d.ctx, p, &packet.StartAuction{
		Auctioneer: p.auctioneer, Item: it.GUID, StartingBid: pick(d.dice, 1, 20, d.money(p)), Buyout: pick(d.dice, 0, 500, 500, d.money(p)), Minutes: 120,
	})
	if result.Auction == 0 {
		return
	}
	var deposit int64
	if d.wasteful {
		deposit = d.fee(25 * int64(it.Count) * int64(ask[*packet.ItemResponse](d.ctx, p, &packet.ItemQuery{Entry: it.Entry}).Item.SellPrice))
	}
	d.book("auction", coins, -deposit)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.deposits[result.Auction] = deposit
}

func (d dealer) bid(p *trader) {
	filter := anything()
	filter.Auctioneer = p.auctioneer
	lot := pick(d.dice, ask[*packet.AuctionList](d.ctx, p, &filter).Auctions...)
	succeeds := func(request packet.Packet) bool {
		return ask[*packet.AuctionResult](d.ctx, p, request).Outcome == packet.AuctionOK && p.err == nil
	}
	if d.dice.IntN(20) == 0 || lot.Seller == p.guid && d.dice.IntN(4) > 0 {
		if succeeds(&packet.CancelAuction{Auctioneer: p.auctioneer, Auction: lot.ID}) {
			d.book("cancel", coins, -d.fee(15*int64(lot.Bid)))
		}
		return
	}
	price := pick(d.dice, lot.Buyout, lot.Buyout, max(lot.StartingBid, lot.Bid+lot.Increment), d.money(p))
	switch {
	case !succeeds(&packet.PlaceBid{Auctioneer: p.auctioneer, Auction: lot.ID, Price: price}):
	case lot.Buyout != 0 && price >= lot.Buyout:
		d.sold(lot.ID, lot.Buyout)
	default:
		d.book("bid", coins, 0)
	}
}

// order has a web shop deliver to a trader.
func (d dealer) order(p *trader) {
	key := fmt.Sprintf("%s %d", p.name, d.dice.Uint64())
	if p.err = d.deliver(key); p.err != nil {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.unansweredOrders = append(d.unansweredOrders, key)
	}
}

func (b *bazaar) deliver(key string) error {
	reply, err := b.shop().WithKey(strings.ReplaceAll(key, " ", "-")).Call("send items " + strings.Fields(key)[0] + ` "Shop" "Thanks" 2589:23`)
	if err == nil && reply.Failed {
		b.t.Errorf("order %s: %s", key, reply.Text)
	} else if err == nil {
		b.book("order", linenID, 23)
	}
	return err
}
