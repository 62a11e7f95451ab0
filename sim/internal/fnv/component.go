package fnv

// Tag tells the components of an actor apart, in its digest and in its saved state.
type Tag uint8

// The tags in use. One that has been released never changes.
const (
	Blood  Tag = 'b'
	Canvas Tag = 'c'
	Masks  Tag = 'm'
	Guts   Tag = 'g'
	Parts  Tag = 'k'
	Pieces Tag = 'p'
)

// Stateful is a component of an actor. It reports false while it holds nothing.
type Stateful interface{ StateDigest() (uint64, bool) }

// Component adds a component's state. One that holds nothing adds no bytes, so
// that a new kind of component leaves old digests alone.
func (h Hash) Component(tag Tag, component Stateful) Hash {
	digest, present := component.StateDigest()
	if !present {
		return h
	}
	return h.Byte(uint8(tag)).Uint64(digest)
}
