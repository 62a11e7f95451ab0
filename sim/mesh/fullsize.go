package mesh

import (
	"slices"

	"github.com/flaybench/flaybench/sim/mesh/internal/tree"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// vanishingScale is the largest scale that hides a part. It may also be a change of units.
	vanishingScale = 0.002
	// A hidden part, once shown, is at most this many times as large as the rest of the model.
	largestHidden = 3
)

// AtFullSize returns the mesh with a rest pose in which nothing is scaled away,
// as a part is that a game or a clip shows only at times. For most meshes that
// is the mesh itself. [Mesh.Animate] is the same for both.
//
// Atlas version 2 measures wounds on it.
func (m internalMesh) AtFullSize() *Mesh { return m.fullSize() }

func (m *Mesh) growToFullSize() *Mesh {
	if m.grown {
		return m
	}
	joints := m.fullSizeJoints()
	if slices.Equal(joints, m.geometry.Joints) {
		return m
	}
	geometry := m.geometry
	geometry.Joints = joints
	grown, err := New(geometry)
	if err != nil {
		return m // at that size it would be past the limits
	}
	grown.geometry.Joints, grown.grown = m.geometry.Joints, true
	return grown
}

func (m *Mesh) fullSizeJoints() []Joint {
	joints := slices.Clone(m.geometry.Joints)
	var specks []int
	for i, joint := range joints {
		switch scale := largest(joint.Scale); {
		case joint.ShownScale != vec.Vec3{}:
			joints[i].Scale = joint.ShownScale
		case scale == 0:
			joints[i].Scale = vec.Vec3{X: 1, Y: 1, Z: 1}
		case scale <= vanishingScale:
			specks = append(specks, i)
		}
	}
	if len(specks) > 0 && m.allHidden(specks) {
		for _, i := range specks {
			joints[i].Scale = joints[i].Scale.Div(largest(joints[i].Scale))
		}
	}
	return joints
}

// allHidden reports whether some joints' tiny scales are there to hide what
// they carry, and not because the file counts in millimetres.
func (m *Mesh) allHidden(joints []int) bool {
	boxes := slices.Repeat([]tree.Box{tree.Empty()}, len(m.geometry.Joints))
	for vertex, joint := range m.vertexJoints {
		boxes[joint].Include(tree.Around(m.restPositions[vertex]))
	}
	for i, joint := range slices.Backward(m.geometry.Joints) {
		if joint.Parent >= 0 {
			boxes[joint.Parent].Include(boxes[i])
		}
	}
	return !slices.ContainsFunc(joints, func(i int) bool {
		shown := largest(boxes[i].Size().Max(vec.Vec3{})) / largest(m.geometry.Joints[i].Scale)
		return shown > float32(largestHidden*largest(m.bounds.Size()))
	})
}

func largest(v vec.Vec3) float32 {
	v = sizes(v)
	return max(v.X, v.Y, v.Z)
}
