// Package vec provides float32 vectors whose arithmetic gives the same bits on
// every processor.
//
// Each product is written as float32(a*b), which forbids the compiler to fuse
// it with a following addition. All types are plain values, safe to share
// between goroutines.
package vec

import "github.com/flaybench/flaybench/internal/kernel/exact"

// Vec2 is a point in a texture or on a plane.
type Vec2 struct{ X, Y float32 }

// Vec3 is a point or direction in space: metres, with +Y up.
type Vec3 struct{ X, Y, Z float32 }

// Ray is a half line. Direction may have any length but zero.
type Ray struct{ Origin, Direction Vec3 }

// Capsule is all points within Radius of the segment from A to B.
// With A equal to B it is a sphere.
type Capsule struct {
	A, B   Vec3
	Radius float32
}

// Add returns a + b.
func (a Vec2) Add(b Vec2) Vec2 { return Vec2{a.X + b.X, a.Y + b.Y} }

// Sub returns a − b.
func (a Vec2) Sub(b Vec2) Vec2 { return Vec2{a.X - b.X, a.Y - b.Y} }

// Scale returns a·k.
func (a Vec2) Scale(k float32) Vec2 { return Vec2{float32(a.X * k), float32(a.Y * k)} }

// Dot returns the scalar product.
func (a Vec2) Dot(b Vec2) float32 { return float32(a.X*b.X) + float32(a.Y*b.Y) }

// Len returns the length.
func (a Vec2) Len() float32 { return exact.Sqrt(a.Dot(a)) }

// Add returns a + b.
func (a Vec3) Add(b Vec3) Vec3 { return Vec3{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a − b.
func (a Vec3) Sub(b Vec3) Vec3 { return Vec3{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Neg returns −a.
func (a Vec3) Neg() Vec3 { return Vec3{-a.X, -a.Y, -a.Z} }

// Scale returns a·k.
func (a Vec3) Scale(k float32) Vec3 {
	return Vec3{float32(a.X * k), float32(a.Y * k), float32(a.Z * k)}
}

// Div returns a/k by three true divisions.
func (a Vec3) Div(k float32) Vec3 {
	// The conversions matter: a division by a power of two compiles to a product.
	return Vec3{float32(a.X / k), float32(a.Y / k), float32(a.Z / k)}
}

// Dot returns the scalar product.
func (a Vec3) Dot(b Vec3) float32 {
	return float32(a.X*b.X) + float32(a.Y*b.Y) + float32(a.Z*b.Z)
}

// Cross returns the vector product.
func (a Vec3) Cross(b Vec3) Vec3 {
	return Vec3{
		float32(a.Y*b.Z) - float32(a.Z*b.Y),
		float32(a.Z*b.X) - float32(a.X*b.Z),
		float32(a.X*b.Y) - float32(a.Y*b.X),
	}
}

// Len returns the length.
func (a Vec3) Len() float32 { return exact.Sqrt(a.Dot(a)) }

// UnitOr returns a scaled to length 1, or fallback if a has no direction.
func (a Vec3) UnitOr(fallback Vec3) Vec3 {
	inverse := 1 / a.Len()
	if inverse > 0 && exact.Finite(inverse) {
		return a.Scale(inverse)
	}
	return fallback
}

// Lerp returns the point a fraction t of the way from a to b.
func (a Vec3) Lerp(b Vec3, t float32) Vec3 { return a.Add(b.Sub(a).Scale(t)) }

// Min returns the lesser of each component.
func (a Vec3) Min(b Vec3) Vec3 { return Vec3{min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)} }

// Max returns the greater of each component.
func (a Vec3) Max(b Vec3) Vec3 { return Vec3{max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)} }

// Finite reports whether no component is infinite or NaN.
func (a Vec3) Finite() bool { return exact.Finite(a.X) && exact.Finite(a.Y) && exact.Finite(a.Z) }

// Frame returns two unit vectors at right angles to the unit vector a and to
// each other.
func (a Vec3) Frame() (u, v Vec3) {
	x, y, z := exact.Abs(a.X), exact.Abs(a.Y), exact.Abs(a.Z)
	axis := Vec3{Z: 1}
	switch {
	case x <= y && x <= z:
		axis = Vec3{X: 1}
	case y <= z:
		axis = Vec3{Y: 1}
	}
	u = a.Cross(axis).UnitOr(Vec3{})
	return u, a.Cross(u)
}
