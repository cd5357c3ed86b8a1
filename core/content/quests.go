package content

import "time"

// Quests holds the quests, and who gives and ends them.
type Quests struct {
	QuestsByID map[uint32]*Quest
	// QuestGivers lists what each kind of creature or object has to do with quests.
	QuestGivers map[Actor]*QuestGiver
	// TriggerQuests says which quest each area trigger is the goal of.
	TriggerQuests map[uint32]uint32
	// QuestReputationRates multiplies what quests give with some factions.
	QuestReputationRates map[uint32]float32
	MailLoot             map[uint32]*LootTable // by row of MailTemplate.dbc
}

// Actor is the entry of a creature or, if negative, of a game object.
type Actor int32

// Entry returns the entry, of either kind.
func (a Actor) Entry() uint32 { return uint32(max(a, -a)) }

// QuestGiver is a kind of creature or object that gives or ends quests. Its lists are in order of id.
type QuestGiver struct {
	Gives, Ends []*Quest
	Greeting    *QuestGreeting // may be nil
}

// QuestGreeting is a row of quest_greeting: the text above a list of quests.
type QuestGreeting struct {
	Entry       Actor       `db:"entry"`
	OfObject    bool        `db:"type"`
	Text        string      `db:"content_default"`
	Translation Translation `db:"content_loc%d,optional"`
	Emote       uint32      `db:"emote_id"`
	Delay       uint32      `db:"emote_delay"`
}

// Flags of a Quest.
const (
	QuestRalliesParty = 0x2 // those with its taker are asked to join in
	QuestForRaids     = 0x40
	QuestSharable     = 0x8
	QuestAlwaysNew    = 0x100 // a repeatable one keeps its yellow mark
	QuestHidesRewards = 0x200
	QuestRewardsSelf  = 0x400 // it is never turned in
)

// Special flags of a Quest.
const (
	questRepeatable = 0x1
	questHasEvent   = 0x2
)

// Quest is a row of quest_template, with what other tables say about it.
type Quest struct {
	SincePatch
	ID      uint32 `db:"entry"`
	Method  uint8  `db:"Method"`
	Heading int32  `db:"ZoneOrSort"`
	Level   uint8  `db:"QuestLevel"` // zero for the player's own
	Type    uint32 `db:"Type"`
	Flags   uint32 `db:"QuestFlags"`
	Special uint32 `db:"SpecialFlags"`
	Seconds uint32 `db:"LimitTime"`
	QuestText
	QuestTerms
	QuestGoals
	Reward QuestReward

	SourceItem  uint32 `db:"SrcItemId"` // given with the quest
	SourceCount uint32 `db:"SrcItemCount"`
	SourceSpell uint32 `db:"SrcSpell"`
	// StartScript and EndScript are rows of quest_start_scripts and quest_end_scripts.
	StartScript uint32 `db:"StartScript"`
	EndScript   uint32 `db:"CompleteScript"`

	PointMap    uint32  `db:"PointMapId"`
	PointX      float32 `db:"PointX"`
	PointY      float32 `db:"PointY"`
	PointOption uint32  `db:"PointOpt"`

	StoryEmotes   [4]uint32 `db:"DetailsEmote%d"`
	StoryDelays   [4]uint32 `db:"DetailsEmoteDelay%d"`
	ThanksEmotes  [4]uint32 `db:"OfferRewardEmote%d"`
	ThanksDelays  [4]uint32 `db:"OfferRewardEmoteDelay%d"`
	WaitingEmote  uint32    `db:"IncompleteEmote"`
	FinishedEmote uint32    `db:"CompleteEmote"`

	Givers, Enders []Actor `db:"-"`
	StartedBy      *Item   `db:"-"` // nil unless an item starts it
}

// QuestText is all that a quest says.
type QuestText struct {
	Title      string    `db:"Title"`
	Story      string    `db:"Details"`
	Task       string    `db:"Objectives"`
	Progress   string    `db:"RequestItemsText"`
	Thanks     string    `db:"OfferRewardText"`
	Event      string    `db:"EndText"`
	Objectives [4]string `db:"ObjectiveText%d"`
}

