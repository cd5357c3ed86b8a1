// Package spell owns casting and auras: one engine, driven by the game data, for players, pets, creatures,
// items and traps. Its functions run in the caster's map.
//
// Effects, auras and aims are tables of small functions. Higher packages add rows, and attach a Script
// to each spell that needs code of its own, before the first map starts; after that the tables are only read.
package spell

import (
	"fmt"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// Engine casts spells.
type Engine struct {
	effects map[content.EffectKind]Effect
	auras   map[content.AuraKind]AuraRule
	aims    map[content.Aim]func(*Cast, int)
	scripts map[uint32][]*Script
}

// Effect is what one kind of effect does. Each function may be nil; i is the effect's place in its spell.
type Effect struct {
	// Check is called when the cast begins, and again when it completes.
	Check func(c *Cast, i int) packet.CastRefusal
	// Once is called when the cast completes, for an effect on a place, an item or a game object.
	Once func(c *Cast, i int)
	// Hit is called for each unit that the effect lands on.
	Hit func(h *Hit, i int)
	// OnTheDead lets it land on a corpse or a ghost.
	OnTheDead bool
}

// AuraRule is what one kind of aura does, besides being read by the formulas that name it. Each function may be nil.
type AuraRule struct {
	// Changes is what must be worked out anew when it comes or goes.
	Changes    Changes
	Check      func(c *Cast, i int) packet.CastRefusal
	Begin, End func(Borne, world.AuraEffect)
	Tick       func(Borne, world.AuraEffect)
	// Proc reports whether it did something, and so costs a charge.
	Proc func(*Proc, world.AuraEffect) bool
}

// Script is the code of one spell. Each function may be nil.
type Script struct {
	Check func(*Cast) packet.CastRefusal
	// Launch is called when the cast completes, before anything is hit.
	Launch func(*Cast)
	// Amount adjusts an effect's amount, before spell power. The target may be nil.
	Amount func(c *Cast, i int, target *world.Unit, amount float32) float32
	// Hit is called for each unit that the spell lands on, after its effects and before their damage and
	// healing are dealt. Landed is called after that.
	Hit, Landed func(*Hit)

	// The rest are for the spell's aura.
	Begin, End func(Borne)
	// Fade is called just before End, while the bearer's figures still count the aura.
	Fade func(Borne)
	// Tick reports whether it has taken the place of the effect's own tick.
	Tick func(Borne, world.AuraEffect) bool
	// Proc takes the place of the effects' own procs, and reports whether it costs a charge.
	Proc func(*Proc) bool
	// Deals may adjust each hit of its bearer's spells, and Takes each hit on its bearer, before it is dealt.
	Deals, Takes func(Borne, *Hit)
	// ReadBy names the spell whose script looks for this one, if that is all that this one is for.
	ReadBy uint32
}

// New returns an engine with the effects, auras and aims that need no higher package.
func New() *Engine {
	e := &Engine{
		effects: make(map[content.EffectKind]Effect), auras: make(map[content.AuraKind]AuraRule),
		aims: aims(), scripts: make(map[uint32][]*Script),
	}
	for _, add := range []func(){e.addStrikes, e.addTactics, e.addTravel, e.addGifts, e.addAuras, e.addTicks, e.addProcs} {
		add()
	}
	return e
}

// AddEffect says what some kinds of effect do.
func (e *Engine) AddEffect(effect Effect, kinds ...content.EffectKind) {
	addRow(e.effects, effect, kinds)
}

// AddAura says what some kinds of aura do.
func (e *Engine) AddAura(rule AuraRule, kinds ...content.AuraKind) { addRow(e.auras, rule, kinds) }

func addRow[K comparable, R any](table map[K]R, row R, keys []K) {
	for _, key := range keys {
		if _, taken := table[key]; taken {
			panic(fmt.Sprintf("spell: %T %v has two rows", key, key))
		}
		table[key] = row
	}
}

// AddScript attaches code to some spells. The id of a first rank stands for all its ranks. A spell may have several scripts.
func (e *Engine) AddScript(script Script, spells ...uint32) {
	for _, id := range spells {
		e.scripts[id] = append(e.scripts[id], &script)
	}
}

func (e *Engine) scriptsOf(s *content.Spell) []*Script {
	own, shared := e.scripts[s.ID], e.scripts[s.Root()]
	if s.ID == s.Root() || own == nil {
		return shared
	}
	all := slices.Clone(own)
	for _, script := range shared {
		if !slices.Contains(own, script) {
			all = append(all, script)
		}
	}
	return all
}

// Chance rolls for a chance in per cent.
func Chance(tx *world.Tx, percent float32) bool { return tx.Dice().Float32()*100 < percent }

// Round rounds up or down by chance, so that small amounts keep their average. It gives zero for less.
func Round(tx *world.Tx, amount float32) uint32 {
	// Float arithmetic leaves whole amounts a hair off, and those must not vary.
	const hair = 1e-3
	return uint32(max(float64(amount), 0) + hair + tx.Dice().Float64()*(1-2*hair))
}

func millis[T int32 | uint32 | float32](ms T) time.Duration {
	return time.Duration(float64(ms) * float64(time.Millisecond))
}

func cheats(u *world.Unit, cheat world.Cheats) bool {
	p := u.Principal().AsPlayer()
	return p != nil && p.Cheats.Has(cheat)
}

// tell sends a packet to a unit's client, if it has one that is in the world.
func tell(u *world.Unit, pk packet.Packet) {
	if p := u.AsPlayer(); p != nil && p.InWorld() {
		p.Send(pk)
	}
}

func show(tx *world.Tx, u *world.Unit, pk packet.Packet) {
	if u.InWorld() {
		tx.Broadcast(&u.Object, pk, world.Everyone)
	}
}
