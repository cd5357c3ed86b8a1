// Package app is the only place that wires packages together. Start builds a running server from
// settings; nothing in it is global, so many can run in one process.
package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"runtime/debug"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/admin/feed"
	"github.com/castellan-server/castellan/admin/gm"
	"github.com/castellan-server/castellan/admin/metrics"
	"github.com/castellan-server/castellan/admin/schedule"
	"github.com/castellan-server/castellan/admin/token"
	"github.com/castellan-server/castellan/admin/webhook"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/auth"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/rules/battleground"
	"github.com/castellan-server/castellan/core/rules/calendar"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/ledger"
	"github.com/castellan-server/castellan/core/rules/pet"
	"github.com/castellan-server/castellan/core/rules/pvp"
	"github.com/castellan-server/castellan/core/rules/revival"
	"github.com/castellan-server/castellan/core/rules/script"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/trade"
	"github.com/castellan-server/castellan/core/rules/weather"
	"github.com/castellan-server/castellan/core/session"
	"github.com/castellan-server/castellan/core/social/auction"
	"github.com/castellan-server/castellan/core/social/battle"
	"github.com/castellan-server/castellan/core/social/channel"
	"github.com/castellan-server/castellan/core/social/chat"
	"github.com/castellan-server/castellan/core/social/friend"
	"github.com/castellan-server/castellan/core/social/guild"
	"github.com/castellan-server/castellan/core/social/instance"
	"github.com/castellan-server/castellan/core/social/mail"
	"github.com/castellan-server/castellan/core/social/party"
	"github.com/castellan-server/castellan/core/social/ticket"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/terrain"
	"github.com/castellan-server/castellan/core/world"
)

// stopTimeout bounds each step of stopping, such as waiting for a database that is down.
const stopTimeout = 30 * time.Second

// Role is the set of daemons that a process runs.
type Role uint8

// The roles. The admin plane goes with the world daemon.
const (
	Logon Role = 1 << iota
	World
	Both = Logon | World
)

func (r Role) String() string {
	return map[Role]string{Logon: "realmd", World: "mangosd", Both: "castellan"}[r]
}

// Options says what to run.
type Options struct {
	Role     Role
	Settings *conf.Settings
	Warnings []string // from reading the settings, to be logged
	DataDir  string   // the --data folder
	Clock    clock.Clock
	Seed     uint64 // of the maps' dice
	Stdin    io.Reader
	Stdout   io.Writer // the first administrator's password, the ports, and the console
	Stderr   io.Writer // the log
}

// App is a running server. Its parts are exported for tests; those that its role lacks are nil.
type App struct {
	Options
	Bus        *event.Bus
	Databases  map[store.Kind]*store.DB
	Accounts   *account.Accounts
	Realms     *auth.Realms
	World      *world.World
	Terrain    *terrain.Terrain
	Calendar   *calendar.Calendar
	Weather    *weather.Skies
	Characters *character.Service
	Spells     *spell.Engine
	Parties    *party.Service
	DBScripts  *script.Engine
	Pets       *pet.Service
	Instances  *instance.Service
	Battles    *battle.Service
	Tickets    *ticket.Service
	Duels      *pvp.Duels
	Revival    *revival.Service
	Scripts    *gm.Scripts
	Chat       *chat.Service
	Channels   *channel.Service
	Guilds     *guild.Service
	Friends    *friend.Service
	Ledger     *ledger.Ledger
	Trade      *trade.Service
	Mail       *mail.Service
	Auctions   *auction.Service
	Sessions   *session.Server
	Countdown  *session.Countdown
	Audit      *audit.Trail
	Dispatcher *command.Dispatcher
	Tokens     *token.Issuer
	Schedule   *schedule.Schedule
	Feed       *feed.Feed
	Webhooks   *webhook.Webhooks
	Metrics    *metrics.Metrics

	logs     *logs
	ports    []*port
	fields   []*battleground.Field
	lease    *auth.Lease                   // nil unless this is a world daemon that shares its login database
	stops    []func(context.Context) error // run last to first
	serving  sync.WaitGroup
	ready    atomic.Bool
	exit     chan int
	newAdmin *account.NewAdministrator
}

