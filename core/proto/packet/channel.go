package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var channelFamily = family{
	client: []kind{
		one[JoinChannel](),
		one[LeaveChannel](),
		one[ListChannel](),
		one[AskChannelOwner](),
		one[SetChannelPassword](),
		one[ToggleAnnouncements](),
		one[ToggleModeration](),
		one[InviteToChannel](),
		one[UnbanFromChannel](),
		shared(func(op Opcode) Packet { return &ChannelOrder{Op: op} }, CMsgChannelSetOwner, CMsgChannelModerator,
			CMsgChannelUnmoderator, CMsgChannelMute, CMsgChannelUnmute, CMsgChannelKick, CMsgChannelBan),
	},
	server: []kind{
		one[ChannelNotice](),
		one[ChannelMembers](),
	},
}

// JoinChannel is sent by the client for /join, and by itself for the built-in channels of each zone that it enters.
type JoinChannel struct {
	Channel, Password string
}

// Opcode implements Packet.
func (*JoinChannel) Opcode() Opcode { return CMsgJoinChannel }

// Marshal implements Packet.
func (p *JoinChannel) Marshal(io *wire.IO) {
	io.String(&p.Channel, &p.Password)
}

// LeaveChannel is sent by the client for /leave, and by itself on leaving a zone.
type LeaveChannel struct {
	Channel string
}

// Opcode implements Packet.
func (*LeaveChannel) Opcode() Opcode { return CMsgLeaveChannel }

// Marshal implements Packet.
func (p *LeaveChannel) Marshal(io *wire.IO) {
	io.String(&p.Channel)
}

// ListChannel is sent by the client for /chatlist.
type ListChannel struct {
	Channel string
}

// Opcode implements Packet.
func (*ListChannel) Opcode() Opcode { return CMsgChannelList }

// Marshal implements Packet.
func (p *ListChannel) Marshal(io *wire.IO) {
	io.String(&p.Channel)
}

// AskChannelOwner is sent by the client for /owner without a name.
type AskChannelOwner struct {
	Channel string
}

// Opcode implements Packet.
func (*AskChannelOwner) Opcode() Opcode { return CMsgChannelOwner }

// Marshal implements Packet.
func (p *AskChannelOwner) Marshal(io *wire.IO) {
	io.String(&p.Channel)
}

// SetChannelPassword is sent by the client for /password.
type SetChannelPassword struct {
	Channel, Password string
}

// Opcode implements Packet.
func (*SetChannelPassword) Opcode() Opcode { return CMsgChannelPassword }

// Marshal implements Packet.
func (p *SetChannelPassword) Marshal(io *wire.IO) {
	io.String(&p.Channel, &p.Password)
}

// ToggleAnnouncements is sent by the client for /announce.
type ToggleAnnouncements struct {
	Channel string
}

// Opcode implements Packet.
func (*ToggleAnnouncements) Opcode() Opcode { return CMsgChannelAnnouncements }

// Marshal implements Packet.
func (p *ToggleAnnouncements) Marshal(io *wire.IO) {
	io.String(&p.Channel)
}

// ToggleModeration is sent by the client for /moderate.
type ToggleModeration struct {
	Channel string
}

// Opcode implements Packet.
func (*ToggleModeration) Opcode() Opcode { return CMsgChannelModerate }

// Marshal implements Packet.
func (p *ToggleModeration) Marshal(io *wire.IO) {
	io.String(&p.Channel)
}

// InviteToChannel is sent by the client for /cinvite.
type InviteToChannel struct {
	Channel, Player string
}

// Opcode implements Packet.
func (*InviteToChannel) Opcode() Opcode { return CMsgChannelInvite }

// Marshal implements Packet.
func (p *InviteToChannel) Marshal(io *wire.IO) {
	io.String(&p.Channel, &p.Player)
}

// UnbanFromChannel is sent by the client for /unban.
type UnbanFromChannel struct {
	Channel, Player string
}

// Opcode implements Packet.
func (*UnbanFromChannel) Opcode() Opcode { return CMsgChannelUnban }

