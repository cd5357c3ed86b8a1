package gm

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

// The spells that VMaNGOS's commands of these names use.
const freezeSpell, possessSpell, stuckSpell = 9454, 530, 7355

func (g *GM) unitControlCommands(r *command.Registry) {
	const level, passing, stored = account.GameMaster, command.ChangesServer, command.ChangesCharacters
	command.Add(r, unitSpec("freeze", account.TicketMaster, stored, "Holds a unit still until `unfreeze`, also after it logs out.", ""),
		func(ctx context.Context, call command.Call, _ command.None) (Done, error) {
			return g.aura(ctx, call, giveAura{spellNamed: spellNamed{freezeSpell}})
		})
	command.Add(r, unitSpec("unfreeze", account.TicketMaster, stored, "Lets a frozen unit go.", ""), g.unfreeze)
	command.Add(r, unitSpec("fear", level, passing, "Makes a unit run in fear.", " 10"), g.fear)
	command.Add(r, unitSpec("knockback", level, passing, "Throws a unit away from you or, from outside the game, backwards.", " 10 10"), g.knockBack)
	command.Add(r, unitSpec("demorph", level, passing, "Gives a unit its own model back.", ""), g.demorph)
	command.Add(r, unitSpec("replenish", level, stored, "Fills a unit's health and mana.", ""), g.setPools(true))
	command.Add(r, unitSpec("deplenish", level, stored, "Leaves a unit one point of health and no power.", ""), g.setPools(false))
	command.Add(r, selfSpec("charge", level, passing, "Has you rush at a unit.", " creature:79970"), g.charge)
	command.Add(r, selfSpec("possess", level, passing, "Has you take control of a creature.", " creature:79970"), g.possess)
	command.Add(r, selfSpec("mount", level, passing, "Seats you on a creature's model, at twice the usual speed.", " creature:79970"), g.mount)
	command.Add(r, selfSpec("dismount", account.Player, stored, "Gets you off your mount.", ""), g.dismount)
	command.Add(r, selfSpec("hover", account.TicketMaster, passing, "Has you float above the ground, or not.", " 1"), g.hover)
	command.Add(r, selfSpec("aoedamage", level, passing, "Hurts all that you could attack around you.", " 20 10"), g.damageAround)
	command.Add(r, placedSpec("cometome", level, passing, "Has a creature run to where you stand.", " 79970"), g.comeToMe)
	command.Add(r, command.Spec{Path: "combatstop", Level: level, Effect: passing, Summary: "Takes a player out of combat.", Example: "combatstop Bob"}, g.combatStop)
	command.Add(r, command.Spec{Path: "namedie", Level: level, Effect: stored, Summary: "Kills a character. Its equipment takes no wear.", Example: "namedie Bob"},
		func(ctx context.Context, call command.Call, p subject) (HealthSet, error) {
			return g.die(ctx, aimedAt(call, p.Character), struct{}{})
		})
	command.Add(r, command.Spec{Path: "nameaura", Level: account.BasicAdmin, Effect: stored, Summary: "Puts a spell's auras on a character, with no cast.", Example: "nameaura 1459 Bob 60"},
		func(ctx context.Context, call command.Call, p nameAura) (Done, error) {
			return g.aura(ctx, aimedAt(call, p.Character), giveAura{p.spellNamed, p.Seconds})
		})
}

type nameAura struct {
	spellNamed
	subject
	Seconds uint32 `help:"how long it lasts; the spell's own time if left out" arg:"optional" range:"0,2000000"`
}

func (g *GM) unfreeze(ctx context.Context, call command.Call, _ command.None) (Done, error) {
	return g.doForGood(ctx, call, func(tx *world.Tx, u *world.Unit) (outcome, error) {
		if g.Spells.RemoveSpell(tx, u, freezeSpell) == 0 {
			return outcome{}, command.Fail(command.Conflict, "%s is not frozen.", u.DisplayName())
		}
		return did("can move again"), nil
	})
}

type fear struct {
	Seconds uint32 `help:"how long" default:"10" range:"1,2000000"`
}

