package surface

import (
	"math"

	"github.com/flaybench/flaybench/sim/internal/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/tree"
)

const (
	// A crack is at most this share of the side of a square with the surface's
	// area: about a quarter of a millimetre on a person.
	crackShare = 2e-4
	// mostBridgeSteps bounds the search round one edge in a heap of triangles.
	mostBridgeSteps = 400
	mostBridges     = 2
)

// bridge adds pairs of open edges that lie along each other without sharing
// both ends: T-junctions, and the cracks that rounding leaves between parts.
func (s *Surface) bridge(pairs [][2]int32, open []int32) [][2]int32 {
	crack := float32(crackShare * math.Sqrt(s.Area))
	boxOf := func(i int) tree.Box {
		start, end := s.Ends(int(open[i]))
		return tree.Box{Low: start.Min(end), High: start.Max(end)}
	}
	edges := tree.New(len(open), boxOf)
	boxes := edges.Fit(boxOf)
	for i, edge := range open {
		box, steps, bridges := boxOf(i), 0, 0
		edges.Search(func(node int) float64 {
			gap := boxes[node].Gap(box)
			steps++
			if gap > crack || steps > mostBridgeSteps {
				return math.Inf(1)
			}
			return float64(gap)
		}, func(j int) float64 {
			other := open[j]
			if bridges < mostBridges && other/3 != edge/3 && s.liesAlong(int(edge), int(other), crack) {
				pairs = append(pairs, [2]int32{edge, other})
				bridges++
			}
			return math.MaxFloat64
		})
	}
	return pairs
}

// liesAlong reports whether a good part of an edge runs beside a longer one.
func (s *Surface) liesAlong(short, long int, crack float32) bool {
	a, b := s.Ends(short)
	start, end := s.Ends(long)
	shortLength, longLength := b.Sub(a).Len(), end.Sub(start).Len()
	if shortLength > longLength || shortLength == longLength && short > long {
		return false
	}
	heading, a, b := s.Heading(long), a.Sub(start), b.Sub(start)
	aside := max(a.Cross(heading).Len(), b.Cross(heading).Len())
	shared := exact.Abs(exact.Clamp(a.Dot(heading), 0, longLength) - exact.Clamp(b.Dot(heading), 0, longLength))
	return aside <= min(crack, shortLength/8) && shared > shortLength/4
}
