package shell

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"gioui.org/io/key"

	"github.com/flaybench/flaybench/internal/render"
)

const chop = `{"tick": 0, "type": "shot", "aim": "forearm_l", "weapon": "axe"}`

func sitDownToSever(t *testing.T, events ...string) *artist {
	t.Helper()
	skipIfShort(t)
	preset := `{"format": 2, "extends": "realistic", "character": {"atlas_size": 256, "texel_mm": 0},
		"blood": {"flow": false}, "weapons": {"axe": {"depth_mm": 45}}}`
	fight := `{"format": 2, "target": {"model": "mannequin"}, "ticks": 60, "events": [` + strings.Join(events, ",") + `]}`
	return sitDown(t, writeFile(t, "game.json", preset), writeFile(t, "chop.json", fight))
}

func TestAForearmIsSolvedToComeOffOnTheThirdBlow(t *testing.T) {
	a := sitDownToSever(t, chop, chop, chop)
	a.expect("off on hit 2")
	a.Find("bone, off")
	a.Click("Solve")
	a.expect("Depth · axe")
	a.Enter("Parameter from", "20")
	a.Enter("Parameter to", "30")
	a.Click("Start")
	a.await("Hits to sever when replayed: 3")
	a.Click("Adopt")
	a.Click("Keep as an expectation")
	a.look()
	a.expect("off on hit 3")

	equal(t, "the expectation is in sight", a.Shows("met: 3"), false)
	a.Click("Expectations: 1 of 1 met")
	a.expect("met: 3")
}

func TestALineUpJudgesEachModelAndComesBack(t *testing.T) {
	fight := writeFile(t, "shot.json", `{"format": 2, "target": {"model": "mannequin"}, "ticks": 10,
		"events": [{"tick": 0, "type": "shot", "aim": "chest", "weapon": "rifle"}],
		"expect": [{"measure": "depth_mm", "min": 1}, {"measure": "digest", "equals": "0000000000000000"}]}`)
	a := sitDown(t, writeFile(t, "small.json", smallPreset), fight)
	a.choose("Compare with", "This preset on another character")
	a.Click("guard")
	a.until("the pane", func() bool { return a.doc.PaneCount() == 2 })
	a.look()
	a.expect("1 of 2 met")
	a.expect("1 of 1 met")
	equal(t, "talk of differences", a.Shows("Differences") || a.Shows("uns part") || a.Shows("never part"), false)

	a.choose("Compare with", "heavy")
	a.weapon = "axe"
	a.leave()
	a = openWindow(t, a.home)
	a.until("the panes", func() bool { return a.doc.PaneCount() == 3 })
	equal(t, "panes", a.doc.Pane(0).Title()+", "+a.doc.Pane(1).Title()+", "+a.doc.Pane(2).Title(), "A small on mannequin, B heavy, C guard")
	equal(t, "weapon and playing", fmt.Sprint(a.weapon, a.session.Clock.Playing()), "axefalse")
}

func TestAWipeAndADifferenceAreSavedAsShown(t *testing.T) {
	skipIfShort(t)
	a := sitDown(t, "reference", "creature", "bullet")
	a.Key(key.NameEnd, 0)
	save := func(name string) image.Image {
		a.Key("V", 0)
		a.look()
		a.choose("Camera", "Save a picture…")
		a.name(a.path(name))
		a.await("Saved " + a.path(name))
		content, _ := os.ReadFile(a.path(name))
		picture, err := png.Decode(bytes.NewReader(content))
		if err != nil {
			t.Fatal(err)
		}
		equal(t, "width of "+name, picture.Bounds().Dx(), 2*a.Find("Viewport").Dx())
		return picture
	}
	// Both are twice the viewport's size.
	alike := func(saved image.Image, shown *render.Picture, at image.Point) bool {
		red, green, blue, _ := saved.At(2*at.X, 2*at.Y).RGBA()
		want := shown.Image.RGBAAt(at.X, at.Y)
		gaps := []int{int(red>>8) - int(want.R), int(green>>8) - int(want.G), int(blue>>8) - int(want.B)}
		return slices.Min(gaps) > -12 && slices.Max(gaps) < 12
	}
	wipe, middle := save("wipe.png"), a.Find("Viewport").Size().Div(2)
	left, right := middle.Sub(image.Pt(middle.Y/3, middle.Y/3)), middle.Add(image.Pt(middle.Y/3, -middle.Y/3))
	first, second := a.session.Result(0).Picture, a.session.Result(1).Picture
	equal(t, "left is A, right is B and not A", [3]bool{alike(wipe, first, left), alike(wipe, second, right), alike(wipe, first, right)},
		[3]bool{true, true, false})
	difference := save("difference.png")
	equal(t, "the difference, and not A", [2]bool{alike(difference, a.session.Difference(), left), alike(difference, first, left)},
		[2]bool{true, false})
}
