package starter

import "github.com/castellan-server/castellan/core/content"

// The client has its own copy of each spell, so only what the server acts on is given here.
const (
	spellAttack, spellDefense, spellUnarmed                   = 6603, 204, 203
	spellCommon, spellOrcish, spellTaurahe, spellDarnassian   = 668, 669, 670, 671
	spellDwarven, spellGnomish, spellTroll, spellGutterspeak  = 672, 7340, 7341, 17737
	spellSwords, spellMaces, spellStaves, spellDaggers        = 201, 198, 227, 1180
	spellCloth, spellLeather, spellMail                       = 9078, 9077, 8737
	effectWeapon, effectDefense, effectAttack, noItemRequired = 25, 26, 78, -1
)

func (w world) addSpells() {
	const weapon, armor = int(content.ItemWeapon), int(content.ItemArmor)
	for _, s := range []struct {
		id                  uint32
		name                string
		skill               uint16
		effect              content.EffectKind
		language            int
		itemClass, subclass int
	}{
		{spellAttack, "Attack", 0, effectAttack, 0, noItemRequired, 0},
		{spellDefense, "Defense", content.SkillDefense, effectDefense, 0, noItemRequired, 0},
		{spellUnarmed, "Unarmed", content.SkillUnarmed, effectWeapon, 0, weapon, 13},
		{spellCommon, "Common", 98, content.EffectLanguage, 7, noItemRequired, 0},
		{spellOrcish, "Orcish", 109, content.EffectLanguage, 1, noItemRequired, 0},
		{spellTaurahe, "Taurahe", 115, content.EffectLanguage, 3, noItemRequired, 0},
		{spellDarnassian, "Darnassian", 113, content.EffectLanguage, 2, noItemRequired, 0},
		{spellDwarven, "Dwarven", 111, content.EffectLanguage, 6, noItemRequired, 0},
		{spellGnomish, "Gnomish", 313, content.EffectLanguage, 13, noItemRequired, 0},
		{spellTroll, "Troll", 315, content.EffectLanguage, 14, noItemRequired, 0},
		{spellGutterspeak, "Gutterspeak", 673, content.EffectLanguage, 33, noItemRequired, 0},
		{spellSwords, "Swords", 43, content.EffectProficiency, 0, weapon, 7},
		{spellMaces, "Maces", 54, content.EffectProficiency, 0, weapon, 4},
		{spellStaves, "Staves", 136, content.EffectProficiency, 0, weapon, 10},
		{spellDaggers, "Daggers", 173, content.EffectProficiency, 0, weapon, 15},
		{spellCloth, "Cloth", 415, content.EffectProficiency, 0, armor, 1},
		{spellLeather, "Leather", 414, content.EffectProficiency, 0, armor, 2},
		{spellMail, "Mail", 413, content.EffectProficiency, 0, armor, 3},
	} {
		attributes := 0
		if s.skill != 0 {
			attributes = int(content.SpellPassive)
			w.add("skill_line_ability", row{
				"id": s.id, "build": content.Build, "skill_id": s.skill, "spell_id": s.id, "learn_on_get_skill": content.AbilityBringsSkill,
			})
		}
		w.add("spell_template", row{
			"entry": s.id, "build": content.Build, "name": s.name, "attributes": attributes, "effect1": s.effect,
			"effectMiscValue1": s.language, "equippedItemClass": s.itemClass, "equippedItemSubClassMask": 1 << s.subclass,
		})
	}
	const ghost, outlastsDeath, endless = 8326, 0x100000, 21
	w.add("spell_template", row{
		"entry": ghost, "build": content.Build, "name": "Ghost", "attributesEx3": outlastsDeath, "durationIndex": endless, "equippedItemClass": noItemRequired,
		"effect1": content.EffectAura, "effectApplyAuraName1": content.AuraGhost,
		"effect2": content.EffectAura, "effectApplyAuraName2": content.AuraSpeed, "effectBasePoints2": 25,
		"effect3": content.EffectAura, "effectApplyAuraName3": content.AuraSwimSpeed, "effectBasePoints3": 25,
	})
}
