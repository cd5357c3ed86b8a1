package packet

import "github.com/castellan-server/castellan/core/proto/wire"

// MemberStatus is a set of flags about a member of a party. Zero is offline.
type MemberStatus uint8

// The flags.
const (
	MemberOnline MemberStatus = 0x01
	MemberPvP    MemberStatus = 0x02
	MemberDead   MemberStatus = 0x04
	MemberGhost  MemberStatus = 0x08
	MemberAFK    MemberStatus = 0x40
	MemberDND    MemberStatus = 0x80
)

// The masks of MemberStats that have only the status, and everything.
const (
	MemberStatusOnly = 0x1
	AllMemberStats   = 0x1FFFFF
)

// helpfulSlots is how many of a unit's aura slots come before the harmful ones.
const helpfulSlots = 32

// Vitals is what the party's frames show of a member or its pet.
type Vitals struct {
	Health, MaxHealth, Power, MaxPower uint16
	PowerType                          uint8
	Auras                              [48]uint16 // spells, by slot
	// Slots has a bit for each of the Auras that is sent.
	Slots uint64
}

// MemberStats is sent by the server about a member who is out of the client's sight: all of it when Asked,
// and otherwise what has changed. Mask has a bit for each part that is sent.
type MemberStats struct {
	Asked       bool
	Member      GUID
	Mask        uint32
	Status      MemberStatus
	Own, Pets   Vitals
	Level, Zone uint16
	X, Y        int16
	Pet         GUID
	PetName     string
	PetDisplay  uint16
}

// Opcode implements Packet.
func (p *MemberStats) Opcode() Opcode {
	if p.Asked {
		return SMsgPartyMemberStatsFull
	}
	return SMsgPartyMemberStats
}

// Marshal implements Packet.
func (p *MemberStats) Marshal(io *wire.IO) {
	wire.Packed(io, &p.Member)
	wire.U32(io, &p.Mask)
	for bit, part := range p.parts() {
		if p.Mask>>bit&1 != 0 {
			part(io)
		}
	}
}

// parts returns the layout of each part, in the order of the mask's bits.
func (p *MemberStats) parts() []func(*wire.IO) {
	half := func(v *uint16) func(*wire.IO) { return func(io *wire.IO) { wire.U16(io, v) } }
	own, pet := &p.Own, &p.Pets
	return []func(*wire.IO){
		func(io *wire.IO) { wire.U8(io, &p.Status) },
		half(&own.Health), half(&own.MaxHealth), own.powerType, half(&own.Power), half(&own.MaxPower),
		half(&p.Level), half(&p.Zone),
		func(io *wire.IO) { wire.U16(io, &p.X, &p.Y) },
		own.helpful, own.harmful,
		p.Pet.marshal,
		func(io *wire.IO) { io.String(&p.PetName) },
		half(&p.PetDisplay),
		half(&pet.Health), half(&pet.MaxHealth), pet.powerType, half(&pet.Power), half(&pet.MaxPower),
		pet.helpful, pet.harmful,
	}
}

// Since returns what a client that knows old has yet to be told. Its Mask is zero if that is nothing.
func (p MemberStats) Since(old MemberStats) *MemberStats {
	for slot := range p.Own.Auras {
		p.Own.mark(slot, p.Own.Auras[slot] != old.Own.Auras[slot])
		p.Pets.mark(slot, p.Pets.Auras[slot] != old.Pets.Auras[slot])
	}
	old.Own.Slots, old.Pets.Slots, p.Mask = p.Own.Slots, p.Pets.Slots, 0
	before := old.parts()
	for bit, part := range p.parts() {
		was, is := wire.Writer(nil), wire.Writer(nil)
		before[bit](was)
		if part(is); string(was.Written()) != string(is.Written()) {
			p.Mask |= 1 << bit
		}
	}
	// The client files the amounts under the kind of power, so a new kind needs them again.
	const powerTypes = 1<<3 | 1<<16
	p.Mask |= p.Mask&powerTypes<<1 | p.Mask&powerTypes<<2
	return &p
}

// SetAura puts a spell, or zero, in a slot.
func (v *Vitals) SetAura(slot int, spell uint16) {
	v.Auras[slot] = spell
	v.mark(slot, spell != 0)
}

func (v *Vitals) mark(slot int, sent bool) {
	if v.Slots &^= 1 << slot; sent {
		v.Slots |= 1 << slot
	}
}

func (v *Vitals) powerType(io *wire.IO) { wire.U8(io, &v.PowerType) }

func (v *Vitals) helpful(io *wire.IO) {
	mask := uint32(v.Slots)
	wire.U32(io, &mask)
	v.spells(io, uint64(mask))
}

func (v *Vitals) harmful(io *wire.IO) {
	mask := uint16(v.Slots >> helpfulSlots)
	wire.U16(io, &mask)
	v.spells(io, uint64(mask)<<helpfulSlots)
}

func (v *Vitals) spells(io *wire.IO, slots uint64) {
	v.Slots |= slots
	for slot := range v.Auras {
		if slots>>slot&1 != 0 {
			wire.U16(io, &v.Auras[slot])
		}
	}
}
