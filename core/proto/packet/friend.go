package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var friendFamily = family{
	client: []kind{
		one[FriendListQuery](),
	},
	server: []kind{
		one[FriendList](),
		one[IgnoreList](),
		one[FriendStatus](),
	},
}

// Presence is whether a friend is online.
type Presence uint8

// The states of a friend.
const (
	PresenceOffline Presence = 0
	PresenceOnline  Presence = 1
	PresenceAFK     Presence = 2
	PresenceDND     Presence = 4
)

// Friend is an entry of the friend list.
type Friend struct {
	GUID               GUID
	Presence           Presence
	Zone, Level, Class uint32 // unless offline
}

func (f *Friend) marshal(io *wire.IO) {
	wire.U64(io, &f.GUID)
	wire.U8(io, &f.Presence)
	if f.Presence != PresenceOffline {
		wire.U32(io, &f.Zone, &f.Level, &f.Class)
	}
}

// FriendListQuery is sent by the client when the player opens the friend list.
type FriendListQuery struct{ empty }

// Opcode implements Packet.
func (*FriendListQuery) Opcode() Opcode { return CMsgFriendList }

// FriendList is sent by the server at login and on request. The client asks for each name.
type FriendList struct {
	Friends []Friend
}

// Opcode implements Packet.
func (*FriendList) Opcode() Opcode { return SMsgFriendList }

// Marshal implements Packet.
func (p *FriendList) Marshal(io *wire.IO) { wire.List8(io, &p.Friends, (*Friend).marshal) }

// IgnoreList is sent by the server at login. The client hides what these players say.
type IgnoreList struct {
	Ignored []GUID
}

// Opcode implements Packet.
func (*IgnoreList) Opcode() Opcode { return SMsgIgnoreList }

// Marshal implements Packet.
func (p *IgnoreList) Marshal(io *wire.IO) { wire.List8(io, &p.Ignored, (*GUID).marshal) }

// FriendResult is an event on the friend or ignore list.
type FriendResult uint8

// The events.
const (
	FriendDatabaseError FriendResult = iota
	FriendListFull
	FriendOnline
	FriendOffline
	FriendNotFound
	FriendRemoved
	FriendAddedOnline
	FriendAddedOffline
	FriendAlready
	FriendSelf
	FriendEnemy
	IgnoreListFull
	IgnoreSelf
	IgnoreNotFound
	IgnoreAlready
	IgnoreAdded
	IgnoreRemoved
	IgnoreAmbiguous
)

// FriendStatus is sent by the server when either list changes or a friend comes or goes. The client announces it.
type FriendStatus struct {
	Result FriendResult
	Friend Friend // only the GUID, except with FriendOnline and FriendAddedOnline
}

// Opcode implements Packet.
func (*FriendStatus) Opcode() Opcode { return SMsgFriendStatus }

// Marshal implements Packet.
func (p *FriendStatus) Marshal(io *wire.IO) {
	wire.U8(io, &p.Result)
	wire.U64(io, &p.Friend.GUID)
	if p.Result == FriendOnline || p.Result == FriendAddedOnline {
		wire.U8(io, &p.Friend.Presence)
		wire.U32(io, &p.Friend.Zone, &p.Friend.Level, &p.Friend.Class)
	}
}
