package shell

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"gioui.org/io/key"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
)

const smallPreset = `{"format": 1, "character": {"atlas_size": 128}}`

func sitDownToStandingMannequin(t *testing.T, events string) *artist {
	t.Helper()
	fight := `{"format": 2, "target": {"model": "mannequin"}, "ticks": 10, "events": [` + events + `]}`
	return sitDown(t, writeFile(t, "small.json", smallPreset), writeFile(t, "stand.json", fight))
}

func TestTheNextWindowOpensWhereTheLastClosed(t *testing.T) {
	a := sitDownToStandingMannequin(t, "")
	a.Move(a.Center("Viewport"))
	a.Scroll(-20)
	camera := a.viewport.Camera().Named("")
	a.leave()
	a = openWindow(t, a.home)
	equal(t, "title", a.Title(), "small · stand – Flaybench")
	equal(t, "camera", a.viewport.Camera().Named(""), camera)

	a.Key("N", ctrl)
	preset := a.doc.File(document.Preset).Path
	a.leave()
	if err := os.Remove(preset); err != nil {
		t.Fatal(err)
	}
	a = openWindow(t, a.home)
	a.expect("small.json")
	equal(t, "title", a.Title(), "realistic · untitled – Flaybench")
	equal(t, "model", a.doc.Script().Target.Model, model.Mannequin)
}

func TestMenusShowTheProjectAndRecentFilesAsThumbnails(t *testing.T) {
	path := writeFile(t, "mine.json", presetWithFat("5"))
	for name, content := range map[string]string{"beside.json": presetWithFat("6"), "package.json": `{"name": "game"}`} {
		overwrite(t, filepath.Join(filepath.Dir(path), name), content)
	}
	a := sitDown(t, path)
	a.noteRecent(writeFile(t, "elsewhere.json", presetWithFat("7")))
	a.Click("Preset")
	equal(t, "another program's file is listed", a.Shows("package.json"), false)
	a.until("a thumbnail", func() bool { _, found := a.Lookup("Thumbnail of beside.json"); return found })
	a.Click("beside.json")
	a.choose("Compare with", "elsewhere.json")
	equal(t, "fat in A and B", [2]float32{a.fatMM(0), a.fatMM(1)}, [2]float32{6, 7})
}

func TestCamerasAreKeptInTheScriptAndPicturesSaved(t *testing.T) {
	a := sitDownToBlankSlab(t)
	a.Move(a.Center("Viewport"))
	a.Scroll(-20)
	a.choose("Camera", "Keep this camera…")
	a.Enter("Camera name", "near")
	kept := a.viewport.Camera()
	a.Key("F", key.ModShift)
	a.choose("Camera", "near")
	equal(t, "camera", a.viewport.Camera(), kept)
	reread, err := script.Parse("", a.doc.Script().Encode())
	if err != nil || render.HomeCamera(reread) != kept {
		t.Fatalf("the script came back as %+v (%v)", reread, err)
	}

	a.choose("Camera", "Save a picture…")
	a.name(a.path("shot"))
	a.await("Saved " + a.path("shot.png"))
	content, _ := os.ReadFile(a.path("shot.png"))
	picture, err := png.DecodeConfig(bytes.NewReader(content))
	if err != nil || image.Pt(picture.Width, picture.Height) != a.Find("Viewport").Size().Mul(2) {
		t.Errorf("the picture is %dx%d (%v)", picture.Width, picture.Height, err)
	}
	a.choose("File", "Save a film…")
	a.name(a.path("film.gif"))
	a.await("Saved " + a.path("film.gif"))
}

func TestEachTargetKeepsItsScriptThroughACrash(t *testing.T) {
	a := sitDownToStandingMannequin(t, "")
	a.ClickAt(a.spot(render.OnCharacter))
	a.Click("Slab")
	equal(t, "title", a.Title(), "small · peel – Flaybench")
	a.Key("Q", ctrl)
	a.expect("the script “stand”")
	a.Click("Cancel")
	a.leave()

	a = openWindow(t, a.home, "reference")
	a.Click("Recover")
	a.Click("Character")
	equal(t, "title", a.Title(), "small · stand* – Flaybench")
	equal(t, "shots", len(a.events(script.Shot)), 1)
	a.Key("1", 0)
	a.Key("S", ctrl)
	equal(t, "unsaved files", len(a.doc.Unsaved()), 0)
}

