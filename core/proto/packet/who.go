package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var whoFamily = family{
	client: []kind{
		one[AddFriend](),
		one[RemoveFriend](),
		one[AddIgnore](),
		one[RemoveIgnore](),
		one[ReportIgnored](),
		one[Inspect](),
		one[InspectHonor](),
		one[Who](),
	},
	server: []kind{
		one[Inspected](),
		one[HonorInspected](),
		one[WhoList](),
	},
}

// AddFriend is sent by the client for /friend.
type AddFriend struct {
	Name string
}

// Opcode implements Packet.
func (*AddFriend) Opcode() Opcode { return CMsgAddFriend }

// Marshal implements Packet.
func (p *AddFriend) Marshal(io *wire.IO) {
	io.String(&p.Name)
}

// RemoveFriend is sent by the client to take someone off the friend list.
type RemoveFriend struct {
	Player GUID
}

// Opcode implements Packet.
func (*RemoveFriend) Opcode() Opcode { return CMsgDelFriend }

// Marshal implements Packet.
func (p *RemoveFriend) Marshal(io *wire.IO) {
	wire.U64(io, &p.Player)
}

// AddIgnore is sent by the client for /ignore.
type AddIgnore struct {
	Name string
}

// Opcode implements Packet.
func (*AddIgnore) Opcode() Opcode { return CMsgAddIgnore }

// Marshal implements Packet.
func (p *AddIgnore) Marshal(io *wire.IO) {
	io.String(&p.Name)
}

// RemoveIgnore is sent by the client for /unignore.
type RemoveIgnore struct {
	Player GUID
}

// Opcode implements Packet.
func (*RemoveIgnore) Opcode() Opcode { return CMsgDelIgnore }

// Marshal implements Packet.
func (p *RemoveIgnore) Marshal(io *wire.IO) {
	wire.U64(io, &p.Player)
}

// ReportIgnored is sent by the client when it has hidden a whisper from someone that it ignores.
type ReportIgnored struct {
	Player GUID
}

// Opcode implements Packet.
func (*ReportIgnored) Opcode() Opcode { return CMsgChatIgnored }

// Marshal implements Packet.
func (p *ReportIgnored) Marshal(io *wire.IO) {
	wire.U64(io, &p.Player)
}

// Inspect is sent by the client to look at another player's gear.
type Inspect struct {
	Player GUID
}

// Opcode implements Packet.
func (*Inspect) Opcode() Opcode { return CMsgInspect }

// Marshal implements Packet.
func (p *Inspect) Marshal(io *wire.IO) {
	wire.U64(io, &p.Player)
}

// Inspected is sent by the server to allow that. The gear itself is in the player's public fields.
type Inspected struct {
	Player GUID
}

// Opcode implements Packet.
func (*Inspected) Opcode() Opcode { return SMsgInspect }

// Marshal implements Packet.
func (p *Inspected) Marshal(io *wire.IO) {
	wire.U64(io, &p.Player)
}

// InspectHonor is sent by the client for the honour tab of that window.
type InspectHonor struct {
	Player GUID
}

// Opcode implements Packet.
func (*InspectHonor) Opcode() Opcode { return MsgInspectHonorStats }

// Marshal implements Packet.
func (p *InspectHonor) Marshal(io *wire.IO) {
	wire.U64(io, &p.Player)
}

// HonorInspected is sent by the server in answer to InspectHonor.
type HonorInspected struct {
	Player                                                         GUID
	HighestRank                                                    uint8
	KillsToday                                                     uint32
	KillsYesterday                                                 uint16
	KillsLastWeek                                                  uint16
	KillsThisWeek                                                  uint16
	HonorableKills, DishonorableKills                              uint32
	HonorYesterday, HonorLastWeek, HonorThisWeek, StandingLastWeek uint32
	Progress                                                       uint8
}

// Opcode implements Packet.
func (*HonorInspected) Opcode() Opcode { return MsgInspectHonorStats }

// Marshal implements Packet.
func (p *HonorInspected) Marshal(io *wire.IO) {
	wire.U64(io, &p.Player)
	wire.U8(io, &p.HighestRank)
	wire.U32(io, &p.KillsToday)
	wire.U16(io, &p.KillsYesterday)
	io.Pad(2)
	wire.U16(io, &p.KillsLastWeek)
	io.Pad(2)
	wire.U16(io, &p.KillsThisWeek)
	io.Pad(2)
	wire.U32(io, &p.HonorableKills, &p.DishonorableKills)
	wire.U32(io, &p.HonorYesterday, &p.HonorLastWeek, &p.HonorThisWeek, &p.StandingLastWeek)
	wire.U8(io, &p.Progress)
}

func phrase(s *string, io *wire.IO) { io.String(s) }

// Who is sent by the client for /who.
type Who struct {
	MinLevel, MaxLevel uint32
	Name, Guild        string
	Races, Classes     uint32 // a bit for each, by its number
	Zones              []uint32
	Words              []string // each may be part of a name, a guild or a zone
}

// Opcode implements Packet.
func (*Who) Opcode() Opcode { return CMsgWho }

// Marshal implements Packet.
func (p *Who) Marshal(io *wire.IO) {
	wire.U32(io, &p.MinLevel, &p.MaxLevel)
	io.String(&p.Name, &p.Guild)
	wire.U32(io, &p.Races, &p.Classes)
	wire.List32(io, &p.Zones, word)
	wire.List32(io, &p.Words, phrase)
}

// WhoEntry is a line of a WhoList.
type WhoEntry struct {
	Name, Guild              string
	Level, Class, Race, Zone uint32
}

// WhoList is the server's answer to Who.
type WhoList struct {
	Total   uint32 // with those that are not listed
	Players []WhoEntry
}

// Opcode implements Packet.
func (*WhoList) Opcode() Opcode { return SMsgWho }

// Marshal implements Packet.
func (p *WhoList) Marshal(io *wire.IO) {
	listed := len(p.Players)
	wire.U32(io, &listed)
	wire.U32(io, &p.Total)
	wire.Repeat(io, listed, &p.Players, func(e *WhoEntry, io *wire.IO) {
		io.String(&e.Name, &e.Guild)
		wire.U32(io, &e.Level, &e.Class, &e.Race, &e.Zone)
	})
}
