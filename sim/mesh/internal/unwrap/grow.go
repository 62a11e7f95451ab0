package unwrap

import (
	"cmp"
	"math"
	"slices"

	"github.com/flaybench/flaybench/sim/mesh/internal/surface"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// A triangle joins a chart that it faces within 37°.
	minFacing = 0.8
	// Bevels and bumps that are only strayTexels wide join within 60°, since a
	// chart of their own would be nearly all gutter.
	minStrayFacing = 0.5
	strayTexels    = 3
	// longestChart is in sides of a square with the surface's area.
	longestChart = 0.7
	// A chart is tried out this often, each time seen along its last mean normal.
	rehearsals = 2
)

const noChart = -1

// grower cuts a surface into charts that each face one way.
type grower struct {
	*surface.Surface
	chartOf           []int32
	maxLength, stray  float64
	layers            *layers
	members           []member
	rehearsalsAllowed int
}

type member struct {
	triangle int
	// strayed is how far the chart has run, to get here, over triangles that
	// face too far aside.
	strayed float64
}

// growCharts leaves out triangles without area that lie between no others.
func growCharts(s *surface.Surface, size int) []chart {
	side := math.Sqrt(s.Area)
	texel := side / float64(0.8*float64(size))
	g := grower{
		Surface: s, chartOf: slices.Repeat([]int32{noChart}, len(s.Areas)),
		maxLength: float64(longestChart * side), stray: float64(strayTexels * texel),
		rehearsalsAllowed: 4 * rehearsals * len(s.Areas),
	}
	g.layers = newLayers(g.maxLength, float64(2*texel))
	var charts []chart
	for _, seed := range largestFirst(s.Areas) {
		if g.chartOf[seed] == noChart && s.Areas[seed] > 0 {
			charts = append(charts, g.chartFrom(int(seed), int32(len(charts))))
		}
	}
	return charts
}

func largestFirst(areas []float32) []int32 {
	order := make([]int32, len(areas))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(cmp.Compare(areas[b], areas[a]), cmp.Compare(a, b)) })
	return order
}

func (g *grower) chartFrom(seed int, id int32) chart {
	v := viewAlong(g.Normals[seed], g.Corners(seed)[0])
	for i := 0; i < rehearsals && g.rehearsalsAllowed > 0; i++ {
		g.spread(seed, id, &v, func(int) bool { return true })
		g.rehearsalsAllowed -= len(g.members)
		var sum vec.Vec3
		for _, m := range g.members {
			sum = sum.Add(g.Normals[m.triangle].Scale(g.Areas[m.triangle]))
			g.chartOf[m.triangle] = noChart
		}
		mean := surface.Unit(sum)
		if mean.Dot(g.Normals[seed]) >= minFacing {
			v = viewAlong(mean, v.origin)
		}
	}
	g.layers.start(v)
	g.spread(seed, id, &v, func(triangle int) bool {
		return g.Areas[triangle] == 0 || g.layers.add(g.Corners(triangle), g.Normals[triangle])
	})
	c := chart{view: v, triangles: make([]int32, len(g.members))}
	for i, m := range g.members {
		c.triangles[i] = int32(m.triangle)
	}
	return c
}

// spread gathers the triangles that can be reached from a seed and seen in one view.
func (g *grower) spread(seed int, id int32, v *view, admit func(triangle int) bool) {
	flat := v.triangle(g.Corners(seed), 1)
	bounds := emptyExtent().with(flat[:]...)
	g.members, g.chartOf[seed] = append(g.members[:0], member{triangle: seed}), id
	if bounds.longest() > g.maxLength || !admit(seed) {
		return
	}
	for i := 0; i < len(g.members); i++ {
		from := g.members[i]
		for edge := 3 * from.triangle; edge < 3*from.triangle+3; edge++ {
			for _, link := range g.Links.Of(edge) {
				triangle := int(link / 3)
				if g.chartOf[triangle] != noChart || !g.Opposed(edge, int(link)) {
					continue
				}
				strayed := g.strayed(from, triangle, v.normal)
				if strayed > g.stray {
					continue
				}
				flat = v.triangle(g.Corners(triangle), 1)
				wider := bounds.with(flat[:]...)
				if wider.longest() <= g.maxLength && admit(triangle) {
					bounds, g.chartOf[triangle] = wider, id
					g.members = append(g.members, member{triangle, strayed})
				}
			}
		}
	}
}

func (g *grower) strayed(from member, triangle int, normal vec.Vec3) float64 {
	switch facing := g.Normals[triangle].Dot(normal); {
	case g.Areas[triangle] == 0:
		return from.strayed
	case facing >= minFacing:
		return 0
	case facing < minStrayFacing:
		return math.Inf(1)
	}
	c := g.Corners(triangle)
	longest := max(c[1].Sub(c[0]).Len(), c[2].Sub(c[1]).Len(), c[0].Sub(c[2]).Len())
	return from.strayed + float64(2*float64(g.Areas[triangle]))/float64(longest)
}
