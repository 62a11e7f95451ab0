package sim

import (
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// stroke is one use of a weapon on a character, once it is known where it lands.
type stroke struct {
	actor  *Actor
	weapon presets.Weapon
	// atRest is true if its hits and rays are those of the rest pose. What it
	// reports is in the present pose either way.
	atRest bool
	seed   uint32
	// outcome is that of the latest wound.
	outcome

	// These sum up the cuts so far.
	deepest, spill Impact
	deepestLength  float32
	boneReached    bool
}

// cut is a stretch of one surface that a slash passes over.
type cut struct{ start, middle, end mesh.Hit }

func (c *cut) length() float32 { return c.end.Point.Sub(c.start.Point).Len() }

// land leaves one wound.
func (s *stroke) land(blow flay.Blow) Impact {
	c := s.actor.character
	blow.Seed = s.seed
	if !s.atRest {
		return s.strike(blow, blow.At)
	}
	posed := c.inPose(blow.At)
	blow.Down = c.directionAtRest(blow.At, vec.Vec3{Y: -1})
	impact := s.strike(blow, posed)
	if impact.Landed {
		impact.Spot = c.spot(posed)
	}
	return impact
}

// shoot wounds where a ray enters and, if the weapon goes through, where it leaves.
func (s *stroke) shoot(picker *mesh.Picker, ray vec.Ray, entry mesh.Hit, blade vec.Vec3) Impact {
	blow := flay.Blow{At: entry, Direction: ray.Direction, Blade: blade}
	impact := s.land(blow)
	s.noteShot(entry, ray.Direction, blade, &impact)
	if impact.Landed && impact.Kind.Woundable() && s.weapon.ExitScale > 0 && s.passed > 0 {
		blow.At, blow.Exit = picker.ExitWhere(ray, entry, s.actor.character.takesWounds)
		if blow.Exit && !s.leavesByFace(entry.Point, blow.At.Point) {
			s.weapon.DepthMM = float32(s.weapon.DepthMM * s.passed)
			s.weapon.MaskRadiusMM *= s.weapon.ExitScale
			impact.BoneReached = s.land(blow).BoneReached || impact.BoneReached
		}
	}
	impact = s.actor.settleOnCharacter(impact)
	impact.Severed = s.takeParts()
	return impact
}

func (s *stroke) cut(c *cut) {
	impact := s.land(flay.Blow{At: c.middle, HasStart: true, Start: c.start, HasEnd: true, End: c.end})
	if !impact.Landed {
		return
	}
	s.noteCut(c, &impact)
	s.boneReached = s.boneReached || impact.BoneReached
	if s.actor.spillIfDeep(&impact) {
		s.spill = impact
	}
	if s.outdoes(&impact, c.length()) {
		s.deepest, s.deepestLength = impact, c.length()
	}
}

// outdoes ranks cuts by whether they did harm, then by depth, then by length.
func (s *stroke) outdoes(impact *Impact, length float32) bool {
	switch best := &s.deepest; {
	case !best.Landed:
		return true
	case impact.Kind.Woundable() != best.Kind.Woundable():
		return impact.Kind.Woundable()
	case impact.DepthMM != best.DepthMM:
		return impact.DepthMM > best.DepthMM
	default:
		return length > s.deepestLength
	}
}

// finishCuts returns the impact of the deepest.
func (s *stroke) finishCuts() Impact {
	if s.deepest.Landed && s.deepest.Kind.Woundable() {
		s.actor.rememberWound(s.deepest.Spot)
	}
	s.deepest.BoneReached = s.boneReached
	s.deepest.Spilled, s.deepest.SpilledAt = s.spill.Spilled, s.spill.SpilledAt
	s.deepest.Severed = s.takeParts()
	return s.deepest
}
