package gm

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/condition"
	"github.com/castellan-server/castellan/core/rules/loot"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) debugCommands(r *command.Registry) {
	const level, passing = account.TicketMaster, command.ChangesServer
	command.Add(r, selfSpec("debug condition", level, command.Reads, "Tests a row of conditions on you, with your selection as its source.", " 4"), g.debugCondition)
	command.Add(r, selfSpec("debug play cinematic", level, passing, "Plays you a cinematic.", " 81"), g.playCinematic)
	command.Add(r, selfSpec("debug play sound", level, passing, "Plays you a sound, from your selection if you have one.", " 8212"), g.playSound)
	command.Add(r, command.Spec{Path: "debug play music", Level: level, Effect: passing, Summary: "Plays a player some music.", Example: "debug play music 8440 Bob"}, g.playMusic)
	command.Add(r, selfSpec("debug send worldstate", account.Developer, passing, "Tells your client the value of a world state.", " 1581 2"), g.sendWorldState)
	command.Add(r, command.Spec{Path: "debug loottable", Level: account.Developer, Effect: command.Reads, Takes: command.TargetCharacter,
		Summary: "Rolls a loot table many times, and lists how often each item drops. Rows with a condition drop only for a target that meets it.",
		Example: "debug loottable creature 299 1000"}, g.simulateLoot)
}

type debugCondition struct {
	Condition uint32 `help:"a condition_entry"`
}

// ConditionTested is the result of `debug condition`.
type ConditionTested struct {
	Met bool `json:"met"`
}

// Text implements command.Result.
func (c ConditionTested) Text() string {
	if c.Met {
		return "Condition is satisfied."
	}
	return "Condition is not satisfied."
}

func (g *GM) debugCondition(ctx context.Context, call command.Call, p debugCondition) (result ConditionTested, err error) {
	if g.World.Content().ConditionsByID[p.Condition] == nil {
		return result, command.Fail(command.NotFound, "The table conditions has no row %d.", p.Condition)
	}
	err = g.lookAtUnit(ctx, call, func(tx *world.Tx, u *world.Unit) error {
		result.Met = condition.Met(tx, p.Condition, &u.Object, cmp.Or(tx.Object(u.Selection()), &u.Object))
		return nil
	})
	return result, err
}

type playCinematic struct {
	Cinematic uint32 `help:"a row of CinematicSequences.dbc"`
}

func (g *GM) playCinematic(ctx context.Context, call command.Call, p playCinematic) (Done, error) {
	if known := g.World.Content().Cinematics; !slices.Contains(known, p.Cinematic) {
		return Done{}, command.Fail(command.NotFound, "There is no cinematic %d. There are: %v", p.Cinematic, known)
	}
	return g.doToPlayer(ctx, call, func(_ *world.Tx, player *world.Player) (outcome, error) {
		player.Send(&packet.TriggerCinematic{Sequence: p.Cinematic})
		return did("is shown cinematic %d", p.Cinematic), nil
	})
}

type soundNamed struct {
	Sound uint32 `help:"an entry of sound_entries" link:"sound"`
}

// play sends a player the packet of a sound that exists.
func (g *GM) play(ctx context.Context, call command.Call, sound uint32, as func(*world.Player) packet.Packet) (Done, error) {
	name, known := g.World.Content().SoundNames[sound]
	if !known {
		return Done{}, command.Fail(command.NotFound, "There is no sound %d. Search with: lookup sound PART", sound)
	}
	return g.doToPlayer(ctx, call, func(_ *world.Tx, player *world.Player) (outcome, error) {
		player.Send(as(player))
		return did("hears %s", name), nil
	})
}

func (g *GM) playSound(ctx context.Context, call command.Call, p soundNamed) (Done, error) {
	return g.play(ctx, call, p.Sound, func(player *world.Player) packet.Packet {
		if from := player.Selection(); from != 0 {
			return &packet.PlayObjectSound{Sound: p.Sound, Object: from}
		}
		return &packet.PlaySound{Sound: p.Sound}
	})
}

type playMusic struct {
	soundNamed
	subject
}

func (g *GM) playMusic(ctx context.Context, call command.Call, p playMusic) (Done, error) {
	return g.play(ctx, aimedAt(call, p.Character), p.Sound, func(*world.Player) packet.Packet { return &packet.PlayMusic{Sound: p.Sound} })
}

