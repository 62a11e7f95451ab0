package scene

import (
	"image"
	"iter"
	"math"

	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/vec"
)

// triangle is three corners in an image, in texels.
type triangle [3]vec.Vec2

func centerOf(x, y int) vec.Vec2 { return vec.Vec2{X: float32(x) + 0.5, Y: float32(y) + 0.5} }

func texelsOf(r image.Rectangle) iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(x, y) {
					return
				}
			}
		}
	}
}

// bounds returns the texels within a margin of the triangle.
func (t *triangle) bounds(margin float32) (r image.Rectangle) {
	for _, p := range t {
		r = r.Union(image.Rect(int(p.X-margin), int(p.Y-margin), int(p.X+margin)+1, int(p.Y+margin)+1))
	}
	return r
}

// weights are all negative if the triangle has no area.
func (t *triangle) weights(p vec.Vec2) raster.Weights {
	a, b, c := t[0].Sub(p), t[1].Sub(p), t[2].Sub(p)
	on := raster.Weights{A: b.X*c.Y - b.Y*c.X, B: c.X*a.Y - c.Y*a.X, C: a.X*b.Y - a.Y*b.X}
	area := on.A + on.B + on.C
	if area == 0 {
		return raster.Weights{A: -1, B: -1, C: -1}
	}
	return raster.Weights{A: on.A / area, B: on.B / area, C: on.C / area}
}

// nearest returns the point of the triangle that is nearest to p, and how near.
func (t *triangle) nearest(p vec.Vec2) (on raster.Weights, distance float32) {
	on = t.weights(p)
	if min(on.A, on.B, on.C) >= 0 {
		return on, 0
	}
	var weights [3]float32
	distance = math.MaxFloat32
	for i, from := range t {
		edge := t[(i+1)%3].Sub(from)
		along := studio.Saturate(p.Sub(from).Dot(edge) / edge.Dot(edge))
		away := from.Add(edge.Scale(along)).Sub(p).Len()
		if away < distance {
			distance, weights = away, [3]float32{}
			weights[i], weights[(i+1)%3] = 1-along, along
		}
	}
	return raster.Weights{A: weights[0], B: weights[1], C: weights[2]}, distance
}

// between interpolates the corners of a triangle.
func between[V linear[V]](corners [3]V, on raster.Weights) V {
	return corners[0].Scale(on.A).Add(corners[1].Scale(on.B)).Add(corners[2].Scale(on.C))
}
