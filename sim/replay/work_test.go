package replay

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

// shotsAt returns a scene with one shot at the torso on each tick.
func shotsAt(preset, target string, ticks int, change func(*presets.Preset, *presets.Weapon)) Scene {
	scene := builtin(preset, target)
	weapon := must(scene.Preset.Weapon("pistol"))
	change(scene.Preset, &weapon)
	scene.Preset.Weapons = map[string]presets.Weapon{"pistol": weapon}
	scene.Preset.Viscera.AutoSpillDepthMM = 0
	scene.Script.Ticks, scene.Script.Events = ticks, nil
	for tick := range ticks {
		from := vec.Vec3{X: 0.1 * (exact.Draw(1, uint32(tick)) - 0.5), Y: 1.33 + 0.1*exact.Draw(2, uint32(tick)), Z: 3}
		shot := script.Event{Tick: tick, Type: script.Shot, Origin: from, Direction: vec.Vec3{Z: -1}, Weapon: "pistol"}
		scene.Script.Events = append(scene.Script.Events, shot)
	}
	return scene
}

// pileOf returns a scene with strands that never sleep.
func pileOf(preset, target string, strands, ticks int, change func(*presets.Preset)) Scene {
	scene := builtin(preset, target)
	guts := &scene.Preset.Viscera
	guts.MaxStrands, guts.RestSpeed, guts.AutoSpillDepthMM = strands, 0, 0
	change(scene.Preset)
	spill := script.Event{Type: script.Spill, Origin: vec.Vec3{Y: 1.1, Z: 0.15}, Direction: vec.Vec3{Z: 1}, Count: strands}
	scene.Script.Ticks, scene.Script.Events = ticks, []script.Event{spill}
	return scene
}

// heavyScenes are each mostly one kind of work, and grow in step with a factor.
var heavyScenes = map[string]func(times int) Scene{
	"digging wounds": func(times int) Scene {
		return shotsAt("human", "bullet", 20*times, func(p *presets.Preset, w *presets.Weapon) { p.Flay.Blood, w.RadiusMM = 0, 60 })
	},
	"exit wounds": func(times int) Scene {
		return shotsAt("human", "assault", 20*times, func(p *presets.Preset, w *presets.Weapon) {
			p.Flay.Blood, w.ExitScale, w.MaskRadiusMM = 0, 100, 0
		})
	},
	"the spread of blood": func(times int) Scene {
		return shotsAt("human", "assault", 20*times, func(p *presets.Preset, _ *presets.Weapon) { p.Flay.BloodStainMM = 1000 })
	},
	"baking masks": func(times int) Scene {
		return shotsAt("human", "assault", 20*times, func(p *presets.Preset, w *presets.Weapon) {
			p.Flay.Blood, p.Masks.Bake, w.MaskRadiusMM = 0, true, 2000
		})
	},
	"collisions between strands": func(times int) Scene {
		return pileOf("human", "spill", 96, 40*times, func(*presets.Preset) {})
	},
}

func TestAllWorkIsCounted(t *testing.T) {
	for what, scene := range heavyScenes {
		if warning := scene(1).Warning(); warning != "" {
			t.Errorf("a second of %s: %s", what, warning)
		}
		heavy := scene(200)
		heavy.Preset.Flay.CanvasSize, heavy.Preset.Character.AtlasSize, heavy.Preset.Viscera.Substeps = 2048, 4096, 64
		if warning := heavy.Warning(); !strings.Contains(warning, "above all for "+what) {
			t.Errorf("%s: the warning is %q", what, warning)
		}
		if err := heavy.check(); err != nil {
			t.Errorf("%s: files of format 1 are refused: %v", what, err)
		}
		heavy.Preset.Viscera.FloatingOrigin = true
		if err := heavy.check(); err == nil || !strings.Contains(err.Error(), "too much work") {
			t.Errorf("%s under a preset of format 2: the error is %v", what, err)
		}
	}
}

func TestWorkOnGarmentsIsCounted(t *testing.T) {
	heavy := shotsAt("realistic", "assault", 4000, func(p *presets.Preset, _ *presets.Weapon) { p.Flay.Garments.SoakMM = 1000 })
	if err := heavy.check(); err == nil || !strings.Contains(err.Error(), "soaking garments") {
		t.Errorf("the error is %v", err)
	}
}

