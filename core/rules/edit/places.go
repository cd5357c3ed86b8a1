package edit

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/store"
)

// The limits of game_tele's columns.
const longestName, lastPlace = 100, 1<<24 - 1

// AddPlace gives a location a name, which no other has in any case.
func (e *Editor) AddPlace(ctx context.Context, name string, at content.Location) (*content.Teleport, error) {
	place := &content.Teleport{Name: name, Location: at}
	if _, notNumber := strconv.Atoi(name); notNumber == nil || strings.TrimSpace(name) == "" || utf8.RuneCountInString(name) > longestName || strings.ContainsFunc(name, unicode.IsControl) {
		return place, refuse(Invalid, "A place's name has 1 to %d characters, none of them a control character, and is not a number.", longestName)
	}
	return place, e.alone(ctx, func(catalog *content.Catalog) (err error) {
		if placeNamed(catalog, name) >= 0 {
			return refuse(Exists, "A place is named %s already.", name)
		}
		if err := checkPlace(catalog, at); err != nil {
			return err
		}
		if place.ID, err = e.nextNumber(ctx, []column{{"game_tele", "id"}}, lastPlace); err != nil {
			return err
		}
		return e.commit(ctx, catalog.WithTeleports(append(slices.Clip(catalog.Teleports), place)), func(tx *store.Tx) error {
			return insert(ctx, tx, "game_tele", positionRow(at.Position).with(row{"id": place.ID, "map": at.Map, "name": name}))
		})
	})
}

// DeletePlace removes the place that has the whole of a name.
func (e *Editor) DeletePlace(ctx context.Context, name string) (place *content.Teleport, err error) {
	err = e.alone(ctx, func(catalog *content.Catalog) error {
		at := placeNamed(catalog, name)
		if at < 0 {
			return refuse(Missing, "No place has the whole name %.100q. Search with: lookup tele PART", name)
		}
		place = catalog.Teleports[at]
		return e.commit(ctx, catalog.WithTeleports(slices.Delete(slices.Clone(catalog.Teleports), at, at+1)), func(tx *store.Tx) error {
			_, err := erase(ctx, tx, "game_tele", row{"id": place.ID})
			return err
		})
	})
	return place, err
}

func placeNamed(catalog *content.Catalog, name string) int {
	return slices.IndexFunc(catalog.Teleports, func(t *content.Teleport) bool { return strings.EqualFold(t.Name, name) })
}

// LinkGraveyard has a graveyard serve a zone, for one side or, if that is zero, for both.
func (e *Editor) LinkGraveyard(ctx context.Context, id, zone uint32, team content.Team) (link content.GraveyardLink, err error) {
	err = e.alone(ctx, func(catalog *content.Catalog) error {
		at, known := catalog.SafePlaces[id]
		if !known {
			return refuse(Missing, "WorldSafeLocs.dbc has no graveyard %d.", id)
		}
		link = content.GraveyardLink{Location: at, ID: id, Serves: zone, Team: team}
		next, added := catalog.WithGraveyard(link)
		if !added {
			return refuse(Exists, "Graveyard %d serves zone %d already.", id, zone)
		}
		return e.commit(ctx, next, func(tx *store.Tx) error {
			return insert(ctx, tx, "game_graveyard_zone", row{"id": id, "ghost_zone": zone, "faction": map[content.Team]int{content.Alliance: 469, content.Horde: 67}[team]})
		})
	})
	return link, err
}
