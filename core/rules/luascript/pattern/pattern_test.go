package pattern

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/yuin/gopher-lua/pm"
)

// spans lists the offsets of every match and its captures.
func spans(p *Pattern, text string, check func()) (all []int) {
	for s := p.Search(text, 0, check); s.Next(); {
		all = append(all, s.Whole.Start, s.Whole.End)
		for _, c := range s.Captures {
			all = append(all, c.Start, c.End)
		}
	}
	return all
}

func TestMatchesWhatTheInterpretersOwnMatcherDoes(t *testing.T) {
	items := strings.Fields(`a b . %a %d %s %S %p %w %u %l %x %c %W %. [ab] [^a] [a-c1] [%d(] []] [a-]`)
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	for range 5000 {
		source, text := pick("", "", "^"), ""
		for range 1 + random.IntN(4) {
			item := pick(items...) + pick("", "", "*", "+", "-", "?")
			source += pick(item, item, item, "("+item+")", "%b()")
		}
		source += pick("", "", "$")
		for range random.IntN(10) {
			text += pick("a", "a", "b", "C", "1", " ", "(", ")", ".", "]", "-", "\n")
		}
		var want []int
		matches, err := pm.Find(source, []byte(text), 0, -1)
		for _, m := range matches {
			for i := range m.CaptureLength() {
				want = append(want, m.Capture(i))
			}
		}
		p, ours := Compile(source)
		if err != nil || ours != nil {
			t.Fatalf("%q: %v, %v", source, err, ours)
		}
		if got := spans(p, text, func() {}); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("%q in %q: got %v, want %v", source, text, got, want)
		}
	}
}

// FuzzPattern checks that a search ends or can be ended, and finds only what lies within its text.
func FuzzPattern(f *testing.F) {
	for _, seed := range []string{"^(%a+)%s*=()(.-)$", `(["'])(.-)%1`, "%f[%w]%w+%f[%W]", "%b()[^]%-a-c]?", "(", ")", "[a", "%", "%b(", "%2", ".-.-.-.-.-.-.-.-.-!"} {
		f.Add(seed, `key = "a (b) c" and so on`)
	}
	f.Fuzz(func(t *testing.T, source, text string) {
		p, err := Compile(source)
		if err != nil {
			return
		}
		const patience = 20
		checks := 0
		defer func() {
			if cause := recover(); cause != nil && checks < patience {
				t.Errorf("%q in %q: %v", source, text, cause)
			}
		}()
		all := spans(p, text, func() {
			if checks++; checks == patience {
				panic("enough")
			}
		})
		for i := 0; i < len(all); i += 2 {
			if all[i] < 0 || all[i] > all[i+1] || all[i+1] > len(text) {
				t.Errorf("%q in %q: %v", source, text, all)
			}
		}
	})
}
