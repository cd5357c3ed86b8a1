package npc

import (
	"cmp"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/world"
)

const (
	bindSpell        = 3286
	hearthstone      = 6948
	effectCreateItem = 24
)

// SetHome makes the inn where the player stands its home, and replaces a lost hearthstone.
func SetHome(tx *world.Tx, p *world.Player, req *packet.AcceptHome) {
	keeper := Approach(tx, p, req.Innkeeper, world.ServiceInn)
	if keeper == nil || !p.Alive() || tx.Content().Maps[p.Map].Kind != content.Continent {
		return
	}
	ShowSpell(tx, &keeper.Unit, p.GUID, bindSpell)
	p.Home, p.HomeArea = p.Location(), cmp.Or(p.Area, p.Zone)
	character.SendHome(p)
	p.Send(&packet.HomeSet{Innkeeper: keeper.GUID, Area: p.HomeArea})
	if stone := tx.Content().ItemTemplates[hearthstone]; stone != nil {
		if p.Goods.Count(hearthstone, true) == 0 {
			give(tx, p, stone)
		}
		made := packet.EffectLog{Effect: effectCreateItem, Entries: []packet.EffectLogEntry{{Item: hearthstone}}}
		tx.Broadcast(&keeper.Object, &packet.SpellLogExecute{Caster: keeper.GUID, Spell: bindSpell, Effects: []packet.EffectLog{made}}, world.Others)
	}
	p.Send(&packet.GossipComplete{})
}

func give(tx *world.Tx, p *world.Player, template *content.Item) {
	d := item.Edit(tx, p)
	if err := d.Create(template, 1); err != nil {
		item.Report(p, err)
		return
	}
	d.Apply(tx)
	d.Announce(item.Received)
}

// ShowSpell has those near see a spell land. What it does is up to the caller.
func ShowSpell(tx *world.Tx, caster *world.Unit, target packet.GUID, spell uint32) {
	tx.Broadcast(&caster.Object, &packet.SpellGo{
		Source: caster.GUID, Caster: caster.GUID, Spell: spell, Flags: packet.CastCompleted,
		Hits: []packet.GUID{target}, Targets: packet.SpellTargets{Flags: packet.TargetUnit, Object: target},
	}, world.Everyone)
}
