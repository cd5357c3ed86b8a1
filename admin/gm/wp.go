package gm

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/edit"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) wpCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "wp show", Level: account.TicketMaster, Effect: command.ChangesServer, Takes: command.TargetCreature,
		Summary: "Lists a creature's waypoints, and marks them in the world for GMs.", Example: "wp show on 79970"}, g.wpShow)
	command.Add(r, placedSpec("wp add", account.Developer, command.ChangesWorld,
		"Stores a waypoint where you stand: at the end of a creature's path, or after the selected marker.", " 79970"), g.wpAdd)
	command.Add(r, command.Spec{Path: "wp modify", Level: account.Developer, Effect: command.ChangesWorld, Takes: command.TargetAny, OnSelf: true,
		Summary: "Changes, moves or deletes a waypoint.", Example: "wp modify waittime 79970 1 5000"}, g.wpModify)
}

// Waypoint describes a stop of a patrol.
type Waypoint struct {
	Point uint32 `json:"point"`
	content.Position
	Wait   uint32 `json:"wait_ms"`
	Script uint32 `json:"script"`
}

// Waypoints is the result of the wp commands.
type Waypoints struct {
	edit.Patrol
	Outcome   string     `json:"outcome"`
	Waypoints []Waypoint `json:"waypoints"`
	changes   []command.Change
}

func (w Waypoint) String() string {
	return fmt.Sprintf("Point %d: %.2f %.2f %.2f, facing %.2f, wait %d ms, script %d", w.Point, w.X, w.Y, w.Z, w.O, w.Wait, w.Script)
}

// Text implements command.Result.
func (w Waypoints) Text() string {
	text := lines{w.Outcome}
	for _, point := range w.Waypoints {
		text.add("%s", point)
	}
	return text.String()
}

// Changes implements command.Changer.
func (w Waypoints) Changes() []command.Change { return w.changes }

func describeWaypoint(w content.Waypoint) Waypoint {
	return Waypoint{w.Number, w.Position, w.Wait, w.Script}
}

func waypointsOf(p edit.Patrol, outcome string, points ...content.Waypoint) Waypoints {
	result := Waypoints{Patrol: p, Outcome: outcome, Waypoints: []Waypoint{}}
	for _, w := range points {
		result.Waypoints = append(result.Waypoints, describeWaypoint(w))
	}
	return result
}

type pathChoice struct {
	creatureGUID
	Path   uint8 `help:"always 0" default:"0" range:"0,0"`
	Source uint8 `help:"1 for the creature's own path, 2 for that of its kind, 0 for the one that it has" default:"0" range:"0,2"`
}

// patrol returns the path that a command is about and, if it was chosen by a marker, that one's point.
func (g *GM) patrol(ctx context.Context, call command.Call, p pathChoice) (patrol edit.Patrol, point *uint32, err error) {
	const ofKind = 2
	id, err := g.chosen(call, command.TargetCreature, p.Creature)
	if err != nil {
		return patrol, nil, err
	}
	var shared *bool
	if p.Source != 0 {
		shared = new(p.Source == ofKind)
	}
	err = g.inMapOf(ctx, call, id, func(tx *world.Tx, o *world.Object) (err error) {
		if marker, isMarker := edit.MarkerOf(tx, o.AsCreature()); isMarker {
			patrol, point = marker.Patrol, &marker.Point
		} else {
			patrol, err = edit.PatrolOf(tx.Content(), id.GUID, shared)
		}
		return err
	})
	return patrol, point, refused(err)
}

type wpShow struct {
	What string `help:"on marks every point, first and last one, off none; info only lists them, or the selected marker's" enum:"on,off,first,last,info"`
	pathChoice
	Limit int `help:"most to list" default:"100" range:"1,10000" arg:"named"`
}

func (g *GM) wpShow(ctx context.Context, call command.Call, p wpShow) (result Waypoints, err error) {
	patrol, selected, err := g.patrol(ctx, call, p.pathChoice)
	if err != nil {
		return result, err
	}
	err = g.inMapOf(ctx, call, content.SpawnID{GUID: patrol.Creature}, func(tx *world.Tx, _ *world.Object) error {
		points := tx.Content().Patrol(patrol.Route)
		text := fmt.Sprintf("Points in %s: %d.", patrol, len(points))
		switch {
		case p.What == "off":
			result = waypointsOf(patrol, fmt.Sprintf("Markers removed: %d.", edit.Unmark(tx, patrol.Creature)))
			return nil
		case len(points) == 0:
			return command.Fail(command.NotFound, "There are no points in %s.", patrol)
		case p.What == "first":
			points = points[:1]
		case p.What == "last":
			points = points[len(points)-1:]
		case p.What == "info" && selected != nil:
			at, err := patrol.Point(points, *selected)
			if err != nil {
				return err
			}
			points = points[at : at+1]
		}
		if p.What != "info" && edit.Mark(tx, patrol, points) == 0 {
			text += fmt.Sprintf(" None is marked, since creature_template has no entry %d.", edit.MarkerEntry)
		}
		result = waypointsOf(patrol, text, points[:min(len(points), p.Limit)]...)
		return nil
	})
	return result, refused(err)
}

