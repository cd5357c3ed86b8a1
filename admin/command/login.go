package command

import (
	"context"
	"errors"
	"fmt"
	"net/netip"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/core/account"
)

// Login checks a password and any one-time code, and applies the door's gate. A refusal is audited
// and logged with its cause; the failure's own message does not tell a wrong name from a wrong password.
func (d *Dispatcher) Login(ctx context.Context, door Door, try account.Attempt) (Caller, *Failure) {
	standing, err := d.config.Accounts.Authenticate(ctx, try)
	if refused, ok := errors.AsType[*account.LoginError](err); ok {
		d.Refuse(door, try.Name, try.From, audit.AuthFailed, refused.Cause)
		return Caller{}, &Failure{Kind: Unauthenticated, Message: "Wrong account name, password or code.", NeedsCode: refused.NeedsCode}
	}
	var failure *Failure
	if err != nil {
		failure = classify(err)
	} else {
		_, failure = d.gate(door, standing)
	}
	if failure == nil {
		return Caller{ID: standing.ID, Name: standing.Name, Stamp: Rights{dispatcher: d, stamp: standing.Stamp}.Stamp()}, nil
	}
	d.Refuse(door, try.Name, try.From, failure.outcome(), failure.Message)
	if err != nil && failure.Kind != Throttled { // a stranger has no business with the database's errors
		return Caller{}, Fail(Unavailable, "Logins can't be checked just now; the server's log says why.")
	}
	return Caller{}, failure
}

// Refuse audits and logs a caller whom a door turned away itself, as for a forged token or an address
// that may not connect. name may be empty, and cause must hold no secret.
func (d *Dispatcher) Refuse(door Door, name account.Name, from netip.Addr, outcome audit.Outcome, cause string) {
	shown := string(account.Name(fmt.Sprintf("%.*s", 2*account.MaxName, string(name))).Upper())
	entry := audit.Entry{Door: door, Account: shown, Address: addressText(from), Result: audit.Result{Outcome: outcome, Message: cause}}
	record := d.config.Audit.RecordLogin
	if outcome == audit.Denied && name != "" { // no stranger, so each of its calls counts
		record = d.config.Audit.Record
	}
	what := "login"
	if outcome == audit.Failed {
		what = "request"
	}
	if record(entry) != 0 { // the trail logs the sum of a flood
		d.config.Log.WithFields(logrus.Fields{"interface": door, "account": shown, "address": entry.Address}).Warnf("%s refused: %s", what, cause)
	}
	if d.config.Observe != nil {
		d.config.Observe(door, outcome)
	}
}

func addressText(address netip.Addr) string {
	if !address.IsValid() {
		return ""
	}
	return address.Unmap().String()
}
