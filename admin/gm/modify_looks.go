package gm

import (
	"cmp"
	"context"
	"math"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/world"
)

type setNumber struct {
	Value uint32 `help:"the new value"`
}

type setStyle struct {
	Style uint8 `help:"its number, from 0"`
}

type setScale struct {
	Scale float32 `help:"a multiple of the model's size" range:"0.1,100"`
}

type setGender struct {
	Gender string `help:"male or female"`
}

type factionAndFlags struct {
	Faction  uint32 `help:"a row of FactionTemplate.dbc; leave it out to see the unit's" arg:"optional" link:"faction"`
	Flags    int64  `help:"unit flags" default:"-1" range:"-1,4294967295"`
	Services int64  `help:"NPC flags" default:"-1" range:"-1,4294967295"`
	Dynamic  int64  `help:"dynamic flags" default:"-1" range:"-1,4294967295"`
}

func (g *GM) modifyLookCommands(r *command.Registry) {
	const level, passing = account.GameMaster, command.ChangesServer
	number := func(word, example, summary string, set func(*world.Tx, *world.Unit, uint32) (outcome, error)) {
		command.Add(r, unitSpec("modify "+word, level, passing, summary, " "+example), func(ctx context.Context, call command.Call, p setNumber) (Done, error) {
			return g.doTo(ctx, call, func(tx *world.Tx, u *world.Unit) (outcome, error) { return set(tx, u, p.Value) })
		})
	}
	number("emotestate", "1", "Has a unit keep up an emote, or none for 0.", func(_ *world.Tx, u *world.Unit, emote uint32) (outcome, error) {
		defer u.SetUint(field.UnitNPCEmoteState, emote)
		return replaced("emote", u.Uint(field.UnitNPCEmoteState), emote), nil
	})
	number("morph", "4", "Gives a unit another model, until an aura changes its looks.", func(tx *world.Tx, u *world.Unit, id uint32) (outcome, error) {
		before := u.Uint(field.UnitDisplayID)
		err := checkDisplay(tx.Content(), id)
		if err == nil {
			u.Wear(tx.Content().Display(id), 0)
		}
		return replaced("display", before, id), err
	})
	number("mount", "4", "Seats a unit on a model, or on none for 0. Its speed stays the same.", func(tx *world.Tx, u *world.Unit, id uint32) (outcome, error) {
		if err := checkDisplay(tx.Content(), id); id != 0 && err != nil {
			return outcome{}, err
		}
		defer u.SetUint(field.UnitMountDisplayID, id)
		return replaced("mount", u.Uint(field.UnitMountDisplayID), id), nil
	})
	number("exhaustion", "1", "Shows a player as rested (0), out of play time (1) or tired (2).", setExhaustion)
	command.Add(r, unitSpec("modify scale", level, passing, "Sets a unit's size, until an aura changes its looks.", " 2"), func(ctx context.Context, call command.Call, p setScale) (Done, error) {
		return g.doTo(ctx, call, func(tx *world.Tx, u *world.Unit) (outcome, error) {
			defer u.Wear(tx.Content().Display(u.Uint(field.UnitDisplayID)), p.Scale)
			return replaced("scale", u.Float(field.ObjectScale), p.Scale), nil
		})
	})
	command.Add(r, unitSpec("modify faction", level, passing, "Shows or sets a unit's faction and flags, until it logs out or respawns.", " 35"), g.modifyFaction)
	command.Add(r, unitSpec("modify gender", level, passing, "Gives a player the model of a gender, until it logs out.", " female"), g.modifyGender)
	for _, style := range []struct {
		word, name string
		at         world.ByteField
	}{
		{"hairstyle", "hair style", world.ByteHairStyle}, {"haircolor", "hair colour", world.ByteHairColor},
		{"skincolor", "skin colour", world.ByteSkin}, {"accessories", "facial feature", world.ByteFacialHair},
	} {
		command.Add(r, characterSpec("modify "+style.word, account.BasicAdmin, "Sets a character's "+style.name+".", " 1"), func(ctx context.Context, call command.Call, p setStyle) (Done, error) {
			return g.doToCharacter(ctx, call, call.Target.Character, func(_ *world.Tx, player *world.Player) (outcome, error) {
				defer player.SetByte(style.at, p.Style)
				return replaced(style.name, player.Byte(style.at), p.Style), nil
			})
		})
	}
}

func setExhaustion(_ *world.Tx, u *world.Unit, state uint32) (outcome, error) {
	const tired, outOfTime = 0x1000, 0x2000
	if u.AsPlayer() == nil || state > 2 {
		return outcome{}, command.Fail(command.BadArgument, "Give 0, 1 or 2, for a player.")
	}
	u.SetFlags(field.PlayerFlags, outOfTime, state == 1)
	u.SetFlags(field.PlayerFlags, tired, state == 2)
	return did("has exhaustion %d", state), nil
}

func (g *GM) modifyFaction(ctx context.Context, call command.Call, p factionAndFlags) (Done, error) {
	if p.Faction != 0 && g.World.Content().FactionTemplates[p.Faction] == nil {
		return Done{}, command.Fail(command.NotFound, "There is no faction template %d.", p.Faction)
	}
	return g.doTo(ctx, call, func(_ *world.Tx, u *world.Unit) (outcome, error) {
		before := u.Uint(field.UnitFactionTemplate)
		u.SetUint(field.UnitFactionTemplate, cmp.Or(p.Faction, before))
		for at, value := range map[field.Index]int64{field.UnitFlags: p.Flags, field.UnitNPCFlags: p.Services, field.UnitDynamicFlags: p.Dynamic} {
			if value >= 0 {
				u.SetUint(at, uint32(value))
			}
		}
		now := did("has faction %d, flags %#x, NPC flags %#x and dynamic flags %#x",
			u.Uint(field.UnitFactionTemplate), u.Uint(field.UnitFlags), u.Uint(field.UnitNPCFlags), u.Uint(field.UnitDynamicFlags))
		now.changes = changed("faction", before, u.Uint(field.UnitFactionTemplate))
		return now, nil
	})
}

func (g *GM) modifyGender(ctx context.Context, call command.Call, p setGender) (Done, error) {
	gender, word := content.Male, strings.ToLower(p.Gender)
	switch {
	case abbreviates(word, "female"):
		gender, word = content.Female, "female"
	case abbreviates(word, "male"):
		word = "male"
	default:
		return Done{}, command.Fail(command.BadArgument, "Give male or female, not %q.", p.Gender)
	}
	return g.doToPlayer(ctx, call, func(tx *world.Tx, player *world.Player) (outcome, error) {
		display := player.Race.Info().Display[gender]
		player.SetByte(world.ByteGender, uint8(gender))
		player.SetByte(world.BytePlayerGender, uint8(gender))
		player.SetUint(field.UnitNativeDisplayID, display)
		player.Wear(tx.Content().Display(display), 0)
		return did("looks %s", word), nil
	})
}

func checkDisplay(catalog *content.Catalog, id uint32) error {
	if id > math.MaxUint16 {
		return command.Fail(command.NotFound, "There is no display %d.", id)
	}
	return displayID{uint16(id)}.check(catalog)
}
