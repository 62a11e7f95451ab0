package draw_test

import (
	"context"
	"sync"

	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var mannequin = sync.OnceValue(func() *model.Model {
	return must(model.Load(context.Background(), model.Mannequin, model.Options{}))
})

func fromFront(x, y float32) vec.Ray {
	return vec.Ray{Origin: vec.Vec3{X: x, Y: y, Z: 3}, Direction: vec.Vec3{Z: -1}}
}

// assault runs the built-in script of nine blows on a mannequin.
func assault(actor *sim.Actor, afterTick func()) {
	scene := replay.Scene{Preset: actor.Preset(), Script: must(script.Load("assault")), Model: mannequin()}
	playback := must(replay.NewPlayback(context.Background(), scene))
	for range playback.Scene().Script.Ticks {
		must(0, playback.Apply(actor))
		actor.Step()
		afterTick()
	}
}
