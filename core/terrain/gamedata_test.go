package terrain_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/sirupsen/logrus/hooks/test"

	"github.com/castellan-server/castellan/core/terrain"
	"github.com/castellan-server/castellan/core/testenv"
)

const amphibious = terrain.Walk | terrain.Swim

var (
	northshire  = terrain.Point{X: -8949.95, Y: -132.49, Z: 83.53}
	behindAbbey = terrain.Point{X: -8864.32, Y: -168.21, Z: 80.31}
	insideAbbey = terrain.Point{X: -8894.22, Y: -179.82, Z: 82.08}
)

func gameTerrain(tb testing.TB) *terrain.Terrain {
	log, _ := test.NewNullLogger()
	return terrain.New(testenv.Shared(tb, "gamedata"), log)
}

func length(from terrain.Point, path []terrain.Point) (yards float32) {
	for _, p := range path {
		yards, from = yards+from.Distance(p), p
	}
	return yards
}

// crossesWall looks along each leg at the height of a chest.
func crossesWall(ground *terrain.Terrain, mapID uint32, from terrain.Point, path []terrain.Point) bool {
	for _, p := range path {
		if !ground.InSight(mapID, from.Raise(-1), p.Raise(-1)) {
			return true
		}
		from = p
	}
	return false
}

func TestPathEntersTheAbbeyByItsDoor(t *testing.T) {
	ground := gameTerrain(t)
	if ground.InSight(0, behindAbbey, insideAbbey) {
		t.Fatal("the abbey's wall does not block sight")
	}
	path, complete := ground.Path(0, behindAbbey, insideAbbey, amphibious)
	if !complete || path[len(path)-1].Distance(insideAbbey) > 0.1 || crossesWall(ground, 0, behindAbbey, path) {
		t.Fatalf("complete is %v for %v", complete, path)
	}
	// The ground under the eaves counts as indoors, so the way in is where the path was last outside.
	slices.Reverse(path)
	door := terrain.Point{X: -8908, Y: -136, Z: 82}
	entry := path[slices.IndexFunc(path, func(p terrain.Point) bool { return !ground.Indoors(0, p) })]
	if entry.Distance(door) > 5 {
		t.Errorf("the path goes indoors at %v, and the door is at %v", entry, door)
	}
}

// journeys returns pairs of places on the ground, 100 yards apart, about Northshire and Goldshire.
func journeys(ground *terrain.Terrain, count int) [][2]terrain.Point {
	random := rand.New(rand.NewPCG(1, 2))
	pairs := make([][2]terrain.Point, count)
	for i := range pairs {
		from := terrain.Point{X: -9490 + 800*random.Float32(), Y: -110 - 840*random.Float32()}
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		pairs[i] = [2]terrain.Point{from, from.Add(terrain.Point{X: 100 * float32(cos), Y: 100 * float32(sin)})}
		for end := range pairs[i] {
			pairs[i][end].Z = -500 // so that the floor is the ground, and no treetop
			pairs[i][end].Z, _ = ground.Floor(0, pairs[i][end])
		}
	}
	return pairs
}

func TestPathsFollowTheGroundAcrossTiles(t *testing.T) {
	ground := gameTerrain(t)
	pairs := journeys(ground, 500)
	var arrived, walled, direct, legs, astray int
	for _, pair := range pairs {
		path, complete := ground.Path(0, pair[0], pair[1], amphibious)
		if !complete {
			continue
		}
		arrived++
		if crossesWall(ground, 0, path[0], path[1:]) {
			walled++
		}
		if length(pair[0], path) < 120 {
			direct++
		}
		for _, p := range path {
			_, wet := ground.Liquid(0, p)
			if z, _ := ground.Floor(0, p); !wet && math.Abs(float64(z-p.Z)) > 2 {
				astray++
			}
			legs++
		}
	}
	if arrived < len(pairs)*3/4 || walled > 0 || direct < arrived/2 || astray > legs/50 {
		t.Errorf("of %d paths %d arrive, %d cross a wall and %d are direct; %d of %d points are off the floor",
			len(pairs), arrived, walled, direct, astray, legs)
	}
}

