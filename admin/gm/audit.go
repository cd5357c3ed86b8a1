package gm

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
)

func (g *GM) auditCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "audit list", Level: account.Administrator, Effect: command.Reads,
		Summary: "Lists this realm's audit entries, newest first.", Example: "audit list command=ban since=7d"}, g.auditList)
	command.Add(r, command.Spec{Path: "audit verify", Level: account.Administrator, Effect: command.Reads,
		Summary: "Checks that no audit entry was edited, removed or moved, and fails if one was.", Example: "audit verify"}, g.auditVerify)
	command.Add(r, command.Spec{Path: "audit export", Level: account.Administrator, Effect: command.ChangesServer, SecretResult: true,
		Summary: "Gives audit entries, newest first, as JSON Lines or CSV.", Example: "audit export csv file=week.csv since=7d"}, g.auditExport)
}

// moment is a time, or how long ago one was.
type moment struct {
	at  time.Time
	ago command.Term
}

func (m *moment) UnmarshalText(text []byte) error {
	for _, layout := range []string{time.RFC3339, time.DateTime, "2006-01-02T15:04:05", "2006-01-02 15:04", "2006-01-02T15:04", time.DateOnly} {
		if at, err := time.Parse(layout, string(text)); err == nil {
			m.at = at
			return nil
		}
	}
	if m.ago.UnmarshalText(text) != nil || m.ago == command.Forever {
		return errors.New("write a time such as 2026-03-01 or 2026-03-01T18:30:00Z, or how long ago it was, such as 2h")
	}
	return nil
}

func (m moment) from(now time.Time) time.Time {
	if m.ago != 0 {
		return now.Add(-time.Duration(m.ago))
	}
	return m.at
}

// auditFilter is the parameters that select entries.
type auditFilter struct {
	Account   account.Name  `help:"the caller's account" arg:"named"`
	Interface audit.Door    `help:"the door" arg:"named" enum:"chat,console,ra,soap,rest"`
	Command   string        `help:"a command's path, or its first words" arg:"named,exact"`
	Target    string        `help:"the account, character or address that was acted on" arg:"named,exact"`
	Outcome   audit.Outcome `help:"how it ended" arg:"named" enum:"ok,failed,denied,unknown,auth_failed,interrupted"`
	Since     moment        `help:"from this time on: a date, a time (UTC unless it says otherwise) or how long ago, such as 2h" arg:"named"`
	Until     moment        `help:"before this time" arg:"named"`
	Before    int64         `help:"only lower ids; the cursor for the next page" arg:"named" range:"0,9007199254740990"`
}

func (p auditFilter) filter(call command.Call, now time.Time, limit int) audit.Filter {
	f := audit.Filter{Account: string(p.Account.Upper()), Door: p.Interface, Target: p.Target, Outcome: p.Outcome,
		Since: p.Since.from(now), Until: p.Until.from(now), Before: p.Before, Limit: limit}
	if strings.TrimSpace(p.Command) == "" {
		return f
	}
	_, commands := call.Registry().Under(p.Command)
	for _, c := range commands {
		f.Commands = append(f.Commands, c.Path)
	}
	if len(commands) == 0 { // it may have existed once
		f.Commands = []string{strings.ToLower(p.Command)}
	}
	return f
}

type auditList struct {
	auditFilter
	Limit int `help:"most to list" arg:"named" default:"50" range:"1,1000"`
}

// AuditPage is the result of `audit list`.
type AuditPage struct{ audit.Page }

// Text implements command.Result.
func (p AuditPage) Text() string {
	var text lines
	text.add("%d audit entries, newest first.", len(p.Entries))
	for _, e := range p.Entries {
		who := strings.TrimSuffix(e.Account+"@"+e.Address, "@")
		if e.OnBehalfOf != "" {
			who += " for " + e.OnBehalfOf
		}
		text.add("#%d %s %s %s %s: %s%s", e.ID, stamp(e.Time), e.Door, who, e.Outcome, e.Line, remark(e))
	}
	if p.Next != 0 {
		text.add("There are more: add before=%d.", p.Next)
	}
	return text.String()
}

