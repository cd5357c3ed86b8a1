package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var questGiverFamily = family{
	client: []kind{
		one[QuestGiverHello](),
		one[AskAboutQuest](),
		one[AcceptQuest](),
		one[ReportQuest](),
		one[AskForReward](),
		one[ChooseReward](),
		one[LeaveQuestGiver](),
	},
	server: []kind{
		one[QuestList](),
		one[QuestDetails](),
		one[QuestProgress](),
		one[QuestOffer](),
		one[QuestRewarded](),
		one[QuestRefused](),
		one[QuestGoodsRefused](),
	},
}

// QuestGiverHello is sent by the client in the place of GossipHello, to a creature that has only quests.
type QuestGiverHello struct{ Giver GUID }

// Opcode implements Packet.
func (*QuestGiverHello) Opcode() Opcode { return CMsgQuestGiverHello }

// Marshal implements Packet.
func (p *QuestGiverHello) Marshal(io *wire.IO) { wire.U64(io, &p.Giver) }

// QuestAt names a quest, and the creature, object or item that the player is dealing with over it.
type QuestAt struct {
	Giver GUID
	Quest uint32
}

// Marshal implements Packet, for the requests that say no more.
func (p *QuestAt) Marshal(io *wire.IO) {
	wire.U64(io, &p.Giver)
	wire.U32(io, &p.Quest)
}

// AskAboutQuest is sent by the client when the player picks a new quest from a list, or uses an item that starts one.
type AskAboutQuest struct{ QuestAt }

// Opcode implements Packet.
func (*AskAboutQuest) Opcode() Opcode { return CMsgQuestGiverQueryQuest }

// AcceptQuest is sent by the client when the player takes a quest.
type AcceptQuest struct{ QuestAt }

// Opcode implements Packet.
func (*AcceptQuest) Opcode() Opcode { return CMsgQuestGiverAcceptQuest }

// ReportQuest is sent by the client when the player picks from a list a quest that ends there.
type ReportQuest struct{ QuestAt }

// Opcode implements Packet.
func (*ReportQuest) Opcode() Opcode { return CMsgQuestGiverCompleteQuest }

// AskForReward is sent by the client when the player goes on from a QuestProgress.
type AskForReward struct{ QuestAt }

// Opcode implements Packet.
func (*AskForReward) Opcode() Opcode { return CMsgQuestGiverRequestReward }

// ChooseReward is sent by the client to turn a quest in. Choice is zero if there is none to make.
type ChooseReward struct {
	QuestAt
	Choice uint32
}

// Opcode implements Packet.
func (*ChooseReward) Opcode() Opcode { return CMsgQuestGiverChooseReward }

// Marshal implements Packet.
func (p *ChooseReward) Marshal(io *wire.IO) {
	p.QuestAt.Marshal(io)
	wire.U32(io, &p.Choice)
}

// LeaveQuestGiver is sent by the client when the player cancels a quest's page.
type LeaveQuestGiver struct{ empty }

// Opcode implements Packet.
func (*LeaveQuestGiver) Opcode() Opcode { return CMsgQuestGiverCancel }

// QuestList is sent by the server for a giver that has several quests and nothing else to offer.
type QuestList struct {
	Giver    GUID
	Greeting string
	Emote    TimedEmote
	Quests   []GossipQuest
}

// Opcode implements Packet.
func (*QuestList) Opcode() Opcode { return SMsgQuestGiverQuestList }

// Marshal implements Packet.
func (p *QuestList) Marshal(io *wire.IO) {
	wire.U64(io, &p.Giver)
	io.String(&p.Greeting)
	delayThenEmote(&p.Emote, io)
	wire.List8(io, &p.Quests, (*GossipQuest).marshal)
}

func delayThenEmote(e *TimedEmote, io *wire.IO) { wire.U32(io, &e.Delay, &e.Emote) }
func emoteThenDelay(e *TimedEmote, io *wire.IO) { wire.U32(io, &e.Emote, &e.Delay) }

// QuestItem is some items on a quest's page.
type QuestItem struct{ Entry, Count, Display uint32 }

func (i *QuestItem) marshal(io *wire.IO) { wire.U32(io, &i.Entry, &i.Count, &i.Display) }

// QuestRewards is what a quest's page promises. Negative money is a price.
type QuestRewards struct {
	Choices, Items []QuestItem
	Money          int32
}

func (r *QuestRewards) marshal(io *wire.IO) {
	wire.List32(io, &r.Choices, (*QuestItem).marshal)
	wire.List32(io, &r.Items, (*QuestItem).marshal)
	wire.U32(io, &r.Money)
}

// QuestDetails is sent by the server to show the page on which a quest is accepted.
type QuestDetails struct {
	QuestAt
	Title, Story, Task string
	Acceptable         bool
	Rewards            QuestRewards
	Spell              uint32
	Emotes             []TimedEmote
}

