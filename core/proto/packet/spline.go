package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var splineFamily = family{
	client: []kind{
		one[SplineDoneAck](),
	},
	server: []kind{
		one[MonsterMove](),
	},
}

// SplineFlags say how a unit follows a path.
type SplineFlags uint32

// The spline flags whose meaning is known.
const (
	SplineDone        SplineFlags = 0x000001
	SplineFalling     SplineFlags = 0x000002
	SplineRun         SplineFlags = 0x000100 // VMaNGOS sets it in every MonsterMove, walks included
	SplineFlying      SplineFlags = 0x000200 // a smooth curve through points that are sent in full
	SplineFinalPoint  SplineFlags = 0x010000
	SplineFinalTarget SplineFlags = 0x020000
	SplineFinalAngle  SplineFlags = 0x040000
	SplineCyclic      SplineFlags = 0x100000
	SplineEnterCycle  SplineFlags = 0x200000
	SplineFrozen      SplineFlags = 0x400000
)

// FinalFacing is where a unit turns at the end of its path. One member at most is sent.
type FinalFacing struct {
	Point  Vec3
	Target GUID
	Angle  float32
}

// Spline is a path under way, in the create block of a unit that has MoveOnSpline.
type Spline struct {
	Flags             SplineFlags
	Facing            FinalFacing // as the flags pick
	Elapsed, Duration uint32      // in milliseconds
	ID                uint32
	Points            []Vec3 // the curve's control points, with the extra one at each end
	Destination       Vec3
}

func (s *Spline) marshal(io *wire.IO) {
	wire.U32(io, &s.Flags)
	switch {
	case s.Flags&SplineFinalAngle != 0:
		io.F32(&s.Facing.Angle)
	case s.Flags&SplineFinalTarget != 0:
		wire.U64(io, &s.Facing.Target)
	case s.Flags&SplineFinalPoint != 0:
		s.Facing.Point.marshal(io)
	}
	wire.U32(io, &s.Elapsed, &s.Duration, &s.ID)
	wire.List32(io, &s.Points, (*Vec3).marshal)
	s.Destination.marshal(io)
}

// MonsterMoveType says how a MonsterMove ends.
type MonsterMoveType uint8

// The kinds of MonsterMove.
const (
	MonsterMoveNormal MonsterMoveType = iota
	MonsterMoveStop                   // halt at Start; nothing after the type is sent
	MonsterMoveFacePoint
	MonsterMoveFaceTarget
	MonsterMoveFaceAngle
)

// Offset is the destination less a waypoint, in quarters of a yard: 11 bits each for X and Y, 10 for Z.
type Offset uint32

const (
	offsetsPerYard = 4
	offsetXYBits   = 11
	offsetZBits    = 10
)

// NewOffset packs a waypoint that lies within 255 yards of the destination, and 127 in height.
// It never returns zero, which would freeze the client.
func NewOffset(destination, waypoint Vec3) Offset {
	pack := func(yards float32, width int) Offset { return Offset(int32(yards*offsetsPerYard)) & (1<<width - 1) }
	offset := pack(destination.X-waypoint.X, offsetXYBits) |
		pack(destination.Y-waypoint.Y, offsetXYBits)<<offsetXYBits |
		pack(destination.Z-waypoint.Z, offsetZBits)<<(2*offsetXYBits)
	if offset == 0 {
		return 1 << (2 * offsetXYBits) // a quarter of a yard in height
	}
	return offset
}

func (o *Offset) marshal(io *wire.IO) { wire.U32(io, o) }

// MonsterMove is sent by the server to those who see a unit set off along a path. The client moves
// it there in Duration, with no further packets.
type MonsterMove struct {
	Mover    GUID
	Start    Vec3
	ID       uint32
	Type     MonsterMoveType
	Facing   FinalFacing // as Type picks
	Flags    SplineFlags
	Duration uint32 // in milliseconds
	// Points ends with the destination. With SplineFlying it is the whole path after Start;
	// on the ground it holds nothing else, and Offsets has the waypoints before it.
	Points  []Vec3
	Offsets []Offset
}

// Opcode implements Packet.
func (*MonsterMove) Opcode() Opcode { return SMsgMonsterMove }

// Marshal implements Packet.
func (p *MonsterMove) Marshal(io *wire.IO) {
	wire.Packed(io, &p.Mover)
	p.Start.marshal(io)
	wire.U32(io, &p.ID)
	wire.U8(io, &p.Type)
	switch p.Type {
	case MonsterMoveStop:
		return
	case MonsterMoveFacePoint:
		p.Facing.Point.marshal(io)
	case MonsterMoveFaceTarget:
		wire.U64(io, &p.Facing.Target)
	case MonsterMoveFaceAngle:
		io.F32(&p.Facing.Angle)
	}
	wire.U32(io, &p.Flags)
	wire.U32(io, &p.Duration)
	count := len(p.Points) + len(p.Offsets)
	wire.U32(io, &count)
	inFull := count
	if p.Flags&SplineFlying == 0 {
		inFull = min(count, 1)
	}
	wire.Repeat(io, inFull, &p.Points, (*Vec3).marshal)
	wire.Repeat(io, count-inFull, &p.Offsets, (*Offset).marshal)
}

// SplineDoneAck is sent by the client when its own character reaches the end of a path, as on a flight.
type SplineDoneAck struct {
	Info    MoveInfo
	ID      uint32
	Unknown float32
}

// Opcode implements Packet.
func (*SplineDoneAck) Opcode() Opcode { return CMsgMoveSplineDone }

// Marshal implements Packet.
func (p *SplineDoneAck) Marshal(io *wire.IO) {
	p.Info.marshal(io)
	wire.U32(io, &p.ID)
	io.F32(&p.Unknown)
}
