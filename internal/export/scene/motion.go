package scene

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/export/glb"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

// frame is a character at one playhead, as glTF's nodes hold it.
type frame struct {
	root         mesh.Placement
	joints       []mesh.Joint
	morphWeights []float32
}

func (r *rig) frameAt(tick int) frame {
	var pose mesh.Pose
	motion := r.scene.Internal(bridge.Key{}).Motion(tick)
	motion.Pose(tick, &pose)
	root, joints := motion.Skeleton(tick)
	return frame{root, joints, pose.MorphWeights}
}

func (f frame) value(d animatable) []float32 {
	switch d.property {
	case mesh.Translation:
		return appendVec3(nil, f.joints[d.target].Translation)
	case mesh.Rotation:
		return appendQuat(nil, f.joints[d.target].Rotation)
	case mesh.Scale:
		return appendVec3(nil, f.joints[d.target].Scale)
	}
	return []float32{f.morphWeights[d.target]}
}

// movedBy lists what the clips of a scene's script animate, each once.
func movedBy(scene replay.Scene) (moved []animatable) {
	listed := map[animatable]bool{}
	for _, name := range scene.Script.Clips() {
		clip, _ := scene.Model.Clip(name) // an unknown one was refused with the scene
		if clip == nil {
			continue
		}
		for _, channel := range clip.Channels {
			d := animatable{channel.Target, channel.Property}
			if !listed[d] {
				listed[d] = true
				moved = append(moved, d)
			}
		}
	}
	return moved
}

// placesBody reports whether a script ever has the model elsewhere than its file does.
func placesBody(s *script.Script) bool {
	t := &s.Target
	moves := slices.ContainsFunc(s.Events, func(e script.Event) bool { return e.Type == script.Move })
	return moves || t.Stand || t.RootMotion || t.YawDegrees != 0 || t.Position != vec.Vec3{} || t.Velocity != vec.Vec3{}
}

// follow samples the script's clips at a spill's keys.
func (r *rig) follow(spill *Spill) []mesh.Channel {
	channels := make([]mesh.Channel, len(r.moved))
	for i, d := range r.moved {
		channels[i] = mesh.Channel{Target: d.target, Property: d.property, Seconds: spill.seconds}
	}
	for _, tick := range spill.ticks {
		now := r.frameAt(tick)
		for i, d := range r.moved {
			channels[i].Values = append(channels[i].Values, now.value(d)...)
		}
	}
	return channels
}

// travel carries and turns the character as the script does.
func (r *rig) travel(spill *Spill) []mesh.Channel {
	if r.root == glb.NoParent {
		return nil
	}
	path := mesh.Channel{Target: r.root, Property: mesh.Translation, Seconds: spill.seconds}
	turning := mesh.Channel{Target: r.root, Property: mesh.Rotation, Seconds: spill.seconds}
	turns := false
	for _, tick := range spill.ticks {
		root := r.frameAt(tick).root
		path.Values = appendVec3(path.Values, root.Position)
		turning.Values = appendQuat(turning.Values, yawRotation(root.YawDegrees))
		turns = turns || root.YawDegrees != 0
	}
	if !turns {
		return []mesh.Channel{path}
	}
	return []mesh.Channel{path, turning}
}

func yawRotation(degrees float32) vec.Quat {
	sin, cos := math.Sincos(float64(degrees) * math.Pi / 360)
	return vec.Quat{Y: float32(sin), W: float32(cos)}
}

func appendQuat(values []float32, q vec.Quat) []float32 { return append(values, q.X, q.Y, q.Z, q.W) }
