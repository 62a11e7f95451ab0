package model

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// findShownScales looks for joints that are scaled away at rest and shown by a
// clip. The size that counts is the one that most keys hold, not one that a
// part passes through as it pops up.
func (l *loader) findShownScales() {
	const largestHiding, leastGrowth = 0.05, 20
	type key struct {
		joint int
		scale vec.Vec3
	}
	votes := map[key]int{}
	for _, clip := range l.model.Clips {
		for _, channel := range clip.Channels {
			if channel.Property != mesh.Scale {
				continue
			}
			joint := &l.geometry.Joints[channel.Target]
			rest := longestAxis(joint.Scale)
			for i := 0; rest <= largestHiding && i < len(channel.Seconds); i++ {
				scale := keyedScale(&channel, i)
				if longestAxis(scale) <= float32(leastGrowth*rest) || !scale.Finite() {
					continue
				}
				votes[key{channel.Target, scale}]++
				lead := votes[key{channel.Target, scale}] - votes[key{channel.Target, joint.ShownScale}]
				if lead > 0 || lead == 0 && longestAxis(scale) > longestAxis(joint.ShownScale) {
					joint.ShownScale = scale
				}
			}
		}
	}
}

func keyedScale(channel *mesh.Channel, key int) vec.Vec3 {
	if channel.Interpolation == mesh.CubicSpline {
		key = 3*key + 1
	}
	return vec.Vec3{X: channel.Values[3*key], Y: channel.Values[3*key+1], Z: channel.Values[3*key+2]}
}

func longestAxis(scale vec.Vec3) float32 {
	return max(exact.Abs(scale.X), exact.Abs(scale.Y), exact.Abs(scale.Z))
}
