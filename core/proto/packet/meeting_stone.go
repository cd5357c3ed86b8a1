package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var meetingStoneFamily = family{
	client: []kind{
		one[JoinMeetingStone](),
		one[LeaveMeetingStone](),
		one[GroupSearchQuery](),
	},
	server: []kind{
		one[MeetingStoneRefused](),
		one[MeetingStoneAdded](),
		one[MeetingStoneComplete](),
		one[GroupSearch](),
	},
}

// JoinMeetingStone is sent by the client to queue its player, or the party that it leads, for a stone's dungeon.
type JoinMeetingStone struct {
	Stone GUID
}

// Opcode implements Packet.
func (*JoinMeetingStone) Opcode() Opcode { return CMsgMeetingStoneJoin }

// Marshal implements Packet.
func (p *JoinMeetingStone) Marshal(io *wire.IO) {
	wire.U64(io, &p.Stone)
}

// LeaveMeetingStone is sent by the client to leave the queue.
type LeaveMeetingStone struct{ empty }

// Opcode implements Packet.
func (*LeaveMeetingStone) Opcode() Opcode { return CMsgMeetingStoneLeave }

// MeetingStoneRefused is sent by the server when a party may not queue.
type MeetingStoneRefused struct {
	Reason MeetingStoneRefusal
}

// Opcode implements Packet.
func (*MeetingStoneRefused) Opcode() Opcode { return SMsgMeetingStoneJoinfailed }

// Marshal implements Packet.
func (p *MeetingStoneRefused) Marshal(io *wire.IO) {
	wire.U8(io, &p.Reason)
}

// MeetingStoneAdded is sent by the server to a party for which the queue has found someone.
type MeetingStoneAdded struct {
	Member GUID
}

// Opcode implements Packet.
func (*MeetingStoneAdded) Opcode() Opcode { return SMsgMeetingStoneMemberAdded }

// Marshal implements Packet.
func (p *MeetingStoneAdded) Marshal(io *wire.IO) {
	wire.U64(io, &p.Member)
}

// MeetingStoneComplete is sent by the server to a queued party that has become full.
type MeetingStoneComplete struct{ empty }

// Opcode implements Packet.
func (*MeetingStoneComplete) Opcode() Opcode { return SMsgMeetingStoneComplete }

// GroupSearchQuery is sent by the client to learn whether it is marked as looking for a group.
type GroupSearchQuery struct{ empty }

// Opcode implements Packet.
func (*GroupSearchQuery) Opcode() Opcode { return MsgLookingForGroup }

// GroupSearch is sent by the server in answer to GroupSearchQuery. VMaNGOS's is always zero.
type GroupSearch struct {
	State uint32
}

// Opcode implements Packet.
func (*GroupSearch) Opcode() Opcode { return MsgLookingForGroup }

// Marshal implements Packet.
func (p *GroupSearch) Marshal(io *wire.IO) {
	wire.U32(io, &p.State)
}

// MeetingStoneRefusal is why a party may not queue.
type MeetingStoneRefusal uint8

// The refusals.
const (
	MeetingStoneNotLeader MeetingStoneRefusal = iota + 1
	MeetingStonePartyFull
	MeetingStoneRaid
)
