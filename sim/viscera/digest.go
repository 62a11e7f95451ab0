package viscera

import (
	"math"
	"math/bits"
)

// StateDigest covers positions, velocities, links, tears and whatever else has
// happened to the strands. It is cheap enough to take every tick, and returns
// false for a scene that has no strands.
func (s *Scene) StateDigest() (uint64, bool) {
	var hash wordHash
	for i := range s.strands {
		hash = hash.add(uint64(s.strands[i].hashState()))
	}
	if h := &s.hand; h.holding {
		hash = hash.counts(h.strand, h.node).floats(h.target.X, h.target.Y).floats(h.target.Z, 0)
	}
	if s.stillTicks > 0 {
		hash = hash.counts(s.stillTicks, 0)
	}
	return uint64(hash), len(s.strands) > 0
}

func (s *Strand) hashState() wordHash {
	// Each step of a hash waits for the one before, so three run side by side.
	var x, y, z wordHash
	for i, node := range s.localNodes() {
		earlier := &s.earlier[i]
		x, y, z = x.floats(node.X, earlier.X), y.floats(node.Y, earlier.Y), z.floats(node.Z, earlier.Z)
	}
	for i := range s.links {
		l := &s.links[i]
		torn := 0
		if l.torn {
			torn = 1
		}
		x, y, z = x.floats(l.point.X, l.point.Y), y.floats(l.point.Z, l.slack), z.counts(l.node, torn)
	}
	hash := x.add(uint64(y)).add(uint64(s.torn)).add(uint64(z))
	if s.age > 0 || s.mouth.inside > 0 {
		hash = hash.counts(s.age, s.mouth.inside).floats(s.mouth.paidOut, 0)
	}
	if s.shifted() {
		hash = hash.floats(s.origin.X, s.origin.Y).floats(s.origin.Z, 0)
	}
	return hash
}

// wordHash takes eight bytes a step, where FNV takes one. The step is a round
// of xxHash64, so a change in any one word always changes the result.
type wordHash uint64

func (h wordHash) add(word uint64) wordHash {
	const first, second = 0x9e3779b185ebca87, 0xc2b2ae3d27d4eb4f
	return wordHash(bits.RotateLeft64(uint64(h)+(word+1)*second, 31) * first)
}

func (h wordHash) counts(a, b int) wordHash { return h.add(uint64(a) | uint64(b)<<32) }

func (h wordHash) floats(a, b float32) wordHash {
	return h.add(uint64(math.Float32bits(a)) | uint64(math.Float32bits(b))<<32)
}
