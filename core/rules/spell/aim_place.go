package spell

import (
	"cmp"
	"math"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/terrain"
	"github.com/castellan-server/castellan/core/world"
)

func (c *Cast) setPlace(at content.Position) {
	c.Place, c.hasPlace = content.Location{Map: c.Tx.MapID(), Position: at}, true
}

// HasPlace reports whether the caster or an aim has chosen a place. If not, Place is where the target stands.
func (c *Cast) HasPlace() bool { return c.hasPlace }

func home(c *Cast, _ int) {
	if p := cmp.Or(c.Unit(), c.Caster).AsPlayer(); p != nil {
		c.Place, c.hasPlace = p.Home, true
	}
}

func storedPlace(c *Cast, _ int) {
	if c.Spell.Place != nil {
		c.Place, c.hasPlace = *c.Spell.Place, true
	}
}

func chosenPlace(c *Cast, i int) {
	if u := c.Unit(); u != nil {
		if c.setPlace(u.Position()); c.Effect(i).SecondAim == 0 {
			c.add(i, u)
		}
	}
}

func listedPlace(c *Cast, i int) {
	reach := max(c.Radius(i), c.Spell.Range)
	if objects := c.objectsWithin(i, c.Source, reach); len(objects) > 0 {
		c.setPlace(objects[0].Position())
	} else if units := c.within(i, c.Source, reach, listed); len(units) > 0 {
		c.setPlace(units[0].Position())
	}
}

// beside picks the spot at the effect's radius, some eighths of a turn to the left of the way the caster faces.
func beside(eighths float32) func(*Cast, int) {
	return func(c *Cast, i int) {
		from := c.origin().Position()
		c.setPlace(Stride(c.Tx, from, from.O+eighths*math.Pi/4, c.Radius(i)))
	}
}

// Stride returns how far one gets on foot from a position along a bearing, facing as before.
func Stride(tx *world.Tx, from content.Position, bearing, yards float32) content.Position {
	reached, _ := tx.Terrain().Raycast(tx.MapID(), from.Point(), from.Ahead(bearing, yards).Point(), terrain.Walk|terrain.Swim)
	if at := content.PositionAt(reached, from.O); at.Valid() {
		return at
	}
	return from
}

// fishingSpot picks a spot ahead within the spell's range, on the surface if there is water.
func fishingSpot(c *Cast, _ int) {
	const spread = math.Pi / 6
	s, dice := c.Spell, c.Tx.Dice()
	at := c.Source.Ahead(c.Source.O+(dice.Float32()*2-1)*spread, s.MinRange+dice.Float32()*(s.Range-s.MinRange))
	if liquid, wet := c.Tx.Terrain().Liquid(c.Tx.MapID(), at.Point()); wet {
		at.Z = liquid.Surface
	}
	c.setPlace(at)
}

func (c *Cast) addObject(g *world.GameObject) {
	if g != nil && !slices.Contains(c.Objects, g) {
		c.Objects = append(c.Objects, g)
	}
}

func chosenObject(c *Cast, _ int) { c.addObject(c.Tx.Object(c.Target).AsGameObject()) }

// objectsWithin returns the game objects around a centre that spell_script_target names, nearest first.
func (c *Cast) objectsWithin(i int, centre content.Position, radius float32) (found []*world.GameObject) {
	for o := range c.Tx.ObjectsNear(centre, radius) {
		if g := o.AsGameObject(); g != nil && slices.ContainsFunc(c.Spell.Listed, func(t content.ListedTarget) bool {
			return t.Kind == content.ListedObject && t.Entry == g.Template.ID && t.NotEffects>>i&1 == 0
		}) {
			found = append(found, g)
		}
	}
	slices.SortStableFunc(found, func(a, b *world.GameObject) int {
		return cmp.Compare(centre.Distance(a.Position()), centre.Distance(b.Position()))
	})
	return found
}

func nearestObject(c *Cast, i int) {
	if found := c.objectsWithin(i, c.Source, max(c.Radius(i), c.Spell.Range, world.InteractionRange)); len(found) > 0 {
		c.addObject(found[0])
	} else if c.Spell.Focus != 0 {
		c.addObject(c.Focus())
	}
}

func objectsAround(centre func(*Cast) content.Position) func(*Cast, int) {
	return func(c *Cast, i int) {
		for _, g := range c.objectsWithin(i, centre(c), c.Radius(i)) {
			c.addObject(g)
		}
	}
}
