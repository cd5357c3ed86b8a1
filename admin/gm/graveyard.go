package gm

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/zone"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) graveyardCommands(r *command.Registry) {
	command.Add(r, placedSpec("neargrave", account.TicketMaster, command.Reads, "Shows the graveyard that a ghost from where you stand goes to.", " alliance"), g.nearGrave)
	command.Add(r, placedSpec("linkgrave", account.Developer, command.ChangesWorld, "Has a graveyard serve the zone where you stand.", " 4 horde"), g.linkGrave)
	gocorpse := goSpec("gocorpse", "Teleports you to a character's corpse.", " Alice")
	command.Add(r, gocorpse, g.goCorpse)
}

// side is a team, or none for both.
type side content.Team

func (s *side) UnmarshalText(text []byte) error {
	switch {
	case abbreviates(string(text), "alliance"):
		*s = side(content.Alliance)
	case abbreviates(string(text), "horde"):
		*s = side(content.Horde)
	default:
		return errors.New("it must be alliance or horde")
	}
	return nil
}

func (s side) String() string {
	return cmp.Or(map[content.Team]string{content.Alliance: "the Alliance", content.Horde: "the Horde"}[content.Team(s)], "both sides")
}

type whichSide struct {
	Side side `help:"alliance or horde; both if left out" arg:"optional"`
}

// Graveyard is the result of `neargrave` and `linkgrave`.
type Graveyard struct {
	ID     uint32           `json:"id"`
	At     content.Location `json:"at"`
	Serves uint32           `json:"serves"` // an area or a zone
	Side   string           `json:"side"`
}

// Text implements command.Result.
func (y Graveyard) Text() string {
	return fmt.Sprintf("Graveyard %d, at %s, serves %s in area %d.", y.ID, coordinates(y.At), y.Side, y.Serves)
}

func describeGraveyard(link content.GraveyardLink) Graveyard {
	return Graveyard{link.ID, link.Location, link.Serves, side(link.Team).String()}
}

// areaOf returns where a target is, with its area if that is known, and its zone.
func (g *GM) areaOf(ctx context.Context, t command.Target) (at content.Location, areaID, zoneID uint32, err error) {
	if at, zoneID, err = g.whereIs(ctx, t); err != nil {
		return at, 0, 0, err
	}
	if area := zone.Find(g.World.Content(), g.Terrain, at); area != nil {
		areaID, zoneID = area.ID, area.Zone()
	} else if zoneID == 0 {
		err = command.Fail(command.NotFound, "The zone there is not known, since DataDir has no terrain for it.")
	}
	return at, areaID, zoneID, err
}

func (g *GM) nearGrave(ctx context.Context, call command.Call, p whichSide) (Graveyard, error) {
	at, area, zoneID, err := g.areaOf(ctx, call.Target)
	link, found := g.World.Content().NearestGraveyard(at, area, zoneID, content.Team(p.Side))
	if err == nil && !found {
		err = command.Fail(command.NotFound, "No graveyard serves %s in zone %d. Add one with: linkgrave GRAVEYARD", p.Side, zoneID)
	}
	return describeGraveyard(link), err
}

type linkGrave struct {
	Graveyard uint32 `help:"a row of WorldSafeLocs.dbc"`
	whichSide
}

func (g *GM) linkGrave(ctx context.Context, call command.Call, p linkGrave) (Graveyard, error) {
	_, _, zoneID, err := g.areaOf(ctx, call.Target)
	if err != nil {
		return Graveyard{}, err
	}
	link, err := g.Editor.LinkGraveyard(ctx, p.Graveyard, zoneID, content.Team(p.Side))
	return describeGraveyard(link), refused(err)
}

func (g *GM) goCorpse(ctx context.Context, call command.Call, p anyone) (Teleported, error) {
	var corpse spot
	err := g.Characters.Inspect(ctx, p.Character.GUID, func(_ *world.Tx, dead *world.Player) error {
		if dead.Remains == nil {
			return command.Fail(command.NotFound, "%s has left no corpse.", dead.Name)
		}
		corpse = spot{dead.Remains.Location, dead.Remains.Instance}
		return nil
	})
	if err = cmp.Or(err, call.OutranksOrIs(ctx, call.Target.Character.Account)); err != nil {
		return Teleported{}, err
	}
	return g.bring(ctx, call.Target.Character, corpse)
}
