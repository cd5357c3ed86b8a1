package world

import (
	"math"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
)

const flightFlags = packet.SplineRun | packet.SplineFlying

// Flight is a unit's passage along a Catmull-Rom curve. Clients draw the same curve from the same points.
type Flight struct {
	id    uint32
	began time.Time
	// controls holds the start and the waypoints, with an extra point at each end to shape the curve.
	controls []content.Position
	reached  []time.Duration // when the start and each waypoint are passed
}

// Launch sets a unit flying from where it is through some waypoints, at a speed in yards a second,
// and tells those who see it. The caller moves it along with Flight.At, and clears Unit.Flight at the end.
func (tx *Tx) Launch(u *Unit, waypoints []content.Position, speed float32) {
	// Clients measure each stretch of the curve as three straight lines.
	const chords = 3
	start, first := u.position, waypoints[0]
	behind := content.Position{X: 2*start.X - first.X, Y: 2*start.Y - first.Y, Z: 2*start.Z - first.Z}
	tx.flights++
	f := &Flight{id: tx.flights, began: tx.Now(), reached: []time.Duration{0}}
	f.controls = slices.Concat([]content.Position{behind, start}, waypoints, waypoints[len(waypoints)-1:])
	for stretch := range waypoints {
		var yards float32
		for chord := range chords {
			yards += f.point(stretch, float32(chord)/chords).Distance(f.point(stretch, float32(chord+1)/chords))
		}
		f.reached = append(f.reached, f.reached[stretch]+time.Duration(max(1000*yards/speed, 1))*time.Millisecond)
	}
	u.Flight, u.Motion = f, packet.MoveInfo{}
	tx.Broadcast(&u.Object, &packet.MonsterMove{
		Mover: u.GUID, Start: Wire(start).Point(), ID: f.id, Flags: flightFlags,
		Duration: uint32(f.duration().Milliseconds()), Points: wirePoints(waypoints),
	}, Everyone)
}

func (f *Flight) duration() time.Duration { return f.reached[len(f.reached)-1] }

// At returns where the unit is at a time, and whether that is the end.
func (f *Flight) At(now time.Time) (at content.Position, arrived bool) {
	elapsed := min(max(now.Sub(f.began), 0), f.duration())
	next, _ := slices.BinarySearch(f.reached, elapsed)
	stretch := max(next-1, 0)
	at = f.point(stretch, float32(elapsed-f.reached[stretch])/float32(f.reached[stretch+1]-f.reached[stretch]))
	from, to := f.controls[stretch+1], f.controls[stretch+2]
	at.O = float32(math.Mod(math.Atan2(float64(to.Y-from.Y), float64(to.X-from.X))+2*math.Pi, 2*math.Pi))
	return at, elapsed == f.duration()
}

// point returns the position a fraction t of the way along one stretch.
func (f *Flight) point(stretch int, t float32) (at content.Position) {
	weights := [4]float32{
		t * (-1 + t*(2-t)) / 2,
		(2 + t*t*(3*t-5)) / 2,
		t * (1 + t*(4-3*t)) / 2,
		t * t * (t - 1) / 2,
	}
	for i, w := range weights {
		c := f.controls[stretch+i]
		at.X, at.Y, at.Z = at.X+w*c.X, at.Y+w*c.Y, at.Z+w*c.Z
	}
	return at
}

// describe adds the flight to a create block, so that a client that first sees the unit in the air flies it on.
func (f *Flight) describe(tx *Tx, m *packet.Movement) {
	points := wirePoints(f.controls)
	m.Info.Flags |= packet.MoveOnSpline | packet.MoveForward
	m.Spline = packet.Spline{
		Flags: flightFlags, ID: f.id, Points: points, Destination: points[len(points)-1],
		Elapsed: uint32(min(tx.Now().Sub(f.began), f.duration()).Milliseconds()), Duration: uint32(f.duration().Milliseconds()),
	}
}

func wirePoints(positions []content.Position) []packet.Vec3 {
	points := make([]packet.Vec3, len(positions))
	for i, p := range positions {
		points[i] = Wire(p).Point()
	}
	return points
}
