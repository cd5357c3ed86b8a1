// Package loot owns what corpses, chests and containers hold, and the taking of it. Its functions run
// in the player's map.
package loot

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/condition"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/world"
)

// armsLength is how far, in yards between their edges, a player can be from what it goes on looting.
const armsLength = 2 * world.InteractionRange

// Released is emitted when a player has closed the loot window of a corpse or a chest.
type Released struct {
	Tx     *world.Tx
	Player *world.Player
	Source *world.Object
}

// Listen has slain creatures drop loot, and windows close when their players die or leave.
func Listen(bus *event.Bus) {
	event.On(bus, func(e combat.Slain) {
		if c, t := e.Creature, e.Creature.Template; e.Tapper != nil && t.StaticFlags&content.CreatureDropsNothing == 0 {
			c.Loot = rollFor(e.Tx, e.Earners, &c.Object, e.Tx.Content().CreatureLoot[t.Loot], Purse{t.LeastMoney, t.MostMoney})
			if dealTurn(c.Loot, e.Earners); c.Loot.Share == nil {
				c.SetTapper(e.Tapper.GUID) // who may be the only one of the tapper's party that is near
			}
			c.ShowLoot()
		}
	})
	event.On(bus, func(e move.Departing) { walkAway(e.Tx, e.Player) })
	event.On(bus, func(e character.Leaving) { walkAway(e.Tx, e.Player) })
	event.On(bus, func(e combat.Killed) {
		if p := e.Victim.AsPlayer(); p != nil {
			p.WhenFree(e.Tx, closeWindow)
		}
	})
}

// OpenCorpse shows a player the loot of a creature that it or its party has tapped.
func OpenCorpse(tx *world.Tx, p *world.Player, req *packet.OpenLoot) {
	refusal := &packet.LootWindow{Source: req.Source, Refusal: packet.LootNotYours}
	switch c := tx.Object(req.Source).AsCreature(); {
	case c == nil || c.Alive() || !c.LootableBy(p) || !p.Alive():
	case p.Has(field.UnitFlags, world.UnitStunned):
		refusal.Refusal = packet.LootStunned
	case !p.Reaches(&c.Object, combat.Reach(&p.Unit, &c.Unit)):
		refusal.Refusal = packet.LootTooFar
	default:
		Show(tx, p, c.GUID, c.Loot, packet.OrdinaryLoot)
		return
	}
	p.Send(refusal)
}

// Show opens a kind of loot window on a source's own loot, which all who open it share.
func Show(tx *world.Tx, p *world.Player, source packet.GUID, l *world.Loot, kind uint8) {
	if p.Looting != source || p.Windfall != nil {
		closeWindow(tx, p)
	}
	if l.Share != nil {
		startContests(tx, tx.Object(source), l)
	}
	if isMaster(l.Share, p) {
		p.Send(&packet.LootCandidates{Players: guids(present(tx, l.Share))})
	}
	window := &packet.LootWindow{Source: source, Kind: kind, Money: l.Money}
	for slot, it := range l.Items {
		if within(tx, p, l, slot) {
			window.Items = append(window.Items, packet.Loot{
				Slot: uint8(slot), Entry: it.Template.ID, Count: it.Count, Display: it.Template.Display, RandomProperty: int32(it.RandomProperty),
				Access: accessTo(l, slot),
			})
		}
	}
	p.Looting = source
	p.SetFlags(field.UnitFlags, world.UnitLooting, kind == packet.OrdinaryLoot && !source.IsItem())
	p.Send(window)
}

// within reports whether a slot holds something that a player's window shows.
func within(tx *world.Tx, p *world.Player, l *world.Loot, slot int) bool {
	it := &l.Items[slot]
	return it.Count > 0 && (l.Share == nil || l.Share.Shows(slot, p.GUID)) && (l.ForQuests>>slot&1 == 0 || condition.Seeks(tx, p, it.Template))
}

// dropUnneeded gives up a player's part in what its quests no longer need.
func dropUnneeded(tx *world.Tx, p *world.Player, l *world.Loot) {
	for slot := 0; l != nil && slot < len(l.Items); slot++ {
		if l.ForQuests>>slot&1 != 0 && !condition.Seeks(tx, p, l.Items[slot].Template) {
			waive(p, l, slot)
		}
	}
}

// waive strikes a player off a slot's takers. The item goes with the last of them.
func waive(p *world.Player, l *world.Loot, slot int) {
	if l.Share != nil {
		claim := &l.Share.Claims[slot]
		if claim.Takers = slices.DeleteFunc(claim.Takers, func(taker packet.GUID) bool { return taker == p.GUID }); len(claim.Takers) > 0 {
			return
		}
	}
	l.Items[slot].Count = 0
}

