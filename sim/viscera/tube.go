package viscera

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

const maxSides = 32

// circle holds the cosine and sine at each corner of a tube, the first twice.
type circle struct {
	sides   int
	corners [maxSides + 1]vec.Vec2
}

func newCircle(sides int) circle {
	c := circle{sides: min(max(sides, 3), maxSides)}
	for j := range c.sides + 1 {
		c.corners[j].Y, c.corners[j].X = exact.SinCos(float32(exact.TwoPi*float32(j)) / float32(c.sides))
	}
	return c
}

// Tube fills the mesh with the skin of a strand, with 3 to 32 sides. U runs
// once round it and V along it, for [Look.TubeTexture].
//
// With Look.Smooth the tube is curved, more finely the more sides it has, and
// every end is closed. Without, it has one ring per node, and a torn segment
// leaves an open gap.
func (s *Scene) Tube(strand, sides int, mesh *Mesh) {
	mesh.reset()
	target := s.Strand(strand)
	if target == nil {
		return
	}
	round := newCircle(sides)
	if look := &s.settings.Look; look.Smooth {
		target.smoothTube(&round, look, s.drawnFloorY(target), mesh)
	} else {
		target.plainTube(&round, mesh)
	}
	target.allToWorld(mesh.Positions)
}

var up = vec.Vec3{Y: 1}

// tangent is the direction of a run of nodes at one of them.
func tangent(nodes []vec.Vec3, i int) vec.Vec3 {
	return nodes[min(i+1, len(nodes)-1)].Sub(nodes[max(i-1, 0)]).UnitOr(up)
}

// carry turns side as little as will set it square to a new direction.
func carry(side, along vec.Vec3) vec.Vec3 {
	return side.Sub(along.Scale(side.Dot(along))).UnitOr(side)
}

func (s *Strand) plainTube(round *circle, mesh *Mesh) {
	nodes, ring := s.localNodes(), uint32(round.sides+1)
	side, _ := tangent(nodes, 0).Frame()
	for i, node := range nodes {
		along := tangent(nodes, i)
		if i > 0 {
			side = carry(side, along)
		}
		across := along.Cross(side)
		for j, corner := range round.corners[:ring] {
			normal := side.Scale(corner.X).Add(across.Scale(corner.Y))
			uv := vec.Vec2{X: float32(j) / float32(round.sides), Y: float32(i) / float32(s.segments)}
			mesh.addVertex(node.Add(normal.Scale(s.radius)), normal, uv, float32(i))
		}
	}
	for i := range uint32(s.segments) {
		if has(s.whole(), int(i)) {
			mesh.addBand(i*ring, (i+1)*ring, round.sides)
		}
	}
	mesh.addCap(round, 0, nodes[0], tangent(nodes, 0).Neg(), true)
	mesh.addCap(round, uint32(s.segments)*ring, nodes[s.segments], tangent(nodes, s.segments), false)
}

// addCap closes the ring that starts at the given vertex with a flat disc.
func (m *Mesh) addCap(round *circle, ring uint32, center, normal vec.Vec3, backwards bool) {
	hub, middle := m.next(), vec.Vec2{X: 0.5, Y: 0.5}
	m.addVertex(center, normal, middle, m.Along[ring])
	for j, corner := range round.corners[:round.sides+1] {
		m.addVertex(m.Positions[ring+uint32(j)], normal, middle.Add(corner.Scale(0.5)), m.Along[ring])
	}
	for j := range uint32(round.sides) {
		a, b := hub+1+j, hub+2+j
		if backwards {
			a, b = b, a
		}
		m.Indices = append(m.Indices, hub, a, b)
	}
}
