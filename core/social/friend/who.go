package friend

import (
	"context"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/world"
)

// What the client asks for, and shows, at most.
const (
	mostZones  = 10
	mostWords  = 4
	mostListed = 49
	anyLevel   = 100
)

const inspectRange = 10 // yards

// Who answers /who, off the player's map.
func (s *Service) Who(_ context.Context, h *world.Handle, req *packet.Who) error {
	if len(req.Zones) > mostZones || len(req.Words) > mostWords {
		return nil
	}
	var words []string
	for _, word := range req.Words {
		if word != "" {
			words = append(words, strings.ToLower(word))
		}
	}
	has := func(text, part string) bool { return part == "" || strings.Contains(strings.ToLower(text), part) }
	name, guildName, level, areas := strings.ToLower(req.Name), strings.ToLower(req.Guild), h.Profile().Access, s.World.Content().Areas
	answer := new(packet.WhoList)
	for _, other := range s.Characters.Players() {
		profile := other.Profile()
		e := packet.WhoEntry{
			Name: other.Name, Guild: s.GuildName(other.ID), Level: uint32(profile.Level), Class: uint32(other.Class), Race: uint32(other.Race), Zone: profile.Zone,
		}
		mentioned := func(word string) bool {
			return has(e.Name, word) || has(e.Guild, word) || areas[e.Zone] != nil && has(areas[e.Zone].Name, word)
		}
		switch {
		case !s.finds(h, level, other), e.Level < req.MinLevel, e.Level > req.MaxLevel && req.MaxLevel < anyLevel:
		case req.Races>>e.Race&1 == 0, req.Classes>>e.Class&1 == 0, len(req.Zones) > 0 && !slices.Contains(req.Zones, e.Zone):
		case !has(e.Name, name), !has(e.Guild, guildName), len(words) > 0 && !slices.ContainsFunc(words, mentioned):
		default:
			if answer.Total++; answer.Total <= mostListed {
				answer.Players = append(answer.Players, e)
			}
		}
	}
	h.Tell(answer)
	return nil
}

// inspected returns the player that another may look over, or nil.
func inspected(tx *world.Tx, p *world.Player, guid packet.GUID) *world.Player {
	other := tx.Object(guid).AsPlayer()
	if other == nil || !p.Sees(&other.Object) || p.Position().Distance(other.Position()) > inspectRange || combat.CanAttack(tx, &p.Unit, &other.Unit) {
		return nil
	}
	return other
}

// Inspect lets a player look at the gear of one nearby.
func Inspect(tx *world.Tx, p *world.Player, req *packet.Inspect) {
	if inspected(tx, p, req.Player) != nil {
		p.Send(&packet.Inspected{Player: req.Player})
	}
}

// InspectHonor shows a player the honour of one nearby.
func InspectHonor(tx *world.Tx, p *world.Player, req *packet.InspectHonor) {
	o := inspected(tx, p, req.Player)
	if o == nil {
		return
	}
	p.Send(&packet.HonorInspected{
		Player: o.GUID, HighestRank: o.Byte(world.ByteHighestRank), Progress: uint8(o.Uint(field.PlayerFieldBytes2)),
		KillsToday: o.Uint(field.PlayerSessionKills), KillsYesterday: uint16(o.Uint(field.PlayerYesterdayKills)),
		KillsLastWeek: uint16(o.Uint(field.PlayerLastWeekKills)), KillsThisWeek: uint16(o.Uint(field.PlayerThisWeekKills)),
		HonorableKills: o.Uint(field.PlayerLifetimeHonorableKills), DishonorableKills: o.Uint(field.PlayerLifetimeDishonorableKills),
		HonorYesterday: o.Uint(field.PlayerYesterdayContribution), HonorLastWeek: o.Uint(field.PlayerLastWeekContribution),
		HonorThisWeek: o.Uint(field.PlayerThisWeekContribution), StandingLastWeek: o.Uint(field.PlayerLastWeekRank),
	})
}
