package model

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/qmuntal/gltf"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

type clipPlan struct {
	name     string
	channels []channelPlan
}

// channelPlan is one glTF channel. For morph weights it stands for a run of
// targets, and for a node that isn't kept, for none: it still sets the clip's length.
type channelPlan struct {
	place         string
	first         mesh.Channel
	node, targets int
	times, values *accessor
}

var (
	properties = [...]struct {
		property mesh.Property
		element  gltf.AccessorType
	}{
		gltf.TRSTranslation: {mesh.Translation, gltf.AccessorVec3},
		gltf.TRSRotation:    {mesh.Rotation, gltf.AccessorVec4},
		gltf.TRSScale:       {mesh.Scale, gltf.AccessorVec3},
		gltf.TRSWeights:     {mesh.MorphWeight, gltf.AccessorScalar},
	}
	interpolations = [...]mesh.Interpolation{
		gltf.InterpolationLinear: mesh.Linear, gltf.InterpolationStep: mesh.Step, gltf.InterpolationCubicSpline: mesh.CubicSpline,
	}
)

func (l *loader) planClips() {
	instanceOf := map[int]instance{}
	for _, placed := range l.instances {
		instanceOf[placed.node] = placed
	}
	for i, source := range l.doc.Animations {
		if follow(l, "", "animations", l.doc.Animations, i) == nil {
			continue
		}
		clip := clipPlan{name: cmp.Or(source.Name, fmt.Sprint("clip", i))}
		for c := 0; c < len(source.Channels) && l.stopIfHopeless() == nil; c++ {
			if channel, ok := l.planChannel(entry("animations", i), source, c, instanceOf); ok {
				clip.channels = append(clip.channels, channel)
			}
		}
		l.clips = append(l.clips, clip)
	}
	numberTwins(l.clips)
}

// numberTwins renames each clip that repeats an earlier name, as Blender does.
// It never takes a name that the file uses, so that every name keeps its clip.
func numberTwins(clips []clipPlan) {
	taken, lastNumber := map[string]bool{}, map[string]int{}
	for _, clip := range clips {
		taken[clip.name] = true
	}
	for i := range clips {
		stem := clips[i].name
		number, repeated := lastNumber[stem]
		for repeated && taken[clips[i].name] {
			number++
			clips[i].name = fmt.Sprintf("%s.%03d", stem, number)
		}
		taken[clips[i].name], lastNumber[stem] = true, number
	}
}

func (l *loader) planChannel(clipPlace string, clip *gltf.Animation, index int, instanceOf map[int]instance) (channelPlan, bool) {
	c := channelPlan{place: entry(clipPlace+".channels", index)}
	source := follow(l, "", clipPlace+".channels", clip.Channels, index)
	if source == nil {
		return c, false
	}
	if source.Target.Node == nil {
		l.warn(clipPlace, "some channels animate something other than a node, and are ignored")
		return c, false
	}
	node, kind := *source.Target.Node, properties[source.Target.Path]
	sampler := follow(l, c.place+".sampler", clipPlace+".samplers", clip.Samplers, source.Sampler)
	if follow(l, c.place+".target.node", "nodes", l.doc.Nodes, node) == nil || sampler == nil {
		return c, false
	}
	samplerPlace := entry(clipPlace+".samplers", source.Sampler)
	c.times = l.accessor(samplerPlace+".input", sampler.Input, gltf.AccessorScalar)
	c.values = l.accessor(samplerPlace+".output", sampler.Output, kind.element)
	if c.times == nil || c.values == nil {
		return c, false
	}
	c.node = node
	c.first = mesh.Channel{Property: kind.property, Interpolation: interpolations[sampler.Interpolation]}
	if kind.property == mesh.MorphWeight {
		if placed, ok := instanceOf[node]; ok {
			c.first.Target, c.targets = placed.firstMorph, len(placed.mesh.morphNames)
		}
	} else if joint, ok := l.jointOf[node]; ok {
		c.first.Target, c.targets = joint, 1
	}
	needed := c.groups() * c.targets
	if c.times.count == 0 || c.values.count < needed {
		l.warn(c.place, "has %d values for %d keys, and is ignored", c.values.count, c.times.count)
		return c, false
	}
	const channelCost = 32 // a channel with no keys takes the memory of this many numbers
	return c, l.spend(c.place, numberLimit, c.times.count+c.targets*(channelCost+c.groups()*c.values.width))
}

// groups returns how many values and tangents each target has.
func (c channelPlan) groups() int {
	if c.first.Interpolation == mesh.CubicSpline {
		return 3 * c.times.count
	}
	return c.times.count
}

func (l *loader) readClips() {
	type target struct {
		index    int
		property mesh.Property
	}
	for _, planned := range l.clips {
		clip, animated := mesh.Clip{Name: planned.name}, map[target]bool{}
		for _, c := range planned.channels {
			if l.ctx.Err() != nil {
				return
			}
			key := target{c.first.Target, c.first.Property}
			seconds, ok := l.readTimes(c.times)
			if !ok {
				continue
			}
			clip.Seconds = max(clip.Seconds, seconds[len(seconds)-1])
			if c.targets > 0 && animated[key] {
				l.warn(c.place, "animates the same thing as an earlier channel, and is ignored")
			} else if c.targets > 0 {
				animated[key] = true
				clip.Channels = append(clip.Channels, l.readChannels(c, seconds)...)
			}
		}
		l.model.Clips = append(l.model.Clips, clip)
	}
}

// readTimes moves each key that is early to just after the one before it.
func (l *loader) readTimes(times *accessor) ([]float32, bool) {
	const latestSeconds = 1e9
	seconds, earliest, moved := make([]float32, times.count), float32(0), false
	for i := range seconds {
		stored := times.number(i, 0)
		if !(exact.Abs(stored) < latestSeconds) {
			l.warn(times.place, "key %d has no usable time, so its channels are ignored", i)
			return nil, false
		}
		seconds[i], moved = max(stored, earliest), moved || stored < earliest
		earliest = math.Nextafter32(seconds[i], math.MaxFloat32)
	}
	if moved {
		l.warn(times.place, "some keys are not later than the one before or are before 0, and were moved")
	}
	return seconds, true
}

func (l *loader) readChannels(c channelPlan, seconds []float32) []mesh.Channel {
	channels := make([]mesh.Channel, c.targets)
	for t := range channels {
		channel := c.first
		channel.Target, channel.Seconds = channel.Target+t, seconds
		channel.Values = make([]float32, 0, c.groups()*c.values.width)
		for group := range c.groups() {
			for component := range c.values.width {
				channel.Values = append(channel.Values, c.values.number(group*c.targets+t, component))
			}
		}
		if slices.ContainsFunc(channel.Values, func(v float32) bool { return !exact.Finite(v) }) {
			l.warn(c.place, "has values that are not numbers, and is ignored")
			return nil
		}
		if channel.Property == mesh.Rotation {
			normalizeRotations(channel)
		}
		channels[t] = channel
	}
	return channels
}

func normalizeRotations(channel mesh.Channel) {
	first, step := 0, 4
	if channel.Interpolation == mesh.CubicSpline {
		first, step = 4, 12 // tangents stay as they are
	}
	for i := first; i < len(channel.Values); i += step {
		v := channel.Values[i:]
		q := unitQuat(vec.Quat{X: v[0], Y: v[1], Z: v[2], W: v[3]})
		v[0], v[1], v[2], v[3] = q.X, q.Y, q.Z, q.W
	}
}
