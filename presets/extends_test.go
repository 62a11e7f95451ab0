package presets_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/presets"
)

// folderWith writes files into a new folder, and returns a function that gives their paths.
func folderWith(t *testing.T, files map[string]string) (in func(name string) string) {
	t.Helper()
	tree, folder := fstest.MapFS{}, t.TempDir()
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(folder, tree); err != nil {
		t.Fatal(err)
	}
	return func(name string) string { return filepath.Join(folder, name) }
}

func load(t *testing.T, nameOrPath string) *presets.Preset {
	t.Helper()
	p, err := presets.Load(nameOrPath)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func squeezed(data []byte) string { return strings.Join(strings.Fields(string(data)), "") }

func TestAChainSuppliesEveryValueLeftOut(t *testing.T) {
	in := folderWith(t, map[string]string{
		"base/human": `{"format": 2, "extends": "human", "viscera": {"gravity": 3}, "weapons": {"sabre": {"depth_mm": 33}, "awl": {}}}`,
		"base/mid":   `{"format": 1, "extends": "./human", "layers": {"torso": {"fat_mm": 30}}}`,
		"a/kid.json": `{"format": 2, "extends": "..\\base\\mid", "viscera": {"gravity": 3},
			"weapons": {"sabre": {"radius_mm": 2}, "awl": null, "pistol": {"depth_mm": 7}}}`,
	})
	kid, human := load(t, in("a/kid.json")), load(t, "human")
	sabre, pistol := kid.Weapons["sabre"], kid.Weapons["pistol"]
	if kid.Flay != human.Flay || kid.Layers[1][1] != 30 || sabre.DepthMM != 33 || sabre.RadiusMM != 2 || pistol.MaskRadiusMM != 42 {
		t.Errorf("got %+v", kid)
	}
	const own = `"weapons":{"awl":null,"pistol":{"depth_mm":7},"sabre":{"radius_mm":2}}}`
	for want, saved := range map[string][]byte{
		`{"format":2,"extends":"../base/mid",` + own: kid.Encode(),
		`{"format":2,"extends":"base/mid",` + own:    kid.EncodeFor(in("moved.json")),

		`{"format":2,"extends":"./human","layers":{"torso":{"fat_mm":30}},` + own: kid.EncodeFor(in("base/mid")),
	} {
		if squeezed(saved) != want {
			t.Errorf("got  %s\nwant %s", squeezed(saved), want)
		}
	}
}

func TestABrokenChainIsShown(t *testing.T) {
	in := folderWith(t, map[string]string{
		"a.json": `{"format": 2, "extends": "b.json"}`, "b.json": `{"format": 2, "extends": "sub/../a.json"}`,
		"c.json": `{"format": 2, "extends": "d.json"}`, "d.json": `{"format": 2, "extends": "humna"}`,
		"e.json": `{"format": 2, "extends": "f.json"}`, "f.json": `{"format": 1, "flay": {"sead": 1}}`,
		"g.json": `{"format": 2, "extends": "."}`, "h.json": `{"format": 2, "extends": ""}`,
	})
	for name, parts := range map[string][]string{
		"a.json": {"b.json:1:15: extends:", "cycle", "a.json → b.json → sub/../a.json"},
		"c.json": {"d.json:1:15: extends:", "no built-in of that name", "c.json → d.json → humna"},
		"e.json": {"f.json:1:24: flay.sead"},
		"g.json": {"not an ordinary file"},
		"h.json": {"empty text"},
	} {
		_, err := presets.Load(in(name))
		for _, part := range parts {
			if err == nil || !strings.Contains(err.Error(), part) {
				t.Errorf("%s: no %q in %v", name, part, err)
			}
		}
	}
}

func TestAnyExtensionReadsBackAndFlattensToTheSameValues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parent, _ := presets.Load(rapid.SampledFrom(presets.Builtins()).Draw(t, "parent"))
		child := parent.Clone()
		child.SetParent(parent)
		for _, parameter := range rapid.SliceOfN(rapid.SampledFrom(child.Parameters()), 0, 6).Draw(t, "changed") {
			setAtRandom(t, child, parameter)
		}
		wantRoundTrip(t, child)
		child.SetParent(nil)
		wantRoundTrip(t, child)
	})
}

func TestTheFormatIsTheOldestThatWillDo(t *testing.T) {
	for _, parameter := range presets.Default().Parameters() {
		p := presets.Default()
		if parameter.Since == 1 || parameter.SetNumber(p, parameter.Max) != nil || p.Equal(presets.Default()) {
			continue
		}
		if !strings.HasPrefix(squeezed(p.Encode()), `{"format":2,`) {
			t.Errorf("%s does not raise the format", parameter.Key)
		}
	}
	if p, err := parse(`{"format": 2, "flay": {"seed": 1}}`); err != nil || !strings.HasPrefix(squeezed(p.Encode()), `{"format":1,`) {
		t.Errorf("old keys are not saved as format 1: %v", err)
	}
}

func TestAPresetFilledInByAnOlderProgramIsValid(t *testing.T) {
	d := presets.Default()
	p := &presets.Preset{Layers: d.Layers, Flay: d.Flay, Viscera: d.Viscera, Character: d.Character, Masks: d.Masks}
	if err := p.Validate(); err != nil || string(p.Encode()) != string(d.Encode()) {
		t.Errorf("%v\n%s", err, p.Encode())
	}
}
