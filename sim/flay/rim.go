package flay

import (
	"image"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/vec"
)

// Depths alone place a wound's outline only to the nearest texel. The distance
// to the outline interpolates truly, as in a distance-field font.

// rimRange is how many texels from an outline its distance is kept, or 0.
func (c *Canvas) rimRange() float32 {
	if !c.settings.PerPixel {
		return 0
	}
	return paged.RimRangeMM(c.mmPerTexel) / c.mmPerTexel
}

// rimLevel takes a distance within an outline, as a share of the range.
func rimLevel(within float32) uint8 {
	return uint8(exact.Clamp(float32(within*paged.OnRim)+(paged.OnRim+0.5), 0, 255))
}

// raiseRim joins an outline to those that are there, and reports a change.
func raiseRim(rims *paged.Plane[uint8], index int, level uint8) bool {
	if level == 0 {
		return false
	}
	texel := rims.Ref(index)
	raised := level > *texel
	*texel = max(*texel, level)
	return raised
}

// traceRims outlines the depths of a state that was saved without rims.
func (c *Canvas) traceRims(saved *paged.Marks) {
	for page := range saved.Depths.Pages() {
		if !saved.Depths.Has(page) {
			continue
		}
		for index := range saved.Depths.Marked(page) {
			c.traceRim(saved, image.Pt(saved.Depths.Point(index)))
		}
	}
}

// traceRim puts the outline round one wounded texel, if it has an intact neighbour.
func (c *Canvas) traceRim(saved *paged.Marks, at image.Point) {
	onEdge := false
	for _, step := range [...]image.Point{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}} {
		near := at.Add(step)
		onEdge = onEdge || near.In(c.bounds()) && saved.Depths.At(near.Y*c.size+near.X) == 0
	}
	reach := min(c.rimRange(), tileSize)
	if !onEdge {
		raiseRim(&saved.Rims, at.Y*c.size+at.X, rimLevel(2/reach))
		return
	}
	r := image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))}.Inset(-int(reach)).Intersect(c.bounds())
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			distance := vec.Vec2{X: float32(x - at.X), Y: float32(y - at.Y)}.Len()
			raiseRim(&saved.Rims, y*c.size+x, rimLevel((0.6-distance)/reach))
		}
	}
}
