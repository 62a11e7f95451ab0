package figure

import (
	"slices"

	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/sim/draw"
)

// facet places a triangle of the draw list on the model's triangle that it is part of.
type facet struct {
	// mesh is an index into a character's meshes, and triangle one into that mesh's.
	mesh, triangle int32
	source         int32
	corners        [3]raster.Weights
	// torn is set if it may have holes.
	torn bool
}

// newFacet takes the model's indices.
func newFacet(m *draw.Mesh, number, triangle int, indices []uint32) facet {
	f := facet{mesh: int32(number), triangle: int32(triangle), source: m.Triangles[triangle]}
	if m.Kind == draw.Body {
		f.corners = [3]raster.Weights{{A: 1}, {B: 1}, {C: 1}}
		return f
	}
	own := indices[3*f.source:][:3]
	for corner, vertex := range m.Indices[3*triangle:][:3] {
		// A vertex on an edge may name the triangle on its other side.
		source := m.Sources[vertex]
		var shares [3]float32
		for i, share := range [3]float32{1 - source.Second - source.Third, source.Second, source.Third} {
			if at := slices.Index(own, indices[3*int(source.Triangle)+i]); at >= 0 {
				shares[at] += share
			}
		}
		f.corners[corner] = raster.Weights{A: shares[0], B: shares[1], C: shares[2]}
	}
	return f
}

// onSource converts a point on the facet to one on its source.
func (f *facet) onSource(at raster.Weights) raster.Weights {
	a, b, c := &f.corners[0], &f.corners[1], &f.corners[2]
	return raster.Weights{
		A: a.A*at.A + b.A*at.B + c.A*at.C,
		B: a.B*at.A + b.B*at.B + c.B*at.C,
		C: a.C*at.A + b.C*at.B + c.C*at.C,
	}
}
