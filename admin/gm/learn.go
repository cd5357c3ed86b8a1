package gm

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/rules/talent"
	"github.com/castellan-server/castellan/core/rules/taxi"
	"github.com/castellan-server/castellan/core/world"
)

// A course picks some spells for a player.
type course func(*content.Catalog, *world.Player) []*content.Spell

// staffSpells are the tools that the client has for GMs.
var staffSpells = []uint32{
	5, 265, 456, 1302, 1509, 1908, 2763, 2765, 6147, 7482, 8295, 8358, 9454, 10073, 11821, 18139, 18389, 18390, 19901, 20114, 20115,
	23965, 24341, 25059, 26666, 27254, 27255, 27258, 27261, 29313, 30879, 31366,
}

func characterSpec(path string, level account.Level, summary, arguments string) command.Spec {
	return command.Spec{
		Path: path, Level: level, Effect: command.ChangesCharacters, Takes: command.TargetCharacter, NeedsTarget: true, Summary: summary, Example: "on Bob " + path + arguments,
	}
}

func (g *GM) learnCommands(r *command.Registry) {
	staff := matching(func(_ *content.Catalog, _ *world.Player, s *content.Spell) bool {
		return slices.Contains(staffSpells, s.ID)
	})
	for _, c := range []struct {
		word, what string
		level      account.Level
		course     course
	}{
		{"all", "every spell that another spell teaches, but for talents", account.Administrator, matching(isTaught)},
		{"all_gm", "the client's spells for GMs", account.GameMaster, staff},
		{"all_default", "the spells that its race and class begin with", account.TicketMaster, startingSpells},
		{"all_lang", "every language", account.Moderator, matching(func(_ *content.Catalog, _ *world.Player, s *content.Spell) bool {
			return s.Effects[0].Kind == content.EffectLanguage && len(s.Abilities) > 0
		})},
		{"all_myspells", "all the spells of its class, but for talents", account.Developer, matching(isClassSpell)},
		{"all_mytalents", "the top rank of each talent of its class", account.Developer, matching(isTopTalent)},
		{"all_myclass", "all the spells and talents of its class", account.Developer, func(catalog *content.Catalog, p *world.Player) []*content.Spell {
			return append(matching(isTopTalent)(catalog, p), matching(isClassSpell)(catalog, p)...)
		}},
		{"all_items", "all that the books and recipes which it could use teach", account.GameMaster, nil},
	} {
		spec := characterSpec("learn "+c.word, c.level, "Teaches a character "+c.what+".", "")
		spec.OnSelf = c.word != "all" && c.word != "all_default"
		command.Add(r, spec, func(ctx context.Context, call command.Call, _ struct{}) (Done, error) {
			return g.teach(ctx, call, func(tx *world.Tx, p *world.Player) []*content.Spell {
				if c.course == nil {
					return fromBooks(tx, p)
				}
				return c.course(tx.Content(), p)
			})
		})
	}
	command.Add(r, characterSpec("learn", account.Developer, "Teaches a character a spell.", " 133 all"), g.learn)
	command.Add(r, characterSpec("learn all_trainer", account.GameMaster, "Teaches a character all that its class's trainers do, or all of one list.", ""), g.learnFromTrainers)
	command.Add(r, characterSpec("learn all_mytaxis", account.TicketMaster, "Shows a character every flight point of its side.", ""), g.learnFlights)
	command.Add(r, characterSpec("unlearn", account.GameMaster, "Takes a spell and its higher ranks from a character.", " 133 all"), g.unlearn)
	command.Add(r, characterSpec("unlearn all_gm", account.GameMaster, "Takes the client's spells for GMs from a character.", ""),
		func(ctx context.Context, call command.Call, _ struct{}) (Done, error) {
			return g.unteach(ctx, call, staff)
		})
	for word, learn := range map[string]bool{"learn": true, "unlearn": false} {
		verb := map[bool]string{true: "Gives a character", false: "Takes from a character"}[learn]
		command.Add(r, characterSpec(word+" all_crafts", account.GameMaster, verb+" every profession, with all its recipes.", ""),
			func(ctx context.Context, call command.Call, _ struct{}) (Done, error) {
				return g.changeCrafts(ctx, call, "", learn)
			})
		command.Add(r, characterSpec(word+" all_recipes", account.GameMaster, verb+" a profession, with all its recipes.", " tailoring"),
			func(ctx context.Context, call command.Call, p craftNamed) (Done, error) {
				return g.changeCrafts(ctx, call, string(p.Profession), learn)
			})
	}
}

