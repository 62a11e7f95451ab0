// Package memo keeps costly values for as long as they are of use.
package memo

import (
	"slices"
	"sync"
)

// Slot lets higher packages hang one value of each type on an object, to live as long as that.
type Slot struct{ values sync.Map }

// In returns the T that a slot holds, which the first call makes.
func In[T any](slot *Slot, create func() T) T {
	found, known := slot.values.Load((*T)(nil))
	if !known {
		found, _ = slot.values.LoadOrStore((*T)(nil), new(held[T]))
	}
	// With [sync.OnceValue], create would escape, and every call would allocate.
	h, _ := found.(*held[T])
	h.once.Do(func() { h.value = create() })
	return h.value
}

type held[T any] struct {
	once  sync.Once
	value T
}

// Recent keeps the values of the few keys last asked for. The zero value is ready.
type Recent[Key comparable, Value any] struct {
	mutex   sync.Mutex
	entries []entry[Key, Value] // the latest last
}

type entry[Key comparable, Value any] struct {
	key   Key
	value func() Value
}

// Get returns a key's value, making it if it is not among the latest few.
func (r *Recent[Key, Value]) Get(key Key, few int, create func() Value) Value {
	r.mutex.Lock()
	found := entry[Key, Value]{key, sync.OnceValue(create)}
	at := slices.IndexFunc(r.entries, func(e entry[Key, Value]) bool { return e.key == key })
	if at >= 0 {
		found = r.entries[at]
		r.entries = slices.Delete(r.entries, at, at+1)
	}
	r.entries = append(slices.Delete(r.entries, 0, max(len(r.entries)+1-few, 0)), found)
	r.mutex.Unlock()
	return found.value()
}
