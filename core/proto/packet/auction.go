package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var auctionFamily = family{
	client: []kind{
		one[GreetAuctioneer](),
		one[StartAuction](),
		one[PlaceBid](),
		one[CancelAuction](),
		one[SearchAuctions](),
		one[ListOwnAuctions](),
		one[ListBids](),
	},
	server: []kind{
		one[AuctionWindow](),
		one[AuctionResult](),
		one[AuctionBidderNotice](),
		one[AuctionOwnerNotice](),
		one[AuctionRemoved](),
		shared(func(op Opcode) Packet { return &AuctionList{Op: op} },
			SMsgAuctionListResult, SMsgAuctionOwnerListResult, SMsgAuctionBidderListResult),
	},
}

// GreetAuctioneer is sent by the client when an auctioneer is right-clicked.
type GreetAuctioneer struct {
	Auctioneer GUID
}

// Opcode implements Packet.
func (*GreetAuctioneer) Opcode() Opcode { return MsgAuctionHello }

// Marshal implements Packet.
func (p *GreetAuctioneer) Marshal(io *wire.IO) {
	wire.U64(io, &p.Auctioneer)
}

// AuctionWindow is sent by the server to open the auction window. The client works out deposits by the house.
type AuctionWindow struct {
	Auctioneer GUID
	House      uint32
}

// Opcode implements Packet.
func (*AuctionWindow) Opcode() Opcode { return MsgAuctionHello }

// Marshal implements Packet.
func (p *AuctionWindow) Marshal(io *wire.IO) {
	wire.U64(io, &p.Auctioneer)
	wire.U32(io, &p.House)
}

// StartAuction is sent by the client to put a stack up for sale.
type StartAuction struct {
	Auctioneer, Item GUID
	StartingBid      uint32
	Buyout           uint32 // zero for none
	Minutes          uint32
}

// Opcode implements Packet.
func (*StartAuction) Opcode() Opcode { return CMsgAuctionSellItem }

// Marshal implements Packet.
func (p *StartAuction) Marshal(io *wire.IO) {
	wire.U64(io, &p.Auctioneer, &p.Item)
	wire.U32(io, &p.StartingBid, &p.Buyout, &p.Minutes)
}

// PlaceBid is sent by the client to bid or, at the buyout price, to buy.
type PlaceBid struct {
	Auctioneer     GUID
	Auction, Price uint32
}

// Opcode implements Packet.
func (*PlaceBid) Opcode() Opcode { return CMsgAuctionPlaceBid }

// Marshal implements Packet.
func (p *PlaceBid) Marshal(io *wire.IO) {
	wire.U64(io, &p.Auctioneer)
	wire.U32(io, &p.Auction, &p.Price)
}

// CancelAuction is sent by the client to withdraw one of the player's auctions.
type CancelAuction struct {
	Auctioneer GUID
	Auction    uint32
}

// Opcode implements Packet.
func (*CancelAuction) Opcode() Opcode { return CMsgAuctionRemoveItem }

// Marshal implements Packet.
func (p *CancelAuction) Marshal(io *wire.IO) {
	wire.U64(io, &p.Auctioneer)
	wire.U32(io, &p.Auction)
}

// AnyKind matches every slot, class, subclass or quality in a SearchAuctions.
const AnyKind = 1<<32 - 1

// SearchAuctions is sent by the client for a page of the Browse tab.
type SearchAuctions struct {
	Auctioneer                     GUID
	Skip                           uint32
	Name                           string
	MinLevel, MaxLevel             uint8 // zero for no bound
	Worn, Class, Subclass, Quality uint32
	Usable                         bool
}

// Opcode implements Packet.
func (*SearchAuctions) Opcode() Opcode { return CMsgAuctionListItems }

// Marshal implements Packet.
func (p *SearchAuctions) Marshal(io *wire.IO) {
	wire.U64(io, &p.Auctioneer)
	wire.U32(io, &p.Skip)
	io.String(&p.Name)
	wire.U8(io, &p.MinLevel, &p.MaxLevel)
	wire.U32(io, &p.Worn, &p.Class, &p.Subclass, &p.Quality)
	io.Bool(&p.Usable)
}

// ListOwnAuctions is sent by the client for a page of the Auctions tab.
type ListOwnAuctions struct {
	Auctioneer GUID
	Skip       uint32
}

// Opcode implements Packet.
func (*ListOwnAuctions) Opcode() Opcode { return CMsgAuctionListOwnerItems }

// Marshal implements Packet.
func (p *ListOwnAuctions) Marshal(io *wire.IO) {
	wire.U64(io, &p.Auctioneer)
	wire.U32(io, &p.Skip)
}

// ListBids is sent by the client for a page of the Bids tab.
type ListBids struct {
	Auctioneer GUID
	Skip       uint32
	Outbid     []uint32 // auctions on which it was told that the player was outbid
}

// Opcode implements Packet.
func (*ListBids) Opcode() Opcode { return CMsgAuctionListBidderItems }

// Marshal implements Packet.
func (p *ListBids) Marshal(io *wire.IO) {
	wire.U64(io, &p.Auctioneer)
	wire.U32(io, &p.Skip)
	wire.List32(io, &p.Outbid, func(id *uint32, io *wire.IO) { wire.U32(io, id) })
}

