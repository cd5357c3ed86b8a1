package app

import (
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/rules/class"
	"github.com/castellan-server/castellan/core/rules/conjury"
	"github.com/castellan-server/castellan/core/rules/craft"
	"github.com/castellan-server/castellan/core/rules/enchant"
	"github.com/castellan-server/castellan/core/rules/honor"
	"github.com/castellan-server/castellan/core/rules/pet"
	"github.com/castellan-server/castellan/core/rules/pvp"
	"github.com/castellan-server/castellan/core/rules/repertoire"
	"github.com/castellan-server/castellan/core/rules/revival"
	"github.com/castellan-server/castellan/core/rules/script"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/totem"
)

// startSpells makes the spell engine, with the effects and scripts of every package that has some.
func (a *App) startSpells() {
	a.Spells = spell.New()
	a.Spells.Listen(a.Bus)
	class.Add(a.Bus, a.Spells)
	craft.Listen(a.Bus, a.Spells)
	enchant.Listen(a.Bus, a.Spells)
	conjury.Listen(a.Bus, a.Spells)
	a.Pets = pet.New(a.Bus, a.Spells, func(name string) error { return a.Characters.CheckName(name, account.Player) })
	a.Duels = pvp.Listen(a.Bus, a.Spells)
	honor.Listen(a.Bus, a.Spells)
	totem.Add(a.Bus, a.Spells)
	a.DBScripts = script.New(a.Spells)
	repertoire.Listen(a.Bus, a.Spells, a.DBScripts.Targets())
	a.Revival = revival.New(a.Bus, a.Spells)
	a.addBattlegrounds()
}

// SpellEngine returns the engine that a server would have, to be asked what it handles.
func SpellEngine(settings *conf.Settings) *spell.Engine {
	a := &App{Options: Options{Settings: settings}, Bus: new(event.Bus)}
	a.startSpells()
	return a.Spells
}
