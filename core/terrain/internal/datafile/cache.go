package datafile

import (
	"iter"
	"sync"
)

// Cache makes each value once, when it is first asked for. Only those who want that value wait.
type Cache[K comparable, V any] struct {
	// Load makes a value, or returns nil if there is none.
	Load    func(K) *V
	entries sync.Map // K to func() *V
}

// Get returns the value for a key, or nil if there is none.
func (c *Cache[K, V]) Get(key K) *V {
	entry, ok := c.entries.Load(key)
	if !ok {
		entry, _ = c.entries.LoadOrStore(key, sync.OnceValue(func() *V { return c.Load(key) }))
	}
	return entry.(func() *V)()
}

// All yields the values that have been loaded, in no order.
func (c *Cache[K, V]) All() iter.Seq2[K, *V] {
	return func(yield func(K, *V) bool) {
		c.entries.Range(func(key, entry any) bool {
			value := entry.(func() *V)()
			return value == nil || yield(key.(K), value)
		})
	}
}

// Clear makes each value be loaded again when it is next asked for.
func (c *Cache[K, V]) Clear() { c.entries.Clear() }
