package draw

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/vec"
)

func TestATriangleIsWoundedByTheTexelsThatItReadsAndNoOthers(t *testing.T) {
	const size, steps = 24, 96
	rapid.Check(t, func(t *rapid.T) {
		var uvs [3]vec.Vec2
		for i := range uvs {
			// Quarters of a texel, so that some edges are level.
			quarters := rapid.IntRange(0, 4*size)
			uvs[i] = vec.Vec2{X: float32(quarters.Draw(t, "u")), Y: float32(quarters.Draw(t, "v"))}.Scale(0.25 / size)
		}
		for texel := rapid.IntRange(0, 12).Draw(t, "first texel"); texel < size*size; texel += 13 {
			s := survey{depths: &paged.Plane[uint16]{Grid: paged.NewGrid(size)}}
			*s.depths.Ref(texel) = 1000
			middle := vec.Vec2{X: float32(texel%size) + 0.5, Y: float32(texel/size) + 0.5}
			reads, near := false, false
			for second := range steps + 1 {
				for third := range steps + 1 - second {
					uv := uvs[0].Add(uvs[1].Sub(uvs[0]).Scale(float32(second) / steps)).Add(uvs[2].Sub(uvs[0]).Scale(float32(third) / steps))
					reads, near = reads || s.depthAt(uv) > 0, near || uv.Scale(size).Sub(middle).Len() < 2
				}
			}
			if found := s.anyDepth(uvs); reads && !found || found && !near {
				t.Fatalf("texel %v is read: %v, near: %v, found: %v", middle, reads, near, found)
			}
		}
	})
}
