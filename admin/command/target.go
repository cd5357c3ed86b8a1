package command

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// onWord starts a line that names its target.
const onWord = "on"

// TargetKind is a kind of target, or a set of them.
type TargetKind uint8

// The kinds of target. A character, creature or object also stands for its position.
const (
	TargetCharacter TargetKind = 1 << iota
	TargetCreature
	TargetObject
	TargetPosition

	TargetUnit = TargetCharacter | TargetCreature
	TargetAny  = TargetUnit | TargetObject | TargetPosition
)

// String lists how the kinds are written.
func (k TargetKind) String() string {
	var forms []string
	for i, form := range []string{"a character's name", "creature:GUID", "object:GUID", "at:MAP,X,Y,Z"} {
		if k&(1<<i) != 0 {
			forms = append(forms, form)
		}
	}
	return strings.Join(forms, " or ")
}

// example returns a target of the first of the kinds.
func (k TargetKind) example() string {
	switch {
	case k&TargetCharacter != 0:
		return "Bob"
	case k&TargetCreature != 0:
		return "creature:79970"
	case k&TargetObject != 0:
		return "object:26743"
	}
	return "at:0,-8949.9,-132.5,83.5"
}

// Target is what a GM in the game would have selected, or where they would stand. The zero value is none.
type Target struct {
	Kind      TargetKind
	Character Character // for TargetCharacter
	GUID      uint32    // for TargetCreature and TargetObject
	Map       uint32    // for TargetPosition, with X, Y and Z
	X, Y, Z   float32
}

// String returns the target as `on` takes it.
func (t Target) String() string {
	switch t.Kind {
	case TargetCreature:
		return fmt.Sprint("creature:", t.GUID)
	case TargetObject:
		return fmt.Sprint("object:", t.GUID)
	case TargetPosition:
		return fmt.Sprintf("at:%d,%g,%g,%g", t.Map, t.X, t.Y, t.Z)
	default:
		return t.Character.Name
	}
}

// parseTarget reads a target. A character is not looked up yet.
func parseTarget(text string) (Target, *Failure) {
	kind, value, hasKind := strings.Cut(text, ":")
	guid, notGUID := strconv.ParseUint(value, 10, 32)
	switch kind = strings.ToLower(kind); {
	case !hasKind && text != "":
		return Target{Kind: TargetCharacter, Character: Character{Name: text}}, nil
	case kind == "creature" && notGUID == nil:
		return Target{Kind: TargetCreature, GUID: uint32(guid)}, nil
	case kind == "object" && notGUID == nil:
		return Target{Kind: TargetObject, GUID: uint32(guid)}, nil
	case kind == "at":
		if t, ok := parsePosition(strings.Split(value, ",")); ok {
			return t, nil
		}
	}
	return Target{}, &Failure{Kind: BadArgument, Argument: targetArgument, Message: fmt.Sprintf("The target %.64q is not %s.", text, TargetAny)}
}

func parsePosition(parts []string) (Target, bool) {
	t := Target{Kind: TargetPosition}
	coordinates := []*float32{&t.X, &t.Y, &t.Z}
	mapID, err := strconv.ParseUint(parts[0], 10, 32)
	if err != nil || len(parts) != 1+len(coordinates) {
		return t, false
	}
	t.Map = uint32(mapID)
	for i, coordinate := range coordinates {
		n, err := strconv.ParseFloat(strings.TrimSpace(parts[1+i]), 32)
		if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
			return t, false
		}
		*coordinate = float32(n)
	}
	return t, true
}

// targetText returns what a token after `on` stands for.
func targetText(t token) string {
	switch t.linkType {
	case "creature":
		return "creature:" + t.text
	case "gameobject":
		return "object:" + t.text
	}
	return t.text
}
