package gm

import (
	"context"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
)

func (g *GM) banInfoCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "baninfo account", Level: account.TicketMaster, Effect: command.Reads,
		Summary: "Shows an account's bans, notes and warnings.", Example: "baninfo account alice"}, g.banInfoAccount)
	command.Add(r, command.Spec{Path: "baninfo ip", Level: account.GameMaster, Effect: command.Reads,
		Summary: "Shows the ban of an address.", Example: "baninfo ip 203.0.113.9"}, g.banInfoIP)
	command.Add(r, command.Spec{Path: "banlist account", Level: account.TicketMaster, Effect: command.Reads,
		Summary: "Lists the accounts that are banned now.", Example: "banlist account a"}, g.banListAccount)
	command.Add(r, command.Spec{Path: "banlist ip", Level: account.GameMaster, Effect: command.Reads,
		Summary: "Lists the addresses that are banned now.", Example: "banlist ip 203"}, g.banListIP)
}

// hidden stands for what the caller's level may not see.
const hidden = "<hidden>"

type banInfoAccount struct {
	Account command.Account `help:"account to show" arg:"target"`
}

// BanHistory is the result of `baninfo account` and `baninfo character`.
type BanHistory struct {
	account.Ref
	BanState
	History []account.Record `json:"history"` // oldest first
}

// Text implements command.Result.
func (h BanHistory) Text() string {
	var text lines
	if len(h.History) == 0 {
		text.add("Account %s has never been banned.", h.Name)
	} else {
		text.add("Account %s is %s. Its history:", h.Name, h.BanState)
	}
	for _, r := range h.History {
		what := string(r.Kind)
		if r.Kind == account.KindBan {
			what += " " + until(r.Until)
		}
		if r.Active {
			what += ", in force"
		}
		text.add("%s: %s, by %s: %s", stamp(r.From), what, r.By, r.Reason)
	}
	return text.String()
}

func (g *GM) banInfoAccount(ctx context.Context, call command.Call, p banInfoAccount) (BanHistory, error) {
	return g.banHistory(ctx, call, p.Account.Standing)
}

// banHistory returns an account's history as the caller may see it.
func (g *GM) banHistory(ctx context.Context, call command.Call, who account.Standing) (BanHistory, error) {
	history, err := g.Accounts.History(ctx, who.ID)
	for i := range history {
		if history[i].Level > call.Level {
			history[i].Reason = hidden
		}
	}
	return BanHistory{who.Ref, banState(who), history}, err
}

// AccountBan is the longest ban that is in force for an account.
type AccountBan struct {
	account.Ref
	account.Record
}

// AccountBans is the result of `banlist account` and `banlist character`.
type AccountBans struct {
	Bans []AccountBan `json:"bans"`
	Next account.ID   `json:"next,omitzero"` // the `after` of the next page
}

// Text implements command.Result.
func (b AccountBans) Text() string {
	var text lines
	if len(b.Bans) == 0 {
		text.add("No banned account matches.")
	}
	for _, ban := range b.Bans {
		text.add("%s: banned %s %s, by %s: %s", ban.Name, stamp(ban.From), until(ban.Until), ban.By, ban.Reason)
	}
	if b.Next != 0 {
		text.add("There are more: add after=%d.", b.Next)
	}
	return text.String()
}

type banListAccount struct {
	Name account.Name `help:"how the account's name starts" arg:"optional"`
	accountPage
}

func (g *GM) banListAccount(ctx context.Context, call command.Call, p banListAccount) (AccountBans, error) {
	found, next, err := g.searchAccounts(ctx, account.Filter{NamePrefix: string(p.Name), Banned: true}, p.accountPage)
	if err != nil {
		return AccountBans{}, err
	}
	standings := make([]account.Standing, len(found))
	for i := range found {
		standings[i] = found[i].Standing
	}
	bans, err := g.bansOf(ctx, call, standings)
	return AccountBans{bans, next}, err
}

// bansOf returns the ban that holds for each of these accounts that is banned.
func (g *GM) bansOf(ctx context.Context, call command.Call, accounts []account.Standing) ([]AccountBan, error) {
	bans := []AccountBan{}
	for _, who := range accounts {
		history, err := g.banHistory(ctx, call, who)
		if err != nil {
			return nil, err
		}
		for _, record := range history.History {
			if record.Active && record.Until.Equal(who.BannedUntil) {
				bans = append(bans, AccountBan{who.Ref, record})
				break
			}
		}
	}
	return bans, nil
}

// IPBans is the result of `baninfo ip` and `banlist ip`.
type IPBans struct {
	Bans []account.IPBan `json:"bans"`
	Next string          `json:"next,omitzero"` // the `after` of the next page
}

// Text implements command.Result.
func (b IPBans) Text() string {
	var text lines
	if len(b.Bans) == 0 {
		text.add("No banned address matches.")
	}
	for _, ban := range b.Bans {
		text.add("%s: banned %s %s, by %s: %s", ban.IP, stamp(ban.From), until(ban.Until), ban.By, ban.Reason)
	}
	if b.Next != "" {
		text.add("There are more: add after=%s.", b.Next)
	}
	return text.String()
}

type banInfoIP struct {
	IP address `help:"address to show" arg:"subject"`
}

func (g *GM) banInfoIP(ctx context.Context, _ command.Call, p banInfoIP) (IPBans, error) {
	ban, banned, err := g.Accounts.IPBan(ctx, p.IP.Addr)
	if !banned {
		return IPBans{Bans: []account.IPBan{}}, err
	}
	return IPBans{Bans: []account.IPBan{ban}}, nil
}

type banListIP struct {
	IP    string `help:"how the address starts" arg:"optional"`
	Limit int    `help:"most to list" default:"100" range:"1,1000"`
	After string `help:"where the page before ended" arg:"named"`
}

func (g *GM) banListIP(ctx context.Context, _ command.Call, p banListIP) (IPBans, error) {
	bans, err := g.Accounts.IPBans(ctx, p.IP, p.After, p.Limit+1)
	if len(bans) > p.Limit {
		return IPBans{bans[:p.Limit], bans[p.Limit-1].IP}, err
	}
	return IPBans{Bans: bans}, err
}
