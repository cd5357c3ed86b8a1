package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var reputationFamily = family{
	client: []kind{
		one[SetFactionAtWar](),
		one[SetFactionInactive](),
		one[SetWatchedFaction](),
	},
	server: []kind{
		one[InitializeFactions](),
		one[SetFactionStanding](),
		one[SetFactionVisible](),
		one[FactionAtWarUpdate](),
		one[SetForcedReactions](),
	},
}

// ReputationSlots is the length of the client's reputation list. Faction.dbc gives each faction's index in it.
const ReputationSlots = 64

// FactionFlags are a player's settings for a faction.
type FactionFlags uint8

// The flags of a faction.
const (
	FactionVisible FactionFlags = 1 << iota
	FactionAtWar
	FactionHidden
	FactionForcedInvisible
	FactionForcedPeace
	FactionInactive
	FactionRival
)

// Reputation is a slot of the reputation list.
type Reputation struct {
	Flags    FactionFlags
	Standing int32 // above the base for the race and class
}

func (r *Reputation) marshal(io *wire.IO) {
	wire.U8(io, &r.Flags)
	wire.U32(io, &r.Standing)
}

// InitializeFactions is sent by the server at login. The client fills its reputation pane.
type InitializeFactions struct {
	Factions [ReputationSlots]Reputation
}

// Opcode implements Packet.
func (*InitializeFactions) Opcode() Opcode { return SMsgInitializeFactions }

// Marshal implements Packet.
func (p *InitializeFactions) Marshal(io *wire.IO) {
	count := len(p.Factions)
	if wire.U32(io, &count); count != len(p.Factions) {
		io.Failf("%d factions where %d belong", count, len(p.Factions))
	}
	wire.Each(io, p.Factions[:], (*Reputation).marshal)
}

// FactionStanding is a new standing with one faction.
type FactionStanding struct {
	Index    uint32
	Standing int32
}

func (f *FactionStanding) marshal(io *wire.IO) {
	wire.U32(io, &f.Index)
	wire.U32(io, &f.Standing)
}

// SetFactionStanding is sent by the server when reputation changes. The client prints the difference.
type SetFactionStanding struct {
	Standings []FactionStanding
}

// Opcode implements Packet.
func (*SetFactionStanding) Opcode() Opcode { return SMsgSetFactionStanding }

// Marshal implements Packet.
func (p *SetFactionStanding) Marshal(io *wire.IO) {
	wire.List32(io, &p.Standings, (*FactionStanding).marshal)
}

// SetFactionVisible is sent by the server when the player first meets a faction. The client lists it.
type SetFactionVisible struct {
	Index uint32
}

// Opcode implements Packet.
func (*SetFactionVisible) Opcode() Opcode { return SMsgSetFactionVisible }

// Marshal implements Packet.
func (p *SetFactionVisible) Marshal(io *wire.IO) { wire.U32(io, &p.Index) }

// SetFactionAtWar is sent by the client when the player ticks or clears "At War".
type SetFactionAtWar struct {
	Index uint32
	AtWar bool
}

// Opcode implements Packet.
func (*SetFactionAtWar) Opcode() Opcode { return CMsgSetFactionAtWar }

// Marshal implements Packet.
func (p *SetFactionAtWar) Marshal(io *wire.IO) {
	wire.U32(io, &p.Index)
	io.Bool(&p.AtWar)
}

// FactionAtWarUpdate is sent by the server when it declares or ends a war itself. The client updates the tick.
type FactionAtWarUpdate struct {
	Index uint32
	Flags FactionFlags // FactionAtWar or none
}

// Opcode implements Packet.
func (*FactionAtWarUpdate) Opcode() Opcode { return SMsgSetFactionAtWar }

// Marshal implements Packet.
func (p *FactionAtWarUpdate) Marshal(io *wire.IO) {
	wire.U32(io, &p.Index)
	wire.U8(io, &p.Flags)
}

// SetFactionInactive is sent by the client when the player moves a faction to or from the inactive group.
type SetFactionInactive struct {
	Index    uint32
	Inactive bool
}

// Opcode implements Packet.
func (*SetFactionInactive) Opcode() Opcode { return CMsgSetFactionInactive }

// Marshal implements Packet.
func (p *SetFactionInactive) Marshal(io *wire.IO) {
	wire.U32(io, &p.Index)
	io.Bool(&p.Inactive)
}

// SetWatchedFaction is sent by the client when the player picks the faction shown as a bar.
type SetWatchedFaction struct {
	Index int32 // -1 is none
}

// Opcode implements Packet.
func (*SetWatchedFaction) Opcode() Opcode { return CMsgSetWatchedFaction }

// Marshal implements Packet.
func (p *SetWatchedFaction) Marshal(io *wire.IO) { wire.U32(io, &p.Index) }

// ForcedReaction overrides how a faction treats the player.
type ForcedReaction struct {
	Faction uint32 // an id in Faction.dbc, not an index
	Rank    uint32
}

func (f *ForcedReaction) marshal(io *wire.IO) {
	wire.U32(io, &f.Faction, &f.Rank)
}

// SetForcedReactions is sent by the server with all overrides when one changes, as with a disguise.
// The client recolours the units.
type SetForcedReactions struct {
	Reactions []ForcedReaction
}

// Opcode implements Packet.
func (*SetForcedReactions) Opcode() Opcode { return SMsgSetForcedReactions }

// Marshal implements Packet.
func (p *SetForcedReactions) Marshal(io *wire.IO) {
	wire.List32(io, &p.Reactions, (*ForcedReaction).marshal)
}
