package world

import (
	"cmp"
	"slices"

	"github.com/castellan-server/castellan/core/event"
)

// mapKey names a running map. Instance zero is the one that all share. A dungeon's is never entered:
// commands look at it when no other copy is loaded.
type mapKey struct{ id, instance uint32 }

// Routing is emitted to ask which instance a player gets of the map that it is bound for. It runs on the goroutine
// that owns the player. At a Login, a listener may also Place it elsewhere.
type Routing struct {
	Player   *Player
	Login    bool
	Instance *uint32
}

// destination returns the map that a player is bound for.
func (w *World) destination(p *Player, login bool) *Map {
	var instance uint32
	event.Emit(w.config.Bus, Routing{p, login, &instance})
	p.Instance, p.Visiting = instance, 0
	return w.start(mapKey{p.Map, instance})
}

// Open returns an instance of a map, which it starts if need be.
func (w *World) Open(id, instance uint32) *Map { return w.start(mapKey{id, instance}) }

// Loaded returns an instance of a map, or nil if it is not running.
func (w *World) Loaded(id, instance uint32) *Map {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.maps[mapKey{id, instance}]
}

// Copies returns the instances of a map that are running, by number, or else the shared one.
func (w *World) Copies(id uint32) []*Map {
	copies := slices.DeleteFunc(w.Running(), func(m *Map) bool { return m.ID() != id || m.Instance() == 0 })
	if len(copies) == 0 {
		return []*Map{w.Map(id)}
	}
	slices.SortFunc(copies, func(a, b *Map) int { return cmp.Compare(a.Instance(), b.Instance()) })
	return copies
}

// Unload stops an instance, which no player may be in or bound for, and lets go of all that it holds.
func (w *World) Unload(id, instance uint32) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if m := w.maps[mapKey{id, instance}]; m != nil {
		delete(w.maps, mapKey{id, instance})
		m.stop()
	}
}

// ID returns the map's id.
func (m *Map) ID() uint32 { return m.tx.id }

// Instance returns which copy of its map this is, or zero for the one that all share.
func (m *Map) Instance() uint32 { return m.tx.instance }

// Instance returns which copy of its map this is, or zero for the one that all share.
func (tx *Tx) Instance() uint32 { return tx.instance }

// Owner returns the map that has the character just now.
func (h *Handle) Owner() *Map {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.owner
}
