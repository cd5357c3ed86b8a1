package gm

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/store"
)

func (g *GM) lookupPlayerCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "lookup player name", Level: account.Moderator, Effect: command.Reads,
		Summary: "Finds characters by a part of their names.", Example: "lookup player name bo"}, g.lookupPlayerName)
	command.Add(r, command.Spec{Path: "lookup player account", Level: account.GameMaster, Effect: command.Reads,
		Summary: "Lists the characters of the accounts whose names start so.", Example: "lookup player account bo"}, g.lookupPlayerAccount)
	command.Add(r, command.Spec{Path: "lookup player email", Level: account.BasicAdmin, Effect: command.Reads,
		Summary: "Lists the characters of the accounts whose e-mail addresses start so.", Example: "lookup player email bob@"}, g.lookupPlayerEmail)
	command.Add(r, command.Spec{Path: "lookup player ip", Level: account.BasicAdmin, Effect: command.Reads,
		Summary: "Lists the characters of the accounts whose last addresses start so.", Example: "lookup player ip 203.0.113."}, g.lookupPlayerIP)
	command.Add(r, command.Spec{Path: "lookup player character", Level: account.TicketMaster, Effect: command.Reads,
		Summary: "Lists the characters of all accounts that last came from the same address as a character's.", Example: "lookup player character Bob"}, g.lookupPlayerCharacter)
	command.Add(r, command.Spec{Path: "lookup account iponline", Level: account.BasicAdmin, Effect: command.Reads,
		Summary: "Finds the connected accounts whose addresses start so.", Example: "lookup account iponline 203.0.113."}, g.lookupAccountOnline)
	command.Add(r, command.Spec{Path: "lookup guild", Level: account.Moderator, Effect: command.Reads,
		Summary: "Shows a guild.", Example: `lookup guild "Night Watch"`}, g.lookupGuild)
	command.Add(r, command.Spec{Path: "account characters", Level: account.GameMaster, Effect: command.Reads,
		Summary: "Lists an account's characters.", Example: "account characters bob"}, g.accountCharacters)
}

// CharacterInfo is a character in a list, as of its last save.
type CharacterInfo struct {
	command.Character
	Race     string    `json:"race"`
	Class    string    `json:"class"`
	Level    uint8     `json:"level"`
	Online   bool      `json:"online"`
	LastSeen time.Time `json:"last_seen"`
	Deleted  time.Time `json:"deleted,omitzero"`
}

// CharacterList is the result of a search for characters.
type CharacterList struct {
	Characters []CharacterInfo `json:"characters"`
	Next       uint32          `json:"next,omitzero"` // the `after` of the next page
}

// Text implements command.Result.
func (l CharacterList) Text() string {
	var text lines
	if len(l.Characters) == 0 {
		text.add("No character matches.")
	}
	for _, c := range l.Characters {
		state := offlineNote(c.Online)
		if !c.Deleted.IsZero() {
			state = ", deleted " + stamp(c.Deleted)
		}
		text.add("%d - %s: level %d %s %s of account %d%s", c.GUID, c.Name, c.Level, c.Race, c.Class, c.Account, state)
	}
	if l.Next != 0 {
		text.add("There are more: add after=%d.", l.Next)
	}
	return text.String()
}

func (g *GM) listOf(found []character.Summary) CharacterList {
	list := CharacterList{Characters: []CharacterInfo{}}
	for _, c := range found {
		info := CharacterInfo{
			Character: characterOf(c.Identity), Race: c.Race.String(), Class: c.Class.String(), Level: c.Level,
			Online: g.Characters.Playing(c.ID) != nil, LastSeen: time.Unix(c.LastSeen, 0).UTC(),
		}
		if c.Deleted != 0 {
			info.Deleted = time.Unix(c.Deleted, 0).UTC()
		}
		list.Characters = append(list.Characters, info)
	}
	return list
}

// characterPage is the parameters that page through characters.
type characterPage struct {
	Limit int    `help:"most to list" default:"100" range:"1,1000"`
	After uint32 `help:"where the page before ended" arg:"named"`
}

func (g *GM) listCharacters(ctx context.Context, f character.Filter, page characterPage) (CharacterList, error) {
	f.After, f.Limit = page.After, page.Limit+1
	found, err := g.Characters.Search(ctx, f)
	list := g.listOf(found[:min(len(found), page.Limit)])
	if len(found) > page.Limit {
		list.Next = found[page.Limit-1].ID
	}
	return list, err
}

type lookupPlayerName struct {
	Name string `help:"any part of the name; \"\" finds all" arg:"optional"`
	characterPage
}

func (g *GM) lookupPlayerName(ctx context.Context, _ command.Call, p lookupPlayerName) (CharacterList, error) {
	return g.listCharacters(ctx, character.Filter{NameContains: p.Name}, p.characterPage)
}

