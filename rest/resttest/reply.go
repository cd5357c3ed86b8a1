package resttest

import (
	"bytes"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"testing"
)

// Reply is an answer that a test can make demands of.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte

	tb    testing.TB
	asked string
}

// Expect demands a status, and each of the parts in the body.
func (r Reply) Expect(status int, parts ...string) Reply {
	r.tb.Helper()
	if r.Status != status {
		r.tb.Fatalf("%.200s: got %d, want %d: %.1000s", r.asked, r.Status, status, r.Body)
	}
	for _, part := range parts {
		if !bytes.Contains(r.Body, []byte(part)) {
			r.tb.Errorf("%.200s: the reply lacks %q: %.1000s", r.asked, part, r.Body)
		}
	}
	return r
}

// Decode reads the body into a value.
func (r Reply) Decode(into any) {
	r.tb.Helper()
	decoder := json.NewDecoder(bytes.NewReader(r.Body))
	decoder.UseNumber()
	if err := decoder.Decode(into); err != nil {
		r.tb.Fatalf("%.200s: %v: %.1000s", r.asked, err, r.Body)
	}
}

// Field returns what stands at a path such as "entries.0.outcome": a string itself, any other value as
// JSON, and nothing if there is none.
func (r Reply) Field(path string) string {
	r.tb.Helper()
	var value any
	r.Decode(&value)
	for step := range strings.SplitSeq(path, ".") {
		members, _ := value.(map[string]any)
		list, _ := value.([]any)
		if at, err := strconv.Atoi(step); err == nil && at < len(list) {
			value = list[at]
		} else {
			value = members[step]
		}
	}
	if text, ok := value.(string); ok || value == nil {
		return text
	}
	encoded, _ := json.Marshal(value) // it was decoded from JSON
	return string(encoded)
}

// Has demands the Field at a path.
func (r Reply) Has(path, want string) Reply {
	r.tb.Helper()
	if got := r.Field(path); got != want {
		r.tb.Errorf("%.200s: %s is %q, want %q: %.1000s", r.asked, path, got, want, r.Body)
	}
	return r
}
