package object

import (
	"cmp"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// widestTrap bounds, in yards, how far away a step sets a trap off, and linkRange how far away an object does.
	widestTrap, linkRange = 80, 10
	// usualCooldown is for a trap that is trodden on and has none of its own.
	usualCooldown = 4 * time.Second
	// vigilance is how often a trap that someone has laid looks for prey.
	vigilance = 200 * time.Millisecond
)

// tread springs the traps that a player has stepped into. So those that nobody is near cost nothing.
func tread(e move.Stepped) {
	for _, g := range slices.Collect(e.Tx.TrapsNear(e.Player.Position(), widestTrap)) {
		if !g.Usage.Next.Pending() && g.InWorld() && catches(e.Tx, g, &e.Player.Unit) {
			watch(e.Tx, g)
		}
	}
}

// Arm has a trap that a unit has just laid wait for that unit's enemies. Its field.GameObjectCreatedBy names the unit.
func Arm(tx *world.Tx, g *world.GameObject) { watch(tx, g) }

// watch springs a trap on whoever is in it, and looks again for as long as there may be more.
func watch(tx *world.Tx, g *world.GameObject) {
	m, wait := g.Template.Mechanism(), g.Usage.ReadyAt.Sub(tx.Now())
	if wait <= 0 {
		near := slices.Collect(tx.ObjectsNear(g.Position(), min(m.Radius, widestTrap)+world.InteractionRange))
		switch at := slices.IndexFunc(near, func(o *world.Object) bool { return catches(tx, g, o.AsUnit()) }); {
		case at >= 0:
			Use(tx, near[at].AsUnit(), g)
			wait = cmp.Or(m.Cooldown, usualCooldown)
		case g.GUIDAt(field.GameObjectCreatedBy) != 0:
			wait = vigilance
		default:
			return
		}
	}
	if g.Usage.Next.Stop(); g.InWorld() {
		g.Usage.Next = tx.After(&g.Object, wait, func(tx *world.Tx) { watch(tx, g) })
	}
}

// catches reports whether a unit, which may be nil, sets a trap off: an enemy of whoever laid it, or else any player.
func catches(tx *world.Tx, g *world.GameObject, u *world.Unit) bool {
	m := g.Template.Mechanism()
	if u == nil || m.Radius == 0 || !u.Alive() || !u.Reaches(&g.Object, m.Radius) {
		return false
	}
	if owner := tx.Object(g.GUIDAt(field.GameObjectCreatedBy)).AsUnit(); owner != nil && m.Charges > 0 {
		c := u.AsCreature()
		return combat.CanAttack(tx, owner, u) && (c == nil || c.InCombat() || combat.Hates(tx, c, owner))
	}
	p := u.AsPlayer()
	return p != nil && !p.InGMMode() && p.Path == nil
}

// linkedTrap returns the trap with an entry that is nearest to an object, or nil.
func linkedTrap(tx *world.Tx, g *world.GameObject, entry uint32) (nearest *world.GameObject) {
	if entry == 0 {
		return nil
	}
	at := g.Position()
	for trap := range tx.TrapsNear(at, linkRange) {
		if trap.Template.ID == entry && (nearest == nil || at.Distance(trap.Position()) < at.Distance(nearest.Position())) {
			nearest = trap
		}
	}
	return nearest
}
