package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var statusFamily = family{
	client: []kind{
		one[TicketQuery](),
		one[NextMailTimeQuery](),
		one[RaidInfoQuery](),
		one[BattlefieldStatusQuery](),
		one[MeetingStoneQuery](),
		one[QuestGiverStatusQuery](),
	},
	server: []kind{
		one[Ticket](),
		one[NextMailTime](),
		one[RaidInfo](),
		one[BattlefieldStatus](),
		one[MeetingStoneQueue](),
		one[QuestGiverStatus](),
	},
}

// This family is what a client asks unprompted once it is in the world, and the answers.

// TicketQuery is sent by the client at login to learn whether it has a GM ticket open.
type TicketQuery struct{ empty }

// Opcode implements Packet.
func (*TicketQuery) Opcode() Opcode { return CMsgGMTicketGetTicket }

// TicketStatus says whether there is a ticket.
type TicketStatus uint32

// The answers to TicketQuery.
const (
	TicketDatabaseError TicketStatus = 0
	TicketOpen          TicketStatus = 6
	TicketNone          TicketStatus = 10
)

// Ticket is the server's answer to TicketQuery. With TicketOpen, which alone has the other members,
// the client shows the ticket's icon.
type Ticket struct {
	Status                   TicketStatus
	Text                     string
	Category                 uint8
	Age, OldestAge, QueueAge float32 // days since this ticket, the oldest one and the queue last changed
	Escalation               uint8
	Read                     bool // by a GM
}

// Opcode implements Packet.
func (*Ticket) Opcode() Opcode { return SMsgGMTicketGetTicket }

// Marshal implements Packet.
func (p *Ticket) Marshal(io *wire.IO) {
	if wire.U32(io, &p.Status); p.Status != TicketOpen {
		return
	}
	io.String(&p.Text)
	wire.U8(io, &p.Category)
	io.F32(&p.Age, &p.OldestAge, &p.QueueAge)
	wire.U8(io, &p.Escalation)
	io.Bool(&p.Read)
}

// NextMailTimeQuery is sent by the client at login to learn whether mail waits.
type NextMailTimeQuery struct{ empty }

// Opcode implements Packet.
func (*NextMailTimeQuery) Opcode() Opcode { return MsgQueryNextMailTime }

// The two values of NextMailTime that VMaNGOS sends.
const (
	MailWaiting   = 0
	NoMailWaiting = -86400
)

// NextMailTime is the server's answer to NextMailTimeQuery. With MailWaiting the client shows the letter icon.
type NextMailTime struct {
	Seconds float32
}

// Opcode implements Packet.
func (*NextMailTime) Opcode() Opcode { return MsgQueryNextMailTime }

// Marshal implements Packet.
func (p *NextMailTime) Marshal(io *wire.IO) { io.F32(&p.Seconds) }

// RaidInfoQuery is sent by the client at login and when the player opens the raid pane.
type RaidInfoQuery struct{ empty }

// Opcode implements Packet.
func (*RaidInfoQuery) Opcode() Opcode { return CMsgRequestRaidInfo }

// RaidLock is an instance that the player is saved to.
type RaidLock struct {
	Map      uint32
	ResetIn  uint32 // in seconds
	Instance uint32
}

func (r *RaidLock) marshal(io *wire.IO) {
	wire.U32(io, &r.Map, &r.ResetIn, &r.Instance)
}

// RaidInfo is the server's answer to RaidInfoQuery. The client lists the locks.
type RaidInfo struct {
	Locks []RaidLock
}

// Opcode implements Packet.
func (*RaidInfo) Opcode() Opcode { return SMsgRaidInstanceInfo }

// Marshal implements Packet.
func (p *RaidInfo) Marshal(io *wire.IO) { wire.List32(io, &p.Locks, (*RaidLock).marshal) }

// BattlefieldStatusQuery is sent by the client at login. VMaNGOS answers once for each queue that
// the player is in, and so usually not at all.
type BattlefieldStatusQuery struct{ empty }

