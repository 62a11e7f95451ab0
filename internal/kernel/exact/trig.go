package exact

import "math"

// TwoPi is a full turn in radians.
const TwoPi float32 = 6.2831855

// SinCos returns the sine and cosine of an angle of a few turns at most.
// From 0 to 2π it matches the GNU C library's sinf and cosf.
func SinCos(radians float32) (sin, cos float32) {
	const halfPi = 0x1.921fb54442d18p0
	quadrant := math.Round(float64(radians) / halfPi)
	t := float64(radians) - float64(quadrant*halfPi)
	z := float64(t * t)

	odd := 0x1.1107605230bc4p-7 + float64(z*-0x1.994eb3774cf24p-13)
	odd = -0x1.555545995a603p-3 + float64(z*odd)
	s := float32(t + float64(float64(t*z)*odd))

	even := -0x1.6c087e89a359dp-10 + float64(z*0x1.99343027bf8c3p-16)
	even = 0x1.55553e1068f19p-5 + float64(z*even)
	even = -0x1.ffffffd0c621cp-2 + float64(z*even)
	c := float32(1 + float64(z*even))

	switch int64(quadrant) & 3 {
	case 0:
		return s, c
	case 1:
		return c, -s
	case 2:
		return -s, -c
	default:
		return -c, s
	}
}

// SinCosDegrees is [SinCos] for any finite angle in degrees.
func SinCosDegrees(degrees float32) (sin, cos float32) {
	// A remainder is exact, so every processor agrees on it.
	return SinCos(float32(math.Mod(float64(degrees), 360) * (math.Pi / 180)))
}
