package gm

import (
	"context"
	"fmt"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
)

func (g *GM) realmCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "realm list", Level: account.Moderator, Effect: command.Reads,
		Summary: "Lists the realms that share this one's accounts.", Example: "realm list"}, g.realmList)
}

// RealmEntry is a realm as the realm list has it.
type RealmEntry struct {
	ID         uint32        `json:"id"`
	Name       string        `json:"name"`
	Address    string        `json:"address"`
	Port       uint16        `json:"port"`
	Online     bool          `json:"online"`
	Population float32       `json:"population"` // 2 at its player limit
	MinLevel   account.Level `json:"min_level"`
	This       bool          `json:"this"` // it is the one that answered
}

// RealmList is the result of `realm list`.
type RealmList struct {
	Realms []RealmEntry `json:"realms"`
}

// Text implements command.Result.
func (l RealmList) Text() string {
	var text lines
	for _, r := range l.Realms {
		var closed string
		if r.MinLevel > account.Player {
			closed = fmt.Sprintf(", only for level %s and above", r.MinLevel)
		}
		text.add("%d - %s at %s:%d%s%s", r.ID, r.Name, r.Address, r.Port, offlineNote(r.Online), closed)
	}
	return text.String()
}

func (g *GM) realmList(ctx context.Context, _ command.Call, _ command.None) (RealmList, error) {
	realms, err := g.Realms.List(ctx)
	entries := make([]RealmEntry, len(realms))
	for i, r := range realms {
		entries[i] = RealmEntry{r.ID, r.Name, r.Address, r.Port, r.Online(), r.Population, r.MinLevel, r.ID == g.Settings.RealmID}
	}
	return RealmList{entries}, err
}
