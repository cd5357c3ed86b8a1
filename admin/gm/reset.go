package gm

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/progress"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/rules/talent"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) resetCommands(r *command.Registry) {
	for _, reset := range []struct {
		word, summary string
		level         account.Level
		job           func(*world.Tx, *world.Player) outcome
	}{
		{"level", "Puts a character back at the level where new ones start.", account.Developer, func(tx *world.Tx, p *world.Player) outcome {
			defer progress.SetLevel(tx, p, tx.Settings().StartPlayerLevel)
			return replaced("level", p.Level(), tx.Settings().StartPlayerLevel)
		}},
		{"spells", "Takes all of a character's spells but those that it began with.", account.Developer, resetSpells},
		{"talents", "Gives a character its talent points back, for nothing.", account.GameMaster, resetTalents},
		{"stats", "Works a character's figures out anew, without what `modify` has set.", account.Developer, func(tx *world.Tx, p *world.Player) outcome {
			g.Spells.Unsteer(tx, &p.Unit)
			return did("has its own figures")
		}},
		{"items", "Destroys all that a character wears and carries. Its bank and its money stay.", account.Administrator, func(tx *world.Tx, p *world.Player) outcome {
			return did("loses %d stacks", item.Strip(tx, p))
		}},
	} {
		command.Add(r, command.Spec{Path: "reset " + reset.word, Level: reset.level, Effect: command.ChangesCharacters, Summary: reset.summary, Example: "reset " + reset.word + " Bob"},
			func(ctx context.Context, call command.Call, p subject) (Done, error) {
				return g.doToCharacter(ctx, call, p.Character, func(tx *world.Tx, player *world.Player) (outcome, error) { return reset.job(tx, player), nil })
			})
	}
	command.Add(r, command.Spec{Path: "reset all", Level: account.Administrator, Effect: command.ChangesCharacters,
		Summary: "Resets the spells or the talents of every character: at once if it is playing, or else when it next logs in.", Example: "reset all talents"}, g.resetAll)
	command.Add(r, characterSpec("modify rep", account.BasicAdmin, "Sets a character's standing with a faction.", " 72 honored 500"), g.modifyReputation)
	command.Add(r, unitSpec("modify tp", account.BasicAdmin, command.ChangesServer, "Sets a player's free talent points, until it next learns something.", " 10"),
		func(ctx context.Context, call command.Call, p setNumber) (Done, error) {
			return g.doToPlayer(ctx, call, func(_ *world.Tx, player *world.Player) (outcome, error) {
				defer player.SetUint(field.PlayerTalentPoints, p.Value)
				return replaced("talent points", player.Uint(field.PlayerTalentPoints), p.Value), nil
			})
		})
	command.Add(r, unitSpec("modify xprate", account.Player, command.ChangesServer,
		"Sets a player's own rate of experience, until it logs out. Players may set only their own, within Rate.XP.Personal.Min and .Max.", " 1"), g.modifyXPRate)
}

func resetSpells(tx *world.Tx, p *world.Player) outcome {
	return did("forgets %d spells", skill.StartOver(tx, p))
}

func resetTalents(tx *world.Tx, p *world.Player) outcome {
	return did("gets %d talent points back", talent.Reset(tx, p))
}

type resetAll struct {
	What string `help:"spells or talents"`
}

func (g *GM) resetAll(ctx context.Context, _ command.Call, p resetAll) (command.Message, error) {
	flag, job := uint32(world.AtLoginResetTalents), resetTalents
	if p.What == "spells" {
		flag, job = world.AtLoginResetSpells, resetSpells
	} else if p.What != "talents" {
		return command.Message{}, command.Fail(command.BadArgument, "Give spells or talents, in full, not %q.", p.What)
	}
	count, err := g.Characters.MarkAll(ctx, flag, func(tx *world.Tx, player *world.Player) {
		job(tx, player)
		player.Inform("Your " + p.What + " have been reset.")
	})
	return command.Message{Message: fmt.Sprintf("The %s of %d characters are reset.", p.What, count)}, err
}

type setReputation struct {
	Faction  uint32 `help:"a row of Faction.dbc" link:"faction"`
	Standing string `help:"points, or a rank from hated to exalted"`
	Extra    int32  `help:"points beyond the start of the rank" arg:"optional" range:"0,36000"`
}

func (g *GM) modifyReputation(ctx context.Context, call command.Call, p setReputation) (Done, error) {
	faction := g.World.Content().FactionsByID[p.Faction]
	if !faction.HasReputation() {
		return Done{}, command.Fail(command.NotFound, "There is no faction %d that keeps a reputation. Search with: lookup faction PART", p.Faction)
	}
	points, err := strconv.ParseInt(p.Standing, 10, 32)
	for rank := reputation.Hated; err != nil && rank <= reputation.Exalted; rank++ {
		if strings.HasPrefix(strings.ToLower(rank.String()), strings.ToLower(p.Standing)) {
			points, err = int64(rank.Floor()+p.Extra), nil
		}
	}
	if err != nil {
		return Done{}, command.Fail(command.BadArgument, "Give points or a rank from hated to exalted, not %q.", p.Standing)
	}
	return g.doToCharacter(ctx, call, call.Target.Character, func(_ *world.Tx, player *world.Player) (outcome, error) {
		before := reputation.Standing(player, faction)
		reputation.Set(player, faction, points)
		return replaced("standing with "+faction.Name, before, reputation.Standing(player, faction)), nil
	})
}

type setXPRate struct {
	Rate float32 `help:"a multiple of the usual experience" range:"0,1000"`
}

func (g *GM) modifyXPRate(ctx context.Context, call command.Call, p setXPRate) (Done, error) {
	least, most := g.Settings.Current().LeastPersonalXP, g.Settings.Current().MostPersonalXP
	if staff := call.Level >= account.GameMaster; !staff && call.Target.Character.GUID != call.Self.GUID {
		return Done{}, command.Fail(command.Denied, "You can set only your own rate; select nobody else.")
	} else if p.Rate < least || p.Rate > most && !staff {
		return Done{}, command.Fail(command.BadArgument, "Give a rate from %g to %g, not %g.", least, most, p.Rate)
	}
	return g.doToPlayer(ctx, call, func(_ *world.Tx, player *world.Player) (outcome, error) {
		before := player.XPRate
		player.XPRate = p.Rate
		return replaced("an experience rate of", before, p.Rate), nil
	})
}
