package gm

import (
	"context"
	"fmt"
	"math"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/death"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/progress"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) combatCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "server corpses", Level: account.Administrator, Effect: command.ChangesCharacters,
		Summary: "Removes the corpses of absent characters that have lain for three days.", Example: "server corpses"},
		func(ctx context.Context, _ command.Call, _ command.None) (command.Message, error) {
			count, err := death.ClearOld(ctx, g.CharacterDB, g.Clock.Now())
			return command.Say("Corpses removed: %d.", count), err
		})
	command.Add(r, command.Spec{Path: "die", Level: account.GameMaster, Effect: command.ChangesCharacters, Takes: command.TargetUnit, NeedsTarget: true,
		Summary: "Kills a creature or a player. The player's equipment takes no wear.", Example: "on Bob die"}, g.die)
	command.Add(r, command.Spec{Path: "damage", Level: account.GameMaster, Effect: command.ChangesCharacters, Takes: command.TargetUnit, NeedsTarget: true,
		Summary: "Takes health from a creature or a player, whatever its armour.", Example: "on Bob damage 10"}, g.damage)
	command.Add(r, command.Spec{Path: "revive", Level: account.GameMaster, Effect: command.ChangesCharacters,
		Summary: "Brings a dead character back to life where it is, with half its health.", Example: "revive Bob"}, g.revive)
	command.Add(r, command.Spec{Path: "levelup", Level: account.GameMaster, Effect: command.ChangesCharacters,
		Summary: "Raises a character by some levels or, for a negative number, lowers it.", Example: "levelup Bob 2"}, g.levelUp)
	command.Add(r, command.Spec{Path: "modify speed", Level: account.TicketMaster, Effect: command.ChangesServer, Takes: command.TargetCharacter, NeedsTarget: true,
		Summary: "Sets how fast a player runs, until it logs out or dies.", Example: "on Bob modify speed 2"}, g.modifySpeed)
}

// HealthSet is the result of the commands that hurt, kill and revive.
type HealthSet struct {
	Name   string `json:"name"`
	Before uint32 `json:"health_before"`
	Health uint32 `json:"health"`
}

// Text implements command.Result.
func (h HealthSet) Text() string {
	if h.Health == 0 {
		return h.Name + " is dead."
	}
	return fmt.Sprintf("%s has %d health.", h.Name, h.Health)
}

// Changes implements command.Changer.
func (h HealthSet) Changes() []command.Change {
	return []command.Change{{What: "health", Before: fmt.Sprint(h.Before), After: fmt.Sprint(h.Health)}}
}

// hurt has a GM who stands by deal the blow, so that a creature's loot is the GM's.
func (g *GM) hurt(ctx context.Context, call command.Call, blow func(tx *world.Tx, attacker, victim *world.Unit)) (result HealthSet, err error) {
	_, err = g.doForGood(ctx, call, func(tx *world.Tx, victim *world.Unit) (outcome, error) {
		if !victim.Alive() {
			return outcome{}, command.Fail(command.Conflict, "%s is already dead.", victim.DisplayName())
		}
		attacker := victim
		if self := tx.Object(packet.PlayerGUID(call.Self.GUID)).AsPlayer(); self != nil && (victim.AsCreature() != nil || self.Duelling(victim.AsPlayer()) || self.Battle.Match != 0) {
			attacker = &self.Unit
		}
		result = HealthSet{Name: victim.DisplayName(), Before: victim.Uint(field.UnitHealth)}
		blow(tx, attacker, victim)
		result.Health = victim.Uint(field.UnitHealth)
		return outcome{}, nil
	})
	return result, err
}

func (g *GM) die(ctx context.Context, call command.Call, _ struct{}) (HealthSet, error) {
	return g.hurt(ctx, call, func(tx *world.Tx, attacker, victim *world.Unit) {
		// Some creatures survive any damage.
		if combat.Damage(tx, attacker, victim, math.MaxUint32); victim.Alive() {
			combat.Kill(tx, attacker, victim)
		}
	})
}

type damage struct {
	Amount uint32 `help:"points of health" range:"1,2147483647"`
}

func (g *GM) damage(ctx context.Context, call command.Call, p damage) (HealthSet, error) {
	return g.hurt(ctx, call, func(tx *world.Tx, attacker, victim *world.Unit) { combat.Damage(tx, attacker, victim, p.Amount) })
}

type revive struct {
	Character command.Character `help:"whom to revive" arg:"target"`
}

func (g *GM) revive(ctx context.Context, _ command.Call, p revive) (result HealthSet, err error) {
	err = g.Characters.Change(ctx, p.Character.GUID, func(tx *world.Tx, player *world.Player) error {
		if player.Alive() {
			return command.Fail(command.Conflict, "%s is not dead.", player.Name)
		}
		death.Revive(tx, player)
		result = HealthSet{Name: player.Name, Health: player.Uint(field.UnitHealth)}
		return nil
	})
	return result, err
}

type levelUp struct {
	subject
	Levels int16 `help:"how many" default:"1" range:"-254,254"`
}

func (g *GM) levelUp(ctx context.Context, _ command.Call, p levelUp) (CharacterLevelSet, error) {
	result := CharacterLevelSet{Character: p.Character}
	err := g.Characters.Change(ctx, p.Character.GUID, func(tx *world.Tx, player *world.Player) error {
		result.Before, result.Level = player.Level(), uint8(min(max(int16(player.Level())+p.Levels, 1), math.MaxUint8))
		progress.SetLevel(tx, player, result.Level)
		return nil
	})
	return result, err
}

type modifySpeed struct {
	Rate float32 `help:"a multiple of the usual speed" range:"0.1,100"`
}

// SpeedSet is the result of `modify speed`.
type SpeedSet struct {
	Character command.Character `json:"character"`
	Rate      float32           `json:"rate"`
}

// Text implements command.Result.
func (s SpeedSet) Text() string {
	return fmt.Sprintf("%s runs at %g times the usual speed.", s.Character.Name, s.Rate)
}

func (g *GM) modifySpeed(ctx context.Context, call command.Call, p modifySpeed) (SpeedSet, error) {
	return SpeedSet{call.Target.Character, p.Rate}, g.withUnit(ctx, call, func(_ *world.Tx, u *world.Unit) error {
		move.SetSpeed(u.AsPlayer(), packet.SpeedRun, p.Rate)
		return nil
	})
}
