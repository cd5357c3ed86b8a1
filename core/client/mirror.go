package client

import (
	"fmt"
	"slices"

	"github.com/castellan-server/castellan/core/proto/packet"
)

// chatLines is how many messages Heard keeps.
const chatLines = 256

// mirror is the world as the server has described it. The Client's lock guards it.
type mirror struct {
	selfOnly bool
	mapID    uint32
	self     packet.GUID // zero until the character's own create block
	objects  map[packet.GUID]*Object
	chat     []*packet.Chat
}

func (m *mirror) apply(p packet.Packet) error {
	switch p := p.(type) {
	case *packet.LoginVerifyWorld:
		m.reset(p.Map)
	case *packet.NewWorld:
		m.reset(p.Map)
	case *packet.LogoutComplete:
		m.reset(0)
	case *packet.UpdateObject:
		for i := range p.Blocks {
			if err := m.applyBlock(&p.Blocks[i]); err != nil {
				return err
			}
		}
	case *packet.DestroyObject:
		delete(m.objects, p.GUID)
	case *packet.Chat:
		m.chat = append(m.chat[max(0, len(m.chat)+1-chatLines):], p)
	default:
		m.applyMovement(p)
	}
	return nil
}

func (m *mirror) reset(mapID uint32) {
	m.mapID, m.self = mapID, 0
	clear(m.objects)
}

func (m *mirror) applyBlock(b *packet.Block) error {
	switch b.Type {
	case packet.BlockCreate, packet.BlockSpawn:
		if b.Movement.Flags&packet.UpdateSelf != 0 {
			m.self = b.GUID
		} else if m.selfOnly {
			return nil
		}
		m.objects[b.GUID] = &Object{GUID: b.GUID, Type: b.ObjectType, Speeds: b.Movement.Speeds}
		m.move(b.GUID, b.Movement.Info)
	case packet.BlockMovement:
		m.move(b.GUID, b.Movement.Info)
	case packet.BlockOutOfRange:
		for _, guid := range b.GUIDs {
			delete(m.objects, guid)
		}
	}
	o := m.objects[b.GUID]
	if o == nil || len(b.Values.Words) == 0 {
		return nil
	}
	// Copies of the object that callers hold share its fields, so those are replaced and never changed.
	o.Fields = packet.Values{Mask: slices.Clone(o.Fields.Mask), Words: slices.Clone(o.Fields.Words)}
	for i, value := range b.Values.All() {
		if int(i) >= o.Type.Count() {
			return fmt.Errorf("field %d is past the end of the %v %v", i, o.Type, o.GUID)
		}
		o.Fields.Set(i, value)
	}
	return nil
}

func (m *mirror) applyMovement(p packet.Packet) {
	switch p := p.(type) {
	case *packet.MoveRelay:
		m.move(p.Mover, p.Info)
	case *packet.Teleport:
		m.move(p.Mover, p.Info)
	case *packet.KnockBackRelay:
		m.move(p.Mover, p.Info)
	case *packet.SpeedRelay:
		m.move(p.Mover, p.Info)
		m.change(p.Mover, func(o *Object) { o.Speeds[p.Type] = p.Speed })
	case *packet.ForceSpeed:
		m.change(p.Mover, func(o *Object) { o.Speeds[p.Type] = p.Speed })
	case *packet.SplineSpeed:
		m.change(p.Mover, func(o *Object) { o.Speeds[p.Type] = p.Speed })
	case *packet.ForceMove:
		m.change(p.Mover, func(o *Object) {
			order := moveOrders[p.Op]
			if o.MoveFlags &^= order.flag; order.on {
				o.MoveFlags |= order.flag
			}
			if o.MoveFlags&packet.MoveRooted != 0 {
				o.MoveFlags &^= packet.MoveMoving
			}
		})
	case *packet.MonsterMove:
		end := p.Start
		if len(p.Points) > 0 {
			end = p.Points[len(p.Points)-1]
		}
		m.change(p.Mover, func(o *Object) { o.Position.X, o.Position.Y, o.Position.Z = end.X, end.Y, end.Z })
	}
}

func (m *mirror) move(guid packet.GUID, info packet.MoveInfo) {
	m.change(guid, func(o *Object) {
		o.Position, o.MoveFlags, o.Carrier, o.Berth = info.Position, info.Flags, info.Transport, info.TransportOffset
	})
}

// change ignores an object that is not in sight.
func (m *mirror) change(guid packet.GUID, apply func(*Object)) {
	if o := m.objects[guid]; o != nil {
		apply(o)
	}
}
