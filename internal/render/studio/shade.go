package studio

import (
	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/sim/vec"
)

// brush is what one goroutine passes to a layer's Paint. It lives on the heap,
// so it is made once per tile.
type brush struct {
	fragment Fragment
	material Material
}

// The pixels that share a level of the backdrop.
const wallRun, floorRun = 8, 2

func (s *Studio) shadeRow(brush *brush, row int) {
	view, start := &s.view, row*s.view.Size.X
	first, step := view.Direction(0.5, float32(row)+0.5), view.Right.Div(view.FocalPixels)
	floorNearness := s.floorNearness[row]
	floorDistance := 1 / floorNearness
	// The floor is seen aslant, which stretches a pixel along it.
	floorPixelMetres := floorDistance / view.FocalPixels / exact.Sqrt(exact.Abs(first.Y))
	// The backdrop is smooth, so one level serves a short run of pixels.
	var level, levelEnds int
	for column, triangle := range s.opaque.Triangles[start:][:view.Size.X] {
		if triangle != raster.None {
			nearness := s.opaque.Nearness[start+column]
			sheet := raster.Sheet{Triangle: triangle, Nearness: nearness}
			s.paint(brush, &s.scene.Opaque, &s.opaque, sheet, column, row, first.Add(step.Scale(float32(column))))
			light := s.rig.shade(&brush.material, brush.fragment.ToEye, s.occlusion.at(column, row, nearness))
			light.display().Store(s.frame, 4*(start+column))
			continue
		}
		if column >= levelEnds {
			brightness, run := s.backdrop.wall(vec.Vec2{X: float32(column), Y: float32(row)}.Sub(view.center)), wallRun
			if floorNearness > 0 {
				point := view.Eye.Add(first.Add(step.Scale(float32(column))).Scale(floorDistance))
				brightness, run = s.backdrop.floor(brightness, point, floorPixelMetres, s.occlusion.at(column, row, floorNearness)), floorRun
			}
			level, levelEnds = int(brightness), column/run*run+run
		}
		s.backdrop.color(level, column, row).Store(s.frame, 4*(start+column))
	}
}

func (s *Studio) shadeFilmRow(brush *brush, row int) {
	start := row * s.view.Size.X
	for column, nearness := range s.film.Nearness[start:][:s.view.Size.X] {
		if nearness <= s.opaque.Nearness[start+column] {
			continue
		}
		sheet := raster.Sheet{Triangle: s.film.Triangles[start+column], Nearness: nearness}
		s.paint(brush, &s.scene.Film, &s.film, sheet, column, row, s.view.Direction(float32(column)+0.5, float32(row)+0.5))
		// The film has no occlusion of its own, so it borrows some from behind.
		behind := s.occlusion.at(column, row, nearness)
		light := s.rig.shade(&brush.material, brush.fragment.ToEye, exposure{0.4 + 0.5*behind.ambient, 0.5 + 0.4*behind.key})
		weight := uint32(Saturate(brush.material.Opacity) * texel.Whole)
		offset := 4 * (start + column)
		texel.Load(s.frame, offset).Mix(light.display(), weight).Store(s.frame, offset)
	}
}

// paint fills the brush with the fragment and material that a pixel sees.
func (s *Studio) paint(brush *brush, layer *Layer, seen *raster.Buffer, sheet raster.Sheet, column, row int, direction vec.Vec3) {
	at := &brush.fragment
	at.Triangle = int(sheet.Triangle)
	at.Weights = seen.Weights(at.Triangle, column, row)
	at.ToEye = Unit(direction.Neg())
	distance := 1 / sheet.Nearness
	at.Point = s.view.Eye.Add(direction.Scale(distance))
	at.PixelMetres = distance * s.view.perPixel
	layer.Paint(at, &brush.material)
}
