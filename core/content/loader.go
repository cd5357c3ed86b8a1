package content

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/castellan-server/castellan/core/content/dbc"
	"github.com/castellan-server/castellan/core/store"
)

// loader fills a Catalog. Its error is sticky: after the first, every table reads as empty.
type loader struct {
	*Catalog
	ctx    context.Context
	from   Source
	dbcDir string

	mu      sync.Mutex
	err     error
	orphans map[string]map[string]int // by table, then by what is missing
}

func (l *loader) fail(err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.err == nil {
		l.err = err
	}
}

func (l *loader) failure() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.err
}

// has returns found. When it is false, a row of table is counted as skipped for lack of what.
func (l *loader) has(found bool, table, what string) bool {
	if found {
		return true
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.orphans == nil {
		l.orphans = make(map[string]map[string]int)
	}
	if l.orphans[table] == nil {
		l.orphans[table] = make(map[string]int)
	}
	l.orphans[table][what]++
	return false
}

func (l *loader) summary() []string {
	var lines []string
	for _, table := range slices.Sorted(maps.Keys(l.orphans)) {
		var causes []string
		for _, what := range slices.Sorted(maps.Keys(l.orphans[table])) {
			causes = append(causes, fmt.Sprintf("%d with no %s", l.orphans[table][what], what))
		}
		lines = append(lines, fmt.Sprintf("%s: skipped rows: %s", table, strings.Join(causes, ", ")))
	}
	return lines
}

// records returns the rows of a DBC file, or none when there is no DataDir.
func (l *loader) records(name string, fields int) []dbc.Record {
	if l.dbcDir == "" {
		return nil
	}
	path := filepath.Join(l.dbcDir, name+".dbc")
	data, err := os.ReadFile(path)
	if err != nil {
		l.fail(err)
		return nil
	}
	records, err := dbc.Parse(data, fields)
	if err != nil {
		l.fail(fmt.Errorf("%s: %w", path, err))
	}
	return records
}

// Rows embed one of these to say which versions of the game they belong to.
type (
	// SincePatch marks a row that holds from a content patch until a later row replaces it.
	SincePatch struct {
		Patch uint8 `db:"patch,optional"`
	}
	// SinceBuild marks a row that holds from a client build until a later row replaces it.
	SinceBuild struct {
		Build uint16 `db:"build,optional"`
	}
	// PatchRange marks a row that holds for a range of content patches.
	PatchRange struct {
		PatchMin uint8 `db:"patch_min"`
		PatchMax uint8 `db:"patch_max"`
	}
	// BuildRange marks a row that holds for a range of client builds.
	BuildRange struct {
		BuildMin uint16 `db:"build_min"`
		BuildMax uint16 `db:"build_max"`
	}
)

func (r SincePatch) applies(patch uint8) bool { return r.Patch <= patch }
func (r SinceBuild) applies(uint8) bool       { return r.Build <= Build }
func (r PatchRange) applies(patch uint8) bool { return r.PatchMin <= patch && patch <= r.PatchMax }
func (r BuildRange) applies(uint8) bool       { return r.BuildMin <= Build && Build <= r.BuildMax }

func (r SincePatch) version() int { return int(r.Patch) }
func (r SinceBuild) version() int { return int(r.Build) }

// each visits the rows of a table that belong to this version of the game. A row is the visitor's to keep.
// A table that the database lacks reads as empty: dumps of different years have different tables.
func each[T any](l *loader, table string, visit func(*T)) {
	if l.failure() != nil {
		return
	}
	rows := 0
	err := store.Each(l.ctx, l.from.World, table, func(row *T) error {
		if versioned, ok := any(row).(interface{ applies(uint8) bool }); !ok || versioned.applies(l.from.Patch) {
			rows++
			visit(row)
		}
		return nil
	})
	if err == nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.Rows[table] = max(l.Rows[table], rows)
	} else if !errors.Is(err, store.ErrNoTable) {
		l.fail(err)
	}
}

// keyed reads a table into a map. Of several rows with one key, the latest version that applies wins.
func keyed[K comparable, T any](l *loader, table string, key func(*T) K) map[K]*T {
	type versioned interface{ version() int }
	rows := make(map[K]*T)
	each(l, table, func(row *T) {
		if old, ok := any(rows[key(row)]).(versioned); ok && rows[key(row)] != nil && old.version() > any(row).(versioned).version() {
			return
		}
		rows[key(row)] = row
	})
	return rows
}
