package content

import (
	"cmp"
	"strings"
)

// Locale is a client's language, numbered as in account.locale. Zero is English, which the tables themselves hold.
type Locale uint8

// Translation is one text in each of the other languages. Any may be empty.
type Translation [8]string

// In returns the text in a language or, if it is missing in that, the English one.
func (t *Translation) In(locale Locale, english string) string {
	if locale == 0 || int(locale) > len(t) {
		return english
	}
	return cmp.Or(t[locale-1], english)
}

// Translations holds the locales_* tables.
type Translations struct {
	CreatureNames, ItemNames, ObjectNames, PageTexts, LandmarkNames Glossary
	OptionTexts                                                     Glossary // by OptionKey

	questTexts map[uint32]*questTranslation
}

// Glossary holds, by entry, up to two translated texts of each row of a table.
type Glossary map[uint32]gloss

// gloss is a row's first text in each language and then its second, each ended by a zero byte. That saves memory.
type gloss string

// glossRow is a row of any locales_* table but the quests'.
type glossRow struct {
	ID     uint32      `db:"entry|menu_id"`
	Option uint16      `db:"id,optional"`
	First  Translation `db:"name_loc%d|Text_loc%d|icon_name_loc%d|option_text_loc%d|male_text_loc%d,optional"`
	Second Translation `db:"subname_loc%d|description_loc%d|female_text_loc%d,optional"`
}

// Text returns a row's name or text in a language, if it has one in that.
func (g Glossary) Text(id uint32, locale Locale, english string) string {
	return g[id].first(locale, english)
}

// Subtext is Text for a creature's title or an item's description.
func (g Glossary) Subtext(id uint32, locale Locale, english string) string {
	return g[id].second(locale, english)
}

func (g gloss) first(locale Locale, english string) string { return g.after(0, locale, english) }

func (g gloss) second(locale Locale, english string) string {
	return g.after(len(Translation{}), locale, english)
}

func (g gloss) after(skipped int, locale Locale, english string) string {
	if locale == 0 || int(locale) > len(Translation{}) {
		return english
	}
	text, rest := "", string(g)
	for range skipped + int(locale) {
		text, rest, _ = strings.Cut(rest, "\x00")
	}
	return cmp.Or(text, english)
}

// OptionKey names an option among those of all menus, whose numbers have 16 bits.
func OptionKey(menu uint32, order uint16) uint32 { return menu<<16 | uint32(order) }

type questTranslation struct {
	ID         uint32      `db:"entry"`
	Title      Translation `db:"Title_loc%d,optional"`
	Story      Translation `db:"Details_loc%d,optional"`
	Task       Translation `db:"Objectives_loc%d,optional"`
	Progress   Translation `db:"RequestItemsText_loc%d,optional"`
	Thanks     Translation `db:"OfferRewardText_loc%d,optional"`
	Event      Translation `db:"EndText_loc%d,optional"`
	Objective1 Translation `db:"ObjectiveText1_loc%d,optional"`
	Objective2 Translation `db:"ObjectiveText2_loc%d,optional"`
	Objective3 Translation `db:"ObjectiveText3_loc%d,optional"`
	Objective4 Translation `db:"ObjectiveText4_loc%d,optional"`
}

// QuestText returns a quest's texts, each in a language if it is to be had in that.
func (t *Translations) QuestText(q *Quest, locale Locale) QuestText {
	text, row := q.QuestText, t.questTexts[q.ID]
	if row == nil {
		return text
	}
	for english, translation := range map[*string]*Translation{
		&text.Title: &row.Title, &text.Story: &row.Story, &text.Task: &row.Task,
		&text.Progress: &row.Progress, &text.Thanks: &row.Thanks, &text.Event: &row.Event,
		&text.Objectives[0]: &row.Objective1, &text.Objectives[1]: &row.Objective2,
		&text.Objectives[2]: &row.Objective3, &text.Objectives[3]: &row.Objective4,
	} {
		*english = translation.In(locale, *english)
	}
	return text
}

func (l *loader) glossary(table string) Glossary {
	return l.glossaryBy(table, func(g *glossRow) uint32 { return g.ID })
}

func (l *loader) glossaryBy(table string, key func(*glossRow) uint32) Glossary {
	glossary := make(Glossary)
	var packed []byte
	each(l, table, func(g *glossRow) {
		packed = packed[:0]
		for _, translation := range []*Translation{&g.First, &g.Second} {
			for _, text := range translation {
				text, _, _ = strings.Cut(text, "\x00") // a client reads no further
				packed = append(append(packed, text...), 0)
			}
		}
		glossary[key(g)] = gloss(packed)
	})
	return glossary
}

func (l *loader) loadTranslations() {
	l.CreatureNames, l.ItemNames = l.glossary("locales_creature"), l.glossary("locales_item")
	l.ObjectNames, l.PageTexts = l.glossary("locales_gameobject"), l.glossary("locales_page_text")
	l.LandmarkNames = l.glossary("locales_points_of_interest")
	l.OptionTexts = l.glossaryBy("locales_gossip_menu_option", func(g *glossRow) uint32 { return OptionKey(g.ID, g.Option) })
	l.questTexts = keyed(l, "locales_quest", func(t *questTranslation) uint32 { return t.ID })
}
