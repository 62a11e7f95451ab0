package replay

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
)

// artist does to a player all that the window can.
type artist struct {
	player *Player
	scene  Scene
}

func (a *artist) seek(t *rapid.T) {
	tick := rapid.IntRange(0, a.scene.Script.Ticks).Draw(t, "playhead")
	if err := a.player.Seek(t.Context(), tick); err != nil {
		t.Fatal(err)
	}
	got, want := a.player.Actor(), straight(a.scene, tick)
	if got.Tick() != tick || got.Digest() != want.Digest() {
		t.Fatalf("at %d the digest is %x, and a straight run's %x", got.Tick(), got.Digest(), want.Digest())
	}
	if !bytes.Equal(got.Canvas().Albedo().Pix, want.Canvas().Albedo().Pix) {
		t.Fatal("the colours differ from a straight run's")
	}
}

func (a *artist) record(t *rapid.T) {
	got, want := must(a.player.Record(t.Context())), must(Run(t.Context(), a.scene, nil))
	if !slices.Equal(got.Samples, want.Samples) || !slices.Equal(got.Marks, want.Marks) ||
		!bytes.Equal(must(got.MarshalJSON()), must(want.MarshalJSON())) {
		t.Fatal("the recording differs from a new player's")
	}
	if end := a.scene.Script.Ticks; got.At(end).Digest != straight(a.scene, end).Digest() {
		t.Fatal("the recording differs from a straight run")
	}
}

func (a *artist) interrupt(t *rapid.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	after := rapid.Float32Range(0, 1).Draw(t, "after")
	a.player.SetProgress(func(done float32) {
		if done >= after {
			cancel()
		}
	})
	defer a.player.SetProgress(nil)
	if err := a.player.Seek(ctx, a.scene.Script.Ticks); err != nil && !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
}

func (a *artist) slide(t *rapid.T) {
	preset := a.scene.Preset.Clone()
	dials := slices.DeleteFunc(preset.Parameters(), func(p presets.Parameter) bool {
		return p.Kind == presets.Color || p.Key == "flay.canvas_size" || p.Key == "character.atlas_size"
	})
	// Weapons have many parameters, and would crowd out the rest.
	effect := presets.Effect(rapid.IntRange(0, int(presets.Guts)).Draw(t, "effect"))
	dials = slices.DeleteFunc(dials, func(p presets.Parameter) bool { return p.Affects != effect })
	dial := dials[rapid.IntRange(0, len(dials)-1).Draw(t, "dial")]
	value := rapid.Float64Range(dial.SliderMin, dial.SliderMax).Draw(t, dial.Key)
	if dial.Kind != presets.Real {
		value = float64(int64(value))
	}
	must(0, dial.SetNumber(preset, value))
	a.scene.Preset = preset
	must(0, a.player.Update(a.scene))
}

func (a *artist) edit(t *rapid.T) {
	s := a.scene.Script.Clone()
	switch rapid.IntRange(0, 2).Draw(t, "edit") {
	case 0:
		s.Events = append(s.Events, drawEvent(t, a.scene))
	case 1:
		s.Events = s.Events[min(1, len(s.Events)):]
	default:
		s.Ticks = rapid.IntRange(1, 70).Draw(t, "length")
		s.Events = slices.DeleteFunc(s.Events, func(e script.Event) bool { return e.Tick >= s.Ticks })
	}
	a.scene.Script = s
	must(0, a.player.Update(a.scene))
}

func TestPlayerAlwaysGivesAStraightRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := artist{scene: drawScene(t)}
		a.player = must(NewPlayer(a.scene))
		a.player.SetMemoryCap(rapid.SampledFrom([]int{DefaultMemoryCap, 6000, 0}).Draw(t, "cap"))
		actions := []func(*rapid.T){a.seek, a.slide, a.edit, a.record, a.interrupt}
		steps := 12
		if testing.Short() {
			steps = 2
		}
		for range steps {
			actions[rapid.IntRange(0, len(actions)-1).Draw(t, "action")](t)
		}
		a.seek(t)
	})
}

func TestChangeRedoesOnlyWhatItAffects(t *testing.T) {
	scene := builtin("reference", "spill")
	scene.Script.Ticks, scene.Script.Events = 100, append(scene.Script.Events, script.Event{Weapon: "pistol"})
	for key, want := range map[string][2]int{
		"flay.skin_roughness": {100, 100}, "layers.torso.fat_mm": {0, 100}, "weapons.pistol.depth_mm": {0, 100}, "viscera.gravity": {100, 0},
		"layers.head.fat_mm": {100, 100}, "weapons.axe.depth_mm": {100, 100},
	} {
		player, changed := must(NewPlayer(scene)), scene
		must(player.Record(t.Context()))
		changed.Preset = scene.Preset.Clone()
		must(0, must(changed.Preset.Parameter(key)).SetNumber(changed.Preset, 1))
		must(0, player.Update(changed))
		if kept := [2]int{player.tracks[woundTrack].known, player.tracks[gutsTrack].known}; kept != want {
			t.Errorf("%s keeps %v ticks of wounds and guts, want %v", key, kept, want)
		}
	}
}

func TestCheckpointsStayUnderTheirCap(t *testing.T) {
	const capBytes = 40_000
	player := must(NewPlayer(builtin("reference", "spill")))
	player.SetMemoryCap(capBytes)
	must(player.Record(t.Context()))
	wounds, guts := &player.tracks[woundTrack].checkpoints, &player.tracks[gutsTrack].checkpoints
	if used := wounds.bytes() + guts.bytes(); used > capBytes || len(guts.list) < 2 {
		t.Errorf("%d checkpoints of the guts, and %d bytes in all", len(guts.list), used)
	}
}

func TestSceneThatCannotBePlayedChangesNothing(t *testing.T) {
	scene := builtin("reference", "burst")
	player, broken := must(NewPlayer(scene)), scene
	broken.Script = scene.Script.Clone()
	broken.Script.Events[0].Weapon = "pistle"
	if err := player.Update(broken); err == nil || player.Scene() != scene {
		t.Errorf("the error is %v", err)
	}
	if hits := must(player.Record(t.Context())).Hits; len(hits) != len(scene.Script.Events) {
		t.Errorf("%d hits were played", len(hits))
	}
}
