package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// errand is the quest that a bot is working on.
type errand struct {
	*packet.QuestResponse
	since time.Duration // in Tally.Played
	trips int           // how often it has set out
}

// logEntry is a slot of the quest log.
type logEntry struct{ quest, progress uint32 }

func (e logEntry) complete() bool { return e.progress&packet.QuestLogComplete != 0 }

func (e logEntry) count(objective int) uint32 {
	return e.progress >> (objective * packet.QuestCounterBits) & (1<<packet.QuestCounterBits - 1)
}

func (b *Bot) log() (entries []logEntry) {
	self := b.client.Self()
	for slot := range field.Index(packet.QuestLogSlots) {
		if first := field.PlayerQuestLog + slot*field.QuestLogStride; self.Uint32(first) != 0 {
			entries = append(entries, logEntry{self.Uint32(first), self.Uint32(first + 1)})
		}
	}
	return entries
}

// quest works on the errand or, when that is done, calls on the givers and picks the next.
func (b *Bot) quest(ctx context.Context) (bool, error) {
	const patience = time.Hour
	if b.config.Tour == nil || b.toured {
		return false, nil
	}
	if e := b.errand; e != nil {
		for _, entry := range b.log() {
			if entry.quest == e.Quest && !entry.complete() {
				if b.tally.Played-e.since > patience {
					return true, fmt.Errorf("it has not finished %q in %v", e.Title, patience)
				}
				return true, b.work(ctx, entry)
			}
		}
	}
	if err := b.makeRounds(ctx); err != nil {
		return true, err
	}
	b.errand = nil
	for _, entry := range b.log() {
		q, err := client.Request[*packet.QuestResponse](ctx, b.client, &packet.QuestQuery{Quest: entry.quest})
		if err != nil {
			return true, err
		}
		if !entry.complete() && (b.errand == nil || q.Level < b.errand.Level) {
			b.errand = &errand{QuestResponse: q, since: b.tally.Played}
		}
	}
	if b.toured = b.errand == nil; b.toured && len(b.log()) > 0 {
		return true, fmt.Errorf("nobody of the tour ends quest %d", b.log()[0].quest)
	}
	return true, nil
}

// makeRounds calls on everyone of the tour, again and again until that changes nothing.
func (b *Bot) makeRounds(ctx context.Context) error {
	tour := b.config.Tour
	for busy := true; busy; {
		busy = false
		for i, entry := range slices.Concat(tour.Givers, tour.Enders) {
			dealt, err := b.callOn(ctx, entry, i < len(tour.Givers))
			if busy = busy || dealt; err != nil {
				return err
			}
		}
	}
	return cmp.Or(b.withdraw(ctx), b.dress(ctx))
}

// callOn turns in what a creature ends and, if asked to, takes what it gives. It reports whether there was any.
func (b *Bot) callOn(ctx context.Context, entry int32, taking bool) (dealt bool, err error) {
	if err := b.teleport(ctx, entry); err != nil {
		return false, err
	}
	giver, found := b.nearest(is(entry))
	if !found {
		return false, fmt.Errorf("creature %d is not at its spawn", entry)
	}
	status, err := client.Request[*packet.QuestGiverStatus](ctx, b.client, &packet.QuestGiverStatusQuery{Giver: giver.GUID})
	if err != nil || status.Mark <= packet.QuestMarkUnavailable || status.Mark == packet.QuestMarkIncomplete {
		return false, err
	}
	if err := b.runTo(ctx, giver.Position, armsLength, func() bool { return false }); err != nil {
		return false, err
	}
	lines, err := b.greet(ctx, giver.GUID)
	for _, line := range lines {
		switch at := (packet.QuestAt{Giver: giver.GUID, Quest: line.ID}); {
		case err != nil:
		case line.Icon == uint32(packet.QuestMarkAvailable) && taking:
			dealt, err = true, b.accept(ctx, at, line.Title)
		case slices.ContainsFunc(b.log(), func(e logEntry) bool { return e.quest == line.ID && e.complete() }):
			dealt, err = true, b.turnIn(ctx, at, line.Title)
		}
	}
	return dealt, err
}

// greet returns the quests that a giver has for the bot, in whichever way it shows them.
func (b *Bot) greet(ctx context.Context, giver packet.GUID) (lines []packet.GossipQuest, err error) {
	_, err = b.client.Provokes(ctx, func(p packet.Packet) bool {
		switch page := p.(type) {
		case *packet.GossipMenu:
			lines = page.Quests
		case *packet.QuestList:
			lines = page.Quests
		case *packet.QuestDetails:
			lines = []packet.GossipQuest{{ID: page.Quest, Title: page.Title, Icon: uint32(packet.QuestMarkAvailable)}}
		case *packet.QuestProgress:
			lines = []packet.GossipQuest{{ID: page.Quest, Title: page.Title}}
		case *packet.QuestOffer:
			lines = []packet.GossipQuest{{ID: page.Quest, Title: page.Title}}
		}
		return lines != nil
	}, &packet.GossipHello{Speaker: giver})
	return lines, err
}

