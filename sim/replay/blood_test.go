package replay

import (
	"bytes"
	"encoding/json"
	"math"
	"testing"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

// bleedingWalk is two seconds of a mannequin that is shot twice, and jumps in between.
func bleedingWalk() Scene {
	scene := shotsAt("realistic", "drag", 2, func(p *presets.Preset, _ *presets.Weapon) { p.Character.AtlasSize = 256 })
	scene.Script.Ticks, scene.Script.Events[1].Tick = 120, 50
	scene.Script.Events[0].Weapon = "rifle"
	jump := script.Event{Tick: 30, Type: script.Move, HasPosition: true, Position: vec.Vec3{Y: -0.1, Z: -2}}
	scene.Script.Events = append(scene.Script.Events, jump)
	return scene
}

func wantBloodOfStraightRun(t *testing.T, player *Player, tick int) {
	t.Helper()
	playback := newPlayback(player.Scene())
	straight := must(playback.NewActor())
	for range tick {
		must(0, playback.Apply(straight))
		straight.Step()
	}
	must(0, player.Seek(t.Context(), tick))
	shown, want := player.Actor().Internal(bridge.Key{}).Blood(), straight.Internal(bridge.Key{}).Blood()
	if !bytes.Equal(shown.Save(nil), want.Save(nil)) {
		t.Fatalf("at tick %d the blood is %+v, and in a straight run %+v", tick, shown.Stats(), straight.BloodStats())
	}
	if logged := must(player.Record(t.Context())).At(tick).Blood; logged != straight.BloodStats() {
		t.Fatalf("at tick %d the log has %+v, and a straight run %+v", tick, logged, straight.BloodStats())
	}
}

func TestBloodIsTheSameAfterEverySeekAndChange(t *testing.T) {
	scene := bleedingWalk()
	player := must(NewPlayer(scene))
	for _, tick := range [...]int{100, 20, 22, 120, 0, 51} {
		wantBloodOfStraightRun(t, player, tick)
	}
	for _, change := range [...]func(*Scene){
		func(s *Scene) { s.Preset.Blood.MLPerSecond = 9 },
		func(s *Scene) { s.Preset.Viscera.FloorY = -0.5 },
		func(s *Scene) { s.Preset.Flay.Blood = 0 },
		func(s *Scene) { s.Preset.Flay.Blood = 0.4 },
		func(s *Scene) { s.Preset.Flay.Seed++ },
		func(s *Scene) { s.Script.Events[1].Weapon = "axe" },
		func(s *Scene) { s.Script.Events[2].Position.Z = -1 },
		func(s *Scene) { s.Script.Events = s.Script.Events[1:] },
	} {
		scene.Preset, scene.Script = scene.Preset.Clone(), scene.Script.Clone()
		change(&scene)
		must(0, player.Update(scene))
		wantBloodOfStraightRun(t, player, 110)
	}
}

func TestBloodSliderRunsOnlyBloodAgain(t *testing.T) {
	scene := bleedingWalk()
	player := must(NewPlayer(scene))
	before := must(player.Record(t.Context()))
	scene.Preset = scene.Preset.Clone()
	scene.Preset.Blood.MLPerSecond *= 3
	must(0, player.Update(scene))
	if wounds, guts := player.tracks[woundTrack].known, player.tracks[gutsTrack].known; wounds != 120 || guts != 120 {
		t.Errorf("the wounds are known up to tick %d, and the guts to %d", wounds, guts)
	}
	after := must(player.Record(t.Context()))
	if _, parted := FirstDivergence(before, after); parted || after.At(120).Blood.ShedML < 2*before.At(120).Blood.ShedML {
		t.Errorf("it shed %+v and then %+v; the digests part: %v", before.At(120).Blood, after.At(120).Blood, parted)
	}
}

func TestReportHasBloodWhereItFlows(t *testing.T) {
	scene := bleedingWalk()
	player := must(NewPlayer(scene))
	for _, flow := range [...]bool{true, false, true} {
		scene.Preset = scene.Preset.Clone()
		scene.Preset.Blood.Flow = flow
		must(0, player.Update(scene))
		var report struct{ Blood map[string]float64 }
		must(0, json.Unmarshal(must(json.Marshal(must(player.Record(t.Context())))), &report))
		b := report.Blood
		sum := b["on_body_ml"] + b["in_air_ml"] + b["on_ground_ml"]
		if (b != nil) != flow || flow && (sum <= 0 || math.Abs(b["shed_ml"]-sum) > 1e-9 || b["longest_run_mm"] <= 0) {
			t.Errorf("with flow %v the report has %v", flow, b)
		}
	}
}
