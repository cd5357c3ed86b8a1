package battleground

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/death"
	"github.com/castellan-server/castellan/core/rules/gossip"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

const (
	waiting, healChannel, spiritHeal = 2584, 22011, 22012 // spells
	// guideRange is how near to a spirit guide, in yards, a wave raises ghosts.
	guideRange = 20
)

func isGuide(c *world.Creature) bool {
	return c != nil && c.Has(field.UnitNPCFlags, world.ServiceSpiritGuide)
}

func followGhosts(bus *event.Bus) {
	event.On(bus, func(e death.Bound) {
		if m := Of(e.Tx); m.Fighter(e.Player) != nil {
			*e.Graveyard, *e.Found = m.graveyard(e.Tx, e.Player)
		}
	})
	event.On(bus, func(e death.Revived) {
		if m := Of(e.Tx); m != nil {
			m.Spells.RemoveSpell(e.Tx, &e.Player.Unit, waiting)
		}
	})
	event.On(bus, func(e gossip.Greeted) {
		if Of(e.Tx) != nil && isGuide(e.Speaker.AsCreature()) {
			*e.Answered = true
			AwaitGuide(e.Tx, e.Player, &packet.AwaitSpiritGuide{Guide: e.Speaker.GUID})
		}
	})
	event.On(bus, func(e spawn.Appearing) {
		if isGuide(e.Creature) && Of(e.Tx) != nil {
			e.Creature.SetUint(field.UnitChannelSpell, healChannel)
			e.Creature.SetFlags(field.UnitFlags, world.UnitImmuneToNPCs, true)
		}
	})
	event.On(bus, func(e spawn.Vanishing) { // its graveyard is lost, so its ghosts move on
		if m := Of(e.Tx); m != nil && isGuide(e.Creature) {
			for _, f := range m.Fighters() {
				if guides(e.Tx, e.Creature, f.Player) {
					f.Post(sendOn)
				}
			}
		}
	})
}

func sendOn(tx *world.Tx, p *world.Player) {
	if p.IsGhost() && p.Battle.Match != 0 {
		death.SendToGraveyard(tx, p)
	}
}

// graveyard returns the nearest of a player's side or, while the doors are shut, its start.
func (m *Match) graveyard(tx *world.Tx, p *world.Player) (nearest content.Location, found bool) {
	if m.Stage == Playing {
		for _, id := range m.rules.Graveyards(SideOf(p.Race)) {
			if at, known := tx.Content().SafePlaces[id]; known && (!found || at.Distance(p.Position()) < nearest.Distance(p.Position())) {
				nearest, found = at, true
			}
		}
	}
	if !found {
		return m.Start(tx.Content(), SideOf(p.Race))
	}
	return nearest, true
}

// guides reports whether a creature, which may be nil, is a spirit guide that would raise a player.
func guides(tx *world.Tx, c *world.Creature, p *world.Player) bool {
	return isGuide(c) && p.IsGhost() && p.Reaches(&c.Object, guideRange) && reputation.Regard(tx, p, c.Uint(field.UnitFactionTemplate)) > reputation.Unfriendly
}

// AskGuide tells a ghost how long it is until the next wave.
func AskGuide(tx *world.Tx, p *world.Player, req *packet.AskSpiritGuide) {
	if m := Of(tx); m.Fighter(p) != nil && isGuide(tx.Object(req.Guide).AsCreature()) {
		p.Send(&packet.SpiritGuideTime{Guide: req.Guide, Millis: uint32(max(m.wave.Left(tx), 0).Milliseconds())})
	}
}

// AwaitGuide has a ghost rise with the next wave that finds it near a spirit guide.
func AwaitGuide(tx *world.Tx, p *world.Player, req *packet.AwaitSpiritGuide) {
	if m := Of(tx); m.Fighter(p) != nil && p.IsGhost() && isGuide(tx.Object(req.Guide).AsCreature()) {
		m.Spells.Give(tx, &p.Unit, &p.Unit, waiting)
	}
}

func (m *Match) raiseWave(tx *world.Tx) {
	for _, f := range m.Fighters() {
		if f.Auras.Find(waiting) == nil {
			continue
		}
		for _, o := range slices.Collect(tx.ObjectsNear(f.Position(), 2*guideRange)) {
			if c := o.AsCreature(); guides(tx, c, f.Player) {
				npc.ShowSpell(tx, &c.Unit, f.GUID, spiritHeal)
				restore(tx, f.Player)
			}
		}
	}
}

// restore brings a player back to life, if it is dead, with all of its health and mana.
func restore(tx *world.Tx, p *world.Player) {
	if !p.Alive() {
		death.Revive(tx, p)
		p.SetHealth(p.Uint(field.UnitMaxHealth))
		p.SetUint(field.UnitPower, p.Uint(field.UnitMaxPower))
	}
}
