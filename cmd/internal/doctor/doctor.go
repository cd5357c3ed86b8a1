// Package doctor examines a server's settings, databases and game data without starting it or changing them.
// The report is a list of sections: to add one, write a function and name it in sections.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/cmd/internal/app"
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
	{"Data folder", false, checkFolder},
	{"Ports", false, checkPorts},
	{"Databases", false, checkDatabases},
	{"Realm and keys", false, checkRealm},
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
	running app.Role // from the data folder
	open    []*store.DB
	ready   map[store.Kind]*store.DB // those that can be read
	catalog *content.Catalog         // nil unless it has been loaded
	faults  int
}

func (e *exam) say(format string, args ...any) { fmt.Fprintf(e.Out, "  "+format+"\n", args...) }

// warn reports something that the server runs with, and how to mend it.
func (e *exam) warn(fix, format string, args ...any) {
	e.say("warning: "+format, args...)
	e.say("  fix: %s", fix)
}

// fault reports something that keeps the server from starting. Without a fix, that is what follows the
// error's last semicolon.
func (e *exam) fault(err error, fix string) {
	e.faults++
	problem := strings.ReplaceAll(err.Error(), "\n", " ")
	if at := strings.LastIndex(problem, "; "); fix == "" && at >= 0 {
		problem, fix = problem[:at], problem[at+len("; "):]
	}
	if e.say("fault: %s", problem); fix != "" {
		e.say("  fix: %s", fix)
	}
}

func (e *exam) verdict() error {
	if e.faults > 0 {
		return fmt.Errorf("faults that keep the server from starting: %d", e.faults)
	}
	return nil
}

func silent() logrus.FieldLogger {
	log := logrus.New()
	log.SetOutput(io.Discard)
	return log
}

// Unreadable writes the report for settings that could not be loaded, without which nothing else can be examined.
func Unreadable(out io.Writer, problems error) error {
	e := &exam{Options: Options{Out: out}}
	fmt.Fprintln(out, "Settings")
	for problem := range strings.SplitSeq(problems.Error(), "\n") {
		e.fault(errors.New(problem), "correct it; `castellan config sample` shows what each setting takes")
	}
	return e.verdict()
}

// Examine writes the report. It returns an error if it has found something that would keep the server from starting.
func Examine(ctx context.Context, options Options) (err error) {
	e := &exam{Options: options, ready: map[store.Kind]*store.DB{}}
	for _, section := range sections {
		if !section.ofContent || e.catalog != nil {
			fmt.Fprintln(e.Out, section.title)
			section.run(ctx, e)
		}
	}
	err = e.verdict()
	for _, db := range e.open {
		err = errors.Join(err, db.Close(ctx))
	}
	return err
}
