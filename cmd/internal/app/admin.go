package app

import (
	"cmp"
	"context"
	"path/filepath"
	"time"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/admin/gm"
	"github.com/castellan-server/castellan/admin/link"
	"github.com/castellan-server/castellan/admin/schedule"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/rules/edit"
	"github.com/castellan-server/castellan/core/store"
)

// startAdmin opens the audit trail and the dispatcher. It comes before the world port, and so stops
// after it, since players' commands need both.
func (a *App) startAdmin(ctx context.Context) (err error) {
	a.Audit, err = audit.Open(ctx, audit.Config{
		DB: a.Databases[store.Logs], Dir: filepath.Join(a.DataDir, "audit"), RealmID: a.Settings.RealmID,
		Retention: a.Settings.AuditRetention, Clock: a.Clock, Log: a.logs.part("audit"),
	})
	if err != nil {
		return err
	}
	a.onStop(func(context.Context) error { return a.Audit.Close() })

	a.Dispatcher, err = command.NewDispatcher(ctx, command.Config{
		Registry: new(command.Registry), Accounts: a.Accounts, Audit: a.Audit, Databases: a.Databases,
		Game: gm.Game{World: a.World, Characters: a.Characters}, Settings: a.Settings.Admin, Clock: a.Clock, Bus: a.Bus, Log: a.logs.part("commands"),
		Observe: a.Metrics.ObserveCommand,
	})
	a.Chat.Commands = gm.ChatDoor{Dispatcher: a.Dispatcher}
	return err
}

// startSchedule comes after all that commands work on, and so stops first.
func (a *App) startSchedule(context.Context) error {
	a.Schedule.Start()
	a.onStop(func(context.Context) error { a.Schedule.Close(); return nil })
	if interval, turn := a.Settings.AutobroadcastInterval, 0; interval > 0 {
		a.every(max(interval, time.Second), "broadcast", func(context.Context) error {
			a.Chat.Autobroadcast(a.World.Content().Autobroadcasts, turn)
			turn++
			return nil
		})
	}
	return nil
}

func (a *App) registerCommands() {
	a.Schedule = schedule.New(schedule.Config{
		DB: a.Databases[store.Realmd], RealmID: a.Settings.RealmID, Dispatcher: a.Dispatcher, Keys: a.Tokens, Clock: a.Clock, Log: a.logs.part("commands"),
	})
	gm.Register(a.Dispatcher.Registry(), gm.Deps{
		Dispatcher: a.Dispatcher, Accounts: a.Accounts, Audit: a.Audit, Clock: a.Clock, ExportDir: filepath.Join(a.DataDir, "exports"),
		Tokens: a.Tokens, Webhooks: a.Webhooks, Links: link.New(a.Databases[store.Realmd], a.Clock, a.Bus), Realms: a.Realms,
		World: a.World, Characters: a.Characters, Sessions: a.Sessions, Countdown: a.Countdown, Chat: a.Chat, Spells: a.Spells, Pets: a.Pets,
		Settings: a.Settings, ApplySettings: a.applySettings, Logging: a.logs, Version: Version(), Started: a.Clock.Now(),
		Editor:      edit.New(a.World, a.contentSource()),
		Schedule:    a.Schedule,
		DumpDir:     cmp.Or(a.Settings.DumpDir, filepath.Join(a.DataDir, "pdump")),
		Parties:     a.Parties,
		Instances:   a.Instances,
		Battles:     a.Battles,
		Tickets:     a.Tickets,
		Scripts:     a.Scripts,
		Terrain:     a.Terrain,
		Calendar:    a.Calendar,
		Weather:     a.Weather,
		Channels:    a.Channels,
		Guilds:      a.Guilds,
		Ledger:      a.Ledger,
		Mail:        a.Mail,
		CharacterDB: a.Databases[store.Characters],
	})
}

// makeAdministrator comes last, so that a start that fails does not use up the one showing of the password.
func (a *App) makeAdministrator(ctx context.Context) (err error) {
	a.newAdmin, err = a.Accounts.EnsureAdministrator(ctx, account.Name(a.Settings.AdminUser), a.Settings.AdminPassword)
	return err
}
