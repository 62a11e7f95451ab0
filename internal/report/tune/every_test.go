package tune_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"strings"
	"sync"
	"testing"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/internal/report/tune"
	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
)

// everything is a light preset with every feature on, and an image for every surface.
var everything = sync.OnceValue(func() *presets.Preset {
	preset := must(presets.Parse("small", []byte(`{"format": 2, "extends": "realistic",
		"flay": {"canvas_size": 32}, "character": {"atlas_size": 96, "texel_mm": 0}, "viscera": {"segments": 6, "auto_spill_depth_mm": 0},
		"blood": {"amount_ml_s": 40}, "weapons": {"auger": {"shape": "round", "radius_mm": 45, "depth_mm": 130}}}`)))
	checks := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	copy(checks.Pix, []byte{0, 255, 0, 255, 0, 0, 255, 255, 255, 0, 0, 255, 255, 255, 255, 255})
	for _, slot := range tables.ImageSlots() {
		if slot.SRGB {
			slot.SetImage(preset, &presets.Image{Path: "checks.png", Pixels: checks})
		}
	}
	return preset
})

func modelAt(path string) func() *model.Model {
	return sync.OnceValue(func() *model.Model { return must(model.Load(context.Background(), path, model.Options{})) })
}

var mannequin, sleeve = modelAt("mannequin"), modelAt("../../../sim/model/testdata/cases/sleeve.gltf")

// stage returns a scene whose events all happen at once.
func stage(body *model.Model, target string, ticks int, events ...string) replay.Scene {
	text := fmt.Sprintf(`{"format": 2, "target": {%s}, "ticks": %d, "events": [{"tick": 0, %s}]}`,
		target, ticks, strings.Join(events, `}, {"tick": 0, `))
	return replay.Scene{Preset: everything(), Script: must(script.Parse("stage", []byte(text))), Model: body}
}

func onSlab(zone string, ticks int) replay.Scene {
	const deep, shallow = `"type": "hit", "uv": [0.5, 0.5], "weapon": "auger"`, `"type": "hit", "uv": [0.2, 0.5], "weapon": "rifle"`
	return stage(nil, `"zone": "`+zone+`"`, ticks, deep, deep, shallow)
}

func onMannequin(events ...string) replay.Scene {
	return stage(mannequin(), `"model": "m"`, 3, events...)
}

// suiting returns a scene in which a parameter should tell.
func suiting(key string) replay.Scene {
	shot := func(aim, weapon string) string {
		return `"type": "shot", "aim": ` + aim + `, "weapon": "` + weapon + `"`
	}
	switch key {
	case "anatomy.spill_cm2":
		return onMannequin(shot(`"belly"`, "auger"))
	case "zones.belly.cortex_mm":
		return onMannequin(shot(`"belly", "around_degrees": 180`, "auger"))
	case "textures.liver.size_mm":
		return onMannequin(shot(`"chest", "along": 0.15, "around_degrees": -40`, "auger"))
	case "textures.marrow.size_mm", "sever.ragged_mm", "sever.launch_speed", "sever.max_pieces":
		return onMannequin(`"type": "sever", "aim": "thigh_l", "torn": true`)
	case "sever.spill_count":
		return onMannequin(`"type": "sever", "aim": "belly"`)
	case "sever.tear_below":
		scene := onMannequin(shot(`"forearm_l"`, "auger"), shot(`"forearm_l"`, "auger"))
		scene.Preset = scene.Preset.Clone()
		scene.Preset.Character.AtlasSize = 256 // or no bone shows
		return scene
	case "sever.blade_reach":
		return onMannequin(shot(`"forearm_l"`, "axe"))
	case "viscera.floating_origin":
		return stage(nil, "", 9, `"type": "spill", "origin": [5000, 1, 0], "direction": [0, 0, 1], "count": 1`)
	}
	switch words := strings.Split(key, "."); words[0] {
	case "zones":
		return onSlab(words[1], 1)
	case "textures":
		return onSlab(cmp.Or(map[string]string{"lung": "chest", "bowel": "belly", "brain": "head"}[words[1]], "chest"), 1)
	case "garments", "character":
		kind := "cloth"
		if strings.Contains(key, "armor") {
			kind = "armor"
		}
		const ray = `"type": "shot", "from": [0, 1.21, 2], "direction": [0, 0, -1], "weapon": "rifle"`
		return stage(sleeve(), `"model": "m", "parts": {"Shirt": "`+kind+`"}`, 1, ray)
	case "blood":
		return onSlab("thigh", 150)
	}
	return onSlab("thigh", 1)
}

