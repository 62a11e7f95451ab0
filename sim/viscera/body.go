package viscera

import (
	"slices"

	"github.com/flaybench/flaybench/sim/vec"
)

// body is what the caller has said of the character and its surroundings.
type body struct {
	joints []vec.Affine // at the end of the next tick
	// The colliders move from one list to the other during the next tick.
	from, to []vec.Capsule
}

// anchor is a point that may ride on a joint.
type anchor struct {
	point vec.Vec3 // now, from the strand's origin
	local vec.Vec3 // in the joint's space
}

// SetBody says where the joints and the solid spheres and capsules will be at
// the end of the next step. They move there steadily from where they were, so
// keep them in the same order; if their number changes, the colliders jump.
// Both lists are copied, and hold until the next call.
func (s *Scene) SetBody(joints []vec.Affine, colliders []vec.Capsule) {
	b := &s.body
	if !slices.Equal(b.joints, joints) && s.hangsFromJoint() {
		s.wake()
	}
	b.joints = b.joints[:0]
	for _, joint := range joints {
		b.joints = append(b.joints, safeTransform(joint))
	}
	b.to = b.to[:0]
	for _, c := range colliders {
		if !c.A.Finite() || !c.B.Finite() {
			c = vec.Capsule{}
		}
		b.to = append(b.to, vec.Capsule{A: place(c.A), B: place(c.B), Radius: positive(c.Radius)})
	}
	if len(b.from) != len(b.to) {
		b.arrive()
		s.wake()
	}
}

// arrive ends the colliders' move.
func (b *body) arrive() { b.from = append(b.from[:0], b.to...) }

func safeTransform(m vec.Affine) vec.Affine {
	return vec.Affine{X: place(m.X), Y: place(m.Y), Z: place(m.Z), Origin: place(m.Origin)}
}

// joint returns nil for a joint that the caller has not placed.
func (b *body) joint(index int) *vec.Affine {
	if index < 0 || index >= len(b.joints) {
		return nil
	}
	return &b.joints[index]
}

// anchorAt fixes a point of the world to a strand's joint.
func (b *body) anchorAt(strand *Strand, point vec.Vec3) anchor {
	point = point.Sub(strand.origin)
	if joint := b.joint(strand.joint); joint != nil {
		inverse, _ := strand.localJoint(*joint).Inverse()
		return anchor{point, place(inverse.Point(point))}
	}
	return anchor{point, point}
}

func (s *Scene) hangsFromJoint() bool {
	for i := range s.strands {
		if strand := &s.strands[i]; strand.joint != noJoint && strand.tied() {
			return true
		}
	}
	return false
}

// tied reports whether anything still keeps the strand from falling away.
func (s *Strand) tied() bool {
	for i := range s.links {
		if s.holds(&s.links[i]) {
			return true
		}
	}
	return s.mouth.inside > 0
}

// attach fixes the links and the mouth to a joint that is now at transform.
func (s *Strand) attach(joint int, transform vec.Affine) {
	inverse, ok := s.localJoint(safeTransform(transform)).Inverse()
	if !ok || joint < 0 || joint > maxJoint {
		return
	}
	s.joint = joint
	for i := range s.links {
		s.links[i].local = place(inverse.Point(s.links[i].point))
	}
	s.mouth.local = place(inverse.Point(s.mouth.point))
	s.mouth.localAim = place(inverse.Direction(s.mouth.aim))
}

const maxJoint = 1<<31 - 1

// follow moves the links and the mouth a fraction of the way to where the
// joint will put them.
func (s *Strand) follow(joint *vec.Affine, fraction float32) {
	for i := range s.links {
		s.links[i].approach(joint, fraction)
	}
	s.mouth.approach(joint, fraction)
	if s.mouth.inside > 0 {
		s.mouth.aim = joint.Direction(s.mouth.localAim).UnitOr(down)
	}
}

func (a *anchor) approach(joint *vec.Affine, fraction float32) {
	a.point = a.point.Lerp(place(joint.Point(a.local)), fraction)
}

// Rehang asks which joint each strand that follows one is to follow from now on, given the root of the
// strand in the old joint's space. The two joints must be in one place.
func (s internalScene) Rehang(choose func(joint int, root vec.Vec3) int) {
	for i := range s.strands {
		strand := &s.strands[i]
		switch {
		case strand.joint == noJoint:
		case strand.mouth.speed > 0:
			strand.joint = choose(strand.joint, strand.mouth.local)
		case len(strand.links) > 0:
			strand.joint = choose(strand.joint, strand.links[0].local)
		}
	}
}
