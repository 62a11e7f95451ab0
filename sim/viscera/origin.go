package viscera

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// At 5 km a float32 moves in steps of half a millimetre, which is more than a
// node falls in a substep. So in a floating scene each strand counts from an
// origin near it, in whole metres. Only strands that share an origin can touch.
const (
	originReach = 16 // m that a strand may stray from its origin
	neighbourly = 8  // m within which strands change origin together
)

func (s *Scene) floats() bool { return s.settings.FloatingOrigin || s.teleported || s.ground.given() }

func within(p vec.Vec3, reach float32) bool {
	return max(exact.Abs(p.X), exact.Abs(p.Y), exact.Abs(p.Z)) <= reach
}

// originFor returns the origin for a strand at a point in the world: that of a
// neighbour, if it has one.
func (s *Scene) originFor(point vec.Vec3) vec.Vec3 {
	if !s.floats() {
		return vec.Vec3{}
	}
	for i := range s.strands {
		other := &s.strands[i]
		local := point.Sub(other.origin)
		if within(local, originReach) && within(local.Sub(other.nodes[0]), neighbourly) {
			return other.origin
		}
	}
	if within(point, originReach) {
		return vec.Vec3{}
	}
	return wholeMetres(point)
}

func wholeMetres(p vec.Vec3) vec.Vec3 {
	return place(vec.Vec3{X: exact.Round(p.X), Y: exact.Round(p.Y), Z: exact.Round(p.Z)})
}

// recenter gives a new origin to each strand that has strayed, and to its neighbours.
func (s *Scene) recenter() {
	for i := range s.strands {
		from, root := s.strands[i].origin, s.strands[i].nodes[0]
		if within(root, originReach) {
			continue
		}
		to := wholeMetres(from.Add(root))
		for k := range s.strands {
			other := &s.strands[k]
			if other.origin == from && within(other.nodes[0].Sub(root), neighbourly) {
				other.countFrom(to)
			}
		}
	}
}

// countFrom changes the strand's origin, and leaves it where it is in the world.
func (s *Strand) countFrom(origin vec.Vec3) {
	shift := vec.Identity()
	shift.Origin = s.origin.Sub(origin)
	s.transform(shift)
	for i := range s.groundY {
		s.groundY[i] += shift.Origin.Y
	}
	s.origin = origin
}

// transform moves all of the strand, and turns its velocity too.
func (s *Strand) transform(move vec.Affine) {
	for i := range s.localNodes() {
		s.nodes[i] = move.Point(s.nodes[i])
		s.earlier[i] = move.Point(s.earlier[i])
	}
	for i := range s.links {
		s.links[i].point = move.Point(s.links[i].point)
	}
	if s.mouth.speed > 0 {
		s.mouth.point = move.Point(s.mouth.point)
		s.mouth.aim = move.Direction(s.mouth.aim)
	}
}

// localNodes returns the nodes as the solver has them, counted from the origin.
func (s *Strand) localNodes() []vec.Vec3 { return s.nodes[:s.segments+1] }

func (s *Strand) shifted() bool { return s.origin != vec.Vec3{} }

// toWorld keeps every bit of a point that needs no shift, the sign of a zero included.
func (s *Strand) toWorld(local vec.Vec3) vec.Vec3 {
	if !s.shifted() {
		return local
	}
	return local.Add(s.origin)
}

// localJoint returns a joint's transform to the strand's own coordinates.
func (s *Strand) localJoint(joint vec.Affine) vec.Affine {
	joint.Origin = joint.Origin.Sub(s.origin)
	return joint
}

// publish updates what [Strand.Nodes] returns. Readers may not do that: they run side by side.
func (s *Strand) publish() {
	if s.shifted() {
		s.allToWorld(s.worldNodes[:copy(s.worldNodes[:], s.localNodes())])
	}
}

func (s *Strand) allToWorld(points []vec.Vec3) {
	for i, point := range points {
		points[i] = s.toWorld(point)
	}
}
