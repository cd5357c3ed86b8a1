package spell

import (
	"cmp"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/world"
)

// radiant gives, for each kind of effect that spreads from its bearer, those whom it spreads to.
var radiant = map[content.EffectKind]side{
	content.EffectPartyAura: party, content.EffectRaidAura: raid, content.EffectFriendAura: friends, content.EffectEnemyAura: enemies,
	content.EffectPetAura: func(c *Cast, _ int, u *world.Unit) bool { return u == c.Caster.Master() || u == c.Caster.Pet() },
}

func radiates(a *world.Aura) bool {
	for e := range a.All() {
		if e.Radiates() {
			return true
		}
	}
	return false
}

// radiate gives a copy of an aura's spreading effects to those in reach who lack it.
func (e *Engine) radiate(b Borne) {
	if !b.Bearer.InWorld() || !b.Bearer.Alive() {
		return
	}
	c, first, effects := e.newCast(b.Tx, Order{Spell: b.Aura.Spell, Caster: b.Bearer}), 0, uint8(0)
	for effect := range b.Aura.All() {
		if effect.Radiates() {
			first, effects = effect.Index, effects|1<<effect.Index
		}
	}
	for _, u := range c.within(first, b.Bearer.Position(), c.Radius(first), radiant[c.Effect(first).Kind]) {
		if creature := u.AsCreature(); u != b.Bearer && (creature == nil || creature.Template.Type != content.Totem) {
			e.spread(c, u, b.Aura, effects, &b.Bearer.Object)
		}
	}
}

// spread gives a unit a copy of an area's aura, unless it has that or a rival which is as strong.
func (e *Engine) spread(c *Cast, u *world.Unit, model *world.Aura, effects uint8, from *world.Object) {
	s := model.Spell
	harmful := s.Harmful() && u != c.Caster
	rival := u.Auras.FindFunc(func(old *world.Aura) bool {
		exclusive, order := rivals(s, model.Caster, old)
		return exclusive && order <= 0 && (old.Spell != s || old.Effects&effects != 0) && old.Spell.Root() == s.Root()
	})
	if rival != nil || immuneTo(u, s, harmful) {
		return
	}
	for i := range s.Effects {
		if immuneToEffect(u, s, c.Effect(i)) {
			effects &^= 1 << i
		}
	}
	a := &world.Aura{Spell: s, Caster: model.Caster, Level: model.Level, Effects: effects, Amounts: model.Amounts, Stacks: 1, Source: from.GUID}
	if !model.Expires.IsZero() {
		a.Duration = max(model.Expires.Sub(c.Tx.Now()), 1)
	}
	if effects != 0 && e.Apply(c.Tx, u, a) != nil && harmful {
		(&Hit{Cast: c, Target: u}).provoke()
	}
}

// inArea reports whether the source of an aura still gives it to its bearer.
func inArea(b Borne) bool {
	const slack = 2 // yards, so that it does not flicker at the edge
	from := b.Tx.Object(b.Aura.Source)
	if from == nil || !b.Bearer.InWorld() {
		return false
	}
	source := from.AsUnit()
	if source == nil {
		return b.Bearer.Position().Distance(from.Position()) <= from.Float(field.DynamicObjectRadius)+b.Bearer.Float(field.UnitBoundingRadius)
	}
	c := b.Engine.newCast(b.Tx, Order{Spell: b.Aura.Spell, Caster: source})
	for e := range b.Aura.All() {
		if !source.Reaches(&b.Bearer.Object, c.Radius(e.Index)+slack) || !radiant[e.Kind](c, e.Index, b.Bearer) {
			return false
		}
	}
	return source.Alive() && source.Auras.FindFunc(func(a *world.Aura) bool { return a.Spell == b.Aura.Spell && a.Source == 0 }) != nil
}

// layGround puts a patch on the ground, which gives all of the spell's ground effects to those who stand on it.
func layGround(c *Cast, i int) {
	const areaOfASpell = 1
	var effects uint8
	for other := range c.Spell.Effects {
		if c.Effect(other).Kind == content.EffectGroundAura {
			effects |= 1 << other
		}
	}
	if effects&(1<<i-1) != 0 {
		return
	}
	ground := c.Tx.NewGround(c.Caster.GUID, c.Spell.ID, c.Place.Position, c.Radius(i), areaOfASpell)
	c.Tx.Add(&ground.Object)
	if c.channel != nil {
		c.channel.ground = ground.GUID
		c.Caster.SetGUID(field.UnitChannelObject, ground.GUID)
	}
	model, fits := c.newAura(c.Caster, effects), side(enemies)
	model.Expires = c.Tx.Now().Add(cmp.Or(model.Duration, pulse))
	if !c.Effect(i).Harmful {
		fits = friends
	}
	caster := c.Caster.GUID
	cover := func(tx *world.Tx) {
		if tx.Object(caster).AsUnit() != c.Caster || !model.Expires.After(tx.Now()) {
			tx.Remove(&ground.Object)
			return
		}
		for _, u := range c.within(i, ground.Position(), c.Radius(i), fits) {
			c.Engine.spread(c, u, model, effects, &ground.Object)
		}
	}
	c.Tx.Every(&ground.Object, pulse/2, cover)
	cover(c.Tx)
}
