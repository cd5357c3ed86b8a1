package content

import (
	"math"
	"slices"
	"sort"
	"time"

	"github.com/castellan-server/castellan/core/content/dbc"
)

// Voyage is a ship's round. It sails a Catmull-Rom curve through its marks, gathers and loses speed
// evenly at each stop, and jumps across the open sea and from its last mark to its first.
type Voyage []Mark

// Mark is a point that a ship passes or stops at.
type Mark struct {
	Location
	// Stretch counts the times in the round that clients have had to be shown the ship anew.
	Stretch          int
	Arrives, Departs time.Duration

	stops, jumps bool
	wait         time.Duration
	curve        [4]Position // that leads to the next mark
	yards        float64     // to the next mark
	// The run from stop to stop that goes on from here: how much of it lies behind, and how long it is.
	behind, run float64
	engine      engine
}

// engine is a top speed in yards a second, and how much of it is gained or lost in each second.
type engine struct{ speed, thrust float64 }

// plan returns how long a run of some yards takes, and for how much of that speed is gathered.
func (e engine) plan(run float64) (whole, gathering float64) {
	gathering = min(e.speed/e.thrust, math.Sqrt(run/e.thrust))
	return 2*gathering + (run-e.thrust*gathering*gathering)/e.speed, gathering
}

// seconds returns how long it takes to cover the first yards of a run.
func (e engine) seconds(yards, run float64) float64 {
	whole, gathering := e.plan(run)
	if yards > run/2 {
		return whole - e.seconds(max(run-yards, 0), run)
	}
	ramp := min(yards, e.thrust*gathering*gathering/2)
	return math.Sqrt(2*ramp/e.thrust) + (yards-ramp)/e.speed
}

// yards is the reverse of seconds.
func (e engine) yards(seconds, run float64) float64 {
	whole, gathering := e.plan(run)
	if seconds > whole/2 {
		return run - e.yards(max(whole-seconds, 0), run)
	}
	ramp := min(seconds, gathering)
	return e.thrust*ramp*ramp/2 + (seconds-ramp)*e.speed
}

// newVoyage works out the round along a path's rows of TaxiPathNode.dbc, or returns nil if there is none.
func newVoyage(path uint32, nodes []dbc.Record, e engine) (v Voyage) {
	const mapID, x, action, delay, jump, stop = 3, 4, 7, 8, 1, 2
	// The nodes at each end, and on each side of a jump, are never reached.
	for i := 1; i < len(nodes)-1; i++ {
		n := nodes[i]
		if n.Uint(action)&jump == 0 && n.Uint(mapID) == nodes[i+1].Uint(mapID) {
			v = append(v, Mark{
				Location: Location{n.Uint(mapID), pointAt(n, x)}, engine: e,
				stops: n.Uint(action) == stop, wait: time.Duration(n.Uint(delay)) * time.Second,
			})
		} else if i++; len(v) > 0 {
			v[len(v)-1].jumps = true
		}
	}
	if len(v) < 2 || e.speed <= 0 || e.thrust <= 0 {
		return nil
	}
	v[len(v)-1].jumps = true
	v.chart()
	v.divide()
	v.schedule(path)
	return v
}

// chart draws the curve from each mark to the next. Clients measure it as three straight lines.
func (v Voyage) chart() {
	const chords = 3
	for i := range v {
		m := &v[i]
		if m.jumps {
			continue
		}
		next := v[i+1]
		m.curve = [4]Position{{X: 2*m.X - next.X, Y: 2*m.Y - next.Y, Z: 2*m.Z - next.Z}, m.Position, next.Position, next.Position}
		if i > 0 && !v[i-1].jumps {
			m.curve[0] = v[i-1].Position
		}
		if !next.jumps {
			m.curve[3] = v[i+2].Position
		}
		for chord := range chords {
			m.yards += float64(m.along(float32(chord) / chords).Distance(m.along(float32(chord+1) / chords)))
		}
	}
}

// divide cuts the round into runs from stop to stop. Without a stop, the ship comes to rest at its first mark.
func (v Voyage) divide() {
	first := max(slices.IndexFunc(v, func(m Mark) bool { return m.stops }), 0)
	var run []*Mark
	var yards float64
	for i := range v {
		m := &v[(first+i)%len(v)]
		m.behind, run, yards = yards, append(run, m), yards+m.yards
		if v[(first+i+1)%len(v)].stops || i == len(v)-1 {
			for _, passed := range run {
				passed.run = yards
			}
			run, yards = nil, 0
		}
	}
}

func (v Voyage) schedule(path uint32) {
	// Clients drop the two ferries that never leave their map after a while, so those are shown anew in mid-course.
	const teldrassilFerry, feathermoonFerry, midCourse = 293, 303, 12
	var clock time.Duration
	stretch := 0
	for i := range v {
		m := &v[i]
		if i > 0 && v[i-1].jumps || i == midCourse && (path == teldrassilFerry || path == feathermoonFerry) {
			stretch++
		}
		if m.Stretch, m.Arrives = stretch, clock; m.stops {
			clock += m.wait
		}
		m.Departs = clock
		clock += time.Duration((m.engine.seconds(m.behind+m.yards, m.run) - m.engine.seconds(m.behind, m.run)) * float64(time.Second))
	}
}

// along returns the point a fraction t of the way to the next mark. A ship's facing is that of its stern.
func (m *Mark) along(t float32) Position {
	axis := func(a, b, c, d float32) (at, slope float32) {
		linear, square, cube := (c-a)/2, (2*(a-b)+4*(c-b)-(d-b))/2, (3*(b-c)+d-a)/2
		return b + t*(linear+t*(square+t*cube)), linear + t*(2*square+3*t*cube)
	}
	c := &m.curve
	x, north := axis(c[0].X, c[1].X, c[2].X, c[3].X)
	y, west := axis(c[0].Y, c[1].Y, c[2].Y, c[3].Y)
	z, _ := axis(c[0].Z, c[1].Z, c[2].Z, c[3].Z)
	return Position{x, y, z, Position{X: north, Y: west}.Bearing(Position{})}
}

// Length returns how long the round takes by the ship's speed.
func (v Voyage) Length() time.Duration { return v[len(v)-1].Departs }

// Passed returns the mark that the ship is at or last passed. One that is early waits at the first.
func (v Voyage) Passed(progress time.Duration) *Mark {
	if progress >= v.Length() {
		return &v[0]
	}
	return &v[sort.Search(len(v), func(i int) bool { return v[i].Arrives > progress })-1]
}

// At returns where the ship is at some time into its round.
func (v Voyage) At(progress time.Duration) Location {
	m, share := v.Passed(progress), 0.0
	if m.yards == 0 {
		return m.Location
	}
	if progress > m.Departs && progress < v.Length() {
		underway := m.engine.seconds(m.behind, m.run) + (progress - m.Departs).Seconds()
		share = (m.engine.yards(underway, m.run) - m.behind) / m.yards
	}
	return Location{m.Map, m.along(float32(share))}
}

// NextStretch returns when the stretch that the ship is on ends, counted from the start of a round of some length.
func (v Voyage) NextStretch(progress, round time.Duration) time.Duration {
	if progress >= v.Length() {
		return round
	}
	stretch := v.Passed(progress).Stretch
	if next := slices.IndexFunc(v, func(m Mark) bool { return m.Stretch > stretch }); next >= 0 {
		return min(v[next].Arrives, round)
	}
	return min(v.Length(), round)
}
