package studio

import (
	"context"
	"image"

	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/sim/vec"
)

// Labels draws the [Material.Label] of what each pixel's centre shows, on black.
// Once ctx is done the image is unfinished.
func (s *Studio) Labels(ctx context.Context, scene *Scene, view View, _ *Rig) *image.RGBA {
	s.scene, s.view = scene, view.resampled(view.Size, vec.Vec2{})
	s.opaque.Draw(ctx, scene.Opaque.Mesh, s.view.projection(), view.Size)
	s.film.Draw(ctx, scene.Film.Mesh, s.view.projection(), view.Size)
	picture := image.NewRGBA(image.Rectangle{Max: view.Size})
	raster.Bands(ctx, view.Size.Y, func(top, bottom int) {
		var (
			brush brush
			stack raster.Stack
		)
		blended := &stack
		if !s.opaque.Peel(top, bottom, blended) {
			blended = nil
		}
		for pixel := top * view.Size.X; pixel < bottom*view.Size.X; pixel++ {
			s.label(&brush, blended, pixel).Store(picture.Pix, 4*pixel)
		}
	})
	return picture
}

// label looks through what is less than half opaque.
func (s *Studio) label(brush *brush, blended *raster.Stack, pixel int) texel.Texel {
	column, row := pixel%s.view.Size.X, pixel/s.view.Size.X
	paint := func(layer *Layer, seen *raster.Buffer, sheet raster.Sheet) *Material {
		s.paint(brush, layer, seen, sheet, column, row, s.view.Direction(float32(column)+0.5, float32(row)+0.5))
		return &brush.material
	}
	nearest := raster.Sheet{Triangle: s.opaque.Triangles[pixel], Nearness: s.opaque.Nearness[pixel]}
	if blended != nil {
		for sheet := range blended.At(pixel) {
			if paint(&s.scene.Opaque, &s.opaque, sheet).Opacity >= 0.5 {
				nearest = sheet
				break
			}
		}
	}
	film := raster.Sheet{Triangle: s.film.Triangles[pixel], Nearness: s.film.Nearness[pixel]}
	switch {
	case film.Nearness > nearest.Nearness:
		return paint(&s.scene.Film, &s.film, film).Label
	case nearest.Triangle != raster.None:
		return paint(&s.scene.Opaque, &s.opaque, nearest).Label
	}
	return texel.New(0, 0, 0, 255)
}
