package sever

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// columns is the edge of the grid of rays that weigh a piece.
	columns = 32
	// densityKG is that of a cubic metre of body.
	densityKG = 1000
	// mostHullPoints is the number of directions in which the hull is felt for.
	mostHullPoints = 98
)

// bulk is a piece as physics sees it, in its own space.
type bulk struct {
	massKG float32
	center vec.Vec3
	// inertia is the tensor about the centre, for each kilogram.
	inertia vec.Affine
	hull    []vec.Vec3
}

// column is where one ray first and last meets some surface. That gives a volume
// whether or not shells are closed, and counts no overlap twice.
type column struct {
	near, far     float32
	nearAt, farAt vec.Vec3 // in the piece's pose
	met           bool
}

func (c *column) add(depth float32, posed vec.Vec3) {
	if !c.met || depth < c.near {
		c.near, c.nearAt = depth, posed
	}
	if !c.met || depth > c.far {
		c.far, c.farAt = depth, posed
	}
	c.met = true
}

// scales weighs one owner.
type scales struct {
	mesh    *mesh.Mesh
	cuts    Cuts
	owner   int
	posed   []vec.Vec3
	indices []uint32
	// toGrid takes the rest pose to columns, rows and depth in metres.
	toGrid      vec.Affine
	cellArea    float32
	flesh, worn [columns * columns]column
	// points are those that the hull may have, and listed says which vertices are among them.
	points []vec.Vec3
	listed []bool
}

// weigh takes the vertices in the piece's pose. Rays run along its face, which so needn't be closed.
func weigh(m *mesh.Mesh, cuts Cuts, owner int, posed []vec.Vec3) bulk {
	s := &scales{mesh: m, cuts: cuts, owner: owner, posed: posed, indices: m.Geometry().Indices}
	s.listed = make([]bool, len(posed))
	var solid []int
	for _, part := range m.Parts() {
		for triangle := part.FirstTriangle; part.Kind.Stops() && triangle < part.FirstTriangle+part.Triangles; triangle++ {
			sharers := cuts.Sharers(triangle)
			if sharers>>owner&1 == 0 {
				continue
			}
			s.addPoints(triangle, sharers == 1<<owner)
			if part.Kind.Woundable() {
				solid = append(solid, triangle)
			}
		}
	}
	s.layGrid(solid, cuts[owner-1].Normal)
	for _, triangle := range solid {
		s.pierce(triangle)
	}
	b := s.sum()
	b.hull = hullOf(s.points, b.center)
	return b
}

func (s *scales) restCorners(triangle int) [3]vec.Vec3 {
	v, rest := s.indices[3*triangle:][:3], s.mesh.RestPositions()
	return [3]vec.Vec3{rest[v[0]], rest[v[1]], rest[v[2]]}
}

func (s *scales) posedCorners(triangle int) [3]vec.Vec3 {
	v := s.indices[3*triangle:][:3]
	return [3]vec.Vec3{s.posed[v[0]], s.posed[v[1]], s.posed[v[2]]}
}

// addPoints adds a triangle's corners or, if it is split, the owner's among points along its edges.
func (s *scales) addPoints(triangle int, whole bool) {
	if whole {
		for _, vertex := range s.indices[3*triangle:][:3] {
			if !s.listed[vertex] {
				s.listed[vertex], s.points = true, append(s.points, s.posed[vertex])
			}
		}
		return
	}
	// A long edge needs many steps, and a mesh of short ones has many edges.
	corners := s.posedCorners(triangle)
	for from := range corners {
		length := corners[(from+1)%3].Sub(corners[from]).Len()
		steps := 1 + int(exact.Clamp(float32(10*length)/s.cuts[len(s.cuts)-1].Radius, 0, 31))
		for step := range steps {
			var weights [3]float32
			weights[from], weights[(from+1)%3] = float32(steps-step)/float32(steps), float32(step)/float32(steps)
			if s.cuts.Owner(triangle, weights) == s.owner {
				s.points = append(s.points, blend(corners, weights))
			}
		}
	}
}

func (s *scales) layGrid(triangles []int, normal vec.Vec3) {
	// From the front, arms and legs lie beside the trunk and each other.
	ray := s.mesh.Facing()
	if exact.Abs(ray.Dot(normal)) > 0.7 {
		ray = vec.Vec3{Y: 1}
	}
	across := normal.Cross(ray).UnitOr(vec.Vec3{X: 1})
	toPlane, _ := vec.Affine{X: across, Y: normal, Z: across.Cross(normal)}.Inverse()
	low := vec.Vec3{X: math.MaxFloat32, Y: math.MaxFloat32}
	high := low.Neg()
	for _, triangle := range triangles {
		for _, corner := range s.restCorners(triangle) {
			at := toPlane.Point(corner)
			low, high = low.Min(at), high.Max(at)
		}
	}
	// Triangles that the cut splits reach far behind it on a coarse mesh.
	cut := s.cuts[s.owner-1]
	if face := toPlane.Point(cut.Origin).Y - cut.Ragged; !s.reachesBack(triangles, cut) {
		low.Y = max(low.Y, face)
	}
	cell := high.Sub(low).Div(columns)
	s.cellArea = float32(cell.X * cell.Y)
	fromGrid := vec.Affine{X: vec.Vec3{X: cell.X}, Y: vec.Vec3{Y: cell.Y}, Z: vec.Vec3{Z: 1}, Origin: vec.Vec3{X: low.X, Y: low.Y}}
	toGrid, _ := fromGrid.Inverse()
	s.toGrid = toGrid.Mul(toPlane)
}

