package raster

import (
	"context"

	"github.com/flaybench/flaybench/internal/kernel/parallel"
)

// BandRows is the height of a tile. Tiles span the picture's width.
const BandRows = 16

// Bands calls work for the rows top…bottom of each tile, as [parallel.Runs] does.
func Bands(ctx context.Context, height int, work func(top, bottom int)) {
	parallel.Runs(ctx, height, BandRows, work)
}
