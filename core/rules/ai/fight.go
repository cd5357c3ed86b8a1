package ai

import (
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// persistence is how long a creature that is left unhurt goes on beyond its ground.
	persistence = 12 * time.Second
	// patience is how long it waits for a way to its victim.
	patience = 6 * time.Second
	// A foe draws a creature off its victim with this much of the victim's threat, in melee or from afar.
	meleePull, rangedPull = 1.1, 1.3
	// drift is how far, in yards, a victim moves before the way to it is worked out again.
	drift = 2
	// fleeYards is how far a creature runs at a time when there is nobody to run to.
	fleeYards = 20
)

func provoked(e combat.Provoked) {
	tx, c := e.Tx, e.Creature
	if c.Orders.Pilot != nil {
		Rouse(tx, c)
		return
	}
	if c.Mind.Tethered.IsZero() {
		advance(tx, c)
		if c.Mind.Post, c.Mind.Errand = c.Position(), nil; stationary(c) && c.Orders.Follows == 0 {
			c.Mind.Post = Home(c)
		}
		tx.Halt(&c.Unit)
	}
	c.Mind.Tethered = tx.Now()
	if !passive(c) {
		c.SetByte(world.ByteStandState, uint8(packet.Standing))
		tx.Broadcast(&c.Object, &packet.Reaction{Creature: c.GUID, Kind: packet.ReactionHostile}, world.Others)
		combat.Attack(tx, &c.Unit, e.By)
		if setPace(tx, c, true); !c.Mind.Called {
			callForHelp(tx, c, e.By)
		}
	}
	thinkIn(tx, c, 0)
}

func fight(tx *world.Tx, c *world.Creature) {
	victim := chooseVictim(tx, c)
	switch {
	case victim == nil:
		Evade(tx, c)
	case passive(c) && c.Mind.Errand != nil:
		runErrand(tx, c)
	case passive(c):
		if tx.Now().Sub(c.Mind.Tethered) > persistence {
			Evade(tx, c)
		} else if c.Template.Type == content.Critter && c.Path == nil {
			runFrom(tx, c, victim)
		}
	case !flee(tx, c, victim):
		combat.Attack(tx, &c.Unit, victim)
		if now := tx.Now(); !now.Before(c.Mind.NextMana) {
			c.Mind.NextMana = now.Add(combat.CreatureRecoveryTick)
			combat.RegainMana(tx, c)
		}
		rally(tx, c, victim)
		// A spell may end the fight.
		if event.Emit(tx.Bus(), Fighting{tx, c, victim}); c.Fight.Victim == victim.GUID {
			chase(tx, c, victim)
		}
	}
}

// chooseVictim drops the foes that have got away, and returns the one to attack, or nil.
func chooseVictim(tx *world.Tx, c *world.Creature) *world.Unit {
	for _, foe := range slices.Clone(c.Fight.Foes) {
		if u := tx.Object(foe.GUID).AsUnit(); !combat.CanAttack(tx, &c.Unit, u) || escaped(tx, c, u) {
			combat.Part(tx, &c.Unit, foe.GUID)
		}
	}
	if taunt, taunted := c.Auras.Newest(content.AuraTaunt, func(e world.AuraEffect) bool { return c.Fight.With(e.Of.Caster) != nil }); taunted {
		return tx.Object(taunt.Of.Caster).AsUnit()
	}
	var (
		chosen *world.Unit
		most   float32
	)
	for _, foe := range c.Fight.Foes {
		u := tx.Object(foe.GUID).AsUnit()
		pull := max(foe.Threat+u.Auras.Sum(content.AuraFade), 0)
		switch {
		case combat.Immune(u, content.Physical), u.Auras.Has(content.AuraConfuse):
			pull = -1 // only if there is nobody else
		case foe.GUID == c.Fight.Victim:
		case combat.InReach(&c.Unit, u):
			pull /= meleePull
		default:
			pull /= rangedPull
		}
		if chosen == nil || pull > most || pull == most && foe.GUID == c.Fight.Victim {
			chosen, most = u, pull
		}
	}
	return chosen
}

// escaped reports whether a foe has led a creature too far. In a dungeon none does.
func escaped(tx *world.Tx, c *world.Creature, foe *world.Unit) bool {
	t, post := c.Template, c.Mind.Post
	if t.Leash > 0 && post.Distance(c.Position()) > t.Leash {
		return true
	}
	if kind := tx.Content().Maps[tx.MapID()].Kind; t.ExtraFlags&content.CreatureNoLeash != 0 || kind == content.Dungeon || kind == content.Raid {
		return false
	}
	ground := max(1.5*AggroRange(tx, c, foe), tx.Settings().ThreatRadius)
	strayed := post.Distance(c.Position()) > ground || t.StaticFlags&content.CreatureSessile != 0
	return strayed && post.Distance(foe.Position()) > ground && tx.Now().Sub(c.Mind.Tethered) > persistence
}

