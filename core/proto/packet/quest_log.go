package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var questLogFamily = family{
	client: []kind{
		one[QuestQuery](),
		one[SwapQuests](),
		one[AbandonQuest](),
	},
	server: []kind{
		one[QuestResponse](),
		one[QuestLogFull](),
		one[QuestCredit](),
		one[QuestItemFound](),
		one[QuestEventDone](),
		one[QuestFailed](),
		one[QuestTimedOut](),
	},
}

// The second field of an entry of the quest log holds four counters, and then these flags.
const (
	QuestLogSlots    = 20
	QuestCounterBits = 6
	QuestLogComplete = 1 << 24
	QuestLogFailed   = 2 << 24
)

// QuestQuery is sent by the client for a quest in its log that it has not met before.
type QuestQuery struct{ Quest uint32 }

// Opcode implements Packet.
func (*QuestQuery) Opcode() Opcode { return CMsgQuestQuery }

// Marshal implements Packet.
func (p *QuestQuery) Marshal(io *wire.IO) { wire.U32(io, &p.Quest) }

// QuestTarget is the entry of a creature or, with QuestTargetObject, of a game object.
type QuestTarget uint32

// QuestTargetObject is the flag of a QuestTarget.
const QuestTargetObject QuestTarget = 1 << 31

// QuestObjective is one of each kind of thing that a quest may ask for.
type QuestObjective struct {
	Target QuestTarget
	Count  uint32
	Item   ItemAmount
}

func (o *QuestObjective) marshal(io *wire.IO) {
	wire.U32(io, &o.Target)
	wire.U32(io, &o.Count)
	o.Item.marshal(io)
}

// QuestResponse is the server's answer to QuestQuery. The client keeps it on disk.
type QuestResponse struct {
	Quest, Method, Level                 uint32
	Heading                              int32 // an area or, if negative, a row of QuestSort.dbc
	Type, Faction                        uint32
	Standing                             int32
	Next                                 uint32
	Money                                int32
	MoneyAtTop, Spell, SourceItem, Flags uint32
	Items                                [4]ItemAmount
	Choices                              [6]ItemAmount
	PointMap                             uint32
	PointX, PointY                       float32
	PointOption                          uint32
	Title, Task, Story, EventText        string
	Objectives                           [4]QuestObjective
	ObjectiveTexts                       [4]string
}

// Opcode implements Packet.
func (*QuestResponse) Opcode() Opcode { return SMsgQuestQueryResponse }

// Marshal implements Packet.
func (p *QuestResponse) Marshal(io *wire.IO) {
	wire.U32(io, &p.Quest, &p.Method, &p.Level)
	wire.U32(io, &p.Heading)
	wire.U32(io, &p.Type, &p.Faction)
	wire.U32(io, &p.Standing)
	io.Pad(8) // a second faction and standing
	wire.U32(io, &p.Next)
	wire.U32(io, &p.Money)
	wire.U32(io, &p.MoneyAtTop, &p.Spell, &p.SourceItem, &p.Flags)
	wire.Each(io, p.Items[:], (*ItemAmount).marshal)
	wire.Each(io, p.Choices[:], (*ItemAmount).marshal)
	wire.U32(io, &p.PointMap)
	io.F32(&p.PointX, &p.PointY)
	wire.U32(io, &p.PointOption)
	io.String(&p.Title, &p.Task, &p.Story, &p.EventText)
	wire.Each(io, p.Objectives[:], (*QuestObjective).marshal)
	for i := range p.ObjectiveTexts {
		io.String(&p.ObjectiveTexts[i])
	}
}

// SwapQuests is sent by the client to have two slots of its log change places.
type SwapQuests struct{ First, Second uint8 }

// Opcode implements Packet.
func (*SwapQuests) Opcode() Opcode { return CMsgQuestlogSwapQuest }

// Marshal implements Packet.
func (p *SwapQuests) Marshal(io *wire.IO) { wire.U8(io, &p.First, &p.Second) }

// AbandonQuest is sent by the client when the player gives a quest up.
type AbandonQuest struct{ Slot uint8 }

// Opcode implements Packet.
func (*AbandonQuest) Opcode() Opcode { return CMsgQuestlogRemoveQuest }

// Marshal implements Packet.
func (p *AbandonQuest) Marshal(io *wire.IO) { wire.U8(io, &p.Slot) }

// QuestLogFull is sent by the server when the log has no slot for another quest.
type QuestLogFull struct{ empty }

// Opcode implements Packet.
func (*QuestLogFull) Opcode() Opcode { return SMsgQuestlogFull }

// QuestCredit is sent by the server when a creature or an object has counted for a quest.
type QuestCredit struct {
	Quest         uint32
	Target        QuestTarget
	Count, Needed uint32
	Source        GUID
}

// Opcode implements Packet.
func (*QuestCredit) Opcode() Opcode { return SMsgQuestupdateAddKill }

// Marshal implements Packet.
func (p *QuestCredit) Marshal(io *wire.IO) {
	wire.U32(io, &p.Quest)
	wire.U32(io, &p.Target)
	wire.U32(io, &p.Count, &p.Needed)
	wire.U64(io, &p.Source)
}

// QuestItemFound is sent by the server when the player has come by more of an item that a quest asks for.
type QuestItemFound struct{ Item ItemAmount }

// Opcode implements Packet.
func (*QuestItemFound) Opcode() Opcode { return SMsgQuestupdateAddItem }

// Marshal implements Packet.
func (p *QuestItemFound) Marshal(io *wire.IO) { p.Item.marshal(io) }

// QuestEventDone is sent by the server when a quest's place has been explored, or its event is over.
type QuestEventDone struct{ Quest uint32 }

// Opcode implements Packet.
func (*QuestEventDone) Opcode() Opcode { return SMsgQuestupdateComplete }

// Marshal implements Packet.
func (p *QuestEventDone) Marshal(io *wire.IO) { wire.U32(io, &p.Quest) }

// QuestFailed is sent by the server when a quest can no longer be done.
type QuestFailed struct{ Quest uint32 }

// Opcode implements Packet.
func (*QuestFailed) Opcode() Opcode { return SMsgQuestupdateFailed }

// Marshal implements Packet.
func (p *QuestFailed) Marshal(io *wire.IO) { wire.U32(io, &p.Quest) }

// QuestTimedOut is QuestFailed for a quest with a time limit.
type QuestTimedOut struct{ Quest uint32 }

// Opcode implements Packet.
func (*QuestTimedOut) Opcode() Opcode { return SMsgQuestupdateFailedtimer }

// Marshal implements Packet.
func (p *QuestTimedOut) Marshal(io *wire.IO) { wire.U32(io, &p.Quest) }
