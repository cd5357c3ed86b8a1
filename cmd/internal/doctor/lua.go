package doctor

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/rules/luascript"
)

func checkLua(_ context.Context, e *exam) {
	library, err := luascript.Load(e.Settings, e.DataDir, silent())
	if err != nil {
		e.fault(err, "mend the script, or move it out of Scripts.Dir")
		return
	}
	e.say("files: %d, hooks: %d, commands: %d", len(library.Files), library.Hooks(), len(library.Commands))
	named := e.catalog.ScriptNames()
	for _, table := range slices.Sorted(maps.Keys(named)) {
		if missing := slices.DeleteFunc(slices.Clone(named[table]), library.Binds); len(missing) > 0 {
			e.say("warning: %d of the %d script_names in %s have no script:", len(missing), len(named[table]), table)
			for line := range slices.Chunk(missing, 4) {
				e.say("  %s", strings.Join(line, " "))
			}
			e.say("  fix: these are C++ in VMaNGOS; write those that you miss in Lua")
		}
	}
}
