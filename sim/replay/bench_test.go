package replay

import (
	"fmt"
	"testing"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

func spillOf(strands, ticks int) Scene {
	scene := builtin("reference", "spill")
	scene.Preset.Viscera.MaxStrands, scene.Script.Events[0].Count, scene.Script.Ticks = strands, strands, ticks
	return scene
}

func hitsOf(hits int) Scene {
	scene := builtin("reference", "peel")
	scene.Preset.Flay.CanvasSize, scene.Script.Ticks, scene.Script.Events = 1024, hits, nil
	for i := range hits {
		uv := vec.Vec2{X: exact.Draw(1, uint32(i)), Y: exact.Draw(2, uint32(i))}
		scene.Script.Events = append(scene.Script.Events, script.Event{Tick: i, UV: uv, Radius: 0.02, RadiusInUV: true, DepthMM: 1})
	}
	return scene
}

func benchmarkReport(scene Scene) func(*testing.B) {
	return func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			must(must(Run(b.Context(), scene, nil)).MarshalJSON())
		}
	}
}

// BenchmarkReport is all that "workbench replay --json" does once its files are
// read, on the scenes of viscera's BenchmarkStrands.
func BenchmarkReport(b *testing.B) {
	for _, strands := range []int{6, 256} {
		b.Run(fmt.Sprint(strands), benchmarkReport(spillOf(strands, 600)))
	}
}

// BenchmarkGrowth does each kind of work once and ten times over.
func BenchmarkGrowth(b *testing.B) {
	for _, times := range []int{1, 10} {
		b.Run(fmt.Sprintf("strands/%dx", times), benchmarkReport(spillOf(64*times, 60)))
		b.Run(fmt.Sprintf("ticks/%dx", times), benchmarkReport(spillOf(6, 600*times)))
		b.Run(fmt.Sprintf("hits/%dx", times), benchmarkReport(hitsOf(300*times)))
	}
}
