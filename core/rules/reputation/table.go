package reputation

import (
	"context"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/world"
)

const table = "character_reputation"

type row struct {
	Character uint32              `db:"guid"`
	Faction   uint32              `db:"faction"`
	Standing  int32               `db:"standing"`
	Flags     packet.FactionFlags `db:"flags"`
}

// Part returns what this package stores about a character. A faction gets a row once it changes.
func Part() save.Part { return &save.Table[row]{Name: table, Keys: 2, Load: load, Rows: rows} }

func load(ctx context.Context, from save.Source, p *world.Player) error {
	for slot, f := range from.Content.Reputations {
		if f != nil {
			p.Reputation[slot].Faction, p.Reputation[slot].Flags = f, packet.FactionFlags(f.Opinion(p.Race, p.Class).Flags)
		}
	}
	return save.Fill(table, func(catalog *content.Catalog, p *world.Player, r row) {
		if f := catalog.FactionsByID[r.Faction]; f.HasReputation() {
			p.Reputation[f.Slot].Reputation = packet.Reputation{Flags: r.Flags, Standing: r.Standing}
		}
	})(ctx, from, p)
}

func rows(p *world.Player) (list []row) {
	for _, slot := range p.Reputation {
		if slot.Faction != nil {
			list = append(list, row{p.ID, slot.Faction.ID, slot.Standing, slot.Flags})
		}
	}
	return list
}
