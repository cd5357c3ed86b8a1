package client

import "github.com/castellan-server/castellan/core/proto/packet"

// moveOrders gives, for each opcode of a ForceMove, its acknowledgement and what it does to the flags.
var moveOrders = map[packet.Opcode]struct {
	ack  packet.Opcode
	flag packet.MoveFlags
	on   bool
}{
	packet.SMsgForceMoveRoot:   {packet.CMsgForceMoveRootAck, packet.MoveRooted, true},
	packet.SMsgForceMoveUnroot: {packet.CMsgForceMoveUnrootAck, packet.MoveRooted, false},
	packet.SMsgMoveWaterWalk:   {packet.CMsgMoveWaterWalkAck, packet.MoveWaterWalking, true},
	packet.SMsgMoveLandWalk:    {packet.CMsgMoveWaterWalkAck, packet.MoveWaterWalking, false},
	packet.SMsgMoveFeatherFall: {packet.CMsgMoveFeatherFallAck, packet.MoveSafeFall, true},
	packet.SMsgMoveNormalFall:  {packet.CMsgMoveFeatherFallAck, packet.MoveSafeFall, false},
	packet.SMsgMoveSetHover:    {packet.CMsgMoveHoverAck, packet.MoveHovering, true},
	packet.SMsgMoveUnsetHover:  {packet.CMsgMoveHoverAck, packet.MoveHovering, false},
}

// reflex returns what the real client sends by itself on receiving p, which the mirror has seen.
// The caller holds the lock.
func (c *Client) reflex(p packet.Packet) []packet.Packet {
	switch p := p.(type) {
	case *packet.UpdateObject:
		for i := range p.Blocks {
			if p.Blocks[i].Movement.Flags&packet.UpdateSelf != 0 {
				return []packet.Packet{&packet.SetActiveMover{Mover: p.Blocks[i].GUID}}
			}
		}
	case *packet.Teleport:
		return []packet.Packet{&packet.TeleportAck{Mover: p.Mover, Counter: p.Counter, Time: c.ownMovement().Time}}
	case *packet.NewWorld:
		return []packet.Packet{&packet.WorldportAck{}}
	case *packet.ForceSpeed:
		return []packet.Packet{
			&packet.ForceSpeedAck{Type: p.Type, Mover: p.Mover, Counter: p.Counter, Info: c.ownMovement(), Speed: p.Speed},
		}
	case *packet.ForceMove:
		order := moveOrders[p.Op]
		if order.flag == packet.MoveRooted {
			return []packet.Packet{&packet.RootAck{Op: order.ack, Mover: p.Mover, Counter: p.Counter, Info: c.ownMovement()}}
		}
		return []packet.Packet{
			&packet.MoveModeAck{Op: order.ack, Mover: p.Mover, Counter: p.Counter, Info: c.ownMovement(), On: order.on},
		}
	case *packet.LogoutComplete:
		return []packet.Packet{&packet.CancelTrade{}, &packet.CancelTrade{}}
	}
	return nil
}
