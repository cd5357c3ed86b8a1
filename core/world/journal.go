package world

import (
	"cmp"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// QuestStatus is how far a player is with a quest, numbered as character_queststatus has it.
type QuestStatus uint8

// The statuses. A quest stays complete once it is rewarded, unless it is repeatable.
const (
	QuestNotTaken   QuestStatus = 0
	QuestComplete   QuestStatus = 1
	QuestIncomplete QuestStatus = 3
	QuestFailed     QuestStatus = 5
)

// QuestRecord is a player's history with a quest, and a row of character_queststatus.
type QuestRecord struct {
	Quest     uint32      `db:"quest"`
	Status    QuestStatus `db:"status"`
	Rewarded  bool        `db:"rewarded"` // ever
	EventDone bool        `db:"explored"`
	Deadline  int64       `db:"timer"` // in Unix time; zero for none
	Deeds     [4]uint32   `db:"mob_count%d"`
	Finds     [4]uint32   `db:"item_count%d"`
	Choice    uint32      `db:"reward_choice"` // the item that it picked

	Giver packet.GUID `db:"-"` // known until it logs out
}

// Journal is a player's quests. Package quest keeps it.
type Journal struct {
	Log     [packet.QuestLogSlots]uint32 // the quests under way or failed
	Records []QuestRecord                // in order of quest
	Alarm   *Timer                       // for the next deadline
	Offer   QuestOffer
}

// QuestOffer is a quest that a member of a player's party has asked it to share.
type QuestOffer struct {
	Quest uint32
	By    packet.GUID
}

func (j *Journal) find(quest uint32) (at int, found bool) {
	return slices.BinarySearchFunc(j.Records, quest, func(r QuestRecord, id uint32) int { return cmp.Compare(r.Quest, id) })
}

// Record returns the record of a quest, which is blank for one that was never taken.
func (j *Journal) Record(quest uint32) QuestRecord {
	if at, found := j.find(quest); found {
		return j.Records[at]
	}
	return QuestRecord{Quest: quest}
}

// Put keeps a record, or drops it if it has nothing to remember.
func (j *Journal) Put(r QuestRecord) {
	switch at, found := j.find(r.Quest); {
	case r.Status == QuestNotTaken && !r.Rewarded:
		if found {
			j.Records = slices.Delete(j.Records, at, at+1)
		}
	case found:
		j.Records[at] = r
	default:
		j.Records = slices.Insert(j.Records, at, r)
	}
}

// Status returns how far the player is with a quest.
func (j *Journal) Status(quest uint32) QuestStatus { return j.Record(quest).Status }

// Holds reports whether a quest is in the log.
func (j *Journal) Holds(quest uint32) bool { return quest != 0 && slices.Contains(j.Log[:], quest) }

// UnderWay reports whether a quest is in the log and has not failed.
func (j *Journal) UnderWay(quest uint32) bool {
	return j.Holds(quest) && j.Status(quest) != QuestFailed
}

// Done reports whether a quest has been rewarded for good, which a repeatable one never is.
func (j *Journal) Done(quest uint32) bool {
	r := j.Record(quest)
	return r.Rewarded && r.Status != QuestNotTaken && !j.Holds(quest)
}

// Letter is mail to a player from a creature or an object, whose text the client has.
type Letter struct {
	From          content.Actor
	Template      uint32 // of MailTemplate.dbc
	Item          *Item  // may be nil
	Subject, Text string // if it has no Template
	Money         uint32
	Delay         time.Duration
}

// Actor returns the entry of a creature or a game object. It is zero for anything else, and for nil.
func (o *Object) Actor() content.Actor {
	if c := o.AsCreature(); c != nil {
		return content.Actor(c.Template.ID)
	}
	if g := o.AsGameObject(); g != nil {
		return -content.Actor(g.Template.ID)
	}
	return 0
}
