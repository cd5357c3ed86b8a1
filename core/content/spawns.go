package content

import (
	"fmt"
	"strconv"
	"strings"
)

// Flags of a spawn.
const (
	SpawnDisabled    = 0x02
	SpawnLooseTiming = 0x04 // its respawn time varies by a tenth
	SpawnInvisible   = 0x40
	SpawnDead        = 0x80 // it lies there as a corpse
)

// Spawn is what rows of creature and gameobject share.
type Spawn struct {
	PatchRange
	GUID uint32 `db:"guid"`
	Location
	Flags uint32 `db:"spawn_flags"`
	// Events are the game events during any of which it is there or, if negative, is away.
	Events []int16 `db:"-"`
	// Summoned is set on the spawn of something temporary, which has no row.
	Summoned bool `db:"-"`
}

// SpawnID names a row of creature or of gameobject.
type SpawnID struct {
	Object bool
	GUID   uint32
}

// ID names the spawn.
func (s *CreatureSpawn) ID() SpawnID { return SpawnID{GUID: s.GUID} }

// ID names the spawn.
func (s *ObjectSpawn) ID() SpawnID { return SpawnID{Object: true, GUID: s.GUID} }

// SpawnOf returns a spawn of either kind, or nil.
func (c *Catalog) SpawnOf(id SpawnID) *Spawn {
	if s := c.ObjectSpawns[id.GUID]; id.Object && s != nil {
		return &s.Spawn
	}
	if s := c.CreatureSpawns[id.GUID]; !id.Object && s != nil {
		return &s.Spawn
	}
	return nil
}

// SpellIDs is a column that lists spells, with spaces or commas between them.
type SpellIDs []uint32

// Scan implements sql.Scanner. What is no spell's number is left out.
func (s *SpellIDs) Scan(value any) error {
	*s = nil
	if value == nil {
		return nil
	}
	if raw, ok := value.([]byte); ok {
		value = string(raw)
	}
	for word := range strings.FieldsSeq(strings.ReplaceAll(fmt.Sprint(value), ",", " ")) {
		if id, err := strconv.ParseUint(word, 10, 32); err == nil && id != 0 {
			*s = append(*s, uint32(id))
		}
	}
	return nil
}
