package render_test

import (
	"testing"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

func probeAt(picture *render.Picture, point vec.Vec3) render.Probe {
	at, _ := picture.Project(point)
	return picture.Probe(at.X, at.Y)
}

func TestProbesFindTheSlabsUVAndTissue(t *testing.T) {
	subject := moment(t, "human", "peel", 30)
	for _, texture := range []render.Texture{render.Lit, render.DepthTexture} {
		picture := draw(t, subject, home(subject), render.Options{Texture: texture})
		corner := probeAt(picture, vec.Vec3{X: -0.056, Y: 1.456})
		if corner.Thing != render.OnSlab || corner.DepthMM != 0 || corner.UV.Sub(vec.Vec2{X: 0.1, Y: 0.1}).Len() > 0.02 {
			t.Errorf("%v: near the corner it finds %+v", texture, corner)
		}
		if middle := probeAt(picture, vec.Vec3{Y: 1.4}); middle.Layer != tissue.Fat {
			t.Errorf("%v: in the middle it finds %+v", texture, middle)
		}
		for _, x := range []float32{-1, 1, float32(small.X)} {
			if beside := picture.Probe(x, 1); beside.Thing != render.Nothing {
				t.Errorf("%v: at x = %g it finds %+v", texture, x, beside)
			}
		}
	}
}

func TestProbesFindTheLayersOnTheSlabsSide(t *testing.T) {
	subject := moment(t, "human", "peel", 0)
	picture := draw(t, subject, home(subject).Turn(0.7, 0), render.Options{})
	for depthMM, want := range map[float32]tissue.Layer{5: tissue.Fat, 18: tissue.Muscle, 37: tissue.Marrow} {
		found := probeAt(picture, vec.Vec3{X: 0.07, Y: 1.4, Z: -depthMM / 1000})
		if found.Thing != render.OnSlabSide || found.Layer != want {
			t.Errorf("%g mm down it finds %+v", depthMM, found)
		}
	}
}

func TestProbesFindACharactersRegions(t *testing.T) {
	subject := moment(t, "reference", "assault", 0)
	picture := draw(t, subject, home(subject).Facing(), render.Options{})
	for point, want := range map[vec.Vec3]tissue.Region{{Y: 1.7}: tissue.Head, {Y: 1.25}: tissue.Torso, {X: 0.1, Y: 0.65}: tissue.Limb} {
		found := probeAt(picture, point)
		if found.Thing != render.OnCharacter || found.Region != want {
			t.Errorf("at %v it finds %+v", point, found)
		}
	}
}

func TestProbesFindAStrandUnlessTheBodyHidesIt(t *testing.T) {
	scene := load(t, "reference", "spill")
	scene.Script.Events[0].Count = 1
	subject := render.SubjectOf(play(t, scene, 1))
	node := subject.Actor.Guts().Strand(0).Nodes()[10]
	camera := render.NewCamera(render.FrameGuts).Turn(0.8, 0).Zoom(1.2)
	found := probeAt(draw(t, subject, camera, render.Options{}), node)
	if found.Thing != render.OnStrand || found.Node != 10 {
		t.Errorf("from the side it finds %+v", found)
	}
	behind := render.NewCamera(render.FrameSlab).Facing().Turn(3.14, 0)
	found = probeAt(draw(t, subject, behind, render.Options{}), node)
	if found.Thing != render.OnSlabSide {
		t.Errorf("from behind it finds %+v", found)
	}
}

func TestZoomingKeepsWhatIsUnderThePointer(t *testing.T) {
	subject := moment(t, "human", "peel", 0)
	camera := home(subject).Facing()
	before := draw(t, subject, camera, render.Options{Texture: render.ColorTexture}).Probe(50, 30)
	after := draw(t, subject, camera.ZoomAt(3, 50, 30, small), render.Options{Texture: render.ColorTexture}).Probe(50, 30)
	if before.Thing != render.OnSlab || before.UV.Sub(after.UV).Len() > 0.005 {
		t.Errorf("the pointer goes from %v to %v", before.UV, after.UV)
	}
}
