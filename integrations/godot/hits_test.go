package godot

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/flaybench/flaybench/sim/vec"
)

// character is a model in a clip. Its scale is that of its node, times that which the importer bakes in.
type character struct {
	File, Clip             string
	NodeScale, ImportScale float32
	// height is that in the world.
	height float32
}

// Godot's optimizer drops keys, so that a clip is no longer the file's.
const importSettings = `[remap]
importer="scene"
[params]
nodes/root_scale=%f
_subresources={"nodes": {"PATH:AnimationPlayer": {"optimizer/enabled": false}}}
`

// addCharacters copies in the models that are at hand.
func (p *project) addCharacters(t *testing.T) []character {
	t.Helper()
	characters := []character{{"guard.glb", "walk", 1, 1, 1.8}}
	folder := os.Getenv("FLAYBENCH_MODELS")
	if folder == "" {
		return characters
	}
	check(t, os.CopyFS(p.path("kenney-character"), os.DirFS(filepath.Join(folder, "kenney-character"))))
	characters = append(characters, character{"kenney-character/character.glb", "walk", 1, 1, 1.1})
	for _, c := range []character{{"Knight.glb", "Walking_A", 0.7, 1, 1.7}, {"Fox.glb", "Walk", 1, 0.01, 0.8}} {
		data, err := os.ReadFile(filepath.Join(folder, c.File))
		check(t, err)
		check(t, os.WriteFile(p.path(c.File), data, 0o600))
		check(t, os.WriteFile(p.path(c.File+".import"), fmt.Appendf(nil, importSettings, c.ImportScale), 0o600))
		characters = append(characters, c)
	}
	return characters
}

type shot struct {
	Tick      int       `json:"tick"`
	Type      string    `json:"type"`
	From      []float32 `json:"from"`
	Direction []float32 `json:"direction"`
	Weapon    string    `json:"weapon"`
}

func vectorOf(values []float32) vec.Vec3 { return vec.Vec3{X: values[0], Y: values[1], Z: values[2]} }

// The same rays meet a body that Godot animates, and one that the workbench does.
func (p *project) testHits(t *testing.T, characters []character) {
	t.Helper()
	const shotCount, yawDegrees = 30, 40
	position := []float32{3, 0, -2}
	for _, c := range characters {
		var shots []shot
		for i := range shotCount {
			from := []float32{position[0] + c.height*0.03*float32(i%5-2), c.height * (float32(i) + 0.5) / shotCount, 3}
			shots = append(shots, shot{i + 1, "shot", from, []float32{0, 0, -1}, "pistol"})
		}
		target := map[string]any{
			"model": c.File, "clip": c.Clip, "scale": c.NodeScale * c.ImportScale, "position": position, "yaw_degrees": yawDegrees,
		}
		p.writeJSON(t, "shots.json", map[string]any{"format": 2, "target": target, "ticks": shotCount + 1, "events": shots})
		got := play[[][]float32](t, p, headless, "hits.gd", c)
		compared, worstMM := 0, float32(0)
		for _, hit := range p.replay(t, "realistic", "shots.json").Hits {
			// A ray that grazes the body magnifies any difference without limit.
			if len(hit.At) == 0 || hit.Normal[2] < 0.4 {
				continue
			}
			if len(got[hit.Tick-1]) == 0 {
				t.Fatalf("%s: the shot of tick %d missed in Godot", c.File, hit.Tick)
			}
			worstMM = max(worstMM, 1000*vectorOf(got[hit.Tick-1]).Sub(vectorOf(hit.At)).Len())
			compared++
		}
		t.Logf("%s: %d hits are within %.2f mm", c.File, compared, worstMM)
		if compared < 8 || worstMM > 2 {
			t.Fail()
		}
	}
}
