package scene

import (
	"slices"

	"github.com/flaybench/flaybench/internal/export/glb"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// The clips that a scene may have before the model's own.
const (
	spillClip = "spill"
	stillClip = "playhead"
)

// dial is one thing that a channel can animate.
type dial struct {
	target   int
	property mesh.Property
}

func (r *rig) addOwnClips() {
	for _, clip := range r.scene.Model.Clips {
		r.addClip(clip.Name, clip.Seconds, clip.Channels, nil)
	}
}

// addClip takes channels for the model's joints and morphs, and others for nodes.
func (r *rig) addClip(name string, seconds float32, own, others []mesh.Channel) {
	own = r.complete(own, seconds)
	var channels []mesh.Channel
	byMorph := map[int]mesh.Channel{}
	for _, channel := range own {
		if channel.Property == mesh.MorphWeight {
			byMorph[channel.Target] = channel
		} else {
			channel.Target += r.firstJoint
			channels = append(channels, channel)
		}
	}
	for _, h := range r.holders {
		if weights, animated := h.weights(byMorph); animated {
			channels = append(channels, weights)
		}
	}
	r.file.AddClip(name, append(channels, others...))
}

// complete holds at rest whatever the playhead has moved and a clip does not,
// and makes a clip last its time if the nodes that did so were left out.
func (r *rig) complete(channels []mesh.Channel, seconds float32) []mesh.Channel {
	animated, lastsLongEnough := map[dial]bool{}, false
	for _, channel := range channels {
		animated[dial{channel.Target, channel.Property}] = true
		lastsLongEnough = lastsLongEnough || channel.Seconds[len(channel.Seconds)-1] >= seconds
	}
	channels = slices.Clip(channels)
	hold := func(d dial) {
		if !animated[d] {
			animated[d], lastsLongEnough = true, true
			channels = append(channels, mesh.Channel{Target: d.target, Property: d.property, Seconds: []float32{seconds}, Values: r.atRest(d)})
		}
	}
	for _, channel := range r.clip.Channels {
		hold(dial{channel.Target, channel.Property})
	}
	for i := 0; i < 3*len(r.geometry.Joints) && !lastsLongEnough; i++ {
		hold(dial{i / 3, mesh.Property(i % 3)})
	}
	return channels
}

func (r *rig) atRest(d dial) []float32 {
	if d.property == mesh.MorphWeight {
		return []float32{r.geometry.Morphs[d.target].RestWeight}
	}
	joint := r.geometry.Joints[d.target]
	q := joint.Rotation
	return [...][]float32{
		mesh.Translation: appendVec3(nil, joint.Translation), mesh.Rotation: {q.X, q.Y, q.Z, q.W}, mesh.Scale: appendVec3(nil, joint.Scale),
	}[d.property]
}

// weights interleaves the channels of a node's morphs, which share their keys.
func (h *holder) weights(byMorph map[int]mesh.Channel) (mesh.Channel, bool) {
	part := h.parts[0]
	first, animated := byMorph[part.FirstMorph]
	joined := mesh.Channel{Target: h.node, Property: mesh.MorphWeight, Interpolation: first.Interpolation, Seconds: first.Seconds}
	for value := range first.Values {
		for morph := range part.MorphNames {
			joined.Values = append(joined.Values, byMorph[part.FirstMorph+morph].Values[value])
		}
	}
	return joined, animated && len(part.MorphNames) > 0
}

// follow samples the script's clip at a spill's keys.
func (r *rig) follow(spill *Spill) (channels []mesh.Channel) {
	for i, own := range r.clip.Channels {
		sampled, width := mesh.Channel{Target: own.Target, Property: own.Property, Seconds: spill.seconds}, len(r.atRest(dial{own.Target, own.Property}))
		for _, tick := range spill.ticks {
			value, _ := r.clip.Sample(i, secondsAt(tick)) // the loader keeps no malformed channel
			sampled.Values = append(sampled.Values, value[:width]...)
		}
		channels = append(channels, sampled)
	}
	return channels
}

// travel carries the character along at the script's velocity.
func (r *rig) travel(spill *Spill) []mesh.Channel {
	if r.root == glb.NoParent {
		return nil
	}
	path := mesh.Channel{Target: r.root, Property: mesh.Translation, Seconds: spill.seconds}
	for _, tick := range spill.ticks {
		path.Values = appendVec3(path.Values, r.scene.Script.Target.Velocity.Scale(secondsAt(tick)))
	}
	return []mesh.Channel{path}
}

func appendVec3(values []float32, v vec.Vec3) []float32 { return append(values, v.X, v.Y, v.Z) }
