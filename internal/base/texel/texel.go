// Package texel blends 8-bit colours and filters textures, four channels to an
// integer operation.
package texel

import (
	"encoding/binary"
	"image"
	"image/color"
)

// Texel is four 8-bit channels, each with eight bits of headroom above it, so
// that up to 256 texels can be summed.
type Texel uint64

const channels Texel = 0x00ff00ff00ff00ff

// Whole is the weight that stands for 1.
const Whole = 256

// New joins four channels.
func New(r, g, b, a uint8) Texel { return Texel(r) | Texel(b)<<16 | Texel(g)<<32 | Texel(a)<<48 }

// Of converts a colour.
func Of(c color.NRGBA) Texel { return New(c.R, c.G, c.B, c.A) }

// Load reads the RGBA pixel at a byte offset.
func Load(pix []byte, offset int) Texel {
	packed := Texel(binary.LittleEndian.Uint32(pix[offset : offset+4 : offset+4]))
	return (packed | packed<<24) & channels
}

// Store writes the texel as the RGBA pixel at a byte offset.
func (t Texel) Store(pix []byte, offset int) {
	binary.LittleEndian.PutUint32(pix[offset:offset+4:offset+4], uint32(t|t>>24))
}

// R returns the red channel.
func (t Texel) R() uint8 { return uint8(t) }

// G returns the green channel.
func (t Texel) G() uint8 { return uint8(t >> 32) }

// B returns the blue channel.
func (t Texel) B() uint8 { return uint8(t >> 16) }

// A returns the alpha channel.
func (t Texel) A() uint8 { return uint8(t >> 48) }

// Mix goes from t to other as weight goes from 0 to [Whole].
func (t Texel) Mix(other Texel, weight uint32) Texel {
	const half = 0x0080008000800080
	return (t*Texel(Whole-weight) + other*Texel(weight) + half) >> 8 & channels
}

// Mean turns a sum of 1<<shift texels into their average.
func (t Texel) Mean(shift uint) Texel {
	const ones = 0x0001000100010001
	return (t + ones*(1<<shift>>1)) >> shift & channels
}

// Quad is the four texels round a position, and where it lies between them.
// It serves any number of images of one size.
type Quad struct {
	// first is the top left texel's index; right and down are steps from it.
	first, right, down int
	across, along      uint32
}

// Clamped returns the quad at x, y, counted in texels from the image's corner.
// Outside the image it gives the nearest edge.
func Clamped(x, y float32, size image.Point) Quad {
	column, right, across := clamped(x, size.X)
	row, down, along := clamped(y, size.Y)
	return Quad{row*size.X + column, right, down * size.X, across, along}
}

func clamped(position float32, length int) (first, step int, weight uint32) {
	fixed := int(position*Whole) - Whole/2
	switch {
	case fixed < 0:
		return 0, 0, 0
	case fixed >= (length-1)*Whole:
		return length - 1, 0, 0
	}
	return fixed >> 8, 1, uint32(fixed & 0xff)
}

// Wrapped is like [Clamped] for an image that repeats, with x and y inside it.
func Wrapped(x, y float32, size image.Point) Quad {
	column, right, across := wrapped(x, size.X)
	row, down, along := wrapped(y, size.Y)
	return Quad{row*size.X + column, right, down * size.X, across, along}
}

func wrapped(position float32, length int) (first, step int, weight uint32) {
	fixed := int(position*Whole) - Whole/2
	if fixed < 0 || fixed >= (length-1)*Whole {
		return length - 1, 1 - length, uint32(fixed & 0xff)
	}
	return fixed >> 8, 1, uint32(fixed & 0xff)
}

// Color filters an RGBA image whose rows have no padding.
func (q *Quad) Color(pix []byte) Texel {
	top, bottom := 4*q.first, 4*(q.first+q.down)
	upper := Load(pix, top).Mix(Load(pix, top+4*q.right), q.across)
	lower := Load(pix, bottom).Mix(Load(pix, bottom+4*q.right), q.across)
	return upper.Mix(lower, q.along)
}

// Value filters a grid of numbers.
func (q *Quad) Value(values []uint16) float32 {
	row := func(first int) uint64 {
		return uint64(values[first])*uint64(Whole-q.across) + uint64(values[first+q.right])*uint64(q.across)
	}
	sum := row(q.first)*uint64(Whole-q.along) + row(q.first+q.down)*uint64(q.along)
	return float32(int64(sum)) * (1.0 / (Whole * Whole))
}
