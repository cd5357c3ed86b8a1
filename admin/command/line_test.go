package command

import (
	"context"
	"strings"
	"testing"
)

func declare[P any](r *Registry, path string) {
	Add(r, Spec{Path: path, Effect: Reads, Summary: "A test.", Example: path}, func(context.Context, Call, P) (Message, error) { return Message{}, nil })
}

// FuzzLine checks that no line panics, and that nothing after an account's name is ever repeated,
// whatever the password looks like.
func FuzzLine(f *testing.F) {
	r := new(Registry)
	declare[struct {
		Name     string `help:"x" arg:"subject"`
		Password string `help:"x" arg:"secret"`
	}](r, "account create")
	declare[struct {
		Who   Character `help:"x" arg:"target"`
		For   *Term     `help:"x"`
		Speed float32   `help:"x" arg:"named"`
		Note  string    `help:"x" arg:"named"`
		Items []int16   `help:"x" link:"item"`
	}](r, "send items")
	declare[struct {
		Line Line `help:"x"`
	}](r, "schedule")
	for _, seed := range []string{"", ".", "on", `on "a b" !sch sch acc cr a b`, `"open`, "[a]b", "a b c", "\xff\x00",
		`send i Bob 1d2h note="a b" speed=1e3 |cffffffff|Hitem:25:0|h[A B]|h|r 7`, "on at:0,1,2,3 send i note=' 1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r.Complete(text)
		if inv := r.parseLine(text); inv.reached != nil {
			_ = inv.unknown(func(*Command) bool { return true })
		} else if inv.command == nil && inv.failure == nil {
			t.Errorf("%q is neither a command nor a failure", text)
		}
		const marker = "S3CRET"
		for _, line := range []string{"account create al " + text + marker, "schedule account create al " + marker + text} {
			inv := r.parseLine(line)
			if strings.Contains(inv.masked+inv.subject, marker) || inv.failure != nil && strings.Contains(inv.failure.Message, marker) {
				t.Errorf("%q leaks: %q, %v", line, inv.masked, inv.failure)
			}
		}
	})
}
