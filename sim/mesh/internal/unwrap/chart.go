package unwrap

import (
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/surface"
	"github.com/flaybench/flaybench/sim/vec"
)

// headingsTried is how many even turns within a right angle are tried for a chart.
const headingsTried = 24

// chart is a piece of the surface, seen flat.
type chart struct {
	view
	triangles []int32
	// stretch makes up for foreshortening, so that all charts are equally dense.
	stretch float64
	// border holds the two ends of each outer edge, stretched.
	border []Point
	area   float64
	spot   spot
}

// measure finds the chart's stretch and border, and turns it to lie in a small,
// wide rectangle.
func (c *chart) measure(s *surface.Surface, chartOf []int32) {
	var (
		seen   float64
		border []vec.Vec3
	)
	for _, triangle := range c.triangles {
		c.area += float64(s.Areas[triangle])
		seen += float64(float64(s.Areas[triangle]) * math.Abs(float64(s.Normals[triangle].Dot(c.normal))))
		for edge := 3 * int(triangle); edge < 3*int(triangle)+3; edge++ {
			if !c.continuesOver(s, edge, chartOf) {
				from, to := s.Ends(edge)
				border = append(border, from, to)
			}
		}
	}
	c.stretch = 1
	if seen > c.area/4 {
		c.stretch = math.Sqrt(c.area / seen)
	}
	c.border = make([]Point, len(border))
	projectBorder := func() {
		for i, p := range border {
			c.border[i] = c.project(p).scale(c.stretch)
		}
	}
	projectBorder()
	c.view = c.turned(tightestHeading(c.border))
	projectBorder()
}

// continuesOver reports whether the chart lies on both sides of an edge.
func (c *chart) continuesOver(s *surface.Surface, edge int, chartOf []int32) bool {
	links := s.Links.Of(edge)
	if len(links) != 1 {
		return false
	}
	own, other := edge/3, int(links[0]/3)
	from, to := s.Ends(edge)
	otherFrom, otherTo := s.Ends(int(links[0]))
	faces := func(triangle int) bool { return s.Areas[triangle] > 0 && s.Normals[triangle].Dot(c.normal) > 0.1 }
	return chartOf[other] == chartOf[own] && from == otherTo && to == otherFrom && faces(own) && faces(other)
}

// tightestHeading returns the direction of the long side of a small rectangle
// round a border.
func tightestHeading(border []Point) Point {
	best, least := Point{X: 1}, math.Inf(1)
	try := func(heading Point) {
		bounds := emptyExtent()
		for _, p := range border {
			bounds = bounds.with(p.turned(heading))
		}
		width, height := bounds.x.length(), bounds.y.length()
		area := float64(width * height)
		if area < least {
			best, least = heading, area
			if height > width {
				best = Point{-heading.Y, heading.X}
			}
		}
	}
	// Made things have straight sides, which even turns would just miss.
	longest := 0.0
	var straight Point
	for i := 0; i < len(border); i += 2 {
		edge := border[i+1].sub(border[i])
		length := math.Sqrt(float64(edge.X*edge.X) + float64(edge.Y*edge.Y))
		if length > longest {
			longest, straight = length, edge.scale(1/length)
		}
	}
	if longest > 0 {
		try(straight)
	}
	for i := range headingsTried {
		sin, cos := exact.SinCos(float32(float32(i) * (exact.TwoPi / 4 / headingsTried)))
		try(Point{float64(cos), float64(sin)})
	}
	return best
}
