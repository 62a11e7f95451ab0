package mesh

import "github.com/flaybench/flaybench/sim/vec"

// HitAt returns a point of a triangle in a pose, of which the zero value is the
// rest pose. Its Normal points out of the body. The triangle must exist.
func (m *Mesh) HitAt(triangle int, weights [3]float32, pose Pose) Hit {
	if len(pose.Joints) == 0 && len(pose.MorphWeights) == 0 {
		return m.hitAt(triangle, weights, m.corners(triangle, m.restPositions))
	}
	var skinner skinner
	skinner.start(m, pose)
	hit := m.hitAt(triangle, weights, skinner.corners(triangle))
	if m.mirrored(pose, hit.Joint) {
		hit.Normal = hit.Normal.Neg()
	}
	return hit
}

// Carry turns a direction as the skin at a hit turns from one pose to another.
// Its length and its angle to the skin stay.
func (m internalMesh) Carry(at Hit, direction vec.Vec3, fromPose, toPose Pose) vec.Vec3 {
	from, to := m.HitAt(at.Triangle, at.Weights, fromPose), m.HitAt(at.Triangle, at.Weights, toPose)
	second, third, ok := inEdges(from.corners, direction)
	if !ok || to.Normal == (vec.Vec3{}) {
		return direction
	}
	along := to.corners[1].Sub(to.corners[0]).Scale(second).Add(to.corners[2].Sub(to.corners[0]).Scale(third))
	along = along.UnitOr(vec.Vec3{}).Scale(direction.Cross(from.Normal).Len())
	return along.Add(to.Normal.Scale(direction.Dot(from.Normal)))
}
