// Package object owns game objects in use: doors, buttons, chairs, chests, traps and the like. Where
// one would cast a spell, or matters to a quest or a script, it emits an event. Its functions run in a map.
package object

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

// Used is emitted when a unit has used an object of any type, a quest giver too. The object is still in the map.
type Used struct {
	Tx     *world.Tx
	User   *world.Unit
	Object *world.GameObject
}

// Opening is emitted before an object is used whose lock a player's spell has opened. A listener that acts in the place of that sets Taken.
type Opening struct {
	Tx     *world.Tx
	Player *world.Player
	Object *world.GameObject
	Taken  *bool
}

// Casts is emitted when an object casts a spell. One that has run out of charges leaves the map right after.
type Casts struct {
	Tx     *world.Tx
	Object *world.GameObject
	Spell  uint32
	Target *world.Unit
}

// Guarded is emitted when a player tries an object that is only for some: those on its Quest or, for
// zero, its owner's party. A listener sets Allowed if the player is one of them.
type Guarded struct {
	Tx      *world.Tx
	Player  *world.Player
	Object  *world.GameObject
	Quest   uint32
	Allowed *bool
}

// Gathering is emitted when a script, such as an innkeeper's, queues a player for a dungeon as its meeting stone would.
type Gathering struct {
	Player *world.Player
	Area   uint32
}

// Listen has traps spring, and chests close when they have been looted.
func Listen(bus *event.Bus) {
	event.On(bus, prepare)
	event.On(bus, tread)
	event.On(bus, closeChest)
}

// prepare hides what only the server has a use for, and lets a new trap wait out its arming time.
func prepare(e spawn.ObjectAppearing) {
	g, m := e.Object, e.Object.Template.Mechanism()
	if m.Unseen {
		e.Tx.SetVeil(&g.Object, world.SeenInGMMode)
	}
	g.Usage.ReadyAt = e.Tx.Now().Add(m.Arming)
}

// Click uses an object that a player has clicked, if the player may.
func Click(tx *world.Tx, p *world.Player, req *packet.UseObject) {
	g := tx.Object(req.Object).AsGameObject()
	if g == nil || g.Template.Type == content.ObjectTrap || g.Template.Type == content.ObjectScenery || !Accessible(tx, p, g) {
		return
	}
	switch lock := tx.Content().Locks[g.Template.Mechanism().Lock]; {
	case g.Template.Type != content.ObjectChest:
		if p.InGMMode() || opensByHand(p, lock) {
			Use(tx, &p.Unit, g)
		}
	case g.Template.Mechanism().Lock == 0: // clients open the others with a spell
		Open(tx, p, g)
	}
}

// Open does what follows when a player's spell has opened an object's lock, which it does not check:
// a chest shows its loot, a trap is disarmed, and anything else is used.
func Open(tx *world.Tx, p *world.Player, g *world.GameObject) {
	switch {
	case !g.InWorld() || !p.InGMMode() && !prerequisiteMet(tx, g):
	case g.Template.Type == content.ObjectChest:
		openChest(tx, p, g)
	case g.Template.Type == content.ObjectTrap:
		Spend(tx, g)
	default:
		var taken bool
		if event.Emit(tx.Bus(), Opening{tx, p, g, &taken}); !taken {
			Use(tx, &p.Unit, g)
		}
	}
}

// Use has a unit use an object, from anywhere and whatever its lock. It does nothing while the object
// is in use or cooling down.
func Use(tx *world.Tx, user *world.Unit, g *world.GameObject) {
	if !g.InWorld() || tx.Now().Before(g.Usage.ReadyAt) {
		return
	}
	m, p, works := g.Template.Mechanism(), user.AsPlayer(), true
	switch g.Template.Type {
	case content.ObjectDoor, content.ObjectButton:
		works = Switch(tx, g, m.Reset)
	case content.ObjectChair:
		works = p != nil && sit(tx, p, g)
	case content.ObjectGoober:
		works = fiddle(tx, p, g)
	case content.ObjectCamera:
		if p != nil && m.Cinematic != 0 {
			p.Send(&packet.TriggerCinematic{Sequence: m.Cinematic})
		}
	case content.ObjectSpellCaster:
		works = !m.ForParty || g.GUIDAt(field.GameObjectCreatedBy) == user.GUID || p != nil && allowed(tx, p, g, 0)
	case content.ObjectTrap:
		g.Usage.ReadyAt = tx.Now().Add(m.Cooldown)
		animate(tx, g, false)
	default:
	}
	if !works {
		return
	}
	event.Emit(tx.Bus(), Used{tx, user, g})
	if trap := linkedTrap(tx, g, m.Trap); trap != nil {
		Use(tx, user, trap)
	}
	if m.Spell != 0 && g.InWorld() {
		event.Emit(tx.Bus(), Casts{tx, g, m.Spell, user})
	}
	if m.Charges > 0 {
		if g.Usage.Count++; g.Usage.Count >= m.Charges {
			Spend(tx, g)
		}
	}
}

func allowed(tx *world.Tx, p *world.Player, g *world.GameObject, quest uint32) (yes bool) {
	event.Emit(tx.Bus(), Guarded{tx, p, g, quest, &yes})
	return yes
}

// Spend takes an object that has been used up out of the map, until it is due to respawn.
func Spend(tx *world.Tx, g *world.GameObject) {
	if !g.InWorld() {
		return
	}
	if g.Uint(field.GameObjectAnimProgress) > 0 || g.Template.Mechanism().Consumed {
		tx.Broadcast(&g.Object, &packet.ObjectFades{Object: g.GUID}, world.Everyone)
	}
	spawn.DespawnObject(tx, g, 0)
}
