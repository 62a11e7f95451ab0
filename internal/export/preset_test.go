package export_test

import (
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/flaybench/flaybench/internal/export"
	"github.com/flaybench/flaybench/presets"
)

func TestAnExportHoldsAllThatItsPresetNeeds(t *testing.T) {
	s := builtin(t, "reference", "peel")
	s.Preset.SetParent(must(presets.Load("realistic")))
	pixels := &image.NRGBA{Pix: []byte{9, 8, 7, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
	s.Preset.Textures.Blood.Normal = &presets.Image{Path: "elsewhere.png", Pixels: pixels}
	path := filepath.Join(exported(t, s, export.Options{}), export.ManifestName)
	var manifest struct{ Preset json.RawMessage }
	must(0, json.Unmarshal(must(os.ReadFile(path)), &manifest))
	again := must(presets.Parse(path, manifest.Preset))
	if again.Parent() != nil || again.Flay != s.Preset.Flay || !slices.Equal(again.Textures.Blood.Normal.Pixels.Pix, pixels.Pix) {
		t.Errorf("the manifest has %s", manifest.Preset)
	}
	if file := must(presets.Load(filepath.Join(filepath.Dir(path), "preset.json"))); file.Parent() != nil || !file.Equal(again) {
		t.Errorf("preset.json has %s", file.EncodeFor(""))
	}
}
