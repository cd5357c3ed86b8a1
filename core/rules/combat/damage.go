package combat

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/world"
)

// Slain is emitted when a creature's health has run out, while it is still in combat.
type Slain struct {
	Tx       *world.Tx
	Creature *world.Creature
	// Earners are those who get the rewards: the tapper and its party, as far as they are near enough.
	Earners []*world.Player
	// Tapper is the first of them, or nil.
	Tapper *world.Player
}

// Killed is emitted when a unit lies dead.
type Killed struct {
	Tx     *world.Tx
	Killer *world.Unit // nil if there is none
	Victim *world.Unit
}

// Blow is damage, with all that lessens it taken off.
type Blow struct {
	Attacker, Victim *world.Unit // the attacker may be nil
	Amount           uint32
	Threat           float32
	Spell            *content.Spell // nil for a swing, a fall and the like
	Periodic         bool
}

// Damaged is emitted when a blow is about to take health.
type Damaged struct {
	Tx *world.Tx
	Blow
}

// Dying is emitted when a blow would kill. A listener that keeps the victim alive sets Spared.
type Dying struct {
	Tx *world.Tx
	Blow
	Spared *bool
}

// Damage is Hurt for physical damage with the usual threat. The attacker may be nil.
func Damage(tx *world.Tx, attacker, victim *world.Unit, amount uint32) {
	blow := Blow{Attacker: attacker, Victim: victim, Amount: amount}
	if attacker != nil {
		blow.Threat = Threat(attacker, content.Physical, float32(amount))
	}
	Hurt(tx, blow)
}

// Hurt takes health from a living unit, and kills it if none is left.
func Hurt(tx *world.Tx, blow Blow) {
	attacker, victim, amount := blow.Attacker, blow.Victim, blow.Amount
	if !victim.Alive() {
		return
	}
	if attacker != nil && attacker != victim {
		if attacker.Alive() && attacker.InWorld() {
			Engage(tx, attacker, victim, blow.Threat)
		}
		Rankle(tx, victim, float64(amount))
		tether(tx, attacker, victim)
		if amount > 0 {
			scuff(tx, attacker)
			scuff(tx, victim)
		}
	}
	if amount > 0 {
		if event.Emit(tx.Bus(), Damaged{tx, blow}); !victim.Alive() {
			return
		}
	}
	health := victim.Uint(field.UnitHealth)
	if c := victim.AsCreature(); c != nil && c.Template.StaticFlags&content.CreatureUnkillable != 0 {
		amount = min(amount, health-1)
	}
	if c := victim.AsCreature(); c != nil && c.Orders.LeastHealth > 0 {
		amount = min(amount, health-min(health, c.Orders.LeastHealth))
	}
	if p := victim.AsPlayer(); p != nil && p.Cheats.Has(world.CheatGod) {
		amount = min(amount, health-1)
	}
	if p := victim.AsPlayer(); p != nil && amount > 0 && !p.Standing() && !p.Logout.Pending() {
		move.SetPosture(p, packet.Standing)
	}
	if amount < health {
		victim.SetHealth(health - amount)
		return
	}
	spared := false
	if event.Emit(tx.Bus(), Dying{tx, blow, &spared}); !spared {
		Kill(tx, attacker, victim)
	}
}

// tether keeps a creature in a fight that goes on, and gives it to the first player who attacks it.
func tether(tx *world.Tx, attacker, victim *world.Unit) {
	c := victim.AsCreature()
	if c == nil {
		return
	}
	if c.Mind.Tethered = tx.Now(); c.Tapper() == 0 && attacker.Principal().AsPlayer() != nil && c.Principal().AsPlayer() == nil {
		c.SetTapper(attacker.Principal().GUID)
	}
}

// scuff now and then costs one piece of a player's equipment a point of durability.
func scuff(tx *world.Tx, u *world.Unit) {
	if p := u.AsPlayer(); p != nil && between(tx, 0, 100) < float64(tx.Settings().WearChance) {
		unlucky := world.Own(uint8(tx.Dice().IntN(int(world.SlotsBags))))
		item.Wear(tx, p, func(it *world.Item) (points uint32) {
			if it.Place == unlucky {
				points = 1
			}
			return points
		})
	}
}

// Kill has a living unit die. The killer may be nil.
func Kill(tx *world.Tx, killer, victim *world.Unit) {
	victim.SetHealth(0)
	if c := victim.AsCreature(); c != nil {
		if killer != nil && killer.AsPlayer() != nil {
			for _, p := range tx.Companions(killer.AsPlayer(), &c.Object) {
				p.Send(&packet.KillLog{Killer: killer.GUID, Victim: c.GUID})
			}
		}
		slain := Slain{Tx: tx, Creature: c, Earners: tx.Earners(c)}
		if len(slain.Earners) > 0 {
			slain.Tapper = slain.Earners[0]
		}
		event.Emit(tx.Bus(), slain)
	}
	Disengage(tx, victim)
	tx.Halt(victim)
	victim.SetGUID(field.UnitTarget, 0)
	victim.SetUint(field.UnitNPCEmoteState, 0)
	victim.SetUint(field.UnitPower+field.Index(victim.Byte(world.BytePowerType)), 0)
	event.Emit(tx.Bus(), Killed{tx, killer, victim})
}
