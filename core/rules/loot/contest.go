package loot

import (
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// rollTime is how long players have to choose. Who has not by then passes.
	rollTime = time.Minute
	// highest is the best number that can be rolled, and notANumber tells the client of a pass or a choice of greed.
	highest, notANumber = 100, 128
)

// contest is a roll for one item. The item stays in its slot until it is in the winner's bags.
type contest struct {
	source   *world.Object
	loot     *world.Loot
	claim    *world.Claim
	slot     int
	entrants []packet.GUID
	votes    map[packet.GUID]packet.Vote
	end      *world.Timer
}

// contests is a map's open ones. They outlive a corpse that a script takes away.
type contests struct{ open []*contest }

func contestsOf(tx *world.Tx) *contests {
	return world.Local(tx, func(*world.Tx) *contests { return new(contests) })
}

// startContests opens a roll for each item that awaits one. An item that nobody may roll for is for anyone.
func startContests(tx *world.Tx, source *world.Object, l *world.Loot) {
	for slot, it := range l.Items {
		c := &contest{source: source, loot: l, claim: &l.Share.Claims[slot], slot: slot, votes: make(map[packet.GUID]packet.Vote)}
		if c.claim.State != world.ToBeRolled {
			continue
		}
		for _, p := range present(tx, l.Share) {
			if c.claim.Allows(p.GUID) && (l.Share.Method != packet.NeedBeforeGreed || item.Usable(tx, p, it.Template) == packet.InventoryOK) {
				c.entrants = append(c.entrants, p.GUID)
			}
		}
		switch c.claim.State = world.FirstCome; len(c.entrants) {
		case 0:
		case 1:
			c.claim.Takers = c.entrants
		default:
			c.start(tx)
		}
	}
	glint(source)
}

func (c *contest) start(tx *world.Tx) {
	it, all := &c.loot.Items[c.slot], contestsOf(tx)
	c.claim.State, c.end, all.open = world.BeingRolled, tx.After(nil, rollTime, c.decide), append(all.open, c)
	if corpse := c.source.AsCreature(); corpse != nil {
		tx.Prolong(corpse.Decay, 3*rollTime) // time for a winner to make room
	}
	c.tell(tx, &packet.RollOpened{
		Source: c.source.GUID, Slot: uint32(c.slot), Entry: it.Template.ID, RandomProperty: uint32(it.RandomProperty), Millis: uint32(rollTime.Milliseconds()),
	})
}

func (c *contest) tell(tx *world.Tx, news packet.Packet) {
	for _, guid := range c.entrants {
		if p := tx.Object(guid).AsPlayer(); p != nil {
			p.Send(news)
		}
	}
}

func (c *contest) tellRoll(tx *world.Tx, player packet.GUID, number uint8, vote packet.Vote) {
	it := &c.loot.Items[c.slot]
	c.tell(tx, &packet.LootRolled{
		Source: c.source.GUID, Slot: uint32(c.slot), Player: player, Entry: it.Template.ID, RandomProperty: uint32(it.RandomProperty), Number: number, Vote: vote,
	})
}

// Vote takes a player's one choice in a roll.
func Vote(tx *world.Tx, p *world.Player, req *packet.VoteOnLoot) {
	open := contestsOf(tx).open
	at := slices.IndexFunc(open, func(c *contest) bool {
		_, voted := c.votes[p.GUID]
		return c.source.GUID == req.Source && uint32(c.slot) == req.Slot && !voted && slices.Contains(c.entrants, p.GUID)
	})
	if at < 0 {
		return
	}
	c := open[at]
	switch req.Vote {
	case packet.VotePass:
		c.tellRoll(tx, p.GUID, notANumber, notANumber)
	case packet.VoteNeed:
		c.tellRoll(tx, p.GUID, 0, 0)
	case packet.VoteGreed:
		c.tellRoll(tx, p.GUID, notANumber, packet.VoteGreed)
	default:
		return
	}
	if c.votes[p.GUID] = req.Vote; len(c.votes) == len(c.entrants) {
		c.decide(tx)
	}
}

// decide rolls for those who need the item or, if none does, for the greedy.
func (c *contest) decide(tx *world.Tx) {
	it, all := &c.loot.Items[c.slot], contestsOf(tx)
	c.end.Stop()
	c.claim.State, all.open = world.FirstCome, slices.DeleteFunc(all.open, func(other *contest) bool { return other == c })
	won := &packet.RollWon{Source: c.source.GUID, Slot: uint32(c.slot), Entry: it.Template.ID, RandomProperty: uint32(it.RandomProperty)}
	numbers := tx.Dice().Perm(highest) // no two are equal, so no place in the party is favoured
	for _, won.Vote = range []packet.Vote{packet.VoteNeed, packet.VoteGreed} {
		for i, guid := range c.entrants {
			if number := uint8(numbers[i] + 1); c.votes[guid] == won.Vote {
				if c.tellRoll(tx, guid, number, won.Vote); number > won.Number {
					won.Winner, won.Number = guid, number
				}
			}
		}
		if won.Winner != 0 {
			c.tell(tx, won)
			c.award(tx, won.Winner)
			return
		}
	}
	c.tell(tx, &packet.AllPassed{Source: won.Source, Slot: won.Slot, Entry: won.Entry, RandomProperty: won.RandomProperty})
}

// award puts the item in the winner's bags. If it is away or has no room, the item waits for it alone
// where it lies or, if that place is gone, comes by post.
func (c *contest) award(here *world.Tx, winner packet.GUID) {
	c.claim.Takers = []packet.GUID{winner}
	defer glint(c.source)
	p := here.Object(winner).AsPlayer()
	if p == nil {
		return
	}
	p.WhenFree(here, func(tx *world.Tx, p *world.Player) {
		if tx != here || c.loot.Items[c.slot].Count == 0 {
			return
		}
		looters := lootersOf(c.source)
		if it := c.loot.Items[c.slot]; hand(tx, p, c.loot, c.slot, looters) != nil && !c.source.InWorld() {
			c.loot.Items[c.slot].Count, p.Letters = 0, append(p.Letters, world.Letter{From: c.source.Actor(), Item: &it})
		}
		if glint(c.source); len(looters) == 0 && c.loot.Empty() && c.source.InWorld() {
			event.Emit(tx.Bus(), Released{tx, p, c.source})
		}
	})
}
