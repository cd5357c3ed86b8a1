package edit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// What a new creature's row gets, as in VMaNGOS.
const newRespawn, newRange, whole = 25, 5, 100

// AddCreature makes a new spawn, which stands still.
func (e *Editor) AddCreature(ctx context.Context, entry uint32, at content.Location) (content.SpawnID, error) {
	s := &content.CreatureSpawn{
		Spawn: newSpawn(at), Entry: entry, RespawnMin: newRespawn, RespawnMax: newRespawn, Range: newRange, HealthPercent: whole, ManaPercent: whole,
	}
	err := e.alone(ctx, func(catalog *content.Catalog) (err error) {
		if err := checkCreature(catalog, s); err != nil {
			return err
		}
		if s.GUID, err = e.nextNumber(ctx, creatureRows.all(), lastGUID); err != nil {
			return err
		}
		return e.commitSpawn(ctx, catalog.WithCreatureSpawn(s.GUID, s), s.ID(), at.Map, func(tx *store.Tx) error {
			return insert(ctx, tx, "creature", creatureRow(s).with(row{"guid": s.GUID}))
		})
	})
	return s.ID(), err
}

// CreatureChange alters a copy of a spawn, whose Addon is never nil. It may refuse.
type CreatureChange func(*content.CreatureSpawn) error

// ChangeCreature changes a spawn, and its creature with it.
func (e *Editor) ChangeCreature(ctx context.Context, guid uint32, change CreatureChange) error {
	return e.changeCreature(ctx, guid, change, false)
}

// ChangeCreatureOffPath is ChangeCreature that also erases the spawn's own waypoints.
func (e *Editor) ChangeCreatureOffPath(ctx context.Context, guid uint32, change CreatureChange) error {
	return e.changeCreature(ctx, guid, change, true)
}

func (e *Editor) changeCreature(ctx context.Context, guid uint32, change CreatureChange, erasePath bool) error {
	return e.alone(ctx, func(catalog *content.Catalog) error {
		old := catalog.CreatureSpawns[guid]
		if old == nil {
			return noSpawn(content.SpawnID{GUID: guid})
		}
		s := new(*old)
		s.Addon = spawn.Addon(old)
		if err := change(s); err != nil {
			return err
		}
		if err := cmp.Or(checkCreature(catalog, s), staysOnMap(&old.Spawn, &s.Spawn)); err != nil {
			return err
		}
		addon := addonRow(s.Addon).since(addonRow(spawn.Addon(old)))
		if len(addon) == 0 {
			s.Addon = old.Addon
		}
		next := catalog.WithCreatureSpawn(guid, s)
		if erasePath {
			next = next.WithPatrol(content.Route{Owner: guid}, nil)
		}
		return e.commitSpawn(ctx, next, s.ID(), s.Map, func(tx *store.Tx) (err error) {
			if erasePath {
				_, err = erase(ctx, tx, "creature_movement", row{"id": guid})
			}
			if columns, values := addon.split(); err == nil && len(addon) > 0 {
				err = tx.Upsert(ctx, "creature_addon", []string{"guid", "patch"}, columns, append([]any{guid, s.Addon.Patch}, values...)...)
			}
			if err != nil {
				return err
			}
			return update(ctx, tx, "creature", row{"guid": guid}, creatureRow(s).since(creatureRow(old)))
		})
	})
}

// AddEntry gives a spawn one more template to pick from.
func AddEntry(s *content.CreatureSpawn, entry uint32) error {
	entries, slots := s.Entries(), []*uint32{&s.Entry, &s.Entry2, &s.Entry3, &s.Entry4, &s.Entry5}
	switch {
	case slices.Contains(entries, entry):
		return refuse(Exists, "Creature %d has entry %d already.", s.GUID, entry)
	case len(entries) == len(slots):
		return refuse(Invalid, "Creature %d has %d entries, which is the most.", s.GUID, len(slots))
	}
	for i, entry := range slices.Sorted(slices.Values(append(entries, entry))) {
		*slots[i] = entry
	}
	for _, unused := range slots[len(entries)+1:] {
		*unused = 0
	}
	return nil
}

// CreatureTemplate returns a kind of creature.
func CreatureTemplate(catalog *content.Catalog, entry uint32) (*content.Creature, error) {
	if t := catalog.CreatureTemplates[entry]; t != nil {
		return t, nil
	}
	return nil, refuse(Missing, "No kind of creature has the entry %d. Search with: lookup creature PART", entry)
}

func checkCreature(catalog *content.Catalog, s *content.CreatureSpawn) error {
	for _, entry := range append(s.Entries(), s.Entry) {
		if _, err := CreatureTemplate(catalog, entry); err != nil {
			return err
		}
	}
	return checkPlace(catalog, s.Location)
}

func creatureRow(s *content.CreatureSpawn) row {
	return spawnRow(&s.Spawn).with(row{
		"id": s.Entry, "id2": s.Entry2, "id3": s.Entry3, "id4": s.Entry4, "id5": s.Entry5,
		"spawntimesecsmin": s.RespawnMin, "spawntimesecsmax": s.RespawnMax, "movement_type": uint8(s.Roaming), "wander_distance": s.Range,
	})
}

func addonRow(a *content.CreatureAddon) row {
	return row{
		"display_id": a.Display, "stand_state": a.StandState, "sheath_state": a.Sheath, "emote_state": a.Emote,
		"auras": strings.Trim(fmt.Sprint([]uint32(a.Auras)), "[]"),
	}
}

// Relocate gives a creature a new home until it is replaced, and puts it there.
func Relocate(tx *world.Tx, c *world.Creature, to content.Position) {
	ai.Place(tx, c, to)
	Vary(tx, c, func(s *content.CreatureSpawn) { s.Position = to })
}

// Vary changes a creature's own copy of its spawn, which lasts until the creature is replaced.
func Vary(tx *world.Tx, c *world.Creature, change func(*content.CreatureSpawn)) {
	c.Spawn = new(*c.Spawn)
	change(c.Spawn)
	ai.Restart(tx, c)
}