// Auction is a line of an AuctionList.
type Auction struct {
	ID, Entry, Enchantment         uint32
	RandomProperty, SuffixFactor   int32
	Count                          uint32
	Charges                        int32
	Seller                         GUID
	StartingBid, Increment, Buyout uint32
	MillisLeft                     uint32
	Bidder                         GUID
	Bid                            uint32
}

func (a *Auction) marshal(io *wire.IO) {
	wire.U32(io, &a.ID, &a.Entry, &a.Enchantment)
	wire.U32(io, &a.RandomProperty, &a.SuffixFactor)
	wire.U32(io, &a.Count)
	wire.U32(io, &a.Charges)
	wire.U64(io, &a.Seller)
	wire.U32(io, &a.StartingBid, &a.Increment, &a.Buyout, &a.MillisLeft)
	wire.U64(io, &a.Bidder)
	wire.U32(io, &a.Bid)
}

// AuctionList is the server's answer to SearchAuctions, ListOwnAuctions or ListBids, as its opcode says.
type AuctionList struct {
	Op       Opcode
	Auctions []Auction
	Total    uint32 // on all pages
}

// Opcode implements Packet.
func (p *AuctionList) Opcode() Opcode { return p.Op }

// Marshal implements Packet.
func (p *AuctionList) Marshal(io *wire.IO) {
	wire.List32(io, &p.Auctions, (*Auction).marshal)
	wire.U32(io, &p.Total)
}

// AuctionAction is the request that an AuctionResult answers.
type AuctionAction uint32

// The actions.
const (
	AuctionStarted AuctionAction = iota
	AuctionCancelled
	AuctionBidPlaced
)

// AuctionOutcome is a reason that the client has a message for.
type AuctionOutcome uint32

// The outcomes.
const (
	AuctionOK             AuctionOutcome = 0
	AuctionInventoryError AuctionOutcome = 1
	AuctionInternalError  AuctionOutcome = 2
	AuctionNotEnoughMoney AuctionOutcome = 3
	AuctionNotFound       AuctionOutcome = 4
	AuctionHigherBid      AuctionOutcome = 5
	AuctionRaiseTooSmall  AuctionOutcome = 7
	AuctionOwn            AuctionOutcome = 10
	AuctionRestricted     AuctionOutcome = 13
)

// AuctionResult is the server's answer to StartAuction, CancelAuction or PlaceBid.
type AuctionResult struct {
	Auction   uint32
	Action    AuctionAction
	Outcome   AuctionOutcome
	Inventory InventoryResult // with AuctionInventoryError
	Bidder    GUID            // with AuctionHigherBid
	Bid       uint32          // the same
	Increment uint32          // the same, and with a bid that was placed
}

// Opcode implements Packet.
func (*AuctionResult) Opcode() Opcode { return SMsgAuctionCommandResult }

// Marshal implements Packet.
func (p *AuctionResult) Marshal(io *wire.IO) {
	wire.U32(io, &p.Auction)
	wire.U32(io, &p.Action)
	switch wire.U32(io, &p.Outcome); {
	case p.Outcome == AuctionOK && p.Action == AuctionBidPlaced:
		wire.U32(io, &p.Increment)
	case p.Outcome == AuctionInventoryError:
		wire.U32(io, &p.Inventory)
	case p.Outcome == AuctionHigherBid:
		wire.U64(io, &p.Bidder)
		wire.U32(io, &p.Bid, &p.Increment)
	}
}

// AuctionBidderNotice is sent by the server to a bidder who has been outbid or, with no Bid, has won.
type AuctionBidderNotice struct {
	House, Auction        uint32
	Bidder                GUID
	Bid, Increment, Entry uint32
	RandomProperty        int32
}

// Opcode implements Packet.
func (*AuctionBidderNotice) Opcode() Opcode { return SMsgAuctionBidderNotification }

// Marshal implements Packet.
func (p *AuctionBidderNotice) Marshal(io *wire.IO) {
	wire.U32(io, &p.House, &p.Auction)
	wire.U64(io, &p.Bidder)
	wire.U32(io, &p.Bid, &p.Increment, &p.Entry)
	wire.U32(io, &p.RandomProperty)
}

// AuctionOwnerNotice is sent by the server to a seller. With a Bidder it tells of a new bid; without,
// of a sale or, with no Bid either, that the auction has expired.
type AuctionOwnerNotice struct {
	Auction, Bid, Increment uint32
	Bidder                  GUID
	Entry                   uint32
	RandomProperty          int32
}

// Opcode implements Packet.
func (*AuctionOwnerNotice) Opcode() Opcode { return SMsgAuctionOwnerNotification }

// Marshal implements Packet.
func (p *AuctionOwnerNotice) Marshal(io *wire.IO) {
	wire.U32(io, &p.Auction, &p.Bid, &p.Increment)
	wire.U64(io, &p.Bidder)
	wire.U32(io, &p.Entry)
	wire.U32(io, &p.RandomProperty)
}

// AuctionRemoved is sent by the server to the highest bidder when the seller cancels.
type AuctionRemoved struct {
	Auction, Entry uint32
	RandomProperty int32
}

// Opcode implements Packet.
func (*AuctionRemoved) Opcode() Opcode { return SMsgAuctionRemovedNotification }

// Marshal implements Packet.
func (p *AuctionRemoved) Marshal(io *wire.IO) {
	wire.U32(io, &p.Auction, &p.Entry)
	wire.U32(io, &p.RandomProperty)
}
