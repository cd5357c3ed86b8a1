package gm

import (
	"context"
	"fmt"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/rules/taxi"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) modifyCommands(r *command.Registry) {
	g.modifyPoolCommands(r)
	g.modifyFigureCommands(r)
	g.modifyFieldCommands(r)
	g.modifySpeedCommands(r)
	g.modifyLookCommands(r)
}

type setPool struct {
	Amount uint32 `help:"points" range:"0,10000000"`
	Limit  uint32 `help:"the most that it can have, until logout or reset stats; at least the points" arg:"optional" range:"0,10000000"`
}

func (g *GM) modifyPoolCommands(r *command.Registry) {
	for _, pool := range []struct {
		word, name string
		at         field.Index
		scale      uint32
	}{
		{"hp", "health", field.UnitHealth, 1}, {"mana", "mana", field.UnitPower + field.Index(content.Mana), 1},
		{"rage", "rage", field.UnitPower + field.Index(content.Rage), 10}, {"energy", "energy", field.UnitPower + field.Index(content.Energy), 1},
	} {
		command.Add(r, unitSpec("modify "+pool.word, account.GameMaster, command.ChangesServer, "Sets a unit's "+pool.name+".", " 50 100"),
			func(ctx context.Context, call command.Call, p setPool) (Done, error) {
				return g.doTo(ctx, call, func(tx *world.Tx, u *world.Unit) (outcome, error) {
					if !u.Alive() || pool.at == field.UnitHealth && p.Amount == 0 {
						return outcome{}, command.Fail(command.Conflict, "That is for the living; use die and revive.")
					}
					before, limit := u.Uint(pool.at)/pool.scale, max(p.Limit, p.Amount)
					most, effect := pool.at+field.UnitMaxHealth-field.UnitHealth, content.Effect{Aura: content.AuraPower, Misc: int32(pool.at - field.UnitPower)}
					if pool.at == field.UnitHealth {
						effect = content.Effect{Aura: content.AuraHealth}
					}
					g.Spells.Steer(tx, u, pool.word, effect, float32(limit*pool.scale), func(u *world.Unit) float32 { return float32(u.Uint(most)) })
					if u.Uint(most) == 0 && limit > 0 {
						return outcome{}, command.Fail(command.Conflict, "%s is of a class that has no %s.", u.DisplayName(), pool.name)
					}
					u.SetUint(pool.at, min(p.Amount*pool.scale, u.Uint(most)))
					return replaced(pool.name, before, fmt.Sprint(u.Uint(pool.at)/pool.scale, "/", u.Uint(most)/pool.scale)), nil
				})
			})
	}
}

type setFigure struct {
	Value float32 `help:"the new value" range:"0,1000000"`
}

// figure is one that a boon can set.
type figure struct {
	word, name string
	effect     content.Effect
	read       func(*world.Unit) float32
}

func figures() []figure {
	whole := func(i field.Index) func(*world.Unit) float32 {
		return func(u *world.Unit) float32 { return float32(u.Int(i)) }
	}
	// A creature's chances are not among its fields.
	chance := func(i field.Index, kind content.AuraKind) func(*world.Unit) float32 {
		return func(u *world.Unit) float32 {
			if u.AsPlayer() == nil {
				return combat.CreatureChance + u.Auras.Sum(kind)
			}
			return u.Float(i)
		}
	}
	const magic = 0x7E
	all := []figure{
		{"ap", "attack power", content.Effect{Aura: content.AuraAttackPower}, func(u *world.Unit) float32 { return stats.AttackPower(u, world.MainHand) }},
		{"rangeap", "ranged attack power", content.Effect{Aura: content.AuraRangedAttackPower}, func(u *world.Unit) float32 { return stats.AttackPower(u, world.RangedHand) }},
		{"spellpower", "spell power", content.Effect{Aura: content.AuraDamageDone, Misc: magic}, func(u *world.Unit) float32 { return stats.SpellPower(u, content.Arcane) }},
		{"spellcrit", "chance of a critical spell", content.Effect{Aura: content.AuraSpellCrit}, func(u *world.Unit) float32 { return stats.SpellCrit(u, content.Arcane) }},
		{"crit", "chance of a critical blow", content.Effect{Aura: content.AuraCrit}, chance(field.PlayerCritPercentage, content.AuraCrit)},
		{"rangecrit", "chance of a critical shot", content.Effect{Aura: content.AuraCrit}, chance(field.PlayerRangedCritPercentage, content.AuraCrit)},
		{"block", "chance to block", content.Effect{Aura: content.AuraBlock}, chance(field.PlayerBlockPercentage, content.AuraBlock)},
		{"dodge", "chance to dodge", content.Effect{Aura: content.AuraDodge}, chance(field.PlayerDodgePercentage, content.AuraDodge)},
		{"parry", "chance to parry", content.Effect{Aura: content.AuraParry}, chance(field.PlayerParryPercentage, content.AuraParry)},
	}
	for stat, name := range [...]string{"strength", "agility", "stamina", "intellect", "spirit"} {
		all = append(all, figure{name, name, content.Effect{Aura: content.AuraStat, Misc: int32(stat)}, whole(field.UnitStats + field.Index(stat))})
	}
	for school, word := range [...]string{"armor", "holy", "fire", "nature", "frost", "shadow", "arcane"} {
		name := word + " resistance"
		if school == 0 {
			name = "armour"
		}
		all = append(all, figure{word, name, content.Effect{Aura: content.AuraResistance, Misc: 1 << school}, whole(field.UnitResistances + field.Index(school))})
	}
	return all
}

