// Package loot owns what corpses, chests and containers hold, and the taking of it. Its functions run
// in the player's map.
package loot

import (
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
			c.Loot = Roll(e.Tx, e.Tapper, &c.Object, e.Tx.Content().CreatureLoot[t.Loot], Purse{t.LeastMoney, t.MostMoney})
			c.ShowLoot()
		}
	})
	event.On(bus, func(e move.Departing) { closeWindow(e.Tx, e.Player) })
	event.On(bus, func(e character.Leaving) { closeWindow(e.Tx, e.Player) })
	event.On(bus, func(e combat.Killed) {
		if p := e.Victim.AsPlayer(); p != nil {
			p.WhenFree(e.Tx, closeWindow)
		}
	})
}

// OpenCorpse shows a player the loot of a creature that it has tapped.
func OpenCorpse(tx *world.Tx, p *world.Player, req *packet.OpenLoot) {
	refusal := &packet.LootWindow{Source: req.Source, Refusal: packet.LootNotYours}
	switch c := tx.Object(req.Source).AsCreature(); {
	case c == nil || c.Alive() || c.Tapper() != p.GUID || c.Loot.Empty() || !p.Alive():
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
	window := &packet.LootWindow{Source: source, Kind: kind, Money: l.Money}
	for slot, it := range l.Items {
		if within(tx, p, l, slot) {
			window.Items = append(window.Items, packet.Loot{
				Slot: uint8(slot), Entry: it.Template.ID, Count: it.Count, Display: it.Template.Display, RandomProperty: int32(it.RandomProperty),
			})
		}
	}
	p.Looting = source
	p.SetFlags(field.UnitFlags, world.UnitLooting, kind == packet.OrdinaryLoot && !source.IsItem())
	p.Send(window)
}

// within reports whether a slot holds something that a player may take.
func within(tx *world.Tx, p *world.Player, l *world.Loot, slot int) bool {
	it := &l.Items[slot]
	return it.Count > 0 && (l.ForQuests>>slot&1 == 0 || condition.Seeks(tx, p, it.Template))
}

// dropUnneeded takes out of a player's own loot what its quests no longer need.
func dropUnneeded(tx *world.Tx, p *world.Player, l *world.Loot) {
	for slot := 0; l != nil && slot < len(l.Items); slot++ {
		if !within(tx, p, l, slot) {
			l.Items[slot].Count = 0
		}
	}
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
	for _, viewer := range source.Viewers() {
		if viewer.Looting == source.GUID && viewer.Windfall == nil {
			looters = append(looters, viewer)
		}
	}
	return source.Loot, looters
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
	d := item.Edit(tx, p)
	if err := d.Add(l.Items[req.Slot]); err != nil {
		item.Report(p, err)
		return
	}
	l.Items[req.Slot].Count = 0
	d.Apply(tx)
	for _, looter := range looters {
		looter.Send(&packet.LootRemoved{Slot: req.Slot})
	}
	d.Announce(item.Looted)
}

// TakeMoney moves the money from the loot window to the purse, unless that is too full for it.
func TakeMoney(tx *world.Tx, p *world.Player, _ *packet.TakeLootMoney) {
	l, looters := open(tx, p)
	d := item.Edit(tx, p)
	if l == nil || l.Money == 0 || d.Earn(uint64(l.Money)) != nil {
		return
	}
	l.Money = 0
	d.Apply(tx)
	for _, looter := range looters {
		looter.Send(&packet.LootMoneyGone{})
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
		event.Emit(tx.Bus(), Released{tx, p, source})
	}
}
