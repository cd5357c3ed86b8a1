package gm

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
)

func (g *GM) lookupAccountCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "lookup account email", Level: account.BasicAdmin, Effect: command.Reads,
		Summary: "Finds accounts by their e-mail address.", Example: "lookup account email alice@"}, g.lookupAccountEmail)
	command.Add(r, command.Spec{Path: "lookup account ip", Level: account.BasicAdmin, Effect: command.Reads,
		Summary: "Finds accounts by the address of their last logon.", Example: "lookup account ip 203.0.113."}, g.lookupAccountIP)
	command.Add(r, command.Spec{Path: "lookup account name", Level: account.GameMaster, Effect: command.Reads,
		Summary: "Finds accounts by a part of their name.", Example: "lookup account name ali"}, g.lookupAccountName)
	command.Add(r, command.Spec{Path: "gm list", Level: account.Administrator, Effect: command.Reads,
		Summary: "Lists the accounts above level 0 on this realm.", Example: "gm list"}, g.gmList)
}

// accountPage is the parameters that page through accounts.
type accountPage struct {
	Limit int        `help:"most to list" default:"100" range:"1,1000"`
	After account.ID `help:"where the page before ended" arg:"named"`
}

// searchAccounts returns one page, and where the next starts if there is one.
func (g *GM) searchAccounts(ctx context.Context, f account.Filter, page accountPage) (found []account.Account, next account.ID, err error) {
	f.After, f.Limit = page.After, page.Limit+1
	if found, err = g.Accounts.Search(ctx, f); len(found) > page.Limit {
		return found[:page.Limit], found[page.Limit-1].ID, err
	}
	return found, 0, err
}

// AccountList is the result of a search for accounts.
type AccountList struct {
	Accounts []account.Account `json:"accounts"`
	Next     account.ID        `json:"next,omitzero"` // the `after` of the next page
}

// Text implements command.Result.
func (l AccountList) Text() string {
	var text lines
	if len(l.Accounts) == 0 {
		text.add("No account matches.")
	}
	for _, a := range l.Accounts {
		facts := fmt.Sprintf("level %d, address %s", a.Level, a.LastIP)
		if a.Email != "" && a.Email != hidden {
			facts += ", " + a.Email
		}
		if a.Online {
			facts += ", online"
		}
		if a.Banned {
			facts += ", " + banState(a.Standing).String()
		}
		text.add("%d - %s: %s", a.ID, a.Name, facts)
	}
	if l.Next != 0 {
		text.add("There are more: add after=%d.", l.Next)
	}
	return text.String()
}

// listAccounts searches as the caller may: nobody learns the addresses of an account above their own
// level, whether by reading them or by searching for them, and e-mail addresses are for level 4 and up.
func (g *GM) listAccounts(ctx context.Context, call command.Call, f account.Filter, page accountPage) (AccountList, error) {
	found, next, err := g.searchAccounts(ctx, f, page)
	above := func(a account.Account) bool { return a.Rank > call.Level && a.ID != call.Caller.ID }
	if f.EmailPrefix != "" || f.IPPrefix != "" {
		found = slices.DeleteFunc(found, above)
	}
	for i := range found {
		if above(found[i]) {
			found[i].LastIP = hidden
		}
		if above(found[i]) || call.Level < account.BasicAdmin && f.EmailPrefix == "" {
			found[i].Email = hidden
		}
	}
	return AccountList{found, next}, err
}

type lookupAccountEmail struct {
	Email string `help:"how the address starts" arg:"exact"`
	accountPage
}

func (g *GM) lookupAccountEmail(ctx context.Context, call command.Call, p lookupAccountEmail) (AccountList, error) {
	return g.listAccounts(ctx, call, account.Filter{EmailPrefix: p.Email}, p.accountPage)
}

type lookupAccountIP struct {
	IP string `help:"how the address starts"`
	accountPage
}

func (g *GM) lookupAccountIP(ctx context.Context, call command.Call, p lookupAccountIP) (AccountList, error) {
	return g.listAccounts(ctx, call, account.Filter{IPPrefix: p.IP}, p.accountPage)
}

type lookupAccountName struct {
	Name account.Name `help:"any part of the name; \"\" finds all"`
	accountPage
}

func (g *GM) lookupAccountName(ctx context.Context, call command.Call, p lookupAccountName) (AccountList, error) {
	return g.listAccounts(ctx, call, account.Filter{NameContains: string(p.Name)}, p.accountPage)
}

// StaffMember is an account above level 0.
type StaffMember struct {
	account.Ref
	Level account.Level `json:"level"`
	TOTP  bool          `json:"totp"`
}

// StaffList is the result of `gm list`.
type StaffList struct {
	Staff []StaffMember `json:"staff"` // highest first
}

// Text implements command.Result.
func (l StaffList) Text() string {
	var text lines
	text.add("Accounts above level 0 on this realm: %d", len(l.Staff))
	for _, member := range l.Staff {
		if member.TOTP {
			text.add("%s: level %s, with TOTP", member.Name, member.Level)
		} else {
			text.add("%s: level %s", member.Name, member.Level)
		}
	}
	return text.String()
}

func (g *GM) gmList(ctx context.Context, _ command.Call, _ command.None) (StaffList, error) {
	found, err := g.Accounts.Search(ctx, account.Filter{Staff: true})
	staff := make([]StaffMember, len(found))
	for i, a := range found {
		staff[i] = StaffMember{a.Ref, a.Level, a.Lock.HasTOTP()}
	}
	slices.SortStableFunc(staff, func(a, b StaffMember) int { return cmp.Compare(b.Level, a.Level) })
	return StaffList{staff}, err
}
