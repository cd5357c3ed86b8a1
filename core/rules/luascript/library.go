// Package luascript runs the realm owner's Lua scripts. They are compiled once into a Library; each map that
// has need of them runs them in an interpreter of its own, in its own goroutine. docs/scripting.md is their reference.
package luascript

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"github.com/sirupsen/logrus"
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/castellan-server/castellan/core/conf"
)

const (
	maxFileSize = 1 << 20
	// loadingFactor is how many times the limit of a call a file has to load.
	loadingFactor = 10
)

// Library is a folder of scripts that has been compiled and tried. It never changes.
type Library struct {
	Files    []string
	Commands []Command

	chunks []*lua.FunctionProto
	hooks  map[hook]bool
}

// Load compiles every .lua file in and below the scripts folder, and runs them once to learn what they declare.
// The usual folder, in the data folder, need not exist.
func Load(settings *conf.Settings, dataDir string, log logrus.FieldLogger) (*Library, error) {
	library, dir := &Library{hooks: make(map[hook]bool)}, cmp.Or(settings.ScriptsDir, filepath.Join(dataDir, "scripts"))
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) && settings.ScriptsDir == "" {
		return library, nil
	} else if err != nil {
		return nil, fmt.Errorf("the folder of Scripts.Dir: %w", err)
	}
	folder := os.DirFS(dir)
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name != "." && strings.HasPrefix(path.Base(name), ".")
		switch {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir() || !strings.EqualFold(path.Ext(name), ".lua"):
			return nil
		}
		chunk, err := compile(folder, name)
		library.Files, library.chunks = append(library.Files, name), append(library.chunks, chunk)
		return err
	})
	if err == nil {
		err = library.survey(loadingFactor*settings.ScriptTimeLimit, log)
	}
	if err != nil {
		return nil, fmt.Errorf("the scripts in %s: %w", dir, err)
	}
	return library, nil
}

func (l *Library) survey(limit time.Duration, log logrus.FieldLogger) error {
	trial, err := newMachine(l, limit, log)
	if err != nil {
		return err
	}
	defer trial.state.Close()
	for h := range trial.hooks {
		l.hooks[h] = true
	}
	l.Commands = trial.commands
	return nil
}

func compile(folder fs.FS, name string) (*lua.FunctionProto, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder())), maxFileSize+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, err)
	case len(text) > maxFileSize:
		return nil, fmt.Errorf("%s: over %d bytes", name, maxFileSize)
	}
	statements, err := parse.Parse(bytes.NewReader(text), name)
	if wrong := (*parse.Error)(nil); errors.As(err, &wrong) {
		if wrong.Pos.Line == parse.EOF {
			return nil, fmt.Errorf("%s:%d: %s at the end of the file", name, bytes.Count(bytes.TrimSpace(text), []byte("\n"))+1, wrong.Message)
		}
		return nil, fmt.Errorf("%s:%d: %s near '%s'", name, wrong.Pos.Line, wrong.Message, wrong.Token)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	rewriteJoins(reflect.ValueOf(statements))
	chunk, err := lua.Compile(statements, name)
	if wrong := (*lua.CompileError)(nil); errors.As(err, &wrong) {
		return nil, fmt.Errorf("%s:%d: %s", name, wrong.Line, wrong.Message)
	}
	return chunk, err
}

// Binds reports whether any hook is bound to a script_name.
func (l *Library) Binds(name string) bool {
	for h := range l.hooks {
		if h.name == name {
			return true
		}
	}
	return false
}

// Hooks returns how many events have been hooked.
func (l *Library) Hooks() int { return len(l.hooks) }
