package replay_test

import (
	"testing"

	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
)

// Long strands that trail on a rough floor, each held by one link that never weakens.
func TestWalkingTearsLooseWhatStandingDoesNot(t *testing.T) {
	torn := func(walking bool) int {
		scene, err := replay.Load(t.Context(), "human", "drag")
		if err != nil {
			t.Fatal(err)
		}
		scene.Preset.Character.AtlasSize = 0
		guts := &scene.Preset.Viscera
		guts.HangSeconds, guts.AnchorEvery, guts.SegmentLength, guts.FloorFriction, guts.TearStrain = 0, 32, 0.07, 5, 0.2
		if !walking {
			scene.Script.Target = script.Target{Model: model.Mannequin, Clip: "idle"}
		}
		recording, err := replay.Run(t.Context(), scene, nil)
		if err != nil {
			t.Fatal(err)
		}
		return recording.At(scene.Script.Ticks).Guts.LinksTorn
	}
	if standing, walking := torn(false), torn(true); standing > 0 || walking == 0 {
		t.Errorf("%d links tear standing, and %d walking", standing, walking)
	}
}
