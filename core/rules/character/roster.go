package character

import (
	"cmp"
	"slices"
	"sync"

	"github.com/castellan-server/castellan/core/world"
)

// Roster is who is playing. Any goroutine may use it, maps too.
type Roster struct {
	mu     sync.RWMutex
	byID   map[uint32]*presence
	byName map[string]*presence
}

type presence struct {
	handle *world.Handle
	left   chan struct{} // closed when its last save is stored, or queued for the database's return
}

func (r *Roster) add(h *world.Handle) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byID == nil {
		r.byID, r.byName = make(map[uint32]*presence), make(map[string]*presence)
	}
	entry := &presence{h, make(chan struct{})}
	r.byID[h.ID], r.byName[h.Name] = entry, entry
}

func (r *Roster) find(id uint32) *presence {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.byID[id]
}

func (r *Roster) remove(entry *presence) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byID[entry.handle.ID] == entry {
		delete(r.byID, entry.handle.ID)
		delete(r.byName, entry.handle.Name)
	}
	close(entry.left)
}

func (p *presence) live() *world.Handle {
	if p == nil || p.handle.Gone() {
		return nil
	}
	return p.handle
}

// Playing returns the character with that id if it is in the game, or else nil.
func (r *Roster) Playing(id uint32) *world.Handle { return r.find(id).live() }

// PlayingAs is Playing by name, in any letter case.
func (r *Roster) PlayingAs(name string) *world.Handle {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.byName[Normalize(name)].live()
}

// Players returns everyone who is in the game, by id.
func (r *Roster) Players() []*world.Handle {
	r.mu.RLock()
	defer r.mu.RUnlock()
	all := make([]*world.Handle, 0, len(r.byID))
	for _, entry := range r.byID {
		if h := entry.live(); h != nil {
			all = append(all, h)
		}
	}
	slices.SortFunc(all, func(a, b *world.Handle) int { return cmp.Compare(a.ID, b.ID) })
	return all
}
