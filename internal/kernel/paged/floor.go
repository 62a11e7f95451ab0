package paged

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// Shaft holds the way from a texel's point of the skin to the floor of its wound:
// two octahedral coordinates of 12 bits each. Its top byte holds the organ that
// lies there, the zone, and whether bone has ever been bare. It is 0 where there is no wound.
type Shaft uint32

const (
	shaftSteps = 2047
	shaftBared = 1 << 31
)

// NewShaft takes a unit vector.
func NewShaft(direction vec.Vec3, organ, zone uint8, bared bool) Shaft {
	flat := direction.Scale(1 / (exact.Abs(direction.X) + exact.Abs(direction.Y) + exact.Abs(direction.Z)))
	x, y := flat.X, flat.Y
	if flat.Z > 0 {
		x, y = fold(x, y)
	}
	level := func(x float32) Shaft {
		return Shaft(exact.Clamp(float32(x*shaftSteps)+(shaftSteps+1.5), 1, 2*shaftSteps+1))
	}
	s := level(x) | level(y)<<12 | Shaft(organ&3)<<24 | Shaft(zone&31)<<26
	if bared {
		s |= shaftBared
	}
	return s
}

// fold turns the far half of an octahedron outwards, or back.
func fold(x, y float32) (float32, float32) {
	foldedX, foldedY := 1-exact.Abs(y), 1-exact.Abs(x)
	if x < 0 {
		foldedX = -foldedX
	}
	if y < 0 {
		foldedY = -foldedY
	}
	return foldedX, foldedY
}

// Direction returns a unit vector, or zero where there is no wound.
func (s Shaft) Direction() vec.Vec3 {
	if s == 0 {
		return vec.Vec3{}
	}
	x, y := float32(int32(s&0xfff)-shaftSteps-1)/shaftSteps, float32(int32(s>>12&0xfff)-shaftSteps-1)/shaftSteps
	z := exact.Abs(x) + exact.Abs(y) - 1
	if z > 0 {
		x, y = fold(x, y)
	}
	direction := vec.Vec3{X: x, Y: y, Z: z}
	return direction.Scale(1 / direction.Len())
}

// Organ counts only where the floor lies in a cavity.
func (s Shaft) Organ() uint8 { return uint8(s >> 24 & 3) }

// Zone is the anatomy's, from 0 to 31.
func (s Shaft) Zone() uint8 { return uint8(s >> 26 & 31) }

// Bared reports whether the texel has ever shown bone.
func (s Shaft) Bared() bool { return s&shaftBared != 0 }

// Floor holds how far the floor of a wound lies within bone, marrow and a cavity,
// as levels that interpolate truly, and its shadow. It is 0 far from them all.
type Floor uint32

// OnSurface is the least level that lies within.
const OnSurface = 128

// FloorRangeMM returns how far outside a surface its level falls to 0.
func FloorRangeMM(mmPerTexel float32) float32 { return max(4, 1.6*mmPerTexel) }

// FloorLevel takes a distance within a surface.
func FloorLevel(withinMM, rangeMM float32) uint8 {
	return uint8(exact.Clamp(float32(withinMM/rangeMM*OnSurface)+OnSurface, 0, 255))
}

// FromFloorLevel undoes [FloorLevel].
func FromFloorLevel(level uint8, rangeMM float32) float32 {
	return float32((float32(level) + (0.5 - OnSurface)) * float32(rangeMM/OnSurface))
}

// NewFloor takes three levels, and a shadow from 0 to 255.
func NewFloor(bone, marrow, cavity, shadow uint8) Floor {
	return Floor(bone) | Floor(marrow)<<8 | Floor(cavity)<<16 | Floor(shadow)<<24
}

// Bone returns the level of bone.
func (f Floor) Bone() uint8 { return uint8(f) }

// Marrow returns the level of marrow.
func (f Floor) Marrow() uint8 { return uint8(f >> 8) }

// Cavity returns the level of the cavity.
func (f Floor) Cavity() uint8 { return uint8(f >> 16) }

// Shadow runs from 0 in the open to 255 deep in a fold.
func (f Floor) Shadow() uint8 { return uint8(f >> 24) }
