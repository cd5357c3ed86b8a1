package guild

import (
	"context"
	"fmt"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// Find returns the guild with a name, in any letter case, as it is stored now.
func (s *Service) Find(ctx context.Context, name string) (*Guild, error) {
	id, err := idOf(ctx, s.config.DB, name)
	if err != nil {
		return nil, err
	}
	return read(ctx, s.config.DB, id)
}

// Create founds a guild without a charter.
func (s *Service) Create(ctx context.Context, name string, leader world.Identity) (Membership, error) {
	if err := s.checkName(name); err != nil {
		return Membership{}, err
	}
	id := s.lastGuild.Add(1)
	return Membership{Ref{id, name}, leader.ID, leader.Name, leaderRank, defaultRanks()[leaderRank].Name},
		s.config.DB.Write(ctx, func(tx *store.Tx) error { return s.found(ctx, tx, id, name, leader, nil) })
}

// Delete disbands a guild.
func (s *Service) Delete(ctx context.Context, id uint32) error {
	return s.edit(ctx, id, func(c *change) error { c.disband(); return nil })
}

// Rename gives a guild another name. Every client is told, since any may remember the old one.
func (s *Service) Rename(ctx context.Context, id uint32, name string) error {
	if err := s.checkName(name); err != nil {
		return err
	}
	return s.edit(ctx, id, func(c *change) error {
		c.exec(`UPDATE guild SET name = ? WHERE guild_id = ?`, name, id)
		c.notify(Renamed{Ref{id, name}, c.Name})
		c.after(func(now *Guild) {
			frame := packet.Encode(now.description())
			for _, h := range s.config.Characters.Players() {
				h.TellFrame(frame)
			}
		})
		return claimName(ctx, c.tx, name, id)
	})
}

// Enrol puts a character into a guild at its lowest rank, without asking.
func (s *Service) Enrol(ctx context.Context, id uint32, who world.Identity) (place Membership, err error) {
	err = s.edit(ctx, id, func(c *change) error {
		place = c.noticeOf(&Member{Identity: who, Rank: c.lowestRank()})
		return c.admit(ctx, who)
	})
	return place, err
}

// Expel takes a character out of its guild. A leader's place goes to the next in rank, and the last member's leaving disbands it.
func (s *Service) Expel(ctx context.Context, who uint32) (was Membership, err error) {
	err = s.editOwn(ctx, who, func(c *change, m *Member) error {
		heir := c.find(func(other Member) bool { return other.ID != who })
		if was = c.noticeOf(m); heir == nil {
			c.disband()
			return nil
		}
		if m.Rank == leaderRank {
			c.crown(heir)
		}
		c.quit(m)
		return nil
	})
	return was, err
}

// SetRank gives a character a rank in its guild. Rank 0 makes it the leader.
func (s *Service) SetRank(ctx context.Context, who, rank uint32) (place Membership, err error) {
	err = s.editOwn(ctx, who, func(c *change, m *Member) error {
		switch {
		case rank > c.lowestRank():
			return fmt.Errorf("%w; its lowest is %d", ErrNoSuchRank, c.lowestRank())
		case rank == m.Rank:
		case rank == leaderRank:
			c.crown(m)
		case m.Rank == leaderRank:
			return ErrLeader
		default:
			c.move(&Member{Identity: world.Identity{Name: "The staff"}}, m, rank)
		}
		place = c.noticeOf(&Member{Identity: m.Identity, Rank: rank})
		return nil
	})
	return place, err
}
