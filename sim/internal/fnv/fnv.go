// Package fnv is 64-bit FNV-1a over words and floats. Unlike hash/fnv it is a
// plain value, so a digest needs no buffer and can resume from a saved prefix.
package fnv

import (
	"math"

	"github.com/flaybench/flaybench/sim/vec"
)

// Hash is a digest in progress. Words enter it least significant byte first.
type Hash uint64

// Empty is the digest of no bytes.
const Empty Hash = 0xcbf29ce484222325

const prime = 0x100000001b3

// Byte adds one byte.
func (h Hash) Byte(b uint8) Hash { return (h ^ Hash(b)) * prime }

// Uint16 adds two bytes.
func (h Hash) Uint16(word uint16) Hash { return h.Byte(uint8(word)).Byte(uint8(word >> 8)) }

// Uint32 adds four bytes.
func (h Hash) Uint32(word uint32) Hash { return h.Uint16(uint16(word)).Uint16(uint16(word >> 16)) }

// Uint64 adds eight bytes.
func (h Hash) Uint64(word uint64) Hash { return h.Uint32(uint32(word)).Uint32(uint32(word >> 32)) }

// Float adds the bits of x.
func (h Hash) Float(x float32) Hash { return h.Uint32(math.Float32bits(x)) }

// Vec3 adds the bits of X, Y and Z.
func (h Hash) Vec3(v vec.Vec3) Hash { return h.Float(v.X).Float(v.Y).Float(v.Z) }

// Bytes adds every byte of data.
func (h Hash) Bytes(data []byte) Hash {
	for _, b := range data {
		h = h.Byte(b)
	}
	return h
}

// Zeros adds count zero bytes in logarithmic time: each is one multiplication.
func (h Hash) Zeros(count int) Hash {
	for power := Hash(prime); count > 0; count, power = count>>1, power*power {
		if count&1 == 1 {
			h *= power
		}
	}
	return h
}
