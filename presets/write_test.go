package presets_test

import (
	"math"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/presets"
)

func wantRoundTrip(t rapid.TB, p *presets.Preset) {
	t.Helper()
	if err := p.Validate(); err != nil {
		t.Fatal(err)
	}
	saved := p.Encode()
	loaded, err := presets.Parse("saved.json", saved)
	if err != nil || !loaded.Equal(p) || string(loaded.Encode()) != string(saved) {
		t.Fatalf("this does not read back as it was: %v\n%s", err, saved)
	}
}

func setAtRandom(t *rapid.T, p *presets.Preset, parameter presets.Parameter) {
	reals := rapid.Float32Range(float32(parameter.Min), float32(parameter.Max))
	var err error
	switch parameter.Kind {
	case presets.Color:
		err = parameter.SetColor(p, [3]float32(rapid.SliceOfN(reals, 3, 3).Draw(t, parameter.Key)))
	case presets.Real:
		err = parameter.SetNumber(p, float64(reals.Draw(t, parameter.Key)))
	default:
		err = parameter.SetNumber(p, float64(rapid.Int64Range(int64(parameter.Min), int64(parameter.Max)).Draw(t, parameter.Key)))
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAnyPresetReadsBackAsItWasSaved(t *testing.T) {
	weaponNames := rapid.SliceOfN(rapid.StringMatching(`[a-zé."\\][a-z ./$🧟]{0,9}`), 0, 3)
	rapid.Check(t, func(t *rapid.T) {
		p := presets.Default()
		p.Name, p.Schema = rapid.String().Draw(t, "name"), rapid.String().Draw(t, "schema")
		p.Weapons = map[string]presets.Weapon{}
		for _, name := range weaponNames.Draw(t, "weapons") {
			p.Weapons[name] = presets.Weapon{}
		}
		for _, parameter := range p.Parameters() {
			setAtRandom(t, p, parameter)
		}
		wantRoundTrip(t, p)
	})
}

func TestOneSliderChangesOneLineAndOneParameter(t *testing.T) {
	before := presets.Default()
	parameters, oldLines := before.Parameters(), strings.Split(string(before.Encode()), "\n")
	for _, moved := range parameters {
		if moved.Min == moved.Max || moved.Since > 1 || moved.Key == "character.atlas_version" || strings.HasPrefix(moved.Key, "weapons.") {
			continue
		}
		after := before.Clone()
		for _, end := range []float64{moved.Min, moved.Max} {
			if !moved.Differs(before, after) && moved.SetNumber(after, end) != nil {
				_ = moved.SetColor(after, [3]float32{float32(end)}) // a failure shows below
			}
		}
		changedLines := 0
		for i, line := range strings.Split(string(after.Encode()), "\n") {
			if line != oldLines[i] {
				changedLines++
			}
		}
		if changedLines != 1 || after.Equal(before) {
			t.Errorf("%s changed %d lines", moved.Key, changedLines)
		}
		for _, other := range parameters {
			if other.Key != moved.Key && other.Differs(before, after) {
				t.Errorf("%s also moved %s", moved.Key, other.Key)
			}
		}
	}
}

func TestAPresetOfOldKeysIsSavedAsItAlwaysWas(t *testing.T) {
	released, err := os.ReadFile("testdata/human-format-1.json")
	if err != nil {
		t.Fatal(err)
	}
	human, _ := presets.Load("human")
	if saved := human.Encode(); string(saved) != string(released) {
		t.Errorf("a new row needs since(2), or else human is now saved as\n%s", saved)
	}
}

func TestResettingAStandardWeaponLeavesNoTrace(t *testing.T) {
	p := presets.Default()
	depth, err := p.Parameter("weapons.pistol.depth_mm")
	if err != nil || depth.SetNumber(p, 9) != nil {
		t.Fatal(err)
	}
	if pistol, _ := p.Weapon("pistol"); pistol.DepthMM != 9 || pistol.RadiusMM != 12 {
		t.Errorf("the pistol is %+v", pistol)
	}
	depth.Copy(p, presets.Default())
	if !p.Equal(presets.Default()) {
		t.Errorf("after a reset:\n%s", p.Encode())
	}
}

func TestValidateNamesWhatAFileCouldNotHold(t *testing.T) {
	p := presets.Default()
	p.Viscera.Gravity, p.Flay.CanvasSize = float32(math.NaN()), 0
	p.Weapons = map[string]presets.Weapon{"axe": {Mask: 200}}
	err := p.Validate()
	for _, key := range []string{"viscera.gravity", "flay.canvas_size", "weapons.axe.mask"} {
		if err == nil || !strings.Contains(err.Error(), key) {
			t.Errorf("%s is not named in: %v", key, err)
		}
	}
}

func TestEveryParameterIsFitForASlider(t *testing.T) {
	seen := map[string]bool{}
	for _, r := range presets.Default().Parameters() {
		switch {
		case seen[r.Key]:
			t.Errorf("%s is declared twice", r.Key)
		case r.Group == "" || r.Label == "" || !strings.HasSuffix(r.Help, "."):
			t.Errorf("%s lacks a group, a label or a sentence of help", r.Key)
		case r.SliderMin < r.Min || r.SliderMax > r.Max || r.SliderMin > r.SliderMax || r.Logarithmic && r.SliderMin <= 0:
			t.Errorf("%s slides from %g to %g within %g to %g", r.Key, r.SliderMin, r.SliderMax, r.Min, r.Max)
		}
		seen[r.Key] = true
	}
}
