package gm

import (
	"cmp"
	"context"
	"fmt"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) skillCommands(r *command.Registry) {
	command.Add(r, characterSpec("setskill", account.GameMaster, "Sets a skill that a character has.", " 43 3 5"), g.setSkill)
	command.Add(r, characterSpec("maxskill", account.GameMaster, "Raises a character's skills to their limits, but for professions and riding.", ""),
		func(ctx context.Context, call command.Call, _ command.None) (Done, error) {
			return g.doToCharacter(ctx, call, call.Target.Character, func(tx *world.Tx, p *world.Player) (outcome, error) {
				raised := skill.Maximise(tx, p)
				stats.Recompute(tx, p)
				return did("has %d skills raised", raised), nil
			})
		})
	command.Add(r, command.Spec{Path: "removeriding", Level: account.GameMaster, Effect: command.ChangesCharacters,
		Summary: "Takes a kind of riding from a character.", Example: "removeriding Bob apprentice"}, g.removeRiding)
}

type setSkill struct {
	Skill uint16 `help:"a row of SkillLine.dbc" link:"skill"`
	Value uint16 `help:"points" range:"1,32767"`
	Limit uint16 `help:"the most that it can reach; as it was if left out" arg:"optional" range:"0,32767"`
}

func (g *GM) setSkill(ctx context.Context, call command.Call, p setSkill) (Done, error) {
	line := g.World.Content().Skills[p.Skill]
	if line == nil {
		return Done{}, command.Fail(command.NotFound, "There is no skill %d. Search with: lookup skill PART", p.Skill)
	}
	return g.doToCharacter(ctx, call, call.Target.Character, func(tx *world.Tx, player *world.Player) (outcome, error) {
		before := player.Skill(p.Skill)
		after := world.Skill{ID: p.Skill, Step: before.Step, Value: p.Value, Max: cmp.Or(p.Limit, before.Max)}
		if before.Value == 0 {
			return outcome{}, command.Fail(command.Conflict, "%s does not have %s. Teach it the skill's spell first, with learn.", player.Name, line.Name)
		} else if after.Value > after.Max {
			return outcome{}, command.Fail(command.BadArgument, "%d is above the limit of %d. Give a higher limit after it.", after.Value, after.Max)
		}
		skill.Set(tx, player, after)
		stats.Recompute(tx, player)
		return replaced(line.Name, fmt.Sprint(before.Value, "/", before.Max), fmt.Sprint(after.Value, "/", after.Max)), nil
	})
}

type removeRiding struct {
	subject
	Kind string `help:"a rank, or an animal from before patch 1.12" enum:"75,150,apprentice,journeyman,horse,kodo,ram,raptor,tiger,wolf"`
}

func (g *GM) removeRiding(ctx context.Context, call command.Call, p removeRiding) (Done, error) {
	id := map[string]uint32{
		"75": 33388, "apprentice": 33388, "150": 33391, "journeyman": 33391, "horse": 824, "kodo": 18995, "ram": 826, "raptor": 10861, "tiger": 828, "wolf": 825,
	}[p.Kind]
	return g.doToCharacter(ctx, call, p.Character, func(tx *world.Tx, player *world.Player) (outcome, error) {
		if !player.Knows(id) {
			return outcome{}, command.Fail(command.NotFound, "%s does not have the riding %s.", player.Name, p.Kind)
		}
		skill.Forget(tx, player, id)
		return did("forgets %s", spellTitle(tx.Content().Spells[id])), nil
	})
}
