package render_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"runtime"
	"testing"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/masks"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

func TestWhatARendererKeepsNeverShows(t *testing.T) {
	thickFat, ivorySkin := load(t, "human", "peel"), load(t, "human", "peel")
	thickFat.Preset.Layers[tissue.Limb][tissue.Fat] *= 3
	ivorySkin.Preset.Flay.SkinColor = [3]float32{1, 1, 0.9}
	walker := play(t, load(t, "human", "drag"), 0)
	var used render.Renderer
	check := func(name string, subject render.Subject, quality render.Quality) {
		options := render.Options{Quality: quality}
		got, err := used.Draw(t.Context(), subject, home(subject), small, options)
		if err != nil {
			t.Fatal(err)
		}
		want := draw(t, subject, home(subject), options)
		if !bytes.Equal(got.Image.Pix, want.Image.Pix) {
			t.Errorf("%s: a new renderer draws another picture; %d pixels differ visibly", name, changedPixels(got, want))
		}
	}
	check("peel", moment(t, "human", "peel", 100), render.Draft)
	check("thicker fat", render.SubjectOf(play(t, thickFat, 100)), render.Draft)
	check("another skin", render.SubjectOf(play(t, ivorySkin, 100)), render.Refined)
	check("walking", seek(t, walker, 60), render.Draft)
	check("walking backwards", seek(t, walker, 12), render.Draft)
	check("plain guts", moment(t, "reference", "spill", 40), render.Draft)
	check("other guts", moment(t, "zombie", "spill", 40), render.Refined)
}

func TestPicturesDoNotDependOnThreads(t *testing.T) {
	subject := moment(t, "human", "spill", 60)
	camera := render.NewCamera(render.FrameStrands)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := draw(t, subject, camera, render.Options{})
	runtime.GOMAXPROCS(5)
	many := draw(t, subject, camera, render.Options{})
	if !bytes.Equal(one.Image.Pix, many.Image.Pix) {
		t.Error("one thread and five draw different pictures")
	}
}

func TestACancelledPictureIsHeldBackAndSpoilsNoOther(t *testing.T) {
	subject := moment(t, "human", "bullet", end)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	var renderer render.Renderer
	picture, err := renderer.Draw(cancelled, subject, home(subject), small, render.Options{})
	if picture != nil || !errors.Is(err, context.Canceled) {
		t.Fatalf("got error %v", err)
	}
	got, err := renderer.Draw(t.Context(), subject, home(subject), small, render.Options{})
	if err != nil || changedPixels(got, draw(t, subject, home(subject), render.Options{})) > 0 {
		t.Errorf("the next picture is spoilt; error %v", err)
	}
}

func TestADraftLooksLikeTheRefinedPicture(t *testing.T) {
	subject := moment(t, "human", "peel", end)
	draft := draw(t, subject, home(subject), render.Options{})
	refined := draw(t, subject, home(subject), render.Options{Quality: render.Refined})
	if changed := changedPixels(draft, refined); changed == 0 || changed > small.X*small.Y/6 {
		t.Errorf("%d pixels differ", changed)
	}
}

func TestEveryOptionChangesThePicture(t *testing.T) {
	subject := moment(t, "human", "drag", 60)
	choices := map[string]render.Options{"plain": {}}
	for i, name := range render.OverlayNames {
		choices[name] = render.Options{Overlays: 1 << i}
	}
	for i, name := range render.LightingNames[1:] {
		choices[name] = render.Options{Lighting: render.Lighting(i + 1)}
	}
	for i, name := range render.TextureNames[1:] {
		choices[name] = render.Options{Texture: render.Texture(i + 1)}
	}
	pictures := map[string]*render.Picture{}
	for name, options := range choices {
		picture := draw(t, subject, home(subject), options)
		for otherName, other := range pictures {
			if changedPixels(picture, other) < 5 {
				t.Errorf("%s looks like %s", name, otherName)
			}
		}
		pictures[name] = picture
	}
}

func TestCratersHaveTheirTrueDepth(t *testing.T) {
	for _, test := range []struct {
		script string
		tick   int
		camera render.Camera
	}{
		{"peel", end, render.NewCamera(render.FrameSlab).Facing()},
		{"drag", 25, render.NewCamera(render.FrameWounds).Facing()},
	} {
		subject := moment(t, "human", test.script, test.tick)
		skin, _ := subject.Actor.LatestWound()
		floor := draw(t, subject, test.camera, render.Options{Quality: render.Refined}).Probe(float32(small.X)/2, float32(small.Y)/2)
		sunkMM := 1000 * skin.Position.Sub(floor.Point).Dot(skin.Normal)
		if floor.DepthMM < 20 || sunkMM < 0.85*floor.DepthMM || sunkMM > 1.15*floor.DepthMM {
			t.Errorf("%s: a wound of %g mm is drawn %g mm deep", test.script, floor.DepthMM, sunkMM)
		}
	}
}

func TestOnlyJointMasksStainAPassingArm(t *testing.T) {
	stained := func(tick int) int {
		var pictures []*render.Picture
		for _, mode := range []masks.Mode{masks.RestPose, masks.JointSpheres} {
			scene := load(t, "human", "reach")
			scene.Preset.Masks.Mode = mode
			pictures = append(pictures, draw(t, render.SubjectOf(play(t, scene, tick)), render.NewCamera(render.FrameWounds), render.Options{}))
		}
		return changedPixels(pictures[0], pictures[1])
	}
	if hanging, passing := stained(180), stained(90); passing < 100 || hanging > passing/4 {
		t.Errorf("the modes differ in %d pixels with the arm hanging, and %d as it passes", hanging, passing)
	}
}

func TestTheCameraFollowsAWalker(t *testing.T) {
	const stride = 72
	player := play(t, load(t, "reference", "drag"), 0)
	hips := func(tick int) vec.Vec2 {
		subject := seek(t, player, tick)
		at, _ := draw(t, subject, home(subject), render.Options{}).Project(subject.Actor.Pose().Joints[0].Origin)
		return at
	}
	if first, later := hips(0), hips(4*stride); first.Sub(later).Len() > 0.5 {
		t.Errorf("the hips go from %v to %v in the picture", first, later)
	}
}

func TestSizesAreLimited(t *testing.T) {
	subject := moment(t, "reference", "peel", end)
	for asked, want := range map[image.Point]image.Point{
		{0, -5}: {1, 1}, {1, 300}: {1, 300}, {1 << 20, 2}: {render.MaxSide, 2},
	} {
		for _, quality := range []render.Quality{render.Draft, render.Refined} {
			picture, err := new(render.Renderer).Draw(t.Context(), subject, home(subject), asked, render.Options{Quality: quality})
			if err != nil || picture.Image.Rect.Size() != want {
				t.Errorf("asking for %v gives no picture of %v; error %v", asked, want, err)
			}
		}
	}
}
