package fnv

// Tag tells the parts of an actor apart in its digest.
type Tag uint8

// The parts, in the order that they are hashed.
const (
	Canvas Tag = 'c'
	Masks  Tag = 'm'
	Guts   Tag = 'g'
)

// Stateful is a part of an actor. It reports false while it holds nothing.
type Stateful interface{ StateDigest() (uint64, bool) }

// Part adds a part's state. One that holds nothing adds no bytes, so that a new
// kind of part leaves old digests alone.
func (h Hash) Part(tag Tag, part Stateful) Hash {
	if digest, present := part.StateDigest(); present {
		return h.Byte(uint8(tag)).Uint64(digest)
	}
	return h
}
