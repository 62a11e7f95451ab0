package shell

import (
	"context"
	"image"
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"testing"

	"gioui.org/io/key"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/ui/internal/params"
)

const fat = "layers.limb.fat_mm"

func TestItOpensPartWayThroughAFightWithTheCameraTurning(t *testing.T) {
	a := openWindow(t, t.TempDir())
	equal(t, "title", a.Title(), "realistic · fight – Flaybench")
	equal(t, "target", a.doc.Script().Target.Model, model.Guard)
	equal(t, "playhead", a.session.Clock.Tick(), firstTick)
	equal(t, "looping", a.session.Clock.Playing() && a.session.Clock.Looping(), true)
	camera := a.viewport.View().Camera
	a.until("the camera to turn", func() bool { return a.viewport.View().Camera != camera })

	a.Move(a.Center("Viewport"))
	a.Scroll(-40)
	camera = a.viewport.View().Camera
	a.Send()
	equal(t, "camera once touched", a.viewport.View().Camera, camera)
}

func TestWhatTheWindowShowsIsWhatItsFilesReplayTo(t *testing.T) {
	skipIfShort(t)
	a := sitDown(t, "reference", "peel")
	a.ClickAt(a.Center("Viewport"))
	before := a.look().Recording.Measure(script.FatCM2, 0)
	from := a.Center(fat)
	a.Drag(primary, from, from.Add(image.Pt(60, 0)))
	if after := a.look().Recording.Measure(script.FatCM2, 0); after <= before {
		t.Errorf("thicker fat shows %v cm², and before showed %v", after, before)
	}
	equal(t, "playhead", a.session.Clock.Tick(), 20)

	a.Click("Spill")
	before = a.look().Recording.Measure(script.LinksTorn, 0)
	a.set("viscera.tear_strain", "0,001")
	if after := a.look().Recording.Measure(script.LinksTorn, 0); after <= before {
		t.Errorf("a lower tear strain tears %v links, and before tore %v", after, before)
	}
	equal(t, "title", a.Title(), "reference* · peel* – Flaybench")

	a.saveAndReplay()
	equal(t, "title", a.Title(), "my preset · my fight – Flaybench")
	a.Key("Q", ctrl)
	equal(t, "done", a.Done(), true)
}

func TestAGutsSliderBringsGutsIntoThePictureAsOneUndoStep(t *testing.T) {
	skipIfShort(t)
	a := sitDown(t, "reference", "peel")
	a.set("viscera.gravity", "9")
	a.spot(render.OnStrand)
	a.expect("Links torn")
	a.Key("Z", ctrl)
	equal(t, "unsaved files", len(a.doc.Unsaved()), 0)
}

func TestTheLayerBarOffersItsLayerToTheSolver(t *testing.T) {
	a := sitDown(t, "reference", "peel")
	a.Click("Solve")
	bar := a.Find("Layer bar")
	underFat := bar.Min.Add(image.Pt(bar.Dx()/5, 8))
	a.Drag(primary, underFat, underFat.Add(image.Pt(20, 0)))
	a.expect("Fat · limb")
}

func TestComparingCopyingAcrossAndUndoing(t *testing.T) {
	a := sitDown(t, "reference", "peel")
	a.set(fat, "12")
	a.Click("Compare with the saved preset")
	equal(t, "fat in A and B", [2]float32{a.fatMM(0), a.fatMM(1)}, [2]float32{12, 7.2})
	a.look()
	a.Click("Go to where the runs part")
	a.look()
	if a.session.Result(0).Digest == a.session.Result(1).Digest {
		t.Error("the panes agree where they are said to part")
	}
	a.Key(key.NameLeftArrow, 0)
	a.look()
	equal(t, "digest a tick earlier", a.session.Result(0).Digest, a.session.Result(1).Digest)

	a.Click("Copy " + fat + " from A")
	a.look()
	a.expect("The runs never part")
	a.Key("Z", ctrl)
	equal(t, "fat in B", a.fatMM(1), 7.2)

	a.Click("Pane B")
	a.set(fat, "3")
	equal(t, "fat in A and B", [2]float32{a.fatMM(0), a.fatMM(1)}, [2]float32{12, 3})
	a.Click("Close pane B")
	a.Click("Don't save")
	equal(t, "panes", a.doc.PaneCount(), 1)
}

func TestWipeAndDifference(t *testing.T) {
	a := sitDown(t, "reference", "peel")
	a.set(fat, "12")
	a.Key("K", ctrl)
	a.Click("Wipe")
	from := a.Center("Wipe line")
	a.Drag(primary, from, from.Add(image.Pt(80, 0)))
	if moved := a.Center("Wipe line").X - from.X; moved < 78 || moved > 82 {
		t.Errorf("a drag of 80 pixels moved the wipe by %d", moved)
	}
	equal(t, "script changed", a.doc.Pane(0).ScriptFile.Dirty, false)

	a.Click("Difference")
	a.look()
	equal(t, "size of the difference", a.session.Difference().Image.Rect.Size(), a.Find("Viewport").Size())
}

