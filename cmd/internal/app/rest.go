package app

import (
	"context"
	"path/filepath"
	"time"

	"github.com/castellan-server/castellan/admin/feed"
	"github.com/castellan-server/castellan/admin/listen"
	"github.com/castellan-server/castellan/admin/token"
	"github.com/castellan-server/castellan/admin/webhook"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/rest"
)

const eventPruneInterval = time.Hour

// startBotServices opens what bots rely on. It runs with REST switched off too, since keys also serve
// SOAP and webhooks need no port. It stops after the realm does, so that the last logouts are stored.
func (a *App) startBotServices(ctx context.Context) (err error) {
	a.Tokens, err = token.Open(token.Config{
		DB: a.Databases[store.Realmd], Dir: a.DataDir, RealmID: a.Settings.RealmID, Dispatcher: a.Dispatcher,
		Settings: a.Settings.Rest, Clock: a.Clock, Log: a.logs.part("tokens"),
	})
	if err != nil {
		return err
	}
	a.Feed, err = feed.Open(ctx, feed.Config{
		DB: a.Databases[store.Logs], RealmID: a.Settings.RealmID, Settings: a.Settings.Rest, Bus: a.Bus, Clock: a.Clock, Log: a.logs.part("events"),
	})
	if err != nil {
		return err
	}
	a.every(eventPruneInterval, "remove old events", a.Feed.Prune)
	a.Webhooks, err = webhook.Start(ctx, webhook.Config{
		DB: a.Databases[store.Realmd], RealmID: a.Settings.RealmID, Feed: a.Feed, Clock: a.Clock, Log: a.logs.part("webhooks"),
	})
	if err != nil {
		return err
	}
	a.onStop(a.Webhooks.Close)
	return nil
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
	a.Metrics.WatchPlayers(a.Sessions.Census)
	a.Metrics.WatchQueue("events", a.Feed.Waiting)
	for kind, db := range a.Databases {
		a.Metrics.WatchQueue(kind.String()+"_writes", db.QueueLength)
	}
	server, err := rest.New(rest.Config{
		Dispatcher: a.Dispatcher, Tokens: a.Tokens, Feed: a.Feed, Metrics: a.Metrics.Handler(), Ready: a.ready.Load,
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
