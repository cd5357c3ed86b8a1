package packet

import (
	"time"

	"github.com/castellan-server/castellan/core/proto/wire"
)

var loginFamily = family{
	client: []kind{
		one[PlayerLogin](),
		one[TutorialFlag](),
		one[TutorialClear](),
		one[TutorialReset](),
		one[NextCinematicCamera](),
		one[CompleteCinematic](),
		one[LogoutRequest](),
		one[PlayerLogout](),
		one[LogoutCancel](),
		one[CancelTrade](),
	},
	server: []kind{
		one[CharLoginFailed](),
		one[LoginVerifyWorld](),
		one[SetRestStart](),
		one[BindPointUpdate](),
		one[TutorialFlags](),
		one[LoginSetTimeSpeed](),
		one[TriggerCinematic](),
		one[LogoutResponse](),
		one[LogoutCancelAck](),
		one[LogoutComplete](),
	},
}

// PlayerLogin is sent by the client to enter the world. It shows the loading screen meanwhile.
type PlayerLogin struct {
	GUID GUID
}

// Opcode implements Packet.
func (*PlayerLogin) Opcode() Opcode { return CMsgPlayerLogin }

// Marshal implements Packet.
func (p *PlayerLogin) Marshal(io *wire.IO) { wire.U64(io, &p.GUID) }

// CharLoginFailed is the server's refusal of PlayerLogin. The client returns to the character list.
type CharLoginFailed struct {
	Result Result
}

// Opcode implements Packet.
func (*CharLoginFailed) Opcode() Opcode { return SMsgCharacterLoginFailed }

// Marshal implements Packet.
func (p *CharLoginFailed) Marshal(io *wire.IO) { wire.U8(io, &p.Result) }

// LoginVerifyWorld is the server's first answer to PlayerLogin. It tells the client which map to load.
type LoginVerifyWorld struct {
	Map      uint32
	Position Position
}

// Opcode implements Packet.
func (*LoginVerifyWorld) Opcode() Opcode { return SMsgLoginVerifyWorld }

// Marshal implements Packet.
func (p *LoginVerifyWorld) Marshal(io *wire.IO) {
	wire.U32(io, &p.Map)
	p.Position.marshal(io)
}

// SetRestStart is sent by the server at login and after a far teleport. VMaNGOS always sends zero.
type SetRestStart struct {
	Time uint32
}

// Opcode implements Packet.
func (*SetRestStart) Opcode() Opcode { return SMsgSetRestStart }

// Marshal implements Packet.
func (p *SetRestStart) Marshal(io *wire.IO) { wire.U32(io, &p.Time) }

// BindPointUpdate is sent by the server at login and when the home changes. The client names the
// area on the hearthstone.
type BindPointUpdate struct {
	Position  Vec3
	Map, Area uint32
}

// Opcode implements Packet.
func (*BindPointUpdate) Opcode() Opcode { return SMsgBindPointUpdate }

// Marshal implements Packet.
func (p *BindPointUpdate) Marshal(io *wire.IO) {
	p.Position.marshal(io)
	wire.U32(io, &p.Map, &p.Area)
}

// TutorialFlags is sent by the server at login, with a bit for each hint that the player has seen.
// The client crashes if it does not follow LoginVerifyWorld.
type TutorialFlags struct {
	Seen [8]uint32
}

// Opcode implements Packet.
func (*TutorialFlags) Opcode() Opcode { return SMsgTutorialFlags }

// Marshal implements Packet.
func (p *TutorialFlags) Marshal(io *wire.IO) { wire.Words(io, p.Seen[:]) }

// TutorialFlag is sent by the client when it has shown a hint.
type TutorialFlag struct {
	Bit uint32
}

// Opcode implements Packet.
func (*TutorialFlag) Opcode() Opcode { return CMsgTutorialFlag }

// Marshal implements Packet.
func (p *TutorialFlag) Marshal(io *wire.IO) { wire.U32(io, &p.Bit) }

// TutorialClear is sent by the client when the player turns hints off: all count as seen.
type TutorialClear struct{ empty }

// Opcode implements Packet.
func (*TutorialClear) Opcode() Opcode { return CMsgTutorialClear }

// TutorialReset is sent by the client when the player turns hints on again: none counts as seen.
type TutorialReset struct{ empty }

