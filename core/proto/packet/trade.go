package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var tradeFamily = family{
	client: []kind{
		one[ProposeTrade](),
		one[BeginTrade](),
		one[BusyForTrade](),
		one[IgnoreTrade](),
		one[OfferItem](),
		one[WithdrawItem](),
		one[OfferMoney](),
		one[AcceptTrade](),
		one[UnacceptTrade](),
	},
	server: []kind{
		one[TradeStatus](),
		one[TradeOffer](),
	},
}

// The slots of each side of the trade window. The last holds an item to be worked on, which stays with its owner.
const (
	TradeSlots  = 7
	TradedSlots = TradeSlots - 1
)

// ProposeTrade is sent by the client to ask another player to trade.
type ProposeTrade struct {
	Partner GUID
}

// Opcode implements Packet.
func (*ProposeTrade) Opcode() Opcode { return CMsgInitiateTrade }

// Marshal implements Packet.
func (p *ProposeTrade) Marshal(io *wire.IO) {
	wire.U64(io, &p.Partner)
}

// BeginTrade is sent by the client that agrees to TradeProposed.
type BeginTrade struct{ empty }

// Opcode implements Packet.
func (*BeginTrade) Opcode() Opcode { return CMsgBeginTrade }

// BusyForTrade is sent by the client that has another window open at TradeProposed.
type BusyForTrade struct{ empty }

// Opcode implements Packet.
func (*BusyForTrade) Opcode() Opcode { return CMsgBusyTrade }

// IgnoreTrade is sent by the client that ignores whoever proposed a trade.
type IgnoreTrade struct{ empty }

// Opcode implements Packet.
func (*IgnoreTrade) Opcode() Opcode { return CMsgIgnoreTrade }

// OfferItem is sent by the client when an item is put in the trade window.
type OfferItem struct {
	Slot uint8
	From ItemSlot
}

// Opcode implements Packet.
func (*OfferItem) Opcode() Opcode { return CMsgSetTradeItem }

// Marshal implements Packet.
func (p *OfferItem) Marshal(io *wire.IO) {
	wire.U8(io, &p.Slot, &p.From.Bag, &p.From.Slot)
}

// WithdrawItem is sent by the client when an item is taken out of the trade window.
type WithdrawItem struct {
	Slot uint8
}

// Opcode implements Packet.
func (*WithdrawItem) Opcode() Opcode { return CMsgClearTradeItem }

// Marshal implements Packet.
func (p *WithdrawItem) Marshal(io *wire.IO) {
	wire.U8(io, &p.Slot)
}

// OfferMoney is sent by the client when the money in the trade window is changed.
type OfferMoney struct {
	Copper uint32
}

// Opcode implements Packet.
func (*OfferMoney) Opcode() Opcode { return CMsgSetTradeGold }

// Marshal implements Packet.
func (p *OfferMoney) Marshal(io *wire.IO) {
	wire.U32(io, &p.Copper)
}

// AcceptTrade is sent by the client when the Trade button is pressed.
type AcceptTrade struct {
	Unused uint32
}

// Opcode implements Packet.
func (*AcceptTrade) Opcode() Opcode { return CMsgAcceptTrade }

// Marshal implements Packet.
func (p *AcceptTrade) Marshal(io *wire.IO) {
	wire.U32(io, &p.Unused)
}

// UnacceptTrade is sent by the client to take AcceptTrade back.
type UnacceptTrade struct{ empty }

// Opcode implements Packet.
func (*UnacceptTrade) Opcode() Opcode { return CMsgUnacceptTrade }

// TradeState is what a TradeStatus says.
type TradeState uint32

// The states.
const (
	TradeBusy          TradeState = 0
	TradeProposed      TradeState = 1
	TradeOpened        TradeState = 2
	TradeCancelled     TradeState = 3
	TradeAccepted      TradeState = 4 // by the partner
	TradeNoTarget      TradeState = 6
	TradeReopened      TradeState = 7 // an acceptance no longer holds
	TradeComplete      TradeState = 8
	TradeTooFar        TradeState = 10
	TradeWrongFaction  TradeState = 11
	TradeFailed        TradeState = 12
	TradeIgnored       TradeState = 14
	TradeYouStunned    TradeState = 15
	TradeTargetStunned TradeState = 16
	TradeYouDead       TradeState = 17
	TradeTargetDead    TradeState = 18
	TradeYouLeaving    TradeState = 19
	TradeTargetLeaving TradeState = 20
	TradeOnlyConjured  TradeState = 22
)

// TradeStatus is sent by the server at each step of a trade.
type TradeStatus struct {
	State   TradeState
	Partner GUID // with TradeProposed
}

// Opcode implements Packet.
func (*TradeStatus) Opcode() Opcode { return SMsgTradeStatus }

// Marshal implements Packet.
func (p *TradeStatus) Marshal(io *wire.IO) {
	const failureBytes, slotBytes = 9, 1 // which VMaNGOS leaves zero
	switch wire.U32(io, &p.State); p.State {
	case TradeProposed:
		wire.U64(io, &p.Partner)
	case TradeFailed:
		io.Pad(failureBytes)
	case TradeOnlyConjured:
		io.Pad(slotBytes)
	default:
	}
}

// TradeItem is a slot of the trade window. An empty one has only its Slot.
type TradeItem struct {
	Slot                                  uint8
	Entry, Display, Count                 uint32
	Wrapped                               bool
	GiftCreator, Creator                  GUID
	Enchantment                           uint32
	Charges, SuffixFactor, RandomProperty int32
	Lock, MaxDurability, Durability       uint32
}

func (i *TradeItem) marshal(io *wire.IO) {
	wire.U8(io, &i.Slot)
	wire.U32(io, &i.Entry, &i.Display, &i.Count)
	io.Bool32(&i.Wrapped)
	wire.U64(io, &i.GiftCreator)
	wire.U32(io, &i.Enchantment)
	wire.U64(io, &i.Creator)
	wire.U32(io, &i.Charges, &i.SuffixFactor, &i.RandomProperty)
	wire.U32(io, &i.Lock, &i.MaxDurability, &i.Durability)
}

// TradeOffer is sent by the server to fill one side of the trade window.
type TradeOffer struct {
	Partners bool // false for the client's own side
	Money    uint32
	Spell    uint32 // to be cast on the item in the other side's last slot
	Items    []TradeItem
}

// Opcode implements Packet.
func (*TradeOffer) Opcode() Opcode { return SMsgTradeStatusExtended }

// Marshal implements Packet.
func (p *TradeOffer) Marshal(io *wire.IO) {
	first, second := uint32(TradeSlots), uint32(TradeSlots)
	io.Bool(&p.Partners)
	wire.U32(io, &first, &second, &p.Money, &p.Spell)
	wire.UntilEnd(io, &p.Items, (*TradeItem).marshal)
}
