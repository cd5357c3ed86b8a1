package script

import (
	"cmp"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/repertoire"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

// fightCommands have units cast and fight.
func fightCommands() commands {
	const (
		interrupt, removeAura, castSpell, spellList, clearCooldown, addAura                 = 5, 14, 15, 55, 58, 74
		attack, changeThreat, evade, flee, hurt, pulse, callForHelp, assist, stop, threaten = 26, 29, 33, 47, 48, 49, 50, 72, 73, 75
		melee, chase, invincible, temper                                                    = 42, 43, 52, 59
	)
	return commands{
		castSpell: by(source, castAtTarget),
		interrupt: always(unit, func(q cue, u *world.Unit) {
			if c := spell.Current(u); c != nil && (!q.on(1) || c.Spell.ID == q.Data[1]) {
				q.engine.spells.Interrupt(q.tx, u)
			}
		}),
		addAura: always(living(unit), func(q cue, u *world.Unit) { q.engine.spells.Give(q.tx, cmp.Or(q.target.AsUnit(), u), u, q.Data[0]) }),
		removeAura: always(unit, func(q cue, u *world.Unit) {
			if q.on(0) {
				q.engine.spells.RemoveSpell(q.tx, u, q.Data[0])
			} else {
				q.engine.spells.RemoveAuras(q.tx, u, func(*world.Aura) bool { return true })
			}
		}),
		clearCooldown: always(unit, func(q cue, u *world.Unit) {
			spell.ClearCooldowns(q.tx, u, func(s *content.Spell) bool { return !q.on(0) || s.ID == q.Data[0] })
		}),
		spellList: always(creature, func(q cue, c *world.Creature) {
			c.Orders.SpellList, c.Mind.Due, c.Mind.Aloof = new(q.draw()), nil, false
		}),

		attack: by(living(creature), func(q cue, c *world.Creature) outcome { return doneIf(engage(q.tx, c, q.target.AsUnit())) }),
		threaten: always(creature, func(q cue, c *world.Creature) {
			if c.InCombat() {
				engage(q.tx, c, q.target.AsUnit())
			}
		}),
		assist:       by(living(creature), help),
		pulse:        always(living(creature), engageAll),
		changeThreat: always(creature, scaleThreat),
		callForHelp: always(living(creature), func(q cue, c *world.Creature) {
			if enemy := q.tx.Object(c.Fight.Victim).AsUnit(); enemy != nil && c.Minion == nil {
				ai.Rally(q.tx, c, enemy, min(q.At.X, widest))
			}
		}),
		flee: by(living(creature), func(q cue, c *world.Creature) outcome { return doneIf(ai.Flee(q.tx, c, q.on(0))) }),
		evade: always(living(eitherCreature), func(q cue, c *world.Creature) {
			if !c.Mind.Evading {
				ai.SendHome(q.tx, c)
			}
		}),
		stop: always(living(unit), func(q cue, u *world.Unit) {
			if c := u.AsCreature(); c != nil && c.InCombat() && c.Minion == nil {
				ai.StandDown(q.tx, c)
				restoreFaction(q.tx, c, untilPeace)
			} else {
				combat.Disengage(q.tx, u)
			}
		}),
		// As in VMaNGOS, it is the source that is hurt.
		hurt:       always(living(unit), func(q cue, u *world.Unit) { combat.Damage(q.tx, u, u, q.health(u)) }),
		invincible: always(creature, func(q cue, c *world.Creature) { c.Orders.LeastHealth = q.health(&c.Unit) }),
		melee:      always(creature, func(q cue, c *world.Creature) { c.Orders.NoMelee = !q.on(0) }),
		chase: always(creature, func(q cue, c *world.Creature) {
			if c.Orders.NoChase, c.Mind.Still = !q.on(0), false; c.Orders.NoChase && c.InCombat() && c.Mind.Errand == nil {
				q.tx.Halt(&c.Unit)
			}
		}),
		temper: always(creature, func(q cue, c *world.Creature) {
			ai.SetTemper(q.tx, c, world.Passive+world.Temper(min(q.Data[0], uint32(world.Aggressive-world.Passive))))
		}),
	}
}

// health returns the cue's amount of health, which may be in per cent of a unit's.
func (q cue) health(u *world.Unit) uint32 {
	if q.on(1) {
		return uint32(uint64(u.Uint(field.UnitMaxHealth)) * uint64(q.Data[0]) / 100)
	}
	return q.Data[0]
}

func castAtTarget(q cue, caster *world.Object) outcome {
	s, flags, victim := q.tx.Content().Spells[q.Data[0]], q.Data[1], q.target.AsUnit()
	if s == nil || q.target == nil {
		return failed
	}
	if c := caster.AsCreature(); c != nil && victim != nil {
		fleeing := q.tx.Now().Before(c.Mind.FleeUntil) && c.Alive()
		return doneIf(!fleeing && repertoire.Cast(q.tx, q.engine.spells, c, victim, s, flags, 0) == packet.CastOK)
	}
	order := spell.Order{Spell: s, Caster: caster.AsUnit(), Target: q.target.GUID, Triggered: flags&content.CastTriggered != 0}
	if order.Caster == nil {
		// A game object casts through a unit.
		order.Caster, order.From, order.Wild, order.Triggered = victim, caster, true, true
	} else if flags&content.CastInterrupting != 0 {
		q.engine.spells.Interrupt(q.tx, order.Caster)
	}
	return doneIf(order.Caster != nil && q.engine.spells.Cast(q.tx, order) == packet.CastOK)
}

// engage has a creature fight a unit, and reports whether it may. The unit may be nil.
func engage(tx *world.Tx, c *world.Creature, enemy *world.Unit) bool {
	may := enemy != nil && c.Alive() && combat.CanAttack(tx, &c.Unit, enemy) && (combat.Hates(tx, c, enemy) || !combat.IsFriend(tx, &c.Unit, enemy))
	if may {
		combat.Engage(tx, enemy, &c.Unit, 0)
	}
	return may
}

func help(q cue, c *world.Creature) outcome {
	const yards = 40
	friend := q.target.AsUnit()
	if friend != nil && len(friend.Fight.Foes) > 0 {
		if enemy := q.tx.Object(cmp.Or(friend.Fight.Victim, friend.Fight.Foes[0].GUID)); c.Reaches(enemy, yards) {
			engage(q.tx, c, enemy.AsUnit())
		}
	}
	return doneIf(friend != nil)
}

// engageAll has a creature in a dungeon fight all the players in it.
func engageAll(q cue, c *world.Creature) {
	if kind := q.tx.Content().Maps[q.tx.MapID()].Kind; kind == content.Dungeon || kind == content.Raid {
		for _, p := range slices.Collect(q.tx.Players()) {
			engage(q.tx, c, &p.Unit)
		}
	}
}

func scaleThreat(q cue, c *world.Creature) {
	const everyone = content.TargetMasterOrSelf // the number after the types that choose a foe
	kind := content.ScriptTarget(q.Data[0])
	chosen := guidOf(q.choose(kind, [2]uint32{}))
	for i := range c.Fight.Foes {
		if foe := &c.Fight.Foes[i]; kind == everyone || foe.GUID == chosen {
			foe.Threat *= max(1+q.At.X/100, 0)
		}
	}
}
