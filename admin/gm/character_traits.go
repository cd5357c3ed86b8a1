package gm

import (
	"cmp"
	"context"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/race"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) characterTraitCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "character reputation", Level: account.TicketMaster, Effect: command.Reads,
		Summary: "Lists a character's standing with each faction.", Example: "character reputation Bob"}, g.characterReputation)
	command.Add(r, characterSpec("character race", account.BasicAdmin,
		"Changes a character's race, with its spells, mounts and reputations and, if its side changes, its items, quests and home. It is disconnected first.", " 3"), g.characterRace)
	command.Add(r, characterSpec("character skin", account.BasicAdmin, "Gives a character the looks of another of its race. For another gender it is disconnected first.", " Alice"), g.characterSkin)
}

// ReputationList is the result of `character reputation`.
type ReputationList struct {
	Character command.Character `json:"character"`
	Factions  []FactionStanding `json:"factions"`
}

// FactionStanding is a character's reputation with a faction.
type FactionStanding struct {
	ID       uint32 `json:"id"`
	Name     string `json:"name"`
	Rank     string `json:"rank"`
	Standing int32  `json:"standing"`
	Visible  bool   `json:"visible"`
	AtWar    bool   `json:"at_war"`
}

// Text implements command.Result.
func (l ReputationList) Text() string {
	var text lines
	text.add("%s has a standing with %d factions.", l.Character.Name, len(l.Factions))
	for _, f := range l.Factions {
		text.add("%d - %s: %s (%d)%s%s", f.ID, f.Name, f.Rank, f.Standing, map[bool]string{false: ", not shown"}[f.Visible], map[bool]string{true: ", at war"}[f.AtWar])
	}
	return text.String()
}

func (g *GM) characterReputation(ctx context.Context, _ command.Call, p anyone) (ReputationList, error) {
	list := ReputationList{p.Character, []FactionStanding{}}
	err := g.Characters.Inspect(ctx, p.Character.GUID, func(_ *world.Tx, player *world.Player) error {
		for _, slot := range player.Reputation {
			if f := slot.Faction; f != nil {
				points := reputation.Standing(player, f)
				list.Factions = append(list.Factions, FactionStanding{
					f.ID, f.Name, reputation.RankOf(points).String(), points, slot.Flags&packet.FactionVisible != 0, slot.Flags&packet.FactionAtWar != 0,
				})
			}
		}
		return nil
	})
	return list, err
}

// remake is doToCharacter for a change to the target's identity, which a character can't have while it is playing.
// If allowed passes, the character is disconnected.
func (g *GM) remake(ctx context.Context, call command.Call, allowed func(*world.Tx, *world.Player) error, job func(*world.Tx, *world.Player) outcome) (Done, error) {
	who := call.Target.Character
	if err := cmp.Or(call.OutranksOrIs(ctx, who.Account), g.Characters.Inspect(ctx, who.GUID, allowed)); err != nil {
		return Done{}, err
	}
	if h := g.Characters.Playing(who.GUID); h != nil && who.GUID == call.Self.GUID {
		return Done{}, command.Fail(command.Conflict, "That can't be done to the character that you are playing. Do it from another, or over RA.")
	} else if h != nil {
		if err := g.Sessions.Kick(ctx, who.Account); err != nil {
			return Done{}, err
		}
	}
	done, err := g.doToCharacter(ctx, call, who, func(tx *world.Tx, p *world.Player) (outcome, error) {
		if p.Playing() {
			return outcome{}, command.Fail(command.Conflict, "%s has logged in again; try once more.", p.Name)
		}
		if err := allowed(tx, p); err != nil {
			return outcome{}, err
		}
		return job(tx, p), nil
	})
	if err == nil {
		g.Chat.Announce(packet.Encode(&packet.InvalidatePlayer{Player: packet.PlayerGUID(who.GUID)}))
	}
	return done, err
}

type characterRace struct {
	Race content.Race `help:"1 human, 2 orc, 3 dwarf, 4 night elf, 5 undead, 6 tauren, 7 gnome, 8 troll" range:"1,8"`
}

func (g *GM) characterRace(ctx context.Context, call command.Call, p characterRace) (Done, error) {
	inGuild := g.Guilds.Of(call.Target.Character.GUID) != nil
	return g.remake(ctx, call, func(tx *world.Tx, player *world.Player) error {
		switch {
		case player.Race == p.Race:
			return command.Fail(command.Conflict, "%s has that race already.", player.Name)
		case tx.Content().Starts[content.Breed{Race: p.Race, Class: player.Class}] == nil:
			return command.Fail(command.BadArgument, "There is no %s %s.", p.Race, player.Class)
		case inGuild && player.Race.Team() != p.Race.Team() && !tx.Settings().TwoSideGuilds:
			return command.Fail(command.Conflict, "%s would be in a guild of the other side. First run: guild uninvite %[1]s", player.Name)
		}
		return nil
	}, func(tx *world.Tx, player *world.Player) outcome {
		defer race.Change(tx, player, p.Race)
		return replaced("race", player.Race, p.Race)
	})
}

type characterSkin struct {
	Model command.Character `help:"whose looks to take"`
}

func (g *GM) characterSkin(ctx context.Context, call command.Call, p characterSkin) (Done, error) {
	features := [...]world.ByteField{world.ByteSkin, world.ByteFace, world.ByteHairStyle, world.ByteHairColor, world.ByteFacialHair}
	var (
		model world.Identity
		looks [len(features)]uint8
	)
	err := g.Characters.Inspect(ctx, p.Model.GUID, func(_ *world.Tx, player *world.Player) error {
		for i, at := range features {
			model, looks[i] = player.Identity, player.Byte(at)
		}
		return nil
	})
	own, unknown := g.Characters.Get(ctx, call.Target.Character.GUID)
	if err = cmp.Or(err, unknown); err != nil {
		return Done{}, err
	}
	if own.Race != model.Race {
		return Done{}, command.Fail(command.Conflict, "%s is of another race, whose looks the client could not draw on %s.", model.Name, own.Name)
	}
	dress := func(_ *world.Tx, player *world.Player) outcome {
		for i, at := range features {
			player.SetByte(at, looks[i])
		}
		return did("looks like %s", model.Name)
	}
	if own.Gender == model.Gender {
		return g.doToCharacter(ctx, call, call.Target.Character, func(tx *world.Tx, player *world.Player) (outcome, error) { return dress(tx, player), nil })
	}
	return g.remake(ctx, call, func(*world.Tx, *world.Player) error { return nil }, func(tx *world.Tx, player *world.Player) outcome {
		player.Gender = model.Gender
		return dress(tx, player)
	})
}
