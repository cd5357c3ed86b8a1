package gm

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/social/guild"
	"github.com/castellan-server/castellan/core/store"
)

func (g *GM) guildInfoCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "guild list", Level: account.Moderator, Effect: command.Reads,
		Summary: "Lists the guilds, the oldest first.", Example: "guild list"}, g.guildList)
	command.Add(r, command.Spec{Path: "guild roster", Level: account.Moderator, Effect: command.Reads,
		Summary: "Lists a guild's ranks and members.", Example: `guild roster "Night Watch"`}, g.guildRoster)
	command.Add(r, command.Spec{Path: "guild log", Level: account.Moderator, Effect: command.Reads,
		Summary: "Shows a guild's event log, the newest first.", Example: `guild log "Night Watch"`}, g.guildLog)
}

type guildList struct {
	Limit int    `help:"most to list" default:"100" range:"1,1000" arg:"named"`
	After uint32 `help:"list only those with higher ids" arg:"named"`
}

// ListedGuild is a row of `guild list`.
type ListedGuild struct {
	guild.Ref
	Leader  string `json:"leader" db:"leader"`
	Members int    `json:"members" db:"members"`
}

// GuildList is the result of `guild list`.
type GuildList struct {
	Guilds []ListedGuild `json:"guilds"`
	Next   uint32        `json:"next,omitzero"` // the `after` of the next page
}

// Text implements command.Result.
func (l GuildList) Text() string {
	var text lines
	text.add("Guilds: %d", len(l.Guilds))
	for _, g := range l.Guilds {
		text.add("%d - %s, led by %s, %d members", g.ID, g.Name, g.Leader, g.Members)
	}
	if l.Next != 0 {
		text.add("There are more: add after=%d.", l.Next)
	}
	return text.String()
}

func (g *GM) guildList(ctx context.Context, _ command.Call, p guildList) (GuildList, error) {
	found, err := store.Select[ListedGuild](ctx, g.CharacterDB, `SELECT g.guild_id, g.name, c.name AS leader,
		(SELECT COUNT(*) FROM guild_member m WHERE m.guild_id = g.guild_id) AS members
		FROM guild g LEFT JOIN characters c ON c.guid = g.leader_guid WHERE g.guild_id > ? ORDER BY g.guild_id LIMIT ?`, p.After, p.Limit+1)
	if len(found) > p.Limit {
		return GuildList{found[:p.Limit], found[p.Limit-1].ID}, err
	}
	return GuildList{Guilds: append([]ListedGuild{}, found...)}, err
}

type guildPage struct {
	Limit int `help:"most to list" default:"1000" range:"1,100000" arg:"named"`
	guildName
}

// RosterLine is a member in a GuildRoster.
type RosterLine struct {
	GUID     uint32    `json:"guid"`
	Name     string    `json:"name"`
	Rank     uint32    `json:"rank"`
	Race     string    `json:"race"`
	Class    string    `json:"class"`
	Level    uint8     `json:"level"`
	Zone     uint32    `json:"zone"`
	Online   bool      `json:"online"`
	LastSeen time.Time `json:"last_seen"`
	Note     string    `json:"note"`
}

// GuildRoster is the result of `guild roster`.
type GuildRoster struct {
	guild.Ref
	Motd    string       `json:"motd"`
	Info    string       `json:"info"`
	Created time.Time    `json:"created"`
	Ranks   []guild.Rank `json:"ranks"`
	Members []RosterLine `json:"members"`
	Total   int          `json:"total"`
}

// Text implements command.Result.
func (r GuildRoster) Text() string {
	var text lines
	text.add("Members of %s: %d", r.Name, r.Total)
	for _, m := range r.Members {
		seen := "online"
		if !m.Online {
			seen = "last seen " + stamp(m.LastSeen)
		}
		text.add("%s, %s (rank %d), level %d %s %s, %s", m.Name, r.Ranks[m.Rank].Name, m.Rank, m.Level, m.Race, m.Class, seen)
	}
	return text.String()
}

func (g *GM) guildRoster(ctx context.Context, call command.Call, p guildPage) (GuildRoster, error) {
	found, err := g.findGuild(ctx, string(p.Guild))
	if err != nil {
		return GuildRoster{}, err
	}
	roster := GuildRoster{guild.Ref{ID: found.ID, Name: found.Name}, found.Motd, found.Info, time.Unix(found.Created, 0).UTC(), found.Ranks, []RosterLine{}, len(found.Members)}
	for _, m := range found.Members[:min(roster.Total, p.Limit)] {
		m, online := g.Guilds.Current(m, call.Level)
		roster.Members = append(roster.Members,
			RosterLine{m.ID, m.Name, m.Rank, m.Race.String(), m.Class.String(), m.Level, m.Zone, online, time.Unix(m.LastSeen, 0).UTC(), m.Note})
	}
	return roster, nil
}

// GuildLog is the result of `guild log`.
type GuildLog struct {
	guild.Ref
	Entries []guild.LogEntry `json:"entries"`
}

// Text implements command.Result.
func (l GuildLog) Text() string {
	var text lines
	text.add("Events of %s: %d", l.Name, len(l.Entries))
	for _, e := range l.Entries {
		line := strings.TrimSpace(fmt.Sprintf("%s %s %s %s", stamp(e.Time), cmp.Or(e.Actor, "(unknown)"), e.Event, e.Subject))
		if e.Rank != 0 {
			line += fmt.Sprintf(" to rank %d", e.Rank)
		}
		text.add("%s", line)
	}
	return text.String()
}

func (g *GM) guildLog(ctx context.Context, _ command.Call, p guildPage) (GuildLog, error) {
	found, err := g.findGuild(ctx, string(p.Guild))
	if err != nil {
		return GuildLog{}, err
	}
	entries, err := g.Guilds.Log(ctx, found.ID, p.Limit)
	return GuildLog{guild.Ref{ID: found.ID, Name: found.Name}, entries}, err
}
