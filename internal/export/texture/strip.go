package texture

import (
	"image"

	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/tissue"
)

// Strip draws the cut through a table's layers, in texels as near to square as a
// height that is a power of two allows.
func Strip(settings *flay.Settings, table tissue.Table) (albedo, material *image.RGBA) {
	const width, leastHeight, mostHeight = 256, 32, 1024
	height := leastHeight
	for height < mostHeight && 1.4*float32(height)*table.SpanMM() < width*settings.TileMM {
		height *= 2
	}
	return tissue.Strip(table, settings.Look, settings.Seed, settings.TileMM, image.Pt(width, height))
}
