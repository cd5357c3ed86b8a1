package packet

import (
	"crypto/md5"

	"github.com/castellan-server/castellan/core/proto/wire"
)

var accountDataFamily = family{
	client: []kind{
		one[RequestAccountData](),
		one[UpdateAccountData](),
	},
	server: []kind{
		one[AccountDataTimes](),
		one[AccountData](),
	},
}

// AccountDataType names a file of interface settings that the client keeps on the server.
type AccountDataType uint32

// The kinds of account data. A client may send any number, so compare with AccountDataTypes.
const (
	AccountConfig AccountDataType = iota
	CharacterConfig
	AccountBindings
	CharacterBindings
	AccountMacros
	CharacterMacros
	CharacterLayout
	CharacterChat

	AccountDataTypes = 8
)

// MaxAccountData is the longest such file, inflated.
const MaxAccountData = 0xFFFF

// PerCharacter reports whether each character has its own file of this kind.
func (t AccountDataType) PerCharacter() bool {
	return t == CharacterConfig || t == CharacterBindings || t >= CharacterMacros
}

// AccountDataTimes is sent by the server at login with the MD5 of each stored file, or zeros for
// none. The client then fetches or uploads those that differ. Without it the chat box does not work.
type AccountDataTimes struct {
	Digests [AccountDataTypes][md5.Size]byte
}

// Opcode implements Packet.
func (*AccountDataTimes) Opcode() Opcode { return SMsgAccountDataTimes }

// Marshal implements Packet.
func (p *AccountDataTimes) Marshal(io *wire.IO) {
	for i := range p.Digests {
		io.Bytes(p.Digests[i][:])
	}
}

// RequestAccountData is sent by the client to fetch a file.
type RequestAccountData struct {
	Type AccountDataType
}

// Opcode implements Packet.
func (*RequestAccountData) Opcode() Opcode { return CMsgRequestAccountData }

// Marshal implements Packet.
func (p *RequestAccountData) Marshal(io *wire.IO) { wire.U32(io, &p.Type) }

// UpdateAccountData is sent by the client to store a file, or with no data to erase it. It may come
// after a logout.
type UpdateAccountData struct {
	Type AccountDataType
	Data []byte // inflated
}

// Opcode implements Packet.
func (*UpdateAccountData) Opcode() Opcode { return CMsgUpdateAccountData }

// Marshal implements Packet.
func (p *UpdateAccountData) Marshal(io *wire.IO) {
	wire.U32(io, &p.Type)
	io.Compressed(&p.Data, MaxAccountData)
}

// AccountData is the server's answer to RequestAccountData. The client replaces its copy.
type AccountData struct {
	Type AccountDataType
	Data []byte // inflated
}

// Opcode implements Packet.
func (*AccountData) Opcode() Opcode { return SMsgUpdateAccountData }

// Marshal implements Packet.
func (p *AccountData) Marshal(io *wire.IO) {
	wire.U32(io, &p.Type)
	io.Compressed(&p.Data, MaxAccountData)
}