// Start opens the databases, loads the world and serves every port. After an error nothing is left running.
func Start(ctx context.Context, options Options) (*App, error) {
	a := &App{Options: options, Bus: new(event.Bus), Metrics: metrics.New(), Databases: make(map[store.Kind]*store.DB), exit: make(chan int, 1)}
	steps := []func(context.Context) error{a.openDataFolder, a.openPorts, a.openAccounts, a.joinHosts}
	if a.Role&Logon != 0 {
		steps = append(steps, a.startLogon)
	}
	if a.Role&World != 0 {
		steps = append(steps, a.loadWorld, a.startAdmin, a.startBotServices, a.startRealm, a.keepUptime, a.startREST, a.startDoors, a.startSchedule, a.makeAdministrator)
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return nil, errors.Join(err, a.Close())
		}
	}
	a.servePorts()
	a.ready.Store(true)
	a.greet()
	a.startConsole()
	return a, nil
}

// onStop adds something to undo. Stopping goes in the reverse order of starting.
func (a *App) onStop(stop func(context.Context) error) { a.stops = append(a.stops, stop) }

// every runs a chore at an interval until the server stops, and logs its failures.
func (a *App) every(interval time.Duration, what string, chore func(context.Context) error) {
	stop := clock.Every(a.Clock, interval, func() {
		ctx, cancel := context.WithTimeout(context.Background(), stopTimeout)
		defer cancel()
		if err := chore(ctx); err != nil {
			a.logs.part("world").WithError(err).Warn("could not " + what)
		}
	})
	a.onStop(func(context.Context) error { stop(); return nil })
}

// RequestExit makes Wait return. The first request counts.
func (a *App) RequestExit(code int) {
	select {
	case a.exit <- code:
	default:
	}
}

// Wait returns the exit status once a command has ended the server, or zero when ctx ends. Call Close next.
func (a *App) Wait(ctx context.Context) int {
	var due <-chan int
	if a.Countdown != nil {
		due = a.Countdown.Due()
	}
	select {
	case code := <-due:
		return code
	case code := <-a.exit:
		return code
	case <-ctx.Done():
		return 0
	}
}

// Close stops serving, saves everyone and closes the databases.
func (a *App) Close() error {
	if a.ready.Swap(false) {
		a.logs.Info("stopping")
	}
	var errs []error
	for _, stop := range slices.Backward(a.stops) {
		ctx, cancel := context.WithTimeout(context.Background(), stopTimeout)
		errs = append(errs, stop(ctx))
		cancel()
	}
	a.stops = nil
	a.serving.Wait()
	return errors.Join(errs...)
}

// greet tells the operator what they need to connect. It goes to standard output, and to no log.
func (a *App) greet() {
	text := fmt.Sprintf("\nCastellan %s is ready.\n\n", Version())
	for _, p := range a.ports {
		text += fmt.Sprintf("  %-6s %s\n", p.name, p.shown())
	}
	if address := a.Address(LogonPort); address != "" {
		host, number, _ := net.SplitHostPort(address)
		if number != strconv.Itoa(int(conf.Default().RealmServerPort)) {
			host = address
		}
		text += fmt.Sprintf("\nPut this in the client's realmlist.wtf:  set realmlist %s\n", host)
	}
	if admin := a.newAdmin; admin != nil && admin.RandomPassword != "" {
		text += fmt.Sprintf("\nAdministrator: %s\nPassword: %s\nIt is shown only this once. `castellan admin create %[1]s` sets a new one.\n", admin.Name, admin.RandomPassword)
	}
	fmt.Fprintln(a.Stdout, text)
}

// release is set by the linker, for scripts/release.sh.
var release string

// Version names this build.
func Version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}
