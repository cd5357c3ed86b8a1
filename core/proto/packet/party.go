package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var partyFamily = family{
	client: []kind{
		one[InviteToParty](),
		one[AcceptParty](),
		one[DeclineParty](),
		one[LeaveParty](),
		one[KickByName](),
		one[KickByGUID](),
		one[SetPartyLeader](),
		one[SetAssistant](),
		one[ConvertToRaid](),
		one[SetSubgroup](),
		one[SwapSubgroups](),
		one[SetLootMethod](),
	},
	server: []kind{
		one[PartyInvitation](),
		one[PartyDeclined](),
		one[KickedFromParty](),
		one[NewPartyLeader](),
		one[PartyResult](),
		one[PartyList](),
	},
}

// InviteToParty is sent by the client to ask a player into its party.
type InviteToParty struct {
	Name string
}

// Opcode implements Packet.
func (*InviteToParty) Opcode() Opcode { return CMsgGroupInvite }

// Marshal implements Packet.
func (p *InviteToParty) Marshal(io *wire.IO) {
	io.String(&p.Name)
}

// PartyInvitation is sent by the server to the one invited. The client declines by itself after a minute.
type PartyInvitation struct {
	From string
}

// Opcode implements Packet.
func (*PartyInvitation) Opcode() Opcode { return SMsgGroupInvite }

// Marshal implements Packet.
func (p *PartyInvitation) Marshal(io *wire.IO) {
	io.String(&p.From)
}

// AcceptParty is sent by the client to accept a PartyInvitation.
type AcceptParty struct{ empty }

// Opcode implements Packet.
func (*AcceptParty) Opcode() Opcode { return CMsgGroupAccept }

// DeclineParty is sent by the client to decline a PartyInvitation.
type DeclineParty struct{ empty }

// Opcode implements Packet.
func (*DeclineParty) Opcode() Opcode { return CMsgGroupDecline }

// PartyDeclined is sent by the server to the one whose invitation was declined.
type PartyDeclined struct {
	Name string
}

// Opcode implements Packet.
func (*PartyDeclined) Opcode() Opcode { return SMsgGroupDecline }

// Marshal implements Packet.
func (p *PartyDeclined) Marshal(io *wire.IO) {
	io.String(&p.Name)
}

// LeaveParty is sent by the client to leave its party.
type LeaveParty struct{ empty }

// Opcode implements Packet.
func (*LeaveParty) Opcode() Opcode { return CMsgGroupDisband }

// KickByName is sent by the client to remove a member, or to withdraw an invitation.
type KickByName struct {
	Name string
}

// Opcode implements Packet.
func (*KickByName) Opcode() Opcode { return CMsgGroupUninvite }

// Marshal implements Packet.
func (p *KickByName) Marshal(io *wire.IO) {
	io.String(&p.Name)
}

// KickByGUID is sent by the client to the same end as KickByName.
type KickByGUID struct {
	Member GUID
}

// Opcode implements Packet.
func (*KickByGUID) Opcode() Opcode { return CMsgGroupUninviteGUID }

// Marshal implements Packet.
func (p *KickByGUID) Marshal(io *wire.IO) {
	wire.U64(io, &p.Member)
}

// KickedFromParty is sent by the server to a member who has been removed.
type KickedFromParty struct{ empty }

// Opcode implements Packet.
func (*KickedFromParty) Opcode() Opcode { return SMsgGroupUninvite }

// SetPartyLeader is sent by the client to hand over the lead.
type SetPartyLeader struct {
	Member GUID
}

// Opcode implements Packet.
func (*SetPartyLeader) Opcode() Opcode { return CMsgGroupSetLeader }

// Marshal implements Packet.
func (p *SetPartyLeader) Marshal(io *wire.IO) {
	wire.U64(io, &p.Member)
}

// NewPartyLeader is sent by the server to all members when the lead has passed.
type NewPartyLeader struct {
	Name string
}

// Opcode implements Packet.
func (*NewPartyLeader) Opcode() Opcode { return SMsgGroupSetLeader }

// Marshal implements Packet.
func (p *NewPartyLeader) Marshal(io *wire.IO) {
	io.String(&p.Name)
}

// SetAssistant is sent by the client to promote or demote a member of its raid.
type SetAssistant struct {
	Member    GUID
	Assistant bool
}

// Opcode implements Packet.
func (*SetAssistant) Opcode() Opcode { return CMsgGroupAssistantLeader }

// Marshal implements Packet.
func (p *SetAssistant) Marshal(io *wire.IO) {
	wire.U64(io, &p.Member)
	io.Bool(&p.Assistant)
}

