package flay

import (
	"hash/maphash"
	"unsafe"
)

// coveringMemory holds the coverings of the latest blows. No thickness changes
// those, so the next replay of a script need not lay the surface flat again.
type coveringMemory struct {
	// hash has a seed of its own, which decides nothing but the keys.
	hash  maphash.Hash
	byKey map[uint64]*covering
	// bytes counts all but the newest, which may not be filled yet.
	bytes  int
	newest *covering
}

// mostCoveringBytes is enough for about a hundred shots through clothes.
const mostCoveringBytes = 24 << 20

// RememberWith makes a character's canvas remember how blows lie on the body, together
// with another canvas, which may be nil. The two must be used by one goroutine at a time,
// and the kinds of their parts must stay those of the model.
func (c internalCanvas) RememberWith(other *Canvas) {
	switch {
	case c.body == nil:
	case other != nil && other.Atlas() == c.body.atlas && other.body.memory != nil:
		c.body.memory = other.body.memory
	default:
		c.body.memory = &coveringMemory{byKey: map[uint64]*covering{}}
	}
}

// find returns an empty covering, to be filled, if the key is not known.
func (m *coveringMemory) find(key uint64) (_ *covering, known bool) {
	if found := m.byKey[key]; found != nil {
		return found, true
	}
	m.bytes += m.newest.bytes()
	if m.bytes > mostCoveringBytes {
		clear(m.byKey)
		m.bytes = 0
	}
	m.newest = new(covering)
	m.byKey[key] = m.newest
	return m.newest, false
}

func (c *Canvas) coveringKey(blow *Blow, in *injury) uint64 {
	hash := &c.body.memory.hash
	hash.Reset()
	maphash.WriteComparable(hash, *blow)
	maphash.WriteComparable(hash, *in)
	for _, spine := range c.body.patch.spines {
		maphash.WriteComparable(hash, spine)
	}
	if c.layers != nil {
		maphash.WriteComparable(hash, c.settings.Garments)
		c.layers.stack.Describe(hash)
	}
	return hash.Sum64()
}

func (p *covering) bytes() int {
	if p == nil {
		return 0
	}
	l := &p.layered
	return int(unsafe.Sizeof(*p)) + roomOf(p.texels) + roomOf(p.starts) + roomOf(l.found) + roomOf(l.texels) + l.numbers.Bytes()
}

func roomOf[T any](items []T) int {
	var item T
	return cap(items) * int(unsafe.Sizeof(item))
}
