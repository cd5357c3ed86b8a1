package gm

import (
	"context"
	"slices"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/condition"
	"github.com/castellan-server/castellan/core/rules/quest"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) questCommands(r *command.Registry) {
	for _, c := range []struct {
		word    string
		level   account.Level
		summary string
		change  func(*world.Tx, *world.Player, *content.Quest) error
	}{
		{"add", account.BasicAdmin, "Puts a quest in a character's log, whatever its requirements.",
			func(tx *world.Tx, p *world.Player, q *content.Quest) error { return quest.Add(tx, p, q, nil) }},
		{"complete", account.BasicAdmin, "Meets the objectives of a quest in a character's log, with the items, money and reputation that they take.", quest.Fulfil},
		{"reward", account.BasicAdmin, "Records that a character has done a quest, which opens those that follow it. It gets none of the rewards.", quest.Waive},
		{"remove", account.GameMaster, "Takes a quest out of a character's log, and forgets that it was ever done.",
			func(tx *world.Tx, p *world.Player, q *content.Quest) error { return quest.Forget(tx, p, q.ID) }},
	} {
		command.Add(r, command.Spec{Path: "quest " + c.word, Level: c.level, Effect: command.ChangesCharacters, Summary: c.summary, Example: "quest " + c.word + " 7 Bob"},
			func(ctx context.Context, _ command.Call, p changeQuest) (result QuestStanding, err error) {
				err = g.Characters.Change(ctx, p.Character.GUID, p.run(&result, c.change))
				return result, err
			})
	}
	command.Add(r, command.Spec{Path: "quest status", Level: account.GameMaster, Effect: command.Reads,
		Summary: "Shows how far a character is with a quest and with those before it, or why it can't take it.", Example: "quest status 7 Bob"}, g.questStatus)
}

// questKind is the parameter that names a quest.
type questKind struct {
	Quest uint32 `help:"an entry of quest_template" link:"quest"`
}

type changeQuest struct {
	questKind
	subject
}

type questStatus struct {
	questKind
	Character command.Character `help:"the character" arg:"target"`
}

// run returns a job that makes a change, which may be nil, and then describes the quest.
func (k questKind) run(result *QuestStanding, change func(*world.Tx, *world.Player, *content.Quest) error) func(*world.Tx, *world.Player) error {
	return func(tx *world.Tx, p *world.Player) error {
		q := tx.Content().QuestsByID[k.Quest]
		if q == nil {
			return command.Fail(command.NotFound, "There is no quest %d. Search with: lookup quest PART", k.Quest)
		}
		before := stateOf(p, q)
		if change != nil {
			if err := change(tx, p, q); err != nil {
				return command.Fail(command.Conflict, "Nothing was changed for %s: %v.", p.Name, err)
			}
		}
		*result = standingOf(tx, p, q)
		result.changes = changed(q.Title, before.Status, result.Status)
		return nil
	}
}

func (g *GM) questStatus(ctx context.Context, _ command.Call, p questStatus) (result QuestStanding, err error) {
	err = g.Characters.Inspect(ctx, p.Character.GUID, p.run(&result, nil))
	return result, err
}

// QuestState is how far a character is with one quest.
type QuestState struct {
	ID     uint32 `json:"id"`
	Title  string `json:"title"`
	Status string `json:"status"` // not taken, incomplete, complete, failed or rewarded
	// Rewarded stays true for a repeatable quest that is taken again.
	Rewarded bool   `json:"rewarded"`
	Choice   uint32 `json:"reward_choice,omitzero"`
}

func stateOf(p *world.Player, q *content.Quest) QuestState {
	r := p.Quests.Record(q.ID)
	return QuestState{q.ID, q.Title, quest.StatusName(p, q.ID), r.Rewarded, r.Choice}
}

// QuestStanding is the result of the quest commands.
type QuestStanding struct {
	Character command.Character `json:"character"`
	QuestState
	Obstacle string       `json:"obstacle,omitzero"` // why it can't be taken
	Earlier  []QuestState `json:"earlier"`           // the chain that leads to it, nearest first
	changes  []command.Change
}

func standingOf(tx *world.Tx, p *world.Player, q *content.Quest) QuestStanding {
	s := QuestStanding{Character: characterOf(p.Identity), QuestState: stateOf(p, q), Earlier: []QuestState{}}
	if p.Quests.Status(q.ID) == world.QuestNotTaken {
		s.Obstacle = string(condition.QuestObstacle(tx, p, q))
	}
	for chain := []*content.Quest{q}; len(chain) > 0; chain = chain[1:] {
		for _, id := range chain[0].After {
			earlier := tx.Content().QuestsByID[uint32(max(id, -id))]
			if !slices.ContainsFunc(s.Earlier, func(known QuestState) bool { return known.ID == earlier.ID }) {
				s.Earlier, chain = append(s.Earlier, stateOf(p, earlier)), append(chain, earlier)
			}
		}
	}
	return s
}

// Text implements command.Result.
func (s QuestStanding) Text() string {
	var text lines
	text.add("Quest %d, %s, for %s: %s.", s.ID, s.Title, s.Character.Name, s.Status)
	if s.Choice != 0 {
		text.add("The chosen reward was item %d.", s.Choice)
	}
	if s.Obstacle != "" {
		text.add("It can't be taken: %s.", s.Obstacle)
	}
	for _, earlier := range s.Earlier {
		text.add("After %d, %s: %s.", earlier.ID, earlier.Title, earlier.Status)
	}
	return text.String()
}

// Changes implements command.Changer.
func (s QuestStanding) Changes() []command.Change { return s.changes }
