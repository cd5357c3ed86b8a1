package app

import (
	"github.com/castellan-server/castellan/core/rules/revival"
	"github.com/castellan-server/castellan/core/rules/spell"
)

// startSpells makes the spell engine, with the effects and scripts of every package that has some.
func (a *App) startSpells() {
	a.Spells = spell.New()
	a.Spells.Listen(a.Bus)
	a.Revival = revival.New(a.Bus, a.Spells)
}
