package gm

import (
	"cmp"
	"context"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/content"
)

func (g *GM) goPlaceCommands(r *command.Registry) {
	command.Add(r, goSpec("go", "Teleports you to a point, or to what a chat link names.", " -8949.95 -132.49 83.53 0"), g.goAnywhere)
	command.Add(r, goSpec("go creature", "Teleports you to a creature, or to the nearest of a kind.", " id 197"), func(ctx context.Context, call command.Call, p goSpawn) (Teleported, error) {
		return g.goToSpawn(ctx, call, false, string(p.Which))
	})
	command.Add(r, goSpec("go object", "Teleports you to a game object, or to the nearest of a kind.", " Mailbox"), func(ctx context.Context, call command.Call, p goSpawn) (Teleported, error) {
		return g.goToSpawn(ctx, call, true, string(p.Which))
	})
	command.Add(r, goSpec("go graveyard", "Teleports you to a graveyard.", " 105"), g.goGraveyard)
	command.Add(r, goSpec("go taxinode", "Teleports you to a flight point.", " 2"), g.goTaxiNode)
	command.Add(r, goSpec("go trigger", "Teleports you into an area trigger, or to where it leads.", " 78 target"), g.goTrigger)
}

// linkPattern finds the kind and the key of a chat link.
var linkPattern = regexp.MustCompile(`^(?:\|c[[:xdigit:]]{8})?\|H(\w+):([^|:]*)`)

func parseNumber(text string) (uint32, bool) {
	n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 32)
	return uint32(n), err == nil
}

type goAnywhere struct {
	Where command.Rest `help:"X Y Z and perhaps MAP, or a link to a place, flight point, player, creature, game object or area trigger" arg:"exact"`
}

func (g *GM) goAnywhere(ctx context.Context, call command.Call, p goAnywhere) (Teleported, error) {
	link := linkPattern.FindStringSubmatch(string(p.Where))
	if link == nil {
		point, ok := parsePoint(strings.Fields(string(p.Where)))
		if !ok {
			return Teleported{}, command.Fail(command.BadArgument, "%.64q is not X Y Z, nor a link. For other ways to go, see: help go", p.Where)
		}
		return g.goXYZ(ctx, call, point)
	}
	switch id, _ := parseNumber(link[2]); link[1] {
	case "tele":
		return g.tele(ctx, call, tele{link[2]})
	case "taxinode":
		return g.goTaxiNode(ctx, call, goTaxiNode{id})
	case "areatrigger":
		return g.goTrigger(ctx, call, goTrigger{ID: id})
	case "areatrigger_target":
		return g.goTrigger(ctx, call, goTrigger{id, "target"})
	case "creature", "creature_entry", "gameobject", "gameobject_entry":
		return g.goToSpawn(ctx, call, strings.HasPrefix(link[1], "gameobject"), string(p.Where))
	case "player":
		return g.goTo(ctx, call, func(content.Location) (Spawned, error) { return g.findPlayer(ctx, call, link[2]) })
	}
	return Teleported{}, command.Fail(command.BadArgument, "A link to %s names no place.", link[1])
}

func parsePoint(words []string) (p goXYZ, ok bool) {
	if ok = len(words) == 3; len(words) == 4 {
		p.Map = new(uint32)
		*p.Map, ok = parseNumber(words[3])
	}
	for i, coordinate := range []*float32{&p.X, &p.Y, &p.Z} {
		if ok {
			n, err := strconv.ParseFloat(words[i], 32)
			*coordinate, ok = float32(n), err == nil
		}
	}
	return p, ok
}

func (g *GM) findPlayer(ctx context.Context, call command.Call, name string) (Spawned, error) {
	who, found, err := Game{g.World, g.Characters}.FindCharacter(ctx, name)
	if err == nil && !found {
		err = command.PlayerNotFound(name)
	}
	if err == nil {
		err = call.OutranksOrIs(ctx, who.Account)
	}
	if err != nil {
		return Spawned{}, err
	}
	at, _, err := g.whereIs(ctx, command.Target{Kind: command.TargetCharacter, Character: who})
	return Spawned{Name: who.Name, At: at}, err
}

type goSpawn struct {
	Which command.Rest `help:"a guid, \"id\" and an entry, a part of a name, or a link" arg:"exact"`
}

