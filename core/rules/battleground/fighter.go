package battleground

import (
	"cmp"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/world"
)

// Deserter is the aura of one who has left a match before its end.
const Deserter = 26013

// Fighter is a player who has entered a match. It stops being one before it leaves the map.
type Fighter struct {
	*world.Player
	Side  Side
	Score packet.Score
}

// Joined is emitted when a player has become a fighter. Comrade is one of its side who was there before it, or zero.
type Joined struct {
	Tx             *world.Tx
	Player         *world.Player
	Match, Comrade uint32
}

// Left is emitted when a player has given up its place in a match, whether it had arrived or not.
type Left struct {
	Player *world.Player
	Match  uint32
}

// Fighter returns a player's part in the match, or nil. Both may be nil.
func (m *Match) Fighter(p *world.Player) *Fighter {
	if m != nil {
		if at := slices.IndexFunc(m.fighters, func(f *Fighter) bool { return f.Player == p }); at >= 0 {
			return m.fighters[at]
		}
	}
	return nil
}

// Fighters returns all, in a list of the caller's own.
func (m *Match) Fighters() []*Fighter { return slices.Clone(m.fighters) }

// Team returns the fighters of a side.
func (m *Match) Team(side Side) []*Fighter {
	return slices.DeleteFunc(m.Fighters(), func(f *Fighter) bool { return f.Side != side })
}

// Count returns how many fight for a side.
func (m *Match) Count(side Side) int { return len(m.Team(side)) }

// Arrive makes a fighter of a player who is in the map of its match.
func Arrive(tx *world.Tx, p *world.Player) {
	m := Of(tx)
	if m == nil || p.Battle.Match != m.ID || m.Fighter(p) != nil {
		return
	}
	f := &Fighter{Player: p, Side: SideOf(p.Race), Score: packet.Score{Player: p.GUID, Feats: make([]uint32, m.Columns)}}
	joined := Joined{Tx: tx, Player: p, Match: m.ID}
	for _, comrade := range m.Team(f.Side) {
		comrade.Send(&packet.BattleJoined{Player: p.GUID})
		joined.Comrade = comrade.ID
	}
	m.fighters = append(m.fighters, f)
	slices.SortFunc(m.fighters, func(a, b *Fighter) int { return cmp.Compare(a.ID, b.ID) })
	if event.Emit(tx.Bus(), joined); m.opened.IsZero() {
		m.prepare(tx)
	}
	if m.countHeads(tx); m.Stage == Over {
		if m.showEnd(tx, p); !m.clock.Pending() {
			p.Post(SendBack)
		}
	}
}

// Withdraw takes a player's place in the map's match, and reports whether it had one. It stays where it is.
// If that is its own doing and the match is not over, it has deserted.
func Withdraw(tx *world.Tx, p *world.Player, ownDoing bool) bool {
	m := Of(tx)
	if m == nil || p.Battle.Match != m.ID {
		return false
	}
	m.Spells.EndAuras(tx, &p.Unit, content.EndsOnLeaving) // a flag falls while it still has a carrier
	if f := m.Fighter(p); f != nil {
		m.fighters = slices.DeleteFunc(m.fighters, func(other *Fighter) bool { return other == f })
		if restore(tx, p); m.Stage != Over {
			for _, comrade := range m.Team(f.Side) {
				comrade.Send(&packet.BattleLeft{Player: p.GUID})
			}
		}
	}
	if ownDoing && m.Stage != Over && !p.InGMMode() && tx.Settings().CastDeserter {
		m.Spells.Give(tx, &p.Unit, &p.Unit, Deserter)
	}
	p.Battle.Match = 0
	event.Emit(tx.Bus(), Left{p, m.ID})
	m.countHeads(tx)
	return true
}

// SendBack takes a player out of its match, to where it came from.
func SendBack(tx *world.Tx, p *world.Player) {
	if Withdraw(tx, p, true) {
		_ = move.Teleport(tx, p, TakeReturn(tx.Content(), p)) // the place has been checked
	}
}

// TakeReturn returns where a player goes after its match, which is home if no better place is known, and forgets it.
func TakeReturn(catalog *content.Catalog, p *world.Player) content.Location {
	to := p.Battle.Return
	p.Battle.Return = nil
	if to == nil || to.Position == (content.Position{}) || move.CheckDestination(catalog, *to) != nil || catalog.Maps[to.Map].Kind != content.Continent {
		return p.Home
	}
	return *to
}

// Leave takes a player out of its match at its own wish. In combat it may not, until the match is over.
func Leave(tx *world.Tx, p *world.Player, req *packet.LeaveBattle) {
	if m := Of(tx); m != nil && req.Map == m.Map && (!p.InCombat() || m.Stage == Over) {
		SendBack(tx, p)
	}
}

// Able returns the fighter who may lay hands on a flag or a banner just now, or nil. Doing so shows one who was hidden.
func (m *Match) Able(tx *world.Tx, p *world.Player) *Fighter {
	f := m.Fighter(p)
	if f == nil || m.Stage != Playing || !p.Alive() || p.InGMMode() || p.Mounted() || p.Helpless() ||
		p.Auras.Has(content.AuraSchoolImmunity, content.AuraUnattackable) {
		return nil
	}
	m.Spells.RemoveKind(tx, &p.Unit, content.AuraStealth, content.AuraInvisibility)
	return f
}
