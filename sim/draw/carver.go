package draw

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// Wounded triangles are halved until no edge is longer than coarsestEdgeTexels,
	// and then down to finestEdgeTexels where they stray from the true shape.
	coarsestEdgeTexels, finestEdgeTexels = 8, 2
	// strayTexels is how far they may stray, in widths of a texel.
	strayTexels = 0.4
	// mostFineTexels is the area of a crater beyond which all three grow.
	mostFineTexels = 30_000
	// mostHalvings bounds the work on one triangle, whatever its shape.
	mostHalvings = 28
	// roomEdge is the length in metres down to which room is measured, not interpolated.
	roomEdge = 0.012
)

// carver cuts the triangles of one crater small, and sinks them. It works in the
// rest pose, so that animation only moves the vertices.
type carver struct {
	*survey
	picker *mesh.Picker
	// The limits above, for this crater. Edges are squared, in UV units.
	coarsest, finest, stray float32

	points []point
	// corners finds a point by the hull's, and midpoints by the later and the earlier end of the
	// edge that it halves. vertices finds those that a point has in the mesh in hand.
	corners             map[uint32]uint32
	midpoints, vertices numbering
	// leaves holds the facets that need no more halving for their own sake.
	leaves []facet
}

// point is a place on the surface, which the triangles on all sides share.
type point struct {
	hullPoint
	// bindInward is inward as it is before skinning.
	bindInward vec.Vec3
	// With anatomy, floor is the whole step down, and toBind takes that to before skinning.
	floor  vec.Vec3
	toBind vec.Affine
	// depth is that of the wound in metres, and measured is set once it is known.
	depth    float32
	measured bool
	// halved is set if an edge that ends here has a midpoint.
	halved bool
}

// sink eases off as the depth nears the room that there is.
func (p *point) sink() float32 {
	share := p.depth / (p.room + 1e-9)
	share *= share
	return p.depth / exact.Sqrt(exact.Sqrt(1+share*share))
}

// facet is a piece of one of the model's triangles.
type facet struct {
	source  int32
	corners [3]corner
}

type corner struct {
	point uint32
	// on holds the shares of the source's second and third corner.
	on, uv vec.Vec2
}

// carve makes a mesh for each part that some triangles, in rising order, lie on.
func (c *carver) carve(s *survey, triangles []int32, newMesh func() *Mesh) {
	c.survey, c.points, c.leaves = s, c.points[:0], c.leaves[:0]
	if c.corners == nil {
		c.corners = map[uint32]uint32{}
	}
	clear(c.corners)
	c.midpoints.reset()
	c.setLimits(triangles)
	// All corners come first, as a triangle's shape depends on those of its neighbours.
	for _, triangle := range triangles {
		c.whole(triangle)
	}
	for _, triangle := range triangles {
		if s.wounded(triangle) {
			c.halve(c.whole(triangle), mostHalvings)
		} else {
			c.leaves = append(c.leaves, c.whole(triangle))
		}
	}
	var m *Mesh
	for i := range c.leaves {
		if part := int(s.body.partOf[c.leaves[i].source]); m == nil || m.Part != part {
			m = newMesh()
			m.Part = part
			c.vertices.reset()
		}
		c.stitch(m, c.leaves[i])
	}
}

func (c *carver) setLimits(triangles []int32) {
	atlas, area := c.body.atlas, float32(0)
	for _, triangle := range triangles {
		uvs := atlas.CornerUVs()[3*triangle:][:3]
		a, b := uvs[1].Sub(uvs[0]), uvs[2].Sub(uvs[0])
		area += flag(c.wounded(triangle)) * exact.Abs(a.X*b.Y-a.Y*b.X) / 2
	}
	size := float32(atlas.Size())
	texels := area * size * size
	if texels > mostFineTexels {
		// Large triangles can be mostly intact.
		texels = min(texels, float32(c.woundedPages(triangles)*paged.Size*paged.Size))
	}
	coarsening := exact.AtLeast(texels/mostFineTexels, 1)
	c.coarsest = coarsestEdgeTexels * coarsestEdgeTexels * coarsening / (size * size)
	c.finest = finestEdgeTexels * finestEdgeTexels * coarsening / (size * size)
	if !c.hull.keepsFloor {
		// Released presets keep the even, fine triangles that they have always had.
		c.coarsest = c.finest
	}
	if c.shafts != nil {
		c.finest /= 2 // for the edges of bones
	}
	c.stray = strayTexels * exact.Sqrt(coarsening) * atlas.MMPerTexel() / 1000
}

func (c *carver) whole(triangle int32) facet {
	f, hull := facet{source: triangle}, c.hull
	for i, on := range [3]vec.Vec2{{}, {X: 1}, {Y: 1}} {
		at := 3*int(triangle) + i
		own := hull.pointOf[c.indices[at]]
		number, known := c.corners[own]
		if !known {
			number = uint32(len(c.points))
			c.corners[own] = number
			c.points = append(c.points, point{
				hullPoint: hull.points[own], toBind: hull.toBind[own], bindInward: hull.toBind[own].Direction(hull.points[own].inward),
			})
		}
		f.corners[i] = corner{number, on, c.body.atlas.CornerUVs()[at]}
		if p := &c.points[number]; !p.measured && c.wounded(triangle) {
			c.measure(p, f.corners[i].uv)
		}
	}
	return f
}

