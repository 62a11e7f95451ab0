package scene

import (
	"slices"

	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/vec"
)

// facet is a triangle of a body or crater mesh of the draw list.
type facet struct {
	mesh *draw.Mesh
	// posed holds the mesh's vertices at the playhead.
	posed    []vec.Vec3
	triangle int
}

// facetsByPart lists all that is drawn of an actor's body.
func facetsByPart(mirror *shade.Mirror, actor *sim.Actor) [][]facet {
	hidden := make([]bool, actor.Mesh().TriangleCount())
	for _, span := range mirror.Hidden {
		for i := range span.Count {
			hidden[span.First+i] = true
		}
	}
	facets := make([][]facet, len(actor.Mesh().Parts()))
	for _, m := range mirror.Meshes {
		if m.Kind != draw.Body && m.Kind != draw.Crater {
			continue
		}
		posed := mirror.Skin(nil, m, actor.Mesh(), actor.Pose())
		for triangle, source := range m.Triangles {
			if m.Kind != draw.Body || !hidden[source] {
				facets[m.Part] = append(facets[m.Part], facet{m, posed, triangle})
			}
		}
	}
	return facets
}

func (f *facet) vertices() []uint32 { return f.mesh.Indices[3*f.triangle:][:3] }

// source returns the model's triangle that the facet lies on.
func (f *facet) source() int { return int(f.mesh.Triangles[f.triangle]) }

func (f *facet) at(values []vec.Vec3) (corners [3]vec.Vec3) {
	if len(values) > 0 {
		for i, vertex := range f.vertices() {
			corners[i] = values[vertex]
		}
	}
	return corners
}

// sinks are zero on a cut face, whose mesh has other data in their place.
func (f *facet) sinks() [3]vec.Vec3 {
	if f.mesh.Face {
		return [3]vec.Vec3{}
	}
	return f.at(f.mesh.Sinks)
}

// face returns the facet in the rest pose.
func (f *facet) face() face {
	made := face{corners: f.at(f.mesh.RestPositions), normals: f.at(f.mesh.RestNormals)}
	made.flat = areaNormal(made.corners).UnitOr(made.normals[0])
	for i, sink := range f.sinks() {
		made.corners[i] = made.corners[i].Add(sink)
	}
	return made
}

// point returns a point to shade. Only its place is posed, for masks in world
// space: normals come out in the rest pose.
func (f *facet) point(on raster.Weights, pixelMetres float32) (p shade.Point) {
	p.Locate(f.mesh, f.triangle, [3]float32{on.A, on.B, on.C}, f.posed)
	p.Normal, p.PixelMM = p.RestNormal, 1000*pixelMetres
	for i, step := range p.Steps {
		p.Steps[i].World = step.Rest.Add(step.Sink)
	}
	return p
}

// cornerOf returns where one of a facet's corners lies on the model.
func (b *body) cornerOf(f *facet, corner int) blend {
	s := f.mesh.Sources[f.vertices()[corner]]
	return blendOf(b.corners(int(s.Triangle)), raster.Weights{A: 1 - s.Second - s.Third, B: s.Second, C: s.Third})
}

// pointOf does so for any point of it.
func (b *body) pointOf(f *facet, on raster.Weights) blend {
	own := b.corners(f.source())
	at := blendOf(own, raster.Weights{})
	for corner, weight := range [3]float32{on.A, on.B, on.C} {
		for _, s := range b.cornerOf(f, corner) {
			// A vertex on an edge may name the triangle on its other side.
			if i := slices.Index(own, s.index); i >= 0 {
				at[i].weight += weight * s.weight
			}
		}
	}
	return at
}

// mark is the most that shows on a facet.
type mark uint8

const (
	unmarked mark = iota
	stained
	wounded
)

// survey shades a facet at points some way apart, and so finds whatever the draw list can show.
func (f *facet) survey(mirror *shade.Mirror, spacingMetres float32) (found mark) {
	if f.mesh.Face || f.sinks() != [3]vec.Vec3{} {
		return wounded
	}
	// Rows run along the shortest side, so that a sliver takes few points.
	corners, first := f.at(f.mesh.RestPositions), 0
	length := func(side int) float32 { return corners[(side+1)%3].Sub(corners[side%3]).Len() }
	for side := range corners {
		if length(side) < length(first) {
			first = side
		}
	}
	const mostSteps = 1024
	steps := func(metres float32) int { return max(int(min(metres/spacingMetres, mostSteps)), 0) + 1 }
	rows := steps(max(length(first+1), length(first+2)))
	for row := range rows + 1 {
		left := 1 - float32(row)/float32(rows)
		columns := steps(left * length(first))
		for column := range columns + 1 {
			var on [3]float32
			along := left * float32(column) / float32(columns)
			on[first], on[(first+1)%3], on[(first+2)%3] = left-along, along, 1-left
			found = max(found, markAt(mirror, f.point(raster.Weights{A: on[0], B: on[1], C: on[2]}, spacingMetres/4)))
			if found == wounded {
				return found
			}
		}
	}
	return found
}

func markAt(mirror *shade.Mirror, p shade.Point) mark {
	const faintest = 1.0 / 512
	plain := shade.Surface{Color: vec.Vec3{X: 0.5, Y: 0.5, Z: 0.5}, Roughness: 0.5, Normal: p.Normal}
	s := plain
	mirror.Shade(&p, &s)
	switch {
	case s.Wounded || s.Hole > 0:
		return wounded
	case s.Flesh > faintest || s.Color.Sub(plain.Color).Len() > faintest:
		return stained
	}
	return unmarked
}