// tells reports whether a sweep's first cell differs from the next, in its outcome or else in its picture.
func tells(ctx context.Context, sweep tune.Sweep) bool {
	cells := must(sweep.Run(ctx, func(tune.Sheet) {})).Cells
	if cells[0].Outcome != cells[1].Outcome {
		return true
	}
	sweep.Size, sweep.Camera = image.Pt(96, 96), render.NewCamera(render.FrameWounds)
	cells = must(sweep.Run(ctx, func(tune.Sheet) {})).Cells
	return !bytes.Equal(cells[0].Picture.Pix, cells[1].Picture.Pix)
}

func sweepOf(scene replay.Scene, parameter presets.Parameter) tune.Sweep {
	values := tune.NewDial(parameter, scene.Preset, 2).Spread(2)
	// The two ends of a turn of hue are the same, and neither end of the opening spills.
	if strings.HasSuffix(parameter.Key, "hue_degrees") || parameter.Key == "anatomy.spill_cm2" {
		values[1] = parameter.Number(scene.Preset)
	}
	return tune.Sweep{Scene: scene, Axes: []tune.Axis{{Parameter: parameter, Values: values}}}
}

func eachNewParameter(t *testing.T, test func(*testing.T, presets.Parameter)) {
	t.Helper()
	for _, parameter := range everything().Parameters() {
		if parameter.Since > 1 && parameter.Kind != presets.Color && (!testing.Short() || parameter.Owner == "thigh") {
			t.Run(parameter.Key, func(t *testing.T) { test(t, parameter) })
		}
	}
}

func TestEveryNewParameterTellsInASweepOrSaysWhyNot(t *testing.T) {
	eachNewParameter(t, func(t *testing.T, parameter presets.Parameter) {
		t.Helper()
		sweep := sweepOf(suiting(parameter.Key), parameter)
		if told, warnings := tells(t.Context(), sweep), sweep.Warnings(); told == (len(warnings) > 0) {
			t.Errorf("that it changes anything is %t, and the warnings are %q", told, warnings)
		}
	})
}

func TestEveryNewParameterIsSolvedForItsOwnOutcome(t *testing.T) {
	eachNewParameter(t, func(t *testing.T, parameter presets.Parameter) {
		t.Helper()
		scene, measure := onSlab("thigh", 2), tune.Telling(parameter)
		figure := must(replay.Run(t.Context(), scene, nil)).Measure(measure, 2)
		problem := tune.Problem{Scene: scene, Dial: tune.NewDial(parameter, scene.Preset, 2), Goal: tune.About(measure, figure), Seeds: 1}
		if strings.HasPrefix(parameter.Key, "zones.") && parameter.Owner != "thigh" {
			must(0, problem.Check())
			return
		}
		solution, err := problem.Solve(t.Context(), func(tune.Solution) {})
		if parameter.Affects == presets.Look && err != nil && strings.Contains(err.Error(), "only the look") {
			return
		}
		if err != nil || !solution.Found() {
			t.Errorf("the preset's own value gives %s, but none is found: %v", problem.Goal, err)
		}
	})
}

func TestASweepSaysWhichFeatureIsOff(t *testing.T) {
	for key, cause := range map[string]string{
		"blood.pulse": "flowing blood", "garments.tear_mm": "layered", "sever.tear_below": "max_pieces", "textures.fat.size_mm": "no image",
	} {
		sweep := sweepOf(fight(), axis(key).Parameter)
		if warnings := sweep.Warnings(); len(warnings) != 1 || !strings.Contains(warnings[0], cause) || tells(t.Context(), sweep) {
			t.Errorf("%s warns %q", key, warnings)
		}
	}
	both := tune.Sweep{Scene: fight(), Axes: []tune.Axis{axis("blood.pulse", 0, 1), axis("blood.flow", 0, 1)}}
	both.Scene.Preset.Flay.Blood = 1
	if warnings := both.Warnings(); len(warnings) > 0 {
		t.Errorf("a sweep that turns the feature on warns %q", warnings)
	}
}
