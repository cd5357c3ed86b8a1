package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var mailFamily = family{
	client: []kind{
		one[SendMail](),
		one[ListMail](),
		one[MarkMailRead](),
		one[TakeMailMoney](),
		one[TakeMailItem](),
		one[ReturnMail](),
		one[DeleteMail](),
		one[CopyMail](),
		one[ItemTextQuery](),
	},
	server: []kind{
		one[MailResult](),
		one[MailList](),
		one[MailArrived](),
		one[ItemText](),
	},
}

// SendMail is sent by the client when the player posts a letter.
type SendMail struct {
	Mailbox             GUID
	To, Subject, Text   string
	Stationery, Package uint32
	Item                GUID
	Money, COD          uint32
	Unused              [9]byte
}

// Opcode implements Packet.
func (*SendMail) Opcode() Opcode { return CMsgSendMail }

// Marshal implements Packet.
func (p *SendMail) Marshal(io *wire.IO) {
	wire.U64(io, &p.Mailbox)
	io.String(&p.To, &p.Subject, &p.Text)
	wire.U32(io, &p.Stationery, &p.Package)
	wire.U64(io, &p.Item)
	wire.U32(io, &p.Money, &p.COD)
	io.Bytes(p.Unused[:])
}

// ListMail is sent by the client when a mailbox is opened.
type ListMail struct {
	Mailbox GUID
}

// Opcode implements Packet.
func (*ListMail) Opcode() Opcode { return CMsgGetMailList }

// Marshal implements Packet.
func (p *ListMail) Marshal(io *wire.IO) {
	wire.U64(io, &p.Mailbox)
}

// MailRef names a letter, and the mailbox at which the player handles it.
type MailRef struct {
	Mailbox GUID
	Letter  uint32
}

// Marshal implements Packet for the requests that hold nothing else.
func (p *MailRef) Marshal(io *wire.IO) {
	wire.U64(io, &p.Mailbox)
	wire.U32(io, &p.Letter)
}

// MarkMailRead is sent by the client when a letter is first opened. It has no answer.
type MarkMailRead struct{ MailRef }

// Opcode implements Packet.
func (*MarkMailRead) Opcode() Opcode { return CMsgMailMarkAsRead }

// TakeMailMoney is sent by the client when a letter's money is clicked.
type TakeMailMoney struct{ MailRef }

// Opcode implements Packet.
func (*TakeMailMoney) Opcode() Opcode { return CMsgMailTakeMoney }

// TakeMailItem is sent by the client when a letter's item is clicked, and any charge on it is agreed to.
type TakeMailItem struct{ MailRef }

// Opcode implements Packet.
func (*TakeMailItem) Opcode() Opcode { return CMsgMailTakeItem }

// ReturnMail is sent by the client to send a letter back.
type ReturnMail struct{ MailRef }

// Opcode implements Packet.
func (*ReturnMail) Opcode() Opcode { return CMsgMailReturnToSender }

// DeleteMail is sent by the client to throw a letter away, with whatever it holds.
type DeleteMail struct{ MailRef }

// Opcode implements Packet.
func (*DeleteMail) Opcode() Opcode { return CMsgMailDelete }

// CopyMail is sent by the client to keep a letter's text as an item.
type CopyMail struct {
	MailRef
	Template uint32
}

// Opcode implements Packet.
func (*CopyMail) Opcode() Opcode { return CMsgMailCreateTextItem }

// Marshal implements Packet.
func (p *CopyMail) Marshal(io *wire.IO) {
	p.MailRef.Marshal(io)
	wire.U32(io, &p.Template)
}

// ItemTextQuery is sent by the client for the text of a letter, or of an item made from one.
// The client keeps the answer on disk, by its number.
type ItemTextQuery struct {
	Text   uint32
	Holder GUID // the letter's number, or the item
}

// Opcode implements Packet.
func (*ItemTextQuery) Opcode() Opcode { return CMsgItemTextQuery }

// Marshal implements Packet.
func (p *ItemTextQuery) Marshal(io *wire.IO) {
	wire.U32(io, &p.Text)
	wire.U64(io, &p.Holder)
}

// ItemText is the server's answer to ItemTextQuery.
type ItemText struct {
	ID   uint32
	Text string
}

// Opcode implements Packet.
func (*ItemText) Opcode() Opcode { return SMsgItemTextQueryResponse }

