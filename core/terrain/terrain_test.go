package terrain_test

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/castellan-server/castellan/core/terrain"
	"github.com/castellan-server/castellan/core/terrain/geom"
)

func near(a, b float32) bool { return max(a-b, b-a) < 0.02 }

// inSquares returns the point that is so many squares from the tile's north and west edges.
func inSquares(row, column, z float32) terrain.Point {
	return at(geom.TileSize-row*square, geom.TileSize-column*square, z)
}

func TestGroundInEachEncoding(t *testing.T) {
	for name, heights := range map[string][]byte{"8 bits": slope[uint8](4, 1), "16 bits": slope[uint16](2, 257), "floats": slope[float32](0, 1)} {
		ground, _ := files{mapFile: groundFile(heights)}.open(t)
		for _, c := range []struct{ row, column, want float32 }{
			{20, 30, 20}, {20.5, 30.5, 21}, {20.25, 30.5, 20.5}, {20.75, 30.5, 21}, {20.5, 30.25, 20.75}, {20.5, 30.75, 20.75}, {2.5, 0.5, 3},
		} {
			if z, ok := ground.Floor(island, inSquares(c.row, c.column, 200)); !ok || !near(z, c.want) {
				t.Errorf("%s: %+v has the floor %v, %v", name, c, z, ok)
			}
		}
		if z, ok := ground.Floor(island, inSquares(1.5, 1.5, 200)); ok {
			t.Errorf("%s: a hole has a floor at %v", name, z)
		}
		if p := inSquares(20, 30, 0); ground.AreaFlag(island, p.X, p.Y, p.Z) != 2*16+3 {
			t.Errorf("%s: the area is %d", name, ground.AreaFlag(island, p.X, p.Y, p.Z))
		}
	}
}

func TestLiquids(t *testing.T) {
	ground, _ := islandFiles().open(t)
	for p, want := range map[terrain.Point]terrain.Liquid{
		inSquares(9.5, 20.5, 30): {Kind: terrain.Ocean | terrain.Deep, Surface: 50, Bottom: 10},
		inSquares(9.5, 20.5, 0):  {}, // under the seabed
		inSquares(20.5, 9.5, 30): {},
		at(302, 298, 100):        {Kind: terrain.Magma, Surface: 102, Bottom: 100},
		at(315, 298, 100):        {},
	} {
		if got, ok := ground.Liquid(island, p); got.Kind != want.Kind || !near(got.Surface, want.Surface) || !near(got.Bottom, want.Bottom) || ok != (want.Kind != 0) {
			t.Errorf("at %v is %+v, want %+v", p, got, want)
		}
	}
}

func TestATurnedAndScaledBuilding(t *testing.T) {
	tiled, whole, unsuffixed := islandFiles(), islandFiles(), islandFiles()
	whole[treeFile] = pack("VMAP_7.0", false, "NODE", noIndex(), "GOBJ", hutPlacement("Hut.wmo", 0))
	delete(whole, tileFile)
	delete(whole, mapFile)
	unsuffixed[tileFile], unsuffixed["vmaps/Shed.wmo"] = pack("VMAP_7.0", u32(1), hutPlacement("Shed.wmo\x00", 0), u32(0)), hutFile()
	for name, f := range map[string]files{"tiled": tiled, "whole": whole, "unsuffixed": unsuffixed} {
		ground, logged := f.open(t)
		inside, pastWall := at(315, 295, 100), at(315, 285, 100)
		if z, ok := ground.Floor(island, inside.Raise(3)); !ok || !near(z, 100) {
			t.Errorf("%s: the floor is %v, %v", name, z, ok)
		}
		if room, _ := ground.Room(island, inside); room != (terrain.RoomID{Root: 41, NameSet: 42, Group: 43}) {
			t.Errorf("%s: the room is %v", name, room)
		}
		if !ground.Indoors(island, inside) || ground.Indoors(island, inside.Raise(-20)) || ground.Indoors(island, at(295, 295, 100)) {
			t.Errorf("%s: only the hut should be indoors", name)
		}
		if ground.InSight(island, inside, pastWall) || !ground.InSight(island, inside, at(302, 292, 100)) || !ground.InSight(island, inside.Raise(9), pastWall.Raise(9)) {
			t.Errorf("%s: only the wall should block sight", name)
		}
		if len(logged.Entries) > 0 {
			t.Errorf("%s: logged %q", name, logged.LastEntry().Message)
		}
	}
}

