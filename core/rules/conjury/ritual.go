package conjury

import (
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/object"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

// The Data of a ritual.
const (
	participants = iota
	outcome
	gesture
	_
	toll // a spell that falls on one of them
	_
	grouped
)

// answerWithin is how long a player has to take up a summons.
const answerWithin = 2 * time.Minute

// Seeking is emitted to find a player who may be in another map. A listener that knows it for one of the seeker's raid sets Found.
type Seeking struct {
	Tx     *world.Tx
	Seeker *world.Player
	GUID   packet.GUID
	Found  **world.Handle
}

// chosen returns the member of a player's raid that it has selected, or nil.
func chosen(tx *world.Tx, p *world.Player) (found *world.Handle) {
	if near := tx.Object(p.Selection()).AsPlayer(); near != nil && near != p && combat.InRaid(tx, &p.Unit, &near.Unit) {
		return near.Handle
	}
	event.Emit(tx.Bus(), Seeking{tx, p, p.Selection(), &found})
	return found
}

func canSummon(c *spell.Cast, ritual *content.Object) packet.CastRefusal {
	switch s := c.Tx.Content().Spells[ritual.Data[outcome]]; {
	case s == nil || s.Effects[0].Kind != content.EffectSummonPlayer:
	case c.Player().Battle.Match != 0: // it would fetch a flag's carrier home
		return packet.CastNotHere
	case chosen(c.Tx, c.Player()) == nil:
		return packet.CastTargetNotInRaid
	}
	return packet.CastOK
}

// join has a player take part in a ritual, and completes that once enough are at it. One that no spell has made is led by whoever completes it.
func join(e object.Used, spells *spell.Engine) {
	tx, g, p := e.Tx, e.Object, e.User.AsPlayer()
	if p == nil || g.Template.Type != content.ObjectRitual {
		return
	}
	data, leader := &g.Template.Data, tx.Object(g.GUIDAt(field.GameObjectCreatedBy)).AsUnit()
	if leader == e.User || leader != nil && data[grouped] != 0 && !combat.InRaid(tx, leader, e.User) {
		return
	}
	if s := tx.Content().Spells[data[gesture]]; s != nil {
		spells.Gesture(tx, e.User, s, g.GUID)
	}
	circle := slices.DeleteFunc(slices.Clone(g.Viewers()), func(other *world.Player) bool {
		return other != p && other.GUIDAt(field.UnitChannelObject) != g.GUID
	})
	if uint32(len(circle)) < data[participants] {
		return
	}
	if leader == nil {
		leader = e.User
	}
	at := g.Position()
	spells.Cast(tx, spell.Order{Spell: tx.Content().Spells[data[outcome]], Caster: leader, At: &at, Triggered: true})
	victim := &circle[tx.Dice().IntN(len(circle))].Unit
	for _, member := range circle {
		spells.Finish(tx, &member.Unit)
	}
	spells.Trigger(tx, victim, victim, data[toll])
}

func summon(c *spell.Cast, _ int) {
	p := c.Player()
	if p == nil {
		return
	}
	if h := chosen(c.Tx, p); h != nil {
		by, to, zone := p.GUID, c.Place, p.Zone
		h.Post(func(tx *world.Tx, called *world.Player) { Offer(tx, called, by, to, zone) })
	}
}

// Offer asks a player whether it comes to a place in a zone.
func Offer(tx *world.Tx, p *world.Player, by packet.GUID, to content.Location, zone uint32) {
	p.Summons = world.Summons{By: by, To: to, Expires: tx.Now().Add(answerWithin)}
	p.Send(&packet.OfferSummons{Summoner: by, Zone: zone, Millis: uint32(answerWithin.Milliseconds())})
}

// Answer takes a player to where it was summoned, if it is still in time and free to go.
func Answer(tx *world.Tx, p *world.Player, req *packet.AcceptSummons) {
	if s := p.Summons; s.By == req.Summoner && tx.Now().Before(s.Expires) && p.Alive() && !p.InCombat() && p.Path == nil && move.Admitted(tx, p, s.To.Map) {
		p.Summons = world.Summons{}
		if err := move.Teleport(tx, p, s.To); err != nil {
			tx.Log().WithError(err).Warn("A summons leads nowhere")
		}
	}
}
