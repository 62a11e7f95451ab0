package mesh

import (
	"math"

	"github.com/flaybench/flaybench/sim/internal/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

const mmPerMetre = 1000

// box is aligned with the axes.
type box struct{ low, high vec.Vec3 }

func emptyBox() box {
	far := vec.Vec3{X: math.MaxFloat32, Y: math.MaxFloat32, Z: math.MaxFloat32}
	return box{far, far.Neg()}
}

// with returns the box grown to hold p. It passes over components that are NaN.
func (b box) with(p vec.Vec3) box { return b.union(box{p, p}) }

func (b box) union(other box) box {
	return box{
		vec.Vec3{X: lesser(other.low.X, b.low.X), Y: lesser(other.low.Y, b.low.Y), Z: lesser(other.low.Z, b.low.Z)},
		vec.Vec3{X: exact.AtLeast(other.high.X, b.high.X), Y: exact.AtLeast(other.high.Y, b.high.Y), Z: exact.AtLeast(other.high.Z, b.high.Z)},
	}
}

// lesser is min(x, limit), except that NaN gives limit.
func lesser(x, limit float32) float32 {
	if x < limit {
		return x
	}
	return limit
}

// facing returns a triangle's unit normal and its area, or zeros if it has no
// area. It works in binary64, where tiny triangles do not underflow.
func facing(corners [3]vec.Vec3) (normal vec.Vec3, area float32) {
	a, b := widen(corners[1].Sub(corners[0])), widen(corners[2].Sub(corners[0]))
	x := float64(a[1]*b[2]) - float64(a[2]*b[1])
	y := float64(a[2]*b[0]) - float64(a[0]*b[2])
	z := float64(a[0]*b[1]) - float64(a[1]*b[0])
	length := math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z))
	if area = float32(length / 2); !(area > 0 && exact.Finite(area)) {
		return vec.Vec3{}, 0
	}
	return vec.Vec3{X: float32(x / length), Y: float32(y / length), Z: float32(z / length)}, area
}

func widen(v vec.Vec3) [3]float64 { return [3]float64{float64(v.X), float64(v.Y), float64(v.Z)} }
