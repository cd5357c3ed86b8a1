package content

import (
	"cmp"
	"database/sql"
	"reflect"
)

// spellChanges are the columns of spell_mod. Each replaces the field of Spell that has its name, unless it is -1 or NULL.
type spellChanges struct {
	ProcChance       sql.NullFloat64 `db:"procChance"`
	Procs            sql.NullFloat64 `db:"procFlags"`
	Charges          sql.NullFloat64 `db:"procCharges"`
	DurationIndex    sql.NullFloat64 `db:"DurationIndex"`
	Category         sql.NullFloat64 `db:"Category"`
	CastTimeIndex    sql.NullFloat64 `db:"CastingTimeIndex"`
	MaxStacks        sql.NullFloat64 `db:"StackAmount"`
	Icon             sql.NullFloat64 `db:"SpellIconID"`
	ActiveIcon       sql.NullFloat64 `db:"activeIconID"`
	Cost             sql.NullFloat64 `db:"manaCost"`
	Attributes       sql.NullFloat64 `db:"Attributes"`
	Attributes1      sql.NullFloat64 `db:"AttributesEx"`
	Attributes2      sql.NullFloat64 `db:"AttributesEx2"`
	Attributes3      sql.NullFloat64 `db:"AttributesEx3"`
	Attributes4      sql.NullFloat64 `db:"AttributesEx4"`
	BrokenBy         sql.NullFloat64 `db:"InterruptFlags"`
	AuraEnds         sql.NullFloat64 `db:"AuraInterruptFlags"`
	ChannelEnds      sql.NullFloat64 `db:"ChannelInterruptFlags"`
	Dispel           sql.NullFloat64 `db:"Dispel"`
	Forms            sql.NullFloat64 `db:"Stances"`
	NotInForms       sql.NullFloat64 `db:"StancesNot"`
	Visual           sql.NullFloat64 `db:"SpellVisual"`
	CostPercent      sql.NullFloat64 `db:"ManaCostPercentage"`
	GlobalCategory   sql.NullFloat64 `db:"StartRecoveryCategory"`
	GlobalCooldown   sql.NullFloat64 `db:"StartRecoveryTime"`
	MaxTargets       sql.NullFloat64 `db:"MaxAffectedTargets"`
	MaxTargetLevel   sql.NullFloat64 `db:"MaxTargetLevel"`
	Defence          sql.NullFloat64 `db:"DmgClass"`
	RangeIndex       sql.NullFloat64 `db:"rangeIndex"`
	Cooldown         sql.NullFloat64 `db:"RecoveryTime"`
	CategoryCooldown sql.NullFloat64 `db:"CategoryRecoveryTime"`
	Family           sql.NullFloat64 `db:"SpellFamilyName"`
	Mechanic         sql.NullFloat64 `db:"Mechanic"`
	ItemClass        sql.NullFloat64 `db:"EquippedItemClass"`
}

// effectChanges is to spell_effect_mod and Effect what spellChanges is to spell_mod and Spell.
type effectChanges struct {
	Kind          sql.NullFloat64 `db:"Effect"`
	Aura          sql.NullFloat64 `db:"EffectApplyAuraName"`
	DieSides      sql.NullFloat64 `db:"EffectDieSides"`
	BaseDice      sql.NullFloat64 `db:"EffectBaseDice"`
	DicePerLevel  sql.NullFloat64 `db:"EffectDicePerLevel"`
	PerLevel      sql.NullFloat64 `db:"EffectRealPointsPerLevel"`
	BasePoints    sql.NullFloat64 `db:"EffectBasePoints"`
	Period        sql.NullFloat64 `db:"EffectAmplitude"`
	PerComboPoint sql.NullFloat64 `db:"EffectPointsPerComboPoint"`
	Chain         sql.NullFloat64 `db:"EffectChainTarget"`
	Multiple      sql.NullFloat64 `db:"EffectMultipleValue"`
	Mechanic      sql.NullFloat64 `db:"EffectMechanic"`
	Aim           sql.NullFloat64 `db:"EffectImplicitTargetA"`
	SecondAim     sql.NullFloat64 `db:"EffectImplicitTargetB"`
	RadiusIndex   sql.NullFloat64 `db:"EffectRadiusIndex"`
	Item          sql.NullFloat64 `db:"EffectItemType"`
	Misc          sql.NullFloat64 `db:"EffectMiscValue"`
	Trigger       sql.NullFloat64 `db:"EffectTriggerSpell"`
}

func amend(target, changes any) {
	for field, column := range reflect.ValueOf(changes).Fields() {
		change := column.Interface().(sql.NullFloat64)
		if !change.Valid || change.Float64 == -1 {
			continue
		}
		into, value := reflect.ValueOf(target).Elem().FieldByName(field.Name), reflect.ValueOf(change.Float64)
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
