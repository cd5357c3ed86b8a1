// Package event is the typed event bus, by which a low package tells higher ones what happened.
//
// Any goroutine may use a Bus. Listeners run on the emitter's goroutine, which may be a map's, so
// they must not block.
package event

import (
	"reflect"
	"slices"
	"sync"
)

// Notice is an event that outsiders may follow through the REST stream and webhooks. Its JSON
// encoding is the payload, so it holds plain values and no secrets.
type Notice interface {
	// NoticeType is the public name, such as "player.login".
	NoticeType() string
}

// Bus delivers events by their type. The zero value is ready for use.
type Bus struct {
	mu        sync.RWMutex
	listeners map[reflect.Type][]any // each is a func(T); slices are replaced, never changed
}

// On has listen called for every later event of type T. On[Notice] hears every kind of Notice.
func On[T any](bus *Bus, listen func(T)) {
	bus.mu.Lock()
	defer bus.mu.Unlock()
	if bus.listeners == nil {
		bus.listeners = make(map[reflect.Type][]any)
	}
	key := reflect.TypeFor[T]()
	bus.listeners[key] = append(slices.Clip(bus.listeners[key]), listen)
}

// Emit calls the listeners of T, in the order in which they were added.
func Emit[T any](bus *Bus, event T) {
	deliver(bus, event)
	if notice, ok := any(event).(Notice); ok && reflect.TypeFor[T]() != reflect.TypeFor[Notice]() {
		deliver(bus, notice)
	}
}

func deliver[T any](bus *Bus, event T) {
	bus.mu.RLock()
	listeners := bus.listeners[reflect.TypeFor[T]()]
	bus.mu.RUnlock()
	for _, listener := range listeners {
		listener.(func(T))(event)
	}
}