// Opcode implements Packet.
func (*BattlefieldStatusQuery) Opcode() Opcode { return CMsgBattlefieldStatus }

// QueueStatus is how far a player is on the way into a battleground.
type QueueStatus uint32

// The stages of a battleground queue.
const (
	QueueNone QueueStatus = iota
	QueueWaiting
	QueueInvited
	QueuePlaying
	QueueLeaving
)

// BattlefieldStatus is sent by the server when a battleground queue changes. The client updates the
// minimap icon. A Map of zero clears the slot. Times are in milliseconds.
type BattlefieldStatus struct {
	Slot, Map uint32
	Bracket   uint8
	Instance  uint32
	Status    QueueStatus
	Expected  uint32 // the average wait, or the time until the invitation lapses or the player is removed
	Elapsed   uint32 // in the queue or in the battle
}

// Opcode implements Packet.
func (*BattlefieldStatus) Opcode() Opcode { return SMsgBattlefieldStatus }

// Marshal implements Packet.
func (p *BattlefieldStatus) Marshal(io *wire.IO) {
	if wire.U32(io, &p.Slot, &p.Map); p.Map == 0 {
		return
	}
	wire.U8(io, &p.Bracket)
	wire.U32(io, &p.Instance)
	wire.U32(io, &p.Status)
	switch p.Status {
	case QueueWaiting, QueuePlaying:
		wire.U32(io, &p.Expected, &p.Elapsed)
	case QueueInvited:
		wire.U32(io, &p.Expected)
	}
}

// MeetingStoneQuery is sent by the client at login to learn whether it is queued for a dungeon.
type MeetingStoneQuery struct{ empty }

// Opcode implements Packet.
func (*MeetingStoneQuery) Opcode() Opcode { return CMsgMeetingStoneInfo }

// MeetingStoneStatus is an event of the meeting stone queue.
type MeetingStoneStatus uint8

// The events.
const (
	MeetingStoneLeft MeetingStoneStatus = iota
	MeetingStoneJoined
	MeetingStoneMemberLeft
	MeetingStonePartyRemoved
	MeetingStoneLookingAgain
	MeetingStoneNone
)

// MeetingStoneQueue is the server's answer to MeetingStoneQuery, and its notice of a change. The
// client shows or hides the queue's icon.
type MeetingStoneQueue struct {
	Area   uint32
	Status MeetingStoneStatus
}

// Opcode implements Packet.
func (*MeetingStoneQueue) Opcode() Opcode { return SMsgMeetingStoneSetQueue }

// Marshal implements Packet.
func (p *MeetingStoneQueue) Marshal(io *wire.IO) {
	wire.U32(io, &p.Area)
	wire.U8(io, &p.Status)
}

// QuestGiverStatusQuery is sent by the client for each quest giver that comes into view.
type QuestGiverStatusQuery struct {
	Giver GUID
}

// Opcode implements Packet.
func (*QuestGiverStatusQuery) Opcode() Opcode { return CMsgQuestGiverStatusQuery }

// Marshal implements Packet.
func (p *QuestGiverStatusQuery) Marshal(io *wire.IO) { wire.U64(io, &p.Giver) }

// QuestMark is what floats above a quest giver.
type QuestMark uint32

// The marks.
const (
	QuestMarkNone QuestMark = iota
	QuestMarkUnavailable
	QuestMarkChat
	QuestMarkIncomplete
	QuestMarkRewardRepeatable
	QuestMarkAvailable
	QuestMarkRewardOld
	QuestMarkReward
)

// QuestGiverStatus is the server's answer to QuestGiverStatusQuery. The client draws the mark.
type QuestGiverStatus struct {
	Giver GUID
	Mark  QuestMark
}

// Opcode implements Packet.
func (*QuestGiverStatus) Opcode() Opcode { return SMsgQuestGiverStatus }

// Marshal implements Packet.
func (p *QuestGiverStatus) Marshal(io *wire.IO) {
	wire.U64(io, &p.Giver)
	wire.U32(io, &p.Mark)
}
