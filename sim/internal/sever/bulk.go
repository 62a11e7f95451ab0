package sever

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/spare"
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

// weigher weighs the owners of a mesh in one pose.
type weigher struct {
	mesh    *mesh.Mesh
	indices []uint32
	posed   []vec.Vec3
	cuts    Cuts
	owner   int

	// solid lists the owner's triangles that have weight, and vertices theirs.
	solid    []int
	vertices []uint32
	// onGrid holds a vertex's column, row and depth in metres, and cells the first ray past it each way.
	onGrid      []vec.Vec3
	cells       [][2]uint8
	cellArea    float32
	flesh, worn [columns * columns]column
	// points are those that the hull may have.
	points []vec.Vec3
	// listed says which vertices are among those, and inSolid which are in vertices.
	listed, inSolid []bool
}

var spareScales spare.Stock[weigher]

func newScales(m *mesh.Mesh, pose mesh.Pose) *weigher {
	s, count := spareScales.Take(), len(m.RestPositions())
	s.mesh, s.indices = m, m.Geometry().Indices
	s.posed, s.onGrid, s.cells = spare.Resized(s.posed, count), spare.Resized(s.onGrid, count), spare.Resized(s.cells, count)
	s.listed, s.inSolid = spare.Resized(s.listed, count), spare.Resized(s.inSolid, count)
	m.Deform(pose, s.posed, nil)
	return s
}

func (s *weigher) finish() {
	s.mesh, s.indices, s.cuts = nil, nil, nil
	spareScales.Return(s)
}

// weigh sends rays along a piece's face, which so needn't be closed.
func (s *weigher) weigh(cuts Cuts, owner int) bulk {
	s.cuts, s.owner = cuts, owner
	s.solid, s.vertices, s.points = s.solid[:0], s.vertices[:0], s.points[:0]
	clear(s.listed)
	clear(s.inSolid)
	clear(s.flesh[:])
	clear(s.worn[:])
	for _, part := range s.mesh.Parts() {
		for triangle := part.FirstTriangle; part.Kind.Stops() && triangle < part.FirstTriangle+part.Triangles; triangle++ {
			sharers := cuts.Sharers(triangle)
			if sharers>>owner&1 == 0 {
				continue
			}
			s.addPoints(triangle, sharers == 1<<owner)
			if part.Kind.Woundable() {
				s.addSolid(triangle)
			}
		}
	}
	s.layGrid(cuts[owner-1])
	for _, triangle := range s.solid {
		s.pierce(triangle)
	}
	b := s.sum()
	b.hull = hullOf(s.points)
	return b
}

func (s *weigher) addSolid(triangle int) {
	s.solid = append(s.solid, triangle)
	for _, vertex := range s.indices[3*triangle:][:3] {
		if !s.inSolid[vertex] {
			s.inSolid[vertex], s.vertices = true, append(s.vertices, vertex)
		}
	}
}

func (s *weigher) posedCorners(triangle int) [3]vec.Vec3 {
	v := s.indices[3*triangle:][:3]
	return [3]vec.Vec3{s.posed[v[0]], s.posed[v[1]], s.posed[v[2]]}
}

// addPoints adds a triangle's corners or, if it is split, the owner's among points along its edges.
func (s *weigher) addPoints(triangle int, whole bool) {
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

func (s *weigher) layGrid(cut *Cut) {
	normal, rest := cut.Normal, s.mesh.RestPositions()
	// From the front, arms and legs lie beside the trunk and each other.
	ray := s.mesh.Facing()
	if exact.Abs(ray.Dot(normal)) > 0.7 {
		ray = vec.Vec3{Y: 1}
	}
	across := normal.Cross(ray).UnitOr(vec.Vec3{X: 1})
	toPlane, _ := vec.Affine{X: across, Y: normal, Z: across.Cross(normal)}.Inverse()
	low := vec.Vec3{X: math.MaxFloat32, Y: math.MaxFloat32}
	high := low.Neg()
	for _, vertex := range s.vertices {
		at := toPlane.Point(rest[vertex])
		low, high = low.Min(at), high.Max(at)
	}
	// Triangles that the cut splits reach far behind it on a coarse mesh.
	if face := toPlane.Point(cut.Origin).Y - cut.Ragged; !s.reachesBack(cut) {
		low.Y = max(low.Y, face)
	}
	cell := high.Sub(low).Div(columns)
	s.cellArea = float32(cell.X * cell.Y)
	fromGrid := vec.Affine{X: vec.Vec3{X: cell.X}, Y: vec.Vec3{Y: cell.Y}, Z: vec.Vec3{Z: 1}, Origin: vec.Vec3{X: low.X, Y: low.Y}}
	toGrid, _ := fromGrid.Inverse()
	toGrid = toGrid.Mul(toPlane)
	for _, vertex := range s.vertices {
		at := toGrid.Point(rest[vertex])
		s.onGrid[vertex] = at
		s.cells[vertex] = [2]uint8{uint8(exact.Clamp(at.X+0.5, 0, columns)), uint8(exact.Clamp(at.Y+0.5, 0, columns))}
	}
}

// reachesBack reports whether some of the piece hangs back across the plane, as arms do from a chest.
func (s *weigher) reachesBack(cut *Cut) bool {
	rest := s.mesh.RestPositions()
	return slices.ContainsFunc(s.solid, func(triangle int) bool {
		return cut.sides[triangle] == Goes && cut.Height(rest[s.indices[3*triangle]]) < 0
	})
}

func (s *weigher) pierce(triangle int) {
	v := s.indices[3*triangle:][:3]
	p, q, r := s.cells[v[0]], s.cells[v[1]], s.cells[v[2]]
	// Most triangles slip between the rays.
	if p[0] == q[0] && q[0] == r[0] || p[1] == q[1] && q[1] == r[1] {
		return
	}
	flat := func(vertex uint32) vec.Vec2 { return vec.Vec2{X: s.onGrid[vertex].X, Y: s.onGrid[vertex].Y} }
	a, b, c := flat(v[0]), flat(v[1]), flat(v[2])
	area, depths := areaOf(a, b, c), vec.Vec3{X: s.onGrid[v[0]].Z, Y: s.onGrid[v[1]].Z, Z: s.onGrid[v[2]].Z}
	for y := int(min(p[1], q[1], r[1])); y < int(max(p[1], q[1], r[1])); y++ {
		for x := int(min(p[0], q[0], r[0])); x < int(max(p[0], q[0], r[0])); x++ {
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

func (s *weigher) sum() (b bulk) {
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
