// Package conf owns the settings: their names, defaults and limits, and how they are read from
// files, the environment and the command line. Keys and file syntax are VMaNGOS's.
//
// A Settings value is never changed after Load, so any goroutine may read it. A reload makes a new one.
package conf

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// Settings holds every setting. A field declares one with these tags:
//
//	key      its name, then any older names, separated by commas
//	default  its value, as a file would give it
//	range    "least,most", for a number
//	unit     "ms", "s", "m", "h" or "d", for a time.Duration, which a file gives as a bare number
//	help     a line for the reference
//	reload   "live" if a running server follows a change, or "restart", which is the default
//
// A struct field with a prefix tag puts that prefix before the keys of its own fields, and its reload
// tag is their default.
type Settings struct {
	Databases
	Logging `reload:"live"`
	Logon
	Listing
	Hosts
	Game
	Combat    `reload:"live"`
	Crafts    `reload:"live"`
	Movement  `reload:"live"`
	Parties   `reload:"live"`
	Quests    `reload:"live"`
	Instances `reload:"live"`
	Honor     `reload:"live"`
	Battles   `reload:"live"`
	Help      `reload:"live"`
	Flood     `reload:"live"`
	Scripts
	Admin
	Doors
	Rest
	Threads `reload:"live"`

	lineage *lineage
}

// Sources says where settings come from. Later wins: default, files, environment, overrides.
type Sources struct {
	Files       []string
	Environment []string // "NAME=value", as from os.Environ
	Overrides   []string // "Key=value", as from --set
}

const environmentPrefix = "CASTELLAN_"

// assignment is one value given for one key.
type assignment struct {
	where, key, value string
}

// Default returns the settings that hold when nothing is configured.
func Default() *Settings {
	settings := &Settings{lineage: new(lineage)}
	for _, s := range settings.fields() {
		if err := s.set(s.Default); err != nil {
			panic(fmt.Sprintf("conf: the default of %s: %v", s.Key, err))
		}
	}
	return settings
}

// Load reads the settings. A bad value is an error; a key that does nothing is a warning.
func Load(from Sources) (settings *Settings, warnings []string, err error) {
	settings = Default()
	settings.lineage.from = from
	fields := settings.fields()
	given, err := from.assignments(fields)
	if err != nil {
		return nil, nil, err
	}
	var (
		problems []error
		idle     []string
		foreign  = vmangosKeys()
	)
	for _, a := range given {
		at := slices.IndexFunc(fields, func(f field) bool { return f.answersTo(a.key) })
		switch {
		case at >= 0:
			if err := fields[at].set(a.value); err != nil {
				problems = append(problems, fmt.Errorf("%s: %s: %w", a.where, a.key, err))
			}
		case containsFold(foreign, a.key):
			if !containsFold(idle, a.key) {
				idle = append(idle, a.key)
			}
		default:
			warnings = append(warnings, fmt.Sprintf("%s: %s is not a setting%s", a.where, a.key, suggest(a.key, fields, foreign)))
		}
	}
	warnings = append(warnings, misspeltVariables(from.Environment, fields)...)
	if len(idle) > 0 {
		warnings = append(warnings, "these VMaNGOS settings have no effect here: "+strings.Join(idle, ", "))
	}
	if len(problems) > 0 {
		return nil, warnings, errors.Join(problems...)
	}
	return settings, warnings, nil
}

func (from Sources) assignments(fields []field) ([]assignment, error) {
	var all []assignment
	for _, path := range from.Files {
		file, err := os.Open(path)
		if err != nil {
			return nil, fmt.Errorf("reading settings: %w", err)
		}
		found, err := parseFile(path, file)
		file.Close()
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	for _, variable := range from.Environment {
		name, value, _ := strings.Cut(variable, "=")
		for _, f := range fields {
			if slices.ContainsFunc(f.names, func(key string) bool { return EnvironmentName(key) == name }) {
				all = append(all, assignment{name, f.Key, value})
			}
		}
	}
	for _, override := range from.Overrides {
		key, value, ok := strings.Cut(override, "=")
		if !ok {
			return nil, fmt.Errorf("--set %s: write it as KEY=VALUE", override)
		}
		if len(value) >= 2 && value[0] == '"' && value[len(value)-1] == '"' {
			value = value[1 : len(value)-1]
		}
		all = append(all, assignment{"--set", strings.TrimSpace(key), value})
	}
	return all, nil
}

// EnvironmentName returns the name of the environment variable that sets key.
func EnvironmentName(key string) string {
	return environmentPrefix + strings.ToUpper(strings.ReplaceAll(key, ".", "_"))
}

func containsFold(list []string, s string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return strings.EqualFold(item, s) })
}
