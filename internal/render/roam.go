package render

import (
	"slices"

	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

// roam remembers the box that a body keeps to during each clip, apart from its travel.
type roam struct {
	model *model.Model
	body  *mesh.Mesh
	boxes map[mesh.MotionStart]studio.Box
}

// of returns one box for all of a script's clips, so that a change of clip doesn't jolt the camera.
func (r *roam) of(m *model.Model, s *script.Script, body *mesh.Mesh) studio.Box {
	if r.model != m || r.body != body {
		*r = roam{m, body, map[mesh.MotionStart]studio.Box{}}
	}
	all := studio.BoxOf(nil)
	for _, name := range s.Clips() {
		clip, _ := m.Clip(name) // an unknown clip stops a replay before this
		start := mesh.MotionStart{Stand: s.Target.Stand, RootMotion: s.Target.RootMotion, Clip: clip}
		if _, known := r.boxes[start]; !known {
			r.boxes[start] = boxDuring(body, start)
		}
		all = all.Union(r.boxes[start])
	}
	return all
}

func boxDuring(body *mesh.Mesh, start mesh.MotionStart) studio.Box {
	const moments = 6
	if start.Clip == nil && !start.Stand {
		low, high := body.Bounds()
		return studio.Box{Min: low, Max: high}
	}
	ticks := []int{0}
	if clip := start.Clip; clip != nil {
		length := min(clip.Seconds*sim.TicksPerSecond, script.MaxTicks)
		for moment := 1; moment < moments; moment++ {
			ticks = append(ticks, int(length*float32(moment)/moments+0.5))
		}
		if !body.Loops(clip) {
			start.Once = true
			ticks = append(ticks, int(length)+1)
		}
	}
	var pose mesh.Pose
	box, motion := studio.BoxOf(nil), body.NewMotion(start)
	positions := make([]vec.Vec3, len(body.RestPositions()))
	for _, tick := range ticks {
		motion.Pose(tick, &pose)
		back, _ := motion.Placement(tick).Transform().Inverse()
		for i, joint := range pose.Joints {
			pose.Joints[i] = back.Mul(joint)
		}
		body.Deform(pose, positions, nil)
		box = box.Union(studio.BoxOf(positions))
	}
	return box
}

// wanders reports whether a script's body jumps or walks by root motion, and so leaves places behind.
func wanders(s *script.Script) bool {
	return s.Target.RootMotion || slices.ContainsFunc(s.Events, func(e script.Event) bool { return e.Type == script.Move })
}
