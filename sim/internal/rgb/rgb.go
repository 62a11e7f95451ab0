// Package rgb blends sRGB colours as they are, channel by channel, with the
// same bits on every processor.
package rgb

import (
	"image/color"

	"github.com/flaybench/flaybench/internal/kernel/exact"
)

// Color has channels from 0 to 1. Unlike an array, it stays in registers.
type Color struct{ R, G, B float32 }

// From converts from the form that settings use.
func From(c [3]float32) Color { return Color{c[0], c[1], c[2]} }

// Array converts to the form that settings use.
func (c Color) Array() [3]float32 { return [3]float32{c.R, c.G, c.B} }

// Opaque returns the colour as a texel.
func (c Color) Opaque() color.RGBA {
	return color.RGBA{R: exact.Byte(c.R), G: exact.Byte(c.G), B: exact.Byte(c.B), A: 255}
}

// Add returns c + other.
func (c Color) Add(other Color) Color { return Color{c.R + other.R, c.G + other.G, c.B + other.B} }

// Scale returns c·k.
func (c Color) Scale(k float32) Color { return c.Filter(Color{k, k, k}) }

// Filter returns c as seen through glass of another colour.
func (c Color) Filter(glass Color) Color {
	return Color{float32(c.R * glass.R), float32(c.G * glass.G), float32(c.B * glass.B)}
}

// Tint returns c·k, limited to 0…1.
func (c Color) Tint(k float32) Color {
	c = c.Scale(k)
	return Color{exact.Saturate(c.R), exact.Saturate(c.G), exact.Saturate(c.B)}
}

// Blend returns the colour a share of the way from c to other.
func (c Color) Blend(other Color, share float32) Color {
	t := exact.Saturate(share)
	return Color{exact.Mix(c.R, other.R, t), exact.Mix(c.G, other.G, t), exact.Mix(c.B, other.B, t)}
}
