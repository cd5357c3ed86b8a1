package gm

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/store"
)

func (g *GM) eventCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "event", Level: account.GameMaster, Effect: command.Reads,
		Summary: "Shows a game event's schedule, and whether it is on.", Example: "event 2"}, g.showEvent)
	command.Add(r, command.Spec{Path: "event list", Level: account.GameMaster, Effect: command.Reads,
		Summary: "Lists the game events that are on, or all of them.", Example: "event list all"}, g.listEvents)
	command.Add(r, command.Spec{Path: "event start", Level: account.BasicAdmin, Effect: command.ChangesCharacters,
		Summary: "Starts a game event now, for its usual length.", Example: "event start 2"},
		func(ctx context.Context, _ command.Call, p namedEvent) (EventChanged, error) {
			return g.orderEvent(ctx, p, true)
		})
	command.Add(r, command.Spec{Path: "event stop", Level: account.BasicAdmin, Effect: command.ChangesCharacters,
		Summary: "Stops a game event until its schedule next starts it.", Example: "event stop 2"},
		func(ctx context.Context, _ command.Call, p namedEvent) (EventChanged, error) {
			return g.orderEvent(ctx, p, false)
		})
	command.Add(r, command.Spec{Path: "event enable", Level: account.Developer, Effect: command.ChangesWorld,
		Summary: "Lets a disabled game event run again.", Example: "event enable 2"},
		func(ctx context.Context, _ command.Call, p namedEvent) (EventChanged, error) {
			return g.disableEvent(ctx, p, false)
		})
	command.Add(r, command.Spec{Path: "event disable", Level: account.Developer, Effect: command.ChangesWorld,
		Summary: "Stops a game event, and keeps it from starting.", Example: "event disable 2"},
		func(ctx context.Context, _ command.Call, p namedEvent) (EventChanged, error) {
			return g.disableEvent(ctx, p, true)
		})
}

// The states of a game event.
const (
	eventActive   = "active"
	eventInactive = "inactive"
	eventDisabled = "disabled"
)

// GameEvent is the result of `event`.
type GameEvent struct {
	ID     uint16 `json:"id"`
	Name   string `json:"name"`
	State  string `json:"state"`
	ByHand bool   `json:"by_hand"`
	// NextChange is when it next begins or ends.
	NextChange time.Time `json:"next_change,omitzero"`
	Start      time.Time `json:"start,omitzero"`
	End        time.Time `json:"end,omitzero"`
	Period     uint32    `json:"period_minutes"`
	Length     uint32    `json:"length_minutes"`
	Scripted   bool      `json:"scripted"`
}

func (e GameEvent) heading() string {
	text := fmt.Sprintf("%d - %s [%s]", e.ID, e.Name, e.State)
	if !e.NextChange.IsZero() {
		text += " until " + e.NextChange.Format(time.DateTime) + " UTC"
	}
	if e.ByHand {
		text += ", by the staff's order"
	}
	return text
}

// Text implements command.Result.
func (e GameEvent) Text() string {
	if e.Scripted || e.End.IsZero() {
		return e.heading() + "\nIt does not go by a schedule in game_event."
	}
	return fmt.Sprintf("%s\nIt runs for %d minutes in every %d, from %s to %s UTC.", e.heading(), e.Length, e.Period, e.Start.Format(time.DateTime), e.End.Format(time.DateTime))
}

func (g *GM) describeEvent(e *content.GameEvent) GameEvent {
	const lastYear = 9999 // that JSON can hold
	status := g.Calendar.StatusOf(e)
	shown := GameEvent{ID: e.ID, Name: e.Name, State: eventInactive, ByHand: status.ByHand, Start: e.Start, End: e.End, Period: e.Period, Length: e.Length, Scripted: e.Scripted}
	if status.Until.Year() <= lastYear {
		shown.NextChange = status.Until.UTC()
	}
	if e.Disabled {
		shown.State = eventDisabled
	} else if status.Active {
		shown.State = eventActive
	}
	return shown
}

