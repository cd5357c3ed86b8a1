package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var instanceFamily = family{
	client: []kind{
		one[ResetInstances](),
	},
	server: []kind{
		one[InstanceReset](),
		one[InstanceResetFailed](),
		one[InstanceSaveCreated](),
		one[LastInstance](),
		one[RaidInstanceMessage](),
		one[RaidGroupOnly](),
	},
}

// ResetInstances is sent by the client when the player asks for its dungeons to be reset.
type ResetInstances struct{ empty }

// Opcode implements Packet.
func (*ResetInstances) Opcode() Opcode { return CMsgResetInstances }

// InstanceReset is sent by the server for each dungeon that has been reset.
type InstanceReset struct {
	Map uint32
}

// Opcode implements Packet.
func (*InstanceReset) Opcode() Opcode { return SMsgInstanceReset }

// Marshal implements Packet.
func (p *InstanceReset) Marshal(io *wire.IO) {
	wire.U32(io, &p.Map)
}

// InstanceResetFailed is sent by the server for each dungeon that could not be reset. Reason zero says that players are in it.
type InstanceResetFailed struct {
	Reason, Map uint32
}

// Opcode implements Packet.
func (*InstanceResetFailed) Opcode() Opcode { return SMsgInstanceResetFailed }

// Marshal implements Packet.
func (p *InstanceResetFailed) Marshal(io *wire.IO) {
	wire.U32(io, &p.Reason, &p.Map)
}

// InstanceSaveCreated is sent by the server when the player has been bound to a raid.
type InstanceSaveCreated struct{}

// Opcode implements Packet.
func (*InstanceSaveCreated) Opcode() Opcode { return SMsgInstanceSaveCreated }

// Marshal implements Packet.
func (*InstanceSaveCreated) Marshal(io *wire.IO) { io.Pad(4) }

// LastInstance is sent by the server, after a loading screen, for each raid that the player is bound to.
type LastInstance struct {
	Map uint32
}

// Opcode implements Packet.
func (*LastInstance) Opcode() Opcode { return SMsgUpdateLastInstance }

// Marshal implements Packet.
func (p *LastInstance) Marshal(io *wire.IO) {
	wire.U32(io, &p.Map)
}

// RaidInstanceMessage is sent by the server to say how long it is until a raid resets.
type RaidInstanceMessage struct {
	Kind         RaidMessageKind
	Map, Seconds uint32
}

// Opcode implements Packet.
func (*RaidInstanceMessage) Opcode() Opcode { return SMsgRaidInstanceMessage }

// Marshal implements Packet.
func (p *RaidInstanceMessage) Marshal(io *wire.IO) {
	wire.U32(io, &p.Kind)
	wire.U32(io, &p.Map, &p.Seconds)
}

// RaidGroupOnly is sent by the server to count down to the player's removal from an instance. With no time, the client
// ends any countdown, or else shows the reason.
type RaidGroupOnly struct {
	Millis, Reason uint32
}

// Opcode implements Packet.
func (*RaidGroupOnly) Opcode() Opcode { return SMsgRaidGroupOnly }

// Marshal implements Packet.
func (p *RaidGroupOnly) Marshal(io *wire.IO) {
	wire.U32(io, &p.Millis, &p.Reason)
}

// RaidGroupRequired is a reason of RaidGroupOnly.
const RaidGroupRequired = 1

// RaidMessageKind chooses the client's wording.
type RaidMessageKind uint32

// The kinds of RaidInstanceMessage.
const (
	RaidResetsInHours RaidMessageKind = 1 + iota
	RaidResetsInMinutes
	RaidResetsSoon
	RaidWelcome
)
