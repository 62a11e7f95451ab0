// Package exact holds the scalar functions of the simulation. Each gives the
// same bits on every processor.
package exact

import "math"

// Sqrt returns the correctly rounded square root.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Round returns the nearest integer, with halves going away from zero.
func Round(x float32) float32 { return float32(math.Round(float64(x))) }

// Floor returns the greatest integer not above x.
func Floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// Abs returns x without its sign.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Finite reports whether x is neither infinite nor NaN.
func Finite(x float32) bool { return Abs(x) <= math.MaxFloat32 }

// FiniteOr returns x, or fallback if x is not finite.
func FiniteOr(x, fallback float32) float32 {
	if Finite(x) {
		return x
	}
	return fallback
}

// AtLeast is max(x, low), except that NaN gives low.
func AtLeast(x, low float32) float32 {
	if x > low {
		return x
	}
	return low
}

// Clamp limits x to low…high. NaN gives low, so the result is safe to convert
// to an integer.
func Clamp(x, low, high float32) float32 {
	if x > high {
		return high
	}
	return AtLeast(x, low)
}

// Saturate limits x to 0…1.
func Saturate(x float32) float32 { return Clamp(x, 0, 1) }

// Smoothstep eases from 0 to 1 as x goes from 0 to 1.
func Smoothstep(x float32) float32 {
	t := Saturate(x)
	return float32(float32(t*t) * (3 - float32(2*t)))
}

// Mix returns the value a fraction t of the way from a to b.
func Mix(a, b, t float32) float32 { return a + float32((b-a)*t) }

// Byte maps 0…1 to 0…255. What is not finite gives 0.
func Byte(x float32) uint8 {
	if !Finite(x) {
		return 0
	}
	// In binary64 the half is added without rounding.
	return uint8(float64(float32(Saturate(x)*255)) + 0.5)
}