// reachesBack reports whether some of the piece hangs back across the plane, as arms do from a chest.
func (s *scales) reachesBack(triangles []int, cut *Cut) bool {
	return slices.ContainsFunc(triangles, func(triangle int) bool {
		return cut.sides[triangle] == Goes && cut.Height(s.restCorners(triangle)[0]) < 0
	})
}

func (s *scales) pierce(triangle int) {
	var flat [3]vec.Vec2
	var depths vec.Vec3
	corners := s.restCorners(triangle)
	for i, depth := range [...]*float32{&depths.X, &depths.Y, &depths.Z} {
		at := s.toGrid.Point(corners[i])
		flat[i], *depth = vec.Vec2{X: at.X, Y: at.Y}, at.Z
	}
	a, b, c := flat[0], flat[1], flat[2]
	index := func(x float32) int { return int(exact.Clamp(x+0.5, 0, columns)) }
	area := areaOf(a, b, c)
	for y := index(min(a.Y, b.Y, c.Y)); y < index(max(a.Y, b.Y, c.Y)); y++ {
		for x := index(min(a.X, b.X, c.X)); x < index(max(a.X, b.X, c.X)); x++ {
			at := vec.Vec2{X: float32(x) + 0.5, Y: float32(y) + 0.5}
			w := vec.Vec3{X: areaOf(at, b, c), Y: areaOf(a, at, c), Z: areaOf(a, b, at)}.Div(area)
			weights := [3]float32{w.X, w.Y, w.Z}
			if !(min(w.X, w.Y, w.Z) >= -1e-5) || !w.Finite() || s.cuts.Owner(triangle, weights) != s.owner {
				continue
			}
			posed := blend(s.posedCorners(triangle), weights)
			s.worn[y*columns+x].add(w.Dot(depths), posed)
			if s.mesh.TriangleKind(triangle) == mesh.Flesh {
				s.flesh[y*columns+x].add(w.Dot(depths), posed)
			}
		}
	}
}

func (s *scales) sum() (b bulk) {
	rods := make([]*column, 0, len(s.worn))
	var length float32
	for i := range s.worn {
		// Clothes stand for the flesh where there is none under them.
		c := &s.flesh[i]
		if float32(2*(c.far-c.near)) < s.worn[i].far-s.worn[i].near {
			c = &s.worn[i]
		}
		if c.far > c.near {
			rods, length = append(rods, c), length+(c.far-c.near)
			b.center = b.center.Add(c.nearAt.Lerp(c.farAt, 0.5).Scale(c.far - c.near))
		}
	}
	if len(rods) == 0 {
		return b
	}
	b.massKG, b.center = float32(float32(length*s.cellArea)*densityKG), b.center.Div(length)
	for _, c := range rods {
		// Two points of Gauss have the inertia of a rod.
		for _, share := range [...]float32{0.2113, 0.7887} {
			r := c.nearAt.Lerp(c.farAt, share).Sub(b.center)
			weighted := r.Scale(float32(0.5*(c.far-c.near)) / length)
			squared, t := weighted.Dot(r), &b.inertia
			t.X = t.X.Add(vec.Vec3{X: squared}).Sub(weighted.Scale(r.X))
			t.Y = t.Y.Add(vec.Vec3{Y: squared}).Sub(weighted.Scale(r.Y))
			t.Z = t.Z.Add(vec.Vec3{Z: squared}).Sub(weighted.Scale(r.Z))
		}
	}
	return b
}

// hullOf returns the points that lie farthest out, towards each point on the faces of a 5×5×5 lattice.
func hullOf(points []vec.Vec3, center vec.Vec3) (hull []vec.Vec3) {
	for i := 0; i < 5*5*5 && len(points) > 0; i++ {
		x, y, z := i%5-2, i/5%5-2, i/25-2
		if max(x, -x, y, -y, z, -z) < 2 {
			continue
		}
		direction := vec.Vec3{X: float32(x), Y: float32(y), Z: float32(z)}
		best, reach := center, float32(-math.MaxFloat32)
		for _, point := range points {
			if own := point.Dot(direction); own > reach {
				best, reach = point, own
			}
		}
		if !slices.Contains(hull, best) {
			hull = append(hull, best)
		}
	}
	return hull
}
