package studio

import (
	"math"
	"slices"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/flaybench/flaybench/internal/base/texel"
)

// RGB is a colour in linear light.
type RGB struct{ R, G, B float32 }

// Add returns c + d.
func (c RGB) Add(d RGB) RGB { return RGB{c.R + d.R, c.G + d.G, c.B + d.B} }

// Mul returns c filtered by d.
func (c RGB) Mul(d RGB) RGB { return RGB{c.R * d.R, c.G * d.G, c.B * d.B} }

// Scale returns c·k.
func (c RGB) Scale(k float32) RGB { return RGB{c.R * k, c.G * k, c.B * k} }

// Mix goes from c to d as t goes from 0 to 1.
func (c RGB) Mix(d RGB, t float32) RGB {
	return RGB{c.R + (d.R-c.R)*t, c.G + (d.G-c.G)*t, c.B + (d.B-c.B)*t}
}

// FromSRGB decodes a colour whose channels run from 0 to 1.
func FromSRGB(c [3]float32) RGB {
	r, g, b := colorful.Color{R: float64(c[0]), G: float64(c[1]), B: float64(c[2])}.LinearRgb()
	return RGB{float32(r), float32(g), float32(b)}
}

// FromTexel decodes an sRGB texel.
func FromTexel(t texel.Texel) RGB { return RGB{decoded[t.R()], decoded[t.G()], decoded[t.B()]} }

var decoded = func() (table [256]float32) {
	for i := range table {
		table[i] = FromSRGB([3]float32{float32(i) / 255}).R
	}
	return table
}()

// The tone table is indexed by the leading bits of a float32, which gives each
// octave from 2⁻¹² to 2⁴ the same number of entries.
const (
	toneShift   = 16
	toneFirst   = (127 - 12) << (23 - toneShift)
	toneEntries = 16 << (23 - toneShift)
)

var toneTable = func() (table [toneEntries]uint8) {
	for i := range table {
		light := float64(math.Float32frombits(uint32(i+toneFirst) << toneShift))
		table[i], _, _ = colorful.LinearRgb(filmCurve(light), 0, 0).Clamped().RGB255()
	}
	return table
}()

// filmCurve keeps middle tones as they are, so that a colour can be judged,
// deepens shadows a little and rolls highlights off instead of clipping them.
func filmCurve(light float64) float64 {
	const toe, shoulder = 0.006, 0.5
	light *= (light + toe/2) / (light + toe)
	if light < shoulder {
		return light
	}
	excess := (light - shoulder) / (1 - shoulder)
	return shoulder + (1-shoulder)*(1-math.Exp(-excess))
}

func tone(light float32) uint8 {
	return toneTable[min(max(int32(math.Float32bits(light))>>toneShift-toneFirst, 0), toneEntries-1)]
}

// display tone-maps light for the screen.
func (c RGB) display() texel.Texel { return texel.New(tone(c.R), tone(c.G), tone(c.B), 255) }

// undisplay returns the least light that is displayed as a texel.
func undisplay(t texel.Texel) RGB { return RGB{untoned[t.R()], untoned[t.G()], untoned[t.B()]} }

var untoned = func() (table [256]float32) {
	for level := range table {
		entry, _ := slices.BinarySearch(toneTable[:], uint8(level))
		table[level] = math.Float32frombits(uint32(entry+toneFirst) << toneShift)
	}
	return table
}()
