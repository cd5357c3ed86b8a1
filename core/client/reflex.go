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

// reflex makes what the real client sends by itself, from its movement once it has obeyed.
type reflex func(own packet.MoveInfo) []packet.Packet

// reflexTo returns the client's reflex to a packet, or nil if it has none.
func reflexTo(p packet.Packet) reflex {
	switch p := p.(type) {
	case *packet.UpdateObject:
		for i := range p.Blocks {
			if p.Blocks[i].Movement.Flags&packet.UpdateSelf != 0 {
				return always(&packet.SetActiveMover{Mover: p.Blocks[i].GUID})
			}
		}
	case *packet.NewWorld:
		return always(&packet.WorldportAck{})
	case *packet.LogoutComplete:
		return always(&packet.CancelTrade{}, &packet.CancelTrade{})
	case *packet.Teleport:
		return func(own packet.MoveInfo) []packet.Packet {
			return []packet.Packet{&packet.TeleportAck{Mover: p.Mover, Counter: p.Counter, Time: own.Time}}
		}
	case *packet.ForceSpeed:
		return func(own packet.MoveInfo) []packet.Packet {
			return []packet.Packet{&packet.ForceSpeedAck{Type: p.Type, Mover: p.Mover, Counter: p.Counter, Info: own, Speed: p.Speed}}
		}
	case *packet.ForceMove:
		return func(own packet.MoveInfo) []packet.Packet {
			order := moveOrders[p.Op]
			if order.flag == packet.MoveRooted {
				return []packet.Packet{&packet.RootAck{Op: order.ack, Mover: p.Mover, Counter: p.Counter, Info: own}}
			}
			return []packet.Packet{&packet.MoveModeAck{Op: order.ack, Mover: p.Mover, Counter: p.Counter, Info: own, On: order.on}}
		}
	}
	return nil
}

func always(packets ...packet.Packet) reflex {
	return func(packet.MoveInfo) []packet.Packet { return packets }
}
