package texel

import (
	"image"
	"math"
)

// Level is an RGBA image whose rows have no padding.
type Level struct {
	Pix  []byte
	Size image.Point
}

// Pyramid is an image followed by ever smaller copies, each half the last, so
// that a distant surface shows its average colour instead of sparkling.
type Pyramid []Level

// NewPyramid builds on an image, which it shares.
func NewPyramid(pix []byte, size image.Point) Pyramid {
	pyramid := Pyramid{{pix, size}}
	for level := pyramid[0]; min(level.Size.X, level.Size.Y) > 8; pyramid = append(pyramid, level) {
		level = level.halved()
	}
	return pyramid
}

func (l Level) halved() Level {
	size := l.Size.Div(2)
	half := Level{make([]byte, 4*size.X*size.Y), size}
	for y := range size.Y {
		for x := range size.X {
			top := 4 * (2*y*l.Size.X + 2*x)
			bottom := top + 4*l.Size.X
			sum := Load(l.Pix, top) + Load(l.Pix, top+4) + Load(l.Pix, bottom) + Load(l.Pix, bottom+4)
			sum.Mean(2).Store(half.Pix, 4*(y*size.X+x))
		}
	}
	return half
}

// For returns the level that suits a pixel which spans so many of the first
// level's texels: the first in which it spans fewer than two.
func (p Pyramid) For(texelsPerPixel float32) *Level {
	const exponentBias = 127
	octave := int(math.Float32bits(texelsPerPixel)>>23&0xff) - exponentBias
	return &p[min(max(octave, 0), len(p)-1)]
}
