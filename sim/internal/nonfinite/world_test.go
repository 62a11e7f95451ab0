package nonfinite

import (
	"context"
	"image"
	"os"
	"slices"
	"sync"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/internal/sever"
	"github.com/flaybench/flaybench/sim/masks"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

// functions lists those that take a number, however deep in an argument.
// Reflection finds the methods.
var functions = []any{
	sim.NewCharacter, sim.NewSlab, sim.NewZoneSlab, anatomy.Fit, anatomy.NewSlab,
	flay.NewAtlasCanvas, flay.NewCanvas, masks.NewTarget,
	mesh.New, mesh.NewUVPicker, model.Load, model.Parse,
	replay.LoadOnto, replay.LoadPlayback, replay.NewPlayback, replay.NewPlayer, replay.Run,
	tissue.NewPalette, tissue.NewTable, tissue.Strip,
	sever.Axis, sever.NewBody, vec.Compose, viscera.NewScene,
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const modelPath = "../../model/testdata/cases/travels.gltf"

var (
	body  = sync.OnceValue(func() *model.Model { return must(model.Load(context.Background(), modelPath, model.Options{})) })
	chest = vec.Ray{Origin: vec.Vec3{X: 0.005, Y: 1.39, Z: 2}, Direction: vec.Vec3{Z: -1}}

	// small has every feature on, with textures and guts that are quick to work.
	small = sync.OnceValue(func() *presets.Preset {
		preset := must(presets.Load("realistic"))
		preset.Flay.CanvasSize, preset.Character.AtlasSize, preset.Viscera.Segments = 16, 64, 6
		return preset
	})
)

func pistol() presets.Weapon { return must(small().Weapon("pistol")) }

// wounded gives an actor a wound and a strand.
func wounded(actor *sim.Actor, err error) *sim.Actor {
	must(actor, err).Spill(actor.Shoot(chest, pistol()).Spill(1, 1))
	actor.Step()
	return actor
}

func character() *sim.Actor { return wounded(sim.NewCharacter(small(), body().Mesh, nil)) }
func slab() *sim.Actor      { return wounded(sim.NewSlab(small(), tissue.Torso)) }

func scene() replay.Scene {
	shot := script.Event{Type: script.Shot, Origin: chest.Origin, Direction: chest.Direction, Radius: 20, DepthMM: 20}
	spill := script.Event{Type: script.Spill, Origin: vec.Vec3{Y: 1}, Direction: vec.Vec3{Z: 1}, Count: 1}
	fight := &script.Script{Target: script.Target{Model: modelPath, Clip: "walk"}, Ticks: 2, Events: []script.Event{shot, spill}}
	return replay.Scene{Preset: small(), Script: fight, Model: body()}
}

var atlas = sync.OnceValue(func() *mesh.Atlas { return character().Atlas() })

var drawn = sync.OnceValue(func() *draw.Update {
	var update draw.Update
	draw.NewList(character()).Update(&update)
	return &update
})

func mirror() *shade.Mirror {
	var mirror shade.Mirror
	mirror.Apply(drawn())
	return &mirror
}

// inWound is a point that has every layer of the look to work out.
func inWound() *shade.Point {
	place := shade.Place{UV: atlas().UV(hit()), World: hit().Point, Rest: hit().RestPoint}
	return &shade.Point{Place: place, Normal: hit().Normal, RestNormal: hit().Normal, PixelMM: 1, BareSkin: true}
}

func walking() mesh.MotionStart { return mesh.MotionStart{Clip: &body().Clips[0], RootMotion: true} }

func hit() mesh.Hit {
	hit, _ := mesh.NewPicker(body().Mesh).Pick(chest)
	return hit
}

func severed() *sever.Body {
	cut := sever.NewBody(body().Mesh)
	return must(cut, cut.Sever(hit(), sever.Plane{Normal: sever.Axis(body().Mesh, hit())}, body().Mesh.RestPose(), 0))
}

// makers give fresh receivers.
var makers = []func() any{
	func() any { return character() },
	func() any { return slab() },
	func() any { return character().Internal(bridge.Key{}).Anatomy() },
	func() any { return severed() },
	func() any { return severed().Cuts() },
	func() any { return severed().Cuts()[0] },
	func() any { return &severed().Cuts()[0].Plane },
	func() any { return &severed().Pieces()[0] },
	func() any { return &sim.Piece{} },
	func() any { return must(replay.NewPlayer(scene())) },
	func() any { return must(replay.Run(context.Background(), scene(), nil)) },
	func() any { return scene() },
	func() any { return scene().Internal(bridge.Key{}) },
	func() any { return scene().Script },
	func() any { return small().Clone() },
	func() any { return body() },
	func() any { return draw.NewList(character()) },
	func() any { return mirror() },
	func() any {
		meshes := mirror().Meshes
		return meshes[slices.IndexFunc(meshes, func(m *draw.Mesh) bool { return len(m.Indices) > 0 && len(m.RestPositions) > 0 })]
	},
	func() any { return character().Internal(bridge.Key{}).Anatomy().Body },
	func() any { return character().Internal(bridge.Key{}).Anatomy().StackAt(0, vec.Vec3{}) },
	func() any { return &small().ZoneList()[0] },
	func() any { return body().Mesh },
	func() any { return body().Mesh.Internal(bridge.Key{}) },
	func() any { return body().Mesh.RestPose() },
	func() any { return atlas() },
	func() any { return mesh.Placement{} },
	func() any { return &body().Clips[0] },
	func() any { return mesh.NewPicker(body().Mesh) },
	func() any {
		return new(body().Mesh.NewMotion(walking()))
	},
	func() any { return must(mesh.NewUVPicker(body().Mesh.RestPositions(), uvs(), []uint32{0, 1, 2})) },
	func() any {
		var patch mesh.Patch
		patch.Cover(atlas(), hit(), 50)
		return &patch
	},
	func() any { return new(tissue.NewPalette(tissue.DefaultLook(), 1, 100, 1)) },
	func() any { return small().Parameters()[0] },
	func() any { return new(small().Flay) },
	func() any { return small().Viscera.Look },
	func() any { return character().Masks().Masks()[0] },
	func() any { return tissue.NewTable(small().Layers[0]) },
	func() any { return sim.Spot{} },
	func() any { return script.Event{} },
	func() any { return script.Expectation{} },
	func() any { return script.Measures()[0] },
	func() any { return vec.Identity() },
	func() any { return vec.Vec3{X: 1} },
	func() any { return vec.Vec2{X: 1} },
}

func uvs() []vec.Vec2 { return make([]vec.Vec2, len(body().Mesh.RestPositions())) }

// arguments are good values, which get far enough into a call to matter. Other types are made up.
var arguments = sync.OnceValue(func() []any {
	actor, table := character(), tissue.NewTable(small().Layers[0])
	return []any{
		context.Background(), modelPath, image.Pt(4, 4), func(float32) {},
		small(), pistol(), small().Flay, small().Flay.Look, small().Masks, small().Viscera, small().Layers[0],
		table, [...]tissue.Table{table, table, table}, actor.JointRegions(),
		chest, chest.Origin, vec.Identity(), body().Mesh.RestPositions(), uvs(), []uint32{0, 1, 2}, walking(),
		body().Mesh, body().Mesh.Geometry(), &body().Clips[0], actor.Atlas(), actor.Pose(), actor.Pose().Joints, hit(),
		actor.Masks().Masks()[0], flay.Blow{Wound: pistol().Wound, At: hit(), UV: vec.Vec2{X: 0.5, Y: 0.5}},
		viscera.Spill{Origin: vec.Vec3{Y: 1}, Count: 1}, viscera.Ground{Normal: vec.Vec3{Y: 1}},
		scene(), model.Options{}, must(os.ReadFile(modelPath)), inWound(), drawn(),
		small().ZoneList(), small().Layers,
		sever.Ground(func(vec.Vec3) float32 { return 0 }), sever.Floor(func(int, [3]float32) vec.Vec3 { return vec.Vec3{} }),
	}
})
