package replay

import (
	"bytes"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
)

// A player remembers how blows lie on the body, and a straight run doesn't.
func TestRememberedBlowsLandAsNewOnes(t *testing.T) {
	scene := builtin("realistic", "fight")
	scene.Preset.Character.AtlasSize, scene.Preset.Character.TexelMM, scene.Preset.Blood.Flow = 256, 0, false
	scene.Script.Events = slices.DeleteFunc(scene.Script.Events, func(e script.Event) bool { return e.Type != script.Shot })
	scene.Script.Events, scene.Script.Ticks = scene.Script.Events[1:5], 4
	for i := range scene.Script.Events {
		scene.Script.Events[i].Tick = i
	}
	player := must(NewPlayer(scene))
	keys := []string{
		"layers.limb.fat_mm", "layers.torso.skin_mm", "garments.tear_mm", "garments.soak_mm", "garments.cloth_toughness",
		"flay.ragged_mm", "flay.blood", "flay.blood_stain_mm", "flay.blood_run_mm", "weapons.rifle.radius_mm", "weapons.rifle.depth_mm",
	}
	if testing.Short() {
		keys = keys[:1]
	}
	for seed, key := range slices.Concat(keys, keys) {
		scene.Preset = scene.Preset.Clone()
		setAtRandom(scene.Preset, key, seed)
		must(0, player.Update(scene))
		must(0, player.Seek(t.Context(), scene.Script.Ticks))
		got, want := player.Actor().Canvas(), straight(scene, scene.Script.Ticks).Canvas()
		if !bytes.Equal(must(got.AppendBinary(nil)), must(want.AppendBinary(nil))) {
			t.Fatalf("the wounds differ after a change of %s", key)
		}
	}
}

func setAtRandom(preset *presets.Preset, key string, seed int) {
	dial := must(preset.Parameter(key))
	share := float64(rapid.IntRange(1, 50).Example(seed)) / 100
	must(0, dial.SetNumber(preset, dial.SliderMin+float64(share*(dial.SliderMax-dial.SliderMin))))
}
