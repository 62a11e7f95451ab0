package draw

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}

func toByte(x float32) uint8 { return uint8(255*exact.Saturate(x) + 0.5) }

// unit gives zero for zero, without a branch.
func unit(v vec.Vec3) vec.Vec3 { return v.Scale(1 / exact.Sqrt(v.Dot(v)+1e-30)) }

func grey(level float32) vec.Vec3 { return vec.Vec3{X: level, Y: level, Z: level} }
