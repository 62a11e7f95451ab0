package export

import (
	"fmt"

	"github.com/flaybench/flaybench/internal/export/scene"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/replay"
)

const (
	sceneName = "scene.glb"
	modelName = "model.glb"
	// secondUVModelName has the atlas in the last UV set that every engine can sample.
	secondUVModelName = "model_uv1.glb"
	secondUVSet       = 1
)

// models lists the glTF files. Without an atlas a game has no use for a copy of its model.
func models(s replay.Scene, atlas *mesh.Atlas, moment []byte) []output {
	outputs := []output{{
		File:   File{Name: sceneName, About: "The wounded body and its guts at the playhead."},
		encode: func() ([]byte, error) { return moment, nil },
	}}
	if atlas == nil {
		return outputs
	}
	gameModel := func(name string, uvSet int) output {
		return output{
			File:   File{Name: name, About: fmt.Sprintf("The unwounded model, with the wound atlas as TEXCOORD_%d.", uvSet)},
			encode: func() ([]byte, error) { return scene.GameModel(s, atlas, uvSet) },
		}
	}
	lastSet := scene.AtlasUVSet(s.Model)
	outputs = append(outputs, gameModel(modelName, lastSet))
	if lastSet != secondUVSet {
		outputs = append(outputs, gameModel(secondUVModelName, secondUVSet))
	}
	return outputs
}
