package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var battleFamily = family{
	client: []kind{
		one[GreetBattlemaster](),
		one[AskBattles](),
		one[JoinBattle](),
		one[JoinAnyBattle](),
		one[AnswerBattle](),
		one[LeaveBattle](),
		one[AskScoreboard](),
		one[AskBattlePositions](),
		one[AskSpiritGuide](),
		one[AwaitSpiritGuide](),
	},
	server: []kind{
		one[HonorCredit](),
		one[BattleList](),
		one[GroupQueued](),
		one[BattleJoined](),
		one[BattleLeft](),
		one[SpiritGuideTime](),
		one[Scoreboard](),
		one[BattlePositions](),
	},
}

// HonorCredit is sent by the server when the player gains honour or, with negative points, loses it. The client
// names the victim with its rank.
type HonorCredit struct {
	Points int32
	Victim GUID
	Rank   uint32
}

// Opcode implements Packet.
func (*HonorCredit) Opcode() Opcode { return SMsgPvPCredit }

// Marshal implements Packet.
func (p *HonorCredit) Marshal(io *wire.IO) {
	wire.U32(io, &p.Points)
	wire.U64(io, &p.Victim)
	wire.U32(io, &p.Rank)
}

// GreetBattlemaster is sent by the client when the player talks to a battlemaster who has no menu.
type GreetBattlemaster struct {
	Master GUID
}

// Opcode implements Packet.
func (*GreetBattlemaster) Opcode() Opcode { return CMsgBattlemasterHello }

// Marshal implements Packet.
func (p *GreetBattlemaster) Marshal(io *wire.IO) {
	wire.U64(io, &p.Master)
}

// AskBattles is sent by the client to see the matches of a battleground that it is queued for.
type AskBattles struct {
	Map uint32
}

// Opcode implements Packet.
func (*AskBattles) Opcode() Opcode { return CMsgBattlefieldList }

// Marshal implements Packet.
func (p *AskBattles) Marshal(io *wire.IO) {
	wire.U32(io, &p.Map)
}

// BattleList is sent by the server to open the window from which a queue is joined. At a portal, the
// Master is the player itself.
type BattleList struct {
	Master  GUID
	Map     uint32
	Bracket uint8
	Matches []uint32
}

// Opcode implements Packet.
func (*BattleList) Opcode() Opcode { return SMsgBattlefieldList }

// Marshal implements Packet.
func (p *BattleList) Marshal(io *wire.IO) {
	wire.U64(io, &p.Master)
	wire.U32(io, &p.Map)
	wire.U8(io, &p.Bracket)
	wire.List32(io, &p.Matches, word)
}

// JoinBattle is sent by the client to join a queue, for one of the matches listed or, with zero, the first.
type JoinBattle struct {
	Master     GUID
	Map, Match uint32
	AsGroup    bool
}

// Opcode implements Packet.
func (*JoinBattle) Opcode() Opcode { return CMsgBattlemasterJoin }

// Marshal implements Packet.
func (p *JoinBattle) Marshal(io *wire.IO) {
	wire.U64(io, &p.Master)
	wire.U32(io, &p.Map, &p.Match)
	io.Bool(&p.AsGroup)
}

// JoinAnyBattle is sent by the client to join a queue alone, with no battlemaster.
type JoinAnyBattle struct {
	Map uint32
}

// Opcode implements Packet.
func (*JoinAnyBattle) Opcode() Opcode { return CMsgBattlefieldJoin }

// Marshal implements Packet.
func (p *JoinAnyBattle) Marshal(io *wire.IO) {
	wire.U32(io, &p.Map)
}

// GroupQueued is sent by the server to each member of a group that has joined a queue, and to one who may not.
// The Result is the map, GroupNotQueued or GroupHasDeserter.
type GroupQueued struct {
	Result int32
}

// Opcode implements Packet.
func (*GroupQueued) Opcode() Opcode { return SMsgGroupJoinedBattleground }

// Marshal implements Packet.
func (p *GroupQueued) Marshal(io *wire.IO) {
	wire.U32(io, &p.Result)
}

// AnswerBattle is sent by the client to follow an invitation, or else to leave the queue.
type AnswerBattle struct {
	Map   uint32
	Enter bool
}

// Opcode implements Packet.
func (*AnswerBattle) Opcode() Opcode { return CMsgBattlefieldPort }

// Marshal implements Packet.
func (p *AnswerBattle) Marshal(io *wire.IO) {
	wire.U32(io, &p.Map)
	io.Bool(&p.Enter)
}

// LeaveBattle is sent by the client to leave the match that the player is in.
type LeaveBattle struct {
	Map uint32
}

// Opcode implements Packet.
func (*LeaveBattle) Opcode() Opcode { return CMsgLeaveBattlefield }

// Marshal implements Packet.
func (p *LeaveBattle) Marshal(io *wire.IO) {
	wire.U32(io, &p.Map)
}

