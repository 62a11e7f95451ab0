package tune

import (
	"testing"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
)

// Solve searches the same dials, and replays each value as a sweep does.
func TestEveryNewParameterCanBeSweptFromEndToEnd(t *testing.T) {
	preset, err := presets.Parse("small", []byte(`{"format": 2, "extends": "realistic", "flay": {"canvas_size": 32}}`))
	if err != nil {
		t.Fatal(err)
	}
	fight, err := script.Parse("hit", []byte(`{"format": 2, "ticks": 3, "target": {"zone": "thigh"},
		"events": [{"tick": 0, "type": "hit", "uv": [0.5, 0.5], "weapon": "rifle"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	for _, parameter := range preset.Parameters() {
		if parameter.Since < 2 || parameter.Kind == presets.Color {
			continue
		}
		dial := NewDial(parameter, preset, 2)
		if err := dial.Check(preset); err != nil {
			t.Error(err)
		}
		sweep := Sweep{Scene: replay.Scene{Preset: preset, Script: fight}, Axes: []Axis{{parameter, dial.Spread(2)}}}
		if sheet, err := sweep.Run(t.Context(), func(Sheet) {}); err != nil || len(sheet.Cells) != 2 {
			t.Errorf("%s: %d cells (%v)", parameter.Key, len(sheet.Cells), err)
		}
	}
}
