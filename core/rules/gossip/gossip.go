// Package gossip owns conversations with creatures: which menu a player gets, and where each option
// leads. Its functions run in the player's map.
package gossip

import (
	"cmp"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/condition"
	"github.com/castellan-server/castellan/core/rules/death"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/rules/shop"
	"github.com/castellan-server/castellan/core/rules/talent"
	"github.com/castellan-server/castellan/core/rules/taxi"
	"github.com/castellan-server/castellan/core/rules/training"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// mostOptions is how many the client's window holds.
	mostOptions = 32
	// plainText is the text of a creature that has nothing of its own to say.
	plainText = 0xFFFFFF
)

// AuctioneerChosen is emitted when a player picks the option that leads to an auction house.
type AuctioneerChosen struct {
	Tx         *world.Tx
	Player     *world.Player
	Auctioneer packet.GUID
}

// Greet opens a conversation. A first visit to a flight master is spent on learning its point.
func Greet(tx *world.Tx, p *world.Player, req *packet.GossipHello) {
	c := npc.Approach(tx, p, req.Speaker, 0)
	if c != nil && (!c.Has(field.UnitNPCFlags, world.ServiceFlights) || !taxi.Discover(tx, p, c)) {
		show(tx, p, c, c.Template.GossipMenu)
	}
}

func show(tx *world.Tx, p *world.Player, c *world.Creature, menu uint32) {
	options := tx.Content().MenuOptions[menu]
	if len(options) == 0 && menu == c.Template.GossipMenu {
		options = tx.Content().MenuOptions[0]
	}
	page := &packet.GossipMenu{Speaker: c.GUID, Text: heading(tx, p, c, menu)}
	p.Talk = world.Talk{With: c.GUID}
	for _, o := range options {
		if len(page.Options) == mostOptions || !offered(tx, p, c, o) {
			continue
		}
		text := o.Text
		if broadcast := tx.Content().BroadcastTexts[o.Broadcast]; broadcast != nil {
			text = broadcast.For(p.Gender)
		}
		page.Options = append(page.Options, packet.GossipOption{Index: uint32(len(page.Options)), Icon: o.Icon, Coded: o.Coded, Text: text})
		p.Talk.Options = append(p.Talk.Options, o)
	}
	p.Send(page)
}

// heading picks a menu's text: of those whose condition holds, the one with the highest.
func heading(tx *world.Tx, p *world.Player, c *world.Creature, menu uint32) uint32 {
	if menu == 0 {
		return cmp.Or(tx.Content().SpawnTexts[c.Spawn.GUID], plainText)
	}
	for _, t := range slices.Backward(tx.Content().MenuTexts[menu]) {
		if condition.Holds(tx, p, &c.Object, t.Condition) {
			return t.Text
		}
	}
	return plainText
}

// offered reports whether a player gets an option. None is offered that would lead nowhere.
func offered(tx *world.Tx, p *world.Player, c *world.Creature, o *content.GossipOption) bool {
	if !c.Has(field.UnitNPCFlags, o.Services) || !p.InGMMode() && !condition.Holds(tx, p, &c.Object, o.Condition) {
		return false
	}
	switch o.Kind {
	case content.OptionShop:
		return shop.Stocks(tx, c)
	case content.OptionTraining:
		return training.Accepts(tx, p, c)
	case content.OptionUntalent:
		return talent.Resets(tx, p, c)
	case content.OptionHealer:
		return p.IsGhost()
	case content.OptionChat, content.OptionFlights, content.OptionInn, content.OptionBank, content.OptionAuctions:
		return true
	}
	return false
}

// Choose follows an option of the page that the player was last shown.
func Choose(tx *world.Tx, p *world.Player, req *packet.GossipSelect) {
	c := npc.Approach(tx, p, req.Speaker, 0)
	if c == nil || c.GUID != p.Talk.With || req.Index >= uint32(len(p.Talk.Options)) {
		return
	}
	switch o := p.Talk.Options[req.Index]; o.Kind {
	case content.OptionChat:
		answer(tx, p, c, o)
	case content.OptionShop:
		shop.Open(tx, p, c.GUID, shop.Lists(o.Next))
	case content.OptionFlights:
		taxi.ShowMap(tx, p, &packet.TaxiMapQuery{Master: c.GUID})
	case content.OptionTraining:
		training.Browse(tx, p, &packet.BrowseLessons{Trainer: c.GUID})
	case content.OptionUntalent:
		talent.OfferReset(tx, p, c)
	case content.OptionInn:
		p.Send(&packet.GossipComplete{})
		p.Send(&packet.OfferHome{Innkeeper: c.GUID})
	case content.OptionHealer:
		death.OfferLife(tx, p, c)
	case content.OptionBank:
		npc.OpenBank(tx, p, &packet.GreetBanker{Banker: c.GUID})
	case content.OptionAuctions:
		event.Emit(tx.Bus(), AuctioneerChosen{tx, p, c.GUID})
	}
}

func answer(tx *world.Tx, p *world.Player, c *world.Creature, o *content.GossipOption) {
	if l := tx.Content().Landmarks[o.Landmark]; l != nil {
		p.Send(&packet.GossipPOI{Flags: l.Flags, X: l.X, Y: l.Y, Icon: l.Icon, Data: l.Data, Name: l.Name})
	}
	if o.Next > 0 {
		show(tx, p, c, uint32(o.Next))
	} else if o.Next < 0 {
		p.Talk = world.Talk{}
		p.Send(&packet.GossipComplete{})
	}
}