func TestADoodadBearsWeightButHidesNobody(t *testing.T) {
	f := islandFiles()
	f[tileFile] = pack("VMAP_7.0", u32(1), hutPlacement("Hut.wmo", 1), u32(0))
	ground, _ := f.open(t)
	on := at(315, 295, 100)
	if z, _ := ground.Floor(island, on); !near(z, 100) || ground.Indoors(island, on) || !ground.InSight(island, on, at(315, 285, 100)) {
		t.Errorf("its floor is %v, and it should be no building", z)
	}
}

func TestPaths(t *testing.T) {
	ground, _ := islandFiles().open(t)
	for name, c := range map[string]struct {
		from, to terrain.Point
		gait     terrain.Gait
		corners  []terrain.Point // ending with where it stops
		short    bool
	}{
		"across a border": {from: at(-25, 105, 200), to: at(25, 105, 200), gait: terrain.Walk, corners: []terrain.Point{at(25, 105, 200)}},
		"round a wall, swimming": {from: at(5, 115, 200), to: at(5, 135, 200), gait: amphibious,
			corners: []terrain.Point{at(10, 120, 200), at(10, 130, 200), at(5, 135, 200)}},
		"round the water": {from: at(5, 115, 200), to: at(25, 135, 200), gait: terrain.Walk,
			corners: []terrain.Point{at(10, 110, 200), at(20, 110, 200), at(25, 135, 200)}},
		"from a corner":    {from: at(10, 110, 200), to: at(25, 135, 200), gait: terrain.Walk, corners: []terrain.Point{at(20, 110, 200), at(25, 135, 200)}},
		"to a walled yard": {from: at(5, 105, 200), to: at(-3, 124, 200), gait: terrain.Walk, corners: []terrain.Point{at(0, 120, 200)}, short: true},
		"nowhere":          {from: at(5, 105, 200), to: at(5, 105, 200), gait: terrain.Walk, corners: []terrain.Point{at(5, 105, 200)}},
	} {
		path, complete := ground.Path(island, c.from, c.to, c.gait)
		if complete == c.short || !near(length(c.from, path), length(c.from, c.corners)) || path[len(path)-1] != c.corners[len(c.corners)-1] {
			t.Errorf("%s: complete is %v for %v", name, complete, path)
		}
		for i, p := range path {
			if last := append([]terrain.Point{c.from}, path...)[i]; p.Range(last) > 4.01 {
				t.Errorf("%s: there is a leg from %v to %v", name, last, p)
			}
		}
	}
}

func TestRaycasts(t *testing.T) {
	ground, _ := islandFiles().open(t)
	for name, c := range map[string]struct{ from, to, want terrain.Point }{
		"across a border":  {at(-25, 105, 200), at(25, 105, 0), at(25, 105, 200)},
		"at a wall":        {at(5, 105, 200), at(5, 145, 200), at(5, 120, 200)},
		"at a border wall": {at(5, 115, 200), at(-25, 115, 200), at(0, 115, 200)},
		"at water":         {at(15, 105, 200), at(15, 145, 200), at(15, 110, 200)},
		"at a steep slope": {at(25, 105, 200), at(25, 135, 200), at(25, 120, 200)},
	} {
		if got, arrived := ground.Raycast(island, c.from, c.to, terrain.Walk); !near(got.Distance(c.want), 0) || arrived != (c.want.Range(c.to) == 0) {
			t.Errorf("%s: got %v, %v", name, got, arrived)
		}
	}
}

func TestRandomPointsFillAWalledYard(t *testing.T) {
	ground, _ := islandFiles().open(t)
	random, yard := rand.New(rand.NewPCG(1, 1)), geom.Around(at(-10.01, 119.99, 199), at(0.01, 130.01, 201))
	reach := geom.Around(at(-5, 125, 200))
	for range 200 {
		reach = reach.Union(geom.Around(ground.RandomPoint(island, at(-5, 125, 200), 8, terrain.Walk, random)))
	}
	if !yard.Contains(reach.Min) || !yard.Contains(reach.Max) || reach.Min.Range(reach.Max) < 13 {
		t.Errorf("the points reach over %v", reach)
	}
}

func TestManyMapsShareOneTerrain(t *testing.T) {
	ground, _ := islandFiles().open(t)
	alone, _ := islandFiles().open(t)
	from, to := at(-25, 115, 200), at(-25, 135, 200)
	want, _ := alone.Path(island, from, to, amphibious)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 20 {
				askEverything(ground)
				if got, _ := ground.Path(island, from, to, amphibious); !slices.Equal(got, want) {
					t.Errorf("got %v, want %v", got, want)
				}
				ground.ReloadMeshes()
			}
		})
	}
	group.Wait()
}
