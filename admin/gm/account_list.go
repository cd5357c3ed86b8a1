package gm

import (
	"context"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
)

func (g *GM) accountListCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "account list", Level: account.GameMaster, Effect: command.Reads,
		Summary: "Lists accounts by id. All the filters that are given must hold.", Example: "account list name=ali banned=on"}, g.accountList)
	command.Add(r, command.Spec{Path: "account info", Level: account.GameMaster, Effect: command.Reads,
		Summary: "Shows one account.", Example: "account info alice"}, g.accountInfo)
}

type accountList struct {
	Name   account.Name `help:"any part of the name" arg:"named"`
	Online bool         `help:"only those that are playing on this realm" arg:"named"`
	Banned bool         `help:"only those that are banned" arg:"named"`
	accountPage
}

func (g *GM) accountList(ctx context.Context, call command.Call, p accountList) (AccountList, error) {
	return g.listAccounts(ctx, call, account.Filter{NameContains: string(p.Name), Online: p.Online, Banned: p.Banned}, p.accountPage)
}

type accountInfo struct {
	Account command.Account `help:"account to show" arg:"target"`
}

// AccountInfo is the result of `account info`.
type AccountInfo struct{ account.Account }

// Text implements command.Result.
func (i AccountInfo) Text() string {
	text, last := lines{AccountList{Accounts: []account.Account{i.Account}}.Text()}, "never"
	if !i.LastLogin.IsZero() {
		last = stamp(i.LastLogin)
	}
	text.add("Joined: %s. Last logon: %s. Failed logons since: %d. It is %s.", stamp(i.Joined), last, i.FailedLogins, muteState(i.MutedUntil))
	return text.String()
}

func (g *GM) accountInfo(ctx context.Context, call command.Call, p accountInfo) (AccountInfo, error) {
	found, err := g.listAccounts(ctx, call, account.Filter{ID: p.Account.ID}, accountPage{Limit: 1})
	if err != nil {
		return AccountInfo{}, err
	}
	if len(found.Accounts) == 0 {
		return AccountInfo{}, command.Fail(command.NotFound, "Account %s has just been deleted.", p.Account.Name)
	}
	return AccountInfo{found.Accounts[0]}, nil
}
