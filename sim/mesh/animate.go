package mesh

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/sim/internal/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// RestPose returns a new pose with every joint and morph at rest.
func (m *Mesh) RestPose() Pose {
	var pose Pose
	m.Animate(nil, 0, vec.Identity(), &pose)
	return pose
}

// Animate sets out to a looping clip's pose at a time, with the whole character
// placed by root. A nil clip gives the rest pose. Channels that do not fit the
// mesh are passed over. It reuses out's memory.
func (m *Mesh) Animate(clip *Clip, seconds float32, root vec.Affine, out *Pose) {
	joints, morphs := m.geometry.Joints, m.geometry.Morphs
	out.Joints = resized(out.Joints, len(joints))
	out.MorphWeights = resized(out.MorphWeights, len(morphs))
	for i, joint := range joints {
		out.Joints[i] = parts{joint.Translation, joint.Rotation, joint.Scale}.stow()
	}
	for i := range morphs {
		out.MorphWeights[i] = morphs[i].RestWeight
	}
	if clip != nil {
		seconds = clip.loop(seconds)
		for i := range clip.Channels {
			clip.Channels[i].apply(seconds, out)
		}
	}
	for i := range joints {
		parent, local := root, unstow(out.Joints[i])
		if joints[i].Parent >= 0 {
			parent = out.Joints[joints[i].Parent]
		}
		out.Joints[i] = parent.Mul(vec.Compose(local.translation, local.rotation, local.scale))
	}
}

// parts is a joint's transform within its parent. While a clip is applied it
// is stowed in the pose's own slot for the joint, so posing needs no other memory.
type parts struct {
	translation vec.Vec3
	rotation    vec.Quat
	scale       vec.Vec3
}

func (p parts) stow() vec.Affine {
	q := p.rotation
	return vec.Affine{X: vec.Vec3{X: q.X, Y: q.Y, Z: q.Z}, Y: vec.Vec3{X: q.W}, Z: p.scale, Origin: p.translation}
}

func unstow(slot vec.Affine) parts {
	return parts{slot.Origin, vec.Quat{X: slot.X.X, Y: slot.X.Y, Z: slot.X.Z, W: slot.Y.X}, slot.Z}
}

// Sample returns the value that [Mesh.Animate] takes from one of the clip's
// channels at a time, padded with zeros, or false if the channel is malformed.
func (c *Clip) Sample(channel int, seconds float32) ([4]float32, bool) {
	value, ok := c.Channels[channel].sample(c.loop(seconds))
	if c.Channels[channel].Property == Rotation {
		value = value.unit()
	}
	return value, ok
}

// loop returns the time within the clip.
func (c *Clip) loop(seconds float32) float32 {
	// A remainder is exact, so every processor agrees on it.
	within := exact.FiniteOr(float32(math.Mod(float64(seconds), float64(c.Seconds))), 0)
	if within < 0 {
		return within + c.Seconds
	}
	return within
}

func (c *Channel) apply(seconds float32, pose *Pose) {
	value, ok := c.sample(seconds)
	switch {
	case !ok || c.Target < 0:
	case c.Property == MorphWeight:
		if c.Target < len(pose.MorphWeights) {
			pose.MorphWeights[c.Target] = value[0]
		}
	case c.Target < len(pose.Joints):
		local := unstow(pose.Joints[c.Target])
		switch c.Property {
		case Translation:
			local.translation = vec.Vec3{X: value[0], Y: value[1], Z: value[2]}
		case Scale:
			local.scale = vec.Vec3{X: value[0], Y: value[1], Z: value[2]}
		default:
			value = value.unit()
			local.rotation = vec.Quat{X: value[0], Y: value[1], Z: value[2], W: value[3]}
		}
		pose.Joints[c.Target] = local.stow()
	}
}

// resized returns a slice of the given length, in old's memory if that is
// large enough. Its contents are arbitrary.
func resized[T any](old []T, length int) []T { return slices.Grow(old[:0], length)[:length] }
