package world

import (
	"math"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// Object is what all entities share: a name on the wire, a position, and update fields whose
// changes reach the clients when the running job ends.
type Object struct {
	GUID packet.GUID
	Loot *Loot // of a dead creature or a chest

	kind     field.Type
	entity   any // the *Player, *Creature, *GameObject or *Corpse that this is part of
	position content.Position
	// What a crowd reads of each of its members lies beside the position, so that it is fetched with it.
	elusive bool   // as of its last review, more than distance decides who sees it, or what it sees
	mark    uint64 // the last pass of a review that found it in sight
	unheard uint64 // a bit for each of the map's waiting relays that is for this player

	values  []uint32
	changes []uint32 // a bit for each field
	listed  bool     // it is in tx.changed

	tx         *Tx // nil unless it has entered a map
	veil       Veil
	viewers    []*Player
	reviewedAt content.Position
	relaying   bool   // a relay of its own is waiting
	shown      *shown // nil once a field has changed
	timers     *Timer // the newest, which leads to the rest
}

func (o *Object) init(entity any, kind field.Type, guid packet.GUID, at content.Position) {
	*o = Object{
		GUID: guid, kind: kind, entity: entity, position: at,
		values: make([]uint32, kind.Count()), changes: make([]uint32, kind.MaskWords()),
	}
	o.SetGUID(field.ObjectGUID, guid)
	o.SetUint(field.ObjectType, kind.Mask())
	o.SetUint(field.ObjectEntry, guid.Entry())
	o.SetFloat(field.ObjectScale, 1)
}

// Type returns which fields the object has.
func (o *Object) Type() field.Type { return o.kind }

// Viewers returns the players who see the object. The list is the map's own, and changes as they move.
func (o *Object) Viewers() []*Player { return o.viewers }

// AsPlayer returns the player that o is, or nil. Like its kin, it may be called on nil.
func (o *Object) AsPlayer() *Player { return as[Player](o) }

// AsCreature returns the creature that o is, or nil.
func (o *Object) AsCreature() *Creature { return as[Creature](o) }

// AsGameObject returns the game object that o is, or nil.
func (o *Object) AsGameObject() *GameObject { return as[GameObject](o) }

// AsUnit returns the player or creature that o is, or nil.
func (o *Object) AsUnit() *Unit {
	if p := o.AsPlayer(); p != nil {
		return &p.Unit
	}
	if c := o.AsCreature(); c != nil {
		return &c.Unit
	}
	return nil
}

func as[T any](o *Object) (entity *T) {
	if o != nil {
		entity, _ = o.entity.(*T)
	}
	return entity
}

// Position returns where the object is. Tx.Move changes it.
func (o *Object) Position() content.Position { return o.position }

// InWorld reports whether the object has entered a map. A player has not while its client shows the
// loading screen, nor while nobody is playing it.
func (o *Object) InWorld() bool { return o.tx != nil }

func (o *Object) stopTimers() {
	for o.timers != nil {
		o.timers.Stop()
	}
}

// Uint returns a field.
func (o *Object) Uint(i field.Index) uint32 { return o.values[i] }

// SetUint changes a field.
func (o *Object) SetUint(i field.Index, value uint32) {
	if o.values[i] == value {
		return
	}
	o.values[i] = value
	o.Touch(i)
}

// Touch has a field sent again, for when its value as the clients see it has changed.
func (o *Object) Touch(i field.Index) {
	o.changes[i/32] |= 1 << (i % 32)
	o.shown = nil
	if o.tx != nil && !o.listed {
		o.listed, o.tx.changed = true, append(o.tx.changed, o)
	}
}

// Int returns a field that holds a signed number.
func (o *Object) Int(i field.Index) int32 { return int32(o.values[i]) }

// SetInt changes a field that holds a signed number.
func (o *Object) SetInt(i field.Index, value int32) { o.SetUint(i, uint32(value)) }

// Float returns a field that holds a real number.
func (o *Object) Float(i field.Index) float32 { return math.Float32frombits(o.values[i]) }

// SetFloat changes a field that holds a real number.
func (o *Object) SetFloat(i field.Index, value float32) { o.SetUint(i, math.Float32bits(value)) }

// GUIDAt returns the GUID that a pair of fields holds.
func (o *Object) GUIDAt(i field.Index) packet.GUID {
	return packet.GUID(o.values[i]) | packet.GUID(o.values[i+1])<<32
}

// SetGUID changes a pair of fields that holds a GUID.
func (o *Object) SetGUID(i field.Index, guid packet.GUID) {
	o.SetUint(i, uint32(guid))
	o.SetUint(i+1, uint32(guid>>32))
}

// Has reports whether a field has any of the flags.
func (o *Object) Has(i field.Index, flags uint32) bool { return o.values[i]&flags != 0 }

// SetFlags sets or clears flags in a field.
func (o *Object) SetFlags(i field.Index, flags uint32, on bool) {
	if on {
		o.SetUint(i, o.values[i]|flags)
	} else {
		o.SetUint(i, o.values[i]&^flags)
	}
}

// ByteField is one byte of a field: the field's index times four, plus the byte's.
type ByteField uint16

// Byte returns a byte of a field.
func (o *Object) Byte(b ByteField) uint8 { return uint8(o.values[b/4] >> (b % 4 * 8)) }

// SetByte changes a byte of a field.
func (o *Object) SetByte(b ByteField, value uint8) {
	shift := b % 4 * 8
	o.SetUint(field.Index(b/4), o.values[b/4]&^(0xFF<<shift)|uint32(value)<<shift)
}

// GameObject is a thing in the world that is not alive: a chair, a chest, a mailbox.
type GameObject struct {
	Object
	Template *content.Object
	Spawn    *content.ObjectSpawn
	Taught   []packet.GUID // the players who have had their chance of skill from its lock
	Usage    Usage
}

// NewGameObject returns the object of a spawn, with no more than its identity filled in.
func NewGameObject(template *content.Object, spawn *content.ObjectSpawn) *GameObject {
	g := &GameObject{Template: template, Spawn: spawn}
	g.init(g, field.TypeGameObject, packet.GameObjectGUID(template.ID, spawn.GUID), spawn.Position)
	return g
}

// Wire returns a position as packets carry it.
func Wire(p content.Position) packet.Position {
	return packet.Position{X: p.X, Y: p.Y, Z: p.Z, Facing: p.O}
}

// FromWire is the reverse of Wire.
func FromWire(p packet.Position) content.Position {
	return content.Position{X: p.X, Y: p.Y, Z: p.Z, O: p.Facing}
}
