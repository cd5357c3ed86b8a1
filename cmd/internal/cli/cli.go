// Package cli is the command line of castellan, realmd and mangosd: flags in, exit status out.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
)

// Process is what a program gets from the system.
type Process struct {
	Args           []string // without the program's name
	Environment    []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Main runs the program of a role, and exits.
func Main(role app.Role) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process without waiting for the saves
	os.Exit(Run(ctx, role, Process{os.Args[1:], os.Environ(), os.Stdin, os.Stdout, os.Stderr}))
}

// program is one run.
type program struct {
	Process
	role     app.Role
	dataDir  string
	sources  conf.Sources
	exitCode int
}

// Run runs the program of a role until it is done or ctx ends, and returns its exit status.
func Run(ctx context.Context, role app.Role, process Process) int {
	p := &program{Process: process, role: role, sources: conf.Sources{Environment: process.Environment}}
	root := &cobra.Command{
		Use: role.String(), Version: app.Version(), Args: cobra.NoArgs, RunE: p.serve, SilenceErrors: true, SilenceUsage: true,
		Short: map[app.Role]string{
			app.Logon: "Runs Castellan's logon service", app.World: "Runs one realm and its admin interfaces",
			app.Both: "A World of Warcraft 1.12.1 server. Alone, it runs both daemons and every admin interface",
		}[role],
	}
	flags := root.PersistentFlags()
	flags.StringVar(&p.dataDir, "data", "./data", "folder for the embedded databases, keys and logs")
	flags.StringArrayVarP(&p.sources.Files, "config", "c", nil, "settings file; repeatable, and later ones win")
	flags.StringArrayVar(&p.sources.Overrides, "set", nil, "one setting as KEY=VALUE; repeatable, and it wins over files and the environment")
	if role == app.Both {
		root.AddCommand(
			&cobra.Command{Use: "serve", Short: "Runs both daemons and every admin interface", Args: cobra.NoArgs, RunE: p.serve},
			p.adminCommand(),
			p.botCommand(),
			p.configCommand(),
			p.dbCommand(),
			p.doctorCommand(),
			p.execCommand(),
			p.healthCommand(),
			p.worldCommand(),
		)
	}
	root.SetArgs(append([]string{}, process.Args...)) // given nil, cobra would read the process's own
	root.SetIn(process.Stdin)
	root.SetOut(process.Stdout)
	root.SetErr(process.Stderr)
	if err := root.ExecuteContext(ctx); err != nil {
		fmt.Fprintf(process.Stderr, "%s: %v\n", role, err)
		return 1
	}
	return p.exitCode
}

// group returns a command that only holds others.
func group(name, summary string, commands ...*cobra.Command) *cobra.Command {
	g := &cobra.Command{Use: name, Short: summary, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error {
		return errors.Join(cmd.Help(), fmt.Errorf("%s needs one of the commands above", name))
	}}
	g.AddCommand(commands...)
	return g
}

// settings loads the settings for a command that is not the server, and shows any warnings.
func (p *program) settings() (*conf.Settings, error) {
	settings, warnings, err := conf.Load(p.sources)
	for _, warning := range warnings {
		fmt.Fprintln(p.Stderr, "warning:", warning)
	}
	return settings, err
}

// leastThreads leaves one to watch the sockets while both continents tick. Without it, Go looks at them every 10 ms.
const leastThreads = 3

func (p *program) serve(cmd *cobra.Command, _ []string) error {
	settings, warnings, err := conf.Load(p.sources)
	if err != nil {
		return err
	}
	if os.Getenv("GOMAXPROCS") == "" && runtime.GOMAXPROCS(0) < leastThreads {
		runtime.GOMAXPROCS(leastThreads)
	}
	server, err := app.Start(cmd.Context(), app.Options{
		Role: p.role, Settings: settings, Warnings: warnings, DataDir: p.dataDir, Clock: clock.System{}, Seed: rand.Uint64(),
		Stdin: p.Stdin, Stdout: p.Stdout, Stderr: p.Stderr,
	})
	if err != nil {
		return err
	}
	debug.FreeOSMemory() // what loading the game data has left
	p.exitCode = server.Wait(cmd.Context())
	return server.Close()
}
