package shell

import (
	"image"
	"testing"

	"gioui.org/io/key"

	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

// pixelOf returns where a lone pane shows a point of the world.
func (a *artist) pixelOf(point vec.Vec3) image.Point {
	a.t.Helper()
	at, _ := a.look().Picture.Project(point)
	return a.Find("Viewport").Min.Add(image.Pt(int(at.X), int(at.Y)))
}

func (a *artist) pieces() int {
	a.t.Helper()
	a.until("the recording", a.session.Recorded)
	return len(a.look().Recording.Pieces)
}

func TestTheBladeCutsAndLaterClicksOnTheBodyAreStillAimed(t *testing.T) {
	skipIfShort(t)
	preset := writeFile(t, "cuts.json", `{"format": 2, "character": {"atlas_size": 0, "atlas_version": 2}, "sever": {"max_pieces": 2}}`)
	a := sitDown(t, preset, writeFile(t, "blank.json", `{"format": 2, "target": {"model": "mannequin"}, "ticks": 200}`))
	a.Key("B", 0)
	shin := a.pixelOf(vec.Vec3{X: 0.1, Y: 0.3})

	a.Move(shin)
	a.Press(primary)
	equal(t, "pieces in the preview", a.pieces(), 1)
	a.Key(key.NameEscape, 0)
	a.Release()
	equal(t, "pieces after Esc", a.pieces(), 0)

	a.ClickAt(a.pixelOf(vec.Vec3{X: -0.3, Y: 1.54}))
	equal(t, "events after a click in the air", len(a.doc.Script().Events), 0)
	a.Drag(primary, a.pixelOf(vec.Vec3{X: -0.3, Y: 1.54}), a.pixelOf(vec.Vec3{X: 0.3, Y: 1.56}))
	equal(t, "pieces after a drag across the neck", a.pieces(), 1)
	a.ClickAt(shin)
	equal(t, "pieces after a click", a.pieces(), 2)
	equal(t, "the click's aim", a.events(script.Sever)[1].Aim.At, "shin_l")

	a.ClickAt(a.pixelOf(vec.Vec3{Y: 1.1}))
	a.await("sever.max_pieces")
	a.Key("Z", ctrl)

	a.session.Clock.Seek(190)
	a.Key("W", 0)
	a.pieces()
	a.ClickAt(a.pixelOf(a.look().Recording.Pieces[0].Center))
	a.pieces()
	if hit := a.look().Recording.Hits[0]; !hit.OnPiece || hit.Event.Aim.At != "" {
		t.Errorf("a click on the head became %+v, and did %+v", hit.Event, hit.Impact)
	}
	a.saveAndReplay()
}

func TestTheBladeSaysWhyAPresetCutsNothing(t *testing.T) {
	skipIfShort(t)
	a := sitDownToMannequin(t)
	a.Key("B", 0)
	a.ClickAt(a.pixelOf(vec.Vec3{Y: 1.2}))
	a.await("Most pieces")
	equal(t, "events", len(a.doc.Script().Events), 0)
}
