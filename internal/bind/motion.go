package bind

import (
	"sync"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// ExpectJump makes the actor's next pose a teleport.
func (a *Actor) ExpectJump() {
	a.Character()
	a.jumps = true
}

// SetPose is that of the runtime, or its Teleport after [Actor.ExpectJump].
func (a *Actor) SetPose(pose mesh.Pose) error {
	if !a.jumps {
		return a.Actor.SetPose(pose)
	}
	err := a.Teleport(pose)
	if err == nil {
		a.jumps = false
		a.clock.jump()
	}
	return err
}

// Motion is a [mesh.Motion] that threads can share, and that names its clips.
type Motion struct {
	model *model.Model

	mutex   sync.Mutex
	motion  mesh.Motion
	changed int // the tick of the last change
}

// NewMotion starts a motion of a model in the named clip.
func NewMotion(of *model.Model, start mesh.MotionStart, clipName string) *Motion {
	requireFinite(start.Placement)
	if !start.Velocity.Finite() {
		Fail(BadArgument, "the velocity is not finite")
	}
	m := &Motion{model: of}
	start.Clip = m.clip(clipName)
	m.motion = of.Mesh.NewMotion(start)
	return m
}

func requireFinite(place mesh.Placement) {
	if !place.Position.Finite() || !(vec.Vec3{X: place.YawDegrees}).Finite() {
		Fail(BadArgument, "the position or the yaw is not finite")
	}
}

func (m *Motion) clip(name string) *mesh.Clip {
	clip, err := m.model.Clip(name)
	Check(BadArgument, err)
	return clip
}

// at runs use with the motion to itself, for a tick that it still knows.
func (m *Motion) at(tick int, use func()) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if tick < m.changed {
		Fail(BadArgument, "tick %d is before the motion's last change, at tick %d", tick, m.changed)
	}
	use()
}

// Play starts the named clip.
func (m *Motion) Play(tick int, clipName string, loop bool, fadeTicks int) {
	m.at(tick, func() {
		m.motion.Play(tick, m.clip(clipName), loop, fadeTicks)
		m.changed = tick
	})
}

// Move makes the body jump.
func (m *Motion) Move(tick int, to mesh.Placement) {
	requireFinite(to)
	m.at(tick, func() {
		m.motion.Move(tick, to)
		m.changed = tick
	})
}

// Placement returns where the body has got to.
func (m *Motion) Placement(tick int) (place mesh.Placement) {
	m.at(tick, func() { place = m.motion.Placement(tick) })
	return place
}

// Follow gives a character a motion's pose at a tick.
func (a *Actor) Follow(m *Motion, tick int) {
	a.Character()
	m.at(tick, func() { m.motion.Pose(tick, &a.pose) })
	Check(BadArgument, a.SetPose(a.pose))
}
