package mesh

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
)

// keyValue is a vector, a quaternion or a weight, padded with zeros.
type keyValue [4]float32

// The groups of numbers in a key of a cubic spline.
const (
	inTangent = iota
	splineValue
	outTangent
	splineGroups
)

// sample returns the channel's value at a time, or false if it is malformed.
func (c *Channel) sample(seconds float32) (keyValue, bool) {
	groups := 1
	if c.Interpolation == CubicSpline {
		groups = splineGroups
	}
	if c.Property > MorphWeight || len(c.Seconds) == 0 || len(c.Values) < len(c.Seconds)*groups*c.width() {
		return keyValue{}, false
	}
	value := c.interpolate(seconds)
	return value, exact.Finite(value[0] + value[1] + value[2] + value[3])
}

func (c *Channel) interpolate(seconds float32) keyValue {
	next, onKey := slices.BinarySearch(c.Seconds, seconds)
	if onKey || next == 0 {
		return c.key(next)
	}
	last := next - 1
	if next == len(c.Seconds) || c.Interpolation == Step {
		return c.key(last)
	}
	span := c.Seconds[next] - c.Seconds[last]
	t := (seconds - c.Seconds[last]) / span
	switch {
	case c.Interpolation == CubicSpline:
		ease, rest := exact.Smoothstep(t), 1-t
		bulge := float32(float32(t*rest) * span)
		return c.key(last).scale(1-ease).plus(c.key(next), ease).
			plus(c.group(splineGroups*last+outTangent), float32(bulge*rest)).
			plus(c.group(splineGroups*next+inTangent), -float32(bulge*t))
	case c.Property == Rotation:
		return slerp(c.key(last).unit(), c.key(next).unit(), t)
	default:
		return c.key(last).plus(c.key(next).plus(c.key(last), -1), t)
	}
}

func (c *Channel) width() int {
	return [...]int{Translation: 3, Rotation: 4, Scale: 3, MorphWeight: 1}[c.Property]
}

func (c *Channel) key(index int) keyValue {
	if c.Interpolation == CubicSpline {
		return c.group(splineGroups*index + splineValue)
	}
	return c.group(index)
}

func (c *Channel) group(index int) (value keyValue) {
	copy(value[:c.width()], c.Values[index*c.width():])
	return value
}

func (a keyValue) scale(k float32) keyValue { return keyValue{}.plus(a, k) }

// plus returns a + b·k.
func (a keyValue) plus(b keyValue, k float32) keyValue {
	for i := range a {
		a[i] += float32(b[i] * k)
	}
	return a
}

func (a keyValue) dot(b keyValue) (sum float32) {
	for i := range a {
		sum += float32(a[i] * b[i])
	}
	return sum
}

// unit returns a as a unit quaternion, or no rotation if it has no length.
func (a keyValue) unit() keyValue {
	if inverse := 1 / exact.Sqrt(a.dot(a)); inverse > 0 && exact.Finite(inverse) {
		return a.scale(inverse)
	}
	return keyValue{3: 1}
}

// slerp turns from one unit quaternion to another at an even pace, the short way.
func slerp(from, to keyValue, t float32) keyValue {
	cosine := from.dot(to)
	if cosine < 0 {
		to, cosine = to.scale(-1), -cosine
	}
	return from.scale(sineRatio(1-t, cosine)).plus(to, sineRatio(t, cosine))
}

// sineRatio returns sin(t·θ)/sin θ for θ up to a right angle, given cos θ. It
// sums the power series in cos θ − 1, whose terms at least halve, and so needs
// no trigonometry from the platform (Eberly, "A Fast and Accurate Algorithm for
// Computing SLERP", 2011).
func sineRatio(t, cosine float32) float32 {
	square, gap := float64(float64(t)*float64(t)), float64(cosine)-1
	term, sum := float64(t), float64(t)
	for i := 1; math.Abs(term) > 1e-9 && i < 32; i++ {
		term = float64(float64(term*gap)*(square-float64(i*i))) / float64(i*(2*i+1))
		sum += term
	}
	return float32(sum)
}
