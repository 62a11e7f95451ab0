package replay

import (
	"cmp"
	"errors"
	"path/filepath"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

// retarget gives a script another model, by a path from the working folder, or another scale.
func retarget(s *script.Script, modelPath string, scale float32) error {
	if modelPath != "" {
		s.Target.Model, s.Target.Region = modelPath, 0
	}
	if modelPath != "" && s.ModelPath() != modelPath {
		absolute, err := filepath.Abs(modelPath)
		if err != nil {
			return err
		}
		s.Target.Model = absolute
	}
	if s.Target.Model == "" {
		return errors.New("its target is the slab, which has no scale")
	}
	s.Target.Scale = cmp.Or(scale, s.Target.Scale)
	return s.Validate()
}

// strikeAimed applies a shot that has an aim. One that the model lacks was refused with the scene.
func strikeAimed(actor *sim.Actor, e *script.Event, weapon presets.Weapon) sim.Impact {
	if e.EndAim.At != "" {
		from, to, found := raysBetween(actor, e.Aim, e.EndAim)
		if !found {
			return sim.Impact{}
		}
		return actor.Slash(from, to, weapon)
	}
	blow, err := actor.Aim(e.Aim)
	if err != nil {
		return sim.Impact{}
	}
	blow.Seed = 0 // as for a shot along a ray, blows on one spot share its tatters
	impact, _ := actor.Strike(blow, weapon)
	return impact
}

// raysBetween draws a blade between two places, as seen from where the first one's blow starts.
func raysBetween(actor *sim.Actor, from, to mesh.Aim) (first, last vec.Ray, found bool) {
	start, path, startErr := actor.Locate(from)
	end, _, endErr := actor.Locate(to)
	if startErr != nil || endErr != nil {
		return first, last, false
	}
	// The blade stands off far enough to clear what bulges between its ends, but
	// not so far that a limb elsewhere gets in its way.
	const leastMetres = 0.01
	eye, standOff := start.Position.Sub(path), end.Position.Sub(start.Position).Len()+leastMetres
	rayTo := func(point vec.Vec3) vec.Ray {
		direction := point.Sub(eye)
		return vec.Ray{Origin: point.Lerp(eye, min(standOff/direction.Len(), 1)), Direction: direction}
	}
	return rayTo(start.Position), rayTo(end.Position), true
}

// Aimed returns a shot or a cut along a ray as an aimed one, which lands in the same
// place now and stays there under another scale, clip or model. Any other event,
// and a miss, is returned as it is. The ray passes the parts that a recording, which
// may be nil, has lost by then.
func (s internalScene) Aimed(shot script.Event, past *Recording) script.Event {
	if s.Model == nil || shot.Type != script.Shot && shot.Type != script.Sever || shot.Aim.At != "" {
		return shot
	}
	withoutAtlas := s.Preset.Clone()
	withoutAtlas.Character.AtlasSize = 0
	actor, err := s.newActor(withoutAtlas)
	if err != nil {
		return shot
	}
	var pose mesh.Pose
	s.Pose(shot.Tick, &pose)
	if actor.SetPose(pose) != nil {
		return shot
	}
	aimed := shot
	aimed.Origin, aimed.Direction, aimed.EndDirection, aimed.Dragged = vec.Vec3{}, vec.Vec3{}, vec.Vec3{}, false
	aimOf := func(direction vec.Vec3) (mesh.Aim, bool) {
		return actor.Internal(bridge.Key{}).AimOf(vec.Ray{Origin: shot.Origin, Direction: direction}, past.cutsBefore(shot.Tick))
	}
	var lands bool
	aimed.Aim, lands = aimOf(shot.Direction)
	if lands && shot.Dragged {
		aimed.EndAim, lands = aimOf(shot.EndDirection)
		aimed.EndAim.Heading = vec.Vec3{}
	}
	if !lands {
		return shot
	}
	if shot.Type == script.Sever && !shot.Dragged {
		aimed.Aim.Heading = vec.Vec3{} // it would tilt the cut
	}
	return aimed
}