func matching(test func(*content.Catalog, *world.Player, *content.Spell) bool) course {
	return func(catalog *content.Catalog, p *world.Player) (found []*content.Spell) {
		for _, s := range catalog.Spells {
			if test(catalog, p, s) {
				found = append(found, s)
			}
		}
		return found
	}
}

func isTaught(_ *content.Catalog, _ *world.Player, s *content.Spell) bool {
	return len(s.Abilities) > 0 && s.Talent == nil && !s.Is(content.SpellPassive, content.SpellHidden) && s.Level > 0
}

func isClassSpell(catalog *content.Catalog, p *world.Player, s *content.Spell) bool {
	first := catalog.Spells[s.Root()]
	return s.Level > 0 && s.Family == p.Class.Family() && len(s.Abilities) > 0 && skill.Open(catalog, p, s) && (first == nil || first.Talent == nil)
}

func isTopTalent(_ *content.Catalog, p *world.Player, s *content.Spell) bool {
	t := s.Talent
	return t != nil && p.Class.In(t.Classes) && (t.Ranks[len(t.Ranks)-1] == s.ID || t.Ranks[slices.Index(t.Ranks[:], s.ID)+1] == 0)
}

func startingSpells(catalog *content.Catalog, p *world.Player) (spells []*content.Spell) {
	for _, id := range catalog.Starts[p.Breed()].Spells {
		if s := catalog.Spells[id]; s != nil {
			spells = append(spells, s)
		}
	}
	return spells
}

func fromBooks(tx *world.Tx, p *world.Player) (spells []*content.Spell) {
	for _, book := range tx.Content().ItemTemplates {
		teaching := tx.Content().Spells[book.Spells[0].Spell]
		if teaching == nil || teaching.Effects[0].Kind != content.EffectLearnSpell || teaching.Effects[0].Aims(content.AimPet) || item.Usable(tx, p, book) != packet.InventoryOK {
			continue
		}
		if s := tx.Content().Spells[teaching.Effects[0].Trigger]; s != nil && skill.Open(tx.Content(), p, s) {
			spells = append(spells, s)
		}
	}
	return spells
}

func (g *GM) teach(ctx context.Context, call command.Call, pick func(*world.Tx, *world.Player) []*content.Spell) (Done, error) {
	return g.doToCharacter(ctx, call, call.Target.Character, func(tx *world.Tx, p *world.Player) (outcome, error) {
		const rule = "only an administrator's character, in the game and of level 10, can have more talents than points"
		spells := pick(tx, p)
		if len(spells) <= 1 || !talent.Overspends(tx, p, spells) {
			return did("learns %d spells", skill.LearnAll(tx, p, spells)), nil
		}
		if spells = slices.DeleteFunc(spells, func(s *content.Spell) bool { return s.Talent != nil }); len(spells) == 0 {
			return outcome{}, command.Fail(command.Conflict, "%s would lose them at once: %s.", p.Name, rule)
		}
		return did("learns %d spells, and no talents: %s", skill.LearnAll(tx, p, spells), rule), nil
	})
}

func (g *GM) unteach(ctx context.Context, call command.Call, pick course) (Done, error) {
	return g.doToCharacter(ctx, call, call.Target.Character, func(tx *world.Tx, p *world.Player) (outcome, error) {
		return did("forgets %d spells", forget(tx, p, pick(tx.Content(), p))), nil
	})
}

func forget(tx *world.Tx, p *world.Player, spells []*content.Spell) int {
	had, ids := len(p.Spells), make([]uint32, len(spells))
	for i, s := range spells {
		ids[i] = s.ID
	}
	slices.Sort(ids)
	skill.Forget(tx, p, ids...)
	return had - len(p.Spells)
}

