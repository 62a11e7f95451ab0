package studio

import (
	"sync"

	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/render/raster"
)

const (
	// seenOpacity is the least at which a probe finds a sheet, not what is behind it.
	seenOpacity = 0.25
	// hiddenShare is the share of light below which further sheets aren't shaded.
	hiddenShare = 0.02
)

var stacks = sync.Pool{New: func() any { return new(raster.Stack) }}

// blendSheets lays glass, hair and the like over a band that is already shaded.
func (s *Studio) blendSheets(brush *brush, top, bottom int) {
	stack := stacks.Get().(*raster.Stack)
	defer stacks.Put(stack)
	if !s.opaque.Peel(top, bottom, stack) {
		return
	}
	for row := top; row < bottom; row++ {
		for column := range s.view.Size.X {
			s.blendPixel(brush, stack, column, row)
		}
	}
}

// blendPixel mixes from front to back, in linear light as engines do.
func (s *Studio) blendPixel(brush *brush, stack *raster.Stack, column, row int) {
	pixel := row*s.view.Size.X + column
	var light RGB
	passing := float32(1)
	seen := raster.Sheet{Triangle: s.opaque.Triangles[pixel], Nearness: s.opaque.Nearness[pixel]}
	for sheet := range stack.At(pixel) {
		direction := s.view.Direction(float32(column)+0.5, float32(row)+0.5)
		s.paint(brush, &s.scene.Opaque, &s.opaque, sheet, column, row, direction)
		own := s.rig.shade(&brush.material, brush.fragment.ToEye, s.sheetExposure(&brush.fragment, sheet.Nearness, column, row))
		opacity := Saturate(brush.material.Opacity)
		light = light.Add(own.Scale(passing * opacity))
		passing *= 1 - opacity
		if opacity >= seenOpacity && sheet.Nearness > seen.Nearness {
			seen = sheet
		}
		if passing < hiddenShare {
			break
		}
	}
	if passing < 1 {
		behind := undisplay(texel.Load(s.frame, 4*pixel))
		light.Add(behind.Scale(passing)).display().Store(s.frame, 4*pixel)
		s.opaque.Triangles[pixel], s.opaque.Nearness[pixel] = seen.Triangle, seen.Nearness
	}
}

// sheetExposure gives a sheet its own shadows, and the ambient occlusion of
// whatever lies close behind it.
func (s *Studio) sheetExposure(at *Fragment, nearness float32, column, row int) exposure {
	normal := s.scene.Opaque.faceNormal(at.Triangle, at.ToEye.Neg())
	exposed := exposure{1, s.shadow.exposure(at.Point, normal, s.occlusion.patterns[0])}
	if behind := s.nearness(column, row); behind > 0 {
		apart := Saturate(exact.Abs(1/behind-1/nearness) / (hollowReach * s.view.Focus.Radius))
		exposed.ambient = apart + (1-apart)*s.occlusion.at(column, row, behind).ambient
	}
	return exposed
}
