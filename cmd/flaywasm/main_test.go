package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/internal/testing/tamper"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/model"
)

// game has a request on each line. ACTOR and the like stand for handles.
const game = `newSkeleton {"model": MODEL, "scale": 1, "bones": [{"name": "Hips", "parent": -1}, {"name": "rig:Spine", "parent": 0}]}
pose {"actor": ACTOR, "with": {"skeleton": SKELETON, "bones": 0, "jump": true}}
setGround {"actor": ACTOR, "with": {"point": {"y": 1}, "normal": {"x": 0.1, "y": 1}}}
shoot {"actor": ACTOR, "with": {"ray": {"origin": {"y": 1.2, "z": 2}, "direction": {"x": 0, "z": -1}}, ` +
	`"weapon": {"radiusMM": 30, "depthMM": 30}}}
slash {"actor": ACTOR, "with": {"from": {"origin": {"y": 1, "z": 2}, "direction": {"z": -1}}, "weapon": {"name": "axe"}, ` +
	`"to": {"origin": {"x": 0.1, "y": 1, "z": 2}, "direction": {"z": -1}}}}
strike {"actor": ACTOR, "with": {"aim": {"at": "Chest", "along": 0.2, "offset": {"x": 0.1}, "heading": {"z": -1}}, ` +
	`"weapon": {"name": "rifle"}}}
spill {"actor": ACTOR, "with": {"count": 1, "seed": 1}}
advance {"actors": [ACTOR], "seconds": 0.05}
setDrawing {"actor": ACTOR, "with": {"tier": 2, "gutTriangles": 100, "gutTextureWidth": 8, "noBlood": false}}
ration {"actors": [ACTOR], "limit": 1}
draw {"actor": ACTOR}
sever {"actor": ACTOR, "with": {"aim": {"at": "Chest", "along": 0.5, "aroundDegrees": 1, "slashDegrees": 1}, "torn": true}}
setParts {"actor": ACTOR, "with": {"pattern": "Body", "kind": "cloth", "holes": true}}
tune {"actor": ACTOR, "with": {"preset": PRESET}}
advance {"actors": [ACTOR], "seconds": 0.02}
pick {"actor": ACTOR, "with": {"origin": {"y": 1, "z": 2}, "direction": {"z": -1}}}
draw {"actor": ACTOR}
describe {"actor": ACTOR}
status {"actor": ACTOR}
reset {"actor": ACTOR}`

// FuzzCalls also covers the C library, whose calls end in the same functions of package bind.
func FuzzCalls(f *testing.F) {
	body, modelErr := model.Load(f.Context(), "../../sim/model/testdata/cases/on-the-spot.gltf", model.Options{})
	preset, presetErr := presets.Parse("light", []byte(`{"format": 2, "extends": "realistic",
		"character": {"atlas_size": 48, "texel_mm": 0}, "viscera": {"max_strands": 2, "segments": 5}}`))
	if err := errors.Join(modelErr, presetErr); err != nil {
		f.Fatal(err)
	}
	other := preset.Clone()
	other.Anatomy.BoneScale = 2
	handle := func(object any) string { return fmt.Sprint(bind.Register(object)) }
	shared := []string{"MODEL", handle(body), "PRESET", handle(other), "SKELETON", handle(bind.NewSkeleton(body, nil, 1))}
	f.Add([]byte(game), []byte{}, []byte{})
	f.Fuzz(func(t *testing.T, requests, edits, rootEdits []byte) {
		actor := bind.NewCharacter(preset, body, nil)
		defer bind.Release(actor)
		floats = []float32{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}
		tamper.Each(rootEdits, len(floats), func(place, choice int) { floats[place] = float32(tamper.Number(choice)) })
		untouched := len(edits)+len(rootEdits) == 0 && string(requests) == game
		names := strings.NewReplacer(append([]string{"ACTOR", fmt.Sprint(actor)}, shared...)...)
		for request := range strings.Lines(names.Replace(string(tamper.JSON(requests, edits)))) {
			// These would open files, or drop what the next input needs.
			if name, _, _ := strings.Cut(request, " "); slices.Contains([]string{"loadPreset", "loadModel", "openScript", "release"}, name) {
				continue
			}
			status, message := bind.Guard(func() {
				_, err := json.Marshal(dispatch([]byte(request)), lenientText)
				bind.Check(bind.Internal, err)
			})
			if status == bind.Internal || untouched && status != bind.OK {
				t.Fatalf("%s: %s", request, message)
			}
		}
	})
}
