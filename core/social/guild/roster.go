package guild

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/social/chat"
	"github.com/castellan-server/castellan/core/world"
)

// rosterRoom is how many bytes of a roster the client takes, less those of the longest heading.
const rosterRoom = 0x8000 - 4*(maxMotd+maxInfo) - 64

// Current returns a member with what it has done since its last save, and whether an account of some level sees it in the game.
func (s *Service) Current(m Member, viewer account.Level) (_ Member, online bool) {
	if h := s.config.Characters.Playing(m.ID); h != nil {
		if profile := h.Profile(); profile.ShownTo(viewer) {
			m.Level, m.Zone, online = profile.Level, profile.Zone, true
		}
	}
	return m, online
}

// sendRoster sends a member the roster. If that is too long for the client, those who are offline are cut first.
func (s *Service) sendRoster(g *Guild, h *world.Handle) {
	me := g.Member(h.ID)
	if me == nil {
		return
	}
	var present, absent []packet.GuildMember
	for _, m := range g.Members {
		m, online := s.Current(m, h.Profile().Access)
		line := packet.GuildMember{
			GUID: packet.PlayerGUID(m.ID), Online: online, Name: m.Name, Rank: m.Rank, Level: m.Level, Class: uint8(m.Class), Zone: m.Zone, Note: chat.Defuse(m.Note),
		}
		if g.grants(me, rightViewOfficerNotes) {
			line.OfficerNote = chat.Defuse(m.OfficerNote)
		}
		if online {
			present = append(present, line)
		} else {
			line.DaysOffline = float32(max(s.config.Clock.Now().Sub(time.Unix(m.LastSeen, 0)).Hours(), 0) / 24)
			absent = append(absent, line)
		}
	}
	roster, room := &packet.GuildRoster{Motd: chat.Defuse(g.Motd), Info: chat.Defuse(g.Info)}, rosterRoom
	for _, rank := range g.Ranks {
		roster.Rights = append(roster.Rights, rank.Rights)
	}
	for _, line := range slices.Concat(present, absent) {
		const fixed = 26 // bytes of a line besides its texts
		if room -= fixed + len(line.Name) + len(line.Note) + len(line.OfficerNote); room < 0 {
			break
		}
		roster.Members = append(roster.Members, line)
	}
	h.Tell(roster)
}

// TellRoster answers a member's question for the roster.
func (s *Service) TellRoster(ctx context.Context, h *world.Handle, _ *packet.GuildRosterQuery) error {
	known := s.Of(h.ID)
	if known == nil {
		return nil
	}
	g, err := read(ctx, s.config.DB, known.ID)
	if err == nil {
		s.sendRoster(g, h)
	}
	return report(h, err)
}

// TellFacts answers /ginfo.
func (s *Service) TellFacts(_ *world.Tx, p *world.Player, _ *packet.GuildFactsQuery) {
	g := s.Of(p.ID)
	if g == nil {
		errNoGuild.tell(p.Handle)
		return
	}
	accounts := make(map[account.ID]bool)
	for _, m := range g.Members {
		accounts[m.Account] = true
	}
	year, month, day := time.Unix(g.Created, 0).In(s.config.Clock.Now().Location()).Date()
	p.Send(&packet.GuildFacts{
		Name: chat.Defuse(g.Name), Day: uint32(day), Month: uint32(month), Year: uint32(year), Members: uint32(len(g.Members)), Accounts: uint32(len(accounts)),
	})
}

// SetMotd changes the message of the day.
func (s *Service) SetMotd(ctx context.Context, h *world.Handle, req *packet.SetGuildMotd) error {
	if muted(h) {
		return nil
	}
	if err := checkLine(req.Text, maxMotd); err != nil {
		return report(h, err)
	}
	return s.act(ctx, h, rightSetMotd, func(c *change, _ *Member) error {
		c.exec(`UPDATE guild SET motd = ? WHERE guild_id = ?`, req.Text, c.ID)
		c.news(packet.GuildMotd, 0, req.Text)
		return nil
	})
}

// SetInfo changes the information text, which may have several lines.
func (s *Service) SetInfo(ctx context.Context, h *world.Handle, req *packet.SetGuildInfo) error {
	if muted(h) {
		return nil
	}
	if err := checkLine(strings.ReplaceAll(req.Text, "\n", " "), maxInfo); err != nil {
		return report(h, err)
	}
	return s.act(ctx, h, rightEditInfo, func(c *change, _ *Member) error {
		c.exec(`UPDATE guild SET info = ? WHERE guild_id = ?`, req.Text, c.ID)
		return nil
	})
}

