package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var guildFamily = family{
	client: []kind{
		one[GuildQuery](),
		one[InviteToGuild](),
		one[AcceptGuild](),
		one[DeclineGuild](),
		one[GuildFactsQuery](),
		one[GuildRosterQuery](),
		one[PromoteInGuild](),
		one[DemoteInGuild](),
		one[RemoveFromGuild](),
		one[SetGuildLeader](),
		one[LeaveGuild](),
		one[DisbandGuild](),
		one[SetGuildInfo](),
		one[SetPublicNote](),
		one[SetOfficerNote](),
		one[EditGuildRank](),
		one[AddGuildRank](),
		one[DeleteGuildRank](),
		one[SetGuildMotd](),
	},
	server: []kind{
		one[GuildInvitation](),
		one[GuildDeclined](),
		one[GuildFacts](),
		one[GuildResult](),
		one[GuildResponse](),
		one[GuildRoster](),
		one[GuildNews](),
	},
}

// GuildQuery is sent by the client for a guild that it has not met, at the selection screen too.
type GuildQuery struct {
	Guild uint32
}

// Opcode implements Packet.
func (*GuildQuery) Opcode() Opcode { return CMsgGuildQuery }

// Marshal implements Packet.
func (p *GuildQuery) Marshal(io *wire.IO) {
	wire.U32(io, &p.Guild)
}

// InviteToGuild is sent by the client for /ginvite.
type InviteToGuild struct {
	Player string
}

// Opcode implements Packet.
func (*InviteToGuild) Opcode() Opcode { return CMsgGuildInvite }

// Marshal implements Packet.
func (p *InviteToGuild) Marshal(io *wire.IO) {
	io.String(&p.Player)
}

// GuildInvitation is sent by the server to the one invited. The client asks the player.
type GuildInvitation struct {
	Inviter, Guild string
}

// Opcode implements Packet.
func (*GuildInvitation) Opcode() Opcode { return SMsgGuildInvite }

// Marshal implements Packet.
func (p *GuildInvitation) Marshal(io *wire.IO) {
	io.String(&p.Inviter, &p.Guild)
}

// AcceptGuild is sent by the client to accept a GuildInvitation.
type AcceptGuild struct{ empty }

// Opcode implements Packet.
func (*AcceptGuild) Opcode() Opcode { return CMsgGuildAccept }

// DeclineGuild is sent by the client to turn a GuildInvitation down.
type DeclineGuild struct{ empty }

// Opcode implements Packet.
func (*DeclineGuild) Opcode() Opcode { return CMsgGuildDecline }

// GuildDeclined is sent by the server to whoever had invited.
type GuildDeclined struct {
	Player string
}

// Opcode implements Packet.
func (*GuildDeclined) Opcode() Opcode { return SMsgGuildDecline }

// Marshal implements Packet.
func (p *GuildDeclined) Marshal(io *wire.IO) {
	io.String(&p.Player)
}

// GuildFactsQuery is sent by the client for /ginfo.
type GuildFactsQuery struct{ empty }

// Opcode implements Packet.
func (*GuildFactsQuery) Opcode() Opcode { return CMsgGuildInfo }

// GuildFacts is sent by the server in answer to GuildFactsQuery.
type GuildFacts struct {
	Name                                string
	Day, Month, Year, Members, Accounts uint32
}

// Opcode implements Packet.
func (*GuildFacts) Opcode() Opcode { return SMsgGuildInfo }

// Marshal implements Packet.
func (p *GuildFacts) Marshal(io *wire.IO) {
	io.String(&p.Name)
	wire.U32(io, &p.Day, &p.Month, &p.Year, &p.Members, &p.Accounts)
}

// GuildRosterQuery is sent by the client when it opens the guild's window, and after most events.
type GuildRosterQuery struct{ empty }

// Opcode implements Packet.
func (*GuildRosterQuery) Opcode() Opcode { return CMsgGuildRoster }

// PromoteInGuild is sent by the client for /gpromote.
type PromoteInGuild struct {
	Player string
}

// Opcode implements Packet.
func (*PromoteInGuild) Opcode() Opcode { return CMsgGuildPromote }

// Marshal implements Packet.
func (p *PromoteInGuild) Marshal(io *wire.IO) {
	io.String(&p.Player)
}

// DemoteInGuild is sent by the client for /gdemote.
type DemoteInGuild struct {
	Player string
}

// Opcode implements Packet.
func (*DemoteInGuild) Opcode() Opcode { return CMsgGuildDemote }

