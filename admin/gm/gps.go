package gm

import (
	"context"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/zone"
	"github.com/castellan-server/castellan/core/terrain"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) gpsCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "gps", Level: account.Moderator, Effect: command.Reads,
		Takes: command.TargetAny, NeedsTarget: true,
		Summary: "Shows where the target is, and the ground there.", Example: "on Bob gps"}, g.gps)
}

// Bearings is the result of `gps`.
type Bearings struct {
	content.Location
	MapName  string `json:"map_name"`
	Zone     uint32 `json:"zone"`
	ZoneName string `json:"zone_name"`
	Area     uint32 `json:"area"`
	AreaName string `json:"area_name"`
	Indoors  bool   `json:"indoors"`
	// GroundZ is the highest surface there, and FloorZ the one underfoot. They are absent without terrain.
	GroundZ *float32 `json:"ground_z,omitzero"`
	FloorZ  *float32 `json:"floor_z,omitzero"`
	LiquidZ *float32 `json:"liquid_z,omitzero"`
	HasMap  bool     `json:"has_map"`
	HasVMap bool     `json:"has_vmap"`
}

// Text implements command.Result. Add-ons read its labels.
func (b Bearings) Text() string {
	const noHeight = -200000 // what those add-ons know as none
	digit := map[bool]int{true: 1}
	var text lines
	switch {
	case !b.HasVMap:
		text.add("no VMAP available for area info")
	case b.Indoors:
		text.add("You are INdoor")
	default:
		text.add("You are OUTdoor")
	}
	text.add("Map: %d (%s) Zone: %d (%s) Area: %d (%s)", b.Map, b.MapName, b.Zone, b.ZoneName, b.Area, b.AreaName)
	text.add("X: %f Y: %f Z: %f Orientation: %f", b.X, b.Y, b.Z, b.O)
	text.add("GroundZ: %f FloorZ: %f Have height data (Map: %d VMap: %d)",
		valueOr(b.GroundZ, noHeight), valueOr(b.FloorZ, noHeight), digit[b.HasMap], digit[b.HasVMap])
	if b.LiquidZ != nil {
		text.add("Liquid level: %f", *b.LiquidZ)
	}
	return text.String()
}

func (g *GM) gps(ctx context.Context, call command.Call, _ struct{}) (Bearings, error) {
	const unknown, sky = "<unknown>", 1500
	at, believedZone, err := g.whereIs(ctx, call.Target)
	if err != nil {
		return Bearings{}, err
	}
	catalog := g.World.Content()
	files := g.Terrain.Coverage(at.Map, at.Point())
	b := Bearings{Location: at, MapName: unknown, ZoneName: unknown, AreaName: unknown, Zone: believedZone,
		Indoors: g.Terrain.Indoors(at.Map, at.Point()), HasMap: files.Ground, HasVMap: files.Scenery}
	if m := catalog.Maps[at.Map]; m != nil {
		b.MapName = m.Name
	}
	if area := zone.Find(catalog, g.Terrain, at); area != nil {
		b.Zone, b.Area, b.AreaName = area.Zone(), area.ID, area.Name
	}
	if z := catalog.Areas[b.Zone]; z != nil {
		b.ZoneName = z.Name
	}
	if z, ok := g.Terrain.Floor(at.Map, terrain.Point{X: at.X, Y: at.Y, Z: max(at.Z, sky)}); ok {
		b.GroundZ = &z
	}
	if z, ok := g.Terrain.Floor(at.Map, at.Point()); ok {
		b.FloorZ = &z
	}
	if liquid, ok := g.Terrain.Liquid(at.Map, at.Point()); ok {
		b.LiquidZ = &liquid.Surface
	}
	return b, nil
}

// whereIs returns a target's location and, for a character, the zone that it is known to be in.
func (g *GM) whereIs(ctx context.Context, t command.Target) (at content.Location, zoneID uint32, err error) {
	switch t.Kind {
	case command.TargetCharacter:
		err = g.Characters.Inspect(ctx, t.Character.GUID, func(_ *world.Tx, p *world.Player) error {
			at, zoneID = p.Location(), p.Zone
			return nil
		})
		return at, zoneID, err
	case command.TargetCreature, command.TargetObject:
		found, err := g.locate(ctx, command.Call{}, spawnID(t))
		return found.At, 0, err
	default:
		at = content.Location{Map: t.Map, Position: content.Position{X: t.X, Y: t.Y, Z: t.Z}}
		return at, 0, g.checkPlace(at)
	}
}

func (g *GM) checkPlace(at content.Location) error {
	if err := move.CheckDestination(g.World.Content(), at); err != nil {
		return command.Fail(command.BadArgument, "There is no such place: %v.", err)
	}
	return nil
}
