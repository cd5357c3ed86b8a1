package gm

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
)

func (g *GM) triggerCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "trigger", Level: account.TicketMaster, Effect: command.Reads, Takes: command.TargetAny, OnSelf: true,
		Summary: "Describes an area trigger, or the nearest.", Example: "trigger 78"}, g.trigger)
	command.Add(r, command.Spec{Path: "trigger active", Level: account.TicketMaster, Effect: command.Reads, Takes: command.TargetAny, NeedsTarget: true, OnSelf: true,
		Summary: "Lists the area triggers that you are in.", Example: "on Bob trigger active"}, g.triggerActive)
	command.Add(r, command.Spec{Path: "trigger near", Level: account.TicketMaster, Effect: command.Reads, Takes: command.TargetAny, NeedsTarget: true, OnSelf: true,
		Summary: "Lists the area triggers that lie near you, or lead near you.", Example: "on Bob trigger near 100"}, g.triggerNear)
}

// Trigger describes an area trigger.
type Trigger struct {
	ID      uint32            `json:"id"`
	At      content.Location  `json:"at"`
	Inn     bool              `json:"inn"`
	LeadsTo *content.Location `json:"leads_to,omitzero"`
	Level   uint8             `json:"required_level,omitzero"`
	Yards   float32           `json:"yards,omitzero"` // from the target, on the map's plane
}

// Triggers is the result of the trigger commands.
type Triggers struct {
	Triggers []Trigger `json:"triggers"`
	Total    int       `json:"total"`
}

// Text implements command.Result.
func (l Triggers) Text() string {
	var text lines
	for _, t := range l.Triggers {
		line := fmt.Sprintf("Trigger %d at %s", t.ID, coordinates(t.At))
		if t.Yards > 0 {
			line += fmt.Sprintf(", %.1f yards away", t.Yards)
		}
		if t.Inn {
			line += ", an inn"
		}
		if t.LeadsTo != nil {
			line += fmt.Sprintf(", leads to %s from level %d", coordinates(*t.LeadsTo), max(t.Level, 1))
		}
		text.add("%s", line)
	}
	text.add("Area triggers shown: %d of %d", len(l.Triggers), l.Total)
	return text.String()
}

func triggerCentre(t *content.AreaTrigger) content.Location {
	return content.Location{Map: t.Map, Position: content.Position{X: t.X, Y: t.Y, Z: t.Z}}
}

func describeTrigger(t *content.AreaTrigger, yards float32) Trigger {
	described := Trigger{ID: t.ID, At: triggerCentre(t), Inn: t.Inn, Yards: yards}
	if t.Portal != nil {
		described.LeadsTo, described.Level = new(t.Portal.Destination()), t.Portal.Level
	}
	return described
}

func (g *GM) findTrigger(id uint32) (*content.AreaTrigger, error) {
	if t := g.World.Content().AreaTriggers[id]; t != nil {
		return t, nil
	}
	return nil, command.Fail(command.NotFound, "There is no area trigger %d.", id)
}

// flatYards returns the distance on a map's plane, which is infinite between maps.
func flatYards(a, b content.Location) float32 {
	if a.Map != b.Map {
		return float32(math.Inf(1))
	}
	return float32(math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)))
}

// triggersBy lists the triggers that measure keeps, nearest first.
func (g *GM) triggersBy(ctx context.Context, call command.Call, limit int, measure func(*content.AreaTrigger, content.Location) (yards float32, keep bool)) (Triggers, error) {
	from, err := g.standpoint(ctx, call, content.SpawnID{})
	found := []Trigger{}
	for _, t := range g.World.Content().AreaTriggers {
		if yards, keep := measure(t, from); keep {
			found = append(found, describeTrigger(t, yards))
		}
	}
	slices.SortFunc(found, func(a, b Trigger) int { return cmp.Or(cmp.Compare(a.Yards, b.Yards), cmp.Compare(a.ID, b.ID)) })
	return Triggers{found[:min(len(found), limit)], len(found)}, err
}

type trigger struct {
	ID *uint32 `help:"a row of areatrigger_template; left out, the nearest to the target" link:"areatrigger"`
}

func (g *GM) trigger(ctx context.Context, call command.Call, p trigger) (Triggers, error) {
	if p.ID == nil {
		return g.triggersBy(ctx, call, 1, func(t *content.AreaTrigger, from content.Location) (float32, bool) {
			return flatYards(from, triggerCentre(t)), t.Map == from.Map
		})
	}
	t, err := g.findTrigger(*p.ID)
	if err != nil {
		return Triggers{}, err
	}
	return Triggers{[]Trigger{describeTrigger(t, 0)}, 1}, nil
}

func (g *GM) triggerActive(ctx context.Context, call command.Call, _ command.None) (Triggers, error) {
	return g.triggersBy(ctx, call, math.MaxInt, func(t *content.AreaTrigger, from content.Location) (float32, bool) {
		return flatYards(from, triggerCentre(t)), t.Holds(from, 0)
	})
}

type nearby struct {
	Yards float32 `help:"how far to look" default:"10" range:"0,50000"`
	Limit int     `help:"most to list" default:"100" range:"1,10000" arg:"named"`
}

func (g *GM) triggerNear(ctx context.Context, call command.Call, p nearby) (Triggers, error) {
	return g.triggersBy(ctx, call, p.Limit, func(t *content.AreaTrigger, from content.Location) (float32, bool) {
		yards := flatYards(from, triggerCentre(t))
		if t.Portal != nil {
			yards = min(yards, flatYards(from, t.Portal.Destination()))
		}
		return yards, yards <= p.Yards
	})
}
