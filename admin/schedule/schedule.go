// Package schedule keeps commands that are to run later, and runs each through the dispatcher as its
// author: at the same door, with the rights that the author has by then. Any goroutine may use a Schedule.
package schedule

import (
	"context"
	"fmt"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/store"
)

const (
	// MaxJobs is how many a realm may have.
	MaxJobs = 1000
	// Grace is how late a job may be, as after a restart, and still run.
	Grace = 5 * time.Minute
	// retryPause is the wait for a database that is away.
	retryPause = 5 * time.Second
)

// Keys finds API keys.
type Keys interface {
	KeyCaller(ctx context.Context, id string) (command.Caller, *command.Failure)
}

// Config is what a Schedule needs.
type Config struct {
	DB         *store.DB // the realmd database
	RealmID    uint32
	Dispatcher *command.Dispatcher
	Keys       Keys
	Clock      clock.Clock
	Log        logrus.FieldLogger
}

// Job is a row of admin_schedule.
type Job struct {
	ID       int64        `db:"id" json:"id"`
	Line     string       `db:"line" json:"command"`
	Cron     string       `db:"cron" json:"cron,omitzero"` // empty for one that runs once
	Due      int64        `db:"due" json:"due_unix"`
	Door     command.Door `db:"door" json:"interface"`
	AuthorID account.ID   `db:"account_id" json:"-"` // zero for the console
	Author   account.Name `db:"account" json:"account"`
	KeyID    string       `db:"key_id" json:"key_id,omitzero"`
}

// Schedule is a realm's jobs.
type Schedule struct {
	config Config

	running sync.Mutex // held while jobs run, and guards stopped
	stopped bool

	mu    sync.Mutex // guards the rest
	timer clock.Timer
	wakes time.Time // zero while there is no timer
}

// New returns a schedule that runs nothing until Start.
func New(config Config) *Schedule { return &Schedule{config: config} }

// Start looks for stored jobs in a moment, when the server is serving.
func (s *Schedule) Start() { s.wakeBy(s.config.Clock.Now().Add(time.Second)) }

// Close waits for a job that is running, and runs no more.
func (s *Schedule) Close() {
	s.running.Lock()
	defer s.running.Unlock()
	s.stopped = true
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.timer != nil {
		s.timer.Stop()
	}
}

// wakeBy has the schedule look for jobs at a time, unless it will before that.
func (s *Schedule) wakeBy(at time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.wakes.IsZero() && !s.wakes.After(at) {
		return
	}
	if s.timer != nil {
		s.timer.Stop()
	}
	s.wakes, s.timer = at, s.config.Clock.AfterFunc(at.Sub(s.config.Clock.Now()), s.wake)
}

// Add stores a job, if a dry run shows that its author could run it now.
func (s *Schedule) Add(ctx context.Context, author command.Rights, when When, line string) (Job, error) {
	caller, next := author.Caller, when.next(s.config.Clock.Now())
	job := Job{Line: line, Due: next.Add(time.Second - 1).Unix(), Door: author.Door, AuthorID: caller.ID, Author: caller.Name, KeyID: caller.KeyID}
	if when.cron != nil {
		job.Cron = when.text
	}
	switch c := s.config.Dispatcher.Registry().Find(line); {
	case next.IsZero():
		return job, command.Fail(command.BadArgument, "%s is in the past, or never comes. It is now %s UTC.", when, s.config.Clock.Now().UTC().Format(time.DateTime))
	case c != nil && (c.HasSecrets() || c.SecretResult):
		return job, command.Fail(command.BadArgument, "`%s` can't be scheduled, since it takes or shows a secret.", c.Path)
	case c != nil && c.Path == "schedule":
		return job, command.Fail(command.BadArgument, "`schedule` can't be scheduled; use a cron line to repeat a command.")
	}
	if trial := s.config.Dispatcher.Dispatch(ctx, command.Request{Door: job.Door, Caller: caller, Line: line, DryRun: true}); trial.Failure != nil {
		return job, command.Fail(trial.Failure.Kind, "Nothing was scheduled. %s", trial.Text)
	}
	err := s.config.DB.Write(ctx, func(tx *store.Tx) error {
		if count, err := store.Get[int](ctx, tx, "SELECT COUNT(*) FROM admin_schedule WHERE realm_id = ?", s.config.RealmID); err != nil {
			return err
		} else if count >= MaxJobs {
			return command.Fail(command.Conflict, "A realm may have %d scheduled commands. Remove one with: schedule cancel ID", MaxJobs)
		}
		result, err := tx.Exec(ctx, "INSERT INTO admin_schedule (realm_id, line, cron, due, door, account_id, account, key_id) VALUES ("+store.Placeholders(8)+")",
			s.config.RealmID, job.Line, job.Cron, job.Due, job.Door, job.AuthorID, job.Author, job.KeyID)
		if err == nil {
			job.ID, err = result.LastInsertId()
		}
		return err
	})
	if err == nil {
		s.wakeBy(time.Unix(job.Due, 0))
	}
	return job, err
}

