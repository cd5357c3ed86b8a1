package guild

import (
	"context"
	"strings"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/social/chat"
	"github.com/castellan-server/castellan/core/world"
)

// act runs a member's request, if its rank has a right, and tells it of any refusal.
func (s *Service) act(ctx context.Context, h *world.Handle, right uint32, work func(c *change, me *Member) error) error {
	return report(h, s.editOwn(ctx, h.ID, func(c *change, me *Member) error {
		if !c.grants(me, right) {
			return errNotPermitted
		}
		return work(c, me)
	}))
}

// actOn is act for a request about a member.
func (s *Service) actOn(ctx context.Context, h *world.Handle, right uint32, name string, work func(c *change, me, other *Member) error) error {
	return s.act(ctx, h, right, func(c *change, me *Member) error {
		if other := c.find(func(m Member) bool { return strings.EqualFold(m.Name, name) }); other != nil {
			return work(c, me, other)
		}
		return refuse(name, packet.GuildPlayerNotMember)
	})
}

// lead is act for what only the leader may do.
func (s *Service) lead(ctx context.Context, h *world.Handle, work func(*change) error) error {
	return s.act(ctx, h, 0, func(c *change, me *Member) error {
		if me.Rank != leaderRank {
			return errNotPermitted
		}
		return work(c)
	})
}

// checkRecruit says why one player can't ask another into a guild, or to sign for one.
func (s *Service) checkRecruit(asker, recruit *world.Handle) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch _, invited := s.invitations[recruit.ID]; {
	case recruit.Ignores(asker.ID):
		return refuse(recruit.Name, packet.GuildPlayerIgnoresYou)
	case recruit.Race.Team() != asker.Race.Team() && !s.config.Settings.Current().TwoSideGuilds:
		return refuse(recruit.Name, packet.GuildNotAllied)
	case s.byMember[recruit.ID] != nil:
		return refuse(recruit.Name, packet.GuildPlayerHasGuild)
	case invited:
		return refuse(recruit.Name, packet.GuildPlayerIsInvited)
	}
	return nil
}

// Invite asks a player to join.
func (s *Service) Invite(ctx context.Context, h *world.Handle, req *packet.InviteToGuild) error {
	recruit := s.config.Characters.PlayingAs(req.Player)
	if recruit == nil || !recruit.Profile().ShownTo(h.Profile().Access) {
		return report(h, refuse(req.Player, packet.GuildPlayerNotFound))
	}
	return s.act(ctx, h, rightInvite, func(c *change, me *Member) error {
		c.log(logInvited, me.ID, recruit.ID, 0)
		c.after(func(*Guild) {
			// In its map, so that one who is logging out is not left invited.
			recruit.Post(func(_ *world.Tx, p *world.Player) {
				s.mu.Lock()
				defer s.mu.Unlock()
				if _, invited := s.invitations[p.ID]; !invited && s.guilds[c.ID] != nil {
					s.invitations[p.ID] = invitation{c.ID, me.ID}
					p.Send(&packet.GuildInvitation{Inviter: me.Name, Guild: chat.Defuse(c.Name)})
				}
			})
		})
		return s.checkRecruit(h, recruit)
	})
}

func (s *Service) takeInvitation(id uint32) (invitation, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	i, invited := s.invitations[id]
	delete(s.invitations, id)
	return i, invited
}

// Accept joins the guild that has invited the player.
func (s *Service) Accept(ctx context.Context, h *world.Handle, _ *packet.AcceptGuild) error {
	i, invited := s.takeInvitation(h.ID)
	if !invited {
		return nil
	}
	return report(h, s.edit(ctx, i.guild, func(c *change) error { return c.admit(ctx, h.Identity) }))
}

// Decline turns an invitation down.
func (s *Service) Decline(_ *world.Tx, p *world.Player, _ *packet.DeclineGuild) {
	if i, invited := s.takeInvitation(p.ID); invited {
		if asker := s.config.Characters.Playing(i.from); asker != nil {
			asker.Tell(&packet.GuildDeclined{Player: p.Name})
		}
	}
}

// Leave takes the player out of its guild. A leader can leave only as the last, which disbands it.
func (s *Service) Leave(ctx context.Context, h *world.Handle, _ *packet.LeaveGuild) error {
	return s.act(ctx, h, 0, func(c *change, me *Member) error {
		switch {
		case len(c.Members) == 1:
			c.disband()
		case me.Rank == leaderRank:
			return errLeaderStays
		default:
			c.quit(me)
		}
		return nil
	})
}

// Remove throws out a member of a lower rank.
func (s *Service) Remove(ctx context.Context, h *world.Handle, req *packet.RemoveFromGuild) error {
	return s.actOn(ctx, h, rightRemove, req.Player, func(c *change, me, other *Member) error {
		switch {
		case other.Rank == leaderRank:
			return errLeaderStays
		case other.Rank <= me.Rank:
			return &refusal{packet.GuildQuitting, other.Name, packet.GuildRankTooHigh}
		}
		c.remove(other)
		c.log(logRemoved, me.ID, other.ID, 0)
		c.after(func(*Guild) { // the one removed hears it too
			s.tell(c.Guild, &packet.GuildNews{Event: packet.GuildRemoved, Words: []string{other.Name, me.Name}})
		})
		return nil
	})
}

// Promote raises a member by one rank, to at most the one below the player's.
func (s *Service) Promote(ctx context.Context, h *world.Handle, req *packet.PromoteInGuild) error {
	return s.actOn(ctx, h, rightPromote, req.Player, func(c *change, me, other *Member) error {
		if other.Rank <= me.Rank+1 {
			return refuse(other.Name, packet.GuildRankTooHigh)
		}
		c.move(me, other, other.Rank-1)
		return nil
	})
}

// Demote lowers a member of a lower rank by one more.
func (s *Service) Demote(ctx context.Context, h *world.Handle, req *packet.DemoteInGuild) error {
	return s.actOn(ctx, h, rightDemote, req.Player, func(c *change, me, other *Member) error {
		switch {
		case other.Rank <= me.Rank:
			return refuse(other.Name, packet.GuildRankTooHigh)
		case other.Rank == c.lowestRank():
			return refuse(other.Name, packet.GuildRankTooLow)
		}
		c.move(me, other, other.Rank+1)
		return nil
	})
}

// move gives a member another rank, and says who did that.
func (c *change) move(by, m *Member, rank uint32) {
	kind, news := logPromoted, packet.GuildPromoted
	if rank > m.Rank {
		kind, news = logDemoted, packet.GuildDemoted
	}
	c.setRank(m, rank)
	c.log(kind, by.ID, m.ID, rank)
	c.news(news, 0, by.Name, m.Name, c.Ranks[rank].Name)
}

// HandOver makes another member the leader.
func (s *Service) HandOver(ctx context.Context, h *world.Handle, req *packet.SetGuildLeader) error {
	return s.actOn(ctx, h, 0, req.Player, func(c *change, me, other *Member) error {
		if me.Rank != leaderRank {
			return errNotPermitted
		}
		c.crown(other)
		return nil
	})
}

// Disband ends the leader's guild.
func (s *Service) Disband(ctx context.Context, h *world.Handle, _ *packet.DisbandGuild) error {
	return s.lead(ctx, h, func(c *change) error { c.disband(); return nil })
}
