package content

import "slices"

// ReputationSlots is the length of the client's list of reputations.
const ReputationSlots = 64

// Factions holds who likes whom.
type Factions struct {
	FactionsByID     map[uint32]*Faction
	FactionTemplates map[uint32]*FactionTemplate
	Reputations      [ReputationSlots]*Faction // by the client's list index; nil where unused
	Spillovers       map[uint32]*Spillover     // by faction
}

// Faction is a row of faction.
type Faction struct {
	SinceBuild
	ID     uint32 `db:"id"`
	Slot   int32  `db:"reputation_list_id"` // negative if players have no reputation with it
	Name   string `db:"name"`
	Parent uint32 `db:"team"`
	Starts [4]FactionOpinion
}

// FactionOpinion is what a faction thinks of new characters of some races and classes.
type FactionOpinion struct {
	Races    uint32 `db:"base_rep_race_mask%d"`
	Classes  uint32 `db:"base_rep_class_mask%d"`
	Standing int32  `db:"base_rep_value%d"`
	Flags    uint8  `db:"reputation_flags%d"`
}

// HasReputation reports whether players have a standing with the faction.
func (f *Faction) HasReputation() bool { return f != nil && f.Slot >= 0 && f.Slot < ReputationSlots }

// Opinion returns where a new character stands with the faction.
func (f *Faction) Opinion(race Race, class Class) FactionOpinion {
	for _, start := range f.Starts {
		if race.In(start.Races) && class.In(start.Classes) {
			return start
		}
	}
	return FactionOpinion{}
}

// FactionTemplate is a row of faction_template: the loyalties of a unit or object.
type FactionTemplate struct {
	SinceBuild
	ID           uint32    `db:"id"`
	Faction      uint32    `db:"faction_id"`
	Flags        uint32    `db:"faction_flags"`
	Groups       uint32    `db:"our_mask"`
	FriendGroups uint32    `db:"friendly_mask"`
	EnemyGroups  uint32    `db:"hostile_mask"`
	Enemies      [4]uint32 `db:"enemy_faction%d"`
	Friends      [4]uint32 `db:"friend_faction%d"`
}

// Hates reports whether t is hostile to other, reputation aside.
func (t *FactionTemplate) Hates(other *FactionTemplate) bool {
	return t.names(t.Enemies, other) || !t.names(t.Friends, other) && t.EnemyGroups&other.Groups != 0
}

// Likes reports whether t is friendly to other, reputation aside.
func (t *FactionTemplate) Likes(other *FactionTemplate) bool {
	return !t.names(t.Enemies, other) &&
		(t.names(t.Friends, other) || t.FriendGroups&other.Groups != 0 || t.Groups&other.FriendGroups != 0)
}

func (*FactionTemplate) names(list [4]uint32, other *FactionTemplate) bool {
	return other.Faction != 0 && slices.Contains(list[:], other.Faction)
}

// Spillover is a row of reputation_spillover_template: the factions that share in gains with one.
type Spillover struct {
	Faction uint32 `db:"faction"`
	Shares  [4]struct {
		Faction  uint32  `db:"faction%d"`
		Rate     float32 `db:"rate_%d"`
		UpToRank uint8   `db:"rank_%d"`
	}
}

func (l *loader) loadFactions() {
	l.FactionsByID = keyed(l, "faction", func(f *Faction) uint32 { return f.ID })
	l.FactionTemplates = keyed(l, "faction_template", func(t *FactionTemplate) uint32 { return t.ID })
	l.Spillovers = keyed(l, "reputation_spillover_template", func(s *Spillover) uint32 { return s.Faction })
	for _, f := range l.FactionsByID {
		if f.HasReputation() {
			l.Reputations[f.Slot] = f
		}
	}
}
