package gm

import (
	"context"
	"errors"
	"fmt"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/social/guild"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) guildCommands(r *command.Registry) {
	spec := func(path string, level account.Level, summary, arguments string) command.Spec {
		return command.Spec{Path: path, Level: level, Effect: command.ChangesCharacters, Summary: summary, Example: path + " " + arguments}
	}
	command.Add(r, spec("guild create", account.GameMaster, "Founds a guild without a charter.", `Alice "Night Watch"`), g.guildCreate)
	command.AddRehearsed(r, spec("guild invite", account.GameMaster, "Puts a character into a guild at its lowest rank, without asking.", `Bob "Night Watch"`),
		g.guildInvite, func(ctx context.Context, _ command.Call, p guildAndMember) error { return g.checkGuild(ctx, p.Guild) })
	command.Add(r, spec("guild uninvite", account.GameMaster,
		"Takes a character out of its guild. The next in rank replaces a leader, and a guild with no members left is disbanded.", "Bob"), g.guildUninvite)
	command.Add(r, spec("guild rank", account.GameMaster, "Sets a character's rank in its guild. Rank 0 makes it the leader.", "Bob 1"), g.guildRank)
	command.AddRehearsed(r, spec("guild rename", account.BasicAdmin, "Gives a guild another name.", `"Night Watch" "Day Watch"`),
		g.guildRename, func(ctx context.Context, _ command.Call, p guildRename) error { return g.checkGuild(ctx, p.Guild) })
	command.AddRehearsed(r, spec("guild delete", account.BasicAdmin, "Disbands a guild.", `"Night Watch"`),
		g.guildDelete, func(ctx context.Context, _ command.Call, p guildName) error {
			return g.checkGuild(ctx, string(p.Guild))
		})
	g.guildInfoCommands(r)
}

// guildFailure words an error of package guild. Subject is the guild or the character that it is about.
func guildFailure(subject string, err error) error {
	if errors.Is(err, guild.ErrNotFound) {
		return command.Fail(command.NotFound, "No guild is named %.48q.", subject)
	}
	for known, kind := range map[error]command.Kind{
		guild.ErrNoGuild: command.NotFound, guild.ErrHasGuild: command.Conflict, guild.ErrNameTaken: command.Conflict, guild.ErrLeader: command.Conflict,
		guild.ErrBadName: command.BadArgument, guild.ErrNoSuchRank: command.BadArgument, character.ErrNotFound: command.NotFound,
	} {
		if errors.Is(err, known) {
			return command.Fail(kind, "Nothing changed for %.48q: %v.", subject, err)
		}
	}
	return err
}

func (g *GM) findGuild(ctx context.Context, name string) (*guild.Guild, error) {
	found, err := g.Guilds.Find(ctx, name)
	return found, guildFailure(name, err)
}

func (g *GM) checkGuild(ctx context.Context, name string) error {
	_, err := g.findGuild(ctx, name)
	return err
}

func identityOf(c command.Character) world.Identity {
	return world.Identity{ID: c.GUID, Account: c.Account, Name: c.Name}
}

// GuildPlace is the result of the commands that change a character's place in a guild.
type GuildPlace struct {
	guild.Membership
	Member bool `json:"member"` // false once it has been taken out
}

// Text implements command.Result.
func (p GuildPlace) Text() string {
	if !p.Member {
		return fmt.Sprintf("%s is no longer in the guild %s.", p.Player, p.Name)
	}
	return fmt.Sprintf("%s is %s (rank %d) in the guild %s.", p.Player, p.RankName, p.Rank, p.Name)
}

type guildAndMember struct {
	Character command.Character `help:"who is to be in it" arg:"target" rank:"self"`
	Guild     string            `help:"the guild's name" arg:"quoted"`
}

func (g *GM) guildCreate(ctx context.Context, _ command.Call, p guildAndMember) (GuildPlace, error) {
	place, err := g.Guilds.Create(ctx, p.Guild, identityOf(p.Character))
	return GuildPlace{place, true}, guildFailure(p.Guild, err)
}

func (g *GM) guildInvite(ctx context.Context, _ command.Call, p guildAndMember) (GuildPlace, error) {
	found, err := g.findGuild(ctx, p.Guild)
	if err != nil {
		return GuildPlace{}, err
	}
	place, err := g.Guilds.Enrol(ctx, found.ID, identityOf(p.Character))
	return GuildPlace{place, true}, guildFailure(p.Character.Name, err)
}

type guildMember struct {
	Character command.Character `help:"the member" arg:"target" rank:"self"`
}

func (g *GM) guildUninvite(ctx context.Context, _ command.Call, p guildMember) (GuildPlace, error) {
	was, err := g.Guilds.Expel(ctx, p.Character.GUID)
	return GuildPlace{was, false}, guildFailure(p.Character.Name, err)
}

type guildRank struct {
	guildMember
	Rank uint32 `help:"0 is the leader's, and higher numbers are lower ranks" range:"0,9"`
}

func (g *GM) guildRank(ctx context.Context, _ command.Call, p guildRank) (GuildPlace, error) {
	place, err := g.Guilds.SetRank(ctx, p.Character.GUID, p.Rank)
	return GuildPlace{place, true}, guildFailure(p.Character.Name, err)
}

type guildRename struct {
	Guild string `help:"the guild's name" arg:"subject"`
	Name  string `help:"its new name"`
}

// GuildRenamed is the result of `guild rename`.
type GuildRenamed guild.Renamed

// Text implements command.Result.
func (r GuildRenamed) Text() string { return fmt.Sprintf("The guild %s is now %s.", r.Was, r.Name) }

// Changes implements command.Changer.
func (r GuildRenamed) Changes() []command.Change { return changed("name", r.Was, r.Name) }

func (g *GM) guildRename(ctx context.Context, _ command.Call, p guildRename) (GuildRenamed, error) {
	found, err := g.findGuild(ctx, p.Guild)
	if err != nil {
		return GuildRenamed{}, err
	}
	return GuildRenamed{Ref: guild.Ref{ID: found.ID, Name: p.Name}, Was: found.Name}, guildFailure(p.Name, g.Guilds.Rename(ctx, found.ID, p.Name))
}

type guildName struct {
	Guild command.Rest `help:"the guild's name" arg:"subject"`
}

// GuildDeleted is the result of `guild delete`.
type GuildDeleted struct {
	guild.Ref
	Members int `json:"members"`
}

// Text implements command.Result.
func (d GuildDeleted) Text() string {
	return fmt.Sprintf("The guild %s, of %d members, is disbanded.", d.Name, d.Members)
}

func (g *GM) guildDelete(ctx context.Context, _ command.Call, p guildName) (GuildDeleted, error) {
	found, err := g.findGuild(ctx, string(p.Guild))
	if err != nil {
		return GuildDeleted{}, err
	}
	return GuildDeleted{guild.Ref{ID: found.ID, Name: found.Name}, len(found.Members)}, guildFailure(found.Name, g.Guilds.Delete(ctx, found.ID))
}