type namedEvent struct {
	Event uint16 `help:"its number, as lookup event gives it" link:"gameevent"`
}

func (p namedEvent) in(catalog *content.Catalog) (*content.GameEvent, error) {
	if e := catalog.GameEvents[p.Event]; e != nil {
		return e, nil
	}
	return nil, command.Fail(command.NotFound, "There is no game event %d in this patch.", p.Event)
}

func (g *GM) showEvent(_ context.Context, _ command.Call, p namedEvent) (GameEvent, error) {
	e, err := p.in(g.World.Content())
	if err != nil {
		return GameEvent{}, err
	}
	return g.describeEvent(e), nil
}

type listEvents struct {
	Which string `help:"which to list" enum:"active,all" default:"active"`
	Limit int    `help:"most to list" default:"200" range:"1,10000" arg:"named"`
}

// GameEvents is the result of `event list`.
type GameEvents struct {
	Events []GameEvent `json:"events"`
	Total  int         `json:"total"`
}

// Text implements command.Result.
func (l GameEvents) Text() string {
	return pagedText(l.Events, l.Total, "No game event is found.", GameEvent.heading)
}

// pagedText words the first items of a list, a line each.
func pagedText[T any](items []T, total int, none string, line func(T) string) string {
	var text lines
	for _, item := range items {
		text.add("%s", line(item))
	}
	if total == 0 {
		text.add("%s", none)
	} else if total > len(items) {
		text.add("These are %d of %d: add limit=%[2]d for all.", len(items), total)
	}
	return text.String()
}

func (g *GM) listEvents(_ context.Context, _ command.Call, p listEvents) (GameEvents, error) {
	events, listed := g.World.Content().GameEvents, []GameEvent{}
	for _, id := range slices.Sorted(maps.Keys(events)) {
		if e := g.describeEvent(events[id]); p.Which == "all" || e.State == eventActive {
			listed = append(listed, e)
		}
	}
	return GameEvents{listed[:min(len(listed), p.Limit)], len(listed)}, nil
}

// EventChanged is the result of the commands that start, stop, enable and disable a game event.
type EventChanged struct {
	Event  GameEvent `json:"event"`
	Before string    `json:"state_before"`
}

// Text implements command.Result.
func (c EventChanged) Text() string { return c.Event.heading() }

// Changes implements command.Changer.
func (c EventChanged) Changes() []command.Change {
	return []command.Change{{What: fmt.Sprint("event ", c.Event.ID), Before: c.Before, After: c.Event.State}}
}

func (g *GM) orderEvent(ctx context.Context, p namedEvent, active bool) (EventChanged, error) {
	e, err := p.in(g.World.Content())
	if err != nil {
		return EventChanged{}, err
	}
	before := g.describeEvent(e).State
	if before == eventDisabled || (before == eventActive) == active {
		return EventChanged{}, command.Fail(command.Conflict, "Event %d, %s, is %s.", e.ID, e.Name, before)
	}
	err = g.Calendar.Order(ctx, e, active)
	return EventChanged{g.describeEvent(e), before}, err
}

func (g *GM) disableEvent(ctx context.Context, p namedEvent, disabled bool) (result EventChanged, err error) {
	var changed content.GameEvent
	err = g.Editor.Change(ctx, func(catalog *content.Catalog, tx *store.Tx) (*content.Catalog, error) {
		e, err := p.in(catalog)
		if err != nil {
			return nil, err
		}
		if e.Disabled == disabled {
			return nil, command.Fail(command.Conflict, "Event %d, %s, is already %s.", e.ID, e.Name, map[bool]string{false: "enabled", true: eventDisabled}[disabled])
		}
		changed, result.Before = *e, g.describeEvent(e).State
		changed.Disabled = disabled
		_, err = tx.Exec(ctx, "UPDATE game_event SET disabled = ? WHERE entry = ?", disabled, e.ID)
		return catalog.WithGameEvent(&changed), err
	})
	if err == nil {
		g.Calendar.Update()
		result.Event = g.describeEvent(&changed)
	}
	return result, err
}
