package quest

import (
	"errors"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/condition"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/rules/object"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/world"
)

// mostListed is how many quests the client's window holds.
const mostListed = 32

// dealings returns what a creature or an object, which may be nil, has to do with quests.
func dealings(tx *world.Tx, o *world.Object) content.QuestGiver {
	if giver := tx.Content().QuestGivers[o.Actor()]; giver != nil {
		return *giver
	}
	return content.QuestGiver{}
}

// approach returns the quest giver with a GUID if the player may deal with it just now, or else nil.
func approach(tx *world.Tx, p *world.Player, guid packet.GUID) *world.Object {
	if c := npc.Approach(tx, p, guid, world.ServiceQuests); c != nil {
		return &c.Object
	}
	if g := tx.Object(guid).AsGameObject(); g != nil && object.Accessible(tx, p, g) {
		return &g.Object
	}
	return nil
}

func available(tx *world.Tx, p *world.Player, q *content.Quest) bool {
	return condition.QuestObstacle(tx, p, q) == condition.NoObstacle
}

// levelFor returns a quest's level as it counts for a player.
func levelFor(p *world.Player, q *content.Quest) int {
	if q.Level == 0 {
		return int(p.Level())
	}
	return int(q.Level)
}

// TellMark says what is to float above a quest giver.
func TellMark(tx *world.Tx, p *world.Player, req *packet.QuestGiverStatusQuery) {
	o, mark := tx.Object(req.Giver), packet.QuestMarkNone
	if o.Actor() == 0 {
		return
	}
	if o.AsCreature() == nil || reputation.Regard(tx, p, o.Uint(field.UnitFactionTemplate)) > reputation.Hostile {
		giver := dealings(tx, o)
		for _, q := range giver.Ends {
			mark = max(mark, endMark(tx, p, q))
		}
		for _, q := range giver.Gives {
			mark = max(mark, startMark(tx, p, q))
		}
	}
	p.Send(&packet.QuestGiverStatus{Giver: req.Giver, Mark: mark})
}

func endMark(tx *world.Tx, p *world.Player, q *content.Quest) packet.QuestMark {
	switch ready := finished(tx, p, q); {
	case ready && q.Instant() && q.Repeatable():
		return packet.QuestMarkRewardRepeatable
	case ready:
		return packet.QuestMarkReward
	case p.Quests.UnderWay(q.ID) && condition.QuestInSeason(tx, q):
		return packet.QuestMarkIncomplete
	}
	return packet.QuestMarkNone
}

func startMark(tx *world.Tx, p *world.Player, q *content.Quest) packet.QuestMark {
	within := func(gap, limit int) bool { return limit < 0 || gap <= limit }
	switch obstacle := condition.QuestObstacle(tx, p, q); {
	case obstacle == condition.LevelTooLow && within(int(q.MinLevel)-int(p.Level()), tx.Settings().QuestHighLevelHide):
		return packet.QuestMarkUnavailable
	case obstacle != condition.NoObstacle && obstacle != condition.OtherTimed:
		return packet.QuestMarkNone
	case q.Instant() || p.Quests.Record(q.ID).Rewarded && q.Flags&content.QuestAlwaysNew == 0:
		return packet.QuestMarkRewardRepeatable
	case within(int(p.Level())-levelFor(p, q), tx.Settings().QuestLowLevelHide):
		return packet.QuestMarkAvailable
	}
	return packet.QuestMarkChat
}

// Menu lists the quests that a player can report on to a giver, and then those that it can take there.
func Menu(tx *world.Tx, p *world.Player, o *world.Object) (lines []packet.GossipQuest) {
	list := func(q *content.Quest, icon packet.QuestMark) {
		if len(lines) < mostListed {
			lines = append(lines, packet.GossipQuest{ID: q.ID, Icon: uint32(icon), Level: int32(q.Level), Title: tx.Content().QuestText(q, p.Locale).Title})
		}
	}
	giver := dealings(tx, o)
	for _, q := range giver.Ends {
		switch {
		case !p.Quests.UnderWay(q.ID) || !condition.QuestInSeason(tx, q):
		case p.Quests.Status(q.ID) == world.QuestComplete:
			list(q, packet.QuestMarkRewardRepeatable)
		default:
			list(q, packet.QuestMarkIncomplete)
		}
	}
	for _, q := range giver.Gives {
		switch {
		case !available(tx, p, q):
		case q.Instant():
			list(q, packet.QuestMarkRewardRepeatable)
		default:
			list(q, packet.QuestMarkAvailable)
		}
	}
	return lines
}

// Present opens the dealings of a giver that has only quests to talk of: the page of its one quest, or the
// list. The list's greeting is used if the giver has none of its own.
func Present(tx *world.Tx, p *world.Player, o *world.Object, list *packet.QuestList) {
	if len(list.Quests) > 1 {
		if g := dealings(tx, o).Greeting; g != nil {
			list.Greeting, list.Emote = g.Translation.In(p.Locale, g.Text), packet.TimedEmote{Delay: g.Delay, Emote: g.Emote}
		}
		p.Send(list)
	} else if q := tx.Content().QuestsByID[list.Quests[0].ID]; list.Quests[0].Icon == uint32(packet.QuestMarkAvailable) {
		ShowDetails(tx, p, q, o.GUID)
	} else {
		showProgress(tx, p, q, o.GUID, true)
	}
}

