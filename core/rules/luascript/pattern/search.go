package pattern

import "strings"

// checkEvery is about how many bytes are looked at between two calls of a search's check.
const checkEvery = 1 << 12

// Span is the part of a text from Start up to End.
type Span struct {
	Start, End int
	IsPosition bool // it comes from ()
}

// Search finds the matches of a pattern in a text, from left to right.
type Search struct {
	// Whole and Captures describe the match that Next has found.
	Whole    Span
	Captures []Span

	pattern *Pattern
	text    string
	next    int
	check   func()
	effort  int
}

// Search starts at an offset. It calls check now and then, which ends it by panicking, as a Lua error does.
func (p *Pattern) Search(text string, from int, check func()) *Search {
	return &Search{Captures: make([]Span, p.captures), pattern: p, text: text, next: from, check: check}
}

// Next reports whether there is one more match.
func (s *Search) Next() bool {
	for s.next <= len(s.text) {
		s.Whole.Start = s.next
		found := s.match(s.pattern.steps, s.next)
		if s.next++; s.pattern.anchored {
			s.next = len(s.text) + 1
		}
		if found {
			s.next = max(s.next, s.Whole.End)
			return true
		}
	}
	return false
}

func (s *Search) spend(effort int) {
	if s.effort += effort; s.effort >= checkEvery {
		s.effort = 0
		s.check()
	}
}

func (s *Search) isIn(members *set, at int) bool { return at < len(s.text) && members.has(s.text[at]) }

// match reports whether the steps fit the text at an offset. Patterns have no alternatives, so a match that
// succeeds has set every capture anew, and one that fails has nothing to undo.
func (s *Search) match(steps []step, at int) bool {
	for i := range steps {
		s.spend(1)
		if steps[i].kind == optional || steps[i].kind == greedy || steps[i].kind == lazy {
			return s.repeat(&steps[i], steps[i+1:], at)
		}
		var fits bool
		if at, fits = s.advance(&steps[i], at); !fits {
			return false
		}
	}
	s.Whole.End = at
	return true
}

// repeat tries each number of repetitions, in the step's order of preference, until the rest fits too.
func (s *Search) repeat(st *step, rest []step, at int) bool {
	if st.kind == lazy {
		for ; !s.match(rest, at); at++ {
			if !s.isIn(&st.set, at) {
				return false
			}
		}
		return true
	}
	end := at
	for s.isIn(&st.set, end) && (st.kind == greedy || end == at) {
		end++
	}
	for s.spend(end - at); end >= at; end-- {
		if s.match(rest, end) {
			return true
		}
	}
	return false
}

// advance takes a step that leaves no choice.
func (s *Search) advance(st *step, at int) (after int, fits bool) {
	switch st.kind {
	case opening, position:
		s.Captures[st.n] = Span{at, at, st.kind == position}
	case closing:
		s.Captures[st.n].End = at
	case again:
		earlier := s.text[s.Captures[st.n].Start:s.Captures[st.n].End]
		s.spend(len(earlier))
		return at + len(earlier), strings.HasPrefix(s.text[at:], earlier)
	case balanced:
		return s.balance(st, at)
	case frontier:
		return at, !st.set.has(s.byteOrZero(at-1)) && st.set.has(s.byteOrZero(at))
	case textEnd:
		return at, at == len(s.text)
	default:
		return at + 1, s.isIn(&st.set, at)
	}
	return at, true
}

func (s *Search) byteOrZero(at int) byte {
	if at < 0 || at == len(s.text) {
		return 0
	}
	return s.text[at]
}

func (s *Search) balance(st *step, at int) (after int, fits bool) {
	if at == len(s.text) || s.text[at] != st.left {
		return at, false
	}
	depth := 1
	for after = at + 1; after < len(s.text) && depth > 0; after++ {
		switch s.spend(1); s.text[after] {
		case st.right:
			depth--
		case st.left:
			depth++
		}
	}
	return after, depth == 0
}
