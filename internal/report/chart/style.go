package chart

import (
	"image/color"
	"math"
)

// Dash is a pattern of dashes. Zero is a solid line, and the patterns repeat after four.
type Dash int

// Pattern returns the lengths of ink and of gaps in turn, in units of a thin
// line's width. A solid line has none.
func (d Dash) Pattern() []float64 {
	return [][]float64{nil, {6, 3.5}, {1.6, 2.6}, {9, 3, 1.6, 3}}[d%4]
}

// Marker is a small shape on a line. Zero is none, and the shapes repeat after five.
type Marker int

// The shapes. A Wedge is a Triangle that points down.
const (
	Circle Marker = iota + 1
	Square
	Triangle
	Diamond
	Wedge
)

// Outline returns the corners of the shape, about one unit from its middle, Y up.
func (m Marker) Outline() []Point {
	if m == 0 {
		return nil
	}
	shape := [...]struct {
		corners       int
		radius, turns float64
	}{{14, 0.95, 0}, {4, 1.2, 0.125}, {3, 1.3, 0.25}, {4, 1.2, 0}, {3, 1.3, 0.75}}[(m-1)%5]
	outline := make([]Point, shape.corners)
	for i := range outline {
		sin, cos := math.Sincos(2 * math.Pi * (shape.turns + float64(i)/float64(shape.corners)))
		outline[i] = Point{shape.radius * cos, shape.radius * sin}
	}
	return outline
}

// Nth returns a series without points whose colour, marker and dashes set it
// apart as the nth, from 0, of several that are not tissues.
func Nth(n int) Series {
	colors := []color.NRGBA{
		{0x6c, 0xb0, 0xf5, 0xff}, {0xf2, 0x9b, 0x48, 0xff}, {0x6f, 0xcf, 0x8e, 0xff}, {0xd8, 0x86, 0xd8, 0xff},
		{0xe6, 0xd8, 0x6a, 0xff}, {0x5c, 0xd0, 0xd0, 0xff}, {0xee, 0x70, 0x70, 0xff},
	}
	return Series{Color: colors[n%len(colors)], Marker: Marker(n + 1), Dash: Dash(n)}
}