func (c *carver) measure(p *point, uv vec.Vec2) {
	p.measured = true
	if c.shafts != nil {
		p.floor = c.floorAt(uv)
	} else {
		p.depth = c.depthAt(uv)
	}
}

// halve cuts a facet across its longest edge, again and again, until it fits the wound.
func (c *carver) halve(f facet, halvingsLeft int) {
	longest, squared := 0, float32(0)
	for side := range f.corners {
		step := f.corners[(side+1)%3].uv.Sub(f.corners[side].uv)
		if step.Dot(step) > squared {
			longest, squared = side, step.Dot(step)
		}
	}
	if halvingsLeft == 0 || squared <= c.finest || f.corners[longest].point == f.corners[(longest+1)%3].point || c.fits(&f, squared) {
		c.leaves = append(c.leaves, f)
		return
	}
	first, second := f.halves(longest, c.midpoint(f.corners[longest], f.corners[(longest+1)%3]))
	c.halve(first, halvingsLeft-1)
	c.halve(second, halvingsLeft-1)
}

func (c *carver) fits(f *facet, longestSquared float32) bool {
	if longestSquared > c.coarsest {
		return !c.anyDepth([3]vec.Vec2{f.corners[0].uv, f.corners[1].uv, f.corners[2].uv})
	}
	if c.shafts != nil {
		return c.fitsFloor(f)
	}
	for side, from := range f.corners {
		to := f.corners[(side+1)%3]
		a, b := &c.points[from.point], &c.points[to.point]
		middle := point{hullPoint: hullPoint{room: (a.room + b.room) / 2}, depth: c.depthAt(from.uv.Add(to.uv).Scale(0.5))}
		sinkA, sinkB := a.sink(), b.sink()
		// On a steep wall, an error in depth is a much smaller step off the surface.
		run, rise := b.rest.Sub(a.rest).Len(), sinkB-sinkA
		if exact.Abs(middle.sink()-(sinkA+sinkB)/2)*run > c.stray*exact.Sqrt(run*run+rise*rise) {
			return false
		}
	}
	return true
}

// halves splits a facet at a point in the middle of the edge that follows a corner.
func (f *facet) halves(side int, point uint32) (first, second facet) {
	from, to := f.corners[side], f.corners[(side+1)%3]
	middle := corner{point, from.on.Add(to.on).Scale(0.5), from.uv.Add(to.uv).Scale(0.5)}
	first, second = *f, *f
	first.corners[(side+1)%3], second.corners[side] = middle, middle
	return first, second
}

// midpoint returns the point that halves an edge. The triangles on both sides
// share it, also across a seam of the atlas.
func (c *carver) midpoint(from, to corner) uint32 {
	later, earlier := max(from.point, to.point), min(from.point, to.point)
	if number, made := c.midpoints.find(later, earlier); made {
		return number
	}
	a, b := &c.points[from.point], &c.points[to.point]
	a.halved, b.halved = true, true
	inward := a.inward.Add(b.inward)
	toUnit := 1 / exact.AtLeast(inward.Len(), 0.1)
	middle := point{
		hullPoint:  hullPoint{rest: a.rest.Lerp(b.rest, 0.5), inward: inward.Scale(toUnit), room: (a.room + b.room) / 2},
		bindInward: a.bindInward.Add(b.bindInward).Scale(toUnit),
		toBind:     vec.Affine{X: a.toBind.X.Lerp(b.toBind.X, 0.5), Y: a.toBind.Y.Lerp(b.toBind.Y, 0.5), Z: a.toBind.Z.Lerp(b.toBind.Z, 0.5)},
	}
	c.measure(&middle, from.uv.Add(to.uv).Scale(0.5))
	if c.shafts == nil && a.rest.Sub(b.rest).Len() > roomEdge {
		if c.picker == nil {
			c.picker = mesh.NewPicker(c.body.model)
		}
		middle.room = c.hull.measureRoom(c.picker, middle.rest, middle.inward)
	}
	c.points = append(c.points, middle)
	c.midpoints.add(later, earlier, uint32(len(c.points)-1))
	return uint32(len(c.points) - 1)
}

// stitch adds a facet to a mesh, first splitting it wherever a neighbour has
// halved one of its edges, which would otherwise open a crack.
func (c *carver) stitch(m *Mesh, f facet) {
	for side := range f.corners {
		from, to := f.corners[side].point, f.corners[(side+1)%3].point
		if from == to || !c.points[from].halved || !c.points[to].halved {
			continue
		}
		if middle, halved := c.midpoints.find(max(from, to), min(from, to)); halved {
			first, second := f.halves(side, middle)
			c.stitch(m, first)
			c.stitch(m, second)
			return
		}
	}
	for i := range f.corners {
		m.Indices = append(m.Indices, c.vertex(m, f.source, &f.corners[i]))
	}
	m.Triangles = append(m.Triangles, f.source)
}
