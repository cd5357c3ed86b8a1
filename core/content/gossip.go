package content

import (
	"cmp"
	"slices"
)

// Gossip holds what creatures say, and what players may answer.
type Gossip struct {
	MenuTexts      map[uint32][]*MenuText     // by menu, in order of condition
	MenuOptions    map[uint32][]*GossipOption // by menu; menu 0 is for creatures that have none
	SpawnTexts     map[uint32]uint32          // the NPCText of a spawn that has no menu
	NPCTexts       map[uint32]*NPCText
	BroadcastTexts map[uint32]*BroadcastText
	Landmarks      map[uint32]*Landmark
}

// MenuText is a row of gossip_menu: a text that may head a menu.
type MenuText struct {
	Menu      uint32 `db:"entry"`
	Text      uint32 `db:"text_id"`
	Condition uint32 `db:"condition_id"`
	Script    uint32 `db:"script_id,optional"` // of gossip_scripts
}

// OptionKind says what picking an option does.
type OptionKind uint8

// The kinds of option that rules name.
const (
	OptionChat     OptionKind = 1
	OptionQuests   OptionKind = 2
	OptionShop     OptionKind = 3
	OptionFlights  OptionKind = 4
	OptionTraining OptionKind = 5
	OptionHealer   OptionKind = 6
	OptionInn      OptionKind = 8
	OptionBank     OptionKind = 9
	OptionCharter  OptionKind = 10
	OptionTabard   OptionKind = 11
	OptionBattle   OptionKind = 12
	OptionStable   OptionKind = 14
	OptionUntrain  OptionKind = 17
	OptionAuctions OptionKind = 13
	OptionUntalent OptionKind = 16
)

// GossipOption is a row of gossip_menu_option.
type GossipOption struct {
	Menu      uint32     `db:"menu_id"`
	Order     uint16     `db:"id"`
	Icon      uint8      `db:"option_icon"`
	Text      string     `db:"option_text"`
	Broadcast uint32     `db:"option_broadcast_text"` // takes the place of Text
	Kind      OptionKind `db:"option_id"`
	Services  uint32     `db:"npc_option_npcflag"` // the creature must offer one of them
	Next      int32      `db:"action_menu_id"`     // negative to close; for a shop, which of its lists
	Landmark  uint32     `db:"action_poi_id"`
	Script    uint32     `db:"action_script_id,optional"` // of gossip_scripts
	Coded     bool       `db:"box_coded"`
	Condition uint32     `db:"condition_id"`
}

// NPCText is a row of npc_text: wordings, of which the client picks one.
type NPCText struct {
	ID       uint32     `db:"ID"`
	Wordings [8]Wording `db:",from0"`
}

// Wording is one way to put an NPCText.
type Wording struct {
	Broadcast uint32  `db:"BroadcastTextID%d"`
	Weight    float32 `db:"Probability%d"`
}

// BroadcastText is a row of broadcast_text.
type BroadcastText struct {
	ID       uint32    `db:"entry"`
	Male     string    `db:"male_text"`
	Female   string    `db:"female_text"`
	Language uint32    `db:"language_id"`
	Manner   uint8     `db:"chat_type,optional"` // how a script has it spoken
	Sound    uint32    `db:"sound_id,optional"`
	Emotes   [3]uint32 `db:"emote_id%d"`
	Delays   [3]uint32 `db:"emote_delay%d"`

	translated gloss
}

// For returns the text as a speaker of a gender says it, in a language if it is to be had in that.
// Most rows have one wording for both genders.
func (t *BroadcastText) For(gender Gender, locale Locale) string {
	male, female := t.Male, t.Female
	if t.translated != "" {
		male, female = t.translated.first(locale, male), t.translated.second(locale, female)
	}
	if gender == Female {
		return cmp.Or(female, male)
	}
	return cmp.Or(male, female)
}

// Landmark is a row of points_of_interest: a place that guards give directions to.
type Landmark struct {
	ID    uint32  `db:"entry"`
	X     float32 `db:"x"`
	Y     float32 `db:"y"`
	Icon  uint32  `db:"icon"`
	Flags uint32  `db:"flags"`
	Data  uint32  `db:"data"`
	Name  string  `db:"icon_name"`
}

func (l *loader) loadGossip() {
	l.BroadcastTexts = keyed(l, "broadcast_text", func(t *BroadcastText) uint32 { return t.ID })
	for id, row := range l.glossary("locales_broadcast_text") {
		if t := l.BroadcastTexts[id]; t != nil {
			t.translated = row
		}
	}
	l.NPCTexts = keyed(l, "npc_text", func(t *NPCText) uint32 { return t.ID })
	l.Landmarks = keyed(l, "points_of_interest", func(p *Landmark) uint32 { return p.ID })

	type spawnRow struct {
		Spawn uint32 `db:"npc_guid"`
		Text  uint32 `db:"textid"`
	}
	l.SpawnTexts = make(map[uint32]uint32)
	each(l, "npc_gossip", func(row *spawnRow) { l.SpawnTexts[row.Spawn] = row.Text })

	l.MenuTexts = make(map[uint32][]*MenuText)
	each(l, "gossip_menu", func(t *MenuText) {
		if l.has(l.NPCTexts[t.Text] != nil, "gossip_menu", "text") {
			l.MenuTexts[t.Menu] = append(l.MenuTexts[t.Menu], t)
		}
	})
	for _, texts := range l.MenuTexts {
		slices.SortFunc(texts, func(a, b *MenuText) int {
			return cmp.Or(cmp.Compare(a.Condition, b.Condition), cmp.Compare(a.Text, b.Text))
		})
	}

	l.MenuOptions = make(map[uint32][]*GossipOption)
	each(l, "gossip_menu_option", func(o *GossipOption) { l.MenuOptions[o.Menu] = append(l.MenuOptions[o.Menu], o) })
	for _, options := range l.MenuOptions {
		slices.SortFunc(options, func(a, b *GossipOption) int { return cmp.Compare(a.Order, b.Order) })
	}
}
