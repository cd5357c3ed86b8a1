// Package doctor examines a server's settings, databases and game data without starting it or changing them.
// The report is a list of sections: to add one, write a function and name it in sections.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/store"
)

// sections run in order, and each may use what the earlier ones have put in the exam.
var sections = []struct {
	title string
	// ofContent leaves it out if the game data could not be loaded.
	ofContent bool
	run       func(context.Context, *exam)
}{
	{"Settings", false, checkSettings},
	{"Databases", false, checkDatabases},
	{"Data files", false, checkFiles},
	{"Game data", false, loadContent},
	{"Spells", true, checkSpells},
	{"Database scripts", true, checkDatabaseScripts},
	{"Lua scripts", true, checkLua},
}

// Options says what to examine.
type Options struct {
	Settings *conf.Settings
	Warnings []string // from reading the settings
	DataDir  string   // the --data folder
	Out      io.Writer
}

type exam struct {
	Options
	world   *store.DB        // nil unless it is ready to be read
	catalog *content.Catalog // nil unless it has been loaded
	faults  int
}

func (e *exam) say(format string, args ...any) { fmt.Fprintf(e.Out, "  "+format+"\n", args...) }

// warn reports something that the server runs with, and fault something that keeps it from starting.
func (e *exam) warn(format string, args ...any) { e.say("warning: "+format, args...) }

func (e *exam) fault(err error) {
	e.faults++
	e.say("fault: %v", err)
}

// Examine writes the report. It returns an error if it has found something that would keep the server from starting.
func Examine(ctx context.Context, options Options) (err error) {
	e := &exam{Options: options}
	for _, section := range sections {
		if !section.ofContent || e.catalog != nil {
			fmt.Fprintln(e.Out, section.title)
			section.run(ctx, e)
		}
	}
	if e.faults > 0 {
		err = fmt.Errorf("faults that keep the server from starting: %d", e.faults)
	}
	if e.world != nil {
		err = errors.Join(err, e.world.Close(ctx))
	}
	return err
}