// Jobs lists the realm's jobs, the next one first.
func (s *Schedule) Jobs(ctx context.Context) ([]Job, error) {
	return store.Select[Job](ctx, s.config.DB, "SELECT id, line, cron, due, door, account_id, account, key_id FROM admin_schedule WHERE realm_id = ? ORDER BY due, id", s.config.RealmID)
}

// Remove deletes a job, and reports whether it was there.
func (s *Schedule) Remove(ctx context.Context, id int64) (bool, error) {
	return s.changeOne(ctx, "DELETE FROM admin_schedule WHERE realm_id = ? AND id = ?", s.config.RealmID, id)
}

func (s *Schedule) changeOne(ctx context.Context, query string, args ...any) (bool, error) {
	result, err := s.config.DB.Exec(ctx, query, args...)
	if err != nil {
		return false, err
	}
	count, err := result.RowsAffected()
	return count > 0, err
}

// wake runs the jobs that are due, one at a time.
func (s *Schedule) wake() {
	s.running.Lock()
	defer s.running.Unlock()
	s.mu.Lock()
	s.wakes = time.Time{}
	s.mu.Unlock()
	for ctx := context.Background(); !s.stopped; {
		jobs, err := s.Jobs(ctx)
		switch now := s.config.Clock.Now(); {
		case err != nil:
		case len(jobs) == 0:
			return
		case jobs[0].Due > now.Unix():
			s.wakeBy(time.Unix(jobs[0].Due, 0))
			return
		default:
			err = s.run(ctx, jobs[0], now)
		}
		if err != nil {
			s.config.Log.WithError(err).Warn("scheduled commands must wait")
			s.wakeBy(s.config.Clock.Now().Add(retryPause))
			return
		}
	}
}

// run moves a job on before it runs it, so that a crash can cost a run but never repeat one.
func (s *Schedule) run(ctx context.Context, job Job, now time.Time) (err error) {
	caller, ended := s.author(ctx, job)
	if ended != nil && ended.Kind == command.Unavailable {
		return ended
	}
	var again When
	var claimed bool
	if ended == nil && job.Cron != "" && again.UnmarshalText([]byte(job.Cron)) == nil && again.cron != nil && !again.next(now).IsZero() {
		claimed, err = s.changeOne(ctx, "UPDATE admin_schedule SET due = ? WHERE id = ?", again.next(now).Unix(), job.ID)
	} else {
		claimed, err = s.Remove(ctx, job.ID)
	}
	switch late := now.Sub(time.Unix(job.Due, 0)); {
	case !claimed:
	case ended != nil:
		s.config.Dispatcher.Refuse(job.Door, job.Author, netip.Addr{}, audit.AuthFailed, fmt.Sprintf("Scheduled command %d is removed, and was not run. %s", job.ID, ended.Message))
	case late > Grace:
		s.config.Dispatcher.Refuse(job.Door, job.Author, netip.Addr{}, audit.Failed, fmt.Sprintf("Scheduled command %d was not run, since it is %s late: %s", job.ID, late.Round(time.Second), job.Line))
	default:
		s.config.Dispatcher.Dispatch(ctx, command.Request{Door: job.Door, Caller: caller, OnBehalfOf: fmt.Sprint("schedule ", job.ID), Line: job.Line})
	}
	return err
}

// author returns whom a job runs as, or why it never will again. A ban or a lower level, which may pass, only fails each run.
func (s *Schedule) author(ctx context.Context, job Job) (caller command.Caller, failure *command.Failure) {
	if caller = (command.Caller{ID: job.AuthorID, Name: job.Author}); job.KeyID != "" {
		if caller, failure = s.config.Keys.KeyCaller(ctx, job.KeyID); failure != nil {
			return caller, failure
		}
	} else if job.AuthorID == 0 {
		return command.Operator(), nil
	}
	name, err := store.Get[account.Name](ctx, s.config.DB, "SELECT MAX(username) FROM account WHERE id = ?", job.AuthorID)
	if err != nil {
		return caller, command.Fail(command.Unavailable, "%v", err)
	} else if !strings.EqualFold(string(name), string(job.Author)) { // an id may be given out again
		return caller, command.Fail(command.Unauthenticated, "Its account no longer exists.")
	}
	return caller, nil
}