func among(quests []*content.Quest, id uint32) *content.Quest {
	if at := slices.IndexFunc(quests, func(q *content.Quest) bool { return q.ID == id }); at >= 0 {
		return quests[at]
	}
	return nil
}

// offered returns the quest that a request names, if its giver has that and is at hand. The giver is nil for an item.
func offered(tx *world.Tx, p *world.Player, at packet.QuestAt) (*content.Quest, *world.Object) {
	if it := p.Goods.ByGUID(at.Giver); it != nil && it.Template.StartsQuest == at.Quest && !it.Place.Banked() && p.Alive() {
		return tx.Content().QuestsByID[at.Quest], nil
	}
	o := approach(tx, p, at.Giver)
	return among(dealings(tx, o).Gives, at.Quest), o
}

// Ask shows the page of a quest that a creature, an object or an item gives.
func Ask(tx *world.Tx, p *world.Player, req *packet.AskAboutQuest) {
	q, o := offered(tx, p, req.QuestAt)
	if q == nil {
		q = among(dealings(tx, o).Ends, req.Quest)
	}
	if q == nil {
		p.Send(&packet.GossipComplete{})
		return
	}
	ShowDetails(tx, p, q, req.Giver)
}

// Accept takes a quest, if the player may.
func Accept(tx *world.Tx, p *world.Player, req *packet.AcceptQuest) {
	defer p.Send(&packet.GossipComplete{})
	if req.Giver.IsPlayer() {
		Join(tx, p, &packet.JoinQuest{Quest: req.Quest})
		return
	}
	q, giver := offered(tx, p, req.QuestAt)
	if q == nil {
		return
	}
	if obstacle := condition.QuestObstacle(tx, p, q); obstacle != condition.NoObstacle {
		p.Send(&packet.QuestRefused{Reason: refusals[obstacle]})
		return
	}
	d := item.Edit(tx, p)
	var err error
	if it := p.Goods.ByGUID(req.Giver); it != nil && !needs(q, it.Template.ID) {
		_, err = d.Take(it.Place, 1)
	}
	if err == nil {
		err = add(tx, d, q, giver)
	}
	if err != nil {
		refuse(p, q, err)
	} else {
		rally(tx, p, q)
	}
}

// refusals has the obstacles for which the client has a sentence of their own.
var refusals = map[condition.Obstacle]packet.QuestRefusal{
	condition.AlreadyTaken: packet.QuestAlreadyOn, condition.WrongRace: packet.QuestWrongRace, condition.OtherTimed: packet.QuestOnlyOneTimed,
}

// needs reports whether a quest comes with an item, or asks for it.
func needs(q *content.Quest, entry uint32) bool {
	return q.SourceItem == entry || slices.ContainsFunc(q.Finds[:], func(f content.QuestFind) bool { return f.Item == entry })
}

// refuse tells a client why a quest could not be taken or turned in.
func refuse(p *world.Player, q *content.Quest, err error) {
	switch result := item.ResultOf(err); {
	case errors.Is(err, ErrLogFull):
		p.Send(&packet.QuestLogFull{})
	case errors.Is(err, item.ErrTooMuchMoney):
		p.Inform("You can't carry that much money.")
	case result == packet.InventoryFull:
		p.Send(&packet.QuestGoodsRefused{Quest: q.ID, Reason: packet.QuestBagsFull})
	case result == packet.InventoryTooManyOwned:
		p.Send(&packet.QuestGoodsRefused{Quest: q.ID, Reason: packet.QuestDuplicateItem})
	case result == packet.InventoryNotEnoughMoney:
		p.Send(&packet.QuestRefused{Reason: packet.QuestNotEnoughMoney})
	default:
		item.Report(p, err)
	}
}

// ending returns the quest that a request names, if its ender has that and is at hand.
func ending(tx *world.Tx, p *world.Player, at packet.QuestAt) (*content.Quest, *world.Object) {
	o := approach(tx, p, at.Giver)
	return among(dealings(tx, o).Ends, at.Quest), o
}

// Report shows how a quest stands that the player has picked from its ender's list.
func Report(tx *world.Tx, p *world.Player, req *packet.ReportQuest) {
	if q, _ := ending(tx, p, req.QuestAt); q != nil {
		showProgress(tx, p, q, req.Giver, false)
	}
}

// AskForReward shows what a finished quest gives.
func AskForReward(tx *world.Tx, p *world.Player, req *packet.AskForReward) {
	if q, _ := ending(tx, p, req.QuestAt); q != nil && finished(tx, p, q) {
		showOffer(tx, p, q, req.Giver)
	}
}

// Leave closes a giver's window.
func Leave(_ *world.Tx, p *world.Player, _ *packet.LeaveQuestGiver) { p.Send(&packet.GossipComplete{}) }
