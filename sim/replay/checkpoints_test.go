package replay

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/internal/base/bridge"
)

func TestCheckpointHoldsAllThatASaveDoes(t *testing.T) {
	bleeding := bleedingWalk()
	check := func(t rapid.TB, scene Scene, keptAt, recalledAt int) {
		original, other := straight(scene, keptAt), straight(scene, recalledAt)
		must(0, other.Internal(bridge.Key{}).Recall(checkpointOf(original).state))
		for range 2 {
			if other.Digest() != original.Digest() || !bytes.Equal(must(other.MarshalBinary()), must(original.MarshalBinary())) {
				t.Fatalf("kept at %d and recalled at %d, they differ at %d", keptAt, recalledAt, original.Tick())
			}
			original.Step()
			other.Step()
		}
	}
	check(t, bleeding, 100, 30)
	check(t, bleeding, 30, 100)
	rapid.Check(t, func(t *rapid.T) {
		scene := drawScene(t)
		ticks := rapid.IntRange(0, scene.Script.Ticks)
		check(t, scene, ticks.Draw(t, "kept"), ticks.Draw(t, "recalled"))
	})
}