// Opcode implements Packet.
func (*QuestDetails) Opcode() Opcode { return SMsgQuestGiverQuestDetails }

// Marshal implements Packet.
func (p *QuestDetails) Marshal(io *wire.IO) {
	p.QuestAt.Marshal(io)
	io.String(&p.Title, &p.Story, &p.Task)
	io.Bool32(&p.Acceptable)
	p.Rewards.marshal(io)
	wire.U32(io, &p.Spell)
	wire.List32(io, &p.Emotes, emoteThenDelay)
}

// QuestProgress is sent by the server to show the page on which a quest's ender asks how it goes.
type QuestProgress struct {
	QuestAt
	Title, Text    string
	Emote          TimedEmote
	ClosesOnCancel bool // rather than go back to a list
	Money          uint32
	Items          []QuestItem
	Ready          bool
}

// Opcode implements Packet.
func (*QuestProgress) Opcode() Opcode { return SMsgQuestGiverRequestItems }

// Marshal implements Packet.
func (p *QuestProgress) Marshal(io *wire.IO) {
	p.QuestAt.Marshal(io)
	io.String(&p.Title, &p.Text)
	delayThenEmote(&p.Emote, io)
	io.Bool32(&p.ClosesOnCancel)
	wire.U32(io, &p.Money)
	wire.List32(io, &p.Items, (*QuestItem).marshal)
	// The client lets the player go on if none of these is zero.
	gates := [...]uint32{2, 0, 4, 8}
	if p.Ready {
		gates[1] = 3
	}
	if wire.Words(io, gates[:]); io.Reading() {
		p.Ready = gates[1] != 0
	}
}

// QuestOffer is sent by the server to show the page on which a quest's reward is taken.
type QuestOffer struct {
	QuestAt
	Title, Text string
	Acceptable  bool
	Emotes      []TimedEmote
	Rewards     QuestRewards
	Spell       uint32
}

// Opcode implements Packet.
func (*QuestOffer) Opcode() Opcode { return SMsgQuestGiverOfferReward }

// Marshal implements Packet.
func (p *QuestOffer) Marshal(io *wire.IO) {
	p.QuestAt.Marshal(io)
	io.String(&p.Title, &p.Text)
	io.Bool32(&p.Acceptable)
	wire.List32(io, &p.Emotes, delayThenEmote)
	p.Rewards.marshal(io)
	io.Pad(4)
	wire.U32(io, &p.Spell)
}

// ItemAmount is a number of one kind of item.
type ItemAmount struct{ Entry, Count uint32 }

func (a *ItemAmount) marshal(io *wire.IO) { wire.U32(io, &a.Entry, &a.Count) }

// QuestRewarded is sent by the server when a quest has been turned in. The client lists the gains in its chat box.
type QuestRewarded struct {
	Quest, XP uint32
	Money     int32
	Items     []ItemAmount // without the chosen one
}

// Opcode implements Packet.
func (*QuestRewarded) Opcode() Opcode { return SMsgQuestGiverQuestComplete }

// Marshal implements Packet.
func (p *QuestRewarded) Marshal(io *wire.IO) {
	unknown := uint32(3)
	wire.U32(io, &p.Quest, &unknown, &p.XP)
	wire.U32(io, &p.Money)
	wire.List32(io, &p.Items, (*ItemAmount).marshal)
}

// QuestRefusal picks the client's sentence for a quest that can't be taken or turned in.
type QuestRefusal uint32

// The refusals.
const (
	QuestUnqualified    QuestRefusal = 0
	QuestBagsFull       QuestRefusal = 4
	QuestWrongRace      QuestRefusal = 6
	QuestOnlyOneTimed   QuestRefusal = 12
	QuestAlreadyOn      QuestRefusal = 13
	QuestDuplicateItem  QuestRefusal = 17
	QuestNotEnoughMoney QuestRefusal = 22
)

// QuestRefused is sent by the server when the player does not meet a quest's terms.
type QuestRefused struct{ Reason QuestRefusal }

// Opcode implements Packet.
func (*QuestRefused) Opcode() Opcode { return SMsgQuestGiverQuestInvalid }

// Marshal implements Packet.
func (p *QuestRefused) Marshal(io *wire.IO) { wire.U32(io, &p.Reason) }

// QuestGoodsRefused is sent by the server when the player can't carry what a quest gives.
type QuestGoodsRefused struct {
	Quest  uint32
	Reason QuestRefusal
}

// Opcode implements Packet.
func (*QuestGoodsRefused) Opcode() Opcode { return SMsgQuestGiverQuestFailed }

// Marshal implements Packet.
func (p *QuestGoodsRefused) Marshal(io *wire.IO) {
	wire.U32(io, &p.Quest)
	wire.U32(io, &p.Reason)
}
