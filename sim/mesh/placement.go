package mesh

import (
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

const degreesPerRadian = 180 / math.Pi

// Placement is a turn about the vertical and then a move: where an upright body is.
type Placement struct {
	Position vec.Vec3
	// YawDegrees turns +Z towards +X.
	YawDegrees float32
}

// Transform returns the placement as a matrix. Right angles are exact.
func (p Placement) Transform() vec.Affine {
	sin, cos := sinCosDegrees(p.YawDegrees)
	return vec.Affine{X: vec.Vec3{X: cos, Z: -sin}, Y: vec.Vec3{Y: 1}, Z: vec.Vec3{X: sin, Z: cos}, Origin: p.Position}
}

func (p Placement) finite() bool { return p.Position.Finite() && exact.Finite(p.YawDegrees) }

// mul returns the placement that applies inner and then p.
func (p Placement) mul(inner Placement) Placement {
	return Placement{p.Transform().Point(inner.Position), p.YawDegrees + inner.YawDegrees}
}

// times applies the placement count times over.
func (p Placement) times(count int) (all Placement) {
	if p.YawDegrees == 0 {
		return Placement{Position: p.Position.Scale(float32(count))}
	}
	for ; count > 0; count >>= 1 {
		if count&1 == 1 {
			all = all.mul(p)
		}
		p = p.mul(p)
	}
	return all
}

func (p Placement) mix(other Placement, share float32) Placement {
	return Placement{p.Position.Lerp(other.Position, share), exact.Mix(p.YawDegrees, other.YawDegrees, share)}
}

func turned(v vec.Vec3, degrees float32) vec.Vec3 {
	return Placement{YawDegrees: degrees}.Transform().Direction(v)
}

func sinCosDegrees(degrees float32) (sin, cos float32) {
	degrees = exact.FiniteOr(float32(math.Mod(float64(degrees), 360)), 0)
	quarters := exact.Round(degrees / 90)
	sin, cos = exact.SinCos((degrees - float32(90*quarters)) / degreesPerRadian)
	for range int(quarters) & 3 {
		sin, cos = cos, -sin
	}
	return sin, cos
}

// yawOf returns the turn, from −180° to 180°, that takes +Z to a direction seen from above.
func yawOf(direction vec.Vec3) (degrees float32) {
	level := vec.Vec3{X: direction.X, Z: direction.Z}.UnitOr(vec.Vec3{Z: 1})
	// Start from the nearest axis. Adding the sine of what is left cubes the error each time.
	switch {
	case exact.Abs(level.X) > exact.Abs(level.Z):
		degrees = float32(math.Copysign(90, float64(level.X)))
	case level.Z < 0:
		degrees = float32(math.Copysign(180, float64(level.X)))
	}
	for range 3 {
		degrees += float32(turned(level, -degrees).X * degreesPerRadian)
	}
	return degrees
}
