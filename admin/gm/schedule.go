package gm

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/admin/schedule"
	"github.com/castellan-server/castellan/core/account"
)

func (g *GM) scheduleCommands(r *command.Registry) {
	const level = account.Administrator
	command.Add(r, command.Spec{Path: "schedule", Level: level, Effect: command.ChangesAccounts,
		Summary: "Runs a command later, once or on a cron line, as you and with the rights that you have then.", Example: `schedule "0 4 * * 3" server restart 600`}, g.schedule)
	command.Add(r, command.Spec{Path: "schedule list", Level: level, Effect: command.Reads,
		Summary: "Lists the commands that are scheduled, the next one first.", Example: "schedule list"}, g.scheduleList)
	command.Add(r, command.Spec{Path: "schedule cancel", Level: level, Effect: command.ChangesAccounts,
		Summary: "Removes a scheduled command.", Example: "schedule cancel 1"}, g.scheduleCancel)
}

// Scheduled is the result of the schedule commands.
type Scheduled struct {
	Jobs    []schedule.Job `json:"jobs"`
	heading string
}

// Text implements command.Result.
func (s Scheduled) Text() string {
	text := lines{s.heading}
	for _, job := range s.Jobs {
		var again string
		if job.Cron != "" {
			again = fmt.Sprintf(", and then on %q", job.Cron)
		}
		text.add("%d - %s%s, as %s: %s", job.ID, stamp(time.Unix(job.Due, 0)), again, job.Author, job.Line)
	}
	return text.String()
}

type scheduleCommand struct {
	When    schedule.When `help:"a delay such as 10m, a time in UTC such as 04:00 or 2027-01-31T04:00, or a cron line in quotes"`
	Command command.Line  `help:"the command, which names its target with on"`
}

func (g *GM) schedule(ctx context.Context, call command.Call, p scheduleCommand) (Scheduled, error) {
	job, err := g.Schedule.Add(ctx, call.Rights, p.When, string(p.Command))
	return Scheduled{[]schedule.Job{job}, "Scheduled:"}, err
}

func (g *GM) scheduleList(ctx context.Context, _ command.Call, p listLimit) (Scheduled, error) {
	jobs, err := g.Schedule.Jobs(ctx)
	shown := append([]schedule.Job{}, jobs[:min(len(jobs), p.Limit)]...)
	return Scheduled{shown, "Scheduled commands: " + shownOf(len(shown), len(jobs)) + "."}, err
}

type scheduleCancel struct {
	ID int64 `help:"its number in schedule list"`
}

func (g *GM) scheduleCancel(ctx context.Context, call command.Call, p scheduleCancel) (Scheduled, error) {
	jobs, err := g.Schedule.Jobs(ctx)
	if jobs = slices.DeleteFunc(jobs, func(job schedule.Job) bool { return job.ID != p.ID }); err != nil {
		return Scheduled{}, err
	} else if len(jobs) == 0 {
		return Scheduled{}, command.Fail(command.NotFound, "No scheduled command has the number %d; `schedule list` shows them.", p.ID)
	}
	if call.Caller.IsKey() && jobs[0].KeyID != call.Caller.KeyID && !call.HasScope(command.ScopeStaff) {
		return Scheduled{}, command.Fail(command.Denied, "This key may cancel only what it has scheduled, since it lacks the scope `%s`.", command.ScopeStaff)
	}
	_, err = g.Schedule.Remove(ctx, p.ID)
	return Scheduled{jobs, "Cancelled:"}, err
}
