package figure

import (
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/sim/mesh"
)

// findTears marks the facets of garments that may have holes, and reports whether there are any.
func (c *Character) findTears() (found bool) {
	for i := range c.facets {
		f := &c.facets[i]
		m := &c.meshes[f.mesh]
		f.torn = false
		if kind := c.actor.PartKind(m.Part); c.flay.Garments.Layered && (kind == mesh.Cloth || kind == mesh.Armor) {
			corners := m.Indices[3*f.triangle:][:3]
			f.torn = c.drawing.Marked(m.UVs[corners[0]], m.UVs[corners[1]], m.UVs[corners[2]])
		}
		found = found || f.torn
	}
	return found
}

// inHole takes a fine pixel, whose threads and edges several samples smooth. With one
// sample it takes the true size, as a GPU does.
func (c *Character) inHole(f *facet, at raster.Weights) bool {
	m, point := &c.meshes[f.mesh], shade.Point{PixelMM: 0.1}
	point.Locate(m.Mesh, int(f.triangle), [3]float32{at.A, at.B, at.C}, m.world)
	if view := c.SampledOnce; view != nil {
		_, distance := view.Project(point.World)
		point.PixelMM = 1000 * distance / view.FocalPixels
	}
	return c.drawing.Hole(&point) > 0.5
}
