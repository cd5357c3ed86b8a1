package doctor

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/castellan-server/castellan/core/rules/condition"
	"github.com/castellan-server/castellan/core/rules/eventai"
	"github.com/castellan-server/castellan/core/rules/script"
	"github.com/castellan-server/castellan/core/rules/spell"
)

func checkDatabaseScripts(_ context.Context, e *exam) {
	handled, lacks := script.New(spell.New()).Coverage(e.catalog)
	sayCoverage(e, "Script rows", "", handled, lacks)
	handled, events := eventai.Coverage(e.catalog)
	sayCoverage(e, "AI events", "type ", handled, events)
	handled, conditions := condition.Coverage(e.catalog, script.Conditions...)
	sayCoverage(e, "Condition rows", "type ", handled, conditions)
}

// sayCoverage writes how many rows are handled, and a line for each cause of those that are not.
func sayCoverage[K cmp.Ordered](e *exam, name, prefix string, handled int, unhandled map[K]int) {
	all := handled
	for _, rows := range unhandled {
		all += rows
	}
	if all == 0 {
		e.say("%s: none", name)
		return
	}
	e.say("%s: %d of %d handled (%.1f%%)", name, handled, all, 100*float64(handled)/float64(all))
	for _, cause := range slices.Sorted(maps.Keys(unhandled)) {
		e.say("  %s%v is not handled: %d of the rows", prefix, cause, unhandled[cause])
	}
}
