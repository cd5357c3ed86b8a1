package app

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/castellan-server/castellan/core/auth"
	"github.com/castellan-server/castellan/core/lobby"
	"github.com/castellan-server/castellan/core/store"
)

// joinHosts takes this process's place among those that share the login database. It comes before the
// world is loaded, which a realm's second daemon must not get as far as.
func (a *App) joinHosts(ctx context.Context) error {
	id := a.Settings.RealmID
	if a.Role == Both && a.Databases[store.Realmd].Engine() == store.SQLite {
		// The realm list ends with this process, so nobody needs to hear that it is alive.
		a.onStop(func(ctx context.Context) error { return a.Realms.SetOffline(ctx, id) })
		return a.Realms.SetOffline(ctx, id)
	}
	a.watchForDeadRealms()
	if a.Role&World == 0 {
		return nil
	}
	const longestHolder = 255
	host, _ := os.Hostname() // it only helps to tell daemons apart
	folder, err := filepath.Abs(a.DataDir)
	if err != nil {
		return err
	}
	if a.lease, err = a.Realms.Claim(ctx, id, fmt.Sprintf("%.*s", longestHolder, fmt.Sprintf("%s:%+q", host, folder))); err != nil {
		return err
	}
	a.onStop(a.lease.Release)
	a.everyRenewal(func(ctx context.Context) {
		// An outage is the store's to log.
		if err := a.lease.Renew(ctx); errors.Is(err, auth.ErrTaken) {
			a.logs.WithError(err).Errorf("stopping, since realm %d was taken over while this daemon could not reach the login database", id)
			a.RequestExit(1)
		}
	})
	return nil
}

// watchForDeadRealms signs off the realms that have stopped renewing their leases. After an outage of
// the database it first gives them time to.
func (a *App) watchForDeadRealms() {
	var failed time.Time
	a.everyRenewal(func(ctx context.Context) {
		ctx, cancel := context.WithTimeout(ctx, auth.RenewInterval) // a database that hangs holds up the renewals too
		defer cancel()
		if time.Since(failed) < auth.LeaseTerm {
			if a.Databases[store.Realmd].Ping(ctx) != nil {
				failed = time.Now()
			}
			return
		}
		dead, err := a.Realms.SignOffDead(ctx)
		if err != nil {
			failed = time.Now()
		}
		for _, id := range dead {
			a.logs.Warnf("marked realm %d offline: its world daemon has been silent for %s", id, auth.LeaseTerm)
		}
	})
}

// everyRenewal runs a chore each auth.RenewInterval of real time, until the server stops.
func (a *App) everyRenewal(chore func(context.Context)) {
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for ticks := time.Tick(auth.RenewInterval); ; {
			select {
			case <-ticks:
				chore(ctx)
			case <-ctx.Done():
				return
			}
		}
	}()
	a.onStop(func(ctx context.Context) error {
		stop()
		select {
		case <-stopped:
		case <-ctx.Done(): // it waits for the verdict on a commit, which closing the database ends
		}
		return nil
	})
}

// keepUptime gives this run its row in the table uptime.
func (a *App) keepUptime(ctx context.Context) error {
	start := a.Clock.Now()
	record := func(ctx context.Context) error {
		census := a.Sessions.Census()
		return a.Realms.RecordRun(ctx, auth.Run{
			Realm: a.Settings.RealmID, Start: start, Now: a.Clock.Now(), Online: census.Online, Peak: census.PeakOnline, Revision: "Castellan " + Version(),
		})
	}
	a.every(a.Settings.UptimeInterval, "update the table uptime", record)
	return record(ctx)
}

// behindBalancers returns a port's listener, reading PROXY headers if the settings ask for that.
func (a *App) behindBalancers(p *port) net.Listener {
	s := a.Settings
	if len(s.Balancers) == 0 || !s.BalancedPorts.Contains(p.name) {
		return p.listener
	}
	return lobby.BehindBalancers(p.listener, s.Balancers.Contains, a.logs.WithField("port", p.name))
}
