package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var playerFamily = family{
	client: []kind{
		one[SetSelection](),
		one[StandStateChange](),
		one[SetSheathed](),
		one[ToggleHelm](),
		one[ToggleCloak](),
		one[ZoneUpdate](),
		one[AreaTrigger](),
		one[PlayedTimeQuery](),
	},
	server: []kind{
		one[StandStateUpdate](),
		one[PlayedTime](),
		one[LevelUpInfo](),
		one[LogXPGain](),
		one[ExplorationExperience](),
	},
}

// SetSelection is sent by the client when the player targets something, or with zero nothing.
type SetSelection struct {
	Target GUID
}

// Opcode implements Packet.
func (*SetSelection) Opcode() Opcode { return CMsgSetSelection }

// Marshal implements Packet.
func (p *SetSelection) Marshal(io *wire.IO) { wire.U64(io, &p.Target) }

// StandState is a unit's posture.
type StandState uint8

// The postures.
const (
	Standing StandState = iota
	Sitting
	SittingInChair
	Sleeping
	SittingInLowChair
	SittingInMediumChair
	SittingInHighChair
	LyingDead
	Kneeling
)

// StandStateChange is sent by the client when the player sits, kneels, lies down or stands.
type StandStateChange struct {
	State StandState
}

// Opcode implements Packet.
func (*StandStateChange) Opcode() Opcode { return CMsgStandStateChange }

// Marshal implements Packet.
func (p *StandStateChange) Marshal(io *wire.IO) { wire.U32(io, &p.State) }

// StandStateUpdate is sent by the server to the player whose posture changed. Others see it in a field.
type StandStateUpdate struct {
	State StandState
}

// Opcode implements Packet.
func (*StandStateUpdate) Opcode() Opcode { return SMsgStandStateUpdate }

// Marshal implements Packet.
func (p *StandStateUpdate) Marshal(io *wire.IO) { wire.U8(io, &p.State) }

// SheathState says which weapons are drawn.
type SheathState uint8

// The sheath states.
const (
	SheathUnarmed SheathState = iota
	SheathMelee
	SheathRanged
)

// SetSheathed is sent by the client when the player draws or puts away a weapon.
type SetSheathed struct {
	State SheathState
}

// Opcode implements Packet.
func (*SetSheathed) Opcode() Opcode { return CMsgSetSheathed }

// Marshal implements Packet.
func (p *SetSheathed) Marshal(io *wire.IO) { wire.U32(io, &p.State) }

// ToggleHelm is sent by the client when the player shows or hides the helm.
type ToggleHelm struct{ empty }

// Opcode implements Packet.
func (*ToggleHelm) Opcode() Opcode { return CMsgToggleHelm }

// ToggleCloak is sent by the client when the player shows or hides the cloak.
type ToggleCloak struct{ empty }

// Opcode implements Packet.
func (*ToggleCloak) Opcode() Opcode { return CMsgToggleCloak }

// ZoneUpdate is sent by the client when it finds itself in another zone.
type ZoneUpdate struct {
	Zone uint32
}

// Opcode implements Packet.
func (*ZoneUpdate) Opcode() Opcode { return CMsgZoneUpdate }

// Marshal implements Packet.
func (p *ZoneUpdate) Marshal(io *wire.IO) { wire.U32(io, &p.Zone) }

// AreaTrigger is sent by the client when the player steps into a volume of AreaTrigger.dbc.
type AreaTrigger struct {
	Trigger uint32
}

// Opcode implements Packet.
func (*AreaTrigger) Opcode() Opcode { return CMsgAreaTrigger }

// Marshal implements Packet.
func (p *AreaTrigger) Marshal(io *wire.IO) { wire.U32(io, &p.Trigger) }

// PlayedTimeQuery is sent by the client for /played.
type PlayedTimeQuery struct{ empty }

// Opcode implements Packet.
func (*PlayedTimeQuery) Opcode() Opcode { return CMsgPlayedTime }

// PlayedTime is the server's answer to PlayedTimeQuery, in seconds. The client prints it.
type PlayedTime struct {
	Total, AtLevel uint32
}

// Opcode implements Packet.
func (*PlayedTime) Opcode() Opcode { return SMsgPlayedTime }

// Marshal implements Packet.
func (p *PlayedTime) Marshal(io *wire.IO) { wire.U32(io, &p.Total, &p.AtLevel) }

// LevelUpInfo is sent by the server to a player who gains a level. The client prints the gains.
type LevelUpInfo struct {
	Level  uint32
	Health int32
	Powers [5]int32 // mana, rage, focus, energy, happiness
	Stats  [5]int32 // strength, agility, stamina, intellect, spirit
}

// Opcode implements Packet.
func (*LevelUpInfo) Opcode() Opcode { return SMsgLevelUpInfo }

// Marshal implements Packet.
func (p *LevelUpInfo) Marshal(io *wire.IO) {
	wire.U32(io, &p.Level)
	wire.U32(io, &p.Health)
	wire.Words(io, p.Powers[:])
	wire.Words(io, p.Stats[:])
}

// LogXPGain is sent by the server to a player who gains experience. The client prints it in the combat log.
type LogXPGain struct {
	Victim     GUID
	Total      uint32
	NotKill    bool
	Unrested   uint32  // for a kill: the total without the bonus for rest
	GroupBonus float32 // for a kill: 1 is none
}

// Opcode implements Packet.
func (*LogXPGain) Opcode() Opcode { return SMsgLogXPGain }

// Marshal implements Packet.
func (p *LogXPGain) Marshal(io *wire.IO) {
	wire.U64(io, &p.Victim)
	wire.U32(io, &p.Total)
	io.Bool(&p.NotKill)
	if !p.NotKill {
		wire.U32(io, &p.Unrested)
		io.F32(&p.GroupBonus)
	}
}

// ExplorationExperience is sent by the server when the player discovers an area. The client announces it.
type ExplorationExperience struct {
	Area, Experience uint32
}

// Opcode implements Packet.
func (*ExplorationExperience) Opcode() Opcode { return SMsgExplorationExperience }

// Marshal implements Packet.
func (p *ExplorationExperience) Marshal(io *wire.IO) { wire.U32(io, &p.Area, &p.Experience) }
