package meshopt

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
)

// filters change decoded elements in place.
var filters = map[string]struct {
	apply                   func(data []byte, stride int)
	leastStride, mostStride int
}{
	"OCTAHEDRAL":  {eachVector(octahedral), 4, 8},
	"QUATERNION":  {eachVector(quaternion), 8, 8},
	"EXPONENTIAL": {exponential, 4, maxStride},
	"COLOR":       {eachVector(color), 4, 8},
}

// vector is an element as four signed integers.
type vector [4]int32

// eachVector makes a filter for elements whose components have 8 or 16 bits.
func eachVector(convert func(in vector, width int) vector) func(data []byte, stride int) {
	return func(data []byte, stride int) {
		for element := range slices.Chunk(data, stride) {
			var in vector
			for i := range in {
				in[i] = int32(int8(element[i]))
				if stride == 8 {
					in[i] = int32(int16(binary.LittleEndian.Uint16(element[2*i:])))
				}
			}
			for i, component := range convert(in, 2*stride) {
				if stride == 8 {
					binary.LittleEndian.PutUint16(element[2*i:], uint16(component))
				} else {
					element[i] = byte(component)
				}
			}
		}
	}
}

// round keeps to ±most, as processors disagree on converting what doesn't fit.
func round(x, most float32) int32 {
	return int32(exact.Round(exact.Clamp(exact.FiniteOr(x, 0), -most, most)))
}

// octahedral unfolds two coordinates on an octahedron into a unit vector. The
// third component says what stands for 1.
func octahedral(in vector, width int) vector {
	x, y := float32(in[0]), float32(in[1])
	z := float32(in[2]) - exact.Abs(x) - exact.Abs(y)
	unfold := func(coordinate float32) float32 {
		if coordinate < 0 {
			return coordinate - min(z, 0)
		}
		return coordinate + min(z, 0)
	}
	x, y = unfold(x), unfold(y)
	one := float32(int32(1)<<(width-1) - 1)
	scale := one / exact.Sqrt(float32(x*x)+float32(y*y)+float32(z*z))
	return vector{round(float32(x*scale), one), round(float32(y*scale), one), round(float32(z*scale), one), in[3]}
}

// quaternion restores the largest component from the other three. The fourth
// says which that is in its lowest two bits, and what stands for 1 in the rest.
func quaternion(in vector, _ int) (out vector) {
	const one = math.MaxInt16
	largest, scale := in[3]&3, (1/math.Sqrt2)/float32(in[3]|3)
	left := float32(1)
	for i := range int32(3) {
		component := float32(float32(in[i]) * scale)
		left -= float32(component * component)
		out[(largest+1+i)%4] = round(float32(component*one), one)
	}
	out[largest] = round(float32(exact.Sqrt(max(left, 0))*one), one)
	return out
}

// color turns luma and two chromas into RGB. Alpha's highest bit that is set
// says how many bits each has, and is not part of its value.
func color(in vector, width int) vector {
	most := int32(1)<<width - 1
	luma, orange, green, marked := in[0]&most, in[1], in[2], in[3]&most
	full := int32(1)<<bits.Len32(uint32(marked)) - 1
	alpha := marked<<1&full | marked&1
	out := vector{luma + orange - green, luma + green, luma - orange - green, alpha}
	scale := float32(most) / float32(full)
	for i, channel := range out {
		out[i] = max(round(float32(float32(channel)*scale), float32(most)), 0)
	}
	return out
}

// exponential turns each signed exponent of 8 bits and mantissa of 24 into a float.
func exponential(data []byte, _ int) {
	for word := range slices.Chunk(data, 4) {
		packed := int32(binary.LittleEndian.Uint32(word))
		exponent, mantissa := max(packed>>24, -126), packed<<8>>8
		power := math.Float32frombits(uint32(exponent+127) << 23)
		binary.LittleEndian.PutUint32(word, math.Float32bits(float32(float32(mantissa)*power)))
	}
}
