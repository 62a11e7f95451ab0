package replay

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
)

func TestCutsAreReplayedAsAGameMakesThem(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs an atlas")
	}
	aim := func(at string) mesh.Aim { return mesh.Aim{At: at, Along: 0.5} }
	s := &script.Script{Target: script.Target{Model: model.Mannequin, Clip: "walk"}, Ticks: 200, Events: []script.Event{
		{Tick: 0, Type: script.Spill, Aim: mesh.Aim{At: "belly", Along: 0.9}, Count: 1},
		{Tick: 1, Type: script.Shot, Aim: aim("chest"), Weapon: "fist"},
		{Tick: 2, Type: script.Shot, Aim: aim("forearm_l"), Weapon: "sword"},
		{Tick: 3, Type: script.Sever, Aim: aim("belly"), Torn: true},
		{Tick: 4, Type: script.Sever, Aim: aim("neck")},
		{Tick: 5, Type: script.Shot, Aim: aim("head"), Weapon: "pistol"},
	}}
	scene := Scene{Preset: must(presets.Load("realistic")), Script: s, Model: must(model.Load(t.Context(), model.Mannequin, model.Options{}))}
	scene.Preset.Character.AtlasSize, scene.Preset.Character.TexelMM, scene.Preset.Sever.SpillCount = 256, 0, 1
	// This one strikes the fallen trunk, from which the first strand hangs.
	trunk := straight(scene, 100).Pieces()[1]
	s.Events = append(s.Events, script.Event{Tick: 100, Type: script.Shot, Origin: trunk.WorldCenter(), Weapon: "pistol"})
	s.Events[6].Origin.Y, s.Events[6].Direction.Y = 0.7, -1

	r, game := must(Run(t.Context(), scene, nil)), straight(scene, s.Ticks)
	if end := r.At(s.Ticks); end.Digest != game.Digest() || end.Blood != game.BloodStats() || end.Guts.Strands != 2 {
		t.Errorf("the replay ends on %+v, and the game on %x and %+v", end, game.Digest(), game.BloodStats())
	}
	if hit := r.Measure(script.SeverHit, 0); hit != 2 || r.Hits[2].Landed || r.Hits[3].Piece != 1 {
		t.Errorf("sever_hit is %g, and the hits are %+v", hit, r.Hits)
	}
	for zone, want := range map[string]string{"forearm": "1", "chest": "never"} {
		if _, found := r.Judge(script.Expectation{Measure: script.SeverHit, Zone: zone}); found != want {
			t.Errorf("sever_hit in the %s is %s, want %s", zone, found, want)
		}
	}
	var report struct {
		Pieces []struct {
			Tick   int
			Zone   string
			AtRest bool `json:"at_rest"`
		}
		Refused []struct{ Cause string } `json:"refused_cuts"`
	}
	must(0, json.Unmarshal(must(r.MarshalJSON()), &report))
	p := report.Pieces
	if len(p) != 2 || p[0].Tick != 2 || p[0].Zone != "forearm" || !p[0].AtRest || p[1].Zone != "belly" {
		t.Errorf("the pieces are %+v", p)
	}
	if len(report.Refused) != 1 || !strings.Contains(report.Refused[0].Cause, "cut off") {
		t.Errorf("the refusals are %+v", report.Refused)
	}
}
