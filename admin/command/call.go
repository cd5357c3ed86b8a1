package command

import (
	"context"
	"errors"
	"fmt"
	"net/netip"

	"github.com/castellan-server/castellan/core/account"
)

// Call is what a command knows of its invocation.
type Call struct {
	Rights
	Actor   account.Actor // the caller as ban lists and the like name it, with whom it acts for
	Address netip.Addr    // zero at the console
	// Target is from `on`, or else in chat the selection or else the caller's own character. It is
	// none, or of a kind that the command takes.
	Target Target
	Self   Character // in chat, the caller's own character
	// AuditID is the id of a changing command's entry. A reading one's is made after it has run.
	AuditID int64

	findTarget func(context.Context, Target) (Target, error)
}

// Outranks is the rank rule, which a command applies before it does anything to an account or its
// characters: the account must be of a lower level than the caller acts at, unless that is the
// console's. A key without the staff scope touches only accounts of level 0.
func (c Call) Outranks(ctx context.Context, id account.ID) error { return c.touch(ctx, id, rankBelow) }

// OutranksOrIs is Outranks for what one may also do to oneself.
func (c Call) OutranksOrIs(ctx context.Context, id account.ID) error {
	return c.touch(ctx, id, rankSelf)
}

// MayGrant refuses a level that the caller may not give to an account.
func (c Call) MayGrant(level account.Level) error {
	switch {
	case level > account.Player && !c.HasScope(ScopeStaff):
		return Fail(Denied, "This key may grant no level, since it lacks the scope `%s`.", ScopeStaff)
	case level >= c.Level:
		return &Failure{Kind: Denied, Held: c.Level, Needed: level + 1,
			Message: fmt.Sprintf("You have level %s, and may grant only lower ones.", c.Level)}
	}
	return nil
}

// touch is checkRank for an account that is not read yet.
func (c Call) touch(ctx context.Context, id account.ID, rule string) error {
	if c.HasScope(ScopeStaff) && (rule == "" || c.Level == account.Console || rule == rankSelf && id == c.Caller.ID) {
		return nil
	}
	owner, err := c.dispatcher.config.Accounts.Get(ctx, id)
	if errors.Is(err, account.ErrNotFound) { // a character may outlive its account
		owner = account.Account{}
	} else if err != nil {
		return err
	}
	return c.checkRank(owner, rule)
}

// checkRank applies the staff rule, and the rank rule too unless rule is empty.
func (c Call) checkRank(owner account.Account, rule string) error {
	switch {
	case owner.Rank > account.Player && !c.HasScope(ScopeStaff):
		return Fail(Denied, "This key may touch only accounts of level 0, since it lacks the scope `%s`.", ScopeStaff)
	case rule == "", c.Level == account.Console, rule == rankSelf && owner.ID == c.Caller.ID, owner.Rank < c.Level:
		return nil
	}
	return &Failure{Kind: Denied, Held: c.Level, Needed: min(owner.Rank+1, account.Console),
		Message: fmt.Sprintf("That account has level %s. You have level %s, and may do this only to lower ones.", owner.Rank, c.Level)}
}

// FindTarget reads a target that a parameter names, under the rules of `on`.
func (c Call) FindTarget(ctx context.Context, text string) (Target, error) {
	target, failure := parseTarget(text)
	if failure != nil {
		return target, Fail(BadArgument, "%s", failure.Message)
	}
	return c.findTarget(ctx, target)
}

// Registry returns the commands of the dispatcher that is running the call.
func (c Call) Registry() *Registry { return c.dispatcher.config.Registry }
