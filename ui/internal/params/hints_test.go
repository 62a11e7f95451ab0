package params

import (
	"testing"

	"gioui.org/io/key"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
)

func TestTheFilterKnowsAnArtistsWords(t *testing.T) {
	f := open(t, tall)
	for _, c := range []struct{ typed, found, left string }{
		{"colour", "flay.tints.muscle", "flay.cavity"},
		{"muscle color", "flay.tints.muscle", "flay.tints.fat"},
		{"guts colour", "viscera.vein_color", "flay.blood_color"},
		{"dismember", "sever.blade_reach", "viscera.gravity"},
		{"slow blood", "blood.thickness_mm", "blood.pulse"},
		// Help that mentions a name is not searched.
		{"substeps", "viscera.substeps", "viscera.damping_per_second"},
	} {
		f.Click("Filter parameters")
		f.Type(c.typed)
		if _, found := f.Lookup(c.found); !found {
			t.Errorf("%q does not find %s", c.typed, c.found)
		}
		if _, found := f.Lookup(c.left); found {
			t.Errorf("%q finds %s", c.typed, c.left)
		}
		f.Key(key.NameEscape, 0)
	}
	headings := map[string]bool{}
	for _, parameter := range presets.Default().Parameters() {
		headings[parameter.Group] = true
	}
	for heading := range otherNames {
		if !headings[heading] {
			t.Errorf("there is no group %s", heading)
		}
	}
}

func (f fixture) openRealisticGuard(t *testing.T) {
	t.Helper()
	if err := f.doc.Open(document.Preset, "realistic"); err != nil {
		t.Fatal(err)
	}
	f.doc.NewScriptOn(script.Target{Model: "guard"})
	f.Frame()
}

func TestLayersLeadToTheZonesThatIgnoreThem(t *testing.T) {
	f := open(t, 500)
	clear(f.unfolded)
	f.openRealisticGuard(t)
	if f.Shows("Chest: own fat, muscle, cortex") {
		t.Error("the chest is listed under the limbs")
	}
	f.Click("Thigh: own fat, cortex")
	if bounds := f.Find("zones.thigh.fat_mm"); bounds.Min.Y < 0 || bounds.Max.Y > f.Size.Y {
		t.Errorf("the thigh's fat is out of sight, at %v", bounds)
	}
}

func TestSkinColourSaysThatAModelKeepsItsOwn(t *testing.T) {
	f := open(t, tall)
	if f.Shows(ownSkinNote) {
		t.Error("the note shows for the slab")
	}
	f.openRealisticGuard(t)
	if !f.Shows(ownSkinNote) {
		t.Error("the note is missing for the guard")
	}
}
