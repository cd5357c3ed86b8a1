package logon

import (
	"math"

	"github.com/castellan-server/castellan/core/proto/wire"
)

// RealmFlags change how the client lists a realm.
type RealmFlags uint8

// The flags of a realm, as in realmlist.realmflags.
const (
	RealmInvalid     RealmFlags = 0x01
	RealmOffline     RealmFlags = 0x02
	RealmShowBuild   RealmFlags = 0x04
	RealmNewPlayers  RealmFlags = 0x20
	RealmRecommended RealmFlags = 0x40
	RealmFull        RealmFlags = 0x80
)

// MaxRealms is how many realms a list can hold.
const MaxRealms = math.MaxUint8

// Realm is an entry of the realm list.
type Realm struct {
	Type       uint32 // realmlist.icon: normal, PvP and so on
	Flags      RealmFlags
	Name       string
	Address    string // host:port
	Population float32
	Characters uint8
	Category   uint8 // realmlist.timezone
	ID         uint8

	// Only later clients are told these.
	Locked bool   // to this account
	For    Client // with RealmShowBuild
}

// Offline reports whether the client would refuse to enter the realm.
func (r Realm) Offline() bool { return r.Flags&RealmOffline != 0 }

func marshalRealm(r *Realm, io *wire.IO) {
	wire.U32(io, &r.Type)
	r.marshalEntry(io)
}

func (r *Realm) marshalEntry(io *wire.IO) {
	wire.U8(io, &r.Flags)
	io.String(&r.Name, &r.Address)
	io.F32(&r.Population)
	wire.U8(io, &r.Characters, &r.Category, &r.ID)
}

// RealmListRequest is sent by the client after its proof, and again every few seconds while it shows the list.
type RealmListRequest struct{}

// Command implements Message.
func (*RealmListRequest) Command() Command { return CmdRealmList }

// Marshal implements Message.
func (*RealmListRequest) Marshal(io *wire.IO) { io.Pad(4) }

// RealmListTrailer is the Trailer that VMaNGOS sends. Its meaning is not known.
const RealmListTrailer = 2

// RealmList is the server's answer to a RealmListRequest.
type RealmList struct {
	Realms  []Realm
	Trailer uint16
}

// Command implements Message.
func (*RealmList) Command() Command { return CmdRealmList }

// Marshal implements Message.
func (m *RealmList) Marshal(io *wire.IO) {
	sized(io, func(io *wire.IO) {
		io.Pad(4)
		wire.List8(io, &m.Realms, marshalRealm)
		wire.U16(io, &m.Trailer)
	})
}
