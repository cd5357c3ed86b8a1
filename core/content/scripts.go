package content

import (
	"cmp"
	"slices"
)

// Scripts holds the scripts of the world database, and the events on which creatures run some of them.
type Scripts struct {
	ScriptSteps map[ScriptID][]*ScriptStep // in the order in which they run
	AIEvents    map[uint32][]*AIEvent      // by creature
}

// ScriptTable is the name of a table of scripts.
type ScriptTable string

// The tables of scripts.
const (
	QuestStartScripts    ScriptTable = "quest_start_scripts"
	QuestEndScripts      ScriptTable = "quest_end_scripts"
	GossipScripts        ScriptTable = "gossip_scripts"
	ObjectScripts        ScriptTable = "gameobject_scripts"
	EventScripts         ScriptTable = "event_scripts"
	SpellScripts         ScriptTable = "spell_scripts"
	GenericScripts       ScriptTable = "generic_scripts"
	WaypointScripts      ScriptTable = "creature_movement_scripts"
	CreatureSpellScripts ScriptTable = "creature_spells_scripts"
	AIScripts            ScriptTable = "creature_ai_scripts"
	TriggerScripts       ScriptTable = "areatrigger_scripts"
)

// ScriptID names a script.
type ScriptID struct {
	Table  ScriptTable
	Number uint32
}

// ScriptStep is a row of a table of scripts. Its command gives Data, Ints and the coordinates their meaning.
type ScriptStep struct {
	Delay     uint32 // seconds from the script's start
	Priority  uint8
	Command   uint8
	Data      [4]uint32 // datalong to datalong4
	Ints      [4]int32  // dataint to dataint4
	At        Position
	Target    ScriptTarget
	Params    [2]uint32 // of the Target
	Flags     uint8
	Condition uint32
}

// AIEvent is a row of creature_ai_events. Its kind gives the parameters their meaning.
type AIEvent struct {
	ID        uint32    `db:"id"`
	Creature  uint32    `db:"creature_id"`
	Condition uint32    `db:"condition_id"`
	Kind      uint8     `db:"event_type"`
	NotIn     int64     `db:"event_inverse_phase_mask"` // a bit for each phase in which it does not happen
	Chance    uint8     `db:"event_chance"`             // per cent
	Flags     uint32    `db:"event_flags"`
	Params    [4]int32  `db:"event_param%d"`
	Actions   [3]uint32 `db:"action%d_script"` // of creature_ai_scripts
}

type scriptRow struct {
	ID        uint32       `db:"id"`
	Delay     uint32       `db:"delay"`
	Priority  uint8        `db:"priority,optional"`
	Command   uint8        `db:"command"`
	Long1     uint32       `db:"datalong"`
	Long2     uint32       `db:"datalong2"`
	Long3     uint32       `db:"datalong3"`
	Long4     uint32       `db:"datalong4"`
	Int1      int32        `db:"dataint"`
	Int2      int32        `db:"dataint2"`
	Int3      int32        `db:"dataint3"`
	Int4      int32        `db:"dataint4"`
	X         float32      `db:"x"`
	Y         float32      `db:"y"`
	Z         float32      `db:"z"`
	O         float32      `db:"o"`
	Target    ScriptTarget `db:"target_type"`
	Params    [2]uint32    `db:"target_param%d"`
	Flags     uint8        `db:"data_flags"`
	Condition uint32       `db:"condition_id"`
}

// step returns the row with all of its target types as the newer dumps number them.
func (r *scriptRow) step(numbering *Repertoires) *ScriptStep {
	const summon, changeThreat = 10, 29 // the commands that have a target type for an argument
	if r.Command == summon && r.Int3 > 0 {
		r.Int3 = int32(numbering.ScriptTarget(ScriptTarget(r.Int3)))
	} else if r.Command == changeThreat {
		r.Long1 = uint32(numbering.ScriptTarget(ScriptTarget(r.Long1)))
	}
	return &ScriptStep{
		Delay: r.Delay, Priority: r.Priority, Command: r.Command, At: Position{r.X, r.Y, r.Z, r.O},
		Data: [4]uint32{r.Long1, r.Long2, r.Long3, r.Long4}, Ints: [4]int32{r.Int1, r.Int2, r.Int3, r.Int4},
		Target: numbering.ScriptTarget(r.Target), Params: r.Params, Flags: r.Flags, Condition: r.Condition,
	}
}

func (l *loader) loadScripts() {
	l.ScriptSteps = make(map[ScriptID][]*ScriptStep)
	for _, table := range []ScriptTable{
		QuestStartScripts, QuestEndScripts, GossipScripts, ObjectScripts, EventScripts, SpellScripts, GenericScripts,
		WaypointScripts, CreatureSpellScripts, AIScripts, TriggerScripts,
	} {
		each(l, string(table), func(r *scriptRow) {
			id := ScriptID{table, r.ID}
			l.ScriptSteps[id] = append(l.ScriptSteps[id], r.step(&l.Repertoires))
		})
	}
	for _, steps := range l.ScriptSteps {
		slices.SortStableFunc(steps, func(a, b *ScriptStep) int {
			return cmp.Or(cmp.Compare(a.Delay, b.Delay), cmp.Compare(a.Priority, b.Priority))
		})
	}

	const events = "creature_ai_events"
	l.AIEvents = make(map[uint32][]*AIEvent)
	each(l, events, func(e *AIEvent) {
		if l.has(l.CreatureTemplates[e.Creature] != nil, events, "creature") {
			l.AIEvents[e.Creature] = append(l.AIEvents[e.Creature], e)
		}
	})
	for _, list := range l.AIEvents {
		slices.SortFunc(list, func(a, b *AIEvent) int { return cmp.Compare(a.ID, b.ID) })
	}
}
