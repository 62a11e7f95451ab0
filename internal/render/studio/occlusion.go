package studio

import (
	"context"
	"image"
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// patternSide is the edge of the block of cells that share out one large
	// set of taps between them. A blur of that size gathers it again.
	patternSide = 3
	// hollowReach is how far ambient occlusion looks, in radii of the focus.
	hollowReach = 0.32
	// sameSurface is the greatest relative step in nearness that a blur crosses.
	sameSurface = 0.014
)

// tap is a sample of the unit disc.
type tap struct {
	offset vec.Vec2
	// reach is the offset's length. Scaling by it crowds taps to the middle.
	reach float32
}

// occlusionGrid holds the exposure of every second pixel of every second row.
type occlusionGrid struct {
	size image.Point
	// cells is the blurred copy of noisy.
	noisy, cells []occlusionCell
	patterns     [patternSide * patternSide][]tap
}

type occlusionCell struct {
	nearness float32
	exposure
}

// scatterTaps deals a sunflower spiral out to the cells of a block.
func (g *occlusionGrid) scatterTaps(perCell, pass int) {
	const goldenAngle = 2.399963
	total := perCell * len(g.patterns)
	for cell := range g.patterns {
		g.patterns[cell] = raster.Resize(g.patterns[cell], perCell)
		for i := range perCell {
			seed := i*len(g.patterns) + (4*cell+pass)%len(g.patterns)
			reach := exact.Sqrt((float32(seed) + 0.5) / float32(total))
			sin, cos := math.Sincos(goldenAngle*float64(seed) + float64(pass))
			g.patterns[cell][i] = tap{vec.Vec2{X: float32(cos), Y: float32(sin)}.Scale(reach), reach}
		}
	}
}

func (s *Studio) findOcclusion(ctx context.Context) {
	g := &s.occlusion
	g.size = s.view.Size.Div(2).Add(image.Pt(1, 1))
	g.noisy = raster.Resize(g.noisy, g.size.X*g.size.Y)
	g.cells = raster.Resize(g.cells, len(g.noisy))
	raster.Bands(ctx, g.size.Y, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			s.occludeRow(y)
		}
	})
	raster.Bands(ctx, g.size.Y, g.blur)
}

func (s *Studio) occludeRow(y int) {
	g, view := &s.occlusion, &s.view
	row := min(2*y, view.Size.Y-1)
	first, step := view.Direction(0.5, float32(row)+0.5), view.Right.Div(view.FocalPixels)
	nearFloor := s.scene.Bounds.grown(hollowReach * view.Focus.Radius)
	for x := range g.size.X {
		column := min(2*x, view.Size.X-1)
		cell := occlusionCell{s.nearness(column, row), exposure{1, 1}}
		if cell.nearness > 0 {
			direction := first.Add(step.Scale(float32(column)))
			point, normal := view.Eye.Add(direction.Scale(1/cell.nearness)), vec.Vec3{Y: 1}
			if triangle := s.opaque.Triangles[row*view.Size.X+column]; triangle != raster.None {
				normal = s.scene.Opaque.faceNormal(int(triangle), direction)
			}
			taps := g.patterns[y%patternSide*patternSide+x%patternSide]
			cell.key = s.shadow.exposure(point, normal, taps)
			if nearFloor.holds(point) {
				cell.ambient = s.openness(column, row, cell.nearness, normal, taps)
			}
		}
		g.noisy[y*g.size.X+x] = cell
	}
}

// nearness returns that of what a pixel sees, the floor included.
func (s *Studio) nearness(column, row int) float32 {
	if nearness := s.opaque.Nearness[row*s.view.Size.X+column]; nearness > 0 {
		return nearness
	}
	return s.floorNearness[row]
}

// openness estimates the share of the sky that a pixel's surface sees, from how
// far the surfaces seen round it rise above its plane.
func (s *Studio) openness(column, row int, nearness float32, normal vec.Vec3, taps []tap) float32 {
	const flatness, strength = 0.12, 2.6
	view := &s.view
	normal = vec.Vec3{X: normal.Dot(view.Right), Y: -normal.Dot(view.Up), Z: normal.Dot(view.Forward)}
	perPixel := 1 / view.FocalPixels
	place := func(column, row int, nearness float32) vec.Vec3 {
		return vec.Vec3{
			X: (float32(column) + 0.5 - view.center.X) * perPixel,
			Y: (float32(row) + 0.5 - view.center.Y) * perPixel,
			Z: 1,
		}.Scale(1 / nearness)
	}
	here := place(column, row, nearness)
	reach := hollowReach * view.Focus.Radius
	reachPixels, falloff := reach*view.FocalPixels*nearness, 0.5/(reach*reach)
	var hidden float32
	for _, tap := range taps {
		offset := tap.offset.Scale(reachPixels * tap.reach * tap.reach)
		x, y := column+int(offset.X), row+int(offset.Y)
		if uint(x) >= uint(view.Size.X) || uint(y) >= uint(view.Size.Y) {
			continue
		}
		if other := s.nearness(x, y); other > 0 {
			toward := place(x, y, other).Sub(here)
			gapSquared := toward.Dot(toward) + 1e-4*reach*reach
			hidden += Saturate(toward.Dot(normal)/exact.Sqrt(gapSquared)-flatness) * Saturate(1-gapSquared*falloff)
		}
	}
	return 1 - strength*hidden/float32(len(taps))
}

func (g *occlusionGrid) blur(top, bottom int) {
	for y := top; y < bottom; y++ {
		rows := [patternSide][]occlusionCell{}
		for i := range rows {
			rows[i] = g.noisy[min(max(y+i-1, 0), g.size.Y-1)*g.size.X:][:g.size.X]
		}
		for x, cell := range rows[1] {
			if cell.nearness == 0 { // the wall takes no shadows
				g.cells[y*g.size.X+x] = cell
				continue
			}
			var ambient, key, count float32
			for _, row := range &rows {
				for _, other := range row[max(x-1, 0):min(x+2, len(row))] {
					if exact.Abs(other.nearness-cell.nearness) <= sameSurface*cell.nearness {
						ambient, key, count = ambient+other.ambient, key+other.key, count+1
					}
				}
			}
			if count > 0 {
				cell.exposure = exposure{0.06 + 0.94*Saturate(ambient/count), key / count}
			}
			g.cells[y*g.size.X+x] = cell
		}
	}
}

// at returns a pixel's exposure, from the cells round it on the same surface.
func (g *occlusionGrid) at(column, row int, nearness float32) exposure {
	first := row/2*g.size.X + column/2
	right, down := column&1, row&1*g.size.X
	if right|down == 0 {
		return g.cells[first].exposure
	}
	var ambient, key, total float32
	for _, index := range [...]int{first, first + right, first + down, first + right + down} {
		cell := &g.cells[index]
		weight := float32(1)
		if exact.Abs(cell.nearness-nearness) > sameSurface*nearness {
			weight = 1.0 / 64
		}
		ambient, key, total = ambient+weight*cell.ambient, key+weight*cell.key, total+weight
	}
	scale := 1 / total
	return exposure{ambient * scale, key * scale}
}
