package gm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/rules/character"
)

func (g *GM) deletedCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "character deleted list name", Level: account.GameMaster, Effect: command.Reads,
		Summary: "Finds the deleted characters that can be restored.", Example: "character deleted list name bo"}, g.deletedListName)
	command.Add(r, command.Spec{Path: "character deleted list account", Level: account.GameMaster, Effect: command.Reads,
		Summary: "Lists the deleted characters that can be restored, by their accounts.", Example: "character deleted list account bob"}, g.deletedListAccount)
	command.Add(r, command.Spec{Path: "character deleted restore", Level: account.BasicAdmin, Effect: command.ChangesCharacters,
		Summary: "Brings a deleted character back.", Example: "character deleted restore Bob"}, g.deletedRestore)
	command.Add(r, command.Spec{Path: "character deleted delete", Level: account.Console, Effect: command.ChangesCharacters,
		Summary: "Erases a deleted character for good.", Example: "character deleted delete Bob"}, g.deletedDelete)
	command.Add(r, command.Spec{Path: "character deleted old", Level: account.Console, Effect: command.ChangesCharacters,
		Summary: "Erases the characters that were deleted long ago.", Example: "character deleted old 30"}, g.deletedOld)
}

// deletedBy selects deleted characters by guid or, if the text is no number, by name.
func deletedBy(text string, wholeName bool) character.Filter {
	switch guid, err := strconv.ParseUint(text, 10, 32); {
	case err == nil && guid != 0:
		return character.Filter{Deleted: true, ID: uint32(guid)}
	case wholeName:
		return character.Filter{Deleted: true, Name: text}
	}
	return character.Filter{Deleted: true, NameContains: text}
}

type deletedListName struct {
	Name string `help:"a guid, or any part of a name" arg:"optional"`
	characterPage
}

func (g *GM) deletedListName(ctx context.Context, _ command.Call, p deletedListName) (CharacterList, error) {
	return g.listCharacters(ctx, deletedBy(p.Name, false), p.characterPage)
}

type deletedListAccount struct {
	Account string `help:"an account's id, or how its name starts; every account if left out" arg:"optional"`
	characterPage
}

func (g *GM) deletedListAccount(ctx context.Context, call command.Call, p deletedListAccount) (CharacterList, error) {
	if id, err := strconv.ParseUint(p.Account, 10, 32); err == nil && id != 0 || p.Account == "" {
		return g.listCharacters(ctx, character.Filter{Deleted: true, Account: account.ID(id)}, p.characterPage)
	}
	page := accountPage{Limit: p.Limit, After: account.ID(p.After)}
	return g.charactersOfAccounts(ctx, call, account.Filter{NamePrefix: p.Account}, page, character.Filter{Deleted: true})
}

type deletedOne struct {
	Character string `help:"its guid, or its whole name" arg:"subject"`
}

// findDeleted returns the one deleted character that is meant.
func (g *GM) findDeleted(ctx context.Context, p deletedOne) (character.Summary, error) {
	found, err := g.Characters.Search(ctx, deletedBy(p.Character, true))
	switch {
	case err != nil:
		return character.Summary{}, err
	case len(found) == 0 || p.Character == "":
		return character.Summary{}, command.Fail(command.NotFound, "No deleted character is %q. Characters are kept only with CharDelete.Method = 1.", p.Character)
	case len(found) > 1:
		return character.Summary{}, command.Fail(command.Conflict, "Several have that name; give the guid of one:\n%s", g.listOf(found).Text())
	}
	return found[0], nil
}

type deletedRestore struct {
	deletedOne
	Name    string `help:"a new name, if it needs one" arg:"optional"`
	Account string `help:"the name or id of another account to give it to" arg:"optional"`
}

// Restored is the result of `character deleted restore`.
type Restored struct {
	Character command.Character `json:"character"`
}

// Text implements command.Result.
func (r Restored) Text() string {
	return fmt.Sprintf("Restored %s (guid %d) to account %d.", r.Character.Name, r.Character.GUID, r.Character.Account)
}

func (g *GM) deletedRestore(ctx context.Context, call command.Call, p deletedRestore) (Restored, error) {
	c, err := g.findDeleted(ctx, p.deletedOne)
	if err != nil {
		return Restored{}, err
	}
	owner, err := g.Accounts.Get(ctx, c.Account)
	if err == nil {
		if err := call.OutranksOrIs(ctx, owner.ID); err != nil {
			return Restored{}, err
		}
	}
	if p.Account != "" {
		if owner, err = g.Accounts.Lookup(ctx, p.Account); err == nil {
			err = call.OutranksOrIs(ctx, owner.ID)
		}
	}
	if err != nil {
		return Restored{}, err
	}
	restored := command.Character{GUID: c.ID, Name: character.Normalize(cmp.Or(p.Name, c.Name)), Account: owner.ID}
	err = g.Characters.Restore(ctx, c.ID, restored.Name, owner.Standing)
	if _, refused := errors.AsType[character.Refusal](err); refused {
		return Restored{}, command.Fail(command.Conflict, "Can't restore %s: %v. Give it another name or account.", restored.Name, err)
	}
	return Restored{restored}, err
}

func (g *GM) deletedDelete(ctx context.Context, _ command.Call, p deletedOne) (Erased, error) {
	c, err := g.findDeleted(ctx, p)
	if err != nil {
		return Erased{}, err
	}
	return g.eraseAll(ctx, character.Filter{Deleted: true, ID: c.ID})
}

type deletedOld struct {
	Days *uint16 `help:"how long ago, if not CharDelete.KeepDays"`
}

func (g *GM) deletedOld(ctx context.Context, _ command.Call, p deletedOld) (Erased, error) {
	age := g.Settings.Current().KeepDeletedFor
	if p.Days != nil {
		age = time.Duration(*p.Days) * 24 * time.Hour
	} else if age == 0 {
		return Erased{}, command.Fail(command.BadArgument, "CharDelete.KeepDays is 0, which keeps them for ever. Give a number of days.")
	}
	return g.eraseAll(ctx, character.Filter{Deleted: true, DeletedBefore: g.Clock.Now().Add(time.Second - age)})
}