// Marshal implements Packet.
func (p *ItemText) Marshal(io *wire.IO) {
	wire.U32(io, &p.ID)
	io.String(&p.Text)
}

// MailAction is the request that a MailResult answers.
type MailAction uint32

// The actions.
const (
	MailSent MailAction = iota
	MailMoneyTaken
	MailItemTaken
	MailReturned
	MailDeleted
	MailCopied
)

// MailOutcome is a reason that the client has a message for.
type MailOutcome uint32

// The outcomes.
const (
	MailOK             MailOutcome = 0
	MailInventoryError MailOutcome = 1
	MailToSelf         MailOutcome = 2
	MailNotEnoughMoney MailOutcome = 3
	MailNoRecipient    MailOutcome = 4
	MailNotYourTeam    MailOutcome = 5
	MailInternalError  MailOutcome = 6
	MailRecipientFull  MailOutcome = 15
)

// MailResult is the server's answer to a request about a letter.
type MailResult struct {
	Letter       uint32
	Action       MailAction
	Outcome      MailOutcome
	Inventory    InventoryResult // with MailInventoryError
	Entry, Count uint32          // otherwise, with MailItemTaken
}

// Opcode implements Packet.
func (*MailResult) Opcode() Opcode { return SMsgSendMailResult }

// Marshal implements Packet.
func (p *MailResult) Marshal(io *wire.IO) {
	wire.U32(io, &p.Letter)
	wire.U32(io, &p.Action)
	wire.U32(io, &p.Outcome)
	if p.Outcome == MailInventoryError {
		wire.U32(io, &p.Inventory)
	} else if p.Action == MailItemTaken {
		wire.U32(io, &p.Entry, &p.Count)
	}
}

// MailSource is the kind of sender that a letter has.
type MailSource uint8

// The sources.
const (
	MailFromPlayer   MailSource = 0
	MailFromAuction  MailSource = 2
	MailFromCreature MailSource = 3
	MailFromObject   MailSource = 4
)

// Mail is a line of a MailList.
type Mail struct {
	ID                        uint32
	Source                    MailSource
	Sender                    uint32 // a character, an auction house or an entry
	Subject                   string
	Text, Package, Stationery uint32
	Item                      MailItem
	Money, COD, Marks         uint32
	DaysLeft                  float32
	Template                  uint32 // of MailTemplate.dbc
}

// MailItem is what a letter holds. It is zero for nothing.
type MailItem struct {
	Entry, Enchantment           uint32
	RandomProperty, SuffixFactor int32
	Count                        uint8
	Charges                      int32
	MaxDurability, Durability    uint32
}

func (m *Mail) marshal(io *wire.IO) {
	wire.U32(io, &m.ID)
	switch wire.U8(io, &m.Source); m.Source {
	case MailFromPlayer:
		wire.U64(io, &m.Sender)
	case MailFromAuction, MailFromCreature, MailFromObject:
		wire.U32(io, &m.Sender)
	}
	io.String(&m.Subject)
	wire.U32(io, &m.Text, &m.Package, &m.Stationery, &m.Item.Entry, &m.Item.Enchantment)
	wire.U32(io, &m.Item.RandomProperty, &m.Item.SuffixFactor)
	wire.U8(io, &m.Item.Count)
	wire.U32(io, &m.Item.Charges)
	wire.U32(io, &m.Item.MaxDurability, &m.Item.Durability, &m.Money, &m.COD, &m.Marks)
	io.F32(&m.DaysLeft)
	wire.U32(io, &m.Template)
}

// MailList is the server's answer to ListMail.
type MailList struct {
	Letters []Mail
}

// Opcode implements Packet.
func (*MailList) Opcode() Opcode { return SMsgMailListResult }

// Marshal implements Packet.
func (p *MailList) Marshal(io *wire.IO) {
	wire.List8(io, &p.Letters, (*Mail).marshal)
}

// MailArrived is sent by the server when a letter comes. The client shows the letter icon.
type MailArrived struct {
	Unused uint32
}

// Opcode implements Packet.
func (*MailArrived) Opcode() Opcode { return SMsgReceivedMail }

// Marshal implements Packet.
func (p *MailArrived) Marshal(io *wire.IO) {
	wire.U32(io, &p.Unused)
}