// QuestTerms says who may take a quest. Zero asks for nothing.
type QuestTerms struct {
	MinLevel    uint8  `db:"MinLevel"`
	MaxLevel    uint8  `db:"MaxLevel,optional"`
	Classes     uint32 `db:"RequiredClasses"`
	Races       uint32 `db:"RequiredRaces"`
	Skill       uint16 `db:"RequiredSkill"`
	SkillValue  uint16 `db:"RequiredSkillValue"`
	Condition   uint32 `db:"RequiredCondition,optional"`
	MinFaction  uint32 `db:"RequiredMinRepFaction"`
	MinStanding int32  `db:"RequiredMinRepValue"`
	MaxFaction  uint32 `db:"RequiredMaxRepFaction"`
	MaxStanding int32  `db:"RequiredMaxRepValue"` // the first that is too high

	Previous int32 `db:"PrevQuestId"`
	Unlocks  int32 `db:"NextQuestId"`
	// Of a positive Group only one quest can be done. Of a negative one, all must be before what they unlock.
	Group   int32  `db:"ExclusiveGroup"`
	Sequel  uint32 `db:"NextQuestInChain"` // offered on the spot
	LeadsTo uint32 `db:"BreadcrumbForQuestId,optional"`

	// After lists quests of which one must have been rewarded or, if it is negative, be under way.
	After []int32 `db:"-"`
	// Fellows are the rest of its Group, Prequels those whose Sequel it is, and Breadcrumbs those that lead to it.
	Fellows, Prequels, Breadcrumbs []uint32 `db:"-"`
	// Events lists the game events of which one must be on.
	Events []uint16 `db:"-"`
}

// QuestGoals is what a quest asks for.
type QuestGoals struct {
	Deeds [4]QuestDeed
	Finds [4]QuestFind
	Aids  [4]QuestAid

	Faction  uint32 `db:"RepObjectiveFaction"`
	Standing int32  `db:"RepObjectiveValue"`
}

// QuestDeed is something to do a number of times: to cast a spell on a target or, with no spell, to kill or use it.
type QuestDeed struct {
	Target Actor  `db:"ReqCreatureOrGOId%d"`
	Count  uint32 `db:"ReqCreatureOrGOCount%d"`
	Spell  uint32 `db:"ReqSpellCast%d"`
}

// QuestFind is some items to bring.
type QuestFind struct {
	Item  uint32 `db:"ReqItemId%d"`
	Count uint32 `db:"ReqItemCount%d"`
}

// QuestAid is an item that drops for those on a quest, though the quest does not ask for it.
type QuestAid struct {
	Item  uint32 `db:"ReqSourceId%d"`
	Count uint32 `db:"ReqSourceCount%d"` // zero for a stack
}

// QuestReward is what a quest gives. Its lists of items have no gaps, which would crash the client.
type QuestReward struct {
	Choices      [6]uint32 `db:"RewChoiceItemId%d"`
	ChoiceCounts [6]uint32 `db:"RewChoiceItemCount%d"`
	Items        [4]uint32 `db:"RewItemId%d"`
	ItemCounts   [4]uint32 `db:"RewItemCount%d"`
	Factions     [5]uint32 `db:"RewRepFaction%d"`
	Points       [5]int32  `db:"RewRepValue%d"`

	XP         uint32 `db:"RewXP"`
	Money      int32  `db:"RewOrReqMoney"`    // a price if negative
	MoneyAtTop uint32 `db:"RewMoneyMaxLevel"` // in the place of XP
	ShownSpell uint32 `db:"RewSpell"`
	CastSpell  uint32 `db:"RewSpellCast"` // zero for ShownSpell

	Letter        int32  `db:"RewMailTemplateId"` // from the giver if negative, else from the ender
	LetterSeconds uint32 `db:"RewMailDelaySecs"`
	LetterMoney   uint32 `db:"RewMailMoney,optional"`
}

// Instant reports whether the quest is turned in without ever being in the log.
func (q *Quest) Instant() bool { return q.Method == 0 }

// Disabled reports whether nobody can take the quest.
func (q *Quest) Disabled() bool { return q.Method&1 != 0 }

// Repeatable reports whether the quest can be taken again once it is rewarded.
func (q *Quest) Repeatable() bool { return q.Special&questRepeatable != 0 }

// HasEvent reports whether the quest waits for a place to be explored, or for a spell or a script to complete it.
func (q *Quest) HasEvent() bool { return q.Special&questHasEvent != 0 }

// TimeLimit returns how long the quest may take, or zero.
func (q *Quest) TimeLimit() time.Duration { return time.Duration(q.Seconds) * time.Second }

// Price returns the money that the quest asks for.
func (q *Quest) Price() uint32 { return uint32(max(-int64(q.Reward.Money), 0)) }
