// Package gossip owns conversations with creatures and game objects: which menu a player gets, and where each
// option leads. Its functions run in the player's map.
package gossip

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/death"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/rules/object"
	"github.com/castellan-server/castellan/core/rules/quest"
	"github.com/castellan-server/castellan/core/rules/shop"
	"github.com/castellan-server/castellan/core/rules/talent"
	"github.com/castellan-server/castellan/core/rules/taxi"
	"github.com/castellan-server/castellan/core/rules/training"
	"github.com/castellan-server/castellan/core/world"
)

// AuctioneerChosen is emitted when a player picks the option that leads to an auction house.
type AuctioneerChosen struct {
	Tx         *world.Tx
	Player     *world.Player
	Auctioneer packet.GUID
}

// Greeted is emitted when a player opens a conversation. A listener that answers in its own way sets Answered.
type Greeted struct {
	Tx       *world.Tx
	Player   *world.Player
	Speaker  *world.Object
	Answered *bool
}

// Chosen is emitted when a player has picked an option, and has had what that leads to. Code is what it typed for a coded one.
type Chosen struct {
	Tx      *world.Tx
	Player  *world.Player
	Speaker *world.Object
	Option  *content.GossipOption
	Code    string
}

// Listen has game objects talk when they are used.
func Listen(bus *event.Bus) {
	event.On(bus, func(e object.Used) {
		p, m := e.User.AsPlayer(), e.Object.Template.Mechanism()
		if p != nil && (e.Object.Template.Type == content.ObjectQuestGiver || m.Menu != 0 && m.Page == 0) {
			open(e.Tx, p, &e.Object.Object)
		}
	})
}

// Greet opens a conversation with a creature. A first visit to a flight master with no quests is spent on learning its point.
func Greet(tx *world.Tx, p *world.Player, req *packet.GossipHello) {
	c := npc.Approach(tx, p, req.Speaker, 0)
	if c != nil && (!c.Has(field.UnitNPCFlags, world.ServiceFlights) || !taxi.Discover(tx, p, c) || quest.Menu(tx, p, &c.Object) != nil) {
		open(tx, p, &c.Object)
	}
}

// GreetGiver is Greet by the packet that clients send to a creature that has only quests.
func GreetGiver(tx *world.Tx, p *world.Player, req *packet.QuestGiverHello) {
	Greet(tx, p, &packet.GossipHello{Speaker: req.Giver})
}

func open(tx *world.Tx, p *world.Player, speaker *world.Object) {
	var answered bool
	if event.Emit(tx.Bus(), Greeted{tx, p, speaker, &answered}); !answered {
		Show(tx, p, speaker, firstMenu(speaker))
	}
}

// offered reports whether a speaker has an option for a player, whatever its condition. None is offered that would lead nowhere.
func offered(tx *world.Tx, p *world.Player, speaker *world.Object, o *content.GossipOption) bool {
	c := speaker.AsCreature()
	if c == nil {
		return o.Kind == content.OptionChat
	}
	if !c.Has(field.UnitNPCFlags, o.Services) {
		return false
	}
	switch o.Kind {
	case content.OptionShop:
		return shop.Stocks(tx, c)
	case content.OptionTraining:
		return training.Accepts(tx, p, c)
	case content.OptionUntalent:
		return talent.Resets(tx, p, c)
	case content.OptionStable:
		return p.Class == content.Hunter
	case content.OptionUntrain:
		return c.Template.TrainerKind == content.PetTrainer && p.Pet() != nil && p.Pet().Has(field.UnitFlags, world.UnitAbandonable)
	case content.OptionHealer:
		return p.IsGhost()
	case content.OptionChat, content.OptionFlights, content.OptionInn, content.OptionBank, content.OptionCharter, content.OptionTabard, content.OptionAuctions,
		content.OptionBattle:
		return true
	}
	return false
}

// Choose follows an option of the page that the player was last shown.
func Choose(tx *world.Tx, p *world.Player, req *packet.GossipSelect) {
	speaker := tx.Object(req.Speaker)
	c, g := npc.Approach(tx, p, req.Speaker, 0), speaker.AsGameObject()
	if c == nil && (g == nil || !object.Accessible(tx, p, g)) || req.Speaker != p.Talk.With || req.Index >= uint32(len(p.Talk.Options)) {
		return
	}
	o := p.Talk.Options[req.Index]
	if o.Kind == content.OptionChat {
		answer(tx, p, speaker, o)
	} else if c != nil {
		serve(tx, p, c, o)
	}
	event.Emit(tx.Bus(), Chosen{tx, p, speaker, o, req.Code})
}

func serve(tx *world.Tx, p *world.Player, c *world.Creature, o *content.GossipOption) {
	switch o.Kind {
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

func answer(tx *world.Tx, p *world.Player, speaker *world.Object, o *content.GossipOption) {
	if l := tx.Content().Landmarks[o.Landmark]; l != nil {
		p.Send(&packet.GossipPOI{Flags: l.Flags, X: l.X, Y: l.Y, Icon: l.Icon, Data: l.Data, Name: tx.Content().LandmarkNames.Text(l.ID, p.Locale, l.Name)})
	}
	if o.Next > 0 {
		Show(tx, p, speaker, uint32(o.Next))
	} else if o.Next < 0 {
		Close(p)
		if speaker.AsCreature() != nil {
			quest.Credit(tx, p, quest.Deed{Target: speaker.Actor(), Source: speaker.GUID, Spoken: true})
		}
	}
}
