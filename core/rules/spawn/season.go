package spawn

import (
	"cmp"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/rules/calendar"
	"github.com/castellan-server/castellan/core/world"
)

// Costumed is emitted when a creature in the map has put on or taken off what a game event gives it.
type Costumed struct {
	Tx       *world.Tx
	Creature *world.Creature
	Costume  *content.Costume
	On       bool
}

// inSeason reports whether the game events that are on let a spawn be there.
func inSeason(tx *world.Tx, s *content.Spawn) bool {
	needs, has := false, false
	for _, e := range s.Events {
		if e < 0 && calendar.Active(tx, uint16(-e)) {
			return false
		} else if e > 0 {
			needs, has = true, has || calendar.Active(tx, uint16(e))
		}
	}
	return has || !needs
}

// costumeOf returns what the game events that are on change about a creature. If nothing, it is all zero.
func costumeOf(tx *world.Tx, s *content.CreatureSpawn) *content.Costume {
	costumes := tx.Content().Costumes[s.GUID]
	if at := slices.IndexFunc(costumes, func(c *content.Costume) bool { return calendar.Active(tx, c.Event) }); at >= 0 {
		return costumes[at]
	}
	return new(content.Costume)
}

func followCalendar(e calendar.Changed) {
	tx, catalog := e.Tx, e.Tx.Content()
	filled := make(map[*content.Pool]bool)
	for _, id := range catalog.EventSpawns[e.Event] {
		if s := catalog.SpawnOf(id); s == nil || s.Map != tx.MapID() {
			continue
		}
		if c := find(tx, id).AsCreature(); c != nil {
			changeCostume(tx, c, e)
		}
		if top := topPoolOf(tx, id); top == nil {
			Settle(tx, id)
		} else if !filled[top] {
			filled[top] = true
			FillPool(tx, top)
		}
	}
}

func changeCostume(tx *world.Tx, c *world.Creature, e calendar.Changed) {
	for _, changed := range tx.Content().Costumes[c.Spawn.GUID] {
		if changed.Event != e.Event {
			continue
		}
		if template := tx.Content().CreatureTemplates[cmp.Or(costumeOf(tx, c.Spawn).Entry, c.Spawn.Entry)]; changed.Entry != 0 && template != nil {
			SetEntry(tx, c, template)
		} else {
			if changed.Display != 0 {
				chooseLook(tx, c)
			}
			chooseWeapons(tx, c)
		}
		event.Emit(tx.Bus(), Costumed{tx, c, changed, e.Active})
	}
}
