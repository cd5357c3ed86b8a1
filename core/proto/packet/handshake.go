package packet

import (
	"github.com/castellan-server/castellan/core/proto/srp"
	"github.com/castellan-server/castellan/core/proto/wire"
)

var handshakeFamily = family{
	client: []kind{
		one[AuthSession](),
		one[Ping](),
	},
	server: []kind{
		one[AuthChallenge](),
		one[AuthResponse](),
		one[AddonInfo](),
		one[Pong](),
	},
}

// Build is the client build that this package speaks: 1.12.1.
const Build = 5875

// AuthChallenge is the server's first packet, with a clear header. The client answers with AuthSession.
type AuthChallenge struct {
	Seed uint32
}

// Opcode implements Packet.
func (*AuthChallenge) Opcode() Opcode { return SMsgAuthChallenge }

// Marshal implements Packet.
func (p *AuthChallenge) Marshal(io *wire.IO) { wire.U32(io, &p.Seed) }

// AuthSession is the client's first packet, and its only one with a clear header. It proves that the
// client holds the key from the logon server.
type AuthSession struct {
	Build      uint32
	ServerID   uint32
	Account    string
	ClientSeed uint32
	Proof      srp.Proof
	// Addons is empty if the client sent no list, or a damaged one, which does not keep it out.
	Addons []Addon
}

// Opcode implements Packet.
func (*AuthSession) Opcode() Opcode { return CMsgAuthSession }

// Marshal implements Packet.
func (p *AuthSession) Marshal(io *wire.IO) {
	wire.U32(io, &p.Build, &p.ServerID)
	io.String(&p.Account)
	wire.U32(io, &p.ClientSeed)
	io.Bytes(p.Proof[:])
	if !io.Tail(len(p.Addons) > 0) {
		return
	}
	list := func(io *wire.IO) { wire.UntilEnd(io, &p.Addons, (*Addon).marshal) }
	if !io.Reading() {
		io.Inside(maxAddonList, list)
		return
	}
	var rest []byte
	io.Rest(&rest)
	tail := wire.Reader(rest)
	if tail.Inside(maxAddonList, list); tail.Err() != nil {
		p.Addons = nil
	}
}

// AuthResponse is the server's verdict on AuthSession. After AuthOK the client asks for its
// characters; after AuthWaitQueue it shows its place and waits for further responses.
type AuthResponse struct {
	Result Result
	// Brief leaves out the billing fields, as VMaNGOS does in every response to a client that is
	// already queued. A refusal never has them.
	Brief         bool
	BillingTime   uint32
	BillingFlags  uint8
	BillingRested uint32
	QueuePosition uint32 // with AuthWaitQueue; the head of the queue is 1
}

// Opcode implements Packet.
func (*AuthResponse) Opcode() Opcode { return SMsgAuthResponse }

// Marshal implements Packet.
func (p *AuthResponse) Marshal(io *wire.IO) {
	const billingBytes = 9
	wire.U8(io, &p.Result)
	if p.Result != AuthOK && p.Result != AuthWaitQueue {
		return
	}
	if io.Reading() {
		p.Brief = io.Left() < billingBytes
	}
	if !p.Brief {
		wire.U32(io, &p.BillingTime)
		wire.U8(io, &p.BillingFlags)
		wire.U32(io, &p.BillingRested)
	}
	if p.Result == AuthWaitQueue {
		wire.U32(io, &p.QueuePosition)
	}
}

// AddonInfo is the server's answer to the add-ons in AuthSession, one entry for each and in their
// order. The client saves it to disk, so a wrong answer outlasts the session: use AnswerAddons.
type AddonInfo struct {
	Addons []AddonVerdict
}

// Opcode implements Packet.
func (*AddonInfo) Opcode() Opcode { return SMsgAddonInfo }

// Marshal implements Packet.
func (p *AddonInfo) Marshal(io *wire.IO) { wire.UntilEnd(io, &p.Addons, (*AddonVerdict).marshal) }

// Ping is sent by the client about every 30 seconds, in the world or not.
type Ping struct {
	Sequence uint32
	Latency  uint32 // the last round trip, in milliseconds
}

// Opcode implements Packet.
func (*Ping) Opcode() Opcode { return CMsgPing }

// Marshal implements Packet.
func (p *Ping) Marshal(io *wire.IO) { wire.U32(io, &p.Sequence, &p.Latency) }

// Pong is the server's answer to Ping, from which the client works out its latency.
type Pong struct {
	Sequence uint32
}

// Opcode implements Packet.
func (*Pong) Opcode() Opcode { return SMsgPong }

// Marshal implements Packet.
func (p *Pong) Marshal(io *wire.IO) { wire.U32(io, &p.Sequence) }
