package presets_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/presets"
)

func parse(text string) (*presets.Preset, error) { return presets.Parse("p.json", []byte(text)) }

// fileWith returns a preset file that sets one key, such as "flay.seed".
func fileWith(key, value string) string {
	path := strings.Split(key, ".")
	return `{"format": 1, "` + strings.Join(path, `": {"`) + `": ` + value + strings.Repeat("}", len(path))
}

// Saved presets rely on these values for good.
func TestKeysLeftOutHaveTheirPromisedValues(t *testing.T) {
	promised, err := parse(`{
		"format": 1, "name": "",
		"layers": {
			"limb":  {"skin_mm": 1.9, "fat_mm": 7.2, "muscle_mm": 18.7, "cortex_mm": 5, "marrow_mm": 8},
			"torso": {"skin_mm": 2.2, "fat_mm": 16, "muscle_mm": 7.3, "cortex_mm": 2, "marrow_mm": 4},
			"head":  {"skin_mm": 2, "fat_mm": 2.6, "muscle_mm": 2.2, "cortex_mm": 6, "marrow_mm": 4}
		},
		"flay": {
			"canvas_size": 128, "mm_per_unit": 1000, "tile_mm": 20, "seed": 4054408941,
			"skin_color": [0.78, 0.66, 0.6], "skin_roughness": 0.55, "max_canvas_updates_per_tick": 4
		},
		"viscera": {
			"substeps": 4, "iterations": 8, "gravity": 18, "damping": 0.02, "floor_y": 0,
			"compliance_stretch": 1e-6, "compliance_bend": 0.0005, "compliance_mesentery": 6e-5,
			"tear_strain": 0.35, "strand_tear_strain": 0.6,
			"max_strands": 8, "anchor_every": 4, "seed": 659918
		},
		"character": {"atlas_size": 1024, "atlas_version": 1},
		"weapons": {"pistol": {"radius_mm": 12, "depth_mm": 6}}
	}`)
	if err != nil {
		t.Fatal(err)
	}
	if bare, err := parse(`{"format": 1}`); err != nil || !bare.Equal(promised) || !bare.Equal(presets.Default()) {
		t.Errorf("the defaults have changed: %v\n%s", err, presets.Default().Encode())
	}
}

func TestPromisedRangesAreAccepted(t *testing.T) {
	for key, ends := range map[string][2]float64{
		"layers.limb.skin_mm": {0, 100}, "layers.torso.fat_mm": {0, 100}, "layers.head.marrow_mm": {0, 100},
		"flay.canvas_size": {1, 4096}, "flay.seed": {0, 1<<32 - 1}, "viscera.seed": {0, 1<<32 - 1},
		"viscera.substeps": {1, 64}, "viscera.iterations": {1, 64}, "viscera.damping": {0, 1},
		"viscera.compliance_stretch": {0, 1}, "viscera.compliance_bend": {0, 1}, "viscera.compliance_mesentery": {0, 1},
		"viscera.tear_strain": {0, 100}, "viscera.strand_tear_strain": {0, 100},
		"viscera.gravity": {-100, 100}, "viscera.floor_y": {-100, 100},
		"viscera.max_strands": {0, 1024}, "viscera.anchor_every": {0, 64},
		"weapons.axe.depth_mm": {0, 1000}, "weapons.axe.radius_mm": {0, 10_000},
	} {
		for _, end := range ends {
			p, err := parse(fileWith(key, fmt.Sprint(end)))
			if err != nil {
				t.Error(err)
			} else if parameter, err := p.Parameter(key); err != nil || parameter.Number(p) != end {
				t.Errorf("%s: %g was not kept: %v", key, end, err)
			}
		}
	}
}

func TestValuesOutsideTheHardRangeAreRefused(t *testing.T) {
	for _, parameter := range presets.Default().Parameters() {
		if parameter.Kind != presets.Real && parameter.Kind != presets.Integer && parameter.Kind != presets.Seed {
			continue
		}
		for _, number := range []float64{parameter.Min - 1, parameter.Max + 1} {
			_, err := parse(fileWith(parameter.Key, fmt.Sprint(number)))
			if err == nil || !strings.Contains(err.Error(), parameter.Key) || !strings.Contains(err.Error(), "out of range") {
				t.Errorf("%s: %g in a file gave %v", parameter.Key, number, err)
			}
			if p := presets.Default(); parameter.SetNumber(p, number) == nil || !p.Equal(presets.Default()) {
				t.Errorf("%s: %g was set", parameter.Key, number)
			}
		}
	}
}

func TestFaultsNameFilePlaceKeyAndCause(t *testing.T) {
	for text, want := range map[string]string{
		`{}`:                                         `p.json:1:1: the key "format" is missing`,
		`[]`:                                         `p.json:1:1: expected an object in { }, found a list`,
		`{"format": "1"}`:                            `p.json:1:2: format: expected a number, found the text "1"`,
		`{"format": 1, "ticks": 60}`:                 `p.json:1:1: this is a hit script, but a preset is needed here`,
		`{"format": 1, "format": 1}`:                 `p.json:1:15: format: repeated key: it is already given on line 1`,
		fileWith("flay", "null"):                     `p.json:1:15: flay: expected an object in { }, found null`,
		fileWith("flay.seed", "0.5"):                 `p.json:1:24: flay.seed: expected a whole number, found 0.5`,
		fileWith("flay.sead", "1"):                   `p.json:1:24: flay.sead: unknown key "sead"; the nearest known key is "seed"`,
		fileWith("layers.limb.fat", "1"):             `p.json:1:35: layers.limb.fat: unknown key "fat"; the nearest known key is "fat_mm"`,
		fileWith("weapons. ", "{}"):                  `p.json:1:27: weapons. : a weapon needs a name`,
		fileWith("flay.skin_color", "[1, 1]") + "\n": `p.json:1:24: flay.skin_color: expected a list of 3 numbers, found 2`,
		fileWith("flay.skin_color", "[255, 0.5, 0]"): `p.json:1:39: flay.skin_color[0]: 255 is out of range: it must be from 0 to 1`,

		`{"format": 7, "lasers": {}}`: `p.json:1:2: format: the file has format 7, ` +
			`but the newest that this version of Flaybench reads is 2`,
	} {
		if _, err := parse(text); err == nil || err.Error() != want {
			t.Errorf("%s\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestEveryFaultIsReported(t *testing.T) {
	_, err := parse(`{"format": 1, "nmae": "", "flay": {"seed": -1}, "viscera": {"gravity": "18"}, "weapons": {"axe": {"depth": 1}}}`)
	if err == nil || strings.Count(err.Error(), "p.json:") != 4 {
		t.Errorf("want four faults, got\n%v", err)
	}
}

func TestTooManyWeaponsAreRefused(t *testing.T) {
	weapons := make([]string, 10_000)
	for i := range weapons {
		weapons[i] = fmt.Sprintf(`"w%d": {}`, i)
	}
	if _, err := parse(fileWith("weapons", "{"+strings.Join(weapons, ",")+"}")); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"format": 1, "$schema": "s", "weapons": {"pistol": {"depth_mm": 6e0}, "a.b": {"mask": "bruise"}}}`))
	f.Add([]byte("\xff\xfe{\x00}\x00"))
	for _, name := range presets.Builtins() {
		p, err := presets.Load(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(p.Encode())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := presets.Parse("p.json", data)
		if err == nil {
			wantRoundTrip(t, p)
		} else if !strings.HasPrefix(err.Error(), "p.json:") {
			t.Errorf("the message names no file: %v", err)
		}
	})
}
