package guild

import (
	"context"
	"time"

	"github.com/castellan-server/castellan/core/store"
)

// Ref names a guild.
type Ref struct {
	ID   uint32 `json:"guild_id" db:"guild_id"`
	Name string `json:"guild" db:"name"`
}

func (g *Guild) ref() Ref { return Ref{g.ID, g.Name} }

// Membership is a character's place in a guild.
type Membership struct {
	Ref
	Character uint32 `json:"guid"`
	Player    string `json:"name"`
	Rank      uint32 `json:"rank"`
	RankName  string `json:"rank_name"`
}

func (g *Guild) noticeOf(m *Member) Membership {
	return Membership{g.ref(), m.ID, m.Name, m.Rank, g.Ranks[m.Rank].Name}
}

// The notices about guilds.
type (
	// Created is followed by a Joined for each first member.
	Created struct {
		Ref
		Leader string `json:"leader"`
	}
	// Renamed has the new name in its Ref.
	Renamed struct {
		Ref
		Was string `json:"was"`
	}
	// Disbanded stands for the leaving of every member.
	Disbanded struct{ Ref }
	// Joined has the rank that the member starts at.
	Joined struct{ Membership }
	// Left is for one who quit, was removed or was deleted.
	Left struct{ Membership }
	// RankChanged has the new rank.
	RankChanged struct{ Membership }
)

// NoticeType implements event.Notice.
func (Created) NoticeType() string { return "guild.created" }

// NoticeType implements event.Notice.
func (Renamed) NoticeType() string { return "guild.renamed" }

// NoticeType implements event.Notice.
func (Disbanded) NoticeType() string { return "guild.disbanded" }

// NoticeType implements event.Notice.
func (Joined) NoticeType() string { return "guild.joined" }

// NoticeType implements event.Notice.
func (Left) NoticeType() string { return "guild.left" }

// NoticeType implements event.Notice.
func (RankChanged) NoticeType() string { return "guild.rank_changed" }

// The values of guild_eventlog.event_type.
const (
	logInvited = iota + 1
	logJoined
	logPromoted
	logDemoted
	logRemoved
	logLeft
)

// log adds to the guild's event log, and drops its oldest entries. VMaNGOS numbers them in a ring, so time orders them first.
func (c *change) log(kind int, actor, subject, rank uint32) {
	c.exec(`INSERT INTO guild_eventlog (guild_id, log_guid, event_type, player_guid1, player_guid2, new_rank, timestamp)
		SELECT ?, COALESCE(MAX(log_guid), 0) + 1, ?, ?, ?, ?, ? FROM guild_eventlog WHERE guild_id = ?`,
		c.ID, kind, actor, subject, rank, c.s.config.Clock.Now().Unix(), c.ID)
	c.exec(`DELETE FROM guild_eventlog WHERE guild_id = ? AND log_guid NOT IN (SELECT log_guid FROM
		(SELECT log_guid FROM guild_eventlog WHERE guild_id = ? ORDER BY timestamp DESC, log_guid DESC LIMIT ?) kept)`,
		c.ID, c.ID, c.s.config.Settings.Current().GuildLogLength)
}

// LogEntry is a line of a guild's event log. A name is empty if that was the staff, or a character that is gone.
type LogEntry struct {
	Time    time.Time `json:"time"`
	Event   string    `json:"event"` // invited, joined, promoted, demoted, removed or left
	Actor   string    `json:"actor"`
	Subject string    `json:"subject,omitempty"`
	Rank    uint32    `json:"rank,omitzero"`
}

// Log returns the newest entries of a guild's event log, the newest first. This client has no window for it.
func (s *Service) Log(ctx context.Context, id uint32, limit int) ([]LogEntry, error) {
	type row struct {
		Time    int64  `db:"timestamp"`
		Kind    int    `db:"event_type"`
		Actor   string `db:"actor"`
		Subject string `db:"subject"`
		Rank    uint32 `db:"new_rank"`
	}
	rows, err := store.Select[row](ctx, s.config.DB, `SELECT l.timestamp, l.event_type, l.new_rank, a.name AS actor, b.name AS subject
		FROM guild_eventlog l LEFT JOIN characters a ON a.guid = l.player_guid1 LEFT JOIN characters b ON b.guid = l.player_guid2
		WHERE l.guild_id = ? ORDER BY l.timestamp DESC, l.log_guid DESC LIMIT ?`, id, limit)
	names := map[int]string{logInvited: "invited", logJoined: "joined", logPromoted: "promoted", logDemoted: "demoted", logRemoved: "removed", logLeft: "left"}
	entries := make([]LogEntry, len(rows))
	for i, r := range rows {
		entries[i] = LogEntry{time.Unix(r.Time, 0).UTC(), names[r.Kind], r.Actor, r.Subject, r.Rank}
	}
	return entries, err
}