func (b *Bot) accept(ctx context.Context, at packet.QuestAt, title string) error {
	err := b.do(ctx, &packet.AskAboutQuest{QuestAt: at}, &packet.AcceptQuest{QuestAt: at})
	if err == nil && !slices.ContainsFunc(b.log(), func(e logEntry) bool { return e.quest == at.Quest }) {
		err = fmt.Errorf("%q was offered, and then refused", title)
	}
	return err
}

func (b *Bot) turnIn(ctx context.Context, at packet.QuestAt, title string) error {
	var offer packet.QuestOffer
	if _, err := b.client.Provokes(ctx, func(p packet.Packet) bool {
		page, ok := p.(*packet.QuestOffer)
		if ok {
			offer = *page
		}
		return ok
	}, &packet.ReportQuest{QuestAt: at}, &packet.AskForReward{QuestAt: at}); err != nil {
		return err
	}
	request, best := &packet.ChooseReward{QuestAt: at}, float32(0)
	for i, choice := range offer.Rewards.Choices {
		it, err := b.client.QueryItem(ctx, choice.Entry)
		if err != nil {
			return err
		}
		if worth(it) > best {
			request.Choice, best = uint32(i), worth(it)
		}
	}
	rewarded, err := b.client.Provokes(ctx, func(p packet.Packet) bool { return p.Opcode() == packet.SMsgQuestGiverQuestComplete }, request)
	if !rewarded {
		return cmp.Or(err, errors.New("the reward for "+title+" was refused"))
	}
	b.tally.Quests++
	b.report("has done %s", title)
	return nil
}

// work takes a step towards the first of the errand's objectives that is not met.
func (b *Bot) work(ctx context.Context, entry logEntry) error {
	for i, o := range b.errand.Objectives {
		if entry.count(i) < o.Count {
			if o.Target&packet.QuestTargetObject != 0 {
				return b.seek(ctx, -int32(o.Target&^packet.QuestTargetObject))
			}
			return b.seek(ctx, int32(o.Target))
		}
		if source, known := b.config.Tour.Sources[o.Item.Entry]; known && b.owns(o.Item.Entry) < o.Item.Count {
			return b.seek(ctx, source)
		}
	}
	return fmt.Errorf("it does not know how to do %q", b.errand.Title)
}

// seek goes to the nearest creature or object of an entry, and does to it what it can.
func (b *Bot) seek(ctx context.Context, entry int32) error {
	const tried = 3 * time.Minute
	o, found := b.nearest(func(o client.Object) bool { return is(entry)(o) && (entry < 0 || alive(o) && !taken(o)) })
	if !found {
		return b.setOut(ctx, entry)
	}
	if attackable, known := b.quarry[o.Entry()]; entry > 0 && !known {
		return b.appraise(ctx, o)
	} else if entry > 0 && attackable {
		return b.fight(ctx, o.GUID)
	}
	if err := b.runTo(ctx, o.Position, armsLength, b.disturbed); err != nil || b.disturbed() {
		return err
	}
	if b.shun(o.GUID, tried); entry < 0 {
		return b.open(ctx, o)
	}
	tool, _ := b.find(b.errand.SourceItem)
	return b.cast(ctx, &packet.UseItem{Bag: onPerson, Slot: tool, Aim: packet.Aim{Flags: packet.TargetUnit, Unit: o.GUID}})
}

// setOut waits a little for respawns, and goes to where an entry spawns. Each trip starts from another giver, and so ends elsewhere.
func (b *Bot) setOut(ctx context.Context, entry int32) error {
	const breather = 10 * time.Second
	givers := b.config.Tour.Givers
	err := b.teleport(ctx, givers[b.errand.trips%len(givers)])
	for end := b.tally.Played + breather; err == nil && b.tally.Played < end; {
		err = b.pause(ctx)
	}
	if b.errand.trips++; err != nil {
		return err
	}
	return b.teleport(ctx, entry)
}

// cast sends a request, and stands still for as long as the casts and cooldowns of quests last.
func (b *Bot) cast(ctx context.Context, request packet.Packet) error {
	const longest = 6 * time.Second
	err := b.do(ctx, request)
	for end := b.tally.Played + longest; err == nil && b.tally.Played < end && !b.disturbed() && b.window.Load() == nil; {
		err = b.pause(ctx)
	}
	return err
}

// open opens a chest, and takes what it holds.
func (b *Bot) open(ctx context.Context, chest client.Object) error {
	const opening = 6478 // for the lock that quests' chests have
	if err := b.cast(ctx, &packet.CastSpell{Spell: opening, Aim: packet.Aim{Flags: packet.TargetGameObject, Object: chest.GUID}}); err != nil {
		return err
	}
	if b.disturbed() {
		b.shun(chest.GUID, 0)
	}
	return b.empty(ctx)
}