// ConvertToRaid is sent by the client to make a raid of its party.
type ConvertToRaid struct{ empty }

// Opcode implements Packet.
func (*ConvertToRaid) Opcode() Opcode { return CMsgGroupRaidConvert }

// SetSubgroup is sent by the client to move a member of its raid.
type SetSubgroup struct {
	Name     string
	Subgroup uint8
}

// Opcode implements Packet.
func (*SetSubgroup) Opcode() Opcode { return CMsgGroupChangeSubGroup }

// Marshal implements Packet.
func (p *SetSubgroup) Marshal(io *wire.IO) {
	io.String(&p.Name)
	wire.U8(io, &p.Subgroup)
}

// SwapSubgroups is sent by the client to have two members of its raid change places.
type SwapSubgroups struct {
	Name, With string
}

// Opcode implements Packet.
func (*SwapSubgroups) Opcode() Opcode { return CMsgGroupSwapSubGroup }

// Marshal implements Packet.
func (p *SwapSubgroups) Marshal(io *wire.IO) {
	io.String(&p.Name, &p.With)
}

// SetLootMethod is sent by the client to choose how its party shares loot.
type SetLootMethod struct {
	Method    LootMethod
	Master    GUID
	Threshold uint32
}

// Opcode implements Packet.
func (*SetLootMethod) Opcode() Opcode { return CMsgLootMethod }

// Marshal implements Packet.
func (p *SetLootMethod) Marshal(io *wire.IO) {
	wire.U32(io, &p.Method)
	wire.U64(io, &p.Master)
	wire.U32(io, &p.Threshold)
}

// PartyResult is sent by the server to say how an invitation or a parting went.
type PartyResult struct {
	Action  PartyAction
	Name    string
	Outcome PartyOutcome
}

// Opcode implements Packet.
func (*PartyResult) Opcode() Opcode { return SMsgPartyCommandResult }

// Marshal implements Packet.
func (p *PartyResult) Marshal(io *wire.IO) {
	wire.U32(io, &p.Action)
	io.String(&p.Name)
	wire.U32(io, &p.Outcome)
}

// PartyAction is what a PartyResult is about.
type PartyAction uint32

// The actions.
const (
	PartyInviting PartyAction = 0
	PartyLeaving  PartyAction = 2
)

// PartyOutcome is how a PartyAction went.
type PartyOutcome uint32

// The outcomes.
const (
	PartyDone PartyOutcome = iota
	PartyNoSuchPlayer
	PartyNoSuchMember
	PartyFull
	PartyAlreadyInOne
	PartyNotInOne
	PartyNotLeader
	PartyWrongFaction
	PartyIgnored
)

// LootMethod is how a party shares loot.
type LootMethod uint8

// The methods.
const (
	FreeForAll LootMethod = iota
	RoundRobin
	MasterLooter
	GroupLoot
	NeedBeforeGreed
)

func (m LootMethod) String() string {
	if m > NeedBeforeGreed {
		return "unknown"
	}
	return [...]string{"free for all", "round robin", "master looter", "group loot", "need before greed"}[m]
}

// RoleAssistant is added to the subgroup in the Role of a raid's assistant.
const RoleAssistant = 0x80

// PartyMember is a line of a PartyList.
type PartyMember struct {
	Name   string
	GUID   GUID
	Status MemberStatus
	Role   uint8
}

func (m *PartyMember) marshal(io *wire.IO) {
	io.String(&m.Name)
	wire.U64(io, &m.GUID)
	wire.U8(io, &m.Status)
	wire.U8(io, &m.Role)
}

// PartyList is sent by the server whenever a party changes. Without a Leader, it says that the player is in none.
// The client of a party that is no raid forgets the target icons.
type PartyList struct {
	Raid      bool
	Role      uint8
	Others    []PartyMember
	Leader    GUID
	Method    LootMethod
	Master    GUID
	Threshold uint8
}

// Opcode implements Packet.
func (*PartyList) Opcode() Opcode { return SMsgGroupList }

// Marshal implements Packet.
func (p *PartyList) Marshal(io *wire.IO) {
	io.Bool(&p.Raid)
	wire.U8(io, &p.Role)
	wire.List32(io, &p.Others, (*PartyMember).marshal)
	if wire.U64(io, &p.Leader); p.Leader == 0 {
		io.Pad(10)
	} else if len(p.Others) > 0 {
		wire.U8(io, &p.Method)
		wire.U64(io, &p.Master)
		wire.U8(io, &p.Threshold)
		io.Pad(1) // a dungeon difficulty, which this client has no use for
	}
}
