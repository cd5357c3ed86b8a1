package command

import (
	"encoding/json"
	"strings"
	"testing"
)

// FuzzArgs checks that any JSON object binds or fails, and that a password beside it is never repeated.
func FuzzArgs(f *testing.F) {
	r := new(Registry)
	declare[struct {
		Who      Character `help:"x" arg:"target"`
		Password string    `help:"x" arg:"secret"`
		For      *Term     `help:"x"`
		Speed    float32   `help:"x" arg:"named"`
		On       bool      `help:"x" arg:"named"`
		Items    []int16   `help:"x" link:"item"`
	}](r, "send items")
	declare[struct {
		Line Line `help:"x"`
	}](r, "schedule")
	for _, seed := range []string{`{}`, `null`, `{"who":"Bob","for":"1d2h","speed":1e3,"on":true,"items":[1,"|cffffffff|Hitem:25:0|h[A]|h|r"]}`,
		`{"who":{"a":[]},"items":[[1],null,1e308]}`, `{"target":"at:0,1,2,3","whom":"\u0000\ud800"}`, `{"line":"sch send i Bob x"}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		const marker = "S3CRET"
		args := Args{}
		decoder := json.NewDecoder(strings.NewReader(body))
		if len(body)%2 == 0 {
			decoder.UseNumber()
		}
		if decoder.Decode(&args) != nil || args == nil || strings.Contains(body, marker) {
			return
		}
		if inv := r.parseArgs("schedule", args, ""); inv.command == nil && inv.failure == nil {
			t.Errorf("%s is neither a command nor a failure", body)
		}
		args["password"] = marker
		inv := r.parseArgs("send items", args, "")
		if strings.Contains(inv.masked+inv.subject, marker) || inv.failure != nil && strings.Contains(inv.failure.Message, marker) {
			t.Errorf("%s leaks: %q, %v", body, inv.masked, inv.failure)
		}
	})
}
