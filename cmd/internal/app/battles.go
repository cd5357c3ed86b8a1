package app

import (
	"context"

	"github.com/castellan-server/castellan/core/rules/honor"
	"github.com/castellan-server/castellan/core/store"
)

// startHonor ranks the weeks that have ended, now and from now on.
func (a *App) startHonor(ctx context.Context) error {
	ranking := &honor.Ranking{DB: a.Databases[store.Characters], Characters: a.Characters, Settings: a.Settings, Clock: a.Clock, Bus: a.Bus}
	if err := ranking.Open(ctx); err != nil {
		return err
	}
	a.every(honor.CheckInterval, "rank the week's honour", ranking.CloseWeeks)
	return nil
}
