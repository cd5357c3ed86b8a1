package content

import (
	"cmp"
	"reflect"
)

// spellChanges are the columns of spell_mod. Each replaces the field of Spell that has its name, unless it is -1 or NULL.
type spellChanges struct {
	ProcChance       *float64 `db:"procChance"`
	Procs            *float64 `db:"procFlags"`
	Charges          *float64 `db:"procCharges"`
	DurationIndex    *float64 `db:"DurationIndex"`
	Category         *float64 `db:"Category"`
	CastTimeIndex    *float64 `db:"CastingTimeIndex"`
	MaxStacks        *float64 `db:"StackAmount"`
	Icon             *float64 `db:"SpellIconID"`
	ActiveIcon       *float64 `db:"activeIconID"`
	Cost             *float64 `db:"manaCost"`
	Attributes       *float64 `db:"Attributes"`
	Attributes1      *float64 `db:"AttributesEx"`
	Attributes2      *float64 `db:"AttributesEx2"`
	Attributes3      *float64 `db:"AttributesEx3"`
	Attributes4      *float64 `db:"AttributesEx4"`
	BrokenBy         *float64 `db:"InterruptFlags"`
	AuraEnds         *float64 `db:"AuraInterruptFlags"`
	ChannelEnds      *float64 `db:"ChannelInterruptFlags"`
	Dispel           *float64 `db:"Dispel"`
	Forms            *float64 `db:"Stances"`
	NotInForms       *float64 `db:"StancesNot"`
	Visual           *float64 `db:"SpellVisual"`
	CostPercent      *float64 `db:"ManaCostPercentage"`
	GlobalCategory   *float64 `db:"StartRecoveryCategory"`
	GlobalCooldown   *float64 `db:"StartRecoveryTime"`
	MaxTargets       *float64 `db:"MaxAffectedTargets"`
	MaxTargetLevel   *float64 `db:"MaxTargetLevel"`
	Defence          *float64 `db:"DmgClass"`
	RangeIndex       *float64 `db:"rangeIndex"`
	Cooldown         *float64 `db:"RecoveryTime"`
	CategoryCooldown *float64 `db:"CategoryRecoveryTime"`
	Family           *float64 `db:"SpellFamilyName"`
	Mechanic         *float64 `db:"Mechanic"`
	ItemClass        *float64 `db:"EquippedItemClass"`
}

// effectChanges is to spell_effect_mod and Effect what spellChanges is to spell_mod and Spell.
type effectChanges struct {
	Kind          *float64 `db:"Effect"`
	Aura          *float64 `db:"EffectApplyAuraName"`
	DieSides      *float64 `db:"EffectDieSides"`
	BaseDice      *float64 `db:"EffectBaseDice"`
	DicePerLevel  *float64 `db:"EffectDicePerLevel"`
	PerLevel      *float64 `db:"EffectRealPointsPerLevel"`
	BasePoints    *float64 `db:"EffectBasePoints"`
	Period        *float64 `db:"EffectAmplitude"`
	PerComboPoint *float64 `db:"EffectPointsPerComboPoint"`
	Chain         *float64 `db:"EffectChainTarget"`
	Multiple      *float64 `db:"EffectMultipleValue"`
	Mechanic      *float64 `db:"EffectMechanic"`
	Aim           *float64 `db:"EffectImplicitTargetA"`
	SecondAim     *float64 `db:"EffectImplicitTargetB"`
	RadiusIndex   *float64 `db:"EffectRadiusIndex"`
	Item          *float64 `db:"EffectItemType"`
	Misc          *float64 `db:"EffectMiscValue"`
	Trigger       *float64 `db:"EffectTriggerSpell"`
}

func amend(target, changes any) {
	for field, change := range reflect.ValueOf(changes).Fields() {
		if change.IsNil() || change.Elem().Float() == -1 {
			continue
		}
		into, value := reflect.ValueOf(target).Elem().FieldByName(field.Name), change.Elem()
		if !into.CanFloat() {
			value = reflect.ValueOf(int64(value.Float())) // so that a negative mask keeps its bits
		}
		into.Set(value.Convert(into.Type()))
	}
}

// amendSpells applies the corrections that the world database keeps apart from the client's data. It also
// holds those for spells of other builds, so a row for a missing spell is no orphan.
func (l *loader) amendSpells() {
	type spellRow struct {
		Spell       uint32 `db:"Id"`
		Custom      uint32 `db:"Custom"`
		FamilyFlags uint64 `db:"SpellFamilyFlags"`
		Changes     spellChanges
	}
	each(l, "spell_mod", func(row *spellRow) {
		if s := l.Spells[row.Spell]; s != nil {
			amend(s, row.Changes)
			s.Custom, s.FamilyFlags = cmp.Or(row.Custom, s.Custom), cmp.Or(row.FamilyFlags, s.FamilyFlags)
		}
	})
	type effectRow struct {
		Spell   uint32 `db:"Id"`
		Index   uint8  `db:"EffectIndex"`
		Changes effectChanges
	}
	each(l, "spell_effect_mod", func(row *effectRow) {
		if s := l.Spells[row.Spell]; s != nil && int(row.Index) < len(s.Effects) {
			amend(&s.Effects[row.Index], row.Changes)
		}
	})
}
