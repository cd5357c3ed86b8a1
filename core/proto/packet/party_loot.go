package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var partyLootFamily = family{
	client: []kind{
		one[VoteOnLoot](),
		one[GiveLoot](),
		one[PushQuest](),
		one[AnswerPush](),
		one[JoinQuest](),
	},
	server: []kind{
		one[RollOpened](),
		one[LootRolled](),
		one[RollWon](),
		one[AllPassed](),
		one[MoneyShared](),
		one[PushResult](),
		one[QuestBegunNearby](),
		one[LootCandidates](),
	},
}

// RollOpened is sent by the server to those who may roll for an item. The client shows its buttons.
type RollOpened struct {
	Source                 GUID
	Slot, Entry            uint32
	RandomProperty, Millis uint32
}

// Opcode implements Packet.
func (*RollOpened) Opcode() Opcode { return SMsgLootStartRoll }

// Marshal implements Packet.
func (p *RollOpened) Marshal(io *wire.IO) {
	wire.U64(io, &p.Source)
	wire.U32(io, &p.Slot, &p.Entry)
	io.Pad(4)
	wire.U32(io, &p.RandomProperty, &p.Millis)
}

// VoteOnLoot is sent by the client to answer a RollOpened.
type VoteOnLoot struct {
	Source GUID
	Slot   uint32
	Vote   Vote
}

// Opcode implements Packet.
func (*VoteOnLoot) Opcode() Opcode { return CMsgLootRoll }

// Marshal implements Packet.
func (p *VoteOnLoot) Marshal(io *wire.IO) {
	wire.U64(io, &p.Source)
	wire.U32(io, &p.Slot)
	wire.U8(io, &p.Vote)
}

// LootRolled is sent by the server with what a player has chosen, and later with what it has rolled.
// The client takes a Number of 0 for a choice of need, and one above 127 for another choice.
type LootRolled struct {
	Source         GUID
	Slot           uint32
	Player         GUID
	Entry          uint32
	RandomProperty uint32
	Number         uint8
	Vote           Vote
}

// Opcode implements Packet.
func (*LootRolled) Opcode() Opcode { return SMsgLootRoll }

// Marshal implements Packet.
func (p *LootRolled) Marshal(io *wire.IO) {
	wire.U64(io, &p.Source)
	wire.U32(io, &p.Slot)
	wire.U64(io, &p.Player)
	wire.U32(io, &p.Entry)
	io.Pad(4)
	wire.U32(io, &p.RandomProperty)
	wire.U8(io, &p.Number)
	wire.U8(io, &p.Vote)
}

// RollWon is sent by the server when a roll has a winner.
type RollWon struct {
	Source         GUID
	Slot, Entry    uint32
	RandomProperty uint32
	Winner         GUID
	Number         uint8
	Vote           Vote
}

// Opcode implements Packet.
func (*RollWon) Opcode() Opcode { return SMsgLootRollWon }

// Marshal implements Packet.
func (p *RollWon) Marshal(io *wire.IO) {
	wire.U64(io, &p.Source)
	wire.U32(io, &p.Slot, &p.Entry)
	io.Pad(4)
	wire.U32(io, &p.RandomProperty)
	wire.U64(io, &p.Winner)
	wire.U8(io, &p.Number)
	wire.U8(io, &p.Vote)
}

// AllPassed is sent by the server when nobody wants an item.
type AllPassed struct {
	Source                      GUID
	Slot, Entry, RandomProperty uint32
}

// Opcode implements Packet.
func (*AllPassed) Opcode() Opcode { return SMsgLootAllPassed }

// Marshal implements Packet.
func (p *AllPassed) Marshal(io *wire.IO) {
	wire.U64(io, &p.Source)
	wire.U32(io, &p.Slot, &p.Entry, &p.RandomProperty)
	io.Pad(4)
}

