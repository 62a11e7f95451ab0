package surface

import (
	"math"

	"github.com/flaybench/flaybench/sim/mesh/internal/lists"
	"github.com/flaybench/flaybench/sim/mesh/internal/tree"
	"github.com/flaybench/flaybench/sim/vec"
)

// mostSeams is how many larger triangles one triangle may be found to run into.
const mostSeams = 6

// Seam is the line along which a triangle disappears into another shell, and a
// triangle of that shell comes out.
type Seam struct {
	Triangle int32
	From, To vec.Vec3
}

// Seams lists where other shells cut through a triangle.
func (s *Surface) Seams(triangle int) []Seam {
	if s.seams.Len() == 0 {
		return nil
	}
	return s.seams.Of(triangle)
}

// overlap is a seam with both its triangles.
type overlap struct {
	Seam
	other int32
}

func (s *Surface) findSeams() {
	overlaps := s.findOverlaps()
	if len(overlaps) == 0 {
		return
	}
	s.seams = lists.Group(len(s.Areas), func(yield func(int, Seam) bool) {
		for _, o := range overlaps {
			if !yield(int(o.other), o.Seam) || !yield(int(o.Triangle), Seam{o.other, o.From, o.To}) {
				return
			}
		}
	})
}

func (s *Surface) findOverlaps() (overlaps []overlap) {
	var triangles []int32
	several := false
	for triangle, area := range s.Areas {
		if area > 0 {
			triangles = append(triangles, int32(triangle))
			several = several || s.Shells[triangle] != s.Shells[triangles[0]]
		}
	}
	if !several {
		return nil
	}
	boxOf := func(i int) tree.Box {
		corners := s.swollen(triangles[i])
		return tree.AroundTriangle(&corners[0], &corners[1], &corners[2])
	}
	shape := tree.New(len(triangles), boxOf)
	boxes, soleShells := shape.Fit(boxOf), s.soleShells(shape, triangles)
	for i, triangle := range triangles {
		box, steps, most := boxOf(i), 0, len(overlaps)+mostSeams
		shape.Search(func(node int) float64 {
			steps++
			if soleShells[node] == s.Shells[triangle] || boxes[node].Gap(box) > 0 || steps > mostSearchSteps {
				return math.Inf(1)
			}
			return 0
		}, func(j int) float64 {
			if len(overlaps) < most && s.mayOverlap(triangle, triangles[j]) {
				overlaps = s.appendOverlap(overlaps, triangle, triangles[j])
			}
			return math.MaxFloat64
		})
	}
	return overlaps
}

// soleShells returns, for each node, the shell that all its triangles belong to, or −1.
func (s *Surface) soleShells(shape *tree.Tree, triangles []int32) []int32 {
	common := func(a, b int32) int32 {
		if a != b {
			return -1
		}
		return a
	}
	return tree.Fold(shape, func(items []int32) int32 {
		shell := s.Shells[triangles[items[0]]]
		for _, i := range items {
			shell = common(shell, s.Shells[triangles[i]])
		}
		return shell
	}, common)
}

// mayOverlap is true of a pair in one order only: the smaller triangle, which has fewer to look for, first.
func (s *Surface) mayOverlap(small, large int32) bool {
	// Triangles that face each other touch, and neither goes on from the other.
	const faceToFace = -0.9
	inOrder := s.Areas[small] < s.Areas[large] || s.Areas[small] == s.Areas[large] && small < large
	return inOrder && s.Shells[small] != s.Shells[large] && s.labels[small].Layer == s.labels[large].Layer &&
		s.Normals[small].Dot(s.Normals[large]) > faceToFace
}

// swollen returns a triangle moved outwards, so that it meets a shell that ends just short of it.
func (s *Surface) swollen(triangle int32) [3]vec.Vec3 {
	corners, outwards := s.Corners(int(triangle)), s.Normals[triangle].Scale(widestGap)
	return [3]vec.Vec3{corners[0].Add(outwards), corners[1].Add(outwards), corners[2].Add(outwards)}
}

func (s *Surface) appendOverlap(overlaps []overlap, a, b int32) []overlap {
	cornersA, cornersB := s.swollen(a), s.swollen(b)
	heading := Unit(s.Normals[a].Cross(s.Normals[b]))
	fromA, toA, cutA := section(cornersA, cornersB[0], s.Normals[b], heading)
	fromB, toB, cutB := section(cornersB, cornersA[0], s.Normals[a], heading)
	if !cutA || !cutB {
		return overlaps
	}
	if fromB.Sub(fromA).Dot(heading) > 0 {
		fromA = fromB
	}
	if toB.Sub(toA).Dot(heading) < 0 {
		toA = toB
	}
	if !(toA.Sub(fromA).Dot(heading) > 0) {
		return overlaps
	}
	// Back to where the triangles' own planes meet.
	swelling := s.Normals[a].Add(s.Normals[b]).Scale(widestGap / (1 + s.Normals[a].Dot(s.Normals[b])))
	return append(overlaps, overlap{Seam{a, fromA.Sub(swelling), toA.Sub(swelling)}, b})
}

// section returns the line along which a plane cuts a triangle, running the way of heading.
func section(corners [3]vec.Vec3, onPlane, normal, heading vec.Vec3) (from, to vec.Vec3, cut bool) {
	ends := make([]vec.Vec3, 0, 2)
	for i, corner := range corners {
		next := corners[(i+1)%3]
		height, nextHeight := corner.Sub(onPlane).Dot(normal), next.Sub(onPlane).Dot(normal)
		if (height > 0) != (nextHeight > 0) {
			ends = append(ends, corner.Lerp(next, height/(height-nextHeight)))
		}
	}
	switch {
	case len(ends) < 2:
		return from, to, false
	case ends[1].Sub(ends[0]).Dot(heading) < 0:
		return ends[1], ends[0], true
	default:
		return ends[0], ends[1], true
	}
}
