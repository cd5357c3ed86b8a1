package e2e

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// tryEverySummons has a player cast each spell that brings a creature. A panic would be an error in the log.
func tryEverySummons(realm *realmtest.Realm) {
	m, catalog := newMaster(realm, "Quillo", content.Human, content.Warlock, 60), realm.World.Content()
	defer m.Quit()
	m.GoTo(at(13, 0, 0, 0))
	m.Stage(func(_ *world.Tx, p *world.Player) { p.Cheats = p.Cheats.With(world.CheatGod, true) })
	kinds := []content.EffectKind{
		content.EffectSummon, content.EffectSummonWild, content.EffectSummonGuardian, content.EffectSummonPet, content.EffectSummonPossessed, content.EffectSummonTotem,
		content.EffectTotemSlot1, content.EffectTotemSlot1 + 1, content.EffectTotemSlot1 + 2, content.EffectTotemSlot1 + 3, content.EffectSummonCritter, content.EffectSummonDemon,
	}
	var tried, brought int
	for _, id := range slices.Sorted(maps.Keys(catalog.Spells)) {
		s := catalog.Spells[id]
		if e := s.Effects[0]; !slices.Contains(kinds, e.Kind) || catalog.CreatureTemplates[uint32(e.Misc)] == nil || len(s.Listed) > 0 || s.Effects[1].Kind != 0 {
			continue
		}
		m.Stage(func(tx *world.Tx, p *world.Player) {
			if p.SetHealth(math.MaxUint32); realm.Spells.Trigger(tx, &p.Unit, &p.Unit, id) == packet.CastOK {
				tried++
			}
		})
		realm.Clock.Advance(time.Second / 4)
		brought += min(m.clear(), 1)
	}
	m.expect(fmt.Sprintf("%d summons, of which %d brought something, are over 700 and all", tried, brought), tried > 700 && brought == tried)
}

// clear removes the summons around the player, and returns how many there were.
func (m master) clear() (count int) {
	m.Stage(func(tx *world.Tx, p *world.Player) {
		for _, o := range slices.Collect(tx.ObjectsNear(p.Position(), 200)) {
			if c := o.AsCreature(); c != nil && c.Spawn.Summoned {
				spawn.Despawn(tx, c, 0)
				count++
			}
		}
	})
	m.Drain()
	return count
}

// tryEveryList has the creatures that have a list fight each other for a while, a few dozen at a time.
func tryEveryList(realm *realmtest.Realm) {
	catalog, casters := realm.World.Content(), make(map[packet.GUID]bool)
	event.On(realm.Bus, func(e spell.Completed) { casters[e.Caster.GUID] = true })
	entries := slices.DeleteFunc(slices.Sorted(maps.Keys(catalog.CreatureTemplates)), func(entry uint32) bool {
		return len(catalog.SpellLists[catalog.CreatureTemplates[entry].SpellList]) == 0
	})
	var all []packet.GUID
	arena := func(job func(*world.Tx)) {
		realm.Must(realm.World.Map(13).Call(func(tx *world.Tx) error { job(tx); return nil }))
	}
	for batch := range slices.Chunk(entries, 50) {
		arena(func(tx *world.Tx) {
			for i, entry := range batch {
				spot := content.Position{X: 200 * float32(i+1)}
				c, dummy := spawn.Summon(tx, catalog.CreatureTemplates[entry], spot, spawn.Terms{}), spawn.Summon(tx, catalog.CreatureTemplates[mottledBoar], spot.Ahead(0, 3), spawn.Terms{})
				dummy.SetUint(field.UnitMaxHealth, 1e6)
				dummy.SetHealth(1e6)
				dummy.Orders.NoMelee, all = true, append(all, c.GUID)
				combat.Engage(tx, &dummy.Unit, &c.Unit, 0)
			}
		})
		for range 15 {
			realm.Clock.Advance(time.Second)
		}
		arena(func(tx *world.Tx) {
			for i := range batch {
				for _, o := range slices.Collect(tx.ObjectsNear(content.Position{X: 200 * float32(i+1)}, 100)) {
					if c := o.AsCreature(); c != nil {
						spawn.Despawn(tx, c, 0)
					}
				}
			}
		})
	}
	cast := len(slices.DeleteFunc(all, func(guid packet.GUID) bool { return !casters[guid] }))
	if realm.T.Logf("%d of %d creatures cast", cast, len(entries)); cast*100 < len(entries)*80 {
		realm.T.Error("that is too few")
	}
}

func TestStoredPetOpensOnBothEngines(t *testing.T) {
	onBothEngines(t, func(t *testing.T, realm *realmtest.Realm) {
		m := master{realm.Player("Hilda", realmtest.As(content.Dwarf, content.Hunter))}
		m.Quit()
		entry := slices.Min(slices.Collect(maps.Keys(realm.World.Content().CreatureTemplates)))
		realm.Exec(store.Characters, `INSERT INTO character_pet (id, entry, owner_guid, pet_type, level, react_state, loyalty, loyalty_points, name,
			current_health, current_happiness, action_bar_data, teach_spell_data) VALUES (7, ?, ?, 1, 1, 2, 3, 8000, 'Rex', 5, 700000, '7 2 broken', '1 2 ')`, entry, m.GUID.Low())
		realm.Exec(store.Characters, `INSERT INTO pet_spell (guid, spell, active) VALUES (7, 60000, 193)`)
		realm.Restart()

		m = master{realm.Player("Hilda")}
		m.Do()
		expectValue(t, "health and happiness", [2]uint32{health(m.pet()), m.pet().Uint32(petHappiness)}, [2]uint32{5, 700000})
		expectValue(t, "stance", m.bar().Stance, packet.PetAggressive)
		expectValue(t, "the first button of a damaged bar", m.bar().Buttons[0], packet.PetCommand+packet.PetAttack)
		m.Do(&packet.PetRename{Pet: m.pet().GUID, Name: "Züri"})
		m.Quit()
		for column, want := range map[string]string{
			"name": "Züri", "teach_spell_data": "1 2 ",
		} {
			expectValue(t, column, realmtest.Stored[string](realm, store.Characters, "SELECT "+column+" FROM character_pet WHERE id = 7"), want)
		}
		expectValue(t, "rows of a spell that the world lacks", realmtest.Stored[int](realm, store.Characters, "SELECT COUNT(*) FROM pet_spell"), 1)
	})
}

func TestScriptTargetsInBothNumberings(t *testing.T) {
	realm := realmtest.Start(t)
	known := slices.Min(slices.Collect(maps.Keys(realm.World.Content().Spells)))
	realm.Exec(store.World, `INSERT INTO creature_spells (entry, spellId_1, castTarget_1, spellId_2, castTarget_2) VALUES (1, ?, 5, ?, 7)`, known, known)
	for _, want := range []content.ScriptTarget{content.TargetMaster, content.TargetFarthestFoe} {
		realm.Run("reload creature_spells")
		list := realm.World.Content().SpellLists[1]
		expectValue(t, "targets", [2]content.ScriptTarget{list[0].Target, list[1].Target}, [2]content.ScriptTarget{content.TargetRandomLesserFoe, want})
		realm.Exec(store.World, `CREATE TABLE IF NOT EXISTS areatrigger_scripts AS SELECT * FROM generic_scripts`)
	}
}
