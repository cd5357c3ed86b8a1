package gm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/battleground"
	"github.com/castellan-server/castellan/core/social/battle"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) battleCommands(r *command.Registry) {
	spec := func(path, summary, arguments string) command.Spec {
		return command.Spec{Path: path, Level: account.GameMaster, Effect: command.ChangesServer, Takes: command.TargetCharacter, OnSelf: true,
			Summary: summary, Example: "on Bob " + path + arguments}
	}
	command.Add(r, command.Spec{Path: "bg status", Level: account.GameMaster, Effect: command.Reads,
		Summary: "Lists the battlegrounds' matches and queues.", Example: "bg status"},
		func(context.Context, command.Call, command.None) (BattleCensus, error) {
			return BattleCensus{g.Battles.Census()}, nil
		})
	command.Add(r, spec("bg start", "Opens the doors of a match at once.", ""), func(_ context.Context, call command.Call, p whichMatch) (Battle, error) {
		return g.withMatch(call, p.Match, battleground.Preparing, func(tx *world.Tx, m *battleground.Match) { m.Begin(tx) })
	})
	command.Add(r, spec("bg stop", "Ends a match with no winner.", ""), func(_ context.Context, call command.Call, p whichMatch) (Battle, error) {
		return g.withMatch(call, p.Match, battleground.Playing, func(tx *world.Tx, m *battleground.Match) { m.End(tx, battleground.Nobody) })
	})
	command.Add(r, spec("bg", "Shows the match that you are in, or shows or changes which of its spawns are there.", " eventi 254"), g.battlePhase)
	command.Add(r, command.Spec{Path: "debug bg", Level: account.Administrator, Effect: command.ChangesServer,
		Summary: "Lets one player start a match, which then never ends for lack of players. Again, it ends that.", Example: "debug bg"},
		func(_ context.Context, _ command.Call, p debugBattles) (BattleDebug, error) {
			return BattleDebug{g.Battles.SetTrial((*bool)(p.State))}, nil
		})
	for word, mapID := range map[string]uint32{"alterac": 30, "warsong": 489, "arathi": 529} {
		offer := goSpec("go "+word, "Opens the window in which you queue for that battleground, wherever you are.", "")
		offer.Effect = command.ChangesServer
		command.Add(r, offer, func(ctx context.Context, call command.Call, _ command.None) (QueueOffered, error) {
			return g.offerQueue(ctx, call, g.Battles.Field(mapID))
		})
	}
}

// QueueOffered is the result of `go warsong` and its like. It has the fields of every `go` command; nobody is moved, so
// From and To are both where the character stands.
type QueueOffered struct{ Teleported }

// Text implements command.Result.
func (q QueueOffered) Text() string {
	return fmt.Sprintf("%s may now queue for %s.", q.Character.Name, q.Place)
}

// Changes implements command.Changer.
func (QueueOffered) Changes() []command.Change { return nil }

func (g *GM) offerQueue(ctx context.Context, call command.Call, field *battleground.Field) (result QueueOffered, err error) {
	err = g.withUnit(ctx, call, func(tx *world.Tx, u *world.Unit) error {
		p := u.AsPlayer()
		if err := g.Battles.Offer(tx, p, field); err != nil {
			return command.Fail(command.Conflict, "%s can't queue: %v.", p.Name, err)
		}
		result.Teleported = Teleported{Character: call.Target.Character, From: p.Location(), To: p.Location(), Place: field.Name(tx.Content()), Online: true}
		return nil
	})
	return result, err
}

type whichMatch struct {
	Match uint32 `help:"its id in bg status, if not the one that you are in" arg:"optional"`
}

// Battle is the result of the commands on one match.
type Battle struct {
	battleground.Summary
	// Phase is the state of the subject that was asked about; 255 is none.
	Phase *uint8 `json:"event2,omitzero"`
}

