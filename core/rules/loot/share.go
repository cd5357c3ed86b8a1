package loot

import (
	"cmp"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/world"
)

// chestHeldFor is how long a party's claims on a chest last. What is left then is for the next comer.
const chestHeldFor = 10 * time.Minute

// RollForParty is Roll for a chest whose loot goes by the method of the opener's party.
func RollForParty(tx *world.Tx, p *world.Player, chest *world.Object, table *content.LootTable, money Purse) *world.Loot {
	l := rollFor(tx, tx.Companions(p, chest), chest, table, money)
	if l.Share != nil {
		l.Share.Turn = p.GUID
		tx.After(chest, chestHeldFor, func(*world.Tx) { l.Share = nil })
	}
	return l
}

// divide settles how each slot of new loot is to go. The first of the earners' parties decides.
func divide(l *world.Loot, earners []*world.Player, takers [][]packet.GUID) {
	party := cmp.Or(earners[1].Party, earners[0].Party) // the tapper, who comes first, may have left it
	s := &world.Share{Party: party, Method: party.Method, Earners: guids(earners)}
	if s.Method == packet.MasterLooter && !slices.Contains(s.Earners, packet.PlayerGUID(party.Master)) {
		s.Method = packet.GroupLoot
	}
	for slot, it := range l.Items {
		claim := world.Claim{Takers: takers[slot], State: world.ToBeRolled}
		switch {
		case it.Template.Flags&content.ItemForEachMember != 0:
			if claim.State = world.OneEach; claim.Takers == nil {
				claim.Takers = guids(earners)
			}
		case s.Method == packet.FreeForAll:
			claim.State = world.FirstCome
		case s.Method == packet.RoundRobin || it.Template.Quality < party.Threshold || l.ForQuests>>slot&1 != 0:
			claim.State = world.ByTurn
		case s.Method == packet.MasterLooter && claim.Allows(packet.PlayerGUID(party.Master)):
			claim.State = world.ByMaster
		}
		s.Claims = append(s.Claims, claim)
	}
	l.Share = s
}

func guids(players []*world.Player) (list []packet.GUID) {
	for _, p := range players {
		list = append(list, p.GUID)
	}
	return list
}

// dealTurn gives a corpse to the earner who has waited longest for one. An empty corpse costs nobody a turn.
func dealTurn(l *world.Loot, earners []*world.Player) {
	if l.Share == nil || l.Empty() || l.Share.Method == packet.FreeForAll {
		return
	}
	byTurn := func(a, b *world.Player) int { return cmp.Compare(a.LootTurn, b.LootTurn) }
	next := slices.MinFunc(earners, byTurn)
	next.LootTurn, l.Share.Turn = slices.MaxFunc(earners, byTurn).LootTurn+1, next.GUID
}

// yieldTurn opens to the whole party what a player, whose turn it was, has left.
func yieldTurn(p *world.Player, source *world.Object) {
	if l := source.Loot; l != nil && l.Share != nil && l.Share.Turn == p.GUID {
		l.Share.Turn = 0
		glint(source)
	}
}

// walkAway closes the window of a player who is going elsewhere, and yields its turns.
func walkAway(tx *world.Tx, p *world.Player) {
	if closeWindow(tx, p); p.LootTurn != 0 && p.InWorld() {
		for o := range tx.ObjectsNear(p.Position(), tx.Sight()) {
			yieldTurn(p, o)
		}
	}
}

// glint has a corpse sparkle for those whom it still holds something for.
func glint(source *world.Object) {
	if c := source.AsCreature(); c != nil && !c.Alive() {
		c.ShowLoot()
	}
}

// accessTo says what a window shows about taking a slot.
func accessTo(l *world.Loot, slot int) uint8 {
	switch {
	case l.Share == nil:
	case l.Share.Claims[slot].State == world.BeingRolled:
		return packet.LootBeingRolled
	case l.Share.Claims[slot].State == world.ByMaster:
		return packet.LootForMaster
	}
	return packet.LootFree
}

// isMaster reports whether a player hands out a share: it was the master looter at the kill, or is so now.
func isMaster(s *world.Share, p *world.Player) bool {
	return s != nil && s.Method == packet.MasterLooter &&
		(s.Party.Master == p.ID || p.Party != nil && p.Party.ID == s.Party.ID && p.Party.Master == p.ID)
}

// present returns the earners who are in the map.
func present(tx *world.Tx, s *world.Share) (players []*world.Player) {
	for _, guid := range s.Earners {
		if p := tx.Object(guid).AsPlayer(); p != nil {
			players = append(players, p)
		}
	}
	return players
}

// Give has a master looter hand an item of its window to one who has earned it.
func Give(tx *world.Tx, p *world.Player, req *packet.GiveLoot) {
	refuse := func(why packet.LootRefusal) { p.Tell(&packet.LootWindow{Source: req.Source, Refusal: why}) }
	l, _ := open(tx, p)
	slot, to, source := int(req.Slot), tx.Object(req.To).AsPlayer(), tx.Object(req.Source)
	switch {
	case l == nil || req.Source != p.Looting || !isMaster(l.Share, p) || slot >= len(l.Items) || accessTo(l, slot) != packet.LootForMaster:
		refuse(packet.LootNotYours)
	case to == nil:
		refuse(packet.LootNoSuchPlayer)
	case to.Held() || l.Items[slot].Count == 0 || !slices.Contains(l.Share.Earners, to.GUID) || !l.Share.Claims[slot].Allows(to.GUID):
		refuse(packet.LootNotForThem)
	default:
		if err := hand(tx, to, l, slot, lootersOf(source)); item.ResultOf(err) == packet.InventoryTooManyOwned {
			refuse(packet.LootTheyHaveIt)
		} else if err != nil {
			refuse(packet.LootTheirBagsFull)
		}
		glint(source)
	}
}

// sharers returns those among whom the money of a player's window is split, that player first.
func sharers(tx *world.Tx, p *world.Player, l *world.Loot) []*world.Player {
	source := tx.Object(p.Looting)
	if source == nil || p.Windfall != nil {
		return []*world.Player{p}
	}
	if l.Share == nil {
		return tx.Companions(p, source)
	}
	return slices.Insert(slices.DeleteFunc(present(tx, l.Share), func(other *world.Player) bool { return other == p }), 0, p)
}

func receiveShare(tx *world.Tx, p *world.Player, copper uint32) {
	p.WhenFree(tx, func(tx *world.Tx, p *world.Player) {
		if d := item.Edit(tx, p); d.Earn(uint64(copper)) == nil {
			p.Send(&packet.MoneyShared{Copper: copper})
			d.Apply(tx)
		}
	})
}
