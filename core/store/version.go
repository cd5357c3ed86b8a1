package store

import "slices"

// Knows reports whether this program has one of the kind's migrations.
func (k Kind) Knows(version int64) bool {
	known, _ := k.migrations() // they are embedded; if they can't be listed, none is known
	return slices.ContainsFunc(known, func(m migration) bool { return m.version == version })
}