// GiveLoot is sent by the client of a master looter to hand out an item.
type GiveLoot struct {
	Source GUID
	Slot   uint8
	To     GUID
}

// Opcode implements Packet.
func (*GiveLoot) Opcode() Opcode { return CMsgLootMasterGive }

// Marshal implements Packet.
func (p *GiveLoot) Marshal(io *wire.IO) {
	wire.U64(io, &p.Source)
	wire.U8(io, &p.Slot)
	wire.U64(io, &p.To)
}

// MoneyShared is sent by the server with a member's share of looted money.
type MoneyShared struct {
	Copper uint32
}

// Opcode implements Packet.
func (*MoneyShared) Opcode() Opcode { return SMsgLootMoneyNotify }

// Marshal implements Packet.
func (p *MoneyShared) Marshal(io *wire.IO) {
	wire.U32(io, &p.Copper)
}

// PushQuest is sent by the client to offer one of its quests to its party.
type PushQuest struct {
	Quest uint32
}

// Opcode implements Packet.
func (*PushQuest) Opcode() Opcode { return CMsgPushquesttoparty }

// Marshal implements Packet.
func (p *PushQuest) Marshal(io *wire.IO) {
	wire.U32(io, &p.Quest)
}

// AnswerPush is sent by the client when it turns down a quest that a member offered.
type AnswerPush struct {
	Member  GUID
	Outcome PushOutcome
}

// Opcode implements Packet.
func (*AnswerPush) Opcode() Opcode { return MsgQuestPushResult }

// Marshal implements Packet.
func (p *AnswerPush) Marshal(io *wire.IO) {
	wire.U64(io, &p.Member)
	wire.U8(io, &p.Outcome)
}

// PushResult is sent by the server to the one who offered a quest, for each member.
type PushResult struct {
	Member  GUID
	Outcome PushOutcome
}

// Opcode implements Packet.
func (*PushResult) Opcode() Opcode { return MsgQuestPushResult }

// Marshal implements Packet.
func (p *PushResult) Marshal(io *wire.IO) {
	wire.U64(io, &p.Member)
	wire.U8(io, &p.Outcome)
}

// QuestBegunNearby is sent by the server to ask whether the player joins in a quest, such as an escort, that a member has begun.
type QuestBegunNearby struct {
	Quest uint32
	Title string
	By    GUID
}

// Opcode implements Packet.
func (*QuestBegunNearby) Opcode() Opcode { return SMsgQuestConfirmAccept }

// Marshal implements Packet.
func (p *QuestBegunNearby) Marshal(io *wire.IO) {
	wire.U32(io, &p.Quest)
	io.String(&p.Title)
	wire.U64(io, &p.By)
}

// JoinQuest is sent by the client to say yes to QuestBegunNearby.
type JoinQuest struct {
	Quest uint32
}

// Opcode implements Packet.
func (*JoinQuest) Opcode() Opcode { return CMsgQuestConfirmAccept }

// Marshal implements Packet.
func (p *JoinQuest) Marshal(io *wire.IO) {
	wire.U32(io, &p.Quest)
}

// LootCandidates is sent by the server ahead of a master looter's window, with those whom it may give to.
type LootCandidates struct{ Players []GUID }

// Opcode implements Packet.
func (*LootCandidates) Opcode() Opcode { return SMsgLootMasterList }

// Marshal implements Packet.
func (p *LootCandidates) Marshal(io *wire.IO) { wire.List8(io, &p.Players, (*GUID).marshal) }

// Vote is what a player chooses in a roll for loot.
type Vote uint8

// The votes.
const (
	VotePass Vote = iota
	VoteNeed
	VoteGreed
)

// PushOutcome is what became of a quest that was offered to a member.
type PushOutcome uint8

// The outcomes.
const (
	PushOffered PushOutcome = iota
	PushNotEligible
	PushAccepted
	PushDeclined
	PushTooFar
	PushBusy
	PushLogFull
	PushHasQuest
	PushHasFinished
)
