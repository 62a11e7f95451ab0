package replay

import (
	"math"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
)

func TestMeasuresCanBeHeldToAZone(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs two atlases of a whole character")
	}
	shots := strings.Repeat(`{"tick": 1, "type": "shot", "aim": "thigh_l", "weapon": "pistol"},`, 2) +
		`{"tick": 3, "type": "shot", "aim": "shin_r", "weapon": "axe"}`
	fight := must(script.Parse("zones.json", []byte(`{"format": 2, "target": {"model": "mannequin"}, "ticks": 5, "events": [`+shots+`],
		"expect": [{"measure": "bone_hit", "zone": "shin", "max": 1}, {"measure": "bone_hit", "zone": "thigh", "min": 3},
			{"measure": "wounded_cm2", "zone": "shin", "tick": 3, "max": 0}, {"measure": "bone_hit", "min": 3, "max": 3}]}`)))
	if again := must(script.Parse("zones.json", fight.Encode())); again.Expectations[0] != fight.Expectations[0] {
		t.Errorf("saving gives %+v", again.Expectations[0])
	}
	scene := Scene{Preset: must(presets.Load("realistic")), Script: fight}
	scene.Preset.Sever.MaxPieces = 0
	scene.Model = must(model.Load(t.Context(), model.Mannequin, model.Options{}))
	r := must(Run(t.Context(), scene, nil))
	for _, e := range fight.Expectations {
		if met, found := r.Judge(e); !met {
			t.Errorf("%s: found %s", e, found)
		}
	}
	thigh, shin := r.InZone("thigh").Measure(script.WoundedCM2, 0), r.InZone("shin").Measure(script.WoundedCM2, 0)
	if whole := r.Measure(script.WoundedCM2, 0); min(thigh, shin) < 1 || math.Abs(float64(thigh+shin-whole)) > 0.01 {
		t.Errorf("thigh %v and shin %v cm², of %v", thigh, shin, whole)
	}

	scene.Preset = must(presets.Load("human"))
	if met, found := must(Run(t.Context(), scene, nil)).Judge(fight.Expectations[1]); met || !strings.Contains(found, "anatomy.fitted") {
		t.Errorf("without anatomy: %v, %s", met, found)
	}
}
