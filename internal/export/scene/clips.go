package scene

import (
	"slices"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// The clips that a scene may have before the model's own.
const (
	spillClip = "spill"
	stillClip = "playhead"
)

// animatable is one thing that a channel can animate.
type animatable struct {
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
	for _, h := range r.meshNodes {
		if weights, animated := h.weights(byMorph); animated {
			channels = append(channels, weights)
		}
	}
	r.file.AddClip(name, append(channels, others...))
}

// complete holds at rest whatever the playhead has moved and a clip does not,
// and makes a clip last its time if the nodes that did so were left out.
func (r *rig) complete(channels []mesh.Channel, seconds float32) []mesh.Channel {
	animated, lastsLongEnough := map[animatable]bool{}, false
	for _, channel := range channels {
		animated[animatable{channel.Target, channel.Property}] = true
		lastsLongEnough = lastsLongEnough || channel.Seconds[len(channel.Seconds)-1] >= seconds
	}
	channels = slices.Clip(channels)
	hold := func(d animatable) {
		if !animated[d] {
			animated[d], lastsLongEnough = true, true
			channels = append(channels, mesh.Channel{Target: d.target, Property: d.property, Seconds: []float32{seconds}, Values: r.atRest(d)})
		}
	}
	for _, d := range r.moved {
		hold(d)
	}
	for i := 0; i < 3*len(r.geometry.Joints) && !lastsLongEnough; i++ {
		hold(animatable{i / 3, mesh.Property(i % 3)})
	}
	return channels
}

func (r *rig) atRest(d animatable) []float32 {
	if d.property == mesh.MorphWeight {
		return []float32{r.geometry.Morphs[d.target].RestWeight}
	}
	return frame{joints: r.geometry.Joints}.value(d)
}

// weights interleaves the channels of a node's morphs, which share their keys.
func (h *meshNode) weights(byMorph map[int]mesh.Channel) (mesh.Channel, bool) {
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

func appendVec3(values []float32, v vec.Vec3) []float32 { return append(values, v.X, v.Y, v.Z) }
