package params

import (
	"image"
	"slices"
	"testing"

	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/ui/internal/uitest"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

type fixture struct {
	*uitest.Driver
	*Panel
}

// open shows the reference preset in a panel of that height, with every group unfolded.
func open(t *testing.T, height int) fixture {
	t.Helper()
	doc, err := document.New(document.Options{Preset: "reference", Script: "peel"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(doc.Close)
	unfolded := map[string]bool{}
	for _, parameter := range doc.Preset().Parameters() {
		unfolded[parameter.Group], unfolded[MoreKey(parameter.Group)] = true, true
	}
	kit := widgets.NewKit()
	panel := New(kit, doc, unfolded, new("pistol"))
	return fixture{Panel: panel, Driver: uitest.New(t, image.Pt(300, height), func(gtx layout.Context) layout.Dimensions {
		return kit.Layout(gtx, panel.Layout)
	})}
}

const tall = 5000

func (f fixture) limb() tissue.Thickness { return f.doc.Preset().Layers[tissue.Limb] }

func TestEveryParameterHasAControl(t *testing.T) {
	f := open(t, tall)
	for _, parameter := range f.doc.Preset().Parameters() {
		if slices.Contains([]string{"", "limb", "pistol", "skin"}, parameter.Owner) && parameter.Min != parameter.Max {
			f.Find(parameter.Key)
		}
	}
	f.Click("Head")
	f.Find("layers.head.fat_mm")
}

func TestTabScrollsToTheLastField(t *testing.T) {
	f := open(t, 400)
	var last string
	for _, parameter := range f.doc.Preset().Parameters() {
		if parameter.Owner == "pistol" {
			last = parameter.Key
		}
	}
	for range 400 {
		f.Key(key.NameTab, 0)
		if bounds, found := f.Lookup(last); found && bounds.Max.Y <= f.Size.Y {
			return
		}
	}
	t.Errorf("Tab never brought %s into sight", last)
}

func TestADragIsOneUndoStepAndIsMarked(t *testing.T) {
	f := open(t, tall)
	from := f.Center("layers.limb.fat_mm")
	f.Drag(pointer.ButtonPrimary, from, from.Add(image.Pt(60, 0)))
	if f.limb()[tissue.Fat] <= 7.2 || !f.Shows("1 changed") {
		t.Fatalf("fat is %v, and the panel says:\n%s", f.limb()[tissue.Fat], f.Text())
	}
	if !f.doc.Undo() || f.doc.Undo() || f.limb()[tissue.Fat] != 7.2 {
		t.Fatalf("one undo left fat at %v", f.limb()[tissue.Fat])
	}
	f.doc.Redo()
	f.Frame()
	f.Click("Revert layers.limb.fat_mm")
	if f.doc.File(document.Preset).Dirty {
		t.Error("the mark did not take the value back")
	}
}

func TestDraggingABoundaryTradesThickness(t *testing.T) {
	f := open(t, tall)
	before, bar := f.limb(), f.Find("Layer bar")
	at := func(mm float32) image.Point { return bar.Min.Add(image.Pt(int(mm/f.layers.bar.mmPerPixel), 8)) }
	f.Drag(pointer.ButtonPrimary, at(9.1), at(14.1))
	after := f.limb()
	if gained := after[tissue.Fat] - before[tissue.Fat]; gained < 4.7 || gained > 5.3 || ends(after)[tissue.Muscle]-27.8 > 1e-4 {
		t.Errorf("the layers went from %v to %v", before, after)
	}
	// A layer that was squeezed to nothing can be drawn out again.
	f.Drag(pointer.ButtonPrimary, at(ends(after)[tissue.Fat]), at(0))
	if fat := f.limb()[tissue.Fat]; fat != 0 {
		t.Fatalf("fat is %v after being dragged shut", fat)
	}
	f.Drag(pointer.ButtonPrimary, at(1.9), at(6))
	if f.limb()[tissue.Fat] < 3 || f.limb()[tissue.Skin] != 1.9 {
		t.Errorf("the layers are %v after drawing the fat out", f.limb())
	}
}

func TestFilter(t *testing.T) {
	f := open(t, tall)
	f.Click("Filter parameters")
	f.Type("TEAR strain")
	f.Find("viscera.tear_strain")
	if _, found := f.Lookup("viscera.gravity"); found {
		t.Error("gravity passed the filter")
	}
	f.Key(key.NameEscape, 0)
	f.Enter("viscera.gravity", "9,81")
	f.Click("Show only what changed since the last save")
	f.Find("viscera.gravity")
	if _, found := f.Lookup("viscera.tear_strain"); found {
		t.Error("an unchanged parameter is listed")
	}
}

func TestSeedsCanBeRolled(t *testing.T) {
	f := open(t, tall)
	f.Click("Roll viscera.seed")
	if f.doc.Preset().Viscera.Seed == presets.Default().Viscera.Seed {
		t.Error("the seed is as it was")
	}
	f.Enter("viscera.seed", "4294967295")
	if f.doc.Preset().Viscera.Seed != 1<<32-1 {
		t.Errorf("the largest seed became %d", f.doc.Preset().Viscera.Seed)
	}
}

func TestColorPicker(t *testing.T) {
	f := open(t, tall)
	f.Click("flay.skin_color")
	f.Enter("Hex colour", "00ff00")
	if f.doc.Preset().Flay.SkinColor != [3]float32{0, 1, 0} {
		t.Fatalf("the colour is %v", f.doc.Preset().Flay.SkinColor)
	}
	shades := f.Find("Saturation and value")
	f.Drag(pointer.ButtonPrimary, f.Center("Saturation and value"), shades.Min.Sub(image.Pt(9, 9)))
	if got := f.doc.Preset().Flay.SkinColor; got != [3]float32{1, 1, 1} {
		t.Fatalf("the top left corner gives %v", got)
	}
	f.Drag(pointer.ButtonPrimary, f.Center("Saturation and value"), image.Pt(shades.Max.X, shades.Min.Y))
	if got := f.doc.Preset().Flay.SkinColor; got != [3]float32{0, 1, 0} {
		t.Errorf("passing through white lost the hue: %v", got)
	}
}

func TestRenamingAWeaponKeepsTheScriptWorking(t *testing.T) {
	f := open(t, tall)
	f.Click("Add a weapon")
	f.Enter("weapons.weapon 1.depth_mm", "9")
	if _, err := f.doc.Record(0, script.Event{Type: script.Hit, Weapon: "weapon 1"}); err != nil {
		t.Fatal(err)
	}
	f.Enter("Weapon name", "rifle")
	if !f.Shows("already a weapon") {
		t.Errorf("a name that is taken got no message:\n%s", f.Text())
	}
	f.Enter("Weapon name", "nail gun")
	if weapon, err := f.doc.Preset().Weapon("nail gun"); err != nil || weapon.DepthMM != 9 {
		t.Fatalf("the renamed weapon is %+v, %v", weapon, err)
	}
	if err := f.doc.Script().CheckWeapons(f.doc.Preset()); err != nil {
		t.Error(err)
	}
	f.Click("Remove this weapon")
	if !f.Shows("The script uses “nail gun”") {
		t.Errorf("a weapon in use was removed:\n%s", f.Text())
	}
	f.doc.Undo()
	if _, err := f.doc.Preset().Weapon("weapon 1"); err != nil || f.doc.Script().CheckWeapons(f.doc.Preset()) != nil {
		t.Error("one undo did not take back the name in both files")
	}
}
