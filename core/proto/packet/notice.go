package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var noticeFamily = family{
	server: []kind{
		one[ServerMessage](),
		one[Notification](),
		one[AreaTriggerMessage](),
		one[InitWorldStates](),
		one[UpdateWorldState](),
		one[Weather](),
	},
}

// ServerMessageType picks the client's own sentence for a ServerMessage.
type ServerMessageType uint32

// The kinds of server message. The first two take the time left as their text.
const (
	ServerShutdownIn ServerMessageType = 1 + iota
	ServerRestartIn
	ServerCustom
	ServerShutdownCancelled
	ServerRestartCancelled
)

// ServerMessage is sent by the server to announce a shutdown or the like. The client shows it in the chat box.
type ServerMessage struct {
	Type ServerMessageType
	Text string
}

// Opcode implements Packet.
func (*ServerMessage) Opcode() Opcode { return SMsgServerMessage }

// Marshal implements Packet.
func (p *ServerMessage) Marshal(io *wire.IO) {
	wire.U32(io, &p.Type)
	io.String(&p.Text)
}

// Notification is sent by the server at any time. The client flashes it in the middle of the screen.
type Notification struct {
	Text string
}

// Opcode implements Packet.
func (*Notification) Opcode() Opcode { return SMsgNotification }

// Marshal implements Packet.
func (p *Notification) Marshal(io *wire.IO) { io.String(&p.Text) }

// AreaTriggerMessage is sent by the server, usually to say why a portal refuses. The client flashes it on screen.
type AreaTriggerMessage struct {
	Text string
}

// Opcode implements Packet.
func (*AreaTriggerMessage) Opcode() Opcode { return SMsgAreaTriggerMessage }

// Marshal implements Packet.
func (p *AreaTriggerMessage) Marshal(io *wire.IO) { io.SizedString(&p.Text) }

// WorldState is a numbered value that the interface shows, such as a battleground's score.
type WorldState struct {
	ID    uint32
	Value int32
}

func (w *WorldState) marshal(io *wire.IO) {
	wire.U32(io, &w.ID)
	wire.U32(io, &w.Value)
}

// InitWorldStates is sent by the server when the player enters a zone. The client replaces all its world states.
type InitWorldStates struct {
	Map, Zone uint32
	States    []WorldState
}

// Opcode implements Packet.
func (*InitWorldStates) Opcode() Opcode { return SMsgInitWorldStates }

// Marshal implements Packet.
func (p *InitWorldStates) Marshal(io *wire.IO) {
	wire.U32(io, &p.Map, &p.Zone)
	wire.List16(io, &p.States, (*WorldState).marshal)
}

// UpdateWorldState is sent by the server when one world state changes. The client redraws what shows it.
type UpdateWorldState struct {
	State WorldState
}

// Opcode implements Packet.
func (*UpdateWorldState) Opcode() Opcode { return SMsgUpdateWorldState }

// Marshal implements Packet.
func (p *UpdateWorldState) Marshal(io *wire.IO) { p.State.marshal(io) }

// WeatherType is what falls from the sky.
type WeatherType uint32

// The kinds of weather.
const (
	WeatherFine WeatherType = iota
	WeatherRain
	WeatherSnow
	WeatherStorm
)

// Weather is sent by the server when the player enters a zone or its weather turns. The client draws it.
type Weather struct {
	Type    WeatherType
	Grade   float32 // from 0 to 1
	Sound   uint32
	Instant bool // rather than fading in
}

// Opcode implements Packet.
func (*Weather) Opcode() Opcode { return SMsgWeather }

// Marshal implements Packet.
func (p *Weather) Marshal(io *wire.IO) {
	wire.U32(io, &p.Type)
	io.F32(&p.Grade)
	wire.U32(io, &p.Sound)
	io.Bool(&p.Instant)
}
