package shell

import (
	"image"
	"testing"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/script"
)

func sitDownToBlankSlab(t *testing.T) *artist {
	t.Helper()
	return sitDown(t, "reference", writeFile(t, "blank.json", `{"format": 1, "ticks": 1}`))
}

func TestAClickHitsAndADragSlashes(t *testing.T) {
	a := sitDownToBlankSlab(t)
	middle := a.Center("Viewport")
	a.Move(middle)
	a.expect("skin, 0.0 mm")
	a.choose("Weapon", "shotgun")
	a.ClickAt(middle)
	a.Drag(primary, middle, middle.Add(image.Pt(20, 10)))

	hits := a.events(script.Hit)
	equal(t, "hits", len(hits), 2)
	equal(t, "weapon", hits[0].Weapon, "shotgun")
	equal(t, "dragged", [2]bool{hits[0].Dragged, hits[1].Dragged}, [2]bool{false, true})
	equal(t, "ticks, playhead and length", [4]int{hits[0].Tick, hits[1].Tick, a.session.Clock.Tick(), a.doc.Ticks()}, [4]int{0, 20, 40, 40})
	if from, to := hits[1].UV, hits[1].EndUV; to.X <= from.X || to.Y <= from.Y {
		t.Errorf("a drag to the lower right slashes from %v to %v", from, to)
	}
	a.Key("Z", ctrl)
	equal(t, "hits after an undo", len(a.events(script.Hit)), 1)
}

func TestEscapeTakesBackASlash(t *testing.T) {
	a := sitDownToBlankSlab(t)
	a.Move(a.Center("Viewport"))
	a.Press(primary)
	a.Move(a.Center("Viewport").Add(image.Pt(20, 0)))
	a.Key(key.NameEscape, 0)
	a.Release()
	equal(t, "title", a.Title(), "reference · blank – Flaybench")
	equal(t, "playhead", a.session.Clock.Tick(), 0)
}

func TestTheCameraMovesWithoutWounding(t *testing.T) {
	a := sitDownToBlankSlab(t)
	a.Key("1", 0)
	home, middle, by := a.viewport.View().Camera, a.Center("Viewport"), image.Pt(30, 0)
	a.Drag(pointer.ButtonSecondary, middle, middle.Add(by))
	a.Scroll(-120)
	a.Held = key.ModShift
	a.Drag(primary, middle, middle.Add(by))
	if moved := a.viewport.View().Camera; moved.Yaw >= home.Yaw || moved.Magnification <= 1 || moved.Offset == home.Offset {
		t.Errorf("orbiting, zooming and panning gave %+v", moved)
	}
	a.Key("F", key.ModShift)
	equal(t, "camera", a.viewport.View().Camera, home)
	equal(t, "events", len(a.doc.Script().Events), 0)
}

func TestGutsAreSpilledCutPulledAndCleared(t *testing.T) {
	skipIfShort(t)
	a := sitDownToBlankSlab(t)
	a.Key(key.NameSpace, key.ModShift)
	a.Key("S", 0)
	guts := a.spot(render.OnStrand)
	broken := a.look().Guts.SegmentsTorn

	a.Key("G", 0)
	a.Move(guts)
	a.Press(primary)
	a.Move(guts.Add(image.Pt(0, 6)))
	a.until("the hand to move", func() bool { return len(a.events(script.Grab)) > 1 })
	a.Release()
	equal(t, "releases", len(a.events(script.Release)), 1)
	a.look()
	a.Key("Z", ctrl)
	equal(t, "grabs after an undo", len(a.events(script.Grab)), 0)

	guts = a.spot(render.OnStrand)
	a.Key("C", 0)
	a.Drag(primary, guts.Sub(image.Pt(0, 30)), guts.Add(image.Pt(0, 30)))
	if now := a.look().Guts.SegmentsTorn; now <= broken {
		t.Errorf("the knife left %d breaks, and there were %d", now, broken)
	}
	a.saveAndReplay()
	a.Click("Clear")
	equal(t, "strands", a.look().Guts.Strands, 0)
}
