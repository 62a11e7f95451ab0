package inspect

import (
	"image"
	"math"
	"slices"

	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// UVs is the state of a model's own UVs: whether a game could paint into them.
// Wounds use the atlas, and don't depend on it.
type UVs struct {
	// State is "unique", "overlapping", "tiled", "collapsed" or "missing".
	State string `json:"state"`
	// MissingPercent of the surface has no UVs, and CollapsedPercent of the rest
	// has triangles of no UV area.
	MissingPercent   float32 `json:"missing_percent"`
	CollapsedPercent float32 `json:"collapsed_percent"`
	// OverlapPercent of the covered texture lies under more than one triangle.
	OverlapPercent float32 `json:"overlap_percent"`
}

type uvTriangle [3]vec.Vec2

// page is what triangles must share to overlap: an image, or a material without one.
type page struct {
	image    *model.Image
	material int
}

func surveyUVs(m *model.Model) UVs {
	var all, mapped, collapsed, tiled float64
	pages, positions := map[page][]uvTriangle{}, m.Mesh.RestPositions()
	for _, part := range m.Parts {
		key, set := page{material: part.Material}, 0
		if texture := m.Materials[part.Material].BaseColorTexture; texture != nil {
			key, set = page{image: texture.Image}, texture.UVSet
		}
		for c := range slices.Chunk(m.Mesh.Geometry().Indices[3*part.FirstTriangle:][:3*part.Triangles], 3) {
			area := float64(positions[c[1]].Sub(positions[c[0]]).Cross(positions[c[2]].Sub(positions[c[0]])).Len())
			if all += area; set >= part.UVSets {
				continue
			}
			mapped += area
			t := uvTriangle{m.UVs[c[0]], m.UVs[c[1]], m.UVs[c[2]]}
			if low, high := t.bounds(); max(high.X-low.X, high.Y-low.Y) > 1.01 {
				tiled += area
			}
			if math.Abs(turn(t[0], t[1], t[2])) < 1e-12 {
				collapsed += area
			} else {
				pages[key] = append(pages[key], t)
			}
		}
	}
	uvs := UVs{MissingPercent: percent(all-mapped, all), CollapsedPercent: percent(collapsed, mapped), OverlapPercent: overlap(pages)}
	uvs.State = uvs.judge(percent(tiled, mapped))
	return uvs
}

func (u UVs) judge(tiledPercent float32) string {
	const mostPercent, harmlessPercent = 50, 2
	switch {
	case u.MissingPercent > mostPercent:
		return "missing"
	case u.CollapsedPercent > mostPercent:
		return "collapsed"
	case tiledPercent > harmlessPercent:
		return "tiled"
	case u.OverlapPercent > harmlessPercent:
		return "overlapping"
	case u.MissingPercent > harmlessPercent:
		return "missing"
	case u.CollapsedPercent > harmlessPercent:
		return "collapsed"
	}
	return "unique"
}

// overlap samples each page on a grid that repeats. The grid grows coarser if the
// triangles are many and large, so that no model takes long.
func overlap(pages map[page][]uvTriangle) float32 {
	const finestGrid, mostSamples = 1024, 100e6
	work := len(pages) * finestGrid * finestGrid
	for _, triangles := range pages {
		for _, t := range triangles {
			window := t.window(finestGrid)
			work += window.Dx() * window.Dy()
		}
	}
	grid := int(max(finestGrid*min(math.Sqrt(mostSamples/float64(work)), 1), 1))
	var covered, shared float64
	counts := make([]uint8, grid*grid)
	for _, triangles := range pages {
		clear(counts)
		for _, t := range triangles {
			t.draw(counts, grid)
		}
		for _, count := range counts {
			covered, shared = covered+float64(min(count, 1)), shared+float64(count/2)
		}
	}
	return percent(shared, covered)
}

func (t uvTriangle) bounds() (low, high vec.Vec2) {
	return vec.Vec2{X: min(t[0].X, t[1].X, t[2].X), Y: min(t[0].Y, t[1].Y, t[2].Y)},
		vec.Vec2{X: max(t[0].X, t[1].X, t[2].X), Y: max(t[0].Y, t[1].Y, t[2].Y)}
}

// window returns the samples round a triangle, as far as one repeat from its middle.
func (t uvTriangle) window(grid int) image.Rectangle {
	const farthest = 1e5
	cell := func(uv vec.Vec2) image.Point {
		along := func(x float32) int { return int(math.Floor(float64(min(max(x, -farthest), farthest)) * float64(grid))) }
		return image.Pt(along(uv.X), along(uv.Y))
	}
	low, high := t.bounds()
	middle := cell(t[0].Add(t[1]).Add(t[2]).Scale(1.0 / 3))
	return image.Rectangle{cell(low), cell(high).Add(image.Pt(1, 1))}.Intersect(image.Rectangle{middle, middle}.Inset(-grid))
}

// draw counts up to two for each sample inside the triangle.
func (t uvTriangle) draw(counts []uint8, grid int) {
	if turn(t[0], t[1], t[2]) < 0 {
		t[1], t[2] = t[2], t[1]
	}
	window := t.window(grid)
	for y := window.Min.Y; y < window.Max.Y; y++ {
		for x := window.Min.X; x < window.Max.X; x++ {
			// Off centre, so that no sample lies on the diagonal of a square.
			p := vec.Vec2{X: float32(x) + 0.49, Y: float32(y) + 0.52}.Scale(1 / float32(grid))
			if turn(t[0], t[1], p) > 0 && turn(t[1], t[2], p) > 0 && turn(t[2], t[0], p) > 0 {
				count := &counts[(y%grid+grid)%grid*grid+(x%grid+grid)%grid]
				*count = min(*count+1, 2)
			}
		}
	}
}

// turn returns twice the signed area of a triangle.
func turn(a, b, c vec.Vec2) float64 {
	s, t := b.Sub(a), c.Sub(a)
	return float64(s.X)*float64(t.Y) - float64(s.Y)*float64(t.X)
}
