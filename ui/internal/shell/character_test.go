package shell

import (
	"image"
	"math"
	"testing"
	"time"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/render"
)

// sitDownToTarget takes the inside of a script's target.
func sitDownToTarget(t *testing.T, target string) *artist {
	t.Helper()
	skipIfShort(t)
	preset := `{"format": 2, "character": {"atlas_size": 256, "atlas_version": 2}, "garments": {"layered": true}}`
	return sitDown(t, writeFile(t, "small.json", preset), writeFile(t, "blank.json", `{"format": 2, "ticks": 5, "target": {`+target+`}}`))
}

// restPointerAt passes over a slider first, since a click dismisses a tooltip until there has been another.
func (a *artist) restPointerAt(at image.Point) {
	a.Move(a.Center("Skin"))
	a.Move(at)
	a.Now = a.Now.Add(time.Second)
	a.Send()
}

func TestNoControlStaysHoveredBehindADialog(t *testing.T) {
	a := sitDown(t, "reference", "peel")
	a.Size.X = 1280
	a.Send()
	a.Click("Open…")
	a.Click("Cancel")
	a.restPointerAt(a.Center("Viewport"))
	equal(t, "the tip of Open shows", a.Shows("Open…"), false)

	a.Enter("Fat", "5")
	a.Key("O", ctrl)
	a.Click("Cancel")
	a.Move(a.Center("Viewport"))
	a.Key(key.NameDeleteBackward, 0)
	equal(t, "fat after Backspace elsewhere", a.fatMM(0), 5)

	a.Click("Undo") // which disables it
	a.Move(a.Center("Viewport"))
	a.Key("Z", ctrl|key.ModShift)
	a.restPointerAt(a.Center("Viewport"))
	equal(t, "the tip of Undo shows", a.Shows("Undo"), false)
}

func TestATypedHeightSetsTheScale(t *testing.T) {
	a := sitDownToTarget(t, `"model": "guard", "scale": 2`)
	a.Enter("Height", "1.5")
	if low, high := a.look().Model.Mesh.Bounds(); math.Abs(float64(high.Y-low.Y)-1.5) > 0.001 {
		t.Errorf("it is %g m tall", high.Y-low.Y)
	}
	a.expect("1.5 m")
}

func TestLandmarksAndFacingAreNamedOnTheBody(t *testing.T) {
	a := sitDownToTarget(t, `"model": "guard", "yaw_degrees": 90, "position": [3, 0, 0]`)
	a.Click("Target section")
	a.Click("Landmarks section")
	found := map[string]render.Landmark{}
	for _, landmark := range a.look().Picture.Landmarks {
		found[landmark.Name] = landmark
	}
	if front := found[render.Facing]; front.To.X-front.From.X < 0.2 || found["head"].To.X < 2.8 || found["head"].To.Y < 1.7 {
		t.Errorf("the landmarks are %v", found)
	}
	for _, name := range []string{"Front", "Head", "Left shin"} {
		a.expect(name)
	}
	a.Click("Landmarks section")
	equal(t, "the names stay", a.Shows("Front"), false)
}

func TestTheWheelClosesInOnTheSkinAndAnOrbitStaysThere(t *testing.T) {
	a := sitDownToTarget(t, `"model": "guard"`)
	middle, size := a.Center("Viewport"), a.Find("Viewport").Size()
	seen := func() render.Probe { return a.look().Picture.ProbeBody(float32(size.X/2), float32(size.Y/2)) }
	first := seen()
	equal(t, "the middle shows", first.Thing, render.OnCharacter)
	a.Move(middle)
	for range 1000 {
		if a.viewport.Camera().Magnification < 40 {
			a.Scroll(-40)
		}
	}
	a.await(" cm away")
	a.Drag(pointer.ButtonSecondary, middle, middle.Add(image.Pt(15, 0)))
	if off := seen().Point.Sub(first.Point).Len(); off > 0.01 {
		t.Errorf("the middle of the picture has moved %g m over the body", off)
	}
}

func TestThePlotSaysWhatStoppedABlow(t *testing.T) {
	a := sitDownToTarget(t, `"model": "guard", "parts": {"Shirt": "armor", "Trousers": "armor"}`)
	a.expect("No wounds yet")
	a.ClickAt(a.Center("Viewport"))
	a.look()
	a.expect("the armor stopped it")
}

func TestThePlotDoesNotAskForAWoundAfterACut(t *testing.T) {
	skipIfShort(t)
	script := `{"format": 2, "target": {"model": "guard"}, "ticks": 5, "events": [{"tick": 0, "type": "sever", "aim": "shin_l"}]}`
	a := sitDown(t, "realistic", writeFile(t, "cut.json", script))
	a.await("a cut leaves none")
}

func TestANewScriptIsNamedAfterItsModel(t *testing.T) {
	a := sitDownToCase(t, "whole", "")
	a.Key("N", ctrl)
	equal(t, "name", a.doc.File(document.Script).Name, "whole-hits")
}
