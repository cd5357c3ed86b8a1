package app

import (
	"context"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/auth"
	"github.com/castellan-server/castellan/core/store"
)

func (a *App) openAccounts(ctx context.Context) (err error) {
	if err := a.openDatabases(ctx, store.Realmd); err != nil {
		return err
	}
	s, db := a.Settings, a.Databases[store.Realmd]
	a.Accounts, err = account.New(ctx, account.Config{
		DB: db, RealmID: s.RealmID, Clock: a.Clock, Bus: a.Bus, Log: a.logs.part("accounts"),
		Throttle: account.NewThrottle(a.Clock, account.Limits{Failures: s.LoginFailures, Wait: s.LoginWait, MaxWait: s.LoginMaxWait}),
	})
	if err == nil {
		a.Realms, err = auth.NewRealms(ctx, db)
	}
	return err
}

// soapPort is the port to point a web site to when it calls a game port by mistake.
func (a *App) soapPort() uint16 {
	const usual = 7878
	if p := a.port(SOAPPort); p != nil {
		return p.number()
	}
	return usual
}

func (a *App) startLogon(context.Context) error {
	server := auth.NewServer(auth.Config{
		Settings: a.Settings.Logon, Accounts: a.Accounts, Realms: a.Realms, SOAPPort: a.soapPort(), Clock: a.Clock, Log: a.logs.part("logon"),
	})
	a.port(LogonPort).serve = server.Serve
	a.onStop(func(context.Context) error { return server.Close() })
	return nil
}