type sendWorldState struct {
	State uint32 `help:"its number"`
	Value int32  `help:"its value"`
}

func (g *GM) sendWorldState(ctx context.Context, call command.Call, p sendWorldState) (Done, error) {
	return g.doToPlayer(ctx, call, func(_ *world.Tx, player *world.Player) (outcome, error) {
		player.Send(&packet.UpdateWorldState{State: packet.WorldState{ID: p.State, Value: p.Value}})
		return did("is told that world state %d is %d", p.State, p.Value), nil
	})
}

type simulateLoot struct {
	Table string `help:"which template; enchant rolls the random properties of an item" enum:"creature,gameobject,item,reference,fishing,mail,pickpocketing,skinning,disenchant,enchant"`
	Entry uint32 `help:"its entry"`
	Rolls int    `help:"how often" default:"10000" range:"1,100000"`
	Item  uint32 `help:"the only item to report" arg:"optional" link:"item"`
	listLimit
}

// LootOdds is the result of `debug loottable`.
type LootOdds struct {
	Rolls int        `json:"rolls"`
	Total int        `json:"total"`
	Drops []DropOdds `json:"drops"`
}

// DropOdds is how often an item, or a random property, came up.
type DropOdds struct {
	Entry   uint32  `json:"entry"`
	Name    string  `json:"name"`
	Percent float64 `json:"percent"`
}

// Text implements command.Result.
func (l LootOdds) Text() string {
	var text lines
	text.add("Kinds of drop in %d rolls: %s.", l.Rolls, shownOf(len(l.Drops), l.Total))
	for _, d := range l.Drops {
		text.add("%d - %s: %.2f%%", d.Entry, d.Name, d.Percent)
	}
	return text.String()
}

func (g *GM) simulateLoot(ctx context.Context, call command.Call, p simulateLoot) (LootOdds, error) {
	const batch = 500 // rolls in one job, so that a map is not held up
	c := g.World.Content()
	table := map[string]map[uint32]*content.LootTable{
		"creature": c.CreatureLoot, "gameobject": c.ObjectLoot, "item": c.ItemLoot, "reference": c.SharedLoot, "fishing": c.FishingLoot,
		"mail": c.MailLoot, "pickpocketing": c.PocketLoot, "skinning": c.SkinningLoot, "disenchant": c.DisenchantLoot,
	}[p.Table][p.Entry]
	var properties []content.PropertyChance
	if template := c.ItemTemplates[p.Entry]; template != nil && p.Table == "enchant" {
		properties = c.PropertyChances[template.RandomProperty]
	}
	if table == nil && properties == nil {
		return LootOdds{}, command.Fail(command.NotFound, "There is no %s table %d.", p.Table, p.Entry)
	}
	counts := make(map[uint32]int)
	for left := p.Rolls; left > 0; left -= batch {
		roll := func(tx *world.Tx, player *world.Player) error { //nolint:unparam // the form that Call and Inspect take
			for range min(left, batch) {
				if table == nil {
					counts[world.Pick(tx, properties, func(c content.PropertyChance) float64 { return float64(c.Chance) }).Property]++
				}
				for _, dropped := range loot.Sample(tx, player, table) {
					counts[dropped.ID]++
				}
			}
			return nil
		}
		var err error
		if h := g.Characters.Playing(call.Target.Character.GUID); h != nil {
			err = h.Call(roll)
		} else if call.Target.Kind != 0 {
			err = g.Characters.Inspect(ctx, call.Target.Character.GUID, roll)
		} else {
			err = g.World.Offstage().Call(func(tx *world.Tx) error { return roll(tx, nil) })
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return LootOdds{}, err
		}
	}
	if p.Item != 0 {
		counts = map[uint32]int{p.Item: counts[p.Item]}
	}
	odds := LootOdds{p.Rolls, len(counts), []DropOdds{}}
	for _, entry := range slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })[:min(len(counts), p.Limit)] {
		name := "random property"
		if table != nil {
			name = valueOr(c.ItemTemplates[entry], content.Item{}).Name
		}
		odds.Drops = append(odds.Drops, DropOdds{entry, name, 100 * float64(counts[entry]) / float64(p.Rolls)})
	}
	return odds, nil
}
