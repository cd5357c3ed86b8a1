package combat

import (
	"math"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// retry is how soon a swing that was not possible is tried again.
	retry = 100 * time.Millisecond
	// stagger keeps the two hands apart, so that the client can show both swings.
	stagger = 200 * time.Millisecond
	// swingArc is how wide a unit can swing, unless its victim is within huddle yards.
	swingArc, huddle = 2 * math.Pi / 3, 1.4
)

// StartAttack turns a player's auto-attack on.
func StartAttack(tx *world.Tx, p *world.Player, req *packet.StartAttack) {
	if victim := tx.Object(req.Victim).AsUnit(); CanAttack(tx, &p.Unit, victim) && p.Detects(victim) && !p.Mounted() {
		Attack(tx, &p.Unit, victim)
	} else {
		Cease(tx, &p.Unit)
		p.Send(&packet.AttackStopped{Attacker: p.GUID, Victim: req.Victim})
	}
}

// StopAttack turns a player's auto-attack off.
func StopAttack(tx *world.Tx, p *world.Player, _ *packet.StopAttack) { Cease(tx, &p.Unit) }

// Attack has a unit swing at a victim whenever it can, until Cease.
func Attack(tx *world.Tx, u, victim *world.Unit) {
	if u.Fight.Victim == victim.GUID {
		return
	}
	u.Fight.Victim, u.Fight.Complaint = victim.GUID, 0
	u.SetGUID(field.UnitTarget, victim.GUID)
	tx.Broadcast(&u.Object, &packet.AttackStarted{Attacker: u.GUID, Victim: victim.GUID}, world.Everyone)
	planSwing(tx, u, 0)
}

// Cease has a unit stop swinging. It stays in combat.
func Cease(tx *world.Tx, u *world.Unit) {
	if u.Fight.Victim == 0 {
		return
	}
	u.Fight.Swing.Stop()
	tx.Broadcast(&u.Object, &packet.AttackStopped{Attacker: u.GUID, Victim: u.Fight.Victim}, world.Everyone)
	if u.Fight.Victim = 0; u.AsCreature() != nil {
		u.SetGUID(field.UnitTarget, 0)
	}
}

func twoWeapons(u *world.Unit) bool {
	p := u.AsPlayer()
	return p != nil && stats.Weapon(p, world.SlotOffHand) != nil
}

func nextHand(u *world.Unit) world.Hand {
	if twoWeapons(u) && u.Fight.Ready[world.OffHand].Before(u.Fight.Ready[world.MainHand]) {
		return world.OffHand
	}
	return world.MainHand
}

func swingTime(u *world.Unit, h world.Hand) time.Duration {
	return max(time.Duration(u.Uint(field.UnitBaseAttackTime+field.Index(h)))*time.Millisecond, stagger)
}

func planSwing(tx *world.Tx, u *world.Unit, soonest time.Duration) {
	if u.Fight.Swing.Stop(); u.Fight.Victim != 0 {
		u.Fight.Swing = tx.After(&u.Object, max(u.Fight.Ready[nextHand(u)].Sub(tx.Now()), soonest), func(tx *world.Tx) { trySwing(tx, u) })
	}
}

func trySwing(tx *world.Tx, u *world.Unit) {
	victim, h := tx.Object(u.Fight.Victim).AsUnit(), nextHand(u)
	if !CanAttack(tx, u, victim) {
		Cease(tx, u)
		return
	}
	if u.Magic.Casting != nil || u.Helpless() || u.Has(field.UnitFlags, world.UnitPacified) {
		planSwing(tx, u, retry)
		return
	}
	complaint := obstacle(u, victim)
	if p := u.AsPlayer(); p != nil && complaint != 0 && complaint != u.Fight.Complaint {
		p.Send(&packet.SwingRefused{Op: complaint})
	}
	now, ready := tx.Now(), &u.Fight.Ready
	if u.Fight.Complaint = complaint; complaint != 0 || ready[h].After(now) {
		planSwing(tx, u, retry)
		return
	}
	// A swing that the map's tick made late does not delay the next.
	if now.Sub(ready[h]) > stagger {
		ready[h] = now
	}
	if ready[h] = ready[h].Add(swingTime(u, h)); ready[1-h].Before(now.Add(stagger)) {
		ready[1-h] = now.Add(stagger)
	}
	replaced := false
	if h == world.MainHand && u.Magic.OnSwing != nil {
		event.Emit(tx.Bus(), Swinging{tx, u, victim, &replaced})
	}
	if !replaced {
		swing(tx, u, victim, h, false)
	}
	for u.Fight.Extra > 0 {
		if CanAttack(tx, u, victim) {
			swing(tx, u, victim, world.MainHand, true)
		}
		u.Fight.Extra--
	}
	planSwing(tx, u, 0)
}

// obstacle returns the packet that says why a unit can't swing just now, or zero if it can.
func obstacle(u, victim *world.Unit) packet.Opcode {
	c := u.AsCreature()
	switch at := u.Position(); {
	case c != nil && (c.Orders.NoMelee || c.Mind.Aloof || c.Template.StaticFlags&content.CreatureNoMelee != 0):
		return packet.SMsgAttackSwingCantAttack
	case !InReach(u, victim):
		return packet.SMsgAttackSwingNotInRange
	case c == nil && !at.Near(victim.Position(), huddle) && !at.Faces(victim.Position(), swingArc):
		return packet.SMsgAttackSwingBadFacing
	}
	return 0
}

// Reach returns how far apart, in yards between their centres, two units can hit each other.
func Reach(a, b *world.Unit) float32 {
	const shortestArm, slack, shortest = 1.5, 4.0 / 3, 5
	return max(max(a.Float(field.UnitCombatReach), shortestArm)+max(b.Float(field.UnitCombatReach), shortestArm)+slack, shortest)
}

// InReach reports whether two units can hit each other. When both are on the move they get some
// leeway, since each client sees the other a little behind.
func InReach(a, b *world.Unit) bool {
	const leeway, height = 2.66, 6
	moving := func(u *world.Unit) bool { return u.Path != nil || u.Motion.Flags&packet.MoveMoving != 0 }
	reach := Reach(a, b)
	if moving(a) && moving(b) {
		reach += leeway
	}
	return a.Position().Near(b.Position(), reach) && math.Abs(float64(a.Position().Z-b.Position().Z)) < height
}

// riposte brings forward the next swing of a unit that has parried: by 40% of its time, but not to under 20%.
func riposte(tx *world.Tx, u *world.Unit) {
	h := nextHand(u)
	fifth := swingTime(u, h) / 5
	if left := u.Fight.Ready[h].Sub(tx.Now()); left > fifth {
		u.Fight.Ready[h] = tx.Now().Add(max(left-2*fifth, fifth))
		planSwing(tx, u, 0)
	}
}

// Swinging is emitted when a unit with a spell that waits for its next swing is about to swing. A listener
// that casts the spell sets Replaced.
type Swinging struct {
	Tx               *world.Tx
	Attacker, Victim *world.Unit
	Replaced         *bool
}

// GrantSwings gives a unit extra swings, which come with its next. One that is owed some gets no more.
func GrantSwings(u *world.Unit, count int) {
	if u.Fight.Extra == 0 {
		u.Fight.Extra = count
	}
}

// RestartSwings has a unit wait the whole time for its next swings, as after a cast.
func RestartSwings(tx *world.Tx, u *world.Unit) {
	for h := range u.Fight.Ready {
		u.Fight.Ready[h] = tx.Now().Add(swingTime(u, world.Hand(h)))
	}
	planSwing(tx, u, 0)
}