func (g *GM) goToSpawn(ctx context.Context, call command.Call, object bool, which string) (Teleported, error) {
	text, byEntry := strings.CutPrefix(which, "id ")
	if link := linkPattern.FindStringSubmatch(strings.TrimSpace(text)); link != nil {
		text, byEntry = link[2], strings.HasSuffix(link[1], "_entry")
	}
	return g.goTo(ctx, call, func(from content.Location) (goal Spawned, err error) {
		guid, isNumber := parseNumber(text)
		if !isNumber || byEntry {
			if goal, err = nearestSpawn(g.World.Content(), object, from, text, true); err != nil {
				return goal, err
			}
			guid = goal.GUID
		}
		return g.locate(ctx, call, content.SpawnID{Object: object, GUID: guid})
	})
}

// nearestSpawn finds the nearest spawn of a kind, which is an entry or a part of a name. Other maps count as farthest.
func nearestSpawn(catalog *content.Catalog, object bool, from content.Location, kind string, otherMaps bool) (Spawned, error) {
	entry, byEntry := parseNumber(kind)
	part, best, least := strings.ToLower(kind), content.SpawnID{Object: object}, float32(math.Inf(1))
	consider := func(s *content.Spawn, id uint32, name string) {
		yards := from.Distance(s.Position)
		if s.Map != from.Map {
			yards = math.MaxFloat32
		}
		if (otherMaps || s.Map == from.Map) && cmp.Or(cmp.Compare(yards, least), cmp.Compare(s.GUID, best.GUID)) < 0 &&
			(byEntry && id == entry || !byEntry && strings.Contains(strings.ToLower(name), part)) {
			best.GUID, least = s.GUID, yards
		}
	}
	if object {
		for _, s := range catalog.ObjectSpawns {
			consider(&s.Spawn, s.Entry, catalog.ObjectTemplates[s.Entry].Name)
		}
	} else {
		for _, s := range catalog.CreatureSpawns {
			for _, id := range s.Entries() {
				consider(&s.Spawn, id, catalog.CreatureTemplates[id].Name)
			}
		}
	}
	if best.GUID == 0 {
		return Spawned{}, command.Fail(command.NotFound, "Found no %s that matches %.64q.", kindOf(best), kind)
	}
	return storedAs(catalog, best), nil
}

type goGraveyard struct {
	ID uint32 `help:"a row of WorldSafeLocs.dbc"`
}

func (g *GM) goGraveyard(ctx context.Context, call command.Call, p goGraveyard) (Teleported, error) {
	at, found := g.World.Content().SafePlaces[p.ID]
	if !found {
		return Teleported{}, command.Fail(command.NotFound, "DataDir has no graveyard %d.", p.ID)
	}
	return g.goTo(ctx, call, func(content.Location) (Spawned, error) { return numbered("graveyard", p.ID, at), nil })
}

type goTaxiNode struct {
	ID uint32 `help:"a row of taxi_nodes" link:"taxinode"`
}

func (g *GM) goTaxiNode(ctx context.Context, call command.Call, p goTaxiNode) (Teleported, error) {
	catalog := g.World.Content()
	point := catalog.FlightPoints[p.ID]
	if point == nil || point.Location().Position == (content.Position{}) {
		return Teleported{}, command.Fail(command.NotFound, "There is no flight point %d with a position. Search with: lookup taxinode PART", p.ID)
	}
	return g.goTo(ctx, call, func(content.Location) (Spawned, error) {
		return Spawned{Name: catalog.FlightPointNames[p.ID], At: point.Location()}, nil
	})
}

type goTrigger struct {
	ID  uint32 `help:"a row of areatrigger_template" link:"areatrigger,areatrigger_target"`
	End string `help:"target, for where it leads" enum:"target" arg:"optional"`
}

func (g *GM) goTrigger(ctx context.Context, call command.Call, p goTrigger) (Teleported, error) {
	return g.goTo(ctx, call, func(content.Location) (Spawned, error) {
		switch t, err := g.findTrigger(p.ID); {
		case err != nil:
			return Spawned{}, err
		case p.End == "":
			return numbered("area trigger", p.ID, triggerCentre(t)), nil
		case t.Portal == nil:
			return Spawned{}, command.Fail(command.NotFound, "Area trigger %d leads nowhere.", p.ID)
		default:
			return numbered("the far side of area trigger", p.ID, t.Portal.Destination()), nil
		}
	})
}
