// Package field names the update fields of build 5875: the 32-bit words that make up an object as
// the client sees it, and who may see each. It holds only constants and read-only tables.
package field

import "fmt"

// Index is the position of a word among an object's fields. A GUID takes two words, low half first.
type Index uint16

// Type is the kind of an object, as a create block names it.
type Type uint8

// The object types.
const (
	TypeObject Type = iota
	TypeItem
	TypeContainer
	TypeUnit
	TypePlayer
	TypeGameObject
	TypeDynamicObject
	TypeCorpse
	typeCount
)

// types describes each Type. An object has its parent's fields and then its own.
var types = [typeCount]struct {
	name   string
	parent Type
	end    Index
	spans  []span
}{
	TypeObject:        {"object", TypeObject, ObjectEnd, objectSpans},
	TypeItem:          {"item", TypeObject, ItemEnd, itemSpans},
	TypeContainer:     {"container", TypeItem, ContainerEnd, containerSpans},
	TypeUnit:          {"unit", TypeObject, UnitEnd, unitSpans},
	TypePlayer:        {"player", TypeUnit, PlayerEnd, playerSpans()},
	TypeGameObject:    {"game object", TypeObject, GameObjectEnd, gameObjectSpans},
	TypeDynamicObject: {"dynamic object", TypeObject, DynamicObjectEnd, dynamicObjectSpans},
	TypeCorpse:        {"corpse", TypeObject, CorpseEnd, corpseSpans},
}

// Valid reports whether the client knows the type. Count, Mask, Visibility and Visible need one that it does.
func (t Type) Valid() bool { return t < typeCount }

// Count returns how many fields an object of the type has.
func (t Type) Count() int { return int(types[t].end) }

// MaskWords returns how many 32-bit words hold one bit for each of the type's fields.
func (t Type) MaskWords() int { return (t.Count() + 31) / 32 }

// Mask returns the value of the ObjectType field: a bit for the type and for each that it extends.
func (t Type) Mask() uint32 {
	if t == TypeObject {
		return 1
	}
	return 1<<t | types[t].parent.Mask()
}

func (t Type) String() string {
	if !t.Valid() {
		return fmt.Sprintf("type %d", uint8(t))
	}
	return types[t].name
}
