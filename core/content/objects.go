package content

import "math"

// Objects holds what game objects are made from, and where they stand.
type Objects struct {
	ObjectTemplates map[uint32]*Object
	ObjectSpawns    map[uint32]*ObjectSpawn // by guid
	ObjectsInCell   map[MapCell][]*ObjectSpawn
}

// ObjectType says what a game object does.
type ObjectType uint8

// The types that rules name.
const (
	ObjectTrap         ObjectType = 6
	ObjectLift         ObjectType = 11
	ObjectShip         ObjectType = 15
	ObjectMailbox      ObjectType = 19
	ObjectMeetingStone ObjectType = 23
	// objectTypeCount bounds the types. A greater one can crash the client.
	objectTypeCount = 31
)

// Object is a row of gameobject_template.
type Object struct {
	SincePatch
	ID      uint32     `db:"entry"`
	Type    ObjectType `db:"type"`
	Display uint32     `db:"displayId"`
	Name    string     `db:"name"`
	Faction uint32     `db:"faction"`
	Flags   uint32     `db:"flags"`
	Size    float32    `db:"size"`
	Data    [24]uint32 `db:"data%d,from0"` // Mechanism names it

	Script     string `db:"script_name,optional"`
	LeastMoney uint32 `db:"mingold,optional"`
	MostMoney  uint32 `db:"maxgold,optional"`
}

// ObjectSpawn is a row of gameobject.
type ObjectSpawn struct {
	Spawn
	Entry        uint32     `db:"id"`
	Rotation     [4]float32 `db:"rotation%d,from0"`
	RespawnMin   int32      `db:"spawntimesecsmin"` // negative if only a script spawns it
	RespawnMax   int32      `db:"spawntimesecsmax"`
	AnimProgress uint8      `db:"animprogress"`
	State        uint8      `db:"state"`
}

// Quaternion returns how the object is turned. Most rows leave that to their facing.
func (s *ObjectSpawn) Quaternion() [4]float32 {
	q := s.Rotation
	if q[2] == 0 && q[3] == 0 {
		sin, cos := math.Sincos(float64(s.O) / 2)
		q[2], q[3] = float32(sin), float32(cos)
	}
	return q
}

func (l *loader) loadObjects() {
	l.ObjectTemplates = keyed(l, "gameobject_template", func(o *Object) uint32 { return o.ID })
	for id, o := range l.ObjectTemplates {
		if !l.has(o.Type < objectTypeCount, "gameobject_template", "type that the client knows") {
			delete(l.ObjectTemplates, id)
		}
	}
	l.ObjectSpawns = make(map[uint32]*ObjectSpawn)
	l.ObjectsInCell = make(map[MapCell][]*ObjectSpawn)
	each(l, "gameobject", func(s *ObjectSpawn) {
		if l.has(l.ObjectTemplates[s.Entry] != nil, "gameobject", "template") && l.placed("gameobject", s.Location) {
			cell := MapCell{s.Map, s.Cell()}
			l.ObjectSpawns[s.GUID], l.ObjectsInCell[cell] = s, append(l.ObjectsInCell[cell], s)
		}
	})
	each(l, "game_event_gameobject", func(row *eventRow) {
		if s := l.ObjectSpawns[row.GUID]; l.has(s != nil, "game_event_gameobject", "gameobject") {
			s.Events = append(s.Events, row.Event)
		}
	})
}
