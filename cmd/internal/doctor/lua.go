package doctor

import (
	"context"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/rules/luascript"
)

func checkLua(_ context.Context, e *exam) {
	quiet := logrus.New()
	quiet.SetOutput(io.Discard)
	library, err := luascript.Load(e.Settings, e.DataDir, quiet)
	if err != nil {
		e.fault(err)
		return
	}
	e.say("files: %d, hooks: %d, commands: %d", len(library.Files), library.Hooks(), len(library.Commands))
	named := e.catalog.ScriptNames()
	for _, table := range slices.Sorted(maps.Keys(named)) {
		if missing := slices.DeleteFunc(slices.Clone(named[table]), library.Binds); len(missing) > 0 {
			e.warn("%d of the %d script_names in %s have no script:", len(missing), len(named[table]), table)
			for line := range slices.Chunk(missing, 4) {
				e.say("  %s", strings.Join(line, " "))
			}
		}
	}
}
