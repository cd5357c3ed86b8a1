package skill

import (
	"cmp"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/world"
)

// Parts returns what this package stores about a character.
func Parts() []save.Part {
	return []save.Part{
		&save.Table[spellRow]{Name: "character_spell", Keys: 2, Load: save.Fill("character_spell", loadSpell), Rows: spellRows},
		&save.Table[skillRow]{Name: "character_skills", Keys: 2, Load: save.Fill("character_skills", loadSkill), Rows: skillRows},
		&save.Table[actionRow]{Name: "character_action", Keys: 2, Load: save.Fill("character_action", loadAction), Rows: actionRows},
	}
}

type spellRow struct {
	Character uint32 `db:"guid"`
	Spell     uint32 `db:"spell"`
	Shown     bool   `db:"active"`
	Disabled  bool   `db:"disabled"`
}

func loadSpell(catalog *content.Catalog, p *world.Player, row spellRow) {
	if catalog.Spells[row.Spell] != nil {
		p.Spells[row.Spell] = world.KnownSpell{Shown: row.Shown, Disabled: row.Disabled}
	}
}

func spellRows(p *world.Player) (rows []spellRow) {
	for id, known := range p.Spells {
		if !known.Derived {
			rows = append(rows, spellRow{p.ID, id, known.Shown, known.Disabled})
		}
	}
	slices.SortFunc(rows, func(a, b spellRow) int { return cmp.Compare(a.Spell, b.Spell) })
	return rows
}

type skillRow struct {
	Character uint32 `db:"guid"`
	Skill     uint16 `db:"skill"`
	Value     uint16 `db:"value"`
	Max       uint16 `db:"max"`
}

func loadSkill(_ *content.Catalog, p *world.Player, row skillRow) {
	p.PutSkill(world.Skill{ID: row.Skill, Value: row.Value, Max: row.Max})
}

func skillRows(p *world.Player) (rows []skillRow) {
	for slot := range world.SkillSlots {
		if s := p.SkillAt(slot); s.ID != 0 {
			rows = append(rows, skillRow{p.ID, s.ID, s.Value, s.Max})
		}
	}
	return rows
}

type actionRow struct {
	Character uint32            `db:"guid"`
	Button    uint8             `db:"button"`
	Action    uint32            `db:"action"`
	Kind      packet.ActionType `db:"type"`
}

func loadAction(_ *content.Catalog, p *world.Player, row actionRow) {
	SetAction(nil, p, &packet.SetActionButton{Slot: row.Button, Button: packet.NewActionButton(row.Action, row.Kind)})
}

func actionRows(p *world.Player) (rows []actionRow) {
	for i, button := range p.Actions {
		if button != 0 {
			rows = append(rows, actionRow{p.ID, uint8(i), button.Action(), button.Type()})
		}
	}
	return rows
}