// Text implements command.Result.
func (b Battle) Text() string {
	text := fmt.Sprintf("%s %d, levels %d to %d, %s after %s. Alliance: %d players, score %d. Horde: %d players, score %d.",
		b.Name, b.ID, b.MinLevel, b.MaxLevel, b.Stage, time.Duration(b.Seconds)*time.Second,
		b.Count(battleground.Alliance), b.AllianceScore, b.Count(battleground.Horde), b.HordeScore)
	if b.Phase != nil {
		text += fmt.Sprintf("\nThe event is in state %d.", *b.Phase)
	}
	return text
}

// withMatch runs a job with a match or, for zero, the target's, unless that is beyond a stage.
func (g *GM) withMatch(call command.Call, id uint32, latest battleground.Stage, job func(*world.Tx, *battleground.Match)) (result Battle, err error) {
	if id = cmp.Or(id, g.Battles.MatchOf(cmp.Or(call.Target.Character.GUID, call.Self.GUID))); id == 0 {
		return result, command.Fail(command.NotFound, "That needs a character who is in a match. See: bg status")
	}
	err = g.Battles.With(id, func(tx *world.Tx, m *battleground.Match) error {
		if m.Stage > latest {
			return command.Fail(command.Conflict, "Match %d is %s already.", id, m.Stage)
		}
		job(tx, m)
		result.Summary = m.Summary(tx)
		return nil
	})
	if errors.Is(err, world.ErrGone) {
		err = command.Fail(command.NotFound, "There is no match %d. See: bg status", id)
	}
	return result, err
}

type battlePhase struct {
	Words []string `help:"eventi EVENT1, or event spawn EVENT1 EVENT2, or event despawn EVENT1 EVENT2, as in battleground_events" arg:"optional"`
}

func (g *GM) battlePhase(_ context.Context, call command.Call, p battlePhase) (Battle, error) {
	var phase content.Phase
	line := strings.ToLower(strings.Join(p.Words, " "))
	is := func(form string, into ...any) bool {
		_, err := fmt.Sscanf(line+"\n", form+"\n", into...)
		return err == nil
	}
	spawns, despawns := is("event spawn %d %d", &phase.Subject, &phase.State), is("event despawn %d %d", &phase.Subject, &phase.State)
	if line != "" && !spawns && !despawns && !is("eventi %d", &phase.Subject) {
		return Battle{}, command.Fail(command.BadArgument, "Give status, start, stop, eventi EVENT1, or event spawn or despawn with EVENT1 EVENT2, not %.48q.", line)
	}
	var state uint8
	result, err := g.withMatch(call, 0, battleground.Over, func(tx *world.Tx, m *battleground.Match) {
		if spawns {
			m.SetPhase(tx, phase.Subject, phase.State)
		} else if despawns && m.Phase(phase.Subject) == phase.State {
			m.SetPhase(tx, phase.Subject, content.NoPhase)
		}
		state = m.Phase(phase.Subject)
	})
	if line != "" {
		result.Phase = &state
	}
	return result, err
}

// BattleCensus is the result of `bg status`.
type BattleCensus struct{ battle.Census }

// Text implements command.Result.
func (c BattleCensus) Text() string {
	var text lines
	text.add("Matches: %d", len(c.Matches))
	for _, m := range c.Matches {
		text.add("%s Invited: %d.", Battle{Summary: m.Summary}.Text(), m.Invited)
	}
	text.add("Queues: %d", len(c.Queues))
	for _, q := range c.Queues {
		text.add("%s, levels %d to %d. Alliance: %d. Horde: %d.", q.Name, q.MinLevel, q.MaxLevel, q.Alliance, q.Horde)
	}
	if c.Trial {
		text.add("%s", BattleDebug{true}.Text())
	}
	return text.String()
}

type debugBattles struct {
	State *command.Switch `help:"on or off; switches over if left out"`
}

// BattleDebug is the result of `debug bg`.
type BattleDebug struct {
	On bool `json:"on"`
}

// Text implements command.Result.
func (d BattleDebug) Text() string {
	if d.On {
		return "Debugging of battlegrounds is on."
	}
	return "Debugging of battlegrounds is off."
}