// allWord is the word "all", or nothing.
type allWord bool

func (w *allWord) UnmarshalText(text []byte) error {
	if *w = allWord(strings.EqualFold(string(text), "all")); !*w {
		return errors.New(`must be "all" or left out`)
	}
	return nil
}

type spellAndRanks struct {
	spellNamed
	Ranks allWord `help:"the word all takes in every rank" arg:"optional"`
}

func (p spellAndRanks) ranksOf(s *content.Spell) course {
	return matching(func(_ *content.Catalog, _ *world.Player, other *content.Spell) bool {
		return other == s || bool(p.Ranks) && other.Root() == s.Root()
	})
}

func (g *GM) learn(ctx context.Context, call command.Call, p spellAndRanks) (Done, error) {
	s, err := g.findSpell(p.Spell)
	if err != nil {
		return Done{}, err
	}
	return g.doToCharacter(ctx, call, call.Target.Character, func(tx *world.Tx, player *world.Player) (outcome, error) {
		if skill.LearnAll(tx, player, p.ranksOf(s)(tx.Content(), player)) == 0 {
			return outcome{}, command.Fail(command.Conflict, "%s already knows %s.", player.Name, spellTitle(s))
		}
		return did("learns %s", spellTitle(s)), nil
	})
}

func (g *GM) unlearn(ctx context.Context, call command.Call, p spellAndRanks) (Done, error) {
	s, err := g.findSpell(p.Spell)
	if err != nil {
		return Done{}, err
	}
	return g.doToCharacter(ctx, call, call.Target.Character, func(tx *world.Tx, player *world.Player) (outcome, error) {
		if forget(tx, player, p.ranksOf(s)(tx.Content(), player)) == 0 {
			return outcome{}, command.Fail(command.Conflict, "%s does not know %s.", player.Name, spellTitle(s))
		}
		return did("forgets %s", spellTitle(s)), nil
	})
}

type trainerList struct {
	List uint32 `help:"an entry of npc_trainer_template" arg:"optional"`
}

func (g *GM) learnFromTrainers(ctx context.Context, call command.Call, p trainerList) (Done, error) {
	return g.teach(ctx, call, func(tx *world.Tx, player *world.Player) []*content.Spell {
		return skill.Lessons(tx.Content(), player, func(trainer *content.Creature) bool {
			return p.List == 0 && trainer.TrainerKind == content.ClassTrainer || p.List != 0 && trainer.LessonList == p.List
		})
	})
}

func (g *GM) learnFlights(ctx context.Context, call command.Call, _ struct{}) (Done, error) {
	return g.doToCharacter(ctx, call, call.Target.Character, func(tx *world.Tx, p *world.Player) (outcome, error) {
		return did("finds %d flight points", taxi.RevealAll(tx, p)), nil
	})
}

type craftNamed struct {
	Profession command.Rest `help:"part of its name"`
}

func (g *GM) changeCrafts(ctx context.Context, call command.Call, part string, learn bool) (Done, error) {
	catalog := g.World.Content()
	crafts := slices.DeleteFunc(skill.Crafts(catalog), func(line *content.Skill) bool {
		return !strings.Contains(strings.ToLower(line.Name), strings.ToLower(part))
	})
	if len(crafts) == 0 {
		return Done{}, command.Fail(command.NotFound, "No profession has %q in its name.", part)
	}
	if part != "" {
		crafts = crafts[:1]
	}
	return g.doToCharacter(ctx, call, call.Target.Character, func(tx *world.Tx, p *world.Player) (outcome, error) {
		var count int
		for _, line := range crafts {
			if !learn {
				count += forget(tx, p, skill.Recipes(catalog, line))
				continue
			}
			count += skill.LearnAll(tx, p, skill.Recipes(catalog, line))
			mastered := p.Skill(line.ID)
			mastered.Value = mastered.Max
			skill.Set(tx, p, mastered)
		}
		return did("%s %d spells", map[bool]string{true: "learns", false: "forgets"}[learn], count), nil
	})
}
