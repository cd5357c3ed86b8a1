package quest

import (
	"math"

	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// rated multiplies money that a quest gives, but not a price.
func rated(settings *conf.Settings, copper int32) int32 {
	if copper < 0 {
		return copper
	}
	return int32(min(float64(copper)*float64(settings.RateDropMoney), math.MaxInt32))
}

func shownItems(tx *world.Tx, entries, counts []uint32) (items []packet.QuestItem) {
	for i, entry := range entries {
		if t := tx.Content().ItemTemplates[entry]; t != nil {
			items = append(items, packet.QuestItem{Entry: entry, Count: counts[i], Display: t.Display})
		}
	}
	return items
}

func shownRewards(tx *world.Tx, r *content.QuestReward) packet.QuestRewards {
	return packet.QuestRewards{
		Choices: shownItems(tx, r.Choices[:], r.ChoiceCounts[:]), Items: shownItems(tx, r.Items[:], r.ItemCounts[:]), Money: rated(tx.Settings(), r.Money),
	}
}

// ShowDetails shows a player the page on which it can take a quest from a giver.
func ShowDetails(tx *world.Tx, p *world.Player, q *content.Quest, giver packet.GUID) {
	text := tx.Content().QuestText(q, p.Locale)
	page := &packet.QuestDetails{
		QuestAt: packet.QuestAt{Giver: giver, Quest: q.ID}, Title: text.Title, Story: text.Story, Task: text.Task, Acceptable: true, Spell: q.Reward.ShownSpell,
	}
	if q.Flags&content.QuestHidesRewards == 0 {
		page.Rewards = shownRewards(tx, &q.Reward)
	}
	for i, emote := range q.StoryEmotes {
		page.Emotes = append(page.Emotes, packet.TimedEmote{Emote: emote, Delay: q.StoryDelays[i]})
	}
	p.Send(page)
}

// showProgress shows the page that asks for a quest's items, or goes on to the reward if there is nothing to ask.
func showProgress(tx *world.Tx, p *world.Player, q *content.Quest, ender packet.GUID, alone bool) {
	text := tx.Content().QuestText(q, p.Locale)
	page := &packet.QuestProgress{
		QuestAt: packet.QuestAt{Giver: ender, Quest: q.ID}, Title: text.Title, Text: text.Progress, Emote: packet.TimedEmote{Emote: q.WaitingEmote},
		ClosesOnCancel: alone, Money: q.Price(), Ready: finished(tx, p, q) && p.Goods.Money >= q.Price(),
	}
	for _, find := range q.Finds {
		page.Items = append(page.Items, shownItems(tx, []uint32{find.Item}, []uint32{find.Count})...)
		page.Ready = page.Ready && p.Goods.Count(find.Item, false) >= find.Count
	}
	if page.Ready {
		if page.Emote.Emote = q.FinishedEmote; page.Items == nil || page.Text == "" {
			showOffer(tx, p, q, ender)
			return
		}
	}
	p.Send(page)
}

func showOffer(tx *world.Tx, p *world.Player, q *content.Quest, ender packet.GUID) {
	text := tx.Content().QuestText(q, p.Locale)
	page := &packet.QuestOffer{
		QuestAt: packet.QuestAt{Giver: ender, Quest: q.ID}, Title: text.Title, Text: text.Thanks, Acceptable: true,
		Rewards: shownRewards(tx, &q.Reward), Spell: q.Reward.ShownSpell,
	}
	for i := 0; i < len(q.ThanksEmotes) && q.ThanksEmotes[i] != 0; i++ {
		page.Emotes = append(page.Emotes, packet.TimedEmote{Emote: q.ThanksEmotes[i], Delay: q.ThanksDelays[i]})
	}
	p.Send(page)
}

// Describe returns the answer to a client that has a quest in its log for the first time.
func Describe(settings *conf.Settings) func(*content.Catalog, content.Locale, *packet.QuestQuery) packet.Packet {
	return func(catalog *content.Catalog, locale content.Locale, req *packet.QuestQuery) packet.Packet {
		q := catalog.QuestsByID[req.Quest]
		if q == nil {
			return nil
		}
		text, r := catalog.QuestText(q, locale), &q.Reward
		reply := &packet.QuestResponse{
			Quest: q.ID, Method: uint32(q.Method), Level: uint32(q.Level), Heading: q.Heading, Type: q.Type, Faction: q.Faction, Standing: q.Standing,
			Next: q.Sequel, MoneyAtTop: r.MoneyAtTop, Spell: r.ShownSpell, SourceItem: q.SourceItem, Flags: q.Flags,
			PointMap: q.PointMap, PointX: q.PointX, PointY: q.PointY, PointOption: q.PointOption,
			Title: text.Title, Task: text.Task, Story: text.Story, EventText: text.Event, ObjectiveTexts: text.Objectives,
		}
		for i, deed := range q.Deeds {
			find := packet.ItemAmount{Entry: q.Finds[i].Item, Count: q.Finds[i].Count}
			reply.Objectives[i] = packet.QuestObjective{Target: onTheWire(deed.Target), Count: deed.Count, Item: find}
		}
		if q.Flags&content.QuestHidesRewards == 0 {
			reply.Money = rated(settings.Current(), r.Money)
			copy(reply.Items[:], amounts(r.Items[:], r.ItemCounts[:]))
			copy(reply.Choices[:], amounts(r.Choices[:], r.ChoiceCounts[:]))
		}
		return reply
	}
}

func amounts(entries, counts []uint32) (list []packet.ItemAmount) {
	for i, entry := range entries {
		if entry != 0 {
			list = append(list, packet.ItemAmount{Entry: entry, Count: counts[i]})
		}
	}
	return list
}
