package carve

import (
	"math"

	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// finestEdgeTexels is the edge length below which cutting shows nothing new.
	finestEdgeTexels = 2
	// maxCuts bounds the halvings of one triangle, whatever its shape.
	maxCuts = 28
	// roomEdgeMetres is the edge length down to which room is measured, not
	// interpolated.
	roomEdgeMetres = 0.012
)

// patch is a triangle being cut.
type patch struct {
	source  int32
	corners [3]corner
}

type corner struct {
	vertex uint32
	on     raster.Weights
	// texel is the position in the atlas.
	texel vec.Vec2
}

// cutter holds what one cutting of a body needs.
type cutter struct {
	*Body
	survey *Survey
	// edgeSquared is the squared length, in texels, that edges are cut down to.
	edgeSquared float32
}

// Cut remakes the triangles for an atlas's depths, adding about maxTriangles at
// most. With a nil atlas the mesh stays whole.
func (b *Body) Cut(atlas *mesh.Atlas, survey *Survey, maxTriangles int) {
	b.reset()
	c := cutter{Body: b, survey: survey}
	var uvs []vec.Vec2
	if atlas != nil && survey.woundedTexels() > 0 {
		const trianglesPerEdgeSquared = 8
		uvs = atlas.CornerUVs()
		c.edgeSquared = max(finestEdgeTexels*finestEdgeTexels,
			trianglesPerEdgeSquared*float32(survey.woundedTexels())/float32(maxTriangles))
	}
	for triangle := range b.mesh.TriangleCount() {
		whole := b.whole(triangle)
		if uvs == nil {
			b.emit(&whole)
			continue
		}
		for i := range whole.corners {
			whole.corners[i].texel = uvs[3*triangle+i].Scale(float32(survey.Size))
		}
		c.start(whole)
	}
	for i := range b.leaves {
		b.stitch(&b.leaves[i])
	}
}

func (b *Body) reset() {
	b.Indices, b.Facets, b.leaves = b.Indices[:0], b.Facets[:0], b.leaves[:0]
	clear(b.midpoints)
	b.findInward(b.mesh.RestNormals())
	b.vertices = b.vertices[:0]
	for i, rest := range b.mesh.RestPositions() {
		b.vertices = append(b.vertices, vertex{rest: rest, inward: b.inward[i]})
	}
}

func (b *Body) whole(triangle int) patch {
	indices := b.mesh.Geometry().Indices[3*triangle:]
	return patch{int32(triangle), [3]corner{
		{vertex: b.welded[indices[0]], on: raster.Weights{A: 1}},
		{vertex: b.welded[indices[1]], on: raster.Weights{B: 1}},
		{vertex: b.welded[indices[2]], on: raster.Weights{C: 1}},
	}}
}

// start sinks the corners of one of the mesh's triangles, and cuts it.
func (c *cutter) start(whole patch) {
	if c.wounded(&whole) {
		for _, corner := range whole.corners {
			if v := &c.vertices[corner.vertex]; v.room == 0 {
				v.room = c.measureRoom(v)
				c.sink(v, corner.texel)
			}
		}
	}
	c.cut(whole, maxCuts)
}

func (c *cutter) wounded(p *patch) bool {
	t, u, v := p.corners[0].texel, p.corners[1].texel, p.corners[2].texel
	return c.survey.wounded(
		vec.Vec2{X: min(t.X, u.X, v.X), Y: min(t.Y, u.Y, v.Y)},
		vec.Vec2{X: max(t.X, u.X, v.X), Y: max(t.Y, u.Y, v.Y)})
}

// cut halves a wounded patch across its longest edge until its edges are short.
func (c *cutter) cut(p patch, cutsLeft int) {
	longest, longestSquared := 0, float32(0)
	for i := range p.corners {
		span := p.corners[(i+1)%3].texel.Sub(p.corners[i].texel)
		if squared := span.Dot(span); squared > longestSquared {
			longest, longestSquared = i, squared
		}
	}
	if cutsLeft == 0 || longestSquared <= c.edgeSquared || !c.wounded(&p) {
		c.leaves = append(c.leaves, p)
		return
	}
	first, second := p.halves(longest, c.midpoint(p.corners[longest], p.corners[(longest+1)%3]))
	c.cut(first, cutsLeft-1)
	c.cut(second, cutsLeft-1)
}

