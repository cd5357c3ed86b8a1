package spell

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/world"
)

// aiming is how long a player must stand still, and cast nothing else, before a shot.
const aiming = 500 * time.Millisecond

// repeat has a player shoot at its weapon's pace until something stops it.
func (c *Cast) repeat() {
	if old, _ := c.Caster.Magic.Repeating.(*Cast); old != nil {
		old.timer.Stop()
	}
	c.Caster.Magic.Repeating = c
	c.shootIn(aiming)
}

func (c *Cast) shootIn(soonest time.Duration) {
	c.timer = c.Tx.After(&c.Caster.Object, max(soonest, c.Caster.Magic.ShotReady.Sub(c.Tx.Now())), func(*world.Tx) { c.shoot() })
}

func (c *Cast) shoot() {
	p := c.Player()
	if p.Magic.Casting != nil || p.Held() || p.Motion.Flags&packet.MoveMoving != 0 {
		c.shootIn(aiming)
		return
	}
	shot := c.Engine.newCast(c.Tx, c.Order)
	if chosen := p.Selection(); chosen != 0 {
		shot.Target = chosen
	}
	switch shot.check(false) {
	case packet.CastOK:
		p.Magic.ShotReady = c.Tx.Now().Add(millis(p.Uint(field.UnitRangedAttackTime)))
		if shot.complete(); p.Magic.Repeating == c {
			c.shootIn(0)
		}
	case packet.CastUnitNotInFront:
		c.shootIn(aiming)
	default:
		c.Engine.StopRepeating(c.Tx, c.Caster)
	}
}

// StopRepeating ends a unit's shooting.
func (e *Engine) StopRepeating(tx *world.Tx, u *world.Unit) {
	if u.Magic.Repeating != nil {
		tell(u, &packet.RepeatCancelled{})
		e.breakOff(tx, &u.Magic.Repeating)
	}
}

// StopAttacking has a unit stop swinging and shooting.
func (e *Engine) StopAttacking(tx *world.Tx, u *world.Unit) {
	if u.Fight.Victim != 0 {
		combat.Cease(tx, u)
		tell(u, &packet.CancelCombat{})
	}
	e.StopRepeating(tx, u)
}

// castOnSwing has the spell that waits for a swing take its place, at the swing's victim.
func castOnSwing(e combat.Swinging) {
	c := e.Attacker.Magic.OnSwing.(*Cast)
	if p := c.Player(); p != nil && p.Held() {
		return
	}
	e.Attacker.Magic.OnSwing, c.Target = nil, e.Victim.GUID
	if *e.Replaced = c.completeIfAble(); *e.Replaced {
		c.Engine.EndAuras(e.Tx, e.Attacker, content.EndsOnAttacking)
	}
}
