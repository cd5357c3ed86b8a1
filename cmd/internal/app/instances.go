package app

import (
	"context"

	"github.com/castellan-server/castellan/core/social/instance"
	"github.com/castellan-server/castellan/core/store"
)

// startInstances reads the dungeons and raids of the last run. It needs the parties.
func (a *App) startInstances(ctx context.Context) (err error) {
	a.Instances, err = instance.New(ctx, instance.Config{
		DB: a.Databases[store.Characters], World: a.World, Settings: a.Settings, Clock: a.Clock, Bus: a.Bus, Log: a.logs.part("world"), PartyOf: a.Parties.Of,
	})
	if err == nil {
		a.every(instance.SweepInterval, "reset and unload instances", a.Instances.Sweep)
	}
	return err
}
