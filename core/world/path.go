package world

import (
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// LongestWalk is how far, in yards, the waypoints of one Walk may lie from its end. The packet has no room for more.
const LongestWalk = 120

// Path is a unit's passage through some waypoints, which clients follow by themselves: in straight
// lines on the ground, and along a Catmull-Rom curve in the air.
type Path struct {
	id    uint32
	flags packet.SplineFlags
	began time.Time
	// controls holds the start and the waypoints, with an extra point at each end to shape a curve.
	controls []content.Position
	reached  []time.Duration // when the start and each waypoint are passed
}

// Fly sets a unit flying from where it is through some waypoints, at a speed in yards a second, and
// tells those who see it. The caller moves it along with Path.At, and clears Unit.Path at the end.
func (tx *Tx) Fly(u *Unit, waypoints []content.Position, speed float32) {
	move := tx.setOff(u, waypoints, speed, packet.SplineRun|packet.SplineFlying)
	u.Motion, move.Points = packet.MoveInfo{}, wirePoints(waypoints)
	tx.Broadcast(&u.Object, move, Everyone)
}

// Walk is Fly on the ground. If facing is set, the unit turns that way at the end.
func (tx *Tx) Walk(u *Unit, waypoints []content.Position, speed float32, facing *float32) {
	move, points := tx.setOff(u, waypoints, speed, packet.SplineRun), wirePoints(waypoints)
	move.Points = points[len(points)-1:]
	for _, point := range points[:len(points)-1] {
		move.Offsets = append(move.Offsets, packet.NewOffset(move.Points[0], point))
	}
	if facing != nil {
		move.Type, move.Facing.Angle = packet.MonsterMoveFaceAngle, *facing
	}
	tx.Broadcast(&u.Object, move, Everyone)
}

// Halt ends a unit's path where it has got to.
func (tx *Tx) Halt(u *Unit) {
	if u.Path == nil {
		return
	}
	at, _ := u.Path.At(tx.Now())
	u.Path = nil
	tx.Move(&u.Object, at)
	tx.paths++
	tx.Broadcast(&u.Object, &packet.MonsterMove{Mover: u.GUID, Start: Wire(at).Point(), ID: tx.paths, Type: packet.MonsterMoveStop}, Everyone)
}

func (tx *Tx) setOff(u *Unit, waypoints []content.Position, speed float32, flags packet.SplineFlags) *packet.MonsterMove {
	// Clients measure each stretch of a curve as three straight lines.
	const chords = 3
	start, first := u.position, waypoints[0]
	behind := content.Position{X: 2*start.X - first.X, Y: 2*start.Y - first.Y, Z: 2*start.Z - first.Z}
	tx.paths++
	p := &Path{id: tx.paths, flags: flags, began: tx.Now(), reached: []time.Duration{0}}
	p.controls = slices.Concat([]content.Position{behind, start}, waypoints, waypoints[len(waypoints)-1:])
	for stretch := range waypoints {
		var yards float32
		for chord := range chords {
			yards += p.point(stretch, float32(chord)/chords).Distance(p.point(stretch, float32(chord+1)/chords))
		}
		p.reached = append(p.reached, p.reached[stretch]+time.Duration(max(1000*yards/speed, 1))*time.Millisecond)
	}
	u.Path = p
	return &packet.MonsterMove{Mover: u.GUID, Start: Wire(start).Point(), ID: p.id, Flags: flags, Duration: uint32(p.duration().Milliseconds())}
}

func (p *Path) duration() time.Duration { return p.reached[len(p.reached)-1] }

// Left returns how long the path goes on after a time.
func (p *Path) Left(now time.Time) time.Duration { return max(p.duration()-now.Sub(p.began), 0) }

// End returns the last waypoint.
func (p *Path) End() content.Position { return p.controls[len(p.controls)-1] }

// Next returns the first waypoint that is reached after a time, or else the last, and when it is reached.
// Its facing is the way that the unit comes to it.
func (p *Path) Next(after time.Time) (content.Position, time.Time) {
	_, passed := p.At(after)
	passed = min(passed, len(p.reached)-2)
	to := p.controls[passed+2]
	to.O = p.controls[passed+1].Bearing(to)
	return to, p.began.Add(p.reached[passed+1])
}

// At returns where the unit is at a time, and how many of the waypoints it has reached.
func (p *Path) At(now time.Time) (at content.Position, passed int) {
	elapsed := min(max(now.Sub(p.began), 0), p.duration())
	passed, exact := slices.BinarySearch(p.reached[1:], elapsed)
	at = p.point(passed, float32(elapsed-p.reached[passed])/float32(p.reached[passed+1]-p.reached[passed]))
	if at.O = p.controls[passed+1].Bearing(p.controls[passed+2]); exact {
		passed++
	}
	return at, passed
}

// point returns the position a fraction t of the way along one stretch.
func (p *Path) point(stretch int, t float32) (at content.Position) {
	weights := [4]float32{0, 1 - t, t, 0}
	if p.flags&packet.SplineFlying != 0 {
		weights = [4]float32{t * (-1 + t*(2-t)) / 2, (2 + t*t*(3*t-5)) / 2, t * (1 + t*(4-3*t)) / 2, t * t * (t - 1) / 2}
	}
	for i, w := range weights {
		c := p.controls[stretch+i]
		at.X, at.Y, at.Z = at.X+w*c.X, at.Y+w*c.Y, at.Z+w*c.Z
	}
	return at
}

// describe adds the path to a create block, so that a client that first sees the unit under way moves it on.
func (p *Path) describe(tx *Tx, m *packet.Movement) {
	points := wirePoints(p.controls)
	m.Info.Flags |= packet.MoveOnSpline | packet.MoveForward
	m.Spline = packet.Spline{
		Flags: p.flags, ID: p.id, Points: points, Destination: points[len(points)-1],
		Elapsed: uint32((p.duration() - p.Left(tx.Now())).Milliseconds()), Duration: uint32(p.duration().Milliseconds()),
	}
}

func wirePoints(positions []content.Position) []packet.Vec3 {
	points := make([]packet.Vec3, len(positions))
	for i, p := range positions {
		points[i] = Wire(p).Point()
	}
	return points
}