// Opcode implements Packet.
func (*TutorialReset) Opcode() Opcode { return CMsgTutorialReset }

// GameTime is a date and a time of day, packed into bits.
type GameTime uint32

// NewGameTime packs t, as read in its own location, to the minute.
func NewGameTime(t time.Time) GameTime {
	return GameTime((t.Year()-2000)<<24 | int(t.Month()-1)<<20 | (t.Day()-1)<<14 |
		int(t.Weekday())<<11 | t.Hour()<<6 | t.Minute())
}

// RealTimeSpeed makes the game's clock keep pace with a real one, in game minutes to a second.
const RealTimeSpeed = 1.0 / 60

// LoginSetTimeSpeed is sent by the server at login. It sets the client's clock, and so its daylight.
type LoginSetTimeSpeed struct {
	Time  GameTime
	Speed float32
}

// Opcode implements Packet.
func (*LoginSetTimeSpeed) Opcode() Opcode { return SMsgLoginSetTimeSpeed }

// Marshal implements Packet.
func (p *LoginSetTimeSpeed) Marshal(io *wire.IO) {
	wire.U32(io, &p.Time)
	io.F32(&p.Speed)
}

// TriggerCinematic is sent by the server at a character's first login. The client plays the fly-over.
type TriggerCinematic struct {
	Sequence uint32 // in CinematicSequences.dbc
}

// Opcode implements Packet.
func (*TriggerCinematic) Opcode() Opcode { return SMsgTriggerCinematic }

// Marshal implements Packet.
func (p *TriggerCinematic) Marshal(io *wire.IO) { wire.U32(io, &p.Sequence) }

// NextCinematicCamera is sent by the client as a cinematic moves to its next camera.
type NextCinematicCamera struct{ empty }

// Opcode implements Packet.
func (*NextCinematicCamera) Opcode() Opcode { return CMsgNextCinematicCamera }

// CompleteCinematic is sent by the client when a cinematic ends or is skipped.
type CompleteCinematic struct{ empty }

// Opcode implements Packet.
func (*CompleteCinematic) Opcode() Opcode { return CMsgCompleteCinematic }

// LogoutRequest is sent by the client when the player chooses to log out or exit.
type LogoutRequest struct{ empty }

// Opcode implements Packet.
func (*LogoutRequest) Opcode() Opcode { return CMsgLogoutRequest }

// PlayerLogout is sent by the client to force a logout. VMaNGOS ignores it.
type PlayerLogout struct{ empty }

// Opcode implements Packet.
func (*PlayerLogout) Opcode() Opcode { return CMsgPlayerLogout }

// LogoutResult says whether a logout may begin.
type LogoutResult uint32

// The answers to LogoutRequest.
const (
	LogoutAccepted LogoutResult = iota
	LogoutInCombat
	LogoutFrozen
	LogoutInMidAir
)

// LogoutResponse is the server's answer to LogoutRequest. Unless it is instant or a refusal, the
// client counts down 20 seconds.
type LogoutResponse struct {
	Result  LogoutResult
	Instant bool
}

// Opcode implements Packet.
func (*LogoutResponse) Opcode() Opcode { return SMsgLogoutResponse }

// Marshal implements Packet.
func (p *LogoutResponse) Marshal(io *wire.IO) {
	wire.U32(io, &p.Result)
	io.Bool(&p.Instant)
}

// LogoutCancel is sent by the client when the player stops the countdown.
type LogoutCancel struct{ empty }

// Opcode implements Packet.
func (*LogoutCancel) Opcode() Opcode { return CMsgLogoutCancel }

// LogoutCancelAck is the server's answer to LogoutCancel. The client closes the countdown.
type LogoutCancelAck struct{ empty }

// Opcode implements Packet.
func (*LogoutCancelAck) Opcode() Opcode { return SMsgLogoutCancelAck }

// LogoutComplete is sent by the server once the character has left. The client returns to the character list.
type LogoutComplete struct{ empty }

// Opcode implements Packet.
func (*LogoutComplete) Opcode() Opcode { return SMsgLogoutComplete }

// CancelTrade is sent by the client to end a trade, and twice after LogoutComplete, with no
// character in the world.
type CancelTrade struct{ empty }

// Opcode implements Packet.
func (*CancelTrade) Opcode() Opcode { return CMsgCancelTrade }
