package shaders_test

import (
	"math/rand/v2"
	"testing"

	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
)

// newGarmentScene takes its points from round holes in the guard's shirt, trousers and helmet.
func newGarmentScene(t *testing.T, preset *presets.Preset) (scene shadeScene) {
	t.Helper()
	actor := must(sim.NewCharacter(preset, must(model.Load(t.Context(), model.Guard, model.Options{})).Mesh, nil))
	var spots []sim.Spot
	for _, aim := range []mesh.Aim{{At: "chest", Along: 0.3}, {At: "thigh_l", Along: 0.5}, {At: "head", Along: 0.9, AroundDegrees: 60}} {
		spots = append(spots, must(actor.Strike(must(actor.Aim(aim)), must(preset.Weapon("rifle")))).Spot)
	}
	var (
		update draw.Update
		mirror shade.Mirror
	)
	draw.NewList(actor).Update(&update)
	mirror.Apply(&update)
	scene.addUpdate(&update)
	scene.begin("POINTS", len(scene.texture))

	random, holes, bared := rand.New(rand.NewPCG(5, 6)), 0, 0
	for i := range samples {
		spot := spots[i%len(spots)]
		across, along := spot.Normal.Frame()
		near := spot.Position.Add(across.Scale(0.06*random.Float32() - 0.03)).Add(along.Scale(0.06*random.Float32() - 0.03))
		hit := actor.Mesh().Nearest(near.Add(spot.Normal.Scale(0.01)))
		part := actor.Mesh().TrianglePart(hit.Triangle)
		m, p := update.Meshes[part], shade.Point{PixelMM: []float32{0.1, 0.25, 0.9, 3, 9}[i%5]}
		p.Locate(m, hit.Triangle-actor.Mesh().Parts()[part].FirstTriangle, hit.Weights, m.RestPositions)
		p.Normal = p.RestNormal
		surface, _ := scene.addPoint(&mirror, &p)
		if quick := mirror.Hole(&p); quick != surface.Hole {
			t.Fatalf("Hole gives %g, and Shade %g", quick, surface.Hole)
		}
		if surface.Hole > 0.5 {
			holes++
		}
		if surface.Bared {
			bared++
		}
	}
	if min(holes, bared) < samples/20 {
		t.Fatalf("only %d points lie in holes, and %d on implied flesh", holes, bared)
	}
	return scene
}