type accountCharacters struct {
	Account command.Account `help:"whose characters" arg:"target"`
}

func (g *GM) accountCharacters(ctx context.Context, _ command.Call, p accountCharacters) (CharacterList, error) {
	found, err := g.Characters.Search(ctx, character.Filter{Account: p.Account.ID})
	return g.listOf(found), err
}

// charactersOfAccounts lists the characters that match wanted, of one page of the accounts that the caller may find.
func (g *GM) charactersOfAccounts(ctx context.Context, call command.Call, f account.Filter, page accountPage, wanted character.Filter) (CharacterList, error) {
	owners, err := g.listAccounts(ctx, call, f, page)
	var all []character.Summary
	for i := 0; i < len(owners.Accounts) && err == nil; i++ {
		var found []character.Summary
		wanted.Account = owners.Accounts[i].ID
		found, err = g.Characters.Search(ctx, wanted)
		all = append(all, found...)
	}
	list := g.listOf(all)
	list.Next = uint32(owners.Next)
	return list, err
}

type lookupPlayerAccount struct {
	Name account.Name `help:"how the account's name starts"`
	accountPage
}

func (g *GM) lookupPlayerAccount(ctx context.Context, call command.Call, p lookupPlayerAccount) (CharacterList, error) {
	return g.charactersOfAccounts(ctx, call, account.Filter{NamePrefix: string(p.Name)}, p.accountPage, character.Filter{})
}

func (g *GM) lookupPlayerEmail(ctx context.Context, call command.Call, p lookupAccountEmail) (CharacterList, error) {
	return g.charactersOfAccounts(ctx, call, account.Filter{EmailPrefix: p.Email}, p.accountPage, character.Filter{})
}

func (g *GM) lookupPlayerIP(ctx context.Context, call command.Call, p lookupAccountIP) (CharacterList, error) {
	return g.charactersOfAccounts(ctx, call, account.Filter{IPPrefix: p.IP}, p.accountPage, character.Filter{})
}

func (g *GM) lookupAccountOnline(ctx context.Context, call command.Call, p lookupAccountIP) (AccountList, error) {
	return g.listAccounts(ctx, call, account.Filter{IPPrefix: p.IP, Online: true}, p.accountPage)
}

type lookupPlayerCharacter struct {
	Character command.Character `help:"the character" rank:"self"`
	accountPage
}

func (g *GM) lookupPlayerCharacter(ctx context.Context, call command.Call, p lookupPlayerCharacter) (CharacterList, error) {
	owner, err := g.Accounts.Get(ctx, p.Character.Account)
	if err != nil {
		return CharacterList{}, err
	}
	// The prefix makes this a search by address, from which the caller's seniors are left out.
	f := account.Filter{IP: owner.LastIP, IPPrefix: owner.LastIP}
	if owner.LastLogin.IsZero() {
		f = account.Filter{ID: owner.ID}
	}
	return g.charactersOfAccounts(ctx, call, f, p.accountPage, character.Filter{})
}

type lookupGuild struct {
	Name command.Rest `help:"the guild's whole name"`
}

// GuildInfo is the result of `lookup guild`.
type GuildInfo struct {
	ID       uint32 `json:"id" db:"guild_id"`
	Name     string `json:"name" db:"name"`
	Leader   string `json:"leader" db:"leader"`
	Members  int    `json:"members" db:"members"`
	Accounts int    `json:"accounts" db:"accounts"`
	Motd     string `json:"motd" db:"motd"`
	Info     string `json:"info" db:"info"`
}

// Text implements command.Result.
func (i GuildInfo) Text() string {
	var text lines
	text.add("Guild %s (id %d), led by %s, has %d members on %d accounts.", i.Name, i.ID, i.Leader, i.Members, i.Accounts)
	text.add("Message of the day: %s", i.Motd)
	text.add("Information: %s", i.Info)
	return text.String()
}

func (g *GM) lookupGuild(ctx context.Context, _ command.Call, p lookupGuild) (GuildInfo, error) {
	const members = ` FROM guild_member m JOIN characters c ON c.guid = m.guid WHERE m.guild_id = g.guild_id)`
	info, err := store.Get[GuildInfo](ctx, g.CharacterDB, `SELECT g.guild_id, g.name, g.motd, g.info,
		(SELECT name FROM characters WHERE guid = g.leader_guid) AS leader,
		(SELECT COUNT(*)`+members+` AS members, (SELECT COUNT(DISTINCT c.account)`+members+` AS accounts
		FROM guild g WHERE g.name = ?`, string(p.Name))
	if errors.Is(err, sql.ErrNoRows) {
		return info, command.Fail(command.NotFound, "No guild is named %q.", p.Name)
	}
	return info, err
}
