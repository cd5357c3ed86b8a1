package gm

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
)

func (g *GM) permissionCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "account permission grant", Level: account.Administrator, Effect: command.ChangesAccounts,
		Summary: "Lets an account run one command whatever its level.", Example: "account permission grant alice ban account"}, g.setPermission(ruleGranted))
	command.Add(r, command.Spec{Path: "account permission deny", Level: account.Administrator, Effect: command.ChangesAccounts,
		Summary: "Keeps an account from one command whatever its level.", Example: "account permission deny alice ban account"}, g.setPermission(ruleDenied))
	command.Add(r, command.Spec{Path: "account permission clear", Level: account.Administrator, Effect: command.ChangesAccounts,
		Summary: "Undoes a grant or a denial, so that the account's level decides.", Example: "account permission clear alice ban account"}, g.setPermission(ruleByLevel))
	command.Add(r, command.Spec{Path: "account permission list", Level: account.Administrator, Effect: command.Reads,
		Summary: "Lists the commands that are granted or denied to an account.", Example: "account permission list alice"}, g.listPermissions)
	command.Add(r, command.Spec{Path: "reload command", Level: account.Administrator, Effect: command.ChangesServer,
		Summary: "Reads the commands' levels from the world's table `command` again.", Example: "reload command"}, g.reloadCommand)
}

// Rule is what decides whether an account may run a command.
type Rule string

const (
	ruleGranted Rule = "granted"
	ruleDenied  Rule = "denied"
	ruleByLevel Rule = "by level"
)

func ruleFor(permissions account.Permissions, path string) Rule {
	switch granted, listed := permissions[path]; {
	case granted:
		return ruleGranted
	case listed:
		return ruleDenied
	}
	return ruleByLevel
}

type setPermission struct {
	Account command.Account `help:"account to change" rank:"below"`
	Command command.Rest    `help:"the command's path"`
}

// command returns the command that is meant, if the caller may decide about it.
func (p setPermission) command(call command.Call) (*command.Command, error) {
	path, _ := call.Registry().Under(string(p.Command))
	switch c := call.Registry().Get(path); {
	case c == nil:
		return nil, command.Fail(command.NotFound, "%.64q is not the path of a command; `commands` lists them.", p.Command)
	case !call.HasScope(command.ScopeStaff):
		return nil, command.Fail(command.Denied, "This key may change no permissions, since it lacks the scope `%s`.", command.ScopeStaff)
	case p.Account.ID == call.Caller.ID:
		return nil, command.Fail(command.Denied, "Nobody changes their own permissions; use the console or another administrator's account.")
	case !call.May(c):
		return nil, command.Fail(command.Denied, "You may not run `%s` yourself, so you may not decide who does.", path)
	default:
		return c, nil
	}
}

func (p setPermission) Check(call command.Call) error {
	_, err := p.command(call)
	return err
}

// PermissionSet is the result of `account permission grant`, `deny` and `clear`.
type PermissionSet struct {
	account.Ref
	Command string `json:"command"`
	Rule    Rule   `json:"rule"`
	Before  Rule   `json:"before"`
}

// Text implements command.Result.
func (s PermissionSet) Text() string {
	return fmt.Sprintf("For account %s, `%s` is now: %s.", s.Name, s.Command, s.Rule)
}

// Changes implements command.Changer.
func (s PermissionSet) Changes() []command.Change {
	return []command.Change{{What: s.Command, Before: s.Before, After: s.Rule}}
}

func (g *GM) setPermission(rule Rule) func(context.Context, command.Call, setPermission) (PermissionSet, error) {
	return func(ctx context.Context, call command.Call, p setPermission) (PermissionSet, error) {
		c, err := p.command(call)
		if err != nil {
			return PermissionSet{}, err
		}
		before, err := g.Accounts.Permissions(ctx, p.Account.ID)
		if err != nil {
			return PermissionSet{}, err
		}
		if rule == ruleByLevel {
			err = g.Accounts.ClearPermission(ctx, p.Account.Ref, c.Path)
		} else {
			err = g.Accounts.SetPermission(ctx, p.Account.Ref, c.Path, rule == ruleGranted)
		}
		if err != nil {
			return PermissionSet{}, err
		}
		after, err := g.Accounts.Permissions(ctx, p.Account.ID)
		if err == nil && ruleFor(after, c.Path) != rule {
			err = command.Fail(command.Conflict, "`%s` is still %s to account %s, by a permission that holds other commands too; change that in rbac_account_permissions.",
				c.Path, ruleFor(after, c.Path), p.Account.Name)
		}
		return PermissionSet{p.Account.Ref, c.Path, rule, ruleFor(before, c.Path)}, err
	}
}

type listPermissions struct {
	Account command.Account `help:"account to show" arg:"target"`
}

// PermissionList is the result of `account permission list`.
type PermissionList struct {
	account.Ref
	// Permissions is true for each granted command, and false for each denied one.
	Permissions account.Permissions `json:"permissions"`
}

// Text implements command.Result.
func (l PermissionList) Text() string {
	var text lines
	text.add("Account %s has %d commands granted or denied.", l.Name, len(l.Permissions))
	for _, path := range slices.Sorted(maps.Keys(l.Permissions)) {
		text.add("%s: %s", path, ruleFor(l.Permissions, path))
	}
	return text.String()
}

func (g *GM) listPermissions(ctx context.Context, _ command.Call, p listPermissions) (PermissionList, error) {
	permissions, err := g.Accounts.Permissions(ctx, p.Account.ID)
	return PermissionList{p.Account.Ref, permissions}, err
}

// OverridesRead is the result of `reload command`.
type OverridesRead struct {
	Rows int `json:"rows"`
}

// Text implements command.Result.
func (o OverridesRead) Text() string {
	return fmt.Sprintf("DB table `command` reloaded: %d rows.", o.Rows)
}

func (g *GM) reloadCommand(ctx context.Context, _ command.Call, _ command.None) (OverridesRead, error) {
	rows, err := g.Dispatcher.ReloadOverrides(ctx)
	return OverridesRead{rows}, err
}
