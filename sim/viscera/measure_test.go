package viscera

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/sim/vec"
)

func TestPairsMeasureAlikeInLanes(t *testing.T) {
	// Whole numbers make segments that are empty, parallel or crossed.
	coordinate := rapid.OneOf(rapid.SampledFrom([]float32{0, 1}), rapid.Float32Range(-2, 2))
	point := rapid.Custom(func(t *rapid.T) vec.Vec3 {
		return vec.Vec3{X: coordinate.Draw(t, "x"), Y: coordinate.Draw(t, "y"), Z: coordinate.Draw(t, "z")}
	})
	rapid.Check(t, func(t *rapid.T) {
		var c contacts
		for b := range rapid.Int32Range(1, 5).Draw(t, "rods") {
			c.rods = append(c.rods, rod{earlier: &[2]vec.Vec3{point.Draw(t, "start"), point.Draw(t, "end")}, hadMoved: float32(b)})
			for a := range b + 1 {
				c.stale, c.pairs = append(c.stale, int32(len(c.pairs))), append(c.pairs, pair{a: a, b: b, clearance: 0.1})
			}
		}
		want := slices.Clone(c.pairs)
		for i := range want {
			c.measure(&want[i])
		}
		c.measureStale()
		// Text tells the two zeros apart.
		if fmt.Sprint(c.pairs) != fmt.Sprint(want) {
			t.Fatalf("got %v\nwant %v", c.pairs, want)
		}
	})
}
