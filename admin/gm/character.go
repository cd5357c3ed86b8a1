package gm

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/progress"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) characterCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "character level", Level: account.Developer, Effect: command.ChangesCharacters,
		Summary: "Puts a character at the start of a level.", Example: "character level Bob 10"}, g.characterLevel)
	command.Add(r, command.Spec{Path: "character rename", Level: account.GameMaster, Effect: command.ChangesCharacters,
		Summary: "Has a character's player choose a new name at its next login.", Example: "character rename Bob"}, g.characterRename)
	command.Add(r, command.Spec{Path: "character erase", Level: account.Console, Effect: command.ChangesCharacters,
		Summary: "Deletes a character for good, and disconnects its player.", Example: "character erase Bob"}, g.characterErase)
	command.Add(r, command.Spec{Path: "account delete", Level: account.Console, Effect: command.ChangesAccounts,
		Summary: "Deletes an account, and its characters on this realm, for good.", Example: "account delete bob"}, g.accountDelete)
}

// subject is the parameter of a command that changes the caller's own character or a junior's.
type subject struct {
	Character command.Character `help:"the character" arg:"target" rank:"self"`
}

type characterLevel struct {
	subject
	Level uint8 `help:"the new level; the one that it has if left out" range:"1,255" arg:"optional"`
}

// CharacterLevelSet is the result of `character level`.
type CharacterLevelSet struct {
	Character command.Character `json:"character"`
	Level     uint8             `json:"level"`
	Before    uint8             `json:"before"`
}

// Text implements command.Result.
func (l CharacterLevelSet) Text() string {
	return fmt.Sprintf("You changed level of %s to %d.", l.Character.Name, l.Level)
}

// Changes implements command.Changer.
func (l CharacterLevelSet) Changes() []command.Change { return changed("level", l.Before, l.Level) }

func (g *GM) characterLevel(ctx context.Context, _ command.Call, p characterLevel) (CharacterLevelSet, error) {
	result := CharacterLevelSet{Character: p.Character}
	err := g.Characters.Change(ctx, p.Character.GUID, func(tx *world.Tx, player *world.Player) error {
		result.Before, result.Level = player.Level(), cmp.Or(p.Level, player.Level())
		progress.SetLevel(tx, player, result.Level)
		return nil
	})
	return result, err
}

// RenameOrdered is the result of `character rename`.
type RenameOrdered struct {
	Character command.Character `json:"character"`
}

// Text implements command.Result.
func (r RenameOrdered) Text() string {
	return fmt.Sprintf("%s (guid %d) must choose a new name at the next login.", r.Character.Name, r.Character.GUID)
}

func (g *GM) characterRename(ctx context.Context, _ command.Call, p subject) (RenameOrdered, error) {
	return RenameOrdered(p), g.Characters.Change(ctx, p.Character.GUID, func(_ *world.Tx, player *world.Player) error {
		player.AtLogin |= world.AtLoginRename
		return nil
	})
}

type characterErase struct {
	Character command.Character `help:"the character" rank:"below"`
}

// Erased is the result of the commands that delete for good.
type Erased struct {
	Account    account.Name        `json:"account,omitzero"`
	Characters []command.Character `json:"characters"`
}

// Text implements command.Result. Web sites match its first words.
func (e Erased) Text() string {
	var text lines
	if e.Account != "" {
		text.add("Account deleted: %s", e.Account)
	} else if len(e.Characters) == 0 {
		text.add("There was nothing to erase.")
	}
	for _, c := range e.Characters {
		text.add("Character erased: %s (guid %d)", c.Name, c.GUID)
	}
	return text.String()
}

func (g *GM) characterErase(ctx context.Context, _ command.Call, p characterErase) (Erased, error) {
	return Erased{Characters: []command.Character{p.Character}}, g.erase(ctx, p.Character)
}

func (g *GM) erase(ctx context.Context, who command.Character) error {
	err := g.Characters.Erase(ctx, who.GUID)
	if errors.Is(err, save.ErrPlaying) {
		if err = g.Sessions.Kick(ctx, who.Account); err == nil {
			err = g.Characters.Erase(ctx, who.GUID)
		}
	}
	if errors.Is(err, character.ErrLeadsGuild) || errors.Is(err, save.ErrPlaying) {
		return command.Fail(command.Conflict, "Can't erase %s: %v.", who.Name, err)
	}
	return err
}

// eraseAll erases the characters that match, and stops at the first that can't be.
func (g *GM) eraseAll(ctx context.Context, filters ...character.Filter) (Erased, error) {
	result := Erased{Characters: []command.Character{}}
	for _, f := range filters {
		found, err := g.Characters.Search(ctx, f)
		for i := 0; i < len(found) && err == nil; i++ {
			who := characterOf(found[i].Identity)
			err, result.Characters = g.erase(ctx, who), append(result.Characters, who)
		}
		if err != nil {
			return result, err
		}
	}
	return result, nil
}

type accountDelete struct {
	Account command.Account `help:"account to delete" rank:"below"`
}

func (g *GM) accountDelete(ctx context.Context, _ command.Call, p accountDelete) (Erased, error) {
	id := p.Account.ID
	if err := g.Characters.CheckErasable(ctx, id); errors.Is(err, character.ErrLeadsGuild) {
		return Erased{}, command.Fail(command.Conflict, "Can't delete account %s: one of its characters leads a guild.", p.Account.Name)
	} else if err != nil {
		return Erased{}, err
	}
	if err := g.Sessions.Kick(ctx, id); err != nil {
		return Erased{}, err
	}
	result, err := g.eraseAll(ctx, character.Filter{Account: id}, character.Filter{Account: id, Deleted: true})
	if err != nil {
		return result, err
	}
	result.Account = p.Account.Name
	return result, g.Accounts.Delete(ctx, p.Account.Ref)
}
