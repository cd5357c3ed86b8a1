package logon

import "github.com/castellan-server/castellan/core/proto/wire"

// ProtocolLater is what clients from 2.4.0 on announce, for a logon and a reconnect alike.
const ProtocolLater = 8

// firstLaterBuild is 2.4.0.
const firstLaterBuild = 8089

// Client is a release of the game client.
type Client struct {
	Version [3]uint8
	Build   uint16
}

// Clients lists the releases whose formats this package has.
func Clients() []Client {
	return []Client{
		{[3]uint8{1, 12, 1}, 5875}, {[3]uint8{1, 12, 2}, 6005}, {[3]uint8{1, 12, 3}, 6141},
		{[3]uint8{2, 4, 3}, 8606},
		{[3]uint8{3, 3, 5}, 12340}, {[3]uint8{3, 3, 5}, 13930}, // the second is mainland China's
		{[3]uint8{4, 3, 4}, 15595},
	}
}

// ClientOf finds a build among Clients.
func ClientOf(build uint16) (client Client, known bool) {
	for _, c := range Clients() {
		if c.Build == build {
			return c, true
		}
	}
	return Client{Build: build}, false
}

// Later reports whether the client speaks ProtocolLater.
func (c Client) Later() bool { return c.Build >= firstLaterBuild }

// SetClient has all further messages read and written as that client does. Until then they are 1.12's.
func (c *Conn) SetClient(client Client) { c.later = client.Later() }

// layout returns how m is marshalled on this connection.
func (c *Conn) layout(m Message) func(*wire.IO) {
	if changed, ok := m.(interface{ marshalLater(*wire.IO) }); ok && c.later {
		return changed.marshalLater
	}
	return m.Marshal
}

// The second factors that a later client's proof may carry. 1.12 has only the first.
const (
	factorPIN = 1 << iota
	factorMatrixCard
	factorAuthenticator
)

// marshalLater reads past the factors that Castellan never asks for.
func (m *Proof) marshalLater(io *wire.IO) {
	m.marshalKeys(io)
	var factors uint8
	if m.HasPIN {
		factors = factorPIN
	}
	if wire.U8(io, &factors); io.Reading() {
		m.HasPIN = factors&factorPIN != 0
	}
	m.marshalPIN(io)
	if factors&factorMatrixCard != 0 {
		io.Pad(len(m.Proof))
	}
	if factors&factorAuthenticator != 0 {
		wire.List8(io, new([]byte), marshalByte)
	}
}

// accountProPass is the account flag that VMaNGOS and TrinityCore give to everyone.
const accountProPass = 0x00800000

func (m *ProofReply) marshalLater(io *wire.IO) {
	if wire.U8(io, &m.Result); m.Result == Success {
		flags := accountProPass
		io.Bytes(m.Proof[:])
		wire.U32(io, &flags)
		wire.U32(io, &m.Survey)
	}
	io.Pad(2)
}

func (m *ReconnectProofReply) marshalLater(io *wire.IO) {
	m.Marshal(io)
	io.Pad(2)
}

// LaterRealmListTrailer is the Trailer that VMaNGOS sends to a later client.
const LaterRealmListTrailer = 0x10

func (m *RealmList) marshalLater(io *wire.IO) {
	sized(io, func(io *wire.IO) {
		io.Pad(4)
		wire.List16(io, &m.Realms, marshalLaterRealm)
		wire.U16(io, &m.Trailer)
	})
}

func marshalLaterRealm(r *Realm, io *wire.IO) {
	wire.U8(io, &r.Type)
	io.Bool(&r.Locked)
	if r.marshalEntry(io); r.Flags&RealmShowBuild != 0 {
		io.Bytes(r.For.Version[:])
		wire.U16(io, &r.For.Build)
	}
}