type wpAdd struct {
	pathChoice
	After *uint32 `help:"the point that it follows" arg:"named"`
}

func (g *GM) wpAdd(ctx context.Context, call command.Call, p wpAdd) (Waypoints, error) {
	id, at, err := g.creatureAndPlace(ctx, call, p.Creature)
	if err != nil {
		return Waypoints{}, err
	}
	p.Creature = &id.GUID
	patrol, selected, err := g.patrol(ctx, call, p.pathChoice)
	if err != nil {
		return Waypoints{}, err
	}
	w, err := g.Editor.AddWaypoint(ctx, patrol, cmp.Or(p.After, selected), at)
	text := fmt.Sprintf("Added to %s.", patrol)
	if s := g.World.Content().CreatureSpawns[patrol.Creature]; s != nil && s.Roaming < content.Patrols {
		text += " It will walk that after: npc spawn set movetype waypoint"
	}
	return waypointsOf(patrol, text, w), refused(err)
}

type wpModify struct {
	Change string `help:"what to do; move brings the point to where you stand" enum:"waittime,scriptid,orientation,move,del"`
	creatureGUID
	Point *uint32  `help:"the point's number, unless its marker is selected"`
	Value *float64 `help:"milliseconds, a script's id, or radians with 100 for no facing"`
}

// arranged moves the numbers that were given to the last of the parameters, since on a line it is the first that are left out.
func (p wpModify) arranged() (wpModify, error) {
	if takesValue := p.Change != "move" && p.Change != "del"; takesValue && p.Value == nil {
		if p.Point == nil {
			p.Creature, p.Point = nil, p.Creature
		}
		if p.Point == nil {
			return p, command.Fail(command.BadArgument, "`wp modify %s` needs a value.", p.Change)
		}
		p.Point, p.Value = nil, new(float64(*p.Point))
	} else if !takesValue && p.Value != nil {
		return p, command.Fail(command.BadArgument, "`wp modify %s` takes no value.", p.Change)
	}
	if p.Point == nil {
		p.Creature, p.Point = nil, p.Creature
	}
	if v := valueOr(p.Value, 0); p.Change != "orientation" && (v != math.Trunc(v) || v < 0 || v >= 1<<24) || math.Abs(v) > 100 && p.Change == "orientation" {
		return p, command.Fail(command.BadArgument, "A time or a script is a whole number from 0 to %d, and a facing is from -100 to 100.", 1<<24-1)
	}
	return p, nil
}

func (g *GM) wpModify(ctx context.Context, call command.Call, given wpModify) (Waypoints, error) {
	p, err := given.arranged()
	if err != nil {
		return Waypoints{}, err
	}
	patrol, selected, err := g.patrol(ctx, call, pathChoice{creatureGUID: p.creatureGUID})
	if p.Point = cmp.Or(p.Point, selected); err == nil && p.Point == nil {
		err = command.Fail(command.BadArgument, "Which point? Give its number, or select its marker after `wp show on`.")
	}
	if err != nil {
		return Waypoints{}, err
	}
	if p.Change == "del" {
		w, err := g.Editor.DeleteWaypoint(ctx, patrol, *p.Point)
		return waypointsOf(patrol, fmt.Sprintf("Deleted from %s.", patrol), w), refused(err)
	}
	var before, after content.Waypoint
	if p.Change == "move" {
		var to content.Location
		if to, err = g.standpoint(ctx, call, spawnID(call.Target)); err == nil {
			before, after, err = g.Editor.MoveWaypoint(ctx, patrol, *p.Point, to)
		}
	} else {
		before, after, err = g.Editor.ChangeWaypoint(ctx, patrol, *p.Point, p.apply)
	}
	result := waypointsOf(patrol, fmt.Sprintf("Changed in %s.", patrol), after)
	result.changes = changed("waypoint", describeWaypoint(before), describeWaypoint(after))
	return result, refused(err)
}

func (p wpModify) apply(w *content.Waypoint) {
	switch p.Change {
	case "waittime":
		w.Wait = uint32(*p.Value)
	case "scriptid":
		w.Script = uint32(*p.Value)
	default:
		w.O = float32(*p.Value)
	}
}
