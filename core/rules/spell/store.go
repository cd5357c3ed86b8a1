package spell

import (
	"cmp"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/world"
)

// Parts returns what this package stores about a character.
func Parts() []save.Part {
	return []save.Part{
		&save.Table[AuraRow]{Name: "character_aura", Keys: 4, Load: save.Fill("character_aura", loadAura), Rows: auraRows},
		&save.Table[cooldownRow]{Name: "character_spell_cooldown", Keys: 2, Load: save.Fill("character_spell_cooldown", loadCooldown), Rows: cooldownRows},
	}
}

// AuraRow is a row of character_aura or pet_aura.
type AuraRow struct {
	Owner    uint32     `db:"guid"`
	Caster   uint64     `db:"caster_guid"`
	Item     uint32     `db:"item_guid"`
	Spell    uint32     `db:"spell"`
	Stacks   uint32     `db:"stacks"`
	Charges  uint32     `db:"charges"`
	Amounts  [3]float32 `db:"base_points%d,from0"` // for all stacks
	Duration int32      `db:"max_duration"`
	Left     int32      `db:"duration"`
	Effects  uint8      `db:"effect_index_mask"`
}

// Aura returns what the row holds, for a bearer of a level, or nil if that is of no use.
func (row AuraRow) Aura(catalog *content.Catalog, level uint8) *world.Aura {
	s := catalog.Spells[row.Spell]
	if s == nil || s.Unmeasured || s.Is(content.SpellPassive) || row.Effects&auraEffects(s) == 0 || row.Duration > 0 && row.Left <= 0 {
		return nil
	}
	a := &world.Aura{
		Spell: s, Caster: packet.GUID(row.Caster), Level: level, Effects: row.Effects & auraEffects(s), Stacks: max(row.Stacks, 1), Charges: row.Charges,
	}
	if row.Item != 0 {
		a.Item = packet.ItemGUID(row.Item)
	}
	if row.Duration > 0 {
		a.Duration, a.Left = millis(row.Duration), millis(min(row.Left, row.Duration))
	}
	for i, amount := range row.Amounts {
		a.Amounts[i] = amount / float32(a.Stacks)
	}
	return a
}

func loadAura(catalog *content.Catalog, p *world.Player, row AuraRow) {
	a := row.Aura(catalog, p.Level())
	if a == nil {
		return
	}
	p.Auras.Add(a)
	if s := a.Spell; s.Is(content.SpellCoolsAfter) && a.Caster == p.GUID {
		put(&p.Magic.Cooldowns, s.ID, world.Cooldown{Category: s.Category, Held: true})
	}
}

// coarse is what a running aura's time is rounded up to, so that most saves need not write it. The last save is exact.
const coarse = 10 * time.Second

// Lasts reports whether an aura is kept while its bearer is out of the world.
func Lasts(a *world.Aura) bool {
	return !a.Innate && a.Source == 0 && !a.Spell.Channels() && !a.Spell.Is(content.SpellPassive)
}

func auraRows(p *world.Player) []AuraRow { return AuraRows(p.ID, p.Auras.List(), p.LastSeen) }

// AuraRows returns the rows for those of a character's or a pet's auras that last.
func AuraRows(owner uint32, auras []*world.Aura, now time.Time) (rows []AuraRow) {
	for _, a := range auras {
		if !Lasts(a) {
			continue
		}
		row := AuraRow{
			Owner: owner, Caster: uint64(a.Caster), Item: a.Item.Low(), Spell: a.Spell.ID, Stacks: a.Stacks, Charges: a.Charges,
			Duration: content.Endless, Left: content.Endless, Effects: a.Effects,
		}
		// A creature's GUID means nothing after a restart, and the embedded engine can't hold one.
		if !a.Caster.IsPlayer() {
			row.Caster = 0
		}
		if left := a.Left; a.Duration > 0 {
			if !a.Expires.IsZero() {
				left = min(a.Expires.Sub(now).Truncate(coarse)+coarse, a.Duration)
			}
			row.Duration, row.Left = int32(a.Duration.Milliseconds()), int32(left.Milliseconds())
		}
		for e := range a.All() {
			row.Amounts[e.Index] = e.Amount()
		}
		if !slices.ContainsFunc(rows, func(r AuraRow) bool { return r.Caster == row.Caster && r.Item == row.Item && r.Spell == row.Spell }) {
			rows = append(rows, row)
		}
	}
	return rows
}

type cooldownRow struct {
	Character    uint32 `db:"guid"`
	Spell        uint32 `db:"spell"`
	Ends         int64  `db:"spell_expire_time"`
	Category     uint32 `db:"category"`
	CategoryEnds int64  `db:"category_expire_time"`
	Item         uint32 `db:"item_id"`
}

func loadCooldown(catalog *content.Catalog, p *world.Player, row cooldownRow) {
	if catalog.Spells[row.Spell] != nil {
		put(&p.Magic.Cooldowns, row.Spell, world.Cooldown{Ends: time.Unix(row.Ends, 0), CategoryEnds: time.Unix(row.CategoryEnds, 0), Category: row.Category, Item: row.Item})
	}
}

func cooldownRows(p *world.Player) (rows []cooldownRow) {
	for id, cd := range p.Magic.Cooldowns {
		if !cd.Held && !over(cd, p.LastSeen) {
			rows = append(rows, cooldownRow{p.ID, id, cd.Ends.Unix(), cd.Category, cd.CategoryEnds.Unix(), cd.Item})
		}
	}
	slices.SortFunc(rows, func(a, b cooldownRow) int { return cmp.Compare(a.Spell, b.Spell) })
	return rows
}
