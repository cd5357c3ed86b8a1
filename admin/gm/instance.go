package gm

import (
	"context"
	"fmt"
	"strconv"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/rules/script"
	"github.com/castellan-server/castellan/core/social/instance"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) instanceCommands(r *command.Registry) {
	spec := func(word string, level account.Level, effect command.Effect, summary, args string) command.Spec {
		return command.Spec{Path: "instance " + word, Level: level, Effect: effect, Summary: summary, Example: "instance " + word + args}
	}
	command.Add(r, spec("listbinds", account.GameMaster, command.Reads, "Lists the instances that a character and its party are bound to.", " Bob"),
		func(_ context.Context, _ command.Call, p subject) (Binds, error) {
			return g.binds("Binds", g.Instances.Binds(p.Character.GUID)), nil
		})
	command.Add(r, spec("unbind", account.GameMaster, command.ChangesCharacters, "Frees a character from instances, but for one that it is in.", " all Bob"),
		func(ctx context.Context, _ command.Call, p unbind) (Binds, error) {
			return g.binds("Binds removed", g.Instances.Unbind(p.Character.GUID, p.matches)), g.Instances.Stored(ctx)
		})
	command.Add(r, spec("groupunbind", account.BasicAdmin, command.ChangesCharacters,
		"Frees a character's party and all its members from instances, but for those that they are in.", " 409 Bob"), g.unbindParty)
	command.Add(r, spec("getdata", account.GameMaster, command.Reads, "Shows a figure that scripts keep for the instance that a character is in.", " 0 Bob"), g.instanceData)
	command.Add(r, spec("savedata", account.BasicAdmin, command.ChangesCharacters, "Waits until the state of all instances is stored, as it is after each change anyway.", ""),
		func(ctx context.Context, _ command.Call, _ command.None) (command.Message, error) {
			return command.Say("The instances are stored."), g.Instances.Stored(ctx)
		})
	command.Add(r, command.Spec{Path: "server resetallraids", Level: account.Administrator, Effect: command.ChangesCharacters,
		Summary: "Resets all raids now. Those who are in one are sent home after a minute.", Example: "server resetallraids"},
		func(ctx context.Context, _ command.Call, _ command.None) (command.Message, error) {
			return command.Say("Raid instances reset: %d.", g.Instances.ResetRaids()), g.Instances.Stored(ctx)
		})
	command.Add(r, spec("stats", account.BasicAdmin, command.Reads, "Counts the instances, and those who are in them and bound to them.", ""),
		func(context.Context, command.Call, command.None) (InstanceCensus, error) {
			return InstanceCensus{g.Instances.Census()}, nil
		})
}

// Binds is the result of the commands on binds to instances.
type Binds struct {
	Binds []Bind `json:"binds"`
	title string
}

// Bind is one of Binds.
type Bind struct {
	instance.Bind
	Name string `json:"name"`
}

func (g *GM) binds(title string, found []instance.Bind) Binds {
	result := Binds{Binds: make([]Bind, len(found)), title: title}
	for i, b := range found {
		result.Binds[i] = Bind{b, g.World.Content().Maps[b.Map].Name}
	}
	return result
}

// Text implements command.Result.
func (b Binds) Text() string {
	var text lines
	text.add("%s: %d", b.title, len(b.Binds))
	for _, bind := range b.Binds {
		var notes string
		if bind.OfParty {
			notes += ", the party's"
		}
		if bind.Permanent {
			notes += ", permanent"
		}
		if !bind.Resets.IsZero() {
			notes += ", resets " + stamp(bind.Resets)
		}
		text.add("%s (map %d), instance %d%s", bind.Name, bind.Map, bind.Instance, notes)
	}
	return text.String()
}

type unbind struct {
	Map string `help:"a map's id, or all"`
	subject
}

func (u unbind) matches(mapID uint32) bool {
	return u.Map == "all" || u.Map == strconv.Itoa(int(mapID))
}

// Check implements command.Checker.
func (u unbind) Check(command.Call) error {
	if _, err := strconv.ParseUint(u.Map, 10, 32); err != nil && u.Map != "all" {
		return command.Fail(command.BadArgument, "MAP must be a map's id, or all.")
	}
	return nil
}

func (g *GM) unbindParty(ctx context.Context, _ command.Call, p unbind) (Binds, error) {
	party := g.Parties.Of(p.Character.GUID)
	if party == nil {
		return Binds{}, command.Fail(command.NotFound, "%s is in no party.", p.Character.Name)
	}
	dropped := g.Instances.UnbindParty(party, p.matches)
	for _, member := range party.Members {
		dropped = append(dropped, g.Instances.Unbind(member.ID, p.matches)...)
	}
	return g.binds("Binds removed", dropped), g.Instances.Stored(ctx)
}

type instanceFigure struct {
	Index uint32 `help:"which figure"`
	subject
}

// InstanceFigure is the result of `instance getdata`.
type InstanceFigure struct {
	Index uint32 `json:"index"`
	Value uint32 `json:"value"`
}

// Text implements command.Result.
func (f InstanceFigure) Text() string { return fmt.Sprintf("Data[%d] = %d", f.Index, f.Value) }

func (g *GM) instanceData(_ context.Context, _ command.Call, p instanceFigure) (result InstanceFigure, err error) {
	h, err := g.playing(p.Character)
	if err == nil {
		err = h.Call(func(tx *world.Tx, _ *world.Player) error {
			result = InstanceFigure{p.Index, script.Data(tx, p.Index)}
			return nil
		})
	}
	return result, err
}

// InstanceCensus is the result of `instance stats`.
type InstanceCensus struct{ instance.Census }

// Text implements command.Result.
func (c InstanceCensus) Text() string {
	var text lines
	text.add("Instances: %d, of which loaded: %d. Players in them: %d.", c.Instances, c.Loaded, c.Players)
	text.add("Bound characters: %d. Bound parties: %d.", c.BoundCharacters, c.BoundParties)
	return text.String()
}

// mapFor returns the copy of a map that a command means: the one that its target or its caller is in, or else the first.
func (g *GM) mapFor(call command.Call, id uint32) *world.Map {
	for _, who := range [...]uint32{call.Target.Character.GUID, call.Self.GUID} {
		if h := g.Characters.Playing(who); h != nil {
			if m := h.Owner(); m.ID() == id {
				return m
			}
		}
	}
	return g.World.Copies(id)[0]
}
