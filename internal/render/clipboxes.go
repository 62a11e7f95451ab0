package render

import (
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

// clipBoxes remembers the box that a body keeps to during each clip, apart from its travel.
type clipBoxes struct {
	model *model.Model
	body  *mesh.Mesh
	boxes map[mesh.MotionStart]studio.Box
}

// of returns one box for all of a script's clips, so that a change of clip doesn't jolt the camera.
func (r *clipBoxes) of(m *model.Model, s *script.Script, body *mesh.Mesh) studio.Box {
	if r.model != m || r.body != body {
		*r = clipBoxes{m, body, map[mesh.MotionStart]studio.Box{}}
	}
	all, names := studio.BoxOf(nil), s.Clips()
	mayHold := len(names) > 1 || s.Target.HasLoop
	for _, name := range names {
		clip, _ := m.Clip(name) // an unknown clip stops a replay before this
		start := mesh.MotionStart{Stand: s.Target.Stand, RootMotion: s.Target.RootMotion, Clip: clip, Once: mayHold}
		if _, known := r.boxes[start]; !known {
			r.boxes[start] = boxDuring(body, start)
		}
		all = all.Union(r.boxes[start])
	}
	return all
}

func boxDuring(body *mesh.Mesh, start mesh.MotionStart) studio.Box {
	const moments, lastMoment = 6, 0.9999
	if start.Clip == nil && !start.Stand {
		low, high := body.Bounds()
		return studio.Box{Min: low, Max: high}
	}
	times := []float32{0}
	if clip := start.Clip; clip != nil {
		for moment := 1; moment < moments; moment++ {
			times = append(times, clip.Seconds*float32(moment)/moments)
		}
		if start.Once {
			times = append(times, clip.Seconds*lastMoment)
		}
	}
	stand := vec.Identity()
	if start.Stand {
		stand = body.Internal(bridge.Key{}).Standing().Transform()
	}
	var pose mesh.Pose
	box, motion := studio.BoxOf(nil), body.NewMotion(start)
	positions := make([]vec.Vec3, len(body.RestPositions()))
	for _, seconds := range times {
		back, _ := motion.Placement(int(min(seconds*sim.TicksPerSecond, script.MaxTicks))).Transform().Inverse()
		body.Animate(start.Clip, seconds, back.Mul(stand), &pose)
		body.Deform(pose, positions, nil)
		box = box.Union(studio.BoxOf(positions))
	}
	return box
}

// wanders reports whether a script's body jumps or walks by root motion, and so leaves places behind.
func wanders(s *script.Script) bool {
	return s.Target.RootMotion || slices.ContainsFunc(s.Events, func(e script.Event) bool { return e.Type == script.Move })
}
