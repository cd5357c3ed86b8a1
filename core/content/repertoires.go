package content

import (
	"errors"

	"github.com/castellan-server/castellan/core/store"
)

// Repertoires holds the spells that creatures cast in a fight.
type Repertoires struct {
	SpellLists map[uint32][]ListedSpell

	oldTargets bool
}

// ScriptTarget says whom a script command or a listed spell is for, as the newer dumps number it.
type ScriptTarget uint8

// The targets. Each takes up to two parameters.
const (
	TargetProvided ScriptTarget = iota
	TargetVictim
	TargetSecondFoe // these take flags that narrow the choice
	TargetLastFoe
	TargetRandomFoe
	TargetRandomLesserFoe
	TargetNearestFoe
	TargetFarthestFoe
	TargetMasterOrSelf
	TargetMaster
	TargetNearestCreature // entry, yards
	TargetCreatureSpawn   // guid
	TargetInstanceCreature
	TargetNearestObject // entry, yards
	TargetObjectSpawn   // guid
	TargetInstanceObject
	TargetFriend     // yards, and whether to pass over the provided one
	TargetHurtFriend // yards, per cent of health missing
	TargetOtherHurtFriend
	TargetUnblessedFriend // yards, spell
	TargetOtherUnblessedFriend
	TargetHeldFriend // yards
	TargetEventSource
	TargetEventTarget
	TargetEventExtra
	TargetNearestPlayer // yards
	TargetNearestHostilePlayer
	TargetNearestFriendlyPlayer
	TargetRandomCreature // entry, yards
	TargetRandomObject
)

// ScriptTarget returns what a target type in the world database stands for. Older dumps lack the nearest and the farthest foe.
func (r *Repertoires) ScriptTarget(stored ScriptTarget) ScriptTarget {
	if r.oldTargets && stored >= TargetNearestFoe {
		return stored + TargetMasterOrSelf - TargetNearestFoe
	}
	return stored
}

// The flags of a ListedSpell, and of the script command that casts.
const (
	CastInterrupting = 1 << iota
	CastTriggered
	CastForced
	CastFromAfar // the creature does not close in while it can cast this
	CastIfUnreachable
	CastIfAuraMissing
	CastInMelee
	CastOutOfMelee
	CastIfCasting
)

// ListedSpell is one of the spells of a row of creature_spells. Its delays are the least and the most seconds.
type ListedSpell struct {
	Spell     uint32       `db:"spellId_%d"`
	Chance    uint8        `db:"probability_%d"` // per cent; zero for always
	Target    ScriptTarget `db:"castTarget_%d"`
	Param1    uint32       `db:"targetParam1_%d"`
	Param2    uint32       `db:"targetParam2_%d"`
	Flags     uint32       `db:"castFlags_%d"`
	FirstMin  uint32       `db:"delayInitialMin_%d"`
	FirstMax  uint32       `db:"delayInitialMax_%d"`
	RepeatMin uint32       `db:"delayRepeatMin_%d"`
	RepeatMax uint32       `db:"delayRepeatMax_%d"`
	Script    uint32       `db:"scriptId_%d"` // in creature_spells_scripts
}

func (l *loader) loadRepertoires() {
	// No column says how targets are numbered, but the dumps with the new numbers have this table.
	_, err := l.from.World.Columns(l.ctx, "areatrigger_scripts")
	if l.oldTargets = errors.Is(err, store.ErrNoTable); err != nil && !l.oldTargets {
		l.fail(err)
	}

	type row struct {
		ID     uint32 `db:"entry"`
		Spells [8]ListedSpell
	}
	l.SpellLists = make(map[uint32][]ListedSpell)
	each(l, "creature_spells", func(r *row) {
		for _, listed := range r.Spells {
			if listed.Spell != 0 && l.has(l.Spells[listed.Spell] != nil, "creature_spells", "spell") {
				listed.Target = l.ScriptTarget(listed.Target)
				l.SpellLists[r.ID] = append(l.SpellLists[r.ID], listed)
			}
		}
	})
}
