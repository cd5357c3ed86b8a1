package spawn

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// summonNumbers is how many of the highest GUID counters summons go round.
	summonNumbers = 1 << 20
	// idleCheck is how often a summon that goes out of combat looks whether it is fighting.
	idleCheck = 500 * time.Millisecond
	// closed is the state in which a summoned game object starts, and fullyGrown its animation's progress.
	closed, fullyGrown = 1, 100
)

// Terms says how long a summoned creature stays. With none set it stays until its corpse decays.
type Terms struct {
	// Lifetime, unless zero, is when it goes. If it is dead by then, its corpse stays to be looted.
	Lifetime time.Duration
	// OutOfCombat makes the Lifetime count only while it is at peace, and start again after each fight.
	OutOfCombat bool
	// GoesOnDeath makes it leave no corpse. Otherwise CorpseTime, unless zero, is how long that lies.
	GoesOnDeath bool
	CorpseTime  time.Duration
	// Adjust is called before Appearing. The creature's Spawn is its own, so Adjust may change that too.
	Adjust func(*world.Creature)
}

// Summon puts a temporary creature into the map. It is not replaced when it is gone.
func Summon(tx *world.Tx, template *content.Creature, at content.Position, terms Terms) *world.Creature {
	c := newCreature(tx, &content.CreatureSpawn{Spawn: summonedAt(tx, at, false), Entry: template.ID}, template)
	if c.CorpseTime = terms.CorpseTime; terms.GoesOnDeath {
		c.CorpseTime = time.Nanosecond
	}
	if terms.Adjust != nil {
		terms.Adjust(c)
	}
	if terms.Lifetime > 0 {
		expire(tx, c, terms, tx.Now().Add(terms.Lifetime))
	}
	enter(tx, c)
	return c
}

func expire(tx *world.Tx, c *world.Creature, terms Terms, at time.Time) {
	delay := at.Sub(tx.Now())
	if terms.OutOfCombat {
		delay = min(delay, idleCheck)
	}
	tx.After(&c.Object, delay, func(tx *world.Tx) {
		switch {
		case !c.Alive():
		case terms.OutOfCombat && c.InCombat():
			expire(tx, c, terms, tx.Now().Add(terms.Lifetime))
		case tx.Now().Before(at):
			expire(tx, c, terms, at)
		default:
			Despawn(tx, c, 0)
		}
	})
}

// SummonObject puts a temporary game object into the map, for a lifetime or, if that is zero, until it is
// despawned. If adjust is set, it is called before ObjectAppearing. A lift or a ship gives nil.
func SummonObject(tx *world.Tx, template *content.Object, at content.Position, lifetime time.Duration, adjust func(*world.GameObject)) *world.GameObject {
	g := addObject(tx, &content.ObjectSpawn{Spawn: summonedAt(tx, at, true), Entry: template.ID, State: closed, AnimProgress: fullyGrown}, adjust)
	if g != nil && lifetime > 0 {
		tx.After(&g.Object, lifetime, func(tx *world.Tx) { DespawnObject(tx, g, 0) })
	}
	return g
}

// summonedAt makes up a spawn whose number nothing in the map or the world database has.
func summonedAt(tx *world.Tx, at content.Position, object bool) content.Spawn {
	for p := populationOf(tx); ; {
		id := content.SpawnID{Object: object, GUID: packet.MaxEntryLow - p.summons%summonNumbers}
		if p.summons++; find(tx, id) == nil && tx.Content().SpawnOf(id) == nil {
			return content.Spawn{GUID: id.GUID, Location: content.Location{Map: tx.MapID(), Position: at}, Summoned: true}
		}
	}
}
