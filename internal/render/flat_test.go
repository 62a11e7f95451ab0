package render_test

import (
	"testing"

	"github.com/flaybench/flaybench/internal/render"
)

func TestFlatViewsOfTheSlabShowThePerPixelLook(t *testing.T) {
	flat := func(perPixel bool, texture render.Texture) *render.Picture {
		scene := load(t, "realistic", "bullet")
		scene.Preset.Flay.PerPixel, scene.Preset.Flay.CanvasSize = perPixel, 128
		subject := render.SubjectOf(play(t, scene, end))
		return draw(t, subject, home(subject), render.Options{Texture: texture})
	}
	for texture, shaded := range map[render.Texture]bool{render.ColorTexture: true, render.NormalTexture: true, render.DepthTexture: false} {
		changed := changedPixels(flat(true, texture), flat(false, texture))
		if changed > 0 != shaded {
			t.Errorf("%v: the look changes %d pixels", texture, changed)
		}
	}
}
