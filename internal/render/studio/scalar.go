package studio

import (
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// Saturate limits x to 0…1. NaN gives 0.
func Saturate(x float32) float32 {
	// Floats that aren't negative sort like their bits, and integers compare
	// without branches or care for NaN.
	const one, infinity = 0x3f800000, 0x7f800000
	bits := math.Float32bits(x)
	if bits > infinity {
		bits = 0
	}
	return math.Float32frombits(min(bits, one))
}

// Unit returns v scaled to length 1. A zero vector stays zero.
func Unit(v vec.Vec3) vec.Vec3 {
	scale := 1 / exact.Sqrt(v.X*v.X+v.Y*v.Y+v.Z*v.Z+1e-36)
	return vec.Vec3{X: v.X * scale, Y: v.Y * scale, Z: v.Z * scale}
}

// Fraction returns x − ⌊x⌋.
func Fraction(x float32) float32 {
	x -= float32(int64(x))
	if x < 0 {
		x++
	}
	return x
}
