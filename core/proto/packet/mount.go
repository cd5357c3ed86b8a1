package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var mountFamily = family{
	client: []kind{
		one[RearMount](),
	},
	server: []kind{
		one[MountReared](),
	},
}

// RearMount is sent by the client when its player jumps on a mount that stands still.
type RearMount struct{ empty }

// Opcode implements Packet.
func (*RearMount) Opcode() Opcode { return CMsgMountspecialAnim }

// MountReared is sent by the server to those who see that. The rider's own client has played it already.
type MountReared struct {
	Rider GUID
}

// Opcode implements Packet.
func (*MountReared) Opcode() Opcode { return SMsgMountspecialAnim }

// Marshal implements Packet.
func (p *MountReared) Marshal(io *wire.IO) {
	wire.U64(io, &p.Rider)
}
