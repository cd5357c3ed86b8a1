package world

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
)

const (
	// reviewDistance is how far something moves before who sees whom is worked out again.
	reviewDistance, reviewDistanceInACrowd = 5, 10
	// sightMargin keeps what hovers at the edge of sight from being created again and again.
	sightMargin = 5
)

// Veil hides an object from some of those in range.
type Veil uint8

// The veils.
const (
	Unveiled      Veil = iota
	SeenByGhosts       // and in GM mode
	SeenInGMMode       // triggers and other stagehands
	SeenBySeniors      // an invisible GM: seen by accounts of its level and above
)

// Sight returns how far, in yards, players see in the map.
func (tx *Tx) Sight() float32 {
	switch m := tx.Content().Maps[tx.id]; {
	case m == nil || m.Kind == content.Continent:
		return tx.Settings().SightOnContinents
	case m.Kind == content.Battleground:
		return tx.Settings().SightInBattlegrounds
	}
	return tx.Settings().SightInInstances
}

// Perceives reports whether nothing hides o from the player.
func (p *Player) Perceives(o *Object) bool {
	if other := o.AsPlayer(); p.Party != nil && o.veil == Unveiled && p.GroupedWith(other) && !p.Duelling(other) {
		return true // even as a ghost or in stealth
	}
	u := o.AsUnit()
	return p.SharesWorld(o) && (u == nil || p.InGMMode() || p.Detects(u))
}

// SharesWorld reports whether nothing but a spell hides o from the player.
func (p *Player) SharesWorld(o *Object) bool {
	switch o.veil {
	case SeenByGhosts:
		return p.InGMMode() || p.IsGhost()
	case SeenInGMMode:
		return p.InGMMode()
	case SeenBySeniors:
		return p.Access >= o.AsPlayer().Access
	default:
		return p.InGMMode() || p.sharesPlane(o)
	}
}

// sharesPlane reports whether death does not hide o. The living see no ghosts, and a ghost sees the
// living only around its corpse.
func (p *Player) sharesPlane(o *Object) bool {
	const aroundCorpse = 45 // yards
	if other := o.AsPlayer(); other != nil && other.IsGhost() {
		return p.IsGhost()
	}
	if !p.IsGhost() || o.AsUnit() == nil {
		return true
	}
	if c := o.AsCreature(); c != nil && c.Template.StaticFlags&content.CreatureSeenByGhosts != 0 {
		return true
	}
	return p.Remains != nil && p.Remains.Map == p.Map && p.Remains.Near(o.position, aroundCorpse)
}

// Sees reports whether the player's client has o.
func (p *Player) Sees(o *Object) bool {
	_, seen := p.seen[o]
	return seen || o == &p.Object
}

// Add puts a creature or game object into the map and shows it to those near.
func (tx *Tx) Add(o *Object) {
	tx.insert(o)
	tx.Review(o)
}

// Enter puts a player into the map. Its client is sent its items, then itself, then its surroundings.
func (tx *Tx) Enter(p *Player, items []packet.Block) {
	tx.loadAround(p.position)
	tx.insert(&p.Object)
	for i := range items {
		p.Update(&items[i])
	}
	p.queueBlock(tx.createBlock(&p.Object, p))
	p.updates.aboard = p.Aboard()
	p.sendUpdates()
	tx.Review(&p.Object)
}

func (tx *Tx) insert(o *Object) {
	o.tx, o.mark = tx, 0
	clear(o.changes)
	tx.objects[o.GUID] = o
	tx.file(o)
}

// Remove takes an object out of the map and off every client, and ends its timers. A player keeps
// its timers, and leaves by HandOver or Unload.
func (tx *Tx) Remove(o *Object) {
	if o.tx != tx {
		return
	}
	tx.closeEyes(o)
	tx.Broadcast(o, &packet.DestroyObject{GUID: o.GUID}, Others)
	for len(o.viewers) > 0 {
		o.viewers[len(o.viewers)-1].forget(o)
	}
	if p := o.AsPlayer(); p != nil {
		for seen := range p.seen {
			p.loseSightOf(seen, packet.GUID.IsPlayer)
		}
		p.sendUpdates()
	} else {
		o.stopTimers()
	}
	tx.unfile(o)
	delete(tx.objects, o.GUID)
	o.tx = nil
}

