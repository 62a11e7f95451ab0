package mesh

import (
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/spare"
	"github.com/flaybench/flaybench/sim/vec"
)

// RestPose returns a new pose with every joint and morph at rest.
func (m *Mesh) RestPose() Pose {
	var pose Pose
	m.Animate(nil, 0, vec.Identity(), &pose)
	if m.grown {
		copy(pose.Joints, m.restJoints)
	}
	return pose
}

// Animate sets out to a looping clip's pose at a time, with the whole character
// placed by root. A nil clip gives the rest pose. Channels that do not fit the
// mesh are passed over. It reuses out's memory.
func (m *Mesh) Animate(clip *Clip, seconds float32, root vec.Affine, out *Pose) {
	if clip != nil {
		seconds = clip.loop(seconds)
	}
	m.sampleLocals(clip, seconds, out)
	m.chainLocals(root, out)
}

// sampleLocals fills out with stowed locals, for a time within a clip.
func (m *Mesh) sampleLocals(clip *Clip, seconds float32, out *Pose) {
	joints, morphs := m.geometry.Joints, m.geometry.Morphs
	out.Joints = spare.Resized(out.Joints, len(joints))
	out.MorphWeights = spare.Resized(out.MorphWeights, len(morphs))
	for i := range joints {
		out.Joints[i] = joints[i].local().stow()
	}
	for i := range morphs {
		out.MorphWeights[i] = morphs[i].RestWeight
	}
	if clip != nil {
		for i := range clip.Channels {
			clip.Channels[i].apply(seconds, out)
		}
	}
}

// mixLocals moves the stowed locals of a pose a share of the way to those of another.
func mixLocals(pose, other *Pose, share float32) {
	for i := range pose.Joints {
		from, to := unstow(pose.Joints[i]), unstow(other.Joints[i])
		rotation := slerp(quatValue(from.rotation), quatValue(to.rotation), share)
		pose.Joints[i] = local{from.translation.Lerp(to.translation, share), rotation.quat(), from.scale.Lerp(to.scale, share)}.stow()
	}
	for i, weight := range pose.MorphWeights {
		pose.MorphWeights[i] = exact.Mix(weight, other.MorphWeights[i], share)
	}
}

// chainLocals turns stowed locals into transforms to world space.
func (m *Mesh) chainLocals(root vec.Affine, pose *Pose) {
	for i := range m.geometry.Joints {
		above := root
		if parent := m.geometry.Joints[i].Parent; parent >= 0 {
			above = pose.Joints[parent]
		}
		pose.Joints[i] = above.Mul(unstow(pose.Joints[i]).compose())
	}
}

// local is a joint's transform within its parent. While a clip is applied it
// is stowed in the pose's own slot for the joint, so posing needs no other memory.
type local struct {
	translation vec.Vec3
	rotation    vec.Quat
	scale       vec.Vec3
}

func (j *Joint) local() local { return local{j.Translation, j.Rotation, j.Scale} }

func (l local) compose() vec.Affine { return vec.Compose(l.translation, l.rotation, l.scale) }

func (l local) stow() vec.Affine {
	q := l.rotation
	return vec.Affine{X: vec.Vec3{X: q.X, Y: q.Y, Z: q.Z}, Y: vec.Vec3{X: q.W}, Z: l.scale, Origin: l.translation}
}

func unstow(slot vec.Affine) local {
	return local{slot.Origin, vec.Quat{X: slot.X.X, Y: slot.X.Y, Z: slot.X.Z, W: slot.Y.X}, slot.Z}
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
	switch {
	case c.Target < 0:
	case c.Property == MorphWeight:
		value, ok := c.sample(seconds)
		if ok && c.Target < len(pose.MorphWeights) {
			pose.MorphWeights[c.Target] = value[0]
		}
	case c.Target < len(pose.Joints):
		joint := unstow(pose.Joints[c.Target])
		c.applyToJoint(seconds, &joint)
		pose.Joints[c.Target] = joint.stow()
	}
}

func (c *Channel) applyToJoint(seconds float32, joint *local) {
	value, ok := c.sample(seconds)
	switch {
	case !ok:
	case c.Property == Translation:
		joint.translation = vec.Vec3{X: value[0], Y: value[1], Z: value[2]}
	case c.Property == Scale:
		joint.scale = vec.Vec3{X: value[0], Y: value[1], Z: value[2]}
	case c.Property == Rotation:
		joint.rotation = value.quat()
	}
}

func quatValue(q vec.Quat) keyValue { return keyValue{q.X, q.Y, q.Z, q.W} }

// quat returns the value as a rotation, of unit length.
func (a keyValue) quat() vec.Quat {
	a = a.unit()
	return vec.Quat{X: a[0], Y: a[1], Z: a[2], W: a[3]}
}