// open returns the loot of the player's window, if it is still within reach, and all who have that window open.
func open(tx *world.Tx, p *world.Player) (l *world.Loot, looters []*world.Player) {
	if p.Windfall != nil {
		return claim(tx, p), []*world.Player{p}
	}
	if container := p.Goods.ByGUID(p.Looting); container != nil {
		return p.Contents[container.ID], []*world.Player{p}
	}
	source := tx.Object(p.Looting)
	if source == nil || !p.Reaches(source, armsLength+girth(tx, source)) {
		return nil, nil
	}
	return source.Loot, lootersOf(source)
}

// lootersOf returns those who have the window of a corpse or a chest open.
func lootersOf(source *world.Object) (looters []*world.Player) {
	for _, viewer := range source.Viewers() {
		if viewer.Looting == source.GUID && viewer.Windfall == nil {
			looters = append(looters, viewer)
		}
	}
	return looters
}

// girth returns how far, in yards, a chest's model reaches from its position.
func girth(tx *world.Tx, source *world.Object) float32 {
	if g := source.AsGameObject(); g != nil {
		if b := tx.Content().ObjectBounds[g.Template.Display]; b != nil {
			return max(-b.MinX, -b.MinY, b.MaxX, b.MaxY, b.MaxZ) * g.Float(field.ObjectScale)
		}
	}
	return 0
}

// Take moves an item from the loot window to the bags.
func Take(tx *world.Tx, p *world.Player, req *packet.TakeLoot) {
	l, looters := open(tx, p)
	if l == nil || int(req.Slot) >= len(l.Items) || !within(tx, p, l, int(req.Slot)) {
		p.Send(&packet.InventoryFailure{Result: packet.InventoryAlreadyLooted})
		return
	}
	if access := accessTo(l, int(req.Slot)); access == packet.LootFree || access == packet.LootForMaster && isMaster(l.Share, p) {
		_ = hand(tx, p, l, int(req.Slot), looters) // the player has been told
		if l.Share != nil {
			glint(tx.Object(p.Looting))
		}
	} else {
		p.Send(&packet.InventoryFailure{Result: packet.InventoryCantLootNow})
	}
}

// hand moves a slot's item into a player's bags and out of the looters' windows, or tells the player why it can't.
func hand(tx *world.Tx, p *world.Player, l *world.Loot, slot int, looters []*world.Player) error {
	d, it := item.Edit(tx, p), l.Items[slot]
	each := l.Share != nil && l.Share.Claims[slot].State == world.OneEach
	if each {
		it.ID, looters = tx.World().NewItemID(), []*world.Player{p}
	}
	if err := d.Add(it); err != nil {
		item.Report(p, err)
		return err
	}
	if each {
		waive(p, l, slot)
	} else {
		l.Items[slot].Count = 0
	}
	d.Apply(tx)
	for _, looter := range looters {
		looter.Send(&packet.LootRemoved{Slot: uint8(slot)})
	}
	d.Announce(item.Looted)
	return nil
}

// TakeMoney moves the money from the loot window to the purse, unless that is too full for it. A party splits it,
// and the odd coppers are the taker's.
func TakeMoney(tx *world.Tx, p *world.Player, _ *packet.TakeLootMoney) {
	l, looters := open(tx, p)
	if l == nil || l.Money == 0 {
		return
	}
	d, others := item.Edit(tx, p), sharers(tx, p, l)[1:]
	share := l.Money / uint32(len(others)+1)
	own := l.Money - share*uint32(len(others))
	if d.Earn(uint64(own)) != nil {
		return
	}
	l.Money = 0
	d.Apply(tx)
	for _, looter := range looters {
		looter.Send(&packet.LootMoneyGone{})
	}
	if len(others) > 0 {
		p.Send(&packet.MoneyShared{Copper: own})
	}
	for _, other := range others {
		receiveShare(tx, other, share)
	}
}

// Release closes the loot window.
func Release(tx *world.Tx, p *world.Player, req *packet.ReleaseLoot) {
	if p.Looting == 0 {
		p.Send(&packet.LootReleased{Source: req.Source, Done: true})
	}
	closeWindow(tx, p)
}

func closeWindow(tx *world.Tx, p *world.Player) {
	guid := p.Looting
	if guid == 0 {
		return
	}
	if p.Windfall != nil {
		settle(tx, p)
	} else {
		if it := p.Goods.ByGUID(guid); it != nil {
			dropUnneeded(tx, p, p.Contents[it.ID])
		}
		discardIfEmpty(tx, p, guid)
	}
	p.Looting = 0
	p.SetFlags(field.UnitFlags, world.UnitLooting, false)
	p.Send(&packet.LootReleased{Source: guid, Done: true})
	if source := tx.Object(guid); source != nil {
		if c := source.AsCreature(); c != nil && !c.Alive() {
			dropUnneeded(tx, p, c.Loot)
			c.ShowLoot()
		}
		yieldTurn(p, source)
		event.Emit(tx.Bus(), Released{tx, p, source})
	}
}
