package app

import (
	"context"

	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/rules/calendar"
	"github.com/castellan-server/castellan/core/rules/pack"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// startSpawns reads what decides who is there: respawn times, and the game events that are on. It comes before any map starts.
func (a *App) startSpawns(ctx context.Context) (err error) {
	characters := a.Databases[store.Characters]
	pack.Listen(a.Bus)
	if err := spawn.Keep(ctx, a.Bus, characters, a.Clock.Now()); err != nil {
		return err
	}
	a.Calendar, err = calendar.Open(ctx, calendar.Config{World: a.World, DB: characters, Clock: a.Clock, Bus: a.Bus, Log: a.logs.part("world")})
	if err == nil {
		a.onStop(func(context.Context) error { a.Calendar.Close(); return nil })
		event.On(a.Bus, func(world.ContentSwapped) { a.Calendar.Update() })
	}
	return err
}
