package sim

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// A sweep's rays meet the body at most this share of its size apart: 8 mm on a
	// person, which misses no finger.
	raySpacing = 1.0 / 300
	// fewestRays and mostRays bound their number, before those that find the ends of cuts.
	fewestRays, mostRays = 8, 4096
	// edgeHalvings is how often the step between two rays is halved to find where a surface ends.
	edgeHalvings = 6
	// mostCuts bounds the work of a slash through lace, or along a heap of slivers.
	mostCuts = 64
)

// slashEveryLimb cuts each stretch of surface that the rays between two meet first.
func (a *Actor) slashEveryLimb(from, to vec.Ray, weapon presets.Weapon) Impact {
	switch {
	case !isRay(from):
		return a.shootCharacter(to, weapon)
	case !isRay(to):
		return a.shootCharacter(from, weapon)
	}
	s := stroke{actor: a, weapon: weapon}
	for _, stretch := range a.character.traceCuts(from, to) {
		s.cut(&stretch)
	}
	return s.finishCuts()
}

// traceCuts returns the stretches of surface that the rays between two meet first.
func (c *character) traceCuts(from, to vec.Ray) []cut {
	s := sweep{character: c, from: from, to: to}
	s.from.Direction, s.to.Direction = unit(from.Direction), unit(to.Direction)
	s.run()
	return s.cuts
}

func isRay(ray vec.Ray) bool { return ray.Origin.Finite() && unit(ray.Direction) != vec.Vec3{} }

// unit takes a direction of any length, and gives zero for none.
func unit(v vec.Vec3) vec.Vec3 {
	return v.Div(max(exact.Abs(v.X), exact.Abs(v.Y), exact.Abs(v.Z))).UnitOr(vec.Vec3{})
}

// sweep passes from one ray to another, and notes a cut as it leaves each surface.
type sweep struct {
	character *character
	from, to  vec.Ray
	spacing   float32

	// The cut in the making runs from first to last.
	first, last sample
	cuts        []cut
}

// sample is what the ray meets that lies a share of the way through a sweep.
type sample struct {
	mesh.Hit
	share  float32
	landed bool
}

func (s *sweep) cast(share float32) sample {
	c := s.character
	ray := vec.Ray{Origin: s.from.Origin.Lerp(s.to.Origin, share), Direction: s.from.Direction.Lerp(s.to.Direction, share)}
	hit, landed := c.posedPicker().PickWhere(ray, c.stops)
	return sample{hit, share, landed}
}

func (s *sweep) run() {
	c := s.character
	low, high := c.mesh.Bounds()
	size := high.Sub(low).Len()
	s.spacing = float32(raySpacing * size)
	var farthest float32
	for _, joint := range c.pose.Joints {
		farthest = max(farthest, joint.Origin.Sub(s.from.Origin).Len()+float32(size/2))
	}

	s.first = s.cast(0)
	s.last = s.first
	for s.last.share < 1 && len(s.cuts) < mostCuts {
		distance := farthest
		if s.last.landed {
			distance = s.last.Distance
		}
		s.advance(s.cast(min(s.last.share+s.step(distance), 1)), edgeHalvings)
	}
	s.cut()
}

// step returns the share of the sweep in which the ray moves by its spacing at a distance.
func (s *sweep) step(distance float32) float32 {
	// A blend of two unit vectors is shorter than they are, and so turns faster.
	blend := s.from.Direction.Lerp(s.to.Direction, s.last.share)
	turn := s.to.Direction.Sub(s.from.Direction).Len() / blend.Len()
	speed := s.to.Origin.Sub(s.from.Origin).Len() + float32(turn*distance)
	return exact.Clamp(exact.FiniteOr(s.spacing/speed, 1), 1.0/mostRays, 1.0/fewestRays)
}

// advance goes on to the next sample. Where that is on another surface than
// the last, it closes in on the edge between them, and ends the cut there.
func (s *sweep) advance(next sample, halvings int) {
	switch {
	case s.continues(&next):
		s.last = next
	case halvings > 0:
		s.advance(s.cast(float32((s.last.share+next.share)/2)), halvings-1)
		s.advance(next, halvings-1)
	default:
		s.cut()
		s.first, s.last = next, next
	}
}

// continues goes by the rest pose, in which an arm is clear of the body that it may now lie on.
func (s *sweep) continues(next *sample) bool {
	c, last := s.character, &s.last
	if !last.landed || !next.landed {
		return last.landed == next.landed
	}
	if c.crossesHem(last.Hit, next.Hit) {
		return true
	}
	return c.kindAt(last.Triangle) == c.kindAt(next.Triangle) &&
		next.RestPoint.Sub(last.RestPoint).Len() <= float32(2*s.spacing) &&
		(c.atlas == nil || !c.kindAt(last.Triangle).Woundable() || c.atlas.Internal(bridge.Key{}).Joined(last.Hit, next.Hit))
}

func (s *sweep) cut() {
	if !s.first.landed || len(s.cuts) == mostCuts {
		return
	}
	middle := s.cast(float32((s.first.share + s.last.share) / 2))
	if !middle.landed || !s.character.cutAlike(middle.Triangle, s.first.Triangle) {
		middle = s.first // it fell into a hole between two samples
	}
	s.cuts = append(s.cuts, cut{s.first.Hit, middle.Hit, s.last.Hit})
}
