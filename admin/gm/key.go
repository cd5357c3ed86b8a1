package gm

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/admin/token"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/conf"
)

func (g *GM) keyCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "key create", Level: account.Administrator, Effect: command.ChangesAccounts, NoKeys: true, SecretResult: true,
		Summary: "Makes an API key for a bot or a site, and shows its token once.", Example: `key create discord "server info" events expires=90d`}, g.keyCreate)
	command.Add(r, command.Spec{Path: "key list", Level: account.Administrator, Effect: command.Reads, NoKeys: true,
		Summary: "Lists this realm's API keys, with their last use.", Example: "key list"}, g.keyList)
	command.AddRehearsed(r, command.Spec{Path: "key revoke", Level: account.Administrator, Effect: command.ChangesAccounts, NoKeys: true,
		Summary: "Ends an API key at once.", Example: "key revoke 3kq7zj2mfw5xh6ad"}, g.keyRevoke, g.rehearseKeyRevoke)
	command.Add(r, command.Spec{Path: "key rotate", Level: account.Administrator, Effect: command.ChangesServer, NoKeys: true,
		Summary: "Replaces the key that signs tokens. Every REST login ends; API keys go on working.", Example: "key rotate"}, g.keyRotate)
}

type keyCreate struct {
	Name      string          `help:"what it is for, in up to 64 characters" arg:"subject,exact"`
	Scopes    []string        `help:"each a command's path or its first words, events, audit or staff" arg:"exact"`
	Expires   command.Term    `help:"how long it works, such as 90d; for ever if left out" arg:"named"`
	Addresses conf.Networks   `help:"the only addresses and ranges that it works from, with commas between them" arg:"named"`
	Owner     command.Account `help:"the account that it acts as; yours if left out" arg:"named" rank:"self"`
}

func (p keyCreate) Check(call command.Call) error {
	switch {
	case strings.TrimSpace(p.Name) == "", utf8.RuneCountInString(p.Name) > token.MaxKeyName, strings.ContainsFunc(p.Name, unicode.IsControl):
		return command.Fail(command.BadArgument, "A key's name is one line of 1 to %d characters.", token.MaxKeyName)
	case p.Owner.ID == 0 && call.Caller.ID == 0:
		return command.Fail(command.BadArgument, "The console has no account for the key to act as; add owner=ACCOUNT.")
	}
	return call.Registry().CheckScopes(p.Scopes)
}

// KeyCreated is the result of `key create`.
type KeyCreated struct {
	token.Key
	Token string `json:"token"`
}

// Text implements command.Result.
func (k KeyCreated) Text() string {
	return "Made key " + keyLine(k.Key) + "\nIts token is shown only this once:\n" + k.Token
}

// Changes implements command.Changer.
func (k KeyCreated) Changes() []command.Change {
	return []command.Change{{What: "key " + k.ID, Before: "none", After: "acts as " + string(k.Owner)}}
}

func keyLine(k token.Key) string {
	line := k.ID + " (" + k.Name + ") of " + string(k.Owner) + ", for " + strings.Join(k.Scopes, ", ")
	if len(k.Addresses) > 0 {
		line += ", from " + strings.Join(k.Addresses, ", ")
	}
	if !k.Expires.IsZero() {
		line += ", " + until(k.Expires)
	}
	return line + "."
}

func (g *GM) keyCreate(ctx context.Context, call command.Call, p keyCreate) (KeyCreated, error) {
	draft := token.KeyDraft{Name: p.Name, Owner: p.Owner.Ref, Addresses: p.Addresses}
	for _, scope := range p.Scopes {
		if !slices.Contains(draft.Scopes, scope) {
			draft.Scopes = append(draft.Scopes, scope)
		}
	}
	if draft.Owner.ID == 0 {
		draft.Owner = account.Ref{ID: call.Caller.ID, Name: call.Caller.Name}
	}
	if p.Expires != command.Forever {
		draft.Life = time.Duration(p.Expires)
	}
	key, text, err := g.Tokens.CreateKey(ctx, draft)
	return KeyCreated{key, text}, err
}

// KeyList is the result of `key list`.
type KeyList struct {
	Keys []token.Key `json:"keys"`
}

// Text implements command.Result.
func (l KeyList) Text() string {
	var text lines
	text.add("API keys: %d", len(l.Keys))
	for _, k := range l.Keys {
		use := "Never used."
		if !k.LastUsed.IsZero() {
			use = "Last used " + stamp(k.LastUsed) + " from " + k.LastAddress + "."
		}
		text.add("%s", strings.TrimSpace(keyLine(k)+" "+use+" "+k.Problem))
	}
	return text.String()
}

func (g *GM) keyList(ctx context.Context, _ command.Call, _ command.None) (KeyList, error) {
	keys, err := g.Tokens.Keys(ctx)
	return KeyList{keys}, err
}

type keyRevoke struct {
	ID string `help:"the key's id, which key list shows" arg:"subject,exact"`
}

// KeyRevoked is the result of `key revoke`.
type KeyRevoked struct{ token.Key }

// Text implements command.Result.
func (k KeyRevoked) Text() string { return "Revoked key " + keyLine(k.Key) }

func (g *GM) keyRevoke(ctx context.Context, _ command.Call, p keyRevoke) (KeyRevoked, error) {
	key, err := g.Tokens.RevokeKey(ctx, p.ID)
	return KeyRevoked{key}, err
}

func (g *GM) rehearseKeyRevoke(ctx context.Context, _ command.Call, p keyRevoke) error {
	return g.Tokens.CheckKeyExists(ctx, p.ID)
}

func (g *GM) keyRotate(context.Context, command.Call, command.None) (command.Message, error) {
	return command.Say("The signing key is replaced. Every REST login has ended; API keys go on working."), g.Tokens.Rotate()
}
