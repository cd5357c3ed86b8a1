package dump

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/store"
)

// plan is the part of a dump that is to be imported.
type plan struct {
	sections []*section
	files    []*file
	others   map[string]bool // tables of other kinds of database that the sections hold too
	skipped  []string
}

// wants reports whether the statements of a file for a database are to be applied.
func (p *plan) wants(f *file, database string) bool {
	return slices.ContainsFunc(p.sections, func(s *section) bool { return s.file == f && s.database == database })
}

// ignores reports whether statements about a table are passed over even in a wanted section.
func (p *plan) ignores(table string) bool {
	return p.others[strings.ToLower(table)] || isBookkeeping(table)
}

// holds reports whether the import brings a table.
func (p *plan) holds(table string) bool {
	return !p.ignores(table) && slices.ContainsFunc(p.sections, func(s *section) bool { return s.has(strings.ToLower(table)) })
}

// choose picks the sections of the wanted kind, by the names of their tables.
func (all schemas) choose(path string, sections []*section, kind store.Kind, overlay bool) (*plan, error) {
	p := &plan{others: map[string]bool{}}
	var whole *section
	for _, s := range sections {
		if !all.belongs(s, sections, kind) {
			p.skipped = append(p.skipped, fmt.Sprintf("%s: not part of a %s database", s, kind))
			continue
		}
		if s.err != nil {
			return nil, s.err
		}
		if all.isWhole(s, kind) {
			// A later world may be laid over an earlier one, but accounts and characters never merge.
			if whole != nil && (kind != store.World || whole.file == s.file) {
				return nil, fmt.Errorf("%s: a second %s database, after %s; import a dump of just one", s.start, kind, whole)
			}
			whole = s
		}
		p.add(s, all, kind)
	}
	if len(p.sections) == 0 {
		return nil, all.nothingFound(path, sections, kind)
	}
	if missing := all[kind].missingCore(p.holds); len(missing) > 0 && !overlay {
		return nil, fmt.Errorf("%s: %w: it has no table %s; to replace only the tables that it has, use --overlay",
			p.sections[0].start, ErrPartial, strings.Join(missing, ", "))
	}
	return p, nil
}

func (p *plan) add(s *section, all schemas, kind store.Kind) {
	p.sections = append(p.sections, s)
	if !slices.Contains(p.files, s.file) {
		p.files = append(p.files, s.file)
	}
	for _, other := range store.Kinds() {
		if other == kind || !all.isWhole(s, other) {
			continue
		}
		p.skipped = append(p.skipped, fmt.Sprintf("%s: the tables of a %s database", s, other))
		for table := range all[other].tables {
			p.others[table] = all[kind].table(table) == nil // some names, such as `migrations`, are in every kind
		}
	}
}

func (all schemas) isWhole(s *section, kind store.Kind) bool {
	return len(all[kind].missingCore(s.has)) == 0
}

// kindOf returns the kind to which most of a section's tables belong, if any are known.
func (all schemas) kindOf(s *section) (kind store.Kind, known bool) {
	votes := map[store.Kind]int{}
	for table := range s.tables {
		if owner, found := all.owner(table); found {
			votes[owner]++
		}
	}
	return slices.MaxFunc(store.Kinds(), func(a, b store.Kind) int { return votes[a] - votes[b] }), len(votes) > 0
}

// belongs reports whether a section is part of the wanted database.
func (all schemas) belongs(s *section, sections []*section, kind store.Kind) bool {
	if all.isWhole(s, kind) {
		return true
	}
	own, known := all.kindOf(s)
	if known && own != kind {
		return false
	}
	// A section with no known table, such as one file of a dump that has a file for each table, goes
	// with its neighbours, provided that they are all of the wanted kind.
	wanted, mixed := false, false
	for _, other := range sections {
		if other == s || filepath.Dir(other.file.name) != filepath.Dir(s.file.name) {
			continue
		}
		if other.file == s.file && (!known || all.isWhole(other, kind)) {
			return false // another database on the same server
		}
		if !known {
			theirs, theirsKnown := all.kindOf(other)
			wanted = wanted || theirsKnown && theirs == kind
			mixed = mixed || theirsKnown && theirs != kind
		}
	}
	return known || wanted && !mixed
}

func (all schemas) nothingFound(path string, sections []*section, kind store.Kind) error {
	for _, s := range sections {
		if _, known := all.kindOf(s); s.err != nil && (!known || sections[0].file == sections[len(sections)-1].file) {
			return s.err
		}
	}
	first := sections[0]
	if other, known := all.kindOf(first); known {
		return fmt.Errorf("%s: these are the tables of a %s database; %s holds no %s database", first.start, other, path, kind)
	}
	return fmt.Errorf("%s: no table of a VMaNGOS %s database is here or elsewhere in %s", first.start, kind, path)
}
