package tissue

import (
	"image"
	"image/color"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/rgb"
	"github.com/flaybench/flaybench/sim/vec"
)

// Strip draws a cut through all the layers of a table, for the ends of severed
// parts. Depth runs from left to right over the table's span. The height covers
// tileMM, and repeats. The material image holds roughness in its green channel.
func Strip(table Table, look Look, seed uint32, tileMM float32, size image.Point) (albedo, material *image.RGBA) {
	bounds := image.Rect(0, 0, max(size.X, 1), max(size.Y, 1))
	albedo, material = image.NewRGBA(bounds), image.NewRGBA(bounds)
	width, height := float32(bounds.Dx()), float32(bounds.Dy())
	texelsPerMM := width / exact.AtLeast(table.SpanMM(), 0.001)
	palette := NewPalette(look, seed, tileMM, max(1/texelsPerMM, tileMM/height))
	for y := range bounds.Dy() {
		alongMM := float32((float32(y)+0.5)*tileMM) / height
		for x := range bounds.Dx() {
			depthMM := (float32(x) + 0.5) / texelsPerMM
			layer, fraction := table.At(depthMM)
			sample := palette.Flat(layer, fraction, vec.Vec2{X: depthMM, Y: alongMM})
			albedo.SetRGBA(x, y, rgb.Color(sample.Color).Opaque())
			material.SetRGBA(x, y, color.RGBA{G: exact.Byte(sample.Roughness), A: 255})
		}
	}
	return albedo, material
}
