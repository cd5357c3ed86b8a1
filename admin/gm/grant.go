package gm

import (
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/rules/ledger"
)

// recordGrant tells the ledger what the command with a path has given a character, once that is
// stored. Negative amounts were taken away.
func (g *GM) recordGrant(call command.Call, path string, to command.Character, money int64, items ...ledger.Stack) {
	g.Ledger.Granted(ledger.Grant{
		Command: path, Account: call.Caller.ID, By: string(call.Caller.Name), ByCharacter: call.Self.GUID,
		To: to.GUID, ToName: to.Name, Money: money, Items: items,
	})
}
