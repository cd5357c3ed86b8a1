package guild

import (
	"cmp"
	"context"
	"errors"

	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/social/chat"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// change is a transaction on one guild. After its first failed statement the others do nothing, and it fails.
type change struct {
	*Guild // as it was at the start
	s      *Service
	exec   func(query string, args ...any)
	tx     *store.Tx
	err    error
	then   []func(now *Guild)
}

// apply runs work on a guild within a transaction. Its commit publishes the guild, and then runs what work has put off.
func (s *Service) apply(ctx context.Context, tx *store.Tx, id uint32, work func(*change) error) error {
	before, err := read(ctx, tx, id)
	if err != nil {
		return err
	}
	c := &change{Guild: before, s: s, tx: tx}
	c.exec = func(query string, args ...any) {
		if c.err == nil {
			_, c.err = tx.Exec(ctx, query, args...)
		}
	}
	if err := cmp.Or(work(c), c.err); err != nil {
		return err
	}
	now, err := read(ctx, tx, id)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return err
	}
	tx.AfterCommit(func() {
		s.publish(id, now)
		for _, next := range c.then {
			next(now)
		}
	})
	return nil
}

func (s *Service) edit(ctx context.Context, id uint32, work func(*change) error) error {
	return s.config.DB.Write(ctx, func(tx *store.Tx) error { return s.apply(ctx, tx, id, work) })
}

// editOwn is edit for the guild of a character.
func (s *Service) editOwn(ctx context.Context, who uint32, work func(*change, *Member) error) error {
	g := s.Of(who)
	if g == nil {
		return ErrNoGuild
	}
	return s.edit(ctx, g.ID, func(c *change) error {
		if m := c.Member(who); m != nil {
			return work(c, m)
		}
		return ErrNoGuild
	})
}

func (c *change) after(next func(now *Guild)) { c.then = append(c.then, next) }

// news tells those who are members once the change is made.
func (c *change) news(what packet.GuildEvent, about uint32, words ...string) {
	for i := range words {
		words[i] = chat.Defuse(words[i])
	}
	c.after(func(now *Guild) {
		c.s.tell(now, &packet.GuildNews{Event: what, Words: words, Player: packet.PlayerGUID(about)})
	})
}

func (c *change) notify(notice event.Notice) {
	c.after(func(*Guild) { event.Emit(c.s.config.Bus, notice) })
}

// redescribe refreshes what the members' clients remember of the guild.
func (c *change) redescribe() { c.after(func(now *Guild) { c.s.tell(now, now.description()) }) }

// add makes a character a member, which ends its part in any charter.
func (c *change) add(ctx context.Context, who world.Identity, rank uint32) error {
	// A row of a guild that is gone would keep its character out of all others.
	c.exec(`DELETE FROM guild_member WHERE guid = ? AND guild_id NOT IN (SELECT guild_id FROM guild)`, who.ID)
	var living, memberships int
	if err := c.tx.QueryRow(ctx, `SELECT (SELECT COUNT(*) FROM characters WHERE guid = ? AND account <> 0), (SELECT COUNT(*) FROM guild_member WHERE guid = ?)`,
		who.ID, who.ID).Scan(&living, &memberships); err != nil {
		return err
	}
	if living == 0 {
		return character.ErrNotFound
	} else if memberships > 0 {
		return ErrHasGuild
	}
	c.exec("INSERT INTO guild_member (guild_id, guid, `rank`) VALUES (?, ?, ?)", c.ID, who.ID, rank)
	c.exec(`DELETE FROM petition WHERE owner_guid = ?`, who.ID)
	c.exec(`DELETE FROM petition_sign WHERE owner_guid = ? OR player_guid = ?`, who.ID, who.ID)
	c.log(logJoined, who.ID, 0, 0)
	c.notify(Joined{c.noticeOf(&Member{Identity: who, Rank: rank})})
	return nil
}

// admit adds a character at the lowest rank, and tells the guild.
func (c *change) admit(ctx context.Context, who world.Identity) error {
	c.news(packet.GuildJoined, who.ID, who.Name)
	return c.add(ctx, who, c.lowestRank())
}

func (c *change) remove(m *Member) {
	c.exec(`DELETE FROM guild_member WHERE guid = ?`, m.ID)
	c.notify(Left{c.noticeOf(m)})
}

// quit takes out a member that nobody in the guild has removed.
func (c *change) quit(m *Member) {
	c.remove(m)
	c.log(logLeft, m.ID, 0, 0)
	c.after(func(*Guild) {
		if h := c.s.config.Characters.Playing(m.ID); h != nil {
			h.Tell(&packet.GuildResult{Command: packet.GuildQuitting, Name: chat.Defuse(c.Name), Outcome: packet.GuildDone})
		}
	})
	c.news(packet.GuildLeft, m.ID, m.Name)
}

func (c *change) setRank(m *Member, rank uint32) {
	c.exec("UPDATE guild_member SET `rank` = ? WHERE guid = ?", rank, m.ID)
	c.notify(RankChanged{c.noticeOf(&Member{Identity: m.Identity, Rank: rank})})
}

// crown makes a member the leader, and the one before it an officer.
func (c *change) crown(m *Member) {
	if m.ID == c.Leader {
		return
	}
	if old := c.Member(c.Leader); old != nil {
		c.setRank(old, officerRank)
		c.news(packet.GuildLeaderChanged, 0, old.Name, m.Name)
	}
	c.setRank(m, leaderRank)
	c.exec(`UPDATE guild SET leader_guid = ? WHERE guild_id = ?`, m.ID, c.ID)
}

func (c *change) setRanks(ranks []Rank) {
	c.exec(`DELETE FROM guild_rank WHERE guild_id = ?`, c.ID)
	for id, rank := range ranks {
		c.exec(`INSERT INTO guild_rank (guild_id, id, name, rights) VALUES (?, ?, ?, ?)`, c.ID, id, rank.Name, rank.Rights)
	}
}

func (c *change) disband() {
	for _, table := range []string{"guild", "guild_member", "guild_rank", "guild_eventlog"} {
		c.exec("DELETE FROM "+table+" WHERE guild_id = ?", c.ID)
	}
	c.after(func(*Guild) { c.s.tell(c.Guild, &packet.GuildNews{Event: packet.GuildDisbanded}) })
	c.notify(Disbanded{c.ref()})
}

// found makes a guild within a transaction. Of its other first members, those who have since found a guild are left out.
func (s *Service) found(ctx context.Context, tx *store.Tx, id uint32, name string, leader world.Identity, others []world.Identity) error {
	if err := claimName(ctx, tx, name, 0); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, `INSERT INTO guild (guild_id, name, leader_guid, info, motd, create_date,
		emblem_style, emblem_color, border_style, border_color, background_color) VALUES (?, ?, ?, '', 'No message set.', ?, -1, -1, -1, -1, -1)`,
		id, name, leader.ID, s.config.Clock.Now().Unix()); err != nil {
		return err
	}
	return s.apply(ctx, tx, id, func(c *change) error {
		c.exec(`DELETE FROM guild_member WHERE guild_id = ?`, id)
		c.setRanks(defaultRanks())
		c.notify(Created{c.ref(), leader.Name})
		if err := c.add(ctx, leader, leaderRank); err != nil {
			return err
		}
		for _, who := range others {
			if err := c.add(ctx, who, c.lowestRank()); err != nil && !errors.Is(err, ErrHasGuild) {
				return err
			}
		}
		return nil
	})
}
