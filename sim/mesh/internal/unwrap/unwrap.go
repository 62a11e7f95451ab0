// Package unwrap lays a surface out in a square: version 1 of the wound atlas.
//
// The surface is cut into charts that each face one way, and each is projected
// flat and packed by its outline. Digests, saved games and exported models
// depend on the result, so nothing here may change it. A better layout is a new
// version beside this one.
package unwrap

import (
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/surface"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// Gutter is the width in texels of each chart's own border.
	Gutter = 2
	// Larger atlases magnify the layout of this size.
	largestSize = 1024
	// With fewer texels for each chart the gutters narrow to one texel, and
	// then charts are lumped together.
	roomyTexels   = 72
	crampedTexels = 18
)

// Layout is where each triangle lies in the unit square.
type Layout struct {
	// UVs holds three for each triangle.
	UVs []vec.Vec2
	// MetresPerUV is the mean length on the surface of the square's side.
	MetresPerUV float64

	chartOf []int32
	frames  []frame
}

// frame is a chart's view, turned as it lies in the square.
type frame struct {
	view
	metresPerUV float32
}

// New lays out a surface that has some area, for a square of size texels.
func New(s *surface.Surface, size int) *Layout {
	size = min(size, largestSize)
	charts, gutter := growCharts(s, size), Gutter
	if len(charts) > size*size/crampedTexels {
		charts = lump(s, charts, size*size/roomyTexels, size)
	} else if len(charts) > size*size/roomyTexels {
		gutter = 1
	}
	l := &Layout{UVs: make([]vec.Vec2, len(s.Indices))}
	l.measure(s, charts)
	scale, ok := pack(charts, size, gutter)
	if !ok {
		charts = []chart{whole(charts)}
		l.measure(s, charts)
		scale, _ = pack(charts, size, 0)
	}
	l.MetresPerUV = float64(size) / scale
	for i := range charts {
		l.place(s, &charts[i], scale, size)
	}
	l.placeLeftovers(s)
	return l
}

// whole is the last resort of an atlas with a handful of texels: one chart.
func whole(charts []chart) chart {
	all := chart{view: charts[0].view}
	for _, c := range charts {
		all.triangles = append(all.triangles, c.triangles...)
	}
	return all
}

func (l *Layout) measure(s *surface.Surface, charts []chart) {
	l.chartOf = slices.Repeat([]int32{noChart}, len(s.Areas))
	for i, c := range charts {
		for _, triangle := range c.triangles {
			l.chartOf[triangle] = int32(i)
		}
	}
	for i := range charts {
		charts[i].measure(s, l.chartOf)
	}
}

func (l *Layout) place(s *surface.Surface, c *chart, scale float64, size int) {
	for _, triangle := range c.triangles {
		for corner, p := range c.triangle(s.Corners(int(triangle)), c.stretch) {
			texel := p.turned(c.spot.heading).scale(scale).sub(c.spot.corner)
			l.UVs[3*int(triangle)+corner] = vec.Vec2{
				X: exact.Saturate(float32(texel.X / float64(size))), Y: exact.Saturate(float32(texel.Y / float64(size))),
			}
		}
	}
	l.frames = append(l.frames, frame{c.turned(c.spot.heading), float32(l.MetresPerUV / c.stretch)})
}

// placeLeftovers shrinks each triangle without a chart, which has no area, to a
// point that belongs to one of its neighbours.
func (l *Layout) placeLeftovers(s *surface.Surface) {
	cornerAt := slices.Repeat([]int32{-1}, len(s.Positions))
	anyCorner := 0
	for corner, vertex := range s.Indices {
		if s.Areas[corner/3] > 0 {
			cornerAt[s.Welded[vertex]], anyCorner = int32(corner), corner
		}
	}
	for triangle, number := range l.chartOf {
		if number != noChart {
			continue
		}
		uv := l.UVs[anyCorner]
		for _, vertex := range s.Indices[3*triangle:][:3] {
			if corner := cornerAt[s.Welded[vertex]]; corner >= 0 {
				uv = l.UVs[corner]
			}
		}
		copy(l.UVs[3*triangle:], []vec.Vec2{uv, uv, uv})
	}
}

// Slopes returns the steps in space, within the plane of a triangle that has
// area, for one unit of u and of v.
func (l *Layout) Slopes(triangle int, normal vec.Vec3) (perU, perV vec.Vec3) {
	f := &l.frames[l.chartOf[triangle]]
	rise := f.rise(normal)
	return f.right.Add(f.normal.Scale(rise.X)).Scale(f.metresPerUV), f.down.Add(f.normal.Scale(rise.Y)).Scale(f.metresPerUV)
}
