package render_test

import (
	"image"
	"testing"

	"github.com/flaybench/flaybench/internal/render"
)

// BenchmarkFrame is a 960×720 picture under human: orbiting a paused scene,
// playing it (simulation not counted), and refined at rest.
func BenchmarkFrame(b *testing.B) {
	for _, test := range []struct {
		preset, script string
		tick           int
	}{{"realistic", "fight", 240}, {"human", "peel", 200}, {"human", "spill", 90}, {"human", "drag", 120}} {
		player := play(b, load(b, test.preset, test.script), test.tick)
		run := func(name string, quality render.Quality, playing bool) {
			b.Run(test.script+"/"+name, func(b *testing.B) {
				var renderer render.Renderer
				subject := seek(b, player, test.tick)
				camera := home(subject)
				frame := func() {
					camera = camera.Turn(0.002, 0)
					if _, err := renderer.Draw(b.Context(), subject, camera, image.Pt(960, 720), render.Options{Quality: quality}); err != nil {
						b.Fatal(err)
					}
				}
				frame()
				for n := 0; b.Loop(); n++ {
					if playing {
						b.StopTimer()
						subject = seek(b, player, test.tick+2*(n%40))
						b.StartTimer()
					}
					frame()
				}
				b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
			})
		}
		run("orbiting", render.Draft, false)
		run("playing", render.Draft, true)
		run("refined", render.Refined, false)
	}
}