func (g *GM) fear(ctx context.Context, call command.Call, p fear) (Done, error) {
	spells := g.World.Content().Spells
	for _, id := range slices.Sorted(maps.Keys(spells)) {
		if s := spells[id]; s.Effects[0].Aura == content.AuraFear && s.Effects[1].Kind == 0 && !s.Is(content.SpellPassive) {
			return g.doTo(ctx, call, func(tx *world.Tx, u *world.Unit) (outcome, error) { return g.giveAura(tx, call, u, s, p.Seconds) })
		}
	}
	return Done{}, command.Fail(command.NotFound, "spell_template has no spell that only causes fear.")
}

type knockBack struct {
	Horizontal float32 `help:"yards a second along the ground" default:"10" range:"-500,500"`
	Vertical   float32 `help:"yards a second upwards" default:"10" range:"0,500"`
}

func (g *GM) knockBack(ctx context.Context, call command.Call, p knockBack) (Done, error) {
	return g.doTo(ctx, call, func(tx *world.Tx, u *world.Unit) (outcome, error) {
		bearing := u.Position().O + math.Pi
		if from := gmOr(tx, call, u); from != u {
			bearing = from.Position().Bearing(u.Position())
		}
		if p.Horizontal < 0 {
			bearing, p.Horizontal = bearing+math.Pi, -p.Horizontal
		}
		if !g.Spells.Throw(tx, u, bearing, p.Horizontal, p.Vertical) {
			return outcome{}, command.Fail(command.Conflict, "%s is rooted, or has no room to land.", u.DisplayName())
		}
		return did("is thrown"), nil
	})
}

func (g *GM) demorph(ctx context.Context, call command.Call, _ command.None) (Done, error) {
	return g.doTo(ctx, call, func(tx *world.Tx, u *world.Unit) (outcome, error) {
		before, own, scale := u.Uint(field.UnitDisplayID), u.Uint(field.UnitNativeDisplayID), float32(0)
		if p := u.AsPlayer(); p != nil {
			scale = p.Race.Info().Scale[p.Gender]
		} else if c := u.AsCreature(); c != nil {
			spawn.SetDisplay(tx, c, own)
			return replaced("display", before, own), nil
		}
		u.Wear(tx.Content().Display(own), scale)
		return replaced("display", before, own), nil
	})
}

func (g *GM) setPools(full bool) func(context.Context, command.Call, command.None) (Done, error) {
	return func(ctx context.Context, call command.Call, _ command.None) (Done, error) {
		return g.doForGood(ctx, call, func(_ *world.Tx, u *world.Unit) (outcome, error) {
			if !u.Alive() {
				return outcome{}, command.Fail(command.Conflict, "%s is dead.", u.DisplayName())
			}
			before := u.Uint(field.UnitHealth)
			if full {
				u.SetHealth(math.MaxUint32)
				u.SetUint(field.UnitPower, u.Uint(field.UnitMaxPower))
			} else {
				u.SetHealth(1)
				u.SetUint(field.UnitPower+field.Index(u.Byte(world.BytePowerType)), 0)
			}
			return replaced("health", before, u.Uint(field.UnitHealth)), nil
		})
	}
}

func (g *GM) charge(ctx context.Context, call command.Call, p second) (Done, error) {
	return g.doBetween(ctx, call, p, func(tx *world.Tx, player *world.Player, u *world.Unit) (outcome, error) {
		if !spell.Rush(tx, &player.Unit, u, tx.Sight()) {
			return outcome{}, command.Fail(command.Conflict, "There is no way to %s.", u.DisplayName())
		}
		return did("charges at %s", u.DisplayName()), nil
	})
}

func (g *GM) possess(ctx context.Context, call command.Call, p second) (Done, error) {
	const anyLevel = 255
	s, err := g.findSpell(possessSpell)
	if err != nil {
		return Done{}, err
	}
	return g.doBetween(ctx, call, p, func(tx *world.Tx, player *world.Player, u *world.Unit) (outcome, error) {
		if u.AsCreature() == nil {
			return outcome{}, command.Fail(command.BadArgument, "Only a creature can be possessed.")
		}
		if refusal := g.Spells.Trigger(tx, &player.Unit, u, s.ID, anyLevel); refusal != packet.CastOK || u.Master() != &player.Unit {
			return outcome{}, command.Fail(command.Conflict, "%s can't possess %s: %v.", player.Name, u.DisplayName(), cmp.Or(refusal, packet.CastCantBeCharmed))
		}
		return did("controls %s", u.DisplayName()), nil
	})
}

