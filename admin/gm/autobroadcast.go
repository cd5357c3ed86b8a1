package gm

import (
	"context"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
)

func (g *GM) autobroadcastCommands(r *command.Registry) {
	const level = account.Administrator
	command.Add(r, command.Spec{Path: "autobroadcast add", Level: level, Effect: command.ChangesWorld,
		Summary: "Adds to the texts that players are shown in turn, one every AutoBroadcast.Timer.", Example: "autobroadcast add Join us on Discord"},
		func(ctx context.Context, _ command.Call, p message) (Autobroadcasts, error) {
			added, err := g.Editor.AddAutobroadcast(ctx, string(p.Text))
			return autobroadcasts("Added:", added), refused(err)
		})
	command.Add(r, command.Spec{Path: "autobroadcast list", Level: level, Effect: command.Reads, Summary: "Lists the texts that players are shown in turn.", Example: "autobroadcast list"},
		func(_ context.Context, _ command.Call, p listLimit) (Autobroadcasts, error) {
			all := g.World.Content().Autobroadcasts
			shown := all[:min(len(all), p.Limit)]
			return autobroadcasts("Texts: "+shownOf(len(shown), len(all))+".", shown...), nil
		})
	command.Add(r, command.Spec{Path: "autobroadcast delete", Level: level, Effect: command.ChangesWorld, Summary: "Stops a text being shown.", Example: "autobroadcast delete 1000000"},
		func(ctx context.Context, _ command.Call, p deleteAutobroadcast) (Autobroadcasts, error) {
			gone, err := g.Editor.DeleteAutobroadcast(ctx, p.ID)
			if err != nil {
				return Autobroadcasts{}, refused(err)
			}
			return autobroadcasts("Deleted:", gone), nil
		})
}

type deleteAutobroadcast struct {
	ID uint32 `help:"its number in autobroadcast list"`
}

// Autobroadcasts is the result of the autobroadcast commands.
type Autobroadcasts struct {
	Texts   []Autobroadcast `json:"texts"`
	heading string
}

// Autobroadcast is a text, with its entry of mangos_string.
type Autobroadcast struct {
	ID   uint32 `json:"id"`
	Text string `json:"text"`
}

// Text implements command.Result.
func (a Autobroadcasts) Text() string {
	text := lines{a.heading}
	for _, t := range a.Texts {
		text.add("%d - %s", t.ID, t.Text)
	}
	return text.String()
}

func autobroadcasts(heading string, rows ...*content.Announcement) Autobroadcasts {
	list := Autobroadcasts{[]Autobroadcast{}, heading}
	for _, row := range rows {
		list.Texts = append(list.Texts, Autobroadcast{row.ID, row.In(0)})
	}
	return list
}
