package app

import (
	"context"

	"github.com/castellan-server/castellan/core/rules/ledger"
	"github.com/castellan-server/castellan/core/store"
)

// startEconomy sets up the ways in which goods pass between owners.
func (a *App) startEconomy(context.Context) error {
	a.Ledger = &ledger.Ledger{DB: a.Databases[store.Logs], Settings: a.Settings, Log: a.logs.part("world")}
	return nil
}
