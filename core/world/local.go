package world

import (
	"reflect"

	"github.com/castellan-server/castellan/core/content"
)

// Local returns the map's one value of type T, in which a rules package keeps what belongs to no entity.
// The first call gets it from create, which must not ask for it.
func Local[T any](tx *Tx, create func(*Tx) *T) *T {
	key := reflect.TypeFor[T]()
	value, found := tx.locals[key].(*T)
	if !found {
		value = create(tx)
		tx.locals[key] = value
	}
	return value
}

// Loaded reports whether a player has come near enough to a cell for it to be peopled.
func (tx *Tx) Loaded(key content.Cell) bool { return tx.cells[key] != nil && tx.cells[key].loaded }
