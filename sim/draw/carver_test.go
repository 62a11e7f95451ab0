package draw_test

import (
	"maps"
	"testing"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
)

func TestACraterOnLargeTrianglesIsTheSameHoweverItsDepthsAreStored(t *testing.T) {
	boxes, preset := must(model.Load(t.Context(), "../model/testdata/cases/travels.gltf", model.Options{})), must(presets.Load("realistic"))
	preset.Character.AtlasSize, preset.Character.TexelMM = 2048, 0
	actor := must(sim.NewCharacter(preset, boxes.Mesh, nil))
	must(actor.Strike(must(actor.Aim(mesh.Aim{At: "chest", Along: 0.5})), must(preset.Weapon("rifle"))))
	paged := follow(actor).looks()
	actor.Canvas().Depths()
	if dense := follow(actor).looks(); !maps.Equal(paged, dense) {
		t.Errorf("it has %d triangles in pages, and %d once all depths have been asked for", len(paged), len(dense))
	}
}
