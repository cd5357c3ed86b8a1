package content

// Conditions holds the tests that other tables make of a player.
type Conditions struct {
	ConditionsByID map[uint32]*Condition
	// Variables are figures of the whole realm, such as the stage of a war effort.
	Variables map[uint32]uint32
}

// Flags of a Condition.
const (
	ConditionReversed = 0x1
	ConditionSwapped  = 0x2 // it asks about the other party
)

// Condition is a row of conditions. Its kind gives the values their meaning.
type Condition struct {
	ID     uint32   `db:"condition_entry"`
	Kind   int8     `db:"type"`
	Values [4]int32 `db:"value%d"`
	Flags  uint8    `db:"flags"`
}

func (l *loader) loadConditions() {
	l.ConditionsByID = keyed(l, "conditions", func(c *Condition) uint32 { return c.ID })
	type variable struct {
		Index uint32 `db:"index"`
		Value uint32 `db:"value"`
	}
	l.Variables = make(map[uint32]uint32)
	each(l, "variables", func(v *variable) { l.Variables[v.Index] = v.Value })
}
