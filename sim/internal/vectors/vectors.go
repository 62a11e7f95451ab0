// Package vectors gives the kernels' tests their golden inputs and outputs.
package vectors

import (
	"embed"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/sim/vec"
)

//go:embed testdata/*.json
var files embed.FS

// Load decodes a file such as "flay.json".
func Load[T any](tb testing.TB, name string) (decoded T) {
	tb.Helper()
	data, err := files.ReadFile("testdata/" + name)
	if err == nil {
		err = json.Unmarshal(data, &decoded)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return decoded
}

// Float is a number that may also be written "NaN", "+Inf" or "-Inf".
type Float float32

// UnmarshalJSON implements [json.Unmarshaler].
func (f *Float) UnmarshalJSON(data []byte) error {
	value, err := strconv.ParseFloat(strings.Trim(string(data), `"`), 32)
	*f = Float(value)
	return err
}

// Pair is a list of two numbers.
type Pair [2]Float

// Vec returns the pair as a vector.
func (p Pair) Vec() vec.Vec2 { return vec.Vec2{X: float32(p[0]), Y: float32(p[1])} }

// Triple is a list of three numbers.
type Triple [3]Float

// Vec returns the triple as a vector.
func (t Triple) Vec() vec.Vec3 {
	return vec.Vec3{X: float32(t[0]), Y: float32(t[1]), Z: float32(t[2])}
}

// Bits formats numbers as the files write bit patterns.
func Bits(values ...float32) string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = fmt.Sprintf("%08x", math.Float32bits(value))
	}
	return strings.Join(words, " ")
}

// Digest formats a digest as the files write it.
func Digest[T ~uint64](digest T) string { return fmt.Sprintf("%016x", uint64(digest)) }
