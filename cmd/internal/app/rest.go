package app

import (
	"context"
	"path/filepath"

	"github.com/castellan-server/castellan/admin/listen"
	"github.com/castellan-server/castellan/admin/token"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/rest"
)

// startBotServices opens what bots rely on. It runs with REST switched off too, since keys also serve SOAP.
func (a *App) startBotServices(context.Context) (err error) {
	a.Tokens, err = token.Open(token.Config{
		DB: a.Databases[store.Realmd], Dir: a.DataDir, RealmID: a.Settings.RealmID, Dispatcher: a.Dispatcher,
		Settings: a.Settings.Rest, Clock: a.Clock, Log: a.logs.part("tokens"),
	})
	return err
}

// startREST gives the REST port its transport, and tells `castellan exec` where that is.
func (a *App) startREST(context.Context) error {
	s, port, log := a.Settings, a.port(RESTPort), a.logs.part("rest")
	if port == nil {
		return nil
	}
	secure, err := listen.LoadTLS("Rest", s.RestTLS, log)
	if err != nil {
		return err
	}
	server, err := rest.New(rest.Config{
		Dispatcher: a.Dispatcher, Tokens: a.Tokens, Ready: a.ready.Load,
		Settings: s.Rest, TLS: secure, Proxies: s.TrustedProxies, Clock: a.Clock, Log: log,
	})
	if err != nil {
		return err
	}
	port.serve = server.Serve
	a.onStop(server.Shutdown)

	scheme, certificate := "http://", ""
	if secure != nil {
		scheme = "https://"
		if certificate, err = filepath.Abs(s.RestTLS.Cert); err != nil {
			return err
		}
	}
	remove, err := a.Tokens.LeaveOperatorPass(scheme+a.Address(RESTPort), certificate)
	if err == nil {
		a.onStop(func(context.Context) error { return remove() })
	}
	return err
}