// Move puts an object at a new position in its map. Telling the clients how it got there is up to the caller.
func (tx *Tx) Move(o *Object, to content.Position) {
	if o.tx == tx && to.Cell() != o.position.Cell() {
		tx.unfile(o)
		o.position = to
		tx.file(o)
	}
	o.position = to
	distance := float32(reviewDistance)
	if len(o.viewers) >= crowdSize {
		distance = reviewDistanceInACrowd
	}
	if !to.Near(o.reviewedAt, distance) {
		tx.review(o, true)
	}
}

// SetVeil changes who may see an object.
func (tx *Tx) SetVeil(o *Object, veil Veil) {
	o.veil = veil
	tx.Review(o)
}

// Review works out again who sees o and, if it is a player, what it sees. Call it when something
// that Perceives depends on has changed.
func (tx *Tx) Review(o *Object) { tx.review(o, false) }

// review can do less if o has only moved. In a crowd, most of its cost is in fetching what it reads of the others.
func (tx *Tx) review(o *Object, moved bool) {
	if o.tx != tx {
		return
	}
	p, u := o.AsPlayer(), o.AsUnit()
	o.reviewedAt = o.position
	o.elusive = o.veil != Unveiled || p != nil && p.IsGhost() || u != nil && u.Auras.Has(content.AuraStealth, content.AuraInvisibility)
	sight := tx.Sight()
	lost := func(p *Player, o *Object) bool {
		near := p.position.Near(o.position, sight+sightMargin) || p.eye != nil && p.eye.position.Near(o.position, sight+sightMargin)
		return !near || (!moved || o.elusive || p.elusive) && !p.Perceives(o)
	}

	tx.passes++
	pass := tx.passes
	for i := len(o.viewers) - 1; i >= 0; i-- {
		if viewer := o.viewers[i]; lost(viewer, o) {
			viewer.loseSightOf(o, nil)
		} else {
			viewer.mark = pass
		}
	}
	var create []byte // encoded once for all, where all get the same
	for viewer := range tx.PlayersNear(o.position, sight) {
		if viewer.mark != pass && !viewer.Sees(o) && viewer.Perceives(o) {
			if create == nil || o.Actor() != 0 || o.AsPlayer() != nil && o.AsPlayer().Party != nil {
				create = tx.createBlock(o, viewer)
			}
			viewer.notice(o, create)
		}
	}
	tx.reviewAfar(o, sight)

	if p == nil {
		return
	}
	tx.passes++
	pass = tx.passes
	for seen := range p.seen {
		if lost(p, seen) {
			p.loseSightOf(seen, nil)
		} else {
			seen.mark = pass
		}
	}
	if tx.lookAround(p, p.position, sight, pass); p.eye != nil {
		tx.lookAround(p, p.eye.position, sight, pass)
	}
}

func (tx *Tx) lookAround(p *Player, from content.Position, sight float32, pass uint64) {
	tx.loadAround(from)
	for other := range tx.ObjectsNear(from, sight) {
		if other.mark != pass && !p.Sees(other) && p.Perceives(other) {
			p.notice(other, tx.createBlock(other, p))
		}
	}
}

func (p *Player) notice(o *Object, create []byte) {
	p.tx.catchUpWith(o)
	p.seen[o] = len(o.viewers)
	o.viewers = append(o.viewers, p)
	p.queueBlock(create)
	if c := o.AsCreature(); c != nil && len(o.viewers) == 1 {
		event.Emit(p.tx.Bus(), Noticed{p.tx, c})
	}
}

// loseSightOf forgets o, and tells the client unless worthTelling is set and says no.
func (p *Player) loseSightOf(o *Object, worthTelling func(packet.GUID) bool) {
	p.forget(o)
	if worthTelling == nil || worthTelling(o.GUID) {
		p.queueOutOfRange(o.GUID)
	}
}

func (p *Player) forget(o *Object) {
	p.tx.catchUpWith(o)
	at, last := p.seen[o], len(o.viewers)-1
	o.viewers[at] = o.viewers[last]
	o.viewers[at].seen[o] = at
	o.viewers[last], o.viewers = nil, o.viewers[:last]
	delete(p.seen, o)
	delete(p.sparkling, o)
}
