package gm

import (
	"cmp"
	"context"
	"errors"
	"net/netip"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/rules/character"
)

func (g *GM) banCharacterCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "ban character", Level: account.GameMaster, Effect: command.ChangesAccounts,
		Summary: "Bans the account that a character belongs to.", Example: `ban character Bob 7d "gold selling"`}, g.banCharacter)
	command.Add(r, command.Spec{Path: "ban allip", Level: account.Administrator, Effect: command.ChangesAccounts,
		Summary: "Bans for ever the accounts that last came from an address, except staff and those with a character above level 10.",
		Example: `ban allip 203.0.113.9 "spam bots"`}, g.banAllAt)
	command.Add(r, command.Spec{Path: "unban character", Level: account.Administrator, Effect: command.ChangesAccounts,
		Summary: "Lifts the bans of the account that a character belongs to.", Example: "unban character Bob"}, g.unbanCharacter)
	command.Add(r, command.Spec{Path: "baninfo character", Level: account.TicketMaster, Effect: command.Reads,
		Summary: "Shows the bans, notes and warnings of a character's account.", Example: "baninfo character Bob"}, g.banInfoCharacter)
	command.Add(r, command.Spec{Path: "banlist character", Level: account.TicketMaster, Effect: command.Reads,
		Summary: "Lists the banned accounts that have a character whose name holds some text.", Example: "banlist character bo"}, g.banListCharacter)
}

type banCharacter struct {
	Character command.Character `help:"whose account to ban" rank:"below"`
	banTerms
}

func (g *GM) banCharacter(ctx context.Context, call command.Call, p banCharacter) (BanChanged, error) {
	owner, err := g.ownerOf(ctx, p.Character)
	if err != nil {
		return BanChanged{}, err
	}
	return g.ban(ctx, call, owner, p.banTerms)
}

type unbanCharacter struct {
	Character command.Character `help:"whose account to unban" rank:"below"`
	Reason    command.Rest      `help:"kept in the account's history" arg:"optional"`
}

func (g *GM) unbanCharacter(ctx context.Context, call command.Call, p unbanCharacter) (BanChanged, error) {
	owner, err := g.ownerOf(ctx, p.Character)
	if err != nil {
		return BanChanged{}, err
	}
	return g.unban(ctx, call, owner, p.Reason)
}

// anyone is the parameter of a command that only looks at a character.
type anyone struct {
	Character command.Character `help:"the character" arg:"target"`
}

func (g *GM) banInfoCharacter(ctx context.Context, call command.Call, p anyone) (BanHistory, error) {
	owner, err := g.ownerOf(ctx, p.Character)
	if err != nil {
		return BanHistory{}, err
	}
	return g.banHistory(ctx, call, owner)
}

type banListCharacter struct {
	Name string `help:"any part of a character's name" arg:"optional"`
	accountPage
}

func (g *GM) banListCharacter(ctx context.Context, call command.Call, p banListCharacter) (AccountBans, error) {
	banned, next, err := g.searchAccounts(ctx, account.Filter{Banned: true}, p.accountPage)
	var owners []account.Standing
	for i := 0; i < len(banned) && err == nil; i++ {
		var found []character.Summary
		if found, err = g.Characters.Search(ctx, character.Filter{Account: banned[i].ID, NameContains: p.Name}); len(found) > 0 {
			owners = append(owners, banned[i].Standing)
		}
	}
	if err != nil {
		return AccountBans{}, err
	}
	bans, err := g.bansOf(ctx, call, owners)
	return AccountBans{bans, next}, err
}

// origin is a whole address, or the first numbers of an IPv4 one. They match as whole numbers, so
// 203.0.11 is not the start of 203.0.113.9.
type origin struct{ whole, prefix string }

func (o *origin) UnmarshalText(text []byte) error {
	var one address
	if one.UnmarshalText(text) == nil {
		*o = origin{whole: one.String()}
		return nil
	}
	prefix := strings.TrimSuffix(string(text), ".") + "."
	for _, rest := range []string{"0", "0.0", "0.0.0"} {
		// Accounts that have never logged on have the address 0.0.0.0.
		if first, err := netip.ParseAddr(prefix + rest); err == nil && !first.IsUnspecified() {
			*o = origin{prefix: prefix}
			return nil
		}
	}
	return errors.New("it must be an address such as 203.0.113.9, or its first numbers, such as 203.0.113")
}

type banAllAt struct {
	IP     origin       `help:"the address, or its first numbers" arg:"subject"`
	Reason command.Rest `help:"kept with each ban" arg:"optional"`
}

func (p banAllAt) Check(call command.Call) error { return banTerms{Reason: p.Reason}.Check(call) }

// BannedAll is the result of `ban allip`.
type BannedAll struct {
	Banned []account.Name `json:"banned"`
	Spared []account.Name `json:"spared"`
}

// Text implements command.Result.
func (b BannedAll) Text() string {
	var text lines
	text.add("Banned for ever: %v", b.Banned)
	text.add("Spared, as staff or for a character above level 10: %v", b.Spared)
	return text.String()
}

func (g *GM) banAllAt(ctx context.Context, call command.Call, p banAllAt) (BannedAll, error) {
	const throwawayLevel = 10
	result := BannedAll{[]account.Name{}, []account.Name{}}
	found, err := g.Accounts.Search(ctx, account.Filter{IP: p.IP.whole, IPPrefix: p.IP.prefix})
	if err == nil && len(found) == 0 {
		err = command.Fail(command.NotFound, "No account last came from %q.", cmp.Or(p.IP.whole, p.IP.prefix))
	}
	for i := 0; i < len(found) && err == nil; i++ {
		var owned []character.Summary
		if owned, err = g.Characters.Search(ctx, character.Filter{Account: found[i].ID}); err != nil {
			break
		}
		if found[i].Rank > account.Player || slices.ContainsFunc(owned, func(c character.Summary) bool { return c.Level > throwawayLevel }) {
			result.Spared = append(result.Spared, found[i].Name)
			continue
		}
		_, err = g.ban(ctx, call, found[i].Standing, banTerms{command.Forever, cmp.Or(p.Reason, "came from a banned address")})
		result.Banned = append(result.Banned, found[i].Name)
	}
	return result, err
}
