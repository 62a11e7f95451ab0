package inspect_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/report/inspect"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/model"
)

// The expected figures come with the models, and were not taken from this package.
func TestRealModels(t *testing.T) {
	folder := os.Getenv("FLAYBENCH_MODELS")
	if folder == "" {
		t.Skip("FLAYBENCH_MODELS is not set")
	}
	preset := presets.Default()
	preset.Character.AtlasSize = 0
	for _, want := range []struct {
		file               string
		joints             int
		state              string
		overlap, collapsed float64
		scale              string
	}{
		{"CesiumMan.glb", 19, "unique", 0, 0, ""},
		{"lumberjack.glb", 53, "unique", 0, 0, ""},
		{"Fox.glb", 24, "unique", 0, 0, "a scale of 0.01 "},
		{"Knight.glb", 41, "overlapping", 83.7, 8, ""},
		{"greenman.glb", 12, "overlapping", 100, 0, ""},
		{"robot.glb", 43, "missing", 0, 0, ""},
		{"kenney-character/character.glb", 0, "collapsed", 0, 100, ""},
		{"alien.glb", 0, "tiled", 100, 0, ""},
		{"box-with-spaces/Box With Spaces.gltf", 0, "overlapping", 100, 0, ""},
		{"interleaved/Buffer_Interleaved_03.gltf", 0, "unique", 0, 0, ""},
	} {
		m, err := model.Load(t.Context(), filepath.Join(folder, want.file), model.Options{})
		if err != nil {
			t.Fatal(err)
		}
		got := inspect.Model(m, 1, preset)
		if got.Joints != want.joints || got.UVs.State != want.state ||
			math.Abs(float64(got.UVs.OverlapPercent)-want.overlap) > 1 || math.Abs(float64(got.UVs.CollapsedPercent)-want.collapsed) > 1 {
			t.Errorf("%d joints and %+v, want %+v", got.Joints, got.UVs, want)
		}
		warnings := strings.Join(got.Warnings, "\n")
		if !strings.Contains(warnings, want.scale) || strings.Contains(warnings, "wrong scale") != (want.scale != "") {
			t.Errorf("%s: the warnings are %q", want.file, warnings)
		}
	}
}
