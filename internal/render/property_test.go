package render_test

import (
	"image"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

func TestAnyCameraGivesAnOpaquePicture(t *testing.T) {
	masksOnly := load(t, "human", "reach")
	masksOnly.Preset.Character.AtlasSize = 0
	subjects := []render.Subject{
		moment(t, "human", "shotgun", end), moment(t, "reference", "tethers", 50),
		moment(t, "zombie", "drag", 70), render.SubjectOf(play(t, masksOnly, 90)),
	}
	renderers := make([]render.Renderer, len(subjects))
	rapid.Check(t, func(t *rapid.T) {
		index := func(label string, count int) int { return rapid.IntRange(0, count-1).Draw(t, label) }
		number := func(label string, most float32) float32 { return rapid.Float32Range(-most, most).Draw(t, label) }
		camera := render.NewCamera(render.Framing(index("framing", len(render.FramingNames)))).
			Turn(number("yaw", 4), number("pitch", 2)).Zoom(rapid.Float32Range(0, 300).Draw(t, "zoom"))
		camera.Offset = vec.Vec3{X: number("x", 2), Y: number("y", 2), Z: number("z", 2)}
		options := render.Options{
			Lighting: render.Lighting(index("lighting", len(render.LightingNames))),
			Overlays: render.Overlay(index("overlays", 1<<len(render.OverlayNames))),
		}
		if rapid.Bool().Draw(t, "flat") {
			options.Texture = render.Texture(index("texture", len(render.TextureNames)))
		}
		size, chosen := image.Pt(1+index("width", 64), 1+index("height", 64)), index("subject", len(subjects))
		picture, err := renderers[chosen].Draw(t.Context(), subjects[chosen], camera, size, options)
		if err != nil || !picture.Image.Opaque() {
			t.Fatalf("the picture has holes; error %v", err)
		}
		if probe := picture.Probe(float32(size.X)/2, float32(size.Y)/2); !probe.Point.Finite() {
			t.Fatalf("the probe finds %+v", probe)
		}
	})
}

func TestEveryParameterCanBeDrawnAtItsExtremes(t *testing.T) {
	var renderer render.Renderer
	base := load(t, "human", "bullet")
	base.Preset.Flay.CanvasSize = 32
	base.Script.Events = append(base.Script.Events,
		script.Event{Type: script.Spill, Origin: vec.Vec3{Y: 1.4}, Direction: vec.Vec3{Z: 1}, Count: 2})
	for _, parameter := range base.Preset.Parameters() {
		if parameter.Kind != presets.Real || parameter.Group == "Weapons" {
			continue
		}
		for i, value := range []float64{parameter.Min, parameter.Max} {
			scene := base
			scene.Preset = base.Preset.Clone()
			if err := parameter.SetNumber(scene.Preset, value); err != nil {
				t.Fatal(err)
			}
			camera := render.NewCamera([]render.Framing{render.FrameSlab, render.FrameGuts}[i])
			picture, err := renderer.Draw(t.Context(), render.SubjectOf(play(t, scene, 20)), camera, image.Pt(32, 24), render.Options{})
			if err != nil || !picture.Image.Opaque() {
				t.Errorf("%s = %g: the picture has holes; error %v", parameter.Key, value, err)
			}
		}
	}
}
