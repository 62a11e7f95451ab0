package replay

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
)

func TestTethersEndAtTheGoldenDigest(t *testing.T) {
	if digest := hex(must(Run(t.Context(), builtin("reference", "tethers"), nil)).GutsDigest); digest != "3287f1ba16201294" {
		t.Errorf("the strands end at %s", digest)
	}
}

func TestThicknessAloneMakesRunsPart(t *testing.T) {
	scene := builtin("reference", "peel")
	scene.Script.Ticks, scene.Script.Events = 30, scene.Script.Events[1:2]
	thin := scene
	thin.Preset = scene.Preset.Clone()
	thin.Preset.Layers[tissue.Limb][tissue.Skin] /= 2
	a, b := must(Run(t.Context(), scene, nil)), must(Run(t.Context(), thin, nil))
	if tick, found := FirstDivergence(a, a, b); !found || tick != scene.Script.Events[0].Tick || a.CanvasDigest != b.CanvasDigest {
		t.Errorf("they part on tick %d (%v), with depths of %x and %x", tick, found, a.CanvasDigest, b.CanvasDigest)
	}
	if _, found := FirstDivergence(a, a); found {
		t.Error("a run parts from itself")
	}
}

func TestPinnedExpectationsAreMet(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scene := drawScene(t)
		recording, tick := must(Run(t.Context(), scene, nil)), rapid.IntRange(0, scene.Script.Ticks).Draw(t, "tick")
		for _, measure := range script.Measures() {
			pinned := recording.Pin(measure, tick)
			if met, found := recording.Judge(pinned); !met {
				t.Fatalf("%s: found %s", pinned, found)
			}
		}
	})
}

func TestHoursOfWorkAreRefused(t *testing.T) {
	guts := builtin("reference", "spill")
	guts.Script.Ticks, guts.Script.Events[0].Count = script.MaxTicks, 1024
	guts.Preset.Viscera.MaxStrands, guts.Preset.Viscera.Substeps = 1024, 64

	wounds := builtin("reference", "peel")
	wounds.Preset.Flay.CanvasSize = 4096
	for range 2000 {
		wounds.Script.Events = append(wounds.Script.Events, script.Event{Radius: 4, RadiusInUV: true, DepthMM: 1})
	}
	for _, scene := range []Scene{guts, wounds} {
		if _, err := NewPlayer(scene); err == nil || !strings.Contains(err.Error(), "too much work") {
			t.Errorf("the error is %v", err)
		}
	}
}