func TestAPinnedResultIsJudgedWhileSlidersMove(t *testing.T) {
	a := sitDown(t, "reference", "peel")
	a.choose("Pin a result", script.BoneHit.Label())
	a.await("1 of 1 met")
	equal(t, "the script's preset", a.doc.Script().Preset, "reference")
	a.set(fat, "14")
	a.await("0 of 1 met")

	a.Click("Expectation 1")
	a.Click("No upper limit")
	a.await("1 of 1 met")
	a.Key(key.NameEscape, 0)
	a.saveAndReplay()
	equal(t, "the script's preset once saved", a.doc.Script().Preset, a.path("my preset.json"))
	a.Click("Remove this expectation")
	equal(t, "expectations", len(a.doc.Script().Expectations), 0)
}

func TestASolvedGoalIsKeptWithItsPreset(t *testing.T) {
	skipIfShort(t)
	a := sitDown(t, "reference", "peel")
	a.set("layers.limb.muscle_mm", "20")
	a.Click("Solve")
	a.Click("Start")
	a.await("Keep as an expectation")
	a.Click("Adopt")
	a.Click("Keep as an expectation")
	a.await("1 of 1 met")
	a.saveAndReplay()
	equal(t, "the script's preset", a.doc.Script().Preset, a.path("my preset.json"))
}

func TestShootingACharacterAndChangingARegion(t *testing.T) {
	skipIfShort(t)
	a := sitDown(t, writeFile(t, "small.json", `{"format": 1, "character": {"atlas_size": 128}}`),
		writeFile(t, "stand.json", `{"format": 1, "ticks": 10, "target": {"model": "mannequin"}}`))
	a.choose("Clip", "walk")
	a.ClickAt(a.spot(render.OnCharacter))
	hits := a.look().Recording.Hits
	if len(hits) != 1 || !hits[0].Landed {
		t.Fatalf("a click on the body gave %+v", hits)
	}

	a.Click("Target section") // folds it, to make room
	a.Click("Regions by joint section")
	equal(t, "overlays", a.viewport.View().Options.Overlays, render.Regions)
	root := a.look().Model.Mesh.Geometry().Joints[0].Name
	a.choose("Region of "+root, "Head")
	equal(t, "region of "+root, a.doc.Script().Target.Regions[root], tissue.Head)
	a.saveAndReplay()
}

func TestAPanicInABackgroundJobBecomesAMessage(t *testing.T) {
	log.SetOutput(io.Discard)
	defer log.SetOutput(os.Stderr)
	a := sitDown(t, "reference")
	a.set(fat, "9")
	a.session.Start("Failing", func(context.Context, func(float32)) error { panic("a bug") }, a.kit.Complain)
	a.await("a bug. Your work is kept")
	equal(t, "fat", a.fatMM(0), 9)
}

func TestAModelOfUnlikelySizeIsOfferedAScale(t *testing.T) {
	skipIfShort(t)
	a := sitDown(t, writeFile(t, "small.json", `{"format": 1, "character": {"atlas_size": 128}}`),
		writeFile(t, "giant.json", `{"format": 1, "ticks": 1, "target": {"model": "mannequin", "scale": 100}}`))
	a.Size.Y = 720
	a.Send()
	a.Click("Set the scale to 1")
	a.await("1.8 m")
}

func TestTabReachesEveryParameter(t *testing.T) {
	skipIfShort(t)
	a := sitDown(t, "reference")
	var wanted []presets.Parameter
	for _, parameter := range a.doc.Preset().Parameters() {
		a.Settings.Layout.Open[parameter.Group], a.Settings.Layout.Open[params.MoreKey(parameter.Group)] = true, true
		owned := strings.Count(parameter.Key, ".") > 1 // on show for one region or weapon at a time
		if parameter.Kind == presets.Real && !owned {
			wanted = append(wanted, parameter)
		}
	}
	a.Key("F", ctrl)
	for range 4 * len(a.doc.Preset().Parameters()) {
		a.Key(key.NameTab, 0)
		wanted = slices.DeleteFunc(wanted, func(parameter presets.Parameter) bool { return a.Focused(parameter.Key) })
		if len(wanted) == 0 {
			return
		}
	}
	t.Errorf("Tab never came to %s", wanted[0].Key)
}

func TestTheSheetListsShortcutsAndHoldsThemBack(t *testing.T) {
	a := sitDown(t, "reference")
	a.Key(key.NameF1, 0)
	a.expect("Spill guts")
	a.Key("S", 0)
	equal(t, "spills", len(a.events(script.Spill)), 0)
	a.Key(key.NameEscape, 0)
	a.Key("S", 0)
	equal(t, "spills", len(a.events(script.Spill)), 1)
}

func TestAPausedWindowAsksForNoFrames(t *testing.T) {
	a := sitDown(t, "reference")
	a.Move(a.Center("Viewport"))
	a.look()
	a.Frame()
	equal(t, "a frame is scheduled", a.FrameScheduled(), false)
}