// BattleJoined is sent by the server to a team that has gained a player. The client says so.
type BattleJoined struct {
	Player GUID
}

// Opcode implements Packet.
func (*BattleJoined) Opcode() Opcode { return SMsgBattlegroundPlayerJoined }

// Marshal implements Packet.
func (p *BattleJoined) Marshal(io *wire.IO) {
	wire.U64(io, &p.Player)
}

// BattleLeft is sent by the server to a team that has lost a player. The client says so.
type BattleLeft struct {
	Player GUID
}

// Opcode implements Packet.
func (*BattleLeft) Opcode() Opcode { return SMsgBattlegroundPlayerLeft }

// Marshal implements Packet.
func (p *BattleLeft) Marshal(io *wire.IO) {
	wire.U64(io, &p.Player)
}

// AskScoreboard is sent by the client while the scoreboard is open.
type AskScoreboard struct{ empty }

// Opcode implements Packet.
func (*AskScoreboard) Opcode() Opcode { return MsgPvPLogData }

// AskBattlePositions is sent by the client while a map of the battleground is open.
type AskBattlePositions struct{ empty }

// Opcode implements Packet.
func (*AskBattlePositions) Opcode() Opcode { return MsgBattlegroundPlayerPositions }

// AskSpiritGuide is sent by the client when a ghost comes near a spirit guide.
type AskSpiritGuide struct {
	Guide GUID
}

// Opcode implements Packet.
func (*AskSpiritGuide) Opcode() Opcode { return CMsgAreaSpiritHealerQuery }

// Marshal implements Packet.
func (p *AskSpiritGuide) Marshal(io *wire.IO) {
	wire.U64(io, &p.Guide)
}

// AwaitSpiritGuide is sent by the client when a ghost wants to rise with the next wave.
type AwaitSpiritGuide struct {
	Guide GUID
}

// Opcode implements Packet.
func (*AwaitSpiritGuide) Opcode() Opcode { return CMsgAreaSpiritHealerQueue }

// Marshal implements Packet.
func (p *AwaitSpiritGuide) Marshal(io *wire.IO) {
	wire.U64(io, &p.Guide)
}

// SpiritGuideTime is sent by the server in answer to AskSpiritGuide. The client counts down to the wave.
type SpiritGuideTime struct {
	Guide  GUID
	Millis uint32
}

// Opcode implements Packet.
func (*SpiritGuideTime) Opcode() Opcode { return SMsgAreaSpiritHealerTime }

// Marshal implements Packet.
func (p *SpiritGuideTime) Marshal(io *wire.IO) {
	wire.U64(io, &p.Guide)
	wire.U32(io, &p.Millis)
}

// The refusals of GroupQueued.
const (
	GroupNotQueued   = -1
	GroupHasDeserter = -2
)

// The winners of a Scoreboard.
const (
	HordeWon = iota
	AllianceWon
	NobodyWon
)

// Score is one player's line of a Scoreboard.
type Score struct {
	Player                                                 GUID
	Rank, KillingBlows, HonorableKills, Deaths, BonusHonor uint32
	Feats                                                  []uint32 // the battleground's own columns
}

func (s *Score) marshal(io *wire.IO) {
	wire.U64(io, &s.Player)
	wire.U32(io, &s.Rank, &s.KillingBlows, &s.HonorableKills, &s.Deaths, &s.BonusHonor)
	wire.List32(io, &s.Feats, word)
}

// Scoreboard is sent by the server in answer to AskScoreboard, and when a match is Over, which opens it.
// The client takes no more than 80 lines.
type Scoreboard struct {
	Over   bool
	Winner uint8
	Scores []Score
}

// Opcode implements Packet.
func (*Scoreboard) Opcode() Opcode { return MsgPvPLogData }

// Marshal implements Packet.
func (p *Scoreboard) Marshal(io *wire.IO) {
	if io.Bool(&p.Over); p.Over {
		wire.U8(io, &p.Winner)
	}
	wire.List32(io, &p.Scores, (*Score).marshal)
}

// BattlePosition is a dot on a battleground's map.
type BattlePosition struct {
	Player GUID
	X, Y   float32
}

func (b *BattlePosition) marshal(io *wire.IO) {
	wire.U64(io, &b.Player)
	io.F32(&b.X, &b.Y)
}

// BattlePositions is the server's answer to AskBattlePositions. The client draws the members of its raid by itself.
type BattlePositions struct {
	Others, Carriers []BattlePosition
}

// Opcode implements Packet.
func (*BattlePositions) Opcode() Opcode { return MsgBattlegroundPlayerPositions }

// Marshal implements Packet.
func (p *BattlePositions) Marshal(io *wire.IO) {
	wire.List32(io, &p.Others, (*BattlePosition).marshal)
	wire.List8(io, &p.Carriers, (*BattlePosition).marshal)
}
