package world

import (
	"iter"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// NoSlot is the Slot of an aura that clients do not show.
const NoSlot = 0xFF

// Aura is a spell that stays on a unit. Package spell adds and removes them; any rule may read them.
type Aura struct {
	Spell  *content.Spell
	Caster packet.GUID
	Item   packet.GUID // that it came from, if any
	Level  uint8       // its caster's
	// Effects has a bit for each of the spell's effects that is in force. Amounts are those of one stack.
	Effects uint8
	Amounts [3]float32
	Stacks  uint32
	Charges uint32 // zero if it never runs out
	Slot    uint8

	// Duration is how long it lasts in all, or zero for ever. While its bearer is out of the game
	// Expires is zero, and Left says how long it has.
	Duration, Left time.Duration
	Expires        time.Time
	NextTick       [3]time.Time
	Ticks          int // how many its periodic effect has had
	Timer          *Timer
	ProcReady      time.Time

	// Source is the unit or the patch of ground that keeps it up, if it is part of an area.
	Source packet.GUID
	// Innate is set if it follows from the bearer's spell book, equipment or form, and so is not stored.
	Innate bool
	// Fresh is set while its spell is landing, when that spell's own damage must not end it.
	Fresh bool
	Gone  bool
	Group uint8 // of diminishing returns, if it counts towards any
}

// AuraEffect is one effect of an aura.
type AuraEffect struct {
	*content.Effect
	Of    *Aura
	Index int
}

// Amount returns the effect's amount, for all of its stacks.
func (e AuraEffect) Amount() float32 { return e.Of.Amounts[e.Index] * float32(e.Of.Stacks) }

// All yields the aura's effects that are in force.
func (a *Aura) All() iter.Seq[AuraEffect] {
	return func(yield func(AuraEffect) bool) {
		for i := range a.Spell.Effects {
			if a.Effects>>i&1 != 0 && !yield(AuraEffect{&a.Spell.Effects[i], a, i}) {
				return
			}
		}
	}
}

// Auras are those of a unit, oldest first. Their list is replaced and never edited, so a loop over it may add and remove.
type Auras struct {
	list  []*Aura
	kinds [4]uint64 // a bit for each kind among them
}

// List returns the auras. One that is removed meanwhile is marked Gone.
func (s *Auras) List() []*Aura { return s.list }

// Add appends an aura.
func (s *Auras) Add(a *Aura) { s.set(append(slices.Clip(s.list), a)) }

// Remove drops an aura, and marks it Gone.
func (s *Auras) Remove(a *Aura) {
	a.Gone = true
	s.set(slices.DeleteFunc(slices.Clone(s.list), func(other *Aura) bool { return other == a }))
}

func (s *Auras) set(list []*Aura) {
	*s = Auras{list: list}
	for _, a := range list {
		for e := range a.All() {
			s.kinds[e.Aura/64] |= 1 << (e.Aura % 64)
		}
	}
}

// Has reports whether there is an effect of any of the kinds.
func (s *Auras) Has(kinds ...content.AuraKind) bool {
	for _, kind := range kinds {
		if s.kinds[kind/64]>>(kind%64)&1 != 0 {
			return true
		}
	}
	return false
}

// Find returns the oldest aura of a spell, or nil.
func (s *Auras) Find(spell uint32) *Aura {
	return s.FindFunc(func(a *Aura) bool { return a.Spell.ID == spell })
}

// FindRank returns the oldest aura of any rank of a spell, given its first, or nil.
func (s *Auras) FindRank(root uint32) *Aura {
	return s.FindFunc(func(a *Aura) bool { return a.Spell.Root() == root })
}

// FindFunc returns the oldest aura that matches, or nil.
func (s *Auras) FindFunc(match func(*Aura) bool) *Aura {
	if at := slices.IndexFunc(s.list, match); at >= 0 {
		return s.list[at]
	}
	return nil
}

// Filter picks some effects of a kind.
type Filter func(AuraEffect) bool

// For picks the effects whose Misc is a value. A negative Misc stands for all.
func For[T ~uint8 | ~uint16 | ~int32 | ~int](value T) Filter {
	return func(e AuraEffect) bool { return e.Misc == int32(value) || e.Misc < 0 }
}

// Among picks the effects whose Misc is a mask with any of the bits.
func Among(bits int32) Filter { return func(e AuraEffect) bool { return e.Misc&bits != 0 } }

// Of yields the effects of a kind that pass every filter.
func (s *Auras) Of(kind content.AuraKind, filters ...Filter) iter.Seq[AuraEffect] {
	return func(yield func(AuraEffect) bool) {
		if !s.Has(kind) {
			return
		}
		for _, a := range s.list {
			for e := range a.All() {
				passes := e.Aura == kind && !a.Gone && !slices.ContainsFunc(filters, func(f Filter) bool { return !f(e) })
				if passes && !yield(e) {
					return
				}
			}
		}
	}
}

// Newest returns the latest effect of a kind that passes every filter.
func (s *Auras) Newest(kind content.AuraKind, filters ...Filter) (newest AuraEffect, found bool) {
	for e := range s.Of(kind, filters...) {
		newest, found = e, true
	}
	return newest, found
}

// Sum adds up the amounts of a kind.
func (s *Auras) Sum(kind content.AuraKind, filters ...Filter) (sum float32) {
	for e := range s.Of(kind, filters...) {
		sum += e.Amount()
	}
	return sum
}

// Factor multiplies the amounts of a kind, each a change in per cent.
func (s *Auras) Factor(kind content.AuraKind, filters ...Filter) float32 {
	factor := float32(1)
	for e := range s.Of(kind, filters...) {
		factor *= max(100+e.Amount(), 0) / 100
	}
	return factor
}

// Extremes returns the least and the greatest of zero and the amounts of a kind.
func (s *Auras) Extremes(kind content.AuraKind, filters ...Filter) (least, most float32) {
	for e := range s.Of(kind, filters...) {
		least, most = min(least, e.Amount()), max(most, e.Amount())
	}
	return least, most
}

// Split adds up the amounts of a kind that are below zero, and those above.
func (s *Auras) Split(kind content.AuraKind, filters ...Filter) (losses, gains float32) {
	for e := range s.Of(kind, filters...) {
		losses, gains = losses+min(e.Amount(), 0), gains+max(e.Amount(), 0)
	}
	return losses, gains
}
