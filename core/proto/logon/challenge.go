package logon

import (
	"bytes"
	"slices"

	"github.com/castellan-server/castellan/core/proto/srp"
	"github.com/castellan-server/castellan/core/proto/wire"
)

// The protocol versions that a 1.12 client announces.
const (
	ProtocolLogon     = 3
	ProtocolReconnect = 2
)

// Challenge is the client's first message: it says who and what the client is.
type Challenge struct {
	Reconnect bool // the client holds a session key, and is back from a realm; set it before reading
	Protocol  uint8
	Game      string // "WoW"
	Version   [3]uint8
	Build     uint16
	Platform  string // "x86" or "PPC"
	OS        string // "Win" or "OSX"
	Locale    string // such as "enUS"
	UTCOffset int32  // in minutes
	IP        [4]byte
	Account   string
}

// Command implements Message.
func (m *Challenge) Command() Command {
	if m.Reconnect {
		return CmdReconnectChallenge
	}
	return CmdChallenge
}

// Marshal implements Message.
func (m *Challenge) Marshal(io *wire.IO) {
	wire.U8(io, &m.Protocol)
	sized(io, func(io *wire.IO) {
		var game [4]byte
		copy(game[:], m.Game)
		io.Bytes(game[:])
		io.Bytes(m.Version[:])
		wire.U16(io, &m.Build)
		marshalTag(io, &m.Platform)
		marshalTag(io, &m.OS)
		marshalTag(io, &m.Locale)
		wire.U32(io, &m.UTCOffset)
		io.Bytes(m.IP[:])
		account := []byte(m.Account)
		if wire.List8(io, &account, marshalByte); io.Reading() {
			m.Game, m.Account = string(bytes.Trim(game[:], "\x00")), string(account)
		}
	})
}

// marshalTag marshals up to four characters, which travel backwards.
func marshalTag(io *wire.IO, tag *string) {
	var raw [4]byte
	slices.Reverse(raw[:copy(raw[:], *tag)])
	if io.Bytes(raw[:]); io.Reading() {
		slices.Reverse(raw[:])
		*tag = string(bytes.Trim(raw[:], "\x00"))
	}
}

// ChallengeReply is the server's answer to a Challenge for a logon. A refusal has only its Result.
type ChallengeReply struct {
	Result    Result
	PublicKey srp.Number
	Generator uint8
	Modulus   srp.Number
	Salt      srp.Salt
	FileSalt  srp.Nonce // the client hashes its own files with it
	AskPIN    bool      // the client shows its PIN pad
	PINSeed   uint32
	PINSalt   srp.Nonce
}

// Command implements Message.
func (*ChallengeReply) Command() Command { return CmdChallenge }

// Marshal implements Message.
func (m *ChallengeReply) Marshal(io *wire.IO) {
	io.Pad(1)
	if wire.U8(io, &m.Result); m.Result != Success {
		return
	}
	io.Bytes(m.PublicKey[:])
	marshalLength(io, 1)
	wire.U8(io, &m.Generator)
	marshalLength(io, len(m.Modulus))
	io.Bytes(m.Modulus[:])
	io.Bytes(m.Salt[:])
	io.Bytes(m.FileSalt[:])
	if io.Bool(&m.AskPIN); m.AskPIN {
		wire.U32(io, &m.PINSeed)
		io.Bytes(m.PINSalt[:])
	}
}

// marshalLength marshals a length that can have only one value.
func marshalLength(io *wire.IO, want int) {
	length := want
	if wire.U8(io, &length); length != want {
		io.Failf("a number of %d bytes where %d belong", length, want)
	}
}

// ReconnectChallengeReply is the server's answer to a Challenge for a reconnect. A refusal has only its Result.
type ReconnectChallengeReply struct {
	Result   Result
	Nonce    srp.Nonce
	FileSalt srp.Nonce
}

// Command implements Message.
func (*ReconnectChallengeReply) Command() Command { return CmdReconnectChallenge }

// Marshal implements Message.
func (m *ReconnectChallengeReply) Marshal(io *wire.IO) {
	if wire.U8(io, &m.Result); m.Result == Success {
		io.Bytes(m.Nonce[:])
		io.Bytes(m.FileSalt[:])
	}
}