func TestFlowingBloodIsCounted(t *testing.T) {
	fine := shotsAt("realistic", "bullet", 1, func(p *presets.Preset, _ *presets.Weapon) { p.Flay.CanvasSize, p.Flay.MMPerUnit = 4096, 20 })
	fine.Script.Ticks = script.MaxTicks
	if err := fine.check(); err == nil || !strings.Contains(err.Error(), "runs of blood") {
		t.Errorf("the error is %v", err)
	}
	fine.Preset.Blood.Flow = false
	if err := fine.check(); err != nil {
		t.Errorf("with painted blood: %v", err)
	}
}

func TestBuiltinsAreFarFromTheLimit(t *testing.T) {
	for _, name := range script.Builtins() {
		scene := builtin("reference", name)
		for _, preset := range presets.Builtins() {
			scene.Preset = must(presets.Load(preset))
			if seconds := newWorkload(scene).seconds(); seconds > maxSeconds/50 {
				t.Errorf("%s under %s is estimated at %.0f s", name, preset, seconds)
			}
		}
	}
}

func withEach(scene Scene, change func(*script.Event)) Scene {
	for i := range scene.Script.Events {
		change(&scene.Script.Events[i])
	}
	return scene
}

func estimatedScenes() map[string]Scene {
	asIs, sameWeapon := func(*presets.Preset) {}, func(*presets.Preset, *presets.Weapon) {}
	noAtlas := func(p *presets.Preset, _ *presets.Weapon) { p.Character.AtlasSize = 0 }
	scenes := map[string]Scene{
		"posing":        pileOf("human", "drag", 0, 20_000, asIs),
		"solving":       pileOf("reference", "spill", 64, 100, func(p *presets.Preset) { p.Viscera.Iterations = 64 }),
		"moving":        pileOf("human", "spill", 64, 300, func(p *presets.Preset) { p.Viscera.Collide, p.Viscera.Iterations = false, 1 }),
		"small pile":    pileOf("human", "spill", 8, 600, asIs),
		"fat pile":      pileOf("human", "spill", 16, 100, func(p *presets.Preset) { p.Viscera.Radius = 0.2 }),
		"on a body":     pileOf("human", "drag", 64, 200, func(p *presets.Preset) { p.Viscera.Collide = false }),
		"shots":         shotsAt("human", "assault", 100, sameWeapon),
		"shots at slab": shotsAt("human", "bullet", 100, sameWeapon),
		"bleeding":      builtin("realistic", "bleed"),
		"new shots":     shotsAt("realistic", "assault", 100, sameWeapon),
		"masks only":    shotsAt("reference", "assault", 300, noAtlas),
		"long runs":     shotsAt("human", "assault", 20, func(p *presets.Preset, _ *presets.Weapon) { p.Flay.BloodRunMM = 1000 }),
	}
	aimed := func(e *script.Event) {
		e.Aim = mesh.Aim{At: "chest", Along: 0.5, AroundDegrees: float32(e.Tick), Offset: vec.Vec3{X: 0.1}}
	}
	swept := func(e *script.Event) {
		e.Dragged, e.Direction.X, e.EndDirection = true, -0.2, vec.Vec3{X: 0.2, Y: -0.05, Z: -1}
	}
	scenes["aims"] = withEach(shotsAt("realistic", "assault", 200, noAtlas), aimed)
	scenes["sweeps"] = withEach(shotsAt("realistic", "assault", 50, noAtlas), swept)
	scenes["slashes"] = withEach(shotsAt("realistic", "assault", 20, sameWeapon), swept)
	jumps := pileOf("reference", "drag", 64, 2, asIs)
	for i := range 2000 {
		jump := script.Event{Tick: 1, Type: script.Move, Position: vec.Vec3{X: float32(i % 7)}, HasPosition: true}
		jumps.Script.Events = append(jumps.Script.Events, jump)
	}
	scenes["jumps"] = jumps
	for what, scene := range heavyScenes {
		scenes[what] = scene(1)
	}
	return scenes
}

// BenchmarkEstimate reports each scene's time over its estimate, which should be near 1. Run it with -cpu 1.
func BenchmarkEstimate(b *testing.B) {
	scenes := estimatedScenes()
	for _, name := range slices.Sorted(maps.Keys(scenes)) {
		b.Run(name, func(b *testing.B) {
			scene := scenes[name]
			must(NewPlayer(scene)) // builds the atlas
			for b.Loop() {
				must(Run(b.Context(), scene, nil))
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/newWorkload(scene).seconds(), "×estimate")
		})
	}
}
