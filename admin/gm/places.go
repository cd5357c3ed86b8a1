package gm

import (
	"context"
	"fmt"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
)

func (g *GM) placeCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "tele add", Level: account.Developer, Effect: command.ChangesWorld, Takes: command.TargetAny, NeedsTarget: true, OnSelf: true,
		Summary: "Names the place where you stand, for `tele`.", Example: "on Bob tele add Lookout"}, g.teleAdd)
	command.Add(r, command.Spec{Path: "tele del", Level: account.Developer, Effect: command.ChangesWorld,
		Summary: "Forgets a named place.", Example: "tele del Lookout"}, g.teleDel)
}

// PlaceChanged is the result of `tele add` and `tele del`.
type PlaceChanged struct {
	content.Teleport
	Deleted bool `json:"deleted"`
}

// Text implements command.Result.
func (p PlaceChanged) Text() string {
	verb := map[bool]string{false: "Added", true: "Deleted"}[p.Deleted]
	return fmt.Sprintf("%s place %d, %s, at %s.", verb, p.ID, p.Name, coordinates(p.Location))
}

type placeName struct {
	Name command.Rest `help:"the place's whole name"`
}

func (g *GM) teleAdd(ctx context.Context, call command.Call, p placeName) (PlaceChanged, error) {
	at, _, err := g.whereIs(ctx, call.Target)
	if err != nil {
		return PlaceChanged{}, err
	}
	place, err := g.Editor.AddPlace(ctx, string(p.Name), at)
	return PlaceChanged{Teleport: *place}, refused(err)
}

func (g *GM) teleDel(ctx context.Context, _ command.Call, p placeName) (PlaceChanged, error) {
	place, err := g.Editor.DeletePlace(ctx, string(p.Name))
	return PlaceChanged{valueOr(place, content.Teleport{}), true}, refused(err)
}
