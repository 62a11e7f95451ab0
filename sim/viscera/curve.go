package viscera

import (
	"iter"
	"math/bits"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// station is a place on the smooth line that a strand is drawn along.
type station struct {
	node                float32 // how far along the strand, in nodes
	center, along, side vec.Vec3
}

// pieces yields the first and last node of each unbroken length that shows.
func (s *Strand) pieces() iter.Seq2[int, int] {
	return func(yield func(first, last int) bool) {
		shown := s.whole()
		if inside := s.mouth.inside; inside > 1 && s.mouth.paidOut > 0 {
			shown |= 1 << (inside - 2) &^ s.torn // the segment that is coming out
		}
		for shown != 0 {
			first := bits.TrailingZeros32(shown)
			last := first + bits.TrailingZeros32(^(shown >> first))
			if !yield(first, last) {
				return
			}
			shown &^= below(last)
		}
	}
}

// stations walks along a piece in the given number of steps per segment.
func (s *Strand) stations(first, last, steps int) iter.Seq[station] {
	return func(yield func(station) bool) {
		nodes := s.nodes[first : last+1]
		// The side flips if a piece starts along this slant, so it is a
		// direction in which strands neither hang nor lie.
		at := station{along: tangent(nodes, 0), side: vec.Vec3{X: 0.48, Y: 0.64, Z: -0.6}}
		for step := range (last-first)*steps + 1 {
			way := float32(step) / float32(steps)
			center, slope := spline(nodes, way)
			at.node, at.center, at.along = float32(first)+way, center, slope.UnitOr(at.along)
			at.side = carry(at.side, at.along)
			if !yield(at) {
				return
			}
		}
	}
}

// spline returns a point and the slope there. It lies half way between a
// B-spline, which cuts corners, and Catmull and Rom's, which swings wide, and
// so keeps close to the segments that collide.
func spline(nodes []vec.Vec3, way float32) (point, slope vec.Vec3) {
	i := min(int(way), len(nodes)-2)
	t := way - float32(i)
	from, fromSlope := knot(nodes, i)
	to, toSlope := knot(nodes, i+1)
	span := to.Sub(from)
	cubic := fromSlope.Add(toSlope).Sub(span.Scale(2))
	square := span.Sub(fromSlope).Sub(cubic)
	point = cubic.Scale(t).Add(square).Scale(t).Add(fromSlope).Scale(t).Add(from)
	return point, cubic.Scale(float32(3 * t)).Add(square.Scale(2)).Scale(t).Add(fromSlope)
}

func knot(nodes []vec.Vec3, i int) (point, slope vec.Vec3) {
	before, after := nodes[max(i-1, 0)], nodes[min(i+1, len(nodes)-1)]
	if i == 0 || i == len(nodes)-1 {
		return nodes[i], after.Sub(before)
	}
	return nodes[i].Lerp(before.Lerp(after, 0.5), 1.0/6), after.Sub(before).Scale(0.5)
}

// textureV keeps texels square on a tile that is twice as long as it is wide.
func (s *Strand) textureV(node float32) float32 {
	tile := float32(2 * exact.TwoPi * max(s.radius, shortestSegment))
	return s.draw(lookDraws, 0) + float32(float32(node*s.restLength)/tile)
}
