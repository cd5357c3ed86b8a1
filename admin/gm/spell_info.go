package gm

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
)

func (g *GM) spellInfoCommands(r *command.Registry) {
	spec := func(path, summary, arguments string) command.Spec {
		return command.Spec{Path: path, Level: account.GameMaster, Effect: command.Reads, Summary: summary, Example: path + arguments}
	}
	command.Add(r, spec("spell info", "Shows a spell's figures, and what of it the server does not handle.", " 133"), g.spellInfo)
	command.Add(r, spec("spell effects", "Shows a spell's effects.", " 133"), g.spellEffects)
	command.Add(r, spec("spell search", "Lists the spells of a family that have any of some family flags.", " 3 1"), g.spellSearch)
}

// SpellInfo is the result of `spell info`. Times are in milliseconds.
type SpellInfo struct {
	ID         uint32    `json:"id"`
	Name       string    `json:"name"`
	Level      uint32    `json:"level"`
	School     uint8     `json:"school"`
	Family     uint8     `json:"family"`
	Flags      string    `json:"family_flags"`
	Attributes [5]uint32 `json:"attributes"`
	Cost       int32     `json:"cost"`
	CastTime   int32     `json:"cast_time"`
	Cooldown   int32     `json:"cooldown"`
	Duration   int32     `json:"duration"`
	Range      float32   `json:"range"`
	Harmful    bool      `json:"harmful"`
	Unhandled  []string  `json:"unhandled"`
}

// Text implements command.Result.
func (s SpellInfo) Text() string {
	var text lines
	text.add("%d - %s: level %d, school %d, family %d with flags %s, harmful: %t", s.ID, s.Name, s.Level, s.School, s.Family, s.Flags, s.Harmful)
	text.add("Cost %d, cast time %d ms, cooldown %d ms, duration %d ms, range %g yards", s.Cost, s.CastTime, s.Cooldown, s.Duration, s.Range)
	if text.add("Attributes %#x", s.Attributes); len(s.Unhandled) > 0 {
		text.add("Not handled: %s", strings.Join(s.Unhandled, ", "))
	}
	return text.String()
}

func (g *GM) spellInfo(_ context.Context, _ command.Call, p spellNamed) (SpellInfo, error) {
	s, err := g.findSpell(p.Spell)
	if err != nil {
		return SpellInfo{}, err
	}
	return SpellInfo{
		s.ID, spellTitle(s), s.Level, uint8(s.School), uint8(s.Family), "0x" + strconv.FormatUint(s.FamilyFlags, 16),
		[5]uint32{s.Attributes, s.Attributes1, s.Attributes2, s.Attributes3, s.Attributes4},
		s.Cost, s.CastTime, max(s.Cooldown, s.CategoryCooldown), s.Duration, s.Range, s.Harmful(), append([]string{}, g.Spells.Gaps(g.World.Content(), s)...),
	}, nil
}

// SpellEffects is the result of `spell effects`.
type SpellEffects struct {
	Name    string        `json:"name"`
	Effects []SpellEffect `json:"effects"`
}

// SpellEffect is one of a spell's effects, by the numbers of spell_template.
type SpellEffect struct {
	Index   int      `json:"index"`
	Effect  uint32   `json:"effect"`
	Aura    uint8    `json:"aura"`
	Least   int32    `json:"least"`
	Most    int32    `json:"most"`
	Misc    int32    `json:"misc"`
	Trigger uint32   `json:"trigger"`
	Period  int32    `json:"period"`
	Radius  float32  `json:"radius"`
	Targets []uint32 `json:"targets"`
}

// Text implements command.Result.
func (s SpellEffects) Text() string {
	var text lines
	text.add("%s has %d effects.", s.Name, len(s.Effects))
	for _, e := range s.Effects {
		text.add("%d: effect %d, aura %d, amount %d to %d, misc %d, trigger %d, period %d ms, radius %g, targets %v",
			e.Index, e.Effect, e.Aura, e.Least, e.Most, e.Misc, e.Trigger, e.Period, e.Radius, e.Targets)
	}
	return text.String()
}

func (g *GM) spellEffects(_ context.Context, _ command.Call, p spellNamed) (SpellEffects, error) {
	s, err := g.findSpell(p.Spell)
	if err != nil {
		return SpellEffects{}, err
	}
	result := SpellEffects{spellTitle(s), []SpellEffect{}}
	for i, e := range s.Effects {
		if e.Kind != 0 {
			result.Effects = append(result.Effects, SpellEffect{
				i, uint32(e.Kind), uint8(e.Aura), e.Value(), e.BasePoints + max(e.DieSides, e.BaseDice), e.Misc, e.Trigger, e.Period, e.Radius, []uint32{uint32(e.Aim), uint32(e.SecondAim)},
			})
		}
	}
	return result, nil
}

type spellSearch struct {
	Family uint8  `help:"a spellFamilyName, such as 3 for mages"`
	Flags  string `help:"spellFamilyFlags, in hexadecimal"`
	Limit  int    `help:"the most to list" default:"100" range:"1,1000"`
}

// SpellsFound is the result of `spell search`.
type SpellsFound struct {
	Total  int          `json:"total"`
	Spells []SpellFound `json:"spells"`
}

// SpellFound is a line of SpellsFound.
type SpellFound struct {
	ID   uint32 `json:"id"`
	Name string `json:"name"`
}

// Text implements command.Result.
func (f SpellsFound) Text() string {
	var text lines
	for _, s := range f.Spells {
		text.add("%d - %s", s.ID, s.Name)
	}
	text.add("%d of %d spells.", len(f.Spells), f.Total)
	return text.String()
}

func (g *GM) spellSearch(_ context.Context, _ command.Call, p spellSearch) (SpellsFound, error) {
	flags, err := strconv.ParseUint(strings.TrimPrefix(strings.ToLower(p.Flags), "0x"), 16, 64)
	if err != nil {
		return SpellsFound{}, command.Fail(command.BadArgument, "Give the flags in hexadecimal, not %q.", p.Flags)
	}
	spells, found := g.World.Content().Spells, SpellsFound{Spells: []SpellFound{}}
	for _, id := range slices.Sorted(maps.Keys(spells)) {
		if !spells[id].In(content.Family(p.Family), flags) {
			continue
		}
		if found.Total++; found.Total <= p.Limit {
			found.Spells = append(found.Spells, SpellFound{id, spellTitle(spells[id])})
		}
	}
	return found, nil
}
