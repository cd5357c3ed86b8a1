package pet

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// Parts returns what this package stores about a character.
func Parts() []save.Part {
	return []save.Part{
		&save.Table[petRow]{Name: "character_pet", Keys: 1, Load: loadPets, Rows: rowsOf(petRows)},
		&save.Table[spellRow]{Name: "pet_spell", Keys: 2, Rows: rowsOf(spellRows)},
		&save.Table[spell.AuraRow]{Name: "pet_aura", Keys: 4, Rows: rowsOf(auraRows)},
		&save.Table[cooldownRow]{Name: "pet_spell_cooldown", Keys: 2, Rows: rowsOf(cooldownRows)},
	}
}

// Open finds the last number that a pet was given. Call it before the first map starts.
// It looks at the spells too, since VMaNGOS leaves those of some deleted pets behind.
func (s *Service) Open(ctx context.Context, db *store.DB) error {
	last, err := store.Get[uint32](ctx, db, `SELECT MAX(n) FROM (SELECT MAX(id) AS n FROM character_pet UNION ALL SELECT MAX(guid) FROM pet_spell) numbers`)
	s.lastNumber.Store(last)
	return err
}

// OwnerOf returns the character that has a stored pet, or sql.ErrNoRows.
func OwnerOf(ctx context.Context, db store.Querier, number uint32) (uint32, error) {
	return store.Get[uint32](ctx, db, `SELECT owner_guid FROM character_pet WHERE id = ?`, number)
}

func rowsOf[R any](rows func(*world.Player, *world.Pet) []R) func(*world.Player) []R {
	return func(p *world.Player) (all []R) {
		for _, pet := range p.Retinue.Pets {
			all = append(all, rows(p, pet)...)
		}
		return all
	}
}

type petRow struct {
	Number         uint32 `db:"id"`
	Entry          uint32 `db:"entry"`
	Owner          uint32 `db:"owner_guid"`
	Display        uint32 `db:"display_id"`
	Spell          uint32 `db:"created_by_spell"`
	Tamed          bool   `db:"pet_type"`
	Level          uint8  `db:"level"`
	XP             uint32 `db:"xp"`
	Stance         uint8  `db:"react_state"`
	LoyaltyPoints  int32  `db:"loyalty_points"`
	Loyalty        uint8  `db:"loyalty"`
	TrainingPoints int32  `db:"training_points"`
	Name           string `db:"name"`
	Named          bool   `db:"renamed"`
	Slot           uint32 `db:"slot"`
	Health         uint32 `db:"current_health"`
	Mana           uint32 `db:"current_mana"`
	Happiness      uint32 `db:"current_happiness"`
	Noted          int64  `db:"save_time"`
	UntrainPrice   uint32 `db:"reset_talents_cost"`
	Untrained      int64  `db:"reset_talents_time"`
	Bar            string `db:"action_bar_data"` // each button's kind and action, with a space after each
}

type spellRow struct {
	Pet   uint32 `db:"guid"`
	Spell uint32 `db:"spell"`
	Kind  uint8  `db:"active"`
}

type cooldownRow struct {
	Pet   uint32 `db:"guid"`
	Spell uint32 `db:"spell"`
	Ends  int64  `db:"time"`
}

// kindShift is where a button's kind is.
const kindShift = 24

// petRows comes first among the parts, so it brings the pet up to date for the others.
func petRows(p *world.Player, pet *world.Pet) []petRow {
	note(pet, p.LastSeen)
	var bar strings.Builder
	for _, button := range pet.Bar {
		fmt.Fprintf(&bar, "%d %d ", button>>kindShift, button.Action())
	}
	return []petRow{{
		Number: pet.Number, Entry: pet.Entry, Owner: p.ID, Display: pet.Display, Spell: pet.Spell, Tamed: pet.Tamed, Level: pet.Level, XP: pet.XP,
		Stance: pet.Stance, LoyaltyPoints: pet.LoyaltyPoints, Loyalty: pet.Loyalty, TrainingPoints: pet.TrainingPoints, Name: pet.Name, Named: pet.Named,
		Slot: pet.Slot, Health: pet.Health, Mana: pet.Mana, Happiness: pet.Happiness, Noted: max(pet.Noted.Truncate(time.Minute).Unix(), 0),
		UntrainPrice: pet.UntrainPrice, Untrained: max(pet.Untrained.Unix(), 0), Bar: bar.String(),
	}}
}

