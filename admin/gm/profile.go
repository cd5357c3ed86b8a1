package gm

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/clock"
)

func (g *GM) profileCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "server profile", Level: account.Console, Effect: command.ChangesServer,
		Summary: "Writes a profile of the process for `go tool pprof`, to the folder exports in the data folder.", Example: "server profile heap"}, g.profile)
}

type profile struct {
	Kind    string `help:"what to record" enum:"cpu,heap,allocs,goroutine"`
	Seconds int    `help:"how long, for cpu" default:"10" range:"1,120"`
}

// Profiled is the result of `server profile`.
type Profiled struct {
	Path string `json:"path"`
}

// Text implements command.Result.
func (p Profiled) Text() string { return "The profile is in " + p.Path }

func (g *GM) profile(ctx context.Context, call command.Call, p profile) (Profiled, error) {
	var recorded bytes.Buffer
	switch {
	case p.Kind != "cpu":
		runtime.GC() // a heap profile is of the last collection
		if err := pprof.Lookup(p.Kind).WriteTo(&recorded, 0); err != nil {
			return Profiled{}, err
		}
	case pprof.StartCPUProfile(&recorded) != nil:
		return Profiled{}, command.Fail(command.Conflict, "A CPU profile is being recorded already.")
	default:
		_ = clock.Sleep(ctx, g.Clock, time.Duration(p.Seconds)*time.Second) // a shorter one serves too
		pprof.StopCPUProfile()
	}
	result := Profiled{filepath.Join(g.ExportDir, fmt.Sprintf("%s-%d.pprof", p.Kind, call.AuditID))}
	return result, cmp.Or(os.MkdirAll(g.ExportDir, 0o700), os.WriteFile(result.Path, recorded.Bytes(), 0o600))
}
