// Package vmap reads the files in DataDir/vmaps: the buildings, caves and doodads that stand on the
// ground. Files are read when first needed and never change, so any goroutine may use a Scenery.
package vmap

import (
	"fmt"
	"slices"

	"github.com/castellan-server/castellan/core/terrain/geom"
	"github.com/castellan-server/castellan/core/terrain/grid"
	"github.com/castellan-server/castellan/core/terrain/internal/datafile"
)

// Scenery is the models of every map. The points that its methods take must be finite.
type Scenery struct {
	maps   datafile.Cache[uint32, layout]
	tiles  datafile.Cache[geom.Tile, scene]
	models datafile.Cache[string, model]
}

// layout is a .vmtree file. A map is either cut into tiles, or is one scene.
type layout struct{ whole *scene }

// scene is the models of a tile, or of a map without tiles.
type scene struct {
	placements []placement
	tree       *geom.Tree
	buildings  []*placement
}

// Open returns the scenery in a folder.
func Open(folder datafile.Folder) *Scenery {
	s := new(Scenery)
	s.models.Load = func(name string) *model { return datafile.Load(folder, name, parseModel) }
	s.maps.Load = func(mapID uint32) *layout {
		return datafile.Load(folder, fmt.Sprintf("%03d.vmtree", mapID), s.parseLayout)
	}
	s.tiles.Load = func(tile geom.Tile) *scene {
		return datafile.Load(folder, fmt.Sprintf("%03d_%02d_%02d.vmtile", tile.Map, tile.Column, tile.Row), s.parseTile)
	}
	return s
}

func (s *Scenery) parseLayout(r *datafile.Reader) *layout {
	r.Expect(version)
	tiled := datafile.Value[bool](r)
	skipIndex(r, "NODE")
	r.Expect("GOBJ")
	if tiled {
		return &layout{}
	}
	var placements []placement
	for r.Left() > 0 {
		placements = append(placements, parsePlacement(r))
	}
	return &layout{whole: s.stage(r, placements)}
}

func (s *Scenery) parseTile(r *datafile.Reader) *scene {
	r.Expect(version)
	var placements []placement
	for count := datafile.Value[uint32](r); count > 0 && r.Err() == nil; count-- {
		placements = append(placements, parsePlacement(r))
	}
	return s.stage(r, placements)
}

// stage loads the models that a sound file places, and leaves out those that cannot be read.
func (s *Scenery) stage(r *datafile.Reader, placements []placement) *scene {
	if r.Err() != nil {
		return nil
	}
	for i := range placements {
		placements[i].model = s.models.Get(placements[i].file)
	}
	staged := &scene{placements: slices.DeleteFunc(placements, func(p placement) bool { return p.model == nil })}
	boxes := make([]geom.Box, len(staged.placements))
	for i, p := range staged.placements {
		if boxes[i] = p.box; !p.doodad {
			staged.buildings = append(staged.buildings, &staged.placements[i])
		}
	}
	staged.tree = geom.NewTree(boxes)
	return staged
}

func (s *Scenery) sceneOf(tile geom.Tile) *scene {
	switch m := s.maps.Get(tile.Map); {
	case m == nil:
		return nil
	case m.whole != nil:
		return m.whole
	}
	return s.tiles.Get(tile)
}

// Covers reports whether a tile's scenery could be read.
func (s *Scenery) Covers(tile geom.Tile) bool { return s.sceneOf(tile) != nil }

// IsWhole reports whether a map is all scenery, with no open ground, as most dungeons are.
func (s *Scenery) IsWhole(mapID uint32) bool {
	m := s.maps.Get(mapID)
	return m != nil && m.whole != nil
}

// Solids says which models stop a line.
type Solids bool

// The choices of what is solid.
const (
	Buildings  Solids = false
	Everything Solids = true
)

// Hit returns the first point at which a line meets a model.
func (s *Scenery) Hit(mapID uint32, from, to geom.Vec, solids Solids) (geom.Vec, bool) {
	nearest, span := float32(miss), geom.Around(from, to)
	meet := func(p *placement) {
		if p.box.Overlaps(span) {
			nearest = min(nearest, p.model.hit(p.local(from), p.local(to)))
		}
	}
	for tile := range span.Tiles(mapID) {
		switch here := s.sceneOf(tile); {
		case here == nil:
		case solids == Everything:
			for i := range here.tree.Along(from, to) {
				meet(&here.placements[i])
			}
		default:
			for _, p := range here.buildings {
				meet(p)
			}
		}
	}
	return from.Toward(to, min(nearest, 1)), nearest != miss
}

// RoomID is what WMOAreaTable.dbc knows a room by.
type RoomID struct{ Root, NameSet, Group uint32 }

// Room is the part of a building that a point is in, which may be a yard or a roof.
type Room struct {
	ID      RoomID
	Indoors bool
	Floor   float32
	Liquid  grid.LiquidKind // zero if there is none over or under the point
	Surface float32         // of the liquid
}

// RoomAt returns, of the rooms whose bounds hold a point, the one with the nearest floor under it.
func (s *Scenery) RoomAt(mapID uint32, at geom.Vec) (room Room, found bool) {
	const outdoors = 0x8000
	here := s.sceneOf(geom.TileAt(mapID, at))
	if here == nil {
		return room, false
	}
	for _, p := range here.buildings {
		if !p.box.Contains(at) {
			continue
		}
		drop := at.Z - p.box.Min.Z + 1
		from, to := p.local(at), p.local(at.Raise(-drop))
		for i := range p.model.tree.Near(geom.Around(from)) {
			g := p.model.groups[i]
			if !g.box.Contains(from) {
				continue
			}
			fraction := g.hit(from, to)
			if floor := at.Z - fraction*drop; fraction != miss && (!found || floor > room.Floor) {
				room, found = Room{ID: RoomID{p.model.root, uint32(p.nameSet), g.id}, Indoors: g.flags&outdoors == 0, Floor: floor}, true
				if g.pool != nil {
					kind, level := g.pool.at(from)
					room.Liquid, room.Surface = kind, at.Z+(level-from.Z)*p.scale
				}
			}
		}
	}
	return room, found
}
