package quest

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/condition"
	"github.com/castellan-server/castellan/core/world"
)

// pushRange is how near, in yards, a member must be to be offered a quest.
const pushRange = 10

// Push offers a sharable quest of the player's to each member of its party, and says how that went.
func Push(tx *world.Tx, p *world.Player, req *packet.PushQuest) {
	q := tx.Content().QuestsByID[req.Quest]
	if q == nil || p.Party == nil || q.Flags&content.QuestSharable == 0 || !p.Quests.UnderWay(q.ID) {
		return
	}
	for _, m := range p.Party.Members {
		if m.ID == p.ID {
			continue
		}
		guid := packet.PlayerGUID(m.ID)
		p.Send(&packet.PushResult{Member: guid, Outcome: packet.PushOffered})
		other := tx.Object(guid).AsPlayer()
		if outcome := receptive(tx, p, other, q); outcome != packet.PushOffered {
			p.Send(&packet.PushResult{Member: guid, Outcome: outcome})
		} else {
			other.Quests.Offer = world.QuestOffer{Quest: q.ID, By: p.GUID}
			ShowDetails(tx, other, q, p.GUID)
		}
	}
}

func receptive(tx *world.Tx, from, p *world.Player, q *content.Quest) packet.PushOutcome {
	switch {
	case p == nil || !p.Reaches(&from.Object, pushRange):
		return packet.PushTooFar
	case p.Quests.Status(q.ID) == world.QuestComplete:
		return packet.PushHasFinished
	case p.Quests.Holds(q.ID):
		return packet.PushHasQuest
	case !available(tx, p, q):
		return packet.PushNotEligible
	case !slices.Contains(p.Quests.Log[:], 0):
		return packet.PushLogFull
	case p.Trade != nil || !p.Alive():
		return packet.PushBusy
	}
	return packet.PushOffered
}

// takeOffer ends the offer that a player has. It returns that, and who made it if that one is still in its party and its map.
func takeOffer(tx *world.Tx, p *world.Player) (world.QuestOffer, *world.Player) {
	offer := p.Quests.Offer
	p.Quests.Offer = world.QuestOffer{}
	if from := tx.Object(offer.By).AsPlayer(); p.GroupedWith(from) {
		return offer, from
	}
	return offer, nil
}

// DeclinePush tells the one who offered a quest that the player does not take it.
func DeclinePush(tx *world.Tx, p *world.Player, req *packet.AnswerPush) {
	if _, from := takeOffer(tx, p); from != nil && req.Outcome <= packet.PushHasFinished {
		from.Send(&packet.PushResult{Member: p.GUID, Outcome: req.Outcome})
	}
}

// Join takes the quest that a member of the player's party has offered or begun.
func Join(tx *world.Tx, p *world.Player, req *packet.JoinQuest) {
	offer, from := takeOffer(tx, p)
	q := tx.Content().QuestsByID[req.Quest]
	if q == nil || from == nil || offer.Quest != q.ID || !from.Quests.UnderWay(q.ID) {
		return
	}
	if obstacle := condition.QuestObstacle(tx, p, q); obstacle != condition.NoObstacle {
		p.Send(&packet.QuestRefused{Reason: refusals[obstacle]})
	} else if err := Add(tx, p, q, nil); err != nil {
		refuse(p, q, err)
	} else {
		// A shared quest has no more time than its sharer has left.
		r := p.Quests.Record(q.ID)
		r.Deadline = min(r.Deadline, from.Quests.Record(q.ID).Deadline)
		keep(tx, p, r)
		from.Send(&packet.PushResult{Member: p.GUID, Outcome: packet.PushAccepted})
	}
}

// rally asks the party of a player who has begun a quest such as an escort whether they join in.
func rally(tx *world.Tx, p *world.Player, q *content.Quest) {
	if q.Flags&content.QuestRalliesParty == 0 {
		return
	}
	for _, other := range tx.Present(p.Party) {
		if other != p && available(tx, other, q) && (p.SubgroupedWith(other) || !condition.RaidBars(tx, other, q)) {
			other.Quests.Offer = world.QuestOffer{Quest: q.ID, By: p.GUID}
			other.Send(&packet.GossipComplete{})
			other.Send(&packet.QuestBegunNearby{Quest: q.ID, Title: tx.Content().QuestText(q, other.Locale).Title, By: p.GUID})
		}
	}
}
