package content

import (
	"slices"
	"strings"
)

// Manners holds emotes, and the names that players may not take.
type Manners struct {
	TextEmotes map[uint32]Emote
	// Animations says of each whether it goes on until the unit moves. It is empty without client data.
	Animations map[uint32]bool

	profane, reserved []namePattern
	reservedForStaff  map[string]bool
	channels          []Channel
}

// Emote is the animation that goes with a text emote such as /wave.
type Emote struct {
	Animation uint32 // zero for none
	Lasting   bool   // it goes on until the unit moves
}

// namePattern is a word in lower case that is looked for anywhere in a name, or at its ends.
type namePattern struct {
	word           string
	atStart, atEnd bool
}

func (p namePattern) matches(name string) bool {
	switch {
	case p.atStart && p.atEnd:
		return name == p.word
	case p.atStart:
		return strings.HasPrefix(name, p.word)
	case p.atEnd:
		return strings.HasSuffix(name, p.word)
	}
	return strings.Contains(name, p.word)
}

func anyMatches(patterns []namePattern, name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(patterns, func(p namePattern) bool { return p.matches(name) })
}

// Profane reports whether the client's data bans the name as offensive.
func (m *Manners) Profane(name string) bool { return anyMatches(m.profane, name) }

// Reserved reports whether the client's data keeps the name from everyone, or reserved_name from all but staff.
func (m *Manners) Reserved(name string, staff bool) bool {
	return anyMatches(m.reserved, name) || !staff && m.reservedForStaff[strings.ToLower(name)]
}

func (l *loader) loadManners() {
	l.profane, l.reserved = l.namePatterns("NamesProfanity"), l.namePatterns("NamesReserved")
	type reservedRow struct {
		Name string `db:"name"`
	}
	l.reservedForStaff = make(map[string]bool)
	each(l, "reserved_name", func(row *reservedRow) { l.reservedForStaff[strings.ToLower(row.Name)] = true })
	l.loadEmotes()
	l.loadChannels()
}

func (l *loader) namePatterns(file string) []namePattern {
	var patterns []namePattern
	for _, r := range l.records(file, 2) {
		var p namePattern
		p.word, p.atStart = strings.CutPrefix(strings.Replace(strings.ToLower(r.Text(1)), "^", `\<`, 1), `\<`)
		p.word, p.atEnd = strings.CutSuffix(strings.Replace(p.word, "$", `\>`, 1), `\>`)
		if p.word != "" {
			patterns = append(patterns, p)
		}
	}
	return patterns
}

func (l *loader) loadEmotes() {
	if !l.HasClientData {
		// Bow, cheer, dance, laugh, point, salute and wave.
		l.TextEmotes = map[uint32]Emote{17: {2, false}, 21: {4, false}, 34: {10, true}, 60: {11, false}, 72: {25, false}, 78: {66, false}, 101: {3, false}}
		return
	}
	const emoteFields, textFields, kindField, sleep, sit, kneel = 7, 19, 4, 12, 13, 68
	lasting := make(map[uint32]bool)
	for _, r := range l.records("Emotes", emoteFields) {
		lasting[r.Uint(0)] = r.Uint(kindField) != 0
	}
	l.Animations, l.TextEmotes = lasting, make(map[uint32]Emote)
	for _, r := range l.records("EmotesText", textFields) {
		switch animation := r.Uint(2); animation {
		case sleep, sit, kneel: // the client takes these postures itself
			l.TextEmotes[r.Uint(0)] = Emote{}
		default:
			l.TextEmotes[r.Uint(0)] = Emote{animation, lasting[animation]}
		}
	}
}
