// Package guild owns guilds and the charters that found them.
//
// The characters database is the truth. Each change is one transaction that reads the guild, checks and
// writes; its commit publishes a new snapshot, which is all that maps and chat read. Any goroutine may use
// a Service, but no map may call what takes a context.
package guild

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/social/chat"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// The rights of a rank. Each includes the bit 0x40, which the client sets in every rank.
const (
	rightListen           = 0x41
	rightSpeak            = 0x42
	rightListenOfficers   = 0x44
	rightSpeakOfficers    = 0x48
	rightInvite           = 0x50
	rightRemove           = 0x60
	rightPromote          = 0xC0
	rightDemote           = 0x140
	rightSetMotd          = 0x1040
	rightEditNotes        = 0x2040
	rightViewOfficerNotes = 0x4040
	rightEditOfficerNotes = 0x8040
	rightEditInfo         = 0x10040
	allRights             = 0xFF1FF
	leastRights           = rightListen | rightSpeak
)

// Ranks count down from the leader's.
const (
	leaderRank  = 0
	officerRank = 1
	fewestRanks = 5
)

// Guild is a snapshot, which must not be changed.
type Guild struct {
	ID      uint32 `db:"guild_id"`
	Name    string `db:"name"`
	Leader  uint32 `db:"leader_guid"`
	Motd    string `db:"motd"`
	Info    string `db:"info"`
	Created int64  `db:"create_date"` // Unix time
	tabard

	Ranks   []Rank   `db:"-"`
	Members []Member `db:"-"` // by rank
}

type tabard struct {
	Style       int32 `db:"emblem_style"`
	Color       int32 `db:"emblem_color"`
	BorderStyle int32 `db:"border_style"`
	BorderColor int32 `db:"border_color"`
	Background  int32 `db:"background_color"`
}

// Rank is one of a guild's ranks.
type Rank struct {
	Name   string `db:"name" json:"name"`
	Rights uint32 `db:"rights" json:"rights"`
}

// Member is a character in a guild, as of its last save.
type Member struct {
	world.Identity
	Rank        uint32 `db:"rank"`
	Note        string `db:"player_note"`
	OfficerNote string `db:"officer_note"`
	Level       uint8  `db:"level"`
	Zone        uint32 `db:"zone"`
	LastSeen    int64  `db:"logout_time"` // Unix time
}

func defaultRanks() []Rank {
	return []Rank{{"Guild Master", allRights}, {"Officer", allRights}, {"Veteran", leastRights}, {"Member", leastRights}, {"Initiate", leastRights}}
}

func (g *Guild) find(match func(Member) bool) *Member {
	if at := slices.IndexFunc(g.Members, match); at >= 0 {
		return &g.Members[at]
	}
	return nil
}

// Member returns the member with an id, or nil.
func (g *Guild) Member(id uint32) *Member { return g.find(func(m Member) bool { return m.ID == id }) }

func (g *Guild) lowestRank() uint32 { return uint32(len(g.Ranks) - 1) }

func (g *Guild) grants(m *Member, right uint32) bool { return g.Ranks[m.Rank].Rights&right == right }

func (g *Guild) description() *packet.GuildResponse {
	answer := &packet.GuildResponse{Guild: g.ID, Name: chat.Defuse(g.Name), Emblem: packet.Emblem(g.tabard)}
	for i, rank := range g.Ranks {
		answer.Ranks[i] = chat.Defuse(rank.Name)
	}
	return answer
}

// read returns a guild as it is stored, or ErrNotFound. Ranks that make no sense read as the nearest that do.
func read(ctx context.Context, db store.Querier, id uint32) (*Guild, error) {
	g, err := store.Get[Guild](ctx, db, `SELECT * FROM guild WHERE guild_id = ?`, id)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, ErrNotFound
	} else if err != nil {
		return nil, err
	}
	if g.Ranks, err = store.Select[Rank](ctx, db, `SELECT name, rights FROM guild_rank WHERE guild_id = ? ORDER BY id LIMIT ?`, id, packet.MaxGuildRanks); err != nil {
		return nil, err
	}
	g.Ranks = append(g.Ranks, defaultRanks()[min(len(g.Ranks), fewestRanks):]...)
	g.Ranks[leaderRank].Rights |= allRights
	g.Members, err = store.Select[Member](ctx, db, `SELECT m.rank, m.player_note, m.officer_note,
		c.guid, c.account, c.name, c.race, c.class, c.gender, c.level, c.zone, c.logout_time
		FROM guild_member m JOIN characters c ON c.guid = m.guid WHERE m.guild_id = ? AND c.account <> 0 ORDER BY m.rank, m.guid`, id)
	for i := range g.Members {
		m := &g.Members[i]
		if m.Rank = min(max(m.Rank, officerRank), g.lowestRank()); m.ID == g.Leader {
			m.Rank = leaderRank
		}
	}
	return &g, err
}
