package glb

import (
	"slices"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/flaybench/flaybench/sim/mesh"
)

var (
	paths = [...]gltf.TRSProperty{
		mesh.Translation: gltf.TRSTranslation, mesh.Rotation: gltf.TRSRotation, mesh.Scale: gltf.TRSScale, mesh.MorphWeight: gltf.TRSWeights,
	}
	elements = [...]gltf.AccessorType{
		mesh.Translation: gltf.AccessorVec3, mesh.Rotation: gltf.AccessorVec4, mesh.Scale: gltf.AccessorVec3,
		mesh.MorphWeight: gltf.AccessorScalar,
	}
	interpolations = [...]gltf.Interpolation{
		mesh.Linear: gltf.InterpolationLinear, mesh.Step: gltf.InterpolationStep, mesh.CubicSpline: gltf.InterpolationCubicSpline,
	}
)

// timesKey finds the channels that may share their key times.
type timesKey struct {
	keys        int
	first, last float32
}

type keyTimes struct {
	seconds  []float32
	accessor int
}

// AddClip adds an animation of at least one channel. Their targets are nodes, and
// a channel of morph weights has all those of its node in each key.
func (f *File) AddClip(name string, channels []mesh.Channel) {
	clip := &gltf.Animation{Name: name}
	for _, channel := range channels {
		f.addChannel(clip, channel)
	}
	f.doc.Animations = append(f.doc.Animations, clip)
}

func (f *File) addChannel(clip *gltf.Animation, channel mesh.Channel) {
	element := elements[channel.Property]
	if len(channel.Seconds) == 1 && channel.Interpolation == mesh.CubicSpline {
		// A spline needs two keys.
		third := len(channel.Values) / 3
		channel.Interpolation, channel.Values = mesh.Step, channel.Values[third:2*third]
	}
	values := modeler.WriteAccessor(f.doc, gltf.TargetNone, channel.Values)
	f.doc.Accessors[values].Type, f.doc.Accessors[values].Count = element, len(channel.Values)/element.Components()
	clip.Samplers = append(clip.Samplers, &gltf.AnimationSampler{
		Input: f.keyTimes(channel.Seconds), Output: values, Interpolation: interpolations[channel.Interpolation],
	})
	clip.Channels = append(clip.Channels, &gltf.AnimationChannel{
		Sampler: len(clip.Samplers) - 1, Target: gltf.AnimationChannelTarget{Node: new(channel.Target), Path: paths[channel.Property]},
	})
}

func (f *File) keyTimes(seconds []float32) int {
	key := timesKey{len(seconds), seconds[0], seconds[len(seconds)-1]}
	if known := f.times[key]; slices.Equal(known.seconds, seconds) {
		return known.accessor
	}
	index := modeler.WriteAccessor(f.doc, gltf.TargetNone, seconds)
	f.doc.Accessors[index].Min, f.doc.Accessors[index].Max = []float64{float64(key.first)}, []float64{float64(key.last)}
	f.times[key] = keyTimes{seconds, index}
	return index
}
