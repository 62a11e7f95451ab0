package soak

import (
	"context"
	"slices"
	"sync"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

// dummy is a light model with a skeleton, a clip and a shirt.
var dummy = sync.OnceValue(func() *model.Model {
	m := must(model.Load(context.Background(), casesFolder+"/on-the-spot.gltf", model.Options{}))
	g := m.Mesh.Geometry()
	g.Positions, g.Indices = slices.Clone(g.Positions), slices.Clone(g.Indices)
	g.Influences, g.Normals = slices.Concat(g.Influences, g.Influences), nil
	vertices, shirt := len(g.Positions), mesh.Part{FirstTriangle: m.Mesh.TriangleCount(), Node: "Shirt", Kind: mesh.Cloth}
	for _, p := range g.Positions {
		g.Positions = append(g.Positions, vec.Vec3{X: 1.04 * p.X, Y: p.Y, Z: 1.04 * p.Z})
	}
	for corners := range slices.Chunk(m.Mesh.Geometry().Indices, 3) {
		if y := g.Positions[corners[0]].Y; y > 1 && y < 1.5 {
			g.Indices = append(g.Indices, corners[0]+uint32(vertices), corners[1]+uint32(vertices), corners[2]+uint32(vertices))
			shirt.Triangles++
		}
	}
	g.Parts = append(slices.Clip(g.Parts), shirt)
	return &model.Model{Name: "dummy", Mesh: must(mesh.New(g)), Clips: m.Clips}
})

// lighten makes a preset quick to run.
func lighten(p *presets.Preset) *presets.Preset {
	p.Flay.CanvasSize, p.Character.AtlasSize = min(p.Flay.CanvasSize, 24), min(p.Character.AtlasSize, 48)
	p.Viscera.MaxStrands, p.Viscera.Segments = min(p.Viscera.MaxStrands, 2), min(p.Viscera.Segments, 5)
	return p
}

var lightPreset = sync.OnceValue(func() *presets.Preset {
	p := lighten(must(presets.Load("realistic")))
	p.Character.TexelMM = 0
	return p
})

// brawl has every type of event that a model takes, and most keys of a script.
const brawl = `{"format": 2, "ticks": 50,
"target": {"model": "dummy", "clip": "walk", "loop": true, "root_motion": true, "stand": true, "position": [0, 0, 1], "yaw_degrees": 10,
 "velocity": [0, 0, 0.1], "parts": {"Shirt": "cloth"}, "regions": {"Hips": "torso"}, "landmarks": {"chest": "Chest"}},
"events": [
{"tick": 0, "type": "shot", "aim": "Spine", "along": 0.4, "around_degrees": 5,
 "offset": [0, 0.1, 0], "heading": [0, 0, -1], "weapon": "rifle"},
{"tick": 0, "type": "shot", "from": [0, 0.1, 3], "direction": [0, 0, -1], "end_direction": [0.02, 0, -1],
 "radius_mm": 30, "depth_mm": 30},
{"tick": 1, "type": "shot", "aim": "Chest", "slash_degrees": 9, "end_aim": "Spine", "end_along": 0.2, "weapon": "axe"},
{"tick": 1, "type": "spill", "aim": "Spine", "count": 2, "seed": 1, "anchor_every": [2, 3]},
{"tick": 2, "type": "grab", "strand": 0, "node": 2, "to": [0, 1, 1.3]},
{"tick": 2, "type": "cut_link", "strand": 0, "link": 1},
{"tick": 3, "type": "cut_strand", "strand": 1, "segment": 1},
{"tick": 3, "type": "release"},
{"tick": 4, "type": "play", "clip": "walk", "loop": false, "fade_ticks": 2},
{"tick": 4, "type": "clear"},
{"tick": 5, "type": "spill", "at_wound": true, "count": 1},
{"tick": 6, "type": "move", "position": [1, 0, 0], "yaw_degrees": 90},
{"tick": 7, "type": "sever", "aim": "Chest", "along": 0.5, "torn": true}],
"expect": [{"measure": "depth_mm", "zone": "chest", "tick": 3, "min": 1, "max": 90}, {"measure": "sever_hit", "min": 1}],
"cameras": [{"name": "a", "view": "wounds", "yaw_degrees": 1, "pitch_degrees": 2, "zoom": 3, "offset": [0, 1, 0]}]}`

// afterBrawl returns the dummy after some ticks of that.
func afterBrawl(ticks int) *sim.Actor {
	scene := replay.Scene{Preset: lightPreset(), Script: must(script.Parse("brawl", []byte(brawl))), Model: dummy()}
	playback := must(replay.NewPlayback(context.Background(), scene))
	actor := must(playback.NewActor())
	for range ticks {
		must(0, playback.Apply(actor))
		actor.Step()
	}
	return actor
}

// use strikes, steps, draws and saves an actor, none of which may panic or hang.
func use(actor *sim.Actor, weapons ...string) {
	for i, name := range weapons {
		weapon := must(actor.Preset().Weapon(name))
		actor.Shoot(vec.Ray{Origin: vec.Vec3{Y: sim.SlabCenterY, Z: 3}, Direction: vec.Vec3{Z: -1}}, weapon)
		if body := actor.Mesh(); body != nil {
			_, _ = actor.Strike(blowOn(body, i), weapon) // it may land on what takes no wounds
		}
	}
	for range 9 { // the ground takes a step in every eight
		actor.Step()
	}
	new(eye).glance(actor)
	must(actor.MarshalBinary())
}

func blowOn(body *mesh.Mesh, number int) sim.RestBlow {
	triangle := (body.TriangleCount()*3/4 + 7*number) % body.TriangleCount()
	return sim.RestBlow{At: sim.SkinPoint{Triangle: uint32(triangle), U: 20000, V: 20000}, Direction: vec.Vec3{X: 0.3, Z: -1}}
}
