package render_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/tissue"
)

func TestLayersPassShowsEachTissueOverItsReportedShare(t *testing.T) {
	background, intact := color.RGBA{A: 255}, color.RGBA{128, 128, 128, 255}
	labels := [tissue.LayerCount]color.RGBA{
		{255, 128, 128, 255}, {255, 255, 0, 255}, {255, 0, 0, 255}, {255, 255, 255, 255}, {128, 0, 128, 255},
	}
	for _, preset := range []string{"human", "realistic"} {
		subject := moment(t, preset, "peel", 280)
		camera := home(subject).Facing().Zoom(0.8)
		picture := draw(t, subject, camera, render.Options{Layers: true, Quality: render.Refined}).Image
		pixels := map[color.RGBA]float64{}
		for i := range small.X * small.Y {
			pixels[picture.RGBAAt(i%small.X, i/small.X)]++
		}
		wounded := float64(small.X*small.Y) - pixels[background] - pixels[intact]
		canvas, labelled := subject.Actor.Canvas(), 0.0
		for layer, label := range labels {
			labelled += pixels[label]
			seen, reported := pixels[label]/wounded, canvas.ExposedMM2()[layer]/canvas.WoundedMM2()
			if math.Abs(seen-reported) > 0.05 {
				t.Errorf("under %s, %v is %.2f of the wound in the picture and %.2f in the report", preset, tissue.Layer(layer), seen, reported)
			}
		}
		if labelled != wounded || wounded < 1000 {
			t.Errorf("under %s, %g of %g wounded pixels have a tissue's colour", preset, labelled, wounded)
		}
	}
}
