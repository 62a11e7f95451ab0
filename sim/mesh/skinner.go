package mesh

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/tree"
	"github.com/flaybench/flaybench/sim/vec"
)

// skinner poses single triangles and boxes as a ray comes to them, to the same
// bits as [Mesh.Deform]. It lives on the stack for one pick.
type skinner struct {
	mesh    *Mesh
	pose    Pose
	bounds  *skinBounds
	palette bindPalette
	// The morphs move no vertex farther from rest than morphReach, and no
	// coordinate that they move is off by more than morphError of itself.
	morphReach vec.Vec3
	morphError float32
}

func (s *skinner) start(m *Mesh, pose Pose) {
	s.mesh, s.pose, s.bounds = m, pose, m.skinBounds()
	s.morphError = float32(float32(len(m.geometry.Morphs)) * (4 * rounding))
	for i, reach := range s.bounds.morphReaches {
		weight, rest := m.morphWeightIn(pose, i), m.geometry.Morphs[i].RestWeight
		rounded := float32(s.morphError * (exact.Abs(weight) + exact.Abs(rest)))
		s.morphReach = s.morphReach.Add(reach.Scale(exact.Abs(weight-rest) + rounded))
	}
}

func (s *skinner) corners(triangle int) [3]vec.Vec3 {
	v := s.mesh.vertices(triangle)
	return [3]vec.Vec3{s.vertex(int(v[0])), s.vertex(int(v[1])), s.vertex(int(v[2]))}
}

func (s *skinner) vertex(vertex int) vec.Vec3 {
	g := &s.mesh.geometry
	position := g.Positions[vertex]
	for i := range g.Morphs {
		morph, weight := &g.Morphs[i], s.mesh.morphWeightIn(s.pose, i)
		at := vertex - morph.FirstVertex
		if weight != 0 && at >= 0 && at < len(morph.Offsets) {
			position = position.Add(morph.Offsets[at].Scale(weight))
		}
	}
	return s.palette.blend(s.mesh, s.pose, g.Influences[vertex]).Point(position)
}

// box returns a box round the posed triangles under a node of the rest tree, or
// false if it has none.
func (s *skinner) box(index int) (tree.Box, bool) {
	node, posed := s.bounds.nodes[index], tree.Empty()
	boxes := s.bounds.boxesOf(node)
	for i := range boxes {
		center, half := boxes[i].Center(), boxes[i].Size().Scale(0.5)
		padding := s.bounds.padding
		if node.morphed {
			half, padding = half.Add(s.morphReach), padding+s.morphError
		}
		half = half.Add(sizes(center).Add(half).Scale(padding))

		move := s.palette.transform(s.mesh, s.pose, boxes[i].bind)
		stretch := vec.Affine{X: sizes(move.X), Y: sizes(move.Y), Z: sizes(move.Z), Origin: sizes(move.Origin).Scale(padding)}
		center, half = move.Point(center), stretch.Point(half)
		posed.Include(tree.Box{Low: center.Sub(half), High: center.Add(half)})
	}
	return posed, len(boxes) > 0
}
