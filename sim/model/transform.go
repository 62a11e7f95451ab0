package model

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

func toVec3(v []float64) vec.Vec3 {
	return vec.Vec3{X: float32(v[0]), Y: float32(v[1]), Z: float32(v[2])}
}

// unitQuat scales q to length 1, or returns no rotation. Like skin
// weights, one that is right but for rounding keeps its bits: an exported copy
// of a model then loads as the same mesh, and gets the same atlas.
func unitQuat(q vec.Quat) vec.Quat {
	axis := vec.Vec3{X: q.X, Y: q.Y, Z: q.Z}
	length := exact.Sqrt(axis.Dot(axis) + float32(q.W*q.W))
	if length < 1e-12 || !exact.Finite(length) {
		return vec.Quat{W: 1}
	}
	if exact.Abs(length-1) < 4e-7 {
		return q
	}
	return vec.Quat{X: q.X / length, Y: q.Y / length, Z: q.Z / length, W: q.W / length}
}

// decompose splits the columns of a matrix into a rotation and a scale. A
// mirror becomes a negative scale along X.
func decompose(x, y, z vec.Vec3) (rotation vec.Quat, scale vec.Vec3, sheared bool) {
	scale = vec.Vec3{X: x.Len(), Y: y.Len(), Z: z.Len()}
	x, y, z = x.UnitOr(vec.Vec3{}), y.UnitOr(vec.Vec3{}), z.UnitOr(vec.Vec3{})
	if x.Dot(y.Cross(z)) < 0 {
		scale.X, x = -scale.X, x.Neg()
	}
	sheared = max(exact.Abs(x.Dot(y)), exact.Abs(y.Dot(z)), exact.Abs(z.Dot(x))) > 1e-3
	// An axis that is scaled to nothing follows from the other two.
	x, y, z = x.UnitOr(y.Cross(z)), y.UnitOr(z.Cross(x)), z.UnitOr(x.Cross(y))

	// Shepperd's method: start from the largest component.
	switch {
	case x.X+y.Y+z.Z > 0:
		rotation = vec.Quat{X: y.Z - z.Y, Y: z.X - x.Z, Z: x.Y - y.X, W: 1 + x.X + y.Y + z.Z}
	case x.X > y.Y && x.X > z.Z:
		rotation = vec.Quat{X: 1 + x.X - y.Y - z.Z, Y: y.X + x.Y, Z: z.X + x.Z, W: y.Z - z.Y}
	case y.Y > z.Z:
		rotation = vec.Quat{X: y.X + x.Y, Y: 1 + y.Y - x.X - z.Z, Z: z.Y + y.Z, W: z.X - x.Z}
	default:
		rotation = vec.Quat{X: z.X + x.Z, Y: z.Y + y.Z, Z: 1 + z.Z - x.X - y.Y, W: x.Y - y.X}
	}
	return unitQuat(rotation), scale, sheared
}

// mirroredBinds says which binds turn triangles inside out in the default pose.
func mirroredBinds(geometry *mesh.Geometry) []bool {
	joints := make([]bool, len(geometry.Joints))
	for i, joint := range geometry.Joints {
		joints[i] = (joint.Scale.X < 0) != (joint.Scale.Y < 0) != (joint.Scale.Z < 0) != (joint.Parent >= 0 && joints[joint.Parent])
	}
	binds := make([]bool, len(geometry.Binds))
	for i, bind := range geometry.Binds {
		binds[i] = joints[bind.Joint] != (bind.InverseBind.Determinant() < 0)
	}
	return binds
}
