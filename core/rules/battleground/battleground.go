// Package battleground owns a match: its preparation, its teams and their scores, who is spawned, the waves of
// resurrection, and its end. The rules of each battleground are a package below this one; who gets into a
// match is package battle's to say. Its functions run in the match's map.
package battleground

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/trigger"
	"github.com/castellan-server/castellan/core/rules/zone"
	"github.com/castellan-server/castellan/core/world"
)

// Side is one of a match's teams.
type Side uint8

// The sides. Nobody holds what is neutral, and wins a draw.
const (
	Alliance Side = iota
	Horde
	Nobody
)

// Sides lists those that play.
func Sides() [2]Side { return [2]Side{Alliance, Horde} }

// SideOf returns the side of a race.
func SideOf(race content.Race) Side {
	if race.Team() == content.Horde {
		return Horde
	}
	return Alliance
}

// Other returns the enemy.
func (s Side) Other() Side { return Horde - s }

// Faction returns the number by which the databases know the side.
func (s Side) Faction() uint32 { return [...]uint32{469, 67, 0}[s] }

func (s Side) String() string { return [...]string{"Alliance", "Horde", "nobody"}[s] }

// Field is one battleground. Pairs go by Side.
type Field struct {
	Kind, Map uint32 // rows of battleground_template and map_template
	Holiday   uint32
	// Battlemaster is the creature that sends the marks for which a player had no room.
	Battlemaster uint32
	Exits        [2]uint32 // area triggers
	Factions     [2]uint32 // whose reputation it earns
	Columns      int       // how many of its own the scoreboard has
	// Countdown is the broadcast texts for a minute and half a minute before the start, and for the start.
	Countdown [3]uint32
	Victory   [2]uint32 // broadcast texts
	// Vast says that no group queues for it, and that it ends early only when a side is empty.
	Vast bool
	// New sets the first phases and world states of a match, and returns its rules.
	New func(*world.Tx, *Match) Rules
}

// Start returns where a side starts, if the game data says.
func (f *Field) Start(catalog *content.Catalog, side Side) (at content.Location, found bool) {
	if row := catalog.BattleStarts[f.Kind]; row != nil {
		at, found = catalog.SafePlaces[[...]uint32{row.Alliance, row.Horde}[side]]
	}
	return at, found && at.Map == f.Map && catalog.Maps[f.Map] != nil
}

// Name returns the map's name.
func (f *Field) Name(catalog *content.Catalog) string {
	if m := catalog.Maps[f.Map]; m != nil {
		return m.Name
	}
	return "that battleground"
}

// Rules is what sets the matches of one battleground apart. They may have the methods of Claimable and Carried too.
type Rules interface {
	// Begin is called when the doors open.
	Begin(*world.Tx)
	// Graveyards lists the entries of SafePlaces that a side's ghosts may appear at while the match is on.
	Graveyards(Side) []uint32
	// Reward gives the sides what they have earned by the end.
	Reward(tx *world.Tx, winner Side)
}

// Claimable is the Rules of a battleground with banners.
type Claimable interface {
	// Claim is called when a fighter has opened a banner that belongs to a subject's phase.
	Claim(tx *world.Tx, f *Fighter, subject uint8)
}

// Carried is the Rules of a battleground with flags.
type Carried interface {
	// Carrier returns who of a side has a flag, or nil.
	Carrier(Side) *Fighter
}

// Running returns a map's match and its rules, if those are an R and the match is on.
func Running[R Rules](tx *world.Tx) (m *Match, rules R, on bool) {
	if m = Of(tx); m != nil && m.Stage == Playing {
		rules, on = m.rules.(R)
	}
	return m, rules, on
}

// Listen has matches follow what happens in their maps.
func Listen(bus *event.Bus, spells *spell.Engine) {
	spells.AddEffect(spell.Effect{}, content.EffectSpiritHeal) // the waves do its work
	event.On(bus, func(e character.Entered) { Arrive(e.Tx, e.Player) })
	event.On(bus, func(e move.Crossing) {
		if Withdraw(e.Tx, e.Player, true) {
			e.Player.Battle.Return = nil
		}
	})
	event.On(bus, func(e zone.Describing) {
		if m := Of(e.Tx); m != nil {
			*e.States = append(*e.States, m.states...)
		}
	})
	event.On(bus, func(e trigger.Stepped) {
		if m := Of(e.Tx); m.Fighter(e.Player) != nil && m.Exits[SideOf(e.Player.Race)] == e.Trigger.ID {
			SendBack(e.Tx, e.Player)
		}
	})
	event.On(bus, func(e move.Penning) {
		if m := Of(e.Tx); m.Fighter(e.Player) != nil && m.Stage == Preparing {
			*e.Penned = true
		}
	})
	event.On(bus, countDeath)
	event.On(bus, takePowerUp)
	followObjects(bus)
	followGhosts(bus)
}

// Part returns what this package stores about a character: where it goes after its match.
func Part() save.Part {
	type row struct {
		Character uint32  `db:"guid"`
		Match     uint32  `db:"instance_id"`
		Faction   uint32  `db:"team"`
		X         float32 `db:"join_x"`
		Y         float32 `db:"join_y"`
		Z         float32 `db:"join_z"`
		O         float32 `db:"join_o"`
		Map       int32   `db:"join_map"`
	}
	const table = "character_battleground_data"
	return &save.Table[row]{
		Name: table, Keys: 1,
		Load: save.Fill(table, func(_ *content.Catalog, p *world.Player, r row) {
			p.Battle.Return = &content.Location{Map: uint32(r.Map), Position: content.Position{X: r.X, Y: r.Y, Z: r.Z, O: r.O}}
		}),
		Rows: func(p *world.Player) []row {
			if to := p.Battle.Return; to != nil {
				return []row{{p.ID, p.Battle.Match, SideOf(p.Race).Faction(), to.X, to.Y, to.Z, to.O, int32(to.Map)}}
			}
			return nil
		},
	}
}
