package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var ticketFamily = family{
	client: []kind{
		one[TicketSystemQuery](),
		one[UpdateTicket](),
		one[DeleteTicket](),
		one[CreateTicket](),
	},
	server: []kind{
		one[TicketCreated](),
		one[TicketUpdated](),
		one[TicketDeleted](),
		one[TicketSystem](),
	},
}

// TicketSystemQuery is sent by the client when the player opens the help window.
type TicketSystemQuery struct{ empty }

// Opcode implements Packet.
func (*TicketSystemQuery) Opcode() Opcode { return CMsgGMTicketSystemstatus }

// UpdateTicket is sent by the client when the player has edited its ticket.
type UpdateTicket struct {
	Category uint8
	Text     string
}

// Opcode implements Packet.
func (*UpdateTicket) Opcode() Opcode { return CMsgGMTicketUpdatetext }

// Marshal implements Packet.
func (p *UpdateTicket) Marshal(io *wire.IO) {
	wire.U8(io, &p.Category)
	io.String(&p.Text)
}

// DeleteTicket is sent by the client when the player abandons its ticket.
type DeleteTicket struct{ empty }

// Opcode implements Packet.
func (*DeleteTicket) Opcode() Opcode { return CMsgGMTicketDeleteticket }

// TicketCreated is sent by the server in answer to CreateTicket.
type TicketCreated struct {
	Result TicketResult
}

// Opcode implements Packet.
func (*TicketCreated) Opcode() Opcode { return SMsgGMTicketCreate }

// Marshal implements Packet.
func (p *TicketCreated) Marshal(io *wire.IO) {
	wire.U32(io, &p.Result)
}

// TicketUpdated is sent by the server in answer to UpdateTicket.
type TicketUpdated struct {
	Result TicketResult
}

// Opcode implements Packet.
func (*TicketUpdated) Opcode() Opcode { return SMsgGMTicketUpdatetext }

// Marshal implements Packet.
func (p *TicketUpdated) Marshal(io *wire.IO) {
	wire.U32(io, &p.Result)
}

// TicketDeleted is sent by the server when a ticket has been closed.
type TicketDeleted struct {
	Result TicketResult
}

// Opcode implements Packet.
func (*TicketDeleted) Opcode() Opcode { return SMsgGMTicketDeleteticket }

// Marshal implements Packet.
func (p *TicketDeleted) Marshal(io *wire.IO) {
	wire.U32(io, &p.Result)
}

// TicketResult says how a change to a ticket has gone.
type TicketResult uint32

// The results.
const (
	TicketWasCreated TicketResult = 2
	TicketNotCreated TicketResult = 3
	TicketWasUpdated TicketResult = 4
	TicketNotUpdated TicketResult = 5
	TicketWasDeleted TicketResult = 9
)

// TicketSystem is the server's answer to TicketSystemQuery.
type TicketSystem struct {
	Open bool
}

// Opcode implements Packet.
func (*TicketSystem) Opcode() Opcode { return SMsgGMTicketSystemstatus }

// Marshal implements Packet.
func (p *TicketSystem) Marshal(io *wire.IO) { io.Bool32(&p.Open) }

// CreateTicket is sent by the client when the player files a ticket.
type CreateTicket struct {
	Category       uint8
	Map            uint32
	X, Y, Z        float32
	Text, Reserved string
	ChatLog        []byte // packed, with a complaint of harassment
}

// Opcode implements Packet.
func (*CreateTicket) Opcode() Opcode { return CMsgGMTicketCreate }

// Marshal implements Packet.
func (p *CreateTicket) Marshal(io *wire.IO) {
	wire.U8(io, &p.Category)
	wire.U32(io, &p.Map)
	io.F32(&p.X, &p.Y, &p.Z)
	io.String(&p.Text, &p.Reserved)
	wire.UntilEnd(io, &p.ChatLog, func(b *byte, io *wire.IO) { wire.U8(io, b) })
}