func TestASpillComesFromTheBellyAndLeavesPlaybackPaused(t *testing.T) {
	a := sitDownToStandingMannequin(t, `{"tick": 0, "type": "shot", "aim": "thigh_l", "weapon": "rifle"}`)
	a.Key(key.NameEnd, 0)
	a.Key("S", 0)
	equal(t, "playing", a.session.Clock.Playing(), false)
	equal(t, "aim", a.events(script.Spill)[0].Aim.At, "belly")
	equal(t, "guts show", a.look().Guts.Strands > 0, true)
}

func TestAFlickOffTheBodyKeepsItsDirection(t *testing.T) {
	a := sitDownToBlankSlab(t)
	a.Move(a.Center("Viewport"))
	a.Press(primary)
	a.Move(image.Pt(a.Find("Viewport").Max.X-2, a.Center("Viewport").Y))
	a.Release()
	if hit := a.events(script.Hit)[0]; !hit.Dragged || hit.EndUV.X < 0.9 {
		t.Errorf("a flick to the right gave %+v", hit)
	}
}

func TestALineUpFollowsThePresetAndTheScript(t *testing.T) {
	a := sitDownToStandingMannequin(t, `{"tick": 0, "type": "shot", "aim": "chest", "weapon": "rifle"}`)
	a.choose("Compare with", "This preset on another character")
	a.Click("guard")
	a.until("the pane", func() bool { return a.doc.PaneCount() == 2 })
	a.Click("Pane B")
	a.set(fat, "12")
	a.Key("S", 0)
	a.look()
	scene := a.session.Result(1).Recording.Scene
	equal(t, "model, fat and events", fmt.Sprint(scene.Script.Target.Model, a.fatMM(1), len(scene.Script.Events)), "guard12 2")

	a.Key("K", ctrl)
	equal(t, "the last pane", a.doc.Pane(2).Title(), "C guard")
	a.look()
	a.expect("Wounded area")
	a.Key("1", 0)
	equal(t, "panes on the slab", a.doc.PaneCount(), 2)
}

func TestSlidersFollowTheToolAndTheSelection(t *testing.T) {
	a := sitDownToBlankSlab(t)
	shown := func(key string) bool { _, found := a.Lookup(key); return found }
	equal(t, "gravity under the wound tool", shown("viscera.gravity"), false)
	a.Key("G", 0)
	equal(t, "gravity and substeps", [2]bool{shown("viscera.gravity"), shown("viscera.substeps")}, [2]bool{true, false})
	a.Click("More of Guts")
	a.Find("viscera.substeps")

	a.Key("Q", 0)
	a.ClickAt(a.Center("Viewport"))
	equal(t, "fat and gravity", [2]bool{shown(fat), shown("viscera.gravity")}, [2]bool{true, false})
	equal(t, "events", len(a.doc.Script().Events), 0)

	a.Key("S", 0)
	a.Key("W", 0)
	a.ClickAt(a.spot(render.OnStrand))
	a.Find("viscera.gravity")
}

func TestClickingAPoolShowsItsSliders(t *testing.T) {
	skipIfShort(t)
	preset := writeFile(t, "wet.json", `{"format": 2, "extends": "realistic", "blood": {"amount_ml_s": 200}}`)
	a := sitDown(t, preset, writeFile(t, "shin.json", `{"format": 2, "target": {"model": "mannequin"}, "ticks": 180,
		"events": [{"tick": 0, "type": "shot", "aim": "shin_l", "weapon": "rifle"}],
		"cameras": [{"name": "floor", "view": "character", "pitch_degrees": 40, "zoom": 3, "offset": [0, -0.85, 0]}]}`))
	a.Key(key.NameEnd, 0)
	picture, bounds := a.look().Picture, a.Find("Viewport")
	for i := range bounds.Dx() * bounds.Dy() {
		if at := image.Pt(i%bounds.Dx(), i/bounds.Dx()); picture.ShowsBlood(float32(at.X), float32(at.Y)) {
			a.ClickAt(at.Add(bounds.Min))
			a.Find("flay.blood_color")
			return
		}
	}
	t.Error("no blood shows on the floor")
}

func TestKeysOfOtherKeyboards(t *testing.T) {
	a := sitDown(t, "reference", "peel")
	a.Key("Ф", ctrl) // where A is
	a.Key(key.NameDeleteBackward, 0)
	equal(t, "events", len(a.doc.Script().Events), 0)
}
