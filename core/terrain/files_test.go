package terrain_test

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sirupsen/logrus/hooks/test"

	"github.com/castellan-server/castellan/core/terrain"
	"github.com/castellan-server/castellan/core/terrain/geom"
)

// This file writes a small DataDir. Its tile 31,31 runs from 0 to 533 in both X and Y.
const (
	island                      = 7
	mapFile, treeFile, tileFile = "maps/0073131.map", "vmaps/007.vmtree", "vmaps/007_31_31.vmtile"
	modelFile, meshFile         = "vmaps/Hut.wmo.vmo", "mmaps/007.mmap"
	northMesh, southMesh        = "mmaps/0073131.mmtile", "mmaps/0073231.mmtile"
	square                      = geom.TileSize / 128
)

type (
	files map[string][]byte
	u32   = uint32
	f32   = float32
)

func at(x, y, z float32) terrain.Point { return terrain.Point{X: x, Y: y, Z: z} }

func pack(values ...any) (data []byte) {
	for _, v := range values {
		if text, ok := v.(string); ok {
			v = []byte(text)
		}
		var err error
		if data, err = binary.Append(data, binary.LittleEndian, v); err != nil {
			panic(err)
		}
	}
	return data
}

func islandFiles() files {
	return files{
		mapFile: groundFile(slope[uint8](4, 1)), modelFile: hutFile(), tileFile: pack("VMAP_7.0", u32(1), hutPlacement("Hut.wmo", 0), u32(0)),
		treeFile: pack("VMAP_7.0", true, "NODE", noIndex(), "GOBJ"), meshFile: make([]byte, 28),
		northMesh: meshTile(0, "..#..", ".~~~.", "..^.#"), southMesh: meshTile(-30, "..#..", ".###.", ".#.#."),
	}
}

func (f files) open(tb testing.TB) (*terrain.Terrain, *test.Hook) {
	dir := tb.TempDir()
	for name, data := range f {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			tb.Fatal(err)
		}
		if err := os.WriteFile(path, data, 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	log, logged := test.NewNullLogger()
	return terrain.New(dir, log), logged
}

// slope returns heights from 0 at the north edge that rise a yard to each square southwards, and are
// a yard higher still at each square's centre than at its north side.
func slope[T uint8 | uint16 | float32](flags uint32, perYard T) []byte {
	var heights []T
	for i := range 129 * 129 {
		heights = append(heights, T(i/129)*perYard)
	}
	for i := range 128 * 128 {
		heights = append(heights, T(i/128+1)*perYard)
	}
	return pack("MHGT", flags, f32(0), f32(255), heights)
}

// groundFile has areas numbered by chunk, a hole in the first two squares each way, and deep sea
// up to height 50 over rows 8 to 11 of columns 16 to 23.
func groundFile(heights []byte) []byte {
	var areas, holes [256]uint16
	for i := range areas {
		areas[i] = uint16(i)
	}
	holes[0] = 1
	sections := [][]byte{
		pack("AREA", u32(0), areas), heights, pack("MLIQ", []uint8{3, 0x10}, uint16(2), []uint8{16, 8, 8, 4}, f32(50)), pack(holes),
	}
	header, offset := pack("MAPSz1.4"), 40
	for _, section := range sections {
		header, offset = append(header, pack(u32(offset), u32(len(section)))...), offset+len(section)
	}
	return append(header, slices.Concat(sections...)...)
}

func noIndex() []byte { return make([]byte, 32) }

// hutFile is one room, 10 by 10, with a floor at 0, a wall across x=5, and lava a yard deep in one corner.
func hutFile() []byte {
	vertices := []terrain.Point{at(0, 0, 0), at(10, 0, 0), at(10, 10, 0), at(0, 10, 0), at(5, 0, 0), at(5, 10, 0), at(5, 10, 5), at(5, 0, 5)}
	return pack("VMAP_7.0WMOD", u32(8), u32(41), "GMOD", u32(1), at(0, 0, 0), at(10, 10, 5), u32(0), u32(43),
		"VERT", u32(0), u32(len(vertices)), vertices, "TRIM", u32(0), u32(4), []u32{0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7}, "MBIH", noIndex(),
		"LIQU", u32(1), u32(1), u32(1), at(0, 0, 0), u32(3), []f32{1, 1, 1, 1}, uint8(0), "GBIH", noIndex())
}

// hutPlacement doubles the hut and gives it a quarter turn, so that it covers X from 300 to 320 and Y
// from 280 to 300 at height 100, and its wall lies along Y=290.
func hutPlacement(name string, flags uint32) []byte {
	fromCorner := func(x, y, z float32) terrain.Point { return at(geom.HalfMap-x, geom.HalfMap-y, z) }
	return pack(flags|4, uint16(42), u32(1), fromCorner(300, 300, 100), at(0, 90, 0), f32(2),
		fromCorner(320, 300, 100), fromCorner(300, 280, 110), u32(len(name)), name)
}

// meshTile makes flat squares of 10 yards at height 200: ground, water (~), a steep slope (^) or a
// wall (#). Rows run north from the X given, and letters west from Y=100. The edge on X=0 is a border.
func meshTile(south float32, rows ...string) []byte {
	const border, northSide, southSide = 0x8000, 2, 6
	var vertices, polygons, details, triangles []byte
	numbers := map[[2]int]uint16{}
	for r, row := range rows {
		for c, letter := range row {
			if letter != '#' {
				numbers[[2]int{r, c}] = uint16(len(numbers) + 1)
			}
		}
	}
	for r, row := range rows {
		for c, letter := range row {
			if letter == '#' {
				continue
			}
			x, y, i := south+10*f32(r), 100+10*f32(c), numbers[[2]int{r, c}]-1
			neighbours := [6]uint16{numbers[[2]int{r, c - 1}], numbers[[2]int{r + 1, c}], numbers[[2]int{r, c + 1}], numbers[[2]int{r - 1, c}]}
			switch x {
			case 0:
				neighbours[3] = border | southSide
			case -10:
				neighbours[1] = border | northSide
			}
			vertices = pack(vertices, []f32{y, 200, x, y, 200, x + 10, y + 10, 200, x + 10, y + 10, 200, x})
			polygons = pack(polygons, u32(0), [6]uint16{4 * i, 4*i + 1, 4*i + 2, 4*i + 3}, neighbours, map[rune]uint16{'.': 1, '~': 8, '^': 17}[letter], []uint8{4, 0})
			details, triangles = pack(details, u32(0), u32(2*i), []uint8{0, 2, 0, 0}), pack(triangles, []uint8{0, 1, 2, 0, 0, 2, 3, 0})
		}
	}
	n := u32(len(numbers))
	body := pack("VAND", u32(7), [4]u32{}, []u32{n, 4 * n, 1, n, 0, 2 * n, 0, 0, n}, []f32{1.5, 0.2, 1.8}, [7]f32{},
		vertices, polygons, make([]byte, 16), details, triangles)
	return pack("PAMM", u32(7), u32(6), u32(len(body)), u32(1), body)
}
