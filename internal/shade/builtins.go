package shade

import (
	"math"

	"github.com/flaybench/flaybench/sim/vec"
)

// These are a shader's built-in functions. Unlike those of the simulation, they
// needn't give the same bits everywhere.

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func sin(x float32) float32 { return float32(math.Sin(float64(x))) }

func mix(a, b, share float32) float32 { return a + (b-a)*share }

// atLeast is max without the cost of its care for NaN, for which it gives low.
func atLeast(x, low float32) float32 {
	if x > low {
		return x
	}
	return low
}

func saturate(x float32) float32 {
	if x > 1 {
		return 1
	}
	return atLeast(x, 0)
}

// ease is smoothstep from 0 to 1.
func ease(x float32) float32 {
	x = saturate(x)
	return x * x * (3 - 2*x)
}

func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}

func unit(v vec.Vec3) vec.Vec3 { return v.Scale(1 / sqrt(v.Dot(v)+1e-30)) }

func times(a, b vec.Vec3) vec.Vec3 { return vec.Vec3{X: a.X * b.X, Y: a.Y * b.Y, Z: a.Z * b.Z} }

func xyz(row [4]float32) vec.Vec3 { return vec.Vec3{X: row[0], Y: row[1], Z: row[2]} }

func grey(level float32) vec.Vec3 { return vec.Vec3{X: level, Y: level, Z: level} }

// linear decodes an sRGB colour, to within 0.002.
func linear(c vec.Vec3) vec.Vec3 {
	return times(c, times(c, c.Scale(0.3053060).Add(grey(0.6821711))).Add(grey(0.0125229)))
}
