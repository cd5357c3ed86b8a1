package conf

import (
	_ "embed" // for the list of VMaNGOS's keys
	"slices"
	"strings"
)

//go:embed vmangos_keys.txt
var vmangosKeyList string

// vmangosKeys lists the keys that VMaNGOS knows, so that its files load without a warning for each.
func vmangosKeys() []string { return strings.Fields(vmangosKeyList) }

func suggest(key string, fields []field, foreign []string) string {
	var known []string
	for _, f := range fields {
		known = append(known, f.names...)
	}
	if nearest, ok := Nearest(key, append(known, foreign...)); ok {
		return "; did you mean " + nearest + "?"
	}
	return ""
}

// misspeltVariables warns of each variable whose name is close to a setting's. Others with the prefix
// are left alone, since they may be for something else, as CASTELLAN_TOKEN is.
func misspeltVariables(environment []string, fields []field) (warnings []string) {
	var known []string
	for _, f := range fields {
		for _, key := range f.names {
			known = append(known, strings.TrimPrefix(EnvironmentName(key), environmentPrefix))
		}
	}
	for _, variable := range environment {
		name, _, _ := strings.Cut(variable, "=")
		rest, ours := strings.CutPrefix(name, environmentPrefix)
		if !ours || slices.Contains(known, rest) {
			continue
		}
		if nearest, ok := Nearest(rest, known); ok {
			warnings = append(warnings, name+" is not a setting; did you mean "+environmentPrefix+nearest+"?")
		}
	}
	return warnings
}

// Nearest returns the candidate that word is most likely a misspelling of, if any is close enough.
// Letter case is ignored, and the first of equally close candidates wins.
func Nearest(word string, candidates []string) (nearest string, ok bool) {
	typed := []rune(strings.ToLower(word))
	best := max(2, len(typed)/3) + 1
	for _, candidate := range candidates {
		meant := []rune(strings.ToLower(candidate))
		if max(len(typed)-len(meant), len(meant)-len(typed)) >= best {
			continue
		}
		if edits := editDistance(typed, meant); edits < best && edits < len(meant) {
			nearest, ok, best = candidate, true, edits
		}
	}
	return nearest, ok
}

// editDistance counts the insertions, deletions and replacements that turn a into b.
func editDistance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i, x := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j, y := range b {
			if x != y {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
