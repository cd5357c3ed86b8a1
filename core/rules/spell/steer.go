package spell

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/world"
)

// Steer brings one of a unit's figures to a value, with a hidden aura of an effect that adds to it. That takes the
// place of any earlier one with the name, and is not stored.
func (e *Engine) Steer(tx *world.Tx, u *world.Unit, name string, effect content.Effect, value float32, read func(*world.Unit) float32) {
	const passes = 4 // for figures that other auras multiply
	e.RemoveAuras(tx, u, func(a *world.Aura) bool { return a.Spell.ID == 0 && a.Spell.Name == name })
	effect.Kind = content.EffectAura
	s := &content.Spell{Name: name, Attributes: uint32(content.SpellPassive), ItemClass: -1, Effects: [3]content.Effect{effect}}
	a := e.Apply(tx, u, &world.Aura{Spell: s, Caster: u.GUID, Effects: 1, Stacks: 1})
	for range passes {
		a.Amounts[0] += value - read(u)
		e.Refresh(tx, u, Figures)
	}
}

// Unsteer undoes Steer, and works the unit's figures and looks out anew.
func (e *Engine) Unsteer(tx *world.Tx, u *world.Unit) {
	e.RemoveSpell(tx, u, 0)
	e.Refresh(tx, u, Figures|Speeds|Looks)
}
