package anatomy

import (
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// BoneDirections returns, for each joint, the way that its bone and muscles run
// in the rest pose: towards its children or, at the end of a chain, onwards from
// its parent.
func BoneDirections(m *mesh.Mesh) []vec.Vec3 {
	joints, rest := m.Geometry().Joints, m.RestPose().Joints
	directions := make([]vec.Vec3, len(joints))
	for index, joint := range joints {
		if joint.Parent >= 0 {
			toChild := rest[index].Origin.Sub(rest[joint.Parent].Origin)
			directions[joint.Parent] = directions[joint.Parent].Add(toChild)
		}
	}
	for index, joint := range joints {
		onwards := vec.Vec3{Y: 1}
		if joint.Parent >= 0 {
			onwards = rest[index].Origin.Sub(rest[joint.Parent].Origin).UnitOr(onwards)
		}
		directions[index] = directions[index].UnitOr(onwards)
	}
	return directions
}
