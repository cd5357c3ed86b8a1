package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var taxiFamily = family{
	client: []kind{
		one[TaxiStatusQuery](),
		one[TaxiMapQuery](),
		one[TakeTaxi](),
		one[TakeTaxiExpress](),
	},
	server: []kind{
		one[TaxiStatus](),
		one[TaxiDiscovered](),
		one[TaxiMap](),
		one[TaxiReply](),
		one[MountResult](),
		one[DismountResult](),
	},
}

// TaxiStatusQuery is sent by the client for each flight master in sight.
type TaxiStatusQuery struct {
	Master GUID
}

// Opcode implements Packet.
func (*TaxiStatusQuery) Opcode() Opcode { return CMsgTaxiNodeStatusQuery }

// Marshal implements Packet.
func (p *TaxiStatusQuery) Marshal(io *wire.IO) {
	wire.U64(io, &p.Master)
}

// TaxiStatus is sent by the server in answer. The client marks a flight master whose point is not known.
type TaxiStatus struct {
	Master GUID
	Known  bool
}

// Opcode implements Packet.
func (*TaxiStatus) Opcode() Opcode { return SMsgTaxiNodeStatus }

// Marshal implements Packet.
func (p *TaxiStatus) Marshal(io *wire.IO) {
	wire.U64(io, &p.Master)
	io.Bool(&p.Known)
}

// TaxiMapQuery is sent by the client when the player talks to a flight master.
type TaxiMapQuery struct {
	Master GUID
}

// Opcode implements Packet.
func (*TaxiMapQuery) Opcode() Opcode { return CMsgTaxiQueryAvailableNodes }

// Marshal implements Packet.
func (p *TaxiMapQuery) Marshal(io *wire.IO) {
	wire.U64(io, &p.Master)
}

// TaxiDiscovered is sent by the server when the player learns a flight point.
type TaxiDiscovered struct{ empty }

// Opcode implements Packet.
func (*TaxiDiscovered) Opcode() Opcode { return SMsgNewTaxiPath }

// TaxiMap is sent by the server to open the map of flights.
type TaxiMap struct {
	Shown  bool
	Master GUID
	Here   uint32
	Known  [8]uint32 // a bit for each flight point, from 1
}

// Opcode implements Packet.
func (*TaxiMap) Opcode() Opcode { return SMsgShowTaxiNodes }

// Marshal implements Packet.
func (p *TaxiMap) Marshal(io *wire.IO) {
	io.Bool32(&p.Shown)
	wire.U64(io, &p.Master)
	wire.U32(io, &p.Here)
	wire.Words(io, p.Known[:])
}

// TakeTaxi is sent by the client to fly to a neighbouring point.
type TakeTaxi struct {
	Master   GUID
	From, To uint32
}

// Opcode implements Packet.
func (*TakeTaxi) Opcode() Opcode { return CMsgActivateTaxi }

// Marshal implements Packet.
func (p *TakeTaxi) Marshal(io *wire.IO) {
	wire.U64(io, &p.Master)
	wire.U32(io, &p.From, &p.To)
}

// TakeTaxiExpress is sent by the client to fly by way of other points.
type TakeTaxiExpress struct {
	Master GUID
	Fare   uint32   // as the client reckons it
	Stops  []uint32 // the first and the last too
}

// Opcode implements Packet.
func (*TakeTaxiExpress) Opcode() Opcode { return CMsgActivateTaxiExpress }

// Marshal implements Packet.
func (p *TakeTaxiExpress) Marshal(io *wire.IO) {
	wire.U64(io, &p.Master)
	wire.U32(io, &p.Fare)
	wire.List32(io, &p.Stops, func(stop *uint32, io *wire.IO) { wire.U32(io, stop) })
}

// TaxiResult says whether a flight starts.
type TaxiResult uint32

// The answers to a request for a flight.
const (
	TaxiOK TaxiResult = iota
	TaxiServerError
	TaxiNoSuchPath
	TaxiNotEnoughMoney
	TaxiTooFar
	TaxiNoMaster
	TaxiNotVisited
	TaxiBusy
	TaxiAlreadyMounted
)

// TaxiReply is sent by the server in answer to a request for a flight.
type TaxiReply struct {
	Result TaxiResult
}

// Opcode implements Packet.
func (*TaxiReply) Opcode() Opcode { return SMsgActivateTaxiReply }

// Marshal implements Packet.
func (p *TaxiReply) Marshal(io *wire.IO) {
	wire.U32(io, &p.Result)
}

// The results that mean success. Any other has the client show an error.
const (
	Mounted    = 10
	Dismounted = 3
)

// MountResult is sent by the server when a player mounts, or fails to.
type MountResult struct {
	Result uint32
}

// Opcode implements Packet.
func (*MountResult) Opcode() Opcode { return SMsgMountResult }

// Marshal implements Packet.
func (p *MountResult) Marshal(io *wire.IO) {
	wire.U32(io, &p.Result)
}

// DismountResult is sent by the server when a player dismounts, or fails to.
type DismountResult struct {
	Result uint32
}

// Opcode implements Packet.
func (*DismountResult) Opcode() Opcode { return SMsgDismountResult }

// Marshal implements Packet.
func (p *DismountResult) Marshal(io *wire.IO) {
	wire.U32(io, &p.Result)
}
