package mesh

import (
	"slices"

	"github.com/flaybench/flaybench/sim/vec"
)

const (
	ticksPerSecond = 60
	// mostLayers is how many clips may fade into each other at once. A further one drops the oldest.
	mostLayers = 6
)

// MotionStart is how a [Motion] begins, at tick 0.
type MotionStart struct {
	// Stand applies [internalMesh.Standing] before all else.
	Stand bool
	Placement
	// Velocity, in m/s in world space, carries the body along under clips that walk
	// on the spot. It turns with [Motion.Move], and rests while [Motion.Play] has a clip play once.
	Velocity vec.Vec3
	// RootMotion starts each loop of a clip, and each new clip, where the body has got to.
	RootMotion bool
	// Clip is nil for the rest pose. With Once it holds its last pose, and doesn't loop.
	Clip *Clip
	Once bool
}

// Motion poses a mesh by ticks, as it plays one clip after another and is moved
// about. Give it its changes in the order of their ticks, and ask only for ticks
// from the last change on. A copy goes its own way.
type Motion struct {
	mesh       *Mesh
	stand      Placement
	velocity   vec.Vec3
	rootMotion bool
	layers     [mostLayers]layer // each fades in over those before
	count      int
}

// NewMotion starts a motion. A placement or velocity that is not finite counts as zero.
func (m *Mesh) NewMotion(start MotionStart) Motion {
	motion := Motion{mesh: m, rootMotion: start.RootMotion, count: 1}
	if start.Stand {
		motion.stand = internalMesh{m}.Standing()
	}
	if start.Velocity.Finite() {
		motion.velocity = start.Velocity
	}
	if !start.finite() {
		start.Placement = Placement{}
	}
	motion.layers[0] = motion.newLayer(0, start.Clip, start.Once, start.Placement)
	return motion
}

func (m *Motion) newLayer(tick int, clip *Clip, once bool, start Placement) layer {
	l := layer{clip: clip, once: once, tick: tick, start: start, velocity: m.velocity}
	if m.rootMotion {
		l.stride = m.mesh.strideOf(clip, m.stand)
	}
	return l
}

// Play starts a clip, or the rest pose for nil, and fades to it from what was
// playing. A clip that doesn't loop holds its last pose. With no fade the pose
// jumps, which an actor should be told of as a teleport.
func (m *Motion) Play(tick int, clip *Clip, loop bool, fadeTicks int) {
	next := m.newLayer(tick, clip, !loop, m.Placement(tick))
	if !loop {
		next.velocity = vec.Vec3{}
	}
	kept := m.layers[:0]
	if fadeTicks > 0 {
		// The body keeps the mean of the two speeds, and so never slides back.
		end := tick + fadeTicks
		next.coast = m.Placement(end).Position.Sub(m.placementOf(&next, end).Position).Scale(0.5)
		next.fadeTicks = fadeTicks
		kept = m.showing(tick)
		kept = kept[max(len(kept)+1-mostLayers, 0):]
	}
	m.count = copy(m.layers[:], kept) + 1
	m.layers[m.count-1] = next
}

// Move makes the body jump to a placement, from which its clip and velocity go
// on. One that is not finite changes nothing.
func (m *Motion) Move(tick int, to Placement) {
	if !to.finite() {
		return
	}
	from := m.Placement(tick)
	turn := to.YawDegrees - from.YawDegrees
	m.velocity = turned(m.velocity, turn)
	for i := range m.count {
		l := &m.layers[i]
		l.start = Placement{to.Position.Add(turned(l.start.Position.Sub(from.Position), turn)), l.start.YawDegrees + turn}
		l.velocity = turned(l.velocity, turn)
		l.coast = turned(l.coast, turn)
	}
}

// Placement returns where the body has got to, without what Stand adds.
func (m *Motion) Placement(tick int) Placement { return m.mixLayers(tick, m.placementOf) }

// Pose sets out to the pose at a tick, reusing its memory.
func (m *Motion) Pose(tick int, out *Pose) {
	if m.mesh == nil {
		return
	}
	m.mixLocals(tick, out)
	if m.carriedByVelocityAlone() {
		// Released digests depend on this order of rounding.
		place := vec.Identity()
		place.Origin = m.velocity.Scale(m.layers[0].seconds(tick))
		m.mesh.chainLocals(place, out)
		return
	}
	// Far from the origin, every link of the chain would add its own rounding.
	root := m.root(tick, out)
	m.mesh.chainLocals(Placement{YawDegrees: root.YawDegrees}.Transform(), out)
	for i := range out.Joints {
		out.Joints[i].Origin = out.Joints[i].Origin.Add(root.Position)
	}
}

func (m *Motion) carriedByVelocityAlone() bool {
	l := &m.layers[0]
	return m.count == 1 && m.stand == Placement{} && *l == layer{clip: l.clip, once: l.once, velocity: m.velocity}
}

// Skeleton returns the pose at a tick as an engine holds it: each joint within
// its parent, and all of them placed by root.
func (m *Motion) Skeleton(tick int) (root Placement, joints []Joint) {
	if m.mesh == nil {
		return root, nil
	}
	var pose Pose
	m.mixLocals(tick, &pose)
	joints = slices.Clone(m.mesh.geometry.Joints)
	for i := range joints {
		local := unstow(pose.Joints[i])
		joints[i].Translation, joints[i].Rotation, joints[i].Scale = local.translation, local.rotation, local.scale
	}
	return m.root(tick, &pose), joints
}

// root places the stowed locals of a tick. A fade mixes travel into them, so
// there it is whatever puts the hips between where each clip has them.
func (m *Motion) root(tick int, locals *Pose) Placement {
	layers := m.showing(tick)
	if len(layers) == 1 {
		return m.rootOf(&layers[0], tick).mul(m.stand)
	}
	root := m.mixLayers(tick, m.hipsOf)
	hips := m.mesh.hipsAmong(locals, Placement{YawDegrees: root.YawDegrees})
	root.Position = root.Position.Sub(hips.Origin)
	return root
}