func spellRows(_ *world.Player, pet *world.Pet) (rows []spellRow) {
	for _, button := range pet.Spells {
		rows = append(rows, spellRow{pet.Number, button.Action(), uint8(button >> kindShift)})
	}
	return rows
}

func auraRows(p *world.Player, pet *world.Pet) []spell.AuraRow {
	return spell.AuraRows(pet.Number, pet.Auras, p.LastSeen)
}

func cooldownRows(p *world.Player, pet *world.Pet) (rows []cooldownRow) {
	for _, id := range slices.Sorted(maps.Keys(pet.Cooldowns)) {
		// One that ran out while its master was away stays listed until the pet is next out, so that its row is deleted then.
		if cd := pet.Cooldowns[id]; pet.Body == nil || cd.Ends.After(p.LastSeen) || cd.CategoryEnds.After(p.LastSeen) {
			rows = append(rows, cooldownRow{pet.Number, id, max(cd.Ends.Unix(), cd.CategoryEnds.Unix(), 0)})
		}
	}
	return rows
}

func loadPets(ctx context.Context, from save.Source, p *world.Player) error {
	rows, err := store.Select[petRow](ctx, from.DB, `SELECT * FROM character_pet WHERE owner_guid = ? ORDER BY id`, p.ID)
	for _, r := range rows {
		// VMaNGOS stores passing summons too, and never brings them back.
		if by := from.Content.Spells[r.Spell]; from.Content.CreatureTemplates[r.Entry] == nil || !r.Tamed && by != nil && by.Duration > 0 {
			continue
		}
		pet := &world.Pet{
			Number: r.Number, Entry: r.Entry, Display: r.Display, Spell: r.Spell, Tamed: r.Tamed, Level: max(r.Level, 1), XP: r.XP,
			Stance: min(r.Stance, packet.PetAggressive), LoyaltyPoints: r.LoyaltyPoints, Loyalty: min(max(r.Loyalty, 1), mostLoyal),
			TrainingPoints: r.TrainingPoints, Name: r.Name, Named: r.Named, Slot: r.Slot, Health: r.Health, Mana: r.Mana, Happiness: r.Happiness,
			Noted: time.Unix(r.Noted, 0), UntrainPrice: r.UntrainPrice, Untrained: time.Unix(r.Untrained, 0), Cooldowns: make(map[uint32]world.Cooldown),
		}
		if err := loadMagic(ctx, from, pet); err != nil {
			return err
		}
		pet.Bar, p.Retinue.Pets = parseBar(pet, r.Bar), append(p.Retinue.Pets, pet)
	}
	return err
}

func loadMagic(ctx context.Context, from save.Source, pet *world.Pet) error {
	spells, spellErr := store.Select[spellRow](ctx, from.DB, `SELECT * FROM pet_spell WHERE guid = ? ORDER BY spell LIMIT ?`, pet.Number, mostSpells)
	auras, auraErr := store.Select[spell.AuraRow](ctx, from.DB, `SELECT * FROM pet_aura WHERE guid = ?`, pet.Number)
	cooldowns, cooldownErr := store.Select[cooldownRow](ctx, from.DB, `SELECT * FROM pet_spell_cooldown WHERE guid = ?`, pet.Number)
	for _, r := range spells {
		if from.Content.Spells[r.Spell] != nil {
			pet.Spells = append(pet.Spells, packet.PetButton(r.Kind)<<kindShift+packet.PetButton(r.Spell))
		}
	}
	for _, r := range auras {
		if a := r.Aura(from.Content, pet.Level); a != nil {
			pet.Auras = append(pet.Auras, a)
		}
	}
	for _, r := range cooldowns {
		pet.Cooldowns[r.Spell] = world.Cooldown{Ends: time.Unix(r.Ends, 0)}
	}
	return cmp.Or(spellErr, auraErr, cooldownErr)
}

// parseBar reads a stored bar, without the spells that the pet lacks. One that is damaged gives a fresh one.
func parseBar(pet *world.Pet, text string) (bar packet.PetButtons) {
	numbers := strings.NewReader(text)
	for i := range bar {
		var kind, action packet.PetButton
		if _, err := fmt.Fscan(numbers, &kind, &action); err != nil {
			return freshBar()
		}
		if bar[i] = kind<<kindShift + action; bar[i].Casts() && action != 0 && !knows(pet, bar[i].Action()) {
			bar[i] = packet.PetManualSpell
		}
	}
	return bar
}

// NewNumber returns a number that no pet has.
func (s *Service) NewNumber() uint32 { return s.lastNumber.Add(1) }
