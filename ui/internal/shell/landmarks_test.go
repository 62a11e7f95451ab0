package shell

import (
	"image"
	"os"
	"testing"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/script"
)

func sitDownToMannequin(t *testing.T) *artist {
	t.Helper()
	return sitDown(t, "reference", writeFile(t, "blank.json", `{"format": 1, "target": {"model": "mannequin", "clip": "walk"}, "ticks": 30}`))
}

func TestClicksOnABodyAreAimedAndLandUnderThePointer(t *testing.T) {
	skipIfShort(t)
	a := sitDownToMannequin(t)
	a.session.Clock.Pause()
	a.session.Clock.Seek(12)
	at := a.spot(render.OnCharacter).Add(image.Pt(0, 6))
	inPicture := at.Sub(a.Find("Viewport").Min)
	clicked := a.look().Picture.ProbeBody(float32(inPicture.X), float32(inPicture.Y)).Point
	a.ClickAt(at)
	a.look()
	a.Drag(primary, at.Add(image.Pt(0, 40)), at.Add(image.Pt(2, 60)))
	a.until("the recording", a.session.Recorded)

	shots, hits := a.events(script.Shot), a.look().Recording.Hits
	equal(t, "shots", len(shots), 2)
	equal(t, "aim", shots[0].Aim.At, "head")
	equal(t, "slashes", [2]bool{shots[0].EndAim.At != "", shots[1].EndAim.At != ""}, [2]bool{false, true})
	if off := hits[0].Position.Sub(clicked).Len(); off > 0.01 || !hits[1].Landed {
		t.Errorf("the click landed %g m from the pointer, and the slash gave %+v", off, hits[1].Impact)
	}
	a.saveAndReplay()
}

func TestLandmarksAreCorrectedAndModelsSwapped(t *testing.T) {
	skipIfShort(t)
	a := sitDownToMannequin(t)
	a.ClickAt(a.spot(render.OnCharacter))
	a.Size.Y = 600
	a.Send()
	a.Click("Target section")
	a.Click("Landmarks section")
	a.choose("Joint of the belly", "hips")
	equal(t, "the belly's joint", a.doc.Script().Target.Landmarks["belly"], "hips")

	other, err := os.ReadFile("../../../sim/model/testdata/cases/numbered-spine.gltf")
	if err != nil {
		t.Fatal(err)
	}
	path := writeFile(t, "other.gltf", string(other))
	a.swapModel(path)
	a.until("the swap", func() bool { return a.doc.Script().Target.Model == path && a.session.Recorded() })
	equal(t, "corrections", len(a.doc.Script().Target.Landmarks), 0)
	if hits := a.look().Recording.Hits; len(hits) != 1 || hits[0].Position.Y < 0.65 { // it stands 0.87 m tall
		t.Errorf("the click on the head became %+v", hits)
	}
}
