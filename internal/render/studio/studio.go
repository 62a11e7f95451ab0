// Package studio lights and photographs a scene of triangles: soft shadows,
// ambient occlusion, a backdrop, tone mapping and anti-aliasing. It knows
// nothing of wounds; the scene says what each point is made of.
package studio

import (
	"context"
	"image"
	"math"

	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// LeastDraftPixels is what a draft of a large picture shades, unless it is allowed more.
	LeastDraftPixels = 640 * 480

	draftShadowSize, refinedShadowSize = 384, 1536
	draftTaps, refinedTaps             = 4, 8
)

// refinedShifts is a rotated grid within a pixel, one point for each pass.
var refinedShifts = [1 << refinedPassesLog2]vec.Vec2{
	{X: -0.375, Y: 0.125}, {X: 0.125, Y: 0.375}, {X: 0.375, Y: -0.125}, {X: -0.125, Y: -0.375},
}

const refinedPassesLog2 = 2

// Studio holds the buffers that pictures are made in. The zero value is ready.
// It serves one goroutine at a time, and itself uses every core.
type Studio struct {
	// DraftPixels, if above [LeastDraftPixels], is how many a draft may shade.
	DraftPixels int

	scene *Scene
	rig   *Rig
	// view is that of the pass in hand.
	view View

	shadow        shadowMap
	opaque, film  raster.Buffer
	floorNearness []float32
	occlusion     occlusionGrid
	backdrop      backdrop

	// frame is the RGBA image of one pass, and smoothed that of a draft after
	// its edges are softened.
	frame, smoothed []byte
	sums            []texel.Texel
}

// Draft photographs a scene quickly. Once ctx is done the image is unfinished.
func (s *Studio) Draft(ctx context.Context, scene *Scene, view View, rig *Rig) *image.RGBA {
	s.scene, s.rig = scene, rig
	s.shadow.update(ctx, scene, &view, rig.Key, draftShadowSize)
	shrink := min(math.Sqrt(float64(max(s.DraftPixels, LeastDraftPixels))/float64(view.Size.X*view.Size.Y)), 1)
	size := image.Pt(int(math.Ceil(float64(view.Size.X)*shrink)), int(math.Ceil(float64(view.Size.Y)*shrink)))
	s.occlusion.scatterTaps(draftTaps, 0)
	s.pass(ctx, view.resampled(size, vec.Vec2{}))

	picture := image.NewRGBA(image.Rectangle{Max: view.Size})
	frame, smoothed := texel.Level{Pix: s.frame, Size: size}, texel.Level{Pix: picture.Pix, Size: size}
	if size != view.Size {
		s.smoothed = raster.Resize(s.smoothed, len(s.frame))
		smoothed.Pix = s.smoothed
	}
	raster.Bands(ctx, size.Y, func(top, bottom int) { smoothEdges(smoothed, frame, top, bottom) })
	if size != view.Size {
		raster.Bands(ctx, view.Size.Y, func(top, bottom int) { enlarge(picture, smoothed, top, bottom) })
	}
	return picture
}

// Refined photographs a scene at full resolution, as the average of several
// passes. Once ctx is done the image is unfinished.
func (s *Studio) Refined(ctx context.Context, scene *Scene, view View, rig *Rig) *image.RGBA {
	s.scene, s.rig = scene, rig
	s.shadow.update(ctx, scene, &view, rig.Key, refinedShadowSize)
	width := view.Size.X
	s.sums = raster.Resize(s.sums, width*view.Size.Y)
	clear(s.sums)
	for pass, shift := range refinedShifts {
		s.occlusion.scatterTaps(refinedTaps, pass)
		s.pass(ctx, view.resampled(view.Size, shift))
		raster.Bands(ctx, view.Size.Y, func(top, bottom int) {
			for i := top * width; i < bottom*width; i++ {
				s.sums[i] += texel.Load(s.frame, 4*i)
			}
		})
	}
	picture := image.NewRGBA(image.Rectangle{Max: view.Size})
	for i, sum := range s.sums {
		sum.Mean(refinedPassesLog2).Store(picture.Pix, 4*i)
	}
	return picture
}

// Seen finds the fragment of Opaque that the last picture shows at a position,
// given as fractions of the picture's sides. ToEye and PixelMetres stay unset.
func (s *Studio) Seen(x, y float32, out *Fragment) (distance float32, found bool) {
	if !(x >= 0 && x < 1 && y >= 0 && y < 1) {
		return 0, false
	}
	grid := s.opaque.Size
	column, row := min(int(x*float32(grid.X)), grid.X-1), min(int(y*float32(grid.Y)), grid.Y-1)
	out.Triangle = int(s.opaque.Triangles[row*grid.X+column])
	if out.Triangle == raster.None {
		return 0, false
	}
	distance = 1 / s.opaque.Nearness[row*grid.X+column]
	out.Weights = s.opaque.Weights(out.Triangle, column, row)
	out.Point = s.view.Eye.Add(s.view.Direction(float32(column)+0.5, float32(row)+0.5).Scale(distance))
	return distance, true
}

// pass draws the scene into s.frame.
func (s *Studio) pass(ctx context.Context, view View) {
	s.view = view
	s.frame = raster.Resize(s.frame, 4*view.Size.X*view.Size.Y)
	s.backdrop.prepare(s.rig, &s.view, s.scene.FloorY)
	s.findFloor()
	s.opaque.Draw(ctx, s.scene.Opaque.Mesh, view.projection(), view.Size)
	hasFilm := len(s.scene.Film.Indices) > 0
	if hasFilm {
		s.film.Draw(ctx, s.scene.Film.Mesh, view.projection(), view.Size)
	}
	s.findOcclusion(ctx)
	raster.Bands(ctx, view.Size.Y, func(top, bottom int) {
		var brush brush
		for row := top; row < bottom; row++ {
			s.shadeRow(&brush, row)
		}
		s.blendSheets(&brush, top, bottom)
		for row := top; hasFilm && row < bottom; row++ {
			s.shadeFilmRow(&brush, row)
		}
	})
}

// findFloor notes the floor's nearness in each row. From below there is none.
func (s *Studio) findFloor() {
	s.floorNearness = raster.Resize(s.floorNearness, s.view.Size.Y)
	height := s.view.Eye.Y - s.scene.FloorY
	for row := range s.floorNearness {
		s.floorNearness[row] = 0
		if descent := -s.view.Direction(0, float32(row)+0.5).Y; descent > 0 && height > 0 {
			s.floorNearness[row] = descent / height
		}
	}
}
