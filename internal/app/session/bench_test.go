package session_test

import (
	"image"
	"os/exec"
	"regexp"
	"strconv"
	"testing"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

// BenchmarkSlider times the way from moving a slider, in a window at rest at
// the end of its script, to the first picture. Package tools/bench has the aims.
func BenchmarkSlider(b *testing.B) {
	yardstickNS := timePlainSolver(b)
	for _, scene := range []sliderScene{
		{"reference", image.Pt(960, 720), tenSecondFight},
		{"human", image.Pt(960, 720), tenSecondFight},
		{"realistic", image.Pt(640, 480), tenSecondFightOnGuard},
	} {
		for _, s := range []slider{
			{"wound", "layers.limb.fat_mm", render.FrameSlab},
			{"look", "flay.skin_roughness", render.FrameSlab},
			{"guts", "viscera.compliance_bend", render.FrameGuts},
		} {
			b.Run(scene.preset+"/"+s.name, func(b *testing.B) {
				s.move(b, scene)
				b.ReportMetric(yardstickNS, "yardstick-ns")
				b.ReportMetric(float64(b.Elapsed())/float64(b.N)/yardstickNS, "yardsticks/op")
			})
		}
	}
}

type sliderScene struct {
	preset string
	size   image.Point
	write  func(*script.Script)
}

type slider struct {
	name, key string
	framing   render.Framing
}

func (s slider) move(b *testing.B, scene sliderScene) {
	b.Helper()
	w := open(b, scene.preset, "peel")
	w.must(w.doc.EditScript("", scene.write))
	w.view.Size, w.view.Camera = scene.size, render.NewCamera(s.framing)
	if w.doc.Script().Target.Model != "" {
		w.view.Camera = render.NewCamera(render.FrameCharacter)
	}
	w.SyncClock()
	w.Clock.Seek(w.Clock.Length())
	parameter, err := w.doc.Preset().Parameter(s.key)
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

// tenSecondFightOnGuard is the same fight, with shots over the guard's trunk and limbs.
func tenSecondFightOnGuard(s *script.Script) {
	tenSecondFight(s)
	s.Target = script.Target{Model: model.Guard}
	s.Events[0].Origin = vec.Vec3{Y: 1.05, Z: 0.15}
	places := []string{"chest", "thigh_l", "forearm_r", "belly", "thigh_r", "forearm_l"}
	for i := range 30 {
		shot := &s.Events[1+i]
		shot.Type, shot.UV = script.Shot, vec.Vec2{}
		shot.Aim = mesh.Aim{At: places[i%len(places)], Along: 0.2 + 0.15*float32(i/len(places))}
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
