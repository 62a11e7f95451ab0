package document

import (
	"os"
	"testing"

	"github.com/flaybench/flaybench/internal/testing/tamper"
	"github.com/flaybench/flaybench/sim/replay"
)

// withShelf has what recovery files gained after the first release.
const withShelf = `{"format": 1, "playhead": 3, "active_pane": 0,
"panes": [{"preset": {"name": "a", "path": "/gone/a.json", "lost": true, "parents": {"/gone/b.json": {"format": 2, "extends": "toon"}},
 "content": {"format": 2, "extends": "b.json", "flay": {"canvas_size": 8}, "textures": {"fat": {"color": "fat.png"}}},
 "saved": {"format": 1}}}],
"script": {"name": "s", "content": {"format": 2, "ticks": 9, "target": {"zone": "head"},
 "events": [{"tick": 0, "type": "hit", "uv": [0.5, 0.5], "weapon": "rifle"}]}},
"shelved_scripts": [{"name": "t", "builtin": "fight", "absolute_paths": {},
 "content": {"format": 1, "ticks": 1, "target": {"model": "guard"}}}]}`

func FuzzRecovery(f *testing.F) {
	released, err := os.ReadFile("testdata/recovery-format-1.json")
	if err != nil {
		f.Fatal(err)
	}
	for _, seed := range [][]byte{released, []byte(withShelf)} {
		if _, err := decodeSnapshot(seed); err != nil {
			f.Fatal(err)
		}
		f.Add(seed, []byte{})
	}
	f.Fuzz(func(t *testing.T, data, edits []byte) {
		s, err := decodeSnapshot(tamper.JSON(data, edits))
		if err != nil {
			return
		}
		saved, err := s.encode()
		if err == nil {
			_, err = decodeSnapshot(saved)
		}
		if err != nil {
			t.Fatalf("recovered work would be lost at the next crash: %v\n%s", err, saved)
		}
		d := Document{state: s.state}
		d.Unsaved()
		for i := range d.PaneCount() {
			scene := replay.Scene{Preset: d.Pane(i).Preset.Clone(), Script: d.Pane(i).Script.Clone()}
			scene.Preset.Flay.CanvasSize, scene.Script.Ticks = 8, 2
			_, _ = replay.Run(t.Context(), scene, nil) // it may lack a model or a weapon
		}
	})
}
