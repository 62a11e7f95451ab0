package export_test

import (
	"testing"

	"github.com/flaybench/flaybench/internal/export"
	"github.com/flaybench/flaybench/presets"
)

func TestTheWoundedSceneLeavesOutHiddenParts(t *testing.T) {
	s := fight(t, "../../sim/model/testdata/cases/stacked-lods.gltf")
	s.Preset = must(presets.Load("realistic"))
	s.Preset.Character.AtlasSize = 128
	shown := map[string]bool{}
	for _, part := range reload(t, exported(t, s, export.Options{}), "scene.glb").Mesh.Parts() {
		shown[part.Node] = true
	}
	if !shown["Body_LOD0"] || shown["Body_LOD1"] || shown["Body_LOD2"] {
		t.Errorf("the scene shows %v", shown)
	}
}
