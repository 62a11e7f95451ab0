package carve

import (
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// Body is a character's mesh with its wounded triangles cut small and pushed in.
// The cutting is done in the rest pose, so animation only moves vertices.
type Body struct {
	// Indices lists the triangles, and Facets says where each came from.
	Indices []uint32
	Facets  []Facet

	mesh *mesh.Mesh
	// welded maps each of the mesh's vertices to the first in the same place.
	// Vertices split at seams and creases must sink together.
	welded []uint32
	// vertices starts with the mesh's own; each later one halves an edge.
	vertices  []vertex
	midpoints map[edge]uint32
	// leaves holds the triangles that need no more cutting for their own sake.
	leaves []patch
	// inward is scratch for Pose.
	inward []vec.Vec3
	picker *mesh.Picker
}

// Facet places a triangle of a [Body] on the mesh's triangle that it is part of.
type Facet struct {
	Source  int32
	Corners [3]raster.Weights
}

// OnSource converts a point on the facet to one on its source.
func (f *Facet) OnSource(at raster.Weights) raster.Weights {
	a, b, c := &f.Corners[0], &f.Corners[1], &f.Corners[2]
	return raster.Weights{
		A: a.A*at.A + b.A*at.B + c.A*at.C,
		B: a.B*at.A + b.B*at.B + c.B*at.C,
		C: a.C*at.A + b.C*at.B + c.C*at.C,
	}
}

type vertex struct {
	parents edge
	// rest and inward are in the rest pose.
	rest, inward vec.Vec3
	// depth is in metres, and room is the most that fits, or 0 if unmeasured.
	depth, room float32
	// cut is set if an edge that ends here has a midpoint.
	cut bool
}

// edge is two vertices, the lesser first.
type edge struct{ low, high uint32 }

func between(a, b uint32) edge { return edge{min(a, b), max(a, b)} }

// NewBody prepares a mesh for cutting.
func NewBody(m *mesh.Mesh) *Body {
	type place struct {
		rest      vec.Vec3
		influence mesh.Influence
	}
	rest, influences := m.RestPositions(), m.Geometry().Influences
	b := &Body{mesh: m, welded: make([]uint32, len(rest)), midpoints: map[edge]uint32{}}
	first := make(map[place]uint32, len(rest))
	for i := range rest {
		at := place{rest[i], influences[i]}
		if _, seen := first[at]; !seen {
			first[at] = uint32(i)
		}
		b.welded[i] = first[at]
	}
	return b
}

// Pose appends the body's vertices to out, given the mesh's positions and
// normals in some pose.
func (b *Body) Pose(out, positions, normals []vec.Vec3) []vec.Vec3 {
	start := len(out)
	out = append(out, positions...)
	b.findInward(normals)
	for _, v := range b.vertices[len(positions):] {
		out = append(out, out[start+int(v.parents.low)].Lerp(out[start+int(v.parents.high)], 0.5))
		b.inward = append(b.inward, b.inward[v.parents.low].Lerp(b.inward[v.parents.high], 0.5))
	}
	for i := range b.vertices {
		if depth := b.vertices[i].depth; depth > 0 {
			out[start+i] = out[start+i].Add(studio.Unit(b.inward[i]).Scale(depth))
		}
	}
	return out
}

// findInward sets the direction in which each of the mesh's vertices sinks.
func (b *Body) findInward(normals []vec.Vec3) {
	b.inward = raster.Resize(b.inward, len(normals))
	clear(b.inward)
	for i, normal := range normals {
		b.inward[b.welded[i]] = b.inward[b.welded[i]].Sub(normal)
	}
	for i, sum := range b.inward {
		b.inward[i] = studio.Unit(sum)
	}
}
