package app

import (
	"github.com/castellan-server/castellan/core/rules/conjury"
	"github.com/castellan-server/castellan/core/rules/craft"
	"github.com/castellan-server/castellan/core/rules/enchant"
	"github.com/castellan-server/castellan/core/rules/revival"
	"github.com/castellan-server/castellan/core/rules/spell"
)

// startSpells makes the spell engine, with the effects and scripts of every package that has some.
func (a *App) startSpells() {
	a.Spells = spell.New()
	a.Spells.Listen(a.Bus)
	craft.Listen(a.Bus, a.Spells)
	enchant.Listen(a.Bus, a.Spells)
	conjury.Listen(a.Bus, a.Spells)
	a.Revival = revival.New(a.Bus, a.Spells)
}