func (g *GM) mount(ctx context.Context, call command.Call, p second) (Done, error) {
	return g.doBetween(ctx, call, p, func(_ *world.Tx, player *world.Player, u *world.Unit) (outcome, error) {
		if u.AsCreature() == nil {
			return outcome{}, command.Fail(command.BadArgument, "Only a creature can be ridden.")
		}
		player.SetUint(field.UnitMountDisplayID, u.Uint(field.UnitDisplayID))
		move.SetSpeed(player, packet.SpeedRun, 2)
		return did("rides %s", u.DisplayName()), nil
	})
}

func (g *GM) dismount(ctx context.Context, call command.Call, _ command.None) (Done, error) {
	return g.doForGood(ctx, call, func(tx *world.Tx, u *world.Unit) (outcome, error) {
		if u.Uint(field.UnitMountDisplayID) == 0 && !u.Auras.Has(content.AuraMounted) {
			return outcome{}, command.Fail(command.Conflict, "%s is not mounted.", u.DisplayName())
		}
		g.Spells.RemoveKind(tx, u, content.AuraMounted)
		u.SetUint(field.UnitMountDisplayID, 0)
		g.Spells.Refresh(tx, u, spell.Speeds)
		return did("is on foot"), nil
	})
}

type hover struct {
	State command.Switch `help:"1 or on, 0 or off" default:"on"`
}

func (g *GM) hover(ctx context.Context, call command.Call, p hover) (Done, error) {
	return g.doTo(ctx, call, func(tx *world.Tx, u *world.Unit) (outcome, error) {
		move.SetMode(tx, u, move.Hovering, bool(p.State))
		return did("has hovering %s", p.State), nil
	})
}

type damageAround struct {
	Amount uint32  `help:"points of health" default:"1000" range:"1,2147483647"`
	Yards  float32 `help:"how far" default:"10" range:"1,500"`
}

func (g *GM) damageAround(ctx context.Context, call command.Call, p damageAround) (Done, error) {
	return g.doTo(ctx, call, func(tx *world.Tx, u *world.Unit) (outcome, error) {
		hurt := 0
		for _, o := range slices.Collect(tx.ObjectsNear(u.Position(), p.Yards)) {
			if victim := o.AsUnit(); victim != nil && victim != u && victim.InWorld() && victim.Alive() && combat.CanAttack(tx, u, victim) {
				combat.Damage(tx, u, victim, p.Amount)
				hurt++
			}
		}
		return did("hurts %d units", hurt), nil
	})
}

func (g *GM) comeToMe(ctx context.Context, call command.Call, p creatureGUID) (SpawnChanged, error) {
	id, at, err := g.creatureAndPlace(ctx, call, p.Creature)
	if err != nil {
		return SpawnChanged{}, err
	}
	return g.act(ctx, call, id, func(tx *world.Tx, o *world.Object) (outcome, error) {
		if tx.MapID() != at.Map || !o.Position().Near(at.Position, world.LongestWalk) || !o.AsUnit().Alive() {
			return outcome{}, command.Fail(command.Conflict, "It is dead, or too far off to run there; `npc move` puts it anywhere on its map.")
		}
		ai.Dispatch(tx, o.AsCreature(), world.Errand{To: at.Position, Running: true})
		return did("is on its way"), nil
	})
}

func (g *GM) combatStop(ctx context.Context, call command.Call, p subject) (Done, error) {
	return g.doTo(ctx, aimedAt(call, p.Character), func(tx *world.Tx, u *world.Unit) (outcome, error) {
		foes := len(u.Fight.Foes)
		g.Spells.StopAttacking(tx, u)
		combat.Disengage(tx, u)
		return did("is out of combat with %d foes", foes), nil
	})
}