// Marshal implements Packet.
func (p *DemoteInGuild) Marshal(io *wire.IO) {
	io.String(&p.Player)
}

// RemoveFromGuild is sent by the client for /gremove.
type RemoveFromGuild struct {
	Player string
}

// Opcode implements Packet.
func (*RemoveFromGuild) Opcode() Opcode { return CMsgGuildRemove }

// Marshal implements Packet.
func (p *RemoveFromGuild) Marshal(io *wire.IO) {
	io.String(&p.Player)
}

// SetGuildLeader is sent by the client for /gleader.
type SetGuildLeader struct {
	Player string
}

// Opcode implements Packet.
func (*SetGuildLeader) Opcode() Opcode { return CMsgGuildLeader }

// Marshal implements Packet.
func (p *SetGuildLeader) Marshal(io *wire.IO) {
	io.String(&p.Player)
}

// LeaveGuild is sent by the client for /gquit.
type LeaveGuild struct{ empty }

// Opcode implements Packet.
func (*LeaveGuild) Opcode() Opcode { return CMsgGuildLeave }

// DisbandGuild is sent by the client for /gdisband.
type DisbandGuild struct{ empty }

// Opcode implements Packet.
func (*DisbandGuild) Opcode() Opcode { return CMsgGuildDisband }

// SetGuildInfo is sent by the client to change the guild's information text.
type SetGuildInfo struct {
	Text string
}

// Opcode implements Packet.
func (*SetGuildInfo) Opcode() Opcode { return CMsgGuildInfoText }

// Marshal implements Packet.
func (p *SetGuildInfo) Marshal(io *wire.IO) {
	io.String(&p.Text)
}

// SetPublicNote is sent by the client to change the note on a member.
type SetPublicNote struct {
	Player, Note string
}

// Opcode implements Packet.
func (*SetPublicNote) Opcode() Opcode { return CMsgGuildSetPublicNote }

// Marshal implements Packet.
func (p *SetPublicNote) Marshal(io *wire.IO) {
	io.String(&p.Player, &p.Note)
}

// SetOfficerNote is sent by the client to change the officers' note on a member.
type SetOfficerNote struct {
	Player, Note string
}

// Opcode implements Packet.
func (*SetOfficerNote) Opcode() Opcode { return CMsgGuildSetOfficerNote }

// Marshal implements Packet.
func (p *SetOfficerNote) Marshal(io *wire.IO) {
	io.String(&p.Player, &p.Note)
}

// EditGuildRank is sent by the client from the guild control window.
type EditGuildRank struct {
	Rank, Rights uint32
	Name         string
}

// Opcode implements Packet.
func (*EditGuildRank) Opcode() Opcode { return CMsgGuildRank }

// Marshal implements Packet.
func (p *EditGuildRank) Marshal(io *wire.IO) {
	wire.U32(io, &p.Rank, &p.Rights)
	io.String(&p.Name)
}

// AddGuildRank is sent by the client to add a lowest rank.
type AddGuildRank struct {
	Name string
}

// Opcode implements Packet.
func (*AddGuildRank) Opcode() Opcode { return CMsgGuildAddRank }

// Marshal implements Packet.
func (p *AddGuildRank) Marshal(io *wire.IO) {
	io.String(&p.Name)
}

// DeleteGuildRank is sent by the client to remove the lowest rank.
type DeleteGuildRank struct{ empty }

// Opcode implements Packet.
func (*DeleteGuildRank) Opcode() Opcode { return CMsgGuildDelRank }

// GuildResult is sent by the server when it refuses a request, and to one who has left. The client words it.
type GuildResult struct {
	Command GuildCommand
	Name    string
	Outcome GuildOutcome
}

// Opcode implements Packet.
func (*GuildResult) Opcode() Opcode { return SMsgGuildCommandResult }

// Marshal implements Packet.
func (p *GuildResult) Marshal(io *wire.IO) {
	wire.U32(io, &p.Command)
	io.String(&p.Name)
	wire.U32(io, &p.Outcome)
}

// SetGuildMotd is sent by the client for /gmotd. To clear the message it may send no body at all.
type SetGuildMotd struct {
	Text string
}

// Opcode implements Packet.
func (*SetGuildMotd) Opcode() Opcode { return CMsgGuildMotd }

// Marshal implements Packet.
func (p *SetGuildMotd) Marshal(io *wire.IO) {
	if io.Tail(true) {
		io.String(&p.Text)
	}
}
