package surface

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/tree"
)

const (
	// A crack is at most this share of the side of a square with the surface's
	// area: about a quarter of a millimetre on a person.
	crackShare = 2e-4
	// mostSearchSteps bounds the search round one edge or triangle in a heap of them.
	mostSearchSteps = 400
	mostBridges     = 2
)

// bridge adds pairs of open edges that lie along each other without sharing
// both ends: T-junctions, and the cracks that rounding leaves between parts.
func (s *Surface) bridge(pairs [][2]int32, open []int32) [][2]int32 {
	crack := float32(crackShare * math.Sqrt(s.Area))
	return s.appendNeighbors(pairs, open, crack, func(edge, other int) bool { return s.liesAlong(edge, other, crack, 8) })
}

// bridgeGaps returns the pairs of rims at which one surface takes up where
// another left off. A rim is an open edge, or the corner of a closed solid.
func (s *Surface) bridgeGaps() [][2]int32 {
	// Cosines of the angles between two triangles' normals, and of the turn from one to the other.
	const sharp, leastOnwards = 0.7, -0.2
	var rims []int32
	for edge := range s.Indices {
		smooth := slices.ContainsFunc(s.Links.Of(edge), func(link int32) bool { return s.Normals[edge/3].Dot(s.Normals[link/3]) > sharp })
		if !smooth && s.Areas[edge/3] > 0 {
			rims = append(rims, int32(edge))
		}
	}
	return s.appendNeighbors(nil, rims, widestGap, func(edge, other int) bool {
		bothOpen := len(s.Links.Of(edge)) == 0 && len(s.Links.Of(other)) == 0
		if !bothOpen && s.Shells[edge/3] == s.Shells[other/3] || !s.liesAlong(edge, other, widestGap, 0.5) {
			return false
		}
		onwards := -s.Inward(edge).Dot(s.Inward(other))
		alongside := s.Heading(edge).Dot(s.Heading(other))
		if bothOpen {
			return onwards > leastOnwards && exact.Abs(alongside) > sharp
		}
		return onwards > sharp && alongside < -sharp
	})
}

// appendNeighbors pairs each of some edges with the first few others within reach that fit it.
func (s *Surface) appendNeighbors(pairs [][2]int32, edges []int32, reach float32, fits func(edge, other int) bool) [][2]int32 {
	boxOf := func(i int) tree.Box {
		start, end := s.Ends(int(edges[i]))
		return tree.Box{Low: start.Min(end), High: start.Max(end)}
	}
	shape := tree.New(len(edges), boxOf)
	boxes := shape.Fit(boxOf)
	for i, edge := range edges {
		box, steps, bridges := boxOf(i), 0, 0
		shape.Search(func(node int) float64 {
			gap := boxes[node].Gap(box)
			steps++
			if gap > reach || steps > mostSearchSteps {
				return math.Inf(1)
			}
			return float64(gap)
		}, func(j int) float64 {
			other := edges[j]
			if bridges < mostBridges && other/3 != edge/3 && fits(int(edge), int(other)) {
				pairs = append(pairs, [2]int32{edge, other})
				bridges++
			}
			return math.MaxFloat64
		})
	}
	return pairs
}

// liesAlong reports whether a good part of an edge runs beside a longer one: no
// farther than reach, and no farther than its own length over slenderness.
func (s *Surface) liesAlong(short, long int, reach, slenderness float32) bool {
	a, b := s.Ends(short)
	start, end := s.Ends(long)
	shortLength, longLength := b.Sub(a).Len(), end.Sub(start).Len()
	if shortLength > longLength || shortLength == longLength && short > long {
		return false
	}
	heading, a, b := s.Heading(long), a.Sub(start), b.Sub(start)
	aside := max(a.Cross(heading).Len(), b.Cross(heading).Len())
	shared := exact.Abs(exact.Clamp(a.Dot(heading), 0, longLength) - exact.Clamp(b.Dot(heading), 0, longLength))
	return aside <= min(reach, shortLength/slenderness) && shared > shortLength/4
}
