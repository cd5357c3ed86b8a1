package logon

import (
	"github.com/castellan-server/castellan/core/proto/srp"
	"github.com/castellan-server/castellan/core/proto/wire"
)

// TelemetryKey is a record that a client may add to its proof. No server reads it.
type TelemetryKey [30]byte

func (k *TelemetryKey) marshal(io *wire.IO) { io.Bytes(k[:]) }

// Proof is the client's answer to a ChallengeReply: it shows that the player knows the password.
type Proof struct {
	PublicKey srp.Number
	Proof     srp.Proof
	FileHash  srp.Proof
	Telemetry []TelemetryKey
	HasPIN    bool
	PINSalt   srp.Nonce
	PINHash   srp.Proof
}

// Command implements Message.
func (*Proof) Command() Command { return CmdProof }

// Marshal implements Message.
func (m *Proof) Marshal(io *wire.IO) {
	m.marshalKeys(io)
	io.Bool(&m.HasPIN)
	m.marshalPIN(io)
}

func (m *Proof) marshalKeys(io *wire.IO) {
	io.Bytes(m.PublicKey[:])
	io.Bytes(m.Proof[:])
	io.Bytes(m.FileHash[:])
	wire.List8(io, &m.Telemetry, (*TelemetryKey).marshal)
}

func (m *Proof) marshalPIN(io *wire.IO) {
	if m.HasPIN {
		io.Bytes(m.PINSalt[:])
		io.Bytes(m.PINHash[:])
	}
}

// ProofReply is the server's verdict on a Proof. After a success the client asks for the realm list.
// A refusal has only its Result, without the padding that later clients expect.
type ProofReply struct {
	Result Result
	Proof  srp.Proof
	Survey uint32 // zero asks for no hardware survey
}

// Command implements Message.
func (*ProofReply) Command() Command { return CmdProof }

// Marshal implements Message.
func (m *ProofReply) Marshal(io *wire.IO) {
	if wire.U8(io, &m.Result); m.Result == Success {
		io.Bytes(m.Proof[:])
		wire.U32(io, &m.Survey)
	}
}

// ReconnectProof is the client's answer to a ReconnectChallengeReply: it shows that the client holds the session key.
type ReconnectProof struct {
	Nonce     srp.Nonce
	Proof     srp.Proof
	FileHash  srp.Proof
	Telemetry []TelemetryKey
}

// Command implements Message.
func (*ReconnectProof) Command() Command { return CmdReconnectProof }

// Marshal implements Message.
func (m *ReconnectProof) Marshal(io *wire.IO) {
	io.Bytes(m.Nonce[:])
	io.Bytes(m.Proof[:])
	io.Bytes(m.FileHash[:])
	wire.List8(io, &m.Telemetry, (*TelemetryKey).marshal)
}

// ReconnectProofReply is the server's verdict on a ReconnectProof.
type ReconnectProofReply struct {
	Result Result
}

// Command implements Message.
func (*ReconnectProofReply) Command() Command { return CmdReconnectProof }

// Marshal implements Message.
func (m *ReconnectProofReply) Marshal(io *wire.IO) { wire.U8(io, &m.Result) }
