package content

import (
	"math"
)

// Triggers holds the volumes that clients report stepping into.
type Triggers struct {
	AreaTriggers map[uint32]*AreaTrigger
}

// AreaTrigger is a row of areatrigger_template: a sphere or, if it has no radius, a box.
type AreaTrigger struct {
	SinceBuild
	ID     uint32  `db:"id"`
	Map    uint32  `db:"map_id"`
	X      float32 `db:"x"`
	Y      float32 `db:"y"`
	Z      float32 `db:"z"`
	Radius float32 `db:"radius"`
	Length float32 `db:"box_x"`
	Width  float32 `db:"box_y"`
	Height float32 `db:"box_z"`
	Facing float32 `db:"box_orientation"`
	// Script, and Steps of areatrigger_scripts, run for those who meet the Condition, at most once in Cooldown seconds.
	Script    string `db:"script_name,optional"` // older dumps have it in scripted_areatrigger
	Steps     uint32 `db:"script_id,optional"`
	Condition uint32 `db:"condition_id,optional"`
	Cooldown  uint32 `db:"cooldown,optional"`

	Inn    bool    `db:"-"`
	Portal *Portal `db:"-"`
}

// Portal is a row of areatrigger_teleport.
type Portal struct {
	SincePatch
	Trigger   uint32  `db:"id"`
	Refusal   string  `db:"message"`
	Level     uint8   `db:"required_level"`
	Condition uint32  `db:"required_condition"`
	Map       uint32  `db:"target_map"`
	X         float32 `db:"target_position_x"`
	Y         float32 `db:"target_position_y"`
	Z         float32 `db:"target_position_z"`
	O         float32 `db:"target_orientation"`
}

// Destination returns where the portal leads.
func (p *Portal) Destination() Location { return Location{p.Map, Position{p.X, p.Y, p.Z, p.O}} }

// Holds reports whether a location is in the trigger, or at most slack yards outside it.
func (t *AreaTrigger) Holds(at Location, slack float32) bool {
	if at.Map != t.Map {
		return false
	}
	if t.Radius > 0 {
		return at.Distance(Position{X: t.X, Y: t.Y, Z: t.Z}) <= t.Radius+slack
	}
	within := func(offset float64, size float32) bool { return math.Abs(offset) <= float64(size/2+slack) }
	sin, cos := math.Sincos(float64(t.Facing))
	north, west := float64(at.X-t.X), float64(at.Y-t.Y)
	return within(north*cos+west*sin, t.Length) && within(west*cos-north*sin, t.Width) && within(float64(at.Z-t.Z), t.Height)
}

func (l *loader) loadTriggers() {
	type tavern struct {
		ID    uint32 `db:"id"`
		Patch uint8  `db:"patch_min"`
	}
	l.AreaTriggers = keyed(l, "areatrigger_template", func(t *AreaTrigger) uint32 { return t.ID })
	each(l, "areatrigger_tavern", func(row *tavern) {
		if t := l.AreaTriggers[row.ID]; row.Patch <= l.from.Patch && l.has(t != nil, "areatrigger_tavern", "trigger") {
			t.Inn = true
		}
	})
	type binding struct {
		ID     uint32 `db:"entry"`
		Script string `db:"script_name"`
	}
	each(l, "scripted_areatrigger", func(row *binding) {
		if t := l.AreaTriggers[row.ID]; t != nil && t.Script == "" {
			t.Script = row.Script
		}
	})
	const portals = "areatrigger_teleport"
	for id, portal := range keyed(l, portals, func(p *Portal) uint32 { return p.Trigger }) {
		if t := l.AreaTriggers[id]; l.has(t != nil, portals, "trigger") && l.placed(portals, portal.Destination()) {
			t.Portal = portal
		}
	}
}
