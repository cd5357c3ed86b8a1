package gossip

import (
	"cmp"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/condition"
	"github.com/castellan-server/castellan/core/rules/quest"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// MostOptions is how many the client's window holds.
	MostOptions = 32
	// plainText is the text of a creature that has nothing of its own to say.
	plainText = 0xFFFFFF
)

// Told is emitted when a player has been shown a menu under a row of gossip_menu.
type Told struct {
	Tx      *world.Tx
	Player  *world.Player
	Speaker *world.Object
	Text    *content.MenuText
}

func firstMenu(speaker *world.Object) uint32 {
	if c := speaker.AsCreature(); c != nil {
		return *cmp.Or(c.Orders.Menu, &c.Template.GossipMenu)
	}
	return speaker.AsGameObject().Template.Mechanism().Menu
}

// Show shows a player a menu of a creature or a game object. The speaker's first menu lists its quests too.
func Show(tx *world.Tx, p *world.Player, speaker *world.Object, menu uint32) {
	c, first := speaker.AsCreature(), menu == firstMenu(speaker)
	options := tx.Content().MenuOptions[menu]
	if len(options) == 0 && first && c != nil {
		options = tx.Content().MenuOptions[0]
	} else if menu == 0 && c == nil {
		options = nil
	}
	text := heading(tx, p, speaker, menu)
	page, withQuests := &packet.GossipMenu{Speaker: speaker.GUID, Text: text.Text}, first && (c == nil || c.Has(field.UnitNPCFlags, world.ServiceQuests))
	p.Talk = world.Talk{With: speaker.GUID}
	for _, o := range options {
		if !p.InGMMode() && !condition.Holds(tx, p, speaker, o.Condition) {
			withQuests = withQuests && o.Kind != content.OptionQuests
		} else if len(page.Options) < MostOptions && offered(tx, p, speaker, o) {
			page.Options = append(page.Options, packet.GossipOption{Index: uint32(len(page.Options)), Icon: o.Icon, Coded: o.Coded, Text: wording(tx, p, o)})
			p.Talk.Options = append(p.Talk.Options, o)
		}
	}
	if withQuests {
		page.Quests = quest.Menu(tx, p, speaker)
	}
	chats := c == nil && menu != 0 || c != nil && c.Has(field.UnitNPCFlags, world.ServiceGossip|world.ServiceVendor)
	switch {
	case page.Quests != nil && !chats:
		quest.Present(tx, p, speaker, asList(tx, p, speaker, page))
	case c != nil || page.Quests != nil || page.Options != nil || page.Text != plainText: // an object does not say hello
		p.Send(page)
	}
	if text.Menu != 0 {
		event.Emit(tx.Bus(), Told{tx, p, speaker, text})
	}
}

func wording(tx *world.Tx, p *world.Player, o *content.GossipOption) string {
	english := o.Text
	if broadcast := tx.Content().BroadcastTexts[o.Broadcast]; broadcast != nil {
		english = broadcast.For(p.Gender, 0)
		if own := broadcast.For(p.Gender, p.Locale); own != english {
			return own
		}
	}
	return tx.Content().OptionTexts.Text(content.OptionKey(o.Menu, o.Order), p.Locale, english)
}

// heading picks a menu's text: of those whose condition holds, the one with the highest.
func heading(tx *world.Tx, p *world.Player, speaker *world.Object, menu uint32) *content.MenuText {
	if c := speaker.AsCreature(); c != nil && menu == 0 {
		return &content.MenuText{Text: cmp.Or(tx.Content().SpawnTexts[c.Spawn.GUID], plainText)}
	}
	for _, t := range slices.Backward(tx.Content().MenuTexts[menu]) {
		if menu != 0 && condition.Holds(tx, p, speaker, t.Condition) {
			return t
		}
	}
	return &content.MenuText{Text: plainText}
}

// asList turns a page into a bare list of its quests, under the first wording of its text.
func asList(tx *world.Tx, p *world.Player, speaker *world.Object, page *packet.GossipMenu) *packet.QuestList {
	list := &packet.QuestList{Giver: speaker.GUID, Quests: page.Quests}
	if text := tx.Content().NPCTexts[page.Text]; text != nil && speaker.AsCreature() != nil {
		if t := tx.Content().BroadcastTexts[text.Wordings[0].Broadcast]; t != nil {
			list.Greeting = t.For(content.Gender(speaker.Byte(world.ByteGender)), p.Locale)
			list.Emote = packet.TimedEmote{Delay: t.Delays[0], Emote: t.Emotes[0]}
		}
	}
	return list
}
