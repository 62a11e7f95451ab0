package scene

import (
	"cmp"
	"image"
	"slices"

	"github.com/flaybench/flaybench/sim/vec"
)

// face is a triangle to be baked, with its craters sunk. Lengths are in metres.
type face struct {
	corners [3]vec.Vec3
	// normals are those of the intact surface until charts are made, which turn them with a crater's walls.
	normals [3]vec.Vec3
	// flat is the normal of the triangle before it was sunk.
	flat vec.Vec3
	// Faces of one chart agree in texelMetres and group.
	texelMetres float32
	group       int
	// uvs is set by the layout.
	uvs [3]vec.Vec2
}

// areaNormal returns a triangle's normal, with twice its area as length.
func areaNormal(corners [3]vec.Vec3) vec.Vec3 {
	return corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
}

// chart is faces that touch, projected on a plane. A steep wall gets a chart of
// its own, and so as many texels as level skin.
type chart struct {
	faces []int
	group int
	// The plane passes through origin, and normal is right × up.
	origin, right, up, normal vec.Vec3
	texelMetres               float32
	// low and high bound the projected faces.
	low, high vec.Vec2
	// cell is the part of the texture that is the chart's alone.
	cell image.Rectangle
}

// project returns a point in metres, with Y down as in an image.
func (c *chart) project(point vec.Vec3) vec.Vec2 {
	offset := point.Sub(c.origin)
	return vec.Vec2{X: offset.Dot(c.right), Y: -offset.Dot(c.up)}
}

// chartGrower grows charts over a list of faces.
type chartGrower struct {
	faces []face
	// onEdge lists the faces that share two corners.
	onEdge map[[2]vec.Vec3][]int32
	taken  []bool
	// covered holds, for each texel within reach of a chart's origin, the number of the last chart that covered it.
	covered []int32
	reach   int
	number  int32
	texels  []int
}

// makeCharts sorts faces into charts that reach at most so many texels from their middles, unless one face does.
func makeCharts(faces []face, reach int) (charts []*chart) {
	m := chartGrower{
		faces: faces, onEdge: make(map[[2]vec.Vec3][]int32, 2*len(faces)), taken: make([]bool, len(faces)),
		covered: make([]int32, 4*reach*reach), reach: reach,
	}
	largestFirst, areas := make([]int, len(faces)), make([]float32, len(faces))
	for i := range faces {
		largestFirst[i], areas[i] = i, areaNormal(faces[i].corners).Len()
		for side := range 3 {
			edge := faces[i].edge(side)
			m.onEdge[edge] = append(m.onEdge[edge], int32(i))
		}
	}
	slices.SortStableFunc(largestFirst, func(a, b int) int { return cmp.Compare(areas[b], areas[a]) })
	for _, seed := range largestFirst {
		if !m.taken[seed] {
			c := m.grow(seed)
			c.turnNormals(faces)
			charts = append(charts, c)
		}
	}
	return charts
}

// edge is the same from the faces on both sides.
func (f *face) edge(side int) [2]vec.Vec3 {
	a, b := f.corners[side], f.corners[(side+1)%3]
	if cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y), cmp.Compare(a.Z, b.Z)) > 0 {
		a, b = b, a
	}
	return [2]vec.Vec3{a, b}
}

func newChart(seed *face) *chart {
	corners := seed.corners
	c := &chart{group: seed.group, texelMetres: seed.texelMetres, origin: corners[0].Add(corners[1]).Add(corners[2]).Div(3)}
	c.normal = areaNormal(corners).UnitOr(seed.normals[0].UnitOr(vec.Vec3{Z: 1}))
	c.right, _ = c.normal.Frame()
	c.up = c.normal.Cross(c.right)
	return c
}

func (m *chartGrower) grow(seed int) *chart {
	c := newChart(&m.faces[seed])
	m.number++
	mayGrow := m.cover(c, &m.faces[seed])
	m.take(c, seed)
	for next := 0; mayGrow && next < len(c.faces); next++ {
		for side := range 3 {
			for _, other := range m.onEdge[m.faces[c.faces[next]].edge(side)] {
				if f := &m.faces[other]; !m.taken[other] && c.suits(f) && m.cover(c, f) {
					m.take(c, int(other))
				}
			}
		}
	}
	return c
}

func (c *chart) suits(f *face) bool {
	const leastCosine = 0.6 // projection stretches a texel by at most its inverse
	return f.group == c.group && f.texelMetres == c.texelMetres && areaNormal(f.corners).UnitOr(c.normal).Dot(c.normal) > leastCosine
}

func (m *chartGrower) take(c *chart, index int) {
	m.taken[index], c.faces = true, append(c.faces, index)
	for _, corner := range m.faces[index].corners {
		p := c.project(corner)
		c.low = vec.Vec2{X: min(c.low.X, p.X), Y: min(c.low.Y, p.Y)}
		c.high = vec.Vec2{X: max(c.high.X, p.X), Y: max(c.high.Y, p.Y)}
	}
}

// cover claims a face's texels. It fails if the face is out of reach, or lies
// over another of the chart, as a rim can over the floor of its crater.
func (m *chartGrower) cover(c *chart, f *face) bool {
	var outline triangle
	middle, side := vec.Vec2{X: float32(m.reach), Y: float32(m.reach)}, 2*m.reach
	for i, corner := range f.corners {
		outline[i] = c.project(corner).Scale(1 / c.texelMetres).Add(middle)
	}
	bounds := outline.bounds(0)
	if bounds.Empty() || !bounds.In(image.Rect(0, 0, side, side)) {
		return false
	}
	m.texels = m.texels[:0]
	for x, y := range texelsOf(bounds) {
		const inset = 1e-3 // keeps a texel on an edge from counting for both sides
		if on := outline.weights(centerOf(x, y)); min(on.A, on.B, on.C) > inset {
			m.texels = append(m.texels, y*side+x)
		}
	}
	if slices.ContainsFunc(m.texels, func(texel int) bool { return m.covered[texel] == m.number }) {
		return false
	}
	for _, texel := range m.texels {
		m.covered[texel] = m.number
	}
	return true
}

// turnNormals leans each normal as sinking has tilted the chart's faces round it,
// which leaves only fine relief to the normal map.
func (c *chart) turnNormals(faces []face) {
	type tilt struct {
		sum  vec.Vec3
		area float32
	}
	tilts := make(map[vec.Vec3]tilt, len(c.faces))
	for _, index := range c.faces {
		f := &faces[index]
		sunk := areaNormal(f.corners)
		area := sunk.Len()
		for _, corner := range f.corners {
			t := tilts[corner]
			tilts[corner] = tilt{t.sum.Add(sunk.Sub(f.flat.Scale(area))), t.area + area}
		}
	}
	for _, index := range c.faces {
		f := &faces[index]
		for i, corner := range f.corners {
			if t := tilts[corner]; t.area > 0 {
				f.normals[i] = f.normals[i].Add(t.sum.Div(t.area)).UnitOr(c.normal)
			}
		}
	}
}
