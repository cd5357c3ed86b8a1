package gm

import (
	"context"
	"fmt"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/admin/link"
	"github.com/castellan-server/castellan/core/account"
)

func (g *GM) linkCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "link", Level: account.Player, Effect: command.ChangesAccounts, NoKeys: true,
		Summary: "Links your account to the person for whom a bot or a site made the code. Type only a code that you asked for.", Example: "link K7M2QX9D"}, g.link)
	command.Add(r, command.Spec{Path: "link forget", Level: account.Player, Effect: command.ChangesAccounts, NoKeys: true,
		Summary: "Removes one of your own account's links.", Example: "link forget discord:80351110224678912"}, g.linkForget)
	command.Add(r, command.Spec{Path: "link code", Level: account.GameMaster, Effect: command.ChangesAccounts, SecretResult: true,
		Summary: "Makes a one-time code with which a player links their account to an outside id.", Example: "link code discord:80351110224678912"}, g.linkCode)
	command.Add(r, command.Spec{Path: "link show", Level: account.GameMaster, Effect: command.Reads,
		Summary: "Shows the account that an outside id is linked to.", Example: "link show discord:80351110224678912"}, g.linkShow)
	command.Add(r, command.Spec{Path: "link list", Level: account.GameMaster, Effect: command.Reads,
		Summary: "Lists one account's links, or everyone's.", Example: "link list alice"}, g.linkList)
	command.AddRehearsed(r, command.Spec{Path: "link remove", Level: account.GameMaster, Effect: command.ChangesAccounts,
		Summary: "Removes an outside id's link.", Example: "link remove discord:80351110224678912"}, g.linkRemove, g.rehearseLinkRemove)
}

// LinkState is the result of a command on one link.
type LinkState struct {
	link.Link
	Linked bool `json:"linked"` // false once it is removed
}

// Text implements command.Result.
func (l LinkState) Text() string {
	if l.Linked {
		return fmt.Sprintf("Account %s is linked to %s.", l.Account, l.OutsideID)
	}
	return fmt.Sprintf("Account %s is no longer linked to %s.", l.Account, l.OutsideID)
}

type linkRedeem struct {
	Code string `help:"the code that you were given" arg:"secret"`
}

func (g *GM) link(ctx context.Context, call command.Call, p linkRedeem) (LinkState, error) {
	own, err := g.ownAccount(ctx, call)
	if err != nil {
		return LinkState{}, err
	}
	made, err := g.Links.Redeem(ctx, p.Code, own.Ref)
	return LinkState{made, true}, err
}

type linkOutsider struct {
	OutsideID link.OutsideID `help:"how the other service knows the person, such as discord:80351110224678912" arg:"subject"`
}

// LinkCode is the result of `link code`.
type LinkCode struct{ link.Code }

// Text implements command.Result.
func (c LinkCode) Text() string {
	return fmt.Sprintf("Type this in the game within %.0f minutes: .link %s", link.CodeLife.Minutes(), c.Code.Code)
}

func (g *GM) linkCode(ctx context.Context, _ command.Call, p linkOutsider) (LinkCode, error) {
	code, err := g.Links.NewCode(ctx, p.OutsideID)
	return LinkCode{code}, err
}

func (g *GM) linkShow(ctx context.Context, _ command.Call, p linkOutsider) (LinkState, error) {
	found, err := g.Links.Get(ctx, p.OutsideID)
	return LinkState{found, true}, err
}

// removableLink returns a link that the caller may remove.
func (g *GM) removableLink(ctx context.Context, call command.Call, p linkOutsider) (link.Link, error) {
	found, err := g.Links.Get(ctx, p.OutsideID)
	if err == nil {
		err = call.OutranksOrIs(ctx, found.AccountID)
	}
	return found, err
}

func (g *GM) rehearseLinkRemove(ctx context.Context, call command.Call, p linkOutsider) error {
	_, err := g.removableLink(ctx, call, p)
	return err
}

func (g *GM) linkRemove(ctx context.Context, call command.Call, p linkOutsider) (LinkState, error) {
	found, err := g.removableLink(ctx, call, p)
	if err != nil {
		return LinkState{}, err
	}
	return LinkState{Link: found}, g.Links.Remove(ctx, found)
}

func (g *GM) linkForget(ctx context.Context, call command.Call, p linkOutsider) (LinkState, error) {
	const all = 1 << 16
	own, err := g.ownAccount(ctx, call)
	if err != nil {
		return LinkState{}, err
	}
	links, err := g.Links.List(ctx, own.ID, "", all)
	if err != nil {
		return LinkState{}, err
	}
	for _, found := range links {
		if found.OutsideID == p.OutsideID {
			return LinkState{Link: found}, g.Links.Remove(ctx, found)
		}
	}
	return LinkState{}, command.Fail(command.NotFound, "Your account is not linked to %s.\n%s", p.OutsideID, LinkList{Links: links}.Text())
}

type linkList struct {
	Account command.Account `help:"only this account's" arg:"optional"`
	Limit   int             `help:"most to list" arg:"named" default:"100" range:"1,1000"`
	After   link.OutsideID  `help:"where the page before ended" arg:"named"`
}

// LinkList is the result of `link list`.
type LinkList struct {
	Links []link.Link    `json:"links"`
	Next  link.OutsideID `json:"next,omitzero"` // the `after` of the next page
}

// Text implements command.Result.
func (l LinkList) Text() string {
	var text lines
	if len(l.Links) == 0 {
		text.add("There are no links.")
	}
	for _, found := range l.Links {
		text.add("%s: account %s, since %s", found.OutsideID, found.Account, stamp(found.Since))
	}
	if l.Next != "" {
		text.add("There are more: add after=%s.", l.Next)
	}
	return text.String()
}

func (g *GM) linkList(ctx context.Context, _ command.Call, p linkList) (LinkList, error) {
	links, err := g.Links.List(ctx, p.Account.ID, p.After, p.Limit+1)
	if len(links) > p.Limit {
		return LinkList{links[:p.Limit], links[p.Limit-1].OutsideID}, err
	}
	return LinkList{Links: links}, err
}
