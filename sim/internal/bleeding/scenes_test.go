package bleeding_test

import (
	"context"
	"sync"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

const second = sim.TicksPerSecond

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	mannequin = sync.OnceValue(func() *model.Model { return must(model.Load(context.Background(), model.Mannequin, model.Options{})) })
	// The atlas lasts as long as one actor has it.
	keeper = sync.OnceValue(func() *sim.Actor { return must(sim.NewCharacter(realistic(nil), mannequin().Mesh, nil)) })
)

func realistic(change func(*presets.Preset)) *presets.Preset {
	preset := must(presets.Load("realistic"))
	preset.Sever.MaxPieces = 0
	if change != nil {
		change(preset)
	}
	return preset
}

func newBody(change func(*presets.Preset)) *sim.Actor {
	keeper()
	return must(sim.NewCharacter(realistic(change), mannequin().Mesh, nil))
}

// newSlab has a wound in its middle, and texels as wide as a character's.
func newSlab(weapon string, change func(*presets.Preset)) *sim.Actor {
	preset := realistic(change)
	preset.Flay.CanvasSize = 64
	actor := must(sim.NewSlab(preset, tissue.Torso))
	actor.Hit(vec.Vec2{X: 0.5, Y: 0.5}, must(preset.Weapon(weapon)))
	return actor
}

func shoot(actor *sim.Actor, at, weapon string) sim.Impact {
	return must(actor.Strike(must(actor.Aim(mesh.Aim{At: at, Along: 0.5, AroundDegrees: 15})), must(actor.Preset().Weapon(weapon))))
}

func run(actor *sim.Actor, ticks int) {
	for range ticks {
		actor.Step()
	}
}

// walk takes one step of a mannequin that goes along +Z at a metre a second.
func walk(actor *sim.Actor, pose *mesh.Pose) {
	seconds, placed := float32(actor.Tick()+1)/second, vec.Identity()
	placed.Origin.Z = seconds
	mannequin().Mesh.Animate(must(mannequin().Clip("walk")), seconds, placed, pose)
	must(0, actor.SetPose(*pose))
	actor.Step()
}

func shown(actor *sim.Actor) (view liquid.View, bytes int) {
	bytes = actor.Internal(bridge.Key{}).Blood().Show(&view)
	return view, bytes
}

// wetPoints returns where, in the rest pose, the shader draws a run.
func wetPoints(actor *sim.Actor) (points []vec.Vec3) {
	var view paged.View
	actor.Canvas().Internal(bridge.Key{}).Show(&view)
	runs := &view.Marks.Flow.Runs
	for page := range runs.Pages() {
		for texel, trace := range runs.Marked(page) {
			if float32(trace.Level())*paged.ThickestRun > paged.WetFilm*paged.TopLevel && actor.Atlas().AreaMM2(texel) > 0 {
				point, _ := actor.Atlas().Locate(texel)
				points = append(points, point)
			}
		}
	}
	return points
}

// joinedTo returns the points that a chain of short steps leads to from any near a start.
func joinedTo(start vec.Vec3, near float32, points []vec.Vec3) (joined []vec.Vec3) {
	const step = 0.004
	take := func(from vec.Vec3, reach float32) {
		left := points[:0]
		for _, point := range points {
			if point.Sub(from).Len() < reach {
				joined = append(joined, point)
			} else {
				left = append(left, point)
			}
		}
		points = left
	}
	take(start, near)
	for i := 0; i < len(joined); i++ { //nolint:intrange // the list grows
		take(joined[i], step)
	}
	return joined
}

func farthestAlong(way, from vec.Vec3, points []vec.Vec3) (distance float32) {
	for _, point := range points {
		distance = max(distance, point.Sub(from).Dot(way))
	}
	return distance
}
