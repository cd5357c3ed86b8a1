package gm

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
)

func (g *GM) lookupCommands(r *command.Registry) {
	type catalog = *content.Catalog
	for _, kind := range []struct {
		word, plural, example string
		entries               func(catalog) []Match
	}{
		{"area", "zones and areas", "Elwynn", func(c catalog) []Match { return matches(c.Areas, func(a *content.Area) string { return a.Name }) }},
		{"creature", "kinds of creature", "Hogger", func(c catalog) []Match {
			return matches(c.CreatureTemplates, func(t *content.Creature) string { return t.Name })
		}},
		{"event", "game events", "Winter", func(c catalog) []Match { return matches(c.EventNames, itself) }},
		{"faction", "factions", "Stormwind", func(c catalog) []Match {
			return matches(c.FactionsByID, func(f *content.Faction) string { return f.Name })
		}},
		{"item", "kinds of item", "Hearthstone", func(c catalog) []Match {
			return matches(c.ItemTemplates, func(t *content.Item) string { return t.Name })
		}},
		{"itemset", "item sets", "Valor", func(c catalog) []Match { return matches(c.ItemSets, func(s *content.ItemSet) string { return s.Name }) }},
		{"object", "kinds of game object", "Mailbox", func(c catalog) []Match {
			return matches(c.ObjectTemplates, func(t *content.Object) string { return t.Name })
		}},
		{"pool", "spawn pools", "Copper", func(c catalog) []Match { return matches(c.PoolNames, itself) }},
		{"quest", "quests", "Kobold Camp", func(c catalog) []Match {
			return matches(c.QuestsByID, func(q *content.Quest) string { return q.Title })
		}},
		{"skill", "skills", "Mining", func(c catalog) []Match { return matches(c.Skills, func(s *content.Skill) string { return s.Name }) }},
		{"sound", "sounds", "Murloc", func(c catalog) []Match { return matches(c.SoundNames, itself) }},
		{"spell", "spells", "Fireball", func(c catalog) []Match { return matches(c.Spells, spellName) }},
		{"taxinode", "flight points", "Ironforge", func(c catalog) []Match { return matches(c.FlightPointNames, itself) }},
		{"tele", "named places", "Stormwind", places},
	} {
		command.Add(r, command.Spec{Path: "lookup " + kind.word, Level: account.TicketMaster, Effect: command.Reads,
			Summary: "Finds " + kind.plural + " by a part of their names.", Example: "lookup " + kind.word + " " + kind.example},
			func(_ context.Context, _ command.Call, p lookup) (Matches, error) {
				wanted := strings.ToLower(string(p.Name))
				return p.page(slices.DeleteFunc(kind.entries(g.World.Content()), func(m Match) bool {
					return !strings.Contains(strings.ToLower(m.Name), wanted)
				})), nil
			})
	}
	command.Add(r, command.Spec{Path: "lookup creaturemodel", Level: account.TicketMaster, Effect: command.Reads,
		Summary: "Finds the kinds of creature that use a model, given by its id or a part of its file's name.", Example: "lookup creaturemodel murloc"}, g.lookupModel)
}

type lookup struct {
	Name  command.Rest `help:"any part of the name"`
	Limit int          `help:"most to list" default:"100" range:"1,10000" arg:"named"`
}

func (p lookup) page(found []Match) Matches {
	slices.SortFunc(found, func(a, b Match) int { return cmp.Compare(a.ID, b.ID) })
	return Matches{append([]Match{}, found[:min(len(found), p.Limit)]...), len(found)}
}

// Match is one thing that a lookup found.
type Match struct {
	ID   uint32 `json:"id"`
	Name string `json:"name"`
}

// Matches is the result of the commands that search the game data.
type Matches struct {
	Matches []Match `json:"matches"`
	Total   int     `json:"total"`
}

// Text implements command.Result.
func (m Matches) Text() string {
	var text lines
	for _, match := range m.Matches {
		text.add("%d - %s", match.ID, match.Name)
	}
	if m.Total == 0 {
		text.add("Nothing matches.")
	} else if m.Total > len(m.Matches) {
		text.add("These are %d of %d: narrow the search, or add limit=%[2]d.", len(m.Matches), m.Total)
	}
	return text.String()
}

func matches[K uint16 | uint32, T any](table map[K]T, name func(T) string) []Match {
	all := make([]Match, 0, len(table))
	for id, row := range table {
		all = append(all, Match{uint32(id), name(row)})
	}
	return all
}

func itself(name string) string { return name }

func spellName(s *content.Spell) string {
	if s.RankName == "" {
		return s.Name
	}
	return s.Name + ", " + s.RankName
}

func places(c *content.Catalog) (all []Match) {
	for _, t := range c.Teleports {
		all = append(all, Match{t.ID, t.Name})
	}
	return all
}

func (g *GM) lookupModel(_ context.Context, _ command.Call, p lookup) (Matches, error) {
	catalog, wanted := g.World.Content(), strings.ToLower(string(p.Name))
	if !catalog.HasClientData {
		return Matches{}, command.Fail(command.Failed, "Models are listed in the client's data, and DataDir is not set.")
	}
	var found []Match
	for _, t := range catalog.CreatureTemplates {
		for _, look := range t.Looks {
			model, known := catalog.DisplayModel[look.Display]
			if file := catalog.ModelFiles[model]; known && (wanted == strconv.Itoa(int(model)) || strings.Contains(strings.ToLower(file), wanted)) {
				found = append(found, Match{t.ID, fmt.Sprintf("%s: display %d, model %d %s", t.Name, look.Display, model, file)})
				break
			}
		}
	}
	return p.page(found), nil
}
