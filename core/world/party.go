package world

import (
	"slices"

	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// PlayerLeadsParty is a flag of field.PlayerFlags.
const PlayerLeadsParty = 0x1

// Party is a party or a raid at one moment. It is never changed, so any goroutine may read it.
type Party struct {
	ID      uint32
	Leader  uint32 // a character
	Raid    bool
	Battle  bool     // it is a team of a battleground, and is not stored
	Members []Member // in the order in which they joined, the leader and the offline too

	Method    packet.LootMethod
	Master    uint32 // the master looter
	Threshold uint8  // the least quality that is rolled for or handed out
	Icons     [packet.TargetIconCount]packet.GUID
}

// Member is a character in a party.
type Member struct {
	ID        uint32 `db:"member_guid"`
	Name      string `db:"name"`
	Subgroup  uint8  `db:"subgroup"`
	Assistant bool   `db:"assistant"`
}

// Member returns a character's entry, or nil. It may be called on nil.
func (p *Party) Member(character uint32) *Member {
	if p != nil {
		if at := slices.IndexFunc(p.Members, func(m Member) bool { return m.ID == character }); at >= 0 {
			return &p.Members[at]
		}
	}
	return nil
}

// Commands reports whether a character is the leader or an assistant. It may be called on nil.
func (p *Party) Commands(character uint32) bool {
	m := p.Member(character)
	return m != nil && (m.Assistant || p.Leader == character)
}

// Present returns the members of a party, which may be nil, who are in this map.
func (tx *Tx) Present(party *Party) []*Player {
	if party == nil {
		return nil
	}
	var present []*Player
	for _, m := range party.Members {
		if p := tx.Object(packet.PlayerGUID(m.ID)).AsPlayer(); p != nil && p.Party != nil && p.Party.ID == party.ID {
			present = append(present, p)
		}
	}
	return present
}

// InRaid reports whether the player's party is a raid.
func (p *Player) InRaid() bool { return p.Party != nil && p.Party.Raid }

// GroupedWith reports whether another player, who may be nil, is this one or is in its party or raid.
func (p *Player) GroupedWith(other *Player) bool {
	return p == other || other != nil && p.Party != nil && other.Party != nil && p.Party.ID == other.Party.ID
}

// SubgroupedWith is GroupedWith, but of a raid only the player's own five count.
func (p *Player) SubgroupedWith(other *Player) bool {
	return p == other || p.GroupedWith(other) && p.Party.Member(p.ID).Subgroup == other.Party.Member(other.ID).Subgroup
}

// confides reports whether o is a member of the player's party, or the pet of one. It is then shown true health.
func (p *Player) confides(o *Object) bool {
	u := o.AsUnit()
	return p.Party != nil && u != nil && p.GroupedWith(u.Principal().AsPlayer())
}

// SetParty gives a player its party, or nil, and sends again the fields that depend on who is in it.
func (p *Player) SetParty(party *Party) {
	old := p.Party
	p.Party = party
	p.SetFlags(field.PlayerFlags, PlayerLeadsParty, party != nil && party.Leader == p.ID)
	if !p.InWorld() || old == party || old != nil && party != nil && old.ID == party.ID {
		return
	}
	for _, member := range slices.Concat(p.tx.Present(old), p.tx.Present(party), []*Player{p}) {
		for _, u := range []*Unit{&member.Unit, member.Pet()} {
			if u != nil {
				u.Touch(field.UnitHealth)
				u.Touch(field.UnitMaxHealth)
			}
		}
		for slot := range field.Index(len(p.Quests.Log)) {
			if quest := field.PlayerQuestLog + slot*field.QuestLogStride; member.Uint(quest) != 0 {
				member.Touch(quest)
			}
		}
	}
	p.tx.Review(&p.Object)
	for o := range p.seen {
		if c := o.AsCreature(); c != nil && c.tapper != 0 {
			c.Touch(field.UnitDynamicFlags)
		}
	}
}
