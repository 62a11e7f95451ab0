package render_test

import (
	"image"
	"testing"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/tissue"
)

func TestDifferenceShowsDepthAndLayer(t *testing.T) {
	const tick = 30
	same, thin, fine := load(t, "reference", "peel"), load(t, "reference", "peel"), load(t, "reference", "peel")
	thin.Preset.Layers[tissue.Limb][tissue.Fat] = 1
	fine.Preset.Flay.CanvasSize = 384
	a := render.SubjectOf(play(t, same, tick))

	// tint is how much redder than blue the crater's middle is.
	tint := func(b render.Subject, options render.Options) int {
		size := image.Pt(480, 360)
		picture, err := new(render.Renderer).Difference(t.Context(), a, b, home(a).Facing(), size, options)
		if err != nil {
			t.Fatal(err)
		}
		sum := 0
		for x := -10; x < 10; x++ {
			pixel := picture.Image.RGBAAt(size.X/2+x, size.Y/2)
			sum += int(pixel.R) - int(pixel.B)
		}
		return sum / 20
	}
	for _, options := range []render.Options{{}, {Texture: render.DepthTexture}} {
		neutral := tint(render.SubjectOf(play(t, same, tick)), options)
		for name, test := range map[string]struct {
			b           render.Subject
			least, most int
		}{
			"deeper":         {render.SubjectOf(play(t, same, end)), 60, 255},
			"shallower":      {render.SubjectOf(play(t, same, 1)), -255, -60},
			"thinner fat":    {render.SubjectOf(play(t, thin, tick)), 30, 255},
			"a finer canvas": {render.SubjectOf(play(t, fine, tick)), -45, 45},
		} {
			if got := tint(test.b, options) - neutral; got < test.least || got > test.most {
				t.Errorf("%v, %s: the tint is %d, not from %d to %d", options.Texture, name, got, test.least, test.most)
			}
		}
	}
}
