package command

import (
	"cmp"
	"context"
	"runtime/debug"
	"strings"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/event"
)

// changeTimeout bounds a changing command, which its caller's leaving does not stop half done.
const changeTimeout = 5 * time.Minute

// dispatch is one request on its way.
type dispatch struct {
	*Dispatcher
	invocation
	request Request
	call    Call
	started time.Time
	entry   audit.Entry
	pending *audit.Pending // once the entry of a changing command is durable
	attempt *attempt       // if the request has an idempotency key
	ran     bool
}

// Dispatch parses, authorises, audits and runs one request. Whatever becomes of it, it is one entry in
// the audit. For a changing command, that entry and its outcome are durable when Dispatch returns.
func (d *Dispatcher) Dispatch(ctx context.Context, request Request) Reply {
	x := &dispatch{Dispatcher: d, request: request, started: d.config.Clock.Now()}
	x.entry = audit.Entry{Door: request.Door, Account: string(request.Caller.Name), Address: addressText(request.Address),
		OnBehalfOf: request.OnBehalfOf, KeyID: request.Caller.KeyID}
	reply, err := x.steps(ctx)
	if err != nil {
		reply.Failure = classify(err)
		reply.Text = reply.Failure.Message
	}
	reply.Command = x.entry.Command
	if x.pending != nil {
		ctx = context.WithoutCancel(ctx)
	}
	x.record(ctx, &reply)
	if x.attempt != nil {
		x.attempt.end(ctx, reply)
	}
	return reply
}

// steps is the path that every request takes.
func (x *dispatch) steps(ctx context.Context) (reply Reply, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			x.config.Log.WithField("command", x.entry.Command).Errorf("panic: %v\n%s", cause, debug.Stack())
			reply, err = Reply{}, Fail(Failed, "The command met a fault in the server, and may be half done. The server's log has the details.")
		}
	}()
	x.parse()
	if failure := x.authorise(ctx); failure != nil {
		return Reply{}, failure
	}
	if x.request.IdempotencyKey != "" && x.command.Changes() && !x.request.DryRun {
		var first *Reply
		if x.attempt, first, err = x.retries.begin(ctx, &x.request, x.command); err != nil {
			return Reply{}, err
		}
		if first != nil {
			return *first, nil
		}
	}
	if err := x.resolve(ctx); err != nil {
		return Reply{}, err
	}
	var result Result = DryRun{true, x.command.Path, x.entry.Target}
	if !x.request.DryRun {
		result, err = x.run(ctx)
	} else if x.command.rehearse != nil {
		err = x.command.rehearse(ctx, x.call, x.params)
	}
	if err != nil {
		return Reply{}, err
	}
	reply = Reply{Text: result.Text(), Data: result}
	x.describe(reply.Text, result)
	return reply, nil
}

func (x *dispatch) parse() {
	if r := &x.request; r.Path != "" {
		x.invocation = x.config.Registry.parseArgs(r.Path, r.Args, r.Target)
	} else {
		x.invocation = x.config.Registry.parseLine(r.Line)
	}
	x.entry.Line, x.entry.Target = x.masked, cmp.Or(x.target.String(), x.subject)
	if x.command != nil {
		x.entry.Command = x.command.Path
	}
}

// authorise reports what is wrong in the order in which the caller may learn of it.
func (x *dispatch) authorise(ctx context.Context) *Failure {
	request := &x.request
	rights, failure := x.Admit(ctx, request.Door, request.Caller)
	x.entry.Account = string(rights.Caller.Name)
	x.call = Call{Rights: rights, Actor: account.Actor{ID: rights.Caller.ID, Name: x.entry.Account}, Address: request.Address, Self: request.Self, findTarget: x.findTarget}
	if request.OnBehalfOf != "" {
		x.call.Actor.Name += " for " + strings.ToValidUTF8(request.OnBehalfOf, "")
	}
	switch {
	case failure != nil:
		return failure
	case x.reached != nil:
		return x.unknown(rights.May)
	case x.command == nil:
		return x.failure
	case x.target.Kind != 0 && rights.Level < onLevel:
		return firstFailure(rights.authorise(x.command), rights.tooLow("naming a target with `on`", onLevel))
	}
	return firstFailure(rights.authorise(x.command), x.failure)
}

func (x *dispatch) run(ctx context.Context) (result Result, err error) {
	if x.command.Changes() {
		if x.pending, err = x.config.Audit.Begin(ctx, x.entry); err != nil {
			return nil, Fail(Unavailable, "Nothing was changed, because the command could not be audited: %v", err)
		}
		x.call.AuditID = x.pending.ID()
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), changeTimeout)
		defer cancel()
	}
	if x.attempt != nil {
		if ctx, err = x.attempt.arm(ctx, x.call.AuditID); err != nil {
			return nil, err
		}
	}
	x.ran = true
	return x.command.run(ctx, x.call, x.params)
}

// describe puts what a successful command said and did into its entry.
func (x *dispatch) describe(text string, result Result) {
	switch {
	case x.command.SecretResult && x.ran:
		text = ""
	case !x.command.Changes():
		text, _, _ = strings.Cut(text, "\n")
	}
	if changer, ok := result.(Changer); ok {
		changes := changer.Changes()
		x.entry.Changes = audit.EncodeChanges(changes)
		for _, change := range changes {
			text += "\n" + change.String()
		}
	}
	x.entry.Message = text
}

// record completes the entry, and tells the log, the metrics and the bus.
func (x *dispatch) record(ctx context.Context, reply *Reply) {
	e := &x.entry
	e.Outcome, e.DurationUS = reply.Failure.outcome(), x.config.Clock.Now().Sub(x.started).Microseconds()
	switch {
	case reply.Repeated:
		e.Message = repeatMessage(reply.AuditID)
	case reply.Failure != nil:
		e.Message = reply.Text
	}
	if x.pending == nil {
		e.ID = x.config.Audit.Record(*e)
	} else {
		e.ID = x.pending.ID()
		if err := x.pending.Finish(ctx, e.Result); err != nil {
			x.config.Log.WithError(err).Errorf("the outcome of audit entry %d, %s, is not stored yet", e.ID, e.Outcome)
		}
	}
	if !reply.Repeated {
		reply.AuditID = e.ID
	}
	x.log(reply.Failure)
	if x.config.Observe != nil {
		x.config.Observe(e.Door, e.Outcome)
	}
	if x.ran {
		event.Emit(x.config.Bus, Ran{e.ID, e.Door, e.Account, e.OnBehalfOf, e.Command, e.Line, e.Target, e.Outcome, x.command.Changes()})
	}
}

// log writes what an operator may have to act on. The rest is in the audit alone.
func (x *dispatch) log(failure *Failure) {
	if failure == nil {
		return
	}
	switch e := &x.entry; failure.Kind {
	case Denied, Unauthenticated, Unavailable, Failed:
		x.config.Log.WithFields(logrus.Fields{"interface": e.Door, "account": e.Account, "address": e.Address, "command": e.Command, "audit_id": e.ID}).
			Warnf("command %s: %s", e.Outcome, e.Message)
	}
}
