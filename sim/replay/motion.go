package replay

import (
	"errors"
	"fmt"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/internal/spare"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

// Pose sets out to the model's pose at a playhead, reusing its memory. On a
// slab it does nothing.
func (s Scene) Pose(tick int, out *mesh.Pose) {
	motion := internalScene{s}.Motion(tick)
	motion.Pose(tick, out)
}

// Motion returns the model's motion as the events before a playhead have left
// it. That of a slab poses nothing.
func (s internalScene) Motion(tick int) (motion mesh.Motion) {
	if s.Model == nil {
		return motion
	}
	motion = s.firstMotion()
	before, _ := split(actionsAmong(s.Script, moves), actionTick, tick)
	for _, next := range before {
		s.changeMotion(&motion, next.Event)
	}
	return motion
}

func moves(e *script.Event) bool { return e.Type == script.Play || e.Type == script.Move }

// Unknown clips and corrections were refused with the scene, so errors are dropped from here on.

func (s Scene) standingBody() *mesh.Mesh {
	body, err := internalScene{s}.Body()
	if err != nil {
		return s.Model.Mesh
	}
	return body
}

func (s Scene) firstMotion() mesh.Motion {
	target := &s.Script.Target
	clip, _ := s.Model.Clip(target.Clip)
	return s.standingBody().NewMotion(mesh.MotionStart{
		Stand: target.Stand, Placement: mesh.Placement{Position: target.Position, YawDegrees: target.YawDegrees},
		Velocity: target.Velocity, RootMotion: target.RootMotion, Clip: clip, Once: target.HasLoop && !target.Loop,
	})
}

func (s Scene) changeMotion(motion *mesh.Motion, e *script.Event) {
	if e.Type == script.Play {
		clip, _ := s.Model.Clip(e.Clip)
		motion.Play(e.Tick, clip, e.Loop, e.FadeTicks)
		return
	}
	to := motion.Placement(e.Tick)
	if e.HasPosition {
		to.Position = e.Position
	}
	if e.HasYaw {
		to.YawDegrees = e.YawDegrees
	}
	motion.Move(e.Tick, to)
}

// motionPlan is a scene's motion worked out once, so that any tick is quick to pose.
type motionPlan struct {
	first   mesh.Motion
	changes []action // each with its motion
}

// planMotion gives each action that moves the body the motion that follows it.
func (s Scene) planMotion(actions []action) (c motionPlan) {
	if s.Model == nil {
		return c
	}
	c.first = s.firstMotion()
	motion := c.first
	for i := range actions {
		if moves(actions[i].Event) {
			s.changeMotion(&motion, actions[i].Event)
			actions[i].motion = new(motion)
			c.changes = append(c.changes, actions[i])
		}
	}
	return c
}

func (c *motionPlan) at(tick int) *mesh.Motion {
	before, _ := split(c.changes, actionTick, tick)
	if len(before) == 0 {
		return &c.first
	}
	return before[len(before)-1].motion
}

var sparePoses spare.Stock[mesh.Pose]

// poseActor gives an actor the pose of a playhead.
func (s *Scene) poseActor(actor *sim.Actor, c *motionPlan, tick int) error {
	if s.Model == nil {
		return nil
	}
	pose := sparePoses.Take()
	defer sparePoses.Return(pose)
	c.at(tick).Pose(tick, pose)
	if err := actor.SetPose(*pose); err != nil {
		return fmt.Errorf("%s at tick %d: %w", s.Model.Name, tick, err)
	}
	return nil
}

// placeActor gives a new actor its first pose.
func (s *Scene) placeActor(actor *sim.Actor, c *motionPlan) error {
	// Arriving by a jump lets the guts go far from the origin under any preset.
	if target := &s.Script.Target; s.Model != nil && (target.RootMotion || target.Position != vec.Vec3{}) {
		jump(actor, &c.first, 0)
		lowerGround(actor, target.Position.Y)
	}
	return s.poseActor(actor, c, 0)
}

// followMotion is the effect of a play or a move on an actor that has the pose from before it.
func followMotion(actor *sim.Actor, a action) {
	if a.motion == nil || a.Type == script.Play && a.FadeTicks > 0 {
		return
	}
	jump(actor, a.motion, a.Tick)
	if a.Type == script.Move && a.HasPosition {
		lowerGround(actor, a.Position.Y)
	}
}

func jump(actor *sim.Actor, motion *mesh.Motion, tick int) {
	pose := sparePoses.Take()
	defer sparePoses.Return(pose)
	motion.Pose(tick, pose)
	_ = actor.Teleport(*pose) // a pose that is not finite is reported when the tick ends
}

// lowerGround takes the floor down with a body that is placed below it.
func lowerGround(actor *sim.Actor, y float32) {
	var ground viscera.Ground
	if y < min(actor.Preset().Viscera.FloorY, 0) {
		ground = viscera.Ground{Point: vec.Vec3{Y: y}, Normal: vec.Vec3{Y: 1}}
	}
	_ = actor.SetGround(ground) // it is valid
}

func (s Scene) checkClips() error {
	find := func(name string) error {
		_, err := s.Model.Clip(name)
		return err
	}
	var targetErr error
	if err := find(s.Script.Target.Clip); err != nil {
		targetErr = fmt.Errorf("target.clip: %w", err)
	}
	return errors.Join(targetErr, s.Script.Internal(bridge.Key{}).CheckClips(find))
}

// sunkWarning says if the model's origin is so far above its feet that it starts in the floor.
func (s Scene) sunkWarning() string {
	const tolerance = 0.05 // of its height
	if s.Model == nil || s.Script.Target.Stand {
		return ""
	}
	body, y := s.standingBody(), s.Script.Target.Position.Y
	low, high := body.Bounds()
	lift := body.Internal(bridge.Key{}).Standing().Position.Y
	depth := min(lift, lift+min(s.Preset.Viscera.FloorY, y)-y)
	if depth <= float32(tolerance*(high.Y-low.Y)) {
		return ""
	}
	return fmt.Sprintf(`the model reaches %.2f m below the floor, where guts tear: set "stand" in the target`, depth)
}
