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
	return append(outputs, output{
		File:   File{Name: modelName, About: fmt.Sprintf("The unwounded model, with the wound atlas as TEXCOORD_%d.", scene.AtlasUVSet(s.Model))},
		encode: func() ([]byte, error) { return scene.GameModel(s, atlas) },
	})
}
