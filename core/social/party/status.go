package party

import (
	"math"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// reportInterval is how often members hear what has changed about one who is out of their sight.
const reportInterval = time.Second

func statsOf(p *world.Player) packet.MemberStats {
	stats := packet.MemberStats{
		Member: p.GUID, Mask: packet.AllMemberStats, Status: packet.MemberOnline, Own: vitalsOf(&p.Unit),
		Level: uint16(p.Level()), Zone: uint16(p.Zone), X: int16(p.Position().X), Y: int16(p.Position().Y),
	}
	flag := func(status packet.MemberStatus, set bool) {
		if set {
			stats.Status |= status
		}
	}
	flag(packet.MemberPvP, p.Has(field.UnitFlags, world.UnitPvP))
	flag(packet.MemberDead, !p.Alive())
	flag(packet.MemberGhost, p.IsGhost())
	flag(packet.MemberAFK, p.Has(field.PlayerFlags, world.PlayerAFK))
	flag(packet.MemberDND, p.Has(field.PlayerFlags, world.PlayerDND))
	if pet := p.Pet(); pet != nil {
		stats.Pet, stats.PetName, stats.Pets = pet.GUID, pet.DisplayName(), vitalsOf(pet)
		stats.PetDisplay = uint16(pet.Uint(field.UnitDisplayID))
	}
	return stats
}

func vitalsOf(u *world.Unit) packet.Vitals {
	amount := func(i field.Index) uint16 { return uint16(min(u.Uint(i), math.MaxUint16)) }
	kind := u.Byte(world.BytePowerType)
	v := packet.Vitals{
		Health: amount(field.UnitHealth), MaxHealth: amount(field.UnitMaxHealth),
		PowerType: kind, Power: amount(field.UnitPower + field.Index(kind)), MaxPower: amount(field.UnitMaxPower + field.Index(kind)),
	}
	for slot := range v.Auras {
		v.SetAura(slot, uint16(u.Uint(field.UnitAuras+field.Index(slot))))
	}
	return v
}

// note brings what is known of a player up to date, and returns what that was before.
func (s *Service) note(p *world.Player) (old packet.MemberStats) {
	here := s.online[p.ID]
	old, here.stats = here.stats, statsOf(p)
	return old
}

func (s *Service) report(p *world.Player) {
	s.within(p, func(party *world.Party) {
		if old, now := s.note(p), s.online[p.ID].stats; now != old {
			s.tellStats(p, party, now.Since(old))
		}
		s.missLeader(party)
	})
}

// tellStats sends news of a player to the members who do not see it.
func (s *Service) tellStats(p *world.Player, party *world.Party, news *packet.MemberStats) {
	s.tellAll(party, news, func(m world.Member) bool {
		return m.ID != p.ID && !slices.ContainsFunc(p.Viewers(), func(viewer *world.Player) bool { return viewer.ID == m.ID })
	})
}

// Describe answers a question about a member. Anyone else is said to be offline.
func (s *Service) Describe(_ *world.Tx, p *world.Player, req *packet.AskMemberStats) {
	stats := packet.MemberStats{Member: req.Member, Mask: packet.MemberStatusOnly}
	s.within(p, func(party *world.Party) {
		if here := s.online[req.Member.Low()]; here != nil && party.Member(here.ID) != nil {
			stats = here.stats
		}
	})
	stats.Asked = true
	p.Send(&stats)
}
