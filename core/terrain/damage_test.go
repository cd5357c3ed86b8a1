package terrain_test

import (
	"bytes"
	"maps"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sirupsen/logrus/hooks/test"

	"github.com/castellan-server/castellan/core/terrain"
)

// askEverything puts each kind of question, so that every file of the island is read.
func askEverything(ground *terrain.Terrain) {
	random := rand.New(rand.NewPCG(1, 1))
	places := []terrain.Point{at(302, 298, 100), at(315, 285, 100), inSquares(9.5, 20.5, 30), at(5, 115, 200), at(25, 135, 200), at(15, 145, 200)}
	for i, from := range places {
		ground.Floor(island, from)
		ground.Liquid(island, from)
		ground.Indoors(island, from)
		ground.InSight(island, from, places[i^1])
		ground.Path(island, from, places[i^1], amphibious)
		ground.Path(island, from, places[3], terrain.Walk)
		ground.RandomPoint(island, from, 4, amphibious, random)
	}
	if mesh := ground.Mesh(island); mesh != nil {
		mesh.Covers(at(-5, 105, 200))
	}
}

func TestABadFileGetsOneWarningThatNamesIt(t *testing.T) {
	sound := islandFiles()
	for name, data := range sound {
		bad := map[string][]byte{"missing": nil, "empty": {}, "cut short": data[:len(data)/2]}
		if name != meshFile {
			bad["of another version"] = slices.Concat(data[:5], []byte("????????"), data[13:])
			bad["full of huge counts"] = slices.Concat(data[:24], bytes.Repeat([]byte{0xFF}, len(data)-24))
		}
		for fault, content := range bad {
			f := maps.Clone(sound)
			if f[name] = content; content == nil {
				delete(f, name)
			}
			ground, logged := f.open(t)
			askEverything(ground)
			askEverything(ground)
			if len(logged.Entries) != 1 || !strings.Contains(logged.LastEntry().Message, filepath.FromSlash(name)) {
				t.Errorf("%s, %s: %d warnings, the last being %v", name, fault, len(logged.Entries), logged.LastEntry())
			}
			from, to := at(5, 115, 200), at(5, 135, 200)
			if path, complete := ground.Path(island, from, to, amphibious); !complete || (len(path) == 1) != (name == meshFile || name == northMesh) {
				t.Errorf("%s, %s: the path is %v", name, fault, path)
			}
		}
	}
}

func TestAModelOutsideTheFolderIsNotRead(t *testing.T) {
	f := islandFiles()
	f[tileFile], f["Hut.wmo.vmo"] = pack("VMAP_7.0", u32(1), hutPlacement("../Hut.wmo", 0), u32(0)), hutFile()
	if ground, logged := f.open(t); ground.Indoors(island, at(315, 295, 100)) || len(logged.Entries) != 1 {
		t.Errorf("the hut is there, or there are %d warnings", len(logged.Entries))
	}
}

func TestWithoutDataDirLinesAreStraight(t *testing.T) {
	log, logged := test.NewNullLogger()
	ground, from, to := terrain.New("", log), at(1, 2, 3), at(40, 50, 60)
	path, complete := ground.Path(0, from, to, terrain.Walk)
	wandered := ground.RandomPoint(0, from, 5, terrain.Walk, rand.New(rand.NewPCG(1, 1)))
	if _, ok := ground.Floor(0, from); ok || !complete || !slices.Equal(path, []terrain.Point{to}) || !ground.InSight(0, from, to) ||
		wandered == from || wandered.Distance(from) > 5 || len(logged.Entries) > 0 {
		t.Errorf("got the path %v, the point %v and the log %v", path, wandered, logged.Entries)
	}
}

func TestPointsOffTheMapReadNoFile(t *testing.T) {
	ground, logged := islandFiles().open(t)
	for _, v := range []float32{float32(math.NaN()), float32(math.Inf(1)), -1e9} {
		off, on := at(v, 105, 200), at(5, 105, 200)
		_, floored := ground.Floor(island, off)
		_, wet := ground.Liquid(island, off)
		path, _ := ground.Path(island, off, on, amphibious)
		if floored || wet || ground.Indoors(island, off) || ground.InSight(island, on, off) || len(path) != 1 || len(logged.Entries) > 0 {
			t.Errorf("%v has a floor, a liquid, sight, the path %v or the log %v", off, path, logged.Entries)
		}
	}
}

// FuzzFiles overwrites a part of one file. No question may then panic or hang, and no file is warned of twice.
func FuzzFiles(f *testing.F) {
	sound := islandFiles()
	names := slices.Sorted(maps.Keys(sound))
	random := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		f.Add(uint8(random.Uint32()), random.Uint32N(1500), pack(random.Uint32()>>random.UintN(32)))
	}
	f.Fuzz(func(t *testing.T, file uint8, offset uint32, patch []byte) {
		damaged, name := maps.Clone(sound), names[int(file)%len(names)]
		damaged[name] = slices.Clone(sound[name])
		copy(damaged[name][offset%uint32(len(sound[name])):], patch)
		ground, logged := damaged.open(t)
		askEverything(ground)
		warned := make(map[string]bool)
		for _, entry := range logged.Entries {
			if warned[entry.Message] {
				t.Errorf("warned twice: %s", entry.Message)
			}
			warned[entry.Message] = true
		}
	})
}