// Marshal implements Packet.
func (p *UnbanFromChannel) Marshal(io *wire.IO) {
	io.String(&p.Channel, &p.Player)
}

// ChannelOrder is sent by the client to do something to a member of a channel. Op says what.
type ChannelOrder struct {
	Op              Opcode
	Channel, Player string
}

// Opcode implements Packet.
func (p *ChannelOrder) Opcode() Opcode { return p.Op }

// Marshal implements Packet.
func (p *ChannelOrder) Marshal(io *wire.IO) { io.String(&p.Channel, &p.Player) }

// ChannelEvent is the kind of a ChannelNotice.
type ChannelEvent uint8

// The events.
const (
	ChannelJoined ChannelEvent = iota
	ChannelLeft
	ChannelYouJoined
	ChannelYouLeft
	ChannelWrongPassword
	ChannelNotMember
	ChannelNotModerator
	ChannelPasswordChanged
	ChannelOwnerChanged
	ChannelPlayerNotFound
	ChannelNotOwner
	ChannelOwnerIs
	ChannelModeChanged
	ChannelAnnouncementsOn
	ChannelAnnouncementsOff
	ChannelModerationOn
	ChannelModerationOff
	ChannelYouAreMuted
	ChannelPlayerKicked
	ChannelYouAreBanned
	ChannelPlayerBanned
	ChannelPlayerUnbanned
	ChannelPlayerNotBanned
	ChannelAlreadyMember
	ChannelInvitation
	ChannelInviteWrongFaction
	ChannelWrongFaction
	ChannelInvalidName
	ChannelNotModerated
	ChannelPlayerInvited
	ChannelInviteeBanned
	ChannelThrottled
)

// ChannelNotice is sent by the server for all that happens in a channel but speech. The client words it.
// Which fields are sent depends on the event.
type ChannelNotice struct {
	Event         ChannelEvent
	Channel       string
	Player, By    GUID
	Name          string
	Flags         uint32 // the channel's
	Before, After uint8  // a member's flags
}

// Opcode implements Packet.
func (*ChannelNotice) Opcode() Opcode { return SMsgChannelNotify }

// Marshal implements Packet.
func (p *ChannelNotice) Marshal(io *wire.IO) {
	wire.U8(io, &p.Event)
	io.String(&p.Channel)
	switch p.Event {
	case ChannelJoined, ChannelLeft, ChannelPasswordChanged, ChannelOwnerChanged, ChannelAnnouncementsOn, ChannelAnnouncementsOff,
		ChannelModerationOn, ChannelModerationOff, ChannelAlreadyMember, ChannelInvitation:
		wire.U64(io, &p.Player)
	case ChannelYouJoined:
		wire.U32(io, &p.Flags)
		io.Pad(4) // a number that the client would append to the name
	case ChannelPlayerNotFound, ChannelOwnerIs, ChannelPlayerNotBanned, ChannelPlayerInvited, ChannelInviteeBanned:
		io.String(&p.Name)
	case ChannelModeChanged:
		wire.U64(io, &p.Player)
		wire.U8(io, &p.Before, &p.After)
	case ChannelPlayerKicked, ChannelPlayerBanned, ChannelPlayerUnbanned:
		wire.U64(io, &p.Player, &p.By)
	default:
	}
}

// ChannelMember is a line of ChannelMembers.
type ChannelMember struct {
	GUID  GUID
	Flags uint8
}

// ChannelMembers is the server's answer to ListChannel.
type ChannelMembers struct {
	Channel string
	Flags   uint8
	Members []ChannelMember
}

// Opcode implements Packet.
func (*ChannelMembers) Opcode() Opcode { return SMsgChannelList }

// Marshal implements Packet.
func (p *ChannelMembers) Marshal(io *wire.IO) {
	io.String(&p.Channel)
	wire.U8(io, &p.Flags)
	wire.List32(io, &p.Members, func(m *ChannelMember, io *wire.IO) {
		wire.U64(io, &m.GUID)
		wire.U8(io, &m.Flags)
	})
}
