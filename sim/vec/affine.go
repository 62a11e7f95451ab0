package vec

// Quat is a rotation as a unit quaternion, in glTF's order of components.
type Quat struct{ X, Y, Z, W float32 }

// Affine is a transform given by where it takes the three axes and the origin:
// the four columns of a 3×4 matrix.
type Affine struct{ X, Y, Z, Origin Vec3 }

// Identity returns the transform that changes nothing.
func Identity() Affine { return Affine{X: Vec3{X: 1}, Y: Vec3{Y: 1}, Z: Vec3{Z: 1}} }

// Compose returns the transform that scales, then rotates, then translates.
func Compose(translation Vec3, rotation Quat, scale Vec3) Affine {
	q := rotation
	x2, y2, z2 := q.X+q.X, q.Y+q.Y, q.Z+q.Z
	xx, yy, zz := float32(q.X*x2), float32(q.Y*y2), float32(q.Z*z2)
	xy, xz, yz := float32(q.X*y2), float32(q.X*z2), float32(q.Y*z2)
	wx, wy, wz := float32(q.W*x2), float32(q.W*y2), float32(q.W*z2)
	return Affine{
		X:      Vec3{1 - (yy + zz), xy + wz, xz - wy}.Scale(scale.X),
		Y:      Vec3{xy - wz, 1 - (xx + zz), yz + wx}.Scale(scale.Y),
		Z:      Vec3{xz + wy, yz - wx, 1 - (xx + yy)}.Scale(scale.Z),
		Origin: translation,
	}
}

// Direction transforms v without the translation.
func (m Affine) Direction(v Vec3) Vec3 {
	return m.X.Scale(v.X).Add(m.Y.Scale(v.Y)).Add(m.Z.Scale(v.Z))
}

// Point transforms p.
func (m Affine) Point(p Vec3) Vec3 { return m.Direction(p).Add(m.Origin) }

// Mul returns the transform that applies inner and then m.
func (m Affine) Mul(inner Affine) Affine {
	return Affine{m.Direction(inner.X), m.Direction(inner.Y), m.Direction(inner.Z), m.Point(inner.Origin)}
}

// Determinant returns the factor by which m scales volume, negative if m mirrors.
func (m Affine) Determinant() float32 { return m.X.Dot(m.Y.Cross(m.Z)) }

// Finite reports whether no entry is infinite or NaN.
func (m Affine) Finite() bool {
	return m.X.Finite() && m.Y.Finite() && m.Z.Finite() && m.Origin.Finite()
}

// Inverse returns the transform that undoes m, or the identity and false if
// there is none.
func (m Affine) Inverse() (Affine, bool) {
	determinant := m.Determinant()
	rowX := m.Y.Cross(m.Z).Div(determinant)
	rowY := m.Z.Cross(m.X).Div(determinant)
	rowZ := m.X.Cross(m.Y).Div(determinant)
	inverse := Affine{
		X: Vec3{rowX.X, rowY.X, rowZ.X},
		Y: Vec3{rowX.Y, rowY.Y, rowZ.Y},
		Z: Vec3{rowX.Z, rowY.Z, rowZ.Z},
	}
	inverse.Origin = inverse.Direction(m.Origin).Neg()
	if !inverse.Finite() {
		return Identity(), false
	}
	return inverse, true
}
