package main

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/flaybench/flaybench/sim/vec"
)

// quadric measures a point's squared distance from a set of planes, after
// Garland and Heckbert.
type quadric struct {
	square   mgl64.Mat3
	linear   mgl64.Vec3
	constant float64
}

func (q quadric) plus(r quadric) quadric {
	return quadric{q.square.Add(r.square), q.linear.Add(r.linear), q.constant + r.constant}
}

// least returns the best point and its error.
func (q quadric) least() (vec.Vec3, float64) {
	scale := 1 / q.square.Trace() // Inv takes a small determinant for none
	best := q.square.Mul(scale).Inv().Mul3x1(q.linear.Mul(scale))
	return at(float32(best[0]), float32(best[1]), float32(best[2])), q.constant - best.Dot(q.linear)
}

func widen(v vec.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v.X), float64(v.Y), float64(v.Z)} }

func (s *triangleMesh) quadrics(importance func(vec.Vec3) float64) []quadric {
	// A slight pull along the surface keeps triangles even, so that they bend well.
	const evenness = 0.002
	quadrics := make([]quadric, len(s.points))
	for _, t := range s.triangles {
		facing := s.facing(t)
		normal := widen(facing.UnitOr(vec.Vec3{}))
		square := normal.OuterProd3(normal).Add(mgl64.Ident3().Mul(evenness)).Mul(float64(facing.Len()) * importance(s.points[t[0]]))
		for _, point := range t {
			p := widen(s.points[point])
			linear := square.Mul3x1(p)
			quadrics[point] = quadrics[point].plus(quadric{square, linear, p.Dot(linear)})
		}
	}
	return quadrics
}

type edge struct {
	a, b   int32
	merged vec.Vec3
	cost   float64
}

// simplify collapses the cheapest edges, in rounds, until few enough triangles are left.
func (s *triangleMesh) simplify(triangles int, importance func(vec.Vec3) float64) {
	quadrics := s.quadrics(importance)
	for len(s.triangles) > triangles {
		fans, touched, left := s.fans(), make([]bool, len(s.points)), len(s.triangles)
		edges := s.edgesByCost(quadrics)
		for _, e := range edges[:len(edges)/4] {
			if left <= triangles || touched[e.a] || touched[e.b] || !s.canCollapse(e, fans) {
				continue
			}
			for _, triangle := range fans[e.b] {
				s.triangles[triangle][slices.Index(s.triangles[triangle][:], e.b)] = e.a
			}
			s.points[e.a], quadrics[e.a] = e.merged, quadrics[e.a].plus(quadrics[e.b])
			touched[e.a], touched[e.b], left = true, true, left-2
		}
		s.triangles = slices.DeleteFunc(s.triangles, collapsed)
	}
	s.dropUnusedPoints()
}

func collapsed(t [3]int32) bool { return t[0] == t[1] || t[1] == t[2] || t[2] == t[0] }

func (s *triangleMesh) edgesByCost(quadrics []quadric) []edge {
	edges := make([]edge, 0, len(s.triangles)*3/2)
	for _, t := range s.triangles {
		for i, a := range t {
			if b := t[(i+1)%3]; a < b {
				merged, cost := quadrics[a].plus(quadrics[b]).least()
				edges = append(edges, edge{a, b, merged, cost})
			}
		}
	}
	slices.SortFunc(edges, func(x, y edge) int {
		return cmp.Or(cmp.Compare(x.cost, y.cost), cmp.Compare(x.a, y.a), cmp.Compare(x.b, y.b))
	})
	return edges
}

// canCollapse refuses to pinch the surface or to fold a triangle over.
func (s *triangleMesh) canCollapse(e edge, fans [][]int32) bool {
	rings := [2][]int32{make([]int32, 0, 16), make([]int32, 0, 16)}
	for side, end := range [2]int32{e.a, e.b} {
		for _, triangle := range fans[end] {
			t := s.triangles[triangle]
			if collapsed(t) {
				continue
			}
			i := slices.Index(t[:], end)
			next, last := t[(i+1)%3], t[(i+2)%3]
			rings[side] = append(rings[side], next)
			after := s.points[next].Sub(e.merged).Cross(s.points[last].Sub(e.merged))
			survives := !slices.Contains(t[:], e.a) || !slices.Contains(t[:], e.b)
			if survives && after.UnitOr(vec.Vec3{}).Dot(s.facing(t).UnitOr(vec.Vec3{})) < 0.5 {
				return false
			}
		}
	}
	shared := slices.DeleteFunc(rings[0], func(point int32) bool { return !slices.Contains(rings[1], point) })
	return len(shared) == 2
}

func (s *triangleMesh) dropUnusedPoints() {
	var kept []vec.Vec3
	places := make([]int32, len(s.points)) // plus 1
	for i := range s.triangles {
		for corner, point := range s.triangles[i] {
			if places[point] == 0 {
				kept = append(kept, s.points[point])
				places[point] = int32(len(kept))
			}
			s.triangles[i][corner] = places[point] - 1
		}
	}
	s.points = kept
}
