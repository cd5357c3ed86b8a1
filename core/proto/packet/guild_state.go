package packet

import "github.com/castellan-server/castellan/core/proto/wire"

// GuildCommand is what a GuildResult is about.
type GuildCommand uint32

// The commands.
const (
	GuildCreating GuildCommand = 0
	GuildInviting GuildCommand = 1
	GuildQuitting GuildCommand = 3
)

// GuildOutcome is how a request about a guild ended.
type GuildOutcome uint32

// The outcomes.
const (
	GuildDone             GuildOutcome = 0x00
	GuildPlayerHasGuild   GuildOutcome = 0x03
	GuildPlayerIsInvited  GuildOutcome = 0x05
	GuildNameInvalid      GuildOutcome = 0x06
	GuildNameTaken        GuildOutcome = 0x07
	GuildNotPermitted     GuildOutcome = 0x08 // with GuildQuitting: the leader can't leave
	GuildYouHaveNone      GuildOutcome = 0x09
	GuildPlayerNotMember  GuildOutcome = 0x0A
	GuildPlayerNotFound   GuildOutcome = 0x0B
	GuildNotAllied        GuildOutcome = 0x0C
	GuildRankTooHigh      GuildOutcome = 0x0D
	GuildRankTooLow       GuildOutcome = 0x0E
	GuildRankInUse        GuildOutcome = 0x12
	GuildPlayerIgnoresYou GuildOutcome = 0x13
)

// MaxGuildRanks is how many ranks the client knows of.
const MaxGuildRanks = 10

// Emblem is the design of a guild's tabard. Each part is -1 until one is chosen.
type Emblem struct {
	Style, Color, BorderStyle, BorderColor, Background int32
}

func (e *Emblem) marshal(io *wire.IO) {
	wire.U32(io, &e.Style, &e.Color, &e.BorderStyle, &e.BorderColor, &e.Background)
}

// GuildResponse is the server's answer to GuildQuery. Unasked, it replaces what the client remembers.
type GuildResponse struct {
	Guild  uint32
	Name   string
	Ranks  [MaxGuildRanks]string
	Emblem Emblem
}

// Opcode implements Packet.
func (*GuildResponse) Opcode() Opcode { return SMsgGuildQueryResponse }

// Marshal implements Packet.
func (p *GuildResponse) Marshal(io *wire.IO) {
	wire.U32(io, &p.Guild)
	io.String(&p.Name)
	wire.Each(io, p.Ranks[:], phrase)
	p.Emblem.marshal(io)
}

// GuildMember is a line of a GuildRoster.
type GuildMember struct {
	GUID              GUID
	Online            bool
	Name              string
	Rank              uint32
	Level, Class      uint8
	Zone              uint32
	DaysOffline       float32
	Note, OfficerNote string
}

// GuildRoster is the server's answer to GuildRosterQuery.
type GuildRoster struct {
	Motd, Info string
	Rights     []uint32 // of each rank
	Members    []GuildMember
}

// Opcode implements Packet.
func (*GuildRoster) Opcode() Opcode { return SMsgGuildRoster }

// Marshal implements Packet.
func (p *GuildRoster) Marshal(io *wire.IO) {
	count := len(p.Members)
	wire.U32(io, &count)
	io.String(&p.Motd, &p.Info)
	wire.List32(io, &p.Rights, word)
	wire.Repeat(io, count, &p.Members, func(m *GuildMember, io *wire.IO) {
		wire.U64(io, &m.GUID)
		io.Bool(&m.Online)
		io.String(&m.Name)
		wire.U32(io, &m.Rank)
		wire.U8(io, &m.Level, &m.Class)
		wire.U32(io, &m.Zone)
		if !m.Online {
			io.F32(&m.DaysOffline)
		}
		io.String(&m.Note, &m.OfficerNote)
	})
}

// GuildEvent is the kind of a GuildNews.
type GuildEvent uint8

// The events, with their words.
const (
	GuildPromoted      GuildEvent = 0x00 // by whom, who, to which rank
	GuildDemoted       GuildEvent = 0x01 // the same
	GuildMotd          GuildEvent = 0x02 // the message
	GuildJoined        GuildEvent = 0x03 // who
	GuildLeft          GuildEvent = 0x04 // who
	GuildRemoved       GuildEvent = 0x05 // who, by whom
	GuildLeaderChanged GuildEvent = 0x07 // the old one, the new one
	GuildDisbanded     GuildEvent = 0x08
	GuildSignedOn      GuildEvent = 0x0C // who
	GuildSignedOff     GuildEvent = 0x0D // who
)

// GuildNews is sent by the server to a guild's members. The client makes a sentence of the words.
type GuildNews struct {
	Event  GuildEvent
	Words  []string
	Player GUID // for one who comes or goes; else zero, and not sent
}

// Opcode implements Packet.
func (*GuildNews) Opcode() Opcode { return SMsgGuildEvent }

// Marshal implements Packet.
func (p *GuildNews) Marshal(io *wire.IO) {
	wire.U8(io, &p.Event)
	wire.List8(io, &p.Words, phrase)
	if io.Tail(p.Player != 0) {
		wire.U64(io, &p.Player)
	}
}
