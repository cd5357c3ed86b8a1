package client

import (
	"cmp"
	"math"
	"slices"

	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// Object is a snapshot of something that the client can see. Later packets do not change it.
type Object struct {
	GUID packet.GUID
	Type field.Type
	// Position is the last one reported. A unit that follows a path is put at its end at once.
	Position  packet.Position
	MoveFlags packet.MoveFlags
	Speeds    packet.Speeds
	// Carrier is the ship or the lift that it stands on, if any, and Berth where on that.
	Carrier packet.GUID
	Berth   packet.Position
	// Fields are all that the server has sent. They are shared: do not change them.
	Fields packet.Values
}

// Has reports whether the server has sent a field.
func (o Object) Has(i field.Index) bool {
	_, sent := o.Fields.Get(i)
	return sent
}

// Uint32 returns a field. One that was never sent is zero.
func (o Object) Uint32(i field.Index) uint32 {
	value, _ := o.Fields.Get(i)
	return value
}

// Float32 returns a field that holds a float.
func (o Object) Float32(i field.Index) float32 { return math.Float32frombits(o.Uint32(i)) }

// Byte returns one of a field's four bytes, counted from the lowest.
func (o Object) Byte(i field.Index, n int) uint8 { return uint8(o.Uint32(i) >> (8 * n)) }

// GUIDAt returns the GUID in a field and the next.
func (o Object) GUIDAt(i field.Index) packet.GUID {
	return packet.GUID(o.Uint32(i)) | packet.GUID(o.Uint32(i+1))<<32
}

// Entry returns the entry of the object's template.
func (o Object) Entry() uint32 { return o.Uint32(field.ObjectEntry) }

// Self returns the client's own character, or the zero Object outside the world and between maps.
func (c *Client) Self() Object {
	c.mu.Lock()
	defer c.mu.Unlock()
	if self := c.world.objects[c.world.self]; self != nil {
		return *self
	}
	return Object{}
}

// Map returns the map that the character is on, or on its way to.
func (c *Client) Map() uint32 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.world.mapID
}

// Object returns an object, if it is in sight.
func (c *Client) Object(guid packet.GUID) (o Object, inSight bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if o := c.world.objects[guid]; o != nil {
		return *o, true
	}
	return Object{}, false
}

// Objects returns, by rising GUID, the objects in sight that are of one of the types, or all if none is given.
func (c *Client) Objects(types ...field.Type) []Object {
	c.mu.Lock()
	defer c.mu.Unlock()
	var objects []Object
	for _, o := range c.world.objects {
		if len(types) == 0 || slices.Contains(types, o.Type) {
			objects = append(objects, *o)
		}
	}
	slices.SortFunc(objects, func(a, b Object) int { return cmp.Compare(a.GUID, b.GUID) })
	return objects
}

// Visit shows each object in sight to a function, in no set order. That must not use the client.
func (c *Client) Visit(visit func(Object)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, o := range c.world.objects {
		visit(*o)
	}
}
