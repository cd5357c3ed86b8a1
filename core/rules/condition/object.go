package condition

import (
	"cmp"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/calendar"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/rules/zone"
	"github.com/castellan-server/castellan/core/world"
)

func target(q Question) bool       { return q.Target != nil }
func source(q Question) bool       { return q.Source != nil }
func either(q Question) bool       { return target(q) || source(q) }
func both(q Question) bool         { return target(q) && source(q) }
func targetObject(q Question) bool { return q.Target.AsGameObject() != nil }

func worldRules() map[Kind]rule {
	const variable, eventOn, patch, holidayOn, onMap, timeOfDay = 11, 12, 24, 26, 33, 53
	return map[Kind]rule{
		variable:  {test: func(q Question) bool { return q.Compare(int64(q.Tx.Content().Variables[q.number(0)]), 1) }},
		eventOn:   {test: func(q Question) bool { return calendar.Active(q.Tx, uint16(q.Values[0])) }},
		holidayOn: {test: func(q Question) bool { return calendar.Celebrating(q.Tx, q.number(0)) }},
		patch:     {test: func(q Question) bool { return q.Compare(int64(q.Tx.Settings().WowPatch), 0) }},
		onMap:     {test: func(q Question) bool { return q.Tx.MapID() == q.number(0) }},
		timeOfDay: {test: func(q Question) bool {
			hour, minute, _ := q.Tx.Now().Clock()
			now, v := int32(60*hour+minute), q.Values
			return 60*v[0]+v[1] <= now && now <= 60*v[2]+v[3]
		}},
	}
}

func objectRules() map[Kind]rule {
	const (
		inArea, sourceIs, isPlayer, hasFlag, sourceSpawn = 4, 16, 28, 31, 52
		inSight, distance, nearPlace                     = 37, 38, 54
		creatureNear, objectNear, playerNear             = 20, 21, 56
		spawned, stage, objectMeets, objectState         = 48, 49, 50, 55
	)
	return map[Kind]rule{
		inArea:      {either, isInArea},
		sourceIs:    {source, func(q Question) bool { return q.among(q.Source.Actor().Entry()) }},
		sourceSpawn: {source, func(q Question) bool { return q.Source.Actor() != 0 && q.among(q.Source.GUID.Low()) }},
		isPlayer: {target, func(q Question) bool {
			u := q.Target.AsUnit()
			return q.Target.AsPlayer() != nil || q.Values[0] != 0 && u != nil && u.Principal().AsPlayer() != nil
		}},
		hasFlag: {source, func(q Question) bool {
			return q.number(0) < uint32(q.Source.Type().Count()) && q.Source.Has(field.Index(q.Values[0]), q.number(1))
		}},

		inSight: {both, func(q Question) bool {
			return q.Tx.Terrain().InSight(q.Tx.MapID(), q.Source.Position().Point(), q.Target.Position().Point())
		}},
		distance: {both, func(q Question) bool { return q.Compare(int64(gap(q.Source, q.Target)), 0) }},
		nearPlace: {target, func(q Question) bool {
			v := q.Values
			return q.Target.Position().Distance(content.Position{X: float32(v[0]), Y: float32(v[1]), Z: float32(v[2])}) <= float32(v[3])
		}},
		creatureNear: nearby(func(q Question, o *world.Object) bool {
			wantsDead, notItself := q.Values[2] != 0, q.Values[3] != 0
			return o.Actor() == content.Actor(q.Values[0]) && o.AsCreature() != nil && o.AsUnit().Alive() != wantsDead && (!notItself || o != q.Target)
		}),
		objectNear: nearby(func(q Question, o *world.Object) bool { return o.Actor() == -content.Actor(q.Values[0]) }),
		playerNear: nearby(isWantedPlayer),

		spawned:     {targetObject, func(q Question) bool { return q.Target.InWorld() }},
		objectState: {targetObject, func(q Question) bool { return q.Target.Uint(field.GameObjectState) == q.number(0) }},
		stage:       {targetObject, func(q Question) bool { return stageOf(q.Tx, q.Target.AsGameObject()) == q.Values[0] }},
		objectMeets: {test: askAboutSpawn},
	}
}

// askAboutSpawn puts a condition to a game object of this map, even one that is waiting to respawn.
func askAboutSpawn(q Question) bool {
	s := q.Tx.Content().ObjectSpawns[q.number(0)]
	if s == nil || s.Map != q.Tx.MapID() {
		return false
	}
	g := q.Tx.Object(packet.GameObjectGUID(s.Entry, s.GUID)).AsGameObject()
	if g == nil {
		g = world.NewGameObject(q.Tx.Content().ObjectTemplates[s.Entry], s)
		g.SetUint(field.GameObjectState, uint32(s.State))
	}
	return q.Ask(q.number(1), &g.Object)
}

func isInArea(q Question) bool {
	// Without terrain only players know where they are.
	if p := cmp.Or(q.Source.AsPlayer(), q.Target.AsPlayer()); p != nil {
		return p.Zone == q.number(0) || p.Area == q.number(0)
	}
	area := zone.At(q.Tx, content.Location{Map: q.Tx.MapID(), Position: cmp.Or(q.Source, q.Target).Position()})
	return area != nil && (area.ID == q.number(0) || area.Zone() == q.number(0))
}

// gap returns the yards between the edges of two objects.
func gap(a, b *world.Object) float32 {
	yards := a.Position().Distance(b.Position())
	for _, u := range [...]*world.Unit{a.AsUnit(), b.AsUnit()} {
		if u != nil {
			yards -= u.Float(field.UnitBoundingRadius)
		}
	}
	return max(yards, 0)
}

// nearby makes a rule that looks for a match within as many yards of the target as the second value says.
func nearby(match func(Question, *world.Object) bool) rule {
	const farthest = 533 // yards
	return rule{target, func(q Question) bool {
		for o := range q.Tx.ObjectsNear(q.Target.Position(), min(float32(q.Values[1]), farthest)) {
			if match(q, o) {
				return true
			}
		}
		return false
	}}
}

func isWantedPlayer(q Question, o *world.Object) bool {
	const hostile, friendly = 1, 2
	switch p := o.AsPlayer(); {
	case p == nil || o == q.Target || !p.Alive() || p.InGMMode():
		return false
	case q.Values[0] == hostile:
		return regard(q.Tx, q.Target, o) <= reputation.Hostile
	case q.Values[0] == friendly:
		return regard(q.Tx, q.Target, o) >= reputation.Friendly
	}
	return true
}

// stageOf returns what VMaNGOS calls an object's loot state.
func stageOf(tx *world.Tx, g *world.GameObject) int32 {
	const notReady, ready, inUse = 0, 1, 2
	switch {
	case g.Usage.Switched || g.Loot != nil || g.Has(field.GameObjectFlags, world.ObjectInUse):
		return inUse
	case tx.Now().Before(g.Usage.ReadyAt):
		return notReady
	}
	return ready
}
