// Package pattern matches Lua 5.1's string patterns, and can be stopped in the middle of a match, which the
// interpreter's own matcher cannot. A Pattern never changes; a Search belongs to one goroutine.
package pattern

import (
	"errors"
	"fmt"
	"strings"
)

// MaxLength bounds a pattern, and with it the depth of a match's recursion.
const MaxLength = 32 << 10

// Pattern is a compiled pattern.
type Pattern struct {
	steps    []step
	anchored bool
	captures int
}

type kind uint8

const (
	one      kind = iota // a byte of set
	optional             // ?
	greedy               // *
	lazy                 // -
	opening              // of the capture n
	closing
	position // ()
	again    // %1
	balanced // %b
	frontier // %f
	textEnd  // $
)

type step struct {
	kind        kind
	set         set
	n           int
	left, right byte
}

// set has a bit for each byte.
type set [4]uint64

func (s *set) has(b byte) bool { return s[b/64]>>(b%64)&1 != 0 }

func (s *set) addRange(first, last byte) {
	for b := int(first); b <= int(last); b++ {
		s[b/64] |= 1 << (b % 64)
	}
}

func (s *set) add(other set) {
	for i := range s {
		s[i] |= other[i]
	}
}

func (s set) inverse() set { return set{^s[0], ^s[1], ^s[2], ^s[3]} }

// classes gives the ranges of each letter that may follow a %, as pairs of a first and a last byte.
var classes = map[byte]string{
	'a': "AZaz", 'c': "\x00\x1f\x7f\x7f", 'd': "09", 'l': "az", 'p': "!/:@[`{~", 's': "\t\r  ", 'u': "AZ", 'w': "09AZaz", 'x': "09AFaf", 'z': "\x00\x00",
}

// escaped returns what % and a byte stand for: a class, the opposite of one, or that byte.
func escaped(b byte) (s set) {
	const lowerCase = 'a' - 'A'
	if b >= 'A' && b <= 'Z' && classes[b+lowerCase] != "" {
		return escaped(b + lowerCase).inverse()
	}
	ranges, isClass := classes[b]
	if !isClass {
		s.addRange(b, b)
	}
	for ; ranges != ""; ranges = ranges[2:] {
		s.addRange(ranges[0], ranges[1])
	}
	return s
}

type compiler struct {
	Pattern
	rest     string
	unclosed []int
	closed   map[int]bool
}

// Compile reads a pattern.
func Compile(text string) (*Pattern, error) {
	if len(text) > MaxLength {
		return nil, fmt.Errorf("a pattern has at most %d bytes", MaxLength)
	}
	c := compiler{closed: map[int]bool{}}
	c.rest, c.anchored = strings.CutPrefix(text, "^")
	for c.rest != "" {
		if err := c.item(); err != nil {
			return nil, fmt.Errorf("malformed pattern: %w", err)
		}
	}
	if len(c.unclosed) > 0 {
		return nil, errors.New("malformed pattern: a ( is not closed")
	}
	return &c.Pattern, nil
}

func (c *compiler) accept(prefix string) (found bool) {
	c.rest, found = strings.CutPrefix(c.rest, prefix)
	return found
}

func (c *compiler) take() byte {
	b := c.rest[0]
	c.rest = c.rest[1:]
	return b
}

func (c *compiler) item() (err error) {
	var s step
	switch {
	case c.accept("()"):
		s = step{kind: position, n: c.captures}
		c.captures++
	case c.accept("("):
		s, c.unclosed = step{kind: opening, n: c.captures}, append(c.unclosed, c.captures)
		c.captures++
	case c.accept(")"):
		last := len(c.unclosed) - 1
		if last < 0 {
			return errors.New("a ) closes nothing")
		}
		s, c.unclosed = step{kind: closing, n: c.unclosed[last]}, c.unclosed[:last]
		c.closed[s.n] = true
	case c.rest == "$":
		s.kind, c.rest = textEnd, ""
	case c.accept("%b"):
		if len(c.rest) < 2 {
			return errors.New("two characters must follow %b")
		}
		s = step{kind: balanced, left: c.take(), right: c.take()}
	case c.accept("%f["):
		s.kind = frontier
		s.set, err = c.brackets()
	case len(c.rest) > 1 && c.rest[0] == '%' && c.rest[1] >= '0' && c.rest[1] <= '9':
		c.take()
		if s = (step{kind: again, n: int(c.take()) - '1'}); !c.closed[s.n] {
			return fmt.Errorf("%%%d names no text that has been captured", s.n+1)
		}
	default:
		s.set, err = c.single()
		s.kind = c.repetition(s)
	}
	c.steps = append(c.steps, s)
	return err
}

func (c *compiler) repetition(of step) kind {
	switch {
	case c.accept("+"):
		c.steps = append(c.steps, of)
		return greedy
	case c.accept("*"):
		return greedy
	case c.accept("-"):
		return lazy
	case c.accept("?"):
		return optional
	}
	return one
}

func (c *compiler) single() (s set, err error) {
	switch b := c.take(); {
	case b == '.':
		return s.inverse(), nil
	case b == '[':
		return c.brackets()
	case b != '%':
		s.addRange(b, b)
		return s, nil
	case c.rest == "":
		return s, errors.New("it ends with %")
	}
	return escaped(c.take()), nil
}

// brackets reads what follows a [. A ] that comes first is a member.
func (c *compiler) brackets() (s set, err error) {
	negated := c.accept("^")
	for first := true; first || !c.accept("]"); first = false {
		if len(c.rest) < 2 {
			return s, errors.New("a [ is not closed")
		}
		switch b := c.take(); {
		case b == '%':
			s.add(escaped(c.take()))
		case len(c.rest) > 1 && c.rest[1] != ']' && c.accept("-"):
			s.addRange(b, c.take())
		default:
			s.addRange(b, b)
		}
	}
	if negated {
		s = s.inverse()
	}
	return s, nil
}