// halves splits the patch at a vertex in the middle of the edge that follows a corner.
func (p *patch) halves(side int, vertex uint32) (first, second patch) {
	from, to := p.corners[side], p.corners[(side+1)%3]
	middle := corner{
		vertex: vertex,
		on:     raster.Weights{A: (from.on.A + to.on.A) / 2, B: (from.on.B + to.on.B) / 2, C: (from.on.C + to.on.C) / 2},
		texel:  from.texel.Add(to.texel).Scale(0.5),
	}
	first, second = *p, *p
	first.corners[(side+1)%3], second.corners[side] = middle, middle
	return first, second
}

// midpoint returns the vertex that halves an edge. The triangles on both sides
// share it, also across a seam of the atlas.
func (c *cutter) midpoint(from, to corner) uint32 {
	parents := between(from.vertex, to.vertex)
	if index, made := c.midpoints[parents]; made {
		return index
	}
	a, b := &c.vertices[from.vertex], &c.vertices[to.vertex]
	a.cut, b.cut = true, true
	middle := vertex{parents: parents, rest: a.rest.Lerp(b.rest, 0.5), inward: a.inward.Lerp(b.inward, 0.5), room: (a.room + b.room) / 2}
	if a.rest.Sub(b.rest).Len() > roomEdgeMetres {
		middle.room = c.measureRoom(&middle)
	}
	c.sink(&middle, from.texel.Add(to.texel).Scale(0.5))
	c.vertices = append(c.vertices, middle)
	c.midpoints[parents] = uint32(len(c.vertices) - 1)
	return uint32(len(c.vertices) - 1)
}

// sink sets a vertex's depth, easing off as it nears the room that there is.
func (c *cutter) sink(v *vertex, texel vec.Vec2) {
	depth := c.survey.MetresAt(texel.Scale(1 / float32(c.survey.Size)))
	share := depth / v.room
	v.depth = depth / float32(math.Sqrt(math.Sqrt(float64(1+share*share*share*share))))
}

// measureRoom returns how deep a vertex can sink without passing the middle of a
// thin limb, or a surface that lies under it, as skin does under armour.
func (b *Body) measureRoom(v *vertex) float32 {
	const clearance, plenty = 2e-4, 0.1
	if b.picker == nil {
		b.picker = mesh.NewPicker(b.mesh)
	}
	inward := studio.Unit(v.inward)
	hit, found := b.picker.Pick(vec.Ray{Origin: v.rest.Add(inward.Scale(clearance)), Direction: inward})
	switch {
	case !found:
		return plenty
	case hit.Normal.Dot(inward) > 0:
		return min(0.42*(hit.Distance+clearance), plenty)
	}
	return min(0.85*(hit.Distance+clearance), plenty)
}

// stitch emits a patch, first splitting it wherever a neighbour has halved one
// of its edges, which would otherwise open a crack.
func (b *Body) stitch(p *patch) {
	for side := range p.corners {
		from, to := p.corners[side].vertex, p.corners[(side+1)%3].vertex
		if !b.vertices[from].cut || !b.vertices[to].cut {
			continue
		}
		if middle, halved := b.midpoints[between(from, to)]; halved {
			first, second := p.halves(side, middle)
			b.stitch(&first)
			b.stitch(&second)
			return
		}
	}
	b.emit(p)
}

func (b *Body) emit(p *patch) {
	c := &p.corners
	b.Indices = append(b.Indices, c[0].vertex, c[1].vertex, c[2].vertex)
	b.Facets = append(b.Facets, Facet{p.source, [3]raster.Weights{c[0].on, c[1].on, c[2].on}})
}
