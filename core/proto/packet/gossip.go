package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var gossipFamily = family{
	client: []kind{
		one[GossipHello](),
		one[GossipSelect](),
	},
	server: []kind{
		one[GossipMenu](),
		one[GossipComplete](),
		one[GossipPOI](),
	},
}

// GossipHello is sent by the client when the player talks to a creature.
type GossipHello struct {
	Speaker GUID
}

// Opcode implements Packet.
func (*GossipHello) Opcode() Opcode { return CMsgGossipHello }

// Marshal implements Packet.
func (p *GossipHello) Marshal(io *wire.IO) {
	wire.U64(io, &p.Speaker)
}

// GossipOption is a line of a GossipMenu that the player can pick.
type GossipOption struct {
	Index uint32
	Icon  uint8
	Coded bool // the client asks for a password first
	Text  string
}

func (o *GossipOption) marshal(io *wire.IO) {
	wire.U32(io, &o.Index)
	wire.U8(io, &o.Icon)
	io.Bool(&o.Coded)
	io.String(&o.Text)
}

// GossipQuest is a quest that a GossipMenu lists.
type GossipQuest struct {
	ID, Icon uint32
	Level    int32
	Title    string
}

func (q *GossipQuest) marshal(io *wire.IO) {
	wire.U32(io, &q.ID, &q.Icon)
	wire.U32(io, &q.Level)
	io.String(&q.Title)
}

// GossipMenu is sent by the server to open, or turn a page of, a conversation.
type GossipMenu struct {
	Speaker GUID
	Text    uint32 // for an NPCTextQuery
	Options []GossipOption
	Quests  []GossipQuest
}

// Opcode implements Packet.
func (*GossipMenu) Opcode() Opcode { return SMsgGossipMessage }

// Marshal implements Packet.
func (p *GossipMenu) Marshal(io *wire.IO) {
	wire.U64(io, &p.Speaker)
	wire.U32(io, &p.Text)
	wire.List32(io, &p.Options, (*GossipOption).marshal)
	wire.List32(io, &p.Quests, (*GossipQuest).marshal)
}

// GossipSelect is sent by the client when the player picks an option.
type GossipSelect struct {
	Speaker GUID
	Index   uint32
	Code    string // for a coded option
}

// Opcode implements Packet.
func (*GossipSelect) Opcode() Opcode { return CMsgGossipSelectOption }

// Marshal implements Packet.
func (p *GossipSelect) Marshal(io *wire.IO) {
	wire.U64(io, &p.Speaker)
	wire.U32(io, &p.Index)
	if io.Tail(p.Code != "") {
		io.String(&p.Code)
	}
}

// GossipComplete is sent by the server to close a conversation.
type GossipComplete struct{ empty }

// Opcode implements Packet.
func (*GossipComplete) Opcode() Opcode { return SMsgGossipComplete }

// GossipPOI is sent by the server to put a flag on the player's map.
type GossipPOI struct {
	Flags      uint32
	X, Y       float32
	Icon, Data uint32
	Name       string
}

// Opcode implements Packet.
func (*GossipPOI) Opcode() Opcode { return SMsgGossipPOI }

// Marshal implements Packet.
func (p *GossipPOI) Marshal(io *wire.IO) {
	wire.U32(io, &p.Flags)
	io.F32(&p.X, &p.Y)
	wire.U32(io, &p.Icon, &p.Data)
	io.String(&p.Name)
}
