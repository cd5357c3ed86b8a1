package navmesh

import (
	"container/heap"
	"math"
	"slices"
	"sync"

	"github.com/castellan-server/castellan/core/terrain/geom"
)

// maxVisits bounds the work of one search, and so what a goal that cannot be reached costs.
const maxVisits = 4096

// visit is the best way found into a polygon.
type visit struct {
	portal
	at          geom.Vec // where the way crosses the portal
	from        *visit
	spent, rank float32 // the length so far, and that plus the straight line to the goal
	place       int     // in the frontier, or settled
}

const settled = -1

// frontier is a heap of the visits that have yet to be followed.
type frontier []*visit

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].rank < f[j].rank }

func (f frontier) Swap(i, j int) {
	f[i], f[j] = f[j], f[i]
	f[i].place, f[j].place = i, j
}

func (f *frontier) Push(v any) {
	v.(*visit).place = len(*f)
	*f = append(*f, v.(*visit))
}

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f, last.place = (*f)[:len(*f)-1], settled
	return last
}

// search is the memory of one A* search, which later ones use again.
type search struct {
	visits   [maxVisits]visit
	known    map[*polygon]*visit
	frontier frontier
}

func newSearches() *sync.Pool {
	return &sync.Pool{New: func() any { return &search{known: make(map[*polygon]*visit)} }}
}

// Path returns the points to pass between two spots, without the first. If the goal cannot be
// reached, or is a point that is on no polygon, the path ends as near to it as the search came.
func (m *Mesh) Path(from, to Spot, filter Filter) (points []geom.Vec, complete bool) {
	s := m.searches.Get().(*search)
	defer m.searches.Put(s)
	last := s.run(from, to, filter)
	var corridor []portal
	for v := last; v != nil; v = v.from {
		corridor = append(corridor, v.portal)
	}
	slices.Reverse(corridor)
	end := last.into.nearest(to.Vec)
	return pullTaut(append(corridor, portal{last.into, end, end})), last.into == to.on
}

// run returns the visit to the goal's polygon or, failing that, to the one nearest to it.
func (s *search) run(from, to Spot, filter Filter) *visit {
	clear(s.known)
	s.frontier = s.frontier[:0]
	s.offer(visit{portal: portal{from.on, from.Vec, from.Vec}, at: from.Vec, rank: from.Distance(to.Vec)})
	var buffer [2 * maxCorners]portal
	for len(s.frontier) > 0 {
		v := heap.Pop(&s.frontier).(*visit)
		if v.into == to.on {
			return v
		}
		ways := buffer[:0]
		for i := range int(v.into.Count) {
			ways = edge{v.into, i}.portals(ways)
		}
		for _, way := range ways {
			if filter.passes(way.into) && (v.from == nil || way.into != v.from.into) {
				at := way.bestCrossing(v.at, to.Vec)
				spent := v.spent + v.at.Distance(at)
				s.offer(visit{portal: way, at: at, from: v, spent: spent, rank: spent + at.Distance(to.Vec)})
			}
		}
	}
	return s.nearestTo(to.Vec)
}

// nearestTo returns the visit to the polygon that comes nearest to a point.
func (s *search) nearestTo(goal geom.Vec) *visit {
	const widestPolygon = 40
	best, shortest := &s.visits[0], float32(math.MaxFloat32)
	for i := range len(s.known) {
		if v := &s.visits[i]; v.rank-v.spent-widestPolygon < shortest {
			if miss := v.into.nearest(goal).Distance(goal); miss < shortest {
				best, shortest = v, miss
			}
		}
	}
	return best
}

// bestCrossing returns the point of the portal by which the way between two points is shortest.
func (p portal) bestCrossing(from, to geom.Vec) geom.Vec {
	// That way divides the portal's line in the ratio of the two points' distances from it.
	step := p.left.Sub(p.right)
	step.Z = 0
	before, after := leftOf(p.right, p.left, from), leftOf(p.right, p.left, to)
	before, after = max(before, -before), max(after, -after)
	weight := (before + after) * step.Dot(step)
	if weight == 0 {
		return nearestOn(p.right, p.left, from)
	}
	fraction := (from.Sub(p.right).Dot(step)*after + to.Sub(p.right).Dot(step)*before) / weight
	return p.right.Toward(p.left, min(max(fraction, 0), 1))
}

// offer keeps a way into a polygon if it is the first, or better than one not yet followed.
func (s *search) offer(way visit) {
	switch known := s.known[way.into]; {
	case known == nil && len(s.known) < maxVisits:
		v := &s.visits[len(s.known)]
		*v, s.known[way.into] = way, v
		heap.Push(&s.frontier, v)
	case known != nil && known.place != settled && way.rank < known.rank:
		way.place = known.place
		*known = way
		heap.Fix(&s.frontier, known.place)
	}
}
