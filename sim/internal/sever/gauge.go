package sever

import (
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// Gauge is the cross-section of a part at a blow. Lengths are in metres.
type Gauge struct {
	// Thickness lies along the blow's path, and Width across it.
	Thickness, Width float32
	// Left is the share of the area that wounds have left.
	Left float32
}

// Floor returns the step, in the rest pose, from a point of the skin to the floor of its wound.
type Floor func(triangle int, weights [3]float32) vec.Vec3

// Gauge measures the flesh in the plane through a hit. It reports false if there is none.
func (b *Body) Gauge(at mesh.Hit, normal, path vec.Vec3, floor Floor) (Gauge, bool) {
	d := dividers.Take()
	defer d.finish()
	d.begin(b.mesh, b.cuts, b.cuts.Owner(at.Triangle, at.Weights), at)
	if !d.cross(Plane{Origin: at.RestPoint, Normal: normal}, nil) {
		return Gauge{}, false
	}
	return Gauge{Thickness: d.span(path), Width: d.span(path.Cross(normal)), Left: d.shareLeft(floor)}, true
}

// shareLeft compares the area within the floors of the wounds with that within the skin.
func (s *section) shareLeft(floor Floor) float32 {
	const samples = 160
	var left float32
	pivot := s.core.first.ends[0]
	for g := range s.of(s.core) {
		corners, from, to := cornersOf(s.mesh, int(g.triangle)), g.weights[0], g.weights[1]
		steps := 1 + int(exact.Clamp(float32(samples*g.ends[1].Sub(g.ends[0]).Len())/s.core.length, 0, samples))
		var last vec.Vec2
		for step := range steps + 1 {
			share := float32(step) / float32(steps)
			weights := [3]float32{exact.Mix(from[0], to[0], share), exact.Mix(from[1], to[1], share), exact.Mix(from[2], to[2], share)}
			skin := blend(corners, weights)
			sunk := s.flatten(skin.Add(floor(int(g.triangle), weights)))
			// Each segment dips from the skin and comes back, so that neighbours need not agree.
			if step == 0 {
				last = g.ends[0]
			}
			left += areaOf(pivot, last, sunk)
			last = sunk
		}
		left += areaOf(pivot, last, g.ends[1])
	}
	return exact.Saturate(left / s.core.area)
}

// span returns how wide the core is along a direction in the plane.
func (s *section) span(direction vec.Vec3) float32 {
	flat := s.flatten(s.plane.Origin.Add(direction.UnitOr(s.u)))
	flat = flat.Scale(1 / exact.AtLeast(flat.Len(), 1e-6))
	low, high := float32(math.MaxFloat32), float32(-math.MaxFloat32)
	for g := range s.of(s.core) {
		a, b := g.ends[0].Dot(flat), g.ends[1].Dot(flat)
		low, high = min(low, a, b), max(high, a, b)
	}
	return high - low
}
