package object

import (
	"cmp"
	"math"
	"slices"

	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/loot"
	"github.com/castellan-server/castellan/core/world"
)

// Emptied is emitted when a player has taken all that a chest, a herb or a vein held. It is still in the map.
type Emptied struct {
	Tx     *world.Tx
	Player *world.Player
	Object *world.GameObject
}

func openChest(tx *world.Tx, p *world.Player, g *world.GameObject) {
	// A chest is not for those more than this many levels under its own.
	const levelGap = 10
	m := g.Template.Mechanism()
	if tx.Now().Before(g.Usage.ReadyAt) || m.Level > uint32(p.Level())+levelGap ||
		g.Has(field.GameObjectFlags, world.ObjectForQuests) && !tx.Sparkles(p, g) {
		p.Send(&packet.LootReleased{Source: g.GUID, Done: true})
		return
	}
	if m.MostYields == 0 {
		rouseKeepers(tx, p, g)
	}
	if Use(tx, &p.Unit, g); !g.InWorld() || !p.Alive() { // a script or a trap has had its way
		return
	}
	if g.Loot == nil {
		roll := loot.Roll
		if m.ForParty {
			roll = loot.RollForParty
		}
		g.Loot = roll(tx, p, &g.Object, tx.Content().ObjectLoot[m.Loot], loot.Purse{Least: g.Template.LeastMoney, Most: g.Template.MostMoney})
	}
	loot.Show(tx, p, g.GUID, g.Loot, packet.SkillLoot)
	g.SetUint(field.GameObjectState, world.ObjectActive)
}

// rouseKeepers has the creatures of a chest's own faction, that stand by and see it opened, attack the thief.
func rouseKeepers(tx *world.Tx, p *world.Player, g *world.GameObject) {
	const watchRange = 10 // yards
	factions := tx.Content().FactionTemplates
	owners := factions[g.Uint(field.GameObjectFaction)]
	if owners == nil {
		return
	}
	for _, o := range slices.Collect(tx.ObjectsNear(g.Position(), watchRange)) {
		c := o.AsCreature()
		if c == nil || c.InCombat() || !combat.CanAttack(tx, &c.Unit, &p.Unit) || !combat.CanAttack(tx, &p.Unit, &c.Unit) {
			continue
		}
		side := factions[c.Uint(field.UnitFactionTemplate)]
		if side != nil && side.Faction == owners.Faction && tx.Terrain().InSight(p.Map, c.Position().Point(), p.Position().Point()) {
			combat.Engage(tx, &p.Unit, &c.Unit, 0)
		}
	}
}

// closeChest shuts the lid. What was left stays for the next comer; an empty chest refills or goes.
func closeChest(e loot.Released) {
	tx, g := e.Tx, e.Source.AsGameObject()
	if g == nil || g.Loot == nil {
		return
	}
	if g.SetUint(field.GameObjectState, world.ObjectReady); !g.Loot.Empty() {
		return
	}
	g.Loot = nil
	g.Usage.Count++
	event.Emit(tx.Bus(), Emptied{tx, e.Player, g})
	switch m := g.Template.Mechanism(); {
	case yieldsMore(tx, e.Player, g):
	case m.Consumed:
		Spend(tx, g)
	default:
		g.Usage = world.Usage{ReadyAt: tx.Now().Add(m.Reset)}
	}
}

// yieldsMore decides whether a vein can be mined again. Between its least and its most yields, the
// chance shrinks with each, and grows a little with the miner's skill.
func yieldsMore(tx *world.Tx, p *world.Player, g *world.GameObject) bool {
	const mining, usualDifficulty = 186, 175
	m, rates := g.Template.Mechanism(), tx.Settings()
	taken, most := float64(g.Usage.Count), float64(float32(m.MostYields)*rates.RateMiningAmount)
	switch {
	case m.LeastYields == 0 || m.MostYields <= m.LeastYields || taken >= most:
		return false
	case taken < float64(float32(m.LeastYields)*rates.RateMiningAmount):
		return true
	}
	var difficulty uint32
	if lock := tx.Content().Locks[m.Lock]; lock != nil && len(lock.Keys) > 0 {
		difficulty = lock.Keys[0].Skill + 25
	}
	percent := 100*math.Pow(0.8*float64(rates.RateMiningNext), 4*taken/most) + float64(p.Skill(mining).Value)/float64(cmp.Or(difficulty, usualDifficulty+25))
	return tx.Dice().Float64()*100 < percent
}