// SetNote changes the note on a member that all can read.
func (s *Service) SetNote(ctx context.Context, h *world.Handle, req *packet.SetPublicNote) error {
	return s.setNote(ctx, h, rightEditNotes, "player_note", req.Player, req.Note)
}

// SetOfficerNote changes the officers' note on a member.
func (s *Service) SetOfficerNote(ctx context.Context, h *world.Handle, req *packet.SetOfficerNote) error {
	return s.setNote(ctx, h, rightEditOfficerNotes, "officer_note", req.Player, req.Note)
}

func (s *Service) setNote(ctx context.Context, h *world.Handle, right uint32, column, name, note string) error {
	if muted(h) {
		return nil
	}
	if err := checkLine(note, maxNote); err != nil {
		return report(h, err)
	}
	return s.actOn(ctx, h, right, name, func(c *change, _, other *Member) error {
		c.exec("UPDATE guild_member SET "+column+" = ? WHERE guid = ?", note, other.ID)
		c.after(func(now *Guild) { h.Post(func(*world.Tx, *world.Player) { s.sendRoster(now, h) }) })
		return nil
	})
}

// changeRanks gives the leader's guild the ranks that edit makes of a copy, and shows them to every member.
func (s *Service) changeRanks(ctx context.Context, h *world.Handle, edit func(g *Guild, ranks []Rank) ([]Rank, error)) error {
	var changed *Guild
	err := s.lead(ctx, h, func(c *change) error {
		ranks, err := edit(c.Guild, slices.Clone(c.Ranks))
		if err != nil {
			return err
		}
		c.setRanks(ranks)
		c.redescribe()
		c.after(func(now *Guild) { changed = now })
		return nil
	})
	if changed != nil { // here, since so many rosters would hold up the database's writer
		s.eachPlaying(changed, func(_ *Member, h *world.Handle) { s.sendRoster(changed, h) })
	}
	return err
}

func checkRankName(name string) error {
	if strings.TrimSpace(name) == "" { // the client takes an empty name for the end of the list
		return remark("A rank needs a name.")
	}
	return checkLine(name, maxRankName)
}

// EditRank changes a rank's name and rights. The leader's keeps them all.
func (s *Service) EditRank(ctx context.Context, h *world.Handle, req *packet.EditGuildRank) error {
	if muted(h) {
		return nil
	}
	return s.changeRanks(ctx, h, func(g *Guild, ranks []Rank) ([]Rank, error) {
		if req.Rank > g.lowestRank() {
			return nil, remark("The guild has no such rank.")
		}
		const everyRank = rightListen & rightSpeak
		ranks[req.Rank] = Rank{req.Name, req.Rights&allRights | everyRank}
		ranks[leaderRank].Rights = allRights
		return ranks, checkRankName(req.Name)
	})
}

// AddRank adds a lowest rank.
func (s *Service) AddRank(ctx context.Context, h *world.Handle, req *packet.AddGuildRank) error {
	if muted(h) {
		return nil
	}
	return s.changeRanks(ctx, h, func(_ *Guild, ranks []Rank) ([]Rank, error) {
		if len(ranks) == packet.MaxGuildRanks {
			return nil, remark(fmt.Sprintf("A guild has at most %d ranks.", packet.MaxGuildRanks))
		}
		return append(ranks, Rank{req.Name, leastRights}), checkRankName(req.Name)
	})
}

// DeleteRank removes the lowest rank, if nobody has it.
func (s *Service) DeleteRank(ctx context.Context, h *world.Handle, _ *packet.DeleteGuildRank) error {
	return s.changeRanks(ctx, h, func(g *Guild, ranks []Rank) ([]Rank, error) {
		switch {
		case len(ranks) == fewestRanks:
			return nil, remark(fmt.Sprintf("A guild has at least %d ranks.", fewestRanks))
		case g.find(func(m Member) bool { return m.Rank == g.lowestRank() }) != nil:
			return nil, refuse("", packet.GuildRankInUse)
		}
		return ranks[:g.lowestRank()], nil
	})
}
