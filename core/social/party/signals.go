package party

import (
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// highestRoll is the most that /roll goes up to.
const highestRoll = 1_000_000

// Ping shows the rest of the party a point on the minimap.
func (s *Service) Ping(_ *world.Tx, p *world.Player, req *packet.PingMinimap) {
	s.within(p, func(party *world.Party) {
		s.tellAll(party, &packet.MinimapPinged{By: p.GUID, X: req.X, Y: req.Y}, func(m world.Member) bool { return m.ID != p.ID })
	})
}

// Roll throws a number for the player and its party to see.
func (s *Service) Roll(tx *world.Tx, p *world.Player, req *packet.RollDice) {
	if req.Least > req.Most || req.Most > highestRoll {
		return
	}
	result := &packet.DiceRolled{Least: req.Least, Most: req.Most, Result: req.Least + tx.Dice().Uint32N(req.Most-req.Least+1), By: p.GUID}
	p.Send(result)
	s.within(p, func(party *world.Party) {
		s.tellAll(party, result, func(m world.Member) bool { return m.ID != p.ID })
	})
}

// SetIcon marks a unit, which loses any other mark, or answers a question about the marks.
func (s *Service) SetIcon(_ *world.Tx, p *world.Player, req *packet.SetTargetIcon) {
	s.within(p, func(party *world.Party) {
		if req.Icon == packet.AllTargetIcons {
			p.Send(iconsOf(party))
		}
		if req.Icon >= packet.TargetIconCount || !party.Commands(p.ID) {
			return
		}
		next := draft(party)
		mark := func(icon packet.TargetIcon) {
			next.Icons[icon.Icon] = icon.Target
			s.tellAll(next, &packet.TargetIcons{Icons: []packet.TargetIcon{icon}}, nil)
		}
		for icon, target := range party.Icons {
			if target != 0 && target == req.Target {
				mark(packet.TargetIcon{Icon: uint8(icon)})
			}
		}
		mark(req.TargetIcon)
		if s.publish(next); req.Target.IsPlayer() || party.Icons[req.Icon].IsPlayer() {
			s.store(next.ID, next)
		}
	})
}

func iconsOf(party *world.Party) *packet.TargetIcons {
	list := &packet.TargetIcons{All: true}
	for icon, target := range party.Icons {
		if target != 0 {
			list.Icons = append(list.Icons, packet.TargetIcon{Icon: uint8(icon), Target: target})
		}
	}
	return list
}

// CheckReady asks all members whether they are ready, or passes an answer to the leader.
func (s *Service) CheckReady(_ *world.Tx, p *world.Player, req *packet.SendReadyCheck) {
	s.within(p, func(party *world.Party) {
		if req.Answer {
			s.tell(party.Leader, &packet.ReadyCheck{Member: p.GUID, Ready: req.Ready})
		} else if party.Commands(p.ID) {
			s.tellAll(party, &packet.ReadyCheck{}, nil)
		}
	})
}

// Relay delivers a line of party or raid chat that has passed package chat's checks, if the player may say it there.
// In a raid, party chat reaches the player's subgroup.
func (s *Service) Relay(p *world.Player, line *packet.Chat) {
	s.within(p, func(party *world.Party) {
		switch own := party.Member(p.ID).Subgroup; {
		case line.Type == packet.ChatParty:
			s.tellAll(party, line, func(m world.Member) bool { return m.Subgroup == own })
		case party.Battle && (line.Type == packet.ChatBattleground || line.Type == packet.ChatBattlegroundLeader && party.Leader == p.ID):
			s.tellAll(party, line, nil)
		case !party.Raid:
		case line.Type == packet.ChatRaid, line.Type == packet.ChatRaidLeader && party.Leader == p.ID,
			line.Type == packet.ChatRaidWarning && party.Commands(p.ID):
			s.tellAll(party, line, nil)
		}
	})
}
