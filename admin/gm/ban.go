package gm

import (
	"context"
	"errors"
	"net/netip"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
)

func (g *GM) banCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "ban account", Level: account.GameMaster, Effect: command.ChangesAccounts,
		Summary: "Bans an account and ends its sessions. A longer ban that is in force stands.", Example: `ban account alice 7d "gold selling"`}, g.banAccount)
	command.Add(r, command.Spec{Path: "ban ip", Level: account.Administrator, Effect: command.ChangesAccounts,
		Summary: "Bans an address from the game. A longer ban that is in force stands.", Example: "ban ip 203.0.113.9 1h spam"}, g.banIP)
	command.Add(r, command.Spec{Path: "unban account", Level: account.Administrator, Effect: command.ChangesAccounts,
		Summary: "Lifts all of an account's bans.", Example: `unban account alice "appeal upheld"`}, g.unbanAccount)
	command.Add(r, command.Spec{Path: "unban ip", Level: account.Administrator, Effect: command.ChangesAccounts,
		Summary: "Lifts the ban of an address.", Example: "unban ip 203.0.113.9"}, g.unbanIP)
}

// banTerms is the parameters of a ban that follow whom it is for.
type banTerms struct {
	For    command.Term `help:"such as 7d or 1h30m; -1 is for ever"`
	Reason command.Rest `help:"kept with the ban"`
}

func (p banTerms) Check(command.Call) error {
	return account.CheckReason(string(p.Reason), account.MaxReason)
}

type banAccount struct {
	Account command.Account `help:"account to ban" rank:"below"`
	banTerms
}

// BanState is whether something is banned, and how long.
type BanState struct {
	Banned bool      `json:"banned"`
	Until  time.Time `json:"until,omitzero"` // absent while banned: for ever
}

func (s BanState) String() string {
	if !s.Banned {
		return "not banned"
	}
	return "banned " + until(s.Until)
}

// BanChanged is the result of a ban or an unban, of an account or of an address.
type BanChanged struct {
	ID      account.ID   `json:"id,omitzero"`
	Account account.Name `json:"account,omitzero"`
	IP      string       `json:"ip,omitzero"`
	BanState
	Reason string   `json:"reason,omitzero"`
	Before BanState `json:"before"`
}

// Text implements command.Result.
func (b BanChanged) Text() string {
	subject := "Account " + string(b.Account)
	if b.IP != "" {
		subject = "Address " + b.IP
	}
	var text lines
	switch {
	case b.Banned && b.BanState == b.Before:
		text.add("%s was already %s, and that ban stands.", subject, b.BanState)
	case b.Banned:
		text.add("%s is %s. Reason: %s", subject, b.BanState, b.Reason)
	case b.Before.Banned:
		text.add("%s is unbanned.", subject)
	default:
		text.add("%s was not banned, so nothing changed.", subject)
	}
	return text.String()
}

// Changes implements command.Changer.
func (b BanChanged) Changes() []command.Change {
	return []command.Change{{What: "ban", Before: b.Before.String(), After: b.String()}}
}

func banState(s account.Standing) BanState { return BanState{s.Banned, s.BannedUntil} }

func (g *GM) banAccount(ctx context.Context, call command.Call, p banAccount) (BanChanged, error) {
	return g.ban(ctx, call, p.Account.Standing, p.banTerms)
}

// ban bans an account that the caller is known to outrank.
func (g *GM) ban(ctx context.Context, call command.Call, who account.Standing, terms banTerms) (BanChanged, error) {
	after, err := g.Accounts.Ban(ctx, who.Ref, time.Duration(terms.For), string(terms.Reason), call.Actor)
	return BanChanged{ID: who.ID, Account: who.Name, BanState: banState(after), Reason: string(terms.Reason), Before: banState(who)}, err
}

type unbanAccount struct {
	Account command.Account `help:"account to unban" rank:"below"`
	Reason  command.Rest    `help:"kept in the account's history" arg:"optional"`
}

func (g *GM) unbanAccount(ctx context.Context, call command.Call, p unbanAccount) (BanChanged, error) {
	return g.unban(ctx, call, p.Account.Standing, p.Reason)
}

// unban lifts the bans of an account that the caller is known to outrank.
func (g *GM) unban(ctx context.Context, call command.Call, who account.Standing, reason command.Rest) (BanChanged, error) {
	lifted, err := g.Accounts.Unban(ctx, who.Ref, string(reason), call.Actor)
	return BanChanged{ID: who.ID, Account: who.Name, Reason: string(reason), Before: BanState{lifted, who.BannedUntil}}, err
}

// address is one IP address.
type address struct{ netip.Addr }

func (a *address) UnmarshalText(text []byte) error {
	parsed, err := netip.ParseAddr(string(text))
	if err != nil {
		return errors.New("it must be one whole address, such as 203.0.113.9")
	}
	a.Addr = parsed.Unmap()
	return nil
}

type banIP struct {
	IP address `help:"address to ban" arg:"subject"`
	banTerms
}

func (p banIP) Check(command.Call) error {
	return account.CheckReason(string(p.Reason), account.MaxIPReason)
}

func (g *GM) banIP(ctx context.Context, call command.Call, p banIP) (BanChanged, error) {
	// Banning the address that somebody plays from is banning them.
	staff, err := g.Accounts.Search(ctx, account.Filter{IP: p.IP.String(), Staff: true})
	for i := 0; i < len(staff) && err == nil; i++ {
		err = call.OutranksOrIs(ctx, staff[i].ID)
	}
	if err != nil {
		return BanChanged{}, err
	}
	before, wasBanned, err := g.Accounts.IPBan(ctx, p.IP.Addr)
	if err != nil {
		return BanChanged{}, err
	}
	after, err := g.Accounts.BanIP(ctx, p.IP.Addr, time.Duration(p.For), string(p.Reason), call.Actor)
	return BanChanged{IP: after.IP, BanState: BanState{true, after.Until}, Reason: after.Reason, Before: BanState{wasBanned, before.Until}}, err
}

type unbanIP struct {
	IP     address      `help:"address to unban" arg:"subject"`
	Reason command.Rest `help:"kept in the audit" arg:"optional"`
}

func (g *GM) unbanIP(ctx context.Context, _ command.Call, p unbanIP) (BanChanged, error) {
	before, _, err := g.Accounts.IPBan(ctx, p.IP.Addr)
	if err != nil {
		return BanChanged{}, err
	}
	lifted, err := g.Accounts.UnbanIP(ctx, p.IP.Addr)
	return BanChanged{IP: p.IP.String(), Reason: string(p.Reason), Before: BanState{lifted, before.Until}}, err
}
