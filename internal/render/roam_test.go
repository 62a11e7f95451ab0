package render_test

import (
	"testing"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

func TestTheCameraFollowsRootMotionAndJumps(t *testing.T) {
	const path = "../../sim/model/testdata/cases/travels.gltf"
	scene := load(t, "reference", "drag")
	scene.Preset.Character.AtlasSize = 0
	jump := script.Event{Tick: 100, Type: script.Move, Position: vec.Vec3{X: 300, Y: -8}, HasPosition: true}
	scene.Script = &script.Script{Target: script.Target{Model: path, Clip: "walk", RootMotion: true}, Ticks: 200, Events: []script.Event{jump}}
	var err error
	scene.Model, err = model.Load(t.Context(), path, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	player := play(t, scene, 0)
	for _, framing := range []render.Framing{render.FrameCharacter, render.FrameGuts} {
		hips := func(tick int) vec.Vec2 {
			subject := seek(t, player, tick)
			at, _ := draw(t, subject, render.NewCamera(framing), render.Options{}).Project(subject.Actor.Pose().Joints[0].Origin)
			return at
		}
		for _, tick := range []int{45, 90, 170} {
			first, later := hips(0), hips(tick)
			if first.Sub(later).Len() > 0.5 {
				t.Errorf("%v: by tick %d the hips go from %v to %v in the picture", framing, tick, first, later)
			}
		}
	}
}