func chase(tx *world.Tx, c *world.Creature, victim *world.Unit) {
	m, there := &c.Mind, victim.Position()
	if m.Errand != nil {
		runErrand(tx, c)
		return
	}
	if c.Orders.NoChase || m.Still || m.Aloof || c.Magic.Rooted || c.Magic.Casting != nil || c.Path == nil && combat.InReach(&c.Unit, victim) && sees(tx, &c.Unit, victim) {
		m.Thwarted = time.Time{}
		turn(tx, c, c.Position().Bearing(there))
		return
	}
	if c.Path != nil && m.Quarry.Distance(there) < drift {
		return
	}
	// A search that fails is the dearest kind, so it is not repeated until the victim moves.
	if stuck := !m.Thwarted.IsZero(); stuck && tx.Now().Sub(m.Thwarted) > patience && c.Orders.Pilot == nil {
		Evade(tx, c)
		return
	} else if stuck && m.Quarry.Distance(there) < drift {
		return
	}
	way, complete := wayTo(tx, c, there)
	end := &way[len(way)-1]
	switch reach := combat.Reach(&c.Unit, victim); {
	case complete:
		// It stops at arm's length, if its last leg is that long.
		before := append([]content.Position{c.Position()}, way...)[len(way)-1]
		if leg := before.Distance(*end); leg > reach/2 {
			share := 1 - reach/2/leg
			end.X, end.Y, end.Z = before.X+(end.X-before.X)*share, before.Y+(end.Y-before.Y)*share, before.Z+(end.Z-before.Z)*share
		}
		m.Thwarted = time.Time{}
	case end.Distance(there) < reach:
		m.Thwarted = time.Time{}
	case m.Thwarted.IsZero():
		m.Thwarted = tx.Now()
	}
	if m.Quarry = there; end.Distance(c.Position()) > 0.5 {
		setOff(tx, c, way, true, nil)
	}
}

// Flee has a creature run from its victim for a while, to a comrade if it seeks help. It reports whether it can.
func Flee(tx *world.Tx, c *world.Creature, seeksHelp bool) bool {
	m, enemy := &c.Mind, tx.Object(c.Fight.Victim).AsUnit()
	if enemy == nil || c.Orders.Pilot != nil || c.Auras.Has(content.AuraNoFleeing, content.AuraConfuse) {
		return false
	}
	advance(tx, c)
	m.FleeUntil, m.SeeksHelp, m.Errand = tx.Now().Add(tx.Settings().FleeTime), seeksHelp, nil
	combat.Cease(tx, &c.Unit)
	showFear(tx, c, enemy)
	switch friends := comrades(tx, c, enemy, tx.Settings().FleeRadius); {
	case c.Helpless():
	case seeksHelp && len(friends) > 0:
		way, _ := wayTo(tx, c, friends[0].Position())
		setOff(tx, c, way, true, nil)
	default:
		runFrom(tx, c, enemy)
	}
	return true
}

// flee keeps a creature that has fled on the run, and reports whether it still is.
func flee(tx *world.Tx, c *world.Creature, enemy *world.Unit) bool {
	m := &c.Mind
	if !tx.Now().Before(m.FleeUntil) {
		return false
	}
	if c.Path == nil {
		if m.SeeksHelp {
			callForHelp(tx, c, enemy)
		}
		runFrom(tx, c, enemy)
	}
	return true
}

func runFrom(tx *world.Tx, c *world.Creature, enemy *world.Unit) {
	away := c.Position().Ahead(enemy.Position().Bearing(c.Position())+tx.Dice().Float32()*2-1, fleeYards)
	reached, _ := tx.Terrain().Raycast(tx.MapID(), c.Position().Point(), away.Point(), gait(c))
	if goal := position(reached); goal.Valid() && goal.Distance(c.Position()) > 1 {
		way, _ := wayTo(tx, c, goal)
		setOff(tx, c, way, false, nil)
	}
}

// Evade has a creature give up its fight and run back to its post, where it is whole again.
// On the way nothing can hurt it.
func Evade(tx *world.Tx, c *world.Creature) {
	if combat.Disengage(tx, &c.Unit); c.Orders.Pilot != nil {
		return
	}
	c.SetTapper(0)
	c.Mind.Evading, c.Mind.Course, c.Path = true, nil, nil
	if event.Emit(tx.Bus(), Evaded{tx, c}); c.InWorld() && c.Alive() && c.Mind.Evading {
		goHome(tx, c)
	}
}

func goHome(tx *world.Tx, c *world.Creature) {
	post := c.Mind.Post
	if c.Path != nil {
		return
	}
	if c.Position().Distance(post) > 0.1 || c.Mind.Quarry != post {
		way, complete := wayTo(tx, c, post)
		if !complete {
			way = nil
		}
		// It ends on the very spot, even if that is off the navigation mesh.
		if c.Mind.Quarry = post; setOff(tx, c, append(way[:max(len(way)-1, 0)], post), true, &post.O) > 0 {
			return
		}
	}
	turn(tx, c, post.O)
	if addon := c.Spawn.Addon; addon != nil {
		c.SetByte(world.ByteStandState, addon.StandState)
	}
	calm(tx, c)
	event.Emit(tx.Bus(), Returned{tx, c})
}

// calm makes a creature whole, and has it forget its fight.
func calm(tx *world.Tx, c *world.Creature) {
	setPace(tx, c, false)
	c.SetHealth(c.Uint(field.UnitMaxHealth))
	c.SetUint(field.UnitPower, c.Uint(field.UnitMaxPower))
	c.Mind = world.Mind{Thought: c.Mind.Thought, Waypoint: c.Mind.Waypoint, Course: c.Mind.Course}
}