func (g *GM) modifyFigureCommands(r *command.Registry) {
	for _, f := range figures() {
		summary := "Sets a unit's " + f.name + " with a hidden aura, which lasts until logout or `reset stats`."
		command.Add(r, unitSpec("modify "+f.word, account.BasicAdmin, command.ChangesServer, summary, " 50"), func(ctx context.Context, call command.Call, p setFigure) (Done, error) {
			return g.doTo(ctx, call, func(tx *world.Tx, u *world.Unit) (outcome, error) {
				before := f.read(u)
				g.Spells.Steer(tx, u, f.word, f.effect, p.Value, f.read)
				return replaced(f.name, before, f.read(u)), nil
			})
		})
	}
}

func (g *GM) modifyFieldCommands(r *command.Registry) {
	for _, f := range []struct {
		word, name string
		at         field.Index
		real       bool
	}{
		{"mainspeed", "milliseconds between swings", field.UnitBaseAttackTime, false}, {"offspeed", "milliseconds between off-hand swings", field.UnitBaseAttackTime + 1, false},
		{"rangespeed", "milliseconds between shots", field.UnitRangedAttackTime, false}, {"castspeed", "factor on cast times", field.UnitModCastSpeed, true},
		{"combreach", "reach in yards", field.UnitCombatReach, true}, {"boundrad", "radius in yards", field.UnitBoundingRadius, true},
	} {
		summary := "Sets a unit's " + f.name + ", until that is next worked out."
		command.Add(r, unitSpec("modify "+f.word, account.BasicAdmin, command.ChangesServer, summary, " 2"), func(ctx context.Context, call command.Call, p setFigure) (Done, error) {
			return g.doTo(ctx, call, func(_ *world.Tx, u *world.Unit) (outcome, error) {
				var before any = u.Uint(f.at)
				if f.real {
					before = u.Float(f.at)
					u.SetFloat(f.at, p.Value)
				} else {
					u.SetUint(f.at, uint32(p.Value))
				}
				return replaced(f.name, before, p.Value), nil
			})
		})
	}
}

func (g *GM) modifySpeedCommands(r *command.Registry) {
	for _, s := range []struct {
		word, what string
		kinds      []packet.SpeedType
	}{
		{"swim", "swims", []packet.SpeedType{packet.SpeedSwim}}, {"bwalk", "runs backwards", []packet.SpeedType{packet.SpeedRunBack}},
		{"aspeed", "walks, runs and swims", []packet.SpeedType{packet.SpeedWalk, packet.SpeedRun, packet.SpeedSwim}},
	} {
		summary := "Sets how fast a player " + s.what + ", until it logs out or an aura changes its speed."
		command.Add(r, unitSpec("modify "+s.word, account.TicketMaster, command.ChangesServer, summary, " 2"), func(ctx context.Context, call command.Call, p modifySpeed) (Done, error) {
			return g.doToPlayer(ctx, call, func(_ *world.Tx, player *world.Player) (outcome, error) {
				for _, kind := range s.kinds {
					move.SetSpeed(player, kind, p.Rate)
				}
				return did("%s at %g times the usual speed", s.what, p.Rate), nil
			})
		})
	}
	fly := characterSpec("modify fly", account.TicketMaster, "Sets how fast the rest of a player's flight goes.", " 2")
	fly.Effect = command.ChangesServer
	command.Add(r, fly, func(ctx context.Context, call command.Call, p modifySpeed) (Done, error) {
		who := call.Target.Character
		if err := call.OutranksOrIs(ctx, who.Account); err != nil {
			return Done{}, err
		}
		return Done{Name: who.Name, Outcome: fmt.Sprintf("flies at %g times the usual speed", p.Rate)}, g.inGame(who, func(tx *world.Tx, player *world.Player) error {
			if !taxi.Hasten(tx, player, p.Rate) {
				return command.Fail(command.Conflict, "%s is not on a flight.", who.Name)
			}
			return nil
		})
	})
	command.Add(r, unitSpec("modify drunk", account.TicketMaster, command.ChangesServer, "Sets how drunk a player is.", " 50"), func(ctx context.Context, call command.Call, p setDrunk) (Done, error) {
		return g.doToPlayer(ctx, call, func(tx *world.Tx, player *world.Player) (outcome, error) {
			spell.SetDrunk(tx, player, uint8(uint32(p.Percent)*0xFF/100))
			return did("is %d%% drunk", p.Percent), nil
		})
	})
}

type setDrunk struct {
	Percent uint8 `help:"from 0, sober, to 100" range:"0,100"`
}
