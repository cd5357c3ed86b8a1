// Package terrain answers questions about the ground, from the files in DataDir. Tiles are read
// when first asked for and never change, so any goroutine may use a Terrain.
package terrain

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/sirupsen/logrus"
)

const (
	tileSize      = 533.33333
	tilesToCentre = 32
	areasPerSide  = 16
)

// Terrain is the ground of every map.
type Terrain struct {
	dir   string
	log   logrus.FieldLogger
	tiles sync.Map // tileKey to func() *tile
}

type tileKey struct {
	mapID uint32
	x, y  int
}

// tile holds the area flag of each square of one map file.
type tile [areasPerSide][areasPerSide]uint16

// New returns the terrain under dataDir, which may be empty.
func New(dataDir string, log logrus.FieldLogger) *Terrain { return &Terrain{dir: dataDir, log: log} }

// AreaFlag returns the flag of the area at a point, or zero where there is no file for it.
func (t *Terrain) AreaFlag(mapID uint32, x, y, _ float32) uint16 {
	if t.dir == "" {
		return 0
	}
	row, column := int(areasPerSide*(tilesToCentre-x/tileSize)), int(areasPerSide*(tilesToCentre-y/tileSize))
	key := tileKey{mapID, row / areasPerSide, column / areasPerSide}
	load, ok := t.tiles.Load(key)
	if !ok {
		load, _ = t.tiles.LoadOrStore(key, sync.OnceValue(func() *tile { return t.read(key) }))
	}
	return load.(func() *tile)()[row&(areasPerSide-1)][column&(areasPerSide-1)]
}

func (t *Terrain) read(key tileKey) *tile {
	path := filepath.Join(t.dir, "maps", fmt.Sprintf("%03d%02d%02d.map", key.mapID, key.x, key.y))
	areas := new(tile)
	data, err := os.ReadFile(path)
	if err == nil {
		err = areas.parse(data)
	}
	if err != nil {
		t.log.WithError(err).Warnf("no terrain from %s", path)
	}
	return areas
}

func (areas *tile) parse(data []byte) error {
	const headerSize, sectionHeaderSize, allOneArea = 40, 8, 1
	if len(data) < headerSize || string(data[:4]) != "MAPS" {
		return errors.New("not a map file")
	}
	section := data[min(uint64(binary.LittleEndian.Uint32(data[8:])), uint64(len(data))):]
	if len(section) < sectionHeaderSize || string(section[:4]) != "AREA" {
		return errors.New("its area section is missing")
	}
	if binary.LittleEndian.Uint16(section[4:])&allOneArea == 0 {
		_, err := binary.Decode(section[sectionHeaderSize:], binary.LittleEndian, areas)
		return err
	}
	for row := range areas {
		for column := range areas[row] {
			areas[row][column] = binary.LittleEndian.Uint16(section[6:])
		}
	}
	return nil
}