// remark returns an entry's message, if that says more than its line and outcome do.
func remark(e audit.Entry) string {
	const longest = 200
	if e.Message == "" || e.Outcome == audit.OK && e.Changes == "" {
		return ""
	}
	return fmt.Sprintf(" => %.*s", longest, e.Message)
}

func (g *GM) auditList(ctx context.Context, call command.Call, p auditList) (AuditPage, error) {
	page, err := g.Audit.List(ctx, p.filter(call, g.Clock.Now(), p.Limit))
	return AuditPage{page}, err
}

// AuditVerified is the result of `audit verify` for a trail that is whole.
type AuditVerified struct{ audit.Report }

// Text implements command.Result.
func (v AuditVerified) Text() string {
	text := fmt.Sprintf("The audit trail is intact: %d entries verified.", v.Entries)
	if v.Pruned > 0 {
		text += fmt.Sprintf(" Retention has removed %d older ones.", v.Pruned)
	}
	return text
}

func (g *GM) auditVerify(ctx context.Context, _ command.Call, _ command.None) (AuditVerified, error) {
	report, err := g.Audit.Verify(ctx)
	if err != nil || len(report.Problems) == 0 {
		return AuditVerified{report}, err
	}
	text := lines{"The audit trail is broken:"}
	for _, problem := range report.Problems {
		text.add("%s", problem)
	}
	return AuditVerified{}, command.Fail(command.Failed, "%s", text)
}

// maxInlineExport is the most entries that an export gives as its reply.
const maxInlineExport = 10_000

// fileName is the name of a file, which can lead to no other folder.
type fileName string

var fileNamePattern = regexp.MustCompile(`^\w[\w.-]{0,99}$`)

func (f *fileName) UnmarshalText(text []byte) error {
	if *f = fileName(text); !fileNamePattern.Match(text) {
		return errors.New("it must be a plain name of letters, digits, _, . and -, without a folder")
	}
	return nil
}

type auditExport struct {
	Format audit.Format `help:"the format" enum:"jsonl,csv" default:"jsonl"`
	File   fileName     `help:"a new file in the server's export folder; without it, the entries are the reply" arg:"named"`
	auditFilter
	Limit int `help:"most to export; all if left out" arg:"named" range:"0,2000000000"`
}

// AuditExported is the result of `audit export`.
type AuditExported struct {
	Entries int    `json:"entries"`
	File    string `json:"file,omitzero"`
	content string
}

// Text implements command.Result.
func (e AuditExported) Text() string {
	if e.File == "" {
		return strings.TrimSuffix(e.content, "\n")
	}
	return fmt.Sprintf("Wrote %d audit entries to %s.", e.Entries, e.File)
}

func (g *GM) auditExport(ctx context.Context, call command.Call, p auditExport) (AuditExported, error) {
	f := p.filter(call, g.Clock.Now(), p.Limit)
	f.Before = min(cmp.Or(f.Before, call.AuditID), call.AuditID) // its own entry has no outcome yet
	if p.File != "" {
		return g.exportToFile(ctx, string(p.File), p.Format, f)
	}
	var content strings.Builder
	f.Limit = min(cmp.Or(f.Limit, maxInlineExport+1), maxInlineExport+1)
	count, err := g.Audit.Export(ctx, &content, p.Format, f)
	if count > maxInlineExport {
		err = command.Fail(command.BadArgument, "More than %d entries match; narrow the filter, or add file=NAME or limit=%[1]d.", maxInlineExport)
	}
	return AuditExported{Entries: count, content: content.String()}, err
}

func (g *GM) exportToFile(ctx context.Context, name string, format audit.Format, f audit.Filter) (AuditExported, error) {
	if err := os.MkdirAll(g.ExportDir, 0o700); err != nil {
		return AuditExported{}, err
	}
	path := filepath.Join(g.ExportDir, name)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return AuditExported{}, command.Fail(command.Conflict, "%s exists already; choose another name.", path)
	}
	if err != nil {
		return AuditExported{}, err
	}
	buffered := bufio.NewWriter(file)
	count, err := g.Audit.Export(ctx, buffered, format, f)
	if err := errors.Join(err, buffered.Flush(), file.Sync(), file.Close()); err != nil {
		return AuditExported{}, errors.Join(err, os.Remove(path))
	}
	return AuditExported{Entries: count, File: path}, nil
}