func TestPathFromNorthshireToEasternElwynnCrossesTiles(t *testing.T) {
	ground := gameTerrain(t)
	to := terrain.Point{X: -9400, Y: -600, Z: -500}
	to.Z, _ = ground.Floor(0, to)
	from := terrain.Point{X: -9200, Y: -100, Z: -500}
	from.Z, _ = ground.Floor(0, from)
	for _, leg := range [][2]terrain.Point{{northshire, from}, {from, to}} {
		if path, complete := ground.Path(0, leg[0], leg[1], amphibious); !complete || len(path) < 50 {
			t.Errorf("from %v to %v: complete is %v, with %d points", leg[0], leg[1], complete, len(path))
		}
	}
}

func TestRandomPointsStayOnTheirSideOfWalls(t *testing.T) {
	ground, random := gameTerrain(t), rand.New(rand.NewPCG(3, 4))
	for _, centre := range []terrain.Point{insideAbbey, behindAbbey, northshire} {
		var total float32
		for range 300 {
			p := ground.RandomPoint(0, centre, 15, amphibious, random)
			z, _ := ground.Floor(0, p)
			if total += p.Range(centre); p.Range(centre) > 15.01 || math.Abs(float64(z-p.Z)) > 1 || !ground.InSight(0, centre, p) {
				t.Errorf("from %v came %v, over a floor at %v", centre, p, z)
			}
		}
		if total/300 < 3 {
			t.Errorf("points about %v are %v yards off on average", centre, total/300)
		}
	}
}

func TestRagefireChasmHasLavaAndNoOpenGround(t *testing.T) {
	log, logged := test.NewNullLogger()
	ground := terrain.New(testenv.Shared(t, "gamedata"), log)
	entrance := terrain.Point{X: 3.81, Y: -14.82, Z: -17.84}
	if z, ok := ground.Floor(389, entrance); !ok || math.Abs(float64(z-entrance.Z)) > 1 || !ground.Indoors(389, entrance) {
		t.Errorf("the entrance's floor is %v, %v", z, ok)
	}
	kinds := map[terrain.LiquidKind]int{}
	for x := float32(-400); x < 0; x += 10 {
		for y := float32(-100); y < 280; y += 10 {
			if liquid, ok := ground.Liquid(389, terrain.Point{X: x, Y: y, Z: -55}); ok {
				kinds[liquid.Kind]++
			}
		}
	}
	if len(kinds) != 1 || kinds[terrain.Magma] == 0 || len(logged.Entries) > 0 {
		t.Errorf("found the liquids %v, and logged %v", kinds, logged.Entries)
	}
}

// BenchmarkPath100Yards times each path, those that fail too, with the tiles already read.
func BenchmarkPath100Yards(b *testing.B) {
	ground := gameTerrain(b)
	pairs := journeys(ground, 1000)
	for _, pair := range pairs {
		ground.Path(0, pair[0], pair[1], amphibious)
	}
	var times []time.Duration
	for b.Loop() {
		pair, start := pairs[len(times)%len(pairs)], time.Now()
		ground.Path(0, pair[0], pair[1], amphibious)
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1e6, "median-µs")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1e6, "p99-µs")
}

// BenchmarkFirstPath includes reading the files of Northshire's tile, from the system's cache.
func BenchmarkFirstPath(b *testing.B) {
	for b.Loop() {
		gameTerrain(b).Path(0, behindAbbey, insideAbbey, amphibious)
	}
}

// BenchmarkRoom is the cost that buildings add to each movement packet.
func BenchmarkRoom(b *testing.B) {
	ground := gameTerrain(b)
	for name, at := range map[string]terrain.Point{"outdoors": northshire, "indoors": insideAbbey} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				ground.Room(0, at)
			}
		})
	}
}
