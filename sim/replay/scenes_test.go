package replay

import (
	"context"
	"sync"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func builtin(preset, script string) Scene { return must(Load(context.Background(), preset, script)) }

// straight is the plain replay: one actor, driven as a game would drive it.
func straight(scene Scene, ticks int) *sim.Actor {
	playback := newPlayback(scene)
	actor := must(playback.NewActor())
	for range ticks {
		must(0, playback.Apply(actor))
		actor.Step()
	}
	return actor
}

// pillar is a light model that leans to and fro.
var pillar = sync.OnceValue(func() *model.Model {
	one := vec.Vec3{X: 1, Y: 1, Z: 1}
	g := mesh.Geometry{
		Joints: []mesh.Joint{
			{Name: "torso", Parent: -1, Rotation: vec.Quat{W: 1}, Scale: one},
			{Name: "arm", Rotation: vec.Quat{W: 1}, Scale: one},
		},
		Binds: []mesh.Bind{{Joint: 0, InverseBind: vec.Identity()}, {Joint: 1, InverseBind: vec.Identity()}},
	}
	for i := range uint32(8) {
		corner := [...]vec.Vec3{{X: -0.1}, {Z: 0.1}, {X: 0.1}, {Z: -0.1}}[i%4]
		g.Positions = append(g.Positions, corner.Add(vec.Vec3{Y: [...]float32{1.2, 1.6}[i/4]}))
		g.Influences = append(g.Influences, mesh.Influence{Binds: [4]uint16{uint16(i / 4)}, Weights: [4]float32{1}})
		if next := (i + 1) % 4; i < 4 {
			g.Indices = append(g.Indices, i, next, next+4, i, next+4, i+4)
		}
	}
	lean := mesh.Channel{Target: 1, Seconds: []float32{0, 0.2, 0.4}, Values: []float32{0, 0, 0, 0.05, 0, 0, 0, 0, 0}}
	return &model.Model{Mesh: must(mesh.New(g)), Clips: []mesh.Clip{{Name: "lean", Seconds: 0.4, Channels: []mesh.Channel{lean}}}}
})

func drawScene(t *rapid.T) Scene {
	preset := must(presets.Load(rapid.SampledFrom([]string{"reference", "human"}).Draw(t, "preset")))
	preset.Flay.CanvasSize, preset.Character.AtlasSize, preset.Masks.PerTarget = 24, 32, 2
	preset.Viscera.Segments, preset.Viscera.Iterations = 6, 2
	preset.Viscera.AutoSpillCount, preset.Viscera.AutoSpillDepthMM = 1, rapid.SampledFrom([]float32{0, 8}).Draw(t, "spill depth")
	preset.Sever.MaxPieces, preset.Sever.BladeReach = rapid.SampledFrom([]int{0, 2}).Draw(t, "pieces"), 10
	scene := Scene{Preset: preset, Script: &script.Script{Ticks: rapid.IntRange(1, 70).Draw(t, "ticks")}}
	scene.Script.Target.Region = tissue.Torso
	if rapid.Bool().Draw(t, "character") {
		scene.Model, scene.Script.Target = pillar(), script.Target{Model: "pillar", Clip: "lean", Velocity: vec.Vec3{Z: 0.3}}
		scene.Script.Target.Position.Y = rapid.SampledFrom([]float32{0, 0, -0.1}).Draw(t, "height")
	}
	for range rapid.IntRange(0, 12).Draw(t, "events") {
		scene.Script.Events = append(scene.Script.Events, drawEvent(t, scene))
	}
	return scene
}

func drawEvent(t *rapid.T, scene Scene) script.Event {
	e := script.Event{
		Tick: rapid.IntRange(0, scene.Script.Ticks-1).Draw(t, "tick"),
		Type: rapid.SampledFrom([]script.Type{
			script.Shot, script.Spill, script.Shot, script.Spill, script.Clear, script.CutStrand, script.CutLink, script.Grab, script.Release,
		}).Draw(t, "type"),
		Origin:    vec.Vec3{X: rapid.Float32Range(-0.08, 0.08).Draw(t, "x"), Y: 1.4 + rapid.Float32Range(-0.15, 0.15).Draw(t, "y"), Z: 1},
		Direction: vec.Vec3{Z: -1}, EndDirection: vec.Vec3{Y: 0.05, Z: -1}, To: vec.Vec3{Y: 1},
		Count: 2, Index: rapid.IntRange(0, 3).Draw(t, "index"),
	}
	if scene.Model != nil && rapid.IntRange(0, 3).Draw(t, "moves") == 0 {
		return drawMotion(t, e.Tick)
	}
	if scene.Model != nil && rapid.IntRange(0, 5).Draw(t, "severs") == 0 {
		aim := mesh.Aim{At: "arm", Along: rapid.Float32Range(0, 1).Draw(t, "along")}
		return script.Event{Tick: e.Tick, Type: script.Sever, Aim: aim, Torn: rapid.Bool().Draw(t, "torn")}
	}
	if variant := rapid.Bool().Draw(t, "variant"); e.Type == script.Shot {
		e.Weapon, e.Dragged = rapid.SampledFrom(scene.Preset.WeaponNames()).Draw(t, "weapon"), variant
	} else if e.Type == script.Spill {
		e.AtWound = variant
	}
	return e
}

func drawMotion(t *rapid.T, tick int) script.Event {
	if rapid.Bool().Draw(t, "play") {
		clip, fadeTicks := rapid.SampledFrom([]string{"", "lean"}).Draw(t, "clip"), rapid.IntRange(0, 9).Draw(t, "fade")
		return script.Event{Tick: tick, Type: script.Play, Clip: clip, Loop: rapid.Bool().Draw(t, "loop"), FadeTicks: fadeTicks}
	}
	to := rapid.SampledFrom([]vec.Vec3{{}, {Z: 0.3}, {X: 900, Y: -4}}).Draw(t, "to")
	return script.Event{Tick: tick, Type: script.Move, Position: to, HasPosition: true, YawDegrees: 40, HasYaw: rapid.Bool().Draw(t, "turn")}
}
