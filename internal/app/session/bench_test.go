package session_test

import (
	"image"
	"os/exec"
	"regexp"
	"strconv"
	"testing"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

// BenchmarkSlider times the way from moving a slider, in a window at rest at
// the end of its script, to the first 960×720 picture. The aim on two cores is
// at most 0.5 yardsticks under reference, and 3 under human.
func BenchmarkSlider(b *testing.B) {
	yardstickNS := timePlainSolver(b)
	for _, preset := range []string{"reference", "human"} {
		for _, slider := range []struct {
			name, key string
			framing   render.Framing
		}{
			{"wound", "layers.limb.fat_mm", render.FrameSlab},
			{"look", "flay.skin_roughness", render.FrameSlab},
			{"guts", "viscera.compliance_bend", render.FrameGuts},
		} {
			b.Run(preset+"/"+slider.name, func(b *testing.B) {
				w := open(b, preset, "peel")
				w.view.Size, w.view.Camera = image.Pt(960, 720), render.NewCamera(slider.framing)
				w.must(w.doc.EditScript("", tenSecondFight))
				w.SyncClock()
				w.Clock.Seek(w.Clock.Length())
				parameter, err := w.doc.Preset().Parameter(slider.key)
				w.must(err)
				start := parameter.Number(w.doc.Preset())
				w.settle()
				for move := 0; b.Loop(); move++ {
					before := w.Result(0).Picture
					w.must(w.doc.EditPreset("", func(p *presets.Preset) { w.must(parameter.SetNumber(p, start*(1.01+0.01*float64(move%10)))) }))
					w.until(func() bool { return w.Result(0).Picture != before })
					b.StopTimer()
					w.settle()
					b.StartTimer()
				}
				b.ReportMetric(yardstickNS, "yardstick-ns")
				b.ReportMetric(float64(b.Elapsed())/float64(b.N)/yardstickNS, "yardsticks/op")
			})
		}
	}
}

// tenSecondFight spills six strands, and scatters thirty shots, every fourth from a rifle.
func tenSecondFight(s *script.Script) {
	s.Ticks = 600
	s.Events = []script.Event{{Type: script.Spill, Origin: vec.Vec3{Y: 1.4}, Direction: vec.Vec3{X: 0.3, Y: 0.2, Z: 1}, Count: 6}}
	for i := range 30 {
		at := vec.Vec2{X: 0.2 + 0.02*float32(i*7%30), Y: 0.2 + 0.02*float32(i*13%30)}
		s.Events = append(s.Events, script.Event{Tick: 20 * i, UV: at, Weapon: []string{"pistol", "pistol", "pistol", "rifle"}[i%4]})
	}
}

// timePlainSolver returns the yardstick: six strands for 600 ticks. The plain
// solver is private to its package, so this runs that package's benchmark.
func timePlainSolver(b *testing.B) (nanoseconds float64) {
	b.Helper()
	benchmark := exec.CommandContext(b.Context(), "go", "test", "-run=^$", "-bench=Strands/^6$/plain", "../../../sim/viscera")
	output, err := benchmark.CombinedOutput()
	found := regexp.MustCompile(`(\d+) ns/op`).FindSubmatch(output)
	if err != nil || found == nil {
		b.Fatalf("no yardstick: %v\n%s", err, output)
	}
	nanoseconds, err = strconv.ParseFloat(string(found[1]), 64)
	if err != nil {
		b.Fatal(err)
	}
	return nanoseconds
}
