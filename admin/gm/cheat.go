package gm

import (
	"context"
	"fmt"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/world"
)

// cheat is a rule that can be lifted for a player. It is one of its Cheats, or else one of its unit flags.
type cheat struct {
	word, name, summary string
	cheat               world.Cheats
	unitFlag            uint32
	tell                func(*world.Tx, *world.Player, bool) // tells the client, if the flags alone do not
}

var cheats = []cheat{
	{word: "fly", name: "Flying", summary: "fly, until it jumps", cheat: world.CheatFly, tell: move.Fly},
	{word: "fixedz", name: "Fixed height", summary: "stay at its height wherever it walks", cheat: world.CheatFixedZ, tell: move.FixHeight},
	{word: "god", name: "God mode", summary: "survive any damage", cheat: world.CheatGod},
	{word: "cooldown", name: "No cooldowns", summary: "cast without cooldowns", cheat: world.CheatNoCooldown},
	{word: "casttime", name: "No cast time", summary: "cast instantly", cheat: world.CheatNoCastTime},
	{word: "powercost", name: "No power costs", summary: "cast without mana, rage or energy", cheat: world.CheatNoPowerCost},
	{word: "debuffs", name: "Debuff immunity", summary: "shrug off harmful auras", cheat: world.CheatDebuffImmunity},
	{word: "criticals", name: "Always crit", summary: "always strike critically", cheat: world.CheatAlwaysCrit},
	{word: "castchecks", name: "No cast checks", summary: "cast whatever a spell requires", cheat: world.CheatNoCastChecks},
	{word: "procs", name: "Always proc", summary: "trigger every effect that has a chance to", cheat: world.CheatAlwaysProc},
	{word: "triggerpass", name: "Area trigger pass", summary: "pass portals whatever they require", cheat: world.CheatTriggerPass},
	{word: "ignoretriggers", name: "Ignoring area triggers", summary: "walk through area triggers to no effect", cheat: world.CheatIgnoreTriggers},
	{word: "immunepc", name: "Immunity to players", summary: "be safe from players", unitFlag: world.UnitImmuneToPlayers},
	{word: "immunenpc", name: "Immunity to creatures", summary: "be safe from creatures", unitFlag: world.UnitImmuneToNPCs},
	{word: "untargetable", name: "Being untargetable", summary: "be impossible to select or attack", unitFlag: world.UnitNotSelectable},
	{word: "waterwalk", name: "Water walking", summary: "walk on water", cheat: world.CheatWaterWalk, tell: func(tx *world.Tx, p *world.Player, on bool) {
		move.SetMode(tx, &p.Unit, move.WaterWalking, on)
	}},
	{word: "wallclimb", name: "Wall climbing", summary: "climb any slope", unitFlag: world.UnitClimbsWalls},
}

func (c cheat) isOn(p *world.Player) bool {
	return p.Cheats.Has(c.cheat) || p.Has(field.UnitFlags, c.unitFlag)
}

func (g *GM) cheatCommands(r *command.Registry) {
	for _, c := range cheats {
		command.Add(r, command.Spec{Path: "cheat " + c.word, Level: account.GameMaster, Effect: command.ChangesServer,
			Summary: "Lets a player " + c.summary + ".", Example: "cheat " + c.word + " on Bob"},
			func(_ context.Context, _ command.Call, p setCheat) (Switched, error) { return g.setCheat(c, p) })
	}
	command.Add(r, command.Spec{Path: "cheat status", Level: account.GameMaster, Effect: command.Reads,
		Summary: "Lists the cheats that are on for a player. They last until it logs out.", Example: "cheat status Bob"}, g.cheatStatus)
}

type setCheat struct {
	onOrOff
	subject
}

func (g *GM) setCheat(c cheat, p setCheat) (Switched, error) {
	result := Switched{Character: p.Character, What: c.name, On: bool(p.State)}
	err := g.inGame(p.Character, func(tx *world.Tx, player *world.Player) error {
		result.changes = changed(c.name, command.Switch(c.isOn(player)), p.State)
		player.Cheats = player.Cheats.With(c.cheat, result.On)
		if player.SetFlags(field.UnitFlags, c.unitFlag, result.On); c.tell != nil {
			c.tell(tx, player, result.On)
		}
		return nil
	})
	return result, err
}

// CheatStatus is the result of `cheat status`.
type CheatStatus struct {
	Character command.Character `json:"character"`
	Cheats    []string          `json:"cheats"` // the words that switch them
}

// Text implements command.Result.
func (s CheatStatus) Text() string {
	if len(s.Cheats) == 0 {
		return fmt.Sprintf("No cheats are on for %s.", s.Character.Name)
	}
	return fmt.Sprintf("Cheats on for %s: %s", s.Character.Name, strings.Join(s.Cheats, ", "))
}

func (g *GM) cheatStatus(_ context.Context, _ command.Call, p subject) (CheatStatus, error) {
	status := CheatStatus{p.Character, []string{}}
	err := g.inGame(p.Character, func(_ *world.Tx, player *world.Player) error {
		for _, c := range cheats {
			if c.isOn(player) {
				status.Cheats = append(status.Cheats, c.word)
			}
		}
		return nil
	})
	return status, err
}
