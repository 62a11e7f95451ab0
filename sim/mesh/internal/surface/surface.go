// Package surface finds how the triangles of a mesh join, whichever vertices
// they happen to share.
//
// Edge number 3·t + c runs from corner c of triangle t to its next corner. The
// layout of the wound atlas depends on every decision made here.
package surface

import (
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/lists"
	"github.com/flaybench/flaybench/sim/vec"
)

// Surface is a mesh in its rest pose. It never changes.
type Surface struct {
	Positions []vec.Vec3
	Indices   []uint32
	// Normals holds each triangle's unit normal. For a triangle without area it
	// is any direction across its edges.
	Normals []vec.Vec3
	// Areas holds each triangle's area in square metres, and Area their sum.
	Areas []float32
	Area  float64
	// Welded holds, for each vertex, the first vertex at the same position.
	Welded []uint32
	// Links holds, for each edge, the edges of other triangles that lie along it.
	Links lists.Lists[int32]

	// The rest is for a surface of parts only. Triangles that their edges join
	// have the same number in Shells.
	Shells []int32
	labels []Label
	mounts map[int32]int32 // by shell; never iterated
	seams  lists.Lists[Seam]
}

// New measures and joins the triangles.
func New(positions []vec.Vec3, indices []uint32) *Surface {
	s := measure(positions, indices)
	s.setLinks(s.bridge(s.pairEdges()))
	return s
}

func measure(positions []vec.Vec3, indices []uint32) *Surface {
	count := len(indices) / 3
	s := &Surface{Positions: positions, Indices: indices, Normals: make([]vec.Vec3, count), Areas: make([]float32, count)}
	for triangle := range count {
		corners := s.Corners(triangle)
		normal, area := Facing(corners)
		if area == 0 {
			normal, _ = Unit(corners[1].Sub(corners[0])).Frame()
		}
		s.Normals[triangle], s.Areas[triangle] = normal, area
		s.Area += float64(area)
	}
	s.weld()
	return s
}

// Corners returns a triangle's positions.
func (s *Surface) Corners(triangle int) [3]vec.Vec3 {
	v := s.Indices[3*triangle:][:3]
	return [3]vec.Vec3{s.Positions[v[0]], s.Positions[v[1]], s.Positions[v[2]]}
}

// Ends returns where an edge starts and ends.
func (s *Surface) Ends(edge int) (from, to vec.Vec3) {
	return s.Positions[s.Indices[edge]], s.Positions[s.Indices[next(edge)]]
}

// Heading returns an edge's unit direction.
func (s *Surface) Heading(edge int) vec.Vec3 {
	from, to := s.Ends(edge)
	return Unit(to.Sub(from))
}

// Opposed reports whether two linked edges run opposite ways, as they do
// between triangles that are wound alike.
func (s *Surface) Opposed(edge, other int) bool {
	a, b := s.Ends(edge)
	c, d := s.Ends(other)
	return a == d || b.Sub(a).Dot(d.Sub(c)) < 0
}

func next(edge int) int { return edge - edge%3 + (edge+1)%3 }

// Unit returns v scaled to length 1, however short it is, or zero.
func Unit(v vec.Vec3) vec.Vec3 {
	unit, _ := normalize(float64(v.X), float64(v.Y), float64(v.Z))
	return unit
}

// Facing returns a triangle's unit normal and its area, or zeros if it has no
// area. It works in binary64, where tiny triangles do not underflow.
func Facing(corners [3]vec.Vec3) (normal vec.Vec3, area float32) {
	a, b := difference(corners[1], corners[0]), difference(corners[2], corners[0])
	normal, length := normalize(
		float64(a[1]*b[2])-float64(a[2]*b[1]),
		float64(a[2]*b[0])-float64(a[0]*b[2]),
		float64(a[0]*b[1])-float64(a[1]*b[0]),
	)
	area = float32(length / 2)
	if !(area > 0 && exact.Finite(area)) {
		return vec.Vec3{}, 0
	}
	return normal, area
}

func normalize(x, y, z float64) (unit vec.Vec3, length float64) {
	length = math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z))
	if !(length > 0) {
		return vec.Vec3{}, 0
	}
	return vec.Vec3{X: float32(x / length), Y: float32(y / length), Z: float32(z / length)}, length
}

func difference(a, b vec.Vec3) [3]float64 {
	return [3]float64{float64(a.X) - float64(b.X), float64(a.Y) - float64(b.Y), float64(a.Z) - float64(b.Z)}
}
