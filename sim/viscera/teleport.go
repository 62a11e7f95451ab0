package viscera

import (
	"slices"

	"github.com/flaybench/flaybench/sim/vec"
)

// longJump, in metres, is the least jump that takes a body to other ground.
const longJump = 2

// Teleport says that the body has jumped from one set of joints to another, as
// in a respawn or a snap turn. Each strand that hangs comes along at once, with
// its own joint or else the nearest, and a hand that held it lets go. Loose
// strands stay, and after a long jump they keep the ground that they had.
//
// The colliders are gone until the next [Scene.SetBody], so none sweeps along
// the way. Lists of different lengths, or with numbers that are not finite,
// change nothing.
func (s *Scene) Teleport(from, to []vec.Affine) {
	if len(from) != len(to) || len(to) == 0 || slices.ContainsFunc(from, notFinite) || slices.ContainsFunc(to, notFinite) {
		return
	}
	s.teleported = true
	for i := range s.strands {
		strand := &s.strands[i]
		joint := strand.carrier(from)
		before, after := safeTransform(from[joint]), safeTransform(to[joint])
		switch {
		case strand.tied():
			s.carry(strand, before, after)
			if s.hand.strand == i {
				s.Release()
			}
		case after.Origin.Sub(before.Origin).Len() > longJump:
			strand.leaveBehind(&s.rules)
		}
	}
	s.SetBody(to, nil)
	s.wake()
}

func notFinite(m vec.Affine) bool { return !m.Finite() }

// carrier returns the strand's own joint, or else the nearest to its root.
func (s *Strand) carrier(joints []vec.Affine) (nearest int) {
	if s.joint >= 0 && s.joint < len(joints) {
		return s.joint
	}
	root := s.toWorld(s.nodes[0])
	for i, joint := range joints {
		if joint.Origin.Sub(root).Len() < joints[nearest].Origin.Sub(root).Len() {
			nearest = i
		}
	}
	return nearest
}

// carry moves a strand rigidly with a joint. Scale is left out, since a strand
// that grew with the joint would tear.
func (s *Scene) carry(strand *Strand, before, after vec.Affine) {
	origin := s.originFor(after.Origin)
	move := turnBetween(before, after)
	move.Origin = after.Origin.Sub(origin).Sub(move.Direction(strand.localJoint(before).Origin))
	strand.transform(move)
	strand.origin, strand.footing = origin, onFloor
	strand.publish()
}

// turnBetween returns the rotation that takes one joint's axes to another's.
func turnBetween(before, after vec.Affine) vec.Affine {
	before.Origin = vec.Vec3{}
	undo, ok := before.Inverse()
	change := after.Mul(undo)
	x := change.X.UnitOr(vec.Vec3{})
	z := x.Cross(change.Y).UnitOr(vec.Vec3{})
	if !ok || z == (vec.Vec3{}) {
		return vec.Identity()
	}
	return vec.Affine{X: x, Y: z.Cross(x), Z: z}
}
